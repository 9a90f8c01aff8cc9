//! The first pass over a line, which needs no board: that it is well formed, what holds at each
//! step, and what each step writes.

use std::rc::Rc;

use super::carried::{CarriedPiece, Trends};
use super::effect::{Body, Rounds};
use crate::arith::{Constraint, Facts, Linear, Names, Var};
use crate::board::{Game, Side, SymbolicSquare};
use crate::claim::{Choice, End, Fault, If, Line, LineMove, Loop, Setting, Site, Step};
use crate::symbolic::Layer;

/// Where a line has got to.
#[derive(Clone)]
pub struct Context {
    pub facts: Facts,
    pub turn: Side,
    pub scope: Vec<Var>,
}

pub struct Trace<'a> {
    pub block: Block<'a>,
    pub end: &'a End,
    /// For a branch, each side of it that is possible.
    pub branches: [Option<Box<Trace<'a>>>; 2],
}

pub struct Block<'a> {
    /// Each step, with what holds before it.
    pub parts: Vec<(Context, Part<'a>)>,
    pub end: Context,
}

pub enum Part<'a> {
    Choice(&'a Choice),
    Move(&'a LineMove),
    Pass(&'a Site),
    Loop { rounds: &'a Loop, body: Block<'a>, effect: Rounds, pieces: Vec<CarriedPiece> },
    If { fork: &'a If, branches: [Option<Block<'a>>; 2], effect: Rc<Layer> },
}

pub struct Tracer<'a> {
    pub game: Game,
    pub names: &'a Names,
}

