//! The rules on values. Each concludes that the goal holds of every board of the case.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::case::{Case, Checked, require};
use super::pattern::arguments;
use super::{
    Bound, Constraint, Formula, Gait, Goal, Kind, Linear, Listing, Proof, Rejection, Side,
    Statement,
};

pub struct Checker<'a> {
    pub lemmas: &'a [Arc<Statement>],
    /// The lemmas that were used, each with whether a move had been made by then.
    pub used: RefCell<BTreeSet<(usize, bool)>>,
}

impl Case {
    /// That the goal mentions only variables that exist.
    pub fn knows_goal(&self, goal: &Goal) -> Checked {
        match goal {
            Goal::AtMost(bound) | Goal::AtLeast(bound) => {
                require(bound.0.len() <= Bound::MAX_EXPONENT + 1, Rejection::Malformed)?;
                self.knows(&bound.0)
            }
            Goal::Locks(region) | Goal::Confines(_, region) => self.knows_region(region),
            Goal::Seals { from, to, .. } => self.knows_region(from).and(self.knows_region(to)),
            Goal::NoValue | Goal::Legal | Goal::Illegal | Goal::NotStalemated => Ok(()),
        }
    }

    /// Whether the goal asks for one good move of the side to move, and not for all.
    pub fn chooses(&self, goal: &Goal) -> bool {
        match goal {
            Goal::AtMost(_) => self.turn == Side::White,
            Goal::AtLeast(_) | Goal::NoValue => self.turn == Side::Black,
            _ => *goal == Goal::NotStalemated,
        }
    }

    /// The same boards with the other side to move.
    pub fn passed(&self) -> Self {
        Self { turn: !self.turn, ..self.clone() }
    }
}

