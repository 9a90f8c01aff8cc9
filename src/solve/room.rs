//! White's moves that are worth a look, each with a guess at the size of the proof after it. The
//! guess goes by the black king's room, and by how far the short pieces are from him.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::guide::{Offset, beyond_border, distance, landing, line_number};
use super::mate::{Army, DIRECTIONS, Man, Plan, Zone, offset};
use crate::board::{Movement, Role, Side};
use crate::rules::is_prime;

/// The squares within so many of the black king are the bits of a set.
const RADIUS: i64 = 5;
const KING: u128 = 1 << 60;
const ALL: u128 = (1 << 121) - 1;

/// A slider is tried on the lines within so many of the king's.
const LINES: i64 = 3;

/// How far from the king a slider retreats along its line.
const RETREAT: i64 = 12;

/// A ride by primes is tried at each distance up to this.
const PRIME_RIDE: i64 = 23;

/// A short piece this far off is as good as lost, and counts for nothing.
const LOST: i64 = 40;

// The terms of the logarithm of a guess. They were fitted to the time for random mates.

/// By the logarithms of the squares that the king reaches in one step, in two, and so on.
const ROOM: [f32; 5] = [0.95, 0.76, 0.63, 0.32, -0.25];
/// By the distance of the white king, of a piece that leaps, and of one that only steps.
const KING_LAG: f32 = 0.64;
const LEAPER_LAG: f32 = 0.41;
const STEPPER_LAG: f32 = 0.05;
/// A distance is that along the longer axis, and this part of that along the other.
const ASIDE: f32 = 0.39;
const CHECK: f32 = -0.23;
/// If the king attacks an unguarded piece: with White to move, and with Black.
const HANGING: [f32; 2] = [0.31, 5.93];
const WHITE_TO_MOVE: f32 = -1.73;

/// It rises or falls steadily along any line, also outside the set.
fn index([x, y]: Offset) -> i64 {
    (2 * RADIUS + 1) * y + x + 60
}

fn bit(at: Offset) -> u128 {
    if distance(at) <= RADIUS { 1 << index(at) } else { 0 }
}

fn around(squares: u128) -> u128 {
    let wide = squares | squares << 1 | squares >> 1;
    wide | wide << (2 * RADIUS + 1) | wide >> (2 * RADIUS + 1)
}

/// Those of the squares, on a file or rank through `from`, that are a prime number of steps from it.
fn at_prime_distances(squares: u128, from: Offset) -> u128 {
    let bits = std::iter::successors(Some(squares), |it| Some(it & it.wrapping_sub(1)));
    let bits = bits.take_while(|it| *it != 0).map(|it| i64::from(it.trailing_zeros()));
    let square = |at: i64| [at % (2 * RADIUS + 1) - RADIUS, at / (2 * RADIUS + 1) - RADIUS];
    let is_hit = |[x, y]: &Offset| is_prime(&distance([x - from[0], y - from[1]]).into());
    bits.map(square).filter(is_hit).map(bit).sum()
}

struct Tables {
    /// By direction and number.
    lines: [[u128; 41]; 12],
    logarithms: [f32; 122],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let squares = || (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| [x, y]));
    let line = |way, at| squares().filter(|it| line_number(*it, way) + 20 == at).map(bit).sum();
    Tables {
        lines: DIRECTIONS.map(|way| std::array::from_fn(|at| line(way, at as i64))),
        logarithms: std::array::from_fn(|count| (1.0 + count as f32).ln()),
    }
});

/// A plan for one move, in few bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Try {
    man: u8,
    movement: u8,
    promotion: u8,
    steps: i32,
}

impl Try {
    #[inline]
    pub fn new(plan: &Plan, steps: i64) -> Option<Self> {
        let [man, movement, promotion] =
            [plan.man, plan.movement, plan.promotion].map(|it| u8::try_from(it).ok());
        Some(Self {
            man: man?,
            movement: movement?,
            promotion: promotion?,
            steps: steps.try_into().ok()?,
        })
    }

