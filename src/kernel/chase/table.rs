//! The tables: the play from the start, and from each port, followed turn by turn.
//!
//! A *port* is a view with which the chase enters a cell. Let λ(i) be ω·(1 + the rank of node i).
//!
//! **Upper bound.** In row i, each port is worth less than λ(i). Black has no endless choice there,
//! and at each port the runner is nearer or the king has strayed further. The way down an edge leads
//! to a node j of lower rank, which is worth less than λ(j) + ω. So a run in row i is worth at most λ(i).
//!
//! **Lower bound.** From a node Black can run into any column. He then passes each cell before it,
//! and if it has an edge he gets down to its node. Each cell takes White a move. So node i is worth at
//! least ω, and more than node j by an amount that grows with j - i, for each edge. That makes λ(i).
//!
//! **Draughts.** Here λ(i) is the rank itself, which for node 0 must be a limit. The way along a row or
//! a column takes Red no move, and if it never ends the king has left the board. So each edge takes
//! her at least one move, and at most some fixed number.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Checked, Direction, Frame, Outcome, Rejection, Side, Site, Step, View, require};

/// The most squares that the ports may list together, and the turns that are yet to be followed.
const SQUARES: usize = 5_000_000;

/// A bound on a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Finite(u64),
    /// Some ordinal below λ.
    Below,
    /// λ and so many moves. For a lower bound at a port: the way on, after so many moves.
    Beyond(u64),
}

/// What a proof says at one of Black's turns. Those that follow from it come next, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Upper: a move that shows that Black has one. Then where the king goes after each check, the one
    /// from afar last.
    Replies([Step; 2], Vec<Step>),
    /// Upper: all but a margin round the king is forgotten.
    Forget(Step),
    /// Lower: Black gives this check, and the king makes any move that may be legal.
    Check([Step; 2]),
    /// Lower: the line is followed no further.
    Stop,
    /// In draughts. Upper: each option of the king's follows. Lower: he goes to this square, or stops on it.
    Options,
    Go(Step),
    Exit(Direction),
}

/// A turn that is yet to be followed.
#[derive(Clone)]
struct Pending {
    view: View,
    /// White's moves since the port, and those that came before a run.
    moves: u64,
    before_run: Option<u64>,
    far_moves: usize,
}

struct Table<'a> {
    frame: &'a Frame<'a>,
    /// Whose strategy it is: White's for an upper bound.
    side: Side,
    margin: Step,
    turns: std::slice::Iter<'a, Turn>,
    seen: FxHashSet<View>,
    ports: VecDeque<View>,
    /// The squares that those seen list.
    squares: usize,
    far_moves: usize,
}

impl View {
    /// Whether Black is making for a later column.
    pub fn goes_on(&self) -> bool {
        self.runner.is_some() || self.passes
    }

    /// Whether a side's strategy may leave for the next cell. Black's turns down where he has arrived.
    pub fn may_exit(&self, side: Side, direction: Direction) -> bool {
        side == Side::White || self.goes_on() == (direction == Direction::Right)
    }

    /// Whether a side's strategy must cover this port. Black makes only for a column that has an edge.
    pub fn is_needed(&self, side: Side) -> bool {
        side == Side::White || self.site != Site::NoEdge || self.goes_on()
    }

    /// Whether a side's bound allows for a run from here.
    pub fn may_run(&self, side: Side) -> bool {
        side == Side::White || matches!(self.site, Site::Start | Site::Node)
    }
}

