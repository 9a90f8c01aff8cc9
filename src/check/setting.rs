//! That a position is one that a game could be in.

use crate::arith::{Assignment, Facts};
use crate::board::{Piece, Role, Side, Square};
use crate::claim::{Fault, Options, Setting, Site, Verdict, Witness, square};
use crate::rules::{Board, bearing_on_check};
use crate::symbolic::SymbolicBoard;

/// What is wrong with the position, for some values of its parameters: a second king, or a waiting
/// side that is in check. The fault has a witness unless it is only suspected, and no place.
pub fn validate(setting: &Setting) -> Option<Fault> {
    let facts = Options::default().facts().assuming(setting.given.iter().cloned());
    fault(setting, &facts).map(|(_, fault)| fault)
}

pub fn fault(setting: &Setting, facts: &Facts) -> Option<(Verdict, Fault)> {
    let (position, site) = (&setting.position, Site::default());
    if let Some(TwoKings { side, .. }) = two_kings(setting, facts) {
        let message = format!("{} has more than one king", side.player());
        return Some((Verdict::Failed, Fault::at(&site, message)));
    }
    let waiting = !position.turn;
    let message = |verb| {
        format!(
            "{} {verb} in check, though {} is to move",
            waiting.player(),
            position.turn.player()
        )
    };
    let shown = |values: &Assignment| {
        let board = Board::new(&bearing_on_check(&position.instantiate(values))).ok()?;
        let Some(attacker) = board.checkers(waiting).pop() else { return Some(None) };
        let note =
            format!("the {} on {} attacks the king", board.get(&attacker)?, square(&attacker));
        let squares = vec![board.king(waiting)?.clone(), attacker];
        let witness =
            Witness { squares, ..Witness::at_start(setting, values, position.instantiate(values)) };
        let fault = Fault::at(&site, message("is")).note(note);
        Some(Some((Verdict::Failed, Fault { witness: Some(witness), ..fault })))
    };
    // A long list of pieces is far cheaper on the concrete board.
    if let Some(answer) =
        setting.parameters.is_empty().then(|| shown(&Assignment::default())).flatten()
    {
        return answer;
    }
    let checks = SymbolicBoard::of(position, &setting.loose, facts).checks(facts, waiting);
    let sure =
        checks.iter().find_map(|check| shown(&check.piece.facts.example(&setting.parameters)?)?);
    sure.or_else(|| {
        checks.first().map(|_| (Verdict::Undecided, Fault::at(&site, message("may be"))))
    })
}

/// A side that may have more than one king.
pub struct TwoKings {
    pub side: Side,
    /// Values of the parameters, and the squares of two kings for them, if such are found.
    pub example: Option<(Assignment, [Square; 2])>,
}

pub fn two_kings(setting: &Setting, facts: &Facts) -> Option<TwoKings> {
    Side::BOTH.into_iter().find_map(|side| {
        let (king, position) = (Piece::Of(side, Role::KING), &setting.position);
        let pieces =
            position.pieces.iter().filter(|(_, piece)| *piece == king).take(2).cloned().collect();
        let families = position.families.iter().filter(|it| it.piece == king).cloned().collect();
        let board = SymbolicBoard::of(&position.with(pieces, families), &setting.loose, facts);
        board.all(facts, king.into()).find_map(|first| {
            board.all(&first.facts, king.into()).find_map(|second| {
                let case = second.facts.minus(&first.point.equals(&second.point)).pop()?;
                let example = case.example(&setting.parameters).map(|values| {
                    let squares = [&first.point, &second.point].map(|at| at.evaluate(&values));
                    (values, squares)
                });
                Some(TwoKings { side, example })
            })
        })
    })
}
