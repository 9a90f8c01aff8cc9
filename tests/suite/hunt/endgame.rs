//! Random positions within walls, alone and in families.

use fastrand::Rng;

use super::board::{Board, Game, Piece, Square, along, side, words};
use super::line::Values;
use super::table::{DRAW, Table};

pub fn letter(rng: &mut Rng, letters: &str) -> Piece {
    rng.choice(letters.chars().collect::<Vec<_>>()).unwrap()
}

/// A random square of a box, if it is empty. Draughts keeps to one colour.
pub fn vacancy(rng: &mut Rng, board: &Board, [low, high]: [Square; 2]) -> Option<Square> {
    let mut squares = (0..8).map(|_| (rng.i64(low.0..=high.0), rng.i64(low.1..=high.1)));
    squares.find(|&(x, y)| {
        board.at((x, y)).is_none() && (board.game == Game::Chess || (x + y) % 2 == 0)
    })
}

pub fn scatter(rng: &mut Rng, board: &mut Board, piece: Piece, corners: [Square; 2]) {
    if let Some(square) = vacancy(rng, board, corners) {
        board.put(square, Some(piece));
    }
}

/// A piece of either side that may be added to a position.
pub fn extra(rng: &mut Rng, game: Game) -> Piece {
    letter(rng, if game == Game::Chess { "ppnbrPPNB#" } else { "mmMMK#" })
}

/// Adds, drops or moves a piece. In draughts it may make the rules the strictest instead.
pub fn mutate(rng: &mut Rng, board: &mut Board) {
    if let Game::Draughts { must_continue: false, .. } = board.game {
        board.game = Game::Draughts { must_jump: true, must_continue: true };
        return;
    }
    let (kind, corners) = (rng.u8(0..3), board.corners);
    let piece = match kind {
        0 => extra(rng, board.game),
        _ => board.pieces.remove(rng.usize(..board.pieces.len())).1,
    };
    if kind < 2 {
        scatter(rng, board, piece, corners);
    }
}

/// Chess two times in three, and otherwise any form of draughts.
pub fn game(rng: &mut Rng) -> Game {
    match rng.u8(..9) {
        rules @ 0..3 => Game::Draughts { must_jump: rules < 2, must_continue: rules < 1 },
        _ => Game::Chess,
    }
}

/// A few pieces with little room, at random.
fn cramped(rng: &mut Rng, game: Game) -> Board {
    let (high, army) = match game {
        Game::Chess => {
            let army = ['k', letter(rng, "KKR"), letter(rng, "QRRB"), '#', letter(rng, "#pP")];
            ((rng.i64(2..=3), 2), army)
        }
        _ => (
            (rng.choice([2, 3, 4, 4]).unwrap(), 4),
            [letter(rng, "mk"), 'm', 'M', 'M', letter(rng, "MK")],
        ),
    };
    let mut board = Board::new(game, rng.bool(), [(0, 0), high]);
    let extra = (rng.u8(..3) == 0).then(|| extra(rng, game));
    for piece in army.into_iter().take(rng.usize(3..=5)).chain(extra) {
        scatter(rng, &mut board, piece, [(0, 0), high]);
    }
    if board.is_legal() { board } else { cramped(rng, game) }
}

/// A position of this value that arises from a random one.
pub fn endgame(rng: &mut Rng, game: Game, value: u32) -> (Board, Table) {
    // By chance alone, few positions of draughts would have a jump that turns.
    let needs_turn = game != Game::Chess && rng.bool();
    loop {
        let (start, mut table) = (cramped(rng, game), Table::default());
        table.value(&start);
        let mut boards = table.boards(&start, |other| other == value);
        boards.retain(|board| !needs_turn || value == 0 || board.moves().any(|it| it.0.len() > 2));
        if let Some(board) = rng.choice(boards) {
            return (board, table);
        }
    }
}

/// A value from 1 to `most`, and at times 0 or none.
pub fn any_value(rng: &mut Rng, most: u32) -> u32 {
    match rng.u8(..16) {
        0 => 0,
        1 | 2 => DRAW,
        _ => rng.u32(1..=most),
    }
}

/// A piece that stands up to `most` steps from its square, as a parameter says.
#[derive(Clone)]
struct Roamer {
    piece: Piece,
    square: Square,
    step: Square,
    most: i64,
}

/// A board with pieces that roam, whose parameters are the first variables, and loose squares.
#[derive(Clone)]
pub struct Family {
    pub fixed: Board,
    roamers: Vec<Roamer>,
    loose: Vec<(Square, Piece)>,
    /// The squares that a roamer or a loose piece may stand on.
    reserved: Vec<Square>,
}

