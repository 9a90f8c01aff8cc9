//! Pictures of positions: for the terminal, for a paper, and for a browser.

mod annotations;
mod board_view;
mod capitals;
mod figure;
mod geometry;
mod labels;
mod layout;
mod pieces;
#[cfg(feature = "png")]
pub mod png;
pub mod svg;
pub mod terminal;
pub mod tikz;
pub mod viewer;
mod window;

pub use board_view::BoardView;
pub use figure::Figure;
pub use layout::figure;
pub use window::{default_window, window_near};
