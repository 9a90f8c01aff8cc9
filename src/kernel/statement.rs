//! What a theorem says.

use std::sync::Arc;

use super::{
    Constraint, Contents, Family, Fight, Formula, Guard, Linear, Pattern, Piece, Rules, Side, Var,
};

/// That the goal holds of every board that fits the pattern, the families and the fight, for all
/// parameters that meet the guard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub rules: &'static Rules,
    /// Their number. They are the variables from [`Var::FIRST_NAMED`] on.
    pub parameters: u32,
    pub given: Guard,
    pub pattern: Pattern,
    pub families: Arc<[Family]>,
    pub fight: Option<Arc<Fight>>,
    pub turn: Side,
    pub goal: Goal,
}

/// A position is *illegal* if the waiting side is in check. Every goal holds of such a position,
/// except `Legal` and `Seals`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The value is an ordinal that is at most this.
    AtMost(Bound),
    /// No ordinal below this bounds the value. So it holds where there is no value.
    AtLeast(Bound),
    /// White cannot force a win.
    NoValue,
    Legal,
    Illegal,
    /// The side to move has a legal move, or has lost.
    NotStalemated,
    /// The side to move has no legal move from a square that meets one of the guards.
    Locks(Vec<Guard>),
    /// After each legal move the board still fits the pattern, and none of these pieces has gone from
    /// a square that meets one of the guards to one that does not.
    Confines(Contents, Vec<Guard>),
    /// While all else stands still, the piece cannot get from `from` to `to` without taking.
    Seals {
        piece: Piece,
        from: Vec<Guard>,
        to: Vec<Guard>,
    },
}

/// The coefficients of 1, ω, ω² and so on. They are compared from the highest down, and may be negative.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bound(pub Vec<Linear>);

impl Statement {
    /// Whether its pattern alone says which boards it is about.
    pub fn is_plain(&self) -> bool {
        self.families.is_empty() && self.fight.is_none()
    }
}

impl Bound {
    pub const MAX_EXPONENT: usize = 64;

    pub fn coefficient(&self, exponent: usize) -> Linear {
        self.0.get(exponent).cloned().unwrap_or_default()
    }

    /// With `more` added to one coefficient.
    pub fn raised(&self, exponent: usize, more: impl Into<Linear>) -> Self {
        let mut all: Vec<_> =
            (0..self.0.len().max(exponent + 1)).map(|at| self.coefficient(at)).collect();
        all[exponent] = &all[exponent] + more;
        Self(all)
    }

    /// With a multiple of another bound added, coefficient by coefficient.
    pub fn plus(&self, times: i64, other: &Self) -> Self {
        let each = other.0.iter().enumerate();
        each.fold(self.clone(), |sum, (exponent, form)| sum.raised(exponent, form * times))
    }

    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        Self(self.0.iter().map(|form| form.substitute(value)).collect())
    }

    /// The terms below ω^`exponent`.
    pub fn below(&self, exponent: usize) -> Self {
        Self(self.0.iter().take(exponent).cloned().collect())
    }

    /// With those terms replaced by ω^(`exponent` - 1)·`count`, and one ω^`exponent` less.
    pub fn approximation(&self, exponent: usize, count: Var) -> Self {
        let mut upper = self.raised(exponent, -1);
        upper.0[..exponent].fill(Linear::default());
        upper.raised(exponent - 1, count)
    }

    pub fn exceeds(&self, other: &Self) -> Formula {
        (0..self.0.len().max(other.0.len())).fold(Formula::FALSE, |lower, exponent| {
            let (mine, theirs) = (self.coefficient(exponent), other.coefficient(exponent));
            let is_tied = Formula::from(Constraint::equal(&mine, &theirs));
            Formula::from(Constraint::less(theirs, mine)).or(|| is_tied.and(|| lower))
        })
    }

    /// That it is no ordinal.
    pub fn has_negative(&self) -> Formula {
        Formula::any(self.0.iter().map(|form| Constraint::less(form, 0)))
    }
}

impl Goal {
    pub fn is_on_values(&self) -> bool {
        matches!(self, Self::AtMost(_) | Self::AtLeast(_) | Self::NoValue)
    }

    /// The same goal with its bound changed, if it has one.
    pub fn map(&self, change: impl Fn(&Bound) -> Bound) -> Self {
        match self {
            Self::AtMost(bound) => Self::AtMost(change(bound)),
            Self::AtLeast(bound) => Self::AtLeast(change(bound)),
            other => other.clone(),
        }
    }

    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        self.map(|bound| bound.substitute(value))
    }

    /// What must hold after a move of `side` for this to hold before it. Only White's moves count.
    pub fn after(&self, side: Side) -> Self {
        self.map(|bound| bound.raised(0, -i64::from(side == Side::White)))
    }

    /// That the goal `known` is not enough for this one.
    pub fn unmet_by(&self, known: &Self) -> Formula {
        match (self, known) {
            (Self::AtMost(wanted), Self::AtMost(bound)) => bound.exceeds(wanted),
            (Self::AtLeast(wanted), Self::AtLeast(bound)) => wanted.exceeds(bound),
            (Self::AtLeast(_) | Self::NoValue, Self::NoValue) => Formula::FALSE,
            _ => Formula::TRUE,
        }
    }

    /// That it says more than is true of every position: with White to move, none is worth 0.
    pub fn is_not_trivial(&self, turn: Side) -> Formula {
        self.unmet_by(&Self::AtLeast(Bound(vec![i64::from(turn == Side::White).into()])))
    }
}
