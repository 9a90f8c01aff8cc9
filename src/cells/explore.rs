//! Closing a set of states under one side's moves, where the other takes what has just moved.

use std::cell::RefCell;
use std::sync::Arc;

use super::choice::may_fail;
use super::folding::fitting;
use super::question::FLAW;
use super::replies::source;
use super::search::Played;
use crate::arith::{Names, Var};
use crate::board::{Piece, Side, SymbolicSquare};
use crate::certify::{AnyMove, Built, Example, Pinned, Unbuilt, list};
use crate::claim::States;
use crate::kernel::{Bound, Case, Gait, Goal, Guard, Kind, Listed, Proof, State, Statement};

/// The states that may be added, and the farthest that a piece goes to take.
pub const STATES: usize = 300;
const REACH: i64 = 16;

/// What exploring adds to a `states` item.
pub struct Exploration {
    pub states: Vec<NewState>,
    /// The moves that leave the cell, each with the name of its state.
    pub escapes: Vec<(String, String)>,
    /// The written states that weigh too little for the answers that follow them, and what they should weigh.
    pub too_light: Vec<(String, usize)>,
    /// Whether some run of moves and answers has no end, so that no weights will do.
    pub is_endless: bool,
}

pub struct NewState {
    pub name: String,
    pub parameters: Vec<String>,
    pub conditions: Vec<String>,
    pub weight: usize,
    pub statements: Vec<String>,
}

/// A written state, and some moves after it.
#[derive(Clone)]
struct Node {
    state: State,
    written: usize,
    moves: Vec<Played>,
    /// The moves so far that may have gone unanswered.
    depth: usize,
    /// The states that an answer leads to.
    answers: Vec<usize>,
}

struct Explorer<'a> {
    states: &'a States,
    ignored: usize,
    nodes: RefCell<Vec<Node>>,
    escapes: RefCell<Vec<(usize, Played)>>,
}

/// `side` answers each move by taking the piece if he can, except for the first `ignored` moves.
pub fn explore(states: &States, side: Side, ignored: usize) -> Built<Exploration> {
    let node = |(written, state): (usize, &State)| Node {
        state: state.clone(),
        written,
        moves: Vec::new(),
        depth: if written == 0 { 0 } else { ignored },
        answers: Vec::new(),
    };
    let nodes = RefCell::new(states.cell.states().iter().enumerate().map(node).collect());
    let explorer = Explorer { states, ignored, nodes, escapes: RefCell::default() };
    for at in 0.. {
        let Some(State { parameters, given, pattern, .. }) =
            explorer.nodes.borrow().get(at).map(|it| it.state.clone())
        else {
            break;
        };
        let (rules, families, goal) = (states.game.rules(), Arc::default(), Goal::NoValue);
        let case = Case::of(&Statement {
            rules,
            parameters,
            given,
            pattern,
            families,
            fight: None,
            turn: !side,
            goal,
        })?;
        for gait in Gait::all(rules, !side, Kind::Plain) {
            list(&case, &gait, &|from| case.pattern.may(from, gait.piece()), &|any, it| {
                explorer.follow(at, any, it)
            })?;
        }
    }
    Ok(explorer.finish())
}

