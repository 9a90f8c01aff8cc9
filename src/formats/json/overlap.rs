//! Finds two pieces on one square, or a second king, in a position that was read from a file.

use std::rc::Rc;

use crate::arith::{Constraint, Facts, Linear, Meter, Relation, Var};
use crate::board::{
    Bounds, BoundsTree, Piece, Position, Region, Role, Side, Square, SymbolicSquare,
};
use crate::formats::collisions::collisions;
use crate::source::{Diagnostic, Span};

/// `place` gives the place of each entry: the pieces, and then the families.
pub fn find(
    position: &Position,
    one_king: bool,
    steps: u64,
    place: impl Fn(usize) -> Span,
) -> Option<Diagnostic> {
    let report = |message: String, earlier: usize, later: usize| {
        let error = Diagnostic::error(message).label(place(later), "");
        if earlier == later { error } else { error.label(place(earlier), "the other") }
    };
    let overlap = |found: Option<Square>| match found {
        Some(square) => format!("two pieces stand on ({square})"),
        None => "it is too hard to tell whether these pieces overlap".into(),
    };
    if let Some(&(earlier, later)) = collisions(&position.pieces).first() {
        return Some(report(overlap(Some(position.pieces[later].0.clone())), earlier, later));
    }

    let facts = Facts::new(Rc::new(Meter::new(steps)));
    let singles = position.pieces.len();
    let region = |entry: usize| match entry.checked_sub(singles) {
        Some(family) => position.families[family].region.clone(),
        None => Region::single(SymbolicSquare::from(&position.pieces[entry].0)),
    };
    let entries = if position.families.is_empty() { 0 } else { singles + position.families.len() };
    let bounds: Vec<Bounds> = (0..entries).map(|entry| region(entry).bounds(&facts)).collect();
    let tree = BoundsTree::new(bounds.iter().copied().enumerate().collect());
    for (later, own) in bounds.iter().enumerate().skip(singles) {
        let (this, copy) = (region(later), renamed(&region(later)));
        let rivals = tree.overlapping(own);
        let near = rivals.iter().filter(|(at, other)| *at < later && other.meets(own));
        let others = near.map(|(earlier, _)| (*earlier, None));
        let rounds = this.indices.iter().zip(&copy.indices);
        let itself = rounds.map(|(index, twin)| (later, Some(Constraint::less(*index, *twin))));
        facts.meter().charge(rivals.len() / 64);
        for (earlier, also) in others.chain(itself) {
            facts.meter().charge(1);
            if facts.meter().is_spent() {
                let message = "telling whether the families overlap takes too many steps";
                let note = "raise the limit with `--max-expansion STEPS`";
                return Some(report(message.into(), later, later).note(note));
            } else if let Some(found) = meeting(&facts, &region(earlier), &copy, also) {
                return Some(report(overlap(found), earlier, later));
            }
        }
    }

    let kinds = position.pieces.iter().map(|(_, piece)| *piece);
    let kinds: Vec<_> = kinds.chain(position.families.iter().map(|family| family.piece)).collect();
    Side::BOTH.into_iter().filter(|_| one_king).find_map(|side| {
        let mut kings = (0..kinds.len())
            .filter(|entry| kinds[*entry] == Piece::Of(side, Role::KING))
            .filter(|entry| facts.and(region(*entry).constraints).is_some());
        let first = kings.next()?;
        let second =
            kings.next().or_else(|| has_several(&facts, &region(first)).then_some(first))?;
        Some(report(format!("{} has a second king", side.player()), first, second))
    })
}

/// The same region, with indices that no family of the file has.
fn renamed(region: &Region) -> Region {
    let twin = |index: Var| Var(index.0 + 1000);
    let value = |index| Some(Linear::from(twin(index)));
    Region {
        point: region.point.substitute(&value),
        indices: region.indices.iter().copied().map(twin).collect(),
        constraints: region.constraints.iter().map(|row| row.substitute(&value)).collect(),
    }
}

/// `None` if the two surely have no square in common, and otherwise the square, if one is found.
fn meeting(
    facts: &Facts,
    a: &Region,
    b: &Region,
    also: Option<Constraint>,
) -> Option<Option<Square>> {
    let case =
        facts.and([b.holding(&a.point), a.constraints.clone(), Vec::from_iter(also)].concat())?;
    Some(case.example(&a.indices).map(|values| a.point.evaluate(&values)))
}

fn has_several(facts: &Facts, region: &Region) -> bool {
    let copy = renamed(region);
    region.indices.iter().zip(&copy.indices).any(|(index, twin)| {
        let differ = Constraint::new(*index - *twin, Relation::NonZero);
        facts.and([&region.constraints[..], &copy.constraints, &[differ]].concat()).is_some()
    })
}
