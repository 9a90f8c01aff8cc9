//! Reads a position. Values are kept as slices of the text until used, so each fault has a place
//! and no integer passes through a double.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::fairy::FairyJson;
use super::overlap;
use super::special::SpecialFields;
use super::values::FORMAT;
use crate::arith::{Constraint, Int, Linear, Relation, Var};
use crate::board::{Family, Game, Lookup, Piece, Position, Region, Side, Square, SymbolicSquare};
use crate::formats::text::is_invisible;
use crate::source::{Diagnostic, FileId, Span};
use crate::syntax::{MAX_DIGITS, closest};

/// The indices that a family may have.
const MAX_INDICES: usize = 32;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a position: an object with `format`, `turn` and `pieces`"
)]
struct PositionFields<'a> {
    #[serde(borrow)]
    format: &'a RawValue,
    version: &'a RawValue,
    game: Option<&'a RawValue>,
    rules: Option<&'a RawValue>,
    turn: &'a RawValue,
    #[serde(default)]
    definitions: Vec<&'a RawValue>,
    special: Option<SpecialFields<'a>>,
    window: Option<[&'a RawValue; 2]>,
    pieces: Vec<PieceFields<'a>>,
    #[serde(default)]
    families: Vec<FamilyFields<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `piece` and `at`")]
struct PieceFields<'a> {
    #[serde(borrow)]
    piece: &'a RawValue,
    at: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `piece`, `origin`, `steps` and `where`")]
struct FamilyFields<'a> {
    #[serde(borrow)]
    piece: &'a RawValue,
    origin: &'a RawValue,
    steps: Vec<&'a RawValue>,
    #[serde(default, rename = "where")]
    conditions: Vec<ConditionFields<'a>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `coefficients`, `constant` and `relation`"
)]
struct ConditionFields<'a> {
    #[serde(borrow)]
    coefficients: &'a RawValue,
    constant: &'a RawValue,
    relation: &'a RawValue,
    modulus: Option<&'a RawValue>,
}

pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

/// There is a position unless `diagnostics` gets an error. Telling that its families keep apart may
/// take `steps`, and two more for each byte.
pub fn read(
    file: FileId,
    text: &str,
    steps: u64,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Position> {
    JsonReader { file, original: text, text: &in_ascii(text), pieces: Vec::new() }
        .position(steps.saturating_add(2 * text.len() as u64))
        .map_err(|error| diagnostics.push(*error))
        .ok()
}

/// Puts JSON's own space and minus for those that word processors use. Spaces make up each
/// character's length, so every offset stays as it was.
fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x0B') && !text.contains('\x0C') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '−' => out.push_str("  -"),
            '\n' => out.push(character),
            _ if character.is_whitespace() || is_invisible(character) => {
                out.extend(std::iter::repeat_n(' ', character.len_utf8()));
            }
            _ => out.push(character),
        }
    }
    out.into()
}

pub(super) struct JsonReader<'a> {
    file: FileId,
    original: &'a str,
    /// The same [in ASCII](in_ascii).
    text: &'a str,
    pieces: Vec<(Piece, String)>,
}

