//! A race: White ignores a threat and mates first.
//!
//! White may have infinitely many moves, so the search goes backwards. It starts from the squares on
//! which one piece would mate, and follows that piece's routes outwards until it meets such a piece.
//! A white piece in the way is passed at the price of the moves that take it aside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scout::Scout;
use crate::arith::Int;
use crate::board::{Move, Piece, Role, Side, Square, Step};
use crate::rules::{Gait, gaits};

/// How far from the king the mate is given, and the route may stray.
const CHECK: i64 = 8;
const FIELD: i64 = 32;

/// The most moves that take one piece out of the way.
const CLEARING: usize = 3;

/// Squares are counted from the black king.
type Place = [i64; 3];

fn along(place: Place, step: Step, times: i64) -> Place {
    [0, 1, 2].map(|axis| place[axis] + step.0[axis] * times)
}

/// The piece stands on `place`. It plays `clearing`, goes to the place of leg `next`, and so on.
struct Leg {
    place: Place,
    clearing: Vec<Move>,
    next: Option<usize>,
}

struct Racer<'a> {
    scout: &'a mut Scout,
    king: Square,
    threat: &'a [Move],
    played: &'a Move,
    aside: FxHashMap<(Square, Step), Option<Vec<Move>>>,
}

/// White's moves, the first other than `played`, in turn with those of the threat, up to White's mate.
pub fn race(scout: &mut Scout, played: &Move, threat: &[Move]) -> Option<Vec<Move>> {
    let (king, kinds) = (scout.board.king(Side::Black)?.clone(), scout.board.kinds());
    let mut racer = Racer { scout, king, threat, played, aside: FxHashMap::default() };
    let flights = racer.flights();
    let mut pieces =
        kinds.pieces().filter(|p| p.side() == Some(Side::White) && p.role() != Some(Role::King));
    pieces.find_map(|piece| {
        let posts = racer.mating_posts(piece, &flights);
        racer.search(piece, posts)
    })
}

