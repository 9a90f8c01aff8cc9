//! Borders, retrograde analysis, the lower bounds and other pieces, each against a search without them.

use super::bare::BareKing;
use super::flight::{flees, too_slow};
use super::memo::Memo;
use super::search::Search;
use super::tests::{any_move, army_of, brute, is_mated, random, rounds};
use super::*;
use crate::board::{Border, Game, Movement, Piece, Position, Role, Side, Step};
use crate::rules::Board;
use crate::rules::tests::position;
use crate::solve::hasty_guide;

/// Offers every move. A narrow search that follows it is exact, and uses no lower bound.
pub struct Every;

impl Guide for Every {
    fn suggest(&self, army: &Army, turn: Side, _: u32, _: &mut Zone, plans: &mut Vec<Plan>) {
        plans.extend(army.of(turn).rev().flat_map(|(man, _)| army.plans(man)));
    }

    fn go_on(&self, _: u64) -> bool {
        true
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

pub fn mates(army: &Army, turn: Side, depth: u32, narrow: bool, guide: &dyn Guide) -> Option<bool> {
    let (army, zone, memo, abandoned) =
        (army.clone(), Zone::default(), &Memo::default(), &|| false);
    let mut search = Search { army, zone, guide, memo, bare: None, narrow, abandoned, tried: 0 };
    search.mates(turn, depth).ok()
}

fn border(edges: [i64; 4]) -> Border {
    Border(edges.map(|edge| Some(edge.into())))
}

/// A legal position inside the border.
fn inside(rng: &mut fastrand::Rng, letters: &str, border: &Border, turn: Side) -> Position {
    let mut samples = std::iter::repeat_with(|| random(rng, letters, 3, turn));
    samples.find(|it| it.pieces.iter().all(|(at, _)| border.admits(at))).expect("no end")
}

#[test]
fn inside_a_border_three_methods_agree() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(20), [0; 3]);
    for round in rounds(48) {
        let letters = ["KR", "KQ#", "KRn", "RRp", "QPb", "KQr", "QN##", "KBB"][round % 8];
        let border = border([[-1, 2, -2, 1], [0, 3, -1, 2], [-3, 1, -1, 1]][round % 3]);
        let start = inside(&mut rng, letters, &border, Side::BOTH[round / 8 % 2]);
        let mut table = Retrograde::new(&start, &border).expect("small");
        let mut search = Finite::within(&start, &border, false).expect("finite");
        let mut board =
            Board::new(&Position { families: border.voids(), ..start.clone() }).expect("plain");
        let mut squares = start.pieces.iter().map(|(at, _)| at.clone()).collect();
        let value = (0..=5).find(|depth| {
            let ruling = table.rule(*depth, &|_| true).expect("a ruling");
            assert_eq!(search.rule(*depth, &Every), Ok(Some(ruling)), "{start:?}");
            if *depth <= 1 {
                assert_eq!(brute(&mut board, &mut squares, *depth, 5), ruling.mates(), "{start:?}");
            }
            ruling.mates()
        });
        if let Some(value) = value {
            let line = table.line();
            assert_eq!(line.len(), 2 * value as usize - usize::from(start.turn == Side::White));
            assert!(line.iter().all(|play| board.play(play).is_ok()), "{start:?}");
            assert_eq!(board.is_checkmate(), Ok(true), "{start:?}");
        }
        counts[value.map_or(2, |value| usize::from(value > 2))] += 1;
    }
    assert!(counts.iter().all(|count| *count > 3), "{counts:?}");
}

#[test]
fn retrograde_analysis_goes_on_where_it_was_stopped() {
    let start = position(Side::White, "k5,7|K5,4|R1,1");
    let mut table = Retrograde::new(&start, &border([1, 8, 1, 8])).expect("small");
    let mut rule =
        |depth| std::iter::repeat_with(|| table.rule(depth, &|_| false)).find_map(Result::ok);
    assert_eq!([8, 9].map(|depth| rule(depth).map(Ruling::mates)), [Some(false), Some(true)]);
    assert!(Retrograde::new(&start, &border([1, 800, 1, 8])).is_none());
    assert!(Retrograde::new(&start, &Border::default()).is_none());
}

/// Some have pieces in the way, which White must move or take.
const CROWDS: [&str; 8] =
    ["KQR", "QRPPpp", "KQNpp#", "RRBPNpn", "QBPP###", "KRRPpb", "QQPPPppp", "KRNNP#pp"];

#[test]
fn a_king_that_flees_is_not_mated() {
    let (mut rng, mut mated, mut fled) = (fastrand::Rng::with_seed(21), 0, 0);
    for round in rounds(240) {
        let (span, depth) = (rng.i64(2..=5), rng.u32(2..=4));
        let army =
            army_of(&random(&mut rng, CROWDS[round % 8], span, Side::Black)).expect("finite");
        let is_mate = mates(&army, Side::Black, depth, true, &hasty_guide(3000)) == Some(true);
        let has_fled = flees(&army, depth, &mut Zone::default(), &mut 0);
        assert!(!(is_mate && has_fled), "depth {depth}: {:?}", army.men);
        (mated, fled) = (mated + usize::from(is_mate), fled + usize::from(has_fled));
    }
    assert!(mated > 10 && fled > 10, "{mated} mated, {fled} fled");
}

