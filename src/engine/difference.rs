//! What differs between two positions.

use std::collections::BTreeSet;

use serde::Serialize;

use super::snapshot::Snapshot;
use super::wording::conditions;
use crate::arith::{Assignment, Constraint, Names, Var};
use crate::board::{Change, Comparison, Family, Piece, Region, Square, SymbolicSquare, TooHard};
use crate::formats::json::{self, ConditionJson, Coordinates};

/// The special rules that are named, of those that only one position has.
const RULES: usize = 12;

/// The example squares of one region.
const EXAMPLES: usize = 3;

#[derive(Serialize)]
pub struct DiffReport {
    pub same: bool,
    pub turn: Turns,
    pub remarks: Vec<String>,
    pub differences: Vec<RegionReport>,
}

/// The side to move in each position.
#[derive(Serialize)]
pub struct Turns {
    pub a: &'static str,
    pub b: &'static str,
}

/// Squares that all hold `a` in the first position and `b` in the second.
#[derive(Serialize)]
pub struct RegionReport {
    pub a: Option<String>,
    pub b: Option<String>,
    /// Examples, which are all the squares if `complete`.
    pub squares: Vec<Coordinates>,
    pub complete: bool,
    pub text: String,
    #[serde(rename = "where")]
    pub conditions: Vec<ConditionJson>,
}

/// All that differs between two snapshots.
pub struct Difference {
    old: Snapshot,
    new: Snapshot,
    comparison: Comparison,
    /// Differences that belong to no square, in words.
    remarks: Vec<String>,
    changes: Vec<Change>,
}

impl Difference {
    /// Parameters are matched by their order, so renaming one changes nothing.
    pub fn between(old: Snapshot, new: Snapshot, fuel: u64) -> Result<Self, TooHard> {
        let [old, new] = Snapshot::in_one_game([old, new]);
        let comparison = Comparison::new(new.game.dimensions(), fuel);
        let (mut remarks, mut changes) = (Vec::new(), Vec::new());
        if old.turn != new.turn {
            remarks.push(format!(
                "to move: {} → {}",
                old.game.player(old.turn),
                new.game.player(new.turn)
            ));
        }
        for (this, other, how) in [(&old, &new, "no longer"), (&new, &old, "now")] {
            let shared = BTreeSet::from_iter(&other.special);
            let mut own = this.special.iter().filter(|it| !shared.contains(it));
            remarks.extend(own.by_ref().take(RULES).map(|rule| format!("{how} `{rule}`")));
            remarks.extend(own.next().map(|_| format!("{how} {} more such", 1 + own.count())));
        }
        let mut fairies =
            old.game.fairies().flat_map(|it| new.game.fairies().map(move |other| (it, other)));
        if let Some(why) = fairies.find_map(|(a, b)| a.differs_from(b).err().filter(|_| a != b)) {
            remarks.push(why);
        } else if old.game != new.game {
            remarks.push("the two belong to different games".into());
        } else if old.parameters.len() != new.parameters.len() {
            let [old, new] = [&old, &new].map(|snapshot| snapshot.parameters.join(", "));
            remarks.push(format!("parameters: ({old}) → ({new})"));
        } else {
            for (this, other, how) in [(&old, &new, "no longer"), (&new, &old, "now")] {
                for case in &this.cases {
                    for part in comparison.without(case, &other.cases)? {
                        let part = conditions(&part, &new.names());
                        remarks.push(format!("{how} defined for {part}"));
                    }
                }
            }
            for (before, after) in
                old.cases.iter().flat_map(|a| new.cases.iter().map(move |b| (a, b)))
            {
                let both = [&before[..], after].concat();
                changes.extend(comparison.changes(&old.chart, &new.chart, &both)?);
            }
        }
        Ok(Self { old, new, comparison, remarks, changes })
    }

    pub fn is_empty(&self) -> bool {
        self.remarks.is_empty() && self.changes.is_empty()
    }

    fn examples(&self, change: &Change) -> (Vec<Assignment>, bool) {
        self.comparison.examples(&change.conditions, &self.new.vars(), EXAMPLES)
    }

