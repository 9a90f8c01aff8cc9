//! Names, modules and gadgets to families and kernel lines.

mod program;

pub use program::{
    Construction, Expectation, Expected, Loader, Mark, NoFiles, Options, Origin, Placement,
    Program, Subject,
};
