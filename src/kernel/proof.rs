//! Proofs as data, and the reasons for which one is rejected.

use std::sync::Arc;

use super::{Cell, Entry, Goal, Guard, Int, Kind, Linear, Role, Step, SymbolicSquare, Table};

/// A tree of rules. Each is described where it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Cases(Vec<(Guard, Proof)>),
    Quotient(Linear, Int, Box<Proof>),
    Trivial,
    Illegal(Box<Move>),
    Weaken(Goal, Box<Proof>),
    Limit(usize, Box<Proof>),
    Use(usize, Vec<Linear>),
    Move {
        play: Box<Move>,
        legal: Box<Proof>,
        next: Box<Proof>,
    },
    Every(Vec<Listing>),
    Loses {
        alive: Box<Proof>,
        moves: Vec<Listing>,
    },
    Stalemate {
        legal: Box<Proof>,
        moves: Vec<Listing>,
    },
    Check(Box<Proof>),
    Safe(Vec<Listing>),
    Jump {
        role: Role,
        from: Box<SymbolicSquare>,
        legs: Vec<Leg>,
        next: Box<Proof>,
    },
    Onwards {
        stop: Box<Proof>,
        turns: Vec<Listing>,
    },
    Enclosure(Vec<Guard>),
    Focus {
        cell: Arc<Cell>,
        at: Box<SymbolicSquare>,
        states: Vec<Proof>,
    },
    Fold {
        cell: Arc<Cell>,
        at: Box<SymbolicSquare>,
        state: usize,
        arguments: Vec<Linear>,
        next: Box<Proof>,
    },
    Gather {
        cell: Arc<Cell>,
        anchors: Vec<Guard>,
        limits: Vec<Linear>,
        each: Vec<Proof>,
        next: Box<Proof>,
    },
    Blocked(Vec<Gap>),
    Enter {
        table: Arc<Table>,
        at: Box<SymbolicSquare>,
        entries: Arc<[Entry]>,
        next: Box<Proof>,
    },
    /// For each outcome, that it is legal and what follows.
    Attack(Vec<[Proof; 2]>),
    Inside(Box<Proof>),
}

/// A piece of the side to move goes `length` steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub role: Role,
    pub step: Step,
    pub from: SymbolicSquare,
    pub length: Linear,
}

/// A straight part of a jump: so many hops, or no end of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub step: Step,
    pub hops: Option<Linear>,
}

/// All the moves of one kind of piece by one step. New variables name their square and length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub role: Role,
    pub step: Step,
    pub kind: Kind,
    pub gaps: Vec<Gap>,
    pub cases: Vec<Listed>,
}

/// A distance at which something may be in the way: the quotient of the two, rounded down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap(pub Linear, pub Int);

/// The move with this square and length, where the guard holds, and the proof for what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub guard: Guard,
    pub from: SymbolicSquare,
    pub length: Linear,
    pub proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// A form mentions a variable that does not exist, or a number is out of its range.
    Malformed,
    /// The rule is not for this goal, side or game.
    WrongRule,
    /// The cases leave some values of the variables out.
    MissingCase,
    /// The listings leave a move out.
    MissingMove,
    /// A move may be impossible, or may end on the wrong thing.
    UnsureMove,
    /// A jump may be compulsory.
    MissedJump,
    /// A bound is not shown to be good enough.
    WeakBound,
    /// A bound that must be an ordinal may have a negative coefficient.
    NegativeBound,
    /// The conditions of a lemma may not hold.
    UnmetCondition,
    /// The board may not fit a pattern.
    OutsidePattern,
    /// A piece may leave its region.
    OutsideRegion,
    /// A square may not be the anchor of a cell.
    NoCell,
    /// A cell or a window may not hold what a state or an entry says.
    OutsideState,
    /// Cells with weights may be infinitely many.
    EndlessTally,
    /// A window is not known to win, or to win in time.
    NoFight,
    /// Two cells of a matrix may share a square, or two edges a column.
    Overlap,
    /// Something lies over a matrix past its first two columns.
    LateColumn,
    /// The edges may not form a tree of the stated rank, or a chase may not follow them.
    NoDescent,
    /// The white pieces and the black king are not shut up in a room of their own.
    NoThrone,
    /// Red is not held to taking prisoners, or one of them can move.
    NoPrison,
    /// White's move in that room may not mate.
    NoMate,
    /// The white king may be in check where he must not be.
    MayBeInCheck,
    /// A move may give no check.
    NoCheck,
    /// A move may start or end on a square of which nothing is known.
    OutsideFrame,
    /// A lemma that is used is not proved, or is used in a circle with no move.
    UnprovedLemma,
    /// A question of arithmetic is past the refuter's limits.
    TooHard,
}
