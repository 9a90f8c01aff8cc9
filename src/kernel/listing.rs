//! The rule for "every move".

use super::case::{Case, Checked};
use super::{
    Constraint, Contents, Formula, Gait, Gap, Kind, Linear, Listed, Listing, Proof, Rejection,
    SymbolicSquare,
};

impl Listed {
    /// That the move with this square and length falls under this case.
    pub fn covers(&self, from: &SymbolicSquare, length: &Linear) -> Formula {
        let same =
            from.equals(&self.from).into_iter().chain([Constraint::equal(length, &self.length)]);
        Formula::all(same.chain(self.guard.iter().cloned()))
    }
}

/// A move that has been made.
pub struct Made<'a> {
    pub piece: Contents,
    pub from: &'a SymbolicSquare,
    /// `None` if the piece has left the board.
    pub to: Option<SymbolicSquare>,
}

/// Checks the proof of what must hold after a move.
pub type Then<'a> = &'a dyn Fn(&Case, &Made, &Proof) -> Checked;

/// Says of a square that it is one of those from which moves are wanted.
pub type Source<'a> = &'a dyn Fn(&SymbolicSquare) -> Formula;

impl Case {
    /// Premises: the listings cover all moves from a source, and each is illegal or meets `then`.
    /// Conclusion: every legal move from a source meets `then`.
    pub fn every_move(&self, listings: &[Listing], source: Source, then: Then) -> Checked {
        let kinds = [Kind::Plain, Kind::Leg, Kind::Endless];
        for gait in kinds.into_iter().flat_map(|kind| Gait::all(self.rules, self.turn, kind)) {
            let has_piece = |from: &_| self.pattern.may(from, gait.piece()).and(|| source(from));
            self.list(&gait, listings, &has_piece, &|case, listed| match gait.kind {
                Kind::Plain => case.after_plain(&gait, listed, then),
                _ => case.after_leg(&gait, &listed.from, listed, then),
            })?;
        }
        Ok(())
    }

    /// A move is illegal if it leaves its king attacked or, in draughts, passes over a compulsory jump.
    fn after_plain(&self, gait: &Gait, listed: &Listed, then: Then) -> Checked {
        let Listed { from, length, proof, .. } = listed;
        let made = Made { piece: gait.piece(), from, to: Some(gait.end(from, length)) };
        self.split(proof, &|case, proof| match (proof, self.rules.jumps()) {
            (Proof::Illegal(attack), None) => {
                case.moved(gait, from, length).sure(Kind::Attack, attack).map(drop)
            }
            (Proof::Illegal(hop), Some(jumps)) if jumps.must_jump => {
                case.sure(Kind::Leg, hop).map(drop)
            }
            // A state may show that a move is impossible which the pattern allowed.
            (Proof::Blocked(gaps), _) => {
                case.refute(&case.may_move(gait, from, length, gaps)?, Rejection::MissingMove)
            }
            (Proof::Inside(next), _) => then(&case.defended(gait, from, length)?, &made, next),
            _ => then(&case.moved(gait, from, length), &made, proof),
        })
    }

    /// That the piece may be there, may pass the gaps, and may land.
    pub fn may_move(
        &self,
        gait: &Gait,
        from: &SymbolicSquare,
        length: &Linear,
        gaps: &[Gap],
    ) -> Checked<Formula> {
        let has_piece = self.pattern.may(from, gait.piece());
        let lands = has_piece.and(|| gait.may_land(&self.pattern, from, length));
        Ok(if lands.is_false() {
            lands
        } else {
            Formula::all([lands, self.passes(gait, from, length, gaps)?])
        })
    }

    /// Premises: each move by the gait from a source is a case of its listing, and each case meets `each`.
    /// Conclusion: each such move does. A real move passes every square on its way, so any gaps will do.
    pub fn list(
        &self,
        gait: &Gait,
        listings: &[Listing],
        source: Source,
        each: &dyn Fn(&Self, &Listed) -> Checked,
    ) -> Checked {
        // An attack is listed as the plain move that it would be.
        let kind = if gait.is_jump() { gait.kind } else { Kind::Plain };
        let key = (gait.role, gait.movement.step, kind);
        let listing = listings.iter().find(|it| (it.role, it.step, it.kind) == key);
        let (gaps, cases) = listing.map_or((&[][..], &[][..]), |it| (&it.gaps, &it.cases));
        let mut named = self.clone();
        let (from, length) = (named.square(), named.variable().into());
        let missing = source(&from)
            .and(|| gait.may_land(&self.pattern, &from, &length))
            .and(|| !Formula::any(cases.iter().map(|it| it.covers(&from, &length))));
        // Most questions are settled with no look at the way, which is the longest part.
        if !gaps.is_empty() || self.refute(&missing, Rejection::MissingMove).is_err() {
            let passes = named.passes(gait, &from, &length, gaps)?;
            self.refute(&missing.and(|| passes), Rejection::MissingMove)?;
        }
        cases.iter().try_for_each(|listed| {
            named.knows_square(&listed.from)?;
            named.knows([&listed.length])?;
            each(&named.assuming(&listed.guard)?, listed)
        })
    }

    /// That a move may pass the first square and the gaps. Their quotients are new variables.
    pub fn passes(
        &self,
        gait: &Gait,
        from: &SymbolicSquare,
        length: &Linear,
        gaps: &[Gap],
    ) -> Checked<Formula> {
        self.knows(gaps.iter().map(|gap| &gap.0))?;
        let (mut case, mut parts) = (self.clone(), Vec::new());
        for Gap(form, by) in [&Gap(1.into(), 1.into())].into_iter().chain(gaps) {
            let (var, rows) = case.quotient(form, by)?;
            let distance = if by.is_unit() { form.clone() } else { var.into() };
            parts.extend((!by.is_unit()).then(|| Formula::all(rows)));
            parts.push(gait.may_pass(&self.pattern, from, length, &distance));
        }
        Ok(Formula::all(parts))
    }
}
