//! Our own format, which holds an infinite position exactly. docs/reference/formats.md describes it.

mod fairy;
mod overlap;
mod read;
mod special;
mod values;
mod write;

pub use fairy::FairyJson;
pub use read::read;
pub use values::{ConditionJson, Coordinates, FamilyJson, Number, family, number, square};
pub use write::Writer;
