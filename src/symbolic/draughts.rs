//! Draughts on a symbolic board. A jump is a few straight legs, each of any length.

use std::rc::Rc;

use super::variant::{Cases, Moves, Variant};
use super::{Cell, Flaw, Layer, SymbolicBoard, SymbolicMove};
use crate::arith::{Constraint, Facts, Int, Linear};
use crate::board::Game;
use crate::board::{
    Contents, Finish, Jumps, Piece, Region, Role, Route, Side, Step, SymbolicSquare,
};

/// The turns in one jump, and the jumps after one first hop, that are listed one by one.
const TURNS: usize = 12;
const JUMPS: usize = 200;

/// The start of a step or a hop.
#[derive(Clone)]
struct Start {
    side: Side,
    role: Role,
    from: SymbolicSquare,
    step: Step,
}

/// One leg of a jump: `length` squares on from `from`, or for ever.
struct Leg {
    from: SymbolicSquare,
    step: Step,
    length: Option<Linear>,
}

impl Leg {
    /// The leg between two squares, and the conditions under which it runs this way.
    fn between(
        from: &SymbolicSquare,
        to: &SymbolicSquare,
        step: Step,
        endless: bool,
    ) -> (Self, Vec<Constraint>) {
        let length = (&to.0[0] - &from.0[0]) * step.0[0];
        let mut shape = Vec::from(from.along(step, &length).equals(to));
        shape.push(Constraint::multiple(length.clone(), &Int::new(2)));
        shape.push(if endless { Constraint::equal } else { Constraint::at_least }(&length, 2));
        (Self { from: from.clone(), step, length: (!endless).then_some(length) }, shape)
    }

    /// The squares that it jumps over (1) or lands on (2). An index is a new variable of `facts`.
    fn squares(&self, offset: i64, facts: &mut Facts) -> Region {
        if self.length == Some(2.into()) {
            return Region::single(self.from.along(self.step, offset));
        }
        let hop = facts.invent();
        let last = self.length.iter().map(|length| Constraint::at_most(hop * 2 + 2, length));
        Region {
            point: self.from.along(self.step, hop * 2 + offset),
            indices: vec![hop],
            constraints: last.chain([Constraint::at_least(hop, 0)]).collect(),
        }
    }
}

impl Variant for Jumps {
    fn layer(&self, game: Game, facts: &Facts, motion: &SymbolicMove) -> Layer {
        motion.jump_layer(game, facts)
    }

    fn flaws(
        &self,
        board: &SymbolicBoard,
        facts: &Facts,
        motion: &SymbolicMove,
        expected: Contents,
    ) -> Vec<(Facts, Flaw)> {
        board.draughts_flaws(*self, facts, motion, expected)
    }

    fn allows(&self, _: &SymbolicBoard, facts: &Facts, _: &SymbolicMove) -> Vec<Facts> {
        vec![facts.clone()]
    }

    fn moves<'a>(&self, board: &'a SymbolicBoard, facts: &Facts, side: Side) -> Moves<'a> {
        Box::new(board.draughts_moves(*self, facts, side))
    }

    fn loses_if_stuck(&self, _: &SymbolicBoard, facts: &Facts, _: Side) -> Vec<Facts> {
        vec![facts.clone()]
    }

    fn draws_if_stuck(&self, _: &SymbolicBoard, _: &Facts, _: Side) -> Vec<Facts> {
        Vec::new()
    }

    /// A side has a move whenever it has a step or a hop.
    fn escapes<'a>(&self, board: &'a SymbolicBoard, facts: &Facts, side: Side) -> Cases<'a> {
        let steps = board.steps(facts, side).map(|(case, _)| case);
        Box::new(steps.chain(board.hops(facts, side).map(|(case, _)| case)))
    }
}