impl Racer<'_> {
    fn square(&self, place: Place) -> Square {
        self.king.along(Step(place), &Int::ONE)
    }

    fn gaits(&self, piece: Piece) -> &'static [Gait] {
        gaits(self.scout.board.game(), piece)
    }

    /// Where the black king could step if it were his move.
    fn flights(&mut self) -> Vec<Place> {
        self.scout.board.pass();
        let steps = self.gaits(Piece::Of(Side::Black, Role::King)).iter().map(|gait| gait.step.0);
        let flights = steps.filter(|to| {
            let play = Move::new(self.king.clone(), self.square(*to));
            self.scout.board.is_legal(&play)
        });
        let flights = flights.collect();
        self.scout.board.undo();
        flights
    }

    /// Empty squares from which the piece would check, cover the flights, and not be taken or blocked.
    fn mating_posts(&mut self, piece: Piece, flights: &[Place]) -> Vec<Place> {
        let (mut posts, strikes) =
            (Vec::new(), || self.gaits(piece).iter().filter(|gait| gait.captures));
        for gait in strikes() {
            for post in
                (1..=if gait.slides { CHECK } else { 1 }).map(|far| along([0; 3], -gait.step, far))
            {
                let (board, square) = (&self.scout.board, self.square(post));
                let covers = |flight: &Place| {
                    let reach = |gait: &Gait| if gait.slides { CHECK + 1 } else { 1 };
                    strikes().any(|gait| {
                        (1..=reach(gait)).any(|far| along(post, gait.step, far) == *flight)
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
    fn search(&mut self, piece: Piece, posts: Vec<Place>) -> Option<Vec<Move>> {
        let mut legs: Vec<_> = posts
            .into_iter()
            .map(|place| Leg { place, clearing: Vec::new(), next: None })
            .collect();
        let mut queue: BinaryHeap<_> =
            (0..legs.len()).map(|leg| Reverse((0, leg, false))).collect();
        // A line is swept once, from the first square of it that is reached.
        let (mut swept, mut leapt, mut looks) = (FxHashSet::default(), FxHashSet::default(), 0);
        while let Some(Reverse((cost, leg, is_piece))) = queue.pop() {
            if is_piece && let Some(race) = self.play_out(&legs, leg) {
                return Some(race);
            }
            let end = legs[leg].place;
            for gait in
                self.gaits(piece).iter().filter(|gait| gait.quiet && cost < self.threat.len())
            {
                let line = gait.step.max(-gait.step);
                if swept.contains(&(end, line)) || !gait.slides && !leapt.insert((end, gait.step)) {
                    continue;
                }
                looks += 1;
                self.scout.pay(usize::from(looks % 8 == 0)).then_some(())?;
                let (mut clearing, mut place) = (Vec::new(), end);
                let (mut gap, mut ahead) = self.look(place, gait);
                while cost + 1 + clearing.len() <= self.threat.len() {
                    (place, gap) = (along(place, -gait.step, 1), gap - 1);
                    let met = ahead.filter(|_| gap == 0);
                    if place.iter().any(|far| far.abs() > FIELD)
                        || gait.slides && met.is_none() && !swept.insert((place, line))
                    {
                        break;
                    }
                    let mut reach = |clearing: &Vec<Move>, is_piece| {
                        queue.push(Reverse((cost + 1 + clearing.len(), legs.len(), is_piece)));
                        legs.push(Leg { place, clearing: clearing.clone(), next: Some(leg) });
                    };
                    if met == Some(piece) {
                        reach(&clearing, true);
                        break;
                    } else if met.is_some() {
                        let Some(aside) = self.take_aside(self.square(place), gait.step) else {
                            break;
                        };
                        clearing = [aside, clearing].concat();
                        (gap, ahead) = self.look(place, gait);
                    }
                    reach(&clearing, false);
                    if !gait.slides {
                        break;
                    }
                }
            }
        }
        None
    }

    /// The nearest piece from which the gait leads to this place, and how far off it is.
    fn look(&self, place: Place, gait: &Gait) -> (i64, Option<Piece>) {
        if !gait.slides {
            return (1, self.scout.board.get(&self.square(along(place, -gait.step, 1))));
        }
        let first = self.scout.board.first_on_ray(&self.square(place), -gait.step);
        first
            .and_then(|(far, piece)| Some((far.to_i64()?, Some(piece))))
            .unwrap_or((i64::MAX, None))
    }

    fn take_aside(&mut self, square: Square, line: Step) -> Option<Vec<Move>> {
        let key = (square, line.max(-line));
        if !self.aside.contains_key(&key) {
            self.scout.pay(1);
            self.aside.insert(key.clone(), self.vacate(&key.0, line, CLEARING));
        }
        self.aside[&key].clone()
    }

    /// At most `most` moves, the last of which takes a white piece off the square and the line.
    fn vacate(&self, from: &Square, line: Step, most: usize) -> Option<Vec<Move>> {
        let board = &self.scout.board;
        let piece =
            board.get(from).filter(|piece| most > 0 && piece.side() == Some(Side::White))?;
        let way = |gait: &Gait| {
            let to = from.along(gait.step, &Int::ONE);
            let mut moves = match board.get(&to) {
                None if gait.quiet => Vec::new(),
                Some(Piece::Of(Side::Black, _)) if gait.captures => Vec::new(),
                Some(Piece::Of(Side::White, _)) if gait.quiet => {
                    self.vacate(&to, line, most - 1)?
                }
                _ => return None,
            };
            moves.push(Move::new(from.clone(), to));
            Some(moves)
        };
        let across =
            self.gaits(piece).iter().filter(|gait| gait.step != line && gait.step != -line);
        across.filter_map(way).min_by_key(Vec::len)
    }

    /// The race, if the route from this leg on really wins it.
    fn play_out(&mut self, legs: &[Leg], first: usize) -> Option<Vec<Move>> {
        let route: Vec<_> =
            std::iter::successors(Some(&legs[first]), |leg| legs.get(leg.next?)).collect();
        let walk = route
            .windows(2)
            .map(|pair| Move::new(self.square(pair[0].place), self.square(pair[1].place)));
        let moves: Vec<_> = route.iter().flat_map(|leg| leg.clearing.clone()).chain(walk).collect();
        (moves.first() != Some(self.played) && self.scout.pay(2 * moves.len())).then_some(())?;
        let (mut board, mut race) = (self.scout.board.clone(), Vec::new());
        for (number, play) in moves.into_iter().enumerate() {
            if let Some(blow) = number.checked_sub(1) {
                board.play(self.threat.get(blow)?).ok()?;
                race.push(self.threat[blow].clone());
            }
            board.play(&play).ok().filter(|taken| number == 0 || taken.is_none())?;
            race.push(play);
        }
        (board.is_checkmate() == Ok(true)).then_some(race)
    }
}
