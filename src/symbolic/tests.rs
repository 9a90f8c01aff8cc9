//! The stack of layers against a plain board.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{SymbolicBoard, SymbolicMove};
use crate::arith::{Facts, Meter};
use crate::board::{Contents, Finish, Game, Piece, Position, Role, Side, Square, SymbolicSquare};

#[test]
fn a_compacted_scene_holds_exactly_what_the_moves_left() {
    let (mut rng, facts) = (fastrand::Rng::with_seed(1), Facts::new(Rc::new(Meter::new(u64::MAX))));
    let squares: Vec<_> = (0..144).map(|at| Square::new(at / 12, at % 12)).collect();
    let man = |at: usize| Piece::Of(Side::BOTH[at % 2], [Role::ROOK, Role::PAWN][at / 2 % 2]);
    let pieces: Vec<_> = (0..100).map(|at| (squares[at].clone(), man(at))).collect();
    let mut board: BTreeMap<_, _> = pieces.iter().cloned().collect();
    let start = Position::new(Game::CHESS, Side::White, pieces, Vec::new());
    let mut scene = SymbolicBoard::of(&start, &[], &facts);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| &squares[rng.usize(..squares.len())]);
        let Some(&Piece::Of(side, role)) = board.get(from).filter(|_| from != to) else { continue };
        board.remove(from);
        board.insert(to.clone(), Piece::Of(side, role));
        let motion = SymbolicMove::new(side, role, from.into(), to.into());
        scene = scene.after(&facts, &motion).compacted(&facts);
        let listed = scene.all(&facts, !Contents::EMPTY);
        let listed = listed
            .map(|found| found.point.as_square().zip(found.contents.as_piece(Game::CHESS.roles())));
        assert_eq!(listed.collect::<Option<BTreeMap<_, _>>>().as_ref(), Some(&board));
        for square in &squares {
            assert_eq!(scene.glimpse(&facts, square), board.get(square).copied().into());
        }
    }
}

#[test]
fn a_jump_that_is_not_listed_may_change_any_square() {
    let facts = Facts::new(Rc::new(Meter::new(u64::MAX)));
    let [man, king] = [Role::MAN, Role::CROWNED];
    let (far, victim) = (Square::new(77, -31), Piece::Of(Side::White, man));
    let (game, pieces) = (Game::DRAUGHTS, vec![(far.clone(), victim)]);
    let start = Position::new(game, Side::Black, pieces, Vec::new());
    let mut jump =
        SymbolicMove::new(Side::Black, king, SymbolicSquare::new(0, 0), SymbolicSquare::new(2, 2));
    jump.route.finish = Finish::Unlisted;
    let after = SymbolicBoard::of(&start, &[], &facts).after(&facts, &jump);
    assert_eq!(after.glimpse(&facts, &far), Contents::EMPTY | victim.into() | jump.piece().into());
}
