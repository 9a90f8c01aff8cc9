//! A traced line laid out flat: each point at which something must hold, with the board there.

use super::trace::{Block, Context, Part, Trace};
use crate::arith::Facts;
use crate::board::{Piece, Side, SymbolicSquare};
use crate::claim::{Choice, End, LineMove, Site};
use crate::symbolic::SymbolicBoard;

pub enum Stop<'t, 'a> {
    Turn(Turn<'t, 'a>),
    /// A piece that a loop takes to be carried must be in its place when the loop starts.
    Carried {
        site: &'a Site,
        facts: Facts,
        scene: SymbolicBoard,
        piece: Piece,
        point: SymbolicSquare,
    },
    Pass {
        site: &'a Site,
        facts: Facts,
        scene: SymbolicBoard,
        side: Side,
    },
    End {
        end: &'a End,
        facts: Facts,
        scene: SymbolicBoard,
        side: Side,
    },
}

/// A move with its choices.
pub struct Turn<'t, 'a> {
    pub play: &'a LineMove,
    pub choices: Vec<&'a Choice>,
    pub scene: SymbolicBoard,
    /// What holds before the choices, and after them.
    pub start: Context,
    pub facts: Facts,
    /// Its first and last parts, and the loops and branches round it, from the outside in.
    pub first: &'t Part<'a>,
    pub last: &'t Part<'a>,
    pub within: Vec<&'t (Context, Part<'a>)>,
}

pub fn stops<'t, 'a>(trace: &'t Trace<'a>, scene: SymbolicBoard) -> Vec<Stop<'t, 'a>> {
    let mut stops = Vec::new();
    let scene = block(&trace.block, scene, &[], &mut stops);
    let Context { facts, turn, .. } = &trace.block.end;
    for branch in trace.branches.iter().flatten() {
        stops.extend(self::stops(branch, scene.clone()));
    }
    if !matches!(trace.end, End::Branch(..)) {
        stops.push(Stop::End { end: trace.end, facts: facts.clone(), scene, side: *turn });
    }
    stops
}

/// Adds the stops of a block, and returns the board after it.
fn block<'t, 'a>(
    steps: &'t Block<'a>,
    mut scene: SymbolicBoard,
    within: &[&'t (Context, Part<'a>)],
    stops: &mut Vec<Stop<'t, 'a>>,
) -> SymbolicBoard {
    let mut choices = Vec::new();
    for (at, entry) in steps.parts.iter().enumerate() {
        let (Context { facts, turn, .. }, part) = entry;
        match part {
            Part::Choice(choice) => choices.push(*choice),
            Part::Pass(site) => stops.push(Stop::Pass {
                site,
                facts: facts.clone(),
                scene: scene.clone(),
                side: *turn,
            }),
            Part::Move(play) => {
                let (start, first) = &steps.parts[at - choices.len()];
                let after = scene.after(facts, &play.symbolic()).compacted(facts);
                stops.push(Stop::Turn(Turn {
                    play,
                    choices: std::mem::take(&mut choices),
                    scene: std::mem::replace(&mut scene, after),
                    start: start.clone(),
                    facts: facts.clone(),
                    first,
                    last: part,
                    within: within.to_vec(),
                }));
            }
            Part::Loop { rounds, body, effect, pieces } => {
                stops.extend(pieces.iter().map(|one| Stop::Carried {
                    site: &rounds.site,
                    facts: facts.clone(),
                    scene: scene.clone(),
                    piece: one.piece,
                    point: one.at(rounds, |carried| carried.initial.clone()),
                }));
                let head = scene.with_all(&effect.head).with_kings_located(&body.start().facts);
                block(body, head, &[within, &[entry]].concat(), stops);
                scene = scene.with_all(&effect.exit).with_kings_located(&steps.after(at).facts);
            }
            Part::If { branches, effect, .. } => {
                for branch in branches.iter().flatten() {
                    block(branch, scene.clone(), &[within, &[entry]].concat(), stops);
                }
                scene = scene.with(effect.clone()).with_kings_located(facts);
            }
        }
    }
    scene
}
