//! Squares, pieces and positions. An infinite position is a finite set of families.

mod border;
mod bounds_tree;
mod complement;
mod cut;
mod difference;
mod fairy;
mod family;
mod game;
mod holes;
mod lazy;
mod lookup;
mod moves;
mod notation;
mod packing;
mod piece;
mod piece_index;
mod position;
mod route;
mod runs;
mod special;
mod square;
mod square_tree;
mod too_hard;
mod window;

pub use crate::kernel::{
    Capture, Contents, Fairy, Jumps, Movement, Piece, Role, Side, Step, SymbolicSquare,
};
pub use border::Border;
pub use bounds_tree::BoundsTree;
pub use complement::complement;
pub use cut::Cut;
pub use difference::{Change, Chart, Comparison};
pub use family::{Bounds, Family, Region};
pub use game::Game;
pub use lazy::LazyBoard;
pub use lookup::Lookup;
pub use moves::{Letter, Move};
pub use piece_index::PieceIndex;
pub use position::Position;
pub use route::{Finish, Route};
pub use runs::Unlisted;
pub use special::{MoveRule, Promotion, Special, Win};
pub use square::Square;
pub use square_tree::SquareTree;
pub use too_hard::TooHard;
pub use window::Window;
