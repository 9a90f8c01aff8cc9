//! That a line can be played as written, for all values of its variables.

use super::stops::{Stop, Turn};
use super::threat::{Ending, Trial};
use super::value::Value;
use crate::arith::Facts;
use crate::board::{Contents, Side};
use crate::claim::{End, Fault, LineMove, Site, Threat};
use crate::ordinal::{Formula, exceeds};
use crate::symbolic::{Flaw, SymbolicBoard};

/// A case in which something may be wrong. Only a replay can show that it is.
pub struct Doubt {
    pub site: Site,
    pub what: String,
    pub facts: Facts,
}

fn doubts(site: &Site, what: &str, cases: impl IntoIterator<Item = Facts>) -> Vec<Doubt> {
    cases
        .into_iter()
        .take(3)
        .map(|facts| Doubt { site: site.clone(), what: what.into(), facts })
        .collect()
}

/// What may be wrong at a stop, leaving other moves aside.
pub fn at_stop(stop: &Stop) -> Vec<Doubt> {
    match stop {
        Stop::Turn(turn) => of_move(&turn.scene, &turn.facts, turn.play, true),
        Stop::Carried { site, facts, scene, piece, point } => {
            let what =
                format!("the {piece} that the loop carries is in its place when the loop starts");
            doubts(site, &what, scene.cases(facts, point, !Contents::from(*piece)))
        }
        Stop::Pass { site, facts, scene, side } => {
            let what = format!("{} is not in check, and so may pass", side.player());
            doubts(
                site,
                &what,
                scene.checks(facts, *side).into_iter().map(|check| check.piece.facts),
            )
        }
        Stop::End { end: End::Mate(site), facts, scene, side } => {
            of_mate(site, scene, facts, *side)
        }
        Stop::End { .. } => Vec::new(),
    }
}

fn of_move(scene: &SymbolicBoard, facts: &Facts, play: &LineMove, marks: bool) -> Vec<Doubt> {
    let expected = match (marks, play.takes) {
        (false, _) => Contents::ANY,
        (true, false) => Contents::EMPTY,
        (true, true) => !Contents::EMPTY,
    };
    let flaws =
        scene.flaws(facts, &play.symbolic(), expected).into_iter().flat_map(|(case, flaw)| {
            let what = match flaw {
                Flaw::NoPiece => &format!("there is a {} to move", play.piece),
                Flaw::Shape => &format!("a {} moves that way", play.piece),
                Flaw::Blocked => "the way is clear",
                Flaw::Target if play.takes => "there is a piece to take",
                Flaw::Target => "the square moved to is empty",
                Flaw::MustJump => "no jump is compulsory",
                Flaw::MustContinue => "the jump cannot go on",
                Flaw::KingAttacked => "the move leaves its own king safe",
            };
            doubts(&play.site, what, [case])
        });
    let mut found: Vec<_> = flaws.take(3).collect();
    if found.is_empty() && marks && play.check {
        let after = scene.after(facts, &play.symbolic());
        found = doubts(&play.site, "the move gives check", after.not_in_check(facts, !play.side()));
    }
    found
}

fn of_mate(site: &Site, scene: &SymbolicBoard, facts: &Facts, side: Side) -> Vec<Doubt> {
    let what = format!("{} is mated", scene.game.player(side));
    doubts(site, &what, scene.not_mated(facts, side))
}

