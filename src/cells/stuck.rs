//! Where a search stops, in words and on a board.

use std::sync::Arc;

use super::layers::contents_at;
use super::question::{FLAW, own, square_of};
use super::search::{Open, Path, Played, Search};
use crate::arith::{Assignment, Int, Linear, Var};
use crate::board::{Contents, Piece, Position, Role, Square, SymbolicSquare};
use crate::certify::{Built, Example, Unbuilt};
use crate::claim::{Fault, Label, Setting, Site, Witness, square};
use crate::kernel::{Case, Cell, Goal};

/// The steps that are reported for one lemma, and the reasons for one step.
const STEPS: usize = 4;
const REASONS: usize = 4;

/// How far round the last move the board is shown.
const REACH: i64 = 12;

/// Why one lemma does not fit an example.
pub struct Miss {
    lemma: usize,
    arguments: Vec<Int>,
    reason: Reason,
}

pub enum Reason {
    /// No arguments meet its conditions and give a bound that is enough.
    Conditions,
    /// It does not allow these contents on this square.
    Square(Square, Contents),
    Cell(Arc<Cell>, Square),
    Fight,
    Bound,
}

/// An example for which nothing works.
pub struct Stuck {
    pub case: Case,
    pub values: Assignment,
    pub path: Path,
    goal: Goal,
    misses: Vec<Miss>,
}

impl Search<'_> {
    pub fn has_patience(&self) -> Built<()> {
        (self.stuck.borrow().len() < STEPS).then_some(()).ok_or(Unbuilt::NoPlan)
    }

    pub fn note_stuck(&self, example: &Example, goal: &Goal, path: &Path) {
        let (case, values, misses) =
            (example.case.clone(), example.values.clone(), self.misses.take());
        let new = Stuck { case, values, path: path.clone(), goal: goal.clone(), misses };
        let is_known = self.stuck.borrow().iter().any(|it| it.step() == new.step());
        self.stuck.borrow_mut().extend((!is_known).then_some(new));
    }

    pub fn note_miss(&self, example: &Example, lemma: usize, forms: &[Linear], reason: Reason) {
        let arguments = forms.iter().map(|it| it.evaluate(example.values)).collect();
        self.misses.borrow_mut().push(Miss { lemma, arguments, reason });
    }

    /// The first and the last of the squares at which a lemma's pattern did not fit.
    pub fn note_pattern(&self, example: &Example, lemma: usize, failures: &[Assignment]) {
        let stated = &self.lemmas[lemma];
        if failures.is_empty() {
            self.note_miss(example, lemma, &[], Reason::Conditions);
        }
        for values in
            failures.first().into_iter().chain(failures.last().filter(|_| failures.len() > 1))
        {
            let forms: Vec<_> =
                (0..stated.parameters.len()).map(|at| values.get(own(at)).into()).collect();
            let at = square_of(&FLAW, example.case.rules.dimensions).evaluate(values);
            let allowed = contents_at(&stated.statement.pattern.instance(&forms), values, &at);
            let held = contents_at(&example.case.pattern, values, &at) & !allowed;
            self.note_miss(example, lemma, &forms, Reason::Square(at, held));
        }
    }
}

/// Such as `up(h = 3)`. The budgets, which have a dot in their names, are left out.
fn call(name: &str, parameters: &[String], values: impl Iterator<Item = Int>) -> String {
    let is_named = |(name, _): &(&String, Int)| {
        !name.ends_with(|c: char| c.is_ascii_digit()) || !name.contains('.')
    };
    let each =
        parameters.iter().zip(values).filter(is_named).map(|(name, it)| format!("{name} = {it}"));
    let list = each.collect::<Vec<_>>().join(", ");
    if list.is_empty() { name.into() } else { format!("{name}({list})") }
}

fn things(roles: &[Role], contents: Contents) -> String {
    let empty = contents.meets(Contents::EMPTY).then(|| "nothing".to_owned());
    contents.pieces(roles).map(|it| format!("a {it}")).chain(empty).collect::<Vec<_>>().join(" or ")
}

impl Stuck {
    /// The states and the move, which is what two reports of one mistake share.
    fn step(&self) -> (Vec<usize>, Option<String>) {
        let origin = self.path.open.first().map(|it| it.at.clone()).unwrap_or_default();
        (
            self.path.open.iter().map(|it| it.state).collect(),
            self.path.moves.last().map(|it| self.spell(it, &origin)),
        )
    }