#[test]
fn a_piece_that_is_too_slow_starts_no_mate() {
    let (mut rng, mut mated, mut slow_pieces) = (fastrand::Rng::with_seed(22), 0, 0);
    for round in rounds(160) {
        let span = rng.i64(2..=5);
        let mut army =
            army_of(&random(&mut rng, CROWDS[round % 8], span, Side::White)).expect("finite");
        let (slow, is_mate) = (
            too_slow(&army, 2, &mut Zone::default(), &mut 0),
            mates(&army, Side::White, 2, true, &Every),
        );
        assert_eq!(mates(&army, Side::White, 2, false, &Every), is_mate, "{:?}", army.men);
        let starts_mate = &mut |army: &mut Army, plan: Plan| {
            slow.contains(&plan.man) && mates(army, Side::Black, 1, true, &Every) == Some(true)
        };
        assert!(!any_move(&mut army, Side::White, 8, starts_mate), "{:?}", army.men);
        if is_mate == Some(true) {
            (mated, slow_pieces) = (mated + 1, slow_pieces + slow.len());
        }
    }
    assert!(mated > 10 && slow_pieces > 3, "{mated} mated, {slow_pieces} slow");
}

#[test]
fn the_table_for_a_bare_king_minds_what_it_leaves_out() {
    let (mut rng, mut mated, mut escaped) = (fastrand::Rng::with_seed(23), 0, 0);
    let mut sample =
        |span| army_of(&random(&mut rng, "KRRNp#", span, Side::Black)).expect("finite");
    // The knight is left out.
    let mut table = BareKing::new(&sample(3), &[1, 2]).expect("few pieces");
    while table.deepen(2) {}
    let armies: Vec<_> = rounds(900).map(|round| sample([2, 3, 4][round % 3])).collect();
    for (round, mut army) in armies.into_iter().enumerate() {
        // One thing stays near, or none.
        for (far, man) in (50..).zip([0, 4, 6]).filter(|(_, man)| *man != round % 8) {
            if man != army.black_king {
                army.men[man].at = [far.into(), (3 * far).into()];
            }
        }
        army.border[1] = (round % 8 == 1).then(|| rng.i64(0..4));
        let depth = rng.u32(1..=2);
        let zone = &mut Zone::default();
        if army.in_check(Side::White, zone)
            || army.men.iter().any(|man| man.at[0].value < 50 && !army.admits(man.at, zone))
        {
            continue;
        }
        let escapes = table.escapes(&army, depth, zone);
        let is_mate = mates(&army, Side::Black, depth, true, &hasty_guide(2000)) == Some(true);
        assert!(!(escapes && is_mate), "{:?}", army.men);
        (mated, escaped) = (mated + usize::from(is_mate), escaped + usize::from(escapes));
    }
    assert!(mated > 5 && escaped > 100, "{mated} mated, {escaped} escaped");
}

/// The slides of a role, and leaps of these sizes.
fn compound(slides: Option<Role>, leaps: &[[i64; 2]]) -> &'static [Movement] {
    let steps = (-4..=4_i64).flat_map(|x| (-4..=4_i64).map(move |y| [x, y, 0]));
    let fits = |[x, y, _]: &[i64; 3]| leaps.contains(&[x.abs().max(y.abs()), x.abs().min(y.abs())]);
    let leap = |step| Movement { step: Step(step), slides: false, quiet: true, captures: true };
    let slides =
        slides.iter().flat_map(|role| Game::CHESS.movements(Piece::Of(Side::White, *role)));
    slides.copied().chain(steps.filter(fits).map(leap)).collect::<Vec<_>>().leak()
}

#[test]
fn compounds_and_long_leapers_agree_with_brute_force() {
    let kinds = [
        compound(Some(Role::QUEEN), &[[2, 1]]),
        compound(Some(Role::ROOK), &[[2, 1], [2, 0]]),
        compound(Some(Role::BISHOP), &[[4, 1]]),
        compound(None, &[[2, 0], [3, 0], [2, 2], [3, 3]]),
        compound(None, &[[4, 1]]),
    ];
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(24), [0; 2]);
    for round in rounds(100) {
        let mut army = army_of(&random(&mut rng, "NQR##", 4, Side::White)).expect("finite");
        let man = Man::new(army.men[0].piece, kinds[round % 5], army.men[0].at).expect("plain");
        army.men[0] = man;
        let way = [rng.i64(-5..=5), rng.i64(-5..=5), 0];
        let leads = |it: &Movement| {
            (1..=if it.slides { 5 } else { 1 }).any(|n| it.step.0.map(|by| n * by) == way)
        };
        assert_eq!(man.hits([way[0], way[1]]), man.movements.iter().any(leads));
        if army.in_check(Side::Black, &mut Zone::default()) {
            continue;
        }
        let at_once =
            |army: &mut Army| any_move(army, Side::White, 12, &mut |army, _| is_mated(army));
        let expected = at_once(&mut army);
        assert_eq!(mates(&army, Side::White, 1, false, &Every), Some(expected), "{:?}", army.men);
        let in_two = mates(&army, Side::White, 2, true, &Every);
        assert_eq!(
            mates(&army, Side::White, 2, false, &hasty_guide(u64::MAX)),
            in_two,
            "{:?}",
            army.men
        );
        counts[0] += usize::from(expected);
        counts[1] += usize::from(in_two == Some(true) && !expected);
    }
    assert!(counts.iter().all(|count| *count > 2), "{counts:?}");
}

#[test]
fn a_rider_of_long_steps_is_declined() {
    let rides = compound(None, &[[3, 2]]).iter().map(|it| Movement { slides: true, ..*it });
    let rook = Game::CHESS.movements(Piece::Of(Side::White, Role::ROOK));
    for movements in [&*rides.collect::<Vec<_>>().leak(), &rook[1..]] {
        assert!(Man::new(Piece::Void, movements, Default::default()).is_none());
    }
}
