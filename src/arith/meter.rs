//! Counts the work of a check, and can record the arithmetic that it relied on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::shape::Shape;
use super::{Answer, Constraint, Var, project, project_unrolling};
use crate::kernel::constraint::renumber;
use crate::kernel::omega::solve_counting;

/// The answers kept for reuse before all are dropped.
const REMEMBERED: usize = 50_000;

/// A piece of arithmetic that another solver can confirm.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    /// The constraints have no integer solution.
    Impossible(Vec<Constraint>),
    /// Some values of `hidden` satisfy `constraints` exactly where one of `cases` holds.
    Projection { constraints: Vec<Constraint>, hidden: Vec<Var>, cases: Vec<Vec<Constraint>> },
}

/// A budget of steps. Steps are not seconds, so a verdict is the same on every machine.
#[derive(Debug)]
pub struct Meter {
    used: Cell<u64>,
    limit: Cell<u64>,
    possible: RefCell<FxHashMap<Box<[i64]>, bool>>,
    findings: Option<RefCell<BTreeSet<Finding>>>,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        let possible = RefCell::default();
        Self { used: Cell::new(0), limit: Cell::new(limit), possible, findings: None }
    }

    /// A meter that records its findings.
    pub fn auditing(limit: u64) -> Self {
        Self { findings: Some(RefCell::default()), ..Self::new(limit) }
    }

    pub fn is_auditing(&self) -> bool {
        self.findings.is_some()
    }

    pub fn take_findings(&self) -> Vec<Finding> {
        self.findings.iter().flat_map(RefCell::take).collect()
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    pub fn is_spent(&self) -> bool {
        self.used.get() >= self.limit.get()
    }

    pub fn charge(&self, steps: usize) {
        self.used.set(self.used.get().saturating_add(steps as u64));
    }

    /// Runs `work` with at most `steps` of what is left.
    pub fn within<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let limit = self.limit.get();
        self.limit.set(limit.min(self.used.get().saturating_add(steps)));
        let result = work();
        self.limit.set(limit);
        result
    }

    /// `false` only if the constraints surely have no solution.
    pub(super) fn possible(&self, constraints: &[&Constraint]) -> bool {
        self.charge(1);
        let mut shape = Shape::default();
        constraints.iter().for_each(|row| shape.constraint(row));
        if let Some(known) = shape.words().and_then(|key| self.possible.borrow().get(key).copied())
        {
            return known;
        }
        let rows = || constraints.iter().copied().cloned().collect();
        let (answer, fuel) = solve_counting(rows());
        self.charge(fuel / 32);
        let possible = answer != Answer::Impossible;
        if !possible && self.is_auditing() {
            self.record_impossible(rows());
        }
        let mut remembered = self.possible.borrow_mut();
        if remembered.len() >= REMEMBERED {
            remembered.clear();
        }
        remembered.extend(shape.words().map(|key| (key.into(), possible)));
        possible
    }

    /// [`project`], paid for and recorded.
    pub fn project(
        &self,
        constraints: &[Constraint],
        hidden: impl Fn(Var) -> bool,
    ) -> Option<Vec<Vec<Constraint>>> {
        self.projected(constraints, &hidden, project(constraints, &hidden))
    }

    /// The same for [`project_unrolling`].
    pub fn project_unrolling(
        &self,
        constraints: &[Constraint],
        hidden: &[Var],
    ) -> Option<Vec<Vec<Constraint>>> {
        self.projected(
            constraints,
            |var| hidden.contains(&var),
            project_unrolling(constraints, hidden),
        )
    }

    fn projected(
        &self,
        constraints: &[Constraint],
        hidden: impl Fn(Var) -> bool,
        cases: Option<Vec<Vec<Constraint>>>,
    ) -> Option<Vec<Vec<Constraint>>> {
        let vars = constraints.iter().flat_map(|row| row.form().vars());
        let gone: BTreeSet<Var> = vars.filter(|var| hidden(*var)).collect();
        self.charge(cases.as_ref().map_or(500, |cases| 1 + cases.len()));
        if let Some(cases) = cases.as_ref().filter(|_| !gone.is_empty()) {
            self.record(|| Finding::Projection {
                constraints: constraints.to_vec(),
                hidden: gone.into_iter().collect(),
                cases: cases.clone(),
            });
        }
        cases
    }

    /// Records that the constraints have no solution.
    pub(super) fn record_impossible(&self, mut constraints: Vec<Constraint>) {
        renumber(&mut constraints);
        self.record(|| Finding::Impossible(constraints));
    }

    fn record(&self, finding: impl FnOnce() -> Finding) {
        if let Some(findings) = &self.findings {
            findings.borrow_mut().insert(finding());
        }
    }
}
