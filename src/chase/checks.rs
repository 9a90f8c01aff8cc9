//! Black's turn in chess: his checks, and the white king's answers.

use super::found::Found;
use super::margin;
use super::search::{Limits, Search};
use crate::board::{Side, Square, Step};
use crate::kernel::chase::{Area, Frame, Length, Play, Site, Turn, View};

/// How much is remembered round the king where a check may come from afar, and for how many moves.
const SURROUNDINGS: [i64; 3] = [4, 6, 8];
const MOVES_ANYWHERE: u64 = 4;
/// The lengths of the mates that are sought before a longer way.
const QUICK: [u64; 4] = [1, 2, 4, 8];

impl Search<'_> {
    /// Of several replies a bad one may let Black check for ever, so a quick mate is sought first.
    fn deepening(
        &self,
        limits: Limits,
        replies: usize,
        view: View,
    ) -> impl Iterator<Item = (Limits, View)> + use<> {
        let short = QUICK.into_iter().filter(|moves| replies > 1 && *moves < limits.moves);
        let all: Vec<_> =
            short.map(|moves| Limits { moves, is_short: true, ..limits }).chain([limits]).collect();
        let views = self.copies(view, all.len());
        all.into_iter().zip(views)
    }

    /// White's best answer to each check.
    pub(super) fn answer_all(&mut self, view: View, limits: Limits) -> Option<Found> {
        let (frame, sight) = (self.frame, self.frame.sight(&view));
        let (checks, is_far) = sight.checks();
        if is_far && view.site != Site::Anywhere {
            let limits = Limits { moves: limits.moves.min(MOVES_ANYWHERE), ..limits };
            let found = SURROUNDINGS.into_iter().find_map(|reach| {
                let margin = margin(frame.chase, reach);
                let found = self.turn(frame.forget(&view, margin).ok()?, limits)?;
                Some(Found::join(Turn::Forget(margin), found.length, vec![found], 0))
            });
            if found.is_none() && !limits.is_short {
                self.note(&view, "a check may come from afar".into(), Vec::new());
            }
            return found;
        }
        if limits.moves == 0 || limits.moves == 1 && (is_far || !checks.is_empty()) {
            if !limits.is_short {
                self.note(&view, "Black's checks do not come to an end".into(), Vec::new());
            }
            return None;
        }
        let is_sure = |play: &Play| sight.sure(Side::Black, [play.from, play.to]).is_ok();
        let Some(spare) = checks.iter().copied().find(is_sure).or_else(|| quiet_move(frame, &view))
        else {
            self.note(&view, "Black may be stalemated".into(), Vec::new());
            return None;
        };
        let far = is_far.then(|| (sight.after_far_move(), None));
        let (mut parts, mut replies, mut length) = (Vec::new(), Vec::new(), Length::Finite(1));
        for (view, check) in
            self.copies(view, checks.len()).zip(checks.into_iter().map(Some)).chain(far)
        {
            let is_run = check.is_some_and(|it| frame.is_run(&view, &it));
            let (reply, found) = self.best_reply(view, check, limits)?;
            let found = found.after(check.into_iter().chain([reply]), 1);
            length = length.max(found.length).max(if is_run { Length::Beyond(0) } else { length });
            replies.push(reply.to);
            parts.push(found);
        }
        Some(Found::join(Turn::Replies([spare.from, spare.to], replies), length, parts, 0))
    }

    /// Once a reply mates, later ones must mate sooner.
    fn best_reply(
        &mut self,
        view: View,
        check: Option<Play>,
        limits: Limits,
    ) -> Option<(Play, Found)> {
        let (frame, limits) = (self.frame, Limits { moves: limits.moves - 1, ..limits });
        let view = match check {
            Some(check) => frame.played(view, &check).ok()?,
            None => view,
        };
        let sight = frame.sight(&view);
        let replies: Vec<_> = sight
            .moves_from(Side::White, view.king)
            .filter_map(|it| sight.reply(it.to).ok())
            .collect();
        if replies.is_empty() && !limits.is_short {
            let squares = check.iter().flat_map(|it| [it.to, it.from]).collect();
            let check = check.map_or("a check from afar".into(), |it| {
                format!("the check {}>{}", Square::from(it.from), Square::from(it.to))
            });
            self.note(&view, format!("the white king has no sure answer to {check}"), squares);
        }
        self.deepening(limits, replies.len(), view).find_map(|(mut limits, view)| {
            let mut best: Option<(Play, Found)> = None;
            for (view, reply) in self.copies(view, replies.len()).zip(&replies) {
                let after = frame.played(view, reply).ok();
                let Some(found) = after.and_then(|it| self.turn(it, limits)) else { continue };
                if let Length::Finite(moves) = found.length {
                    limits = Limits { moves: moves - 1, is_short: true, ..limits };
                }
                best = best.filter(|it| it.1.length <= found.length).or(Some((*reply, found)));
            }
            best
        })
    }

    /// Runs come first. No check is tried after one that leads on to the next cell.
    pub(super) fn best_check(&mut self, view: View, limits: Limits) -> Option<Found> {
        let (frame, sight) = (self.frame, self.frame.sight(&view));
        let is_usable = |it: &Play| {
            sight.sure(Side::Black, [it.from, it.to]).is_ok()
                && (view.may_run(Side::Black) || !frame.is_run(&view, it))
        };
        let usable = sight.checks().0.into_iter().filter(|it| limits.moves > 1 && is_usable(it));
        let mut checks: Vec<_> = usable.map(|it| (frame.is_run(&view, &it), it)).collect();
        checks.sort_by_key(|(is_run, _)| !is_run);
        let mut best = Found::stop(1);
        for (view, (is_run, check)) in self.copies(view, checks.len()).zip(checks) {
            if best.length >= Length::Finite(limits.moves) {
                break;
            }
            let found =
                self.all_replies(view, check, is_run, Limits { moves: limits.moves - 1, ..limits });
            best = found.filter(|it| it.length > best.length).unwrap_or(best);
        }
        Some(best)
    }

    fn all_replies(
        &mut self,
        view: View,
        check: Play,
        is_run: bool,
        limits: Limits,
    ) -> Option<Found> {
        let frame = self.frame;
        let view = frame.played(view, &check).ok()?;
        frame.sight(&view).surely_attacks(Side::Black, view.king).then_some(())?;
        let replies: Vec<_> = frame.sight(&view).replies().collect();
        self.deepening(limits, replies.len(), view).find_map(|(short, view)| {
            let each = self.copies(view, replies.len()).zip(&replies).map(|(view, reply)| {
                let view = frame.played(view, reply).ok()?;
                let mut found = self.turn(view, short)?.after([check, *reply].into_iter(), 1);
                // What follows a run only has to go on.
                if is_run {
                    found.length = found.length.min(Length::Beyond(0));
                }
                Some(found)
            });
            let parts: Vec<_> = each.collect::<Option<_>>()?;
            let (best, length) =
                parts.iter().map(|it| it.length).enumerate().min_by_key(|it| it.1)?;
            let is_settled = short.moves == limits.moves || length <= Length::Finite(short.moves);
            is_settled
                .then(|| Found::join(Turn::Check([check.from, check.to]), length, parts, best))
        })
    }
}

/// A sure move of Black's near the white king that is not known to give check.
pub fn quiet_move(frame: &Frame, view: &View) -> Option<Play> {
    let sight = frame.sight(view);
    let near = Area { middle: view.king, margin: Step([3, 3, 0]) }.squares().ok()?;
    let mut moves = near.flat_map(|at| sight.moves_from(Side::Black, at));
    moves.find(|it| {
        sight.sure(Side::Black, [it.from, it.to]).is_ok()
            && !sight.after(*it).surely_attacks(Side::Black, view.king)
    })
}
