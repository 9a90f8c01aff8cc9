//! Questions with the names of their variables left out, so that an answer can be used again.

use smallvec::SmallVec;

use super::{Constraint, Int, Linear, Relation, Var};

/// A string of words that spells out constraints. Variables are numbered as they come, so
/// two strings are equal only if a renaming turns the one list into the other.
#[derive(Default)]
pub struct Shape {
    words: SmallVec<[i64; 256]>,
    vars: SmallVec<[Var; 32]>,
    overflows: bool,
}

impl Shape {
    /// `None` if a number does not fit a word.
    pub fn words(&self) -> Option<&[i64]> {
        (!self.overflows).then_some(&self.words)
    }

    pub fn constraint(&mut self, constraint: &Constraint) {
        match constraint.relation() {
            Relation::Zero => self.words.push(-1),
            Relation::NonNegative => self.words.push(-2),
            Relation::NonZero => self.words.push(-3),
            Relation::Multiple(modulus) => self.tagged(-4, modulus),
            Relation::NonMultiple(modulus) => self.tagged(-5, modulus),
        }
        self.form(constraint.form());
    }

    fn form(&mut self, form: &Linear) {
        for (var, by) in form.terms() {
            let number = self.number(*var);
            self.tagged(number, by);
        }
        self.tagged(-6, form.constant());
    }

    fn number(&mut self, var: Var) -> i64 {
        let known = (0..).zip(&self.vars).find(|(_, other)| **other == var).map(|(at, _)| at);
        known.unwrap_or_else(|| {
            self.vars.push(var);
            self.vars.len() as i64 - 1
        })
    }

    #[inline]
    fn tagged(&mut self, tag: i64, number: &Int) {
        let word = number.to_i64();
        self.overflows |= word.is_none();
        self.words.push(tag);
        self.words.push(word.unwrap_or(0));
    }
}
