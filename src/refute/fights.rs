//! The fight round a threat: whether the attacker breaks out by force even after the line's reply.
//!
//! A threat often ends with one piece running a long way to mate, after some moves that open its
//! way. The window holds those moves and the reply, and the goal is to get such a piece on to the
//! open part of its way.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arith::Int;
use crate::board::{Move, Movement, Piece, Position, Role, Side, Square, Window};
use crate::claim::{Attempts, Fault, LineMove};
use crate::play::Replay;
use crate::rules::Board;
use crate::solve::fight::{Fight, Goal, Winner};

/// The squares kept round the moves, and the most files or ranks that the window may then have.
const MARGIN: i64 = 2;
const MAX_SIDE: i64 = 24;

/// From how far outside the window the defender's pieces may come to help.
const HELP_RANGE: i64 = 16;

/// For each unit of effort: the steps of one fight, and of all.
const STEPS: u64 = 250_000;
const ALL_STEPS: u64 = 1_000_000;

/// A break-out that the line's reply does not stop.
struct LostFight {
    /// Where the attacker's pieces start. The defender's that could reach it in time may move too.
    window: Window,
    /// From the attacker's move after the reply, against the longest defence. `None` is a pass.
    play: Vec<Option<Move>>,
}

/// The fights of one claim, and the steps spent on them.
#[derive(Default)]
pub struct Fights {
    /// Those that gave nothing. They would give nothing anywhere else on the board.
    fruitless: FxHashSet<Shape>,
    steps: u64,
    /// The fights that were decided.
    solved: usize,
}

/// All that a fight depends on, with squares counted from the corner of its window.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    size: [Int; 3],
    contents: Vec<Option<Piece>>,
    runner: Piece,
    outside: [Int; 2],
}

/// Where a threat lets a piece out.
struct BreakOut {
    window: Window,
    runner: Piece,
    /// The first square of its way from which nothing needs to be cleared.
    outside: Square,
}

impl Fights {
    /// The fault, if the attacker breaks out even after a reply that is `forced by` a threat.
    pub fn objection(
        &mut self,
        replay: &Replay,
        play: &LineMove,
        effort: u64,
        attempts: &mut Attempts,
    ) -> Option<Fault> {
        let (reply, before) = (replay.cursor.concrete(play), self.solved);
        let lost = self.lost_fight(&replay.board, &reply, &replay.threats(play), effort);
        attempts.fights += self.solved - before;
        let LostFight { window, play: fight } = lost?;
        let message =
            format!("{} breaks out by force, even after this reply", (!play.side()).player());
        let squares = vec![reply.from.clone(), reply.to.clone()];
        let moves = [reply].into_iter().chain(fight.into_iter().flatten()).collect();
        let mut fault = replay.fault(&play.site, message, None, Vec::new(), squares);
        fault.witness.as_mut()?.trial = moves;
        Some(
            fault.note(format!(
                "no defence holds in the window {window}; `ich fight` can explore it"
            )),
        )
    }

    /// The board is the one before the reply, and each threat has only the attacker's moves.
    ///
    /// The result is an objection and no proof: it leaves out the rest of the board, and takes for
    /// granted that a piece that is out will mate.
    fn lost_fight(
        &mut self,
        board: &Board,
        reply: &Move,
        threats: &[Vec<Move>],
        effort: u64,
    ) -> Option<LostFight> {
        threats.iter().find_map(|threat| {
            if self.steps >= ALL_STEPS.saturating_mul(effort) {
                return None;
            }
            let break_out = BreakOut::of(board, reply, threat)?;
            let shape = break_out.shape(board, reply);
            if self.fruitless.contains(&shape) {
                return None;
            }
            let mut board = board.fork();
            board.play(reply).ok()?;
            let lost = self.fight(&board, &break_out, threat, effort);
            self.fruitless.extend(lost.is_none().then_some(shape));
            lost
        })
    }

    fn fight(
        &mut self,
        board: &Board,
        BreakOut { window, runner, outside }: &BreakOut,
        threat: &[Move],
        effort: u64,
    ) -> Option<LostFight> {
        let region = vec![Window::between(outside, outside)];
        let goal = Goal::Reach { roles: vec![runner.role()?], region, connected: true };
        let (winner, mut play) = self.solve(board, window, board.turn(), &goal, effort)?;
        self.solved += usize::from(winner != Winner::Undecided);
        let Winner::Attacker(moves @ 1..) = winner else { return None };
        if self.is_race(board, window, threat, effort) {
            return None;
        }
        if let Some((wider, helped)) = with_helpers(board, window, moves) {
            let Ok(helped) = Board::new(&helped) else { return None };
            (_, play) = self.solve(&helped, &wider, board.turn(), &goal, effort)?;
        }
        // A king outside the window may forbid a move.
        let mut whole = board.fork();
        let is_legal = !play.is_empty() && play.iter().all(|it| make(&mut whole, it.as_ref()));
        is_legal.then(|| LostFight { window: window.clone(), play })
    }

