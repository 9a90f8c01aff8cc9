//! Double steps, en passant, promotion and castling in an army.
//!
//! A pawn only steps, and an unmoved piece is where it began. So neither's square depends on an unknown.

use super::army::{Army, Plan, Undo};
use super::man::{Man, Spot};
use super::term::{Term, Zone};
use crate::arith::Int;
use crate::board::{Movement, Piece, Role, Side, Special, Step};

const fn quiet(x: i64, y: i64) -> Movement {
    Movement { step: Step([x, y, 0]), slides: false, quiet: true, captures: false }
}

/// By side.
const DOUBLE_STEPS: [[Movement; 1]; 2] = [[quiet(0, 2)], [quiet(0, -2)]];
const CASTLINGS: [Movement; 2] = [quiet(2, 0), quiet(-2, 0)];

/// The least distance from a king to the piece that he castles with.
const CASTLING: i64 = 3;

/// Each field goes by side, and is empty for one that has no pawn.
#[derive(Debug, Default)]
pub struct SpecialRules {
    ranks: [Vec<i64>; 2],
    pub choices: [Vec<Man>; 2],
}

impl SpecialRules {
    /// `None` if the game can end in another way than by mate, or a pawn can become a royal piece.
    pub fn new(
        special: &Special,
        men: &[Man],
        rank: impl Fn(&Int) -> Option<Term>,
        man: impl Fn(Piece, Spot) -> Option<Man>,
    ) -> Option<Self> {
        let Special { promotions, wins, move_rule, is_won, rights: _, en_passant: _ } = special;
        (wins.iter().all(Vec::is_empty) && move_rule.is_none() && !is_won).then_some(())?;
        let mut rules = Self::default();
        for (side, promotion) in Side::BOTH.into_iter().zip(promotions) {
            if men.iter().any(|it| it.piece == Piece::Of(side, Role::PAWN)) {
                let pieces = promotion.roles.iter().map(|role| Piece::Of(side, *role));
                let choice = |it: Piece| man(it, Spot::default()).filter(|_| !it.is_royal());
                rules.choices[side as usize] = pieces.map(choice).collect::<Option<_>>()?;
                let ranks = promotion.ranks.iter().map(|it| Some(rank(it)?.value));
                rules.ranks[side as usize] = ranks.collect::<Option<_>>()?;
            }
        }
        Some(rules)
    }

    #[inline]
    pub fn has_promotion(&self) -> bool {
        self.ranks.iter().any(|it| !it.is_empty())
    }
}

impl Man {
    #[inline]
    pub fn is_pawn(&self) -> bool {
        self.piece.role() == Some(Role::PAWN)
    }

    /// The double step or the castlings that it has while it is unmoved.
    #[inline]
    pub fn rights(&self) -> &'static [Movement] {
        match self.piece.side().filter(|_| self.is_unmoved) {
            Some(side) if self.is_pawn() => &DOUBLE_STEPS[side as usize],
            Some(_) if self.piece.castles() => &CASTLINGS,
            _ => &[],
        }
    }

    /// Its rights are numbered after its other movements.
    #[inline]
    pub fn movement(&self, number: usize) -> &'static Movement {
        let own = self.movements;
        own.get(number).unwrap_or_else(|| &self.rights()[number - own.len()])
    }
}

impl Army {
    /// What the piece must choose from if it moves so.
    #[inline]
    pub fn promotions(&self, man: &Man, movement: &Movement) -> &[Man] {
        match (&self.special, man.piece) {
            (Some(rules), Piece::Of(side, Role::PAWN))
                if rules.ranks[side as usize].contains(&(man.at[1].value + movement.step.0[1])) =>
            {
                &rules.choices[side as usize]
            }
            _ => &[],
        }
    }

