//! The exact value of each position that can arise within walls, by backward induction.

use std::collections::HashMap;

use super::board::{Board, Piece, Square};

/// No value: White cannot force mate. It is greater than every value.
pub const DRAW: u32 = u32::MAX;

type Key = (bool, Vec<(Square, Piece)>);

/// For boards of one game, within the same walls.
#[derive(Default)]
pub struct Table(HashMap<Key, u32>);

fn key(board: &Board) -> Key {
    (board.white_to_move, board.pieces.clone())
}

impl Table {
    pub fn value(&mut self, board: &Board) -> u32 {
        if !self.0.contains_key(&key(board)) {
            self.solve(board);
        }
        self.0[&key(board)]
    }

    /// The positions known so far whose values pass a test, in order. They are otherwise `like` this.
    pub fn boards(&self, like: &Board, wanted: impl Fn(u32) -> bool) -> Vec<Board> {
        let mut keys: Vec<_> =
            self.0.iter().filter(|it| wanted(*it.1)).map(|it| it.0.clone()).collect();
        keys.sort();
        let board = |(white_to_move, pieces)| Board { white_to_move, pieces, ..like.clone() };
        keys.into_iter().map(board).collect()
    }

    fn solve(&mut self, start: &Board) {
        let (mut boards, mut numbers) = (vec![start.clone()], HashMap::from([(key(start), 0)]));
        let (mut values, mut successors) = (Vec::new(), Vec::new());
        while let Some(board) = boards.get(values.len()).cloned() {
            let known = self.0.get(&key(&board)).copied();
            let number = |(_, next): (_, Board)| {
                *numbers.entry(key(&next)).or_insert_with(|| {
                    boards.push(next);
                    boards.len() - 1
                })
            };
            let moves = known.is_none().then(|| board.moves()).into_iter().flatten();
            successors.push(moves.map(number).collect::<Vec<_>>());
            values.push(known.unwrap_or_else(|| if board.black_is_mated() { 0 } else { DRAW }));
        }
        // Each value falls from DRAW to what the definition gives, and no further.
        let mut falls = true;
        while std::mem::take(&mut falls) {
            for at in (0..boards.len()).rev() {
                let next = successors[at].iter().map(|next| values[*next]);
                let value = match boards[at].white_to_move {
                    true => next.min().map(|least| least.saturating_add(1)),
                    false => next.max(),
                };
                if let Some(value) = value.filter(|value| *value < values[at]) {
                    (values[at], falls) = (value, true);
                }
            }
        }
        self.0.extend(numbers.into_iter().map(|(key, at)| (key, values[at])));
    }
}
