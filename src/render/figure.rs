//! A picture as a list of things to draw, which SVG, PNG and TikZ each write in their own way.
//!
//! The unit is the side of a square. The origin is the top left corner, and y grows downwards.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::Piece;

pub type Point = (f64, f64);

pub struct Figure {
    pub width: f64,
    pub height: f64,
    /// What the picture shows, for those who cannot see it.
    pub title: String,
    /// From back to front.
    pub elements: Vec<Element>,
}

impl Figure {
    /// The kinds of piece that it uses.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let piece =
            |it: &Element| if let Element::Piece(piece, _) = it { Some(*piece) } else { None };
        let mut all = BTreeSet::new();
        all.extend(self.elements.iter().filter_map(piece));
        all.into_iter()
    }
}

pub enum Element {
    Path(PaintedPath),
    /// With the top left corner of its square.
    Piece(Piece, Point),
    Lettering(Lettering),
}

/// It is filled by the even-odd rule. Lines have round ends and corners.
pub struct PaintedPath {
    pub path: Path,
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f64)>,
}

impl PaintedPath {
    pub fn filled(path: Path, colour: Colour) -> Self {
        Self { path, fill: Some(colour), stroke: None }
    }

    pub fn line(path: Path, colour: Colour, width: f64) -> Self {
        Self { path, fill: None, stroke: Some((colour, width)) }
    }

    pub fn outlined(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }
}

pub struct Lettering {
    pub text: String,
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub colour: Colour,
}

/// The room to leave for so many characters, in any of the fonts.
pub fn width_of(characters: usize, size: f64) -> f64 {
    characters as f64 * 0.64 * size
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Colour {
    pub rgb: [u8; 3],
    /// Out of 100.
    pub opacity: u8,
}

impl Colour {
    pub const WHITE: Self = Self::solid(0xffffff);

    pub const fn solid(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 100 }
    }

    pub const fn at(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Such as `1A1A1A`.
    pub fn hex(self) -> String {
        self.rgb.iter().map(|part| format!("{part:02X}")).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Segment {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

#[derive(Clone, Default)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// SVG's path data, with only `M`, `L`, `C` and `Z`.
    pub fn parse(data: &str) -> Self {
        let mut numbers =
            data.split(['M', 'L', 'C', 'Z', ' ']).filter_map(|word| word.parse().ok());
        let mut point = || numbers.next().zip(numbers.next()).unwrap_or_default();
        let segment = |command| match command {
            'M' => Some(Segment::Move(point())),
            'L' => Some(Segment::Line(point())),
            'C' => Some(Segment::Curve(point(), point(), point())),
            'Z' => Some(Segment::Close),
            _ => None,
        };
        Self(data.chars().filter_map(segment).collect())
    }

    /// Scaled about the origin, and then moved.
    pub fn placed(self, scale: f64, (right, down): Point) -> Self {
        let place = |(x, y): Point| (right + scale * x, down + scale * y);
        let segment = |segment| match segment {
            Segment::Move(to) => Segment::Move(place(to)),
            Segment::Line(to) => Segment::Line(place(to)),
            Segment::Curve(a, b, to) => Segment::Curve(place(a), place(b), place(to)),
            Segment::Close => Segment::Close,
        };
        Self(self.0.into_iter().map(segment).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut corners = corners.into_iter();
        let start = corners.next().map(Segment::Move);
        Self(start.into_iter().chain(corners.map(Segment::Line)).chain([Segment::Close]).collect())
    }

    pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    pub fn circle((x, y): Point, radius: f64) -> Self {
        // Where the handles of a quarter circle end.
        const HANDLE: f64 = 0.5523;
        let quarter = |(c, s): Point| {
            let point =
                |u: f64, v: f64| (x + radius * (u * c - v * s), y + radius * (u * s + v * c));
            Segment::Curve(point(1.0, HANDLE), point(HANDLE, 1.0), point(0.0, 1.0))
        };
        let quarters = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(quarter);
        Self([&[Segment::Move((x + radius, y))], &quarters[..], &[Segment::Close]].concat())
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<T: IntoIterator<Item = Self>>(paths: T) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

/// As SVG's path data.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let point = |(x, y): &Point| format!("{} {}", short(*x), short(*y));
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Move(to) => write!(f, "M{}", point(to)),
            Segment::Line(to) => write!(f, "L{}", point(to)),
            Segment::Curve(a, b, to) => write!(f, "C{} {} {}", point(a), point(b), point(to)),
            Segment::Close => write!(f, "Z"),
        })
    }
}

/// Rounded to three places, which is finer than any eye and the same on every machine.
pub fn short(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 1000.0).round() / 1000.0 + 0.0
}