impl Family {
    /// The board is its member for parameters that are zero. Up to `roamers` pieces roam.
    pub fn around(rng: &mut Rng, board: &Board, roamers: usize) -> Self {
        let (fixed, reserved) = (board.clone(), Vec::new());
        let mut family = Self { fixed, roamers: Vec::new(), loose: Vec::new(), reserved };
        for _ in 0..rng.usize(..=roamers) {
            let Some((square, _)) = rng.choice(family.fixed.pieces.clone()) else { break };
            let step = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1)]).unwrap();
            let most = rng.i64(1..=3);
            family.roam(square, step, most);
        }
        family
    }

    /// Lets the piece on a square roam up to `most` steps, as far as there is room.
    pub fn roam(&mut self, square: Square, step: Square, most: i64) {
        let room = (1..=most).take_while(|n| self.is_free(along(square, step, *n))).last();
        if let (Some(piece), Some(most)) = (self.fixed.at(square), room) {
            self.fixed.put(square, None);
            self.reserved.extend((0..=most).map(|n| along(square, step, n)));
            self.roamers.push(Roamer { piece, square, step, most });
        }
    }

    fn is_free(&self, square: Square) -> bool {
        self.fixed.at(square).is_none() && !self.reserved.contains(&square)
    }

    /// Lets one square hold its piece or nothing, or else lets an empty one hold a piece.
    pub fn loosen(&mut self, rng: &mut Rng) {
        let held = rng.choice(self.fixed.pieces.clone()).filter(|it| !"kK".contains(it.1));
        let empty = vacancy(rng, &self.fixed, self.fixed.corners).filter(|at| self.is_free(*at));
        let added = empty.map(|at| (at, extra(rng, self.fixed.game)));
        if let Some((square, piece)) = held.or(added) {
            self.fixed.put(square, None);
            self.reserved.push(square);
            self.loose.push((square, piece));
        }
    }

    pub fn parameters(&self) -> usize {
        self.roamers.len()
    }

    pub fn members(&self) -> Vec<(Values, Board)> {
        let mut members = vec![(Values::default(), self.fixed.clone())];
        for (var, Roamer { piece, square, step, most }) in self.roamers.iter().enumerate() {
            for (mut values, others) in std::mem::take(&mut members) {
                for n in 0..=*most {
                    let mut board = others.clone();
                    board.put(along(*square, *step, n), Some(*piece));
                    values[var] = n;
                    members.push((values, board));
                }
            }
        }
        for (square, piece) in &self.loose {
            let mut filled = members.clone();
            filled.iter_mut().for_each(|(_, board)| board.put(*square, Some(*piece)));
            members.extend(filled);
        }
        members
    }

    /// Such as `name(v0, v1)`.
    pub fn call(&self, name: &str) -> String {
        let vars: Vec<_> = (0..self.roamers.len()).map(|var| format!("v{var}")).collect();
        if vars.is_empty() { name.into() } else { format!("{name}({})", vars.join(", ")) }
    }

    /// The same with its `where`.
    pub fn head(&self, name: &str) -> String {
        let range = |(var, roamer): (usize, &Roamer)| format!("0 <= v{var} <= {}", roamer.most);
        let ranges: Vec<_> = self.roamers.iter().enumerate().map(range).collect();
        let given = if ranges.is_empty() { "" } else { " where " };
        self.call(name) + given + &ranges.join(", ")
    }

    /// The walls are `thick`, or with `None` endless.
    pub fn body(&self, thick: Option<i64>) -> String {
        let Board { corners: [_, (x, y)], pieces, white_to_move, .. } = &self.fixed;
        let end = |at: i64| thick.map_or(String::new(), |thick| (at + thick + 1).to_string());
        let (low, right, top) =
            (thick.map_or(String::new(), |n| format!("-{n}")), end(*x), end(*y));
        let mut body = vec![
            format!("{} to move", side(*white_to_move)),
            format!("place void at ({low}..{right}, {low}..{top})"),
            format!("clear (0..={x}, 0..={y})"),
        ];
        body.extend(pieces.iter().map(|(at, piece)| format!("place {} at {at:?}", words(*piece))));
        for (var, Roamer { piece, square, step, .. }) in self.roamers.iter().enumerate() {
            body.push(format!("place {} at {square:?} + v{var} * {step:?}", words(*piece)));
        }
        for (at, piece) in &self.loose {
            body.push(format!("place {} or empty at {at:?}", words(*piece)));
        }
        format!("{{\n{}\n}}\n", body.join("\n"))
    }

    /// The start of a file, with the family as the position `p`.
    pub fn position(&self, thick: Option<i64>) -> String {
        let game = match self.fixed.game {
            Game::Chess => "chess",
            Game::Draughts { must_continue: true, .. } => "draughts",
            Game::Draughts { must_jump: true, .. } => "draughts-optional-continuation",
            Game::Draughts { .. } => "draughts-optional-jump",
        };
        format!("game {game}\nposition {} {}", self.head("p"), self.body(thick))
    }
}
