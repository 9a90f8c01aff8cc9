//! Reads a position or a game. What `ich` lacks is refused by name, never dropped.

use super::fast_path;
use super::header::{Header, Notes, Rule, Section};
use super::token::{IcnToken, Parsed, TokenCursor, fault};
use super::variant::Variant;
use crate::board::{Border, Move, Piece, Position, Region, Role, Side, Square, Window};
use crate::elaborate::site_pieces;
use crate::formats::collisions::collisions;
use crate::source::{Diagnostic, FileId, Span};

/// What an ICN file says.
pub struct Record {
    pub notes: Notes,
    /// The position before the moves. A border has become families of voids.
    pub position: Position,
    /// Not yet tested for legality.
    pub moves: Vec<RecordedMove>,
    /// Highlighted squares and rays.
    pub highlights: Vec<Region>,
}

/// A move in a file.
pub struct RecordedMove {
    pub play: Move,
    pub span: Span,
    pub comment: String,
}

/// With `waive`, rights and special rules are left out, with a warning for each that could matter.
/// There is a record unless `diagnostics` gets an error.
pub fn read(
    file: FileId,
    text: &str,
    waive: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Record> {
    let mut reader = IcnReader::default();
    if let Err(error) = reader.sections(&mut TokenCursor::new(file, text)) {
        reader.diagnostics.push(*error);
    } else {
        reader.judge_pieces(|start| entry_at(file, text, start));
        reader.judge_variant();
        reader.judge_rules(waive);
    }
    let failed = reader.diagnostics.iter().any(Diagnostic::is_error);
    let IcnReader { header, pieces, moves, diagnostics: found, .. } = reader;
    diagnostics.extend(found);
    let turn = header.turn.unwrap_or(Side::White);
    let families = header.border.unwrap_or_default().voids();
    let special = if waive { Box::default() } else { Box::new(header.special) };
    (!failed).then(|| Record {
        notes: Notes {
            tags: header.tags.into_iter().map(|it| (it.0, it.1)).collect(),
            ..header.notes
        },
        position: Position { game: header.game, turn, pieces, families, special }.trimmed(),
        moves,
        highlights: header.highlights,
    })
}

fn entry_at(file: FileId, text: &str, start: usize) -> Span {
    let length = text[start..].find(|c: char| c == '|' || c.is_whitespace());
    Span { file, start, end: length.map_or(text.len(), |length| start + length) }
}

#[derive(Default)]
struct IcnReader {
    header: Header,
    pieces: Vec<(Square, Piece)>,
    /// Where each piece is written.
    starts: Vec<usize>,
    moves: Vec<RecordedMove>,
    diagnostics: Vec<Diagnostic>,
}

impl IcnReader {
    fn sections(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let mut last: Option<Section> = None;
        cursor.eat(IcnToken::Space);
        while cursor.token != IcnToken::End || last.is_none() {
            let section = Section::at(cursor)
                .ok_or_else(|| cursor.expected("a position, such as `w 1 K0,0|R3,-2|k7,5`"))?;
            if let Some(last) = last.filter(|last| *last >= section && *last != Section::Tag) {
                let message = match section {
                    Section::Pieces if last == section => {
                        "a `|` is missing before this piece".into()
                    }
                    _ if last == section => format!("{} is given twice", last.name()),
                    _ => format!("{} must come before {}", section.name(), last.name()),
                };
                return Err(fault(cursor.span(), message));
            }
            last = Some(section);
            match section {
                Section::Pieces => self.pieces(cursor)?,
                Section::Moves => self.moves(cursor)?,
                _ => self.header.read(section, cursor)?,
            }
            if !cursor.eat(IcnToken::Space)
                && cursor.token != IcnToken::End
                && section != Section::Tag
            {
                return Err(cursor.expected(&format!("a space after {}", section.name())));
            }
        }
        Ok(())
    }

    fn pieces(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        // A long list is not moved as it grows. If this is too much to ask, it grows as usual.
        let _ = self.pieces.try_reserve(cursor.rest().len() / 8);
        let _ = self.starts.try_reserve(cursor.rest().len() / 8);
        loop {
            let first = cursor.span().start;
            cursor.skip(fast_path::entries(cursor.rest(), |at, square, piece| {
                self.pieces.push((square, piece));
                self.starts.push(first + at);
            }));
            let start = cursor.span();
            let piece = self.piece(cursor)?;
            let square = cursor.square()?;
            if cursor.eat(IcnToken::Plus) && piece.is_some_and(|it| it.side().is_some()) {
                // As on the site, a later piece on the square inherits the right.
                self.header.special.rights.insert(square.clone());
            }
            if let Some(piece) = piece {
                self.pieces.push((square, piece));
                self.starts.push(start.start);
            }
            let bar = cursor.span();
            if !cursor.eat(IcnToken::Bar) {
                return Ok(());
            }
            if matches!(cursor.token, IcnToken::Space | IcnToken::End) {
                let message = "a piece must follow this `|`: the list has no space or line break \
                               in it, and no `|` at its end";
                return Err(fault(bar, message));
            }
        }
    }

    /// A piece's code. One that `ich` lacks is reported once, and gives `None`.
    fn piece(&mut self, cursor: &mut TokenCursor) -> Parsed<Option<Piece>> {
        let start = cursor.span();
        let owner = (cursor.token == IcnToken::Number).then(|| cursor.text());
        cursor.eat(IcnToken::Number);
        let Some(code) = cursor.eat_word() else { return Err(cursor.expected("a piece's letter")) };
        let is_neutral = matches!(owner, None | Some("0"));
        let lacking = match (owner, self.header.role(code)) {
            (None, Some(role)) if code < "a" => return Ok(Some(Piece::Of(Side::White, role))),
            (Some("1"), Some(role)) => return Ok(Some(Piece::Of(Side::White, role))),
            (None | Some("2"), Some(role)) => return Ok(Some(Piece::Of(Side::Black, role))),
            (Some(_), Some(_)) => "pieces of a player other than White and Black",
            (_, None) if is_neutral && code == "vo" => return Ok(Some(Piece::Void)),
            (_, None) if is_neutral && code == "ob" => return Ok(Some(Piece::Obstacle)),
            (_, None) if ["vo", "ob"].contains(&code) => {
                return Err(fault(cursor.since(start), format!("`{code}` has no owner")));
            }
            (_, None) => {
                let message = format!("no piece is called `{code}`");
                let letters = site_pieces().iter().map(|it| &*it.letter);
                let letters =
                    Vec::from_iter(["K", "Q", "R", "B", "N", "P"].into_iter().chain(letters));
                let note = format!(
                    "the pieces are {}, in lower case for Black, and `vo` and `ob`",
                    letters.join(", ")
                );
                return Err(Box::new(fault(cursor.since(start), message).note(note)));
            }
        };
        let error = fault(cursor.since(start), format!("ich does not have {lacking}"));
        if self.diagnostics.iter().all(|other| other.message != error.message) {
            self.diagnostics.push(*error);
        }
        Ok(None)
    }

    /// Only the squares and a promotion carry meaning, so any mix of separators will do.
    fn moves(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let mut open_bar = None;
        loop {
            match cursor.token {
                IcnToken::End => {
                    return open_bar
                        .map_or(Ok(()), |bar| Err(fault(bar, "a move must follow this `|`")));
                }
                IcnToken::Bar => open_bar = Some(cursor.span()),
                IcnToken::Braces => {
                    if let Some(last) = self.moves.last_mut() {
                        last.comment += &cursor.text()[1..cursor.text().len() - 1];
                    }
                }
                IcnToken::Space | IcnToken::Dots | IcnToken::Plus | IcnToken::Remark => {}
                IcnToken::Number if cursor.ahead().token == IcnToken::Dots => {}
                _ => {
                    self.moves.push(one_move(cursor)?);
                    open_bar = None;
                    continue;
                }
            }
            cursor.advance();
        }
    }

    fn judge_pieces(&mut self, entry: impl Fn(usize) -> Span) {
        let collisions = collisions(&self.pieces);
        if let Some(&(earlier, later)) = collisions.first() {
            let message = format!("the square {} is named twice", self.pieces[later].0);
            let mut warning = Diagnostic::warning(message)
                .label(entry(self.starts[later]), "this piece stays, as it does on the site")
                .label(entry(self.starts[earlier]), "this one is dropped");
            if collisions.len() > 1 {
                warning = warning.note(format!("{} pieces are dropped in all", collisions.len()));
            }
            self.diagnostics.push(warning);
            let mut kept = vec![true; self.pieces.len()];
            collisions.iter().for_each(|(earlier, _)| kept[*earlier] = false);
            let entries = self.pieces.drain(..).zip(self.starts.drain(..)).zip(kept);
            (self.pieces, self.starts) = entries.filter(|(_, kept)| *kept).map(|(e, _)| e).unzip();
        }
        let written = || self.pieces.iter().zip(&self.starts).map(|((s, p), at)| (s, *p, *at));
        if let Some(border) = &self.header.border
            && let Some((.., at)) = written().find(|(square, ..)| !border.admits(square))
        {
            self.diagnostics.push(*fault(entry(at), "this piece stands outside the border"));
        }

        // On any other piece, `+` only lets a king that has it castle.
        let rights = &self.header.special.rights;
        let unmoved =
            || written().take_while(|_| !rights.is_empty()).filter(|it| rights.contains(it.0));
        let pawn = unmoved().find(|it| it.1.role() == Some(Role::PAWN)).zip(Some("double step"));
        let king = unmoved().find(|it| it.1.castles()).zip(Some("castling"));
        for ((.., at), name) in pawn.into_iter().chain(king) {
            self.header.rules.push(Rule { name: name.into(), span: entry(at), is_known: true });
        }
        if let Some(span) = self.header.promotion
            && written().any(|(_, piece, _)| piece.role() == Some(Role::PAWN))
        {
            self.header.rules.push(Rule { name: "promotion".into(), span, is_known: true });
        }
    }

    /// The site takes a variant's pieces, border and movement from its name.
    fn judge_variant(&mut self) {
        let empty = self.pieces.is_empty() && self.diagnostics.is_empty();
        let variant = self.header.tags.iter().find(|(name, ..)| name == "Variant");
        let Some((_, name, span)) = variant else {
            if empty {
                self.diagnostics.push(Diagnostic::warning("the file lists no pieces"));
            }
            return;
        };
        let (variant, name) = (Variant::named(name), name.escape_debug());
        if empty {
            let message = format!("the file names the variant `{name}` but lists no pieces");
            let note = "the site's \"copy game\" leaves out the pieces of some variants: copy the \
                        starting position as well, and put its piece list before the moves";
            self.diagnostics.push(fault(*span, message).note(note));
        } else if let Variant::Multidimensional = variant {
            let message = format!("ich does not have the movement of the variant `{name}`");
            self.diagnostics.push(*fault(*span, message));
        } else if let (Variant::Boxed, None) = (&variant, &self.header.border) {
            let edges = |Window { low, high }| Border([low.x, high.x, low.y, high.y].map(Some));
            self.header.border = Window::around(self.pieces.iter().map(|it| &it.0)).map(edges);
            self.header.notes.is_border_implied = true;
        } else if let Variant::Unknown = variant {
            let message = format!("the variant `{name}` is not known");
            let note = "if it has a border or a movement of its own, that is not applied";
            self.diagnostics.push(Diagnostic::warning(message).label(*span, "").note(note));
        }
    }

    fn judge_rules(&mut self, waive: bool) {
        self.header.rules.sort_by_key(|rule| rule.span);
        for Rule { name, span, .. } in self.header.rules.iter().filter(|it| waive || !it.is_known) {
            self.diagnostics.push(if waive {
                Diagnostic::warning(format!("waived: {name}")).label(*span, "")
            } else {
                fault(*span, format!("ich has no {name}"))
                    .note("`--waive` reads the file as if this were not there")
            });
        }
    }
}

fn one_move(cursor: &mut TokenCursor) -> Parsed<RecordedMove> {
    let (start, next) = (cursor.span(), cursor.ahead());
    if cursor.text() == "*" || cursor.at_number() && (next.at_number() || next.text() == "/") {
        return Err(fault(start, "ICN has no result after the moves: it goes in a `Result` tag"));
    }
    if cursor.token == IcnToken::Number && next.token == IcnToken::Word {
        cursor.advance();
    }
    cursor.eat(IcnToken::Word);
    if !cursor.at_number() {
        return Err(cursor.expected("a move, such as `3,-2>3,5`"));
    }
    let from = cursor.square()?;
    cursor.eat(IcnToken::Space);
    if !cursor.eat_arrow() {
        return Err(cursor.expected("`>` or `x`"));
    }
    cursor.eat(IcnToken::Space);
    let mut play = Move::new(from, cursor.square()?);
    let mut span = cursor.since(start);
    cursor.eat(IcnToken::Space);
    // An older spelling has no `=`.
    if cursor.eat(IcnToken::Equals) || cursor.token == IcnToken::Word && !cursor.ahead().at_number()
    {
        cursor.eat(IcnToken::Number);
        play.promotion =
            Some(cursor.text().parse().map_err(|_| cursor.expected("a piece's letter"))?);
        cursor.advance();
        span = cursor.since(start);
    }
    Ok(RecordedMove { play, span, comment: String::new() })
}
