//! A layer in its place in a stack, with what makes it quick to search.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Cell, Cover, Layer};
use crate::board::{Bounds, Contents, Square, SquareTree};

/// Cells and covers are taken in runs of this length. Those of one gadget tend to lie together.
const RUN: usize = 8;

/// One sheet in so many keeps answers even for squares that lie far from it.
pub const STOREY: usize = 16;

pub struct Sheet {
    /// Known squares that are surely written. The layer writes none of them.
    pub known: SquareTree,
    layer: Option<Rc<Layer>>,
    pub below: Option<Rc<Sheet>>,
    pub height: usize,
    /// These hold the whole layer, and each run, so that most are passed over at a glance.
    pub bounds: Bounds,
    cell_runs: Vec<(Bounds, Contents)>,
    cover_runs: Vec<Bounds>,
    /// What known squares were found to hold, from this sheet down, whatever the variables are.
    pub seen: RefCell<FxHashMap<Square, Contents>>,
}

impl Sheet {
    /// `None` for a layer that writes nothing.
    pub fn new(
        known: Vec<(Square, Contents)>,
        layer: Option<Rc<Layer>>,
        below: Option<Rc<Self>>,
    ) -> Option<Self> {
        let known = SquareTree::new(known);
        let (cells, covers) = parts(&layer);
        let join = |a: (Bounds, Contents), b: (Bounds, Contents)| (a.0.hull(&b.0), a.1 | b.1);
        let cell_run =
            |run: &[Cell]| run.iter().map(|cell| (cell.bounds, cell.contents)).reduce(join);
        let cover_run =
            |run: &[Cover]| run.iter().map(|cover| cover.bounds).reduce(|a, b| a.hull(&b));
        let cell_runs: Vec<_> = cells.chunks(RUN).filter_map(cell_run).collect();
        let cover_runs: Vec<_> = covers.chunks(RUN).filter_map(cover_run).collect();
        let bounds = cell_runs
            .iter()
            .map(|run| run.0)
            .chain(cover_runs.iter().copied())
            .chain(known.hull().map(|hull| hull.0))
            .reduce(|a, b| a.hull(&b))?;
        let height = below.as_ref().map_or(0, |below| below.height + 1);
        Some(Self {
            known,
            layer,
            below,
            height,
            bounds,
            cell_runs,
            cover_runs,
            seen: RefCell::default(),
        })
    }

    /// Everything that it may write.
    pub fn contents(&self) -> Contents {
        self.cell_runs.iter().chain(self.known.hull()).fold(Contents::NONE, |all, run| all | run.1)
    }

    pub fn parts(&self) -> (&[Cell], &[Cover]) {
        parts(&self.layer)
    }

    pub fn has_layer(&self) -> bool {
        self.layer.is_some()
    }

    /// What it costs to search, in steps.
    pub fn weight(&self) -> usize {
        self.parts().0.len() / 512
    }

    /// Whether it keeps what squares in these bounds hold. It does if it may write one.
    pub fn remembers(&self, bounds: &Bounds) -> bool {
        self.height.is_multiple_of(STOREY)
            || self.cell_runs.len() > 1
            || self.parts().0.iter().any(|cell| cell.bounds.meets(bounds))
    }

    /// Adds the cells that may give one of `wanted` within the bounds, each with a label. One that was
    /// found in a higher sheet is not needed again, since fewer covers lie above it there.
    pub fn cells<'a, T: Copy>(
        &'a self,
        bounds: &Bounds,
        wanted: Contents,
        label: T,
        found: &mut Vec<(Origin<'a>, T)>,
    ) {
        let old = found.len();
        if self.known.hull().is_some_and(|(hull, held)| held.meets(wanted) && hull.overlaps(bounds))
        {
            found.push((Origin::Known(&self.known), label));
        }
        for (run, (hull, contents)) in self.parts().0.chunks(RUN).zip(&self.cell_runs) {
            if contents.meets(wanted) && hull.overlaps(bounds) {
                for cell in run {
                    let is_new = || {
                        found[..old]
                            .iter()
                            .all(|(other, _)| !matches!(other, Origin::Cell(old) if *old == cell))
                    };
                    if cell.contents.meets(wanted)
                        && cell.bounds.meets(bounds)
                        && (old > 256 || is_new())
                    {
                        found.push((Origin::Cell(cell), label));
                    }
                }
            }
        }
    }

    /// Adds the covers that may meet the bounds.
    pub fn covers<'a>(&'a self, bounds: &Bounds, found: &mut Vec<&'a Cover>) {
        for (run, hull) in self.parts().1.chunks(RUN).zip(&self.cover_runs) {
            if hull.overlaps(bounds) {
                for cover in run {
                    if cover.bounds.meets(bounds) {
                        found.push(cover);
                    }
                }
            }
        }
    }
}

fn parts(layer: &Option<Rc<Layer>>) -> (&[Cell], &[Cover]) {
    layer.as_ref().map_or((&[], &[]), |layer| (&layer.cells, &layer.covers))
}

/// Where a square's contents may come from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Cell(&'a Cell),
    Known(&'a SquareTree),
    Ground,
}

/// A long stack is dropped sheet by sheet, since recursion could overflow.
impl Drop for Sheet {
    fn drop(&mut self) {
        let mut next = self.below.take();
        while let Some(mut sheet) = next.and_then(Rc::into_inner) {
            next = sheet.below.take();
        }
    }
}
