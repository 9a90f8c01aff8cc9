//! Ways for White to mate if Black does nothing about it.
//!
//! White may have infinitely many moves, so the search goes backwards. It starts from the squares on
//! which one piece would mate, and follows that piece's routes outwards until it meets such a piece.
//! A white piece in the way is passed at the price of the moves that take it aside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arith::Int;
use crate::board::{Move, Movement, Piece, Role, Side, Square, Step};
use crate::solve::Scout;

/// How far from the king the mate is given, and the route may stray.
const CHECK: i64 = 8;
const FIELD: i64 = 32;

/// The most moves that take one piece out of the way.
const CLEARING: usize = 3;

/// The most ways that are kept.
const WAYS: usize = 12;

/// Squares are counted from the black king.
type Offset = [i64; 3];

fn along(place: Offset, step: Step, times: i64) -> Offset {
    [0, 1, 2].map(|axis| place[axis] + step.0[axis] * times)
}

/// The piece stands on `place`. It plays `clearing`, goes to the place of leg `next`, and so on.
struct Leg {
    place: Offset,
    clearing: Vec<Move>,
    next: Option<usize>,
}

/// White's moves in each way that was found, the shortest first for each kind of piece.
pub struct Routes {
    pub ways: Vec<Vec<Move>>,
    /// The squares that the search went by.
    pub seen: FxHashSet<Square>,
}

struct Pathfinder<'a> {
    scout: &'a mut Scout,
    king: Square,
    longest: usize,
    aside: FxHashMap<(Square, Step), Option<Vec<Move>>>,
    routes: Routes,
}

/// Ways of at most `longest` moves.
pub fn routes(scout: &mut Scout, king: &Square, longest: usize) -> Routes {
    let routes = Routes { ways: Vec::new(), seen: FxHashSet::from_iter([king.clone()]) };
    let (kinds, king, aside) = (scout.board.kinds(), king.clone(), FxHashMap::default());
    let roles = scout.board.game().roles();
    let mut finder = Pathfinder { scout, king, longest, aside, routes };
    let flights = finder.flights();
    for piece in kinds
        .pieces(roles)
        .filter(|p| p.side() == Some(Side::White) && p.role() != Some(Role::KING))
    {
        let posts = finder.mating_posts(piece, &flights);
        finder.search(piece, posts);
    }
    finder.routes
}

