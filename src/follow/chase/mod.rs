//! The proof of a chase, read as a strategy.

mod strategy;
mod table;

use std::rc::Rc;

use super::legs::{Leg, is_same, legs};
use super::{Followed, Follower, GameValue, Stop};
use crate::arith::Int;
use crate::board::{LazyBoard, Move, Piece, Side, Square, Step};
use crate::kernel::chase::{Chase, Frame, Proof};
use crate::ordinal::Ordinal;
use crate::rules::Board;
use strategy::{Place, Strategy};
use table::{Branch, Node, Reply, Table};

/// The most hops of one jump that are followed.
const MAX_HOPS: usize = 1_000_000;

struct ChaseFollower<'a> {
    strategy: Rc<Strategy<'a>>,
    turn: Turn,
    /// Those that Red has taken.
    prisoners: i64,
}

enum Turn {
    Black(Place),
    /// His replies, each with where it leads unless it ends the game.
    White(Replies),
    Over,
}

/// Their squares are those of the board.
type Replies = Vec<(Reply, Option<Place>)>;

/// The strategy of one side: White's is the proof of the upper bound. `None` if that is not proved.
pub fn follow_chase<'a>(
    (chase, proof): (&'a Chase, &Proof),
    lazy: Option<&'a LazyBoard>,
    side: Side,
    number: &Int,
) -> Option<Followed<'a>> {
    let turns = Some(&proof.tables[side as usize]).filter(|it| !it.is_empty())?;
    let frame = Frame::new(chase, proof.throne.room);
    let Ok(table) = frame.and_then(|it| Table::new(&it, side, proof.margin, turns)) else {
        return Some(Err(Stop::Uncovered));
    };
    let (mate, number) = (proof.throne.mate, number.to_usize().unwrap_or(usize::MAX));
    let strategy = Rc::new(Strategy { chase, mate, side, table, lazy, number });
    let turn = Turn::Black(Place { cell: [0, 0], node: 0, aim: 0 });
    Some(Ok(Rc::new(ChaseFollower { strategy, turn, prisoners: 0 })))
}

fn on_board(squares: [Step; 2], anchor: Step) -> Move {
    Move::new((squares[0] + anchor).into(), (squares[1] + anchor).into())
}

impl Strategy<'_> {
    /// The branches at the place, as seen from the cell that has them.
    fn branches(&self, place: Place) -> Result<(Place, &[Branch]), Stop> {
        let place = self.settled(place)?;
        match &self.table.nodes[place.node] {
            Node::Branches(branches) => Ok((place, branches)),
            _ => Err(Stop::Ended),
        }
    }

    fn reply(&self, place: Place, branch: &Branch) -> Option<(Reply, Option<Place>)> {
        let reply = match branch.white? {
            Reply::Move(squares) => Reply::Move(squares.map(|at| at + self.anchor(place.cell))),
            other => other,
        };
        Some((reply, branch.next.map(|node| Place { node, ..place })))
    }

    /// The place with Black's aim, if the branch is for this move of his. A run may end in any later cell.
    fn aimed(&self, place: Place, branch: &Branch, play: &Move) -> Option<Place> {
        let listed = on_board(branch.black?, self.anchor(place.cell));
        if !branch.is_run {
            return (listed == *play).then_some(place);
        }
        let matrix = self.chase.matrix.as_ref()?;
        let ([row, aim], square) = matrix.locate(play.to.as_step()?);
        let is_run = square == matrix.locate(listed.to.as_step()?).1
            && (row, &play.from) == (place.cell[0], &listed.from)
            && aim > place.cell[1];
        is_run.then_some(Place { aim, ..place })
    }

    /// White's replies to a check.
    fn checked(&self, place: Place, play: &Move) -> Result<Replies, Stop> {
        let (place, branches) = self.branches(place)?;
        let each = branches.iter().filter_map(|it| self.reply(self.aimed(place, it, play)?, it));
        let replies = Vec::from_iter(each);
        match branches.last().filter(|it| it.black.is_none()) {
            _ if !replies.is_empty() => Ok(replies),
            Some(far) => Ok(Vec::from_iter(self.reply(place, far))),
            None if play.to.as_step().is_none() => Err(Stop::TooFar),
            None => Err(Stop::Uncovered),
        }
    }

    /// Red's reply to a move of the king. A jump is taken hop by hop, and then it stops.
    fn jumped(&self, mut place: Place, play: &Move) -> Result<Replies, Stop> {
        let mut squares = Vec::new();
        for Leg { from, step, hops } in legs(play) {
            let Some(hops) = hops else { return Ok(vec![(Reply::TakePrisoner, None)]) };
            let hops = hops
                .to_i64()
                .filter(|it| it.unsigned_abs() <= MAX_HOPS as u64)
                .ok_or(Stop::TooFar)?;
            squares.extend((1..=hops).map(|hop| from.along(step, &Int::new(2 * hop))));
        }
        for square in squares.iter().chain([&play.to]) {
            let (here, branches) = self.branches(place)?;
            let lands = |it: &&Branch| {
                it.black.is_some_and(|[_, to]| Square::from(to + self.anchor(here.cell)) == *square)
            };
            let branch = branches.iter().find(lands).ok_or(Stop::Uncovered)?;
            match self.reply(here, branch) {
                Some(reply) => return Ok(vec![reply]),
                None => place = Place { node: branch.next.ok_or(Stop::Uncovered)?, ..here },
            }
        }
        Err(Stop::Uncovered)
    }

    /// Black's own move.
    fn black_move(&self, mut place: Place) -> Option<Move> {
        let mut squares = Vec::new();
        while squares.len() <= MAX_HOPS {
            let (here, branches) = self.branches(place).ok()?;
            let (branch, [row, column]) = (branches.first()?, here.cell);
            let [from, to] = branch.black?.map(|at| at + self.anchor(here.cell));
            let further = if branch.is_run { self.column(row) - column - 2 } else { 0 };
            squares.extend([from, to + self.anchor([0, further])]);
            if branch.white.is_none() {
                place = Place { node: branch.next?, ..here };
                continue;
            }
            squares.dedup();
            let turns = squares.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]);
            let mut play = Move::new(squares[0].into(), squares[squares.len() - 1].into());
            play.route.via = turns.map(|it| it[1].into()).collect();
            return Some(play);
        }
        None
    }
}

