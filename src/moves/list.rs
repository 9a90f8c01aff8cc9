//! A list of moves that may be endless.

use std::collections::BTreeSet;

use crate::arith::{Answer, Assignment, Constraint, Linear, Var, prune, simplify, solve};
use crate::board::{
    Family, Game, Move, Piece, Position, Region, Route, Side, Square, SymbolicSquare,
};
use crate::symbolic::SymbolicMove;

/// The steps of arithmetic for the moves of all families together.
pub(super) const FUEL: u64 = 20_000_000;

/// A position with families and no more pieces than this is taken piece by piece.
pub(super) const PIECES: usize = 20_000;

/// The most moves, and families of them, that are listed.
pub(super) const MOVES: usize = 500_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Normal,
    Check,
    Checkmate,
    Stalemate,
    /// By a win condition other than checkmate.
    Lost,
    /// By the move rule.
    Drawn,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["normal", "check", "checkmate", "stalemate", "lost", "draw"][self as usize]
    }
}

/// A move from each square of a region to `to`, which depends on the same indices.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveFamily {
    pub piece: Piece,
    pub from: Region,
    pub to: SymbolicSquare,
    pub route: Route<SymbolicSquare>,
    /// Whether its one index must also be a prime number.
    pub primes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub status: Status,
    pub singles: BTreeSet<Move>,
    pub families: BTreeSet<MoveFamily>,
}

impl Moves {
    pub(super) fn is_empty(&self) -> bool {
        self.singles.is_empty() && self.families.is_empty()
    }
}

impl MoveFamily {
    pub(super) fn of(motion: &SymbolicMove, constraints: Vec<Constraint>) -> Option<Self> {
        Self::new(motion.piece(), &motion.from, &motion.to, &motion.route, constraints)
    }

    pub fn member(&self, values: &Assignment) -> Move {
        let route = self.route.map(|turn| turn.evaluate(values));
        Move { route, ..Move::new(self.from.point.evaluate(values), self.to.evaluate(values)) }
    }

    /// With as few indices and conditions as are easy to find, or `None` if it is plainly empty.
    pub(super) fn new(
        piece: Piece,
        from: &SymbolicSquare,
        to: &SymbolicSquare,
        route: &Route<SymbolicSquare>,
        mut constraints: Vec<Constraint>,
    ) -> Option<Self> {
        let mut forms = route.stations(from, to).flat_map(|at| at.0.clone()).collect::<Vec<_>>();
        let count = forms.len();
        simplify(&mut constraints, &mut forms, count, |_| true).then_some(())?;
        prune(&mut constraints, |rest, row| {
            solve(&[rest, &[row.negated()]].concat()) != Answer::Impossible
        });
        let used = forms.iter().chain(constraints.iter().map(Constraint::form));
        let used: BTreeSet<Var> = used.flat_map(Linear::vars).collect();
        let indices: Vec<_> = (Var::FIRST_NAMED.0..).map(Var).take(used.len()).collect();
        let rename = |var| Some(indices[used.iter().position(|other| *other == var)?].into());
        let station =
            |at: usize| SymbolicSquare([0, 1, 2].map(|axis| forms[at + axis].substitute(&rename)));
        let [point, to] = [0, count - 3].map(station);
        let route = Route { via: (3..count - 3).step_by(3).map(station).collect(), ..*route };
        let constraints = constraints.iter().map(|row| row.substitute(&rename)).collect();
        Some(Self { piece, from: Region { point, indices, constraints }, to, route, primes: false })
    }
}

/// The squares of a region, if they are at most so many.
pub(super) fn squares(region: Region, most: usize) -> Option<Vec<Square>> {
    let families = vec![Family { piece: Piece::Void, region }];
    let (game, turn) = (Game::CHESS_3D, Side::White);
    let cut = Position::new(game, turn, Vec::new(), families).cut(None, most).ok()?;
    Some(cut.iter().map(|(square, _)| square).collect())
}
