//! The tiles of a recursive gadget, one at a time, as far as a window needs.

use crate::arith::Assignment;
use crate::board::{BoundsTree, Region, SymbolicSquare, Window};
use crate::elaborate::errors::{Errors, ItemResult, SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::layout::{Entry, Layout, Plan, Purpose};
use crate::elaborate::primed::with_primed_indices;
use crate::elaborate::program::Options;
use crate::elaborate::value::{DeferredTile, Value};
use crate::source::Span;

/// With no window, a position is unfolded if it has at most this many tiles.
const WHOLE: usize = 128;

/// A window may take one tile for so many steps of `--max-expansion`.
const STEPS_PER_TILE: u64 = 100;

const SMALLER_WINDOW: &str =
    "take a smaller window, or raise the limit with `--max-expansion STEPS`";

/// The regions that a tile and those round it have stated, for the window at hand.
struct TileRegions {
    regions: Vec<Region>,
    span: Span,
    outer: Option<usize>,
}

impl<'a> Evaluator<'a> {
    /// Adds the deferred gadgets to a position's plan. `false` if some of them are left out.
    pub fn unfold(&mut self, plan: &mut Plan, options: &Options) -> ItemResult<bool> {
        let mut pending: Vec<_> = self.deferred.drain(..).map(|tile| (tile, None)).collect();
        if pending.is_empty() {
            return Ok(true);
        }
        let (own, window) = (plan.entries.len(), options.window.as_ref());
        let limit = options.max_expansion / STEPS_PER_TILE;
        let (mut bounds, mut homes, mut count) = (Vec::<TileRegions>::new(), Vec::new(), 0);
        // Besides pieces, a tile has the squares on which it hides the background or changes the matrix.
        let (mut holes, mut others) = (Vec::new(), Vec::new());
        while let Some((tile, outer)) = pending.pop() {
            count += 1;
            let is_infinite =
                tile.shape.arguments().iter().any(|it| matches!(it, Value::Ordinal(_)));
            if window.is_none() && (is_infinite || count > WHOLE) {
                plan.entries.truncate(own);
                return Ok(false);
            } else if count as u64 > limit.max(WHOLE as u64) {
                let message = format!("this recursion does not end within {limit} placements");
                return Err(error(tile.span, message)
                    .note("a gadget that places itself must stop, or move out of every window")
                    .note(SMALLER_WINDOW)
                    .into());
            }
            let (regions, Plan { mut entries, holes: cleared, gaps, edges, .. }, cells) = self
                .on_own_budget(options.max_expansion, |this| -> ItemResult<_> {
                    let regions = window.map(|window| this.stated(&tile, window)).transpose()?;
                    let mut own = this.tile_plan(&tile.instance)?;
                    let mut cells = this.cells_of(&own.edges);
                    for entries in [&mut own.entries, &mut own.gaps, &mut cells] {
                        entries.retain(|entry| {
                            window.is_none_or(|window| this.meets(&entry.squares.region(), window))
                        });
                    }
                    Ok((regions, own, cells))
                })?;
            let children = std::mem::take(&mut self.deferred);
            let goes_on = regions.as_ref().is_none_or(|regions| !regions.is_empty());
            let (here, regions) = (Some(bounds.len()), regions.unwrap_or_default());
            let hidden = gaps
                .into_iter()
                .chain(cleared.iter().filter(|_| self.background.is_some()).cloned());
            plan.gaps.extend(hidden.clone());
            plan.edges.extend(edges.into_iter().filter(|_| !cells.is_empty()));
            others.extend(hidden.chain(cells).map(|entry| (entry, here)));
            holes.extend(cleared.into_iter().map(|hole| (hole, bounds.len())));
            bounds.push(TileRegions { regions, span: tile.within.block.span, outer });
            entries.iter_mut().for_each(|entry| entry.origin.placement = None);
            homes.extend(entries.iter().map(|_| here));
            plan.entries.append(&mut entries);
            pending.extend(children.into_iter().filter(|_| goes_on).map(|child| (child, here)));
        }
        if let Some(window) = window {
            self.all_stay(&plan.entries[own..], &homes, &bounds, window)?;
            let (entries, homes): (Vec<_>, Vec<_>) = others.into_iter().unzip();
            self.all_stay(&entries, &homes, &bounds, window)?;
        }
        let homes = std::iter::repeat_n(None, own).chain(homes);
        self.clears_stay(&holes, plan.entries.iter().zip(homes), &bounds)?;
        let clashes = self.clashes(plan)?;
        if clashes.is_empty() { Ok(window.is_none()) } else { Err(Errors(clashes)) }
    }

    /// Refuses a tile's `clear` that meets a piece from elsewhere. The tile was run alone, so the piece
    /// would stay. Its descendants come after all its `clear`s, and may fill the squares again.
    fn clears_stay<'p>(
        &self,
        holes: &[(Entry, usize)],
        entries: impl Iterator<Item = (&'p Entry, Option<usize>)>,
        tiles: &[TileRegions],
    ) -> SourceResult<()> {
        if holes.is_empty() {
            return Ok(());
        }
        let bounds = holes.iter().map(|(hole, _)| self.bounds(&hole.squares));
        let tree = BoundsTree::new(bounds.enumerate().collect());
        for (entry, home) in entries {
            let region = entry.squares.region();
            for (at, _) in tree.overlapping(&self.bounds(&entry.squares)) {
                let (hole, tile) = &holes[*at];
                if std::iter::successors(home, |at| tiles[*at].outer).any(|at| at == *tile) {
                    continue;
                }
                self.charge(2 + region.constraints.len(), hole.origin.span)?;
                let cleared = with_primed_indices(&hole.squares.region()).holding(&region.point);
                if self.facts.and([cleared, region.constraints.clone()].concat()).is_some() {
                    let message = "a gadget with `within` can `clear` only its own pieces";
                    return Err(error(hole.origin.span, message)
                        .label(entry.origin.span, "this is placed apart from it")
                        .note("leave the squares out where they are placed"));
                }
            }
        }
        Ok(())
    }

    /// Tests each entry against the bounds of its home tile and of all round it. In a deep recursion
    /// these pairs far outnumber the tiles, so they are counted first.
    fn all_stay(
        &mut self,
        entries: &[Entry],
        homes: &[Option<usize>],
        bounds: &[TileRegions],
        window: &Window,
    ) -> SourceResult<()> {
        let mut pairs = entries.iter().zip(homes).flat_map(|(entry, home)| {
            let chain = std::iter::successors(*home, |at| bounds[*at].outer);
            chain.map(move |at| (entry, &bounds[at]))
        });
        let steps = self.max_expansion;
        if let Some((_, last)) = pairs.clone().nth(usize::try_from(steps).unwrap_or(usize::MAX)) {
            let message =
                format!("testing the pieces against this region takes more than {steps} steps");
            return Err(error(last.span, message).note(SMALLER_WINDOW));
        }
        pairs.try_for_each(|(entry, bounds)| {
            self.on_own_budget(steps, |this| this.stays(entry, bounds, window))
        })
    }

    /// The parts of a tile's region that meet the window.
    fn stated(&mut self, tile: &DeferredTile<'a>, window: &Window) -> ItemResult<Vec<Region>> {
        let mut scope = tile.instance.scope();
        let [a, b] = [&window.low, &window.high]
            .map(|at| scope.frame.inward(&at.into()).evaluate(&Assignment::default()).y);
        for (name, rank) in tile.within.ranks.iter().zip([a.clone().min(b.clone()), a.max(b)]) {
            scope = scope.with(name, Value::Number(rank.into()));
        }
        let plan = Layout::run(self, Purpose::Region, &tile.within.block, &scope)?;
        Ok(plan.regions.into_iter().filter(|region| self.meets(region, window)).collect())
    }

    fn meets(&self, region: &Region, window: &Window) -> bool {
        self.facts
            .and(window.holding(&region.point).chain(region.constraints.iter().cloned()))
            .is_some()
    }

    /// Refuses pieces that lie in the window and outside a stated region.
    fn stays(&self, entry: &Entry, bounds: &TileRegions, window: &Window) -> SourceResult<()> {
        let Region { point, indices, constraints } = entry.squares.region();
        let seen = self.facts.assuming(window.holding(&point).chain(constraints));
        let inside = bounds.regions.iter().filter_map(Region::membership).flatten();
        let Some(case) = seen.minus_all(inside.map(|rows| point.put_into(&rows))).pop() else {
            return Ok(());
        };
        let square =
            SymbolicSquare::from(&point.evaluate(&case.example(&indices).unwrap_or_default()));
        Err(error(
            entry.origin.span,
            format!("this piece, on {square:?}, leaves the region of its gadget"),
        )
        .label(bounds.span, "the region"))
    }
}
