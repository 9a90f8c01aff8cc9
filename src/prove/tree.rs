//! The value of a tree in draughts, by its tiles and induction on the ordinal.
//!
//! The black king enters a tile in the middle of a jump. Call the tile's *worth* the greatest value
//! that he can get from there. The rule shows that a tile of rank α is worth 1 + r·α, for one r:
//!
//! - At zero, he is taken wherever he stops.
//! - At a successor, he can make Red wait r times and no more, and then enter a tile of the rank below.
//! - At a limit α, he cannot make her wait. He can enter a tile of rank α\[n\], or one of rank α with
//!   n + 1 for n, so the worth is the supremum. If he goes on for ever, he has lost.
//!
//! Each tile is tried alone with the fixed pieces, for all values of its numbers. That the other
//! tiles make no difference is not shown, and stands in the ledger.

use std::cell::RefCell;
use std::rc::Rc;

use super::bound::Prover;
use super::goal::Goal;
use crate::arith::{Assignment, Constraint, Facts, Int};
use crate::board::{Contents, Finish, Piece, Position, Role, Side, SymbolicSquare};
use crate::claim::{Child, Fault, OpenTurn, Setting, Tile, Tree, Witness, example_move};
use crate::ordinal::{Formula, Ordinal, Shape};
use crate::symbolic::{Layer, SymbolicBoard, SymbolicMove};

/// The most times that one tile may make Red wait.
const RESTS: usize = 3;

pub const KING: Piece = Piece::Of(Side::Black, Role::CROWNED);

/// The worth of a tile of this rank.
pub fn worth(rests: usize, rank: &Ordinal) -> Ordinal {
    &Ordinal::finite(1) + &(&finite(rests) * rank)
}

pub fn finite(number: usize) -> Ordinal {
    Ordinal::finite(i64::try_from(number).unwrap_or(i64::MAX))
}

/// The position without its black king, and the king's square.
pub fn fixed_pieces(position: &Position) -> Option<(Position, SymbolicSquare)> {
    let mut fixed = position.clone();
    let at = fixed.pieces.iter().position(|(_, piece)| *piece == KING)?;
    let (king, _) = fixed.pieces.remove(at);
    Some((fixed, SymbolicSquare::from(&king)))
}

pub fn joined(a: &Position, b: &Position) -> Position {
    let (pieces, families) = ([&a.pieces[..], &b.pieces], [&a.families[..], &b.families]);
    a.with(pieces.concat(), families.concat())
}

/// How play in a tile begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    InJump,
    ToMove(Side),
}

/// Why a tree has no value yet. With a witness, the fault shows in one particular tile.
type Shown<T> = Result<T, Box<Fault>>;

pub struct Induction<'a> {
    pub tree: &'a Tree,
    pub setting: &'a Setting,
    pub prover: &'a Prover<'a>,
}

