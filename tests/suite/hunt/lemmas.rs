//! Lemmas within walls that lean on each other, and a claim that leans on them.

use fastrand::Rng;

use super::board::{Board, Square};
use super::endgame::{Family, any_value, endgame, game};
use super::line::{Form, Values};
use super::table::{DRAW, Table};
use super::walled::Claim;
use super::{Case, demand};

pub enum Statement {
    AtMost(Form),
    AtLeast(Form),
    NoValue,
    Locks(Square),
}

impl Statement {
    fn holds(&self, board: &Board, values: &Values, table: &mut Table) -> bool {
        let mut value = || board.is_legal().then(|| i64::from(table.value(board)));
        match self {
            Self::AtMost(bound) => value().is_none_or(|value| value <= bound.at(values)),
            Self::AtLeast(bound) => value().is_none_or(|value| value >= bound.at(values)),
            Self::NoValue => value().is_none_or(|value| value == i64::from(DRAW)),
            Self::Locks(square) => [board.clone(), board.passed()]
                .iter()
                .all(|board| !board.is_legal() || board.moves().all(|it| it.0[0] != *square)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::AtMost(bound) => format!("has value at most {bound}"),
            Self::AtLeast(bound) => format!("has value at least {bound}"),
            Self::NoValue => "has no value".into(),
            Self::Locks(square) => format!("locks {square:?}"),
        }
    }
}

/// The best bound on a family that is `slope` plus a number, made tighter by `error`. On a draw an
/// upper bound is false, but would follow from itself if play could go round for nothing.
pub fn bound(
    family: &Family,
    table: &mut Table,
    slope: Form,
    upper: bool,
    error: i64,
) -> Statement {
    let legal = family.members().into_iter().filter(|(_, board)| board.is_legal());
    let values = legal.map(|(values, board)| i64::from(table.value(&board)) - slope.at(&values));
    let best = if upper { values.max() } else { values.min() };
    match (best.filter(|best| *best < 100), upper) {
        (Some(best), true) => Statement::AtMost(slope.raised((best - error).max(0))),
        (Some(best), false) => Statement::AtLeast(slope.raised((best + error).max(0))),
        (None, true) => Statement::AtMost(slope.raised(3)),
        (None, false) => Statement::NoValue,
    }
}

/// Lemmas round the positions of a play that is mostly best. Most are as tight as is true.
pub fn lemmas(rng: &mut Rng) -> Case {
    let (game, value, upper) = (game(rng), any_value(rng, 4), rng.bool());
    let (start, mut table) = endgame(rng, game, value);
    let (mut board, mut lemmas) = (start.clone(), Vec::new());
    // A mistake that spreads through all the lemmas is the one that induction must stop.
    let shared_error = rng.u8(..5) == 0;
    for _ in 0..3 {
        let mut family = Family::around(rng, &board, 1);
        (0..rng.u8(..2)).for_each(|_| family.loosen(rng));
        let (error, square) = (shared_error || rng.u8(..6) == 0, rng.choice(&board.pieces));
        let statement = match (rng.u8(..12), square) {
            (0, Some((square, _))) => Statement::Locks(*square),
            (1, _) => Statement::NoValue,
            _ => bound(&family, &mut table, Form::default(), upper, error.into()),
        };
        lemmas.push((family, statement));
        for _ in 0..rng.u8(1..=4) {
            let mut moves: Vec<_> = board.moves().map(|(_, next)| next).collect();
            rng.shuffle(&mut moves);
            moves.sort_by_key(|next| table.value(next));
            let best = if board.white_to_move { moves.first() } else { moves.last() };
            board = best.unwrap_or(&board).clone();
        }
    }
    case(lemmas, Claim::near(rng, &start, &mut table, 1), table)
}

pub fn case(lemmas: Vec<(Family, Statement)>, claim: Claim, mut table: Table) -> Case {
    let text = |(number, (family, statement)): (usize, &(Family, Statement))| {
        let head = family.head(&format!("lemma{number}"));
        format!("lemma {head} {} {}", statement.text(), family.body(None))
    };
    let source = claim.text() + &lemmas.iter().enumerate().map(text).collect::<String>();
    Case::check(source, move |report| {
        for (number, (family, statement)) in lemmas.iter().enumerate() {
            let members = family.members();
            let is_true = members.iter().all(|(at, board)| statement.holds(board, at, &mut table));
            let wrong = if is_true { "failed" } else { "proved" };
            let verdict = &report["lemmas"][number]["verdict"];
            demand(verdict != wrong, || format!("lemma{number} is {is_true}"))?;
        }
        claim.judge(&report["claims"][0], &mut table)
    })
}
