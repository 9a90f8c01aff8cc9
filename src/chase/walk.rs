//! The moves of one play, cell by cell, as Black's strategy gives them.

use super::checks::quiet_move;
use super::play::{CHOICE, Policy};
use super::search::Search;
use super::{MARGINS, margin, node_value};
use crate::board::{LazyBoard, Move, Square, Step};
use crate::kernel::chase::{Direction, Frame, Length, Outcome, Play, Site, Throne, View};
use crate::ordinal::Ordinal;

/// Unless he is told to, Black takes no edge past this column. Columns double, and so do plays.
const NEAR: i64 = 32;

pub const LOST: &str = "Black's strategy is not found";

pub type Played<T> = Result<T, String>;

/// The moves from one choice of a child to the next. Black's comes first, and White's last.
#[derive(Default)]
pub struct Stretch {
    moves: Vec<Move>,
    /// The value after them, and the rank of the node that they lead to.
    left: Ordinal,
    rank: Option<Ordinal>,
    choice: Option<i64>,
}

impl Stretch {
    /// Each move with the value after it, and the choice that it shows.
    pub fn plies(&self) -> impl Iterator<Item = (&Move, Ordinal, Option<i64>)> {
        self.moves.iter().enumerate().map(|(at, play)| {
            let by_white = i64::try_from((self.moves.len() - at) / 2).unwrap_or(i64::MAX);
            (play, &self.left + &Ordinal::finite(by_white), self.choice.filter(|_| at == 0))
        })
    }
}

pub struct Walk<'a> {
    frame: &'a Frame<'a>,
    search: Search<'a>,
    lazy: Option<&'a LazyBoard>,
    throne: Throne,
    policy: &'a Policy<'a>,
    random: Option<fastrand::Rng>,
    view: View,
    /// The present cell, and the column that Black is making for.
    cell: [i64; 2],
    aim: i64,
    /// The choices that have been made, and the prisoners that have been taken.
    choices: usize,
    prisoners: i64,
    /// The squares on which a jump has landed so far, after the one that it began on.
    jump: Vec<Step>,
    done: Vec<Stretch>,
    stretch: Stretch,
}

impl<'a> Walk<'a> {
    pub fn new(
        search: Search<'a>,
        lazy: Option<&'a LazyBoard>,
        view: View,
        throne: Throne,
        left: Ordinal,
        policy: &'a Policy,
    ) -> Self {
        let (cell, aim, choices, prisoners, jump, done) = Default::default();
        let (frame, random) = (search.frame, policy.seed.map(fastrand::Rng::with_seed));
        let stretch = Stretch { left, ..Stretch::default() };
        Self {
            frame,
            search,
            lazy,
            throne,
            policy,
            random,
            view,
            cell,
            aim,
            choices,
            prisoners,
            jump,
            done,
            stretch,
        }
    }

    /// Whole stretches, up to the end of the game or past the plies that are wanted.
    pub fn run(mut self) -> Played<Vec<Stretch>> {
        let plies = |this: &Self| this.done.iter().map(|it| it.moves.len()).sum::<usize>();
        while plies(&self) < self.policy.until && self.cell()? {
            if plies(&self) + self.stretch.moves.len() > self.policy.max_plies {
                return Err(format!(
                    "the play is longer than the limit of {} plies",
                    self.policy.max_plies
                ));
            }
        }
        self.done.push(self.stretch);
        Ok(self.done)
    }

    fn anchor(&self, cell: [i64; 2]) -> Step {
        self.lazy.map_or(Step([0; 3]), |it| it.matrix.anchor(cell))
    }

    fn push(&mut self, [from, to]: [Step; 2], anchor: Step) {
        self.stretch.moves.push(Move::new((from + anchor).into(), (to + anchor).into()));
    }

    /// Plays through the present cell. `false` if the game ends there.
    fn cell(&mut self) -> Played<bool> {
        let (frame, found) = (self.frame, self.search.solve(&self.view).ok_or(LOST)?);
        for play in &found.line {
            if frame.has_jumps() { self.hop(play) } else { self.step(play, found.length) }?;
        }
        let Some(direction) = found.exit else {
            if !frame.has_jumps() {
                let last = quiet_move(frame, &self.view).ok_or(LOST)?;
                self.push([last.from, last.to], self.anchor(self.cell));
                self.push(self.throne.mate, Step([0; 3]));
            }
            self.stretch.left = Ordinal::ZERO;
            return Ok(false);
        };
        if frame.has_jumps() && self.cell[0] == self.cell[1] {
            self.choose()?;
        }
        self.cell[direction as usize] += 1;
        let [row, column] = self.cell;
        let is_edge =
            self.lazy.is_some_and(|it| it.edges_from(row).any(|edge| edge.child == column));
        let site = match direction {
            Direction::Down if row == column => Site::Node,
            Direction::Down => Site::UnderEdge,
            Direction::Right if is_edge => Site::Edge,
            Direction::Right => Site::NoEdge,
        };
        let next = frame.exit(&self.view, direction, margin(frame.chase, MARGINS[0]));
        let is_real = |it: &View| {
            it.site == site && (direction == Direction::Down || it.goes_on() == (self.aim > column))
        };
        self.view = next.map_err(|why| why.words())?.into_iter().find(is_real).ok_or(LOST)?;
        Ok(true)
    }

