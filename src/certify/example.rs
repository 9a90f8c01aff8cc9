//! From what works for one example to a guard under which it works.

use super::builder::{Built, Unbuilt};
use crate::arith::{Answer, Assignment, Int, Linear, Projection, Var, implicant};
use crate::kernel::{Case, Conjunction, Formula, Guard, Pattern, Proof};

/// The cases of one rule, and the constraints of one guard.
pub const CASES: usize = 5000;

/// Values of the variables of a case that meet its facts. All later variables are *unknowns*.
pub struct Example<'a> {
    pub case: &'a Case,
    pub values: &'a Assignment,
}

/// Forms for some unknowns, which work under a guard.
pub struct Named {
    pub guard: Guard,
    /// These become the case's next variables, which the forms may mention.
    pub quotients: Vec<(Linear, Int)>,
    pub forms: Vec<(Var, Linear)>,
}

pub fn solution(facts: &Conjunction, formula: &Formula) -> Built<Option<Assignment>> {
    match facts.solve(formula) {
        Answer::Solution(values) => Ok(Some(values)),
        Answer::Impossible => Ok(None),
        Answer::Unknown => Err(Unbuilt::TooLarge),
    }
}

/// A proof by cases. For each example that is left, `pick` gives a case that holds it.
pub fn cover(case: &Case, pick: impl Fn(&Example) -> Built<(Guard, Proof)>) -> Built<Proof> {
    let mut cases: Vec<(Guard, Proof)> = Vec::new();
    while cases.len() < CASES {
        let covered = Formula::any(cases.iter().map(|(guard, _)| Formula::all(guard.clone())));
        let Some(values) = solution(&case.facts, &!covered)? else {
            return Ok(Proof::Cases(cases));
        };
        match pick(&Example { case, values: &values })? {
            (guard, proof) if guard.is_empty() => return Ok(proof),
            found => cases.push(found),
        }
    }
    Err(Unbuilt::TooLarge)
}

