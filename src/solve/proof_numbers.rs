//! Depth-first proof-number search for a mate, where Black has no slider and so finitely many moves.
//!
//! A position's *proof number* estimates the positions that a proof from it would take: the least
//! over White's moves, and the sum over Black's. The search always works on the cheapest proof.
//! It only guesses, and it goes by hashes. What it finds is a strategy for the exact search to follow.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::Method;
use super::budget::Budget;
use super::mate::{Army, Finite, Guide, Plan, Ruling, Stop, Zone, offset};
use super::room::{Room, Try};
use crate::board::{Move, Side};

/// The most pieces, and the most positions that are kept.
const PIECES: usize = 32;
const POSITIONS: usize = 1_500_000;

/// The moves of a position that are kept at first. Each time they run out, twice as many are.
const FIRST_MOVES: usize = 4;

/// A number grows by this factor with each move, so that short proofs come first.
const GROWTH: f32 = 1.52;

/// A move is kept until it costs this many times the next best, which saves going to and fro.
const PATIENCE: f32 = 1.14;

/// The factor by which a move is put off if it repeats a position or runs out of depth.
const SETBACK: f32 = 3.27;

/// The steps between two reports, and the steps that it takes to weigh White's moves.
const REPORT: u64 = 1 << 8;
const WEIGHING: u64 = 12;

/// A position with White to move.
struct Node {
    number: f32,
    /// The least guess for a move that is not among `edges`.
    rest: f32,
    edges: Vec<Edge>,
    /// The length of the shortest mate found, and the edge that starts it.
    mate: Option<(u16, u16)>,
    is_on_path: bool,
}

struct Edge {
    play: Try,
    number: f32,
    /// Where Black's moves are in the list of replies, once they are listed.
    replies: Range<u32>,
}

#[derive(Clone, Copy)]
struct Reply {
    play: Try,
    node: u32,
}

#[derive(Default)]
struct Graph {
    by_hash: FxHashMap<u64, u32>,
    nodes: Vec<Node>,
    replies: Vec<Reply>,
}

pub struct ProofNumbers {
    position: Finite,
    turn: Side,
    graph: Graph,
}

impl ProofNumbers {
    /// `None` if Black has a slider, or there are too many pieces.
    pub fn new(position: Finite, turn: Side) -> Option<Self> {
        let army = position.army();
        let suits = army.men.len() <= PIECES && army.of(Side::Black).all(|(_, man)| !man.slides());
        suits.then(|| Self { position, turn, graph: Graph::default() })
    }
}

impl Method for ProofNumbers {
    /// It seeks any mate within the greatest depth, so each ruling is shorter than the last.
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        let army = self.position.army().clone();
        let mut search = Search { graph: &mut self.graph, army, budget, steps: 0 };
        let depth = u16::try_from(open.end - 1).map_err(|_| Stop::TooLarge)?;
        let length = search.start(self.turn, depth)?.ok_or(Stop::TooLarge)?;
        let ruling =
            self.position.rule(length.into(), &Strategy(&self.graph, &|_| budget.is_wanted()))?;
        ruling.ok_or(Stop::TooLarge).map(Some)
    }

    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        self.position.line(depth, &Strategy(&self.graph, &|steps| budget.spend(steps)))
    }

    fn share(&self) -> u64 {
        8
    }
}

/// The same for positions that differ by a translation, if they are worth the same.
fn hash(army: &Army) -> u64 {
    let mut hasher = FxHasher::default();
    (!army.is_homogeneous()).then(|| army.centre().map(|at| at.value)).hash(&mut hasher);
    if army.special.is_some() {
        army.en_passant.hash(&mut hasher);
        army.men.iter().for_each(|man| (man.piece, man.is_unmoved).hash(&mut hasher));
    }
    for (number, man) in army.standing() {
        let [x, y] = offset(army.centre(), man.at);
        (number, x.value, y.value).hash(&mut hasher);
    }
    hasher.finish()
}

struct Search<'a> {
    graph: &'a mut Graph,
    army: Army,
    budget: &'a Budget<'a>,
    steps: u64,
}

