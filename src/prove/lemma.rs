//! The lemmas of a file, which may be proved from each other.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::bound::Prover;
use super::lemma_search::{goal, never_to_move, search};
use super::matcher::Matcher;
use crate::cells::{self, Stated};
use crate::certify::{Built, Cache, Followed, Unbuilt};
use crate::claim::{
    Certificate, Derivation, Fault, Lemma, Options, Proved, Report, Statement, Verdict,
};
use crate::kernel::{self, Theorem};
use crate::parallel;

/// The lemmas of a file, with what was found out about each.
#[derive(Debug, Default)]
pub struct Lemmas {
    checked: Vec<(Lemma, Report)>,
    /// The proved lemmas on values.
    matchers: Vec<Matcher>,
    /// The same and those with overlays, which have no matcher, and the number of each.
    stated: Vec<Stated>,
    numbers: Vec<usize>,
    uses: Vec<BTreeSet<usize>>,
    theorems: Vec<Theorem>,
    derivations: Vec<Arc<Derivation>>,
}

/// How far one lemma has got, with all the others taken as true.
struct Attempt {
    report: Report,
    proof: Option<Followed>,
    uses: BTreeSet<usize>,
}

impl Lemmas {
    pub fn verify(
        lemmas: &[Lemma],
        cache: &dyn Cache,
        advance: &(dyn Fn() + Sync),
        options: &Options,
    ) -> Self {
        let (mut this, mut findings) = (Self::default(), Vec::new());
        for (number, (lemma, stated)) in
            lemmas.iter().zip(parallel::map(lemmas.iter(), state)).enumerate()
        {
            let facts = options.facts().assuming(lemma.setting.given.iter().cloned());
            if let Some((goal, Ok(stated))) = goal(lemma).zip(stated) {
                let matcher =
                    || Matcher::new(number, stated.statement.clone(), &lemma.setting, goal, &facts);
                this.matchers.extend(lemma.overlays.is_empty().then(matcher));
                this.stated.push(stated);
                this.numbers.push(number);
            }
            findings.push(facts.meter().take_findings());
        }
        let mut attempts = parallel::map(lemmas.iter().enumerate(), |(at, lemma)| {
            let attempt = this.attempt(at, lemma, cache, options);
            advance();
            attempt
        });
        drop_vacuous(lemmas, &mut attempts, options);
        drop_unfounded(lemmas, &mut attempts);
        let proofs = || attempts.iter().flat_map(|it| &it.proof);
        let inferences: Vec<_> = proofs().flat_map(|it| it.inferences.clone()).collect();
        this.derivations = proofs().flat_map(|it| it.derivations.clone()).collect();
        let concluded = kernel::conclude([], &inferences);
        let mut theorems = concluded.iter().flatten().cloned();
        for ((lemma, Attempt { mut report, proof, uses }), findings) in
            lemmas.iter().zip(attempts).zip(findings)
        {
            report.findings.extend(findings);
            report.lemmas = uses.iter().map(|at| lemmas[*at].name.clone()).collect();
            match (proof, &concluded) {
                (Some(proof), Ok(_)) => {
                    let theorems: Vec<_> = theorems.by_ref().take(proof.inferences.len()).collect();
                    let statements = theorems.iter().map(|it| it.statement().clone()).collect();
                    report.prove(Proved {
                        theorems,
                        chase: None,
                        certificate: Certificate::new(this.derivations.iter(), statements),
                    });
                }
                (Some(_), Err(why)) => {
                    report.faults.push(Unbuilt::Rejected(*why).fault(&lemma.span.into()))
                }
                (None, _) => {}
            }
            this.checked.push((lemma.clone(), report));
            this.uses.push(uses);
        }
        this.theorems = concluded.unwrap_or_default();
        let is_proved = |number: usize| this.checked[number].1.verdict() == Verdict::Proved;
        this.matchers.retain(|it| is_proved(it.number));
        let all =
            std::mem::take(&mut this.stated).into_iter().zip(std::mem::take(&mut this.numbers));
        (this.stated, this.numbers) = all.filter(|it| is_proved(it.1)).unzip();
        this
    }

    fn attempt(&self, at: usize, lemma: &Lemma, cache: &dyn Cache, options: &Options) -> Attempt {
        let (mut report, assumed, context) =
            (Report::undecided(claimed(lemma)), self.proved(), options.context());
        let place = self.numbers.iter().position(|it| *it == at);
        let (statement, site) = (place.map(|it| &self.stated[it].statement), lemma.span.into());
        let prover = Prover::new(&assumed);
        let proof =
            statement.and_then(|it| Followed::load(cache, it, &context, &self.statements()));
        let proof = proof.or_else(|| {
            let proof = match place {
                Some(own) if self.has_overlays(&self.stated[own].statement.goal) => {
                    let (stated, setting) = (&self.stated, (&lemma.setting, &site));
                    let found = cells::prove(&stated[own], stated, own, setting, options);
                    Followed::of(vec![found.map_err(|faults| report.faults.extend(faults)).ok()?])
                }
                None if !lemma.overlays.is_empty() => Err(state(lemma)?.err()?),
                _ => {
                    search(lemma, statement, &prover, options, &mut report)?.and_then(Followed::new)
                }
            };
            let proof = proof.map_err(|why| report.faults.push(why.fault(&site))).ok()?;
            statement.inspect(|_| proof.save(cache, &context));
            Some(proof)
        });
        let uses = match &proof {
            Some(proof) => proof.derivations.iter().flat_map(|it| self.used_by(it)).collect(),
            None => prover.used.take(),
        };
        Attempt { report, proof, uses }
    }

