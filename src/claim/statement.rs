//! What the checker is asked to check: claims, lines and lemmas, with all names resolved.
//!
//! Each variable is bound once: by a parameter, a choice, a loop or a region. A choice lasts to the
//! end of the block that holds it. Variables lie from `Var::FIRST_NAMED` to `Var::FIRST_INVENTED`.

use std::sync::Arc;

use super::chase::ChaseSetting;
use super::overlay::Overlay;
use super::tree::Tree;
use crate::arith::{Constraint, Linear, Names, Pool, Var};
use crate::board::{Contents, Piece, Position, Region, Role, Route, Side, SymbolicSquare};
use crate::ordinal::Formula;
use crate::source::Span;
use crate::symbolic::SymbolicMove;

/// A place in the source, with the calls that led to it, innermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub span: Span,
    pub calls: Arc<[Span]>,
}

impl From<Span> for Site {
    fn from(span: Span) -> Self {
        Self { span, calls: Arc::default() }
    }
}

/// A position for each value of the parameters that satisfies `given`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub parameters: Vec<Var>,
    pub given: Vec<Constraint>,
    pub position: Position,
    /// Squares that each hold any one of some contents, whatever the others hold.
    pub loose: Vec<(Contents, Region)>,
    /// Names for every variable of the claim or lemma.
    pub names: Names,
}

#[derive(Clone, Debug)]
pub struct Claim {
    /// The position's name, without its parameters.
    pub name: String,
    /// The position's parameters that are given numbers, each with its value.
    pub arguments: Vec<(String, Linear)>,
    pub span: Span,
    pub setting: Setting,
    pub kind: Kind,
    /// Its coefficients are linear in the parameters.
    pub value: Formula,
    /// With no line, the claim rests on lemmas and short searches alone.
    pub line: Option<Line>,
    /// The recursive part of the position, which the setting leaves out.
    pub tree: Option<Tree>,
    /// The position again, if it has a background. With a matrix, the setting leaves that out.
    pub chase: Option<ChaseSetting>,
}

/// What a claim says of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Exactly,
    AtMost,
    AtLeast,
    /// The line, which ends in [`End::Stop`], takes this long. It says nothing of the position's value.
    Delays,
    /// With the edges of any tree in its matrix, it has no value just if that has an infinite branch.
    Encodes,
}

#[derive(Clone, Debug)]
pub struct Lemma {
    pub name: String,
    pub span: Span,
    pub setting: Setting,
    pub overlays: Vec<Overlay>,
    pub statement: Statement,
    /// Whether the weights of its cells are added to the bound.
    pub has_tally: bool,
}