impl Example<'_> {
    fn value(&self, var: Var) -> Option<Linear> {
        (var < self.case.unused).then(|| self.values.get(var).into())
    }

    /// The pattern for these values.
    pub fn board(&self) -> Pattern {
        let vars = (Var::FIRST_NAMED.0..self.case.unused.0).map(Var);
        self.case.pattern.instance(&vars.filter_map(|var| self.value(var)).collect::<Vec<_>>())
    }

    /// The formula for these values.
    pub fn specialise(&self, formula: &Formula) -> Formula {
        formula.substitute(&|var| self.value(var))
    }

    /// These values, with those of the unknowns.
    pub fn completed(&self, mut unknowns: Assignment) -> Assignment {
        let own = self.values.0.range(..self.case.unused);
        unknowns.0.extend(own.map(|(var, it)| (*var, it.clone())));
        unknowns
    }

    /// These values, with some for the unknowns that meet the formula.
    pub fn extend(&self, wanted: &Formula) -> Built<Option<Assignment>> {
        let found = solution(&Conjunction::default(), &self.specialise(wanted))?;
        Ok(found.map(|all| self.completed(all)))
    }

    /// A guard that holds here, and under which no values of the unknowns meet `flaws`. `None` if
    /// some do here. Each constraint is added to rule out a counterexample, so the guard is wide.
    pub fn avoiding(&self, flaws: &Formula) -> Built<Option<Guard>> {
        let (mut guard, mut facts) = (Vec::new(), self.case.facts.clone());
        while guard.len() < CASES {
            let Some(bad) = solution(&facts, flaws)? else { return Ok(Some(guard)) };
            let rows = Projection::of(implicant(flaws, &bad), self.case.unused, &bad).rows;
            let Some(row) = rows.iter().find(|row| !row.holds(self.values)) else {
                return Ok(None);
            };
            guard.push(row.negated());
            facts = facts.and(guard.last());
        }
        Err(Unbuilt::TooLarge)
    }

    /// A guard that holds here and implies a formula with no unknowns, made of the formula's own constraints.
    pub fn implying(&self, wanted: &Formula) -> Built<Option<Guard>> {
        let mut rows = implicant(wanted, self.values);
        let (mut guard, mut facts, unwanted) =
            (Vec::new(), self.case.facts.clone(), !wanted.clone());
        while let Some(bad) = solution(&facts, &unwanted)? {
            let Some(at) = rows.iter().position(|row| !row.holds(&bad)) else { return Ok(None) };
            guard.push(rows.remove(at));
            facts = facts.and(guard.last());
        }
        Ok(guard.iter().all(|row| row.holds(self.values)).then_some(guard))
    }

    /// Forms for the unknowns of `wanted`, which `all` meets, and a guard under which they meet it.
    /// With those forms in it, no other unknowns meet `flaws` there.
    pub fn name(
        &self,
        wanted: &Formula,
        all: &Assignment,
        own: &[Var],
        flaws: Formula,
    ) -> Built<Option<Named>> {
        let named = self.forms(implicant(wanted, all), all, own);
        let flaws = (!wanted.clone()).or(|| flaws).substitute(&|var| named.form(var));
        let guard = self.avoiding(&Formula::all(named.definitions(self.case)?.1).and(|| flaws))?;
        Ok(guard.map(|guard| Named { guard, ..named }))
    }

    /// Forms for the unknowns of some constraints, which `all` meets, with no guard yet.
    pub fn forms(&self, rows: Guard, all: &Assignment, own: &[Var]) -> Named {
        let projection = Projection::of(rows, self.case.unused, all);
        let is_free = |var: &&Var| projection.quotients.iter().all(|(other, ..)| other != *var);
        let forms = own.iter().filter(is_free).map(|var| (*var, Linear::default())).collect();
        let mut named = Named { guard: Vec::new(), quotients: Vec::new(), forms };
        let mut quotients = (self.case.unused.0..).map(|number| Linear::from(Var(number)));
        for (var, form, by) in projection.quotients {
            let mut form = form.substitute(&|var| named.form(var));
            if let Some(quotient) = (!by.is_unit()).then(|| quotients.next()).flatten() {
                named.quotients.push((std::mem::replace(&mut form, quotient), by));
            }
            named.forms.push((var, form));
        }
        named
    }
}

impl Named {
    pub fn form(&self, var: Var) -> Option<Linear> {
        self.forms.iter().find(|(other, _)| *other == var).map(|(_, form)| form.clone())
    }

    /// The example's values, with those of the quotients.
    pub fn values(&self, example: &Example) -> Assignment {
        let mut all = example.values.clone();
        for (number, (form, by)) in (example.case.unused.0..).zip(&self.quotients) {
            all.set(Var(number), form.evaluate(&all).div_floor(by));
        }
        all
    }

    /// The case with the quotients as variables, and the constraints that define them.
    pub fn definitions(&self, case: &Case) -> Built<(Case, Guard)> {
        let (mut case, mut rows) = (case.clone(), Vec::new());
        for (form, by) in &self.quotients {
            rows.extend(case.quotient(form, by)?.1);
        }
        Ok((case, rows))
    }

    /// The case under the guard, with the quotients.
    pub fn enter(&self, case: &Case) -> Built<Case> {
        let (case, rows) = self.definitions(case)?;
        Ok(case.assuming(&[&self.guard[..], &rows].concat())?)
    }

    /// The case of a proof in which `rest` gives what follows the guard and the quotients.
    pub fn then(
        &self,
        case: &Case,
        rest: impl FnOnce(&Case) -> Built<Proof>,
    ) -> Built<(Guard, Proof)> {
        Ok((self.guard.clone(), self.wrap(rest(&self.enter(case)?)?)))
    }

    /// A proof that names the quotients first.
    pub fn wrap(&self, proof: Proof) -> Proof {
        let each = self.quotients.iter().rev();
        each.fold(proof, |proof, (form, by)| {
            Proof::Quotient(form.clone(), by.clone(), Box::new(proof))
        })
    }
}

/// An unknown that is no variable of any case.
pub const fn unknown(number: u32) -> Var {
    Var((1 << 29) + number)
}
