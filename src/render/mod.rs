//! Pictures of positions: for the terminal, for a paper, and for a browser.

mod figure;
mod geometry;
mod layout;
mod names;
mod notes;
mod pieces;
pub mod png;
mod scene;
pub mod svg;
pub mod terminal;
pub mod tikz;
pub mod viewer;
mod window;

pub use figure::Figure;
pub use layout::figure;
pub use scene::Scene;
pub use window::{default_window, window_near};