impl Search<'_> {
    /// The length of a mate within `depth`, or `None` if there is nothing left to try.
    fn start(&mut self, turn: Side, depth: u16) -> Result<Option<u16>, Stop> {
        if turn == Side::Black {
            let Some(replies) = self.list_replies()? else { return Ok(None) };
            return Ok(self.defend(replies, depth, f32::MAX)?.0);
        }
        let root = self.node()?;
        if depth > 0 && self.length(root, depth).is_none() {
            self.attack(root, depth, f32::MAX)?;
        }
        Ok(self.length(root, depth))
    }

    fn pay(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps += steps;
        let go_on = self.steps < REPORT || self.budget.spend(std::mem::take(&mut self.steps));
        go_on.then_some(()).ok_or(Stop::Interrupted)
    }

    /// The node of the position on the board.
    fn node(&mut self) -> Result<u32, Stop> {
        let Graph { by_hash, nodes, .. } = &mut *self.graph;
        let next = u32::try_from(nodes.len()).ok().filter(|_| nodes.len() < POSITIONS);
        let next = next.ok_or(Stop::TooLarge)?;
        Ok(*by_hash.entry(hash(&self.army)).or_insert_with(|| {
            let number = proof_number(Room::new(&self.army).guess());
            nodes.push(Node {
                number,
                rest: 0.0,
                edges: Vec::new(),
                mate: None,
                is_on_path: false,
            });
            next
        }))
    }

    fn length(&self, node: u32, depth: u16) -> Option<u16> {
        self.graph.nodes[node as usize].mate.map(|(length, _)| length).filter(|it| *it <= depth)
    }

    /// Works on a position until it is a mate within `depth`, or its number passes the limit.
    fn attack(&mut self, node: u32, depth: u16, limit: f32) -> Result<(), Stop> {
        self.graph.nodes[node as usize].is_on_path = true;
        let result = self.try_moves(node as usize, depth, limit);
        self.graph.nodes[node as usize].is_on_path = false;
        result
    }

    fn try_moves(&mut self, at: usize, depth: u16, limit: f32) -> Result<(), Stop> {
        loop {
            self.pay(1)?;
            let node = &mut self.graph.nodes[at];
            let (mut best, mut least, mut second) = (None, node.rest, f32::INFINITY);
            for (index, edge) in (0..).zip(&node.edges) {
                second = second.min(least.max(edge.number));
                if edge.number <= least {
                    (best, least) = (Some(index), edge.number);
                }
            }
            node.number = GROWTH * least;
            if node.number > limit {
                return Ok(());
            }
            let Some(best) = best else {
                self.widen(at)?;
                continue;
            };
            let limit = (limit / GROWTH).min(second * PATIENCE);
            let (length, number) = self.follow(at, best, depth - 1, limit)?;
            let node = &mut self.graph.nodes[at];
            if let Some(length) = length {
                node.mate = Some((length + 1, best));
                return Ok(());
            }
            node.edges[usize::from(best)].number = number;
        }
    }

    fn widen(&mut self, at: usize) -> Result<(), Stop> {
        let (node, mut tries) = (&mut self.graph.nodes[at], Room::new(&self.army).tries());
        let (known, wanted) = (node.edges.len(), FIRST_MOVES.max(2 * node.edges.len()));
        let order = |(guess, it): &(f32, Try)| (guess.max(0.0).to_bits(), *it);
        node.rest = f32::INFINITY;
        if wanted < tries.len() {
            node.rest = proof_number(tries.select_nth_unstable_by_key(wanted, order).1.0);
            tries.truncate(wanted);
        }
        tries.sort_unstable_by_key(order);
        let edge = |&(guess, play): &_| Edge { play, number: proof_number(guess), replies: 0..0 };
        node.edges.extend(tries.iter().skip(known).map(edge));
        self.pay(WEIGHING)
    }

    /// Plays White's move, and goes on as [`Self::defend`] does.
    fn follow(
        &mut self,
        at: usize,
        edge: u16,
        depth: u16,
        limit: f32,
    ) -> Result<(Option<u16>, f32), Stop> {
        let Edge { play, ref replies, .. } = self.graph.nodes[at].edges[usize::from(edge)];
        let known = Some(replies.clone()).filter(|it| !it.is_empty());
        let Some(undo) = self.army.play(&play.plan(), &mut Zone::default())? else {
            return Ok((None, f32::INFINITY));
        };
        let mut result = (None, f32::INFINITY);
        if let Some(replies) = if known.is_some() { known } else { self.list_replies()? } {
            self.graph.nodes[at].edges[usize::from(edge)].replies = replies.clone();
            result = self.defend(replies, depth, limit)?;
        }
        self.army.undo(undo);
        Ok(result)
    }

    /// `None` for a stalemate.
    fn list_replies(&mut self) -> Result<Option<Range<u32>>, Stop> {
        let end = |graph: &Graph| u32::try_from(graph.replies.len()).map_err(|_| Stop::TooLarge);
        let (start, zone) = (end(self.graph)?, &mut Zone::default());
        for man in self.army.of(Side::Black).map(|it| it.0).collect::<SmallVec<[_; 8]>>() {
            for plan in self.army.plans(man).collect::<SmallVec<[_; 8]>>() {
                let Some(undo) = self.army.play(&plan, zone)? else { continue };
                let (play, node) = (Try::new(&plan, 1).ok_or(Stop::TooLarge)?, self.node()?);
                self.graph.replies.push(Reply { play, node });
                self.army.undo(undo);
            }
            self.pay(4)?;
        }
        let replies = start..end(self.graph)?;
        Ok((!replies.is_empty() || self.army.in_check(Side::Black, zone)).then_some(replies))
    }

    /// Works on Black's moves, the most hopeful for him first. Gives the length of the longest mate
    /// if each is mated within `depth`, or else a number that passes the limit.
    fn defend(
        &mut self,
        replies: Range<u32>,
        depth: u16,
        limit: f32,
    ) -> Result<(Option<u16>, f32), Stop> {
        loop {
            let (mut longest, mut sum, mut hardest) = (0, 0.0, None);
            let (mut most, mut is_futile) = (0.0, false);
            for reply in &self.graph.replies[replies.start as usize..replies.end as usize] {
                let node = &self.graph.nodes[reply.node as usize];
                if let Some(length) = self.length(reply.node, depth) {
                    longest = longest.max(length);
                    continue;
                }
                sum += node.number;
                is_futile |= depth == 0 || node.is_on_path;
                if node.number >= most {
                    (hardest, most) = (Some(*reply), node.number);
                }
            }
            let Some(reply) = hardest else { return Ok((Some(longest), 0.0)) };
            if is_futile {
                // On another path the move may do, so it is only put off.
                return Ok((None, sum.max(limit) * SETBACK));
            } else if sum > limit {
                return Ok((None, sum));
            }
            // Only two positions with one hash could make it illegal.
            let undo = self.army.play(&reply.play.plan(), &mut Zone::default())?;
            let undo = undo.ok_or(Stop::TooLarge)?;
            self.attack(reply.node, depth, ((limit - sum + most) * 1.001).min(f32::MAX))?;
            self.army.undo(undo);
        }
    }
}

fn proof_number(logarithm: f32) -> f32 {
    logarithm.clamp(0.0, 60.0).exp()
}

/// The mates that were found, as advice. The function is [`Guide::go_on`].
struct Strategy<'a>(&'a Graph, &'a (dyn Fn(u64) -> bool + Sync));

impl Guide for Strategy<'_> {
    fn suggest(&self, army: &Army, turn: Side, depth: u32, _: &mut Zone, plans: &mut Vec<Plan>) {
        let node = self.0.by_hash.get(&hash(army)).filter(|_| turn == Side::White);
        let Some(node) = node.map(|node| &self.0.nodes[*node as usize]) else { return };
        if let Some((_, edge)) = node.mate.filter(|(length, _)| u32::from(*length) <= depth) {
            plans.push(node.edges[usize::from(edge)].play.plan());
        }
    }

    fn go_on(&self, tried: u64) -> bool {
        self.1(tried)
    }

    fn is_parallel(&self) -> bool {
        false
    }
}
