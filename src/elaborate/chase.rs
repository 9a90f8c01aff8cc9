//! A position with a background, as a chase and as a lazy board.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::errors::{SourceResult, error};
use super::evaluator::Evaluator;
use super::layout::{Entry, Plan, Squares};
use crate::board::{Contents, LazyBoard, Lookup, Piece, Role, Side, Square, Window};
use crate::chase::find_room;
use crate::claim::{ChaseSetting, Fault};
use crate::kernel::chase::Chase;
use crate::ordinal::Ordinal;
use crate::source::{Diagnostic, Span};

impl Evaluator<'_> {
    /// The background and what the plan lays over it, with the edges left open. With no matrix, `None`
    /// if that is more than a few known squares.
    fn without_edges(&self, plan: &Plan) -> SourceResult<Option<Chase>> {
        let is_orthodox = !self.game.has_fairies() && plan.asked.first.is_none();
        let Some(ground) = self.background.as_ref().filter(|_| is_orthodox) else {
            return Ok(None);
        };
        let (rules, background, matrix) = (self.game.rules(), ground.piece, ground.matrix.clone());
        match self.picture(plan) {
            Some(squares) => Ok(Some(Chase { rules, background, matrix, squares, edges: None })),
            None if matrix.is_none() => Ok(None),
            None => Err(error(
                ground.origin.span,
                "over a matrix there can be only a few pieces, on known squares",
            )),
        }
    }

    /// The position of a plan that has not been unfolded, if the rule for a chase may suit it.
    pub fn chase(
        &mut self,
        plan: &Plan,
        turn: Side,
        span: Span,
    ) -> SourceResult<Option<ChaseSetting>> {
        let Some(mut chase) = self.without_edges(plan)? else { return Ok(None) };
        let is_plain = turn == Side::Black && self.parameters().is_empty();
        if chase.matrix.is_none()
            && !(is_plain && self.deferred.is_empty() && self.game.takes_by_replacement())
        {
            return Ok(None);
        }
        let (mut rank, mut obstacle) = (Ordinal::ZERO, None);
        match self.recursion(span) {
            Ok(Some((recursion, root))) => (chase.edges, rank) = (Some(recursion), root),
            Ok(None) => {}
            Err(why) => obstacle = Some(why),
        }
        let listed = plan.edges.first().map(|edge| {
            error(edge.origin.span, "in a claim, only a recursive gadget can make edges")
        });
        let unplain = (!is_plain).then(|| {
            error(span, "a matrix is checked only with Black to move and no open parameter")
        });
        let obstacle = obstacle.or(listed).or(unplain).map(fault);
        Ok(Some(ChaseSetting { chase: Arc::new(chase), rank, obstacle }))
    }

    /// `None` with no matrix, or if a recursion makes edges that cannot be looked up.
    pub fn lazy_board(
        &self,
        setting: &ChaseSetting,
        plan: &Plan,
    ) -> SourceResult<Option<Arc<LazyBoard>>> {
        // To tell if a jump is compulsory, the referee looks only at the king and at one prisoner.
        let is_surveyed = self.game.takes_by_replacement() || find_room(&setting.chase).is_ok();
        let descends = setting.chase.edges.as_ref().is_some_and(|it| it.descends().is_ok());
        let board =
            LazyBoard::new(setting.chase.clone(), setting.rank.clone(), self.listed_edges(plan)?);
        Ok(board.filter(|_| is_surveyed && (descends || self.deferred.is_empty())).map(Arc::new))
    }

    fn listed_edges(&self, plan: &Plan) -> SourceResult<Lookup> {
        let edges = Plan { entries: plan.edges.clone(), ..Plan::default() };
        let span = plan.edges.first().map(|it| it.origin.span).unwrap_or_default();
        Lookup::new(&self.position(&edges, Side::Black))
            .map_err(|_| error(span, "the edges are too intricate to look up"))
    }

    /// Where there is a matrix, leaves in an unfolded plan just the kings and all that is in the window.
    pub fn cut_out(&self, plan: &mut Plan, window: Option<&Window>) -> SourceResult<()> {
        let Some(origin) =
            self.background.as_ref().filter(|it| it.matrix.is_some()).map(|it| it.origin)
        else {
            return Ok(());
        };
        let (chase, edges) = (self.without_edges(plan)?, self.listed_edges(plan)?);
        let Some(board) = chase.and_then(|it| LazyBoard::new(Arc::new(it), Ordinal::ZERO, edges))
        else {
            return Ok(());
        };
        let is_king = |held: &Contents| {
            matches!(
                held.as_piece(self.game.roles()).and_then(Piece::role),
                Some(Role::KING | Role::CROWNED)
            )
        };
        let kings =
            board.chase.squares.iter().filter(|it| is_king(it.1)).map(|it| Square::from(*it.0));
        let kings = BTreeSet::from_iter(kings).into_iter();
        let kings = kings.filter(|at| window.is_none_or(|it| !it.contains(at)));
        let area = window.map_or(Some(0), |it| it.area().to_usize());
        self.charge(area.unwrap_or(usize::MAX), origin.span)
            .map_err(|it| it.note("or take a smaller window"))?;
        let squares = window.into_iter().flat_map(Window::squares).chain(kings);
        let entry = |at| {
            Some(Entry {
                contents: Some(board.get(&at)?.into()),
                squares: Squares::Known(at),
                origin,
            })
        };
        plan.entries = squares.filter_map(entry).collect();
        board.is_exact().map_err(|_| {
            error(origin.span, "the window is too far out for a matrix")
                .note("the limit is 2^39 squares")
        })
    }
}

/// The position is sound, and can be shown. Only a claim about it is at fault.
fn fault(Diagnostic { message, labels, notes, .. }: Diagnostic) -> Fault {
    let span = labels.first().map(|it| it.0).unwrap_or_default();
    Fault { notes, ..Fault::at(&span.into(), message) }
}
