//! The search for the proof of one statement.

use std::cell::{Cell as Counter, RefCell};
use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layers::only_square;
use super::stalemate::stalemate;
use super::stated::Stated;
use super::stuck::{Miss, Stuck};
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Side, SymbolicSquare};
use crate::certify::{Built, Example, Named, Unbuilt, UsedLemmas, alive, cover, safe};
use crate::claim::{Derivation, Fault, Options, Setting, Site, States};
use crate::kernel::table::Board;
use crate::kernel::{Bound, Case, Cell, Entry, Formula, Gait, Goal, Guard, Kind, Proof};

/// The examples that one search may look at, for each unit of effort.
const EXAMPLES: u64 = 100_000;

/// One case of a proof: where it applies, and what proves it.
pub type Found = (Guard, Proof);

/// Goes on with a proof from an example.
pub type Rest<'a> = &'a dyn Fn(&Example, &Path) -> Built<Found>;

pub struct Search<'a> {
    pub own: &'a Stated,
    pub lemmas: &'a [Stated],
    /// So many of the lemmas may be used before a move is made.
    pub earlier: usize,
    pub effort: u64,
    /// Each example takes one step of it.
    fuel: u64,
    pub ranks: RefCell<Vec<Rank>>,
    pub used: UsedLemmas,
    pub solved: RefCell<FxHashMap<Board, Option<Arc<[Entry]>>>>,
    /// Why the lemmas do not fit the present example.
    pub misses: RefCell<Vec<Miss>>,
    pub stuck: RefCell<Vec<Stuck>>,
    pub examples: Counter<u64>,
    /// How often the rule `Gather` has been tried.
    pub gathered: Counter<u64>,
    /// Whether the rule `Stalemate` has been needed.
    pub has_drawn: Counter<bool>,
}

/// Lemmas are tried in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Whether its last use did. That rule is slow to find and to check.
    pub needs_gather: bool,
    other_parameters: usize,
    pub last_use: Reverse<u64>,
    /// From the lemma that is being proved, in the file.
    distance: usize,
}

/// What has happened since the statement.
#[derive(Clone, Default)]
pub struct Path {
    pub open: Vec<Open>,
    pub moves: Vec<Played>,
    /// That the other side's move is impossible, or is in a cell whose state is not known. A rule with
    /// cases of its own has to rule that out first, since it cannot go back to the board before the move.
    pub is_unlike: Option<Formula>,
    pub has_limit: bool,
}

/// A cell whose state is known, and which has left its family.
#[derive(Clone)]
pub struct Open {
    pub cell: Arc<Cell>,
    pub at: SymbolicSquare,
    pub state: usize,
    /// The first of the state's parameters.
    pub first: Var,
}

#[derive(Clone)]
pub struct Played {
    pub gait: Gait,
    pub from: SymbolicSquare,
    pub length: Linear,
}

impl Played {
    pub fn to(&self) -> SymbolicSquare {
        self.gait.end(&self.from, &self.length)
    }
}

impl Path {
    pub fn is_unlike(&self) -> Formula {
        self.is_unlike.clone().unwrap_or(Formula::FALSE)
    }

    pub fn after(&self, played: &Played) -> Self {
        Self { moves: [&self.moves[..], std::slice::from_ref(played)].concat(), ..self.clone() }
    }
}

/// A proof from the lemmas, which is not checked yet, or why there is none.
pub fn prove(
    own: &Stated,
    lemmas: &[Stated],
    earlier: usize,
    (setting, site): (&Setting, &Site),
    options: &Options,
) -> Result<Derivation, Vec<Fault>> {
    let search = Search::new(own, lemmas, earlier, options);
    let statement = own.statement.clone();
    let start = |case| search.cases(&case, &statement.goal, &Path::default());
    let proof = Case::of(&statement).map_err(Unbuilt::from).and_then(start);
    let stuck = search.stuck.take();
    match proof {
        _ if !stuck.is_empty() => {
            Err(stuck.iter().map(|it| it.fault(&search, setting, site)).collect())
        }
        Ok(proof) => Ok(Derivation { statement, proof, lemmas: search.used.all().into() }),
        Err(Unbuilt::TooLarge) if search.examples.get() >= search.fuel => {
            Err(vec![options.out_of_fuel(site)])
        }
        Err(Unbuilt::TooLarge) => Err(vec![
            Fault::at(site, "the bound is not shown")
                .note("the search was cut; `--effort` raises its budget"),
        ]),
        Err(why) => Err(vec![why.fault(site)]),
    }
}

