//! A point of a proof: some boards, with a side to move.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::omega::Answer;
use super::{
    Conjunction, Constraint, Family, Fight, Formula, Gait, Int, Linear, Pattern, Proof, Rejection,
    Rules, Side, Statement, SymbolicSquare, Var,
};

pub type Checked<T = ()> = Result<T, Rejection>;

/// Every board that fits the pattern, the families and the fight, for all values of the variables
/// that meet the facts.
///
/// None of these mentions a variable from `unused` on, so nothing is known of a new one.
#[derive(Clone, Debug)]
pub struct Case {
    pub rules: &'static Rules,
    pub facts: Conjunction,
    pub unused: Var,
    pub pattern: Pattern,
    /// What the pattern would be with no `Focus`, if there has been one. The boards fit both.
    pub unfocused: Option<Pattern>,
    pub families: Arc<[Family]>,
    pub fight: Option<Arc<Fight>>,
    pub turn: Side,
    /// Whether a move has been made since the statement.
    pub has_moved: bool,
}

/// The most parameters of a statement, which keeps the numbers of variables from overflowing.
const PARAMETERS: u32 = 10_000;

/// For so few guards, it pays to cut the patterns down to what lies near each.
const FEW: usize = 6;

pub fn require(holds: bool, otherwise: Rejection) -> Checked {
    holds.then_some(()).ok_or(otherwise)
}

impl Var {
    /// The first variable that is none of so many parameters.
    pub fn after(parameters: u32) -> Checked<Self> {
        require(parameters <= PARAMETERS, Rejection::Malformed)?;
        Ok(Self(Self::FIRST_NAMED.0 + parameters))
    }
}

impl Case {
    pub fn of(statement: &Statement) -> Checked<Self> {
        let Statement { rules, parameters, given, pattern, families, fight, turn, goal } =
            statement.clone();
        let (facts, unused) = (Conjunction::default(), Var::after(parameters)?);
        let case = Self {
            rules,
            facts,
            unused,
            pattern,
            unfocused: None,
            families,
            fight,
            turn,
            has_moved: false,
        };
        require(rules.is_plain() && case.pattern.last() < Some(unused), Rejection::Malformed)?;
        let may_have_cells = goal.is_on_values() && rules.jumps().is_none();
        require(statement.is_plain() || may_have_cells, Rejection::Malformed)?;
        for Family { anchors, budget, .. } in case.families.iter() {
            anchors.iter().try_for_each(|it| case.knows_region(std::slice::from_ref(&it.0)))?;
            case.knows(&budget.0)?;
        }
        case.fight.iter().try_for_each(|it| case.knows_fight(it))?;
        case.assuming(&given)
    }

