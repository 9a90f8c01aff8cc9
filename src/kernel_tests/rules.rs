//! Each rule rejects a false claim for the right reason. Most tests prove a true lemma, and offer
//! its proof for a neighbour that play shows to be false.

use std::sync::Arc;

use super::{play, proofs};
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Fairy, Game, Piece, Role, Side, Step, SymbolicSquare};
use crate::claim::Derivation;
use crate::kernel::Rejection::{self, *};
use crate::kernel::{self, Bound, Goal, Leg, Move, Proof, Statement};

/// A king that cannot move, a pawn that mates after m quiet moves, and Black's spare pawn.
const CAGE: &str = "gadget cage(m, p) {
    place void at (.., ..)
    clear (0, 0), (1, -6..=-1), (2, -2), (4, -6..=6)
    place black king at (0, 0)
    place white pawn at (1, -2 - m), (2, -2)
    place black pawn at (4, p)
}\n";

fn bound(coefficients: &[i64]) -> Bound {
    Bound(coefficients.iter().map(|it| (*it).into()).collect())
}

/// The statement of a source's last lemma, with this goal.
fn statement(source: &str, goal: &Goal) -> (Arc<Statement>, Game) {
    let setting = crate::api::program(source).unwrap().lemmas.pop().unwrap().setting;
    (setting.statement(goal).unwrap(), setting.position.game)
}

/// Why the proof is rejected, of a statement that must be false.
#[track_caller]
fn rejection(
    statement: Arc<Statement>,
    game: Game,
    proof: &Proof,
    lemmas: &[Arc<Statement>],
) -> Rejection {
    assert_eq!(play::is_false(&statement, game), Some(true), "the statement is not false");
    kernel::check(&statement, proof, lemmas).unwrap_err()
}

/// A true lemma, whose proof has a certain rule.
struct Lemma {
    source: String,
    derivation: Arc<Derivation>,
}

impl Lemma {
    #[track_caller]
    fn new(source: &str, rule: &str) -> Self {
        let certificate = proofs(source).pop().unwrap().certificate;
        let is_first =
            |it: &&Arc<Derivation>| Arc::ptr_eq(&it.statement, &certificate.conclusions[0]);
        let derivation = certificate.derivations.iter().find(is_first).unwrap().clone();
        assert!(format!("{:?}", derivation.proof).contains(rule), "{:?}", derivation.proof);
        Self { source: source.into(), derivation }
    }

    #[track_caller]
    fn caged(lemma: &str, rule: &str) -> Self {
        Self::new(&format!("{CAGE}{lemma}"), rule)
    }

    #[track_caller]
    fn changed(&self, old: &str, new: &str, goal: Option<Goal>) -> Rejection {
        let Derivation { statement: known, proof, lemmas } = &*self.derivation;
        let at = self.source.rfind(old).unwrap();
        let source = format!("{}{new}{}", &self.source[..at], &self.source[at + old.len()..]);
        let (statement, game) = statement(&source, goal.as_ref().unwrap_or(&known.goal));
        rejection(
            Arc::new(Statement { turn: known.turn, ..(*statement).clone() }),
            game,
            proof,
            lemmas,
        )
    }

    #[track_caller]
    fn with(&self, old: &str, new: &str) -> Rejection {
        self.changed(old, new, None)
    }

    #[track_caller]
    fn for_goal(&self, goal: Goal) -> Rejection {
        self.changed("", "", Some(goal))
    }
}

#[test]
fn a_move_must_be_sure_and_legal_and_lower_the_bound() {
    let mate =
        Lemma::caged("lemma l has value at most 1 { white to move  place cage(0, 0) }", "Move");
    assert_eq!(mate.with("}", "place void at (1, -1) }"), UnsureMove);
    assert_eq!(mate.with("}", "clear (1, -2)  place white pawn or empty at (1, -2) }"), UnsureMove);
    let pin = "clear (0, -2), (2, -2), (0, -2)  place white king at (0, -2)  place black rook at (2, -2) }";
    assert_eq!(mate.with("}", pin), MissingMove);
    assert_eq!(mate.for_goal(Goal::AtMost(bound(&[0]))), NegativeBound);
    assert_eq!(mate.for_goal(Goal::NoValue), WrongRule);
}

