//! Lemmas on regions: that the pieces in one cannot move, cannot leave it, or cannot get to another.

use crate::arith::{Answer, Assignment, Constraint, Facts, solve};
use crate::board::{Contents, Finish, Move, Region, Side, Square};
use crate::board::{Family, Piece, Position};
use crate::certify::{Action, Plan, Strategy};
use crate::claim::{Fault, Setting, Site, Witness, example_move};
use crate::reach::{Enclosure, Event, Flood, Way, corners, landmarks};
use crate::rules::Board;
use crate::symbolic::{Layer, SymbolicBoard, SymbolicMove};

/// The doubtful moves that are tried in search of one that surely breaks a lemma.
const TRIED: usize = 50;
/// The steps of the search for a way out of an enclosure.
const ROUTE_STEPS: u64 = 500_000;

/// The positions of a lemma. Each method says why its statement is not shown, if it is not.
pub struct Regions<'a> {
    pub site: &'a Site,
    pub setting: &'a Setting,
    pub board: &'a SymbolicBoard,
    pub facts: &'a Facts,
}

impl Regions<'_> {
    pub fn locks(&self, regions: &[Region]) -> Option<Fault> {
        surest(self.moves().filter_map(|(case, motion)| {
            let case = regions.iter().find_map(|region| case.and(region.holding(&motion.from)))?;
            let breaks =
                |values: &Assignment, play: &Move| holds(regions, values, &play.from) == Some(true);
            Some(self.fault(&case, &motion, "a piece in the region", breaks))
        }))
    }

    pub fn confines(&self, pieces: Contents, regions: &[Region]) -> Option<Fault> {
        let pattern = Layer::filling(self.setting.regions(), self.facts);
        surest(self.moves().flat_map(|(case, motion)| {
            let escape = leaves(&case, &motion, pieces, regions).map(|case| {
                self.fault(&case, &motion, "a piece that leaves the region", |values, play| {
                    [&play.from, &play.to].map(|at| holds(regions, values, at))
                        == [Some(true), Some(false)]
                })
            });
            // The witness has only the pieces that must be there, so any move takes one from its place.
            let stray =
                self.board.after(&case, &motion).strays(&case, &pattern).pop().map(|case| {
                    self.fault(
                        &case,
                        &motion,
                        "a piece that leaves the lemma's positions",
                        |_, play| play.from != play.to,
                    )
                });
            escape.into_iter().chain(stray)
        }))
    }

    /// The enclosure that shows it.
    pub fn seals(&self, piece: Piece, from: &[Region], to: &[Region]) -> Result<Enclosure, Fault> {
        let (setting, fault) = (self.setting, |verb| {
            Fault::at(self.site, format!("there {verb} a way out for a {piece}"))
        });
        if let Some(witness) = self.way_out(piece, from, to) {
            return Err(Fault { witness: Some(witness), ..fault("is") });
        }
        let enclosure =
            Enclosure::find(&setting.position, &setting.loose, piece, [from, to], self.facts);
        enclosure.ok_or_else(|| {
            fault("may be")
                .note("none is found for the smallest parameters, with loose squares left empty")
        })
    }

    /// A route from one of the first squares of `from`, for the smallest parameters.
    fn way_out(&self, piece: Piece, from: &[Region], to: &[Region]) -> Option<Witness> {
        let setting = self.setting;
        let values = self.facts.example(&setting.parameters)?;
        setting.loose.iter().all(|(contents, _)| contents.meets(Contents::EMPTY)).then_some(())?;
        let start = Position { turn: piece.side()?, ..setting.position.instantiate(&values) };
        let [sources, targets] = [from, to].map(|regions| {
            let families =
                regions.iter().map(|region| Family { piece, region: region.clone() }).collect();
            let squares = start.with(Vec::new(), families).instantiate(&values);
            let singles = squares.pieces.iter().map(|(at, _)| at.clone());
            singles.chain(corners(&squares).members).collect::<Vec<_>>()
        });
        let board = Board::new(&start).ok()?;
        let marks = [&landmarks(&start, &corners(&start))[..], &sources, &targets].concat();
        let mut flood = Flood::new(&board, piece, Way::Forwards, &marks, &|_| true, ROUTE_STEPS);
        sources.into_iter().for_each(|square| flood.start_from(square));
        let end = flood.find_map(|event| match event {
            Event::Arrives(at) if holds(to, &values, &at) == Some(true) => Some(at),
            _ => None,
        })?;
        let trial = flood.route(&end);
        let squares = vec![end, trial.first()?.from.clone()];
        Some(Witness { trial, squares, ..Witness::at_start(setting, &values, start) })
    }

    /// The strategy for a lemma that is shown, with this side to move. One that locks needs no moves.
    pub fn strategy(&self, side: Side, lists_moves: bool) -> Strategy {
        let plan = |case: &Facts| {
            let moves = lists_moves.then(|| self.board.moves(case, side)).into_iter().flatten();
            let reply =
                |(it, motion)| Plan::in_case(case, &it, Action::Move(Box::new(motion), Vec::new()));
            Plan::in_case(self.facts, case, Action::Every(None, moves.map(reply).collect()))
        };
        self.board.not_in_check(self.facts, !side).iter().map(plan).collect()
    }

    /// The moves of either side, where the other is not in check.
    fn moves(&self) -> impl Iterator<Item = (Facts, SymbolicMove)> {
        Side::BOTH.into_iter().flat_map(move |side| {
            let legal = self.board.not_in_check(self.facts, !side).into_iter();
            legal.flat_map(move |case| self.board.moves(&case, side))
        })
    }

    /// The fault for a move that the lemma rules out. The move is its witness if it `breaks` the
    /// lemma and can be played on the concrete board, with loose squares left empty.
    fn fault(
        &self,
        facts: &Facts,
        motion: &SymbolicMove,
        what: &str,
        breaks: impl Fn(&Assignment, &Move) -> bool,
    ) -> Fault {
        let setting = self.setting;
        let witness = || {
            let values = facts.example(&setting.parameters)?;
            let mut start = setting.position.instantiate(&values);
            start.turn = motion.side;
            let (play, mut board) = (motion.evaluate(&values), Board::new(&start).ok()?);
            let is_member =
                setting.loose.iter().all(|(contents, _)| contents.meets(Contents::EMPTY));
            let plays = board.get(&play.from) == Some(motion.piece())
                && !board.in_check(!motion.side)
                && board.is_legal(&play);

            (is_member && plays && breaks(&values, &play)).then(|| Witness {
                squares: vec![play.from.clone(), play.to.clone()],
                faulty: Some(play),
                ..Witness::at_start(setting, &values, start)
            })
        };
        let witness = witness();
        let verb = if witness.is_some() { "is" } else { "may be" };
        let fault = Fault::at(self.site, format!("there {verb} a move of {what}"));
        Fault { witness, ..fault.note(example_move(facts, motion, setting)) }
    }
}

