//! The standing threat: White mates in one move whenever he is not in check. It is checked once.

use super::frame::king;
use super::{
    Area, Chase, Checked, Contents, Frame, Picture, Piece, Play, Rejection, Role, Side, Sight,
    Site, Step, View, require,
};

/// The room, and the move that White always has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throne {
    pub room: Area,
    /// In draughts, the capture of the prisoner.
    pub mate: [Step; 2],
}

impl Chase {
    /// Premises: each side has one king. The room holds the black one and all other white pieces, and
    /// meets no row and column of the matrix. The background is a piece, so that rays end.
    pub(super) fn has_throne_room(&self, room: Area) -> Checked {
        let royal = Contents::side(Side::White) | king(Side::Black);
        let belongs = |(at, held): (&Step, &Contents)| match *held == king(Side::White) {
            true => !room.contains(*at),
            false => room.contains(*at) || !held.meets(royal),
        };
        let mut cells = self.matrix.iter().flat_map(|it| it.cells()).flatten();
        let is_apart = Side::BOTH.into_iter().all(|side| self.count(king(side)) == 1)
            && self.squares.iter().all(belongs)
            && self.background.is_some_and(|it| !royal.meets(it.into()))
            && !cells.any(|it| it.1.meets(royal))
            && room.squares()?.all(|at| self.column(at).is_none());
        require(is_apart, Rejection::NoThrone)
    }
}

impl Frame<'_> {
    /// The room after any of so many Black moves, whatever stands outside it. Its king is the black one.
    pub fn room_after(&self, moves: usize) -> Checked<View> {
        let held =
            |at: Step| self.chase.squares.get(&at).copied().unwrap_or(self.chase.background.into());
        let listed: Picture = self.room.squares()?.map(|at| (at, held(at))).collect();
        let (at, _) =
            listed.iter().find(|it| *it.1 == king(Side::Black)).ok_or(Rejection::NoThrone)?;
        let start = View::new(Site::Anywhere, listed.clone(), *at);
        Ok((0..moves)
            .fold(start, |view, _| self.sight(&view).blurred(self.sight(&view).listed_moves())))
    }

    /// Whether every line from a square is surely blocked inside the room, so that no pin passes through.
    fn is_sheltered(&self, sight: Sight, square: Step) -> bool {
        let lines = self.chase.rules.movements(Piece::Of(Side::White, Role::QUEEN));
        lines.iter().all(|it| sight.ray(square, it.step, true).all(|it| self.room.contains(it.0)))
    }
}

impl Throne {
    /// The moves from afar that a line may have. Each wears the walls of the room down by a square.
    pub const FAR_MOVES: usize = 8;

    /// Premises, after so many moves from afar and any one more: the black king has not moved, is not
    /// in check, and is sheltered. No white piece can leave the room. The move is sure, opens no line
    /// out of the room, gives check, and leaves no way out of it.
    ///
    /// Conclusion: outside the room every move of Black's is legal, and only the king can answer a
    /// check. White mates after any move that is no check.
    pub fn stands(&self, frame: &Frame, far_moves: usize) -> Checked {
        if frame.chase.rules.jumps().is_some() {
            return frame.has_prisoner(self.mate);
        }
        require(far_moves <= Self::FAR_MOVES, Rejection::TooHard)?;
        let view = frame.room_after(far_moves + 1)?;
        let (sight, throne) = (frame.sight(&view), view.king);
        let mut white = view.listed.keys().flat_map(|at| sight.moves_from(Side::White, *at));
        let is_sealed = view.listed[&throne] == king(Side::Black)
            && frame.is_sheltered(sight, throne)
            && !sight.may_attack(Side::White, throne)
            && white.all(|play| self.room.contains(play.to));
        require(is_sealed, Rejection::NoThrone)?;

        let mate = sight.sure(Side::White, self.mate)?;
        let view = frame.played(view.clone(), &mate)?;
        let sight = frame.sight(&view);
        let fails = |play: Play| {
            let king = if play.from == throne { play.to } else { throne };
            sight.after(play).surely_attacks(Side::White, king)
        };
        let mates = frame.is_sheltered(sight, mate.from)
            && sight.surely_attacks(Side::White, throne)
            && sight.listed_moves().all(fails);
        require(mates, Rejection::NoMate)
    }
}
