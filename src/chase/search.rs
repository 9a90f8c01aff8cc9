//! One side's strategy in a chase, by minimax from each port.

use std::collections::VecDeque;
use std::iter::{RepeatN, repeat_n};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::found::Found;
use crate::arith::Meter;
use crate::board::{Side, Step};
use crate::kernel::Rejection;
use crate::kernel::chase::{Direction, Frame, Site, Turn, View};
use crate::parallel::grow_stack;

/// The steps of fuel that one turn takes, and the squares of a copied view that take one.
const TURN: usize = 20;
const SQUARES_PER_STEP: usize = 4;

const OUT_OF_FUEL: &str = "the search for a strategy used up its fuel; `--fuel` raises the limit";

/// Why no proof is found.
#[derive(Clone, Debug)]
pub struct Stuck {
    pub message: String,
    /// The boards on which it shows, and the squares to look at.
    pub view: Option<(View, Vec<Step>)>,
    /// Whether it may help to remember more.
    pub needs_margin: bool,
}

impl From<Rejection> for Stuck {
    fn from(why: Rejection) -> Self {
        Self { message: why.words().into(), view: None, needs_margin: false }
    }
}

/// How much further a line may go.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub moves: u64,
    /// Whether the search is only for a quick mate, and so does not leave the cell.
    pub is_short: bool,
    /// In draughts, whether Red has moved since the port.
    pub has_waited: bool,
}

pub struct Search<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) side: Side,
    margin: Step,
    meter: &'a Meter,
    /// A line that is longer than a picture has squares is taken to go round in a circle.
    longest: u64,
    solved: FxHashMap<View, Rc<Found>>,
    /// The ports from which no strategy is found.
    failed: FxHashSet<View>,
    stuck: Option<Stuck>,
}

impl<'a> Search<'a> {
    pub fn new(frame: &'a Frame<'a>, side: Side, margin: Step, meter: &'a Meter) -> Self {
        let cells = frame.chase.matrix.iter().flat_map(|it| it.cells());
        let longest = cells.chain([&frame.chase.squares]).map(|it| it.len() as u64).sum();
        let (solved, failed) = Default::default();
        Self { frame, side, margin, meter, longest, solved, failed, stuck: None }
    }

    /// The turns from the start and from every port that they lead to, in the kernel's order. A port
    /// is taken to be good until it fails, and then those that led to it are solved again.
    pub fn table(&mut self, start: View) -> Result<Vec<Turn>, Stuck> {
        'again: loop {
            let (mut queue, mut seen) = (VecDeque::from([start.clone()]), FxHashSet::default());
            let mut all = Vec::new();
            while let Some(port) = queue.pop_front() {
                let is_start = port.site == Site::Start;
                let Some(found) = self
                    .solve(&port)
                    .filter(|it| is_start || self.frame.accepts(&port, self.side, it.length))
                else {
                    if self.meter.is_spent() {
                        return Err(Stuck {
                            message: OUT_OF_FUEL.into(),
                            view: None,
                            needs_margin: false,
                        });
                    } else if is_start {
                        return Err(self.stuck.take().unwrap_or(Rejection::WeakBound.into()));
                    }
                    self.note(
                        &port,
                        "Black has a second choice of any distance".into(),
                        Vec::new(),
                    );
                    self.solved.retain(|_, found| !found.ports.contains(&port));
                    self.failed.insert(port);
                    continue 'again;
                };
                queue.extend(found.ports.iter().filter(|it| seen.insert((*it).clone())).cloned());
                all.push(found);
            }
            return Ok(all.iter().flat_map(|it| it.turns.iter().cloned()).collect());
        }
    }

    pub fn solve(&mut self, port: &View) -> Option<Rc<Found>> {
        if !self.solved.contains_key(port) {
            let limits = Limits { moves: self.longest, is_short: false, has_waited: false };
            // A trouble that was got round is not the reason for a later failure.
            let earlier = self.stuck.clone();
            let found = self.turn(port.clone(), limits)?;
            self.stuck = earlier;
            self.solved.insert(port.clone(), Rc::new(found));
        }
        self.solved.get(port).cloned()
    }

    /// So many of a view. The last is the view itself, so a line that does not branch copies nothing.
    pub(super) fn copies(&self, view: View, count: usize) -> RepeatN<View> {
        self.charge_copies(&view, count.saturating_sub(1));
        repeat_n(view, count)
    }

    pub(super) fn charge_copies(&self, view: &View, count: usize) {
        self.meter.charge(count * view.listed.len() / SQUARES_PER_STEP);
    }

    /// Keeps the first reason for a failure.
    pub(super) fn note(&mut self, view: &View, message: String, squares: Vec<Step>) {
        let needs_margin = view.site == Site::Anywhere || self.frame.sight(view).checks().1;
        self.stuck.get_or_insert_with(|| Stuck {
            message,
            view: Some((view.clone(), squares)),
            needs_margin,
        });
    }

    pub(super) fn turn(&mut self, view: View, limits: Limits) -> Option<Found> {
        self.meter.charge(TURN);
        (!self.meter.is_spent()).then_some(())?;
        let direction = match self.frame.ahead(&view, view.king) {
            Some(([(1..), _], _)) => Some(Direction::Down),
            Some(([_, (1..)], _)) => Some(Direction::Right),
            _ => None,
        };
        grow_stack(64 << 10, 4 << 20, || {
            match direction.filter(|it| view.may_exit(self.side, *it)) {
                Some(direction) if self.side == Side::White => self.exit(&view, direction, limits),
                Some(direction) => self.exit(&view, direction, limits).or(Some(Found::stop(1))),
                None if self.frame.has_jumps() => self.options(view, limits),
                None if self.side == Side::White => self.answer_all(view, limits),
                None => self.best_check(view, limits),
            }
        })
    }

    fn exit(&mut self, view: &View, direction: Direction, limits: Limits) -> Option<Found> {
        (!limits.is_short).then_some(())?;
        let Ok(mut next) = self.frame.exit(view, direction, self.margin) else {
            let how = match (direction, view.site) {
                (Direction::Down, _) => "leaves its row where there is no edge",
                (_, Site::UnderEdge) => "leaves its column before the node",
                _ => "goes on along its row with no runner ahead",
            };
            self.note(view, format!("the chase {how}"), Vec::new());
            return None;
        };
        if limits.has_waited && self.frame.is_timeless(view, self.side, direction) {
            self.note(
                view,
                "Black can make Red wait in each cell that he passes".into(),
                Vec::new(),
            );
            return None;
        }
        next.retain(|port| port.is_needed(self.side));
        let length = self.frame.at_exit(self.side, 0);
        let is_open = !next.iter().any(|port| self.failed.contains(port));
        is_open.then(|| Found { ports: next, ..Found::leaf(length, Turn::Exit(direction)) })
    }
}
