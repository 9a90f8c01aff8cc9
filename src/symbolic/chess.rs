//! Chess on a symbolic board: what may be wrong with a move, and all the moves that there may be.

use super::attack::{Approach, between};
use super::board::king;
use super::variant::{Cases, Moves, Variant};
use super::{Flaw, Found, Layer, SymbolicBoard, SymbolicMove};
use crate::arith::{Constraint, Facts, Linear};
use crate::board::{Contents, Game, Movement, Piece, Role, Side, Step, SymbolicSquare};

impl SymbolicMove {
    /// That the move is made by this movement.
    fn shape(&self, movement: &Movement) -> Vec<Constraint> {
        let (gap, by) = self.gap(movement.step);
        if movement.slides && by > 1 {
            let each = self.to.0.iter().zip(&self.from.0).zip(movement.step.0);
            let on_line =
                each.map(|((to, from), step)| Constraint::equal((to - from) * by, &gap * step));
            let whole =
                [Constraint::at_least(&gap, 1), Constraint::multiple(gap.clone(), &by.into())];
            return on_line.chain(whole).collect();
        }
        let distance = if movement.slides { gap } else { 1.into() };
        let on_line = self.from.along(movement.step, &distance).equals(&self.to);
        on_line.into_iter().chain([Constraint::at_least(&distance, 1)]).collect()
    }

    /// How far it goes along the axis on which a step goes least, and how far the step goes.
    fn gap(&self, Step(step): Step) -> (Linear, i64) {
        let axis = (0..3).filter(|it| step[*it] != 0).min_by_key(|it| step[*it].abs()).unwrap_or(0);
        ((&self.to.0[axis] - &self.from.0[axis]) * step[axis].signum(), step[axis].abs())
    }

    /// The case in which it is made by this movement, and its number of steps.
    fn follows(&self, facts: &Facts, movement: &Movement) -> Option<(Facts, Linear)> {
        let mut case = facts.and(self.shape(movement))?;
        let distance = match self.gap(movement.step) {
            _ if !movement.slides => 1.into(),
            (gap, 1) => gap,
            (gap, by) => {
                let distance = case.invent();
                case = case.assuming([Constraint::equal(distance * by, gap)]);
                distance.into()
            }
        };
        Some((case, distance))
    }
}

/// What a piece may end on by a movement. A king is never taken.
fn targets(side: Side, movement: &Movement) -> Contents {
    let only_if = |allowed, contents| if allowed { contents } else { Contents::NONE };
    only_if(movement.quiet, Contents::EMPTY)
        | only_if(movement.captures, Contents::side(!side) & !king(!side))
}

pub struct Chess;

impl Variant for Chess {
    fn layer(&self, _: Game, facts: &Facts, motion: &SymbolicMove) -> Layer {
        Layer::writing(
            &[(&motion.from, Contents::EMPTY), (&motion.to, motion.piece().into())],
            facts,
        )
    }

    fn flaws(
        &self,
        board: &SymbolicBoard,
        facts: &Facts,
        motion: &SymbolicMove,
        expected: Contents,
    ) -> Vec<(Facts, Flaw)> {
        let absent = board.cases(facts, &motion.from, !Contents::from(motion.piece()));
        let mut flaws: Vec<_> = absent.map(|case| (case, Flaw::NoPiece)).collect();
        let mut shapes = Vec::new();
        for movement in board.game.movements(motion.piece()) {
            let Some((case, distance)) = motion.follows(facts, movement) else { continue };
            let blockers = board.blockers(&case, &motion.from, movement.step, &distance);
            let blocked =
                blockers.flat_map(|found| board.with_no_other_way(found.facts, motion, movement));
            flaws.extend(blocked.map(|case| (case, Flaw::Blocked)));
            let wrong =
                board.cases(&case, &motion.to, !(expected & targets(motion.side, movement)));
            flaws.extend(wrong.map(|case| (case, Flaw::Target)));
            shapes.push(motion.shape(movement));
        }
        flaws.extend(facts.minus_all(shapes).into_iter().map(|case| (case, Flaw::Shape)));
        let checks = board.after(facts, motion).checks(facts, motion.side);
        flaws.extend(checks.into_iter().map(|check| (check.piece.facts, Flaw::KingAttacked)));
        flaws
    }

    fn allows(&self, board: &SymbolicBoard, facts: &Facts, motion: &SymbolicMove) -> Vec<Facts> {
        let mut cases = Vec::new();
        for movement in board.game.movements(motion.piece()) {
            let Some((case, distance)) = motion.follows(facts, movement) else { continue };
            let present = board.cases(&case, &motion.from, motion.piece().into());
            let open = present
                .flat_map(|case| board.cases(&case, &motion.to, targets(motion.side, movement)));
            cases.extend(
                open.flat_map(|case| board.clear(&case, &motion.from, movement.step, &distance)),
            );
        }
        facts.project_union(cases)
    }

