//! The methods for finitely many pieces in the plane.

use std::ops::Range;

use super::Method;
use super::budget::{Budget, Progress};
use super::guide::{Breadth, Hunter};
use super::mate::{Finite, Guide, Retrograde, Ruling, Stop};
use super::proof_numbers::ProofNumbers;
use crate::board::{Border, Move, Position, Side};
use crate::rules::Board;

/// Each move looks at every piece, so beyond `MANY` the symbolic board is no slower, and beyond `FEW`
/// a hasty search is not worth starting.
const MANY: usize = 5000;
const FEW: usize = 64;

/// A border is not sought among more families than this.
const FAMILIES: usize = 256;

/// Retrograde analysis looks at so many placements in about the time of one move of a search.
const PLACEMENTS_PER_STEP: u64 = 4;

const CHECKS: Breadth = Breadth { flights: 8, quiet: 0 };
const WIDE: Breadth = Breadth { flights: 8, quiet: 12 };

/// Forced runs of checks, then all moves, which alone can say "none", then some moves between.
const SEARCHES: [(Breadth, bool); 5] = [
    (Breadth { flights: 1, quiet: 0 }, true),
    (CHECKS, false),
    (CHECKS, true),
    (Breadth { flights: 3, quiet: 4 }, true),
    (WIDE, true),
];

struct Search {
    position: Finite,
    breadth: Breadth,
    narrow: bool,
}

/// None if the position is of another kind.
pub fn methods(board: &Board) -> Vec<Box<dyn Method>> {
    let Some((position, border)) = listed(board.start()) else { return Vec::new() };
    let finite = |narrow| Finite::within(&position, &border, narrow);
    let mut methods: Vec<Box<dyn Method>> = Vec::new();
    let numbers = finite(true).and_then(|it| ProofNumbers::new(it, position.turn));
    // Against a bare king, proof numbers find all that the narrow searches do.
    let blacks = position.pieces.iter().filter(|(_, piece)| piece.side() == Some(Side::Black));
    let needs_narrow = numbers.is_none() || blacks.count() > 1;
    methods.extend(numbers.map(|it| Box::new(it) as _));
    methods.extend(Retrograde::new(&position, &border).map(|it| Box::new(it) as _));
    for (breadth, narrow) in SEARCHES.into_iter().filter(|(_, narrow)| needs_narrow || !narrow) {
        let search = |position| Box::new(Search { position, breadth, narrow }) as _;
        methods.extend(finite(narrow).map(search));
    }
    methods
}

/// The pieces one by one, and the border, if there are few enough inside it.
fn listed(position: &Position) -> Option<(Position, Border)> {
    if let Some(listed) = position.listed(MANY) {
        return Some((listed, Border::default()));
    }
    (position.families.len() <= FAMILIES && position.pieces.len() <= MANY).then_some(())?;
    let (border, inside) = Border::of(position);
    Some((inside.listed(MANY)?, border))
}

/// A guide that looks wide, and gives up after so many steps.
pub fn hasty_guide(steps: u64) -> impl Guide {
    let budget = Budget::new(Progress::default(), steps, &|_| true);
    Hunter { breadth: WIDE, is_thorough: false, go_on: move |tried| budget.spend(tried) }
}

/// A mate within `depth` among few pieces, if about so many steps find one.
pub fn quickly(board: &Board, depth: u32, steps: u64) -> Option<Vec<Move>> {
    let start = board.start();
    (start.families.is_empty() && start.pieces.len() <= FEW).then_some(())?;
    let (mut position, guide) = (Finite::new(&board.position(), true)?, hasty_guide(steps));
    let rulings = (1..=depth).map_while(|depth| position.rule(depth, &guide).ok());
    let depth = rulings.flatten().next()?.depth();
    position.line(depth, &hasty_guide(steps.saturating_mul(4))).ok()
}

fn hunter(breadth: Breadth, budget: &Budget) -> impl Guide {
    Hunter { breadth, is_thorough: true, go_on: |tried| budget.spend(tried) }
}

impl Method for Search {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        self.position.rule(open.start, &hunter(self.breadth, budget))
    }

    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        self.position.line(depth, &hunter(self.breadth, budget))
    }

    fn share(&self) -> u64 {
        if self.narrow { 1 } else { 16 }
    }
}

impl Method for Retrograde {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        self.rule(open.start, &|steps| budget.spend(steps / PLACEMENTS_PER_STEP)).map(Some)
    }

    fn line(&mut self, _: u32, _: &Budget) -> Result<Vec<Move>, Stop> {
        Ok(Self::line(self))
    }

    fn share(&self) -> u64 {
        128
    }
}
