//! A board as lines of text.

use std::fmt::Write;

use anstyle::{Ansi256Color, Reset};

use super::board_view::{BoardView, WindowOffset, is_dark};
use super::pieces::figurine;
use crate::board::Piece;

/// The columns that a board keeps within, if it can.
const WIDTH: usize = 80;

const LIGHT: Ansi256Color = Ansi256Color(180);
const DARK: Ansi256Color = Ansi256Color(137);
const MARKED: Ansi256Color = Ansi256Color(71);
const VOID: Ansi256Color = Ansi256Color(238);
const WHITE: Ansi256Color = Ansi256Color(231);
const RED: Ansi256Color = Ansi256Color(124);
const BLACK: Ansi256Color = Ansi256Color(16);

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether to paint the squares. Without paint the pieces are letters, since a figurine's
    /// side would depend on the terminal's background.
    pub colour: bool,
    pub ascii: bool,
}

/// Layers stand side by side. A highlighted square is painted, or else has brackets.
pub fn draw(view: &BoardView, style: Style) -> String {
    let [files, _, layers] = view.size().map(|side| side.unsigned_abs() as usize);
    let glyph = view.pieces.iter().map(|it| it.1.letter().len()).max().unwrap_or(1);
    let roomy = (view.digits(0) + 1).max(glyph + 2);
    let cell = if roomy <= 5 && (roomy * files + view.digits(1) + 3) * layers <= WIDTH {
        roomy
    } else {
        glyph + 1
    };
    let mut marked: Vec<_> = view.highlights.iter().map(|at| view.offset(at)).collect();
    marked.extend(
        view.arrows.iter().flat_map(|play| [&play.from, &play.to]).map(|at| view.offset(at)),
    );
    marked.sort_unstable();
    let layout = TextLayout { view, style, cell, glyph, marked };

    let mut lines: Vec<String> = Vec::new();
    for layer in 0..view.size()[2] {
        let block = layout.layer(layer);
        let width = block.iter().map(|(_, width)| *width).max().unwrap_or_default() + 3;
        lines.resize(block.len(), String::new());
        for (line, (text, used)) in lines.iter_mut().zip(block) {
            line.extend([text, " ".repeat(width - used)]);
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct TextLayout<'a> {
    view: &'a BoardView,
    style: Style,
    /// The columns that a square takes.
    cell: usize,
    /// Those of them that the longest letter of a piece takes.
    glyph: usize,
    marked: Vec<WindowOffset>,
}

impl TextLayout<'_> {
    /// Each line, with the columns that it takes.
    fn layer(&self, layer: i32) -> Vec<(String, usize)> {
        let (view, margin) = (self.view, self.view.digits(1) + 1);
        let [files, ranks, _] = view.size();
        let plain = |text: String| (text.clone(), text.len());
        let mut lines = Vec::new();
        if view.game.dimensions() == 3 {
            lines.push(plain(format!("{:margin$} z = {}", "", view.square([0, 0, layer]).z)));
        }
        for rank in (0..ranks).rev() {
            let number = view.square([0, rank, layer]).y.to_string();
            let mut line = format!("{number:>0$} ", margin - 1);
            if self.style.colour {
                (0..files).for_each(|file| self.paint(&mut line, [file, rank, layer]));
                let _ = write!(line, "{Reset} ");
            } else {
                self.spell(&mut line, rank, layer);
            }
            lines.push((line, margin + self.cell * files.unsigned_abs() as usize + 1));
        }
        // A number ends under its file.
        let mut numbers = String::new();
        let ticks = view.ticks(0, (view.digits(0) + 1).div_ceil(self.cell));
        let alone = ticks.len() == 1;
        for (file, number) in ticks {
            let file = file.unsigned_abs() as usize;
            let end = margin + self.cell * (file + 1)
                - usize::from(self.style.colour || !self.is_tight());
            let number = number.to_string();
            if alone || end >= numbers.len() + number.len() {
                numbers
                    .extend([" ".repeat(end.saturating_sub(numbers.len() + number.len())), number]);
            }
        }
        lines.push(plain(numbers));
        lines
    }

    fn is_tight(&self) -> bool {
        self.cell == self.glyph + 1
    }

    fn is_marked(&self, offset: WindowOffset) -> bool {
        self.marked.binary_search(&offset).is_ok()
    }

    fn spell(&self, line: &mut String, rank: i32, layer: i32) {
        let files = self.view.size()[0];
        let marked = |file| (0..files).contains(&file) && self.is_marked([file, rank, layer]);
        for file in 0..=files {
            let close = if marked(file - 1) { ']' } else { ' ' };
            let open = if marked(file) { '[' } else { ' ' };
            match (close, open) {
                _ if file == files => return line.push(close),
                (']', '[') if self.is_tight() => line.push('|'),
                (']', _) if self.is_tight() => line.push(close),
                _ if self.is_tight() => line.push(open),
                _ => {
                    line.extend((file > 0).then_some(close));
                    line.extend(std::iter::repeat_n(' ', self.cell - self.glyph - 2).chain([open]));
                }
            }
            let piece = self.view.get(&self.view.square([file, rank, layer]));
            let _ = write!(line, "{:>1$}", piece.map_or(".", Piece::letter), self.glyph);
        }
    }

    fn paint(&self, line: &mut String, offset: WindowOffset) {
        let square = self.view.square(offset);
        let piece = self.view.get(&square);
        let paper = match piece {
            Some(Piece::Void) => VOID,
            _ if self.is_marked(offset) => MARKED,
            _ if is_dark(&square) => DARK,
            _ => LIGHT,
        };
        let ink = match piece.and_then(Piece::colour) {
            Some("white") => WHITE,
            Some("red") => RED,
            _ => BLACK,
        };
        let figure = match piece {
            Some(piece) if self.style.ascii || piece == Piece::Obstacle => piece.letter(),
            Some(Piece::Of(_, role)) => figurine(role),
            _ => " ",
        };
        let width = if figure.is_ascii() { figure.len() } else { 1 };
        let (paint, pad) = (ink.on(paper).bold(), " ".repeat(self.cell - 1 - width));
        let _ = write!(line, "{paint}{pad}{figure} ");
    }
}