    pub fn fault(&self, search: &Search, setting: &Setting, site: &Site) -> Fault {
        let player = setting.position.game.player(self.case.turn);
        let origin = SymbolicSquare::default();
        let step = match self.path.moves.last() {
            _ if self.goal == Goal::NotStalemated => "Black may be stalemated".into(),
            Some(played) => format!("no bound is found after {}", self.spell(played, &origin)),
            None if self.case.has_moved => "no bound is found after the table's move".into(),
            None => format!("no move of {player}'s is found that keeps the bound"),
        };
        let mut fault = Fault::at(site, "the bound is not shown").note(step);
        fault.notes.extend(self.path.open.iter().filter_map(|open| self.state(search, open)));
        // The lemmas that came nearest say the most.
        let mut misses: Vec<_> = self.misses.iter().collect();
        misses.sort_by_key(|it| {
            [Reason::is_of_cells(&it.reason), matches!(it.reason, Reason::Square(..))].map(|it| !it)
        });
        let mut seen = Vec::new();
        misses.retain(|it| {
            let kind = (it.lemma, std::mem::discriminant(&it.reason));
            let is_new = seen.iter().filter(|it| **it == kind).count()
                < 1 + usize::from(!it.reason.is_of_cells());
            seen.push(kind);
            is_new
        });
        fault.notes.extend(misses.into_iter().filter_map(|it| it.words(search)).take(REASONS));
        fault.notes.extend(self.missing_state(search));
        Fault { witness: Some(self.witness(setting)), ..fault }
    }

    fn spell(&self, played: &Played, origin: &SymbolicSquare) -> String {
        let [from, to] = [&played.from, &played.to()]
            .map(|it| square(&it.plus(-1, origin).evaluate(&self.values)));
        format!("{} {from} -> {to}", Piece::Of(played.gait.side, played.gait.role))
    }

    fn state(&self, search: &Search, open: &Open) -> Option<String> {
        let states = search.states(&open.cell).ok()?;
        let Label { name, parameters, .. } = &states.labels[open.state];
        let state = call(name, parameters, (open.first.0..).map(|it| self.values.get(Var(it))));
        let at = square(&open.at.evaluate(&self.values));
        Some(format!("the `{}` at {at} was in the state `{state}`", states.name))
    }

    fn missing_state(&self, search: &Search) -> Option<String> {
        let played = self.path.moves.last()?;
        let is_touched = |open: &&Open| {
            let has = |at: &SymbolicSquare| at.plus(-1, &open.at).meets_any(open.cell.region());
            has(&played.from).or(|| has(&played.to())).holds(&self.values)
        };
        let open = self.path.open.iter().find(is_touched)?;
        let at = open.at.evaluate(&self.values);
        let is_here = |it: &Miss| matches!(&it.reason, Reason::Cell(_, own) if *own == at);
        // A piece that no state puts on its square fails before the cells are looked at.
        if !self.misses.iter().any(is_here) && self.misses.iter().any(|it| it.reason.is_of_cells())
        {
            return None;
        }
        let (states, play) = (search.states(&open.cell).ok()?, self.spell(played, &open.at));
        let name = &states.labels[open.state].name;
        let (item, what) =
            (&states.name, format!("`{name}` with `{play}` added, or with an answer to that too"));
        Some(format!(
            "`{item}` may lack a state: {what}; `ich explore --states {item}` writes such states"
        ))
    }

    /// The board round the last move, with each loose square left empty.
    fn witness(&self, setting: &Setting) -> Witness {
        let last = self.path.moves.iter().rev().take(1).flat_map(|it| [it.to(), it.from.clone()]);
        let open = self.path.open.iter().map(|it| it.at.clone());
        let squares: Vec<_> = last.chain(open).map(|it| it.evaluate(&self.values)).collect();
        let centre = squares.first().cloned().unwrap_or_default();
        let near = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y)));
        let pieces =
            near.map(|(x, y)| Square { x: &centre.x + x, y: &centre.y + y, z: centre.z.clone() });
        let pieces = pieces.filter_map(|at| {
            Some((
                at.clone(),
                contents_at(&self.case.pattern, &self.values, &at)
                    .as_piece(self.case.rules.roles)?,
            ))
        });
        let start =
            Position::new(setting.position.game, self.case.turn, pieces.collect(), Vec::new());
        let mut values = Assignment::default();
        (Var::FIRST_NAMED.0..)
            .zip(&setting.parameters)
            .for_each(|(at, var)| values.set(*var, self.values.get(Var(at))));
        Witness { squares, ..Witness::at_start(setting, &values, start) }
    }
}

impl Reason {
    fn is_of_cells(&self) -> bool {
        matches!(self, Self::Cell(..) | Self::Fight | Self::Bound)
    }
}

impl Miss {
    fn words(&self, search: &Search) -> Option<String> {
        let stated = &search.lemmas[self.lemma];
        let lemma = call(&stated.name, &stated.parameters, self.arguments.iter().cloned());
        Some(match &self.reason {
            Reason::Conditions => format!("`{lemma}` has no bound that is enough"),
            Reason::Square(at, held) => {
                format!(
                    "`{lemma}` does not allow {} on {}",
                    things(search.own.statement.rules.roles, *held),
                    square(at)
                )
            }
            Reason::Cell(cell, at) => {
                format!(
                    "for `{lemma}`, the `{}` at {} is in none of its states",
                    search.states(cell).ok()?.name,
                    square(at)
                )
            }
            Reason::Fight => format!("for `{lemma}`, no win is found in the table's window"),
            Reason::Bound => format!(
                "`{lemma}` fits, but the weights or the clock leave no bound that is enough"
            ),
        })
    }
}