    /// A line for each remark and for `limit` regions. `origin` may say what places a new piece.
    pub fn lines(
        &self,
        limit: usize,
        origin: impl Fn(&Square, Piece) -> Option<String>,
    ) -> Vec<String> {
        let mut lines = self.remarks.clone();
        lines.extend(self.changes.iter().take(limit).map(|change| self.line(change, &origin)));
        let more = self.changes.len().saturating_sub(limit);
        lines.extend((more > 0).then(|| format!("and {more} more")));
        lines
    }

    fn line(&self, change: &Change, origin: impl Fn(&Square, Piece) -> Option<String>) -> String {
        let (names, parameters) = (self.new.names(), self.new.vars());
        let (examples, complete) = self.examples(change);
        let square = |values: &Assignment| SymbolicSquare::anywhere().evaluate(values);
        let example = |values: &Assignment| {
            let value = |var: &Var| format!("{} = {}", names.of(*var), values.get(*var));
            let values_shown = parameters.iter().map(value).collect::<Vec<_>>().join(", ");
            let square = SymbolicSquare::from(&square(values)).show(&names);
            if parameters.is_empty() { square } else { format!("{square} for {values_shown}") }
        };
        let mut shown: Vec<_> = examples.iter().map(example).collect();
        // A square that is the same for all parameters is named once.
        let fixed = |axis: &Var| {
            let at = examples.first().map(|values| Constraint::equal(*axis, values.get(*axis)));
            at.is_some_and(|at| change.conditions.contains(&at))
        };
        let axes = &Var::AXES[..self.new.game.dimensions()];
        let mut rows = change.conditions.clone();
        if axes.iter().all(fixed) {
            shown = vec![SymbolicSquare::from(&square(&examples[0])).show(&names)];
            rows.retain(|row| !axes.iter().any(|axis| row.mentions(*axis)));
        } else if complete {
            rows.clear();
        } else {
            shown.push("…".into());
        }
        let [before, after] = [change.before, change.after].map(content);
        let separator = if parameters.is_empty() { ", " } else { "; " };
        let mut line = format!("{}: {before} → {after}", shown.join(separator));
        if !rows.is_empty() {
            line += &format!(", wherever {}", conditions(&rows, &names));
        }
        let placed = examples.first().zip(change.after);
        if let Some(place) = placed.and_then(|(values, piece)| origin(&square(values), piece)) {
            line += &format!(" (placed at {place})");
        }
        line
    }

    /// The first `limit` regions, or that there is none.
    pub fn text(&self, limit: usize) -> String {
        match self.is_empty() {
            true => "The positions are the same.\n".into(),
            false => self.lines(limit, |_, _| None).join("\n") + "\n",
        }
    }

    /// The snapshots must have no parameters.
    pub fn report(&self) -> DiffReport {
        let (game, axes) = (self.new.game, &Var::AXES[..self.new.game.dimensions()]);
        let region = |change: &Change| {
            let (examples, complete) = self.examples(change);
            let point = SymbolicSquare::anywhere();
            let squares =
                examples.iter().map(|at| json::square(game, &point.evaluate(at))).collect();
            let region =
                Region { point, indices: axes.to_vec(), constraints: change.conditions.clone() };
            RegionReport {
                a: change.before.map(|piece| piece.to_string()),
                b: change.after.map(|piece| piece.to_string()),
                squares,
                complete,
                text: conditions(&change.conditions, &Names::default()),
                conditions: json::family(game, &Family { piece: Piece::Void, region }).conditions,
            }
        };
        let [a, b] = [&self.old, &self.new].map(|it| it.game.colour(it.turn));
        DiffReport {
            same: self.is_empty(),
            turn: Turns { a, b },
            remarks: self.remarks.clone(),
            differences: self.changes.iter().map(region).collect(),
        }
    }
}

fn content(piece: Option<Piece>) -> String {
    piece.map_or("empty".into(), |piece| piece.to_string())
}