    /// A move in chess. A run that leads on is lengthened to the column that Black picks.
    fn step(&mut self, play: &Play, length: Length) -> Played<()> {
        let mut to = play.to;
        if self.frame.is_run(&self.view, play) && length > Length::Below {
            self.choose()?;
            to = to + self.anchor([0, self.aim - self.cell[1] - 2]);
        }
        self.push([play.from, to], self.anchor(self.cell));
        let blank = View::new(Site::Anywhere, Default::default(), to);
        self.view = self
            .frame
            .played(std::mem::replace(&mut self.view, blank), play)
            .map_err(|why| why.words())?;
        Ok(())
    }

    /// A part of a move in draughts. If that ends with it, Red's answer follows.
    fn hop(&mut self, play: &Play) -> Played<()> {
        let (anchor, options) =
            (self.anchor(self.cell), self.frame.options(&self.view).map_err(|why| why.words())?);
        let (_, outcome) = options.into_iter().find(|it| it.0 == play.to).ok_or(LOST)?;
        self.jump.extend(self.jump.is_empty().then_some(play.from + anchor));
        self.jump.extend((play.to != play.from).then_some(play.to + anchor));
        let (answer, at) = match outcome {
            Outcome::Jumps(view) => {
                self.view = view;
                return Ok(());
            }
            Outcome::Rests(view) => {
                (self.view, self.prisoners) = (view, self.prisoners + 1);
                (self.throne.mate, self.anchor([self.prisoners - 1; 2]))
            }
            Outcome::Taken(capture) => (capture, anchor),
        };
        let squares = std::mem::take(&mut self.jump);
        let turns = squares.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]);
        let mut whole = Move::new(squares[0].into(), squares[squares.len() - 1].into());
        whole.route.via = turns.map(|it| Square::from(it[1])).collect();
        self.stretch.moves.push(whole);
        self.push(answer, at);
        Ok(())
    }

    /// Picks a column, and begins a stretch. With no edge near, Black gives up: he picks one with none.
    fn choose(&mut self) -> Played<()> {
        let row = self.cell[0];
        let edges: Vec<_> = self.lazy.iter().flat_map(|it| it.edges_from(row)).collect();
        let near = edges.partition_point(|edge| edge.child <= NEAR);
        let wish = self.policy.chosen.get(self.choices).filter(|_| !edges.is_empty());
        let choice = match (wish, &mut self.random) {
            (Some((_, number)), _) => {
                let last = edges.len() - 1;
                let fault =
                    || format!("at node {row}, `{CHOICE}` goes from 0 to {last}, not to {number}");
                Some(number.to_usize().filter(|it| *it <= last).ok_or_else(fault)?)
            }
            _ if near == 0 => None,
            (None, Some(random)) => Some(random.usize(..near)),
            (None, None) => Some(0),
        };
        let edge = choice.map(|at| edges[at]);
        let mut free = (row + 1..).filter(|column| edges.iter().all(|edge| edge.child != *column));
        let skipped = self.random.as_mut().map_or(0, |it| it.usize(..3));
        self.aim = edge.map(|it| it.child).or(free.nth(skipped)).ok_or(LOST)?;
        let (rank, choice) =
            (edge.map(|it| it.rank.clone()), choice.and_then(|it| i64::try_from(it).ok()));
        let mut last =
            std::mem::replace(&mut self.stretch, Stretch { rank, choice, ..Stretch::default() });
        if let Some(rank) = &last.rank {
            last.left = node_value(self.frame.chase, rank)
                .unwrap_or_else(|| worth_in_draughts(rank, last.moves.len()));
        }
        self.done.push(last);
        self.choices += 1;
        Ok(())
    }
}

/// Each edge takes as many plies as the last one did, and at a leaf Red needs one move.
fn worth_in_draughts(rank: &Ordinal, plies: usize) -> Ordinal {
    let ((limit, edges), each) = (rank.split(), i64::try_from(plies / 2).unwrap_or(i64::MAX));
    &(&Ordinal::finite(1) + &limit) + &Ordinal::finite(edges * each)
}
