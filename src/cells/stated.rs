//! A lemma with its overlays, as a statement of the kernel.

use std::sync::Arc;

use super::layers::Layers;
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Contents, Region, Side, SymbolicSquare};
use crate::certify::{Built, Numbering, Unbuilt, solution};
use crate::claim::{Overlay, Setting, States};
use crate::kernel::{Bound, Conjunction, Family, Fight, Goal, Guard, Placement, Statement, Table};

/// A statement on values, with the names that its author knows.
#[derive(Debug)]
pub struct Stated {
    pub name: String,
    pub statement: Arc<Statement>,
    /// A name for each parameter. The budgets that the author has not named come last.
    pub parameters: Vec<String>,
    pub states: Vec<Arc<States>>,
}

impl Stated {
    /// With `has_tally`, the budgets that are not named are added to the bound.
    pub fn new(
        name: &str,
        setting: &Setting,
        overlays: &[Overlay],
        goal: &Goal,
        has_tally: bool,
    ) -> Built<Self> {
        let (numbering, mut statement) =
            (setting.numbering(), Arc::unwrap_or_clone(setting.statement(goal)?));
        let put = |var| numbering.rename(var);
        let mut parameters: Vec<_> =
            setting.parameters.iter().map(|var| setting.names.of(*var)).collect();
        let (mut layers, mut all) =
            (Layers::over(statement.pattern.clone()), Vec::<Arc<States>>::new());
        let mut families = Vec::<Family>::new();
        let mut named = Vec::new();
        // The squares of cells and the table. No later layer frees them, since the statement keeps
        // its families and its fight.
        let mut held = Vec::<Guard>::new();
        for overlay in overlays {
            match overlay {
                Overlay::Squares(squares) => {
                    if is_on_any(&statement, numbering, &squares.region, &held)? {
                        return Err(Unbuilt::Inexpressible(
                            "`over` or `also` writes on a cell or a table; place those after it",
                        ));
                    }
                    layers.write(numbering, squares)?;
                }
                Overlay::Cells { states, anchors, budget } => {
                    let loose = loose(numbering, states, anchors)?;
                    held.extend(loose.iter().map(|it| it.guard.clone()));
                    layers.add(loose);
                    let at = all.iter().position(|it| it.cell == states.cell).unwrap_or(all.len());
                    if at == all.len() {
                        all.push(states.clone());
                        families.push(Family {
                            cell: states.cell.clone(),
                            anchors: Vec::new(),
                            budget: Bound::default(),
                        });
                        named.push(budget.clone());
                    } else if named[at] != *budget {
                        return Err(Unbuilt::Inexpressible(
                            "the cells of one kind have different budgets",
                        ));
                    }
                    let guards = numbering.regions(std::slice::from_ref(anchors))?;
                    families[at].anchors.extend(guards.into_iter().map(|it| (it, true)));
                }
                Overlay::Table { window, at, clock } => {
                    let attacker =
                        if matches!(goal, Goal::AtMost(_)) { Side::White } else { Side::Black };
                    let table = Arc::new(Table::new(
                        attacker,
                        window.squares.clone(),
                        window.boards.clone(),
                    )?);
                    let fight =
                        Fight { table, at: at.clone(), turn: statement.turn, clock: clock.clone() };
                    let fight = fight.substitute(&put);
                    held.extend(fight.layer(fight.table.contents()).into_iter().map(|it| it.guard));
                    window_layers(&fight).into_iter().for_each(|it| layers.add(it));
                    statement.fight = Some(Arc::new(fight));
                }
            }
        }
        for ((family, states), named) in families.iter_mut().zip(&all).zip(named) {
            if let Some(budget) = named {
                family.budget = budget.substitute(&put);
                continue;
            }
            for exponent in 0..states.cell.width() {
                if states
                    .cell
                    .states()
                    .iter()
                    .any(|it| it.weight.coefficient(exponent) != Linear::default())
                {
                    let var = Var::after(statement.parameters)?;
                    parameters.push(format!("{}.{exponent}", states.name));
                    statement.parameters += 1;
                    statement.given.push(Constraint::at_least(var, 0));
                    family.budget = family.budget.raised(exponent, var);
                }
            }
            statement.goal =
                statement.goal.map(|bound| bound.plus(i64::from(has_tally), &family.budget));
        }
        (statement.pattern, statement.families) = (layers.finish(), families.into());
        Ok(Self { name: name.into(), statement: Arc::new(statement), parameters, states: all })
    }
}

/// Whether a square of the region may meet one of the guards.
fn is_on_any(
    statement: &Statement,
    numbering: Numbering,
    region: &Region,
    guards: &[Guard],
) -> Built<bool> {
    if guards.is_empty() {
        return Ok(false);
    }
    let (square, own) =
        (SymbolicSquare::anywhere(), numbering.regions(std::slice::from_ref(region))?);
    let both = square.meets_any(&own).and(|| square.meets_any(guards));
    Ok(solution(&Conjunction::default().and(&statement.given), &both)?.is_some())
}

/// All that the squares of these cells may hold.
fn loose(numbering: Numbering, states: &States, anchors: &Region) -> Built<Vec<Placement>> {
    let offsets = Var::AXES.map(|axis| Var(Var::FIRST_INVENTED.0 - 1 - axis.0));
    let offsets = &offsets[..numbering.game.dimensions()];
    let mut offset = SymbolicSquare::default();
    offset.0.iter_mut().zip(offsets).for_each(|(form, var)| *form = (*var).into());
    let mut all = Vec::new();
    for (guard, contents) in &states.loose {
        let region = Region {
            point: anchors.point.plus(1, &offset),
            indices: [&anchors.indices[..], offsets].concat(),
            constraints: [anchors.constraints.clone(), offset.put_into(guard)].concat(),
        };
        let guards = numbering.regions(region.simplified().as_slice())?.into_iter();
        all.extend(guards.map(|guard| Placement { guard, contents: *contents, opaque: true }));
    }
    Ok(all)
}

/// The table's contents and, if the defender has just moved, whatever he may have made of them.
fn window_layers(fight: &Fight) -> Vec<Vec<Placement>> {
    let (contents, defender) = (fight.table.contents(), Contents::side(!fight.table.attacker));
    let moved = contents.iter().fold(Contents::EMPTY, |all, it| all | (*it & defender));
    let more = fight
        .layer(&vec![moved; contents.len()])
        .into_iter()
        .map(|it| Placement { opaque: false, ..it });
    let more = more.filter(|_| fight.turn == fight.table.attacker).collect();
    vec![fight.layer(contents), more]
}
