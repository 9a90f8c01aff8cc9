//! The squares that some sets leave free.

use std::collections::{BTreeMap, BTreeSet};

use crate::arith::{Constraint, Facts, Int, Linear, Relation};

/// Up to so many remainders are excluded by name. Of more, each other one becomes a case.
const NAMED: usize = 3;

type Conjunction = Vec<Constraint>;

/// A form with no constant, and the modulus if it is only its remainder that is asked about.
type Key = (Linear, Option<Int>);

/// Disjoint cases that hold exactly where none of the holes does. It ends early if the fuel is spent.
///
/// The holes of a picture, repeated or not, ask about the same few forms. So the cases are split by
/// the value of one form at a time, and each hole goes only to the cases that it meets.
pub fn complement(facts: &Facts, holes: Vec<Conjunction>) -> Vec<Facts> {
    let (mut pending, mut free) = (vec![(facts.clone(), holes)], Vec::new());
    while let Some((case, holes)) = pending.pop().filter(|_| !facts.meter().is_spent()) {
        facts.meter().charge(1 + holes.len());
        match commonest(&holes) {
            _ if holes.iter().any(Vec::is_empty) => {}
            None => free.push(case),
            Some(key) => pending.extend(split(&case, holes, &key).into_iter().rev()),
        }
    }
    free
}

/// The row's key, and a value of that at which the row's form is 0 or turns negative.
fn key(row: &Constraint) -> (Key, Int) {
    let (form, constant) = (row.form() - row.form().constant().clone(), row.form().constant());
    let (form, value) = match form.terms().first().is_some_and(|(_, by)| by.is_negative()) {
        true => (-&form, constant.clone()),
        false => (form, -constant),
    };
    match row.relation() {
        Relation::Multiple(modulus) | Relation::NonMultiple(modulus) => {
            ((form, Some(modulus.clone())), value.mod_floor(modulus))
        }
        _ => ((form, None), value),
    }
}

fn is_exact(row: &Constraint) -> bool {
    matches!(row.relation(), Relation::Zero | Relation::Multiple(_))
}

/// Equations count most, since each sends its hole to one case.
fn commonest(holes: &[Conjunction]) -> Option<Key> {
    let mut counts = BTreeMap::<Key, [usize; 2]>::new();
    for row in holes.iter().flatten() {
        counts.entry(key(row).0).or_default()[usize::from(!is_exact(row))] += 1;
    }
    counts.into_iter().max_by_key(|(_, counts)| *counts).map(|(key, _)| key)
}

/// The cases in which each row on the key is true or false, each with what is left of its holes.
fn split(facts: &Facts, holes: Vec<Conjunction>, on: &Key) -> Vec<(Facts, Vec<Conjunction>)> {
    let rows = holes.iter().flatten().map(key);
    let values: BTreeSet<Int> = rows.filter(|it| it.0 == *on).map(|it| it.1).collect();
    let (mut exact, mut others) = (BTreeMap::<Int, Vec<Conjunction>>::new(), Vec::new());
    for hole in holes {
        match hole.iter().filter(|row| is_exact(row)).map(key).find(|it| it.0 == *on) {
            Some((_, value)) => exact.entry(value).or_default().push(hole),
            None => others.push(hole),
        }
    }
    let classes = classes(on, &values).take_while(|_| !facts.meter().is_spent());
    let each = classes.filter_map(|(value, rows)| {
        facts.meter().charge(1 + others.len());
        let case = facts.and(rows)?;
        let rest = |hole: &Conjunction| {
            let (own, rest): (Vec<_>, Vec<_>) =
                hole.iter().cloned().partition(|row| key(row).0 == *on);
            let holds = |row: &Constraint| {
                let sign = if row.form().terms() == on.0.terms() { 1 } else { -1 };
                row.relation().holds(&(&value * sign + row.form().constant()))
            };
            own.iter().all(holds).then_some(rest)
        };
        let meets =
            others.iter().filter_map(rest).filter(|it| case.and(it.iter().cloned()).is_some());
        let holes = exact.get(&value).into_iter().flatten().filter_map(rest).chain(meets).collect();
        Some((case, holes))
    });
    each.collect()
}

/// Ranges or remainders that part the key's values, with each of these alone. Each comes with a member.
fn classes<'a>(
    (form, modulus): &'a Key,
    values: &'a BTreeSet<Int>,
) -> Box<dyn Iterator<Item = (Int, Conjunction)> + 'a> {
    let Some(modulus) = modulus else {
        let mut starts: BTreeSet<Int> = values.iter().flat_map(|it| [it.clone(), it + 1]).collect();
        let ends: Vec<_> = starts.iter().map(|it| Some(it - 1)).chain([None]).collect();
        let starts =
            [None].into_iter().chain(std::iter::from_fn(move || starts.pop_first().map(Some)));
        return Box::new(starts.zip(ends).map(move |(low, high)| {
            let rows = match (&low, &high) {
                (Some(value), _) if low == high => vec![Constraint::equal(form, value.clone())],
                _ => {
                    let low = low.clone().map(|it| Constraint::at_least(form, it));
                    low.into_iter()
                        .chain(high.clone().map(|it| Constraint::at_most(form, it)))
                        .collect()
                }
            };
            (low.or(high).unwrap_or_default(), rows)
        }));
    };
    let is = move |value: &Int| Constraint::multiple(form - value.clone(), modulus);
    let all = (0..).map(Int::new).take_while(move |it| it < modulus);
    if values.len() > NAMED {
        return Box::new(all.map(move |value| (value.clone(), vec![is(&value)])));
    }
    let none: Conjunction = values.iter().map(|it| is(it).negated()).collect();
    let other = all.filter(|it| !values.contains(it)).take(1).map(move |it| (it, none.clone()));
    Box::new(values.iter().map(move |it| (it.clone(), vec![is(it)])).chain(other))
}
