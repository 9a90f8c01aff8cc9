//! Numbers that remember how they depend on the distances that sliders chose.
//!
//! The search always stands in one real position. Each unknown says how far a slider went beyond
//! the square on which it stands there, so all unknowns are zero in that position. Whatever the
//! search reads off a term, it notes as a condition. Its answer then holds in the whole *zone*: for
//! all values of the unknowns that keep the noted conditions true.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;

use super::Stop;

pub const UNKNOWNS: usize = 8;

/// One in each of the four places of a word, in base 2^16.
const ONES: u64 = 0x0001_0001_0001_0001;

/// `value` plus multiples of the unknowns.
///
/// Coordinates and distances pass [`Term::modest`], and no condition adds up more than eight of
/// them, so the arithmetic below never overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub value: i64,
    /// The coefficients as signed digits in base 2^16, so that they are added four at a time.
    pub digits: [u64; 2],
}

impl Term {
    #[inline]
    pub fn is_constant(&self) -> bool {
        self.digits[0] | self.digits[1] == 0
    }

    /// Whether it is a constant other than zero. Most comparisons end here, with nothing to note.
    #[inline]
    pub fn is_never_zero(&self) -> bool {
        self.value != 0 && self.is_constant()
    }

    /// The coefficient of an unknown.
    #[inline]
    pub fn by(&self, unknown: usize) -> i64 {
        let raised = self.digits[unknown / 4].wrapping_add(ONES << 15);
        (raised >> (unknown % 4 * 16) & 0xffff).cast_signed() - (1 << 15)
    }

    /// With another coefficient, which must be less than 2^15 in size.
    #[inline]
    pub fn with(mut self, unknown: usize, by: i64) -> Self {
        let change = (by - self.by(unknown)) << (unknown % 4 * 16);
        self.digits[unknown / 4] = self.digits[unknown / 4].wrapping_add_signed(change);
        self
    }

    /// The term, if its coefficients are at most 2^11 in size and its value at most 2^56.
    #[inline]
    pub fn modest(self) -> Result<Self, Stop> {
        let excess = |word: u64| word.wrapping_add(ONES << 11) & (ONES * 0xf000);
        let is_small = excess(self.digits[0]) | excess(self.digits[1]) == 0;
        if is_small && self.value.unsigned_abs() < 1 << 56 { Ok(self) } else { Err(Stop::TooLarge) }
    }

    /// `self + factor·other`, for terms of any size.
    pub fn plus_times(self, factor: i64, other: &Self) -> Result<Self, Stop> {
        let sum = |a: i64, b: i64| b.checked_mul(factor)?.checked_add(a);
        let mut result = Self::from(sum(self.value, other.value).ok_or(Stop::TooLarge)?);
        if other.is_constant() {
            return Self { digits: self.digits, ..result }.modest();
        }
        for unknown in 0..UNKNOWNS {
            let by =
                sum(self.by(unknown), other.by(unknown)).filter(|by| by.unsigned_abs() < 1 << 15);
            result = result.with(unknown, by.ok_or(Stop::TooLarge)?);
        }
        result.modest()
    }
}

impl From<i64> for Term {
    #[inline]
    fn from(value: i64) -> Self {
        Self { value, digits: [0, 0] }
    }
}

impl<T: Into<Term>> Add<T> for Term {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        let (Self { value, digits: [a, b] }, [c, d]) = (other.into(), self.digits);
        Self {
            value: self.value.wrapping_add(value),
            digits: [a.wrapping_add(c), b.wrapping_add(d)],
        }
    }
}

impl<T: Into<Term>> Sub<T> for Term {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        self + -other.into()
    }
}

impl Neg for Term {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

/// The factor is a part of a step.
impl Mul<i8> for Term {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i8) -> Self {
        let ([a, b], by) = (self.digits, i64::from(factor));
        let digits = [a.wrapping_mul(by.cast_unsigned()), b.wrapping_mul(by.cast_unsigned())];
        Self { value: self.value.wrapping_mul(by), digits }
    }
}

/// A stack of conditions `term >= 0`, each true where all unknowns are zero.
#[derive(Clone, Debug, Default)]
pub struct Zone {
    pub rows: Vec<Term>,
    /// For each unknown, a factor of its stride that would have made a division exact. Only a hint.
    pub wishes: [i64; UNKNOWNS],
}

