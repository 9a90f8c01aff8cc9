//! The rules for cells and tables reject false claims for the right reasons, and agree with plain play.

use std::sync::Arc;

use fastrand::Rng;

use super::{play, proofs};
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Contents, Game, Piece, Position, Role, Side, Square, Step, SymbolicSquare};
use crate::claim::{Derivation, Options, Verdict};
use crate::kernel::Rejection::{self, *};
use crate::kernel::table::Board;
use crate::kernel::{
    self, Bound, Cell, Entry, Goal, Pattern, Placement, Proof, State, Statement, Table,
};

const ALCOVES: &str = include_str!("../../tests/kernel/cells.ich");
const APPROACH: &str = include_str!("../../tests/kernel/tables.ich");

/// All of a file that comes before its first claim.
fn lemmas(file: &str) -> &str {
    &file[..file.find("\nclaim ").unwrap()]
}

fn derivations(file: &str) -> Vec<Arc<Derivation>> {
    let own = |it: crate::formats::proof::ProofFile| {
        let (all, last) = (it.certificate.derivations, &it.certificate.conclusions[0]);
        all.into_iter().find(|it| Arc::ptr_eq(&it.statement, last)).unwrap()
    };
    proofs(lemmas(file)).into_iter().map(own).collect()
}

/// An upper bound on a position, which play shows to be false.
#[track_caller]
fn false_claim(file: &str, position: &str, bound: i64) -> Arc<Statement> {
    let source = format!("{}\nlemma last has no value {{ {position} }}", lemmas(file));
    let setting = crate::api::program(&source).unwrap().lemmas.pop().unwrap().setting;
    let statement = setting.statement(&Goal::AtMost(Bound(vec![bound.into()]))).unwrap();
    assert_eq!(play::is_false(&statement, Game::CHESS), Some(true));
    statement
}

fn square(x: i64, y: i64) -> Box<SymbolicSquare> {
    Box::new(SymbolicSquare::new(x, y))
}

fn using(arguments: &[i64]) -> Box<Proof> {
    Box::new(Proof::Use(0, arguments.iter().map(|it| (*it).into()).collect()))
}

/// With each rule for which `change` has another replaced by that.
fn changed(proof: &Proof, change: &dyn Fn(&Proof) -> Option<Proof>) -> Proof {
    let inner = |it: &Proof| changed(it, change);
    let mut proof = match change(proof) {
        Some(other) => return other,
        None => proof.clone(),
    };
    match &mut proof {
        Proof::Cases(cases) => cases.iter_mut().for_each(|it| it.1 = inner(&it.1)),
        Proof::Focus { states, .. } => states.iter_mut().for_each(|it| *it = inner(it)),
        Proof::Quotient(.., next) => **next = inner(next),
        Proof::Loses { moves, .. } => {
            moves
                .iter_mut()
                .flat_map(|it| &mut it.cases)
                .for_each(|it| it.proof = inner(&it.proof));
        }
        _ => {}
    }
    proof
}

