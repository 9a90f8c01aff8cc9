//! ordinal
