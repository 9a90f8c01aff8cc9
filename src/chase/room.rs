//! Finds the room, and the move that White always has in it.

use std::collections::BTreeSet;

use super::{Stuck, margin};
use crate::board::{Contents, Piece, Role, Side, Step};
use crate::kernel::Rejection;
use crate::kernel::chase::{Area, CellKind, Chase, Frame, Throne};

/// How thick the walls are round the pieces of the room. The thickest that fits is taken.
const WALLS: [i64; 4] = [7, 5, 4, 3];

pub fn find_room(chase: &Chase) -> Result<Throne, Stuck> {
    Ok(if chase.rules.jumps().is_some() { prison(chase) } else { throne_room(chase) }?)
}

fn prison(chase: &Chase) -> Result<Throne, Rejection> {
    let mut node = chase.matrix.iter().flat_map(|it| &it.cells()[CellKind::Node as usize]);
    let (middle, _) =
        node.find(|it| it.1.meets(Contents::side(Side::Black))).ok_or(Rejection::NoPrison)?;
    let room = Area { middle: *middle, margin: Step([2, 2, 0]) };
    let frame = Frame::new(chase, room)?;
    let mate =
        frame.captures(*middle, |at| frame.in_prison(at))?.pop().ok_or(Rejection::NoPrison)?;
    let throne = Throne { room, mate };
    throne.stands(&frame, 0).map(|()| throne)
}

fn throne_room(chase: &Chase) -> Result<Throne, Rejection> {
    let king = |side| Contents::from(Piece::Of(side, Role::KING));
    let inside = Contents::side(Side::White) & !king(Side::White) | king(Side::Black);
    let pieces = || chase.squares.iter().filter(|it| it.1.meets(inside)).map(|it| it.0.0);
    let [low, high] = [i64::min, i64::max].map(|pick| {
        pieces().reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis]))).unwrap_or_default()
    });
    let middle = Step([0, 1, 2].map(|axis| low[axis].midpoint(high[axis])));
    let core = Step([0, 1, 2].map(|axis| (high[axis] - low[axis] + 1) / 2));
    let with_walls = |wall: i64| {
        let room = Area { middle, margin: core + margin(chase, wall) };
        let frame = Frame::new(chase, room)?;
        let view = frame.room_after(0)?;
        let sight = frame.sight(&view);
        let moves = BTreeSet::from_iter(view.listed.keys())
            .into_iter()
            .flat_map(|at| sight.moves_from(Side::White, *at));
        let mut failure = Rejection::NoMate;
        for play in moves.filter(|it| sight.after(*it).surely_attacks(Side::White, view.king)) {
            let throne = Throne { room, mate: [play.from, play.to] };
            match throne.stands(&frame, 0) {
                Ok(()) => return Ok(throne),
                Err(why) => failure = why,
            }
        }
        Err(failure)
    };
    let mut found = Err(Rejection::NoThrone);
    for wall in WALLS {
        found = found.or_else(|earlier| {
            with_walls(wall)
                .map_err(|why| if earlier == Rejection::NoThrone { why } else { earlier })
        });
    }
    found
}
