//! The statements of a position to the pieces on its board.

mod background;
mod cells;
mod clearing;
mod diagram;
mod flow;
mod matrix;
mod overlap;
mod overlay;
mod place;
mod plan;
mod special;
mod state;
mod statement;
mod turn;

pub use background::Background;
pub use diagram::is_drawn;
pub use plan::{Entry, Plan, Purpose, Squares};
pub use state::Layout;