impl Induction<'_> {
    /// The position's value, and the r of the rule.
    pub fn value(&self, facts: &Facts) -> Shown<(Ordinal, usize)> {
        let (tree, position) = (self.tree, &self.setting.position);
        let fault = |message: &str| Box::new(Fault::at(&tree.span.into(), message));
        let root = tree
            .tile(&tree.rank, &tree.arguments)
            .filter(|_| position.game.pieces().any(|it| it == KING));
        let root = root.ok_or_else(|| fault("only a tree in draughts can be checked"))?;
        let entry = SymbolicSquare::from(&root.entry.evaluate(&tree.arguments));
        let (fixed, _) = fixed_pieces(position)
            .filter(|(_, king)| *king == entry)
            .ok_or_else(|| fault("the black king must stand on the `entry` of the tree"))?;
        // A tile is tried only while the king is in it, but such a piece could move at any time.
        let mut placed = tree.tiles.iter().flat_map(|tile| tile.pieces.all_families());
        if placed.any(|family| family.piece.side() == Some(Side::Black)) {
            return Err(fault("a tile must place no black piece"));
        }
        let one = Goal::AtMost(Formula::finite(1));
        if !self
            .prover
            .doubts(&SymbolicBoard::of(&fixed, &[], facts), facts, Side::White, &one, 1)
            .is_empty()
        {
            return Err(fault("it is not shown that Red wins in one move once the king is gone"));
        }
        let all = |rests, shape| {
            let mut tiles = tree.tiles.iter().filter(|tile| tile.shape == shape);
            tiles.try_for_each(|tile| self.tile(&fixed, tile, facts, Start::InJump, rests))
        };
        all(0, Shape::Zero)?;
        all(0, Shape::Limit)?;
        // The r is the least that Black can surely get, and he must then get no more.
        let lasts = |rests: &usize| {
            tree.tiles.iter().filter(|tile| tile.shape == Shape::Successor).all(|tile| {
                let facts = facts.assuming(tile.given.iter().cloned());
                self.doubt(&fixed, tile, &facts, Start::InJump, *rests, &[Side::White]).is_none()
            })
        };
        let rests = (1..=RESTS).find(lasts).unwrap_or(1);
        all(rests, Shape::Successor)?;

        let waits = usize::from(position.turn == Side::White);
        let own = if root.shape == Shape::Successor { rests } else { 0 };
        let at_root = facts.assuming(self.pinned(&tree.arguments));
        self.tile(&fixed, root, &at_root, Start::ToMove(position.turn), own + waits)?;
        Ok((&worth(rests, &tree.rank) + &finite(waits), rests))
    }

    fn pinned(&self, values: &Assignment) -> Vec<Constraint> {
        self.tree.parameters.iter().map(|var| Constraint::equal(*var, values.get(*var))).collect()
    }

    fn tile(
        &self,
        fixed: &Position,
        tile: &Tile,
        facts: &Facts,
        start: Start,
        rests: usize,
    ) -> Shown<()> {
        let (tree, facts) = (self.tree, facts.assuming(tile.given.iter().cloned()));
        tree.ways(tile).map_err(|why| Fault::at(&tree.span.into(), why))?;
        let doubt = |facts: &Facts| self.doubt(fixed, tile, facts, start, rests, &Side::BOTH);
        let Some((case, what)) = doubt(&facts) else { return Ok(()) };
        let name = match start {
            Start::InJump => format!("the tile for {}", tile.shape.name()),
            Start::ToMove(_) => "the root".into(),
        };
        // With its numbers known, a tile is one position, and nothing about it is in doubt.
        let values = case.example(&tree.parameters).unwrap_or_default();
        let particular = facts.and(self.pinned(&values)).and_then(|facts| doubt(&facts));
        let Some((_, what)) = particular.filter(|_| !facts.meter().is_spent()) else {
            return Err(Fault::at(
                &tree.span.into(),
                format!("{name} is in doubt: perhaps {what}"),
            )
            .into());
        };
        let (mut start, king) =
            (joined(fixed, &tile.pieces.instantiate(&values)), tile.entry.evaluate(&values));
        start.pieces.retain(|(square, _)| *square != king);
        start.pieces.push((king.clone(), KING));
        let setting = Setting { parameters: tree.parameters.clone(), ..self.setting.clone() };
        let witness =
            Witness { squares: vec![king], ..Witness::at_start(&setting, &values, start) };
        let fault = Fault::at(&tree.span.into(), format!("{name} does not work: {what}"));
        Err(Fault { witness: Some(witness), ..fault }.into())
    }

    /// A case in which the tile may be wrong, and how. Black's turns give the upper bound.
    fn doubt(
        &self,
        fixed: &Position,
        tile: &Tile,
        facts: &Facts,
        start: Start,
        rests: usize,
        sides: &[Side],
    ) -> Option<(Facts, String)> {
        let scene = SymbolicBoard::of(&joined(fixed, &tile.pieces), &[], facts);
        if let Some(case) = scene.cases(facts, &tile.entry, !Contents::EMPTY).next() {
            return Some((case, "its entry is not empty".into()));
        }
        let scene = scene.with(Rc::new(Layer::writing(&[(&tile.entry, KING.into())], facts)));
        let local = Local { tile, prover: self.prover, culprit: RefCell::default() };
        if sides.contains(&Side::Black)
            && let Some(case) = local.outlasts(&scene, facts, start, rests).pop()
        {
            let culprit = local.culprit.take();
            let culprit = culprit.map(|(case, motion)| example_move(&case, &motion, self.setting));
            let after = culprit.unwrap_or("stopping on the entry".into());
            return Some((case, format!("Black lasts too long after {after}")));
        }
        let mut ways: Vec<_> = self.tree.ways(tile).ok()?.into_iter().map(Some).collect();
        ways.extend((ways.is_empty() && start != Start::InJump).then_some(None));
        let mut doubts = ways
            .iter()
            .flat_map(|way| falls_short(tile, &scene, facts, start, rests, way.as_deref()));
        let what = match rests {
            0 => "Black cannot go on to each tile that he needs".into(),
            _ => format!("Black cannot make Red wait for {rests} of her moves and then go on"),
        };
        Some((doubts.next()?, what))
    }

    /// What the rule leaves unshown.
    pub fn ledger(&self) -> Vec<OpenTurn> {
        let open = |side, uncovered: [&str; 2]| OpenTurn {
            site: self.tree.span.into(),
            side,
            uncovered: uncovered.map(String::from).into(),
            movers: Vec::new(),
            item: None,
            assume: None,
            threats: Vec::new(),
        };
        let black = [
            "that lanes never meet: no piece of another tile stands on or by a square that is used in this one",
            "that Red's waiting moves never run out, and leave each tile as it was tried",
        ];
        let red = [
            "that lanes never meet, so that Red has no other capture and Black's way is free",
            "Red's moves in tiles other than the king's, and what her earlier moves have changed",
        ];
        vec![open(Side::White, red), open(Side::Black, black)]
    }
}

