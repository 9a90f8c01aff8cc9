//! Removing "there is an integer such that" from a conjunction.

use super::{Constraint, Int, Linear, Relation, Var};
use crate::kernel::constraint::tidy;
use crate::kernel::omega::{Elimination, cheapest, euclid_step, unused_var, with_quotient};

/// The steps that one projection may take, and the rows that it may hold.
const FUEL: usize = 2000;
const ROWS: usize = 200;
/// The combinations of values that are tried one by one.
const VALUES: i64 = 1000;

/// The conjunctions, free of the `hidden` variables, whose union holds exactly where some values of
/// those variables satisfy `constraints`. They may overlap or be empty. `None` if it is too hard.
pub fn project(
    constraints: &[Constraint],
    hidden: impl Fn(Var) -> bool,
) -> Option<Vec<Vec<Constraint>>> {
    let first_quotient = unused_var(constraints);
    let mut unused = first_quotient;
    let hidden = |var| var >= first_quotient || hidden(var);
    let (mut pending, mut done) = (vec![constraints.to_vec()], Vec::new());
    for _ in 0..FUEL {
        let Some(mut rows) = pending.pop() else { return Some(done) };
        if !tidy(&mut rows) {
            continue;
        }
        if rows.iter().all(|row| !row.form().vars().any(hidden)) {
            done.push(rows);
        } else {
            pending.extend(step(rows, &hidden, &mut unused).filter(|_| pending.len() < FUEL)?);
        }
    }
    None
}

/// As [`project`]. If that is too hard, hidden variables with few values are given each in turn.
pub fn project_unrolling(rows: &[Constraint], hidden: &[Var]) -> Option<Vec<Vec<Constraint>>> {
    unrolling(rows, hidden, VALUES)
}

fn unrolling(rows: &[Constraint], hidden: &[Var], values: i64) -> Option<Vec<Vec<Constraint>>> {
    project(rows, |var| hidden.contains(&var)).or_else(|| {
        let bound = |var: Var, sign: i64| {
            let is_bound = |row: &&Constraint| {
                *row.relation() == Relation::NonNegative
                    && row.form().terms() == [(var, sign.into())]
            };
            rows.iter().filter(is_bound).filter_map(|row| row.form().constant().to_i64()).min()
        };
        let ranges = hidden
            .iter()
            .filter_map(|var| Some((*var, bound(*var, 1)?.checked_neg()?, bound(*var, -1)?)));
        let (var, least, most) =
            ranges.min_by_key(|(_, least, most)| most.saturating_sub(*least))?;
        let count = Some(most.saturating_sub(least).max(0)).filter(|it| *it < values)? + 1;
        let each = (least..=most).map(|value| {
            let rows: Vec<_> = rows
                .iter()
                .map(|row| row.substitute(&|it| (it == var).then(|| value.into())))
                .collect();
            unrolling(&rows, hidden, values / count)
        });
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    })
}

