//! Black's turn in draughts: the hops, stops and steps of his king.

use super::found::Found;
use super::search::{Limits, Search};
use crate::board::Side;
use crate::kernel::chase::{Length, Outcome, Play, Turn, View};

impl Search<'_> {
    /// All his options for an upper bound, and the best for a lower. A stop is a move to the same square.
    pub(super) fn options(&mut self, view: View, limits: Limits) -> Option<Found> {
        let (mut best, piece) = (Found::stop(u64::from(view.in_jump)), self.frame.chase.quarry());
        let (Ok(options), 1..) = (self.frame.options(&view), limits.moves) else {
            if self.side == Side::White {
                self.note(
                    &view,
                    "the black king gets out, or can move for ever".into(),
                    Vec::new(),
                );
            }
            return (self.side == Side::Black).then_some(best);
        };
        let from = view.king;
        self.charge_copies(&view, options.len());
        let (mut parts, mut longest) = (Vec::new(), best.length);
        for (to, outcome) in options {
            let (play, limits) =
                ([Play { from, to, piece }], Limits { moves: limits.moves - 1, ..limits });
            let found = match outcome {
                Outcome::Jumps(view) => self.turn(view, limits)?.after(play.into_iter(), 0),
                Outcome::Rests(view) => self
                    .turn(view, Limits { has_waited: true, ..limits })?
                    .after(play.into_iter(), 1),
                Outcome::Taken(_) => {
                    Found { turns: [].into(), ..Found::stop(1) }.after(play.into_iter(), 0)
                }
            };
            longest = longest.max(found.length);
            if self.side == Side::White {
                parts.push(found);
            } else if merit(&found) > merit(&best) {
                best = Found::join(Turn::Go(to), found.length, vec![found], 0);
            }
        }
        Some(if self.side == Side::White {
            Found::join(Turn::Options, longest, parts, 0)
        } else {
            best
        })
    }
}

/// Of two lines of one length, a play needs the one that is followed to its end.
fn merit(found: &Found) -> (Length, bool) {
    (found.length, found.turns.back() != Some(&Turn::Stop))
}