    /// That the forms mention only variables that exist, and no coordinate.
    pub fn knows<'a>(&self, forms: impl IntoIterator<Item = &'a Linear>) -> Checked {
        let mut vars = forms.into_iter().flat_map(Linear::vars);
        require(
            vars.all(|var| (Var::FIRST_NAMED..self.unused).contains(&var)),
            Rejection::Malformed,
        )
    }

    /// The same for a square, which must also be on the board.
    pub fn knows_square(&self, square: &SymbolicSquare) -> Checked {
        let is_flat =
            square.0[self.rules.dimensions..].iter().all(|form| *form == Linear::default());
        require(is_flat, Rejection::Malformed)?;
        self.knows(&square.0)
    }

    pub fn assuming(&self, guard: &[Constraint]) -> Checked<Self> {
        self.knows(guard.iter().map(Constraint::form))?;
        let (unfocused, families, fight) =
            (self.unfocused.clone(), self.families.clone(), self.fight.clone());
        Ok(Self {
            facts: self.facts.and(guard),
            pattern: self.pattern.clone(),
            unfocused,
            families,
            fight,
            ..*self
        })
    }

    pub fn variable(&mut self) -> Var {
        self.unused.0 += 1;
        Var(self.unused.0 - 1)
    }

    /// Any square, named by new variables.
    pub fn square(&mut self) -> SymbolicSquare {
        let dimensions = self.rules.dimensions;
        SymbolicSquare([0, 1, 2].map(|axis| match axis < dimensions {
            true => self.variable().into(),
            false => Linear::default(),
        }))
    }

    /// A new variable, and the constraints that make it the quotient. Some value always meets them.
    pub fn quotient(&mut self, form: &Linear, by: &Int) -> Checked<(Var, [Constraint; 2])> {
        self.knows([form])?;
        require(by.is_positive(), Rejection::Malformed)?;
        let var = self.variable();
        Ok((var, [Constraint::at_most(var * by, form), Constraint::less(form, (var + 1) * by)]))
    }

    /// The boards after a move, with the other side to move. Only the pattern is known of them.
    pub fn after(&self, pattern: Pattern) -> Self {
        let (facts, families) = (self.facts.clone(), Arc::default());
        Self {
            pattern,
            turn: !self.turn,
            has_moved: true,
            facts,
            unfocused: None,
            families,
            fight: None,
            ..*self
        }
    }

    /// The same where only these squares have changed, so that the other cells are as they were.
    pub fn written(&self, pattern: Pattern, squares: &[SymbolicSquare]) -> Self {
        let mut families = self.families.to_vec();
        families.iter_mut().for_each(|it| squares.iter().for_each(|square| it.lose(square)));
        Self { families: families.into(), ..self.after(pattern) }
    }

    /// The boards after a step or a slide. A fight goes on if the move surely leaves its window alone.
    pub fn moved(&self, gait: &Gait, from: &SymbolicSquare, length: &Linear) -> Self {
        let squares = [from.clone(), gait.end(from, length)];
        let fight = self.fight.clone().filter(|it| {
            let touches = Formula::any(squares.iter().map(|square| it.contains(square)));
            self.facts.solve(&touches) == Answer::Impossible
        });
        let unfocused = self.unfocused.as_ref().map(|it| gait.after(it, from, length));
        Self { fight, unfocused, ..self.written(gait.after(&self.pattern, from, length), &squares) }
    }

    /// That the formula is false for all values that meet the facts.
    pub fn refute(&self, formula: &Formula, otherwise: Rejection) -> Checked {
        match self.facts.solve(formula) {
            Answer::Impossible => Ok(()),
            Answer::Solution(_) => Err(otherwise),
            Answer::Unknown => Err(Rejection::TooHard),
        }
    }

    /// That the square may hold something here that it may not hold in `other`.
    pub fn strays(&self, other: &Pattern, square: &SymbolicSquare) -> Formula {
        let Some(touched) = self.unfocused.as_ref().unwrap_or(&self.pattern).differences(other)
        else {
            let own = self.pattern.without_contents_of(other.top().map_or(&[], |(layer, _)| layer));
            return own.exceeds(square, other, square);
        };
        let guards: BTreeSet<_> = touched.into_iter().map(|it| &it.guard).collect();
        if guards.len() <= FEW {
            return self.pattern.exceeds_within(square, (other, square), guards, &self.facts);
        }
        let is_touched = Formula::any(guards.into_iter().map(|it| square.meets(it)));
        is_touched.and(|| self.pattern.exceeds(square, other, square))
    }

    /// That every board here fits another pattern.
    pub fn fits(&self, other: &Pattern) -> Checked {
        let square = self.clone().square();
        self.refute(&self.strays(other, &square), Rejection::OutsidePattern)
    }

    /// Follows the three rules that serve every goal, and hands on each other one.
    pub fn split(&self, proof: &Proof, rule: &dyn Fn(&Self, &Proof) -> Checked) -> Checked {
        match proof {
            // Premises: one of the guards holds, and the goal holds under each.
            Proof::Cases(cases) => {
                let any = Formula::any(cases.iter().map(|(guard, _)| Formula::all(guard.clone())));
                self.refute(&!any, Rejection::MissingCase)?;
                cases.iter().try_for_each(|(guard, proof)| self.assuming(guard)?.split(proof, rule))
            }
            // Premise: the goal holds with a name for a quotient. That loses no values of the others.
            Proof::Quotient(form, by, proof) => {
                let mut case = self.clone();
                let (_, rows) = case.quotient(form, by)?;
                case.assuming(&rows)?.split(proof, rule)
            }
            // Premise: the goal holds in each state of a cell.
            Proof::Focus { cell, at, states } => {
                let cases = self.focus(cell, at)?;
                require(cases.len() == states.len(), Rejection::MissingCase)?;
                cases.iter().zip(states).try_for_each(|(case, proof)| case.split(proof, rule))
            }
            _ => rule(self, proof),
        }
    }
}
