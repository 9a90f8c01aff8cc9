//! A position as JSON or ICN, with warnings about what a window changes.

use rustc_hash::FxHashMap;

use super::document::{Format, Needs};
use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::wording::count;
use crate::arith::Int;
use crate::board::{Border, Cut, Game, Move, Piece, Position, Side, Square, Unlisted, Window};
use crate::formats::icn::{self, Notes, SITE_LIMIT};
use crate::formats::json;
use crate::source::Diagnostic;

/// In JSON, a finite position of up to this many pieces is written with no families.
const SPELT_OUT: usize = 100_000;

/// The pieces round a window that may be listed, to tell which pieces they block.
const IN_MARGIN: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub enum PositionFormat {
    Json,
    Icn,
}

/// The part of a position to write.
#[derive(Clone, Debug, Default)]
pub struct Crop {
    pub window: Option<Window>,
    /// Whether to surround the window with voids.
    pub wall: bool,
}

impl Engine<'_> {
    /// The text of a file that holds the position.
    pub fn compile(
        &self,
        input: &Input,
        moment: &Moment,
        crop: &Crop,
        format: PositionFormat,
    ) -> Result<String, Error> {
        let needs = Needs { claims: moment.ply.is_some(), window: crop.window.as_ref() };
        let loaded = self.load_position(input, needs)?;
        let reached = self.play_until(&loaded, moment)?;
        let position = reached.as_ref().map_or(&loaded.construction.position, |it| &it.position);
        let apart = crop.window.as_ref().and_then(|it| without_en_passant(position, it));
        let position = apart.as_ref().unwrap_or(position);
        match format {
            PositionFormat::Json => self.json(position, crop),
            PositionFormat::Icn => {
                let unplayed =
                    (loaded.document.format == Format::Icn).then_some(&loaded.document.notes);
                self.icn(
                    position,
                    reached.as_ref().map_or(unplayed, |it| it.notes.as_ref()),
                    crop,
                    &[],
                )
            }
        }
    }

    /// A position as a file of JSON.
    pub fn json(&self, position: &Position, crop: &Crop) -> Result<String, Error> {
        let writer = json::Writer { position, window: crop.window.as_ref(), families: &[] };
        if crop.window.is_some() {
            return Ok(writer.write(self.cropped(position, crop)?.iter()));
        } else if let Ok(all) = position.cut(None, SPELT_OUT) {
            self.allow_pieces(all.len())?;
            return Ok(writer.write(all.iter()));
        }
        self.allow_pieces(position.pieces.len())?;
        let mut pieces = position.pieces.clone();
        pieces.sort_unstable();
        Ok(json::Writer { families: &position.families, ..writer }.write(pieces.into_iter()))
    }

    /// Each move comes with its comment. There are notes if the position came from ICN.
    pub(super) fn icn(
        &self,
        position: &Position,
        notes: Option<&Notes>,
        crop: &Crop,
        moves: &[(Move, String)],
    ) -> Result<String, Error> {
        if position.game.name() != Game::CHESS.name() {
            return Err(Error::GameNotInIcn);
        } else if let Some(fairy) = icn::unknown_piece(position) {
            return Err(Error::PieceNotInIcn { name: &fairy.name });
        }
        self.warn_if_won(position, "ICN");
        let (border, pieces) = match &crop.window {
            Some(window) if !crop.wall => {
                (Border::default(), self.cut_with_warning(position, window)?)
            }
            Some(_) => (Border::default(), self.cropped(position, crop)?),
            None => {
                let (border, inside) = Border::of(position);
                (border, self.cropped(&inside, crop)?)
            }
        };
        let written = pieces.len();
        if written > SITE_LIMIT {
            let message = format!(
                "{written} pieces are more than the {SITE_LIMIT} up to which infinitechess.org knows checkmate"
            );
            let note = "there the game will be played until a king is captured";
            self.remark(Diagnostic::warning(message).note(note));
        }
        // A `Variant` tag could put a border round a window.
        let (notes, none) = (notes.filter(|_| crop.window.is_none()), Notes::default());
        let (turn, special) = (position.turn, &position.special);
        let writer =
            icn::Writer { notes: notes.unwrap_or(&none), turn, special, border: &border, moves };
        // ICN has no family but its border, so its single pieces are all that there is to write.
        Ok(match notes {
            Some(_) => writer.write_list(&position.pieces),
            None => writer.write(&pieces),
        })
    }

    pub(super) fn warn_if_won(&self, position: &Position, format: &str) {
        if position.special.is_won {
            let message = format!("{format} cannot say that the last move won the game");
            self.remark(
                Diagnostic::warning(message).note("there the game goes on; JSON keeps the result"),
            );
        }
    }

    /// Refuses to write more single pieces than the limit.
    pub(super) fn allow_pieces(&self, pieces: usize) -> Result<(), Error> {
        let limit = self.settings.max_pieces;
        if pieces > limit { Err(Error::TooManyPieces { limit, in_window: false }) } else { Ok(()) }
    }

    /// What is in the window, and the wall if there is to be one.
    pub(super) fn cropped(&self, position: &Position, crop: &Crop) -> Result<Cut, Error> {
        let (limit, in_window) = (self.settings.max_pieces, crop.window.is_some());
        let refusal = |why| match why {
            Unlisted::Endless if !in_window => Error::InfiniteIcn,
            Unlisted::TooMany => Error::TooManyPieces { limit, in_window },
            _ => Error::TooHardToList,
        };
        let inside = position.cut(crop.window.as_ref(), limit).map_err(refusal)?;
        let Some(window) = crop.window.as_ref().filter(|_| crop.wall) else { return Ok(inside) };
        // No piece may leap the wall.
        let kinds = inside.iter().fold(position.special.promoted(), |all, it| all | it.1.into());
        let mut thickness = 1;
        for role in kinds.pieces(position.game.roles()).filter_map(Piece::role) {
            if let Some(fairy) = role.fairy().filter(|it| !it.prime_rides.is_empty()) {
                return Err(Error::SpecialRule {
                    command: "--wall",
                    rule: format!("the {}", fairy.name),
                });
            }
            let circles = role.fairy().into_iter().flat_map(|it| it.circles.iter().copied());
            let sizes = role.leaps().iter().map(|it| it.size).chain(circles);
            thickness = sizes.flatten().fold(thickness, i64::max);
        }
        let families = window.wall(position.game, thickness);
        let walled = position.with(inside.iter().collect(), families);
        walled.cut(None, limit).map_err(refusal)
    }

    /// What is in the window, with a warning of the pieces that nothing blocks any more.
    fn cut_with_warning(&self, position: &Position, window: &Window) -> Result<Cut, Error> {
        let warn = |message: String| {
            self.remark(
                Diagnostic::warning(message).note("--wall surrounds the window with voids"),
            );
        };
        let (game, limit) = (position.game, self.settings.max_pieces);
        let with_margin = window.grown(game.reach());
        let Ok(mut pieces) = position.cut(Some(&with_margin), limit.saturating_add(IN_MARGIN))
        else {
            let inside =
                self.cropped(position, &Crop { window: Some(window.clone()), wall: false })?;
            warn("the cut may free pieces at its edge".into());
            return Ok(inside);
        };
        let edge = Edge::trim(game, &mut pieces, window);
        if pieces.len() > limit {
            return Err(Error::TooManyPieces { limit, in_window: true });
        }
        let mut freed = edge.freed(game);
        if let Some((square, piece)) = freed.next() {
            let pieces = count(freed.count() + 1, "piece");
            warn(format!("the cut frees {pieces} at its edge, such as the {piece} on ({square})"));
        }
        Ok(pieces)
    }
}