impl Tracer<'_> {
    pub fn line<'a>(
        &self,
        steps: &'a [Step],
        end: &'a End,
        start: Context,
    ) -> Result<Trace<'a>, Fault> {
        let block = self.block(steps, start)?;
        let mut branches = [None, None];
        match end {
            End::Branch(site, condition, yes, no) => {
                block.end.knows(site, condition.form().vars())?;
                let sides: [(_, &Line); 2] = [(condition.clone(), yes), (condition.negated(), no)];
                for (slot, (guard, line)) in branches.iter_mut().zip(sides) {
                    let Some(place) = block.end.and([guard]) else { continue };
                    *slot = Some(Box::new(self.line(&line.steps, &line.end, place)?));
                }
            }
            End::Assume(site, value) => block.end.knows(site, value.vars())?,
            End::Mate(_) | End::NoValue(_) | End::Stop(_) => {}
        }
        Ok(Trace { block, end, branches })
    }

    fn block<'a>(&self, steps: &'a [Step], mut place: Context) -> Result<Block<'a>, Fault> {
        let mut parts = Vec::new();
        let mut unshown: Vec<&Choice> = Vec::new();
        for step in steps {
            let before = place.clone();
            let part = match (step, unshown.first()) {
                (Step::Choose(choice), _) => {
                    place.choose(choice, self.game)?;
                    unshown.push(choice);
                    Part::Choice(choice)
                }
                (Step::Move(play), _) => {
                    place.play(play, self.game)?;
                    self.shows(&place.facts, &std::mem::take(&mut unshown), play)?;
                    Part::Move(play)
                }
                (_, Some(choice)) => return Err(unshown_choice(choice, self.names)),
                (Step::Pass(site, side), None) => {
                    place.hand_over(site, Some(*side), self.game)?;
                    Part::Pass(site)
                }
                (Step::Loop(rounds), None) => self.rounds(rounds, &mut place)?,
                (Step::If(fork), None) => self.fork(fork, &mut place)?,
            };
            parts.push((before, part));
        }
        match unshown.first() {
            Some(choice) => Err(unshown_choice(choice, self.names)),
            None => Ok(Block { parts, end: place }),
        }
    }

    /// Different choices must give different moves, or White would act on what he cannot know.
    fn shows(&self, facts: &Facts, choices: &[&Choice], play: &LineMove) -> Result<(), Fault> {
        let mut facts = facts.clone();
        let twins: Vec<_> = choices.iter().map(|choice| (choice.var, facts.invent())).collect();
        let twin = |var| twins.iter().find(|pair| pair.0 == var).map(|pair| Linear::from(pair.1));
        let ranges =
            choices.iter().flat_map(|choice| choice.range()).map(|row| row.substitute(&twin));
        let same = play.stations().flat_map(|p| p.equals(&p.substitute(&twin)));
        let facts = facts.assuming(ranges.chain(same));
        match choices
            .iter()
            .zip(&twins)
            .find(|(_, (a, b))| !facts.implies(&Constraint::equal(*a, *b)))
        {
            Some((choice, _)) => Err(unshown_choice(choice, self.names)),
            None => Ok(()),
        }
    }

    fn rounds<'a>(&self, rounds: &'a Loop, place: &mut Context) -> Result<Part<'a>, Fault> {
        let (site, outer) = (&rounds.site, place.clone());
        let initial = rounds.carried.iter().flat_map(|carried| carried.initial.vars());
        outer.knows(site, rounds.from.vars().chain(rounds.to.vars()).chain(initial))?;
        let mut start = outer.clone();
        let heads = rounds.carried.iter().map(|carried| carried.head);
        heads.chain([rounds.index]).try_for_each(|var| start.bind(site, var))?;
        rounds.carried.iter().try_for_each(|carried| place.bind(site, carried.exit))?;
        let Some(mut start) = start.and(rounds.range()) else {
            let unchanged = rounds.carried.iter().map(|c| Constraint::equal(c.exit, &c.initial));
            place.facts = outer.facts.assuming(unchanged);
            let (body, effect) = (Block { parts: Vec::new(), end: start }, Rounds::default());
            return Ok(Part::Loop { rounds, body, effect, pieces: Vec::new() });
        };
        let trends = Trends::of(rounds, &outer.facts);
        start.facts = start.facts.assuming(trends.between(|c| (c.initial.clone(), c.head.into())));
        let body = self.block(&rounds.body, start)?;
        body.end.knows(site, rounds.carried.iter().flat_map(|carried| carried.next.vars()))?;
        rounds.carried.iter().try_for_each(|carried| body.end.clone().bind(site, carried.exit))?;
        if body.end.turn != outer.turn {
            return Err(Fault::at(site, "each round of a loop must leave the same side to move"));
        }
        let seen = self.body(&outer, &body);
        let pieces = CarriedPiece::all(self.game, rounds, &outer.scope, &seen.at_end, &seen.layers);
        let effect = seen.repeated(rounds, &trends, &pieces);
        place.facts = outer.facts.assuming(trends.overall());
        Ok(Part::Loop { rounds, body, effect, pieces })
    }

    fn fork<'a>(&self, fork: &'a If, place: &mut Context) -> Result<Part<'a>, Fault> {
        place.knows(&fork.site, fork.condition.form().vars())?;
        let mut effect = Layer { cells: Vec::new(), covers: Vec::new() };
        let mut branches = [None, None];
        let sides =
            [(fork.condition.clone(), &fork.then), (fork.condition.negated(), &fork.otherwise)];
        for (slot, (guard, steps)) in branches.iter_mut().zip(sides) {
            let Some(start) = place.and([guard.clone()]) else { continue };
            let block = slot.insert(self.block(steps, start)?);
            let Layer { cells, covers } = self.body(place, block).guarded(&guard);
            effect.cells.extend(cells);
            effect.covers.extend(covers);
        }
        let mut turns = branches.iter().flatten().map(|block| block.end.turn);
        place.turn = turns.next().unwrap_or(place.turn);
        if turns.any(|turn| turn != place.turn) {
            return Err(Fault::at(&fork.site, "both branches must leave the same side to move"));
        }
        Ok(Part::If { fork, branches, effect: Rc::new(effect) })
    }

    fn body<'a>(&self, outer: &'a Context, block: &Block<'a>) -> Body<'a> {
        let (mut layers, mut choices) = (Vec::new(), Vec::new());
        for (place, part) in &block.parts {
            match part {
                Part::Choice(choice) => choices.push(*choice),
                Part::Move(play) => {
                    layers.push(Rc::new(play.symbolic().layer(self.game, &place.facts)))
                }
                Part::Pass(_) => {}
                Part::Loop { effect, .. } => layers.extend(effect.exit.iter().cloned()),
                Part::If { effect, .. } => layers.push(effect.clone()),
            }
        }
        let locals = block.end.scope[outer.scope.len()..].to_vec();
        Body {
            game: self.game,
            outer: &outer.facts,
            at_end: block.end.facts.clone(),
            layers,
            locals,
            choices,
        }
    }
}