impl JsonReader<'_> {
    fn position(&mut self, steps: u64) -> Read<Position> {
        let file: PositionFields =
            serde_json::from_str(self.text).map_err(|error| self.syntax(&error))?;
        self.one_of(file.format, "format", &[((), FORMAT)])?;
        if self.number(file.version).ok() != Some(Int::ONE) {
            return Err(self.fault(file.version, "this ich reads version 1 of the format"));
        }
        let families = Game::all().filter(|game| game.name() == game.family());
        let families: Vec<_> = families.map(|game| (game, game.name())).collect();
        let game =
            file.game.map_or(Ok(Game::CHESS), |game| self.one_of(game, "game", &families))?;
        let variants: Vec<_> = game.variants().filter_map(|it| Some((it, it.variant()?))).collect();
        let game = match file.rules {
            None => game,
            Some(rules) if variants.is_empty() => {
                return Err(
                    self.fault(rules, format!("{} has no `rules` to choose from", game.name()))
                );
            }
            Some(rules) => self.one_of(rules, "rule set", &variants)?,
        };
        let game = self.with_definitions(game, &file.definitions)?;
        let is_plane = game.name() == Game::CHESS.name();
        let pieces = game.all_pieces().filter(|it| is_plane || it.special_rule().is_none());
        self.pieces = pieces.map(|piece| (piece, piece.to_string())).collect();
        let special = match (&file.special, file.game) {
            (Some(_), Some(name)) if !is_plane => {
                return Err(self.fault(name, "this game has no special rules"));
            }
            (Some(fields), _) => self.special(game, fields)?.into(),
            (None, _) => Box::default(),
        };
        let turn =
            self.one_of(file.turn, "side", &Side::BOTH.map(|side| (side, game.colour(side))))?;
        for corner in file.window.iter().flatten() {
            self.square(game, corner)?;
        }
        let single = |one: &PieceFields| Ok((self.square(game, one.at)?, self.piece(one.piece)?));
        let pieces = file.pieces.iter().map(single).collect::<Read<_>>()?;
        let families = file.families.iter().map(|fields| self.family(game, fields));
        let position =
            Position { game, turn, pieces, families: families.collect::<Read<_>>()?, special };
        let singles = file.pieces.iter().map(|one| one.at);
        let places: Vec<_> =
            singles.chain(file.families.iter().map(|fields| fields.origin)).collect();
        let one_king = file.special.as_ref().is_none_or(|it| !it.several_kings);
        if let Some(error) = overlap::find(&position, one_king, steps, |at| self.span(places[at])) {
            return Err(Box::new(error));
        }
        if let Some(unmoved @ [first, ..]) = file.special.as_ref().map(|it| &it.unmoved[..]) {
            let board = Lookup::new(&position).map_err(|why| self.fault(first, why.0))?;
            for square in unmoved {
                board
                    .get(&self.square(game, square)?)
                    .and_then(|piece| piece.side())
                    .ok_or_else(|| self.fault(square, "no piece stands here"))?;
            }
        }
        Ok(position.trimmed())
    }

    fn with_definitions(&self, game: Game, definitions: &[&RawValue]) -> Read<Game> {
        definitions.iter().try_fold(game, |game, text| {
            let read = serde_json::from_str::<FairyJson>(text.get()).map_err(|error| {
                let message = error.to_string();
                message.rsplit_once(" at line ").map_or(&*message, |it| it.0).into()
            });
            let game = read.and_then(FairyJson::checked).and_then(|it| game.and(&it));
            game.map_err(|why: String| self.fault(text, why))
        })
    }

    fn family(&self, game: Game, fields: &FamilyFields) -> Read<Family> {
        if let Some(step) = fields.steps.get(MAX_INDICES) {
            let fault = self.fault(step, format!("a family may have {MAX_INDICES} steps at most"));
            return Err(Box::new(fault.note("this limit is fixed: split the family")));
        }
        let indices: Vec<_> = (Var::FIRST_NAMED.0..).map(Var).take(fields.steps.len()).collect();
        let mut point = SymbolicSquare::from(&self.square(game, fields.origin)?);
        for (index, step) in indices.iter().zip(&fields.steps) {
            for (form, by) in point.0.iter_mut().zip(self.square(game, step)?.coordinates()) {
                form.add_term(*index, by.clone());
            }
        }
        let constraints = fields.conditions.iter().map(|row| self.condition(&indices, row));
        let constraints = constraints.collect::<Read<_>>()?;
        Ok(Family {
            piece: self.piece(fields.piece)?,
            region: Region { point, indices, constraints },
        })
    }

    fn condition(&self, indices: &[Var], row: &ConditionFields) -> Read<Constraint> {
        let mut form = Linear::from(self.number(row.constant)?);
        let coefficients = self.numbers(row.coefficients, indices.len(), "one for each step")?;
        indices.iter().zip(coefficients).for_each(|(index, by)| form.add_term(*index, by));
        let relations =
            [(Relation::NonNegative, ">="), (Relation::Zero, "=="), (Relation::NonZero, "!=")];
        let relation = self.one_of(row.relation, "relation", &relations)?;
        let Some(modulus) = row.modulus else { return Ok(Constraint::new(form, relation)) };
        match (relation, self.number(modulus)?) {
            (Relation::Zero, by) if by.is_positive() => Ok(Constraint::multiple(form, &by)),
            (Relation::NonZero, by) if by.is_positive() => {
                Ok(Constraint::multiple(form, &by).negated())
            }
            _ => Err(self.fault(modulus, "a modulus is positive, and goes with `==` or `!=`")),
        }
    }

    fn piece(&self, value: &RawValue) -> Read<Piece> {
        self.one_of(value, "piece", &self.pieces)
    }

    pub(super) fn one_of<T: Clone>(
        &self,
        value: &RawValue,
        what: &str,
        known: &[(T, impl AsRef<str>)],
    ) -> Read<T> {
        let text = serde_json::from_str::<String>(value.get())
            .map_err(|_| self.fault(value, format!("the {what} must be a string")))?;
        let exact = known.iter().find(|(_, name)| name.as_ref() == text);
        let has_words = |name: &str| name.split(' ').eq(text.split_whitespace());
        let found = exact.or_else(|| known.iter().find(|(_, name)| has_words(name.as_ref())));
        found.map(|(meaning, _)| meaning.clone()).ok_or_else(|| {
            let names: Vec<_> = known.iter().map(|(_, name)| name.as_ref()).collect();
            let note = match closest(&text, names.iter().copied()) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => format!("expected \"{}\"", names.join("\", \"")),
            };
            Box::new(self.fault(value, format!("unknown {what}")).note(note))
        })
    }

    pub(super) fn square(&self, game: Game, value: &RawValue) -> Read<Square> {
        let mut numbers = self.numbers(value, game.dimensions(), "one for each axis")?.into_iter();
        let [x, y, z] = std::array::from_fn(|_| numbers.next().unwrap_or_default());
        Ok(Square { x, y, z })
    }

    fn numbers(&self, value: &RawValue, count: usize, reason: &str) -> Read<Vec<Int>> {
        match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            Ok(items) if items.len() == count => items.iter().map(|at| self.number(at)).collect(),
            _ => Err(self.fault(value, format!("expected a list of {count} integers, {reason}"))),
        }
    }

    pub(super) fn number(&self, value: &RawValue) -> Read<Int> {
        let text = value.get().trim_matches(['"', ' ']);
        // Some writers put `.0` after every number. Past 15 digits it may have been rounded.
        let text = text.strip_suffix(".0").filter(|whole| whole.len() <= 15).unwrap_or(text);
        if text.len() > MAX_DIGITS {
            let fault = self.fault(value, format!("a number may have {MAX_DIGITS} digits at most"));
            return Err(Box::new(fault.note("this limit is fixed")));
        }
        text.parse().map_err(|_| self.fault(value, "expected an integer, written in full"))
    }

    fn span(&self, value: &RawValue) -> Span {
        let start = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.span_of(start, value.get().len())
    }

    /// Widened to whole characters of the original.
    fn span_of(&self, start: usize, length: usize) -> Span {
        let end = self.original.ceil_char_boundary(start + length);
        Span { file: self.file, start: self.original.floor_char_boundary(start), end }
    }

    pub(super) fn fault(&self, value: &RawValue, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(message).label(self.span(value), ""))
    }

    fn syntax(&self, error: &serde_json::Error) -> Box<Diagnostic> {
        let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let span @ Span { start, .. } = self.span_of(at, 1);
        let message = error.to_string();
        let message = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the JSON stops before it is complete",
            _ if self.text[start..].starts_with(['“', '”']) => "JSON needs straight quotes",
            _ if self.text[start..].starts_with('/') => "JSON has no comments",
            _ if self.text[start..].starts_with("```") => {
                "this Markdown fence is not JSON: remove it"
            }
            Some((message, _)) => message,
            None => &message,
        };
        Box::new(Diagnostic::error(message).label(span, ""))
    }
}
