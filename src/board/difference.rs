//! Where two positions differ, exactly, however they are written and for all their parameters.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::runs::{Run, Unlisted};
use super::{
    Contents, Family, Piece, Position, Region, Square, SquareTree, SymbolicSquare, TooHard,
};
use crate::arith::{
    Answer, Assignment, Constraint, Facts, Int, Meter, Relation, Var, prune, smallest, solve,
};

type Conjunction = Vec<Constraint>;

/// What a position has on each square, as conditions on [`Var::AXES`] and the parameters. Unlike
/// families, these have no indices, so they can be negated. No two entries share a square.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Empty if there are parameters.
    pub singles: BTreeMap<Square, Piece>,
    pub cells: BTreeSet<(Piece, Conjunction)>,
}

/// Squares that all hold one thing in the first position and another in the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub before: Option<Piece>,
    pub after: Option<Piece>,
    /// They have a solution, and no other change shares one.
    pub conditions: Conjunction,
}

/// A budget of arithmetic, and the coordinates in use.
pub struct Comparison {
    facts: Facts,
    axes: &'static [Var],
    fuel: u64,
}

impl Comparison {
    pub fn new(dimensions: usize, fuel: u64) -> Self {
        Self { facts: Facts::new(Rc::new(Meter::new(fuel))), axes: &Var::AXES[..dimensions], fuel }
    }

    /// Adds a position to a chart, for the values of its parameters that satisfy `given`.
    /// `given` is `None` if it has no parameters.
    pub fn draw(
        &self,
        chart: &mut Chart,
        position: &Position,
        given: Option<&[Constraint]>,
    ) -> Result<(), TooHard> {
        let is_intricate = || position.families.iter().any(|it| it.region.membership().is_none());
        let listed = (given.is_none() && is_intricate())
            .then(|| position.listed(Position::LISTED))
            .flatten();
        let position = listed.as_ref().unwrap_or(position);
        let families = if given.is_some() {
            position.all_families().collect()
        } else {
            chart.singles.append(&mut position.pieces.iter().cloned().collect());
            position.families.clone()
        };
        let flat = |var| (Var::AXES[self.axes.len()..].contains(&var)).then(|| 0.into());
        for Family { piece, region } in families {
            let intricate = || TooHard(format!("a family of {piece}s is too intricate to compare"));
            let mut parts: Vec<Conjunction> = Vec::new();
            for part in region.membership().ok_or_else(intricate)? {
                let part = part.iter().map(|row| row.substitute(&flat));
                let part: Vec<_> = part.chain(given.into_iter().flatten().cloned()).collect();
                let new = self.without(&part, &parts)?;
                parts.extend(new);
            }
            chart.cells.extend(parts.into_iter().map(|part| (piece, self.tidied(part))));
        }
        Ok(())
    }

    /// The changes for values of the parameters that satisfy `given`.
    pub fn changes(
        &self,
        old: &Chart,
        new: &Chart,
        given: &[Constraint],
    ) -> Result<Vec<Change>, TooHard> {
        let mut changes = Vec::new();
        let singles: BTreeSet<_> = old.singles.keys().chain(new.singles.keys()).collect();
        let tree =
            SquareTree::new(singles.iter().map(|at| ((*at).clone(), Contents::ANY)).collect());
        let [before, after] = [old, new].map(|chart| {
            let mut held: FxHashMap<_, _> =
                chart.singles.iter().map(|(at, it)| (at, *it)).collect();
            for (piece, cell) in &chart.cells {
                held.extend(self.inside(&tree, cell).map(|square| (square, *piece)));
            }
            held
        });
        for square in singles {
            let (before, after) = (before.get(square).copied(), after.get(square).copied());
            if before != after {
                changes.push(Change { before, after, conditions: self.at(square) });
            }
        }
        let mut add = |before, after, cell: &[Constraint]| {
            let (cell, mut parts) = ([cell, given].concat(), Vec::new());
            let mut singles: Vec<_> = self.inside(&tree, &cell).collect();
            singles.sort();
            if singles.is_empty() || !self.has_at_most(&cell, singles.len()) {
                self.avoiding(cell, &singles, 0, &mut parts)?;
            }
            let change = |part| Change { before, after, conditions: self.tidied(part) };
            changes.extend(parts.into_iter().map(change));
            Ok(())
        };
        // A cell that both have is no change, and meets no other cell.
        let gone: Vec<_> = old.cells.difference(&new.cells).collect();
        let come: Vec<_> = new.cells.difference(&old.cells).collect();
        for (before, cell) in &gone {
            let inside = self.facts.assuming(cell.iter().cloned());
            for (after, other) in come.iter().filter(|(after, _)| after != before) {
                if inside.and(other.iter().cloned()).is_some() {
                    add(Some(*before), Some(*after), &[&cell[..], other].concat())?;
                }
            }
            for part in self.without(cell, come.iter().map(|(_, other)| other))? {
                add(Some(*before), None, &part)?;
            }
        }
        for (after, cell) in &come {
            for part in self.without(cell, gone.iter().map(|(_, other)| other))? {
                add(None, Some(*after), &part)?;
            }
        }
        Ok(changes)
    }

