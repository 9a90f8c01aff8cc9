//! What some moves do to the board: what they may write, and where they surely write.

use crate::arith::{Constraint, Facts, Linear, Pool, Var, simplify};
use crate::board::{Bounds, Contents, Region, Square, SymbolicSquare};

/// A cell numbers its own variables from here, above any other.
const FIRST_HIDDEN: u32 = 1 << 30;

/// Squares that *may* have been given one of `contents`: `point`, for some values of the cell's own
/// variables that satisfy its constraints. A cell may grow without harm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub contents: Contents,
    pub bounds: Bounds,
    point: SymbolicSquare,
    constraints: Vec<Constraint>,
    /// The fresh choices among its variables.
    taken: Vec<(Pool, Linear)>,
}

impl Cell {
    pub fn at(contents: Contents, point: SymbolicSquare, facts: &Facts) -> Self {
        let bounds = Bounds::of(&point, facts);
        Self { contents, point, constraints: Vec::new(), taken: Vec::new(), bounds }
    }

    /// The cell over a region, whose indices become its own. `None` if it is plainly empty.
    pub fn over(
        contents: Contents,
        region: Region,
        taken: Vec<(Pool, Linear)>,
        facts: &Facts,
    ) -> Option<Self> {
        let Region { point, indices, mut constraints } = region;
        drop_unrelated(&mut constraints, &point, &indices);
        let (pools, values): (Vec<_>, Vec<_>) = taken.into_iter().unzip();
        let mut forms = [&point.0[..], &values].concat();
        if !simplify(&mut constraints, &mut forms, 3, |var| indices.contains(&var)) {
            return None;
        }
        let mut own = Vec::new();
        for var in
            forms[..3].iter().chain(constraints.iter().map(Constraint::form)).flat_map(Linear::vars)
        {
            if indices.contains(&var) && !own.contains(&var) {
                own.push(var);
            }
        }
        let is_gone = |var| indices.contains(&var) && !own.contains(&var);
        let taken = pools.into_iter().zip(forms.split_off(3));
        let taken = taken.filter(|(_, value)| !value.vars().any(is_gone)).collect();
        let point = SymbolicSquare([0, 1, 2].map(|axis| forms[axis].clone()));
        let bounds = Bounds::under(&point, &constraints, facts);
        let hide =
            |var| (FIRST_HIDDEN..).zip(&own).find(|(_, v)| **v == var).map(|(n, _)| Var(n).into());
        let mut cell = Self { contents, point, constraints, taken, bounds }.substitute(&hide);
        cell.constraints.sort();
        Some(cell)
    }

    /// Replaces variables by forms that keep the cell within its bounds.
    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        Self {
            point: self.point.substitute(value),
            constraints: self.constraints.iter().map(|row| row.substitute(value)).collect(),
            taken: self.taken.iter().map(|(pool, form)| (*pool, form.substitute(value))).collect(),
            ..*self
        }
    }

    /// Its squares, where `known` gives what holds of each of its fresh choices.
    pub(super) fn region(&self, known: impl Fn(Pool, &Linear) -> Vec<Constraint>) -> Region {
        let fresh = self.taken.iter().flat_map(|(pool, value)| known(*pool, value));
        let constraints: Vec<_> = self.constraints.iter().cloned().chain(fresh).collect();
        let vars = self.point.vars().chain(constraints.iter().flat_map(|row| row.form().vars()));
        let indices = vars.filter(|var| var.0 >= FIRST_HIDDEN).collect();
        Region { point: self.point.clone(), indices, constraints }
    }

    /// The case in which the cell holds `place`, or any square, and the simplest name for that square.
    pub(super) fn meet(
        &self,
        facts: &Facts,
        place: Option<&SymbolicSquare>,
    ) -> Option<(Facts, SymbolicSquare)> {
        facts.meter().charge(1);
        let hidden = |var: Var| var.0 >= FIRST_HIDDEN;
        let same = place.map(|place| self.point.equals(place));
        let same = same.iter().flatten().filter(|row| row.truth() != Some(true));
        let is_plain = !self.point.vars().any(hidden);
        if is_plain && self.constraints.is_empty() && self.taken.is_empty() {
            return Some((facts.and(same.cloned())?, self.point.clone()));
        }
        // Most cells miss, and the answer to a question of the same shape is at hand.
        let rows = self.constraints.iter().chain(same);
        if rows.clone().any(|row| row.truth() == Some(false))
            || !facts.admits(rows.clone(), &self.taken)
        {
            return None;
        }
        let mut rows: Vec<_> = rows.cloned().collect();
        let mut forms: Vec<_> = self.taken.iter().map(|(_, value)| value.clone()).collect();
        let pinned = forms.len();
        if place.is_some() && !simplify(&mut rows, &mut forms, pinned, hidden) {
            return None;
        }
        let point = place.filter(|_| !is_plain).unwrap_or(&self.point);
        let all = rows.iter().map(Constraint::form).chain(&forms).chain(&point.0);
        let count =
            all.flat_map(Linear::vars).map(|var| (var.0 + 1).saturating_sub(FIRST_HIDDEN)).max();
        let (mut facts, first) = (facts.clone(), facts.unused().0);
        for _ in 0..count.unwrap_or(0) {
            facts.invent();
        }
        let expose = |var: Var| hidden(var).then(|| Var(var.0 - FIRST_HIDDEN + first).into());
        let rows = rows.iter().map(|row| row.substitute(&expose)).collect();
        let taken =
            self.taken.iter().zip(forms).map(|((pool, _), v)| (*pool, v.substitute(&expose)));
        Some((facts.recalling(rows, taken.collect())?, point.substitute(&expose)))
    }
}

