//! Whether White has moves enough to attack some squares round the king all at once. Every doubt
//! is settled in his favour.
//!
//! A move is either the last of its piece or not. The first kind are as many as the pieces that
//! move. Those of the second include a piece's own earlier moves, and also each capture of a piece
//! in the way, since the taker is then in the way itself.

use std::ops::Range;

use smallvec::SmallVec;

use super::army::Army;
use super::man::Man;
use crate::board::{Piece, Side};

/// The pieces that are known to have made White's first moves, in the order of their numbers.
pub type Movers = SmallVec<[u8; 8]>;

pub fn with_mover(movers: &Movers, man: usize) -> Movers {
    let mut more = movers.clone();
    more.push(u8::try_from(man).expect("at most 64 pieces"));
    more.sort_unstable();
    more
}

/// What must happen before one white piece attacks some square. Sets of white pieces are bits.
#[derive(Clone, Copy, Default)]
pub struct Attack {
    pub man: usize,
    /// It moves at least so often. Zero means that it stays where it is.
    pub moves: u32,
    /// The white pieces that must get out of the way.
    pub cleared: u64,
    /// The black pieces and obstacles in the way. Each is taken by a piece that must then move again.
    pub captures: u32,
}

impl Attack {
    /// With this piece in the way. `None` for a void, which never goes.
    pub fn past(self, number: usize, man: &Man) -> Option<Self> {
        match man.piece {
            Piece::Of(Side::White, _) => Some(Self { cleared: self.cleared | 1 << number, ..self }),
            Piece::Void => None,
            _ => Some(Self { captures: self.captures + 1, ..self }),
        }
    }

    /// The fewest moves that it takes.
    pub fn cost(&self) -> u32 {
        self.moves + self.captures + self.cleared.count_ones().max(self.captures.min(1))
    }
}

/// What several attacks ask of White together.
#[derive(Clone, Copy, Default)]
struct Attacks {
    still: u64,
    moved: u64,
    /// The pieces that have been given their last square.
    placed: u64,
    /// Two lower bounds on the moves that are not the last of their piece.
    approaches: u32,
    captures: u32,
    /// Whether a piece checks from next to the king. Two cannot, since only one has just moved.
    has_contact: bool,
}

impl Attacks {
    /// With one more, if they agree and all fit into so many moves.
    #[inline]
    fn with(mut self, attack: &Attack, moves: u32, movers: &Movers) -> Option<Self> {
        let man = 1 << attack.man;
        (self.placed & man == 0).then_some(())?;
        *if attack.moves == 0 { &mut self.still } else { &mut self.placed } |= man;
        self.moved |= self.placed | attack.cleared;
        let counted =
            movers.iter().map(|it| u32::from(usize::from(*it) == attack.man)).sum::<u32>();
        self.approaches += attack.moves.saturating_sub(counted.max(1));
        self.captures = self.captures.max(attack.captures);
        (self.still & self.moved == 0 && self.cost() <= moves).then_some(self)
    }

    #[inline]
    fn cost(&self) -> u32 {
        self.moved.count_ones() + self.approaches.max(self.captures)
    }
}

/// All the ways in which one square could come to be attacked in time.
#[derive(Clone, Default)]
pub struct Target {
    /// Where they are in the list of attacks.
    pub attacks: Range<usize>,
    pub attackers: u64,
    /// Whether a piece could attack it without moving.
    pub is_in_line: bool,
}

/// The question whether so many moves might be enough to attack some squares of one block.
pub struct Covering<'a> {
    pub army: &'a Army,
    pub attacks: &'a [Attack],
    pub block: [Target; 9],
    pub movers: &'a Movers,
    pub moves: u32,
}

impl Covering<'_> {
    pub fn is_possible(&self, squares: u16) -> bool {
        let moved = self.movers.iter().fold(0_u64, |men, man| men | 1 << man);
        let approaches = self.movers.iter().map(|_| 1).sum::<u32>() - moved.count_ones();
        self.fits(squares, Attacks { moved, approaches, ..Attacks::default() })
    }

    /// Picks one open square, and tries each attack on it. A piece that moves may then stand anywhere.
    fn fits(&self, open: u16, so_far: Attacks) -> bool {
        if open == 0 {
            return true;
        }
        let at = open.trailing_zeros() as usize;
        self.attacks[self.block[at].attacks.clone()].iter().any(|attack| {
            let Some(more) = so_far.with(attack, self.moves, self.movers) else { return false };
            if attack.moves == 0 {
                return self.fits(open & !(1 << at), more);
            }
            let needed = 1 << at | open & self.out_of_reach(&more);
            self.army.cover(&self.army.men[attack.man]).patterns.iter().any(|pattern| {
                let has_contact = more.has_contact || pattern.is_contact;
                needed & !pattern.squares == 0
                    && !(more.has_contact && pattern.is_contact)
                    && self.fits(open & !pattern.squares, Attacks { has_contact, ..more })
            })
        })
    }

    /// Squares on which no further attack is possible.
    fn out_of_reach(&self, so_far: &Attacks) -> u16 {
        let free =
            !so_far.placed & if so_far.cost() < self.moves { u64::MAX } else { so_far.moved };
        let is_out = |it: &Target| !it.is_in_line && it.attackers & free == 0;
        self.block.iter().rev().fold(0, |all, it| all << 1 | u16::from(is_out(it)))
    }
}
