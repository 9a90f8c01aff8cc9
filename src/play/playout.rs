//! A line played out, with its value counting down.

use rustc_hash::FxHashSet;

use super::cursor::{Event, Policy, Wishes};
use super::line_values::LineValues;
use super::replay::Replay;
use crate::arith::{Assignment, Int};
use crate::board::{Move, Piece, Position};
use crate::claim::{Claim, End, Fault, Site, Step};
use crate::ordinal::Ordinal;

/// A line played out for particular choices.
#[derive(Clone, Debug)]
pub struct Playout {
    pub start: Position,
    /// The value of the line at the start.
    pub value: Ordinal,
    pub plies: Vec<Ply>,
    /// Whether it ends in mate, rather than just stopping.
    pub mate: bool,
}

#[derive(Clone, Debug)]
pub struct Ply {
    pub piece: Piece,
    pub play: Move,
    pub takes: Option<Piece>,
    pub check: bool,
    /// The choices that this move shows.
    pub choices: Vec<(String, Int)>,
    /// The value of the rest of the line, after this move.
    pub value: Ordinal,
}

/// Plays a claim's line on the concrete board. Black's choices are those that are `chosen` by name, and
/// then the smallest or, given a seed, random small ones. It stops early after `until` plies.
pub fn play(
    claim: &Claim,
    parameters: &Assignment,
    chosen: &[(String, Int)],
    seed: Option<u64>,
    until: usize,
    max_plies: usize,
) -> Result<Playout, Fault> {
    let (setting, site) = (&claim.setting, &Site::from(claim.span));
    let line =
        claim.line.as_ref().ok_or_else(|| Fault::at(site, "this claim has no line to play"))?;
    if !setting.given.iter().all(|row| row.holds(parameters)) {
        return Err(Fault::at(site, "these values of the parameters break the `where`"));
    }
    let values = LineValues::of(claim)?;
    let unknown = |reason| Fault::at(site, format!("the line's value is unknown, since {reason}"));
    let policy =
        seed.map_or(Policy::Smallest, |seed| Policy::Random(fastrand::Rng::with_seed(seed)));
    let mut replay = Replay::new(setting, line, parameters, policy, max_plies)
        .ok_or_else(|| Fault::at(site, "the position is too hard to look up"))?;
    let value = values.at_start(parameters).map_err(unknown)?;
    // Counting needs no board, so a play that is too long is refused at once.
    let too_long = || {
        Fault::at(site, format!("the play is longer than the limit of {max_plies} plies"))
            .note("raise it with --max-plies")
    };
    let mut choices = FxHashSet::default();
    line.visit(
        &mut |step| {
            if let Step::Choose(choice) = step {
                choices.insert(setting.names.of(choice.var));
            }
        },
        &mut |_| {},
    );
    if let Some((name, _)) = chosen.iter().find(|(name, _)| !choices.contains(name)) {
        return Err(Fault::at(site, format!("this line has no choice called `{name}`"))
            .note("a parameter is given with --set"));
    }
    replay.cursor.wishes = Wishes::new(&setting.names, chosen);
    let mut ahead = replay.cursor.clone();
    let last = (ahead.by_ref().take(max_plies.saturating_add(1)).enumerate())
        .find(|(plies, event)| *plies == until || !matches!(event, Event::Move(_)));
    if let Some((choice, value)) = ahead.wishes.refused {
        let message =
            format!("Black cannot choose {} = {value} here", setting.names.of(choice.var));
        return Err(Fault::at(&choice.site, message)
            .note("it is out of range, or was chosen before and must be fresh"));
    }
    let (length, end) = last.ok_or_else(too_long)?;
    let mut plies = Vec::<Ply>::with_capacity(length);
    // A long play is kept once, in `plies`, and copied only for a witness.
    let with_moves = |mut fault: Fault, plies: &[Ply]| {
        let moves = || plies.iter().map(|ply| ply.play.clone()).collect();
        fault.witness.iter_mut().for_each(|witness| witness.moves = moves());
        fault
    };
    while plies.len() < length {
        let chosen = replay.cursor.chosen.len();
        let Some(Event::Move(play)) = replay.cursor.next() else { break };
        let takes = replay.play(play, true).map_err(|fault| with_moves(fault, &plies))?;
        replay.moves.clear();
        replay.board.forget();
        plies.push(Ply {
            piece: play.piece,
            play: replay.cursor.concrete(play),
            takes,
            check: replay.board.in_check(!play.side()),
            choices: replay.choices(chosen),
            value: values.after(play, &replay.cursor.values).map_err(unknown)?,
        });
    }
    let mate = if let Event::End(End::Mate(site)) = end { Some(site) } else { None };
    mate.map_or(Ok(()), |site| replay.mate(site)).map_err(|fault| with_moves(fault, &plies))?;
    Ok(Playout { start: replay.board.start().clone(), value, plies, mate: mate.is_some() })
}
