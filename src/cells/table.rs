//! Solving the fight of a table, by a depth-first search that is deepened until it wins.

use rustc_hash::FxHashMap;

use crate::board::Contents;
use crate::kernel::table::{Board, Gaits, is_within, played};
use crate::kernel::{Entry, Rules, Table};

/// The longest fight, and the boards that may be looked at for each unit of effort.
const MOVES: usize = 60;
const BOARDS: u64 = 3_000_000;

/// What is known of a board with the attacker to move.
#[derive(Clone, Copy)]
enum Known {
    Wins { entry: usize, clock: usize },
    NotWithin(usize),
}

struct Solver<'a> {
    table: &'a Table,
    attacks: Gaits,
    replies: Gaits,
    known: FxHashMap<Board, Known>,
    entries: Vec<Entry>,
    boards_left: u64,
}

/// Entries of which the last is for this board, if a win is found.
pub fn solve(table: &Table, rules: &Rules, board: &[Contents], effort: u64) -> Option<Vec<Entry>> {
    let [attacks, replies] = [table.attacker, !table.attacker].map(|side| table.gaits(rules, side));
    let (known, entries, boards_left) =
        (FxHashMap::default(), Vec::new(), BOARDS.saturating_mul(effort).max(BOARDS / 100));
    let mut solver = Solver { table, attacks, replies, known, entries, boards_left };
    let (start, _) = (0..=MOVES).find_map(|clock| solver.wins(board, clock, None))?;
    let (mut kept, mut numbers) = (Vec::new(), FxHashMap::default());
    keep(&solver.entries, start, &mut kept, &mut numbers);
    Some(kept)
}

/// Copies an entry after those that it needs, and gives its new number.
fn keep(
    all: &[Entry],
    at: usize,
    kept: &mut Vec<Entry>,
    numbers: &mut FxHashMap<usize, usize>,
) -> usize {
    if let Some(number) = numbers.get(&at) {
        return *number;
    }
    let next = all[at].next.iter().map(|it| keep(all, *it, kept, numbers)).collect();
    kept.push(Entry { next, ..all[at].clone() });
    *numbers.entry(at).or_insert(kept.len() - 1)
}

impl Solver<'_> {
    /// The entry of a win within the clock, and its own clock. The likely move is tried first.
    fn wins(
        &mut self,
        board: &[Contents],
        within: usize,
        likely: Option<[usize; 2]>,
    ) -> Option<(usize, usize)> {
        match self.known.get(board) {
            Some(&Known::Wins { entry, clock }) if clock <= within => return Some((entry, clock)),
            Some(Known::NotWithin(clock)) if *clock >= within => return None,
            _ => self.boards_left = self.boards_left.checked_sub(1)?,
        }
        let moves = self.attacks.moves(board, true).into_iter();
        let mut moves: Vec<_> = moves.map(|it| (it.0, played(board, it))).collect();
        moves.sort_by_key(|(play, _)| Some(*play) != likely);
        let exit = moves
            .iter()
            .find(|(_, after)| self.table.exits().iter().any(|it| is_within(after, it)));
        let mut going_on =
            moves.iter().filter(|(_, after)| within > 0 && is_within(after, self.table.contents()));
        let found = match exit {
            Some((play, _)) => Some((*play, Vec::new(), 0)),
            None => going_on.find_map(|(play, after)| {
                self.answers(after, within - 1).map(|it| (*play, it.0, it.1 + 1))
            }),
        };
        let Some((play, next, clock)) = found else {
            let known = self.known.entry(board.into()).or_insert(Known::NotWithin(within));
            if let Known::NotWithin(clock) = known {
                *clock = within;
            }
            return None;
        };
        self.known.insert(board.into(), Known::Wins { entry: self.entries.len(), clock });
        self.entries.push(Entry { board: board.into(), play, next });
        Some((self.entries.len() - 1, clock))
    }

    /// The entries for a pass and for each reply, and the greatest of their clocks. A pass refutes most moves.
    fn answers(&mut self, board: &[Contents], within: usize) -> Option<(Vec<usize>, usize)> {
        let (entry, mut longest) = self.wins(board, within, None)?;
        let (mut next, likely) = (vec![entry], Some(self.entries[entry].play));
        for reply in self.replies.moves(board, false) {
            let (entry, clock) = self.wins(&played(board, reply), within, likely)?;
            next.push(entry);
            longest = longest.max(clock);
        }
        Some((next, longest))
    }
}
