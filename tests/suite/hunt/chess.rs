//! Chess by brute force. It shares no code with the program, so that the two cannot share a mistake.

pub type Square = (i64, i64);

/// A letter of FEN: capitals are White's.
pub type Piece = char;

pub fn is_white(piece: Piece) -> bool {
    piece.is_ascii_uppercase()
}

/// Pawns on `start` and on every `step` from there, without end.
#[derive(Clone, Copy)]
pub struct Row {
    pub pawn: Piece,
    pub start: Square,
    pub step: Square,
}

impl Row {
    fn holds(&self, (x, y): Square) -> bool {
        let (dx, dy) = (x - self.start.0, y - self.start.1);
        let count = if self.step.0 == 0 { dy / self.step.1 } else { dx / self.step.0 };
        count >= 0 && (dx, dy) == (count * self.step.0, count * self.step.1)
    }
}

#[derive(Clone, Default)]
pub struct Board {
    /// If there are walls, only the squares from (0, 0) up to but not including this one exist.
    pub walls: Option<Square>,
    pub pieces: Vec<(Square, Piece)>,
    /// Its pawns block, attack and are taken, but [`Self::moves`] does not serve a board with a row.
    pub row: Option<Row>,
    /// The squares that a move has ended on, where the row is gone.
    pub visited: Vec<Square>,
    pub white_to_move: bool,
}

impl Board {
    pub fn at(&self, square: Square) -> Option<Piece> {
        let listed = self.pieces.iter().find(|(at, _)| *at == square).map(|(_, piece)| *piece);
        let row = self.row.filter(|row| row.holds(square) && !self.visited.contains(&square));
        listed.or(row.map(|row| row.pawn))
    }

    fn exists(&self, (x, y): Square) -> bool {
        self.walls.is_none_or(|(wide, high)| 0 <= x && x < wide && 0 <= y && y < high)
    }

    fn reaches(&self, piece: Piece, from: Square, to: Square, takes: bool) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let far = dx.abs().max(dy.abs());
        let (straight, slanting) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
        let clear = || {
            (1..far)
                .all(|n| self.at((from.0 + n * dx.signum(), from.1 + n * dy.signum())).is_none())
        };
        far > 0
            && match piece.to_ascii_lowercase() {
                'p' => dy == if is_white(piece) { 1 } else { -1 } && dx.abs() == i64::from(takes),
                'n' => (dx * dy).abs() == 2,
                'b' => slanting && clear(),
                'r' => straight && clear(),
                'q' => (straight || slanting) && clear(),
                _ => far == 1,
            }
    }

    pub fn in_check(&self, white: bool) -> bool {
        let wanted = if white { 'K' } else { 'k' };
        let Some(&(king, _)) = self.pieces.iter().find(|(_, piece)| *piece == wanted) else {
            return false;
        };
        let (ahead, pawn) = if white { (1, 'p') } else { (-1, 'P') };
        [-1, 1].iter().any(|dx| self.at((king.0 + dx, king.1 + ahead)) == Some(pawn))
            || (self.pieces.iter())
                .any(|&(at, piece)| is_white(piece) != white && self.reaches(piece, at, king, true))
    }

    /// The board after a move, if it is legal.
    pub fn after(&self, from: Square, to: Square) -> Option<Self> {
        let white = self.white_to_move;
        let piece = self.at(from).filter(|piece| is_white(*piece) == white)?;
        let victim = self.at(to);
        if victim.is_some_and(|victim| is_white(victim) == white || "kK".contains(victim))
            || !self.exists(to)
            || !self.reaches(piece, from, to, victim.is_some())
        {
            return None;
        }
        let mut next = Self { white_to_move: !white, ..self.clone() };
        next.pieces.retain(|(at, _)| *at != from && *at != to);
        next.pieces.push((to, piece));
        next.visited.extend(self.row.iter().flat_map(|_| [from, to]));
        (!next.in_check(white)).then_some(next)
    }

    /// The legal moves. With no walls, those that end within a square of the box round the pieces,
    /// which include every answer to a check.
    pub fn moves(&self) -> impl Iterator<Item = (Square, Square, Self)> {
        assert!(self.row.is_none());
        let span = |axis: fn(Square) -> i64| {
            let all = || self.pieces.iter().map(|(at, _)| axis(*at));
            let open = || all().min().unwrap_or(0) - 1..all().max().unwrap_or(0) + 2;
            self.walls.map_or_else(open, |walls| 0..axis(walls))
        };
        let (xs, ys) = (span(|at| at.0), span(|at| at.1));
        let own = self.pieces.iter().filter(|(_, piece)| is_white(*piece) == self.white_to_move);
        own.flat_map(move |&(from, piece)| {
            let ys = ys.clone();
            let squares = xs.clone().flat_map(move |x| ys.clone().map(move |y| (x, y)));
            squares
                .filter(move |to| [true, false].iter().any(|t| self.reaches(piece, from, *to, *t)))
                .filter_map(move |to| Some((from, to, self.after(from, to)?)))
        })
    }

    pub fn black_is_mated(&self) -> bool {
        !self.white_to_move && self.in_check(false) && self.moves().next().is_none()
    }

    /// Whether the value is at most `most`. It needs walls.
    pub fn white_wins_within(&self, most: u32) -> bool {
        assert!(self.walls.is_some());
        if self.white_to_move {
            return most > 0 && self.moves().any(|(.., next)| next.white_wins_within(most - 1));
        } else if most == 0 {
            return self.black_is_mated();
        }
        let mut moves = self.moves().peekable();
        match moves.peek() {
            None => self.in_check(false),
            Some(_) => moves.all(|(.., next)| next.white_wins_within(most)),
        }
    }

    pub fn value(&self, most: u32) -> Option<u32> {
        (0..=most).find(|value| self.white_wins_within(*value))
    }
}
