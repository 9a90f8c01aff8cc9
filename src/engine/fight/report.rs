//! What a fight came to, as JSON and as text.

use serde::Serialize;

use super::{Defences, FightRules, Fought, FoughtLine, Turn, Work};
use crate::board::{Game, Move, Side};
use crate::engine::wording::{compact, count, written};
use crate::rules::Board;
use crate::solve::fight::Winner;

#[derive(Serialize)]
pub struct FightReport {
    pub verdict: &'static str,
    pub attacker: &'static str,
    pub turn: &'static str,
    /// The attacker's moves that are enough.
    pub within: Option<u32>,
    pub play: Vec<String>,
    pub moves: Option<DefencesReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<StrategyReport>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Serialize)]
pub struct LineFightReport {
    pub attacker: &'static str,
    pub turns: Vec<TurnReport>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Serialize)]
pub struct TurnReport {
    pub ply: usize,
    pub played: String,
    #[serde(flatten)]
    pub moves: DefencesReport,
}

#[derive(Serialize)]
pub struct DefencesReport {
    pub hold: Vec<String>,
    pub lose: Vec<String>,
    pub undecided: Vec<String>,
}

#[derive(Serialize)]
pub struct StrategyReport {
    pub replies: Vec<ReplyReport>,
    pub entries: Vec<EntryReport>,
}

#[derive(Serialize)]
pub struct EntryReport {
    pub rank: u32,
    #[serde(rename = "move")]
    pub attack: String,
    pub replies: Vec<ReplyReport>,
}

#[derive(Serialize)]
pub struct ReplyReport {
    #[serde(rename = "move")]
    pub reply: String,
    pub entry: usize,
}

impl Defences {
    fn with(&self, wanted: Winner) -> impl Iterator<Item = &Option<Move>> {
        let fits = move |winner| std::mem::discriminant(winner) == std::mem::discriminant(&wanted);
        self.0.iter().filter(move |(_, winner)| fits(winner)).map(|(play, _)| play)
    }

    pub(super) fn is_decided(&self) -> bool {
        self.with(Winner::Undecided).next().is_none()
    }

    fn report(&self, game: Game) -> DefencesReport {
        let list = |winner| self.with(winner).map(|play| notation(game, play)).collect();
        DefencesReport {
            hold: list(Winner::Defender),
            lose: list(Winner::Attacker(0)),
            undecided: list(Winner::Undecided),
        }
    }
}

impl Fought<'_> {
    pub fn is_decided(&self) -> bool {
        self.winner != Winner::Undecided && self.defences.iter().all(Defences::is_decided)
    }

    pub fn report(&self) -> FightReport {
        let game = self.board.game();
        let replies = |replies: &[(Option<Move>, usize)]| {
            let reply = |(play, entry): &(_, usize)| ReplyReport {
                reply: notation(game, play),
                entry: *entry,
            };
            replies.iter().map(reply).collect()
        };
        let strategy = self.strategy.as_ref().map(|strategy| StrategyReport {
            replies: replies(&strategy.replies),
            entries: (strategy.entries.iter())
                .map(|entry| EntryReport {
                    rank: entry.rank,
                    attack: compact(game, &entry.attack),
                    replies: replies(&entry.replies),
                })
                .collect(),
        });
        let (verdict, within) = match self.winner {
            Winner::Attacker(moves) => ("wins", Some(moves)),
            Winner::Defender => ("holds", None),
            Winner::Undecided => ("undecided", None),
        };
        FightReport {
            verdict,
            attacker: game.colour(self.rules.attacker),
            turn: game.colour(self.board.turn()),
            within,
            play: self.play.iter().map(|play| notation(game, play)).collect(),
            moves: self.defences.as_ref().map(|defences| defences.report(game)),
            strategy,
            work: self.work,
        }
    }

    pub fn text(&self) -> String {
        let FightRules { window, attacker, .. } = self.rules;
        let [attacker, defender] = [*attacker, !*attacker].map(Side::player);
        let mut text = match self.winner {
            Winner::Attacker(0) => format!("In the window {window}, {attacker} has won already.\n"),
            Winner::Attacker(moves) => {
                let moves = count(moves as usize, "move");
                format!("In the window {window}, {attacker} wins within {moves}:\n")
            }
            Winner::Defender => format!("In the window {window}, {defender} holds.\n"),
            Winner::Undecided => format!("In the window {window}, the fight is undecided.\n"),
        };
        let spelt = |board: &Board, play: &Option<Move>| match play {
            Some(play) => format!("  {}\n", written(board, play)),
            None => format!("  {} passes\n", board.game().colour(board.turn())),
        };
        let mut board = self.board.fork();
        for play in &self.play {
            text += &spelt(&board, play);
            if play.as_ref().is_none_or(|play| board.play(play).is_err()) {
                board.pass();
            }
        }
        let lists = [(Winner::Defender, "The moves that hold"), (Winner::Undecided, "Undecided")];
        for (defences, (winner, heading)) in
            self.defences.iter().flat_map(|it| lists.map(|list| (it, list)))
        {
            let moves: Vec<_> =
                defences.with(winner).map(|play| spelt(&self.board, play)).collect();
            if !moves.is_empty() {
                text += &format!(
                    "{heading}, {} of {}:\n{}",
                    moves.len(),
                    defences.0.len(),
                    moves.concat()
                );
            }
        }
        if self.is_decided() { text } else { text + &self.rules.out_of_steps() }
    }
}

impl FoughtLine<'_> {
    pub fn is_decided(&self) -> bool {
        self.turns.iter().all(|turn| turn.defences.is_decided())
    }

    pub fn report(&self) -> LineFightReport {
        let turn = |Turn { ply, played, defences }: &Turn| TurnReport {
            ply: *ply,
            played: compact(self.game, played),
            moves: defences.report(self.game),
        };
        LineFightReport {
            attacker: self.game.colour(self.rules.attacker),
            turns: self.turns.iter().map(turn).collect(),
            work: self.work,
        }
    }

    pub fn text(&self) -> String {
        let (window, defender) = (&self.rules.window, (!self.rules.attacker).player());
        let turns = self.report().turns;
        if turns.is_empty() {
            return format!("{defender} makes no move in the window {window}.\n");
        }
        let width = turns.iter().map(|turn| turn.played.len()).max().unwrap_or(0);
        let mut text = format!("{defender}'s moves in the window {window}:\n");
        text += &format!("{:>7}  move\n", "--ply");
        for TurnReport { ply, played, moves } in &turns {
            text += &format!("{ply:7}  {played:width$}  {}\n", judgement(played, moves));
        }
        if self.is_decided() { text } else { text + &self.rules.out_of_steps() }
    }
}

/// What is known of the move that was played, and of the others.
fn judgement(played: &String, DefencesReport { hold, lose, undecided }: &DefencesReport) -> String {
    let others: Vec<_> = hold.iter().filter(|play| *play != played).map(String::as_str).collect();
    let mut words = match (hold.contains(played), lose.contains(played)) {
        (true, _) if others.is_empty() && undecided.is_empty() => "is the only move that holds",
        (true, _) => "holds",
        (_, true) if others.is_empty() && undecided.is_empty() => "loses, as does every move",
        (_, true) => "loses",
        _ => "is undecided",
    }
    .to_owned();
    if !others.is_empty() {
        words += &format!("; other moves that hold: {}", others.join(" "));
    }
    if !undecided.is_empty() {
        words += &format!("; undecided: {}", undecided.join(" "));
    }
    words
}

fn notation(game: Game, play: &Option<Move>) -> String {
    play.as_ref().map_or("pass".into(), |play| compact(game, play))
}
