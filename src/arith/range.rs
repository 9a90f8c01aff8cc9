//! Cheap outer bounds on the values of a form, which spare most calls to the solver.

use num_integer::Integer;

use super::{Constraint, Int, Linear, Var};

/// Numbers beyond this count as unbounded, so that sums and products of two cannot overflow.
const LARGE: i128 = 1 << 60;

/// The integers from `low` to `high` that are `offset` plus a multiple of `step`.
/// The extremes of `i64` stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    low: i64,
    high: i64,
    step: i64,
    offset: i64,
}

impl Range {
    pub const ALL: Self = Self { low: i64::MIN, high: i64::MAX, step: 1, offset: 0 };

    #[inline]
    pub fn at(number: &Int) -> Self {
        small(number).map_or(Self::ALL, |at| Self { low: at, high: at, step: 0, offset: at })
    }

    /// Holds every value of `form` while each variable keeps within its bounds.
    pub fn of(form: &Linear, bounds: impl Fn(Var) -> Self) -> Self {
        let Some(constant) = small(form.constant()) else { return Self::ALL };
        let (mut low, mut high) = (Some(i128::from(constant)), Some(i128::from(constant)));
        let mut step = 0;
        for (var, by) in form.terms() {
            let Some(by) = small(by) else { return Self::ALL };
            let range = bounds(*var);
            let ends = [range.low(), range.high()];
            let [least, most] = if by > 0 { ends } else { [ends[1], ends[0]] };
            let add = |sum: Option<i128>, end: Option<i64>| {
                sum?.checked_add(i128::from(by) * i128::from(end?))
            };
            (low, high, step) = (add(low, least), add(high, most), by.gcd(&step));
        }
        let fit = |end: Option<i128>| i64::try_from(end.filter(|end| end.abs() < LARGE)?).ok();
        let (low, high) = (fit(low).unwrap_or(i64::MIN), fit(high).unwrap_or(i64::MAX));
        Self { low, high, step, offset: constant }
    }

    /// The values of `v` for which `by·v + rest >= 0` can hold with `rest` in this range.
    pub fn solving(self, by: &Int) -> Self {
        match (self.high(), small(by)) {
            (Some(most), Some(by)) if by > 0 => Self { low: -most.div_euclid(by), ..Self::ALL },
            (Some(most), Some(by)) => Self { high: most.div_euclid(-by), ..Self::ALL },
            _ => Self::ALL,
        }
    }

    pub fn low(self) -> Option<i64> {
        (self.low != i64::MIN).then_some(self.low)
    }

    pub fn high(self) -> Option<i64> {
        (self.high != i64::MAX).then_some(self.high)
    }

    /// That a form keeps within the bounds.
    pub fn holding(self, form: &Linear) -> impl Iterator<Item = Constraint> + use<> {
        let low = self.low().map(|low| Constraint::at_least(form, low));
        low.into_iter().chain(self.high().map(|high| Constraint::at_most(form, high)))
    }

    /// This range, cut down to the bounds of another.
    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high), ..self }
    }

    /// The interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..Self::ALL }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Whether the two have a residue in common.
    #[inline]
    pub fn in_step_with(&self, other: &Self) -> bool {
        if self.step == 1 || other.step == 1 || self.offset == other.offset {
            return true;
        }
        let step = self.step.gcd(&other.step);
        step != 0 && (self.offset - other.offset) % step == 0
    }
}

fn small(number: &Int) -> Option<i64> {
    number.to_i64().filter(|number| i128::from(*number).abs() < LARGE)
}
