//! A gadget's own coordinates, and how they lie on the board.

use crate::arith::Linear;
use crate::board::{Piece, Side, SymbolicSquare};
use crate::syntax::tree::Symmetry;

type Matrix = [[i64; 2]; 2];

const UPRIGHT: Matrix = [[1, 0], [0, 1]];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub origin: SymbolicSquare,
    /// A symmetry of the square, so its inverse is its transpose. It leaves z alone.
    turn: Matrix,
    swapped: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: SymbolicSquare::default(), turn: UPRIGHT, swapped: false }
    }
}

impl Frame {
    /// The frame of a gadget placed at a square of this one, after some symmetries in their order.
    pub fn inner(&self, at: &SymbolicSquare, symmetries: &[Symmetry]) -> Self {
        let mut frame = Self { origin: self.outward(at), ..*self };
        for symmetry in symmetries.iter().rev() {
            frame.turn = frame.turn.map(|[x, y]| match symmetry {
                Symmetry::Mirrored => [-x, y],
                Symmetry::Flipped => [x, -y],
                Symmetry::Transposed => [y, x],
                Symmetry::Swapped => [x, y],
            });
            frame.swapped ^= *symmetry == Symmetry::Swapped;
        }
        frame
    }

    /// The board's name for a square of this frame.
    pub fn outward(&self, point: &SymbolicSquare) -> SymbolicSquare {
        &turned(self.turn, point) + &self.origin
    }

    /// This frame's name for a square of the board.
    pub fn inward(&self, point: &SymbolicSquare) -> SymbolicSquare {
        let [[a, b], [c, d]] = self.turn;
        turned([[a, c], [b, d]], &(point - &self.origin))
    }

    pub fn is_upright(&self) -> bool {
        self.turn == UPRIGHT && !self.swapped
    }

    pub fn side(&self, side: Side) -> Side {
        if self.swapped { !side } else { side }
    }

    pub fn piece(&self, piece: Piece) -> Piece {
        match piece {
            Piece::Of(side, role) => Piece::Of(self.side(side), role),
            _ => piece,
        }
    }
}

fn turned(matrix: Matrix, point: &SymbolicSquare) -> SymbolicSquare {
    if matrix == UPRIGHT {
        return point.clone();
    }
    let [x, y, z] = &point.0;
    let [x, y]: [Linear; 2] = matrix.map(|[a, b]| x * a + y * b);
    SymbolicSquare([x, y, z.clone()])
}