impl Frame<'_> {
    /// Whether the length from a port is what the side's bound needs.
    pub fn accepts(&self, port: &View, side: Side, length: Length) -> bool {
        let is_node = port.site == Site::Node;
        match side {
            Side::White => is_node || self.has_jumps() || length <= Length::Below,
            Side::Black => length >= Length::Beyond(u64::from(is_node == self.has_jumps())),
        }
    }

    /// Whether an exit must come before any move of White's since the port.
    pub fn is_timeless(&self, view: &View, side: Side, direction: Direction) -> bool {
        let repeats = matches!(
            (view.site, direction),
            (Site::Edge | Site::NoEdge, Direction::Right) | (Site::UnderEdge, _)
        );
        repeats && self.has_jumps() && side == Side::White
    }

    /// The length of a line that leaves its cell after so many moves.
    pub fn at_exit(&self, side: Side, moves: u64) -> Length {
        if side == Side::White && !self.has_jumps() { Length::Below } else { Length::Beyond(moves) }
    }
}

/// The bound for the start, and the most moves from afar in any line.
pub fn follow(frame: &Frame, side: Side, margin: Step, turns: &[Turn]) -> Checked<(Length, usize)> {
    let (seen, ports) = Default::default();
    let mut table =
        Table { frame, side, margin, turns: turns.iter(), seen, ports, squares: 0, far_moves: 0 };
    let length = table.from(frame.start()?)?;
    while let Some(port) = table.ports.pop_front() {
        require(frame.accepts(&port, side, table.from(port.clone())?), Rejection::WeakBound)?;
    }
    require(table.turns.next().is_none(), Rejection::Malformed)?;
    Ok((length, table.far_moves))
}

