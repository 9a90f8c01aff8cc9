//! Ordinal arithmetic against its laws, and sums against counting.

use fastrand::Rng;

use super::*;
use crate::arith::{Assignment, Int, Linear, Names, Var};

fn random(rng: &mut Rng, depth: u8) -> Ordinal {
    (0..rng.u8(..4)).fold(Ordinal::ZERO, |sum, _| {
        let exponent =
            if depth == 0 { Ordinal::finite(rng.i64(0..3)) } else { random(rng, depth - 1) };
        &sum + &Ordinal::term(exponent, rng.i64(1..4).into())
    })
}

#[test]
fn sums_and_products_keep_their_laws() {
    let mut rng = Rng::with_seed(1);
    for round in 0..2000 {
        let [a, b, c] = &[(); 3].map(|()| random(&mut rng, (round % 2 == 0).into()));
        assert_eq!(&(a + b) + c, a + &(b + c));
        assert_eq!(&(a * b) * c, a * &(b * c));
        assert_eq!(a * &(b + c), &(a * b) + &(a * c));
        assert_eq!((a + b).cmp(&(a + c)), b.cmp(c));
        assert!(b > c || b + a <= c + a);
        assert_eq!(a.successor().predecessor().as_ref(), Some(a));
        assert_eq!(Formula::from(a).plus(&b.into()).as_ordinal(), Some(a + b));
    }
}

#[test]
fn addition_absorbs_on_the_left_only() {
    let (one, omega) = (Ordinal::finite(1), Ordinal::term(Ordinal::finite(1), Int::ONE));
    assert_eq!((&one + &omega).to_string(), "ω");
    assert_eq!((&omega + &one).to_string(), "ω+1");
    assert_eq!(omega.predecessor(), None);
    let tall = Ordinal::term(Ordinal::term(omega.clone(), Int::ONE), Int::new(2));
    assert_eq!((&tall + &(&omega * &omega)).to_string(), "ω^(ω^ω)·2+ω^2");
}

#[test]
fn a_sum_over_a_range_agrees_with_counting() {
    let (k, n) = (Var(3), Var(4));
    let body = &(&Polynomial::from(k * 2 + n) * &Polynomial::from(k - 3)) * &Polynomial::from(k);
    let sum = body.sum(k, &Linear::from(-2), &(n + 1));
    for end in -3..8 {
        let at = |index: i64| Assignment([(k, index.into()), (n, end.into())].into());
        let counted = (-2..=end).fold(Int::ZERO, |total, index| total + body.evaluate(&at(index)));
        assert_eq!(sum.evaluate(&at(0)), counted);
    }
    let names = Names([(n, "n".into())].into());
    assert_eq!(Polynomial::from(k).sum(k, &0.into(), &(n + 1)).show(&names, false), "(n·n+n)/2");
}
