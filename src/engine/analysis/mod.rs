//! An analysis board: any legal moves from the position of a claim, with what its proofs and its
//! line say at each point.

mod report;
mod targets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self_cell::self_cell;

use super::check::Checked;
use super::document::{Needs, bare_construction};
use super::draw::{look_alike, named};
use super::error::Error;
use super::handle::{Engine, Settings};
use super::load::Input;
use super::wording::{assignments, written};
use crate::arith::{Assignment, Int};
use crate::board::{LazyBoard, Move, Position, Side};
use crate::claim::{Certificate, Claim, Kind};
use crate::elaborate::Construction;
use crate::follow::{Followed, follow_chase, follow_line, follow_proof};
use crate::kernel::Goal;
use crate::ordinal::Ordinal;
use crate::play::Ply;
use crate::rules::Board;
use crate::source::{Diagnostic, Sources};

pub struct Analysis {
    /// The position at the start. If it has a matrix, this lacks most pieces.
    pub construction: Construction,
    /// The values of the claim's parameters.
    pub parameters: Vec<(String, Int)>,
    sources: Arc<Sources>,
    board: Board,
    /// Each move so far, with its text in the language.
    plies: Vec<(Ply, String)>,
    history: History,
}

/// What is followed.
#[derive(Default)]
struct Subject {
    claim: Option<(Claim, Assignment)>,
    certificate: Option<Certificate>,
    lazy: Option<Arc<LazyBoard>>,
}

/// The proof of the upper bound, that of the lower, and the line, for those that there are.
type Followers<'a> = [Option<Followed<'a>>; 3];
type Stack<'a> = Vec<Followers<'a>>;

self_cell!(
    /// The followers at the start, and after each move.
    struct History {
        owner: Subject,
        #[not_covariant]
        dependent: Stack,
    }
);

impl Engine<'_> {
    /// For the file's claim of this number, or else for the position alone. The proofs are those of
    /// a check with no parameter set. Where a lower bound lets Black pick any number, he takes `number`.
    pub fn analysis(
        &self,
        input: &Input,
        claim: Option<usize>,
        checked: Option<&Checked>,
        number: &Int,
    ) -> Result<Analysis, Error> {
        let (sources, subject, construction) = match claim {
            Some(claim) => self.claim_to_analyse(input, claim, checked)?,
            None => {
                let document = self.open(&input.path, Needs::POSITIONS)?;
                let mut loaded = self.select(document, input.position.as_deref())?;
                if loaded.construction.lazy.is_none() {
                    loaded = loaded.whole()?;
                }
                let subject =
                    Subject { lazy: loaded.construction.lazy.clone(), ..Subject::default() };
                (loaded.document.sources, subject, loaded.construction)
            }
        };
        let board = match subject.lazy.clone() {
            Some(lazy) => Board::lazy(&construction.position, lazy),
            None => Board::new(&construction.position),
        }?;
        let named = subject.claim.as_ref().map(|(claim, values)| named(claim, values));
        let parameters = named.unwrap_or_else(|| construction.parameters.clone());
        let history = History::new(subject, |subject| vec![subject.followers(number)]);
        Ok(Analysis { construction, parameters, sources, board, plies: Vec::new(), history })
    }

    fn with_set(&self, set: Vec<(String, Int)>) -> Self {
        Self { settings: Settings { set, ..self.settings.clone() }, ..self.clone() }
    }

    fn claim_to_analyse(
        &self,
        input: &Input,
        number: usize,
        checked: Option<&Checked>,
    ) -> Result<(Arc<Sources>, Subject, Construction), Error> {
        let document = self.with_set(Vec::new()).open(&input.path, Needs::CLAIMS)?;
        let cases = document.claims().nth(number).filter(|_| !document.program.has_errors());
        let cases = cases.ok_or_else(|| document.error(document.program.diagnostics.clone()))?;
        let found = cases.iter().find_map(|claim| Some((claim, self.parameters(claim)?)));
        let (claim, values) = found.ok_or_else(|| {
            let message = format!("this claim does not cover {}", assignments(&self.settings.set));
            document.error([Diagnostic::error(message).label(cases[0].span, "")])
        })?;
        let start = claim.setting.position.instantiate(&values);
        let arguments =
            claim.arguments.iter().map(|(name, it)| (name.clone(), it.evaluate(&values)));
        let built = self.with_set(arguments.collect()).open(&input.path, Needs::POSITIONS)?;
        let construction =
            match built.program.positions.into_iter().rfind(|it| it.name == claim.name) {
                Some(built) if built.lazy.is_some() => built,
                Some(built) if !built.is_whole => {
                    return Err(Error::NotUnfolded { position: built.name });
                }
                Some(built) if look_alike(&start, &built.position) => built,
                // A claim may be about a gadget.
                _ => bare_construction(&claim.name, start),
            };
        let judgement =
            checked.and_then(|it| it.judgements.iter().find(|it| it.span == claim.span));
        let subject = Subject {
            claim: Some((claim.clone(), values)),
            certificate: judgement.and_then(|it| it.proof()).map(|it| it.certificate),
            lazy: construction.lazy.clone(),
        };
        Ok((document.sources.clone(), subject, construction))
    }
}