#[test]
fn each_cell_must_be_folded_in_its_true_state_and_with_its_weight() {
    let checks = derivations(ALCOVES).pop().unwrap().statement.clone();
    let cell = &checks.families[0].cell;
    let fold = |state, y, next| {
        Box::new(Proof::Fold {
            cell: cell.clone(),
            at: square(5, y),
            state,
            arguments: Vec::new(),
            next,
        })
    };
    // Two rooks give two checks, so the value is 3.
    let claim = false_claim(ALCOVES, "place alcoves(2)", 2);
    let why = |proof: Box<Proof>| {
        kernel::check(&claim, &proof, std::slice::from_ref(&checks)).unwrap_err()
    };
    assert_eq!(why(fold(0, -5, fold(0, -3, using(&[2, 2])))), WeakBound);
    assert_eq!(why(fold(0, -5, fold(0, -3, using(&[2, 1])))), WeakBound);
    assert_eq!(why(fold(0, -5, fold(1, -3, using(&[2, 1])))), OutsideState);
    assert_eq!(why(fold(0, -5, using(&[2, 1]))), NoCell);
    assert_eq!(why(fold(0, -5, using(&[1, 1]))), OutsidePattern);
    let focus =
        Proof::Focus { cell: cell.clone(), at: square(5, -5), states: vec![Proof::Trivial; 2] };
    assert_eq!(why(Box::new(focus)), NoCell);

    // A gathered budget is unknown, and so is no help to a finite bound.
    let gather = |anchors: Vec<_>, each, limits| {
        Box::new(Proof::Gather { cell: cell.clone(), anchors, limits, each, next: using(&[2, 1]) })
    };
    let at = |y| Vec::from(SymbolicSquare::anywhere().equals(&square(5, y)));
    let armed = [-5, -3].map(|y| *fold(0, y, Box::new(Proof::Trivial)));
    assert_eq!(why(gather(vec![at(-5), at(-3)], armed.to_vec(), vec![9.into()])), WeakBound);
    assert_eq!(why(gather(vec![at(-5), at(-3)], vec![Proof::Trivial; 2], vec![9.into()])), NoCell);
    assert_eq!(why(gather(vec![Vec::new()], vec![Proof::Trivial], vec![9.into()])), EndlessTally);
}

#[test]
fn a_focus_takes_in_every_state_and_loses_a_cell_that_is_written() {
    let checks = derivations(ALCOVES).pop().unwrap();
    // With no tally the lemma says that White mates in one, which is false for one rook.
    false_claim(ALCOVES, "place alcoves(1)", 1);
    let claim = Arc::new(Statement {
        goal: Goal::AtMost(Bound(vec![1.into()])),
        ..(*checks.statement).clone()
    });
    let lemmas: Vec<_> = checks
        .lemmas
        .iter()
        .map(|it| if *it == checks.statement { &claim } else { it })
        .cloned()
        .collect();
    type Change<'a> = &'a dyn Fn(&Arc<Cell>, &SymbolicSquare, &[Proof]) -> Proof;
    let why = |change: Change| {
        let on_focus = |it: &Proof| match it {
            Proof::Focus { cell, at, states } => Some(change(cell, at, states)),
            _ => None,
        };
        kernel::check(&claim, &changed(&checks.proof, &on_focus), &lemmas).unwrap_err()
    };
    let focus = |cell: &Arc<Cell>, at: &SymbolicSquare, states| Proof::Focus {
        cell: cell.clone(),
        at: Box::new(at.clone()),
        states,
    };
    assert_eq!(why(&|cell, at, states| focus(cell, at, states.to_vec())), WeakBound);
    assert_eq!(why(&|cell, at, states| focus(cell, at, states[1..].to_vec())), MissingCase);
    assert_eq!(
        why(&|cell, at, _| focus(cell, at, vec![Proof::Blocked(Vec::new()); 2])),
        MissingMove
    );

    // This says that Black's move leaves the cell as it was, with White to move and a bound of 1.
    let passed = Arc::new(Statement { turn: Side::White, pattern: anything(), ..(*claim).clone() });
    let same = (Var::FIRST_NAMED.0..).take(2).map(|it| Var(it).into()).collect::<Vec<Linear>>();
    let kept = changed(&checks.proof, &|it| {
        matches!(it, Proof::Focus { .. }).then(|| Proof::Use(lemmas.len(), same.clone()))
    });
    assert_eq!(
        kernel::check(&claim, &kept, &[lemmas.clone(), vec![passed]].concat()).unwrap_err(),
        NoCell
    );
}

fn anything() -> Pattern {
    let contents = Game::CHESS.pieces().fold(Contents::EMPTY, |all, it| all | it.into());
    Pattern::default().with(vec![Placement { guard: Vec::new(), contents, opaque: true }])
}

