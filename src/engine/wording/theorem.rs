//! The kernel's theorems in words. A reader of `ich verify` trusts this to say what they say.

use std::collections::HashSet;

use crate::arith::{Answer, Constraint, Linear, Names, Relation, Var, solve};
use crate::board::Contents;
use crate::kernel::{Bound, Conjunction, Goal, Guard, Statement, Theorem};
use crate::ordinal::{Formula, Ordinal};

/// One text for each run of theorems about the same positions. `None` unless each is about some
/// board: its conditions can be met, and its pattern is a plain list of placements.
pub fn theorems(all: &[Theorem], labels: &[String]) -> Option<Vec<String>> {
    let setting = |it: &Theorem| Statement { goal: Goal::Legal, ..(**it.statement()).clone() };
    let text = |run: &[Theorem]| {
        let statement = run[0].statement();
        let words = Words { names: names(statement.parameters, labels), statement };
        let goals = run.iter().map(|it| words.goal(&it.statement().goal) + "\n");
        Some(words.positions()? + &goals.collect::<String>())
    };
    all.chunk_by(|a, b| setting(a) == setting(b)).map(text).collect()
}

/// A label is kept only if it can be taken for nothing but one variable.
fn names(parameters: u32, labels: &[String]) -> Names {
    let axes = ["file", "rank", "level"];
    let mut taken: HashSet<&str> = axes.into_iter().chain(["omega"]).collect();
    let is_word = |it: &&String| {
        let is_plain = it.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
        is_plain && it.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let each = (0..parameters as usize).map(|at| {
        let label = labels.get(at).filter(is_word).filter(|it| taken.insert(it));
        label.cloned().unwrap_or_else(|| format!("_{}", at + 1))
    });
    Names((0..).map(Var).zip(axes.map(Into::into).into_iter().chain(each)).collect())
}

struct Words<'a> {
    names: Names,
    statement: &'a Statement,
}

impl Words<'_> {
    fn positions(&self) -> Option<String> {
        let Statement { given, pattern, turn, .. } = self.statement;
        matches!(solve(given), Answer::Solution(_)).then_some(())?;
        let all = Vec::from_iter(self.names.0.values().skip(3).cloned()).join(", ");
        let fairies = self.statement.rules.fairies();
        let mut text = String::from_iter(
            fairies.map(|it| format!("The {} {}.\n", it.name, it.movements().join(" and "))),
        );
        text += &match self.conditions(given) {
            _ if all.is_empty() => String::new(),
            when if when.is_empty() => format!("Take any integers {all}. "),
            when => format!("Take any integers {all} with {when}. "),
        };
        text += turn.player();
        text += " is to move.\nEach square holds one of the things listed for it, or nothing if none is:\n";
        (pattern.height() <= 1 && self.statement.is_plain()).then_some(())?;
        for it in pattern.top().map_or(&[][..], |(placements, _)| placements) {
            (it.opaque && it.contents != Contents::NONE).then_some(())?;
            text += &format!("  {} {}\n", self.contents(it.contents), self.squares(&it.guard));
        }
        Some(text)
    }

    fn conditions(&self, rows: &[Constraint]) -> String {
        rows.iter().map(|row| row.show(&self.names)).collect::<Vec<_>>().join(" and ")
    }

    fn squares(&self, guard: &[Constraint]) -> String {
        let (axes, others) = Var::AXES.split_at(self.statement.rules.dimensions);
        let flat = |var| others.contains(&var).then(Linear::default);
        let guard: Vec<_> = guard.iter().map(|row| row.substitute(&flat)).collect();
        let coordinate = |axis: &Var| {
            let row =
                guard.iter().find(|it| *it.relation() == Relation::Zero && it.mentions(*axis))?;
            let form = row.form().without(*axis)
                * &-row.form().coefficient(*axis).filter(|by| by.is_unit())?;
            form.vars().all(|var| var >= Var::FIRST_NAMED).then(|| form.show(&self.names))
        };
        match axes.iter().map(coordinate).collect::<Option<Vec<_>>>() {
            Some(forms) if forms.len() == guard.len() => format!("on ({})", forms.join(", ")),
            _ if guard.is_empty() => "everywhere".into(),
            _ => format!("where {}", self.conditions(&guard)),
        }
    }

    fn region(&self, region: &[Guard]) -> String {
        let each: Vec<_> = region.iter().map(|guard| self.squares(guard)).collect();
        if each.is_empty() { "nowhere".into() } else { each.join(", or ") }
    }

    fn bound(&self, bound: &Bound) -> String {
        let terms = (0..).map(Ordinal::finite).zip(bound.0.iter().map(|it| it.clone().into()));
        let text = Formula::new(terms).show(&self.names);
        match Conjunction::default().and(&self.statement.given).solve(&bound.has_negative()) {
            Answer::Impossible => text,
            _ => text + " (a coefficient may be negative; they are compared from the left)",
        }
    }

    fn goal(&self, goal: &Goal) -> String {
        let (mover, waiting) = (self.statement.turn.player(), (!self.statement.turn).player());
        let what = match goal {
            Goal::Legal => return "The position is legal.".into(),
            Goal::Illegal => return format!("{waiting} is in check."),
            Goal::Seals { piece, from, to } => {
                let (from, to) = (self.region(from), self.region(to));
                return format!(
                    "While all else stands still, a {piece} {from} needs a capture to stand {to}."
                );
            }
            Goal::AtMost(bound) => format!("its value is at most {}", self.bound(bound)),
            Goal::AtLeast(bound) => {
                format!("its value is at least {}, or it has none", self.bound(bound))
            }
            Goal::NoValue => "it has no value".into(),
            Goal::NotStalemated => format!("{mover} is not stalemated"),
            Goal::Locks(region) => format!("{mover} cannot move a piece {}", self.region(region)),
            Goal::Confines(pieces, region) => {
                let (pieces, region) = (self.contents(*pieces), self.region(region));
                format!("each move leads to such a board, and a {pieces} {region} stays so")
            }
        };
        format!("If it is legal, {what}.")
    }

    fn contents(&self, contents: Contents) -> String {
        let nothing = contents.meets(Contents::EMPTY).then(|| "nothing".into());
        let pieces = contents.pieces(self.statement.rules.roles).map(|piece| piece.to_string());
        pieces.chain(nothing).collect::<Vec<_>>().join(" or ")
    }
}
