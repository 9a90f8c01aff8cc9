//! The moves and attacks that a view leaves possible, and those that it makes sure.

use std::collections::BTreeSet;

use super::frame::is_near;
use super::{Checked, Contents, Direction, Frame, Gait, Rejection, Role, Side, Step, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub from: Step,
    pub to: Step,
    pub piece: Contents,
}

/// A view, perhaps after a move that is only being tried.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    frame: &'a Frame<'a>,
    view: &'a View,
    play: Option<Play>,
}

impl Frame<'_> {
    pub fn sight<'a>(&'a self, view: &'a View) -> Sight<'a> {
        Sight { frame: self, view, play: None }
    }
}

impl Sight<'_> {
    pub fn after(self, play: Play) -> Self {
        Self { play: Some(play), ..self }
    }

    fn known(self, square: Step) -> Option<Contents> {
        let is_moved = |it: &Play| {
            (it.to == square || it.from == square) && !self.frame.is_remote(self.view, square)
        };
        match self.play.filter(is_moved) {
            Some(play) => Some(if play.to == square { play.piece } else { Contents::EMPTY }),
            None => self.frame.known(self.view, square),
        }
    }

    fn may_hold(self, square: Step) -> Contents {
        self.known(square).unwrap_or(self.frame.allows(square))
    }

    /// The squares that a step may reach, with what they may hold. Two unknown ones in a row have all
    /// that the frame allows further on, and along a row the third cell is like all later ones.
    pub fn ray(
        self,
        from: Step,
        step: Step,
        slides: bool,
    ) -> impl Iterator<Item = (Step, Contents)> {
        let is_along_row = self.frame.chase.matrix.as_ref().is_some_and(|it| it.runs_right(step));
        let (mut square, mut unknown, mut is_open) = (from, 0, true);
        std::iter::from_fn(move || {
            square = is_open.then_some(square + step)?;
            let known = self.known(square);
            let cell = || self.frame.ahead(self.view, square).map(|it| it.0);
            if known.is_none() && is_along_row && cell() == Some([0, 3]) {
                return None;
            }
            let held = known.unwrap_or(self.frame.allows(square));
            unknown = if known.is_none() { unknown + 1 } else { 0 };
            is_open = slides && held.meets(Contents::EMPTY) && unknown < 2;
            Some((square, held))
        })
    }

    fn forwards(self, from: Step, gait: &Gait) -> impl Iterator<Item = (Step, Contents)> {
        self.ray(from, gait.movement.step, gait.repeats())
    }

    fn backwards(self, to: Step, gait: &Gait) -> impl Iterator<Item = (Step, Contents)> {
        self.ray(to, -gait.movement.step, gait.repeats())
    }

    fn may_attack_by(self, gait: &Gait, square: Step) -> bool {
        self.backwards(square, gait).any(|(_, held)| held.meets(gait.piece()))
    }

    pub fn may_attack(self, side: Side, square: Step) -> bool {
        self.frame.attacks(side, square).any(|gait| self.may_attack_by(gait, square))
    }

    /// The runner attacks it too, if the way is empty to all the squares where that may be.
    pub fn surely_attacks(self, side: Side, square: Step) -> bool {
        self.frame.attacks(side, square).any(|gait| {
            let mut filled = self.backwards(square, gait).filter(|it| it.1 != Contents::EMPTY);
            let Some((at, held)) = filled.next() else { return false };
            let maybe = gait.piece() | Contents::EMPTY;
            held == gait.piece()
                || self.view.runner == Some((at, gait.piece()))
                    && gait.repeats()
                    && held == maybe
                    && filled.map(|it| it.1).eq([maybe])
        })
    }

    pub fn moves_from(self, side: Side, from: Step) -> impl Iterator<Item = Play> {
        let held = self.may_hold(from);
        let gaits = self.frame.moves(side).iter().filter(move |it| held.meets(it.piece()));
        gaits.flat_map(move |gait| {
            let ends = self.forwards(from, gait).filter(|it| it.1.meets(gait.landing));
            ends.map(move |(to, _)| Play { from, to, piece: gait.piece() })
        })
    }

    /// Black's, by these pieces.
    fn moves_to(self, to: Step, pieces: Contents) -> impl Iterator<Item = Play> {
        let held = self.may_hold(to);
        let suits = move |it: &&Gait| held.meets(it.landing) && pieces.meets(it.piece());
        self.frame.moves(Side::Black).iter().filter(suits).flat_map(move |gait| {
            let starts = self.backwards(to, gait).filter(|it| it.1.meets(gait.piece()));
            starts.map(move |(from, _)| Play { from, to, piece: gait.piece() })
        })
    }

    /// Each move of Black's from or to a listed square.
    pub fn listed_moves(self) -> impl Iterator<Item = Play> {
        let each = self.view.listed.keys();
        each.flat_map(move |at| {
            self.moves_from(Side::Black, *at).chain(self.moves_to(*at, Contents::ANY))
        })
    }

    /// The move, if every board has it, with no thought for its king. A run must be sure at any length.
    pub fn sure(self, side: Side, [from, to]: [Step; 2]) -> Checked<Play> {
        let is_own = |at: Step| is_near(at) && !self.frame.is_remote(self.view, at);
        let piece =
            Some(from).filter(|at| is_own(*at) && is_near(to)).and_then(|at| self.known(at));
        let play = Play { from, to, piece: piece.ok_or(Rejection::UnsureMove)? };
        let is_run = self.frame.is_run(self.view, &play);
        let is_sure = |gait: &Gait| {
            let mut way = self.forwards(from, gait);
            let stop = way.find(|(at, held)| *at == to || *held != Contents::EMPTY);
            let lands = |(at, held): (Step, Contents)| at == to && !held.meets(!gait.landing);
            let goes_on = || {
                let starts_before =
                    self.frame.ahead(self.view, from).is_some_and(|it| it.0 == [0, 0]);
                starts_before
                    && gait.repeats()
                    && self.forwards(from, gait).all(|it| it.1 == Contents::EMPTY)
            };
            stop.is_some_and(lands) && if is_run { goes_on() } else { is_own(to) }
        };
        let mut gaits = self.frame.moves(side).iter().filter(|it| it.piece() == play.piece);
        gaits.any(is_sure).then_some(play).ok_or(Rejection::UnsureMove)
    }

    /// Black's moves that may give check, and whether one may that starts or ends on a remote square.
    /// A run stands for all its lengths. White is not in check yet, so such a move
    /// ends on a line to his king, or opens one.
    pub fn checks(self) -> (BTreeSet<Play>, bool) {
        let (king, is_remote) = (self.view.king, |at: Step| self.frame.is_remote(self.view, at));
        let (mut checks, mut is_far) = (BTreeSet::new(), false);
        for gait in self.frame.attacks(Side::Black, king).filter(|it| it.role != Role::KING) {
            let gives_check = |play: &Play| self.after(*play).may_attack_by(gait, king);
            for (at, _) in self.backwards(king, gait) {
                if is_remote(at) {
                    is_far = true;
                    break;
                }
                let screens = gives_check(&Play { from: at, to: at, piece: Contents::EMPTY });
                let away = screens.then(|| self.moves_from(Side::Black, at)).into_iter().flatten();
                checks.extend(self.moves_to(at, gait.piece()).chain(away).filter(gives_check));
            }
        }
        let right = self.frame.chase.matrix.as_ref().map(|it| it.step(Direction::Right));
        let runs = checks.iter().filter(|it| self.frame.is_run(self.view, it));
        let shortest: Vec<_> =
            runs.filter_map(|it| Some(Play { to: it.to - right?, ..*it })).collect();
        checks.retain(|it| {
            let is_near =
                !is_remote(it.from) && (!is_remote(it.to) || self.frame.is_run(self.view, it));
            is_far |= !is_near;
            is_near && !shortest.contains(it)
        });
        (checks, is_far)
    }

    /// The white king's moves that may be legal.
    pub fn replies(self) -> impl Iterator<Item = Play> {
        let moves = self.moves_from(Side::White, self.view.king);
        moves.filter(move |play| !self.after(*play).surely_attacks(Side::Black, play.to))
    }

    /// His move to a square, if it surely is legal.
    pub fn reply(self, to: Step) -> Checked<Play> {
        let play = self.sure(Side::White, [self.view.king, to])?;
        let is_safe =
            !self.frame.is_run(self.view, &play) && !self.after(play).may_attack(Side::Black, to);
        is_safe.then_some(play).ok_or(Rejection::MayBeInCheck)
    }

    /// Boards that hold all those before and after any one of some moves.
    pub fn blurred(self, moves: impl Iterator<Item = Play>) -> View {
        let mut view = self.view.clone();
        for Play { from, to, piece } in moves {
            for (at, more) in [(from, Contents::EMPTY), (to, piece)] {
                view.listed.entry(at).and_modify(|held| *held = *held | more);
            }
        }
        view
    }

    /// The same for the moves that start or end on an unknown square.
    pub fn after_far_move(self) -> View {
        let is_far = |it: &Play| self.known(it.from).is_none() || self.known(it.to).is_none();
        self.blurred(self.listed_moves().filter(is_far))
    }
}