impl SymbolicMove {
    /// A jump empties the squares that it passes over, whichever way its legs run.
    fn jump_layer(&self, game: Game, facts: &Facts) -> Layer {
        let (piece, mut spare) = (Contents::from(self.piece()), facts.clone());
        if self.route.finish == Finish::Unlisted {
            // No jump does more than empty some squares and put the jumper on one.
            let indices = vec![spare.invent(), spare.invent()];
            let plane = Region { indices: indices.clone(), ..Region::default() };
            let plane = Region { point: SymbolicSquare::new(indices[0], indices[1]), ..plane };
            let cell = Cell::over(piece | Contents::EMPTY, plane, Vec::new(), facts);
            return Layer { cells: cell.into_iter().collect(), covers: Vec::new() };
        }
        let lands = self.route.finish == Finish::Lands;
        let left = match lands {
            true => facts.minus(&self.from.equals(&self.to)),
            false => vec![facts.clone()],
        };
        let origin = |case: &Facts| Region {
            constraints: case.since(facts),
            ..Region::single(self.from.clone())
        };
        let mut emptied: Vec<_> = left.iter().map(origin).collect();
        for (from, to, endless) in self.route.legs(&self.from, &self.to) {
            for step in game.steps(self.piece()) {
                let (leg, shape) = Leg::between(from, to, step, endless);
                if facts.and(shape.iter().cloned()).is_some() {
                    let mut region = leg.squares(1, &mut spare);
                    region.constraints.extend(shape.into_iter().filter(|row| !facts.implies(row)));
                    emptied.push(region);
                }
            }
        }
        let emptied = emptied.into_iter().map(|region| (Contents::EMPTY, region));
        let arrival = lands.then(|| (piece, Region::single(self.to.clone())));
        Layer::filling(emptied.chain(arrival), facts)
    }
}

impl SymbolicBoard {
    /// [`Self::flaws`] for draughts, where a step "ends on" nothing and a jump on a piece.
    fn draughts_flaws(
        &self,
        rules: Jumps,
        facts: &Facts,
        motion: &SymbolicMove,
        expected: Contents,
    ) -> Vec<(Facts, Flaw)> {
        let SymbolicMove { side, from, to, route, .. } = motion;
        if route.finish == Finish::Unlisted {
            return vec![(facts.clone(), Flaw::Shape)];
        }
        let absent = self.cases(facts, from, !Contents::from(motion.piece()));
        let mut flaws: Vec<_> = absent.map(|case| (case, Flaw::NoPiece)).collect();
        let mut steps = Vec::new();
        if route.is_plain() && expected.meets(Contents::EMPTY) {
            steps.extend(self.game.steps(motion.piece()).map(|by| from.along(by, 1).equals(to)));
        }
        for case in steps.iter().filter_map(|shape| facts.and(shape.iter().cloned())) {
            flaws.extend(self.cases(&case, to, !Contents::EMPTY).map(|case| (case, Flaw::Blocked)));
            if rules.must_jump {
                flaws.extend(self.hops(&case, *side).map(|(case, _)| (case, Flaw::MustJump)));
            }
        }
        for case in facts.minus_all(steps) {
            if expected.meets(!Contents::EMPTY) {
                self.jump_flaws(rules, case, motion, &mut flaws);
            } else {
                flaws.push((case, Flaw::Shape));
            }
        }
        flaws
    }

    /// Each leg must turn from the last, so that a jump has one name only.
    fn jump_flaws(
        &self,
        rules: Jumps,
        facts: Facts,
        motion: &SymbolicMove,
        flaws: &mut Vec<(Facts, Flaw)>,
    ) {
        let SymbolicMove { side, from, to, route, .. } = motion;
        let mut ways = vec![(self.without(&facts, Region::single(from.clone())), facts, None)];
        for (from, to, endless) in route.legs(from, to) {
            for (scene, facts, last) in std::mem::take(&mut ways) {
                let mut shapes = Vec::new();
                for step in self.game.steps(motion.piece()).filter(|step| Some(*step) != last) {
                    let (leg, shape) = Leg::between(from, to, step, endless);
                    let Some(case) = facts.and(shape.iter().cloned()) else { continue };
                    flaws.extend(scene.obstacles(&case, &leg, *side).map(|(case, (_, wrong))| {
                        (case, if wrong == !Contents::EMPTY { Flaw::Blocked } else { Flaw::Target })
                    }));
                    ways.push((scene.swept(&case, &leg), case, Some(step)));
                    shapes.push(shape);
                }
                flaws.extend(facts.minus_all(shapes).into_iter().map(|case| (case, Flaw::Shape)));
            }
        }
        if rules.must_continue && route.finish == Finish::Lands {
            for (scene, case, _) in ways {
                let more = scene.hops_from(&case, *side, motion.role, to);
                flaws.extend(more.into_iter().map(|(case, _)| (case, Flaw::MustContinue)));
            }
        }
    }