/// The position with no capture en passant, if the window leaves out the pawn that it would take.
fn without_en_passant(position: &Position, window: &Window) -> Option<Position> {
    let passed = position.special.en_passant.as_ref()?;
    let pawn = Square::new(
        passed.x.clone(),
        &passed.y + if position.turn == Side::White { -1 } else { 1 },
    );
    (!window.contains(&pawn)).then(|| {
        let mut position = position.clone();
        position.special.en_passant = None;
        position
    })
}

/// The pieces within a step of a window's edge, on either side.
#[derive(Default)]
struct Edge {
    inside: Vec<(Square, Piece)>,
    outside: FxHashMap<Square, Piece>,
}

impl Edge {
    /// Drops the pieces that are outside the window.
    fn trim(game: Game, pieces: &mut Cut, window: &Window) -> Self {
        let mut edge = Self::default();
        pieces.sift(&window.grown(-game.reach()), |square, piece| {
            let is_inside = window.contains(&square);
            if is_inside {
                edge.inside.push((square, piece));
            } else {
                edge.outside.insert(square, piece);
            }
            is_inside
        });
        edge
    }

    /// The pieces that one outside kept from making a step.
    fn freed(&self, game: Game) -> impl Iterator<Item = &(Square, Piece)> {
        self.inside.iter().filter(move |(square, piece)| {
            game.movements(*piece).iter().filter(|way| way.quiet).any(|way| {
                self.outside.get(&square.along(way.step, &Int::ONE)).is_some_and(|other| {
                    !way.captures || *other == Piece::Void || other.side() == piece.side()
                })
            })
        })
    }
}