    #[inline]
    pub fn plan(self) -> Plan {
        let plan = Plan::new(self.man.into(), self.movement.into(), None);
        Plan { promotion: self.promotion.into(), ..plan.going(i64::from(self.steps)) }
    }
}

/// The position as seen from the black king.
pub struct Room<'a> {
    army: &'a Army,
    tables: &'static Tables,
    /// All the other pieces, White's first.
    men: SmallVec<[(usize, Offset); 16]>,
    /// The squares that Black's pieces, the voids and the border fill.
    filled: u128,
    /// The squares that the king would reach on an empty board.
    steps: u128,
}

/// What some of White's pieces do.
#[derive(Clone, Copy, Default)]
struct Net {
    attacked: u128,
    held: u128,
    /// The term for the short pieces' distances.
    lag: f32,
}

impl<'a> Room<'a> {
    pub fn new(army: &'a Army) -> Self {
        let others = army.standing().filter(|(number, _)| *number != army.black_king);
        let place = |man: &Man| offset(army.centre(), man.at).map(|at| at.value);
        let men: SmallVec<[_; 16]> = others.map(|(number, man)| (number, place(man))).collect();
        let inert = men.iter().filter(|it| army.men[it.0].piece.side() != Some(Side::White));
        let squares = inert.map(|(_, at)| *at).chain(beyond_border(army, RADIUS));
        let steps =
            army.men[army.black_king].movements.iter().map(|it| bit(landing([0, 0], it, 1)));
        let filled = squares.fold(0, |all, at| all | bit(at));
        Self { army, tables: &TABLES, filled, steps: steps.sum(), men }
    }

    /// The logarithm of the guess for the position as it stands.
    pub fn guess(&self) -> f32 {
        self.weigh(self.net(usize::MAX), Side::White) + WHITE_TO_MOVE
    }

    /// The moves, with the logarithms of their guesses. A few may be illegal.
    pub fn tries(&self) -> Vec<(f32, Try)> {
        let mut tries = Vec::with_capacity(128);
        for (number, from) in self.white() {
            let (man, others) = (&self.army.men[number], self.net(number));
            for plan in self.army.plans(number) {
                let way = man.movement(plan.movement);
                let landed = self.army.promotions(man, way).get(plan.promotion).unwrap_or(man);
                for steps in self.distances(man, from, way) {
                    let net = self.with(others, landed, landing(from, way, steps), number);
                    let guess = self.weigh(net, Side::Black);
                    tries.extend(Try::new(&plan, steps).map(|it| (guess, it)));
                }
            }
        }
        tries
    }

    fn white(&self) -> impl Iterator<Item = (usize, Offset)> {
        self.men
            .iter()
            .copied()
            .take_while(|it| self.army.men[it.0].piece.side() == Some(Side::White))
    }

