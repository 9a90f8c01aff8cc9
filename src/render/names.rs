//! Finds room on a figure for the names of gadgets.

use super::figure::{Colour, Spot, width_of};
use super::geometry::{Frame, encloses};
use super::scene::Outline;

/// The points of an outline at which its name is tried, and the most outlines of a kind to try.
const TRIES: usize = 40;

/// An outline on the page.
pub struct Area<'a> {
    pub outline: &'a Outline,
    pub corners: Vec<Spot>,
    pub colour: Colour,
    pub board: Frame,
}

/// A plate for each name that can touch its outline and hide nothing. The first of each kind of
/// gadget is named even if it must hide some pieces, which are given by their centres.
pub fn plates<'a>(
    areas: &'a [Area<'a>],
    mut pieces: Vec<Spot>,
    size: f64,
) -> Vec<(&'a Area<'a>, Frame)> {
    pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
    let hidden = |plate: &Frame| {
        let near = plate.grown(0.4);
        let from = pieces.partition_point(|centre| centre.0 < near.low.0);
        let files = pieces[from..].iter().take_while(|centre| centre.0 <= near.high.0);
        files.filter(|centre| near.holds(**centre)).count()
    };
    let same = |a: &Area, b: &Area| a.outline.gadget == b.outline.gadget;
    let mut placed: Vec<(&Area, Frame)> = Vec::new();
    for area in areas.chunk_by(same).flat_map(|kind| kind.iter().take(TRIES)) {
        // On another gadget, a name would seem to be that one's.
        let is_astray = |plate: &Frame| {
            let mut others = areas.iter().filter(|other| !std::ptr::eq(*other, area));
            others.any(|other| encloses(&other.corners, plate.middle()))
        };
        let flaws = |plate: &Frame| match hidden(plate) {
            0 => usize::from(is_astray(plate)),
            count => count + 1,
        };
        let best = area
            .candidates(size)
            .filter(|plate| area.board.holds(plate.low) && area.board.holds(plate.high))
            .filter(|plate| !placed.iter().any(|(_, other)| other.grown(size / 4.0).meets(plate)))
            .min_by_key(flaws);
        let is_first = !placed.iter().any(|(other, _)| same(other, area));
        placed
            .extend(best.filter(|plate| is_first || flaws(plate) == 0).map(|plate| (area, plate)));
    }
    placed
}

impl Area<'_> {
    /// Plates that touch the outline, from its top down.
    fn candidates(&self, size: f64) -> impl Iterator<Item = Frame> {
        let (width, height) =
            (width_of(self.outline.name.chars().count(), 0.9 * size) + 0.4 * size, 1.3 * size);
        let sides = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let mut spots: Vec<_> = sides.map(|(a, b)| Frame { low: *a, high: *b }.middle()).collect();
        spots.sort_by(|a, b| a.1.total_cmp(&b.1));
        let every = spots.len().div_ceil(TRIES).max(1);
        spots.into_iter().step_by(every).flat_map(move |(x, y)| {
            [(0.5, 1.0), (0.5, 0.0), (0.0, 0.5), (1.0, 0.5)].map(|(across, down)| {
                let low = (x - across * width, y - down * height);
                Frame { low, high: (low.0 + width, low.1 + height) }
            })
        })
    }
}
