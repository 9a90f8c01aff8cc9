//! The author's line, for whichever choices the moves show.

use std::rc::Rc;

use super::legs::is_same;
use super::{Followed, Follower, GameValue, Stop};
use crate::arith::{Assignment, Linear, Names, smallest};
use crate::board::{Game, Move, Piece};
use crate::claim::{Claim, LineMove};
use crate::ordinal::Ordinal;
use crate::play::{Cursor, Event, LineValues, Policy, Wishes};
use crate::rules::Board;
use crate::source::Span;

const MAX_PLIES: usize = 1_000_000;

struct LineFollower<'a> {
    cursor: Cursor<'a>,
    names: &'a Names,
    /// A line that is wrong may have none, and a side line has none.
    values: Option<Rc<LineValues>>,
    value: Option<Ordinal>,
}

/// `None` if the claim has no line.
pub fn follow_line<'a>(claim: &'a Claim, parameters: &Assignment) -> Option<Followed<'a>> {
    let cursor = Cursor::new(claim.line.as_ref()?, parameters.clone(), Policy::Smallest, MAX_PLIES);
    let values = LineValues::of(claim).ok().map(Rc::new);
    let value = values.as_ref().and_then(|it| it.at_start(parameters).ok());
    Some(Ok(Rc::new(LineFollower { cursor, names: &claim.setting.names, values, value })))
}

/// The cursor after the next move, and that move as it is written.
fn stepped(mut cursor: Cursor<'_>) -> Option<(Cursor<'_>, &LineMove)> {
    cursor.chosen.clear();
    let Event::Move(written) = cursor.next()? else { return None };
    Some((cursor, written))
}

impl<'a> LineFollower<'a> {
    /// The same, if some choices make the next move this one, in the line or in a side line.
    fn matched(
        &self,
        cursor: &Cursor<'a>,
        game: Game,
        play: &Move,
    ) -> Option<(Cursor<'a>, &'a LineMove)> {
        let fits = |(cursor, written): &(Cursor, &LineMove)| {
            is_same(game, &cursor.concrete(written), play)
        };
        let least = stepped(cursor.clone())?;
        if fits(&least) {
            return Some(least);
        }
        let (ahead, written) = least;
        let chosen = self.wishes(&ahead, written, play).and_then(|wishes| {
            let mut cursor = cursor.clone();
            cursor.wishes = wishes;
            stepped(cursor).filter(fits)
        });
        chosen.or_else(|| {
            written.side_lines.iter().find_map(|side_line| {
                let mut aside = ahead.clone();
                aside.divert(side_line).then(|| self.matched(&aside, game, play))?
            })
        })
    }

    /// Values for the choices that the cursor has just made, with which the written move is this one.
    fn wishes(&self, cursor: &Cursor, written: &LineMove, play: &Move) -> Option<Wishes<'a>> {
        let open = Vec::from_iter(cursor.chosen.iter().map(|(var, _)| *var));
        let known = |var| (!open.contains(&var)).then(|| Linear::from(cursor.values.get(var)));
        let pairs = written.stations().zip(play.route.stations(&play.from, &play.to));
        let rows = pairs.flat_map(|(form, square)| form.substitute(&known).equals(&square.into()));
        let values = smallest(&Vec::from_iter(rows), &open)?;
        let named = open.iter().map(|var| (self.names.of(*var), values.get(*var)));
        Some(Wishes::new(self.names, &Vec::from_iter(named)))
    }
}

impl<'a> Follower<'a> for LineFollower<'a> {
    fn value(&self) -> Option<GameValue> {
        self.value.clone().map(GameValue::Ordinal)
    }

    fn answer(&self) -> Option<Move> {
        stepped(self.cursor.clone()).map(|(cursor, written)| cursor.concrete(written))
    }

    fn place(&self) -> Option<Span> {
        stepped(self.cursor.clone()).map(|(_, written)| written.site.span)
    }

    fn after(&self, board: &Board, _: Piece, play: &Move) -> Followed<'a> {
        let why = || if self.answer().is_some() { Stop::Left } else { Stop::Ended };
        let (cursor, written) = self.matched(&self.cursor, board.game(), play).ok_or_else(why)?;
        let value = self.values.as_ref().and_then(|it| it.after(written, &cursor.values).ok());
        Ok(Rc::new(Self { cursor, names: self.names, values: self.values.clone(), value }))
    }
}