/// What a lemma says of each position of its setting in which the waiting side is not in check.
#[derive(Clone, Debug)]
pub enum Statement {
    AtMost(Formula),
    /// Having no value counts as having at least any.
    AtLeast(Formula),
    NoValue,
    /// No piece in these regions has a legal move, whichever side is to move.
    Locks(Vec<Region>),
    /// Whichever side moves, the position stays in the setting, and no such piece leaves the regions.
    Confines(Contents, Vec<Region>),
    /// While all else stands still, such a piece cannot get from a square of `from` to one of `to`
    /// without taking.
    Seals {
        piece: Piece,
        from: Vec<Region>,
        to: Vec<Region>,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    pub steps: Vec<Step>,
    pub end: End,
}

impl Line {
    /// Visits each step that is in no side line or threat, and each condition at an end.
    pub fn visit(&self, step: &mut dyn FnMut(&Step), branch: &mut dyn FnMut(&Constraint)) {
        fn of_steps(steps: &[Step], visit: &mut dyn FnMut(&Step)) {
            for step in steps {
                visit(step);
                match step {
                    Step::Loop(rounds) => of_steps(&rounds.body, visit),
                    Step::If(fork) => {
                        [&fork.then, &fork.otherwise].into_iter().for_each(|it| of_steps(it, visit))
                    }
                    Step::Choose(_) | Step::Move(_) | Step::Pass(..) => {}
                }
            }
        }
        of_steps(&self.steps, step);
        if let End::Branch(_, condition, yes, no) = &self.end {
            branch(condition);
            yes.visit(step, branch);
            no.visit(step, branch);
        }
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    Choose(Choice),
    Move(Box<LineMove>),
    /// In a side line, the side to move does nothing. No rule allows that, so it leaves its turn open.
    Pass(Site, Side),
    Loop(Box<Loop>),
    If(Box<If>),
}

#[derive(Clone, Debug)]
pub enum End {
    /// The side to move is mated.
    Mate(Site),
    /// The position is taken to have this value, which is linear in the variables in scope.
    Assume(Site, Formula),
    /// In a side line, White is taken to have no win.
    NoValue(Site),
    /// The line just stops: the end of a `delays` claim, or of a defence that does not mate.
    Stop(Site),
    /// Two ways to go on. A condition with `and` or `or` is a tree of these.
    Branch(Site, Constraint, Box<Line>, Box<Line>),
}

/// Any value from `least` to `most`, which the next move must show.
#[derive(Clone, Debug)]
pub struct Choice {
    pub site: Site,
    pub var: Var,
    pub least: Linear,
    pub most: Option<Linear>,
    /// The pool, if the value is fresh. Then there is no `most`.
    pub pool: Option<Pool>,
}

/// A move as written, with its marks.
#[derive(Clone, Debug)]
pub struct LineMove {
    pub site: Site,
    pub piece: Piece,
    pub from: SymbolicSquare,
    pub to: SymbolicSquare,
    pub route: Route<SymbolicSquare>,
    pub takes: bool,
    pub check: bool,
    pub forced: bool,
    /// The threats of `forced by`. It leaves `forced` unset.
    pub threats: Vec<Threat>,
    /// The author's reason for leaving the turn open.
    pub assume: Option<String>,
    pub side_lines: Vec<SideLine>,
}

impl LineMove {
    pub fn side(&self) -> Side {
        self.piece.side().unwrap_or(Side::White)
    }

    /// Every square that names the move.
    pub fn stations(&self) -> impl Iterator<Item = &SymbolicSquare> {
        self.route.stations(&self.from, &self.to)
    }

    pub fn symbolic(&self) -> SymbolicMove {
        let role = self.piece.role().unwrap_or(Role::PAWN);
        let (from, to, route) = (self.from.clone(), self.to.clone(), self.route.clone());
        SymbolicMove { side: self.side(), role, from, to, route }
    }
}

/// Another way to go on from the position before a move and its choices, which are not in scope.
/// It starts with another move of the same side, after any choices that the move shows.
#[derive(Clone, Debug)]
pub struct SideLine {
    pub site: Site,
    /// The cases that it is meant for.
    pub when: Vec<Constraint>,
    pub line: Line,
}

/// Why a reply is forced. Neither line holds a choice or a loop; each may branch.
#[derive(Clone, Debug)]
pub struct Threat {
    pub name: String,
    pub site: Site,
    /// From the position before the reply: the attacker's moves, ending in mate. The defender passes,
    /// except where a side line of a move starts with a move of his, played just before that move.
    pub attack: Line,
    /// The defender's moves after the reply, played in turn with those of the attack. It ends in
    /// `Mate` if he wins the race, and in `Stop` if the attack then has a move that cannot be played.
    pub defence: Line,
}

/// The body, for each `from <= index < to` in rising order. It has an even number of plies.
#[derive(Clone, Debug)]
pub struct Loop {
    pub site: Site,
    pub index: Var,
    pub from: Linear,
    pub to: Linear,
    pub carried: Vec<Carried>,
    pub body: Vec<Step>,
}

/// A variable that a loop changes.
#[derive(Clone, Debug)]
pub struct Carried {
    pub initial: Linear,
    /// Its value at the start of a round, in scope in the body.
    pub head: Var,
    /// Its value at the end of a round, in terms of what is in scope there.
    pub next: Linear,
    /// Its value after the loop, in scope from there on.
    pub exit: Var,
}

/// Both branches leave the same side to move, and neither changes a carried variable.
#[derive(Clone, Debug)]
pub struct If {
    pub site: Site,
    pub condition: Constraint,
    pub then: Vec<Step>,
    pub otherwise: Vec<Step>,
}