    /// Disjoint conjunctions, each with a solution, that hold where `whole` does and no `other`.
    pub fn without<'c>(
        &self,
        whole: &[Constraint],
        others: impl IntoIterator<Item = &'c Conjunction>,
    ) -> Result<Vec<Conjunction>, TooHard> {
        let mut cases = Vec::from_iter(self.facts.and(whole.iter().cloned()));
        for other in others {
            self.pay(cases.len() / 8)?;
            cases = cases.iter().flat_map(|case| case.minus(other)).collect();
        }
        let mut parts = Vec::new();
        for part in cases.iter().map(|case| case.since(&self.facts)) {
            if self.possible(&part)? {
                parts.push(part);
            }
        }
        Ok(parts)
    }

    /// The squares of the tree that are in a cell.
    fn inside<'t>(
        &self,
        tree: &'t SquareTree,
        cell: &[Constraint],
    ) -> impl Iterator<Item = &'t Square> {
        let near = tree.within(self.region(cell).bounds(&self.facts), Contents::ANY);
        near.map(|(square, _)| square).filter(|square| holds_on(cell, square))
    }

    /// Whether a cell without parameters surely has no more squares than this.
    fn has_at_most(&self, cell: &[Constraint], most: usize) -> bool {
        let mut left = most;
        let mut count = |run: Run| {
            left = run
                .length
                .to_usize()
                .and_then(|it| left.checked_sub(it))
                .ok_or(Unlisted::TooMany)?;
            Ok(())
        };
        self.region(cell).runs(&mut count).is_ok()
    }

    fn region(&self, cell: &[Constraint]) -> Region {
        let axis = |at: usize| self.axes.get(at).map_or(0.into(), |var| (*var).into());
        Region {
            point: SymbolicSquare([0, 1, 2].map(axis)),
            indices: self.axes.into(),
            constraints: cell.into(),
        }
    }

    /// Cuts sorted squares out of a cell. Halving keeps the work near their number, where taking
    /// them out one by one would square it. They agree on the axes before `axis`.
    fn avoiding(
        &self,
        cell: Conjunction,
        squares: &[&Square],
        axis: usize,
        parts: &mut Vec<Conjunction>,
    ) -> Result<(), TooHard> {
        let inside = |square: &&Square| holds_on(&cell, square);
        let squares: Vec<_> = squares.iter().copied().filter(inside).collect();
        let Some(middle) = squares.get(squares.len() / 2) else {
            if self.possible(&cell)? {
                parts.push(cell);
            }
            return Ok(());
        };
        let Some(&var) = self.axes.get(axis) else { return Ok(()) };
        let at = || middle.coordinates()[axis].clone();
        for (side, next) in [
            (Constraint::less(var, at()), axis),
            (Constraint::equal(var, at()), axis + 1),
            (Constraint::less(at(), var), axis),
        ] {
            self.avoiding([&cell[..], &[side]].concat(), &squares, next, parts)?;
        }
        Ok(())
    }

    /// Up to `most` solutions, with the parameters and then the coordinates near zero, and whether
    /// there are no others.
    pub fn examples(
        &self,
        conditions: &[Constraint],
        parameters: &[Var],
        most: usize,
    ) -> (Vec<Assignment>, bool) {
        let vars = [parameters, self.axes].concat();
        let mut cases = vec![self.facts.assuming(conditions.iter().cloned())];
        let mut found = Vec::new();
        while found.len() < most {
            let each = cases.iter().filter_map(|case| smallest(&case.since(&self.facts), &vars));
            let size = |values: &Assignment| -> Vec<Int> {
                vars.iter().map(|var| values.get(*var).abs()).collect()
            };
            let Some(values) = each.min_by_key(size) else { break };
            let here: Vec<_> =
                vars.iter().map(|var| Constraint::equal(*var, values.get(*var))).collect();
            cases = cases.iter().flat_map(|case| case.minus(&here)).collect();
            found.push(values);
        }
        (found, cases.is_empty())
    }

    fn at(&self, square: &Square) -> Conjunction {
        SymbolicSquare::anywhere().equals(&square.into())[..self.axes.len()].to_vec()
    }

    /// The same condition in a fixed order, with bounds that meet as equations and nothing implied.
    fn tidied(&self, mut rows: Conjunction) -> Conjunction {
        let never = |rows: &[Constraint], more: Constraint| {
            solve(&[rows, &[more]].concat()) == Answer::Impossible
        };
        for at in 0..rows.len() {
            rows[at] = monic(&rows[at]);
            let equation = Constraint::equal(rows[at].form(), 0);
            if never(&rows, equation.negated()) {
                rows[at] = equation;
            }
        }
        // A variable with one value is named once: `x == 6, x == 2y` becomes `x == 6, y == 3`.
        for at in (0..rows.len()).cycle().take(self.axes.len() * rows.len()) {
            let row = rows[at].clone();
            if let (Relation::Zero, [(var, _)]) = (row.relation(), row.form().terms()) {
                let value = (-row.form().constant()).into();
                rows.iter_mut().for_each(|other| other.replace(*var, &value));
                rows[at] = row;
            }
        }
        rows.sort_by_cached_key(|row| {
            (row.relation().clone(), row.form().terms().len(), row.clone())
        });
        prune(&mut rows, |rest, row| !never(rest, row.negated()));
        rows
    }

    fn possible(&self, conditions: &[Constraint]) -> Result<bool, TooHard> {
        self.pay(1)?;
        match solve(conditions) {
            Answer::Unknown => Err(TooHard("these positions are too intricate to compare".into())),
            answer => Ok(answer != Answer::Impossible),
        }
    }

    fn pay(&self, steps: usize) -> Result<(), TooHard> {
        self.facts.meter().charge(steps);
        if !self.facts.meter().is_spent() {
            return Ok(());
        }
        let fuel = self.fuel;
        Err(TooHard(format!(
            "comparing used up its {fuel} steps of fuel; `--fuel` raises the limit"
        )))
    }
}

