//! The question "mate within n?" for a finite position, shared among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::army::{Army, Plan};
use super::bare::BareKing;
use super::memo::Memo;
use super::search::{PlanResult, Search};
use super::term::Zone;
use super::{Guide, Ruling, Stop};
use crate::board::{Border, Move, Position, Side, Square};
use crate::parallel;

/// Up to this depth, searching is quicker than making the tables for a bare king.
const SHALLOW: u32 = 2;

/// So many words of a table take about as long as one move of the search.
const WORDS_PER_STEP: u64 = 16;

/// A finite position of the plane, and what has been learnt about those that arise from it.
pub struct Finite {
    army: Army,
    turn: Side,
    /// The square of the black king at the start.
    origin: Square,
    /// The pieces for which tables were last sought, and those tables.
    bare: Option<(Vec<usize>, Option<BareKing>)>,
    memo: Memo,
    /// Whether White keeps to the guide's plans. Then only a mate is ever ruled.
    narrow: bool,
}

impl Finite {
    /// `None` if the position is not of this kind, has no black king, or is not legal.
    pub fn new(position: &Position, narrow: bool) -> Option<Self> {
        Self::within(position, &Border::default(), narrow)
    }

    /// The same, with voids all beyond a border.
    pub fn within(position: &Position, border: &Border, narrow: bool) -> Option<Self> {
        let army = Army::new(position, border)?;
        let king = army.men[army.black_king].piece;
        let origin = position.pieces.iter().find(|(_, piece)| *piece == king)?.0.clone();
        (!army.in_check(!position.turn, &mut Zone::default())).then(|| Self {
            army,
            turn: position.turn,
            origin,
            bare: None,
            memo: Memo::default(),
            narrow,
        })
    }

    pub fn army(&self) -> &Army {
        &self.army
    }

    /// Whether the value is at most `depth`. `None` if a narrow search finds no mate.
    pub fn rule(&mut self, depth: u32, guide: &dyn Guide) -> Result<Option<Ruling>, Stop> {
        if depth > SHALLOW && !self.narrow {
            self.make_tables(depth, guide)?;
        }
        let (mates, _) = self.search(&self.army, self.turn, depth, guide)?;
        Ok((mates || !self.narrow).then_some(Ruling { depth, mates }))
    }

    fn make_tables(&mut self, depth: u32, guide: &dyn Guide) -> Result<(), Stop> {
        let attackers = BareKing::attackers(&self.army, depth);
        self.bare.take_if(|(known, _)| *known != attackers);
        let new = || (attackers.clone(), BareKing::new(&self.army, &attackers));
        if let (_, Some(bare)) = self.bare.get_or_insert_with(new) {
            while bare.deepen(depth) {
                let steps = bare.size() as u64 / WORDS_PER_STEP;
                guide.go_on(steps).then_some(()).ok_or(Stop::Interrupted)?;
            }
        }
        Ok(())
    }

    /// A play to mate within `depth`, in which Black holds out as long as this search can see.
    pub fn line(&self, mut depth: u32, guide: &dyn Guide) -> Result<Vec<Move>, Stop> {
        let (mut army, mut turn, mut line) = (self.army.clone(), self.turn, Vec::new());
        while depth > 0 {
            let bound = depth - u32::from(turn == Side::Black);
            let mut found = self.search(&army, turn, bound, guide)?.1;
            if found.is_none() && turn == Side::White {
                // The mate was shown for a whole zone, by a plan that the guide does not offer here.
                let (origin, memo) = (self.origin.clone(), Memo::default());
                let wide =
                    Self { army: army.clone(), turn, origin, bare: None, memo, narrow: false };
                found = wide.search(&army, turn, bound, guide)?.1;
            }
            let Some((plan, distance)) = found else {
                // Black is mated sooner than was shown.
                depth -= 1;
                continue;
            };
            let square = |army: &Army| {
                let [x, y] = army.men[plan.man].at;
                Square::new(&self.origin.x + x.value, &self.origin.y + y.value)
            };
            let (from, mover) = (square(&army), &army.men[plan.man]);
            let choice = army.promotions(mover, mover.movement(plan.movement)).get(plan.promotion);
            let promotion = choice.and_then(|it| it.piece.letter().parse().ok());
            army.play(&plan.going(distance), &mut Zone::default())?;
            line.push(Move { promotion, ..Move::new(from, square(&army)) });
            (depth, turn) = (depth - u32::from(turn == Side::White), !turn);
        }
        Ok(line)
    }

    /// Whether White mates within `depth`, and the first plan that works for the side to move.
    fn search(
        &self,
        army: &Army,
        turn: Side,
        depth: u32,
        guide: &dyn Guide,
    ) -> Result<(bool, Option<(Plan, i64)>), Stop> {
        let bare = self.bare.as_ref().and_then(|(_, tables)| tables.as_ref());
        let (zone, memo) = (Zone::default(), &self.memo);
        let (army, narrow, abandoned) = (army.clone(), self.narrow, &|| false);
        let mut root = Search { army, zone, guide, memo, bare, narrow, abandoned, tried: 0 };
        if turn == Side::White && depth == 0 {
            return Ok((false, None));
        }
        let (plans, _) = root.plans(turn, depth);
        root.tried = 0;
        let first = AtomicUsize::new(usize::MAX);
        let follow = |(at, plan)| {
            let abandoned = || first.load(Ordering::Relaxed) < at;
            let mut game = Search { abandoned: &abandoned, ..root.clone() };
            let wanted = !abandoned() && guide.go_on(0);
            let outcome =
                if wanted { game.follow(plan, turn, depth) } else { Err(Stop::Interrupted) };
            guide.go_on(game.tried);
            if let Ok(PlanResult::Works(_)) = outcome {
                first.fetch_min(at, Ordering::Relaxed);
            }
            (at, outcome)
        };

        let outcomes: Vec<_> = match guide.is_parallel() {
            true => parallel::map(plans.iter().enumerate(), follow),
            false => plans.iter().enumerate().map(follow).collect(),
        };

        if let Some(&(at, Ok(PlanResult::Works(distance)))) = outcomes.get(first.into_inner()) {
            return Ok((turn == Side::White, Some((plans[at], distance))));
        }
        let mut outcomes = outcomes.into_iter().map(|(_, outcome)| outcome);
        let best = outcomes.try_fold(PlanResult::Illegal, |best, next| Ok(best.max(next?)))?;
        Ok((root.judge(turn, best), None))
    }
}