    /// Whether the move is allowed, but for its king. If so, this does all that the special rules add.
    pub(super) fn play_special(
        &mut self,
        plan: &Plan,
        side: Side,
        to: Spot,
        undo: &mut Undo,
        zone: &mut Zone,
    ) -> bool {
        let (mover, movement) = (undo.before, undo.before.movement(plan.movement));
        let mut passed = None;
        if mover.is_pawn()
            && movement.captures
            && undo.victim.is_none()
            && self.en_passant == Some(to.map(|it| it.value))
        {
            undo.victim = self.occupant([to[0], mover.at[1]], zone);
        }
        let choices = self.promotions(&mover, movement);
        let choices = if choices.is_empty() { std::slice::from_ref(&mover) } else { choices };
        let Some(&landing) = choices.get(plan.promotion) else { return false };
        if !movement.may_end_on(side, undo.victim.map(|victim| self.men[victim].piece)) {
            return false;
        }
        if plan.movement >= mover.movements.len() {
            let crossed = [0, 1].map(|axis| mover.at[axis].value + movement.step.0[axis] / 2);
            if !mover.is_pawn() {
                let Some(partner) = self.partner(plan.man, side, crossed, zone) else {
                    return false;
                };
                undo.partner = Some((partner, self.men[partner].at[0].value));
                (self.men[partner].at[0], self.men[partner].is_unmoved) =
                    (crossed[0].into(), false);
            } else if self.occupant(crossed.map(Term::from), zone).is_some() {
                return false;
            } else {
                // Where no pawn can take, the positions with and without the right meet in the memo.
                let is_beside = |it: &Man| {
                    it.at[1].value == to[1].value && it.at[0].value.abs_diff(to[0].value) == 1
                };
                let can_take = self.of(!side).any(|(_, it)| it.is_pawn() && is_beside(it));
                passed = can_take.then_some(crossed);
            }
        }
        (self.men[plan.man], self.en_passant) = (Man { is_unmoved: false, ..landing }, passed);
        true
    }

    /// The pieces with which a king could castle if the way were clear, and their files less his.
    fn partners(&self, king: &Man, side: Side) -> impl Iterator<Item = (usize, i64)> {
        let is_level = |it: &Man| it.is_unmoved && it.at[1] == king.at[1] && it.rights().is_empty();
        let level = self.of(side).filter(move |(_, it)| is_level(it));
        let gaps = level.map(|(number, it)| (number, it.at[0].value - king.at[0].value));
        gaps.filter(|(_, gap)| gap.abs() >= CASTLING)
    }

    /// The piece with which the king may castle across this square, if he is not in check there or now.
    fn partner(
        &mut self,
        man: usize,
        side: Side,
        crossed: [i64; 2],
        zone: &mut Zone,
    ) -> Option<usize> {
        let king = self.men[man];
        let sense = if crossed[0] > king.at[0].value { 1 } else { -1 };
        let (partner, _) = zone.find(self.partners(&king, side), |zone, (_, gap)| {
            gap * i64::from(sense) > 0
                && !self.is_blocked(king.at, [sense, 0], gap.abs().into(), zone)
        })?;
        (!self.in_check(side, zone)).then_some(())?;
        self.men[man].at = crossed.map(Term::from);
        let is_attacked = self.in_check(side, zone);
        self.men[man].at = king.at;
        (!is_attacked).then_some(partner)
    }

    /// Whether White could promote within so many moves. It holds in any zone.
    #[inline]
    pub fn may_promote(&self, moves: u32) -> bool {
        let Some(rules) = &self.special else { return false };
        self.of(Side::White).filter(|(_, it)| it.is_pawn()).any(|(_, pawn)| {
            let reach = 1..=i64::from(moves) + i64::from(pawn.is_unmoved);
            let ranks = &rules.ranks[Side::White as usize];
            ranks.iter().any(|it| reach.contains(&(it - pawn.at[1].value)))
        })
    }

    /// The fewest moves in which White could castle, if Black only stepped with his king onto
    /// squares that are empty now, and nothing were taken en passant. It holds in any zone.
    #[inline]
    pub fn moves_to_castle(&self) -> Option<usize> {
        self.special.as_ref()?;
        // Each thing in the way costs a move.
        let in_the_way = |king: &Man, gap: i64| {
            let others = self.standing().filter(|(number, _)| *number != self.black_king);
            let level =
                others.filter_map(|(_, it)| it.square()).filter(|at| at[1] == king.at[1].value);
            let steps = level.map(|[x, _]| (x - king.at[0].value) * gap.signum());
            steps.filter(|it| (1..gap.abs()).contains(it)).count()
        };
        let kings = self.of(Side::White).filter(|(_, it)| !it.is_pawn() && !it.rights().is_empty());
        let each = kings.flat_map(|(_, king)| {
            self.partners(king, Side::White).map(|(_, gap)| in_the_way(king, gap) + 1)
        });
        each.min()
    }
}
