//! Finitely many pieces in the plane, on squares given by terms.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::Stop;
use super::cover::{BLOCK, Cover};
use super::man::{Man, Spot, is_between, offset, step_of};
use super::special::SpecialRules;
use super::term::{Term, UNKNOWNS, Zone};
use crate::arith::Int;
use crate::board::{Border, Piece, Position, Role, Side};

/// A move, or with no distance all the moves by one movement. Pieces and movements go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub man: usize,
    pub movement: usize,
    pub distance: Option<Term>,
    /// If the move is a promotion, the number of the choice. Otherwise zero.
    pub promotion: usize,
}

impl Plan {
    #[inline]
    pub fn new(man: usize, movement: usize, distance: Option<Term>) -> Self {
        Self { man, movement, distance, promotion: 0 }
    }

    /// Its move of this distance.
    #[inline]
    pub fn going(self, distance: impl Into<Term>) -> Self {
        Self { distance: Some(distance.into()), ..self }
    }
}

/// What is needed to take a move back.
pub struct Undo {
    pub(super) man: usize,
    pub(super) before: Man,
    pub(super) victim: Option<usize>,
    /// The piece that the king castled with, and its file.
    pub(super) partner: Option<(usize, i64)>,
    pub(super) en_passant: Option<[i64; 2]>,
}

#[derive(Clone, Debug)]
pub struct Army {
    /// White's, then Black's, then the obstacles, then the voids.
    pub men: Vec<Man>,
    sides: [Range<usize>; 2],
    /// Those that White can take.
    prey: Range<usize>,
    white_royals: SmallVec<[usize; 2]>,
    /// One of them that moves as a king.
    pub white_king: Option<usize>,
    /// Black's one royal piece. It has a king's steps and no slide, so its square never depends on an unknown.
    pub black_king: usize,
    /// The last file or rank on the left, right, bottom and top, where there is one.
    pub border: [Option<i64>; 4],
    /// `None` if every move is a plain leap or slide.
    pub special: Option<Arc<SpecialRules>>,
    /// The square on which a pawn may now take en passant.
    pub en_passant: Option<[i64; 2]>,
    /// For each kind of white piece.
    covers: Arc<[(Piece, OnceLock<Cover>)]>,
}

impl Army {
    /// Coordinates are counted from the black king. `None` if there is not just one, if the position
    /// is not finite and plane, if it needs a piece or a rule that is not here, or if things lie too far apart.
    pub fn new(position: &Position, border: &Border) -> Option<Self> {
        let game = position.game;
        let is_plain = game.dimensions() == 2 && game.takes_by_replacement();
        (is_plain && position.families.is_empty()).then_some(())?;
        let mut pieces: Vec<_> = position.pieces.iter().collect();
        pieces.sort_by_key(|(square, piece)| (*piece == Piece::Void, *piece, square));
        let count = |test: &dyn Fn(Piece) -> bool| pieces.iter().filter(|it| test(it.1)).count();
        let [white, black] = Side::BOTH.map(|side| count(&|it| it.side() == Some(side)));
        let (sides, prey) =
            ([0..white, white..white + black], white..count(&|it| it != Piece::Void));
        let [white_royals, black_royals] = sides
            .clone()
            .map(|side| side.filter(|at| pieces[*at].1.is_royal()).collect::<SmallVec<[_; 2]>>());
        let [black_king] = black_royals[..] else { return None };
        let white_king = pieces.iter().position(|it| it.1 == Piece::Of(Side::White, Role::KING));

        let origin = pieces[black_king].0.coordinates();
        let term =
            |number: &Int, axis: usize| Term::from((number - origin[axis]).to_i64()?).modest().ok();
        let new_man = |piece, at| Man::of(game, piece, at);
        let mut men = Vec::new();
        for (square, piece) in &pieces {
            let man = new_man(*piece, [term(&square.x, 0)?, term(&square.y, 1)?])?;
            men.push(Man { is_unmoved: position.special.rights.contains(square), ..man });
        }
        let king = &men[black_king];
        (!king.slides()
            && king.winding.is_none()
            && BLOCK[1..].iter().all(|step| king.hits(*step)))
        .then_some(())?;
        let mut edges = [None; 4];
        for (side, edge) in border.0.iter().enumerate() {
            if let Some(edge) = edge {
                edges[side] = Some(term(edge, side / 2)?.value);
            }
        }
        let en_passant = match &position.special.en_passant {
            Some(at) => Some([term(&at.x, 0)?.value, term(&at.y, 1)?.value]),
            None => None,
        };
        let rules = SpecialRules::new(&position.special, &men, |it| term(it, 1), new_man)?;
        let mut kinds = Vec::from_iter(men[..white].iter().map(|it| it.piece));
        kinds.dedup();
        kinds.extend(rules.choices[Side::White as usize].iter().map(|it| it.piece));
        let covers = kinds.into_iter().map(|kind| (kind, OnceLock::new())).collect();
        let is_special =
            rules.has_promotion() || en_passant.is_some() || men.iter().any(|it| it.is_unmoved);
        let special = is_special.then(|| Arc::new(rules));
        Some(Self {
            men,
            sides,
            prey,
            white_royals,
            white_king,
            black_king,
            border: edges,
            special,
            en_passant,
            covers,
        })
    }

