//! What the definition of a fairy piece may hold, whichever format it comes in.

use super::{Fairy, Game, Letter, Role};

/// The longest part of a leap, and the most leaps and rides of one piece.
const LONGEST: i64 = 100;
const SIZES: usize = 16;

const NAME: usize = 40;
const FIGURES: usize = 2;
const PATH: usize = 2000;

/// Words that mean something else after a colour or after `place`.
const NOT_NAMES: [&str; 10] =
    ["chooses", "empty", "has", "moves", "obstacle", "passes", "promotes", "to", "void", "wins"];

impl Fairy {
    /// How many a game may have.
    pub const MOST: usize = Role::PLACES - Role::COUNT;

    /// The definition in its standard form, or what is wrong with it. Its name and letter are then
    /// safe to write in any format.
    pub fn checked(mut self) -> Result<Self, String> {
        let is_word = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase());
        let (name, letter) = (self.name.clone(), self.letter.to_ascii_uppercase());
        let mut taken = Game::CHESS.pieces().map(|it| it.letter()).chain(["OB", "VO"]);
        if name.len() > NAME || !name.split('-').all(is_word) {
            return Err(format!(
                "a piece's name has up to {NAME} letters from a to z, and hyphens"
            ));
        } else if NOT_NAMES.contains(&&*name) || Role::all().any(|it| it.name() == name) {
            return Err(format!("`{name}` already has a meaning, and cannot name a piece"));
        } else if let Some(role) = Role::all().find(|it| name.split('-').next() == Some(it.name()))
        {
            return Err(format!("a piece's name cannot begin with `{}-`", role.name()));
        } else if letter.parse::<Letter>().is_err() {
            return Err(format!("the {name} needs a letter or two from A to Z"));
        } else if taken.any(|it| it == letter) {
            return Err(format!("the letter `{letter}` belongs to a piece that is built in"));
        } else if !(1..=SIZES).contains(&self.sizes().count()) {
            return Err(format!("the {name} needs from 1 to {SIZES} leaps and rides"));
        } else if self.picture.len() > FIGURES || !self.picture.iter().all(|it| is_figure(it)) {
            return Err(format!(
                "a picture is one or two figures: each the name of an orthodox piece, or up to {PATH} \
                 characters of an SVG path of M, L, C and Z, with spaces between numbers from 0 to 100"
            ));
        }
        self.letter = letter;
        for sizes in [&mut self.leaps, &mut self.rides, &mut self.prime_rides, &mut self.circles] {
            for size in sizes.iter_mut() {
                let [a, b] = size.map(i64::saturating_abs);
                *size = [a.max(b), a.min(b)];
            }
            sizes.sort_unstable();
            sizes.dedup();
        }
        self.leaps.retain(|it| !self.rides.contains(it));
        if self.sizes().any(|[long, _]| !(1..=LONGEST).contains(&long)) {
            return Err(format!("a leap goes from 1 to {LONGEST} squares along its longer side"));
        } else if self.circles.iter().any(|[long, short]| *short == 0 || short == long) {
            return Err("a circle needs a leap with eight directions, such as (2, 1)".into());
        }
        Ok(self)
    }

    pub fn sizes(&self) -> impl Iterator<Item = [i64; 2]> {
        [&self.leaps, &self.rides, &self.prime_rides, &self.circles].into_iter().flatten().copied()
    }

    /// Whether the two play alike.
    pub fn moves_as(&self, other: &Self) -> bool {
        let Self { name, letter, picture, .. } = self.clone();
        *self == Self { name, letter, picture, ..other.clone() }
    }

    /// That two pieces can be in one game.
    pub fn differs_from(&self, other: &Self) -> Result<(), String> {
        let Self { name, letter, .. } = self;
        if *name == other.name {
            Err(format!("two different pieces are called `{name}`"))
        } else if *letter == other.letter {
            Err(format!("the {name} and the {} have the same letter, `{letter}`", other.name))
        } else {
            Ok(())
        }
    }

    /// Such as `leaps (2, 1)`: a statement of the language for each way that it has of moving.
    pub fn movements(&self) -> Vec<String> {
        let ways = [
            ("leaps", &self.leaps, ""),
            ("rides", &self.rides, ""),
            ("rides", &self.prime_rides, " by primes"),
            ("circles", &self.circles, ""),
        ];
        let statement = |(verb, sizes, end): (_, &Vec<[i64; 2]>, _)| {
            let sizes = Vec::from_iter(sizes.iter().map(|[a, b]| format!("({a}, {b})")));
            (!sizes.is_empty()).then(|| format!("{verb} {}{end}", sizes.join(", ")))
        };
        ways.into_iter().filter_map(statement).chain(self.royal.then(|| "royal".into())).collect()
    }
}

fn is_figure(text: &str) -> bool {
    let is_part = |(command, numbers): (&str, &str)| {
        let is_number = |word: &str| {
            word.bytes().all(|it| it.is_ascii_digit() || it == b'.')
                && word.parse().is_ok_and(|it: f64| it <= 100.0)
        };
        let numbers = Vec::from_iter(numbers.split(' ').filter(|it| !it.is_empty()));
        let wanted = [("M", 2), ("L", 2), ("C", 6), ("Z", 0)];
        wanted.contains(&(command, numbers.len())) && numbers.into_iter().all(is_number)
    };
    let is_command = |it: char| it.is_ascii_uppercase();
    let mut parts = text.matches(is_command).zip(text.split(is_command).skip(1));
    Game::CHESS.role(text).is_some()
        || text.len() <= PATH && text.starts_with('M') && parts.all(is_part)
}
