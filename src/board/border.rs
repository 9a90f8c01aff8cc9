//! The edges of the board. To `ich` an edge is a half-plane of voids.

use super::{Family, Piece, Position, Region, Square, SymbolicSquare};
use crate::arith::{Answer, Constraint, Int, Relation, Var, solve};

const INDICES: [Var; 2] = [Var::FIRST_NAMED, Var(Var::FIRST_NAMED.0 + 1)];

/// The last playable file or rank on the left, right, bottom and top, where there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Border(pub [Option<Int>; 4]);

/// That a point is on the playable side of one edge.
fn inside(side: usize, edge: &Int, point: &SymbolicSquare) -> Constraint {
    let bound = if side.is_multiple_of(2) { Constraint::at_least } else { Constraint::at_most };
    bound(&point.0[side / 2], edge.clone())
}

impl Border {
    fn holding<'a>(&'a self, point: &'a SymbolicSquare) -> impl Iterator<Item = Constraint> + 'a {
        let edges = self.0.iter().enumerate();
        edges.filter_map(move |(side, edge)| Some(inside(side, edge.as_ref()?, point)))
    }

    pub fn admits(&self, square: &Square) -> bool {
        let within = |at: &Int, low: &Option<Int>, high: &Option<Int>| {
            low.as_ref().is_none_or(|low| low <= at) && high.as_ref().is_none_or(|high| at <= high)
        };
        let [left, right, bottom, top] = &self.0;
        within(&square.x, left, right) && within(&square.y, bottom, top)
    }

    /// Disjoint families that fill all that lies outside.
    pub fn voids(&self) -> Vec<Family> {
        let point = SymbolicSquare::new(INDICES[0], INDICES[1]);
        let edges: Vec<_> = self.holding(&point).collect();
        let beyond = |side: usize| {
            let constraints = [&edges[..side], &[edges[side].negated()]].concat();
            let region = Region { point: point.clone(), indices: INDICES.to_vec(), constraints };
            Family { piece: Piece::Void, region }
        };
        (0..edges.len()).map(beyond).collect()
    }

    /// Splits a position into the edges beyond which there are only voids, and what lies inside.
    pub fn of(position: &Position) -> (Self, Position) {
        let voids = position.families.iter().filter(|family| family.piece == Piece::Void);
        let cover: Vec<_> =
            voids.filter_map(|family| family.region.membership()).flatten().collect();
        let (mut border, anywhere) = (Self::default(), SymbolicSquare::anywhere());
        for row in cover.iter().flatten().filter(|row| *row.relation() == Relation::NonNegative) {
            let [(axis @ Var(0 | 1), by)] = row.form().terms() else { continue };
            let side = 2 * axis.0 as usize + usize::from(by.is_positive());
            let edge = -(row.form().constant() + 1) * by;
            let tighter = |old: &Int| (old - &edge).signum() == by.signum();
            let [_, _, flat] = anywhere.equals(&SymbolicSquare::default());
            if border.0[side].as_ref().is_none_or(tighter)
                && is_covered(&mut vec![row.clone(), flat], &cover, &mut 1000)
            {
                border.0[side] = Some(edge);
            }
        }
        let mut rest = position.clone();
        for Family { region, .. } in &mut rest.families {
            region.constraints.extend(border.holding(&region.point));
        }
        (border, rest)
    }
}

/// Whether every solution of `rows` surely satisfies one of the conjunctions.
fn is_covered(rows: &mut Vec<Constraint>, cover: &[Vec<Constraint>], fuel: &mut u32) -> bool {
    let example = match solve(rows) {
        Answer::Solution(example) if *fuel > 0 => example,
        answer => return answer == Answer::Impossible,
    };
    *fuel -= 1;
    let found = cover.iter().find(|all| all.iter().all(|row| row.holds(&example)));
    found.is_some_and(|conjunction| {
        conjunction.iter().all(|row| {
            rows.push(row.negated());
            let covered = is_covered(rows, cover, fuel);
            rows.pop();
            covered
        })
    })
}
