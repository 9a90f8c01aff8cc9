//! Positions in which Black is safe because he has no move.

use super::replies::source;
use super::search::{Found, tried};
use crate::arith::{Constraint, Var};
use crate::certify::{AnyMove, Built, Example, Pinned, Unbuilt, list, safe, threats};
use crate::kernel::{Case, Formula, Gait, Guard, Kind, Listed, Listing, Proof};

/// The rule `Stalemate`, if it holds of the example.
pub fn stalemate(example: &Example) -> Built<Option<Found>> {
    let Some(mut guard) = as_in(example)? else { return Ok(None) };
    let under = |guard: &Guard| tried(drawn(&example.case.assuming(guard)?));
    let mut proof = under(&guard)?;
    // That guard says which piece answers each move, and would make a case of each way to choose them all.
    for at in (0..guard.len()).rev() {
        let row = guard.remove(at);
        match under(&guard)? {
            None => guard.insert(at, row),
            wider => proof = wider,
        }
    }
    Ok(proof.map(|proof| (guard, proof)))
}

/// A guard under which Black is not in check, and each move is illegal for the same reason as in the example.
fn as_in(example: &Example) -> Built<Option<Guard>> {
    let case = example.case;
    let vars = (Var::FIRST_NAMED.0..case.unused.0).map(Var);
    let is_example = Formula::all(vars.map(|var| Constraint::equal(var, example.values.get(var))));
    let mut flaws = Vec::new();
    for gait in Gait::all(case.rules, case.turn, Kind::Plain) {
        let Some(listing) = tried(illegal_moves(case, &gait, &is_example))? else {
            return Ok(None);
        };
        flaws.push(unlisted(case, &gait, listing.as_ref())?);
    }
    flaws.push(threats(&case.passed())?);
    example.avoiding(&Formula::any(flaws))
}

/// The rule for a whole case.
fn drawn(case: &Case) -> Built<Proof> {
    let each = Gait::all(case.rules, case.turn, Kind::Plain)
        .map(|gait| illegal_moves(case, &gait, &Formula::TRUE));
    let moves = each.filter_map(Result::transpose).collect::<Built<_>>()?;
    Ok(Proof::Stalemate { legal: Box::new(safe(&case.passed())?), moves })
}

/// The moves by one gait where the formula holds. It fails if one may be legal.
fn illegal_moves(case: &Case, gait: &Gait, when: &Formula) -> Built<Option<Listing>> {
    list(case, gait, &|from| case.pattern.may(from, gait.piece()).and(|| when.clone()), &illegal)
}

/// The case of a move that leaves its king attacked.
fn illegal(any: &AnyMove, example: &Example) -> Built<Listed> {
    let Pinned { guard, from, length } = any.pinned(source(any, example));
    let after = any.case.assuming(&guard)?.moved(any.gait, &from, &length);
    let attack = Example { case: &after, ..*example }.illegal(Kind::Attack)?;
    let (more, proof) = attack.ok_or(Unbuilt::NoPlan)?;
    Ok(Listed { guard: [guard, more].concat(), from, length, proof })
}

/// That a move by the gait is possible and in no case of the listing. The move is named as the kernel names it.
fn unlisted(case: &Case, gait: &Gait, listing: Option<&Listing>) -> Built<Formula> {
    let (gaps, cases) = listing.map_or((&[][..], &[][..]), |it| (&it.gaps, &it.cases));
    let mut named = case.clone();
    let (from, length) = (named.square(), named.variable().into());
    let possible = named.may_move(gait, &from, &length, gaps)?;
    Ok(possible.and(|| !Formula::any(cases.iter().map(|it| it.covers(&from, &length)))))
}
