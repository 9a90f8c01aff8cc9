//! A piece that can leave its enclosure and mate, if the other side only stands still.
//!
//! That proves nothing, since the other side has a move for each of its own. So it is an objection
//! only where the king is helpless, and the line is too slow to come first.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::attacker::RefutationGoal;
use super::posts::mating_posts;
use super::target::Target;
use crate::arith::Assignment;
use crate::board::{Move, Piece, Side, Square, Window};
use crate::claim::{Attempts, Fault, Kind, LineMove, Step, path};
use crate::line::{Count, LineValue, Turn};
use crate::ordinal::Ordinal;
use crate::play::Replay;
use crate::reach::{Corners, Event, Flood, Way, corners, landmarks};
use crate::rules::Board;

/// The steps of one search, and of all those of one side in one play, for the least effort.
const STEPS: u64 = 1_000_000;
const ALL_STEPS: u64 = 1_200_000;
/// The same for a piece that does not slide, which is a danger only if it is near.
const STEPS_OF_LEAPER: u64 = 3000;
/// The searches for one side in one play, beyond those that follow another capture than the line's.
const SEARCHES: usize = 4;
/// The pieces whose routes are tried in one search.
const RUNNERS: usize = 40;

/// The searches along one play.
pub struct BreakOuts<'s, 'r, 't, 'a> {
    target: &'s Target<'r, 't, 'a>,
    values: &'s Assignment,
    corners: OnceCell<Corners>,
    /// What White has left to do, without his answers to threats, and without his king's moves too.
    own: OnceCell<[LineValue; 2]>,
    /// For each side, the steps left, and whether nothing was taken since its last search.
    steps: [u64; 2],
    is_current: [bool; 2],
    searches: [usize; 2],
    /// The squares from which a threat starts that the line has parried.
    parried: FxHashSet<Square>,
    /// The kinds of piece whose break-out a side line deals with.
    answered: FxHashSet<Piece>,
}

impl<'s, 'r, 't, 'a> BreakOuts<'s, 'r, 't, 'a> {
    pub fn new(target: &'s Target<'r, 't, 'a>, values: &'s Assignment) -> Self {
        let (corners, own, parried, answered) = Default::default();
        let steps = [ALL_STEPS.saturating_mul(target.options.effort); 2];
        Self {
            target,
            values,
            corners,
            own,
            steps,
            is_current: [false; 2],
            searches: [0; 2],
            parried,
            answered,
        }
    }

    pub fn corners(&self) -> &Corners {
        self.corners
            .get_or_init(|| corners(&self.target.claim.setting.position.instantiate(self.values)))
    }

    /// Takes note of a move of the line, before it is played.
    pub fn follow(&mut self, replay: &Replay, play: &LineMove) {
        self.parried.extend(
            replay.threats(play).iter().filter_map(|threat| Some(threat.first()?.from.clone())),
        );
        if play.takes {
            self.is_current = [false; 2];
        }
    }

    pub fn at(&mut self, replay: &Replay, turn: &Turn, attempts: &mut Attempts) -> Option<Fault> {
        let (play, target) = (turn.play, self.target);
        let (side, played) = (play.side(), replay.cursor.concrete(play));
        replay.board.king(!side).filter(|_| target.claim.kind != Kind::Delays)?;
        let counts = || {
            [Count::Unthreatened, Count::Free].map(|count| LineValue::of(target.walk.trace, count))
        };
        let [unthreatened, free] = self.own.get_or_init(counts);
        let left = |value: &LineValue| value.after_turn(turn).evaluate(&replay.cursor.values).ok();
        // White gains by a short cut only if it skips a choice of Black's that would slow him.
        let left = match side {
            Side::White => {
                left(free).filter(|left| left.as_finite().is_none() && play.threats.is_empty())?
            }
            Side::Black => left(unthreatened)?,
        };
        let others = replay
            .board
            .attackers(&played.to, side)
            .into_iter()
            .filter(|from| play.takes && *from != played.from);
        let captures = others.map(|from| Some(Move::new(from, played.to.clone())));
        let is_new = !std::mem::replace(&mut self.is_current[side as usize], true)
            && self.searches[side as usize] < SEARCHES;
        self.searches[side as usize] += usize::from(is_new);
        let route = captures.chain(is_new.then_some(None)).find_map(|first| {
            let mut board = replay.board.fork();
            if let Some(first) = &first {
                board.play(first).ok()?;
                (!board.in_check(!side)).then(|| board.pass())?;
            }
            attempts.break_outs += 1;
            Some(first.into_iter().chain(self.route(&mut board)?).collect::<Vec<_>>())
        })?;
        let moves = route.len();
        let outruns = || {
            let goal = RefutationGoal::Route(moves - 1);
            let way =
                target.attacker.better(&replay.board, &played, goal, target.options.effort)?;
            let mut board = replay.board.fork();
            (board.play(&route[0]).is_ok() && is_strong(board, &way)).then_some(())
        };
        let runner = replay.board.get(&route[0].from)?;
        if route[0] == played
            || side == Side::Black
                && (left < Ordinal::finite(i64::try_from(moves).ok()?) || outruns().is_some())
        {
            return None;
        } else if is_answered(play, runner) {
            self.answered.insert(runner);
            return None;
        }
        let what = if side == Side::Black { "breaks out" } else { "has a short cut" };
        let (player, other, first) = (side.player(), (!side).player(), path(&route[0]));
        let message =
            format!("{player} {what}: {first} mates in {moves} if {other} does not stop it");
        Some(objection(replay, play, message, route))
    }

