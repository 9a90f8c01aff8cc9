//! How the pieces move.

mod gait;

pub use gait::{Gait, gaits};