#[test]
fn a_state_keeps_to_its_region_and_weighs_at_least_nothing() {
    let (here, k) = (SymbolicSquare::anywhere().equals(&square(0, 0)), Var::FIRST_NAMED);
    let why = |pattern: Pattern, weight: Linear| {
        let state = State {
            parameters: 1,
            given: vec![Constraint::at_least(k, 0)],
            pattern,
            weight: Bound(vec![weight]),
        };
        Cell::new(vec![here.to_vec()], vec![state]).err()
    };
    let empty = |x: Linear| Pattern::default().put(&SymbolicSquare::new(x, 0), Contents::EMPTY);
    assert_eq!(why(empty(0.into()), k.into()), None);
    assert_eq!(why(empty(k.into()), k.into()), Some(OutsideRegion));
    assert_eq!(why(empty(0.into()), k - 1), Some(NegativeBound));
    assert_eq!(why(empty(0.into()), Var(k.0 + 1).into()), Some(Malformed));
}

#[test]
fn a_bound_by_cells_is_proved_just_where_play_confirms_it() {
    for (k, bound) in (0..=3).flat_map(|k| (1..=4).map(move |bound| (k, bound))) {
        let source = format!("{}\nclaim alcoves({k}) has value at most {bound}", lemmas(ALCOVES));
        let (program, options) = (crate::api::program(&source).unwrap(), Options::default());
        let lemmas = crate::check::lemmas(&program.lemmas, &(), &|| {}, &options);
        let verdict = crate::check::claim(&program.claims[0], &lemmas, &(), &options).verdict();
        let statement =
            program.claims[0].setting.statement(&Goal::AtMost(Bound(vec![bound.into()]))).unwrap();
        assert_eq!(
            play::is_false(&statement, Game::CHESS),
            Some(verdict != Verdict::Proved),
            "{k}, {bound}"
        );
    }
}

/// The lemma in which White has the table's move, and entries for a pawn on (1, -4).
fn approach() -> (Arc<Derivation>, Arc<Table>, Vec<Entry>) {
    let lemma =
        derivations(APPROACH).into_iter().find(|it| matches!(it.proof, Proof::Attack(_))).unwrap();
    let table = lemma.statement.fight.as_ref().unwrap().table.clone();
    let held = |it: &Step| match it.0 {
        [1, -4, _] => Piece::Of(Side::White, Role::PAWN).into(),
        [-3, 0, _] => Piece::Of(Side::Black, Role::BISHOP).into(),
        _ => Contents::EMPTY,
    };
    let board: Board = table.squares().iter().map(held).collect();
    let entries = crate::cells::solve(&table, Game::CHESS.rules(), &board, 1).unwrap();
    (lemma, table, entries)
}

#[test]
fn a_fight_is_entered_with_its_true_board_and_clock_and_all_replies() {
    let (lemma, table, entries) = approach();
    // The pawn needs two moves to reach the exit, and one to mate.
    let claim = false_claim(APPROACH, "white to move  place march(-4, 0)", 2);
    let why = |entries: &[Entry], clock| -> Rejection {
        let (table, entries) = (table.clone(), entries.into());
        let proof = Proof::Enter { table, at: square(0, 0), entries, next: using(&[clock, 0]) };
        kernel::check(&claim, &proof, std::slice::from_ref(&lemma.statement)).unwrap_err()
    };
    let (last, with) =
        (entries.len() - 1, |last: Entry| [&entries[..entries.len() - 1], &[last]].concat());
    assert_eq!(why(&entries, 1), WeakBound);
    assert_eq!(why(&entries, 0), NoFight);
    assert_eq!(why(&entries[..1], 0), OutsideState);
    assert_eq!(
        why(&with(Entry { next: entries[last].next[..1].to_vec(), ..entries[last].clone() }), 0),
        MissingMove
    );
    assert_eq!(why(&with(Entry { next: vec![last], ..entries[last].clone() }), 0), MissingMove);
    let leap = [entries[last].play[0], entries[0].play[1]];
    assert_eq!(why(&with(Entry { play: leap, ..entries[last].clone() }), 0), UnsureMove);
    assert_eq!(
        kernel::check(&claim, &using(&[0, 0]), std::slice::from_ref(&lemma.statement)).unwrap_err(),
        NoFight
    );
    assert_eq!(kernel::check(&claim, &lemma.proof, &lemma.lemmas).unwrap_err(), NoFight);
}

