//! Proved claims as a Lake project, in which each is a theorem of Lean.

mod expression;
#[cfg(test)]
mod tests;
mod theorem;

use std::collections::BTreeSet;

use super::proof::ProofFile;
use crate::claim::Certificate;
use crate::kernel::Goal;
use theorem::Theorem;

macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lean/", $path)))),*]
    };
}

/// What every project takes from `lean/`.
const LIBRARY: &[(&str, &str)] = &sources![
    "lean-toolchain",
    "Ich.lean",
    "Ich/Arith/Eliminate.lean",
    "Ich/Arith/Form.lean",
    "Ich/Arith/Formula.lean",
    "Ich/Arith/Refute.lean",
    "Ich/Arith/System.lean",
    "Ich/Bound.lean",
    "Ich/Case.lean",
    "Ich/Cells.lean",
    "Ich/Check.lean",
    "Ich/Chess.lean",
    "Ich/Claim.lean",
    "Ich/Coefficients.lean",
    "Ich/Gait.lean",
    "Ich/Inclusion.lean",
    "Ich/Listing.lean",
    "Ich/Notation.lean",
    "Ich/Ordinals.lean",
    "Ich/Parse.lean",
    "Ich/Pattern.lean",
    "Ich/Point.lean",
    "Ich/Proof.lean",
    "Ich/Refine.lean",
    "Ich/Sound/Agree.lean",
    "Ich/Sound/Boards.lean",
    "Ich/Sound/Families.lean",
    "Ich/Sound/Fights.lean",
    "Ich/Sound/Induction.lean",
    "Ich/Sound/Instance.lean",
    "Ich/Sound/Listing.lean",
    "Ich/Sound/Moves.lean",
    "Ich/Sound/Refine.lean",
    "Ich/Sound/Rules.lean",
    "Ich/Sound/Stage.lean",
    "Ich/Sound/Table.lean",
    "Ich/Sound/Tally.lean",
    "Ich/Table.lean",
];

/// The first line of the project's `lakefile.toml`, which tells it from that of any other project.
pub const MARK: &str = "# Written by `ich check --emit-lean`.";

const LAKEFILE: &str = r#"name = "ich"
defaultTargets = ["Claims"]

# Without `precompileModules`, `native_decide` would run the checker in the interpreter.
[[lean_lib]]
name = "Ich"
precompileModules = true

# A position may be a very long list.
[[lean_lib]]
name = "Proofs"
leanOptions = { maxRecDepth = 100000, maxHeartbeats = 0, autoImplicit = false }

[[lean_lib]]
name = "Claims"
leanOptions = { maxRecDepth = 100000, maxHeartbeats = 0, autoImplicit = false }
"#;

/// Why Lean cannot take a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    Draughts,
    Space,
    Chase,
    /// Some square may hold one of several things.
    Loose,
    /// The conclusions are not that one position is legal, and what it is worth.
    NoValueClaim,
}

impl Unfit {
    pub fn words(self) -> &'static str {
        match self {
            Self::Draughts => "it is in draughts, and the definition in Lean is of chess",
            Self::Space => "it is in three dimensions, and the definition in Lean is of the plane",
            Self::Chase => "its proof uses the rule for a chase, which the checker in Lean lacks",
            Self::Loose => "it is not about one board for each value of its parameters",
            Self::NoValueClaim => "it does not give the value of a legal position",
        }
    }
}

/// A project that `lake build` checks with no network.
#[derive(Default)]
pub struct Project {
    /// The files of the theorems, by their paths.
    files: Vec<(String, String)>,
    /// In lower case, since some file systems ignore it.
    taken: BTreeSet<String>,
    imports: String,
}

impl Project {
    /// Adds a theorem for each case of a claim.
    pub fn add(&mut self, claim: &ProofFile) -> Result<(), Unfit> {
        let Certificate { derivations, conclusions, chase: None } = &claim.certificate else {
            return Err(Unfit::Chase);
        };
        let runs = conclusions.chunk_by(|_, next| next.goal != Goal::Legal);
        let case = |run: &[_]| ProofFile {
            name: claim.name.clone(),
            parameters: claim.parameters.clone(),
            game: claim.game,
            certificate: Certificate::new(derivations.iter(), run.to_vec()),
        };
        let cases = Vec::from_iter(runs.map(case));
        let theorems = cases.iter().map(Theorem::new).collect::<Result<Vec<_>, _>>()?;
        for theorem in theorems {
            let stem = self.unused_stem(&claim.name);
            self.files.push((format!("Claims/{stem}_value.lean"), theorem.statement(&stem)));
            self.files.push((format!("Proofs/{stem}_value.lean"), theorem.proof(&stem)));
            self.imports += &format!("import Claims.{stem}_value\n");
        }
        Ok(())
    }

    /// The path and text of each file.
    pub fn files(self) -> impl Iterator<Item = (String, String)> {
        let own = [("lakefile.toml", format!("{MARK}\n{LAKEFILE}")), ("Claims.lean", self.imports)];
        let fixed = LIBRARY.iter().map(|&(path, text)| (path, text.into())).chain(own);
        fixed.map(|(path, text)| (path.into(), text)).chain(self.files)
    }

    /// With a suffix such as `_value`, it is a file name and a word that Lean has not reserved.
    fn unused_stem(&mut self, name: &str) -> String {
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut base = words.collect::<Vec<_>>().join("_");
        base.truncate(100);
        if !base.starts_with(|c: char| c.is_ascii_alphabetic()) {
            base.insert_str(0, "claim");
        }
        let mut stem = base.clone();
        for number in 2.. {
            if self.taken.insert(stem.to_lowercase()) {
                break;
            }
            stem = format!("{base}_{number}");
        }
        stem
    }
}
