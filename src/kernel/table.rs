//! Tables: fights in a finite window, which are checked square by square and with no arithmetic.
//!
//! One side, the *attacker*, plays inside the window, and the other may move there or anywhere else.
//! With the attacker to move, a board *wins in* t if he has a move after which the window fits an exit,
//! or fits the table's contents and wins in t. With the defender to move it wins in t if t ≥ 1, and it
//! wins in t - 1 both as it stands and after each move of his inside the window.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::case::{Case, Checked, require};
use super::{
    Constraint, Contents, Formula, Gait, Kind, Linear, Placement, Rejection, Rules, Side, Step,
    SymbolicSquare,
};

/// What each square of a window may hold, in the order of [`Table::squares`].
pub type Board = Vec<Contents>;

#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    pub attacker: Side,
    /// Counted from the anchor, in rising order.
    squares: Vec<Step>,
    /// The exits, and last what the squares may hold while the fight goes on.
    boards: Vec<Board>,
}

/// A board with the attacker to move, his move, and the earlier entries that the replies lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub board: Board,
    pub play: [usize; 2],
    pub next: Vec<usize>,
}

/// That the window at an anchor wins in `clock`, with `turn` to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub table: Arc<Table>,
    pub at: SymbolicSquare,
    pub turn: Side,
    pub clock: Linear,
}

/// Each gait of one side, with the square that one step leads to from each square.
pub struct Gaits(Vec<(Gait, Vec<Option<usize>>)>);

pub fn is_within(board: &[Contents], other: &[Contents]) -> bool {
    board.iter().zip(other).all(|(own, other)| !own.meets(!*other))
}

impl Table {
    pub fn new(attacker: Side, squares: Vec<Step>, boards: Vec<Board>) -> Checked<Self> {
        let is_near = squares.iter().flat_map(|it| it.0).all(|by| i32::try_from(by).is_ok());
        let is_whole = !boards.is_empty() && boards.iter().all(|it| it.len() == squares.len());
        require(is_near && is_whole && squares.is_sorted_by(|a, b| a < b), Rejection::Malformed)?;
        Ok(Self { attacker, squares, boards })
    }

    pub fn squares(&self) -> &[Step] {
        &self.squares
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn exits(&self) -> &[Board] {
        &self.boards[..self.boards.len() - 1]
    }

    pub fn contents(&self) -> &Board {
        &self.boards[self.boards.len() - 1]
    }

    pub fn gaits(&self, rules: &Rules, side: Side) -> Gaits {
        let number: BTreeMap<_, _> = self.squares.iter().map(|it| it.0).zip(0..).collect();
        let each = Gait::all(rules, side, Kind::Plain).map(|gait| {
            let next =
                |from: &Step| [0, 1, 2].map(|axis| from.0[axis] + gait.movement.step.0[axis]);
            (gait, self.squares.iter().map(|from| number.get(&next(from)).copied()).collect())
        });
        Gaits(each.collect())
    }

    /// Premises: each entry's move is sure. It leads to an exit, or keeps to the table's contents while
    /// a pass and each reply lead to an earlier entry. Conclusion: the last wins in so many moves.
    pub fn clock(&self, rules: &Rules, entries: &[Entry]) -> Checked<i64> {
        let [attacks, replies] = [self.attacker, !self.attacker].map(|it| self.gaits(rules, it));
        let mut clocks = Vec::new();
        for Entry { board, play, next } in entries {
            require(board.len() == self.squares.len(), Rejection::Malformed)?;
            let found = attacks.moves(board, true).into_iter().find(|it| it.0 == *play);
            let after = played(board, found.ok_or(Rejection::UnsureMove)?);
            if self.exits().iter().any(|exit| is_within(&after, exit)) {
                clocks.push(0);
                continue;
            }
            require(is_within(&after, self.contents()), Rejection::OutsidePattern)?;
            let answered = |board: Board| {
                let fits =
                    |at: &&usize| **at < clocks.len() && is_within(&board, &entries[**at].board);
                next.iter().find(fits).map(|at| clocks[*at] + 1).ok_or(Rejection::MissingMove)
            };
            let moved = replies.moves(&after, false).into_iter().map(|it| played(&after, it));
            let each = moved.chain([after.clone()]).map(answered).collect::<Checked<Vec<_>>>()?;
            clocks.extend(each.into_iter().max());
        }
        clocks.pop().ok_or(Rejection::Malformed)
    }
}

impl Gaits {
    /// The moves that are sure, or those that are possible: their two squares, and the piece.
    pub fn moves(&self, board: &[Contents], sure: bool) -> Vec<([usize; 2], Contents)> {
        let holds = |at: usize, wanted: Contents| match sure {
            true => !board[at].meets(!wanted),
            false => board[at].meets(wanted),
        };
        let (all, mut moves) = (board.iter().fold(Contents::NONE, |all, it| all | *it), Vec::new());
        for (gait, next) in self.0.iter().filter(|it| all.meets(it.0.piece())) {
            let piece = gait.piece();
            for from in (0..board.len()).filter(|from| holds(*from, piece)) {
                let on = |at: &usize| {
                    next[*at].filter(|_| gait.repeats() && holds(*at, Contents::EMPTY))
                };
                let ends =
                    std::iter::successors(next[from], on).filter(|to| holds(*to, gait.landing));
                moves.extend(ends.map(|to| ([from, to], piece)));
            }
        }
        moves
    }
}

pub fn played(board: &[Contents], ([from, to], piece): ([usize; 2], Contents)) -> Board {
    let mut after = board.to_vec();
    (after[from], after[to]) = (Contents::EMPTY, piece);
    after
}

impl Fight {
    pub fn squares(&self) -> impl Iterator<Item = SymbolicSquare> {
        self.table.squares.iter().map(|step| self.at.along(*step, 1))
    }

