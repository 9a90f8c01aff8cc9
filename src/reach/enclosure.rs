//! A set of squares that a piece cannot leave, on the whole infinite board.
//!
//! The set is a union of *cells*, each a conjunction on the coordinates and the parameters. It holds
//! the piece's start, and one step from any square of it leads into it or onto a square that is
//! surely occupied. A slide is a run of such steps, so by induction the piece stays inside.
//!
//! Cells are added until that holds. Which cells those are decides only whether the set stays small.

use rustc_hash::FxHashMap;

use super::walls::Walls;
use crate::arith::{
    Answer, Assignment, Constraint, Facts, Int, Linear, Relation, Var, prune, solve,
};
use crate::board::{Contents, Game, Piece, Position, Region, Square, Step, SymbolicSquare};

/// How far a cell keeps from the walls that it ignores. The wider margin is tried if the first fails.
const MARGINS: [i64; 2] = [1, 3];
/// The most remainders that a set of squares is split by.
const REMAINDERS: i64 = 2000;

type Conjunction = Vec<Constraint>;

pub struct Enclosure {
    pub cells: Vec<Conjunction>,
    /// All that the piece could take from inside it, and perhaps more.
    pub victims: Contents,
}

impl Enclosure {
    /// An enclosure for a piece that starts on any square of `from`, which holds no square of
    /// `outside`. `None` if none is found within the fuel of `facts`.
    pub fn find(
        position: &Position,
        loose: &[(Contents, Region)],
        piece: Piece,
        [from, outside]: [&[Region]; 2],
        facts: &Facts,
    ) -> Option<Self> {
        let game = position.game;
        let exact = position.all_families().map(|family| (family.piece.into(), family.region));
        // A square that may be empty stops nothing, and neither does a family that is too intricate.
        let sure = exact
            .chain(loose.iter().cloned())
            .filter(|(held, _): &(Contents, _)| !held.meets(Contents::EMPTY));
        let mut unsure = loose.iter().fold(Contents::NONE, |all, (held, _)| all | *held);
        let walls = Walls::new(sure.flat_map(|(held, region)| {
            let cases = conjunctions(game, &region, facts);
            unsure = if cases.is_none() { unsure | held } else { unsure };
            cases.into_iter().flatten().map(move |rows| (held, rows))
        }));
        let all = |regions: &[Region]| {
            let each: Option<Vec<_>> =
                regions.iter().map(|it| conjunctions(game, it, facts)).collect();
            Some(each?.concat())
        };
        let (from, outside) = (all(from)?, all(outside)?);
        MARGINS.into_iter().find_map(|margin| {
            let (squares, cells) = (FxHashMap::default(), from.clone());
            let mut closure = Closure {
                game,
                walls: &walls,
                facts,
                margin,
                cells,
                squares,
                wide: Vec::new(),
                met: unsure,
            };
            closure.close(piece, &outside)?;
            let takes = |it: &Piece| {
                game.movements(piece)
                    .iter()
                    .any(|way| piece.side().is_some_and(|side| way.may_end_on(side, Some(*it))))
            };
            let victims = closure
                .met
                .pieces(game.roles())
                .filter(takes)
                .fold(Contents::NONE, |all, it| all | it.into());
            Some(Self { cells: closure.cells, victims })
        })
    }

    /// Whether it holds the square. The position must have had no parameters.
    pub fn holds(&self, square: &Square) -> bool {
        let values =
            Assignment(Var::AXES.into_iter().zip(square.coordinates().map(Int::clone)).collect());
        self.cells.iter().any(|cell| cell.iter().all(|row| row.holds(&values)))
    }
}

/// The region's squares, by conditions on the coordinates that the game has.
fn conjunctions(game: Game, region: &Region, facts: &Facts) -> Option<Vec<Conjunction>> {
    let flat = |var| Var::AXES[game.dimensions()..].contains(&var).then(|| 0.into());
    let square = SymbolicSquare::anywhere().substitute(&flat);
    facts.meter().project(&region.holding(&square), |var| region.indices.contains(&var))
}

struct Closure<'a> {
    game: Game,
    walls: &'a Walls,
    facts: &'a Facts,
    margin: i64,
    cells: Vec<Conjunction>,
    /// The cells that are one square each, by their values, and the numbers of the others.
    squares: FxHashMap<Vec<Int>, usize>,
    wide: Vec<usize>,
    /// What the walls hold that a capturing step runs into.
    met: Contents,
}