/// `None` for a part of a proof that was only tried.
pub fn tried<T>(result: Built<T>) -> Built<Option<T>> {
    match result {
        Err(Unbuilt::NoPlan) => Ok(None),
        other => other.map(Some),
    }
}

/// Goes on under the guard of `named`, with its quotients.
pub fn within(
    example: &Example,
    named: &Named,
    rest: impl FnOnce(&Example) -> Built<Found>,
) -> Built<Found> {
    let (case, values) = (named.enter(example.case)?, named.values(example));
    let (mut more, proof) = rest(&Example { case: &case, values: &values })?;
    if !named.quotients.is_empty() {
        let known = [named.guard.clone(), named.definitions(example.case)?.1].concat();
        more = example
            .avoiding(&Formula::all(known).and(|| !Formula::all(more)))?
            .ok_or(Unbuilt::NoPlan)?;
    }
    Ok(([named.guard.clone(), more].concat(), named.wrap(proof)))
}

/// Goes on where no values of the unknowns meet the formula, which must be so for the example.
pub fn unless(
    example: &Example,
    flaws: &Formula,
    rest: impl FnOnce(&Example) -> Built<Found>,
) -> Built<Found> {
    let guard = example.avoiding(flaws)?.ok_or(Unbuilt::NoPlan)?;
    within(example, &Named { guard, quotients: Vec::new(), forms: Vec::new() }, rest)
}

impl<'a> Search<'a> {
    pub fn new(own: &'a Stated, lemmas: &'a [Stated], earlier: usize, options: &Options) -> Self {
        let (used, solved, misses, stuck, examples, gathered, has_drawn) = Default::default();
        // Lemmas that follow each other in a play tend to have the same parameters.
        let lacks = |a: &Stated, b: &Stated| {
            a.parameters.iter().filter(|it| !b.parameters.contains(it)).count()
        };
        let rank = |(at, it): (usize, &Stated)| Rank {
            needs_gather: false,
            other_parameters: lacks(own, it) + lacks(it, own),
            last_use: Reverse(0),
            distance: at.abs_diff(earlier),
        };
        let ranks = RefCell::new(lemmas.iter().enumerate().map(rank).collect());
        Self {
            own,
            lemmas,
            earlier,
            effort: options.effort.max(1),
            fuel: options.fuel,
            ranks,
            used,
            solved,
            misses,
            stuck,
            examples,
            gathered,
            has_drawn,
        }
    }

    pub fn charge(&self) -> Built<()> {
        self.examples.set(self.examples.get() + 1);
        (self.examples.get() < EXAMPLES.saturating_mul(self.effort).min(self.fuel))
            .then_some(())
            .ok_or(Unbuilt::TooLarge)
    }