impl Subject {
    fn followers(&self, number: &Int) -> Followers<'_> {
        let [upper, lower] = Side::BOTH.map(|side| self.proof_for(side, number));
        [upper, lower, self.claim.as_ref().and_then(|(claim, values)| follow_line(claim, values))]
    }

    /// The proof that has this side's moves.
    fn proof_for(&self, side: Side, number: &Int) -> Option<Followed<'_>> {
        let ((claim, values), certificate) = self.claim.as_ref().zip(self.certificate.as_ref())?;
        if let Some((chase, proof)) = &certificate.chase {
            let has_bounds = claim.kind != Kind::Encodes;
            return follow_chase((chase, proof), self.lazy.as_deref(), side, number)
                .filter(|_| has_bounds);
        }
        // Each case of the claim has conclusions of its own.
        let own = claim.setting.statement(&Goal::Legal).ok()?;
        let statement = certificate.conclusions.iter().find(|it| {
            let is_for_side = match it.goal {
                Goal::AtMost(_) => side == Side::White,
                _ => side == Side::Black && it.goal.is_on_values(),
            };
            is_for_side && it.given == own.given && it.pattern == own.pattern
        })?;
        let parameters = claim.setting.parameters.iter().map(|var| values.get(*var)).collect();
        Some(follow_proof(certificate, statement, parameters, number.clone()))
    }
}

impl Analysis {
    /// Takes moves back and plays others, until the game is this one. It stops before an illegal move.
    pub fn go_to(&mut self, moves: &[Move]) -> Result<(), Error> {
        let pairs = self.plies.iter().zip(moves);
        let shared = pairs.take_while(|((ply, _), play)| ply.play == **play).count();
        self.plies.drain(shared..).for_each(|_| self.board.undo());
        self.history.with_dependent_mut(|_, stack| stack.truncate(shared + 1));
        moves[shared..].iter().try_for_each(|play| self.play(play))
    }

    pub fn play(&mut self, play: &Move) -> Result<(), Error> {
        let play = &self.board.promoting(play);
        let (piece, text) = (self.board.get(&play.from), written(&self.board, play));
        let takes = self.board.play(play).map_err(|why| Error::IllegalMove(why.to_string()));
        let check = self.board.in_check(self.board.turn());
        self.is_exact()?;
        let (takes, board) = (takes?, &self.board);
        let piece = piece.ok_or_else(|| Error::NoPiece { square: play.from.clone() })?;
        self.history.with_dependent_mut(|_, stack| {
            let after = stack[stack.len() - 1].each_ref().map(|it| {
                Some(it.clone()?.and_then(|follower| follower.after(board, piece, play)))
            });
            stack.push(after);
        });
        let (choices, value) = (Vec::new(), Ordinal::ZERO);
        self.plies.push((Ply { piece, play: play.clone(), takes, check, choices, value }, text));
        Ok(())
    }

    /// Fails once a matrix has been asked about squares past its limits. Then it is of no more use.
    pub fn is_exact(&self) -> Result<(), Error> {
        Ok(self.construction.lazy.iter().try_for_each(|it| it.is_exact())?)
    }

    /// The position now.
    pub fn position(&self) -> Result<Position, Error> {
        match self.construction.is_whole {
            true => Ok(self.board.position()),
            false => Err(Error::NotUnfolded { position: self.construction.name.clone() }),
        }
    }
}