    /// What a white piece can attack of the squares round the king.
    #[inline]
    pub fn cover(&self, man: &Man) -> &Cover {
        let kind = self.covers.iter().take_while(|(piece, _)| *piece != man.piece).count();
        self.covers[kind].1.get_or_init(|| Cover::new(man))
    }

    #[inline]
    pub fn has_border(&self) -> bool {
        self.border != [None; 4]
    }

    /// Whether a position is worth the same wherever it stands.
    #[inline]
    pub fn is_homogeneous(&self) -> bool {
        !self.has_border() && self.special.as_ref().is_none_or(|it| !it.has_promotion())
    }

    /// Whether the square is within the border.
    #[inline]
    pub fn admits(&self, [x, y]: Spot, zone: &mut Zone) -> bool {
        let [left, right, bottom, top] = self.border;
        let above = |at: Term, edge: Option<i64>| edge.map_or(Term::default(), |edge| at - edge);
        !self.has_border()
            || zone.all([above(x, left), -above(x, right), above(y, bottom), -above(y, top)])
    }

    /// The pieces of one side that are on the board, with their numbers.
    #[inline]
    pub fn of(&self, side: Side) -> impl DoubleEndedIterator<Item = (usize, &Man)> {
        let range = self.sides[side as usize].clone();
        range.clone().zip(&self.men[range]).filter(|(_, man)| !man.taken)
    }