/// Conjunctions whose union has the same projection as `rows`, each nearer to having no hidden
/// variable.
fn step(
    mut rows: Vec<Constraint>,
    hidden: &impl Fn(Var) -> bool,
    unused: &mut Var,
) -> Option<Vec<Vec<Constraint>>> {
    if rows.len() > ROWS {
        return None;
    }
    let find = |wanted: fn(&Relation) -> bool| {
        rows.iter().position(|row| wanted(row.relation()) && row.form().vars().any(hidden))
    };
    if let Some(at) = find(|relation| *relation == Relation::Zero) {
        use_equation(&mut rows, at, hidden);
        return Some(vec![rows]);
    }
    if let Some(at) = find(|r| matches!(r, Relation::Multiple(_) | Relation::NonMultiple(_))) {
        let congruence = rows.swap_remove(at);
        rows.extend(with_quotient(&congruence, unused));
        return Some(vec![rows]);
    }
    let var = cheapest(&rows, hidden)?;
    let all = rows.clone();
    let bounds = Elimination::take(&mut rows, var);
    if bounds.lower.is_empty() || bounds.upper.is_empty() {
        // Infinitely many values fit, and each disequation rules out only one.
        rows.retain(|row| !row.mentions(var));
        return Some(vec![rows]);
    }
    if let Some(at) = all.iter().position(|r| r.mentions(var) && *r.relation() == Relation::NonZero)
    {
        let form = all[at].form();
        let sides = [Constraint::less(form, 0), Constraint::less(0, form)];
        return Some(sides.map(|side| [&all[..at], &[side], &all[at + 1..]].concat()).into());
    }
    if bounds.is_exact() {
        rows.extend(bounds.shadow(false));
        return Some(vec![rows]);
    }
    // The least value that fits is less than one step above some lower bound.
    let mut cases = Vec::new();
    for (by, low) in &bounds.lower {
        for gap in 0..by.to_i64().filter(|by| *by <= 64)? {
            cases.push([&all[..], &[Constraint::equal(var * by + low, gap)]].concat());
        }
    }
    Some(cases)
}

/// Makes the equation `rows[at]` smaller, or uses it up to remove a hidden variable.
fn use_equation(rows: &mut [Constraint], at: usize, hidden: &impl Fn(Var) -> bool) {
    let form = rows[at].form().clone();
    let unknowns = || form.terms().iter().filter(|(var, _)| hidden(*var));
    let Some((var, pivot)) = unknowns().min_by_key(|(_, by)| by.abs()) else { return };
    if pivot.is_unit() || unknowns().count() > 1 {
        let value = euclid_step(&form, *var, hidden);
        rows.iter_mut().for_each(|row| row.replace(*var, &value));
        return;
    }
    // `scale·var = value`: scale each row up, and ask that the division be exact.
    let (scale, value) = (pivot.abs(), form.without(*var) * -pivot.signum());
    rows.iter_mut().for_each(|row| *row = row.with_fraction(*var, &value, &scale));
    rows[at] = Constraint::multiple(value, &scale);
}

/// Removes those hidden variables that go without a case split, keeping the set of values that
/// `forms` take. The first `pinned` forms keep their variables unless an equation gives them; a
/// later form may be left naming a variable that is gone. Returns `false` if there is no solution.
pub fn simplify(
    rows: &mut Vec<Constraint>,
    forms: &mut [Linear],
    pinned: usize,
    hidden: impl Fn(Var) -> bool,
) -> bool {
    while tidy(rows) {
        let solvable =
            rows.iter().filter(|row| *row.relation() == Relation::Zero).find_map(|row| {
                let mut terms = row.form().terms().iter().rev();
                let (var, _) = terms.find(|(var, by)| hidden(*var) && by.is_unit())?;
                Some((*var, euclid_step(row.form(), *var, |_| true)))
            });
        if let Some((var, value)) = solvable {
            rows.iter_mut().for_each(|row| row.replace(var, &value));
            forms.iter_mut().for_each(|form| form.replace(var, &value));
            continue;
        }
        let idle = |var: Var| {
            hidden(var) && !forms[..pinned].iter().any(|form| form.mentions(var)) && {
                let (mut count, mut steep) = ([0; 2], [false; 2]);
                for row in rows.iter() {
                    let Some(by) = row.form().coefficient(var) else { continue };
                    if *row.relation() != Relation::NonNegative {
                        return false;
                    }
                    count[usize::from(by.is_positive())] += 1;
                    steep[usize::from(by.is_positive())] |= by.abs() > Int::ONE;
                }
                !(steep[0] && steep[1]) && count[0] * count[1] <= count[0] + count[1]
            }
        };
        let Some(var) = rows.iter().flat_map(|row| row.form().vars()).find(|var| idle(*var)) else {
            return true;
        };
        let bounds = Elimination::take(rows, var);
        rows.extend(bounds.shadow(false));
    }
    false
}