const CORNER: &str = "lemma l has value at most 1 {
    white to move
    place void at (.., ..)
    clear (0..=3, 0..=3)
    place black king at (0, 3)
    place white king at (0, 1)
    place white rook at (3, 0)
}";

#[test]
fn a_slider_and_an_attack_need_a_clear_way() {
    let mate = Lemma::new(CORNER, "Illegal");
    assert_eq!(mate.with("}", "place void at (3, 2), (2, 0) }"), UnsureMove);
    assert_eq!(mate.with("}", "place void at (2, 3) }"), UnsureMove);
}

#[test]
fn a_mate_needs_a_check_and_no_move() {
    let mate =
        Lemma::caged("lemma l has value at most 0 { black to move  place cage(-1, -6) }", "Check");
    assert_eq!(mate.with("cage(-1", "cage(0"), UnsureMove);
    assert_eq!(mate.with("}", "clear (-1, 0) }"), MissingMove);
    assert_eq!(mate.with("}", "clear (2, -2) }"), UnsureMove);
}

#[test]
fn black_must_have_a_move_and_each_must_be_listed() {
    let waits = Lemma::caged(
        "lemma l(p) where 0 <= p <= 3 has value at most 1 { black to move  place cage(0, p) }",
        "Loses",
    );
    assert_eq!(waits.with("0 <= p", "-6 <= p"), UnsureMove);
    assert_eq!(waits.with("}", "clear (0, -2)  place black rook at (0, -2) }"), MissingMove);
    assert_eq!(waits.for_goal(Goal::AtMost(bound(&[-1]))), NegativeBound);
}

#[test]
fn a_bound_below_a_limit_does_not_pass_through_blacks_moves() {
    let (statement, _) = statement(
        &format!("{CAGE}lemma l has no value {{ black to move  place cage(0, 0) }}"),
        &Goal::AtMost(bound(&[0, 1])),
    );
    let loses = Proof::Loses { alive: Box::new(Proof::Trivial), moves: Vec::new() };
    let proof = Proof::Weaken(Goal::AtMost(bound(&[-1, 1])), Box::new(loses));
    assert_eq!(kernel::check(&statement, &proof, &[]).unwrap_err(), NegativeBound);
}

#[test]
fn a_goal_may_be_replaced_only_by_a_stronger_one() {
    let source = format!("{CAGE}lemma l has no value {{ black to move  place cage(0, 0) }}");
    for goal in [Goal::AtLeast(bound(&[2])), Goal::AtMost(bound(&[0])), Goal::NoValue] {
        let (statement, game) = statement(&source, &goal);
        let proof = Proof::Weaken(Goal::AtLeast(bound(&[0])), Box::new(Proof::Trivial));
        assert_eq!(rejection(statement, game, &proof, &[]), WeakBound);
    }
}

#[test]
fn a_stalemate_needs_no_check_and_no_move() {
    let draw =
        Lemma::caged("lemma l has no value { black to move  place cage(1, -6) }", "Stalemate");
    assert_eq!(draw.with("cage(1", "cage(-1"), MissingMove);
    assert_eq!(draw.with("-6)", "0)"), MissingMove);
}

#[test]
fn each_of_whites_moves_must_keep_a_lower_bound() {
    let slow =
        Lemma::caged("lemma l has value at least 2 { white to move  place cage(1, 0) }", "Every");
    assert_eq!(slow.with("}", "clear (3, 3), (2, 1)  place white knight at (3, 3) }"), MissingMove);
    assert_eq!(slow.for_goal(Goal::AtLeast(bound(&[3]))), WeakBound);
}

#[test]
fn only_the_least_bounds_are_trivial() {
    let mate =
        Lemma::caged("lemma l has value at least 1 { white to move  place cage(0, 0) }", "Trivial");
    assert_eq!(mate.for_goal(Goal::AtLeast(bound(&[2]))), WeakBound);
    assert_eq!(mate.for_goal(Goal::AtMost(bound(&[0]))), WrongRule);
    let mated = format!("{CAGE}lemma l has no value {{ black to move  place cage(-1, 0) }}");
    let (statement, game) = statement(&mated, &Goal::AtLeast(bound(&[1])));
    assert_eq!(rejection(statement, game, &Proof::Trivial, &[]), WeakBound);
}