    /// The black pieces and the obstacles.
    #[inline]
    pub fn prey(&self) -> impl Iterator<Item = (usize, &Man)> {
        self.prey.clone().zip(&self.men[self.prey.clone()]).filter(|(_, man)| !man.taken)
    }

    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Man)> {
        self.men.iter().enumerate().filter(|(_, man)| !man.taken)
    }

    #[inline]
    pub fn centre(&self) -> Spot {
        self.men[self.black_king].at
    }

    /// An unknown on which no square depends. Each piece has its favourite, so that the same moves
    /// in another order meet in the memo.
    pub fn spare_unknown(&self, man: usize) -> Result<usize, Stop> {
        let idle = |at| self.standing().all(|(_, man)| man.at.iter().all(|term| term.by(at) == 0));
        (man..man + UNKNOWNS).map(|at| at % UNKNOWNS).find(|at| idle(*at)).ok_or(Stop::TooLarge)
    }

    pub fn occupant(&self, spot: Spot, zone: &mut Zone) -> Option<usize> {
        self.occupant_among(self.standing(), spot, zone)
    }

    pub fn occupant_among<'a>(
        &self,
        men: impl Iterator<Item = (usize, &'a Man)>,
        spot: Spot,
        zone: &mut Zone,
    ) -> Option<usize> {
        let there = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            let [x, y] = offset(spot, man.at);
            !x.is_never_zero() && !y.is_never_zero() && zone.all([x, -x, y, -y])
        };
        zone.find(men, there).map(|(number, _)| number)
    }

    /// Whether a piece stands less than `distance` steps on from `from`.
    pub fn is_blocked(&self, from: Spot, step: [i8; 2], distance: Term, zone: &mut Zone) -> bool {
        let between = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            is_between(man.at, from, step, distance, zone)
        };
        distance != 1.into() && zone.find(self.standing(), between).is_some()
    }

    pub fn is_attacked(&self, spot: Spot, by: Side, zone: &mut Zone) -> bool {
        let attacks = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            man.aim(spot, zone).is_some_and(|(movement, distance)| {
                let step = step_of(&man.movements[movement]);
                !match man.winding {
                    None => self.is_blocked(man.at, step, distance, zone),
                    Some(winding) => self.is_barred(winding, man.at, step, distance, zone),
                }
            })
        };
        zone.find(self.of(by), attacks).is_some()
    }

    pub fn in_check(&self, side: Side, zone: &mut Zone) -> bool {
        let royals = match side {
            Side::White => &self.white_royals[..],
            Side::Black => std::slice::from_ref(&self.black_king),
        };
        zone.find(royals, |zone, royal| self.is_attacked(self.men[**royal].at, !side, zone))
            .is_some()
    }

    /// Plans that between them hold every move of a piece.
    #[inline]
    pub fn plans(&self, man: usize) -> impl Iterator<Item = Plan> {
        let mover = &self.men[man];
        (0..mover.movements.len() + mover.rights().len()).flat_map(move |movement| {
            let choices = self.promotions(mover, mover.movement(movement)).len().max(1);
            (0..choices).map(move |promotion| Plan { man, movement, distance: None, promotion })
        })
    }

    /// Makes the move if it is legal. With no distance it goes one step.
    pub fn play(&mut self, plan: &Plan, zone: &mut Zone) -> Result<Option<Undo>, Stop> {
        let before = self.men[plan.man];
        let (movement, from) = (before.movement(plan.movement), before.at);
        let distance =
            plan.distance.filter(|_| movement.slides).map_or(Ok(1.into()), Term::modest)?;
        let step = step_of(movement);
        let to =
            [(from[0] + distance * step[0]).modest()?, (from[1] + distance * step[1]).modest()?];
        let Some(side) = before.piece.side() else { return Ok(None) };
        if !zone.all([distance - 1])
            || !self.admits(to, zone)
            || before.winding.is_none() && self.is_blocked(from, step, distance, zone)
        {
            return Ok(None);
        }
        let victim = self.occupant(to, zone);
        let mut undo =
            Undo { man: plan.man, before, victim, partner: None, en_passant: self.en_passant };
        let is_allowed = match self.special {
            None => movement.may_end_on(side, victim.map(|victim| self.men[victim].piece)),
            Some(_) => self.play_special(plan, side, to, &mut undo, zone),
        };
        if !is_allowed {
            return Ok(None);
        }
        undo.victim.into_iter().for_each(|victim| self.men[victim].taken = true);
        self.men[plan.man].at = to;
        // Primes come last, so that a check can forbid a whole stretch at once.
        if self.in_check(side, zone)
            || before.winding.is_some_and(|it| self.is_barred(it, from, step, distance, zone))
        {
            self.undo(undo);
            return Ok(None);
        }
        Ok(Some(undo))
    }

    #[inline]
    pub fn undo(&mut self, Undo { man, before, victim, partner, en_passant }: Undo) {
        (self.men[man], self.en_passant) = (before, en_passant);
        victim.into_iter().for_each(|victim| self.men[victim].taken = false);
        if let Some((partner, file)) = partner {
            (self.men[partner].at[0], self.men[partner].is_unmoved) = (file.into(), true);
        }
    }
}
