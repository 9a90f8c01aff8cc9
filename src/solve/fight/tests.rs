//! The solver against plain retrograde analysis on the referee.

use std::collections::BTreeMap;

use super::{Fight, Goal, Strategy, Winner};
use crate::board::{Game, Move, Piece, Position, Role, Side, Square, Window};
use crate::rules::Board;

/// A position of a window, with the square of the piece to be taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    pieces: BTreeMap<Square, Piece>,
    turn: Side,
    target: Option<Square>,
}

#[derive(Debug)]
struct Rules {
    window: Window,
    squares: Vec<Square>,
    attacker: Side,
    goal: Goal,
}

impl Case {
    fn board(&self) -> Board {
        let (pieces, families) = (self.pieces.clone().into_iter().collect(), Vec::new());
        Board::new(&Position::new(Game::CHESS, self.turn, pieces, families)).unwrap()
    }

    /// Every move from a square of the window to another that the referee allows, and a pass.
    fn moves(&self, rules: &Rules) -> Vec<Option<Move>> {
        let mut board = self.board();
        let movers = self.pieces.iter().filter(|(_, piece)| piece.side() == Some(self.turn));
        let all = movers.flat_map(|(from, _)| {
            rules.squares.iter().map(|to| Move::new(from.clone(), to.clone()))
        });
        let pass = (!board.in_check(self.turn)).then_some(None);
        pass.into_iter().chain(all.filter(|play| board.is_legal(play)).map(Some)).collect()
    }

    fn after(&self, play: &Option<Move>) -> Self {
        let mut next = Self { turn: !self.turn, ..self.clone() };
        if let Some(Move { from, to, .. }) = play {
            let piece = next.pieces.remove(from).unwrap();
            next.pieces.insert(to.clone(), piece);
            let target = next.target.filter(|at| at != to);
            next.target = target.map(|at| if at == *from { to.clone() } else { at });
        }
        next
    }

    fn is_won(&self, rules: &Rules) -> bool {
        let is_met = match &rules.goal {
            Goal::Mate => false,
            Goal::Capture(_) => self.target.is_none(),
            Goal::Reach { roles, region, .. } => self.pieces.iter().any(|(at, piece)| {
                roles.iter().any(|role| *piece == Piece::Of(rules.attacker, *role))
                    && region.iter().any(|part| part.contains(at))
            }),
        };
        is_met || self.turn != rules.attacker && self.moves(rules).is_empty()
    }
}

/// Whether the attacker wins each position that can arise, unless there are too many.
fn brute_force(rules: &Rules, start: &Case, most: usize) -> Option<BTreeMap<Case, bool>> {
    let (mut cases, mut numbers) = (vec![start.clone()], BTreeMap::from([(start.clone(), 0)]));
    let (mut children, mut won) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(case) = cases.get(children.len()).cloned() {
        won.push(case.is_won(rules));
        let moves = if won[children.len()] { Vec::new() } else { case.moves(rules) };
        let number = |next: Case| {
            *numbers.entry(next.clone()).or_insert_with(|| {
                cases.push(next);
                cases.len() - 1
            })
        };
        children.push(moves.iter().map(|play| case.after(play)).map(number).collect());
        if cases.len() > most {
            return None;
        }
    }
    loop {
        let known = won.clone();
        for (at, case) in cases.iter().enumerate() {
            let mut results = children[at].iter().map(|child| known[*child]);
            won[at] |= if case.turn == rules.attacker {
                results.any(|it| it)
            } else {
                results.all(|it| it)
            };
        }
        if won == known {
            return Some(cases.into_iter().zip(won).collect());
        }
    }
}

