//! The table of pieces: what each is called, and how it moves. Every move generator reads it.

use std::fmt;
use std::sync::{PoisonError, RwLock};

/// A kind of piece, of either side: its place in a game, and below that the number of its row if it
/// is a fairy piece. So two are equal only if their definitions are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(u32);

const PLACE: u32 = 27;

/// A piece that a file defines. A size is a leap's longer and shorter part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fairy {
    pub name: String,
    /// White's, in upper case.
    pub letter: String,
    pub picture: Vec<String>,
    pub leaps: Vec<[i64; 2]>,
    pub rides: Vec<[i64; 2]>,
    /// The kernel has no rule for the rest: rides by a prime number of steps, leaps that turn as
    /// the rose's do, and being subject to check.
    pub prime_rides: Vec<[i64; 2]>,
    pub circles: Vec<[i64; 2]>,
    pub royal: bool,
}

impl Fairy {
    /// Whether its leaps and rides say all that there is to say.
    pub fn is_plain(&self) -> bool {
        self.prime_rides.is_empty() && self.circles.is_empty() && !self.royal
    }
}

/// A leap of so many squares one way and so many at right angles to it, in any direction.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub size: [i64; 2],
    /// Whether it may be repeated over empty squares.
    pub slides: bool,
    /// Whether it must go towards the enemy.
    pub forward: bool,
    pub quiet: bool,
    pub captures: bool,
}

const fn leap(size: [i64; 2]) -> Leap {
    Leap { size, slides: false, forward: false, quiet: true, captures: true }
}

const fn slide(size: [i64; 2]) -> Leap {
    Leap { slides: true, ..leap(size) }
}

const fn forward(size: [i64; 2]) -> Leap {
    Leap { forward: true, ..leap(size) }
}

const STRAIGHT: [i64; 2] = [1, 0];
const DIAGONAL: [i64; 2] = [1, 1];
const PAWN: [Leap; 2] =
    [Leap { captures: false, ..forward(STRAIGHT) }, Leap { quiet: false, ..forward(DIAGONAL) }];

/// Each pair has the first player's entry first.
struct Row {
    name: &'static str,
    colours: [&'static str; 2],
    letters: [&'static str; 2],
    leaps: &'static [Leap],
}

const WHITE: [&str; 2] = ["white", "black"];
const RED: [&str; 2] = ["red", "black"];

#[rustfmt::skip]
static TABLE: [Row; Role::COUNT] = [
    Row { name: "pawn",   colours: WHITE, letters: ["P", "p"], leaps: &PAWN },
    Row { name: "knight", colours: WHITE, letters: ["N", "n"], leaps: &[leap([2, 1])] },
    Row { name: "bishop", colours: WHITE, letters: ["B", "b"], leaps: &[slide(DIAGONAL)] },
    Row { name: "rook",   colours: WHITE, letters: ["R", "r"], leaps: &[slide(STRAIGHT)] },
    Row { name: "queen",  colours: WHITE, letters: ["Q", "q"], leaps: &[slide(STRAIGHT), slide(DIAGONAL)] },
    Row { name: "king",   colours: WHITE, letters: ["K", "k"], leaps: &[leap(STRAIGHT), leap(DIAGONAL)] },
    Row { name: "man",    colours: RED,   letters: ["r", "b"], leaps: &[forward(DIAGONAL)] },
    Row { name: "king",   colours: RED,   letters: ["R", "B"], leaps: &[leap(DIAGONAL)] },
];

/// Each definition that has been met, once. Rows are never changed or removed.
static FAIRIES: RwLock<Vec<&(Fairy, Row)>> = RwLock::new(Vec::new());

impl Role {
    pub const PAWN: Self = Self(0);
    pub const KNIGHT: Self = Self(1 << PLACE);
    pub const BISHOP: Self = Self(2 << PLACE);
    pub const ROOK: Self = Self(3 << PLACE);
    pub const QUEEN: Self = Self(4 << PLACE);
    /// The royal piece: it is never taken, and may not be left in check.
    pub const KING: Self = Self(5 << PLACE);
    pub const MAN: Self = Self(6 << PLACE);
    /// The king of draughts, which may be taken like any other piece.
    pub const CROWNED: Self = Self(7 << PLACE);

    /// The number of those, and of the places that a game has for them and for fairy pieces.
    pub const COUNT: usize = 8;
    pub const PLACES: usize = 30;

    /// The roles that are built in, in the order of the table.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).zip(&TABLE).map(|(place, _)| Self(place << PLACE))
    }

    /// The role of a game's fairy piece number `nth`, if there is a place for it.
    pub(super) fn of_fairy(nth: usize, fairy: &Fairy) -> Option<Self> {
        let mut all = FAIRIES.write().unwrap_or_else(PoisonError::into_inner);
        let row = all.iter().position(|it| it.0 == *fairy).unwrap_or_else(|| {
            let text = |text: String| &*text.leak();
            let leaps = fairy.leaps.iter().copied().map(leap);
            let row = Row {
                name: text(fairy.name.clone()),
                colours: WHITE,
                letters: [fairy.letter.clone(), fairy.letter.to_lowercase()].map(text),
                leaps: Vec::from_iter(leaps.chain(fairy.rides.iter().copied().map(slide))).leak(),
            };
            all.push(Box::leak(Box::new((fairy.clone(), row))));
            all.len() - 1
        });
        let place = Some(Self::COUNT + nth).filter(|it| *it < Self::PLACES && row < 1 << PLACE)?;
        u32::try_from(place << PLACE | row).ok().map(Self)
    }

    /// Its place in its game.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> PLACE) as usize
    }

    #[inline]
    fn defined(self) -> Option<&'static (Fairy, Row)> {
        let all = || FAIRIES.read().unwrap_or_else(PoisonError::into_inner);
        (self.index() >= Self::COUNT).then(|| all()[self.0 as usize % (1 << PLACE)])
    }

    #[inline]
    fn row(self) -> &'static Row {
        self.defined().map_or_else(|| &TABLE[self.index()], |it| &it.1)
    }

    #[inline]
    pub fn fairy(self) -> Option<&'static Fairy> {
        self.defined().map(|it| &it.0)
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// In chess they are ICN's.
    #[inline]
    pub fn letters(self) -> [&'static str; 2] {
        self.row().letters
    }

    pub fn colours(self) -> [&'static str; 2] {
        self.row().colours
    }

    pub fn leaps(self) -> &'static [Leap] {
        self.row().leaps
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
