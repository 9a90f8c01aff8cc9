//! The truth of a statement by plain play with the referee, for boards within walls.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fastrand::Rng;

use crate::arith::{Assignment, Var};
use crate::board::{Contents, Game, Move, Piece, Position, Role, Side, Square};
use crate::kernel::{Bound, Goal, Guard, Pattern, Statement};
use crate::moves::{Status, legal_moves};
use crate::rules::Board;

/// Every coordinate of a piece lies within this, and so does each parameter that is tried.
const ROOM: i64 = 7;
/// White's moves that are played out.
const DEPTH: i64 = 5;

/// Whether some of the statement's boards are within walls, and play on one of those refutes it.
pub fn is_false(statement: &Statement, game: Game) -> Option<bool> {
    let (mut rng, mut tried) = (Rng::with_seed(1), BTreeSet::new());
    let vars = || (Var::FIRST_NAMED.0..).map(Var).take(statement.parameters as usize);
    let layers = std::iter::successors(statement.pattern.top(), |(_, below)| below.top());
    let is_exact = layers.flat_map(|it| it.0).all(|it| it.opaque && it.contents.is_single());
    let (mut verdict, boards) = (None, if is_exact { 1 } else { 8 });
    for _ in 0..200 {
        let values = Assignment(vars().map(|var| (var, rng.i64(-ROOM..=ROOM).into())).collect());
        let is_new = statement.given.iter().all(|row| row.holds(&values)) && tried.len() < 8;
        if !is_new || !tried.insert((values.0.clone(), rng.u8(..boards))) {
            continue;
        }
        let sample = Sample { statement, game, values };
        if let Some(position) = sample.position(&mut rng) {
            verdict = verdict.max(Some(!sample.holds(&position)));
        }
    }
    verdict
}

struct Sample<'a> {
    statement: &'a Statement,
    game: Game,
    values: Assignment,
}

