//! A position for all values of its parameters, in a form that can be compared, stored and hashed.

mod text;

pub use text::game_text;

use super::wording::chase_position;
use crate::arith::{Constraint, Names, Var};
use crate::board::{Chart, Comparison, Contents, Fairy, Game, Position, Side, TooHard};
use crate::claim::{ChaseSetting, Setting};
use crate::formats::ich::standard_statements;

/// 64-bit FNV-1a, which is the same on every machine and in every release.
pub fn digest(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn without_picture(fairy: &Fairy) -> Fairy {
    Fairy { picture: Vec::new(), ..fairy.clone() }
}

/// What stands for the snapshot of a position that has a matrix, and so no finite set of families.
pub fn matrix_text(setting: Option<&ChaseSetting>) -> Option<String> {
    let ChaseSetting { chase, rank, obstacle } = setting.filter(|it| it.chase.matrix.is_some())?;
    obstacle
        .is_none()
        .then(|| format!("game: {}\nrank: {rank}\n{}", chase.rules.name, chase_position(chase)))
}

/// What stands on each square, as conditions on the coordinates and the parameters.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// It has only the fairy pieces that are in use. The chart may give them other places.
    pub game: Game,
    pub turn: Side,
    /// The names of the variables from [`Var::FIRST_NAMED`] on.
    pub parameters: Vec<String>,
    /// Disjoint conditions on the parameters, one of which must hold.
    pub cases: Vec<Vec<Constraint>>,
    pub chart: Chart,
    /// The statements that ask for its special rules.
    pub special: Vec<String>,
}

impl Snapshot {
    pub fn of_position(position: &Position, fuel: u64) -> Result<Self, TooHard> {
        let (game, turn, mut chart) = (position.game, position.turn, Chart::default());
        Comparison::new(game.dimensions(), fuel).draw(&mut chart, position, None)?;
        let (cases, special) = (vec![Vec::new()], standard_statements(position));
        Ok(Self { game: position.own_game(), turn, parameters: Vec::new(), cases, chart, special })
    }

    /// One setting for each case of the parameters. There is at least one.
    pub fn of_settings(settings: &[&Setting], fuel: u64) -> Result<Self, TooHard> {
        let Setting { parameters, position, names, .. } = settings[0];
        if parameters.is_empty() {
            return Self::of_position(position, fuel);
        }
        let (game, turn, mut chart) = (position.game, position.turn, Chart::default());
        let comparison = Comparison::new(game.dimensions(), fuel);
        for setting in settings {
            comparison.draw(&mut chart, &setting.position, Some(&setting.given))?;
        }
        let parameters = parameters.iter().map(|var| names.of(*var)).collect();
        let cases = settings.iter().map(|setting| setting.given.clone()).collect();
        let kinds = settings.iter().fold(Contents::NONE, |all, it| all | it.position.kinds());
        let game =
            game.keeping(|role| kinds.pieces(game.roles()).any(|it| it.role() == Some(role)));
        Ok(Self { game, turn, parameters, cases, chart, special: Vec::new() })
    }

    /// The two with the fairy pieces of both, unless they disagree on one.
    pub fn in_one_game(mut both: [Self; 2]) -> [Self; 2] {
        let fairies =
            Vec::from_iter(both.iter().flat_map(|it| it.game.fairies()).map(without_picture));
        for snapshot in &mut both {
            let game = snapshot.game.with(&fairies).unwrap_or(snapshot.game);
            let Chart { singles, cells } = &mut snapshot.chart;
            singles.values_mut().for_each(|piece| *piece = game.namesake(*piece));
            *cells = std::mem::take(cells)
                .into_iter()
                .map(|(it, cell)| (game.namesake(it), cell))
                .collect();
            snapshot.game = game;
        }
        both
    }

    pub fn vars(&self) -> Vec<Var> {
        (Var::FIRST_NAMED.0..).map(Var).take(self.parameters.len()).collect()
    }

    /// A parameter that has the name of a coordinate gets a prime.
    pub fn names(&self) -> Names {
        let prime = |name: &str| if ["x", "y", "z"].contains(&name) { "'" } else { "" };
        let names = self.parameters.iter().map(|name| format!("{name}{}", prime(name)));
        Names(self.vars().into_iter().zip(names).collect())
    }
}