    /// [`Self::moves`] for draughts, the jumps first. The length of a leg is a new variable.
    fn draughts_moves<'a>(
        &'a self,
        rules: Jumps,
        facts: &Facts,
        side: Side,
    ) -> impl Iterator<Item = (Facts, SymbolicMove)> + use<'a> {
        let hops: Vec<_> = self.hops(facts, side).collect();
        let free = match rules.must_jump {
            true => self.unless_hops(facts, hops.clone(), true),
            false => vec![facts.clone()],
        };
        let jumps = hops.into_iter().flat_map(move |(case, Start { role, from, step, .. })| {
            let (scene, mut jumps) =
                (self.without(&case, Region::single(from.clone())), Vec::new());
            let so_far =
                SymbolicMove { side, role, to: from.clone(), from, route: Route::default() };
            scene.list_jumps(rules, case, &so_far, step, &mut jumps);
            jumps
        });
        jumps.chain(free.into_iter().flat_map(move |case| self.steps(&case, side)))
    }

    /// The cases in which a side may have no jump.
    pub fn without_hop(&self, facts: &Facts, side: Side) -> Vec<Facts> {
        self.unless_hops(facts, self.hops(facts, side).collect(), true)
    }

    /// Adds the jumps that go as far as `so_far`, whose route already holds that square if it is a
    /// turn, and then on by `step`. On this scene the jumper and all that it took are gone.
    fn list_jumps(
        &self,
        rules: Jumps,
        facts: Facts,
        so_far: &SymbolicMove,
        step: Step,
        jumps: &mut Vec<(Facts, SymbolicMove)>,
    ) {
        let SymbolicMove { side, role, to: at, route, .. } = so_far;
        let ending = |to, finish| SymbolicMove {
            to,
            route: Route { via: route.via.clone(), finish },
            ..so_far.clone()
        };
        let (mut facts, first) = (facts, at.along(step, 2));
        if route.via.len() > TURNS || jumps.len() > JUMPS || facts.meter().is_spent() {
            let anywhere = SymbolicSquare::new(facts.invent(), facts.invent());
            return jumps.push((facts, ending(anywhere, Finish::Unlisted)));
        }
        let leg = |length| Leg { from: at.clone(), step, length };
        let (length, cases) = if self.hop(&facts, *side, &first, step).is_empty() {
            (Linear::from(2), vec![facts])
        } else {
            let endless = self.passable(&facts, &leg(None), *side).into_iter();
            jumps.extend(endless.map(|case| (case, ending(first.clone(), Finish::Endless))));
            let hops = facts.invent();
            let facts = facts.assuming([Constraint::at_least(hops, 1)]);
            (hops * 2, self.passable(&facts, &leg(Some(hops * 2)), *side))
        };
        let to = at.along(step, &length);
        for case in cases {
            let scene = self.swept(&case, &leg(Some(length.clone())));
            let more = scene.hops_from(&case, *side, *role, &to);
            let stops = match rules.must_continue {
                true => scene.unless_hops(&case, more.clone(), false),
                false => vec![case],
            };
            let mut here = ending(to.clone(), Finish::Lands);
            jumps.extend(stops.into_iter().map(|case| (case, here.clone())));
            here.route.via.push(to.clone());
            for (case, turn) in more.into_iter().filter(|(_, hop)| hop.step != step) {
                scene.list_jumps(rules, case, &here, turn.step, jumps);
            }
        }
    }

    fn starts<'a>(
        &'a self,
        facts: &Facts,
        side: Side,
    ) -> impl Iterator<Item = (Facts, Start)> + use<'a> {
        self.all(facts, Contents::side(side)).flat_map(move |found| {
            let roles = found.contents.pieces(self.game.roles()).filter_map(Piece::role);
            let ways = roles.flat_map(move |role| {
                self.game.steps(Piece::Of(side, role)).map(move |step| (role, step))
            });
            ways.map(move |(role, step)| {
                (found.facts.clone(), Start { side, role, from: found.point.clone(), step })
            })
        })
    }

    fn steps<'a>(
        &'a self,
        facts: &Facts,
        side: Side,
    ) -> impl Iterator<Item = (Facts, SymbolicMove)> + use<'a> {
        self.starts(facts, side).flat_map(move |(case, Start { role, from, step, .. })| {
            let motion = SymbolicMove::new(side, role, from.clone(), from.along(step, 1));
            let cases = case.project_union(self.cases(&case, &motion.to, Contents::EMPTY));
            cases.into_iter().map(move |case| (case, motion.clone()))
        })
    }

    /// The first hops that a side may have.
    fn hops<'a>(
        &'a self,
        facts: &Facts,
        side: Side,
    ) -> impl Iterator<Item = (Facts, Start)> + use<'a> {
        self.starts(facts, side).flat_map(move |(case, start)| {
            let cases = self.hop(&case, side, &start.from, start.step);
            cases.into_iter().map(move |case| (case, start.clone()))
        })
    }

    /// The hops that a piece would have if it stood on `from`.
    fn hops_from(
        &self,
        facts: &Facts,
        side: Side,
        role: Role,
        from: &SymbolicSquare,
    ) -> Vec<(Facts, Start)> {
        let each = self.game.steps(Piece::Of(side, role)).flat_map(|step| {
            let cases = self.hop(facts, side, from, step).into_iter();
            cases.map(move |case| (case, Start { side, role, from: from.clone(), step }))
        });
        each.collect()
    }

    /// The cases in which there may be an enemy next to `from`, and room behind it.
    fn hop(&self, facts: &Facts, side: Side, from: &SymbolicSquare, step: Step) -> Vec<Facts> {
        let (over, to) = (from.along(step, 1), from.along(step, 2));
        let enemies = self.cases(facts, &over, Contents::side(!side));
        facts.project_union(enemies.flat_map(|case| self.cases(&case, &to, Contents::EMPTY)))
    }

    /// The cases in which none of the hops is sure. A jumper under way is not `on_board`.
    fn unless_hops(&self, facts: &Facts, hops: Vec<(Facts, Start)>, on_board: bool) -> Vec<Facts> {
        facts.exists(hops, |case, Start { side, role, from, step }| {
            let jumper = if on_board { Piece::Of(*side, *role).into() } else { Contents::ANY };
            let absent = self.cases(case, from, !jumper);
            let no_enemy = self.cases(case, &from.along(*step, 1), !Contents::side(!*side));
            absent.chain(no_enemy).chain(self.cases(case, &from.along(*step, 2), !Contents::EMPTY))
        })
    }

    /// The squares that may stop a leg, each with the contents that would.
    fn obstacles<'a>(
        &'a self,
        facts: &Facts,
        leg: &Leg,
        side: Side,
    ) -> impl Iterator<Item = (Facts, (SymbolicSquare, Contents))> + use<'a> {
        let kinds = [(1, !Contents::side(!side)), (2, !Contents::EMPTY)].map(|(offset, wrong)| {
            let mut facts = facts.clone();
            let Region { point, constraints, .. } = leg.squares(offset, &mut facts);
            facts.and(constraints).map(|case| (case, point, wrong))
        });
        kinds.into_iter().flatten().flat_map(|(case, point, wrong)| {
            self.find(&case, &point, wrong).map(move |found| (found.facts, (found.point, wrong)))
        })
    }

    /// The cases in which nothing may stop a leg.
    fn passable(&self, facts: &Facts, leg: &Leg, side: Side) -> Vec<Facts> {
        let obstacles = self.obstacles(facts, leg, side);
        facts.exists(obstacles, |case, (point, wrong)| self.cases(case, point, !*wrong))
    }

    fn swept(&self, facts: &Facts, leg: &Leg) -> Self {
        self.without(facts, leg.squares(1, &mut facts.clone()))
    }

    fn without(&self, facts: &Facts, region: Region) -> Self {
        self.with(Rc::new(Layer::filling([(Contents::EMPTY, region)], facts)))
    }
}
