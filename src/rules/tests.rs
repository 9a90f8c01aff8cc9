//! The referee against shakmaty, and on what no 8×8 board shows.

use shakmaty::{CastlingMode, Chess, FromSetup, Position as _, Setup};

use super::{Board, Illegal};
use crate::arith::{Constraint, Int, Var};
use crate::board::{
    Family, Game, Move, Piece, Position, Region, Role, Side, Square, Step, SymbolicSquare,
};

/// Pieces such as `K0,0|q3,4`.
pub fn position(turn: Side, pieces: &str) -> Position {
    let piece = |text: &str| {
        let letter = text.chars().next().expect("a letter");
        (square(&text[1..]), Piece::from_letter(letter).expect("a piece"))
    };
    let pieces = pieces.split('|').map(piece).collect();
    Position::new(Game::CHESS, turn, pieces, Vec::new())
}

fn square(text: &str) -> Square {
    let mut parts = text.split(',').map(|part| part.parse::<Int>().expect("a number"));
    let mut next = || parts.next().unwrap_or_default();
    Square { x: next(), y: next(), z: next() }
}

pub fn play(text: &str) -> Move {
    let (from, to) = text.split_once('>').expect("a move");
    Move::new(square(from), square(to))
}

/// The piece on `point(n)` for each `n >= 0`.
pub fn endless(letter: char, point: impl Fn(Var) -> SymbolicSquare) -> Family {
    let n = Var::FIRST_NAMED;
    let region =
        Region { point: point(n), indices: vec![n], constraints: vec![Constraint::at_least(n, 0)] };
    Family { piece: Piece::from_letter(letter).expect("a piece"), region }
}

/// A random legal position inside a border of voids, and the legal moves that shakmaty finds.
pub fn bordered(rng: &mut fastrand::Rng) -> (Position, Vec<Move>) {
    let ours = |at: shakmaty::Square| Square::new(i64::from(at.file()), i64::from(at.rank()));
    loop {
        let turn = Side::BOTH[rng.usize(..2)];
        let mut setup = Setup::empty();
        setup.turn = shakmaty::Color::from_white(turn == Side::White);
        let others: Vec<_> =
            (0..rng.usize(..14)).filter_map(|_| rng.choice(*b"PNBRQpnbrq")).collect();
        for letter in others.into_iter().chain(*b"Kk").map(char::from) {
            // Pawns keep off the ranks where they would promote or step twice.
            let at = if "Pp".contains(letter) { rng.u32(16..48) } else { rng.u32(..64) };
            let piece = shakmaty::Piece::from_char(letter).expect("a piece");
            setup.board.set_piece_at(shakmaty::Square::new(at), piece);
        }
        let pieces = (setup.board.iter())
            .map(|(at, piece)| (ours(at), Piece::from_letter(piece.char()).expect("a piece")))
            .collect();
        let Ok(chess) = Chess::from_setup(setup, CastlingMode::Standard) else { continue };
        let mut moves: Vec<_> = (chess.legal_moves().iter())
            .filter_map(|play| Some(Move::new(ours(play.from()?), ours(play.to()))))
            .collect();
        moves.sort();
        let (x, y) = (Var(3), Var(4));
        let (low, high) = (|var| Constraint::less(var, 0), |var| Constraint::less(7, var));
        let outside = [
            vec![low(x)],
            vec![high(x)],
            vec![low(x).negated(), high(x).negated(), low(y)],
            vec![low(x).negated(), high(x).negated(), high(y)],
        ];
        let void = |constraints| Family {
            piece: Piece::Void,
            region: Region { point: SymbolicSquare::new(x, y), indices: vec![x, y], constraints },
        };
        let families = outside.map(void).into();
        return (Position::new(Game::CHESS, turn, pieces, families), moves);
    }
}

fn board(position: &Position) -> Board {
    Board::new(position).expect("a plain position")
}

fn around() -> impl Iterator<Item = Square> {
    (-2..10i64).flat_map(|x| (-2..10i64).map(move |y| Square::new(x, y)))
}

fn legal_moves(board: &mut Board) -> Vec<Move> {
    let own = |at: &Square| board.get(at).and_then(Piece::side) == Some(board.turn());
    let movers: Vec<_> = around().filter(own).collect();
    let moves = movers.iter().flat_map(|from| around().map(|to| Move::new(from.clone(), to)));
    moves.filter(|play| board.is_legal(play)).collect()
}

#[test]
fn agrees_with_shakmaty_inside_a_border() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut checks, mut mates) = (0, 0);
    for _ in 0..3000 {
        let (position, expected) = bordered(&mut rng);
        let mut board = board(&position);
        assert_eq!(legal_moves(&mut board), expected, "{position:?}");
        assert_eq!(board.changed().count(), 0);
        if board.in_check(position.turn) {
            assert_eq!(board.is_checkmate(), Ok(expected.is_empty()));
            (checks, mates) = (checks + 1, mates + usize::from(expected.is_empty()));
            assert_eq!(board.evasions(), Ok(expected));
        }
    }
    assert!(checks > 300 && mates > 3, "{checks} checks, {mates} mates");
}

