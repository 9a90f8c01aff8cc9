//! The solver and the projection against enumeration.

use std::rc::Rc;

use fastrand::Rng;

use super::*;

const VARS: [Var; 3] = [Var(3), Var(4), Var(5)];
const BOX: i64 = 4;

fn random_form(rng: &mut Rng) -> Linear {
    let some = VARS.map(|var| var * if rng.u8(..3) == 0 { 0 } else { rng.i64(-7..=7) });
    some.into_iter().fold(Linear::from(rng.i64(-12..=12)), |sum, term| sum + term)
}

fn random_relation(rng: &mut Rng) -> Relation {
    match rng.u8(..10) {
        0 => Relation::Zero,
        1 => Relation::NonZero,
        2 => Relation::Multiple(rng.i64(1..7).into()),
        3 => Relation::NonMultiple(rng.i64(1..7).into()),
        _ => Relation::NonNegative,
    }
}

fn random_rows(rng: &mut Rng, most: usize) -> Vec<Constraint> {
    (0..rng.usize(1..=most))
        .map(|_| Constraint::new(random_form(rng), random_relation(rng)))
        .collect()
}

fn boxed(mut rows: Vec<Constraint>) -> Vec<Constraint> {
    rows.extend(
        VARS.iter().flat_map(|v| [Constraint::at_least(*v, -BOX), Constraint::at_most(*v, BOX)]),
    );
    rows
}

fn points() -> Vec<Assignment> {
    let side = || -BOX..=BOX;
    let all = side().flat_map(|a| side().flat_map(move |b| side().map(move |c| [a, b, c])));
    all.map(|values| Assignment(VARS.into_iter().zip(values.map(Int::new)).collect())).collect()
}

fn holds(rows: &[Constraint], values: &Assignment) -> bool {
    rows.iter().all(|row| row.holds(values))
}

#[test]
fn integers_agree_with_wide_arithmetic_at_the_edge_of_a_word() {
    let edges = [0, 1, -1, 2, -3, 1 << 32, i64::MAX, i64::MIN, i64::MAX - 1, i64::MIN + 1];
    for (a, b) in edges.iter().flat_map(|a| edges.map(|b| (*a, b))) {
        let (x, y, p, q) = (Int::new(a), Int::new(b), i128::from(a), i128::from(b));
        assert_eq!((&x + &y).to_string(), (p + q).to_string());
        assert_eq!((&x - &y).to_string(), (p - q).to_string());
        assert_eq!((&x * &y).to_string(), (p * q).to_string());
        assert_eq!((&x * &y).cmp(&x), (p * q).cmp(&p));
        assert_eq!(x.gcd(&y).to_string(), num_integer::gcd(p, q).to_string());
        if b != 0 {
            assert_eq!(x.div_floor(&y).to_string(), num_integer::div_floor(p, q).to_string());
            assert_eq!(x.div_floor(&y) * &y + x.mod_floor(&y), x);
        }
    }
}

#[test]
fn lowest_terms_and_negation_keep_the_meaning() {
    let (mut rng, points) = (Rng::with_seed(1), points());
    for _ in 0..300 {
        let (form, relation) = (random_form(&mut rng) * rng.i64(1..4), random_relation(&mut rng));
        let constraint = Constraint::new(form.clone(), relation.clone());
        for values in points.iter().step_by(7) {
            assert_eq!(constraint.holds(values), relation.holds(&form.evaluate(values)));
            assert_ne!(constraint.holds(values), constraint.negated().holds(values));
        }
    }
}

#[test]
fn the_omega_test_agrees_with_enumeration() {
    let (mut rng, points) = (Rng::with_seed(2), points());
    let mut impossible = 0;
    for _ in 0..4000 {
        let rows = boxed(random_rows(&mut rng, 6));
        match solve(&rows) {
            Answer::Solution(values) => assert!(holds(&rows, &values), "{rows:?}"),
            Answer::Impossible => {
                impossible += 1;
                assert!(!points.iter().any(|values| holds(&rows, values)), "{rows:?}");
            }
            Answer::Unknown => panic!("undecided: {rows:?}"),
        }
    }
    assert!((500..3500).contains(&impossible), "{impossible}");
}

