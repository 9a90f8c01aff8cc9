//! Writes ICN that the site opens. Each rule that is off is left out.

use std::io::Write;

use super::Notes;
use crate::arith::Int;
use crate::board::{Border, Cut, Fairy, Move, Piece, Position, Promotion, Side, Special, Square};
use crate::elaborate::site_pieces;
use crate::source::printable_line;

/// Above this many pieces, the site plays for the king's capture in place of checkmate.
pub const SITE_LIMIT: usize = 50_000;

/// How many numbers the writer remembers the digits of.
const NUMERALS: usize = 1 << 12;

/// The bytes of pieces that are gathered before they are added to the text.
const BATCH: usize = 1 << 12;

/// A fairy piece of the position that the site does not have under that letter, if there is one.
pub fn unknown_piece(position: &Position) -> Option<&'static Fairy> {
    let is_known =
        |own: &Fairy| site_pieces().iter().any(|it| it.letter == own.letter && it.moves_as(own));
    position.own_game().fairies().find(|it| !is_known(it))
}

/// The parts of a file other than its pieces.
pub struct Writer<'a> {
    pub notes: &'a Notes,
    pub turn: Side,
    pub special: &'a Special,
    pub border: &'a Border,
    /// Each move, with a comment that may be empty.
    pub moves: &'a [(Move, String)],
}

impl Writer<'_> {
    pub fn write(&self, pieces: &Cut) -> String {
        self.file(|out| match pieces.iter_small().filter(|_| self.special.rights.is_empty()) {
            Some(small) => write_small(out, pieces.len(), small),
            None => pieces.iter().for_each(|(square, piece)| self.piece(out, &square, piece)),
        })
    }

    /// The same with the pieces in the order given.
    pub fn write_list(&self, pieces: &[(Square, Piece)]) -> String {
        let small =
            |(at, piece): &(Square, Piece)| Some(([at.x.to_i64()?, at.y.to_i64()?, 0], *piece));
        self.file(|out| {
            match self.special.rights.is_empty() && pieces.iter().all(|it| small(it).is_some()) {
                true => write_small(out, pieces.len(), pieces.iter().filter_map(small)),
                false => pieces.iter().for_each(|(square, piece)| self.piece(out, square, *piece)),
            }
        })
    }

    /// `pieces` writes each after a `|`.
    fn file(&self, pieces: impl FnOnce(&mut Vec<u8>)) -> String {
        let mut out = Vec::new();
        for (name, value) in self.notes.tags.iter().filter(|it| !it.1.is_empty()) {
            let _ = writeln!(out, "[{name} \"{}\"]", printable_line(value).replace('"', "'"));
        }
        out.extend((!out.is_empty()).then_some(b'\n'));
        out.extend(self.fields().join(" ").bytes());
        let start = out.len();
        pieces(&mut out);
        if let Some(first_bar) = out.get_mut(start) {
            *first_bar = b' ';
        }
        for (at, (play, comment)) in (0..).zip(self.moves) {
            let number = &self.notes.earlier_moves + (at / 2 + 1);
            let _ = match at {
                0 => write!(out, "\n\n{number}. {play}"),
                _ if at % 2 == 0 => write!(out, "\n{number}. {play}"),
                _ => write!(out, " | {play}"),
            };
            if !comment.is_empty() {
                let _ = write!(out, " {{{}}}", printable_line(comment).replace('}', ")"));
            }
        }
        out.push(b'\n');
        String::from_utf8(out).unwrap_or_default()
    }

    /// From the turn to the highlights.
    fn fields(&self) -> Vec<String> {
        let Special { promotions, wins, en_passant, move_rule, .. } = self.special;
        let edge = |edge: &Option<Int>| edge.as_ref().map_or("_".into(), Int::to_string);
        let [white, black] = Side::BOTH.map(|side| {
            Vec::from_iter(self.special.wins(side).iter().map(|it| it.name())).join(",")
        });
        let fields = [
            Some(if self.turn == Side::White { "w" } else { "b" }.into()),
            en_passant.as_ref().map(Square::to_string),
            move_rule.as_ref().map(|it| format!("{}/{}", it.count, it.limit)),
            Some((&self.notes.earlier_moves + 1).to_string()),
            (promotions.iter().any(|it| !it.ranks.is_empty()))
                .then(|| format!("({})", promotions.each_ref().map(promotion).join("|"))),
            (*self.border != Border::default() && !self.notes.is_border_implied)
                .then(|| self.border.0.each_ref().map(edge).join(",")),
            (wins.iter().any(|it| !it.is_empty()))
                .then(|| if white == black { white } else { format!("({white}|{black})") }),
        ];
        fields.into_iter().flatten().chain(self.notes.highlights.iter().cloned()).collect()
    }

    fn piece(&self, out: &mut Vec<u8>, square: &Square, piece: Piece) {
        let (code, length) = code(piece);
        out.extend_from_slice(&code[..length]);
        let _ =
            write!(out, "{square}{}", if self.special.rights.contains(square) { "+" } else { "" });
    }
}

fn promotion(Promotion { ranks, roles }: &Promotion) -> String {
    let ranks = Vec::from_iter(ranks.iter().map(Int::to_string)).join(",");
    let letters = Vec::from_iter(roles.iter().map(|it| it.letters()[1])).join(",");
    if roles.is_empty() || *roles == Promotion::USUAL {
        ranks
    } else {
        format!("{ranks};{letters}")
    }
}

/// For so many pieces with no rights, whose coordinates fit machine words.
fn write_small(out: &mut Vec<u8>, count: usize, small: impl Iterator<Item = ([i64; 3], Piece)>) {
    out.reserve(12 * count);
    // A window has few files and ranks, so each is put into digits once and then copied.
    let mut numerals = vec![(0, digits(0)); NUMERALS];
    let (mut batch, mut end) = ([0; BATCH + 64], 0);
    for ([x, y, _], piece) in small {
        if end > BATCH {
            out.extend_from_slice(&batch[..end]);
            end = 0;
        }
        end = put(&mut batch, end, code(piece));
        end = put(&mut batch, end, numeral(&mut numerals, x));
        end = put(&mut batch, end, (*b",", 1));
        end = put(&mut batch, end, numeral(&mut numerals, y));
    }
    out.extend_from_slice(&batch[..end]);
}

/// Some bytes, and how many of them count. A copy of a fixed size is much the quickest.
type Padded<const SIZE: usize> = ([u8; SIZE], usize);

/// Gives the end of the text. What comes next overwrites the padding.
#[inline]
fn put<const SIZE: usize>(batch: &mut [u8], at: usize, (bytes, length): Padded<SIZE>) -> usize {
    batch[at..][..SIZE].copy_from_slice(&bytes);
    at + length
}

#[inline]
fn code(piece: Piece) -> Padded<4> {
    match *piece.letter().as_bytes() {
        _ if piece == Piece::Void => (*b"|vo ", 3),
        [first, second] => ([b'|', first, second, 0], 3),
        ref only => ([b'|', only[0], 0, 0], 2),
    }
}

#[inline(always)]
fn numeral(known: &mut [(i64, Padded<24>)], number: i64) -> Padded<24> {
    let slot = usize::try_from(number.cast_unsigned() % NUMERALS as u64).unwrap_or_default();
    if known[slot].0 != number {
        known[slot] = (number, digits(number));
    }
    known[slot].1
}

#[cold]
fn digits(number: i64) -> Padded<24> {
    let (mut bytes, mut buffer) = ([0; 24], itoa::Buffer::new());
    let text = buffer.format(number).as_bytes();
    bytes[..text.len()].copy_from_slice(text);
    (bytes, text.len())
}