/// That a threat mates if it is ignored, is faster than White's own line, whose value without
/// answers to threats is `own`, and fails against the reply and its defence.
pub fn of_threat(turn: &Turn, threat: &Threat, own: Option<&Value>) -> Result<Vec<Doubt>, Fault> {
    let (defender, mut found) = (turn.play.side(), Vec::new());
    let attacks = threat.attacks(defender)?;
    let races = threat.races(turn.play)?;
    for race in races.iter().filter_map(|race| race.without_reply(&attacks)) {
        let facts = turn.facts.and(race.when.iter().cloned());
        let works = facts.map_or(Vec::new(), |facts| defence_works(turn, &race, facts));
        found.extend(doubts(
            &turn.play.site,
            &format!("the defence to `{}` fails without the reply", threat.name),
            works,
        ));
    }
    for trial in attacks.iter().chain(&races) {
        found.extend(
            turn.facts
                .and(trial.when.iter().cloned())
                .map_or(Vec::new(), |facts| of_trial(turn, trial, &facts)),
        );
    }
    for attack in &attacks {
        let (Some(own), Some(facts)) = (own, turn.facts.and(attack.when.iter().cloned())) else {
            continue;
        };
        // White moves first, so he wins a race of equal lengths.
        let needed = Formula::finite(
            i64::try_from(attack.moves_of(!defender).count()).unwrap_or(i64::MAX - 1) + 1,
        );
        let near = match own.cases(&facts) {
            Ok(cases) => {
                cases.iter().flat_map(|(case, left)| exceeds(case, &needed, left)).collect()
            }
            Err(_) => vec![facts],
        };
        found.extend(doubts(
            &turn.play.site,
            &format!("`{}` is faster than White's own line", threat.name),
            near,
        ));
    }
    Ok(found)
}

/// The cases in which a defence may stop the attack, or mate first. It fails where one of its moves
/// cannot be played, and where the attack mates all the same.
fn defence_works(turn: &Turn, race: &Trial, facts: Facts) -> Vec<Facts> {
    let (defender, mut scene) = (turn.play.side(), turn.scene.clone());
    let (mut cases, mut works) = (vec![facts.clone()], Vec::new());
    let rest = if let Ending::Breaks(rest) = &race.outcome { &rest[..] } else { &[] };

    for play in race.plays.iter().map(|(play, _)| play).chain(rest) {
        let (motion, before) = (play.symbolic(), scene.clone());
        scene = scene.after(&facts, &motion);
        if play.side() != defender {
            let flaws = cases.iter().flat_map(|case| before.flaws(case, &motion, Contents::ANY));
            works.extend(flaws.map(|(case, _)| case));
            continue;
        }
        let allowed: Vec<_> = cases.iter().flat_map(|case| before.allows(case, &motion)).collect();
        cases = allowed.iter().flat_map(|case| scene.not_in_check(case, defender)).collect();
        if cases.is_empty() {
            break;
        }
    }

    for case in &cases {
        match race.outcome {
            Ending::Mated(side) => works.extend(
                scene.loses_if_stuck(case, side).iter().flat_map(|case| scene.stuck(case, side)),
            ),
            Ending::Breaks(_) => works.extend(scene.not_mated(case, defender).take(1)),
        }
    }
    works
}

fn of_trial(turn: &Turn, trial: &Trial, facts: &Facts) -> Vec<Doubt> {
    let (mut scene, mut to_move) = (turn.scene.clone(), turn.play.side());
    for &(play, marks) in &trial.plays {
        let checks = if play.side() == to_move { Vec::new() } else { scene.checks(facts, to_move) };
        let what = format!("{} is not in check, and so may pass", to_move.player());
        let mut found =
            doubts(&play.site, &what, checks.into_iter().map(|check| check.piece.facts));
        found.extend(of_move(&scene, facts, play, marks));
        if !found.is_empty() {
            return found;
        }
        (scene, to_move) = (scene.after(facts, &play.symbolic()), !play.side());
    }
    match &trial.outcome {
        Ending::Mated(side) => of_mate(trial.site, &scene, facts, *side),
        Ending::Breaks(rest) => {
            let mut cases = vec![facts.clone()];
            for play in rest {
                cases =
                    cases.iter().flat_map(|case| scene.allows(case, &play.symbolic())).collect();
                scene = scene.after(facts, &play.symbolic());
            }
            doubts(&turn.play.site, "the reply parries the threat", cases)
        }
    }
}
