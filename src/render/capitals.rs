//! Capital letters as strokes, so that the picture of a piece needs no font.

use super::figure::{Path, Point};

/// From A to Z, each 4 wide and 6 high.
#[rustfmt::skip]
const STROKES: [&str; 26] = [
    "M0 6 L2 0 L4 6 M0.7 4.2 L3.3 4.2",
    "M0 3 L2 3 C4.6 3 4.6 6 2 6 L0 6 L0 0 L2 0 C4.2 0 4.2 3 2 3",
    "M4 0.8 C2.5 -0.8 0 0 0 3 C0 6 2.5 6.8 4 5.2",
    "M0 0 L1 0 C5 0 5 6 1 6 L0 6 Z",
    "M4 0 L0 0 L0 6 L4 6 M0 3 L3 3",
    "M4 0 L0 0 L0 6 M0 3 L3 3",
    "M3.8 0.6 C2.3 -0.7 0 0 0 3 C0 6 2.5 6.6 4 5.4 L4 3.3 L2.4 3.3",
    "M0 0 L0 6 M4 0 L4 6 M0 3 L4 3",
    "M2 0 L2 6 M1 0 L3 0 M1 6 L3 6",
    "M3.5 0 L3.5 4 C3.5 6.6 0.3 6.6 0.3 4.4",
    "M0 0 L0 6 M4 0 L0 3.6 M1.3 2.5 L4 6",
    "M0 0 L0 6 L4 6",
    "M-0.3 6 L-0.3 0 L2 4 L4.3 0 L4.3 6",
    "M0 6 L0 0 L4 6 L4 0",
    "M2 0 C4.8 0 4.8 6 2 6 C-0.8 6 -0.8 0 2 0 Z",
    "M0 6 L0 0 L2 0 C4.6 0 4.6 3.4 2 3.4 L0 3.4",
    "M2 0 C4.8 0 4.8 6 2 6 C-0.8 6 -0.8 0 2 0 Z M2.4 4.4 L4.2 6.6",
    "M0 6 L0 0 L2 0 C4.5 0 4.5 3.2 2 3.2 L0 3.2 M2 3.2 L4 6",
    "M3.7 0.6 C1 -1.2 -1.6 2 2 3 C5.6 4 3 7.2 0.2 5.3",
    "M0 0 L4 0 M2 0 L2 6",
    "M0 0 L0 4 C0 6.7 4 6.7 4 4 L4 0",
    "M0 0 L2 6 L4 0",
    "M-0.4 0 L0.8 6 L2 2 L3.2 6 L4.4 0",
    "M0 0 L4 6 M4 0 L0 6",
    "M0 0 L2 3 L4 0 M2 3 L2 6",
    "M0 0 L4 0 L0 6 L4 6",
];

/// From one letter to the next.
const PITCH: f64 = 5.8;

/// The capitals of a text, magnified, with their middle at a point.
pub fn capitals(text: &str, scale: f64, middle: Point) -> Path {
    let left = -2.0 - PITCH * (text.len() as f64 - 1.0) / 2.0;
    let letters = ('A'..='Z').zip(STROKES);
    let strokes = text.chars().filter_map(|it| letters.clone().find(|own| own.0 == it));
    let each = (0..)
        .zip(strokes)
        .map(|(at, it)| Path::parse(it.1).placed(1.0, (left + PITCH * f64::from(at), -3.0)));
    each.collect::<Path>().placed(scale, middle)
}
