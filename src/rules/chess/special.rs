//! The special rules: double steps, en passant, promotion, castling, several royal pieces, and the
//! other ends of a game.

use super::Ray;
use crate::arith::Int;
use crate::board::{Letter, Move, Movement, Piece, Role, Side, Square, Step, Win};
use crate::rules::memory::Counters;
use crate::rules::{Board, Illegal};

pub const NO_PROMOTION: &str = "this move is no promotion";

/// The least distance from a king to the piece that he castles with.
const CASTLING: i64 = 3;

/// A move that is no leap, ride or arc.
enum SpecialMove {
    /// With the square that it passes over.
    DoubleStep(Square),
    /// With the square of the pawn that it takes.
    EnPassant(Square),
    Castling {
        partner: Square,
        crossed: Square,
    },
}

fn ahead(side: Side) -> i64 {
    if side == Side::White { 1 } else { -1 }
}

impl Board {
    /// Whether the side can be in check, which is so if the other can win by checkmate.
    pub(super) fn knows_check(&self, side: Side) -> bool {
        self.special().wins(!side).contains(&Win::Checkmate)
    }

    /// A royal piece can be taken just if it cannot be in check.
    #[inline]
    pub(super) fn may_end_on(&self, way: &Movement, side: Side, held: Option<Piece>) -> bool {
        match held {
            Some(piece) if self.is_special() && piece.side() == Some(!side) && piece.is_royal() => {
                way.captures && !self.knows_check(!side)
            }
            _ => way.may_end_on(side, held),
        }
    }

    /// Each attack on a royal piece of the side.
    pub(in crate::rules) fn checks(&self, side: Side) -> Vec<Move> {
        let on = |royal: &Square| {
            let all = [self.attackers(royal, !side), self.winding_attackers(royal, !side)].concat();
            Vec::from_iter(all.into_iter().map(|from| Move::new(from, royal.clone())))
        };
        self.royals(side).filter(|_| self.knows_check(side)).flat_map(on).collect()
    }

    /// Whether the side to move has lost, and not by checkmate.
    pub fn has_lost_otherwise(&self) -> bool {
        let Some(memory) = &self.memory else { return false };
        let needs_pieces = self.special().wins(!self.turn()).contains(&Win::AllPiecesCaptured);
        memory.now.is_won || needs_pieces && self.army(self.turn()).is_ok_and(|it| it.is_empty())
    }

    /// Whether the move rule has run out. Then the game is drawn, unless the last move won it.
    pub fn is_out_of_moves(&self) -> bool {
        let both = self.memory.as_ref().zip(self.special().move_rule.as_ref());
        both.is_some_and(|(memory, rule)| memory.now.quiet >= rule.limit)
    }

    fn has_right(&self, square: &Square) -> bool {
        self.special().rights.contains(square)
            && self.memory.as_ref().is_some_and(|it| !it.spent.contains(square))
    }

    /// The special move by which the piece makes the step, with no thought for checks.
    fn special_move(&self, from: &Square, piece: Piece, step: Step) -> Option<SpecialMove> {
        let (side, Step([x, y, _])) = (piece.side()?, step);
        let (is_pawn, to) = (piece.role() == Some(Role::PAWN), from.along(step, &Int::ONE));
        let half = Step([x / 2, y / 2, 0]);
        let crossed = from.along(half, &Int::ONE);
        if is_pawn && (x, y) == (0, 2 * ahead(side)) && self.has_right(from) {
            let is_clear = self.get(&crossed).is_none() && self.get(&to).is_none();
            is_clear.then_some(SpecialMove::DoubleStep(crossed))
        } else if is_pawn && (x.abs(), y) == (1, ahead(side)) {
            let passed = self.memory.as_ref()?.now.en_passant.as_ref()?;
            let victim = from.along(Step([x, 0, 0]), &Int::ONE);
            // As on the site, it need not be a pawn that stands there. Unlike there, it must be something.
            let takes = Movement { step, slides: false, quiet: false, captures: true };
            (*passed == to
                && self.get(&to).is_none()
                && self.may_end_on(&takes, side, self.get(&victim)))
            .then_some(SpecialMove::EnPassant(victim))
        } else if (x.abs(), y) == (2, 0) && self.has_right(from) && piece.castles() {
            let (distance, other) = self.first_on_ray(from, half)?;
            let partner = from.along(half, &distance);
            let suits = other.side() == Some(side) && other.role() != Some(Role::PAWN);
            (suits
                && !other.castles()
                && distance >= Int::new(CASTLING)
                && self.has_right(&partner))
            .then_some(SpecialMove::Castling { partner, crossed })
        } else {
            None
        }
    }

    fn special_moves(
        &self,
        from: &Square,
        piece: Piece,
    ) -> impl Iterator<Item = (Step, SpecialMove)> {
        let y = piece.side().filter(|_| self.memory.is_some()).map(ahead);
        let steps = y.into_iter().flat_map(|y| [[0, 2 * y], [-1, y], [1, y], [-2, 0], [2, 0]]);
        let steps = steps.map(|[x, y]| Step([x, y, 0]));
        steps.filter_map(move |step| Some((step, self.special_move(from, piece, step)?)))
    }

    /// The double step, the captures en passant and the castlings of a piece. Some may be illegal.
    pub(super) fn special_rays(&self, from: &Square, piece: Piece) -> Vec<Ray> {
        self.special_moves(from, piece).map(|(step, _)| Ray::leap(from, step)).collect()
    }

