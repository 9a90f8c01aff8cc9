//! The way that a jump in draughts takes between its two ends.

/// Each straight leg of a jump passes over any number of pieces. Other moves have the default route.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route<T> {
    /// The squares on which the piece turns.
    pub via: Vec<T>,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Finish {
    #[default]
    Lands,
    /// The last leg is written as its first hop, and never ends. The jumper leaves the board.
    Endless,
    /// Stands for all the jumps that a piece may have beyond those listed. It cannot be played.
    Unlisted,
}

impl<T> Route<T> {
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Route<U> {
        Route { via: self.via.iter().map(change).collect(), finish: self.finish }
    }

    /// Whether the move goes straight to its end and stays there.
    pub fn is_plain(&self) -> bool {
        self.via.is_empty() && self.finish == Finish::Lands
    }

    /// Every square that names the move, in order.
    pub fn stations<'a>(&'a self, from: &'a T, to: &'a T) -> impl Iterator<Item = &'a T> {
        [from].into_iter().chain(&self.via).chain([to])
    }

    /// The two ends of each leg, and whether it goes on for ever.
    pub fn legs<'a>(
        &'a self,
        from: &'a T,
        to: &'a T,
    ) -> impl Iterator<Item = (&'a T, &'a T, bool)> {
        let ends = self.stations(from, to).zip(self.stations(from, to).skip(1)).enumerate();
        ends.map(|(at, (a, b))| (a, b, at == self.via.len() && self.finish == Finish::Endless))
    }

    /// The move's squares as the language writes them, with `sign` between them.
    pub fn spell(&self, from: &T, to: &T, sign: &str, show: impl Fn(&T) -> String) -> String {
        let squares: Vec<_> = self.stations(from, to).map(show).collect();
        let end = if self.finish == Finish::Endless { " forever" } else { "" };
        squares.join(&format!(" {sign} ")) + end
    }
}
