//! A fight: the questions that it answers, in the terms of the board.

use super::goal::{Goal, GridGoal};
use super::grid::{Cell, Grid, Index, Placed, State};
use super::layout::Layout;
use super::loose_sliders;
use super::plan::Planner;
use super::search::{Field, Rules, Search, Status};
use super::strategy::Win;
use crate::board::{Game, Move, Piece, Role, Side, Square, Window};
use crate::rules::Board;

/// The greatest limit on steps. The numbers of states and links have 32 bits.
pub const MAX_STEPS: u64 = 2_000_000_000;

/// The steps of the first attempt at a state, and how many times more each later one gets.
const FIRST_ATTEMPT: u64 = 500;
const GROWTH: u64 = 3;

/// How many times fewer steps a game gets that is unlikely to decide the position.
const UNLIKELY: u64 = 16;

/// Why there is no fight to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Piece(Role),
    /// Only orthodox chess in the plane is solved.
    Game(Game),
    WindowTooLarge,
    /// The window has a third coordinate.
    WindowOffThePlane,
    /// The goal is a mate, and this side has no king in the window.
    NoKing(Side),
    /// The window has no piece of this side on the square that may be taken.
    NoTarget(Side, Square),
    RegionOutside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// Within so many of his moves. There may be a quicker way.
    Attacker(u32),
    Defender,
    /// The steps ran out.
    Undecided,
}

/// The game in one window, for one goal. What it learns of one position serves for the next.
pub struct Fight {
    layout: Layout,
    field: Field,
    exact: Search,
    loose_sliders: Search,
    few_steps: Search,
    attacker: Side,
    /// Where the piece to be taken is, unless it has gone.
    target: Option<Square>,
    max_steps: u64,
}

impl Fight {
    /// The board gives the voids, the piece to be taken and the squares that are connected.
    pub fn new(
        board: &Board,
        window: &Window,
        attacker: Side,
        goal: &Goal,
        max_steps: u64,
    ) -> Result<Self, Refusal> {
        let game = board.game();
        let mut roles = board.kinds().pieces(game.roles()).filter_map(Piece::role);
        if let Some(role) = roles.find(|it| it.fairy().is_some()) {
            return Err(Refusal::Piece(role));
        } else if game.dimensions() != 2 || !game.takes_by_replacement() || board.is_special() {
            return Err(Refusal::Game(game));
        }
        let game = game.keeping(|_| false);
        if !(window.low.z.is_zero() && window.high.z.is_zero()) {
            return Err(Refusal::WindowOffThePlane);
        }
        let layout = Layout::new(window, game.reach()).ok_or(Refusal::WindowTooLarge)?;
        let mut cells = layout.voids();
        for (index, _) in layout.squares().filter(|(_, at)| board.get(at) != Some(Piece::Void)) {
            cells[usize::from(index)] = Cell::EMPTY;
        }
        let target = if let Goal::Capture(square) = goal { Some(square.clone()) } else { None };
        let field = Field {
            goal: GridGoal {
                attacker,
                is_capture: target.is_some(),
                arrivals: vec![0; cells.len()],
            },
            grid: Grid::new(game, cells, layout.stride()),
            planner: (*goal != Goal::Mate).then(Planner::default),
            steps: 0,
        };
        let mut fight = Self {
            layout,
            field,
            exact: Search::new(Rules::Exact),
            loose_sliders: Search::new(Rules::LooseSliders),
            attacker,
            few_steps: Search::new(Rules::FewSteps),
            target,
            max_steps: max_steps.min(MAX_STEPS),
        };
        let is_prey =
            |piece: Piece| piece.side() == Some(!attacker) && piece.role() != Some(Role::KING);
        match goal {
            Goal::Mate if !board.king(!attacker).is_some_and(|king| window.contains(king)) => {
                return Err(Refusal::NoKing(!attacker));
            }
            Goal::Capture(at) if !(window.contains(at) && board.get(at).is_some_and(is_prey)) => {
                return Err(Refusal::NoTarget(!attacker, at.clone()));
            }
            Goal::Reach { roles, region, connected } => {
                let inside = |(_, at): &(Index, Square)| region.iter().any(|it| it.contains(at));
                let squares: Vec<_> =
                    fight.layout.squares().filter(inside).map(|it| it.0).collect();
                if squares.is_empty() {
                    return Err(Refusal::RegionOutside);
                }
                let state = fight.state(board);
                fight.field.grid.load(state);
                for role in roles {
                    fight.mark_region(Cell::new(Piece::Of(attacker, *role)), &squares, *connected);
                }
            }
            _ => {}
        }
        Ok(fight)
    }

