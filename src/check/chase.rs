//! The verdict on a chase.

use std::sync::Arc;

use super::{Judge, Rejection, undecided};
use crate::arith::{Assignment, Facts};
use crate::board::{Side, Step};
use crate::chase::{self, Stuck};
use crate::claim::{Certificate, ChaseSetting, Fault, Kind, Proved, Witness};
use crate::kernel::chase::{Area, Chase, Frame, Length, Site, Theorem};
use crate::ordinal::Ordinal;

/// How much of the board is shown round the king.
const SHOWN: Step = Step([9, 9, 0]);

impl Judge<'_> {
    /// Gives the proof if the kernel's bounds settle the claim.
    pub(super) fn chase(
        &mut self,
        setting: &ChaseSetting,
        facts: &Facts,
    ) -> Result<Proved, Rejection> {
        let (ChaseSetting { chase, rank, obstacle }, kind) = (setting, self.claim.kind);
        let site = self.site.clone();
        let fault = |message: &str| undecided(Fault::at(&site, message));
        if let Some(obstacle) = obstacle {
            return Err(undecided(obstacle.clone()));
        } else if kind == Kind::Encodes && (chase.matrix.is_none() || chase.edges.is_some()) {
            return Err(fault("only a matrix with no edges can encode every tree"));
        } else if kind != Kind::Encodes && chase.matrix.is_some() && chase.edges.is_none() {
            return Err(fault(
                "the value of a matrix is known only if a recursive gadget makes its edges",
            ));
        }
        if kind != Kind::Encodes && !rank.is_zero() && chase::node_value(chase, rank).is_none() {
            return Err(fault("in draughts, the rank of a tree in a matrix must be a limit"));
        }
        chase.edges.iter().try_for_each(|it| it.descends()).map_err(|why| {
            let rules = "columns must grow with each placement, and no two may have the same";
            undecided(
                Fault::at(
                    &site,
                    format!("the edges are not shown to form a tree: {}", why.words()),
                )
                .note(rules),
            )
        })?;
        let found = chase::prove(chase, facts.meter());
        let (proof, stuck) = found.map_err(|why| undecided(self.stuck(chase, why, None)))?;
        let theorem =
            crate::kernel::chase::check(chase, &proof).map_err(|why| fault(why.words()))?;
        [self.report.upper, self.report.lower] = match kind {
            Kind::Encodes => [theorem.upper().is_some(), theorem.lower() > Some(Length::Below)],
            _ => self.bounds_shown(&theorem, rank)?,
        };
        let is_shown =
            |side: &Side| if *side == Side::Black { self.report.upper } else { self.report.lower };
        // The search for the upper bound can say more of why it failed.
        let Some(side) = self.sides().into_iter().rfind(|side| !is_shown(side)) else {
            let certificate = Certificate {
                chase: Some((chase.clone(), Arc::new(proof))),
                ..Certificate::default()
            };
            return Ok(Proved { theorems: Vec::new(), chase: Some(theorem), certificate });
        };
        let (which, length) = match side {
            Side::Black => ("upper", theorem.upper()),
            Side::White => ("lower", theorem.lower()),
        };
        Err(match (length, stuck) {
            (None, Some(why)) => undecided(self.stuck(chase, why, Some(proof.throne.room))),
            _ => {
                let best = length
                    .and_then(|it| chase::bound(chase, it, rank))
                    .map(|it| format!("; the best that is found is {it}"));
                fault(&format!("the {which} bound is not shown{}", best.unwrap_or_default()))
            }
        })
    }

    /// Whether the upper bound and the lower are shown. It fails if one of them rules the claim out.
    fn bounds_shown(&mut self, theorem: &Theorem, rank: &Ordinal) -> Result<[bool; 2], Rejection> {
        let [upper, lower] =
            [theorem.upper(), theorem.lower()].map(|it| chase::bound(theorem.chase(), it?, rank));
        self.report.value = upper.as_ref().filter(|_| upper == lower).map(Ordinal::to_string);
        let Some(claimed) = self.claim.value.as_ordinal() else { return Ok([false; 2]) };
        let (sides, is_exact) = (self.sides(), upper == lower);
        let is_less = upper.as_ref().filter(|it| **it < claimed && sides.contains(&Side::White));
        let is_more = lower.as_ref().filter(|it| **it > claimed && sides.contains(&Side::Black));
        if let Some((relation, bound)) =
            is_less.map(|it| ("at most ", it)).or(is_more.map(|it| ("at least ", it)))
        {
            let relation = if is_exact { "" } else { relation };
            let message = format!("the position is worth {relation}{bound}, not {claimed}");
            return Err(Fault::at(&self.site, message)
                .note("this is proved, by the rule for a chase")
                .into());
        }
        Ok([upper.is_some_and(|it| it <= claimed), lower.is_some_and(|it| it >= claimed)])
    }

    /// It shows the squares round the king that are known for sure.
    fn stuck(
        &self,
        chase: &Chase,
        Stuck { message, view, .. }: Stuck,
        room: Option<Area>,
    ) -> Fault {
        let fault = Fault::at(&self.site, message);
        let frame = room.and_then(|room| Frame::new(chase, room).ok());
        let Some((frame, (view, squares))) = frame.zip(view) else { return fault };
        let near = Area { middle: view.king, margin: SHOWN }.squares().into_iter().flatten();
        let pieces = near
            .filter_map(|at| {
                Some((at.into(), frame.known(&view, at)?.as_piece(chase.rules.roles)?))
            })
            .collect();
        let start = self.claim.setting.position.with(pieces, Vec::new());
        let squares = [view.king].into_iter().chain(squares).map(Into::into).collect();
        let witness = Witness {
            squares,
            ..Witness::at_start(&self.claim.setting, &Assignment::default(), start)
        };
        let cell = match view.site {
            Site::Start => return Fault { witness: Some(witness), ..fault },
            Site::Node => "the cell of a node",
            Site::NoEdge => "a cell with no edge",
            Site::Edge => "the cell of an edge",
            Site::UnderEdge => "a cell under an edge",
            Site::Anywhere => "a cell, after a check from afar",
        };
        let runner = if view.runner.is_some() { ", with the runner ahead" } else { "" };
        let fault = fault
            .note(format!("this is in {cell}{runner}; squares are counted from its own (0, 0)"));
        Fault { witness: Some(witness), ..fault }
    }
}