fn unshown_choice(choice: &Choice, names: &Names) -> Fault {
    let name = names.of(choice.var);
    Fault::at(&choice.site, format!("Black's next move does not show the choice of `{name}`")).note(
        "different values must give different moves, or the replies would rest on what cannot be known",
    )
}

impl Context {
    pub fn start(setting: &Setting, facts: &Facts) -> Self {
        Self {
            facts: facts.clone(),
            turn: setting.position.turn,
            scope: setting.parameters.clone(),
        }
    }

    pub fn and(&self, more: impl IntoIterator<Item = Constraint>) -> Option<Self> {
        Some(Self { facts: self.facts.and(more)?, ..self.clone() })
    }

    pub fn knows(&self, site: &Site, mut vars: impl Iterator<Item = Var>) -> Result<(), Fault> {
        let known = vars.all(|var| self.scope.contains(&var));
        known.then_some(()).ok_or_else(|| Fault::at(site, "a variable is used outside its scope"))
    }

    pub fn bind(&mut self, site: &Site, var: Var) -> Result<(), Fault> {
        if self.scope.contains(&var) || !(Var::FIRST_NAMED..Var::FIRST_INVENTED).contains(&var) {
            return Err(Fault::at(site, "a variable is bound twice"));
        }
        self.scope.push(var);
        Ok(())
    }

    fn choose(&mut self, choice: &Choice, game: Game) -> Result<(), Fault> {
        let Choice { site, var, least, most, pool } = choice;
        self.knows(site, least.vars().chain(most.iter().flat_map(Linear::vars)))?;
        self.bind(site, *var)?;
        if self.turn != Side::Black {
            let message = format!("Black chooses here, but {} is to move", game.player(self.turn));
            return Err(Fault::at(site, message));
        }
        // Everything is true of no play at all, so a choice must have a value.
        if most.as_ref().is_some_and(|most| {
            pool.is_some() || !self.facts.implies(&Constraint::at_most(least, most))
        }) {
            return Err(Fault::at(site, "Black may have no value to choose here"));
        }
        self.facts = self.facts.assuming(choice.range());
        pool.iter().for_each(|pool| self.facts.choose(*pool, *var));
        Ok(())
    }

    fn play(&mut self, play: &LineMove, game: Game) -> Result<(), Fault> {
        self.knows(&play.site, play.stations().flat_map(SymbolicSquare::vars))?;
        self.hand_over(&play.site, play.piece.side(), game)
    }

    fn hand_over(&mut self, site: &Site, from: Option<Side>, game: Game) -> Result<(), Fault> {
        if from != Some(self.turn) {
            return Err(Fault::at(site, format!("{} is to move here", game.player(self.turn))));
        }
        self.turn = !self.turn;
        Ok(())
    }
}

impl<'a> Block<'a> {
    pub fn start(&self) -> &Context {
        self.parts.first().map_or(&self.end, |(place, _)| place)
    }

    /// What holds after one of its parts.
    pub fn after(&self, at: usize) -> &Context {
        self.parts.get(at + 1).map_or(&self.end, |(place, _)| place)
    }
}

impl<'a> Part<'a> {
    pub fn blocks(&self) -> impl Iterator<Item = &Block<'a>> {
        let blocks = match self {
            Self::Loop { body, .. } => [Some(body), None],
            Self::If { branches, .. } => branches.each_ref().map(Option::as_ref),
            Self::Choice(_) | Self::Move(_) | Self::Pass(_) => [None, None],
        };
        blocks.into_iter().flatten()
    }
}