    pub fn contains(&self, square: &SymbolicSquare) -> Formula {
        Formula::any(self.squares().map(|own| Formula::all(own.equals(square))))
    }

    /// That a square of the move, so many steps on, is outside the window.
    pub fn is_left(
        &self,
        from: &SymbolicSquare,
        step: Step,
        length: &Linear,
        steps: &Linear,
    ) -> Formula {
        let on_the_way = [Constraint::at_least(steps, 0), Constraint::at_most(steps, length)];
        Formula::all(on_the_way).and(|| !self.contains(&from.along(step, steps)))
    }

    /// What follows from it with the attacker to move.
    pub fn passed(&self) -> Self {
        let spent = i64::from(self.turn != self.table.attacker);
        Self { turn: self.table.attacker, clock: &self.clock - spent, ..self.clone() }
    }

    /// That `known` may not be enough for this.
    pub fn unmet_by(&self, known: Option<&Self>) -> Formula {
        let known = known.map(|it| if it.turn == self.turn { it.clone() } else { it.passed() });
        match known.filter(|it| it.table == self.table && it.turn == self.turn) {
            Some(known) => (!Formula::all(known.at.equals(&self.at)))
                .or(|| Constraint::less(&self.clock, known.clock).into()),
            None => Formula::TRUE,
        }
    }

    pub fn substitute(&self, value: &impl Fn(super::Var) -> Option<Linear>) -> Self {
        Self { at: self.at.substitute(value), clock: self.clock.substitute(value), ..self.clone() }
    }

    /// A layer that puts a board in the window.
    pub fn layer(&self, board: &[Contents]) -> Vec<Placement> {
        let guard = |square| SymbolicSquare::anywhere().equals(&square).into();
        let each = self.squares().zip(board);
        each.map(|(at, held)| Placement { guard: guard(at), contents: *held, opaque: true })
            .collect()
    }
}

impl Case {
    pub fn knows_fight(&self, fight: &Fight) -> Checked {
        fight.squares().chain([fight.at.clone()]).try_for_each(|it| self.knows_square(&it))?;
        self.knows([&fight.clock])
    }

    /// Premises: the window fits the last entry, and that wins. Conclusion: the window wins.
    pub fn enter(
        &self,
        table: &Arc<Table>,
        at: &SymbolicSquare,
        entries: &[Entry],
    ) -> Checked<Self> {
        let clock = table.clock(self.rules, entries)?.into();
        let fight = Fight { table: table.clone(), at: at.clone(), turn: table.attacker, clock };
        self.knows_fight(&fight)?;
        for (square, held) in fight.squares().zip(&entries[entries.len() - 1].board) {
            self.refute(&self.pattern.may(&square, !*held), Rejection::OutsideState)?;
        }
        Ok(Self { fight: Some(Arc::new(fight)), ..self.clone() })
    }

    /// Premise: the window wins. Conclusion: the attacker has a move to one of these cases, one for
    /// each exit and one in which the fight goes on.
    pub fn attacks(&self) -> Checked<Vec<Self>> {
        let fight = self.fight.as_ref().filter(|it| it.table.attacker == self.turn);
        let fight = fight.ok_or(Rejection::NoFight)?.passed();
        let window: Vec<_> = fight.squares().collect();
        let after = |board: &Board| self.written(self.pattern.with(fight.layer(board)), &window);
        let mut cases: Vec<_> = fight.table.exits().iter().map(after).collect();
        let goes_on =
            after(fight.table.contents()).assuming(&[Constraint::less(0, &fight.clock)])?;
        cases.push(Self { fight: Some(Arc::new(Fight { turn: !self.turn, ..fight })), ..goes_on });
        Ok(cases)
    }

    /// Premises: the window wins with the defender to move, and his move stays inside it.
    /// Conclusion: it wins after the move.
    pub fn defended(&self, gait: &Gait, from: &SymbolicSquare, length: &Linear) -> Checked<Self> {
        let fight =
            self.fight.as_ref().filter(|it| it.turn == self.turn && it.table.attacker != it.turn);
        let fight = fight.ok_or(Rejection::NoFight)?;
        let leaves = fight.is_left(from, gait.movement.step, length, &self.unused.into());
        self.refute(&leaves, Rejection::OutsideRegion)?;
        Ok(Self { fight: Some(Arc::new(fight.passed())), ..self.moved(gait, from, length) })
    }
}
