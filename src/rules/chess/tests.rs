//! The special rules against shakmaty, and fairy pieces against a referee that tries every square.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;
use shakmaty::{CastlingMode, Position as _};

use crate::arith::{Assignment, Facts, Int, Meter, Var};
use crate::board::{Contents, Fairy, Game, Move, Piece, Position, Role, Side, Square, Step};
use crate::elaborate::site_pieces;
use crate::formats::icn;
use crate::moves::{Status, legal_moves};
use crate::rules::Board;
use crate::source::FileId;
use crate::symbolic::{SymbolicBoard, SymbolicMove};

/// A position of ordinary chess, from the first two fields of FEN, with every right that it can have.
fn from_fen(rows: &str, turn: char) -> Board {
    let mut pieces = Vec::new();
    for (y, row) in (1..=8).rev().zip(rows.split('/')) {
        let squares = row.chars().flat_map(|it| vec![it; it.to_digit(10).unwrap_or(1) as usize]);
        for (x, letter) in (1..).zip(squares).filter(|it| it.1.is_alphabetic()) {
            let is_at_home = matches!(
                (letter, x, y),
                ('P', _, 2)
                    | ('p', _, 7)
                    | ('K', 5, 1)
                    | ('k', 5, 8)
                    | ('R', 1 | 8, 1)
                    | ('r', 1 | 8, 8)
            );
            pieces.push(format!("{letter}{x},{y}{}", if is_at_home { "+" } else { "" }));
        }
    }
    let text = format!("{turn} 1 (8|1) 1,8,1,8 {}", pieces.join("|"));
    Board::new(&icn::read(FileId(0), &text, false, &mut Vec::new()).unwrap().position).unwrap()
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R";

fn all_moves(board: &mut Board) -> Vec<Move> {
    let army = board.army(board.turn()).unwrap();
    let stretches = army.iter().flat_map(|(at, piece)| board.legal_stretches(at, *piece).unwrap());
    stretches.flat_map(|it| Vec::from_iter(it.moves())).collect()
}

fn perft(board: &mut Board, depth: u32) -> usize {
    let moves = all_moves(board);
    if depth == 1 {
        return moves.len();
    }
    let below = |play: &Move| {
        board.play(play).unwrap();
        let count = perft(board, depth - 1);
        board.undo();
        count
    };
    moves.iter().map(below).sum()
}

#[test]
fn perft_gives_the_published_counts() {
    assert_eq!([1, 2, 3].map(|it| perft(&mut from_fen(START, 'w'), it)), [20, 400, 8902]);
    assert_eq!([1, 2, 3].map(|it| perft(&mut from_fen(KIWIPETE, 'w'), it)), [48, 2039, 97_862]);
    assert_eq!(perft(&mut from_fen("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", 'w'), 4), 43_238);
}

#[test]
#[ignore = "slow"]
fn perft_gives_the_published_counts_to_depth_five() {
    assert_eq!([4, 5].map(|it| perft(&mut from_fen(START, 'w'), it)), [197_281, 4_865_609]);
}

#[test]
fn random_games_agree_with_shakmaty() {
    let ours = |play: shakmaty::Move| {
        let uci = play.to_uci(CastlingMode::Standard).to_string();
        let at = |place: usize| uci.as_bytes()[place] % 16;
        let promotion = if uci.len() > 4 { format!("={}", &uci[4..]) } else { String::new() };
        format!("{},{}>{},{}{promotion}", at(0), at(1), at(2), at(3))
    };
    let (mut rng, mut seen) = (Rng::with_seed(4), [0; 4]);
    for round in 0..60 {
        let rows = [START, KIWIPETE][round % 2];
        let fen: shakmaty::fen::Fen = format!("{rows} w KQkq - 0 1").parse().unwrap();
        let mut theirs: shakmaty::Chess = fen.into_position(CastlingMode::Standard).unwrap();
        let mut board = from_fen(rows, 'w');
        for _ in 0..150 {
            let (legal, found) = (theirs.legal_moves(), legal_moves(&board.position(), 8).unwrap());
            let listed = found.singles.iter().map(|it| it.to_string().to_lowercase());
            assert_eq!(BTreeSet::from_iter(listed), legal.iter().copied().map(ours).collect());
            assert_eq!(board.in_check(board.turn()), theirs.is_check());
            assert_eq!(board.is_checkmate(), Ok(theirs.is_checkmate()));
            assert_eq!(found.status == Status::Stalemate, theirs.is_stalemate());
            seen[3] += usize::from(theirs.is_checkmate());
            let kinds =
                |it: &shakmaty::Move| [it.is_castle(), it.is_en_passant(), it.is_promotion()];
            let special = legal.iter().find(|it| kinds(it).contains(&true) && rng.bool());
            let Some(play) = special.or_else(|| rng.choice(&legal[..])).copied() else { break };
            seen.iter_mut()
                .zip(kinds(&play))
                .for_each(|(count, is_it)| *count += usize::from(is_it));
            assert_eq!(
                board.play(&ours(play).parse().unwrap()).unwrap().is_some(),
                play.is_capture()
            );
            theirs.play_unchecked(play);
        }
    }
    assert!(seen.iter().all(|it| *it > 4), "castlings, en passant, promotions and mates: {seen:?}");
}

/// The site's pieces, and riders whose ways overlap or run along an orthodox line.
fn odd_game() -> Game {
    let own = |name: &str, letter: &str, leaps: &[[i64; 2]], rides: &[[i64; 2]]| Fairy {
        name: name.into(),
        letter: letter.into(),
        leaps: leaps.into(),
        rides: rides.into(),
        ..Fairy::default()
    };
    let more = [
        own("dabbabarider", "D", &[], &[[2, 0], [2, 2]]),
        own("war-rook", "W", &[[3, 0]], &[[1, 0]]),
        own("two-three", "T", &[], &[[2, 0], [3, 0]]),
        own("zebrarider", "Z", &[], &[[3, 2]]),
    ];
    Game::CHESS.with(&[site_pieces(), &more].concat()).unwrap()
}

type Point = [i64; 2];

/// The rules of docs/reference/pieces.md, by looking at each square on the way.
struct Naive(BTreeMap<Point, Piece>);

impl Naive {
    fn attacks(&self, from: Point, to: Point) -> bool {
        let role = self.0[&from].role().unwrap();
        let Fairy { prime_rides, circles, .. } = role.fairy().cloned().unwrap_or_default();
        let is_prime = |it: i64| it > 1 && (2..it).all(|by| it % by != 0);
        let ride = |[long, short]: Point, counts: &dyn Fn(i64) -> bool| {
            let gap = [to[0] - from[0], to[1] - from[1]];
            let steps = gap[0].abs().max(gap[1].abs()) / long;
            let at = |nth: i64| [from[0] + gap[0] / steps * nth, from[1] + gap[1] / steps * nth];
            let mut size = gap.map(i64::abs);
            size.sort_unstable();
            steps > 0
                && size == [short * steps, long * steps]
                && counts(steps)
                && (1..steps).all(|nth| !counts(nth) || !self.0.contains_key(&at(nth)))
        };
        let turn = |[x, y]: Point, left: bool| {
            // The two leaps beside a knight's are those at the least angle to it.
            let all = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
            let side = all
                .into_iter()
                .filter(|[a, b]| (x * b - y * a).signum() == if left { 1 } else { -1 });
            side.max_by_key(|[a, b]| x * a + y * b).unwrap()
        };
        let arc = |mut leap: Point, left| {
            let mut at = from;
            (0..7)
                .map_while(|_| {
                    let is_open = at == from || !self.0.contains_key(&at);
                    (at, leap) = ([at[0] + leap[0], at[1] + leap[1]], turn(leap, left));
                    is_open.then_some(at)
                })
                .any(|it| it == to)
        };
        let mut firsts = std::iter::successors(Some([1, 2]), |it| Some(turn(*it, true))).take(8);
        role.leaps().iter().any(|it| ride(it.size, &|steps| it.slides || steps == 1))
            || prime_rides.iter().any(|it| ride(*it, &is_prime))
            || !circles.is_empty() && firsts.any(|it| arc(it, true) || arc(it, false))
    }

    fn in_check(&self, side: Side) -> bool {
        let of = |side| self.0.iter().filter(move |it| it.1.side() == Some(side));
        of(side).any(|(to, it)| it.is_royal() && of(!side).any(|it| self.attacks(*it.0, *to)))
    }

    fn is_legal(&self, from: Point, to: Point) -> bool {
        let is_prey =
            |it: &Piece| *it == Piece::Obstacle || it.side() == Some(Side::Black) && !it.is_royal();
        self.0.get(&to).is_none_or(is_prey) && self.attacks(from, to) && {
            let mut after = Self(self.0.clone());
            after.0.insert(to, self.0[&from]);
            after.0.remove(&from);
            !after.in_check(Side::White)
        }
    }
}

/// White to move. Most pieces are on a few lines through the white king, where they pin and block.
fn random(rng: &mut Rng, game: Game) -> (Naive, Position) {
    let roles =
        Vec::from_iter(game.roles().iter().filter(|it| ![Role::PAWN, Role::KING].contains(it)));
    let roles =
        Vec::from_iter(roles.into_iter().filter(|it| {
            it.leaps().iter().any(|it| it.slides) || it.leaps().is_empty() || rng.bool()
        }));
    loop {
        let mut board = BTreeMap::from([([0, 0], Piece::Of(Side::White, Role::KING))]);
        let lines = [(); 2].map(|()| rng.choice([[1, 0], [1, 0], [1, 1], [2, 1], [3, 2]]).unwrap());
        for _ in 0..rng.usize(2..8) {
            let ([x, y], most) = (rng.choice(lines).unwrap(), rng.choice([4, 8, 40]).unwrap());
            let (steps, aside) =
                (rng.i64(-2..most), if rng.u8(..4) == 0 { rng.i64(-3..=3) } else { 0 });
            let piece = match rng.u8(..20) {
                0 => Piece::Void,
                1 if !game.rules().is_plain() => Piece::Obstacle,
                _ => Piece::Of(Side::BOTH[rng.usize(..2)], **rng.choice(&roles).unwrap()),
            };
            board.entry([x * steps, y * steps + aside]).or_insert(piece);
        }
        let both = both(game, board);
        if !both.0.in_check(Side::Black) {
            return both;
        }
    }
}

fn both(game: Game, board: BTreeMap<Point, Piece>) -> (Naive, Position) {
    let pieces = board.iter().map(|([x, y], piece)| (Square::new(*x, *y), *piece)).collect();
    (Naive(board), Position::new(game, Side::White, pieces, Vec::new()))
}

/// Pieces on one rank, whose legal moves along it skip squares.
const ON_A_RANK: [&[(&str, i64)]; 6] = [
    &[("K", 0), ("R", 4), ("d", 66)],
    &[("K", 0), ("R", 6), ("t", 66)],
    &[("K", 0), ("W", 5), ("d", 60), ("hu", 61)],
    &[("K", 0), ("HU", 4), ("d", 66)],
    &[("RQ", 0), ("d", -7), ("t", 41)],
    &[("K", 0), ("K", 61), ("R", 2), ("d", 60), ("d", 1)],
];

fn on_a_rank(pieces: &[(&str, i64)]) -> (Naive, Position) {
    let piece = |letter| odd_game().pieces().find(|it| it.letter() == letter).unwrap();
    both(odd_game(), pieces.iter().map(|(letter, x)| ([*x, 0], piece(*letter))).collect())
}

/// Each white piece with the squares near it, and those far along every line that a piece has.
fn candidates(naive: &Naive, far: i64) -> impl Iterator<Item = (Point, Point, Move)> {
    let (own, game) = (naive.0.iter().filter(|it| it.1.side() == Some(Side::White)), odd_game());
    own.flat_map(move |(&[x, y], piece)| {
        let near = (-6..=6).flat_map(|a| (-6..=6).map(move |b| [a, b]));
        let steps = game.steps(*piece).chain(Game::CHESS.steps(Piece::Of(Side::White, Role::ROOK)));
        let far =
            steps.flat_map(move |Step([a, b, _])| (1..far).map(move |nth| [a * nth, b * nth]));
        let gaps = BTreeSet::from_iter(near.chain(far)).into_iter();
        gaps.map(move |[a, b]| {
            ([x, y], [x + a, y + b], Move::new(Square::new(x, y), Square::new(x + a, y + b)))
        })
    })
}

#[test]
fn the_listed_moves_are_those_of_the_naive_referee() {
    let (mut rng, mut seen) = (Rng::with_seed(5), BTreeMap::<_, u32>::new());
    let games = [odd_game(), odd_game().plain()].into_iter().cycle().take(250);
    for (naive, position) in games.map(|it| random(&mut rng, it)).chain(ON_A_RANK.map(on_a_rank)) {
        let mut board = Board::new(&position).unwrap();
        assert_eq!(board.in_check(Side::White), naive.in_check(Side::White), "{position:?}");
        let moves = match legal_moves(&position, 3) {
            Ok(moves) => moves,
            Err(why) => {
                assert!(why.0.contains("follow no pattern"), "{why}");
                continue;
            }
        };
        let mut listed = moves.singles.clone();
        for family in &moves.families {
            let steps = (1..400)
                .filter(|it: &i64| !family.primes || super::windings::is_prime(&Int::new(*it)));
            let values = steps.map(|it| Assignment([(Var::FIRST_NAMED, it.into())].into()));
            let rows = &family.from.constraints;
            listed.extend(
                values
                    .filter(|it| rows.iter().all(|row| row.holds(it)))
                    .map(|it| family.member(&it)),
            );
            *seen.entry(format!("{} conditions, {}", rows.len(), family.primes)).or_default() += 1;
        }
        for (from, to, play) in candidates(&naive, 70) {
            let is_legal = naive.is_legal(from, to);
            assert_eq!(
                (board.is_legal(&play), listed.contains(&play)),
                (is_legal, is_legal),
                "{play} in {position:?}"
            );
        }
        assert_eq!(board.is_checkmate(), Ok(moves.status == Status::Checkmate));
        *seen.entry(moves.status.name().into()).or_default() += 1;
    }
    for kind in ["check", "3 conditions, false", "1 conditions, true"] {
        assert!(seen.get(kind) > Some(&2), "{seen:?}");
    }
}

#[test]
fn the_symbolic_board_finds_the_flaws_of_the_naive_referee() {
    let (mut rng, mut legal) = (Rng::with_seed(6), 0);
    for _ in 0..40 {
        let (naive, position) = random(&mut rng, odd_game().plain());
        let facts = Facts::new(Rc::new(Meter::new(u64::MAX)));
        let scene = SymbolicBoard::of(&position, &[], &facts);
        let offered = Vec::from_iter(scene.moves(&facts, Side::White));
        for (from, to, play) in candidates(&naive, 12) {
            let role = naive.0[&from].role().unwrap();
            let motion =
                SymbolicMove::new(Side::White, role, (&play.from).into(), (&play.to).into());
            let is_legal = naive.is_legal(from, to);
            assert_eq!(
                scene.flaws(&facts, &motion, Contents::ANY).is_empty(),
                is_legal,
                "{play} in {position:?}"
            );
            let is_it = |(case, other): &(Facts, SymbolicMove)| {
                case.and(
                    other.from.equals(&motion.from).into_iter().chain(other.to.equals(&motion.to)),
                )
                .is_some()
            };
            assert!(!is_legal || offered.iter().any(is_it), "{play} in {position:?}");
            legal += usize::from(is_legal);
        }
    }
    assert!(legal > 1000, "{legal}");
}