impl Table<'_> {
    /// The longest of the lines from a view for an upper bound, and the shortest for a lower.
    fn from(&mut self, view: View) -> Checked<Length> {
        let mut stack = vec![Pending { view, moves: 0, before_run: None, far_moves: 0 }];
        let mut lengths = Vec::new();
        while let Some(here) = stack.pop() {
            self.far_moves = self.far_moves.max(here.far_moves);
            let held = self.squares + stack.len() * here.view.listed.len();
            require(held <= SQUARES, Rejection::TooHard)?;
            let (length, next) = self.turn(here)?;
            lengths.extend(length);
            stack.extend(next.into_iter().rev());
        }
        let lengths = lengths.into_iter();
        if self.side == Side::White { lengths.max() } else { lengths.min() }
            .ok_or(Rejection::MissingMove)
    }

    /// The length of the line that ends here, if one does, and the turns that follow.
    fn turn(&mut self, here: Pending) -> Checked<(Option<Length>, Vec<Pending>)> {
        let (frame, mated) = (self.frame, Length::Finite(here.moves + 1));
        match (self.turns.next().ok_or(Rejection::MissingCase)?, self.side) {
            (Turn::Exit(direction), _) => Ok((Some(self.exit(here, *direction)?), Vec::new())),
            (turn, _) if frame.has_jumps() => self.jump(here, turn),
            (Turn::Replies(spare, replies), Side::White) => {
                frame.sight(&here.view).sure(Side::Black, *spare)?;
                let moves = here.moves;
                let next = self.replies(here, replies)?;
                let runs = next.iter().any(|it| it.before_run == Some(moves));
                Ok((Some(if runs { Length::Beyond(moves) } else { mated }), next))
            }
            (Turn::Forget(margin), Side::White) => {
                Ok((None, vec![Pending { view: frame.forget(&here.view, *margin)?, ..here }]))
            }
            (Turn::Check(check), Side::Black) => Ok((None, self.check(here, *check)?)),
            (Turn::Stop, Side::Black) => Ok((Some(mated), Vec::new())),
            _ => Err(Rejection::WrongRule),
        }
    }

    /// A turn in draughts. Red takes the king if she can, and a king with no option has lost.
    fn jump(&self, here: Pending, turn: &Turn) -> Checked<(Option<Length>, Vec<Pending>)> {
        let (moves, mut options) = (here.moves, Vec::new());
        let mut length = Some(Length::Finite(moves + u64::from(here.view.in_jump)));
        match (turn, self.side) {
            (Turn::Stop, Side::Black) => {}
            (Turn::Options, Side::White) => options = self.frame.options(&here.view)?,
            (Turn::Go(to), Side::Black) => {
                let chosen = self.frame.options(&here.view)?.into_iter().find(|it| it.0 == *to);
                (length, options) = (None, vec![chosen.ok_or(Rejection::UnsureMove)?]);
            }
            _ => return Err(Rejection::WrongRule),
        }
        let mut next = Vec::new();
        for (_, outcome) in options {
            match outcome {
                Outcome::Jumps(view) => next.push(Pending { view, ..here }),
                Outcome::Rests(view) => next.push(Pending { view, moves: moves + 1, ..here }),
                Outcome::Taken(_) => length = Some(Length::Finite(moves + 1)),
            }
        }
        Ok((length, next))
    }

    /// Premise: White has a legal answer to each check. Any other move he answers with mate.
    fn replies(&self, here: Pending, replies: &[Step]) -> Checked<Vec<Pending>> {
        let (frame, sight) = (self.frame, self.frame.sight(&here.view));
        let (checks, is_far) = sight.checks();
        require(!is_far || here.view.site == Site::Anywhere, Rejection::OutsideFrame)?;
        require(replies.len() == checks.len() + usize::from(is_far), Rejection::MissingMove)?;
        let far = is_far.then(|| {
            Ok(Pending { view: sight.after_far_move(), far_moves: here.far_moves + 1, ..here })
        });
        let near = std::iter::repeat_n(here, checks.len()).zip(&checks).map(|(here, check)| {
            let before_run =
                frame.is_run(&here.view, check).then_some(here.moves).or(here.before_run);
            Ok(Pending { view: frame.played(here.view, check)?, before_run, ..here })
        });
        let answered = |(checked, to): (Checked<Pending>, &Step)| {
            let checked = checked?;
            let reply = frame.sight(&checked.view).reply(*to)?;
            Ok(Pending {
                view: frame.played(checked.view, &reply)?,
                moves: checked.moves + 1,
                ..checked
            })
        };
        near.chain(far).zip(replies).map(answered).collect()
    }

    /// Premise: the move is sure, and surely gives check. So only the king can move.
    fn check(&self, here: Pending, check: [Step; 2]) -> Checked<Vec<Pending>> {
        let (frame, check) = (self.frame, self.frame.sight(&here.view).sure(Side::Black, check)?);
        let is_run = frame.is_run(&here.view, &check);
        require(!is_run || here.view.may_run(Side::Black), Rejection::WrongRule)?;
        let (before_run, moves) =
            (is_run.then_some(here.moves).or(here.before_run), here.moves + 1);
        let view = frame.played(here.view, &check)?;
        require(frame.sight(&view).surely_attacks(Side::Black, view.king), Rejection::NoCheck)?;
        let replies: Vec<_> = frame.sight(&view).replies().collect();
        let each = std::iter::repeat_n(view, replies.len()).zip(&replies).map(|(view, reply)| {
            require(!frame.is_run(&view, reply), Rejection::OutsideFrame)?;
            Ok(Pending { view: frame.played(view, reply)?, moves, before_run, far_moves: 0 })
        });
        each.collect()
    }

    fn exit(&mut self, here: Pending, direction: Direction) -> Checked<Length> {
        require(here.view.may_exit(self.side, direction), Rejection::WrongRule)?;
        let is_timeless = self.frame.is_timeless(&here.view, self.side, direction);
        require(!is_timeless || here.moves == 0, Rejection::WeakBound)?;
        let next = self.frame.exit(&here.view, direction, self.margin)?.into_iter();
        for port in next.filter(|it| it.is_needed(self.side)) {
            if !self.seen.contains(&port) {
                self.squares += port.listed.len();
                self.seen.insert(port.clone());
                self.ports.push_back(port);
            }
        }
        Ok(self.frame.at_exit(self.side, here.before_run.unwrap_or(here.moves)))
    }
}