/// Drops the constraints that are linked neither to the point nor to a variable other than `indices`.
fn drop_unrelated(constraints: &mut Vec<Constraint>, point: &SymbolicSquare, indices: &[Var]) {
    let mut idle: Vec<Var> =
        indices.iter().copied().filter(|index| point.vars().all(|var| var != *index)).collect();
    loop {
        let is_idle = |row: &Constraint| {
            row.truth().is_none() && row.form().vars().all(|var| idle.contains(&var))
        };
        let related =
            constraints.iter().filter(|row| !is_idle(row)).flat_map(|row| row.form().vars());
        let woken: Vec<Var> = related.filter(|var| idle.contains(var)).collect();
        if woken.is_empty() {
            return constraints.retain(|row| !is_idle(row));
        }
        idle.retain(|var| !woken.contains(var));
    }
}

/// Squares that were *surely* written, so that older contents are gone: those whose coordinates, put
/// for [`Var::AXES`], satisfy the constraints. A cover may shrink without harm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub constraints: Vec<Constraint>,
    /// Its square, if it is a single one with no condition.
    pub point: Option<SymbolicSquare>,
    pub bounds: Bounds,
}

impl Cover {
    pub fn at(point: SymbolicSquare, facts: &Facts) -> Self {
        let constraints = SymbolicSquare::anywhere().equals(&point).into();
        Self { constraints, bounds: Bounds::of(&point, facts), point: Some(point) }
    }

    /// Covers for the squares that this one holds for some values of the `hidden` variables that
    /// satisfy `more`. There are none if that is too hard to find.
    pub fn for_some(&self, more: &[Constraint], hidden: &[Var], facts: &Facts) -> Vec<Self> {
        let cases = facts.meter().project_unrolling(&[&self.constraints, more].concat(), hidden);
        let cover = |constraints| Self { constraints, point: None, bounds: self.bounds };
        cases.into_iter().flatten().map(cover).collect()
    }

    /// Replaces variables by forms that keep the cover within its bounds.
    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        let constraints = self.constraints.iter().map(|row| row.substitute(value)).collect();
        Self { constraints, point: self.point.as_ref().map(|p| p.substitute(value)), ..*self }
    }
}

/// The effect of some moves. Every square that they write is in one of its cells, with what it holds
/// afterwards, and every square of a cover is written.
#[derive(Clone, Debug)]
pub struct Layer {
    pub cells: Vec<Cell>,
    pub covers: Vec<Cover>,
}

impl Layer {
    /// Puts contents on squares that differ.
    pub fn writing(squares: &[(&SymbolicSquare, Contents)], facts: &Facts) -> Self {
        let cell = |(point, contents): &(&SymbolicSquare, Contents)| {
            Cell::at(*contents, (*point).clone(), facts)
        };
        let covers = squares.iter().map(|(point, _)| Cover::at((*point).clone(), facts)).collect();
        Self { cells: squares.iter().map(cell).collect(), covers }
    }

    /// Puts contents on regions. Where two overlap, a square may hold what either gives it.
    pub fn filling(regions: impl IntoIterator<Item = (Contents, Region)>, facts: &Facts) -> Self {
        let (mut cells, mut covers) = (Vec::new(), Vec::new());
        for (contents, region) in regions {
            let single = Cover::at(region.point.clone(), facts);
            if region.indices.is_empty() && region.constraints.is_empty() {
                covers.push(single);
            } else {
                let whole = Cover { bounds: region.bounds(facts), ..single };
                covers.extend(whole.for_some(&region.constraints, &region.indices, facts));
            }
            cells.extend(Cell::over(contents, region, Vec::new(), facts));
        }
        Self { cells, covers }
    }

    /// What it writes, if that is a few known squares, each surely and once.
    pub(super) fn known(&self) -> Option<Vec<(Square, Contents)>> {
        (self.cells.len() == self.covers.len() && self.cells.len() <= 4).then_some(())?;
        let mut known: Vec<(Square, Contents)> = Vec::new();
        for (cell, cover) in self.cells.iter().zip(&self.covers) {
            let is_sure = cell.constraints.is_empty()
                && cell.taken.is_empty()
                && cover.point.as_ref() == Some(&cell.point);
            let square = cell
                .point
                .as_square()
                .filter(|it| is_sure && known.iter().all(|(old, _)| old != it))?;
            known.push((square, cell.contents));
        }
        Some(known)
    }

    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        Self {
            cells: self.cells.iter().map(|cell| cell.substitute(value)).collect(),
            covers: self.covers.iter().map(|cover| cover.substitute(value)).collect(),
        }
    }
}
