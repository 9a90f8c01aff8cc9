//! Pictures of positions.

mod scene;
pub mod terminal;

pub use scene::{Scene, default_window, window_near};
