//! Recursive gadgets. One that says `within` where it stays is not unfolded where it is placed, but
//! later. A tile is what one call places by itself.

mod edges;
mod rank;
mod root;
mod tree;
mod unfold;