impl Pathfinder<'_> {
    /// The square, noted as seen.
    fn see(&mut self, place: Offset) -> Square {
        self.routes.seen.insert(self.square(place));
        self.square(place)
    }

    fn square(&self, place: Offset) -> Square {
        self.king.along(Step(place), &Int::ONE)
    }

    fn movements(&self, piece: Piece) -> &'static [Movement] {
        self.scout.board.game().movements(piece)
    }

    /// Where the black king could step if it were his move.
    fn flights(&mut self) -> Vec<Offset> {
        self.scout.board.pass();
        let steps = self
            .movements(Piece::Of(Side::Black, Role::KING))
            .iter()
            .map(|movement| movement.step.0);
        let flights = steps.filter(|to| {
            let play = Move::new(self.king.clone(), self.see(*to));
            self.scout.board.is_legal(&play)
        });
        let flights = flights.collect();
        self.scout.board.undo();
        flights
    }

    /// Empty squares from which the piece would check, cover the flights, and not be taken or blocked.
    fn mating_posts(&mut self, piece: Piece, flights: &[Offset]) -> Vec<Offset> {
        let (mut posts, movements) = (Vec::new(), self.movements(piece));
        let strikes = || movements.iter().filter(|movement| movement.captures);
        for movement in strikes() {
            for post in (1..=if movement.slides { CHECK } else { 1 })
                .map(|far| along([0; 3], -movement.step, far))
            {
                let (square, board) = (self.see(post), &self.scout.board);
                let covers = |flight: &Offset| {
                    let reach = |movement: &Movement| if movement.slides { CHECK + 1 } else { 1 };
                    strikes().any(|movement| {
                        (1..=reach(movement)).any(|far| along(post, movement.step, far) == *flight)
                    }) || *flight == post && !board.attackers(&square, Side::White).is_empty()
                };
                if board.get(&square).is_some() {
                    break;
                } else if flights.iter().all(covers)
                    && board.attackers(&square, Side::Black).iter().all(|at| *at == self.king)
                {
                    posts.push(post);
                }
            }
        }
        posts
    }

    /// Dijkstra's search, by the number of moves.
    fn search(&mut self, piece: Piece, posts: Vec<Offset>) {
        let mut legs: Vec<_> = posts
            .into_iter()
            .map(|place| Leg { place, clearing: Vec::new(), next: None })
            .collect();
        let mut queue: BinaryHeap<_> =
            (0..legs.len()).map(|leg| Reverse((0, leg, false))).collect();
        // A line is swept once, from the first square of it that is reached.
        let (mut swept, mut leapt, mut looks) = (FxHashSet::default(), FxHashSet::default(), 0);
        while let Some(Reverse((cost, leg, is_piece))) = queue.pop() {
            if is_piece && self.routes.ways.len() < WAYS {
                self.routes.ways.push(self.way(&legs, leg));
            }
            let (end, longest) = (legs[leg].place, self.longest);
            for movement in
                self.movements(piece).iter().filter(|movement| movement.quiet && cost < longest)
            {
                let line = movement.step.max(-movement.step);
                if swept.contains(&(end, line))
                    || !movement.slides && !leapt.insert((end, movement.step))
                {
                    continue;
                }
                looks += 1;
                if !self.scout.pay(usize::from(looks % 8 == 0)) {
                    return;
                }
                let (mut clearing, mut place) = (Vec::new(), end);
                let (mut gap, mut ahead) = self.look(place, movement);
                while cost + 1 + clearing.len() <= longest {
                    (place, gap) = (along(place, -movement.step, 1), gap - 1);
                    let met = ahead.filter(|_| gap == 0);
                    if place.iter().any(|far| far.abs() > FIELD)
                        || movement.slides && met.is_none() && !swept.insert((place, line))
                    {
                        break;
                    }
                    let square = self.see(place);
                    let mut reach = |clearing: &Vec<Move>, is_piece| {
                        queue.push(Reverse((cost + 1 + clearing.len(), legs.len(), is_piece)));
                        legs.push(Leg { place, clearing: clearing.clone(), next: Some(leg) });
                    };
                    if met == Some(piece) {
                        reach(&clearing, true);
                        break;
                    } else if met.is_some() {
                        let Some(aside) = self.take_aside(square, movement.step) else {
                            break;
                        };
                        clearing = [aside, clearing].concat();
                        (gap, ahead) = self.look(place, movement);
                    }
                    reach(&clearing, false);
                    if !movement.slides {
                        break;
                    }
                }
            }
        }
    }

    /// The nearest piece from which the movement leads to this place, and how far off it is.
    fn look(&self, place: Offset, movement: &Movement) -> (i64, Option<Piece>) {
        if !movement.slides {
            return (1, self.scout.board.get(&self.square(along(place, -movement.step, 1))));
        }
        let first = self.scout.board.first_on_ray(&self.square(place), -movement.step);
        first
            .and_then(|(far, piece)| Some((far.to_i64()?, Some(piece))))
            .unwrap_or((i64::MAX, None))
    }

    fn take_aside(&mut self, square: Square, line: Step) -> Option<Vec<Move>> {
        let key = (square, line.max(-line));
        if !self.aside.contains_key(&key) {
            self.scout.pay(1);
            let moves = self.vacate(&key.0, line, CLEARING);
            self.aside.insert(key.clone(), moves);
        }
        self.aside[&key].clone()
    }

    /// At most `most` moves, the last of which takes a white piece off the square and the line.
    fn vacate(&mut self, from: &Square, line: Step, most: usize) -> Option<Vec<Move>> {
        let piece = self
            .scout
            .board
            .get(from)
            .filter(|piece| most > 0 && piece.side() == Some(Side::White))?;
        let across = self
            .movements(piece)
            .iter()
            .filter(|movement| movement.step != line && movement.step != -line);
        let way = |movement: &Movement| {
            let to = from.along(movement.step, &Int::ONE);
            self.routes.seen.insert(to.clone());
            let mut moves = match self.scout.board.get(&to) {
                None if movement.quiet => Vec::new(),
                Some(Piece::Of(Side::Black, _)) if movement.captures => Vec::new(),
                Some(Piece::Of(Side::White, _)) if movement.quiet => {
                    self.vacate(&to, line, most - 1)?
                }
                _ => return None,
            };
            moves.push(Move::new(from.clone(), to));
            Some(moves)
        };
        across.filter_map(way).min_by_key(Vec::len)
    }

    /// The moves of the route from this leg on: first all that clear it, then the piece's own.
    fn way(&self, legs: &[Leg], first: usize) -> Vec<Move> {
        let route: Vec<_> =
            std::iter::successors(Some(&legs[first]), |leg| legs.get(leg.next?)).collect();
        let walk = route
            .windows(2)
            .map(|pair| Move::new(self.square(pair[0].place), self.square(pair[1].place)));
        route.iter().flat_map(|leg| leg.clearing.clone()).chain(walk).collect()
    }
}
