//! The movement of each piece, as data for both the concrete and the symbolic board.

use std::sync::LazyLock;

use crate::board::{Game, Piece, Role, Side, Step};

/// One way for a piece to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub step: Step,
    /// Whether the step may be repeated over empty squares.
    pub slides: bool,
    /// Whether it may end on an empty square.
    pub quiet: bool,
    /// Whether it may end on an enemy piece.
    pub captures: bool,
}

pub fn gaits(game: Game, piece: Piece) -> &'static [Gait] {
    static TABLE: LazyLock<[[[Vec<Gait>; 6]; 2]; 2]> = LazyLock::new(|| {
        [false, true]
            .map(|solid| Side::BOTH.map(|side| Role::ALL.map(|role| list(solid, side, role))))
    });
    match piece {
        Piece::Of(side, role) if !role.is_draughts() => {
            &TABLE[game.dimensions() - 2][side as usize][role as usize]
        }
        _ => &[],
    }
}

/// The ways in which a piece of draughts steps and jumps. A man goes only forwards.
pub fn diagonals(piece: Piece) -> &'static [Step] {
    const ALL: &[Step] = &[Step([1, 1, 0]), Step([-1, 1, 0]), Step([1, -1, 0]), Step([-1, -1, 0])];
    match piece {
        Piece::Of(Side::White, Role::Man) => &ALL[..2],
        Piece::Of(Side::Black, Role::Man) => &ALL[2..],
        Piece::Of(_, Role::Crowned) => ALL,
        _ => &[],
    }
}

/// In three dimensions a piece moves as usual within any coordinate plane, and a pawn within the
/// two that hold its file.
fn list(solid: bool, side: Side, role: Role) -> Vec<Gait> {
    let forward = if side == Side::White { 1 } else { -1 };
    let depth = if solid { 2 } else { 0 };
    let steps = (-2..=2i64).flat_map(|x| {
        (-2..=2i64).flat_map(move |y| (-depth..=depth).map(move |z| Step([x, y, z])))
    });
    let gait = |step: Step| {
        let length: i64 = step.0.iter().map(|by| by * by).sum();
        let fits = match role {
            Role::Pawn => step.0[1] == forward && length <= 2,
            Role::Knight => length == 5,
            Role::Bishop => length == 2,
            Role::Rook => length == 1,
            Role::Queen | Role::King => length == 1 || length == 2,
            Role::Man | Role::Crowned => false,
        };
        fits.then_some(Gait {
            step,
            slides: matches!(role, Role::Bishop | Role::Rook | Role::Queen),
            quiet: role != Role::Pawn || length == 1,
            captures: role != Role::Pawn || length == 2,
        })
    };
    steps.filter_map(gait).collect()
}
