//! A fight in a window, from entry to entry of its table.

use crate::arith::Int;
use crate::board::{Contents, Move, Square};
use crate::kernel::table::{Board, is_within, played};
use crate::kernel::{Entry, Table};

#[derive(Clone)]
pub struct Fight<'a> {
    table: &'a Table,
    anchor: Square,
    entries: &'a [Entry],
    /// The entry that the attacker plays from next or, if there is an `after`, that he played from last.
    entry: usize,
    /// The window after his move, until the defender has moved there or passed.
    after: Option<Board>,
}

impl<'a> Fight<'a> {
    pub fn new(table: &'a Table, anchor: Square, entries: &'a [Entry]) -> Self {
        Self { table, anchor, entries, entry: entries.len() - 1, after: None }
    }

    fn square(&self, number: usize) -> Square {
        self.anchor.along(self.table.squares()[number], &Int::ONE)
    }

    /// Goes to the entry that the kernel took for this window, and so keeps within its clock.
    fn answer(&mut self, window: &[Contents]) -> Option<()> {
        let fits = |at: &&usize| **at < self.entry && is_within(window, &self.entries[**at].board);
        self.entry = *self.entries[self.entry].next.iter().find(fits)?;
        Some(())
    }

    /// Makes the attacker's move. It comes with the number of its outcome: an exit, or else the last.
    pub fn attack(&mut self) -> Option<(Move, usize)> {
        if let Some(window) = self.after.take() {
            self.answer(&window)?;
        }
        let (Entry { board, play, .. }, exits) = (&self.entries[self.entry], self.table.exits());
        let after = played(board, (*play, board[play[0]]));
        let outcome = exits.iter().position(|exit| is_within(&after, exit)).unwrap_or(exits.len());
        self.after = Some(after);
        Some((Move::new(self.square(play[0]), self.square(play[1])), outcome))
    }

    /// Makes a move of the defender's inside the window.
    pub fn defend(&mut self, piece: Contents, play: &Move) -> Option<()> {
        let window = self.after.take()?;
        let number = |square: &Square| (0..window.len()).find(|at| self.square(*at) == *square);
        let squares = [number(&play.from)?, number(&play.to)?];
        self.answer(&played(&window, (squares, piece)))
    }
}
