//! The rule for a chase: one king is driven through a tree, and neither side has a move to spare.
//!
//! In chess White mates in one move in a sealed room, so Black must check at every move. In draughts
//! Red must take a prisoner at every move, unless she can take the black king.
//!
//! The board is a background, finitely many other squares, and perhaps a matrix of cells that is the
//! adjacency matrix of a tree. Play is followed square by square, once for each way into a cell.
//! docs/reference/proofs.md gives the rule in words, and why it is sound.

mod descent;
mod frame;
mod jumps;
mod matrix;
mod moves;
mod table;
mod throne;
mod view;

pub use descent::{Call, Recursion};
pub use frame::{Area, Frame};
pub use jumps::Outcome;
pub use matrix::{CellKind, Direction, Matrix, Picture};
pub use moves::{Play, Sight};
pub use table::{Length, Turn};
pub use throne::Throne;
pub use view::{Site, View};

use std::sync::Arc;

use super::case::{Checked, require};
use super::omega::Answer;
use super::{
    Conjunction, Constraint, Contents, Formula, Gait, Guard, Int, Jumps, Kind, Linear, Piece,
    Rejection, Role, Rules, Side, Step, Var, arguments,
};

/// A position with Black to move or, where its edges are left open, one for each tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    pub rules: &'static Rules,
    /// What a square holds unless more is said.
    pub background: Option<Piece>,
    /// It lies over the background.
    pub matrix: Option<Matrix>,
    /// They lie over both.
    pub squares: Picture,
    /// With none, the edges are any that give no node two parents.
    pub edges: Option<Recursion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub throne: Throne,
    /// How far from the white king a port remembers the cells behind it, along each axis.
    pub margin: Step,
    /// The turns for the upper bound, and those for the lower. A bound with none is not proved.
    pub tables: [Vec<Turn>; 2],
}

/// That a chase is legal, and has these bounds. They speak of the rank α of node 0, and of
/// λ, which is ω·(1 + α) in chess. In draughts λ is α, and a bound with it holds only if α is a limit.
///
/// With a recursion, α is the ordinal that it starts from, whichever that is. With open edges, an
/// upper bound says that there is a value if no infinite branch leaves node 0, and a lower bound of
/// [`Length::Beyond`] says that there is none if one does.
#[derive(Clone, Debug)]
pub struct Theorem {
    chase: Arc<Chase>,
    bounds: [Option<Length>; 2],
}

impl Theorem {
    pub fn chase(&self) -> &Arc<Chase> {
        &self.chase
    }

    pub fn upper(&self) -> Option<Length> {
        self.bounds[0]
    }

    pub fn lower(&self) -> Option<Length> {
        self.bounds[1]
    }
}

/// Premises: descent, the frame, the tables, and the room for as many moves from afar as they have.
/// The partition is a premise of [`Matrix::new`].
pub fn check(chase: &Arc<Chase>, proof: &Proof) -> Checked<Theorem> {
    chase.edges.iter().try_for_each(Recursion::descends)?;
    let frame = Frame::new(chase, proof.throne.room)?;
    let (mut bounds, mut far_moves) = ([None; 2], 0);
    for ((bound, side), turns) in bounds.iter_mut().zip(Side::BOTH).zip(&proof.tables) {
        if !turns.is_empty() {
            let (length, far) = table::follow(&frame, side, proof.margin, turns)?;
            (*bound, far_moves) = (Some(length), far_moves.max(far));
        }
    }
    proof.throne.stands(&frame, far_moves)?;
    Ok(Theorem { chase: chase.clone(), bounds })
}