impl Sample<'_> {
    fn meets(&self, guard: &Guard, square: &Square) -> bool {
        let value = |var: Var| {
            square
                .coordinates()
                .get(var.0 as usize)
                .map_or_else(|| self.values.get(var), |it| (*it).clone())
        };
        guard.iter().all(|row| {
            let terms = row.form().terms().iter();
            row.relation().holds(
                &terms.fold(row.form().constant().clone(), |sum, (var, by)| sum + by * value(*var)),
            )
        })
    }

    fn allowed(&self, pattern: &Pattern, square: &Square) -> Contents {
        let Some((placements, below)) = pattern.top() else { return Contents::EMPTY };
        let here: Vec<_> = placements.iter().filter(|it| self.meets(&it.guard, square)).collect();
        let below = if here.iter().any(|it| it.opaque) {
            Contents::NONE
        } else {
            self.allowed(below, square)
        };
        here.iter().fold(below, |all, it| all | it.contents)
    }

    fn squares(&self) -> Vec<Square> {
        let (wide, deep) = if self.game.dimensions() == 3 { (3, 5) } else { (ROOM + 1, 0) };
        let plane = (-wide..=wide).flat_map(|x| (-wide..=wide).map(move |y| Square::new(x, y)));
        plane
            .flat_map(|it| (-deep..=deep).map(move |z| Square { z: z.into(), ..it.clone() }))
            .collect()
    }

    /// A board that fits, if voids keep all its pieces from the edge.
    fn position(&self, rng: &mut Rng) -> Option<Position> {
        let mut board = BTreeMap::new();
        for square in self.squares() {
            let allowed = self.allowed(&self.statement.pattern, &square);
            let nothing = allowed.meets(Contents::EMPTY).then_some(None);
            board.insert(
                square,
                rng.choice(Vec::from_iter(
                    allowed.pieces(self.game.roles()).map(Some).chain(nothing),
                ))?,
            );
        }
        let pieces: Vec<_> =
            board.iter().filter_map(|(at, it)| Some((at.clone(), (*it)?))).collect();
        for (square, piece) in pieces.iter().filter(|it| it.1 != Piece::Void) {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![square.clone()]);
            while let Some(from) = pending.pop() {
                for next in self.game.steps(*piece).map(|step| from.along(step, &1.into())) {
                    if *board.get(&next)? != Some(Piece::Void) && seen.insert(next.clone()) {
                        pending.push(next);
                    }
                }
            }
        }
        let kings = |side| pieces.iter().filter(|it| it.1 == Piece::Of(side, Role::KING)).count();
        Side::BOTH.into_iter().all(|side| kings(side) <= 1).then_some(())?;
        Some(Position::new(self.game, self.statement.turn, pieces, Vec::new()))
    }

    /// `true` unless play shows that the goal does not hold.
    fn holds(&self, position: &Position) -> bool {
        let board = Board::new(position).unwrap();
        let within =
            |region: &[Guard], square: &Square| region.iter().any(|it| self.meets(it, square));
        let wins = |depth: i64| depth >= 0 && wins(position, depth, &mut HashMap::new());
        match &self.statement.goal {
            Goal::Legal => !board.in_check(!position.turn),
            Goal::Seals { piece, from, to } => {
                let mut reached: Vec<_> =
                    self.squares().into_iter().filter(|it| within(from, it)).collect();
                for at in 0.. {
                    let Some(square) = reached.get(at).cloned() else { break };
                    let steps = self.game.movements(*piece).iter().filter(|it| it.quiet);
                    for next in steps.map(|it| square.along(it.step, &1.into())) {
                        let is_free =
                            self.allowed(&self.statement.pattern, &next).meets(Contents::EMPTY);
                        if is_free && !reached.contains(&next) && reached.len() < 1000 {
                            reached.push(next);
                        }
                    }
                }
                !reached.iter().any(|it| within(to, it))
            }
            _ if board.in_check(!position.turn) => true,
            Goal::Illegal => false,
            Goal::NotStalemated => moves(position).0 != Status::Stalemate,
            Goal::NoValue => !wins(DEPTH),
            Goal::AtLeast(bound) => !wins(self.finite(bound).min(DEPTH + 1) - 1),
            Goal::AtMost(bound) => self.finite(bound) > DEPTH || wins(self.finite(bound)),
            Goal::Locks(region) => {
                !moves(position).1.iter().any(|(play, _)| within(region, &play.from))
            }
            Goal::Confines(pieces, region) => moves(position).1.iter().all(|(play, after)| {
                let is_meant =
                    pieces.meets(board.get(&play.from).into()) && within(region, &play.from);
                let after = Board::new(after).unwrap();
                let fits = |square| {
                    self.allowed(&self.statement.pattern, square).meets(after.get(square).into())
                };
                fits(&play.from) && fits(&play.to) && (!is_meant || within(region, &play.to))
            }),
        }
    }

    /// The bound's value, or a number far to the same side if it is not finite.
    fn finite(&self, bound: &Bound) -> i64 {
        let mut all = bound.0.iter().map(|form| form.evaluate(&self.values)).enumerate();
        let top = all.rfind(|(_, by)| !by.is_zero());
        top.map_or(0, |(exponent, by)| {
            by.to_i64().filter(|_| exponent == 0).unwrap_or(by.signum() * 1000)
        })
    }
}

pub fn moves(position: &Position) -> (Status, Vec<(Move, Position)>) {
    let (moves, mut board) = (legal_moves(position, 100).unwrap(), Board::new(position).unwrap());
    assert!(moves.families.is_empty());
    let after = |play: Move| {
        board.play(&play).unwrap();
        let after = board.position().listed(usize::MAX).unwrap();
        board.undo();
        (play, after)
    };
    (moves.status, moves.singles.into_iter().map(after).collect())
}

type Known = HashMap<(Vec<(Square, Piece)>, Side, i64), bool>;

/// Whether White mates in at most so many moves.
fn wins(position: &Position, depth: i64, known: &mut Known) -> bool {
    let men = position.pieces.iter().filter(|it| it.1 != Piece::Void).cloned().collect();
    let key = (men, position.turn, depth);
    if let Some(answer) = known.get(&key) {
        return *answer;
    }
    let answer = match position.turn {
        Side::White => {
            depth > 0 && moves(position).1.iter().any(|it| wins(&it.1, depth - 1, known))
        }
        Side::Black => {
            let (status, all) = moves(position);
            status != Status::Stalemate && all.iter().all(|it| wins(&it.1, depth, known))
        }
    };
    *known.entry(key).or_insert(answer)
}
