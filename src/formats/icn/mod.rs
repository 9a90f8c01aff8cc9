//! Infinite Chess Notation, as infinitechess.org reads and writes it, and its older spellings.

mod fast_path;
mod header;
mod read;
mod token;
mod variant;
mod write;

pub use header::Notes;
pub use read::{RecordedMove, read};
pub use write::{SITE_LIMIT, Writer, unknown_piece};
