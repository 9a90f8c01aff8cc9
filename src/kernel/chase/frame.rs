//! The frame: what holds of every square throughout a chase, whatever has been played.

use super::{Chase, Checked, Contents, Gait, Kind, Piece, Rejection, Role, Side, Step, require};

/// The squares within a margin of one, along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub middle: Step,
    pub margin: Step,
}

pub struct Frame<'a> {
    pub chase: &'a Chase,
    /// The throne room in chess. In draughts it is the prison that the cell of each node has.
    pub room: Area,
    /// All that a square of each colour can ever hold, but for the white king.
    colours: [Contents; 2],
    /// By side: the plain moves and the attacks of the pieces that it has.
    gaits: [[Vec<Gait>; 2]; 2],
}

/// Sums and products of a few such coordinates do not overflow.
pub fn is_near(square: Step) -> bool {
    square.0.iter().all(|it| it.unsigned_abs() < 1 << 40)
}

pub fn colour(Step([x, y, z]): Step) -> usize {
    usize::from((x ^ y ^ z) & 1 == 1)
}

pub fn king(side: Side) -> Contents {
    Piece::Of(side, Role::KING).into()
}

impl Chase {
    /// The king that is driven.
    pub fn quarry(&self) -> Contents {
        match self.rules.jumps() {
            None => king(Side::White),
            Some(_) => Piece::Of(Side::Black, Role::CROWNED).into(),
        }
    }

    /// The column of a square that is in some row and column of the matrix.
    pub(super) fn column(&self, square: Step) -> Option<i64> {
        let [row, column] = self.matrix.as_ref()?.locate(square).0;
        (row >= 0 && column >= 0).then_some(column)
    }

    pub(super) fn count(&self, pieces: Contents) -> usize {
        self.squares.values().filter(|it| it.meets(pieces)).count()
    }
}

impl Area {
    pub const LONGEST_MARGIN: i64 = 32;

    pub fn contains(&self, square: Step) -> bool {
        let offset = square - self.middle;
        offset.0.iter().zip(self.margin.0).all(|(by, most)| by.abs() <= most)
    }

    pub fn squares(self) -> Checked<impl Iterator<Item = Step>> {
        let is_small = self.margin.0.iter().all(|it| (0..=Self::LONGEST_MARGIN).contains(it));
        require(is_small && is_near(self.middle), Rejection::Malformed)?;
        let [a, b, c] = self.margin.0;
        let offsets = (-a..=a)
            .flat_map(move |x| (-b..=b).flat_map(move |y| (-c..=c).map(move |z| Step([x, y, z]))));
        Ok(offsets.map(move |offset| self.middle + offset))
    }
}

impl<'a> Frame<'a> {
    /// Premises: the room's, for the game. Beyond its first two columns, the matrix has nothing over it.
    /// Conclusion: a piece can stand only on the colours that it can reach.
    pub fn new(chase: &'a Chase, room: Area) -> Checked<Self> {
        let Chase { rules, background, matrix, squares, .. } = chase;
        // The room is sheltered only along a queen's lines, and a view is sized for a knight.
        require(rules.fairies().next().is_none(), Rejection::WrongRule)?;
        let cells = || matrix.iter().flat_map(|it| it.cells()).flatten();
        let is_on_board = |at: &Step| is_near(*at) && (rules.dimensions == 3 || at.0[2] == 0);
        let is_plain = cells().chain(squares).all(|(at, held)| is_on_board(at) && held.is_single());
        require(is_plain && room.squares()?.all(|at| is_on_board(&at)), Rejection::Malformed)?;
        require(squares.keys().all(|at| chase.column(*at) < Some(2)), Rejection::LateColumn)?;
        match rules.jumps() {
            None => chase.has_throne_room(room)?,
            Some(jumps) => chase.has_prisons(room, jumps)?,
        }
        let mut colours = [Contents::EMPTY | (*background).into(); 2];
        for (at, held) in cells().chain(squares).filter(|it| *it.1 != king(Side::White)) {
            colours[colour(*at)] = colours[colour(*at)] | *held;
        }
        let present = colours[0] | colours[1] | king(Side::White);
        let of = |side: Side, kind: Kind| -> Vec<Gait> {
            Gait::all(rules, side, kind).filter(|it| present.meets(it.piece())).collect()
        };
        let gaits = Side::BOTH.map(|side| [Kind::Plain, Kind::Attack].map(|kind| of(side, kind)));
        for gait in gaits.iter().flat_map(|it| &it[0]) {
            if colour(gait.movement.step) == 1 && gait.piece() != king(Side::White) {
                colours = colours.map(|it| it | gait.piece());
            }
        }
        Ok(Self { chase, room, colours, gaits })
    }

    pub fn allows(&self, square: Step) -> Contents {
        self.colours[colour(square)]
    }

    pub fn moves(&self, side: Side) -> &[Gait] {
        &self.gaits[side as usize][0]
    }

    /// The gaits by which some piece could ever attack the square.
    pub fn attacks(&self, side: Side, square: Step) -> impl Iterator<Item = &Gait> {
        self.gaits[side as usize][1].iter().filter(move |gait| {
            let far = if gait.repeats() { self.allows(square) } else { Contents::NONE };
            (self.allows(square - gait.movement.step) | far).meets(gait.piece())
        })
    }
}