#[test]
fn a_limit_needs_every_approximation_and_nothing_below_it() {
    let source = format!("{CAGE}lemma l has no value {{ black to move  place cage(0, 0) }}");
    let limit = |goal: &[i64], exponent, then| {
        let (statement, game) = statement(&source, &Goal::AtLeast(bound(goal)));
        rejection(statement, game, &Proof::Limit(exponent, Box::new(then)), &[])
    };
    assert_eq!(limit(&[0, 1], 1, Proof::Trivial), WeakBound);
    // With no such test, 2 would become n - ω.
    assert_eq!(limit(&[2], 1, Proof::Trivial), WeakBound);
    assert_eq!(limit(&[2], 0, Proof::Trivial), Malformed);
    // Nothing may be said of the count before it is named.
    let small = vec![Constraint::at_most(Var::FIRST_NAMED, 0)];
    let cases = [small.clone(), vec![small[0].negated()]]
        .map(|it| (it, Proof::Limit(1, Box::new(Proof::Trivial))));
    let (statement, game) = statement(&source, &Goal::AtLeast(bound(&[0, 1])));
    assert_eq!(rejection(statement, game, &Proof::Cases(cases.into()), &[]), Malformed);
}

#[test]
fn cases_and_quotients_leave_nothing_out() {
    let source = format!(
        "{CAGE}lemma l(m) where 0 <= m <= 3 has no value {{ white to move  place cage(0, m) }}"
    );
    let (m, q) = (Var::FIRST_NAMED, Var(Var::FIRST_NAMED.0 + 1));
    let (statement, game) = statement(&source, &Goal::AtLeast(Bound(vec![m.into()])));
    let rejected = |proof: Proof| rejection(statement.clone(), game, &proof, &[]);
    let only = |row: Constraint| Proof::Cases(vec![(vec![row], Proof::Trivial)]);
    assert_eq!(rejected(only(Constraint::at_most(m, 1))), MissingCase);
    assert_eq!(rejected(Proof::Cases(Vec::new())), MissingCase);
    let quotient = |form: Linear, by: i64| {
        Proof::Quotient(form, by.into(), Box::new(only(Constraint::equal(q, 0))))
    };
    assert_eq!(rejected(quotient(m.into(), 2)), MissingCase);
    // Each of these would make the facts absurd.
    assert_eq!(rejected(quotient(m.into(), 0)), Malformed);
    assert_eq!(rejected(quotient(q + 1, 1)), Malformed);
}

#[test]
fn a_lemma_must_fit_in_conditions_bound_and_board() {
    let source = "lemma known(m, p) where 0 <= m <= 2, m - 5 <= p <= 6 has value at most m + 1 { black to move  place cage(m, p) }
        lemma l(p) where 0 <= p <= 3 has value at most 4 { white to move  place cage(3, p) }";
    let uses = Lemma::caged(source, "Use");
    assert_eq!(uses.with("0 <= p", "-6 <= p"), UnmetCondition);
    assert_eq!(uses.for_goal(Goal::AtMost(bound(&[3]))), WeakBound);
    assert_eq!(uses.with("}", "place void at (1, -1) }"), OutsidePattern);
    assert_eq!(uses.with("}", "clear (2, -2) }"), OutsidePattern);
}

#[test]
fn a_lemma_may_not_follow_from_itself_or_from_nothing() {
    let source = format!("{CAGE}lemma l has no value {{ black to move  place cage(0, 0) }}");
    let ((first, game), (second, _)) =
        (statement(&source, &Goal::NoValue), statement(&source, &Goal::NoValue));
    assert_eq!(play::is_false(&first, game), Some(true));
    let by = |it, lemma: &Arc<Statement>| {
        kernel::check(it, &Proof::Use(0, Vec::new()), std::slice::from_ref(lemma)).unwrap()
    };
    for inferences in [
        vec![by(&first, &first)],
        vec![by(&first, &second)],
        vec![by(&first, &second), by(&second, &first)],
    ] {
        assert_eq!(kernel::conclude([], &inferences).unwrap_err(), UnprovedLemma);
    }
    let other_side = Arc::new(Statement { turn: Side::White, ..(*second).clone() });
    assert_eq!(rejection(first, game, &Proof::Use(0, Vec::new()), &[other_side]), WrongRule);
}