    fn moves<'a>(&self, board: &'a SymbolicBoard, facts: &Facts, side: Side) -> Moves<'a> {
        let checks = board.checks(facts, side);
        let calm =
            if checks.is_empty() { vec![facts.clone()] } else { board.not_in_check(facts, side) };
        let free = calm.into_iter().flat_map(move |case| {
            let may_pin = board.kings(&case, side).iter().any(|king| {
                let enemies = Contents::side(!side);
                !board
                    .approaches(
                        &king.facts,
                        &king.point,
                        enemies,
                        |movement| movement.slides,
                        false,
                    )
                    .is_empty()
            });
            let reaches =
                board.all(&case, Contents::side(side)).flat_map(move |found| board.reaches(found));
            reaches.flat_map(move |(case, motion)| match may_pin || motion.role == Role::KING {
                true => board.legal(case, motion),
                false => vec![(case, motion)],
            })
        });
        Box::new(checks.into_iter().flat_map(move |check| board.evasions(check, side)).chain(free))
    }

    fn loses_if_stuck(&self, board: &SymbolicBoard, facts: &Facts, side: Side) -> Vec<Facts> {
        board.checks(facts, side).into_iter().map(|check| check.piece.facts).collect()
    }

    fn draws_if_stuck(&self, board: &SymbolicBoard, facts: &Facts, side: Side) -> Vec<Facts> {
        board.not_in_check(facts, side)
    }

    fn escapes<'a>(&self, board: &'a SymbolicBoard, facts: &Facts, side: Side) -> Cases<'a> {
        let checks = board.checks(facts, side).into_iter();
        Box::new(checks.flat_map(move |check| board.evasions(check, side)).map(|(case, _)| case))
    }
}

impl SymbolicBoard {
    /// The parts of a case in which no other movement of a fairy piece surely gets to the same square.
    fn with_no_other_way(
        &self,
        case: Facts,
        motion: &SymbolicMove,
        blocked: &Movement,
    ) -> Vec<Facts> {
        let (Step(own), all) = (blocked.step, self.game.movements(motion.piece()));
        let is_along = |other: &&Movement| {
            let Step(step) = other.step;
            let is_parallel = (0..3).all(|a| (0..a).all(|b| own[a] * step[b] == own[b] * step[a]));
            step != own && is_parallel && step.map(i64::signum) == own.map(i64::signum)
        };
        all.iter().filter(is_along).fold(vec![case], |cases, other| {
            let parts = |case: &Facts| {
                let mut parts = case.minus_all(vec![motion.shape(other)]);
                if let Some((case, distance)) = motion.follows(case, other) {
                    let blockers = self.blockers(&case, &motion.from, other.step, &distance);
                    parts.extend(blockers.map(|found| found.facts));
                }
                parts
            };
            cases.iter().flat_map(parts).collect()
        })
    }

    /// The move, in the cases in which it may leave its own king safe.
    fn legal(&self, facts: Facts, motion: SymbolicMove) -> Vec<(Facts, SymbolicMove)> {
        let cases = self.after(&facts, &motion).not_in_check(&facts, motion.side);
        cases.into_iter().map(|case| (case, motion.clone())).collect()
    }

    /// The moves of a piece, with no thought for its king.
    pub fn reaches(&self, found: Found) -> impl Iterator<Item = (Facts, SymbolicMove)> {
        let ways = sided(self.game, found.contents).flat_map(move |(side, role)| {
            self.game
                .movements(Piece::Of(side, role))
                .iter()
                .map(move |movement| (side, role, movement))
        });
        ways.flat_map(move |(side, role, movement)| {
            let from = found.point.clone();
            let ends = self.ends(&found.facts, &from, movement, targets(side, movement));
            ends.into_iter()
                .map(move |(case, to)| (case, SymbolicMove::new(side, role, from.clone(), to)))
        })
    }

    /// Where a movement may lead from a square.
    fn ends(
        &self,
        facts: &Facts,
        from: &SymbolicSquare,
        movement: &Movement,
        targets: Contents,
    ) -> Vec<(Facts, SymbolicSquare)> {
        let next = from.along(movement.step, 1);
        if !movement.slides && facts.meter().is_spent() {
            // Any answer that holds every move will do, and a search stops at the next one.
            return vec![(facts.clone(), next)];
        } else if !movement.slides || self.is_occupied(facts, &next) {
            let cases = facts.project_union(self.cases(facts, &next, targets));
            return cases.into_iter().map(|case| (case, next.clone())).collect();
        }
        let mut facts = facts.clone();
        let distance = Linear::from(facts.invent());
        let facts = facts.assuming([Constraint::at_least(&distance, 1)]);
        let to = from.along(movement.step, &distance);
        let quiet = self.clear(&facts, from, movement.step, &(&distance + 1));
        let mut ends: Vec<_> = quiet.into_iter().map(|case| (case, to.clone())).collect();
        for victim in self.find(&facts, &to, targets & !Contents::EMPTY) {
            let cases = self.clear(&victim.facts, from, movement.step, &distance);
            ends.extend(cases.into_iter().map(|case| (case, victim.point.clone())));
        }
        ends
    }

    /// The legal answers to a check: the king moves, or another piece takes or blocks.
    fn evasions(&self, check: Approach, side: Side) -> impl Iterator<Item = (Facts, SymbolicMove)> {
        let Approach { piece: attacker, target, step, distance } = check;
        let flights =
            Found { facts: attacker.facts.clone(), point: target.clone(), contents: king(side) };
        let others = Contents::side(side) & !king(side);
        let block =
            between(&attacker.facts, &target, step, &distance).map(|(case, to)| (case, to, false));
        let squares = [(attacker.facts, attacker.point, true)].into_iter().chain(block);
        let defences = squares.flat_map(move |(case, to, takes)| {
            self.approaches(
                &case,
                &to,
                others,
                |movement| if takes { movement.captures } else { movement.quiet },
                true,
            )
        });
        let defences = defences.flat_map(|way| self.unblocked(way)).flat_map(
            |Approach { piece, target, .. }| {
                sided(self.game, piece.contents).map(move |(side, role)| {
                    (
                        piece.facts.clone(),
                        SymbolicMove::new(side, role, piece.point.clone(), target.clone()),
                    )
                })
            },
        );
        self.reaches(flights).chain(defences).flat_map(|(case, motion)| self.legal(case, motion))
    }
}

fn sided(game: Game, contents: Contents) -> impl Iterator<Item = (Side, Role)> {
    contents.pieces(game.roles()).filter_map(|piece| piece.side().zip(piece.role()))
}
