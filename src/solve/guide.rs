//! Which moves to try first among finitely many pieces. It judges by the black king's room.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::mate::{Army, DIRECTIONS, Guide, Man, Plan, Term, Zone, across, offset, step_of};
use crate::board::{Movement, Role, Side};

pub type Offset = [i64; 2];

/// What a promotion or the capture of a slider is worth, in squares of the king's room.
const GAIN: i64 = 30;

/// How many of White's moves are suggested.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// Checks that leave the king at most so many squares.
    pub flights: u32,
    /// So many of the other moves, the most cramping first.
    pub quiet: usize,
}

/// `go_on` is [`Guide::go_on`].
pub struct Hunter<F> {
    pub breadth: Breadth,
    /// Whether to use all cores, and to try Black's checks first.
    pub is_thorough: bool,
    pub go_on: F,
}

/// The squares within three of the black king are the bits of a word.
fn bit([x, y]: Offset) -> u64 {
    if x.abs() <= 3 && y.abs() <= 3 { 1 << (8 * (y + 3) + x + 3) } else { 0 }
}

const KING: u64 = 1 << 27;

fn around(squares: u64) -> u64 {
    let wide = squares | squares << 1 | squares >> 1;
    wide | wide << 8 | wide >> 8
}

#[inline]
fn values([x, y]: [Term; 2]) -> Offset {
    [x.value, y.value]
}

pub fn landing([x, y]: Offset, movement: &Movement, steps: i64) -> Offset {
    [x + steps * movement.step.0[0], y + steps * movement.step.0[1]]
}

pub fn distance([x, y]: Offset) -> i64 {
    x.abs().max(y.abs())
}

pub fn line_number([x, y]: Offset, [dx, dy]: [i8; 2]) -> i64 {
    x * i64::from(dy) - y * i64::from(dx)
}

/// What the piece would attack from there if nothing were in the way.
fn cover(man: &Man, at: Offset) -> u64 {
    static LINES: LazyLock<[[u64; 25]; 12]> = LazyLock::new(|| {
        let squares = || (0..49).map(|at| [at / 7 - 3, at % 7 - 3]);
        let line = |way, at| squares().filter(|s| line_number(*s, way) + 12 == at).map(bit).sum();
        DIRECTIONS.map(|way| std::array::from_fn(|at| line(way, at as i64)))
    });
    let leaps = man.movements.iter().filter(|it| it.captures && !it.slides);
    let leaps = leaps.fold(0, |all, leap| all | bit(landing(at, leap, 1)));
    let line = |kind: usize| {
        LINES[kind].get(usize::try_from(line_number(at, DIRECTIONS[kind]) + 12).ok()?).copied()
    };
    man.line_kinds().filter_map(line).fold(leaps, |all, line| all | line) & !bit(at)
}

/// The squares beyond the border that are at most so far from the black king, as seen from him.
pub fn beyond_border(army: &Army, radius: i64) -> impl Iterator<Item = Offset> {
    let [x, y] = army.centre();
    let is_outside =
        move |[dx, dy]: &Offset| !army.admits([x + *dx, y + *dy], &mut Zone::default());
    let is_near = [[-radius; 2], [radius; 2]].iter().any(is_outside);
    let span = -radius..if is_near { radius + 1 } else { -radius };
    span.clone().flat_map(move |dx| span.clone().map(move |dy| [dx, dy])).filter(is_outside)
}

/// The real position, seen from the black king.
struct View<'a> {
    army: &'a Army,
}

impl View<'_> {
    fn place(&self, man: &Man) -> Offset {
        values(offset(self.army.centre(), man.at))
    }

    /// The squares that the black king cannot enter, with one white piece left out.
    fn closed(&self, but: Option<usize>) -> u64 {
        let closes = |(number, man): (usize, &Man)| match man.piece.side() {
            _ if Some(number) == but || number == self.army.black_king => 0,
            Some(Side::White) => cover(man, self.place(man)),
            _ => bit(self.place(man)),
        };
        let outside = beyond_border(self.army, 3).map(bit).fold(0, |all, square| all | square);
        self.army.standing().map(closes).fold(outside, |all, squares| all | squares)
    }

    /// Whether `from` and `to` are on one line with no piece between them, but for one.
    fn sees(&self, from: Offset, to: Offset, but: usize) -> bool {
        let way = |[x, y]: Offset| [x - from[0], y - from[1]];
        let goal = way(to);
        let line = DIRECTIONS.into_iter().find(|line| line_number(goal, *line) == 0);
        line.is_some_and(|line| {
            let others = self.army.standing().filter(|(number, _)| *number != but);
            !others.map(|(_, man)| way(self.place(man))).any(|at| {
                line_number(at, line) == 0
                    && at.map(i64::signum) == goal.map(i64::signum)
                    && distance(at) < distance(goal)
            })
        })
    }

    fn kings_apart(&self, black: Offset, white: Option<Offset>) -> i64 {
        let white = white.or(self.army.white_king.map(|king| self.place(&self.army.men[king])));
        let [x, y] =
            white.map_or([0; 2], |at| [(at[0] - black[0]).abs(), (at[1] - black[1]).abs()]);
        (2 * x.max(y) + x.min(y) / 2).min(1 << 20)
    }
}

