//! A `states` item as a cell of the kernel, and a `table` as a window.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layers::{Layers, contents_at, only_square};
use crate::arith::{
    Assignment, Constraint, Linear, Projection, Relation, Var, implicant, try_prune,
};
use crate::board::{Contents, Game, Square, SymbolicSquare};
use crate::certify::{Built, Numbering, Unbuilt, solution};
use crate::claim::{Label, Squares, States, Window};
use crate::kernel::constraint::tidy;
use crate::kernel::{Bound, Cell, Conjunction, Formula, Guard, Pattern, State, Step};
use crate::source::Span;

/// The guards that describe one cell, and the squares of one window.
const GUARDS: usize = 2000;
const WINDOW: usize = 1000;

/// One state as it is written.
pub struct StateSource {
    pub label: Label,
    pub parameters: Vec<Var>,
    pub given: Vec<Constraint>,
    pub squares: Vec<Squares>,
    pub weight: Bound,
}

fn pattern(numbering: Numbering, squares: &[Squares]) -> Built<Pattern> {
    let mut layers = Layers::over(Pattern::default());
    squares.iter().try_for_each(|it| layers.write(numbering, it))?;
    Ok(layers.finish())
}

fn mentions(pattern: &Pattern) -> Formula {
    Formula::any(pattern.layers().flatten().map(|it| Formula::all(it.guard.clone())))
}

fn step(square: &Square) -> Option<Step> {
    let [x, y, z] = square.coordinates().map(|it| it.to_i64());
    Some(Step([x?, y?, z?]))
}

/// The cell's region is every square that some state mentions.
pub fn states(name: String, span: Span, game: Game, sources: &[StateSource]) -> Built<States> {
    let state = |source: &StateSource| {
        let numbering = Numbering { game, parameters: &source.parameters };
        Ok(State {
            parameters: u32::try_from(source.parameters.len()).map_err(|_| Unbuilt::TooLarge)?,
            given: numbering.guard(&source.given).unwrap_or(vec![Constraint::constant(false)]),
            pattern: pattern(numbering, &source.squares)?,
            weight: source.weight.substitute(&|var| numbering.rename(var)),
        })
    };
    let all = sources.iter().map(state).collect::<Built<Vec<_>>>()?;
    let (square, region) = (SymbolicSquare::anywhere(), squares(&all, mentions)?);
    let mut loose = Vec::<(Guard, Contents)>::new();
    for held in all.iter().fold(Contents::NONE, |all, it| all | it.pattern.contents()).each() {
        for guard in squares(&all, |it| square.meets_any(&region).and(|| it.may(&square, held)))? {
            match loose.iter_mut().find(|it| it.0 == guard) {
                Some((_, contents)) => *contents = *contents | held,
                None => loose.push((guard, held)),
            }
        }
    }
    let placements = all.iter().flat_map(|it| it.pattern.layers().flatten());
    let probes = placements.filter_map(|it| only_square(&it.guard, game.dimensions())?.as_square());
    let probes = Vec::from_iter(BTreeSet::from_iter(probes.filter_map(|it| step(&it))));
    let labels = sources.iter().map(|it| it.label.clone()).collect();
    Ok(States { name, span, game, cell: Arc::new(Cell::new(region, all)?), labels, loose, probes })
}

/// A few wide guards for the squares of which something is true, in some state and for some parameters.
fn squares(states: &[State], wanted: impl Fn(&Pattern) -> Formula) -> Built<Vec<Guard>> {
    let (square, mut found) = (SymbolicSquare::anywhere(), Vec::<Guard>::new());
    for state in states {
        let (facts, wanted) = (Conjunction::default().and(&state.given), wanted(&state.pattern));
        while let Some(values) =
            solution(&facts, &wanted.clone().and(|| !square.meets_any(&found)))?
        {
            let rows = [implicant(&wanted, &values), state.given.clone()].concat();
            found.push(Projection::of(rows, Var::FIRST_NAMED, &values).rows);
            (found.len() <= GUARDS).then_some(()).ok_or(Unbuilt::TooLarge)?;
        }
    }
    let is_within = |guard: &[Constraint], others: &[Guard]| {
        solution(&Conjunction::default().and(guard), &!square.meets_any(others))
            .map(|it| it.is_none())
    };
    let mut wide = Vec::<Guard>::new();
    for mut guard in found.iter().cloned() {
        if is_within(&guard, &wide)? {
            continue;
        }
        // Equations are dropped last, so that a single square keeps its two.
        guard.sort_by_key(|row| *row.relation() != Relation::Zero);
        guard.dedup();
        try_prune(&mut guard, |rest, _| is_within(rest, &found).map(|it| !it))?;
        guard.sort();
        wide.push(guard);
    }
    try_prune(&mut wide, |rest, guard| is_within(guard, rest).map(|it| !it))?;
    Ok(wide)
}

/// The window is every square that the contents mention. Each exit is written over them.
pub fn window(game: Game, contents: &[Squares], exits: &[Vec<Squares>]) -> Built<Window> {
    let numbering = Numbering { game, parameters: &[] };
    let squares = listed(&mentions(&pattern(numbering, contents)?), game.dimensions())?;
    let board = |over: &[Squares]| {
        let pattern = pattern(numbering, &[contents, over].concat())?;
        let square =
            |it: &Step| SymbolicSquare(it.0.map(Linear::from)).evaluate(&Assignment::default());
        Ok(squares
            .iter()
            .map(|it| contents_at(&pattern, &Assignment::default(), &square(it)))
            .collect())
    };
    let boards =
        exits.iter().map(|it| &it[..]).chain([&[][..]]).map(board).collect::<Built<_>>()?;
    Ok(Window { squares: squares.into_iter().collect(), boards })
}

/// The squares that meet a formula. Each cuts the part of the board in which it is found into smaller parts.
fn listed(formula: &Formula, dimensions: usize) -> Built<BTreeSet<Step>> {
    let (mut squares, mut parts) = (BTreeSet::new(), vec![Guard::new()]);
    while let Some(mut part) = parts.pop() {
        if !tidy(&mut part) {
            continue;
        }
        let Some(values) = solution(&Conjunction::default().and(&part), formula)? else { continue };
        let square = step(&SymbolicSquare::anywhere().evaluate(&values));
        let square = square.filter(|_| squares.len() < WINDOW);
        let square = square.ok_or(Unbuilt::Inexpressible("a window has at most 1,000 squares"))?;
        for (axis, at) in Var::AXES.into_iter().zip(square.0).take(dimensions) {
            let sides = [Constraint::less(axis, at), Constraint::less(at, axis)];
            parts.extend(sides.map(|side| [&part[..], &[side]].concat()));
            part.push(Constraint::equal(axis, at));
        }
        squares.insert(square);
    }
    Ok(squares)
}