impl Checker<'_> {
    pub fn prove(&self, case: &Case, goal: &Goal, proof: &Proof) -> Checked {
        case.split(proof, &|case, proof| self.rule(case, goal, proof))
    }

    fn rule(&self, case: &Case, goal: &Goal, proof: &Proof) -> Checked {
        let (is_black, is_chess) = (case.turn == Side::Black, case.rules.jumps().is_none());
        match (proof, goal) {
            // Premise: a step never leaves the enclosure. See `seals`.
            (Proof::Enclosure(inside), Goal::Seals { piece, from, to }) => {
                case.seals(*piece, [from, to, inside])
            }
            // Premise: no move of the side to move ends on the other king. That is what legal means.
            (Proof::Safe(listings), Goal::Legal) => Gait::all(case.rules, case.turn, Kind::Attack)
                .try_for_each(|gait| {
                    let has_piece = |from: &_| case.pattern.may(from, gait.piece());
                    case.list(&gait, listings, &has_piece, &|_, _| Err(Rejection::WrongRule))
                }),
            (_, Goal::Legal | Goal::Seals { .. }) => Err(Rejection::WrongRule),

            // Premise: the side to move attacks the other king. The remaining goals hold of such boards.
            (Proof::Illegal(attack), _) if is_chess => case.sure(Kind::Attack, attack).map(drop),

            // Premise: the bound is at most 0, or 1 if White is to move. White needs a move to win.
            (Proof::Trivial, Goal::AtLeast(_)) => {
                case.refute(&goal.is_not_trivial(case.turn), Rejection::WeakBound)
            }
            // In draughts a side with no move has lost.
            (Proof::Trivial, Goal::NotStalemated) if !is_chess => Ok(()),

            // Premises: a stronger goal, and that it is stronger.
            (Proof::Weaken(stronger, proof), _) if goal.is_on_values() => {
                require(stronger.is_on_values(), Rejection::WrongRule)?;
                case.knows_goal(stronger)?;
                case.refute(&goal.unmet_by(stronger), Rejection::WeakBound)?;
                self.prove(case, stronger, proof)
            }
            // Premises: the terms below ω^e are at most 0, and each approximation is a lower bound.
            // An ordinal below the bound is below one of those.
            (Proof::Limit(exponent, proof), Goal::AtLeast(bound)) => {
                require((1..=Bound::MAX_EXPONENT).contains(exponent), Rejection::Malformed)?;
                case.refute(
                    &bound.below(*exponent).exceeds(&Bound::default()),
                    Rejection::WeakBound,
                )?;
                let mut case = case.clone();
                let count = case.variable();
                let goal = Goal::AtLeast(bound.approximation(*exponent, count));
                self.prove(&case.assuming(&[Constraint::at_least(count, 0)])?, &goal, proof)
            }
            (Proof::Use(number, forms), _) if goal.is_on_values() => {
                self.apply(case, goal, *number, forms)
            }

            // Premises: the move can be made, leaves its king safe, and the goal holds after it.
            (Proof::Move { play, legal, next }, _) if case.chooses(goal) => {
                let gait = case.sure(Kind::Plain, play)?;
                case.refute(&case.must_jump(), Rejection::MissedJump)?;
                let after = case.moved(&gait, &play.from, &play.length);
                self.prove(&after, &Goal::Legal, legal)?;
                self.go_on(&after, goal, next)
            }
            // The same for the move that a table has, whichever that is.
            (Proof::Attack(outcomes), _) if goal.is_on_values() && case.chooses(goal) => {
                let cases = case.attacks()?;
                require(cases.len() == outcomes.len(), Rejection::MissingCase)?;
                cases.iter().zip(outcomes).try_for_each(|(after, [legal, next])| {
                    self.prove(after, &Goal::Legal, legal)?;
                    self.go_on(after, goal, next)
                })
            }
            // The same for a jump.
            (Proof::Jump { role, from, legs, next }, _) if case.chooses(goal) => {
                self.go_on(&case.after(case.jump(*role, from, legs)?), goal, next)
            }
            // Premise: the goal holds after each move. If White has none, he has no win.
            (Proof::Every(moves), Goal::AtLeast(_) | Goal::NoValue) if !is_black => {
                self.every(case, goal, moves)
            }
            // Premises: Black is not stalemated, and the bound is an ordinal that holds after each move.
            // The value is the supremum of the values after his moves, which is 0 if he is mated.
            (Proof::Loses { alive, moves }, Goal::AtMost(bound)) if is_black => {
                case.refute(&bound.has_negative(), Rejection::NegativeBound)?;
                self.prove(case, &Goal::NotStalemated, alive)?;
                self.every(case, goal, moves)
            }
            // Premises: Black is not in check, and has no legal move. The game is drawn.
            (Proof::Stalemate { legal, moves }, Goal::AtLeast(_) | Goal::NoValue)
                if is_black && is_chess =>
            {
                self.prove(&case.passed(), &Goal::Legal, legal)?;
                self.every(case, &Goal::Illegal, moves)
            }
            // Premise: the side to move is in check. Then it has a move or is mated.
            (Proof::Check(proof), Goal::NotStalemated) => {
                self.prove(&case.passed(), &Goal::Illegal, proof)
            }

            (Proof::Every(moves), Goal::Locks(region)) => case.locks(region, moves),
            (Proof::Every(moves), Goal::Confines(pieces, region)) => {
                case.confines(*pieces, region, moves)
            }
            // Premise: the goal holds where more is known of the same boards.
            _ if goal.is_on_values() => {
                let (case, next) = case.learn(proof)?.ok_or(Rejection::WrongRule)?;
                self.prove(&case, goal, next)
            }
            _ => Err(Rejection::WrongRule),
        }
    }

    /// What must hold after a move for the goal to hold before it.
    fn go_on(&self, after: &Case, goal: &Goal, proof: &Proof) -> Checked {
        match goal {
            Goal::NotStalemated => Ok(()),
            _ => self.prove(after, &goal.after(!after.turn), proof),
        }
    }

    fn every(&self, case: &Case, goal: &Goal, moves: &[Listing]) -> Checked {
        case.every_move(moves, &|_| Formula::TRUE, &|after, _, proof| {
            self.go_on(after, goal, proof)
        })
    }

    /// Premises: a lemma, whose conditions hold for these arguments, whose goal is enough, and whose
    /// pattern, families and fight every board here fits. `conclude` sees to it that the lemma is true.
    fn apply(&self, case: &Case, goal: &Goal, number: usize, forms: &[Linear]) -> Checked {
        let lemma = self.lemmas.get(number).ok_or(Rejection::UnprovedLemma)?;
        let is_alike =
            lemma.rules == case.rules && lemma.turn == case.turn && lemma.goal.is_on_values();
        require(is_alike, Rejection::WrongRule)?;
        require(forms.len() == lemma.parameters as usize, Rejection::Malformed)?;
        case.knows(forms)?;
        let put = arguments(forms);
        let given = Formula::all(lemma.given.iter().map(|row| row.substitute(&put)));
        case.refute(&!given, Rejection::UnmetCondition)?;
        case.refute(&goal.unmet_by(&lemma.goal.substitute(&put)), Rejection::WeakBound)?;
        case.fits(&lemma.pattern.instance(forms))?;
        for family in lemma.families.iter() {
            let [anchors, budget] = case.lacks(&family.instance(forms));
            case.refute(&anchors, Rejection::NoCell)?;
            case.refute(&budget, Rejection::WeakBound)?;
        }
        if let Some(fight) = &lemma.fight {
            let unmet = fight.substitute(&put).unmet_by(case.fight.as_deref());
            case.refute(&unmet, Rejection::NoFight)?;
        }
        self.used.borrow_mut().insert((number, case.has_moved));
        Ok(())
    }
}
