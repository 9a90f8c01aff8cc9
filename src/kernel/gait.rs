//! What a move needs of the board, and what it does to it.

use super::case::{Case, Checked};
use super::{
    Constraint, Contents, Formula, Int, Linear, Move, Movement, Pattern, Piece, Placement,
    Rejection, Role, Rules, Side, Step, SymbolicSquare,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A step or slide onto an empty square or, in chess, onto an enemy other than the king.
    Plain,
    /// The same onto the enemy king. It is never played: it is what gives check.
    Attack,
    /// In draughts, so many hops in a straight line, each over an enemy onto an empty square.
    Leg,
    /// The same without end. Its length is written as 1.
    Endless,
}

/// One way for one kind of piece to move.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub side: Side,
    pub role: Role,
    pub kind: Kind,
    pub movement: Movement,
    /// What the square that it ends on may hold.
    pub landing: Contents,
}

impl Gait {
    /// All that a side has of one kind.
    pub fn all(rules: &Rules, side: Side, kind: Kind) -> impl Iterator<Item = Self> {
        let (king, jumps) = (Contents::from(Piece::Of(!side, Role::KING)), rules.jumps().is_some());
        let victims = Contents::side(!side) & !king;
        let only = |is_allowed: bool, contents| if is_allowed { contents } else { Contents::NONE };
        rules.roles.iter().flat_map(move |&role| {
            rules.movements(Piece::Of(side, role)).iter().filter_map(move |&movement| {
                let takes = movement.captures && !jumps;
                let landing = match kind {
                    Kind::Plain => only(movement.quiet, Contents::EMPTY) | only(takes, victims),
                    Kind::Attack => only(takes, king),
                    Kind::Leg | Kind::Endless => only(jumps, Contents::EMPTY),
                };
                (landing != Contents::NONE).then_some(Self { side, role, kind, movement, landing })
            })
        })
    }

    /// The one of the side to move that has this role and step.
    pub fn find(case: &Case, kind: Kind, role: Role, step: Step) -> Checked<Self> {
        let mut all = Self::all(case.rules, case.turn, kind);
        all.find(|it| (it.role, it.movement.step) == (role, step)).ok_or(Rejection::UnsureMove)
    }

    pub fn piece(&self) -> Contents {
        Piece::Of(self.side, self.role).into()
    }

    pub fn is_jump(&self) -> bool {
        matches!(self.kind, Kind::Leg | Kind::Endless)
    }

    /// Whether its length may be more than 1.
    pub fn repeats(&self) -> bool {
        if self.is_jump() { self.kind == Kind::Leg } else { self.movement.slides }
    }

    /// Where it ends. For an endless leg, that is where its first hop does.
    pub fn end(&self, from: &SymbolicSquare, length: &Linear) -> SymbolicSquare {
        from.along(self.movement.step, length * (1 + i64::from(self.is_jump())))
    }

    fn allows(&self, length: &Linear) -> Constraint {
        if self.repeats() { Constraint::at_least(length, 1) } else { Constraint::equal(length, 1) }
    }

    /// What the square so many steps on must hold, and under which condition.
    fn on_the_way(&self, length: &Linear, distance: &Linear) -> Vec<(Vec<Constraint>, Contents)> {
        let mut between = vec![Constraint::less(0, distance)];
        if !self.is_jump() {
            between.push(Constraint::less(distance, length));
            return if self.repeats() { vec![(between, Contents::EMPTY)] } else { Vec::new() };
        }
        between.extend(self.repeats().then(|| Constraint::less(distance, length * 2)));
        let parity = |rest: i64| Constraint::multiple(distance + rest, &Int::new(2));
        let each = [(parity(1), Contents::side(!self.side)), (parity(0), Contents::EMPTY)];
        each.map(|(parity, contents)| ([&between[..], &[parity]].concat(), contents)).into()
    }

    /// That the length fits, and the last square may hold something to end on.
    pub fn may_land(&self, board: &Pattern, from: &SymbolicSquare, length: &Linear) -> Formula {
        Formula::from(self.allows(length)).and(|| board.may(&self.end(from, length), self.landing))
    }

    /// That the square so many steps on is not on the way, or may hold what it must.
    pub fn may_pass(
        &self,
        board: &Pattern,
        from: &SymbolicSquare,
        length: &Linear,
        distance: &Linear,
    ) -> Formula {
        let square = from.along(self.movement.step, distance);
        let each = self.on_the_way(length, distance).into_iter();
        Formula::all(
            each.map(|(when, needed)| (!Formula::all(when)).or(|| board.may(&square, needed))),
        )
    }

    /// That the length does not fit, or that the last square or the one so many steps on may stop it.
    pub fn may_fail(
        &self,
        board: &Pattern,
        from: &SymbolicSquare,
        length: &Linear,
        distance: &Linear,
    ) -> Formula {
        let square = from.along(self.movement.step, distance);
        let each = self.on_the_way(length, distance).into_iter();
        let blocked =
            each.map(|(when, needed)| Formula::all(when).and(|| board.may(&square, !needed)));
        let misses = board.may(&self.end(from, length), !self.landing);
        Formula::any([self.allows(length).negated().into(), misses].into_iter().chain(blocked))
    }

    /// The board after it. After a leg the jumper is in the air: it stands on no square.
    pub fn after(&self, board: &Pattern, from: &SymbolicSquare, length: &Linear) -> Pattern {
        let lifted = board.put(from, Contents::EMPTY);
        if !self.is_jump() {
            return lifted.put(&self.end(from, length), self.piece());
        }
        // A hop is a diagonal step, so the file tells how far along the leg a square is.
        let (anywhere, step) = (SymbolicSquare::anywhere(), self.movement.step);
        let distance = (&anywhere.0[0] - &from.0[0]) * step.0[0];
        let (mut guard, _) = self.on_the_way(length, &distance).remove(0);
        guard.extend(anywhere.equals(&from.along(step, distance)));
        lifted.with(vec![Placement { guard, contents: Contents::EMPTY, opaque: true }])
    }
}

impl Case {
    /// That nothing can stop a piece on `from` from going so far.
    pub fn can_go(&self, gait: &Gait, from: &SymbolicSquare, length: &Linear) -> Checked {
        self.knows_square(from)?;
        self.knows([length])?;
        let fails = gait.may_fail(&self.pattern, from, length, &self.unused.into());
        self.refute(&fails, Rejection::UnsureMove)
    }

    /// That every board here has the piece, and lets it make the move, with no thought for its king.
    pub fn sure(&self, kind: Kind, play: &Move) -> Checked<Gait> {
        let gait = Gait::find(self, kind, play.role, play.step)?;
        self.can_go(&gait, &play.from, &play.length)?;
        self.refute(&self.pattern.may(&play.from, !gait.piece()), Rejection::UnsureMove)?;
        Ok(gait)
    }
}
