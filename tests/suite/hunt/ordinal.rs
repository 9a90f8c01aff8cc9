//! The ordinal of a line, by trying small choices and large ones.
//!
//! That is enough for the hunt's own lines, whose tests and counts differ from a variable by little.

use super::board::belongs;
use super::line::{Range, Step, Values};

/// The coefficients, from that of ω^5 down. They compare as the ordinals do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ordinal([i64; 6]);

impl Ordinal {
    const ONE: Self = Self([0, 0, 0, 0, 0, 1]);

    fn plus(self, other: Self) -> Self {
        let Some(top) = other.0.iter().position(|by| *by > 0) else { return self };
        Self(std::array::from_fn(|at| other.0[at] + if at <= top { self.0[at] } else { 0 }))
    }

    /// The limit of a sequence that goes on as it does from `self` to `later`.
    fn limit(mut self, later: Self) -> Self {
        if let Some(grows) = (0..6).find(|at| self.0[*at] != later.0[*at]) {
            self.0[grows - 1] += 1;
            self.0[grows..].fill(0);
        }
        self
    }

    /// As the program prints it.
    pub fn text(self) -> String {
        let term = |(power, by): (usize, i64)| {
            let base = if power == 1 { "ω".into() } else { format!("ω^{power}") };
            match (power, by) {
                (_, 0) => None,
                (0, _) => Some(by.to_string()),
                (_, 1) => Some(base),
                _ => Some(format!("{base}·{by}")),
            }
        };
        let terms: Vec<_> = self.0.into_iter().rev().enumerate().rev().filter_map(term).collect();
        if terms.is_empty() { "0".into() } else { terms.join("+") }
    }
}

/// Whether the number of moves may depend on a variable.
fn counts(steps: &[Step], var: usize) -> bool {
    steps.iter().any(|step| match step {
        Step::Loop(_, rounds, body) => rounds.1[var] != 0 || counts(body, var),
        Step::If(test, yes, no) => test.form().1[var] != 0 || counts(yes, var) || counts(no, var),
        _ => false,
    })
}

/// The value of some steps. No count may depend on a counter, nor on a small fresh choice.
pub fn of(steps: &[Step], values: &Values) -> Ordinal {
    let Some((first, rest)) = steps.split_first() else { return Ordinal::default() };
    let with = |steps, var: usize, value| {
        let mut values = *values;
        values[var] = value;
        of(steps, &values)
    };
    let own = match first {
        Step::Choose(var, range) if counts(rest, *var) => {
            let at = |value| with(rest, *var, value);
            let most = if let Range::UpTo(most) = range {
                *most
            } else {
                values.iter().max().unwrap() + 6
            };
            let limits = [most, most + 1].into_iter().filter(|_| !matches!(range, Range::UpTo(_)));
            return (1..=most).map(at).chain(limits.map(|n| at(n).limit(at(n + 2)))).max().unwrap();
        }
        Step::Move(play) if belongs(play.piece, true) => Ordinal::ONE,
        Step::If(test, yes, no) => of(if test.holds(values) { yes } else { no }, values),
        Step::Loop(var, rounds, body) => (0..rounds.at(values))
            .fold(Ordinal::default(), |earlier, round| with(body, *var, round).plus(earlier)),
        _ => Ordinal::default(),
    };
    of(rest, values).plus(own)
}