/// Crowded windows, since they have few states, and the pawn races that the reductions are about.
fn random(rng: &mut fastrand::Rng) -> Option<(Rules, Case)> {
    let (files, ranks, low) = (rng.i64(2..=5), rng.i64(2..=6), Square::new(rng.i64(-9..9), -2));
    let places = (0..files).flat_map(|x| (0..ranks).map(move |y| (x, y)));
    let squares: Vec<_> = places.map(|(x, y)| Square::new(&low.x + x, &low.y + y)).collect();
    let (attacker, mut pieces) = (rng.choice(Side::BOTH)?, BTreeMap::new());
    let mut place = |rng: &mut fastrand::Rng, piece| {
        pieces.insert(squares[rng.usize(..squares.len())].clone(), piece);
    };
    (0..rng.usize(..=squares.len() / 2)).for_each(|_| place(rng, Piece::Void));
    for side in Side::BOTH {
        (0..rng.usize(..5)).for_each(|_| place(rng, Piece::Of(side, Role::PAWN)));
        for _ in 0..rng.usize(..2) + usize::from(side == attacker) {
            let role =
                rng.choice([Role::BISHOP, Role::BISHOP, Role::ROOK, Role::KNIGHT, Role::QUEEN])?;
            place(rng, Piece::Of(side, role));
        }
    }
    let kind = rng.usize(..5);
    for side in Side::BOTH {
        if kind == 0 && side != attacker || rng.usize(..8) == 0 {
            place(rng, Piece::Of(side, Role::KING));
        }
    }
    let square = rng.choice(&squares)?.clone();
    let target = (kind == 1 || kind == 2).then(|| {
        let theirs = pieces.iter().filter(|(_, piece)| piece.side() == Some(!attacker));
        theirs.map(|(at, _)| at).find(|at| **at >= square).unwrap_or(&square).clone()
    });
    let goal = match &target {
        Some(target) => Goal::Capture(target.clone()),
        None if kind == 0 => Goal::Mate,
        None => {
            let roles =
                Game::CHESS.roles().iter().copied().filter(|_| rng.usize(..3) > 0).collect();
            Goal::Reach { roles, region: vec![Window::between(&square, &square)], connected: false }
        }
    };
    let case = Case { pieces, turn: rng.choice(Side::BOTH)?, target };
    let rules = Rules { window: Window::around(&squares)?, squares, attacker, goal };
    (!case.board().in_check(!case.turn)).then_some((rules, case))
}

/// Checks on the referee that the entry answers every defence, with falling ranks.
fn verify(rules: &Rules, fight: &mut Fight, start: &Case) {
    let Strategy { replies: first, entries } =
        fight.win(&start.board()).unwrap().strategy(usize::MAX).unwrap();
    let mut open = match start.turn == rules.attacker {
        true => vec![(start.clone(), 0, u32::MAX)],
        false => first.iter().map(|(play, next)| (start.after(play), *next, u32::MAX)).collect(),
    };
    assert!(start.turn == rules.attacker || first.len() == start.moves(rules).len());
    let mut seen = BTreeMap::new();
    while let Some((case, number, above)) = open.pop() {
        let entry = &entries[number];
        assert!(entry.rank < above);
        if let Some(before) = seen.insert(number, case.clone()) {
            assert_eq!(before, case);
            continue;
        }
        let attack = Some(entry.attack.clone());
        assert!(case.moves(rules).contains(&attack));
        let next = case.after(&attack);
        let mut replies: Vec<_> = entry.replies.iter().map(|(play, _)| play.clone()).collect();
        replies.sort();
        assert_eq!(replies, if next.is_won(rules) { Vec::new() } else { next.moves(rules) });
        open.extend(entry.replies.iter().map(|(play, to)| (next.after(play), *to, entry.rank)));
    }
}