    pub fn states(&self, cell: &Arc<Cell>) -> Built<&'a States> {
        let mut all = self.lemmas.iter().chain([self.own]).flat_map(|it| &it.states);
        all.find(|it| it.cell == *cell).map(|it| &**it).ok_or(Unbuilt::NoPlan)
    }

    pub fn cases(&self, case: &Case, goal: &Goal, path: &Path) -> Built<Proof> {
        cover(case, |example| self.prove(example, goal, path))
    }

    pub fn prove(&self, example: &Example, goal: &Goal, path: &Path) -> Built<Found> {
        let case = example.case;
        self.charge()?;
        self.misses.take();
        if !case.has_moved && !case.chooses(goal) {
            let moves = self.every(case, goal)?;
            let proof = match case.turn {
                Side::White => Proof::Every(moves),
                Side::Black => Proof::Loses { alive: Box::new(self.alive(example)?), moves },
            };
            return Ok((Vec::new(), proof));
        }
        if let Some(found) = self.by_lemma(example, goal, path)? {
            return Ok(found);
        }
        let is_not_trivial = goal.is_not_trivial(case.turn);
        if !is_not_trivial.holds(example.values) {
            return unless(example, &is_not_trivial, |_| Ok((Vec::new(), Proof::Trivial)));
        }
        if let Some(found) = example.illegal(Kind::Attack)? {
            return Ok(found);
        }
        if !case.has_moved {
            if let Some(found) = self.by_table(example, goal, path)? {
                return Ok(found);
            }
            if let Some(found) = self.by_limit(example, goal, path)? {
                return Ok(found);
            }
        }
        // With a free choice, the move is likely to depend on a cell that stands alone.
        let single = self.single_cell(example)?;
        let may_choose = case.chooses(goal) && (case.has_moved || single.is_none());
        // Stalemate is rare, so it comes last. But where there is one there are many, and it is slow
        // to find that no move will do.
        let may_draw = may_choose && case.turn == Side::Black;
        let draws_first = self.has_drawn.get();
        if may_draw
            && draws_first
            && let Some(found) = stalemate(example)?
        {
            return Ok(found);
        }
        if may_choose && let Some(found) = self.by_move(example, goal, path)? {
            return Ok(found);
        }
        if let Some((named, cell, at)) = single {
            return self.focus(example, (&named, &cell, &at), path, &|it, path| {
                self.prove(it, goal, path)
            });
        }
        if may_draw
            && !draws_first
            && let Some(found) = stalemate(example)?
        {
            self.has_drawn.set(true);
            return Ok(found);
        }
        self.note_stuck(example, goal, path);
        Err(Unbuilt::NoPlan)
    }

    fn alive(&self, example: &Example) -> Built<Proof> {
        alive(example.case)
            .inspect_err(|_| self.note_stuck(example, &Goal::NotStalemated, &Path::default()))
    }

    /// Black, to move, has to reach a limit. So he is given any ordinal below it.
    fn by_limit(&self, example: &Example, goal: &Goal, path: &Path) -> Built<Option<Found>> {
        let Goal::AtLeast(bound) = goal else { return Ok(None) };
        let is_positive =
            |exponent: &usize| bound.coefficient(*exponent).evaluate(example.values).is_positive();
        let exponent = (0..bound.0.len()).find(is_positive).filter(|it| *it > 0);
        let Some(exponent) = exponent.filter(|_| !path.has_limit) else {
            return Ok(None);
        };
        let has_less = Formula::from(Constraint::less(bound.coefficient(exponent), 1));
        let flaws = bound.below(exponent).exceeds(&Bound::default()).or(|| has_less);
        let found = unless(example, &flaws, |example| {
            let mut case = example.case.clone();
            let count = case.variable();
            let (case, path) = (
                case.assuming(&[Constraint::at_least(count, 0)])?,
                Path { has_limit: true, ..path.clone() },
            );
            let proof =
                self.cases(&case, &Goal::AtLeast(bound.approximation(exponent, count)), &path)?;
            Ok((Vec::new(), Proof::Limit(exponent, Box::new(proof))))
        });
        found.map(Some)
    }

    /// The move is the table's.
    fn by_table(&self, example: &Example, goal: &Goal, path: &Path) -> Built<Option<Found>> {
        let Ok(outcomes) = example.case.attacks() else { return Ok(None) };
        let goal = goal.after(example.case.turn);
        let each = outcomes.iter().map(|after| Ok([safe(after)?, self.cases(after, &goal, path)?]));
        Ok(Some((Vec::new(), Proof::Attack(each.collect::<Built<_>>()?))))
    }

    /// A cell that the statement places alone, and that is still in its family.
    fn single_cell(&self, example: &Example) -> Built<Option<(Named, Arc<Cell>, SymbolicSquare)>> {
        for family in self.own.statement.families.iter() {
            let dimensions = example.case.rules.dimensions;
            for at in family.anchors.iter().filter_map(|it| only_square(&it.0, dimensions)) {
                if let Some(guard) =
                    example.avoiding(&!example.case.family(&family.cell).has_anchor(&at))?
                {
                    let named = Named { guard, quotients: Vec::new(), forms: Vec::new() };
                    return Ok(Some((named, family.cell.clone(), at)));
                }
            }
        }
        Ok(None)
    }

    /// Goes on in each state of a cell. One that fails does not stop the others, so that all are reported.
    pub fn focus(
        &self,
        example: &Example,
        (named, cell, at): (&Named, &Arc<Cell>, &SymbolicSquare),
        path: &Path,
        rest: Rest,
    ) -> Built<Found> {
        let all = |case: &Case| {
            let each = cell.states().iter().enumerate().map(|(number, state)| {
                let mut path = Path { is_unlike: None, ..path.clone() };
                path.open.push(Open {
                    cell: cell.clone(),
                    at: at.clone(),
                    state: number,
                    first: case.unused,
                });
                self.has_patience()?;
                cover(&case.in_state(cell, at, state)?, |example| rest(example, &path))
            });
            let states = each.collect::<Vec<_>>().into_iter().collect::<Built<_>>()?;
            Ok(Proof::Focus { cell: cell.clone(), at: Box::new(at.clone()), states })
        };
        unless(example, &path.is_unlike(), |example| named.then(example.case, all))
    }
}