#[test]
fn a_position_is_legal_only_if_nothing_attacks_the_king() {
    let (statement, game) = statement(&CORNER.replace("(3, 0)", "(3, 3)"), &Goal::Legal);
    assert_eq!(rejection(statement.clone(), game, &Proof::Safe(Vec::new()), &[]), MissingMove);
    let attack = Move {
        role: Role::ROOK,
        step: Step([-1, 0, 0]),
        from: SymbolicSquare::new(3, 3),
        length: 3.into(),
    };
    assert_eq!(rejection(statement, game, &Proof::Illegal(Box::new(attack)), &[]), WrongRule);
}

#[test]
fn in_space_a_king_can_step_up() {
    let source = "game chess-3d
        lemma l has value at most 0 {
            black to move
            place void at (.., .., ..)
            clear (0..=2, 0, 0)
            place black king at (0, 0, 0)
            place white rook at (2, 0, 0)
        }";
    assert_eq!(Lemma::new(source, "Check").with("}", "clear (0, 0, 1) }"), MissingMove);
}

const JUMP: &str = "game draughts
    lemma l has value at most 1 {
        red to move
        place void at (.., ..)
        clear (0, 0), (1, 1), (2, 2), (1, 3), (0, 4)
        place red man at (0, 0)
        place black man at (1, 1), (1, 3)
    }";

#[test]
fn a_jump_must_be_sure_and_go_on_while_it_can() {
    let jump = Lemma::new(JUMP, "Jump");
    let blocked = "place void at (0, 4)  clear (0, 2) }";
    assert_eq!(jump.with("}", blocked), UnsureMove);
    let trap = "clear (1, 5), (2, 6), (3, 7), (1, 5)  place black man at (1, 5), (3, 7) }";
    assert_eq!(jump.with("}", trap), MissedJump);

    // An endless jump needs an endless row.
    let (statement, game) = statement(&JUMP.replace('}', blocked), &Goal::AtMost(bound(&[1])));
    let (from, legs) =
        (Box::new(SymbolicSquare::new(0, 0)), vec![Leg { step: Step([1, 1, 0]), hops: None }]);
    let endless = Proof::Jump { role: Role::MAN, from, legs, next: Box::new(Proof::Trivial) };
    assert_eq!(rejection(statement, game, &endless, &[]), UnsureMove);
}

/// Red steps in front of the black man on (4, 4), which then has no move.
#[test]
fn a_step_may_not_pass_over_a_compulsory_jump() {
    let source = "game draughts
        lemma l has value at most 1 {
            red to move
            place void at (.., ..)
            clear (4, 2), (3, 3), (4, 4), (-4, 0), (-3, 1)
            place red man at (4, 2), (-4, 0)
            place black man at (4, 4), (-3, 1)
        }";
    assert_eq!(Lemma::new(source, "Move").with("}", "clear (-2, 2) }"), MissedJump);
}

#[test]
fn every_turn_and_stop_of_a_jump_must_be_listed() {
    let may_stop = JUMP
        .replace("draughts", "draughts-optional-continuation")
        .replace("at most 1", "at least 2");
    let turns =
        Lemma::new(&may_stop.replace('}', "clear (0, 2)  place void at (0, 4) }"), "Onwards");
    assert_eq!(turns.with("place void at (0, 4)", ""), MissingMove);

    // To stop on (2, 2) would leave Black no move. Going on lets the man on (2, 4) step to (1, 3).
    let source = JUMP
        .replace("at most 1", "at least 2")
        .replace('}', "clear (2, 4)  place black man at (2, 4) }");
    let stops = Lemma::new(&source, "Illegal");
    assert_eq!(stops.with("game draughts", "game draughts-optional-continuation"), WrongRule);
}

