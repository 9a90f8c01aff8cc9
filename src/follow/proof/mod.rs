//! A proof of a bound, read as a strategy. The kernel takes every case of each rule, and this takes
//! the one that the board is in. It makes variables in the kernel's order, and gives each its value.

mod cells;
mod context;
mod fight;
mod moves;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::legs::is_same;
use super::{Followed, Follower, GameValue, Stop};
use crate::arith::{Int, Linear};
use crate::board::{Move, Piece, Side};
use crate::claim::{Certificate, Derivation};
use crate::kernel::{Bound, Goal, Proof, Statement};
use crate::ordinal::Ordinal;
use crate::rules::Board;
use context::Context;

#[derive(Clone)]
struct ProofFollower<'a> {
    derivations: Rc<FxHashMap<*const Statement, &'a Derivation>>,
    /// What is taken where a lower bound lets Black pick any number.
    number: Int,
    lemmas: &'a [Arc<Statement>],
    context: Context<'a>,
    /// With numbers for its variables.
    goal: Goal,
    /// The best of the lower bounds that were met at this position.
    at_least: Option<GameValue>,
    /// Once it is settled, this is a rule about the next move.
    proof: &'a Proof,
}

/// Starts at one of the certificate's statements, with these values for its parameters.
pub fn follow_proof<'a>(
    certificate: &'a Certificate,
    statement: &Arc<Statement>,
    parameters: Vec<Int>,
    number: Int,
) -> Followed<'a> {
    let each = certificate.derivations.iter().map(|it| (Arc::as_ptr(&it.statement), &**it));
    let mut follower = ProofFollower {
        derivations: Rc::new(each.collect()),
        number,
        lemmas: &[],
        context: Context::new(statement.rules.dimensions),
        goal: Goal::Legal,
        at_least: None,
        proof: &Proof::Trivial,
    };
    let proof = follower.enter(statement, parameters)?;
    Ok(Rc::new(follower.settled(proof)?))
}

impl<'a> ProofFollower<'a> {
    fn enter(&mut self, lemma: &Arc<Statement>, arguments: Vec<Int>) -> Result<&'a Proof, Stop> {
        let derivation = *self.derivations.get(&Arc::as_ptr(lemma)).ok_or(Stop::Uncovered)?;
        self.context.restart(arguments);
        self.lemmas = &derivation.lemmas;
        self.aim_at(&lemma.goal);
        Ok(&derivation.proof)
    }

    fn aim_at(&mut self, goal: &Goal) {
        self.goal = goal.substitute(&|var| Some(self.context.value(var).into()));
        self.at_least = self.at_least.take().max(match &self.goal {
            Goal::AtLeast(bound) => Some(GameValue::Ordinal(ordinal(bound))),
            Goal::NoValue => Some(GameValue::NoValue),
            _ => None,
        });
    }

    /// Follows the rules that make no move.
    fn settled(mut self, mut proof: &'a Proof) -> Result<Self, Stop> {
        loop {
            proof = match (self.context.learn(proof)?, self.goal.clone()) {
                (Proof::Weaken(goal, next), _) => {
                    self.aim_at(goal);
                    next
                }
                (Proof::Limit(exponent, next), Goal::AtLeast(bound)) => {
                    let count = self.context.variable(self.number.clone());
                    self.aim_at(&Goal::AtLeast(bound.approximation(*exponent, count)));
                    next
                }
                (Proof::Use(number, forms), _) => {
                    let lemma = self.lemmas.get(*number).ok_or(Stop::Uncovered)?;
                    self.enter(lemma, self.context.values_of(forms))?
                }
                (proof, _) => return Ok(Self { proof, ..self }),
            }
        }
    }

    /// At the proof for what follows a move of this side.
    fn moved(&self, side: Side, context: Context<'a>, next: &'a Proof) -> Result<Self, Stop> {
        let mut follower = Self { context, at_least: None, ..self.clone() };
        follower.aim_at(&self.goal.after(side));
        follower.settled(next)
    }

    /// The side that the proof has moves for.
    fn side(&self) -> Side {
        if matches!(self.goal, Goal::AtMost(_)) { Side::White } else { Side::Black }
    }

    /// The proof's own move, and where it stands after that.
    fn own_move(&self) -> Option<(Move, Result<Self, Stop>)> {
        let mut context = self.context.clone();
        let (play, next) = context.own_move(self.proof)?;
        Some((play, self.moved(self.side(), context, next)))
    }
}

impl<'a> Follower<'a> for ProofFollower<'a> {
    /// An upper bound is sure to be an ordinal only at Black's turns.
    fn value(&self) -> Option<GameValue> {
        let Goal::AtMost(bound) = &self.goal else { return self.at_least.clone() };
        let Some((_, after)) = self.own_move() else {
            return Some(GameValue::Ordinal(ordinal(bound)));
        };
        let Goal::AtMost(rest) = after.ok()?.goal else { return None };
        Some(GameValue::Ordinal(ordinal(&rest).successor()))
    }

    fn answer(&self) -> Option<Move> {
        self.context.clone().own_move(self.proof).map(|(play, _)| play)
    }

    fn after(&self, board: &Board, piece: Piece, play: &Move) -> Followed<'a> {
        Ok(Rc::new(match (self.proof, self.own_move()) {
            (_, Some((own, after))) if is_same(board.game(), &own, play) => after?,
            (_, Some(_)) => return Err(Stop::Left),
            (Proof::Every(moves) | Proof::Loses { moves, .. }, _) => {
                let mut context = self.context.clone();
                let next = context.any_move(moves, board, piece, play)?;
                self.moved(!self.side(), context, next)?
            }
            (Proof::Trivial, _) => return Err(Stop::Ended),
            _ => return Err(Stop::Uncovered),
        }))
    }
}

/// The least ordinal that is not below the bound: ω·2 - 3 comes to ω·2.
fn ordinal(bound: &Bound) -> Ordinal {
    let terms = bound.0.iter().map(Linear::constant).zip(0..).collect::<Vec<(&Int, i64)>>();
    let kept = terms.into_iter().rev().take_while(|(by, _)| !by.is_negative());
    kept.fold(Ordinal::ZERO, |sum, (by, exponent)| {
        &sum + &Ordinal::term(Ordinal::finite(exponent), by.clone())
    })
}