/// A congruence with 1 for its first coefficient, where that is easy: `7x % 8 == 4` is `x % 8 == 4`.
fn monic(row: &Constraint) -> Constraint {
    let (Relation::Multiple(modulus) | Relation::NonMultiple(modulus), [(_, first), ..]) =
        (row.relation(), row.form().terms())
    else {
        return row.clone();
    };
    let mut factors = (1..1000).map(Int::new).take_while(|by| by < modulus);
    let inverse = factors.find(|by| (by * first).mod_floor(modulus) == Int::ONE);
    inverse
        .map_or_else(|| row.clone(), |by| Constraint::new(row.form() * &by, row.relation().clone()))
}

fn holds_on(cell: &[Constraint], square: &Square) -> bool {
    cell.iter().all(|row| {
        let term = |(var, by): &(Var, Int)| Some(by * *square.coordinates().get(var.0 as usize)?);
        let terms = row.form().terms().iter().filter_map(term);
        row.relation().holds(&terms.fold(row.form().constant().clone(), |sum, term| sum + term))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::Linear;
    use crate::board::{Game, Lookup, Region, Side};

    /// Families on different residues of x, so that none overlap, with singles on the last.
    fn position(random: &mut fastrand::Rng, singles: i64) -> Position {
        let (i, j) = (Var(3), Var(4));
        let piece =
            |random: &mut fastrand::Rng| Game::CHESS.pieces().nth(random.usize(3..6)).unwrap();
        let mut families = Vec::new();
        for residue in (0..3).filter(|residue| *residue != singles) {
            let mut form = || i * random.i64(-2..=2) + j * random.i64(-2..=2) + random.i64(-3..=3);
            let constraints = vec![
                Constraint::at_least(form(), 0),
                Constraint::at_least(form(), 0),
                Constraint::new(form(), Relation::NonMultiple(3.into())),
            ];
            let point = SymbolicSquare::new(i * 3 + residue, Linear::from(j) * random.i64(1..=2));
            let region = Region { point, indices: vec![i, j], constraints };
            families.push(Family { piece: piece(random), region });
        }
        let square = |k: i64| Square::new(3 * (k % 3) + singles, k - 4);
        let pieces = (0..9).map(|k| (square(k), piece(random))).collect();
        Position::new(Game::CHESS, Side::White, pieces, families)
    }

    #[test]
    fn each_square_that_differs_is_in_just_one_change() {
        let mut random = fastrand::Rng::with_seed(4);
        for round in 0..60 {
            let pair = [round % 3, round / 3 % 3].map(|singles| position(&mut random, singles));
            let comparison = Comparison::new(2, u64::MAX);
            let [old, new] = pair.each_ref().map(|position| {
                let mut chart = Chart::default();
                comparison.draw(&mut chart, position, None).unwrap();
                chart
            });
            assert_eq!(comparison.changes(&old, &old, &[]).unwrap(), []);
            let changes = comparison.changes(&old, &new, &[]).unwrap();
            let boards = pair.each_ref().map(|position| Lookup::new(position).unwrap());
            for square in (0..625).map(|code| Square::new(code % 25 - 12, code / 25 - 12)) {
                let [before, after] = boards.each_ref().map(|board| board.get(&square));
                let found = changes.iter().filter(|change| holds_on(&change.conditions, &square));
                let found: Vec<_> = found.map(|change| (change.before, change.after)).collect();
                assert_eq!(found, Vec::from_iter((before != after).then_some((before, after))));
            }
        }
    }
}
