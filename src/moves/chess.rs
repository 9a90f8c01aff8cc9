//! The legal moves in chess.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::list::{FUEL, MOVES, MoveFamily, Moves, PIECES, Status, squares};
use crate::arith::{Answer, Constraint, Facts, Int, Linear, Meter, Var, solve};
use crate::board::{
    Contents, Family, Move, Piece, Position, Region, Route, Square, SymbolicSquare, TooHard,
};
use crate::rules::{Board, Ray, Stretch};
use crate::symbolic::{Found, SymbolicBoard};

pub fn legal_moves(position: &Position, longest: usize) -> Result<Moves, TooHard> {
    let mut board = Board::new(position)?;
    let mut moves = Moves::default();
    let is_check = board.in_check(position.turn);
    if board.has_lost_otherwise() {
        return Ok(Moves { status: Status::Lost, ..moves });
    } else if is_check && !board.is_special() {
        moves.singles.extend(board.evasions()?);
        moves.status = if moves.singles.is_empty() { Status::Checkmate } else { Status::Check };
        return Ok(moves);
    }
    let is_own = |piece: Piece| piece.side() == Some(position.turn);
    let mut pieces: Vec<_> =
        position.pieces.iter().filter(|(_, piece)| is_own(*piece)).cloned().collect();
    let mut endless = Vec::new();
    for family in position.families.iter().filter(|family| is_own(family.piece)) {
        match squares(family.region.clone(), PIECES) {
            Some(squares) => pieces.extend(squares.into_iter().map(|at| (at, family.piece))),
            None => endless.push(family),
        }
    }
    if board.is_special() {
        (pieces, endless) = (board.army(position.turn)?, Vec::new());
    }
    let mut rays = Vec::new();
    for (from, piece) in pieces {
        rays.extend(board.legal_stretches(&from, piece)?.into_iter().map(|ray| (piece, ray)));
        if rays.len() > MOVES {
            return Err(TooHard(format!(
                "there are more than {MOVES} moves to list, which is a fixed limit"
            )));
        }
    }
    moves.add_rays(rays, longest);
    if !endless.is_empty() {
        let facts = Facts::new(Rc::new(Meter::new(FUEL)));
        let scene = SymbolicBoard::of(position, &[], &facts);
        for family in endless {
            moves.add_family(&scene, &facts, family, longest)?;
        }
    }
    moves.status = match (moves.is_empty(), is_check) {
        (true, true) => Status::Checkmate,
        (true, false) => Status::Stalemate,
        _ if board.is_out_of_moves() => {
            return Ok(Moves { status: Status::Drawn, ..Moves::default() });
        }
        (false, true) => Status::Check,
        (false, false) => Status::Normal,
    };
    Ok(moves)
}

impl Moves {
    /// Lists the rays of up to `longest` squares, or of fewer if that would make too many moves.
    fn add_rays(&mut self, rays: Vec<(Piece, Stretch)>, longest: usize) {
        let length =
            |ray: &Stretch| ray.size().as_ref().and_then(Int::to_usize).unwrap_or(usize::MAX);
        let entries = |longest: usize| {
            let each = rays
                .iter()
                .map(|(_, ray)| Some(length(ray)).filter(|it| *it <= longest).unwrap_or(1));
            each.fold(0, usize::saturating_add)
        };
        let mut longest = longest.max(1);
        while entries(longest) > MOVES {
            longest /= 2;
        }
        let (short, long): (Vec<_>, Vec<_>) =
            rays.into_iter().partition(|(_, ray)| length(ray) <= longest);
        // A fairy piece may leap to a square that it also rides to.
        let mut rides = BTreeMap::<&Square, Vec<&Stretch>>::new();
        long.iter().for_each(|(_, it)| rides.entry(&it.ray.from).or_default().push(it));
        let is_in_family =
            |play: &Move| rides.get(&play.from).into_iter().flatten().any(|it| it.holds(play));
        let singles = short.iter().flat_map(|(_, ray)| ray.moves());
        self.singles = singles.filter(|play| !is_in_family(play)).collect();
        for (piece, Stretch { ray: Ray { from, step, length, primes }, first, stride, .. }) in long
        {
            let (steps, point) = (Var::FIRST_NAMED, SymbolicSquare::from(&from));
            let mut constraints = vec![Constraint::at_least(steps, first.clone())];
            constraints.extend(length.map(|length| Constraint::at_most(steps, length)));
            let in_step =
                Constraint::multiple(Linear::from(steps) - Linear::from(first), &stride.into());
            constraints.extend((stride > 1).then_some(in_step));
            let to = point.along(step, steps);
            let from = Region { point, indices: vec![steps], constraints };
            self.families.insert(MoveFamily { piece, from, to, route: Route::default(), primes });
        }
    }

