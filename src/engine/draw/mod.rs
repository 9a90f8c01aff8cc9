//! Pictures of a position: for the terminal, for a paper, and for a browser.

mod figure;
mod page;
mod scenes;
mod show;
mod view;

pub use figure::FigureFormat;
pub use scenes::{look_alike, named};
pub use view::{Picture, View};
