//! The game inside a window: who wins it, and which moves hold.

mod report;

use serde::Serialize;

use super::document::Needs;
use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use crate::board::{Game, Move, Position, Side, TooHard, Window};
use crate::rules::Board;
use crate::solve::fight::{Fight, Goal, Strategy, Winner};

/// The most entries of a strategy that are written.
const MAX_ENTRIES: usize = 500_000;

/// Which fight to solve.
pub struct FightRules {
    pub window: Window,
    pub attacker: Side,
    pub goal: Goal,
    /// For all its questions together.
    pub max_steps: u64,
}

/// A fight from one position.
pub struct Fought<'a> {
    rules: &'a FightRules,
    board: Board,
    winner: Winner,
    /// Only if the defender is to move.
    defences: Option<Defences>,
    play: Vec<Option<Move>>,
    strategy: Option<Strategy>,
    work: Work,
}

/// A fight at each turn of a game at which the defender moves in the window.
pub struct FoughtLine<'a> {
    rules: &'a FightRules,
    game: Game,
    turns: Vec<Turn>,
    work: Work,
}

struct Turn {
    /// The half-moves before it.
    ply: usize,
    played: Move,
    defences: Defences,
}

/// Who wins after each of the defender's moves. `None` is a pass.
struct Defences(Vec<(Option<Move>, Winner)>);

#[derive(Clone, Copy, Serialize)]
pub struct Work {
    /// The distinct states that were met.
    pub states: usize,
    pub steps: u64,
}

impl Engine<'_> {
    pub fn fight<'a>(
        &self,
        input: &Input,
        moment: &Moment,
        rules: &'a FightRules,
        with_strategy: bool,
    ) -> Result<Fought<'a>, Error> {
        let board = Board::new(&self.plain_position_at("fight", input, moment)?)?;
        let mut fight = rules.start(&board)?;
        // A check from outside the window must not forbid a move of the play.
        let pieces = fight.squares().filter_map(|at| Some((at.clone(), board.get(&at)?))).collect();
        let (game, turn) = (board.game(), board.turn());
        let board = Board::new(&Position::new(game, turn, pieces, Vec::new()))?;
        let winner = fight.winner(&board);
        let is_over = winner == Winner::Attacker(0);
        let defences = (board.turn() != rules.attacker && !is_over)
            .then(|| Defences(fight.winners_by_move(&board)));
        let play = fight.win(&board).map(|win| win.play()).unwrap_or_default();
        let too_large = Error::StrategyTooLarge { limit: MAX_ENTRIES };
        let win = fight.win(&board).filter(|_| with_strategy);
        let strategy = win.map(|win| win.strategy(MAX_ENTRIES).ok_or(too_large)).transpose()?;
        Ok(Fought { rules, board, winner, defences, play, strategy, work: Work::of(&fight) })
    }

    /// Follows the position's game from the moment's ply until another.
    pub fn fight_along_line<'a>(
        &self,
        input: &Input,
        moment: &Moment,
        until: usize,
        rules: &'a FightRules,
    ) -> Result<FoughtLine<'a>, Error> {
        let loaded = self.load_position(input, Needs::CLAIMS)?;
        let playout =
            self.game_until(&loaded, &Moment { ply: Some(until), ..moment.clone() })?.playout;
        if let Some(rule) = playout.start.special_rule() {
            return Err(Error::SpecialRule { command: "fight", rule });
        }
        let first = moment.ply.unwrap_or(0);
        if first > playout.plies.len() {
            return Err(Error::GameOver { plies: playout.plies.len() });
        }
        let play = |board: &mut Board, play| {
            board.play(play).map(|_| board.forget()).map_err(|why| TooHard(why.to_string()))
        };
        let (mut board, mut turns) = (Board::new(&playout.start)?, Vec::new());
        playout.plies[..first].iter().try_for_each(|ply| play(&mut board, &ply.play))?;
        let mut fight = rules.start(&board)?;
        for (ply, played) in playout.plies.iter().map(|ply| &ply.play).enumerate().skip(first) {
            if board.turn() != rules.attacker
                && rules.window.contains(&played.from)
                && rules.window.contains(&played.to)
                && !fight.has_lost_track()
            {
                let defences = Defences(fight.winners_by_move(&board));
                let is_cut_short = !defences.is_decided();
                turns.push(Turn { ply, played: played.clone(), defences });
                if is_cut_short {
                    break;
                }
            }
            fight.follow(played);
            play(&mut board, played)?;
        }
        Ok(FoughtLine { rules, game: board.game(), turns, work: Work::of(&fight) })
    }
}

impl FightRules {
    fn start(&self, board: &Board) -> Result<Fight, Error> {
        Fight::new(board, &self.window, self.attacker, &self.goal, self.max_steps)
            .map_err(Error::NoFight)
    }

    fn out_of_steps(&self) -> String {
        format!(
            "The limit of {} steps is reached: take a smaller --window, or raise --max-steps.\n",
            self.max_steps
        )
    }
}

impl Work {
    fn of(fight: &Fight) -> Self {
        Self { states: fight.states(), steps: fight.steps() }
    }
}