    fn add_family(
        &mut self,
        scene: &SymbolicBoard,
        facts: &Facts,
        family: &Family,
        longest: usize,
    ) -> Result<(), TooHard> {
        let Family { piece, region } = family;
        let too_hard =
            || TooHard(format!("the moves of a family of {piece}s are too intricate to list"));
        let mut members = facts.clone();
        let fresh: Vec<_> = region.indices.iter().map(|index| (*index, members.invent())).collect();
        let rename =
            |var| fresh.iter().find(|(old, _)| *old == var).map(|(_, new)| Linear::from(*new));
        let members =
            members.assuming(region.constraints.iter().map(|row| row.substitute(&rename)));
        let found = Found {
            facts: members,
            point: region.point.substitute(&rename),
            contents: (*piece).into(),
        };
        for (case, motion) in scene.reaches(found) {
            for case in scene.after(&case, &motion).not_in_check(&case, motion.side) {
                // The scene may offer too much, so each case is confirmed.
                if !scene.flaws(&case, &motion, Contents::ANY).is_empty() {
                    return Err(too_hard());
                }
                let constraints = case.since(facts);
                match solve(&constraints) {
                    Answer::Solution(_) => {
                        let family = MoveFamily::of(&motion, constraints);
                        self.add_listed(family.ok_or_else(too_hard)?, longest);
                    }
                    Answer::Impossible => {}
                    Answer::Unknown => return Err(too_hard()),
                }
            }
        }
        Ok(())
    }

    /// Adds a family, as single moves as far as they are few.
    fn add_listed(&mut self, family: MoveFamily, longest: usize) {
        let Some(movers) = squares(family.from.clone(), longest) else {
            self.families.insert(family);
            return;
        };
        for from in movers {
            let point = SymbolicSquare::from(&from);
            let (piece, rows) = (family.piece, family.from.holding(&point));
            let Some(one) = MoveFamily::new(piece, &point, &family.to, &family.route, rows) else {
                continue;
            };
            match squares(Region { point: one.to.clone(), ..one.from.clone() }, longest.max(1)) {
                Some(ends) => {
                    self.singles.extend(ends.into_iter().map(|to| Move::new(from.clone(), to)))
                }
                None => drop(self.families.insert(one)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Role, Side, Square};
    use crate::rules::tests::{bordered, endless, position};

    #[test]
    fn agrees_with_shakmaty_inside_a_border() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..1000 {
            let (position, expected) = bordered(&mut rng);
            let moves = legal_moves(&position, 10).expect("a plain position");
            assert!(
                moves.families.is_empty() && moves.singles.into_iter().eq(expected),
                "{position:?}"
            );
        }
    }

    #[test]
    fn an_endless_file_of_pawns_is_stalemate() {
        let mut start = position(Side::White, "K20,-10|r19,-50|r21,-50|r50,-9|r50,-11|k40,-40");
        start.families.push(endless('P', |n| SymbolicSquare::new(0, n)));
        assert_eq!(legal_moves(&start, 10).map(|moves| moves.status), Ok(Status::Stalemate));
        start.pieces.push((Square::new(1, 1_000_000), Piece::Of(Side::Black, Role::KNIGHT)));
        let moves = legal_moves(&start, 10).expect("a plain position");
        assert!(
            moves.families.is_empty()
                && moves.singles.iter().map(Move::to_string).eq(["0,999999>1,1000000"])
        );
    }

    #[test]
    fn families_hold_exactly_the_moves_that_the_referee_allows() {
        let (mut rng, mut from_families) = (fastrand::Rng::with_seed(8), 0);
        for _ in 0..60 {
            let mut start = position(
                Side::White,
                &format!("K{},1|k9,-9|r1,{}|b-1,-3", rng.i64(-2..2) * 2 + 1, 2 * rng.i64(1..4) + 1),
            );
            for (y, letters) in [(0, *b"PRBNQ"), (2, *b"Ppnr#")] {
                let (x, dx, dy) = (2 * rng.i64(-2..2), 2 * rng.i64(1..3), 4 * rng.i64(-1..=1));
                let letter = char::from(letters[rng.usize(..5)]);
                start
                    .families
                    .push(endless(letter, |n| SymbolicSquare::new(n * dx + x, n * dy + y)));
            }
            let mut board = Board::new(&start).expect("a plain position");
            if board.in_check(Side::Black) {
                continue;
            }
            let moves = legal_moves(&start, 3).expect("a plain position");
            let near = || (-6..7i64).flat_map(|x| (-6..7i64).map(move |y| Square::new(x, y)));
            let movers: Vec<_> = near()
                .filter(|at| board.get(at).and_then(Piece::side) == Some(Side::White))
                .collect();
            for play in movers.iter().flat_map(|from| near().map(|to| Move::new(from.clone(), to)))
            {
                let holds = |family: &MoveFamily| {
                    let mut rows = family.from.holding(&SymbolicSquare::from(&play.from));
                    rows.extend(family.to.equals(&SymbolicSquare::from(&play.to)));
                    solve(&rows) != Answer::Impossible
                };
                let in_family = moves.families.iter().any(holds);
                from_families += usize::from(in_family);
                assert_eq!(
                    in_family || moves.singles.contains(&play),
                    board.is_legal(&play),
                    "{play} in {start:?}"
                );
            }
        }
        assert!(from_families > 500, "{from_families}");
    }
}
