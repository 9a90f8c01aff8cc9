//! Proofs that are kept from one check to the next, as proof files.

use std::sync::Arc;

use crate::board::Game;
use crate::certify::Cache;
use crate::claim::Certificate;
use crate::engine::handle::Store;
use crate::engine::snapshot::digest;
use crate::formats::proof::ProofFile;
use crate::kernel::Statement;

pub struct StoredProofs<'a>(pub &'a dyn Store);

fn file(statement: &Statement, certificate: Certificate) -> Option<ProofFile> {
    let game = Game::of(statement.rules)?;
    Some(ProofFile { name: String::new(), parameters: Vec::new(), game, certificate })
}

/// Two statements with one key only take each other's place.
fn key(statement: &Arc<Statement>, context: &str) -> Option<String> {
    let alone = Certificate { conclusions: vec![statement.clone()], ..Certificate::default() };
    Some(digest(&(file(statement, alone)?.to_text() + context)))
}

impl Cache for StoredProofs<'_> {
    fn load(&self, statement: &Arc<Statement>, context: &str) -> Option<Certificate> {
        let mut kept = ProofFile::read(&self.0.get(&key(statement, context)?)?).ok()?.certificate;
        // The lemmas that it only uses come last, with no proof.
        kept.derivations.truncate(kept.conclusions.len());
        Some(kept)
    }

    fn save(&self, statement: &Arc<Statement>, context: &str, proof: Certificate) {
        if let Some((key, file)) = key(statement, context).zip(file(statement, proof)) {
            self.0.put(&key, &file.to_text());
        }
    }
}
