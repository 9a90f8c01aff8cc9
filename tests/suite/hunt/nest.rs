//! Choices, loops and branches nested at random round moves that are always legal. Only the
//! ordinal is in question.

use fastrand::Rng;

use super::line::{self, Form, Move, Range, Step, Test, Values, point, shifted};
use super::{Case, demand, is_accepted, ordinal};

const POSITION: &str =
    "position p { black to move; place black rook at (0, 0); place white rook at (-5, 5) }\n";

/// The choices and loops of a line. Brute force takes ten times as long for each.
const MOST: usize = 5;

pub fn nest(rng: &mut Rng) -> Case {
    let line = Nester { rng, vars: 0 }.block(Vec::new(), 3);
    let value = ordinal::of(&line, &Values::default()).text();
    let claimed = if rng.bool() { value.clone() } else { format!("{value} + 1") };
    let claim = format!("claim p delays {claimed} {{\n{}}}\n", line::text(&line));
    Case::check(POSITION.to_owned() + &claim, move |report| {
        let report = &report["claims"][0];
        let is_fair =
            if claimed == value { report["verdict"] != "failed" } else { !is_accepted(report) };
        let is_right = is_fair && report["value"].as_str().is_none_or(|said| said == value);
        demand(is_right, || format!("the line's value is {value}"))
    })
}

/// Both rooks go out and back, Black's so far.
fn trip(far: Form) -> [Step; 4] {
    let (home, a, b) = (point((0, 0)), point((-5, 5)), point((-5, 6)));
    let away = shifted(home, (1, 0), far);
    let moves = [('r', home, away), ('R', a, b), ('r', away, home), ('R', b, a)];
    moves.map(|(piece, from, to)| Step::Move(Move::quiet(piece, from, to)))
}

struct Nester<'a> {
    rng: &'a mut Rng,
    vars: usize,
}

impl Nester<'_> {
    /// A variable in scope or the difference of two, give or take a little.
    fn form(&mut self, scope: &[usize]) -> Form {
        let [a, b] =
            [scope.len() / 2, 0].map(|low| Form::var(scope[self.rng.usize(low..scope.len())]));
        a.plus(-i64::from(self.rng.u8(..4) == 0), b).raised(self.rng.i64(-2..=1))
    }

    fn block(&mut self, mut scope: Vec<usize>, depth: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for _ in 0..self.rng.u8(1..=3) {
            let var = self.vars;
            match if scope.is_empty() { 0 } else { self.rng.u8(..8) } {
                0..2 if var < MOST => {
                    let ranges =
                        [Range::Any, Range::Any, Range::Fresh, Range::UpTo(self.rng.i64(1..=4))];
                    steps.push(Step::Choose(var, self.rng.choice(ranges).unwrap()));
                    steps.extend(trip(Form::var(var)));
                    self.vars += 1;
                    scope.push(var);
                    steps.extend(self.block(scope.clone(), depth));
                }
                2..6 if var < MOST && depth > 0 => {
                    self.vars += 1;
                    let rounds = self.form(&scope);
                    steps.push(Step::Loop(
                        var,
                        rounds,
                        self.block([&scope[..], &[var]].concat(), depth - 1),
                    ));
                }
                6 if depth > 0 => {
                    let form = self.form(&scope);
                    let test =
                        self.rng.choice([Test::NotNegative, Test::Zero, Test::Even]).unwrap();
                    let [yes, no] = [(); 2].map(|()| self.block(scope.clone(), depth - 1));
                    steps.push(Step::If(test(form), yes, no));
                }
                _ => steps.extend(trip(Form::number(1))),
            }
        }
        steps
    }
}
