//! Better moves than a line's, which the prover confirms, and what they break.

use super::attacker::RefutationGoal;
use super::target::Target;
use crate::arith::{Assignment, Constraint, Facts, Int};
use crate::board::{Move, Side, Square};
use crate::claim::{Fault, Kind, path};
use crate::line::{Part, Turn, Value};
use crate::ordinal::{Formula, Ordinal, exceeds};
use crate::play::Replay;
use crate::prove::{Goal, Prover};
use crate::rules::Board;
use crate::solve::Scout;
use crate::solve::mate::{Exhaustive, Finite, Ruling, run};
use crate::symbolic::SymbolicBoard;

/// The longest mate that is sought, and the steps for checking what is found.
const MOVES: usize = 64;
const STEPS: u64 = 300_000;
/// The moves next to the action that are tried for a longer defence, the steps for each, and the
/// most moves that White may have left.
const NEAR_MOVES: usize = 6;
const NEAR_STEPS: u64 = 30_000;
const NEAR_MATE: usize = 6;

impl Target<'_, '_, '_> {
    /// The error is a better move that breaks a mark or the line's value. Any other is a note.
    pub fn try_turn(
        &self,
        replay: &Replay,
        turn: &Turn,
        given: &Facts,
    ) -> Result<Option<Fault>, Fault> {
        let (play, played) = (turn.play, replay.cursor.concrete(turn.play));
        let ask = |hope: RefutationGoal| {
            let found = self.attacker.better(&replay.board, &played, hope, self.options.effort);
            found.filter(|line| line.first().is_some_and(|first| *first != played))
        };
        let fault = |what: String, line: Vec<Move>| {
            let Move { from, to, .. } = line[0].clone();
            let message = format!(
                "{} has a better move: {} {what}",
                replay.board.game().player(play.side()),
                path(&line[0])
            );
            let fault =
                replay.fault(&play.site, message, Some(played.clone()), line, vec![from, to]);
            // The other side may have gone wrong first, and then the position's value is untouched.
            match replay.moves.is_empty() {
true => fault,
false => fault.note("this is a fault of the line; the claim may still be true, if an earlier move of the line is a mistake too"),
}
        };
        if play.side() == Side::Black {
            let Some(line) = ask(RefutationGoal::Escape).filter(|line| {
                self.confirms(replay, &line[0], &Goal::NoValue, line.len() - 1, STEPS)
            }) else {
                let longer = self.longer_defence(replay, &played);
                return longer.map_or(Ok(None), |(play, moves)| {
                    Err(fault(format!("lasts more than {moves}"), vec![play]))
                });
            };
            let winner = replay.board.game().player(Side::White);
            let fault = fault(format!("leaves {winner} no win"), line);
            return if self.claim.kind == Kind::AtLeast && !play.forced {
                Ok(Some(fault))
            } else {
                Err(fault)
            };
        }
        let left = self.walk.value.after_turn(turn).evaluate(&replay.cursor.values).ok();
        let left = left.and_then(|left| left.as_finite()?.to_usize()).filter(|_| !play.forced);
        let Some(line) = Some(left.map_or(MOVES, |left| left.min(MOVES)))
            .filter(|most| *most > 0)
            .and_then(|most| ask(RefutationGoal::Mate(most)))
        else {
            return Ok(None);
        };
        let moves = i64::try_from(line.len().div_ceil(2)).unwrap_or(i64::MAX);
        if left.is_some_and(|left| line.len().div_ceil(2) > left)
            || !(self.confirms_quickly(replay, &line)
                || self.confirms(
                    replay,
                    &line[0],
                    &Goal::AtMost(Formula::finite(moves - 1)),
                    line.len() - 1,
                    STEPS,
                ))
        {
            return Ok(None);
        }
        let (plies, fault) = (line.len(), fault(format!("mates in {moves}"), line));
        if play.forced {
            return Err(fault.note("so the move is not forced"));
        }
        match self.folded(replay, turn, given, moves, plies) {
            Some(value) => Err(fault.note(format!("with it, the line is worth at most {value}"))),
            None => Ok(Some(fault)),
        }
    }

    /// Whether the first of White's moves mates as soon as the line does, by checks or among few pieces.
    fn confirms_quickly(&self, replay: &Replay, line: &[Move]) -> bool {
        let (mut board, effort) = (replay.board.fork(), self.options.effort);
        let (Ok(depth), Ok(_)) = (u32::try_from((line.len() - 1) / 2), board.play(&line[0])) else {
            return false;
        };
        let (none, mut asked) = (Move::new(Square::default(), Square::default()), 0..MOVES);
        let mut choose = |board: &Board, left: u32| {
            asked.next()?;
            self.attacker
                .better(board, &none, RefutationGoal::Mate(left as usize), effort)?
                .into_iter()
                .next()
        };
        run::confirm(&mut board, depth, &mut choose).is_some()
            || Exhaustive::new(&board.position()).is_some_and(|mut finite| {
                let left = std::cell::Cell::new(STEPS.saturating_mul(effort));
                let go_on = |tried| left.replace(left.get().saturating_sub(tried)) > 0;
                finite.rule(depth, &go_on).is_ok_and(Ruling::mates)
            })
            || Finite::new(&board.position(), true).is_some_and(|mut finite| {
                let ruling =
                    finite.rule(depth, &*self.attacker.guide(STEPS.saturating_mul(effort)));
                ruling.is_ok_and(|ruling| ruling.is_some_and(Ruling::mates))
            })
    }

    /// A capture or a check after which White needs more moves than a finite claim leaves him.
    fn longer_defence(&self, replay: &Replay, played: &Move) -> Option<(Move, String)> {
        let claimed = self.claim.value.evaluate(&replay.cursor.values).as_finite()?.to_usize()?;
        let so_far =
            (replay.moves.len() + usize::from(self.claim.setting.position.turn == Side::White)) / 2;
        let is_bounded = matches!(self.claim.kind, Kind::Exactly | Kind::AtMost);
        let left = claimed.checked_sub(so_far).filter(|left| is_bounded && *left <= NEAR_MATE)?;
        let (goal, mut board) =
            (Goal::AtLeast(Formula::finite(i64::try_from(left).ok()? + 1)), replay.board.fork());
        let checks = Scout::new(replay.board.fork(), u64::MAX).checks();
        let near = self.captures_of_needed(replay).into_iter().chain(checks);
        let mut legal = near.filter(|play| play != played && board.is_legal(play)).take(NEAR_MOVES);
        let found = legal.find(|play| self.confirms(replay, play, &goal, 2 * left, NEAR_STEPS))?;
        Some((found, format!("{left} move{}", if left == 1 { "" } else { "s" })))
    }

    /// Whether the goal is proved for the position after the move, looking so many plies ahead.
    fn confirms(
        &self,
        replay: &Replay,
        play: &Move,
        goal: &Goal,
        plies: usize,
        steps: u64,
    ) -> bool {
        let (mut board, facts) = (replay.board.fork(), self.options.facts());
        board.play(play).is_ok() && {
            let scene = SymbolicBoard::of(&board.position(), &[], &facts);
            let search = || Prover::new(&[]).doubts(&scene, &facts, board.turn(), goal, plies);
            facts.meter().within(steps.saturating_mul(self.options.effort), search).is_empty()
        }
    }

    /// What the line is worth if White mates in `moves` at this turn, if that is less than is claimed.
    fn folded(
        &self,
        replay: &Replay,
        turn: &Turn,
        given: &Facts,
        moves: i64,
        plies: usize,
    ) -> Option<String> {
        if !matches!(self.claim.kind, Kind::Exactly | Kind::AtLeast) {
            return None;
        }
        let is_short =
            |value: &Ordinal, values: &Assignment| *value < self.claim.value.evaluate(values);
        if replay.cursor.chosen.is_empty() {
            let so_far = i64::try_from(replay.moves.len() / 2).ok()?;
            let value = Ordinal::finite(Int::new(so_far) + moves);
            return is_short(&value, &replay.cursor.values).then(|| value.to_string());
        }
        // Black may have chosen otherwise, so the mate counts only where it is proved for the choices.
        let first_rounds = turn.within.iter().filter_map(|(_, part)| match part {
            Part::Loop { rounds, .. } => Some(Constraint::equal(rounds.index, &rounds.from)),
            _ => None,
        });
        let (facts, goal) = (turn.facts.and(first_rounds)?, Goal::AtMost(Formula::finite(moves)));
        let search = || Prover::new(&[]).doubts(&turn.scene, &facts, Side::White, &goal, plies);
        let doubts = facts.meter().within(STEPS.saturating_mul(self.options.effort), search);
        let usual = self.walk.value.before_turn(turn);
        let instead = doubts.iter().fold(Value::count(moves), |short, doubt| {
            let unless =
                |inner: Value, test| Value::Split(test, inner.into(), short.clone().into());
            doubt.since(&facts).into_iter().fold(usual.clone(), unless)
        });
        let value = self.walk.value.cut(self.walk.trace, turn.play, &instead)?;
        let cases = value.cases(given).ok()?;
        let mut short =
            cases.iter().flat_map(|(case, value)| exceeds(case, &self.claim.value, value));
        let values = short.find_map(|case| case.example(&self.claim.setting.parameters))?;
        is_short(&value.evaluate(&values).ok()?, &values)
            .then(|| value.show(given, &self.claim.setting.names))
    }
}
