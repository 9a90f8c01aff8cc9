//! The rules of a game: the leaps in the table of pieces, spelt out in each direction, and how
//! pieces are taken.

use std::fmt;
use std::sync::OnceLock;

use super::role::Leap;
use super::{Fairy, Piece, Role, Side, Step};

/// How pieces are taken, and with that how a game is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// A piece takes by moving onto another. A side with no move has lost if it is in check.
    Replacement,
    /// A piece takes by jumping over others. A side with no move has lost.
    Jumping(Jumps),
}

/// What is compulsory where pieces jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jumps {
    /// Whether a side that can jump may make no other move.
    pub must_jump: bool,
    /// Whether a jump goes on for as long as it can.
    pub must_continue: bool,
}

/// One way for a piece to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Movement {
    pub step: Step,
    /// Whether the step may be repeated over empty squares.
    pub slides: bool,
    /// Whether it may end on an empty square.
    pub quiet: bool,
    /// Whether it may capture.
    pub captures: bool,
}

impl Movement {
    /// Whether it may end on a square that holds this. A king is never taken.
    #[inline]
    pub fn may_end_on(&self, side: Side, held: Option<Piece>) -> bool {
        match held {
            None => self.quiet,
            Some(Piece::Of(owner, role)) => self.captures && owner != side && role != Role::KING,
            Some(Piece::Void) => false,
            Some(Piece::Obstacle) => self.captures,
        }
    }
}

type Table = [[Vec<Movement>; 2]; Role::PLACES];

/// Two are the same if they have the same name and the same pieces.
pub struct Rules {
    pub name: &'static str,
    pub dimensions: usize,
    pub roles: &'static [Role],
    pub capture: Capture,
    /// By role and side.
    movements: OnceLock<Box<Table>>,
}

const fn chess(name: &'static str, dimensions: usize) -> Rules {
    let roles = &[Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN, Role::KING];
    Rules { name, dimensions, roles, capture: Capture::Replacement, movements: OnceLock::new() }
}

const fn draughts(name: &'static str, must_jump: bool, must_continue: bool) -> Rules {
    let (roles, capture) =
        (&[Role::MAN, Role::CROWNED], Capture::Jumping(Jumps { must_jump, must_continue }));
    Rules { name, dimensions: 2, roles, capture, movements: OnceLock::new() }
}

pub static RULES: [Rules; 5] = [
    chess("chess", 2),
    chess("chess-3d", 3),
    draughts("draughts", true, true),
    draughts("draughts-optional-continuation", true, false),
    draughts("draughts-optional-jump", false, false),
];

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.roles == other.roles
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Rules {
    /// With these as its fairy pieces, if it has places for them.
    pub fn with(&self, fairies: &[Fairy]) -> Option<Self> {
        let own = self.roles.iter().filter(|it| it.fairy().is_none()).map(|it| Some(*it));
        let more = fairies.iter().enumerate().map(|(nth, fairy)| Role::of_fairy(nth, fairy));
        let roles = own.chain(more).collect::<Option<Vec<_>>>()?.leak();
        Some(Self { roles, movements: OnceLock::new(), ..*self })
    }

    pub fn fairies(&self) -> impl Iterator<Item = &'static Fairy> + use<> {
        self.roles.iter().filter_map(|role| role.fairy())
    }

    /// Whether the kernel knows all that its pieces can do.
    pub fn is_plain(&self) -> bool {
        self.fairies().all(|it| it.is_plain() && self.jumps().is_none())
    }

    /// The ways in which a piece moves, in the order of their steps.
    #[inline]
    pub fn movements(&self, piece: Piece) -> &[Movement] {
        let Piece::Of(side, role) = piece else { return &[] };
        &self.movements.get_or_init(|| self.table())[role.index()][side as usize]
    }

    fn table(&self) -> Box<Table> {
        let mut table = Box::<Table>::default();
        for role in self.roles {
            table[role.index()] = Side::BOTH.map(|side| {
                let leaps = role.leaps().iter();
                let mut all: Vec<_> =
                    leaps.flat_map(|leap| spelt_out(*leap, side, self.dimensions)).collect();
                // A proof names a movement by its step. A ride holds the leap of the same step.
                all.sort_by_key(|movement| (movement.step, !movement.slides));
                all.dedup_by_key(|movement| movement.step);
                all
            });
        }
        table
    }

    /// What is compulsory, if pieces take by jumping.
    pub fn jumps(&self) -> Option<Jumps> {
        match self.capture {
            Capture::Replacement => None,
            Capture::Jumping(jumps) => Some(jumps),
        }
    }
}

/// In three dimensions a piece leaps as usual within any coordinate plane.
fn spelt_out(leap: Leap, side: Side, dimensions: usize) -> impl Iterator<Item = Movement> {
    let Leap { size: [long, short], slides, forward, quiet, captures } = leap;
    let ahead = if side == Side::White { 1 } else { -1 };
    let parts = [0, short, -short, long, -long];
    let steps = parts.into_iter().flat_map(move |x| {
        parts.into_iter().flat_map(move |y| parts.into_iter().map(move |z| [x, y, z]))
    });
    let fits = move |step: &[i64; 3]| {
        let mut size = step.map(i64::abs);
        size.sort_unstable();
        let is_on_board = dimensions == 3 || step[2] == 0;
        is_on_board && size == [0, short, long] && (!forward || step[1].signum() == ahead)
    };
    steps.filter(fits).map(move |step| Movement { step: Step(step), slides, quiet, captures })
}
