//! One claim in Lean: a file that states it, and a file that holds its proof.

use super::Unfit;
use super::expression::{Expression, Variables};
use crate::formats::proof::ProofFile;
use crate::kernel::{Bound, Contents, Goal, Linear, Piece, Placement, Role, Side, Statement, Var};

/// The words of a statement that a parameter must not hide.
const RESERVED: &str =
    "x y h white black Int Board True Legal HasValue AtMost AtLeast Wins Claim Proofs trivial";

pub struct Theorem<'a> {
    claim: &'a ProofFile,
    /// The conclusion that the position is legal. The others differ only in their goals.
    legal: &'a Statement,
    variables: Variables,
    /// The cell and the condition of each placement.
    entries: Vec<Expression>,
    /// In its text, `%` stands for the side to move and the board.
    verdict: Expression,
}

impl<'a> Theorem<'a> {
    pub fn new(claim: &'a ProofFile) -> Result<Self, Unfit> {
        let statements = || claim.certificate.conclusions.iter().map(|it| &**it);
        if !claim.game.takes_by_replacement() {
            return Err(Unfit::Draughts);
        }
        if claim.game.dimensions() != 2 {
            return Err(Unfit::Space);
        }
        let legal = statements().find(|it| it.goal == Goal::Legal).ok_or(Unfit::NoValueClaim)?;
        if statements().any(|it| Statement { goal: Goal::Legal, ..it.clone() } != *legal) {
            return Err(Unfit::NoValueClaim);
        }
        let variables = variables(&claim.parameters, legal.parameters);
        let layers = std::iter::successors(legal.pattern.top(), |(_, below)| below.top());
        let placements = layers.flat_map(|(placements, _)| placements);
        let entries = placements
            .map(|it| entry(&variables, claim.game.roles(), it))
            .collect::<Result<_, _>>()?;
        let verdict = verdict(&variables, &Vec::from_iter(statements().map(|it| &it.goal)))?;
        Ok(Self { claim, legal, variables, entries, verdict })
    }

    /// The fairy pieces, if there are any. Without this, Lean takes the game to be orthodox chess.
    fn army(&self, stem: &str) -> String {
        let sizes = |all: &[[i64; 2]]| {
            Vec::from_iter(all.iter().map(|[a, b]| format!("({a}, {b})"))).join(", ")
        };
        let each = self.claim.game.fairies().enumerate().map(|(number, it)| {
            let (name, leaps, rides) = (&it.name, sizes(&it.leaps), sizes(&it.rides));
            format!("\n  {{ leaps := [{leaps}], rides := [{rides}] }}, -- `.fairy {number}` is the {name}")
        });
        match each.collect::<String>() {
            all if all.is_empty() => all,
            all => format!("local instance {stem}_army : Army := ⟨[{all}\n]⟩\n\n"),
        }
    }

    /// All that a reader must read of the claim.
    pub fn statement(&self, stem: &str) -> String {
        let parameters = &self.variables.0[Var::FIRST_NAMED.0 as usize..];
        let (names, arguments) = (parameters.join(" "), parameters.join(", "));
        let (binder, board, function) = match parameters {
            [] => (String::new(), format!("{stem}_board"), String::new()),
            _ => (
                format!(" ({names} : Int)"),
                format!("({stem}_board {names})"),
                format!("fun {names} => "),
            ),
        };
        let (hypothesis, given) = match self.variables.guard(&self.legal.given) {
            Some(guard) => (format!(" (h : {})", guard.text), "h"),
            None => (String::new(), "trivial"),
        };
        let position = format!(".{} {board}", colour(self.legal.turn));
        let verdict = self.verdict.text.replace('%', &position);
        let entries: String = self.entries.iter().map(|it| format!("\n  {},", it.text)).collect();
        // A line comment ends only at a line break, whatever the name holds.
        let (title, army) = (self.claim.name.escape_debug(), self.army(stem));
        format!(
            "import Proofs.{stem}_value
-- A claim about {title}. Ich/Chess.lean and Ich/Notation.lean define its terms.

open Ich
set_option linter.unusedVariables false

{army}noncomputable def {stem}_board{binder} : Board := .of fun x y => [{entries}
]

theorem {stem}_value{binder}{hypothesis} :
    Legal {position} ∧ {verdict} := by
  rw [show {stem}_board = {function}Proofs.{stem}_claim.board [{arguments}] by with_unfolding_all eq_refl]
  exact Claim.sound Proofs.{stem}_checked [{arguments}] {given}

#print axioms {stem}_value
"
        )
    }

