//! Finitely many classes for the square of one white piece, as seen from the black king.
//!
//! A class gives the number of each line that the piece moves on, but beyond some reach only its
//! sign. Knights and pawns go by file and rank.

use rustc_hash::FxHashMap;

use super::man::{Man, Spot, across, step_of};
use super::term::Zone;

/// The king's steps, and last his own square.
pub const BLOCK: [[i8; 2]; 9] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [0, 0]];

type Lines = [i8; 4];

#[derive(Default)]
pub struct Class {
    /// For each square of [`BLOCK`], whether the piece might attack it.
    pub attacks: [bool; 9],
    /// For each step of the king, the classes that the piece might be in after it.
    pub after: [Vec<usize>; 8],
    /// The groups into which the piece might move.
    pub moves: Vec<usize>,
}

pub struct Classes {
    directions: Vec<[i8; 2]>,
    reach: i8,
    numbers: FxHashMap<Lines, usize>,
    /// The last is that of a piece that was taken.
    pub all: Vec<Class>,
    /// Sets of classes, such as those on one file.
    pub groups: Vec<Vec<usize>>,
}

impl Classes {
    /// For a piece that slides or leaps, but not both. The class settles what it attacks if `reach`
    /// is at least 3, and 2 more than it leaps.
    pub fn new(man: &Man, may_take: bool, reach: i8) -> Self {
        let moves: Vec<_> = man.movements.iter().filter(|it| it.quiet || may_take).collect();
        let slides = man.slides();
        let directions = match slides {
            true => moves
                .iter()
                .map(|movement| step_of(movement))
                .filter(|step| *step > [0, 0])
                .collect(),
            false => vec![[0, 1], [1, 0]],
        };
        let (numbers, all, groups) = Default::default();
        let mut classes = Self { directions, reach, numbers, all, groups };
        // A square further out can step inwards and keep its class, and attacks no more than there.
        let span = -2 * i64::from(reach)..=2 * i64::from(reach);
        let mut names = Vec::new();
        for [x, y] in span.clone().flat_map(|x| span.clone().map(move |y| [x, y])) {
            let lines = classes.lines([x.into(), y.into()], &mut Zone::default());
            let number = *classes.numbers.entry(lines).or_insert(names.len());
            if number == names.len() {
                names.push(lines);
                classes.all.push(Class::default());
            }
            for (attacks, [dx, dy]) in classes.all[number].attacks.iter_mut().zip(BLOCK) {
                *attacks |= man.hits([i64::from(dx) - x, i64::from(dy) - y]);
            }
        }
        let (gone, centre) = (names.len(), classes.numbers[&[0; 4]]);
        let mut groups = FxHashMap::default();
        for (number, lines) in names.iter().enumerate() {
            let shifted = |step| classes.shifted(&names, lines, step);
            let after = std::array::from_fn(|at| match shifted(BLOCK[at].map(|by| -by)) {
                only if only == [centre] => vec![gone],
                others => others,
            });
            let line =
                |kind: usize| (0..gone).filter(|at| names[*at][kind] == lines[kind]).collect();
            let mut targets: Vec<Vec<_>> = match slides {
                true => (0..classes.directions.len()).map(line).collect(),
                false => moves.iter().map(|movement| shifted(step_of(movement))).collect(),
            };
            targets.iter_mut().for_each(|group| group.retain(|class| *class != centre));
            let mut number_of = |group: Vec<usize>| {
                *groups.entry(group.clone()).or_insert_with(|| {
                    classes.groups.push(group);
                    classes.groups.len() - 1
                })
            };
            classes.all[number].moves = targets.into_iter().map(&mut number_of).collect();
            classes.all[number].after = after;
        }
        classes.all.push(Class { after: std::array::from_fn(|_| vec![gone]), ..Class::default() });
        classes
    }

    /// The class of a piece this far from the king, or of one that was taken.
    pub fn of(&self, spot: Option<Spot>, zone: &mut Zone) -> Option<usize> {
        match spot {
            Some(spot) => self.numbers.get(&self.lines(spot, zone)).copied(),
            None => Some(self.all.len() - 1),
        }
    }

    fn lines(&self, spot: Spot, zone: &mut Zone) -> Lines {
        let mut lines = [0; 4];
        for (line, direction) in lines.iter_mut().zip(&self.directions) {
            *line = zone.clamp(across(spot, *direction), self.reach);
        }
        lines
    }

    /// The classes that a square of this one might be in after a step.
    fn shifted(&self, names: &[Lines], from: &Lines, [x, y]: [i8; 2]) -> Vec<usize> {
        let fits = |to: &Lines| {
            self.directions.iter().enumerate().all(|(kind, [dx, dy])| {
                let moved = (from[kind] + x * dy - y * dx).clamp(-self.reach, self.reach);
                // From beyond the reach it may stay there, or come in as far as from the edge.
                let other = if from[kind].abs() == self.reach { from[kind] } else { moved };
                (moved.min(other)..=moved.max(other)).contains(&to[kind])
            })
        };
        (0..names.len()).filter(|at| fits(&names[*at])).collect()
    }
}
