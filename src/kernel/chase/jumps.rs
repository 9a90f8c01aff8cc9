//! A chase in draughts. The black king is Black's only piece that can move, and he is followed hop by hop.
//!
//! The cell of each node has a prison, whose man Red can always take. Infinitely many are left, and a
//! capture is compulsory. So she makes no step, and nothing else changes until she takes the king.

use super::{
    Area, CellKind, Chase, Checked, Contents, Frame, Jumps, Piece, Play, Rejection, Role, Side,
    Step, View, require,
};

/// What follows from one of the king's options.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// He is in the middle of a jump.
    Jumps(View),
    /// His move is over, and Red can only take a prisoner.
    Rests(View),
    /// Red takes him by this hop, and Black has no move left.
    Taken([Step; 2]),
}

impl Chase {
    /// Premises: captures are compulsory. The prison lies in the cell, has nothing over it, and reaches
    /// two squares each way from its man. The only other black piece is one king.
    pub(super) fn has_prisons(&self, prison: Area, jumps: Jumps) -> Checked {
        let matrix = self.matrix.as_ref().filter(|_| jumps.must_jump).ok_or(Rejection::NoPrison)?;
        let black = Contents::side(Side::Black);
        let is_in_prison = |at: &Step| {
            let ([row, column], place) = matrix.locate(*at);
            row == column && row >= 0 && prison.contains(place)
        };
        let [in_node, in_others @ ..] = matrix
            .cells()
            .each_ref()
            .map(|cell| Vec::from_iter(cell.iter().filter(|it| it.1.meets(black)).map(|it| *it.0)));
        let is_apart = prison.margin == Step([2, 2, 0])
            && prison.squares()?.all(|at| matrix.locate(at).0 == [0, 0])
            && !self.squares.keys().any(is_in_prison)
            && in_node == [prison.middle]
            && in_others.iter().all(Vec::is_empty)
            && !black.meets(self.background.into())
            && [black, self.quarry()].map(|it| self.count(it)) == [1, 1];
        require(is_apart, Rejection::NoPrison)
    }
}

impl Frame<'_> {
    fn steps(&self, piece: Contents) -> impl Iterator<Item = Step> {
        let movements =
            piece.as_piece(self.chase.rules.roles).map(|it| self.chase.rules.movements(it));
        movements.into_iter().flatten().map(|it| it.step)
    }

    /// Red's hops over a square, given what the squares round it hold.
    pub fn captures(
        &self,
        square: Step,
        held: impl Fn(Step) -> Checked<Contents>,
    ) -> Checked<Vec<[Step; 2]>> {
        let mut hops = Vec::new();
        for step in self.steps(Piece::Of(Side::White, Role::CROWNED).into()) {
            let (taker, landing) = (held(square - step)?, held(square + step)?);
            let can_hop =
                taker.meets(Contents::side(Side::White)) && self.steps(taker).any(|it| it == step);
            hops.extend(
                (can_hop && landing == Contents::EMPTY).then_some([square - step, square + step]),
            );
        }
        Ok(hops)
    }

    /// Where a black piece can land by a hop, and where by a step.
    fn landings(
        &self,
        square: Step,
        held: impl Fn(Step) -> Checked<Contents>,
    ) -> Checked<[Vec<Step>; 2]> {
        let (mut hops, mut steps) = (Vec::new(), Vec::new());
        for step in self.steps(held(square)?) {
            let next = held(square + step)?;
            if next == Contents::EMPTY {
                steps.push(square + step);
            } else if next.meets(Contents::side(Side::White))
                && held(square + step + step)? == Contents::EMPTY
            {
                hops.push(square + step + step);
            }
        }
        Ok([hops, steps])
    }

    pub fn in_prison(&self, square: Step) -> Checked<Contents> {
        let held = self.chase.matrix.as_ref().and_then(|it| it.get(CellKind::Node, square));
        Ok(held.unwrap_or(self.chase.background.into()))
    }

    /// Premises: the prisoner has no move, and Red has this hop over him.
    pub(super) fn has_prisoner(&self, capture: [Step; 2]) -> Checked {
        let held = |at: Step| self.in_prison(at);
        let is_stuck = self.landings(self.room.middle, held)?.iter().all(Vec::is_empty);
        require(
            is_stuck && self.captures(self.room.middle, held)?.contains(&capture),
            Rejection::NoPrison,
        )
    }

    /// What a square holds on every board of the view.
    fn exactly(&self, view: &View, square: Step) -> Checked<Contents> {
        let held =
            self.known(view, square).filter(|it| it.is_single() && !self.is_remote(view, square));
        held.ok_or(Rejection::OutsideFrame)
    }

    /// All that the king can do next, each with the square on which it leaves him.
    pub fn options(&self, view: &View) -> Checked<Vec<(Step, Outcome)>> {
        let (from, piece) = (view.king, self.chase.quarry());
        let [hops, steps] = self.landings(from, |at| self.exactly(view, at))?;
        let may_stop =
            hops.is_empty() || self.chase.rules.jumps().is_some_and(|it| !it.must_continue);
        let stops = match view.in_jump {
            true => Vec::from_iter(may_stop.then_some(from)),
            false if hops.is_empty() => steps,
            false => Vec::new(),
        };
        let moved = |to: Step, in_jump: bool| match to == from {
            true => Ok(View { in_jump, ..view.clone() }),
            false => self.played(View { in_jump, ..view.clone() }, &Play { from, to, piece }),
        };
        let hop = |to: Step| {
            let mut after = moved(to, true)?;
            let over = Step([0, 1, 2].map(|axis| from.0[axis].midpoint(to.0[axis])));
            after.listed.insert(over, Contents::EMPTY);
            Ok((to, Outcome::Jumps(after)))
        };
        let stop = |to: Step| {
            let after = moved(to, false)?;
            let capture = self.captures(to, |at| self.exactly(&after, at))?.pop();
            Ok((to, capture.map_or(Outcome::Rests(after), Outcome::Taken)))
        };
        hops.into_iter().map(hop).chain(stops.into_iter().map(stop)).collect()
    }
}
