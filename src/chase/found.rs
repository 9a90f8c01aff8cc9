//! Strategies, and how they are put together.

use std::collections::VecDeque;

use crate::kernel::chase::{Direction, Length, Play, Turn, View};

/// A strategy from one of Black's turns.
pub struct Found {
    /// Counted from that turn.
    pub length: Length,
    pub turns: VecDeque<Turn>,
    pub ports: Vec<View>,
    /// The best play of both sides, up to the last turn, which says how it ends.
    pub line: VecDeque<Play>,
    pub exit: Option<Direction>,
}

impl Found {
    pub fn leaf(length: Length, turn: Turn) -> Self {
        let exit = if let Turn::Exit(direction) = turn { Some(direction) } else { None };
        Self { length, turns: [turn].into(), ports: Vec::new(), line: VecDeque::new(), exit }
    }

    pub fn stop(moves: u64) -> Self {
        Self::leaf(Length::Finite(moves), Turn::Stop)
    }

    /// As seen from before some moves, of which so many are White's.
    pub fn after(mut self, plays: impl DoubleEndedIterator<Item = Play>, by_white: u64) -> Self {
        self.length = match self.length {
            Length::Finite(moves) => Length::Finite(moves + by_white),
            Length::Beyond(moves) => Length::Beyond(moves + by_white),
            Length::Below => Length::Below,
        };
        plays.rev().for_each(|play| self.line.push_front(play));
        self
    }

    /// One turn and all that follows it. The line is that of the part at `best`.
    pub fn join(turn: Turn, length: Length, mut parts: Vec<Self>, best: usize) -> Self {
        let (line, exit) = parts
            .get_mut(best)
            .map(|it| (std::mem::take(&mut it.line), it.exit))
            .unwrap_or_default();
        let joined = parts.into_iter().map(|it| (it.turns, it.ports)).reduce(|mut all, mut it| {
            all.0.append(&mut it.0);
            all.1.append(&mut it.1);
            all
        });
        let (mut turns, ports) = joined.unwrap_or_default();
        turns.push_front(turn);
        Self { length, turns, ports, line, exit }
    }
}