impl Closure<'_> {
    /// Adds cells until no step leaves them. `None` if one meets `outside`, or it is too hard.
    fn close(&mut self, piece: Piece, outside: &[Conjunction]) -> Option<()> {
        let movements = self.game.movements(piece);
        let keeps_colour =
            movements.iter().all(|it| !it.quiet || it.step.0.iter().sum::<i64>() % 2 == 0);
        self.wide.extend(0..self.cells.len());
        for at in 0.. {
            let Some(cell) = self.cells.get(at).cloned() else { break };
            let inside = self.facts.assuming(cell.iter().cloned());
            outside.iter().all(|rows| inside.and(rows.iter().cloned()).is_none()).then_some(())?;
            for movement in movements {
                let mut pending = vec![self.facts.assuming(shifted(&cell, movement.step))];
                while let Some(part) = pending.pop() {
                    self.facts.meter().charge(1 + self.walls.all.len() / 64);
                    let square = match solve(&part.constraints()) {
                        _ if self.facts.meter().is_spent() => return None,
                        Answer::Solution(square) => square,
                        Answer::Impossible => continue,
                        Answer::Unknown => return None,
                    };
                    let known = self.known(&square).map(|at| Ok(self.cells[at].clone()));
                    let is_new = known.is_none();
                    // A pawn's capture leads nowhere, but may meet a piece on a square that is a cell.
                    let known = known.filter(|_| movement.quiet);
                    let rows = match known
                        .unwrap_or_else(|| self.walls.around(&square, self.margin))
                    {
                        Ok(rows) if is_new && movement.quiet => {
                            self.add(rows, &square, keeps_colour)
                        }
                        Ok(rows) => rows,
                        Err(wall) => {
                            let wall = &self.walls.all[wall];
                            self.met =
                                if movement.captures { self.met | wall.contents } else { self.met };
                            wall.rows.clone()
                        }
                    };
                    pending.extend(without(&part, &rows)?);
                }
            }
        }
        Some(())
    }

    fn axes(&self) -> &'static [Var] {
        &Var::AXES[..self.game.dimensions()]
    }

    fn coordinates(&self, square: &Assignment) -> Vec<Int> {
        self.axes().iter().map(|axis| square.get(*axis)).collect()
    }

    /// The number of a cell that holds the square.
    fn known(&self, square: &Assignment) -> Option<usize> {
        let holds = |at: &usize| self.cells[*at].iter().all(|row| row.holds(square));
        let single = self.squares.get(&self.coordinates(square)).copied();
        single.or_else(|| self.wide.iter().rev().copied().find(holds))
    }

    /// Makes a cell of the conditions round a square, in their simplest form, and gives those.
    fn add(
        &mut self,
        mut rows: Conjunction,
        square: &Assignment,
        keeps_colour: bool,
    ) -> Conjunction {
        let sum = self.axes().iter().fold(Linear::default(), |sum, axis| sum + *axis);
        rows.extend(
            keeps_colour.then(|| Constraint::multiple(&sum - sum.evaluate(square), &2.into())),
        );
        let here: Conjunction =
            self.axes().iter().map(|axis| Constraint::equal(*axis, square.get(*axis))).collect();
        let inside = self.facts.assuming(rows.iter().cloned());
        let is_plain = rows.iter().all(|row| row.form().vars().all(|var| var < Var::FIRST_NAMED));
        if is_plain && here.iter().all(|row| inside.implies(row)) {
            self.squares.insert(self.coordinates(square), self.cells.len());
            rows = here;
        } else {
            self.wide.push(self.cells.len());
            prune(&mut rows, |rest, row| !self.facts.assuming(rest.iter().cloned()).implies(row));
        }
        self.cells.push(rows.clone());
        rows
    }
}

/// The squares one step on from those of the cell.
fn shifted(cell: &[Constraint], step: Step) -> impl Iterator<Item = Constraint> {
    let back = move |var: Var| step.0.get(var.0 as usize).map(|by| Linear::from(var) - *by);
    cell.iter().map(move |row| row.substitute(&back))
}

/// Parts that cover what is left of `whole` outside a conjunction. The other remainders are taken
/// one by one, since many negated congruences would swamp the solver.
fn without(whole: &Facts, rows: &[Constraint]) -> Option<Vec<Facts>> {
    let is_congruence = |row: &&Constraint| matches!(row.relation(), Relation::Multiple(_));
    let (congruences, bounds): (Vec<_>, Vec<_>) = rows.iter().partition(is_congruence);
    let (mut parts, mut rest) = (Vec::new(), whole.clone());
    for row in bounds.into_iter().chain(congruences) {
        let Some(part) = rest.and([row.negated()]) else { continue };
        if let Relation::Multiple(modulus) = row.relation() {
            let others = 1..modulus.to_i64().filter(|it| *it <= REMAINDERS)?;
            parts.extend(
                others.filter_map(|by| rest.and([Constraint::multiple(row.form() + by, modulus)])),
            );
        } else {
            parts.push(part);
        }
        rest = rest.assuming([row.clone()]);
    }
    Some(parts)
}