    fn mark_region(&mut self, piece: Cell, squares: &[Index], connected: bool) {
        let (Field { grid, goal, .. }, mut unmarked) = (&mut self.field, squares.to_vec());
        while let Some(square) = unmarked.pop() {
            let kinds = &mut goal.arrivals[usize::from(square)];
            if std::mem::replace(kinds, *kinds | 1 << piece.kind()) != *kinds && connected {
                let taken = |to| grid.cell(to) != Cell::EMPTY;
                let from = Placed::new(square, piece);
                grid.destinations(from, goal.attacker, taken, |play| unmarked.push(play.to));
            }
        }
    }

    /// The squares of its window.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.layout.squares().map(|(_, square)| square)
    }

    /// The steps that have been spent.
    pub fn steps(&self) -> u64 {
        self.field.steps
    }

    /// The distinct states that have been met.
    pub fn states(&self) -> usize {
        self.exact.states() + self.loose_sliders.states() + self.few_steps.states()
    }

    /// Keeps track of the piece to be taken, when a move is played on the board.
    pub fn follow(&mut self, play: &Move) {
        if self.target.as_ref() == Some(&play.to) {
            self.target = None;
        } else if self.target.as_ref() == Some(&play.from) {
            self.target = Some(play.to.clone());
        }
    }

    /// Whether the piece to be taken has left the window, where the fight says nothing of it.
    pub fn has_lost_track(&self) -> bool {
        self.target.as_ref().is_some_and(|at| !self.layout.window().contains(at))
    }

    pub fn winner(&mut self, board: &Board) -> Winner {
        let state = self.state(board);
        self.decide(&[(state, true)])[0]
    }

    /// Who wins after each legal move in the window. `None` is a pass.
    pub fn winners_by_move(&mut self, board: &Board) -> Vec<(Option<Move>, Winner)> {
        let state = self.state(board);
        let (moves, states): (Vec<_>, Vec<_>) = self.field.children(state).into_iter().unzip();
        let may_hold = |play| state.turn == self.attacker || !self.field.is_idle_step(state, play);
        let states: Vec<_> = states.into_iter().zip(moves.iter().copied().map(may_hold)).collect();
        let winners = self.decide(&states);
        moves.into_iter().map(|play| self.layout.play(play)).zip(winners).collect()
    }

    /// The attacker's way to win from a board, if one has been found.
    pub fn win(&mut self, board: &Board) -> Option<Win<'_>> {
        let position = self.state(board);
        Win::new(&mut self.field, &self.exact, &self.layout, position)
    }

    /// Takes turns at the states, with ever longer attempts, so that a hard one starves no other.
    /// Each comes with a guess at whether the defender holds it. Once he holds one, he seldom holds more.
    fn decide(&mut self, states: &[(State, bool)]) -> Vec<Winner> {
        let (mut winners, mut steps) = (vec![Winner::Undecided; states.len()], FIRST_ATTEMPT);
        loop {
            for (at, (state, may_hold)) in states.iter().enumerate() {
                if winners[at] == Winner::Undecided {
                    let may_hold = *may_hold && !winners.contains(&Winner::Defender);
                    winners[at] = self.attempt(*state, may_hold, steps);
                }
            }
            if self.field.steps >= self.max_steps || !winners.contains(&Winner::Undecided) {
                return winners;
            }
            steps = steps.saturating_mul(GROWTH);
        }
    }

    /// Tries each game that could decide the position, the smaller games first. Those that seldom
    /// decide it get only a share of the steps.
    fn attempt(&mut self, position: State, may_hold: bool, steps: u64) -> Winner {
        let (field, attacker) = (&mut self.field, self.attacker);
        let limit = |field: &Field, is_likely: bool| {
            let steps = if is_likely { steps } else { steps / UNLIKELY };
            field.steps.saturating_add(steps).min(self.max_steps)
        };
        field.grid.load(position);
        // Checks would make the smaller games unsound.
        if !field.grid.has_kings() && self.exact.status(position) == Status::Open {
            let state = loose_sliders::loosen(&mut field.grid, attacker, position);
            let mut status = self.few_steps.attempt(field, state, limit(field, may_hold));
            if matches!(status, Status::Won(_)) {
                status = self.loose_sliders.attempt(field, state, limit(field, false));
            }
            if status == Status::Held {
                return Winner::Defender;
            }
        }
        match self.exact.attempt(field, position, limit(field, true)) {
            Status::Held => Winner::Defender,
            _ => {
                self.exact.proof(position).map_or(Winner::Undecided, |it| Winner::Attacker(it.rank))
            }
        }
    }

    fn state(&mut self, board: &Board) -> State {
        let mut lists = [Vec::new(), Vec::new()];
        for (index, square) in self.layout.squares() {
            if let Some(piece @ Piece::Of(side, _)) = board.get(&square) {
                let is_target = self.target.as_ref() == Some(&square);
                let cell = if is_target { Cell::new(piece).as_target() } else { Cell::new(piece) };
                lists[side as usize].push(Placed::new(index, cell));
            }
        }
        State { lists: lists.map(|list| self.field.grid.number(&list)), turn: board.turn() }
    }
}
