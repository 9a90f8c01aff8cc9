//! Squares, pieces and positions. An infinite position is a finite set of families.

mod cut;
mod difference;
mod family;
mod game;
mod holes;
mod lookup;
mod packing;
mod piece;
mod position;
mod route;
mod runs;
mod scatter;
mod square;
mod thicket;
mod window;

pub use cut::Cut;
pub use difference::{Change, Chart, Comparison};
pub use family::{Family, Region, Shadow};
pub use game::{Game, Rules};
pub use lookup::{Lookup, TooHard};
pub use piece::{Contents, Piece, Role, Side};
pub use position::Position;
pub use route::{Finish, Route};
pub use runs::Unlisted;
pub use scatter::Scatter;
pub use square::{Move, Point, Square, Step};
pub use thicket::Thicket;
pub use window::Window;
