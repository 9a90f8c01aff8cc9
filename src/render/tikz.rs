//! A figure as TikZ. One file serves both for `\input` and as a document of its own.

use std::fmt::Write;

use super::figure::{
    Anchor, Colour, Element, Figure, Lettering, PaintedPath, Point, Segment, short,
};
use super::pieces;
use crate::board::Piece;

/// In points: the largest square, and the text block that a figure keeps within.
const SQUARE: f64 = 18.0;
const PAGE: Point = (325.0, 500.0);

const OPENING: &str = r"% Drawn by ich. Compile this file with pdflatex, or \input it where tikz is loaded.
\ifdefined\tikzpicture
  \def\ichfinish{\leavevmode\box\ichfigure}%
\else
  \def\ichfinish{\pdfpagewidth=\wd\ichfigure \pdfpageheight=\ht\ichfigure
    \hoffset=-1in \voffset=-1in \shipout\box\ichfigure \end{document}}%
  \documentclass{article}\usepackage{tikz}\begin{document}%
\fi
\ifdefined\ichfigure\else\newsavebox\ichfigure\fi
\def\ichshare#1{\ifdefined\pdfxform\ifnum\pdfoutput>0
  \pdfxform#1\setbox#1=\hbox{\pdfrefxform\pdflastxform}\fi\fi}%
";

const STYLE: &str = "even odd rule, line join=round, line cap=round";

pub fn write(figure: &Figure) -> String {
    let unit = short(SQUARE.min(PAGE.0 / figure.width).min(PAGE.1 / figure.height)).max(0.001);
    let mut out = String::from(OPENING);
    // A piece is drawn once, into a box, and then copied: TeX's memory would not hold thousands.
    for piece in figure.pieces() {
        let (name, small) = (name(piece), unit / 100.0);
        let shapes: String = pieces::shapes(piece).iter().map(|one| shape(one, small)).collect();
        let _ = write!(
            out,
            "\\ifdefined{name}\\else\\newsavebox{name}\\fi\n\
             \\sbox{name}{{\\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, {STYLE}]\n\
             \\useasboundingbox (0,0) rectangle (1,1);\n\
             \\pgfsetxvec{{\\pgfpoint{{{small:.5}pt}}{{0pt}}}}\\pgfsetyvec{{\\pgfpoint{{0pt}}{{-{small:.5}pt}}}}\n\
             {shapes}\\end{{tikzpicture}}}}%\n\
             \\ichshare{name}\n"
        );
    }
    let _ = write!(
        out,
        "\\setbox\\ichfigure=\\hbox{{\\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, {STYLE}]\n\
         \\def\\put#1(#2,#3){{\\rlap{{\\kern#2\\wd#1\\smash{{\\lower#3\\wd#1\\copy#1}}}}}}\n\
         \\useasboundingbox (0,0) rectangle {};\n",
        point((figure.width, figure.height))
    );
    for element in &figure.elements {
        out += &match element {
            Element::Path(one) => shape(one, unit),
            Element::Piece(piece, (x, y)) => {
                format!("\\put{}{}\n", name(*piece), point((*x, y + 1.0)))
            }
            Element::Lettering(one) => text(one, unit),
        };
    }
    out + "\\end{tikzpicture}}%\n\\ichfinish\n"
}

/// A command has only letters, and a piece's name has no capitals.
fn name(piece: Piece) -> String {
    format!("\\ich{}", piece.to_string().replace(' ', "").replace('-', "X"))
}

fn point((x, y): Point) -> String {
    format!("({},{})", short(x), short(y))
}

fn paint(option: &str, Colour { rgb: [red, green, blue], opacity }: Colour) -> String {
    let colour = format!("{option}={{rgb,255:red,{red};green,{green};blue,{blue}}}");
    if opacity < 100 {
        format!("{colour}, {option} opacity={}", f64::from(opacity) / 100.0)
    } else {
        colour
    }
}

fn shape(PaintedPath { path, fill, stroke }: &PaintedPath, unit: f64) -> String {
    let stroke = stroke.map(|(colour, width)| {
        format!("{}, line width={}pt", paint("draw", colour), short(width * unit))
    });
    let options: Vec<_> =
        fill.map(|colour| paint("fill", colour)).into_iter().chain(stroke).collect();
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!(" {}", point(to)),
        Segment::Line(to) => format!(" -- {}", point(to)),
        Segment::Curve(a, b, to) => {
            format!(" .. controls {} and {} .. {}", point(a), point(b), point(to))
        }
        Segment::Close => " -- cycle\n".into(),
    };
    format!(
        "\\path[{}]{};\n",
        options.join(", "),
        path.0.iter().map(segment).collect::<String>().trim_end()
    )
}

fn text(Lettering { text, at, anchor, size, colour }: &Lettering, unit: f64) -> String {
    let anchor = match anchor {
        Anchor::Start => "base west",
        Anchor::Middle => "base",
        Anchor::End => "base east",
    };
    format!(
        "\\node[anchor={anchor}, inner sep=0, scale={}, {}] at {} {{\\fontsize{{10}}{{10}}\\selectfont {}}};\n",
        short(size * unit / 9.0),
        paint("text", *colour),
        point(*at),
        escape(text)
    )
}

const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi mathrm{o} \
                     pi rho varsigma sigma tau upsilon phi chi psi omega";

/// Text for pdflatex with no packages. A character that its fonts lack is given by its number.
fn escape(text: &str) -> String {
    if text.parse::<crate::arith::Int>().is_ok_and(|number| number.to_string() == text) {
        return format!("${text}$");
    }
    let character = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '<' | '>' | '|' => format!("${character}$"),
        '·' => "$\\cdot$".into(),
        '−' => "$-$".into(),
        '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' => {
            format!("$^{}$", "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().take_while(|other| *other != character).count())
        }
        'α'..='ω' => format!(
            "$\\{}$",
            GREEK.split(' ').nth(character as usize - 'α' as usize).unwrap_or_default()
        ),
        'Ð' | 'Þ' | 'ð' | 'þ' => format!("[U+{:04X}]", character as u32),
        ' '..='~' | 'À'..='ÿ' => character.into(),
        _ if character.is_whitespace() => " ".into(),
        _ => format!("[U+{:04X}]", character as u32),
    };
    text.chars().map(character).collect()
}