    /// Whether the hole may let a piece of the defender's out as well. Then he need not stop the
    /// threat, only outrun it, and no window can tell whether he does.
    fn is_race(&mut self, board: &Board, window: &Window, threat: &[Move], effort: u64) -> bool {
        let (mut board, defender) = (board.fork(), !board.turn());
        for play in &threat[..threat.len() - 1] {
            if !(make(&mut board, Some(play)) && make(&mut board, None)) {
                break;
            }
        }
        let Window { low, high } = window;
        let corners = [(&low.x, &high.y), (&high.x, &low.y)];
        let corners = corners.map(|(x, y)| Square::new(x.clone(), y.clone()));
        let edges = corners.iter().flat_map(|at| [low, high].map(|to| Window::between(at, to)));
        let roles = board
            .game()
            .roles()
            .iter()
            .copied()
            .filter(|role| *role != Role::PAWN && role.fairy().is_none());
        let goal =
            Goal::Reach { roles: roles.collect(), region: edges.collect(), connected: false };
        let solved = self.solve(&board, window, defender, &goal, effort);
        !matches!(solved, Some((Winner::Defender, _)))
    }

    /// Who wins, with a play if the attacker does.
    fn solve(
        &mut self,
        board: &Board,
        window: &Window,
        attacker: Side,
        goal: &Goal,
        effort: u64,
    ) -> Option<(Winner, Vec<Option<Move>>)> {
        let steps = STEPS.saturating_mul(effort);
        let mut fight = Fight::new(board, window, attacker, goal, steps).ok()?;
        let winner = fight.winner(board);
        self.steps += fight.steps();
        Some((winner, fight.win(board).map(|win| win.play()).unwrap_or_default()))
    }
}

impl BreakOut {
    /// `None` if the threat has no open run at its end, nothing before it, or too wide a start.
    fn of(board: &Board, reply: &Move, threat: &[Move]) -> Option<Self> {
        let origin =
            threat.iter().rev().fold(&threat.last()?.to, |at, play| match play.to == *at {
                true => &play.from,
                false => at,
            });
        let runner = board.get(origin)?;
        let (mut opening, mut outside) = (threat, None);
        while let [earlier @ .., last] = opening
            && threat.get(opening.len()).is_none_or(|next| next.from == last.to)
            && let Some((Movement { step, .. }, length)) = board.movement(runner, last)
            && board.get(&last.to).is_none()
            && (length.is_unit()
                || board.first_on_ray(&last.from, step).is_none_or(|(first, _)| first > length))
        {
            (opening, outside) = (earlier, Some(last.from.along(step, &Int::ONE)));
        }
        let outside = outside.filter(|_| !opening.is_empty())?;
        let squares = opening.iter().chain([reply]).flat_map(|play| [&play.from, &play.to]);
        let window = Window::around(squares.chain([&outside]))?.grown(MARGIN);
        let is_small = window.size().iter().all(|side| *side <= Int::new(MAX_SIDE));
        is_small.then_some(Self { window, runner, outside })
    }

    fn shape(&self, board: &Board, reply: &Move) -> Shape {
        let after_reply = |square: Square| match square {
            _ if square == reply.from => None,
            _ if square == reply.to => board.get(&reply.from),
            _ => board.get(&square),
        };
        Shape {
            size: self.window.size(),
            contents: squares(&self.window).map(after_reply).collect(),
            runner: self.runner,
            outside: [&self.outside.x - &self.window.low.x, &self.outside.y - &self.window.low.y],
        }
    }
}

/// A wider window and its position, if some piece of the defender's can enter the window in so many
/// moves. Outside the first window every other piece becomes a void, which keeps the fight small.
fn with_helpers(board: &Board, window: &Window, moves: u32) -> Option<(Window, Position)> {
    let (range, defender) = (window.grown(HELP_RANGE), !board.turn());
    let pieces: FxHashMap<_, _> =
        squares(&range).filter_map(|at| Some((at.clone(), board.get(&at)?))).collect();
    let can_enter = |start: &Square, piece: Piece| {
        let (mut seen, mut front) = (FxHashSet::default(), vec![start.clone()]);
        for _ in 0..moves {
            for from in std::mem::take(&mut front) {
                for way in board.game().movements(piece) {
                    let mut to = from.along(way.step, &Int::ONE);
                    while range.contains(&to) && way.may_end_on(defender, pieces.get(&to).copied())
                    {
                        front.extend(seen.insert(to.clone()).then(|| to.clone()));
                        if !way.slides || pieces.contains_key(&to) {
                            break;
                        }
                        to = to.along(way.step, &Int::ONE);
                    }
                }
            }
        }
        seen.iter().any(|square| window.contains(square))
    };
    let helps = |(at, piece): &(&Square, &Piece)| {
        piece.side() == Some(defender) && !window.contains(at) && can_enter(at, **piece)
    };
    let helpers: Vec<_> = pieces.iter().filter(helps).map(|(at, _)| at).collect();
    let wider = Window::around(helpers.iter().copied())?;
    let wider = wider.including(&window.low).including(&window.high);
    let kept = |at: Square| {
        let piece = *pieces.get(&at)?;
        let is_live = window.contains(&at) || helpers.contains(&&at);
        Some((at, if is_live { piece } else { Piece::Void }))
    };
    let (game, turn, pieces) =
        (board.game(), board.turn(), squares(&wider).filter_map(kept).collect());
    Some((wider, Position::new(game, turn, pieces, Vec::new())))
}

/// The squares of a small window of the plane.
fn squares(window: &Window) -> impl Iterator<Item = Square> {
    let [files, ranks, _] = window.size().map(|side| side.to_i64().unwrap_or(0));
    let Square { x, y, .. } = &window.low;
    (0..files).flat_map(move |dx| (0..ranks).map(move |dy| Square::new(x + dx, y + dy)))
}

/// Plays a move or a pass, if it is legal.
fn make(board: &mut Board, play: Option<&Move>) -> bool {
    match play {
        Some(play) => board.play(play).is_ok(),
        None => (!board.in_check(board.turn())).then(|| board.pass()).is_some(),
    }
}
