//! Writes a position with one piece or family to a line, so that line tools can work on it.

use std::fmt::Write;

use serde::Serialize;

use super::fairy::FairyJson;
use super::special;
use super::values::{FORMAT, exact, family, square};
use crate::arith::Int;
use crate::board::{Family, Piece, Position, Square, Window};

/// The parts of a file other than its single pieces.
pub struct Writer<'a> {
    /// It gives the rules and the side to move.
    pub position: &'a Position,
    pub window: Option<&'a Window>,
    pub families: &'a [Family],
}

impl Writer<'_> {
    pub fn write(&self, pieces: impl Iterator<Item = (Square, Piece)>) -> String {
        let game = self.position.game;
        let mut out = String::with_capacity(50 * pieces.size_hint().0);
        let name = match game.variant() {
            Some(variant) => format!(r#""{}", "rules": "{variant}""#, game.family()),
            None => format!(r#""{}""#, game.name()),
        };
        let turn = game.colour(self.position.turn);
        let _ = write!(
            out,
            r#"{{"format": "{FORMAT}", "version": 1, "game": {name}, "turn": "{turn}","#
        );
        let fairies = self.position.own_game().fairies().cloned().map(FairyJson::new);
        let mut fairies = fairies.peekable();
        if fairies.peek().is_some() {
            list(&mut out, "definitions", fairies, |out, one| out.push_str(&spaced(&one)));
            out.push(',');
        }
        let special = special::fields(self.position, self.window);
        if !special.is_empty() {
            let _ = write!(out, "\n \"special\": {},", spaced(&special));
        }
        if let Some(Window { low, high }) = self.window {
            let corners = [low, high].map(|corner| square(game, corner));
            let _ = write!(out, "\n \"window\": {},", spaced(&corners));
        }
        let openings: Vec<_> = (game.all_pieces())
            .map(|piece| (piece, format!(r#"{{"piece": "{piece}", "at": ["#)))
            .collect();
        list(&mut out, "pieces", pieces, |out, (square, piece)| {
            out.extend(openings.iter().find(|(kind, _)| *kind == piece).map(|(_, text)| &**text));
            for (axis, at) in square.coordinates()[..game.dimensions()].iter().enumerate() {
                out.push_str(if axis == 0 { "" } else { ", " });
                push_number(out, at);
            }
            out.push_str("]}");
        });
        out.push(',');
        list(&mut out, "families", self.families.iter(), |out, one| {
            out.push_str(&spaced(&family(game, one)));
        });
        out + "}\n"
    }
}

/// Avoids the machinery of `fmt`, which would be most of the cost of a window.
#[inline]
fn push_number(out: &mut String, number: &Int) {
    match exact(number) {
        Some(word) => out.push_str(itoa::Buffer::new().format(word)),
        None => out.push_str(&format!("\"{number}\"")),
    }
}

/// On one line. No string in the value may hold a comma or a colon.
fn spaced(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace(',', ", ").replace(':', ": ")
}

fn list<T>(
    out: &mut String,
    name: &str,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut String, T),
) {
    let _ = write!(out, "\n \"{name}\": [");
    let mut empty = true;
    for item in items {
        out.push_str(if empty { "\n  " } else { ",\n  " });
        write(out, item);
        empty = false;
    }
    out.push_str(if empty { "]" } else { "\n ]" });
}
