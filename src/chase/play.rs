//! A play of a chase by Black's strategy, which the referee judges on the whole board.

use super::search::Search;
use super::walk::{LOST, Played, Stretch, Walk};
use super::{MARGINS, bound, find_room, margin};
use crate::arith::{Int, Meter};
use crate::board::{LazyBoard, Move, Side};
use crate::kernel::chase::{Chase, Frame, Length};
use crate::ordinal::Ordinal;
use crate::play::{Playout, Ply};
use crate::rules::Board;

/// The name of Black's choice among the edges of a node.
pub(super) const CHOICE: &str = "child";

/// How Black picks a child, and how long the play may be.
pub struct Policy<'a> {
    pub chosen: &'a [(String, Int)],
    pub seed: Option<u64>,
    /// It stops early after so many plies.
    pub until: usize,
    pub max_plies: usize,
}

pub fn play(
    chase: &Chase,
    lazy: Option<&LazyBoard>,
    mut board: Board,
    policy: &Policy,
    meter: &Meter,
) -> Played<Playout> {
    if let Some((name, _)) = policy.chosen.iter().find(|it| it.0 != CHOICE) {
        return Err(format!("a chase has no choice called `{name}`, only `{CHOICE}`"));
    }
    let throne = find_room(chase).map_err(|why| why.message)?;
    let frame = &Frame::new(chase, throne.room).map_err(|why| why.words())?;
    let view = frame.start().map_err(|why| why.words())?;
    let mut search = Search::new(frame, Side::Black, margin(chase, MARGINS[0]), meter);
    search.table(view.clone()).map_err(|why| why.message)?;
    let (rank, length) = (
        lazy.map(|it| it.rank.clone()).unwrap_or_default(),
        search.solve(&view).ok_or(LOST)?.length,
    );
    let value = bound(chase, length, &rank)
        .ok_or("in draughts, only a tree whose rank is a limit can be played")?;
    let left = if length > Length::Below { value.split().0 } else { Ordinal::ZERO };
    let stretches = Walk::new(search, lazy, view, throne, left, policy).run()?;
    let plies = stretches.iter().flat_map(Stretch::plies).take(policy.until);
    let plies: Vec<_> = plies
        .map(|(play, value, choice)| judge(&mut board, play, value, choice))
        .collect::<Played<_>>()?;
    let mate = board.is_checkmate().map_err(|why| why.0)?;
    if !mate && plies.len() < policy.until {
        return Err("the last move does not end the game".into());
    }
    Ok(Playout { start: board.start().clone(), value, plies, mate })
}

fn judge(board: &mut Board, play: &Move, value: Ordinal, choice: Option<i64>) -> Played<Ply> {
    let piece = board.get(&play.from);
    let takes = board.play(play).map_err(|why| format!("the move {play} is illegal: {why}"))?;
    board.forget();
    let choices = Vec::from_iter(choice.map(|it| (CHOICE.into(), Int::new(it))));
    let check = board.in_check(board.turn());
    Ok(Ply { piece: piece.ok_or(LOST)?, play: play.clone(), takes, check, choices, value })
}