/// The distance at which a slider meets a line: the one in `direction` whose number, counted from
/// `target`, is `number`. It comes as a value at once, and as a term only if that is asked for.
fn crossing<'a>(
    man: &'a Man,
    movement: usize,
    target: &'a Man,
    direction: [i8; 2],
    number: i64,
) -> Option<(i64, impl Fn(&mut Zone) -> Term + use<'a>)> {
    let step = step_of(Some(&man.movements[movement]).filter(|it| it.slides)?);
    let rate = step[0] * direction[1] - step[1] * direction[0];
    let gap = line_number(values(offset(man.at, target.at)), direction) + number;
    let term = move |hints: &mut Zone| {
        hints.quotient(across(offset(man.at, target.at), direction) + number, rate.into())
    };
    (gap.signum() * i64::from(rate) > 0 && (rate.abs() == 1 || gap % i64::from(rate) == 0))
        .then(|| (gap / i64::from(rate), term))
}

impl<F> Hunter<F> {
    fn attack(&self, view: &View, hints: &mut Zone, plans: &mut Vec<Plan>) {
        let (army, breadth) = (view.army, self.breadth);
        let king = &army.men[army.black_king];
        let (mut checks, mut quiet) = (SmallVec::<[_; 16]>::new(), Vec::new());
        let sliders = army.of(Side::Black).filter(|(_, it)| it.slides() && breadth.quiet > 0);
        let sliders: SmallVec<[_; 8]> = sliders.map(|(_, it)| (it.at, view.place(it))).collect();
        for (number, man) in army.of(Side::White) {
            let (from, others) = (view.place(man), view.closed(Some(number)));
            let uncovers = others & KING != 0
                && army.of(Side::White).any(|(other, slider)| {
                    let at = view.place(slider);
                    other != number
                        && cover(slider, at) & KING != 0
                        && view.sees(at, [0, 0], number)
                });
            for (movement, way) in man.movements.iter().enumerate() {
                let landed = army.promotions(man, way).first().unwrap_or(man);
                let mut weigh = |steps: i64, distance: &dyn Fn(&mut Zone) -> Option<Term>| {
                    let to = landing(from, way, steps);
                    let own = cover(landed, to);
                    let check = uncovers
                        || own & KING != 0 && (!landed.slides() || view.sees(to, [0, 0], number));
                    if !check && breadth.quiet == 0 || steps > 1 && !view.sees(from, to, number) {
                        return;
                    }
                    let open = !(others | own) & !KING;
                    let flights = around(KING) & open;
                    let room = i64::from((around(flights) & open).count_ones());
                    let is_king = Some(number) == army.white_king;
                    let approach = view.kings_apart([0, 0], is_king.then_some(to));
                    let hangs = i64::from(flights & bit(to) != 0);
                    let score =
                        2 * i64::from(flights.count_ones()) + room + 3 * approach + 20 * hangs;
                    let gains = landed.piece != man.piece || sliders.iter().any(|it| it.1 == to);
                    let score = score - GAIN * i64::from(gains);
                    let plan = Plan::new(number, movement, distance(hints));
                    match check {
                        true if flights.count_ones() <= breadth.flights => {
                            checks.push((score, plan))
                        }
                        true => {}
                        false => quiet.push((score, plan)),
                    }
                };
                if !way.slides {
                    weigh(1, &|_| None);
                    continue;
                }
                let mut seen = SmallVec::<[i64; 16]>::new();
                let lines: &[i64] = if breadth.quiet > 0 { &[0, 1, -1, 2, -2] } else { &[0] };
                for (line, direction) in
                    lines.iter().flat_map(|l| man.directions().map(move |d| (l, d)))
                {
                    let met = crossing(man, movement, king, direction, *line);
                    if let Some((steps, term)) = met.filter(|(steps, _)| !seen.contains(steps)) {
                        seen.push(steps);
                        weigh(steps, &|hints| Some(term(hints)));
                    }
                }
                for (spot, _) in &sliders {
                    let aim = man.aim(*spot, &mut Zone::default()).filter(|it| it.0 == movement);
                    if let Some((_, steps)) = aim.filter(|it| !seen.contains(&it.1.value)) {
                        seen.push(steps.value);
                        weigh(steps.value, &|_| Some(steps));
                    }
                }
                if (uncovers || breadth.quiet > 0) && !seen.contains(&1) {
                    weigh(1, &|_| Some(1.into()));
                }
            }
        }
        checks.sort_by_key(|(score, _)| *score);
        quiet.sort_by_key(|(score, _)| *score);
        quiet.truncate(breadth.quiet);
        plans.extend(checks.into_iter().chain(quiet).map(|(_, plan)| plan));
    }
}

