//! A solver for a chase on a finite part of the plane, which shares no code with `ich`.
//!
//! It tries all of Black's checks and all the king's replies. It takes for granted that White mates
//! after any other move, which the plays test with the referee.

use serde_json::Value;

type Square = (i32, i32);

const STRAIGHT: [Square; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Square; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [Square; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// The lowest corner and the side of the part that is looked at.
const LOW: i32 = -100;
const SIDE: i32 = 400;
pub const WINDOW: &str = "--window=-100,-100:299,299";

pub struct Solver {
    /// FEN letters, and `.` for nothing.
    squares: Vec<u8>,
    /// Where Black's pieces stand, other than pawns and the king.
    officers: Vec<Square>,
    king: Square,
}

fn index((x, y): Square) -> usize {
    usize::try_from((x - LOW) * SIDE + y - LOW).unwrap()
}

fn add(a: Square, b: Square) -> Square {
    (a.0 + b.0, a.1 + b.1)
}

impl Solver {
    /// From what `ich compile` writes of the [`WINDOW`].
    pub fn new(position: &Value) -> Self {
        let mut solver = Self {
            squares: vec![b'.'; index((LOW + SIDE, LOW))],
            officers: Vec::new(),
            king: (0, 0),
        };
        for piece in position["pieces"].as_array().unwrap() {
            let [x, y] =
                [0, 1].map(|axis| i32::try_from(piece["at"][axis].as_i64().unwrap()).unwrap());
            let letter = match piece["piece"].as_str().unwrap() {
                "white king" => b'K',
                "white knight" => b'N',
                "black knight" => b'n',
                other => other.as_bytes()["black ".len()],
            };
            solver.squares[index((x, y))] = letter;
            solver.officers.extend(b"nbr".contains(&letter).then_some((x, y)));
            solver.king = if letter == b'K' { (x, y) } else { solver.king };
        }
        solver
    }

    fn get(&self, square: Square) -> u8 {
        self.squares[index(square)]
    }

    fn ray(&self, from: Square, step: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(add(from, step)), move |at| {
            (self.get(*at) == b'.').then(|| add(*at, step))
        })
    }

    fn is_in_check(&self) -> bool {
        let slides = |steps: [Square; 4], letter| {
            steps.iter().any(|step| {
                self.ray(self.king, *step).last().is_some_and(|at| self.get(at) == letter)
            })
        };
        let leaps = |steps: &[Square], letter| {
            steps.iter().any(|it| self.get(add(self.king, *it)) == letter)
        };
        leaps(&[(1, 1), (-1, 1)], b'p')
            || leaps(&KNIGHT, b'n')
            || slides(STRAIGHT, b'r')
            || slides(DIAGONAL, b'b')
    }

    /// Black's moves that start or end on a line with the king, or near him. No other gives check.
    fn candidates(&self) -> Vec<[Square; 2]> {
        let bears = |(x, y): Square| {
            let (a, b) = ((x - self.king.0).abs(), (y - self.king.1).abs());
            a == 0 || b == 0 || a == b || a + b == 3
        };
        let mut moves = Vec::new();
        for from in self.officers.iter().copied().filter(|at| b"nbr".contains(&self.get(*at))) {
            match self.get(from) {
                b'n' => moves.extend(KNIGHT.map(|step| [from, add(from, step)])),
                letter => {
                    for step in if letter == b'r' { STRAIGHT } else { DIAGONAL } {
                        moves.extend(
                            self.ray(from, step)
                                .filter(|to| bears(from) || bears(*to))
                                .map(|to| [from, to]),
                        );
                    }
                }
            }
        }
        let screens =
            STRAIGHT.iter().chain(&DIAGONAL).filter_map(|step| self.ray(self.king, *step).last());
        let pawns = screens.chain([(1, 2), (-1, 2)].map(|it| add(self.king, it)));
        moves.extend(pawns.filter(|at| self.get(*at) == b'p').map(|at| [at, add(at, (0, -1))]));
        moves.retain(|[_, to]| self.get(*to) == b'.');
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    fn trying<T>(&mut self, [from, to]: [Square; 2], then: impl FnOnce(&mut Self) -> T) -> T {
        let (piece, taken, king) = (self.get(from), self.get(to), self.king);
        (self.squares[index(from)], self.squares[index(to)]) = (b'.', piece);
        self.king = if piece == b'K' { to } else { king };
        self.officers.push(to);
        let result = then(self);
        self.officers.pop();
        (self.squares[index(from)], self.squares[index(to)], self.king) = (piece, taken, king);
        result
    }

    /// The value with Black to move, or `most` if it is no less, or if there is none.
    pub fn value(&mut self, most: u32) -> u32 {
        let mut longest = 1;
        for play in self.candidates() {
            if longest < most {
                let answer = |this: &mut Self| {
                    if this.is_in_check() { 1 + this.after_check(most - 1) } else { 1 }
                };
                longest = longest.max(self.trying(play, answer));
            }
        }
        longest
    }

    /// A bad reply may let Black check for ever, so among several a quick mate is sought first.
    fn after_check(&mut self, most: u32) -> u32 {
        let king = self.king;
        let all = STRAIGHT.iter().chain(&DIAGONAL).map(|step| [king, add(king, *step)]);
        let replies: Vec<_> =
            all.filter(|play| self.trying(*play, |this| !this.is_in_check())).collect();
        let mut within = |most: u32| {
            replies.iter().fold(most, |best, play| self.trying(*play, |this| this.value(best)))
        };
        let short = [2, 4, 8].into_iter().filter(|it| replies.len() > 1 && *it < most);
        let quick = short.map(|it| (within(it), it)).find(|(value, it)| value < it);
        quick.map_or_else(|| within(most), |it| it.0)
    }
}