#[test]
fn a_played_board_is_the_board_of_its_position() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..15 {
        let mut start = position(Side::White, "K0,0|k7,7|R1,2|r6,5|B3,0|q5,7");
        start.families = vec![
            endless('P', |n| SymbolicSquare::new(2, n + 1)),
            endless('n', |n| SymbolicSquare::new(n + 4, 3)),
        ];
        let mut played = board(&start);
        for _ in 0..20 {
            let moves = legal_moves(&mut played);
            let mut fresh = board(&played.position());
            assert!(around().all(|at| fresh.get(&at) == played.get(&at)));
            assert_eq!(legal_moves(&mut fresh), moves);
            let Some(next) = rng.choice(&moves) else { break };
            played.play(next).expect("a legal move");
        }
        (0..20).for_each(|_| played.undo());
        assert_eq!(played.position(), start);
    }
}

#[test]
fn rays_stay_right_as_pieces_leave_and_come_back() {
    let mut rng = fastrand::Rng::with_seed(4);
    for step in [Step([0, 1, 0]), Step([1, -1, 0])] {
        let at = |number: i64| Square::new(3, 5).along(step, &number.into());
        let pawn = Piece::Of(Side::White, Role::PAWN);
        let pieces = (0..60).filter(|n| n % 3 > 0).map(|n| (at(n), pawn)).collect();
        let mut board = board(&Position { pieces, ..position(Side::White, "K99,0") });
        for _ in 0..3000 {
            board.set(&at(rng.i64(0..60)), (rng.u8(..20) == 0).then_some(pawn));
            let (from, way) = (at(rng.i64(-5..65)), if rng.bool() { step } else { -step });
            let holds = |far: Int| Some((far.clone(), board.get(&from.along(way, &far))?));
            assert_eq!(board.first_on_ray(&from, way), (1..70).map(Int::new).find_map(holds));
        }
    }
}

#[test]
fn far_blocks_and_far_pins() {
    let evasions = |more: &str, families| {
        let start = position(Side::Black, &format!("K-9,40|k0,0|R-50,1|R-60,-1|{more}"));
        board(&Position { families, ..start }).evasions().expect("few crossings")
    };
    assert_eq!(evasions("R900,0|b1500,1000", vec![]), [play("1500,1000>500,0")]);
    assert_eq!(evasions("R900,0|b1900,999", vec![]), []);
    assert_eq!(evasions("R900,0|B1000000,1000000|r500,500", vec![]), []);
    let rooks = endless('r', |n| SymbolicSquare::new(n * 10i64.pow(18) + 7, 9));
    let blocks = [play("7,9>7,0"), play("1000000000000000007,9>1000000000000000007,0")];
    assert_eq!(evasions("R2000000000000000000,0", vec![rooks]), blocks);
}

#[test]
fn says_why_a_move_is_illegal() {
    let mut board = board(&position(Side::White, "K0,0|R0,2|r0,9|P3,3|p3,4|B1,1|k9,8|#2,0"));
    let mut why = |text| board.play(&play(text)).expect_err("illegal").to_string();
    assert_eq!(why("5,5>5,6"), "there is no piece on (5, 5)");
    assert_eq!(why("0,9>0,8"), "(0, 9) holds a black rook, and it is White's turn");
    assert_eq!(why("0,2>0,2"), "a white rook does not move from (0, 2) to (0, 2)");
    assert_eq!(why("1,1>5,5"), "the white pawn on (3, 3) is in the way");
    assert_eq!(why("3,3>3,4"), "(3, 4) holds a black pawn, which this move cannot take");
    assert_eq!(why("1,1>2,0"), "(2, 0) holds a void, which this move cannot take");
    assert_eq!(why("3,3>4,4"), "a pawn steps diagonally only to take, and (4, 4) is empty");
    assert_eq!(
        why("0,2>1,2"),
        "the king on (0, 0) would be in check from the black rook on (0, 9)"
    );
    assert_eq!(board.play(&play("0,2>0,9")), Ok(Some(Piece::Of(Side::Black, Role::ROOK))));
}

#[test]
fn three_dimensions() {
    let start = position(Side::Black, "k0,0,0|B0,500,500|r9,200,200");
    let mut board = board(&Position { game: Game::CHESS_3D, ..start });
    let evasions = board.evasions().expect("few crossings");
    assert_eq!(evasions.len(), 18 - 2 + 1);
    assert!(evasions.contains(&play("9,200,200>0,200,200")));
    assert!(matches!(board.play(&play("0,0,0>1,1,1")), Err(Illegal::WrongShape(..))));
}

#[test]
fn refuses_a_family_of_kings() {
    let families = vec![endless('K', |n| SymbolicSquare::new(n * 2, 0))];
    let fault = Board::new(&Position { families, ..position(Side::White, "k0,5") });
    assert!(fault.expect_err("many kings").0.contains("royal pieces"));
}