    /// What the piece must choose from if it lands on the square.
    fn choices(&self, piece: Piece, to: &Square) -> impl Iterator<Item = Piece> {
        let own = Side::BOTH.into_iter().zip(&self.special().promotions);
        let own = own.filter(move |(side, it)| {
            piece == Piece::Of(*side, Role::PAWN) && it.ranks.contains(&to.y)
        });
        own.flat_map(|(side, it)| it.roles.iter().map(move |role| Piece::Of(side, *role)))
    }

    /// Each promotion that the piece may make on the square, or else just none.
    pub(super) fn promotions(&self, piece: Piece, to: &Square) -> Vec<Option<Letter>> {
        let all = Vec::from_iter(self.choices(piece, to).map(|it| it.letter().parse().ok()));
        if all.is_empty() { vec![None] } else { all }
    }

    /// The move, with the first choice of promotion if it needs one and names none.
    pub fn promoting(&self, play: &Move) -> Move {
        let first = || self.promotions(self.get(&play.from)?, &play.to)[0];
        Move { promotion: play.promotion.or_else(first), ..play.clone() }
    }

    /// What stands on the move's last square after it.
    fn promoted(&self, piece: Piece, play: &Move) -> Result<Piece, &'static str> {
        let mut choices = self.choices(piece, &play.to).peekable();
        match (play.promotion, choices.peek()) {
            (None, None) => Ok(piece),
            (Some(_), None) => Err(NO_PROMOTION),
            (None, Some(_)) => Err("the pawn must promote here, as in `=Q`"),
            (Some(letter), Some(_)) => choices
                .find(|it| it.letter().eq_ignore_ascii_case(letter.as_str()))
                .ok_or("a pawn cannot promote to that piece here"),
        }
    }

    /// Writes a move under the special rules, whether or not it leaves a royal piece in check.
    pub(super) fn play_special(
        &mut self,
        piece: Piece,
        play: &Move,
    ) -> Result<Option<Piece>, Illegal> {
        let (Move { from, to, .. }, side) = (play, self.turn());
        let forbidden = |why| Illegal::Forbidden(play.clone(), why);
        self.windings().iter().try_for_each(|it| it.admit(to)).map_err(Illegal::Unknown)?;
        let (mut taken, mut en_passant) = (self.get(to), None);
        let special = match self.leaps_or_rides(piece, play, taken) {
            Ok(()) => None,
            Err(why) if !play.route.is_plain() => return Err(why),
            Err(why) => self.other_way(piece, play, why)?,
        };
        let landing = self.promoted(piece, play).map_err(forbidden)?;
        match special {
            None => {}
            Some(SpecialMove::DoubleStep(crossed)) => en_passant = Some(crossed),
            Some(SpecialMove::EnPassant(victim)) => {
                taken = self.get(&victim);
                self.write(&victim, None);
            }
            Some(SpecialMove::Castling { partner, crossed }) => {
                self.stays_safe(side).map_err(|_| forbidden("no side can castle out of check"))?;
                self.write(from, None);
                self.write(&crossed, Some(piece));
                self.stays_safe(side).map_err(|_| forbidden("no side can castle through check"))?;
                self.write(&crossed, self.get(&partner));
                self.write(&partner, None);
            }
        }
        self.write(from, None);
        self.write(to, Some(landing));
        let is_won = self.special().wins(side).iter().any(|it| self.wins_by(*it, piece, to, taken));
        if let Some(memory) = &mut self.memory {
            let is_quiet = taken.is_none() && piece.role() != Some(Role::PAWN);
            let quiet = if is_quiet { &memory.now.quiet + 1 } else { Int::ZERO };
            memory.now = Counters { en_passant, quiet, is_won };
        }
        Ok(taken)
    }

    /// For a move that is no leap or ride, for this reason: `None` if it circles or rides by primes.
    fn other_way(
        &self,
        piece: Piece,
        play: &Move,
        why: Illegal,
    ) -> Result<Option<SpecialMove>, Illegal> {
        let Move { from, to, .. } = play;
        let arrives = |ray: &Ray| from.steps_to(to, ray.step).is_some_and(|it| ray.has(&it));
        if self.winding_rays(from, piece).iter().any(arrives) {
            return Ok(None);
        }
        let special = self.special_moves(from, piece).find(|it| from.along(it.0, &Int::ONE) == *to);
        let open = self.windings().into_iter().flat_map(|it| {
            let endless = |step| Ray { length: None, primes: true, ..Ray::leap(from, step) };
            it.landings(piece)
                .map(|step| Ray::leap(from, step))
                .chain(it.prime_steps(piece).map(endless))
        });
        match special {
            Some((_, special)) => Ok(Some(special)),
            None if open.into_iter().any(|ray| arrives(&ray)) => {
                Err(Illegal::Forbidden(play.clone(), "every way to that square is blocked"))
            }
            None => Err(why),
        }
    }

    /// Whether the move that has just been written wins in this way.
    fn wins_by(&self, win: Win, piece: Piece, to: &Square, taken: Option<Piece>) -> bool {
        let takes_royal = || taken.is_some_and(Piece::is_royal);
        let is_high = |at: &Int| matches!(at.to_i64(), Some(4 | 5));
        match win {
            Win::RoyalCapture => takes_royal(),
            Win::AllRoyalsCaptured => takes_royal() && self.royals(!self.turn()).next().is_none(),
            Win::Koth { sign } => {
                piece.role() == Some(Role::KING) && is_high(&to.x) && is_high(&(&to.y * sign))
            }
            // These are seen on the board, whatever the last move was.
            Win::Checkmate | Win::AllPiecesCaptured => false,
        }
    }
}