/// The number of windows that were compared, and of positions won and held in them.
fn compare(seeds: std::ops::Range<u64>, most: usize) -> [usize; 3] {
    let mut counts = [0; 3];
    for seed in seeds {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let Some((rules, start)) = random(rng) else { continue };
        let new = |case: &Case| {
            let goal = case.target.clone().map_or(rules.goal.clone(), Goal::Capture);
            Fight::new(&case.board(), &rules.window, rules.attacker, &goal, 50_000_000)
        };
        let Ok(mut fight) = new(&start) else { continue };
        let Some(truth) = brute_force(&rules, &start, most) else { continue };
        counts[0] += 1;
        // One fight goes along a random play, so that what it has learnt is tested too.
        let mut case = start;
        for ply in 0..12 {
            if case.is_won(&rules) {
                break;
            }
            let agrees = |winner, case: &Case| match winner {
                Winner::Attacker(_) => truth[case],
                winner => winner == Winner::Defender && !truth[case],
            };
            let board = case.board();
            assert!(agrees(fight.winner(&board), &case), "seed {seed}: {rules:?} {case:?}");
            assert!(agrees(new(&case).unwrap().winner(&board), &case), "seed {seed}, ply {ply}");
            counts[if truth[&case] { 1 } else { 2 }] += 1;
            if truth[&case] {
                verify(&rules, &mut fight, &case);
                let end = fight
                    .win(&board)
                    .unwrap()
                    .play()
                    .iter()
                    .fold(case.clone(), |case, it| case.after(it));
                assert!(end.is_won(&rules), "seed {seed}, ply {ply}");
            }
            let (mut winners, moves) = (fight.winners_by_move(&board), case.moves(&rules));
            winners.sort_by(|a, b| a.0.cmp(&b.0));
            assert!(winners.iter().map(|it| &it.0).eq(&moves), "seed {seed}, ply {ply}");
            for (play, winner) in winners {
                assert!(agrees(winner, &case.after(&play)), "seed {seed}, ply {ply}: {play:?}");
            }
            let Some(play) = rng.choice(moves) else { break };
            play.iter().for_each(|play| fight.follow(play));
            case = case.after(&play);
        }
    }
    counts
}

#[test]
fn random_windows_agree_with_brute_force() {
    let [windows, won, held] = compare(0..500, 1000);
    assert!(windows > 150 && won > 200 && held > 1000, "{windows} {won} {held}");
}

#[test]
#[ignore = "takes minutes"]
fn many_more_windows_agree_with_brute_force() {
    let [windows, won, held] = compare(500..8000, 5000);
    assert!(windows > 3000 && won > 4000 && held > 20_000, "{windows} {won} {held}");
}

/// Too many pawns for brute force, so that a zone leaves most of them out.
fn crowd(rng: &mut fastrand::Rng) -> (Rules, Case) {
    let window = Window::between(&Square::new(0, 0), &Square::new(5, 6));
    let (squares, mut pieces): (Vec<_>, _) = (window.squares().collect(), BTreeMap::new());
    let attacker = Side::BOTH[rng.usize(..2)];
    let mut officer = || [Role::BISHOP, Role::KNIGHT, Role::ROOK, Role::PAWN][rng.usize(..4)];
    let officers = [Piece::Of(attacker, officer()), Piece::Of(!attacker, officer())];
    let pawns = Side::BOTH.repeat(7).into_iter().map(|side| Piece::Of(side, Role::PAWN));
    for piece in pawns.chain([Piece::Void; 6]).chain(officers) {
        pieces.insert(squares[rng.usize(..squares.len())].clone(), piece);
    }
    let rank = if attacker == Side::White { 6 } else { 0 };
    pieces.retain(|at, _| at.y != rank.into());
    let region = vec![Window::between(&Square::new(1, rank), &Square::new(4, rank))];
    let goal = Goal::Reach { roles: vec![Role::PAWN], region, connected: false };
    (Rules { window, squares, attacker, goal }, Case { pieces, turn: attacker, target: None })
}

/// One fight meets positions that differ by a pawn, so that its zones serve for some of them.
#[test]
fn wins_in_crowded_windows_hold_on_the_referee() {
    let mut verified = 0;
    for seed in 0..300 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (rules, mut case) = crowd(rng);
        let mut fight =
            Fight::new(&case.board(), &rules.window, rules.attacker, &rules.goal, 5000).unwrap();
        for _ in 0..12 {
            let board = case.board();
            fight.winner(&board);
            if !case.is_won(&rules)
                && fight.win(&board).is_some_and(|it| it.strategy(200).is_some())
            {
                verify(&rules, &mut fight, &case);
                verified += 1;
            }
            let square = rng.choice(&rules.squares).unwrap();
            let pawn = Piece::Of(rng.choice(Side::BOTH).unwrap(), Role::PAWN);
            match case.pieces.get(square) {
                Some(Piece::Void) => None,
                Some(_) => case.pieces.remove(square),
                None => case.pieces.insert(square.clone(), pawn),
            };
        }
    }
    assert!(verified > 1000, "{verified}");
}
