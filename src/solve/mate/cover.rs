//! What one piece can attack of the *block*: the nine squares round the black king.
//!
//! From four or more squares away, a queen attacks the block along one line at most, as she would
//! from just four. With oblique lines that is so from eighteen.

use super::man::Man;

/// The king's own square, and then the corners, which are the most likely to be open.
pub const BLOCK: [[i64; 2]; 9] =
    [[0, 0], [1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [0, 1], [-1, 0], [0, -1]];

/// The squares within four of the king are *posts*, and the bits of a set.
pub fn post(bit: u32) -> [i64; 2] {
    [i64::from(bit / 9) - 4, i64::from(bit % 9) - 4]
}

/// The posts that are four squares away, which stand for all beyond them.
pub const FAR: u128 = {
    let (mut posts, mut at) = (0, 0);
    while at < 9 {
        posts |= 1 << at | 1 << (72 + at) | 1 << (9 * at) | 1 << (9 * at + 8);
        at += 1;
    }
    posts
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// The squares of the block that are attacked, as bits.
    pub squares: u16,
    /// Whether it is a check from next to the king.
    pub is_contact: bool,
}

#[derive(Debug)]
pub struct Cover {
    /// For each square of the block, the posts from which the piece attacks it. For a piece that
    /// leaps in from beyond them, or slides obliquely, all posts.
    pub posts: [u128; 9],
    /// Wherever the piece stands, one of these holds all that it attacks, and is a contact check
    /// only if that is one.
    pub patterns: Vec<Pattern>,
}

impl Cover {
    pub fn new(man: &Man) -> Self {
        let pattern = |[x, y]: [i64; 2]| {
            let hit = (0..9).filter(|at| man.hits([BLOCK[*at][0] - x, BLOCK[*at][1] - y]));
            let squares = hit.map(|at| 1 << at).sum();
            Pattern { squares, is_contact: squares & 1 == 1 && BLOCK.contains(&[x, y]) }
        };
        let mut posts = [if man.reach > 2 || man.slides_obliquely() { u128::MAX } else { 0 }; 9];
        for bit in 0..81 {
            let hit = pattern(post(bit)).squares;
            (0..9).for_each(|at| posts[at] |= u128::from(hit >> at & 1) << bit);
        }
        let radius = if man.slides_obliquely() { 20 } else { i64::from(man.reach + 2).max(4) };
        let squares = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| [x, y]));
        let mut all: Vec<_> = squares.filter(|at| *at != [0, 0]).map(pattern).collect();
        all.sort_unstable();
        all.dedup();
        let is_widest = |it: &Pattern| {
            let is_apart = |other: &Pattern| {
                it.squares & !other.squares != 0 || other.is_contact && !it.is_contact
            };
            all.iter().all(|other| other == it || is_apart(other))
        };
        Self { posts, patterns: all.iter().copied().filter(is_widest).collect() }
    }
}