#[test]
fn a_fight_survives_only_the_moves_inside_it_and_those_that_leave_it_alone() {
    let waits = derivations(APPROACH).pop().unwrap();
    let why = |change: &dyn Fn(&Proof) -> Option<Proof>| {
        kernel::check(&waits.statement, &changed(&waits.proof, change), &waits.lemmas).unwrap_err()
    };
    assert_eq!(
        why(&|it| if let Proof::Inside(next) = it { Some((**next).clone()) } else { None }),
        NoFight
    );
    assert_eq!(
        why(&|it| matches!(it, Proof::Use(..)).then(|| Proof::Inside(Box::new(it.clone())))),
        OutsideRegion
    );
    let (attack, ..) = approach();
    let Proof::Attack(outcomes) = &attack.proof else { unreachable!() };
    let exit_only = Proof::Attack(outcomes[..1].to_vec());
    assert_eq!(
        kernel::check(&attack.statement, &exit_only, &attack.lemmas).unwrap_err(),
        MissingCase
    );
}

/// Whether White, to move within voids, brings a piece to (0, 3) though Black has so many moves or passes.
fn arrives(position: &Position, clock: usize) -> bool {
    let is_there = |it: &Position| {
        it.pieces.iter().any(|(at, it)| *at == Square::new(0, 3) && it.side() == Some(Side::White))
    };
    play::moves(position).1.iter().any(|(_, after)| {
        let passed = Position { turn: Side::White, ..after.clone() };
        let mut replies = play::moves(after).1.into_iter().map(|it| it.1).chain([passed]);
        is_there(after) || clock > 0 && replies.all(|it| arrives(&it, clock - 1))
    })
}

#[test]
fn tables_agree_with_plain_play() {
    let (mut rng, mut clocks) = (Rng::with_seed(13), [0; 4]);
    let squares: Vec<_> = (0..3).flat_map(|x| (0..4).map(move |y| Step([x, y, 0]))).collect();
    let roles = [Role::PAWN, Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK];
    let contents = vec![Contents::ANY; squares.len()];
    let mut exit = contents.clone();
    exit[3] = Contents::side(Side::White);
    let table = Table::new(Side::White, squares.clone(), vec![exit, contents]).unwrap();
    for _ in 0..150 {
        let mut held = vec![None; squares.len()];
        for side in [Side::White, Side::White, Side::Black, Side::Black] {
            held[rng.usize(..squares.len())] =
                Some(Piece::Of(side, roles[rng.usize(..roles.len())]));
        }
        let ring = (-2..5)
            .flat_map(|x| (-2..6).map(move |y| (x, y)))
            .filter(|(x, y)| !squares.contains(&Step([*x, *y, 0])));
        let men = squares
            .iter()
            .zip(&held)
            .filter_map(|(at, it)| Some((Square::new(at.0[0], at.0[1]), (*it)?)));
        let pieces = ring.map(|(x, y)| (Square::new(x, y), Piece::Void)).chain(men).collect();
        let position = Position::new(Game::CHESS, Side::White, pieces, Vec::new());
        let board: Board = held.into_iter().map(Contents::from).collect();
        let entries = crate::cells::solve(&table, Game::CHESS.rules(), &board, 0);
        let clock = entries
            .map(|it| usize::try_from(table.clock(Game::CHESS.rules(), &it).unwrap()).unwrap());
        let played = (0..2).find(|clock| arrives(&position, *clock));
        assert_eq!(
            clock.filter(|it| *it < 2),
            played,
            "{:?}",
            position.pieces.iter().filter(|it| it.1 != Piece::Void).collect::<Vec<_>>()
        );
        clocks[clock.map_or(3, |it| it.min(2))] += 1;
    }
    assert!(clocks.iter().all(|count| *count >= 3), "{clocks:?}");
}