impl Zone {
    #[inline]
    pub fn note(&mut self, condition: Term) {
        assert!(condition.value >= 0, "a zone must hold the real position");
        if !condition.is_constant() {
            self.rows.push(condition);
        }
    }

    /// The value, which is noted to stay as it is.
    #[inline]
    pub fn pin(&mut self, term: Term) -> i64 {
        self.note(term - term.value);
        self.note(-term + term.value);
        term.value
    }

    /// The sign, which is noted to stay as it is.
    #[inline]
    pub fn sign(&mut self, term: Term) -> i8 {
        self.clamp(term, 1)
    }

    /// The value brought within `-most..=most`, which is noted to stay as it is.
    #[inline]
    pub fn clamp(&mut self, term: Term, most: i8) -> i8 {
        let bound = i64::from(most);
        match term.value {
            _ if term.is_constant() => {}
            value if value >= bound => self.note(term - bound),
            value if value <= -bound => self.note(-term - bound),
            _ => drop(self.pin(term)),
        }
        i8::try_from(term.value.clamp(-bound, bound)).unwrap_or(most)
    }

    /// Whether no term is negative. If one is, only the plainest such reason is noted.
    #[inline]
    pub fn all<const N: usize>(&mut self, terms: [Term; N]) -> bool {
        let mut reason: Option<&Term> = None;
        for term in terms.iter().filter(|term| term.value < 0) {
            if term.is_constant() {
                return false;
            }
            reason = reason.filter(|best| best.value <= term.value).or(Some(term));
        }
        match reason {
            Some(term) => self.note(-*term - 1),
            None => terms.iter().for_each(|term| self.note(*term)),
        }
        reason.is_none()
    }

    /// The first item that passes. Then it does not matter why the others failed.
    #[inline]
    pub fn find<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&mut Self, &T) -> bool,
    ) -> Option<T> {
        let mark = self.rows.len();
        for item in items {
            let failures = mark..self.rows.len();
            if test(self, &item) {
                self.rows.drain(failures);
                return Some(item);
            }
        }
        None
    }

    /// Among the conditions from `mark` on, keeps only the tightest of those that are parallel.
    pub fn tidy(&mut self, mark: usize) {
        let mut kept = mark;
        for next in mark..self.rows.len() {
            let row = self.rows[next];
            match self.rows[mark..kept].iter_mut().find(|old| old.digits == row.digits) {
                Some(old) => old.value = old.value.min(row.value),
                None if row.is_constant() => {}
                None => {
                    self.rows[kept] = row;
                    kept += 1;
                }
            }
        }
        self.rows.truncate(kept);
    }

    /// Some term whose value is the quotient, rounded down. Nothing else about it is relied on.
    pub fn quotient(&mut self, term: Term, divisor: i64) -> Term {
        if divisor.abs() == 1 {
            return if divisor == 1 { term } else { -term };
        }
        let mut quotient = Term::from(Integer::div_floor(&term.value, &divisor));
        for (unknown, wish) in self.wishes.iter_mut().enumerate() {
            let by = term.by(unknown);
            if by != 0 {
                *wish = (*wish).max(divisor.abs() / by.gcd(&divisor));
                quotient = quotient.with(unknown, by / divisor);
            }
        }
        quotient
    }

    /// Rewrites the conditions from `mark` on so that they no longer mention `unknown`, and imply the
    /// old ones for all its values from zero to the term returned, or from zero on.
    ///
    /// Sound because a linear condition that holds at both ends of an interval holds within it: one
    /// that rises with the unknown is asked at zero, and one that falls is asked at both ends.
    pub fn eliminate(&mut self, mark: usize, unknown: usize) -> Result<Option<Term>, Stop> {
        self.tidy(mark);
        let falling = self.rows[mark..].iter().filter(|row| row.by(unknown) < 0);
        let room = |row: &Term| row.value / -row.by(unknown);
        let end = falling.copied().min_by_key(room).map(|row| match room(&row) {
            0 => Term::default(),
            _ => self.quotient(row.with(unknown, 0), -row.by(unknown)),
        });
        for at in mark..self.rows.len() {
            let slope = self.rows[at].by(unknown);
            self.rows[at] = self.rows[at].with(unknown, 0);
            if let Some(end) = end.filter(|_| slope < 0) {
                self.note(self.rows[at].plus_times(slope, &end)?);
            }
        }
        Ok(end)
    }
}
