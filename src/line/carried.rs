//! What is known of the variables and pieces that a loop carries from round to round.

use std::rc::Rc;

use crate::arith::{Constraint, Facts, Int, Linear, Var};
use crate::board::{Contents, Game, Piece, SymbolicSquare};
use crate::claim::{Carried, Choice, Loop, Step};
use crate::symbolic::{Layer, SymbolicBoard};

/// How a later value of a carried variable stands to an earlier one. Each is reflexive and transitive,
/// so if every round keeps it, it holds between any two moments of the loop.
#[derive(Clone, Copy)]
enum Trend {
    Rises,
    Falls,
    KeepsResidue(i64),
}

impl Trend {
    const ALL: [Self; 4] = [Self::Rises, Self::Falls, Self::KeepsResidue(2), Self::KeepsResidue(3)];

    fn between(self, earlier: Linear, later: Linear) -> Constraint {
        match self {
            Self::Rises => Constraint::at_most(earlier, later),
            Self::Falls => Constraint::at_least(earlier, later),
            Self::KeepsResidue(modulus) => {
                Constraint::multiple(later - earlier, &Int::new(modulus))
            }
        }
    }
}

/// The trends that every round of a loop is shown to keep.
pub struct Trends<'a>(Vec<(&'a Carried, Trend)>);

impl<'a> Trends<'a> {
    pub fn of(rounds: &'a Loop, facts: &Facts) -> Self {
        if rounds.carried.is_empty() {
            return Self(Vec::new());
        }
        let at_end =
            rounds.body.iter().fold(facts.assuming(rounds.range()), |facts, step| match step {
                Step::Choose(choice) => facts.assuming(choice.range()),
                Step::Loop(inner) => facts.assuming(Trends::of(inner, &facts).overall()),
                Step::Move(_) | Step::Pass(..) | Step::If(_) => facts,
            });
        let all =
            rounds.carried.iter().flat_map(|carried| Trend::ALL.map(|trend| (carried, trend)));
        Self(
            all.filter(|(c, trend)| at_end.implies(&trend.between(c.head.into(), c.next.clone())))
                .collect(),
        )
    }

    pub fn between(&self, moments: impl Fn(&Carried) -> (Linear, Linear)) -> Vec<Constraint> {
        let relation = |(carried, trend): &(&Carried, Trend)| {
            let (earlier, later) = moments(carried);
            trend.between(earlier, later)
        };
        self.0.iter().map(relation).collect()
    }

    /// What holds after the loop.
    pub fn overall(&self) -> Vec<Constraint> {
        self.between(|carried| (carried.initial.clone(), carried.exit.into()))
    }
}

/// A piece whose square at the start of a round is given by carried variables. If it is there when
/// the loop starts, which is checked later, it is there at the start of every round.
pub struct CarriedPiece {
    pub piece: Piece,
    pub point: SymbolicSquare,
}

impl CarriedPiece {
    /// Guesses that each piece that the body moves is carried where it is first moved from, and keeps the
    /// guesses that the body's `layers` surely restore, whatever else is on the board.
    pub fn all(
        game: Game,
        rounds: &Loop,
        outer: &[Var],
        at_end: &Facts,
        layers: &[Rc<Layer>],
    ) -> Vec<Self> {
        let is_head = |var| rounds.carried.iter().any(|carried| carried.head == var);
        // After a loop of no rounds the index would have to be `from` and not `to`.
        let is_allowed = |var| is_head(var) || outer.contains(&var);
        let mut pieces: Vec<Self> = Vec::new();
        for one in if rounds.carried.is_empty() { Vec::new() } else { sources(&rounds.body) } {
            let Self { piece, point } = &one;
            if !point.vars().any(is_head)
                || !point.vars().all(is_allowed)
                || pieces.iter().any(|r| r.point == *point)
            {
                continue;
            }
            let put = Rc::new(Layer::writing(&[(point, (*piece).into())], at_end));
            let scene = SymbolicBoard::bare(game, Contents::ANY).with(put).with_all(layers);
            let next = one.at(rounds, |carried| carried.next.clone());
            if scene.find(at_end, &next, !Contents::from(*piece)).next().is_none() {
                pieces.push(one);
            }
        }
        pieces
    }

    /// The piece's square when the carried variables have other values.
    pub fn at(&self, rounds: &Loop, value: impl Fn(&Carried) -> Linear) -> SymbolicSquare {
        self.point.substitute(&|var| rounds.carried.iter().find(|c| c.head == var).map(&value))
    }
}

/// The squares that steps move pieces from, taking the first round of each loop.
fn sources(steps: &[Step]) -> Vec<CarriedPiece> {
    let of_step = |step: &Step| match step {
        Step::Choose(_) | Step::Pass(..) => Vec::new(),
        Step::Move(play) => vec![CarriedPiece { piece: play.piece, point: play.from.clone() }],
        Step::If(fork) => sources(&fork.then).into_iter().chain(sources(&fork.otherwise)).collect(),
        Step::Loop(inner) => {
            let first = |var| (var == inner.index).then(|| inner.from.clone());
            let start = |one: CarriedPiece| CarriedPiece {
                point: one.at(inner, |c| c.initial.clone()).substitute(&first),
                ..one
            };
            sources(&inner.body).into_iter().map(start).collect()
        }
    };
    steps.iter().flat_map(of_step).collect()
}

impl Loop {
    pub fn range(&self) -> [Constraint; 2] {
        [Constraint::at_least(self.index, &self.from), Constraint::less(self.index, &self.to)]
    }
}

impl Choice {
    pub fn range(&self) -> Vec<Constraint> {
        let most = self.most.iter().map(|most| Constraint::at_most(self.var, most));
        most.chain([Constraint::at_least(self.var, &self.least)]).collect()
    }
}