/// The search for an upper bound within one tile.
struct Local<'a> {
    tile: &'a Tile,
    prover: &'a Prover<'a>,
    culprit: RefCell<Option<(Facts, SymbolicMove)>>,
}

impl Local<'_> {
    /// The cases in which Black may do better than to be taken or to enter a child, with Red
    /// waiting at most `rests` times.
    fn outlasts(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        start: Start,
        rests: usize,
    ) -> Vec<Facts> {
        if start == Start::ToMove(Side::White) {
            let cases =
                self.prover.doubts(scene, facts, Side::White, &Goal::AtMost(Formula::finite(1)), 1);
            let Some(rests) = rests.checked_sub(1) else { return cases };
            let waits = |case: &Facts| {
                case.exists(scene.moves(case, Side::White), |case, motion| {
                    let flaws = scene.flaws(case, motion, Contents::ANY).into_iter().map(|it| it.0);
                    let after = scene.after(case, motion);
                    flaws.chain(self.outlasts(&after, case, Start::ToMove(Side::Black), rests))
                })
            };
            return cases.iter().flat_map(waits).collect();
        }
        let stops = match start {
            Start::InJump if scene.game.must_continue() => scene.without_hop(facts, Side::Black),
            Start::InJump => vec![facts.clone()],
            Start::ToMove(_) => Vec::new(),
        };
        let stop = |scene: &SymbolicBoard, case: &Facts| {
            self.outlasts(scene, case, Start::ToMove(Side::White), rests)
        };
        let moves = options(scene, facts, start).flat_map(|(case, motion)| {
            let exits = self.tile.children.iter().filter_map(|child| enters(&motion, child));
            let (cases, after) = (case.minus_all(exits), scene.after(&case, &motion));
            let doubts: Vec<_> = match motion.is_listed() {
                true => cases.iter().flat_map(|case| stop(&after, case)).collect(),
                false => cases,
            };
            if let Some(doubt) = doubts.first() {
                self.culprit.replace(Some((doubt.clone(), motion)));
            }
            doubts
        });
        facts.project_union(stops.iter().flat_map(|case| stop(scene, case)).chain(moves))
    }
}

/// Black's moves. In a jump he can only jump on.
pub fn options<'a>(
    scene: &'a SymbolicBoard,
    facts: &Facts,
    start: Start,
) -> impl Iterator<Item = (Facts, SymbolicMove)> + use<'a> {
    scene
        .moves(facts, Side::Black)
        .filter(move |(_, motion)| start != Start::InJump || is_jump(motion))
}

/// The generator writes a step with a constant length.
pub fn is_jump(motion: &SymbolicMove) -> bool {
    let across = &motion.to.0[0] - &motion.from.0[0];
    !(motion.route.is_plain() && across.as_constant().is_some_and(Int::is_unit))
}

/// That the move is a jump of the king onto a child's entry.
pub fn enters(motion: &SymbolicMove, child: &Child) -> Option<[Constraint; 3]> {
    let may = motion.piece() == KING && is_jump(motion) && motion.route.finish == Finish::Lands;
    may.then(|| motion.to.equals(&child.entry))
}

/// The cases in which Black may be unable to make Red move `rests` times, whatever she plays, and
/// then to enter one of the children. With none to enter, any move will do.
fn falls_short(
    tile: &Tile,
    scene: &SymbolicBoard,
    facts: &Facts,
    start: Start,
    rests: usize,
    children: Option<&[&Child]>,
) -> Vec<Facts> {
    if start == Start::ToMove(Side::White) {
        return facts.project_union(scene.moves(facts, Side::White).flat_map(|(case, motion)| {
            let after = scene.after(&case, &motion);
            falls_short(tile, &after, &case, Start::ToMove(Side::Black), rests - 1, children)
        }));
    }
    facts.exists(options(scene, facts, start), |case, motion| {
        let mut doubts = match children {
            _ if rests > 0 => falls_short(
                tile,
                &scene.after(case, motion),
                case,
                Start::ToMove(Side::White),
                rests,
                children,
            ),
            Some(children) => case.minus_all(children.iter().filter_map(|it| enters(motion, it))),
            None => Vec::new(),
        };
        if rests > 0 {
            // A child's entry is no place to rest: its own pieces are not on this board.
            let entries = tile.children.iter().filter_map(|child| enters(motion, child));
            doubts.extend(entries.filter_map(|same| case.and(same)));
        }
        if !doubts.iter().any(|doubt| doubt.is_all_of(case)) {
            doubts.extend(scene.flaws(case, motion, Contents::ANY).into_iter().map(|it| it.0));
        }
        doubts
    })
}