    /// The proof file is a string, so that Lean runs nothing but its own checker.
    pub fn proof(&self, stem: &str) -> String {
        let (parameters, turn) = (self.legal.parameters, colour(self.legal.turn));
        let given = self.variables.guard(&self.legal.given).map_or(".true".into(), |it| it.data);
        let (verdict, army) = (&self.verdict.data, self.army(stem));
        let entries: String = self.entries.iter().map(|it| format!("\n    {},", it.data)).collect();
        let text = self.claim.to_text().replace('\\', r"\\").replace('"', "\\\"");
        format!(
            "import Ich

namespace Proofs
open Ich

{army}def {stem}_claim : Claim where
  parameters := {parameters}
  given := {given}
  turn := .{turn}
  verdict := {verdict}
  entries := [{entries}
  ]

def {stem}_file : String := \"{text}\"

theorem {stem}_checked : {stem}_claim.check {stem}_file := by native_decide

end Proofs
"
        )
    }
}

/// The coordinates, and a name for each parameter that is near the user's and clashes with nothing.
fn variables(wanted: &[String], count: u32) -> Variables {
    let mut names = Vec::from(["x", "y", "0"].map(String::from));
    for place in 0..count as usize {
        let wanted = wanted.get(place).map_or("", |it| it);
        let mut word = wanted.replace(|c: char| !c.is_alphanumeric(), "_");
        if word.is_empty() {
            word.push('n');
        }
        let is_reserved =
            |word: &str| RESERVED.split(' ').any(|it| it == word) || word.ends_with("_board");
        while is_reserved(&word) || names.contains(&quoted(&word)) {
            word.push('\'');
        }
        names.push(quoted(&word));
    }
    Variables(names)
}

/// Any longer word may be one of Lean's keywords.
fn quoted(word: &str) -> String {
    let rest = word.strip_prefix(|c: char| c.is_ascii_alphabetic());
    match rest.is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == '\'')) {
        true => word.into(),
        false => format!("«{word}»"),
    }
}

fn colour(side: Side) -> &'static str {
    ["white", "black"][side as usize]
}

fn entry(
    variables: &Variables,
    roles: &[Role],
    placement: &Placement,
) -> Result<Expression, Unfit> {
    let cell = match placement.contents.as_piece(roles) {
        _ if !placement.opaque => return Err(Unfit::Loose),
        _ if placement.contents == Contents::EMPTY => ".empty".into(),
        Some(Piece::Of(side, role)) if role.fairy().is_some() => {
            format!("{} (.fairy {})", colour(side), role.index() - Role::COUNT)
        }
        Some(Piece::Of(side, role)) => format!("{} .{}", colour(side), role.name()),
        Some(Piece::Void) => ".void".into(),
        Some(Piece::Obstacle) | None => return Err(Unfit::Loose),
    };
    let in_plane = |var| (var == Var::AXES[2]).then(Linear::default);
    let guard = Vec::from_iter(placement.guard.iter().map(|row| row.substitute(&in_plane)));
    let everywhere = || Expression { text: "True".into(), data: ".true".into() };
    let Expression { text, data } = variables.guard(&guard).unwrap_or_else(everywhere);
    Ok(Expression { text: format!("({cell}, {text})"), data: format!("({cell}, {data})") })
}

fn verdict(variables: &Variables, goals: &[&Goal]) -> Result<Expression, Unfit> {
    let says = |predicate: &str, constructor: &str, bound: &Bound| {
        let coefficients = bound.0.iter().rev().skip_while(|it| **it == Linear::default());
        let Expression { text, data } = Expression::list(coefficients.map(|it| variables.sum(it)));
        let text = format!("{predicate} % (.polynomial {text})");
        Expression { text, data: format!("{constructor} {data}") }
    };
    let (mut low, mut high) = (None, None);
    for goal in goals {
        match goal {
            Goal::AtLeast(bound) => low = Some(bound),
            Goal::AtMost(bound) => high = Some(bound),
            Goal::NoValue => {
                return Ok(Expression { text: "¬ Wins %".into(), data: ".noValue".into() });
            }
            _ => {}
        }
    }
    Ok(match (low, high) {
        (Some(low), Some(high)) if low == high => says("HasValue", ".value", low),
        (Some(low), Some(high)) => {
            let (low, high) = (says("AtLeast", ".between", low), says("AtMost", "", high));
            Expression {
                text: format!("{} ∧ {}", low.text, high.text),
                data: low.data + &high.data,
            }
        }
        (Some(low), None) => says("AtLeast", ".atLeast", low),
        (None, Some(high)) => says("AtMost", ".atMost", high),
        (None, None) => return Err(Unfit::NoValueClaim),
    })
}
