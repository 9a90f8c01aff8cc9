//! A figure as PNG. Lettering is in DejaVu Sans, which is built in.

#![expect(clippy::cast_possible_truncation, reason = "a pixel needs no more than an f32")]

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::figure::{Anchor, Colour, Figure, Item, Path, Segment, Shape, Text};
use super::pieces;

pub const MAX_PIXELS: f64 = 100e6;

/// `None` if the picture would have more than [`MAX_PIXELS`].
pub fn write(figure: &Figure, pixels_a_square: f64) -> Option<Vec<u8>> {
    let [width, height] = [figure.width, figure.height].map(|side| (side * pixels_a_square).ceil());
    let mut canvas =
        (width * height <= MAX_PIXELS).then(|| Pixmap::new(width as u32, height as u32))??;
    canvas.fill(tiny_skia::Color::WHITE);
    let page = Transform::from_scale(pixels_a_square as f32, pixels_a_square as f32);
    let font = ttf_parser::Face::parse(dejavu::sans::regular(), 0).ok()?;
    let art: Vec<_> = figure.pieces().map(|piece| (piece, pieces::shapes(piece))).collect();
    for item in &figure.items {
        match item {
            Item::Shape(one) => draw(&mut canvas, one, page),
            Item::Piece(piece, (x, y)) => {
                let place = page.pre_translate(*x as f32, *y as f32).pre_scale(0.01, 0.01);
                let shapes = art.iter().filter(|(kind, _)| kind == piece).flat_map(|(_, all)| all);
                shapes.for_each(|one| draw(&mut canvas, one, place));
            }
            Item::Text(text) => letter(&mut canvas, text, &font, page),
        }
    }
    canvas.encode_png().ok()
}

fn paint(Colour { rgb: [red, green, blue], opacity }: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (u16::from(opacity) * 255 / 100) as u8);
    paint
}

fn trace(path: &Path) -> Option<tiny_skia::Path> {
    let mut pen = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move((x, y)) => pen.move_to(x as f32, y as f32),
            Segment::Line((x, y)) => pen.line_to(x as f32, y as f32),
            Segment::Curve(a, b, c) => {
                let [ax, ay, bx, by, x, y] = [a.0, a.1, b.0, b.1, c.0, c.1].map(|at| at as f32);
                pen.cubic_to(ax, ay, bx, by, x, y);
            }
            Segment::Close => pen.close(),
        }
    }
    pen.finish()
}

fn draw(canvas: &mut Pixmap, shape: &Shape, place: Transform) {
    let Some(path) = trace(&shape.path) else { return };
    if let Some(colour) = shape.fill {
        canvas.fill_path(&path, &paint(colour), FillRule::EvenOdd, place, None);
    }
    if let Some((colour, width)) = shape.stroke {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        canvas.stroke_path(&path, &paint(colour), &stroke, place, None);
    }
}

fn letter(canvas: &mut Pixmap, text: &Text, font: &ttf_parser::Face, page: Transform) {
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
    for glyph in text.text.chars().map(|character| font.glyph_index(character).unwrap_or_default())
    {
        font.outline_glyph(glyph, &mut pen);
        pen.x += f32::from(font.glyph_hor_advance(glyph).unwrap_or_default());
    }
    let before = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => pen.x / 2.0,
        Anchor::End => pen.x,
    };
    let scale = text.size as f32 / f32::from(font.units_per_em());
    let place = page.pre_translate(text.at.0 as f32, text.at.1 as f32).pre_scale(scale, -scale);
    if let Some(path) = pen.path.finish() {
        let place = place.pre_translate(-before, 0.0);
        canvas.fill_path(&path, &paint(text.colour), FillRule::Winding, place, None);
    }
}

/// Traces glyphs, each `x` along from the start of its text.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + ax, ay, self.x + x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + ax, ay, self.x + bx, by, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