/// The first fault that has a witness, or else the first.
fn surest(faults: impl Iterator<Item = Fault>) -> Option<Fault> {
    let mut faults = faults.take(TRIED);
    let first = faults.next()?;
    first
        .witness
        .is_none()
        .then(|| faults.find(|it| it.witness.is_some()))
        .flatten()
        .or(Some(first))
}

/// Whether one of the regions holds the square, if the solver can tell.
fn holds(regions: &[Region], values: &Assignment, square: &Square) -> Option<bool> {
    regions.iter().try_fold(false, |found, region| {
        let region = region.substitute(&|var| Some(values.get(var).into()));
        match solve(&region.holding(&square.into())) {
            Answer::Solution(_) => Some(true),
            Answer::Impossible => Some(found),
            Answer::Unknown => None,
        }
    })
}

/// A case in which the move may take one of the pieces from inside the regions to outside.
fn leaves(
    facts: &Facts,
    motion: &SymbolicMove,
    pieces: Contents,
    regions: &[Region],
) -> Option<Facts> {
    let inside = |region: &Region| {
        facts.meter().project(&region.holding(&motion.to), |v| region.indices.contains(&v))
    };
    let stays: Vec<Vec<Constraint>> = regions.iter().filter_map(inside).flatten().collect();
    let starts = regions
        .iter()
        .filter(|_| pieces.meets(motion.piece().into()) && motion.route.finish != Finish::Endless);
    starts
        .filter_map(|region| facts.and(region.holding(&motion.from)))
        .find_map(|case| case.minus_all(&stays).pop())
}