    /// How far to go by a movement: to the lines near the king, to a capture, one step, or far away.
    fn distances(&self, man: &Man, from: Offset, way: &Movement) -> SmallVec<[i64; 32]> {
        let mut all = SmallVec::<[i64; 32]>::from_slice(&[1]);
        let ([dx, dy, _], mut most) = (way.step.0, i64::MAX);
        let steps_to =
            |[x, y]: Offset| if dx.abs() == 1 { (x - from[0]) * dx } else { (y - from[1]) * dy };
        if way.slides {
            for direction in man.directions() {
                let [rate, gap] = [[dx, dy], from].map(|it| line_number(it, direction));
                let gaps = (-LINES..=LINES).map(|line| (line - gap) * rate.signum());
                match rate.abs() {
                    0 if gap.abs() <= LINES => all.push(steps_to([0, 0]) + RETREAT),
                    0 => {}
                    1 => all.extend(gaps),
                    rate => all.extend(gaps.filter(|gap| gap % rate == 0).map(|gap| gap / rate)),
                }
            }
        }
        if man.rides_by_primes() {
            all.extend(2..=PRIME_RIDE);
            all.retain(|steps| is_prime(&(*steps).into()));
            all.sort_unstable();
            all.dedup();
            return all;
        }
        let mut may_end = way.quiet;
        for (number, at) in self.men.iter().chain([&(self.army.black_king, [0, 0])]) {
            let steps = if way.slides { steps_to(*at) } else { 1 };
            if steps > 0 && landing(from, way, steps) == *at {
                let may_take = way.may_end_on(Side::White, Some(self.army.men[*number].piece));
                most = most.min(steps - i64::from(!may_take));
                may_end |= may_take;
                all.push(steps);
            }
        }
        let is_inside = |steps| {
            let ([x, y], [dx, dy]) = (self.army.centre(), landing(from, way, steps));
            !self.army.has_border() || self.army.admits([x + dx, y + dy], &mut Zone::default())
        };
        all.retain(|steps| (1..=most).contains(steps) && may_end && is_inside(*steps));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// What White's pieces do with one of them lifted.
    fn net(&self, lifted: usize) -> Net {
        let others = self.white().filter(|(number, _)| *number != lifted);
        others.fold(Net::default(), |net, (number, at)| {
            self.with(net, &self.army.men[number], at, lifted)
        })
    }

    /// With one more piece, on this square.
    #[inline]
    fn with(&self, mut net: Net, man: &Man, at: Offset, lifted: usize) -> Net {
        let own = bit(at);
        for kind in man.line_kinds() {
            let (direction, lines) = (&DIRECTIONS[kind], &self.tables.lines[kind]);
            let line_at = line_number(at, *direction);
            let Some(mut line) =
                usize::try_from(line_at + 20).ok().and_then(|it| lines.get(it)).copied()
            else {
                continue;
            };
            if man.rides_by_primes() {
                net.attacked |= at_prime_distances(line, at);
                continue;
            }
            for (other, blocker) in &self.men {
                if line_number(*blocker, *direction) == line_at
                    && *other != lifted
                    && *blocker != at
                {
                    let below = |index: i64| (1 << index.clamp(0, 127)) - 1;
                    let end = index(*blocker);
                    line &= if end > index(at) { below(end + 1) } else { !below(end) };
                }
            }
            net.attacked |= line & !own;
        }
        if man.leaps() && distance(at) <= RADIUS + i64::from(man.reach) {
            let leaps = man.movements.iter().filter(|it| it.captures && !it.slides);
            net.attacked = leaps.fold(net.attacked, |all, leap| all | bit(landing(at, leap, 1)));
        }
        net.held |= own;
        if !man.slides() && distance(at) < LOST {
            let weight = match man.reach {
                _ if man.piece.role() == Some(Role::KING) => KING_LAG,
                1 => STEPPER_LAG,
                _ => LEAPER_LAG,
            };
            let [long, short] = [distance(at), at[0].abs().min(at[1].abs())].map(|it| it as f32);
            net.lag += weight * (long.max(2.0) + ASIDE * short);
        }
        net
    }

    #[inline]
    fn weigh(&self, net: Net, turn: Side) -> f32 {
        let open = ALL & !(net.attacked | self.filled);
        let (flights, is_check) = (self.steps & open, net.attacked & KING != 0);
        if flights == 0 && is_check {
            return 0.0;
        }
        let size = |squares: u128| self.tables.logarithms[squares.count_ones() as usize];
        let (mut guess, mut room) = (net.lag + ROOM[0] * size(flights), flights | KING & open);
        for weight in &ROOM[1..] {
            room = around(room) & open;
            guess += weight * size(room);
        }
        let hanging = if flights & net.held == 0 { 0.0 } else { HANGING[turn as usize] };
        guess + hanging + if is_check { CHECK } else { 0.0 }
    }
}