    /// Whether a lemma with overlays gives a bound on the same side. Then [`cells`] seeks the proof.
    pub fn has_overlays(&self, goal: &kernel::Goal) -> bool {
        let is_upper = |goal: &kernel::Goal| matches!(goal, kernel::Goal::AtMost(_));
        let has_matcher = |number: usize| self.matchers.iter().any(|it| it.number == number);
        let mut all = self.stated.iter().zip(&self.numbers);
        all.any(|(it, number)| {
            is_upper(&it.statement.goal) == is_upper(goal) && !has_matcher(*number)
        })
    }

    pub fn stated(&self) -> &[Stated] {
        &self.stated
    }

    pub fn reports(&self) -> impl Iterator<Item = (&Lemma, &Report)> {
        self.checked.iter().map(|(lemma, report)| (lemma, report))
    }

    pub fn proved(&self) -> Vec<&Matcher> {
        self.matchers.iter().collect()
    }

    pub fn statements(&self) -> Vec<Arc<kernel::Statement>> {
        self.stated.iter().map(|it| it.statement.clone()).collect()
    }

    pub fn theorems(&self) -> &[Theorem] {
        &self.theorems
    }

    pub fn derivations(&self) -> impl Iterator<Item = &Arc<Derivation>> + Clone {
        self.derivations.iter()
    }

    /// The numbers of the lemmas that a derivation uses.
    pub fn used_by(&self, derivation: &Derivation) -> impl Iterator<Item = usize> {
        let is_used =
            |it: &Stated| derivation.lemmas.iter().any(|used| Arc::ptr_eq(used, &it.statement));
        self.stated.iter().zip(&self.numbers).filter(move |it| is_used(it.0)).map(|it| *it.1)
    }

    /// The names of some lemmas, and of all that they rest on.
    pub fn names(&self, mut used: BTreeSet<usize>) -> Vec<String> {
        let mut pending: Vec<_> = used.iter().copied().collect();
        while let Some(at) = pending.pop() {
            pending.extend(self.uses[at].iter().filter(|next| used.insert(**next)));
        }
        used.iter().map(|at| self.checked[*at].0.name.clone()).collect()
    }
}

/// What the kernel is to be told of a lemma on values.
fn state(lemma: &Lemma) -> Option<Built<Stated>> {
    let Lemma { name, setting, overlays, has_tally, .. } = lemma;
    let goal =
        goal(lemma)?.at_least_as_strong().ok_or(Unbuilt::Inexpressible("its bound is not linear"));
    Some(goal.and_then(|goal| Stated::new(name, setting, overlays, &goal, *has_tally)))
}

fn claimed(Lemma { statement, setting, has_tally, .. }: &Lemma) -> String {
    match statement {
        Statement::AtMost(bound) if *has_tally => {
            format!("at most {} + tally", bound.show(&setting.names))
        }
        Statement::AtMost(bound) => format!("at most {}", bound.show(&setting.names)),
        Statement::AtLeast(bound) => format!("at least {}", bound.show(&setting.names)),
        Statement::NoValue => "no value".into(),
        Statement::Locks(_) => "locked".into(),
        Statement::Confines(..) => "confined".into(),
        Statement::Seals { .. } => "sealed".into(),
    }
}

/// A lemma with no legal position is true, but of nothing, which is hardly what its author meant.
/// The cases of an `or` are one lemma, which says something if one of them does.
fn drop_vacuous(lemmas: &[Lemma], attempts: &mut [Attempt], options: &Options) {
    let vacuous = parallel::map(lemmas.iter(), |lemma| {
        never_to_move(lemma, options).filter(|_| lemma.overlays.is_empty())
    });
    for (at, (lemma, attempt)) in lemmas.iter().zip(attempts).enumerate() {
        let mut cases = (0..lemmas.len()).filter(|other| lemmas[*other].span == lemma.span);
        let side = vacuous[at].filter(|_| cases.all(|case| vacuous[case].is_some()));
        if let Some(side) = side.filter(|_| attempt.proof.take().is_some()) {
            let (mover, waiting) = (side.player(), (!side).player());
            let message = format!("the lemma has no legal position with {mover} to move");
            let note = format!("{waiting} is in check in every position that its body describes");
            attempt.report.faults.push(Fault::at(&lemma.span.into(), message).note(note));
        }
    }
}

/// A proof that leans on an unproved lemma falls with it.
fn drop_unfounded(lemmas: &[Lemma], attempts: &mut [Attempt]) {
    let fallen = |attempts: &[Attempt], at: usize| {
        let lost = attempts[at].uses.iter().find(|used| attempts[**used].proof.is_none());
        lost.filter(|_| attempts[at].proof.is_some()).map(|lost| (at, *lost))
    };
    while let Some((at, lost)) = (0..lemmas.len()).find_map(|at| fallen(attempts, at)) {
        let message = format!("this lemma rests on `{}`, which is not proved", lemmas[lost].name);
        attempts[at].proof = None;
        attempts[at].report.faults.push(Fault::at(&lemmas[at].span.into(), message));
    }
}