impl Explorer<'_> {
    fn follow(&self, at: usize, any: &AnyMove, example: &Example) -> Built<Listed> {
        let Pinned { mut guard, from, length } =
            any.pinned([source(any, example), any.possible(example)?].concat());
        let (before, played) =
            (any.case.assuming(&guard)?, Played { gait: *any.gait, from, length });
        let is_inside = played.to().meets_any(self.states.cell.region());
        let stays = is_inside.holds(example.values);
        let way = Example { case: &before, ..*example }.implying(&if stays {
            is_inside
        } else {
            !is_inside
        })?;
        guard.extend(way.ok_or(Unbuilt::NoPlan)?);
        if stays {
            let after =
                any.case.assuming(&guard)?.moved(&played.gait, &played.from, &played.length);
            guard.extend(self.answer(
                at,
                &played,
                &guard,
                &Example { case: &after, ..*example },
            )?);
        } else {
            self.escapes.borrow_mut().push((at, played.clone()));
        }
        Ok(Listed { guard, from: played.from, length: played.length, proof: Proof::Trivial })
    }

    /// Finds or adds the state that follows a move, and gives the guard under which it does.
    fn answer(&self, at: usize, played: &Played, guard: &Guard, example: &Example) -> Built<Guard> {
        let mut node = self.nodes.borrow()[at].clone();
        let mut options =
            if node.depth < self.ignored { Vec::new() } else { captures(example, &played.to())? };
        if options.is_empty() {
            options.push((Vec::new(), None));
        }
        let after = |(more, capture): &(Guard, Option<Played>)| {
            let case = example.case.assuming(more)?;
            Built::Ok(
                capture
                    .as_ref()
                    .map_or(case.clone(), |it| case.moved(&it.gait, &it.from, &it.length)),
            )
        };
        let note = |next: usize, is_answer: bool| {
            self.nodes.borrow_mut()[at].answers.extend(is_answer.then_some(next))
        };
        for option in &options {
            let (case, known) = (
                after(option)?,
                Vec::from_iter(self.nodes.borrow().iter().map(|it| it.state.clone())),
            );
            for (next, state) in known.iter().enumerate() {
                let example = Example { case: &case, ..*example };
                if let Some(answer) =
                    fitting(&example, &self.states.cell, &SymbolicSquare::default(), state)?
                {
                    note(next, option.1.is_some());
                    return Ok([option.0.clone(), answer.named.guard].concat());
                }
            }
        }
        let (case, (more, capture)) = (after(&options[0])?, options.swap_remove(0));
        let (parameters, given) =
            (case.unused.0 - Var::FIRST_NAMED.0, [&node.state.given[..], guard, &more].concat());
        node.state = State { parameters, given, pattern: case.pattern, weight: Bound::default() };
        node.moves.extend([played.clone()].into_iter().chain(capture.clone()));
        let next = self.nodes.borrow().len();
        (next < self.states.labels.len() + STATES).then_some(()).ok_or(Unbuilt::TooLarge)?;
        note(next, capture.is_some());
        self.nodes.borrow_mut().push(Node { depth: node.depth + 1, answers: Vec::new(), ..node });
        Ok(more)
    }

    /// The least weights that fall with each answer, unless there are none.
    fn weights(&self) -> Option<Vec<usize>> {
        let nodes = self.nodes.borrow();
        let least =
            |node: &Node| node.state.weight.coefficient(0).constant().to_usize().unwrap_or(0);
        let mut weights: Vec<_> = nodes.iter().map(least).collect();
        for _ in 0..=nodes.len() {
            let needed = |node: &Node| {
                node.answers.iter().map(|it| weights[*it] + 1).fold(least(node), usize::max)
            };
            let next: Vec<_> = nodes.iter().map(needed).collect();
            if std::mem::replace(&mut weights, next) == weights {
                return Some(weights);
            }
        }
        None
    }

    fn finish(self) -> Exploration {
        let (weights, nodes, written) =
            (self.weights(), self.nodes.borrow(), self.states.labels.len());
        let name = |at: usize| match self.states.labels.get(at) {
            Some(label) => label.name.clone(),
            None => format!("{}{}", self.states.labels[nodes[at].written].name, at + 1 - written),
        };
        let weight = |at: usize| weights.as_ref().map_or(0, |it| it[at]);
        let escape = |(at, played): &(usize, Played)| {
            (
                name(*at),
                spell(
                    played,
                    &self.names(
                        &nodes[*at],
                        [played.from.clone(), played.to()].iter().flat_map(|it| it.vars()),
                    ),
                ),
            )
        };
        let is_light = |at: &usize| {
            let own = &nodes[*at].state.weight;
            own.0.len() <= 1
                && own
                    .coefficient(0)
                    .as_constant()
                    .is_some_and(|it| it.to_usize() < Some(weight(*at)))
        };
        Exploration {
            states: (written..nodes.len())
                .map(|at| self.new_state(&nodes[at], name(at), weight(at)))
                .collect(),
            escapes: self.escapes.borrow().iter().map(escape).collect(),
            too_light: (0..written).filter(is_light).map(|at| (name(at), weight(at))).collect(),
            is_endless: weights.is_none(),
        }
    }

    /// Names for the written state's parameters, and for the other variables that the node mentions.
    fn names(&self, node: &Node, more: impl Iterator<Item = Var>) -> Names {
        let own = self.states.labels[node.written].parameters.iter().cloned();
        let mut names = Names((Var::FIRST_NAMED.0..).map(Var).zip(own).collect());
        let squares: Vec<_> = node.moves.iter().flat_map(|it| [it.from.clone(), it.to()]).collect();
        let given = node.state.given.iter().flat_map(|row| row.form().vars());
        for var in squares.iter().flat_map(SymbolicSquare::vars).chain(given).chain(more) {
            let free = (1..)
                .map(|number| format!("k{number}"))
                .find(|it| names.0.values().all(|name| name != it));
            names.0.entry(var).or_insert(free.unwrap_or_default());
        }
        names
    }

    fn new_state(&self, node: &Node, name: String, weight: usize) -> NewState {
        let (names, label) =
            (self.names(node, std::iter::empty()), &self.states.labels[node.written]);
        let mut given = node.state.given.clone();
        crate::kernel::constraint::tidy(&mut given);
        // A square is one parameter in the source, and two or three numbers here.
        let mut parameters: Vec<_> = names
            .0
            .values()
            .map(|it| it.split_once('.').map_or(it.clone(), |it| format!("{}: square", it.0)))
            .collect();
        parameters.dedup();
        NewState {
            name,
            parameters,
            conditions: given.iter().map(|row| row.show(&names)).collect(),
            weight,
            statements: label
                .statements
                .iter()
                .cloned()
                .chain(node.moves.iter().map(|it| spell(it, &names)))
                .collect(),
        }
    }
}

/// Each sure capture on a square, with the guard under which it is sure.
fn captures(example: &Example, square: &SymbolicSquare) -> Built<Vec<(Guard, Option<Played>)>> {
    let (case, mut all) = (example.case, Vec::new());
    for gait in Gait::all(case.rules, case.turn, Kind::Plain)
        .filter(|it| case.pattern.contents().meets(it.piece()))
    {
        for length in 1..=if gait.repeats() { REACH } else { 1 } {
            let played = Played {
                gait,
                from: square.along(gait.movement.step, -length),
                length: length.into(),
            };
            if !case.pattern.may(&played.from, !gait.piece()).holds(example.values) {
                all.extend(
                    example
                        .avoiding(&may_fail(case, &played, FLAW[3].into()))?
                        .map(|it| (it, Some(played))),
                );
            }
        }
    }
    Ok(all)
}

fn spell(played: &Played, names: &Names) -> String {
    let piece = Piece::Of(played.gait.side, played.gait.role);
    format!("{piece} {} -> {}", played.from.show(names), played.to().show(names))
}
