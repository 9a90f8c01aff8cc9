//! A move that depends on variables, and what may be wrong with one.

use crate::arith::{Assignment, Linear, Var};
use crate::board::{Finish, Move, Piece, Role, Route, Side, SymbolicSquare};

/// A move that depends on variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolicMove {
    pub side: Side,
    pub role: Role,
    pub from: SymbolicSquare,
    pub to: SymbolicSquare,
    pub route: Route<SymbolicSquare>,
}

/// What may make a move illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPiece,
    Shape,
    Blocked,
    Target,
    KingAttacked,
    MustJump,
    MustContinue,
}

impl SymbolicMove {
    pub fn new(side: Side, role: Role, from: SymbolicSquare, to: SymbolicSquare) -> Self {
        Self { side, role, from, to, route: Route::default() }
    }

    /// Whether it is a move, rather than all the jumps that were not listed. What follows those is
    /// too loose to be worth a search.
    pub fn is_listed(&self) -> bool {
        self.route.finish != Finish::Unlisted
    }

    pub fn evaluate(&self, values: &Assignment) -> Move {
        let route = self.route.map(|turn| turn.evaluate(values));
        Move { route, ..Move::new(self.from.evaluate(values), self.to.evaluate(values)) }
    }

    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        let put = |square: &SymbolicSquare| square.substitute(value);
        Self { from: put(&self.from), to: put(&self.to), route: self.route.map(put), ..*self }
    }

    pub fn piece(&self) -> Piece {
        Piece::Of(self.side, self.role)
    }
}