/// Captures by Black's other pieces, then the king's steps, the roomiest first, and checks. A check
/// leaves White few moves, so it is the quickest way to show that he does not mate.
fn defend(view: &View, depth: u32, checks_first: bool, hints: &mut Zone, plans: &mut Vec<Plan>) {
    let army = view.army;
    for (number, man) in army.of(Side::Black).filter(|(number, _)| *number != army.black_king) {
        let from = view.place(man);
        let valued = |(_, victim): &(usize, &Man)| victim.piece.role() > Some(Role::PAWN);
        for (_, victim) in army.of(Side::White).filter(valued).filter(|_| depth > 0) {
            let aim = man
                .aim(victim.at, hints)
                .filter(|_| !man.slides() || view.sees(from, view.place(victim), number));
            let plan =
                |(movement, steps)| Plan::new(number, movement, man.slides().then_some(steps));
            plans.extend(aim.map(plan));
        }
    }
    let open = !view.closed(None);
    let victims = army.of(Side::White).fold(0, |all, (_, man)| all | bit(view.place(man)));
    let mut steps = SmallVec::<[_; 16]>::new();
    for (movement, way) in (0..).zip(army.men[army.black_king].movements) {
        let to = landing([0, 0], way, 1);
        let room = i64::from((around(bit(to)) & open).count_ones());
        let score =
            room + 2 * view.kings_apart(to, None) + (i64::from(victims & bit(to) != 0) << 32);
        // The movement's number rides in the low bits.
        steps.push(if open & bit(to) == 0 { 0 } else { -64 * (score + 1) } + movement);
    }
    steps.sort_unstable();
    let movements = steps.iter().filter_map(|step| usize::try_from(step & 63).ok());
    plans.extend(movements.map(|movement| Plan::new(army.black_king, movement, None)));
    let Some(king) = army.white_king.filter(|_| depth > 0).map(|king| &army.men[king]) else {
        return;
    };
    for (number, man) in army.of(Side::Black) {
        for (direction, movement) in
            man.directions().flat_map(|d| (0..man.movements.len()).map(move |g| (d, g)))
        {
            let Some((steps, term)) = crossing(man, movement, king, direction, 0) else {
                continue;
            };
            let from = view.place(man);
            let to = landing(from, &man.movements[movement], steps);
            if view.sees(from, to, number) && view.sees(to, view.place(king), number) {
                let place = if checks_first { 0 } else { plans.len() };
                plans.insert(place, Plan::new(number, movement, Some(term(hints))));
            }
        }
    }
}

impl<F: Fn(u64) -> bool + Sync> Guide for Hunter<F> {
    fn suggest(
        &self,
        army: &Army,
        turn: Side,
        depth: u32,
        hints: &mut Zone,
        plans: &mut Vec<Plan>,
    ) {
        match turn {
            Side::White => self.attack(&View { army }, hints, plans),
            Side::Black => {
                defend(&View { army }, depth, self.is_thorough && depth > 1, hints, plans)
            }
        }
    }

    fn go_on(&self, tried: u64) -> bool {
        (self.go_on)(tried)
    }

    fn is_parallel(&self) -> bool {
        self.is_thorough
    }
}