    /// The moves by which a piece of the side to move mates.
    fn route(&mut self, board: &mut Board) -> Option<Vec<Move>> {
        let side = board.turn();
        let kinds = board
            .kinds()
            .pieces(board.game().roles())
            .filter(|it| it.side() == Some(side) && !self.answered.contains(it));
        for piece in kinds.collect::<Vec<_>>() {
            let posts = mating_posts(board, piece);
            if posts.is_empty() {
                continue;
            }
            let (marks, still) = (landmarks(board.start(), self.corners()), board.fork());
            let slides = board.game().movements(piece).iter().any(|it| it.slides);
            let steps = if slides { STEPS } else { STEPS_OF_LEAPER }
                .saturating_mul(self.target.options.effort);
            let steps = steps.min(self.steps[side as usize]);
            let mut flood = Flood::new(&still, piece, Way::Backwards, &marks, &|_| true, steps);
            posts.into_iter().for_each(|post| flood.start_from(post));
            let (mut tried, mut found) = (FxHashSet::default(), None);
            while found.is_none()
                && tried.len() < RUNNERS
                && let Some(event) = flood.next()
            {
                if let Event::Meets { from, at, piece: met, movement } = event
                    && met == piece
                    && movement.quiet
                    && !self.parried.contains(&at)
                    && tried.insert(at.clone())
                {
                    let stops = [vec![at], flood.trail(&from)].concat();
                    let route = stops.windows(2).map(|it| Move::new(it[0].clone(), it[1].clone()));
                    // A slider gives its check as soon as it is on the line, from however far.
                    let mut route: Vec<_> = route.collect();
                    let checks = |play: &Move| {
                        board.put(&play.to, Some(piece));
                        (board.in_check(!side), board.undo()).0
                    };
                    route.truncate(
                        route.iter().position(checks).map_or(usize::MAX, |first| first + 1),
                    );
                    found = is_strong(board.fork(), &route).then_some(route);
                }
            }
            self.steps[side as usize] -= steps - flood.steps;

            if found.is_some() {
                return found;
            }
        }
        None
    }
}

/// Whether the route mates, and the king cannot help itself by a last move of its own or of a piece
/// beside it. White's piece must also never hang, since Black can always spare the move to take it.
fn is_strong(mut board: Board, route: &[Move]) -> bool {
    let (side, Some((last, earlier))) = (board.turn(), route.split_last()) else { return false };
    for play in earlier {
        let hangs =
            |board: &Board| side == Side::White && !board.attackers(&play.to, !side).is_empty();
        if board.play(play).is_err() || board.in_check(!side) || hangs(&board) {
            return false;
        }
        board.pass();
    }
    let mates = |board: &mut Board| {
        board.play(last).is_ok() && (board.is_checkmate() == Ok(true), board.undo()).0
    };
    let Some(king) = board.king(!side).cloned().filter(|_| mates(&mut board)) else { return false };
    board.pass();
    let near = Window::between(&king, &king).grown(1);
    let own = near
        .squares()
        .filter_map(|at| Some((board.get(&at).filter(|it| it.side() == Some(!side))?, at)));
    let defences: Vec<_> = own
        .flat_map(|(piece, at)| {
            board.rays(&at, piece).flat_map(|ray| ray.moves(2)).collect::<Vec<_>>()
        })
        .collect();
    defences.iter().all(|play| board.play(play).is_err() || (mates(&mut board), board.undo()).0)
}

/// Whether a side line at this turn starts with a move of such a piece.
pub fn is_answered(play: &LineMove, piece: Piece) -> bool {
    play.side_lines.iter().any(|side| {
        let first = side.line.steps.iter().find(|step| !matches!(step, Step::Choose(_)));
        matches!(first, Some(Step::Move(first)) if first.piece == piece)
    })
}

/// The fault for a play, with passes, that is not confirmed.
pub fn objection(replay: &Replay, play: &LineMove, message: String, route: Vec<Move>) -> Fault {
    let squares =
        route.iter().take(1).flat_map(|first| [first.from.clone(), first.to.clone()]).collect();
    let piece = route.first().and_then(|first| replay.board.get(&first.from)).unwrap_or(play.piece);
    let hint = format!(
        "if this can be met, show how in a side line here that starts with a move of a {piece}"
    );
    replay.fault(&play.site, message, Some(replay.cursor.concrete(play)), route, squares).note(hint)
}
