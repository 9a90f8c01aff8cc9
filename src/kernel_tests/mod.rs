//! Tests of the kernel. They stand outside it, since they use the rest of the crate.

mod cells;
mod chase;
mod corruption;
mod play;
mod refuter;
mod rules;

use crate::claim::{Certificate, Options, Report};
use crate::formats::proof::ProofFile;

/// The proof of each lemma of a source, and then of each claim. All must be proved.
fn proofs(source: &str) -> Vec<ProofFile> {
    let (program, options) = (crate::api::program(source).unwrap(), Options::default());
    let lemmas = crate::check::lemmas(&program.lemmas, &(), &|| {}, &options);
    let proof = |report: &Report| -> Certificate {
        report
            .proof()
            .unwrap_or_else(|| panic!("{:?}\n{source}", report.faults))
            .certificate
            .clone()
    };
    let of_lemmas = lemmas.reports().map(|(it, report)| (it.setting.position.game, proof(report)));
    let of_claims = program.claims.iter().map(|it| {
        (it.setting.position.game, proof(&crate::check::claim(it, &lemmas, &(), &options)))
    });
    let file = |(game, certificate)| ProofFile {
        name: "p".into(),
        parameters: Vec::new(),
        game,
        certificate,
    };
    of_lemmas.chain(of_claims).map(file).collect()
}
