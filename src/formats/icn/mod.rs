//! Infinite Chess Notation, as infinitechess.org reads and writes it, and its older spellings.

mod border;
mod header;
mod plain;
mod read;
mod token;
mod write;

pub use border::Border;
pub use read::{Written, read};
pub use write::{SITE_LIMIT, Writer};