impl ChaseFollower<'_> {
    fn white_move(&self, reply: Reply) -> Move {
        match reply {
            Reply::Move(squares) => on_board(squares, Step([0; 3])),
            Reply::TakePrisoner => {
                on_board(self.strategy.mate, self.strategy.anchor([self.prisoners; 2]))
            }
        }
    }

    fn bound(&self) -> Result<Option<Ordinal>, Stop> {
        let from = |place: Option<Place>| {
            place.map_or(Ok(Some(Ordinal::ZERO)), |it| self.strategy.value(it))
        };
        match &self.turn {
            Turn::Over => from(None),
            Turn::Black(place) => from(Some(*place)),
            Turn::White(replies) => {
                let each: Vec<_> =
                    replies.iter().map(|(_, place)| from(*place)).collect::<Result<_, _>>()?;
                let worst = each.into_iter().flatten().reduce(|a, b| self.strategy.worst(a, b));
                Ok(worst.map(|it| it.successor()))
            }
        }
    }
}

impl<'a> Follower<'a> for ChaseFollower<'a> {
    fn value(&self) -> Option<GameValue> {
        self.bound().ok()?.map(GameValue::Ordinal)
    }

    fn answer(&self) -> Option<Move> {
        match (&self.turn, self.strategy.side) {
            (Turn::Black(place), Side::Black) => self.strategy.black_move(*place),
            (Turn::White(replies), Side::White) => Some(self.white_move(replies.first()?.0)),
            _ => None,
        }
    }

    fn after(&self, board: &Board, piece: Piece, play: &Move) -> Followed<'a> {
        let (strategy, mut prisoners) = (self.strategy.clone(), self.prisoners);
        if piece.side() == Some(strategy.side)
            && !is_same(board.game(), &self.answer().ok_or(Stop::Ended)?, play)
        {
            return Err(Stop::Left);
        }
        let turn = match &self.turn {
            Turn::Over => return Err(Stop::Ended),
            Turn::Black(place) if strategy.has_jumps() => {
                Turn::White(strategy.jumped(*place, play)?)
            }
            Turn::Black(place) if board.in_check(Side::White) => {
                Turn::White(strategy.checked(*place, play)?)
            }
            Turn::Black(_) => Turn::White(vec![(Reply::Move(strategy.mate), None)]),
            Turn::White(replies) => {
                let is_played = |reply: Reply| {
                    matches!(reply, Reply::TakePrisoner) || self.white_move(reply) == *play
                };
                let (reply, next) = replies.iter().find(|it| is_played(it.0)).ok_or(Stop::Ended)?;
                prisoners += i64::from(matches!(reply, Reply::TakePrisoner));
                next.map_or(Turn::Over, Turn::Black)
            }
        };
        let follower = Self { strategy, turn, prisoners };
        follower.bound()?;
        Ok(Rc::new(follower))
    }
}
