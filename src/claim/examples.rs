//! Cases and moves in words, by example.

use super::statement::Setting;
use crate::arith::{Assignment, Facts, Var};
use crate::board::{Finish, Move, Square, SymbolicSquare};
use crate::symbolic::SymbolicMove;

/// Small values for the named variables of a case, and the named variables that it mentions.
pub fn example(facts: &Facts, more: impl Iterator<Item = Var>) -> (Option<Assignment>, Vec<Var>) {
    let constraints = facts.constraints();
    let mut vars: Vec<_> =
        constraints.iter().flat_map(|row| row.form().vars()).chain(more).collect();
    vars.sort();
    vars.dedup();
    (facts.example(&vars), vars)
}

/// Such as ` (with n = 3)`, or nothing if no variable has a name.
pub fn for_example(facts: &Facts, setting: &Setting) -> String {
    let (values, vars) = example(facts, std::iter::empty());
    values.map_or(String::new(), |values| with(&values, &vars, setting))
}

fn with(values: &Assignment, vars: &[Var], setting: &Setting) -> String {
    let named = vars
        .iter()
        .filter_map(|var| Some(format!("{} = {}", setting.names.0.get(var)?, values.get(*var))));
    let named: Vec<_> = named.collect();
    if named.is_empty() { String::new() } else { format!(" (with {})", named.join(", ")) }
}

/// Such as `black rook (5, 6) -> (4, 6) (with n = 3)`. Only the parameters and the variables of the
/// move's squares are named.
pub fn example_move(facts: &Facts, motion: &SymbolicMove, setting: &Setting) -> String {
    let (SymbolicMove { from, to, route, .. }, vars) = (motion, variables(motion, setting));
    match facts.example(&vars) {
        Some(values) if route.finish == Finish::Unlisted => {
            let from = square(&from.evaluate(&values));
            format!("jumps of the {} on {from} that are too intricate to list", motion.piece())
        }
        Some(values) => {
            let path = path(&motion.evaluate(&values));
            format!("{} {path}{}", motion.piece(), with(&values, &vars, setting))
        }
        None => format!(
            "{} {} -> {}",
            motion.piece(),
            from.show(&setting.names),
            to.show(&setting.names)
        ),
    }
}

/// The values that [`example_move`] shows.
pub fn example_values(
    facts: &Facts,
    motion: &SymbolicMove,
    setting: &Setting,
) -> Option<Assignment> {
    facts.example(&variables(motion, setting))
}

fn variables(SymbolicMove { from, to, route, .. }: &SymbolicMove, setting: &Setting) -> Vec<Var> {
    let own = route.stations(from, to).flat_map(SymbolicSquare::vars);
    let mut vars: Vec<_> = own.chain(setting.parameters.iter().copied()).collect();
    vars.sort();
    vars.dedup();
    vars
}

/// Such as `(0, 0) -> (2, 2)`.
pub fn path(Move { from, to, route, .. }: &Move) -> String {
    route.spell(from, to, "->", square)
}

pub fn square(square: &Square) -> String {
    format!("{:?}", SymbolicSquare::from(square))
}