#[test]
fn without_a_box_no_small_solution_is_missed() {
    let (mut rng, points) = (Rng::with_seed(3), points());
    for _ in 0..2000 {
        let rows = random_rows(&mut rng, 7);
        match solve(&rows) {
            Answer::Solution(values) => assert!(holds(&rows, &values), "{rows:?}"),
            _ => assert!(!points.iter().any(|values| holds(&rows, values)), "{rows:?}"),
        }
    }
}

#[test]
fn a_real_solution_is_not_an_integer_one() {
    // Pugh's example, which needs splinters.
    let [x, y, _] = VARS;
    let between = |form: Linear, low: i64, high: i64| {
        [Constraint::at_least(&form, low), Constraint::at_most(&form, high)]
    };
    let rows = [between(x * 11 + y * 13, 27, 45), between(x * 7 - y * 9, -10, 4)].concat();
    assert_eq!(solve(&rows), Answer::Impossible);
}

#[test]
fn the_smallest_solution_is_found_at_any_size() {
    let (x, far) = (VARS[0], Int::new(10).pow(30));
    let rows = [Constraint::at_least(x, far.clone()), Constraint::multiple(x - 3, &Int::new(10))];
    assert_eq!(smallest(&rows, &[x]).unwrap().get(x), far + 3);
}

#[test]
fn projection_is_exact() {
    let (mut rng, points) = (Rng::with_seed(4), points());
    let mut projected = 0;
    for round in 0..600 {
        let rows = boxed(random_rows(&mut rng, 3));
        let kept = &VARS[..1 + round % 2];
        let Some(cases) = project(&rows, |var| !kept.contains(&var)) else { continue };
        projected += 1;
        let key = |values: &Assignment| kept.iter().map(|var| values.get(*var)).collect::<Vec<_>>();
        let shadow: Vec<_> = points.iter().filter(|v| holds(&rows, v)).map(key).collect();
        for values in points.iter().filter(|values| values.get(VARS[2]).is_zero()) {
            let inside = cases.iter().any(|case| holds(case, values));
            assert_eq!(inside, shadow.contains(&key(values)), "{rows:?} at {values:?}");
        }
    }
    assert!(projected > 500, "{projected}");
}

#[test]
fn subtraction_leaves_exactly_the_rest_and_ranges_hold() {
    let (mut rng, points) = (Rng::with_seed(5), points());
    for _ in 0..300 {
        let (rows, cut) = (boxed(random_rows(&mut rng, 2)), random_rows(&mut rng, 3));
        let facts = Facts::new(Rc::new(Meter::new(u64::MAX))).assuming(rows.iter().rev().cloned());
        let cases: Vec<_> = facts.minus(&cut).iter().map(Facts::constraints).collect();
        let form = random_form(&mut rng);
        for values in points.iter().step_by(5) {
            let count = cases.iter().filter(|case| holds(case, values)).count();
            assert_eq!(count, usize::from(holds(&rows, values) && !holds(&cut, values)));
            let (all, one) = (facts.range(&form), facts.range(&form.evaluate(values).into()));
            assert!(!holds(&rows, values) || (all.overlaps(&one) && all.in_step_with(&one)));
        }
    }
}

#[test]
fn choices_of_one_pool_differ_but_two_recalled_ones_need_not() {
    let [a, b, c] = VARS;
    let mut facts = Facts::new(Rc::new(Meter::new(u64::MAX)));
    facts.choose(Pool(0), a);
    assert!(!facts.admits([].iter(), &[(Pool(0), a.into())]));
    let facts =
        facts.recalling(Vec::new(), vec![(Pool(0), b.into()), (Pool(0), c.into())]).unwrap();
    assert!(facts.and([Constraint::equal(a, b)]).is_none());
    assert!(facts.and([Constraint::equal(b, c)]).is_some());
}