/// A quotient would give the variable a value after the statement has used it.
#[test]
fn a_region_may_mention_only_parameters() {
    let (free, anywhere) = (Var::FIRST_NAMED, Vec::new());
    let region = vec![vec![Constraint::equal(Var::AXES[0], free)]];
    let rook = Piece::Of(Side::White, Role::ROOK);
    for goal in [
        Goal::Locks(region.clone()),
        Goal::Confines(rook.into(), region.clone()),
        Goal::Seals { piece: rook, from: region.clone(), to: vec![anywhere.clone()] },
        Goal::Seals { piece: rook, from: vec![anywhere], to: region },
    ] {
        let proof = Proof::Quotient(100.into(), 1.into(), Box::new(Proof::Every(Vec::new())));
        assert_eq!(kernel::check(&statement(CORNER, &goal).0, &proof, &[]).unwrap_err(), Malformed);
    }
}

const FILE: &str = "gadget file {
    place void at (.., ..)
    clear (0, 0..=3), (2, 0..=1)
    place white pawn at (2, 0)
    place black pawn at (2, 1)
}\n";

#[test]
fn a_region_must_lock_confine_or_seal() {
    let locks = Lemma::new(&format!("{FILE}lemma l locks (2, 0..=1) {{ place file }}"), "Every");
    assert_eq!(locks.with("}", "clear (3, 1)  place black pawn at (3, 1) }"), MissingMove);

    let rooks = "place file  place white rook or empty at (0, 0..=3)";
    let confines = Lemma::new(
        &format!("{FILE}lemma l confines white rook to (0, 0..=3) {{ {rooks} }}"),
        "Every",
    );
    let Goal::Confines(pieces, mut region) = confines.derivation.statement.goal.clone() else {
        panic!()
    };
    region.iter_mut().for_each(|guard| guard.push(Constraint::at_most(Var::AXES[1], 2)));
    assert_eq!(confines.for_goal(Goal::Confines(pieces, region)), OutsideRegion);
    assert_eq!(confines.with("(0, 0..=3)", "(0, 0..=2)"), OutsidePattern);

    let seals = Lemma::new(
        &format!("{FILE}lemma l seals white rook at (0, 0) from (1, 3) {{ place file }}"),
        "Enclosure",
    );
    assert_eq!(seals.with("}", "clear (1, 3) }"), OutsideRegion);
}

const RIDER: &str = "piece rider { letter \"X\"  rides (2, 1) }
lemma l has value at most 1 {
    white to move
    place void at (.., ..)
    clear (0, 0), (1, 2), (2, 4), (4, 3), (6, 2)
    place black king at (0, 0)
    place white rider at (6, 2)
}";

#[test]
fn a_fairy_piece_moves_as_its_own_statement_defines_it() {
    let mate = Lemma::new(RIDER, "Move");
    assert_eq!(mate.with("(4, 3), ", ""), UnsureMove);
    assert_eq!(mate.with("rides", "leaps"), UnsureMove);
    assert_eq!(mate.with("(2, 1)", "(1, 1)"), UnsureMove);

    // A lemma about another piece of the same name says nothing here.
    let known = mate.derivation.statement.clone();
    let (leaper, game) = statement(&RIDER.replace("rides", "leaps"), &known.goal);
    assert_eq!(leaper.pattern, known.pattern);
    assert_eq!(rejection(leaper, game, &Proof::Use(0, Vec::new()), &[known]), WrongRule);
}

#[test]
fn no_statement_has_a_piece_that_the_kernel_knows_only_in_part() {
    let Derivation { statement, proof, lemmas } = &*Lemma::new(RIDER, "Move").derivation;
    let rider = statement.rules.fairies().next().unwrap();
    let royal = Game::CHESS.with([&Fairy { royal: true, ..rider.clone() }]).unwrap();
    let statement = Arc::new(Statement { rules: royal.rules(), ..(**statement).clone() });
    assert_eq!(kernel::check(&statement, proof, lemmas).unwrap_err(), Malformed);
}
