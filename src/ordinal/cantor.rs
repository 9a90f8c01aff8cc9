//! Known ordinals.

use std::fmt;
use std::ops::{Add, Mul};

use crate::arith::Int;

/// A sum of terms ω^exponent·coefficient, with falling exponents and positive coefficients.
/// In that form the order of ordinals is the order of their lists of terms.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ordinal(Vec<(Ordinal, Int)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Zero,
    Successor,
    Limit,
}

impl Shape {
    pub const ALL: [Self; 3] = [Self::Zero, Self::Successor, Self::Limit];

    pub fn name(self) -> &'static str {
        ["zero", "successor", "limit"][self as usize]
    }
}

impl Ordinal {
    pub const ZERO: Self = Self(Vec::new());

    /// ω^exponent·coefficient, which is zero unless the coefficient is positive.
    pub fn term(exponent: Self, coefficient: Int) -> Self {
        if coefficient.is_positive() { Self(vec![(exponent, coefficient)]) } else { Self::ZERO }
    }

    pub fn finite(number: impl Into<Int>) -> Self {
        Self::term(Self::ZERO, number.into())
    }

    pub fn terms(&self) -> &[(Self, Int)] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_finite(&self) -> Option<Int> {
        match &self.0[..] {
            [] => Some(Int::ZERO),
            [(exponent, number)] if exponent.is_zero() => Some(number.clone()),
            _ => None,
        }
    }

    pub fn successor(&self) -> Self {
        self + &Self::finite(1)
    }

    pub fn shape(&self) -> Shape {
        match self.0.last() {
            None => Shape::Zero,
            Some((exponent, _)) if exponent.is_zero() => Shape::Successor,
            Some(_) => Shape::Limit,
        }
    }

    /// The limit or zero, and the number, of which this is the sum.
    pub fn split(&self) -> (Self, Int) {
        let mut terms = self.0.clone();
        let finite = terms.pop_if(|(exponent, _)| exponent.is_zero());
        (Self(terms), finite.map_or(Int::ZERO, |(_, number)| number))
    }

    /// Term n of the usual sequence that rises to a limit. That of ω is n.
    pub fn fundamental(&self, n: &Int) -> Option<Self> {
        let ((exponent, times), rest) = self.0.split_last()?;
        let last = match exponent.predecessor() {
            Some(lower) => Self::term(lower, n.clone()),
            None => Self::term(exponent.fundamental(n)?, Int::ONE),
        };
        Some(&(&Self(rest.to_vec()) + &Self::term(exponent.clone(), times - 1)) + &last)
    }

    /// The ordinal just below, unless this is zero or a limit.
    pub fn predecessor(&self) -> Option<Self> {
        let ((exponent, number), rest) = self.0.split_last()?;
        exponent.is_zero().then(|| &Self(rest.to_vec()) + &Self::finite(number - 1))
    }
}

impl Add for &Ordinal {
    type Output = Ordinal;

    fn add(self, other: Self) -> Ordinal {
        let Some((leading, _)) = other.0.first() else { return self.clone() };
        let mut terms: Vec<_> = self.0.iter().filter(|(e, _)| e >= leading).cloned().collect();
        let shared = terms.pop_if(|(exponent, _)| exponent == leading);
        let at = terms.len();
        terms.extend(other.0.iter().cloned());
        terms[at].1 += &shared.map_or(Int::ZERO, |(_, coefficient)| coefficient);
        Ordinal(terms)
    }
}

impl Mul for &Ordinal {
    type Output = Ordinal;

    fn mul(self, other: Self) -> Ordinal {
        let Some(((leading, first), rest)) = self.0.split_first() else { return Ordinal::ZERO };
        other.0.iter().fold(Ordinal::ZERO, |sum, (exponent, times)| {
            let part = if exponent.is_zero() {
                Ordinal([&[(leading.clone(), first * times)], rest].concat())
            } else {
                Ordinal::term(leading + exponent, times.clone())
            };
            &sum + &part
        })
    }
}

/// One term as text. The coefficient comes ready to stand after a `·`.
pub(super) fn show_term(exponent: &Ordinal, coefficient: &str) -> String {
    let shown = exponent.to_string();
    let power = match shown.as_str() {
        "0" => return coefficient.into(),
        "1" => "ω".into(),
        _ if shown == "ω" || exponent.as_finite().is_some() => format!("ω^{shown}"),
        _ => format!("ω^({shown})"),
    };
    if coefficient == "1" { power } else { format!("{power}·{coefficient}") }
}

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let terms: Vec<_> = self.0.iter().map(|(e, by)| show_term(e, &by.to_string())).collect();
        f.pad(&if terms.is_empty() { "0".into() } else { terms.join("+") })
    }
}

impl fmt::Debug for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
