//! Writes a position as source that a person would want to edit: diagrams, and loops for long runs.

mod arrangement;
mod rules;

use std::collections::BTreeMap;
use std::fmt::Write;

use arrangement::{Arrangement, PieceOnSquare, PieceRun};
use rules::special_statements;
pub use rules::standard_statements;

use crate::arith::{Constraint, Linear, Names, Relation, Var};
use crate::board::{Game, Position, Region, Side, Square, SymbolicSquare, Window};
use crate::play::Ply;
use crate::source::{FileId, printable_line};
use crate::syntax;

/// Fewer pieces than this read better as a list than as a diagram.
const WORTH_A_DIAGRAM: usize = 5;

/// What goes into a file.
pub struct Writer<'a> {
    /// Any text: it is made into a name.
    pub name: &'a str,
    /// For a comment at the top.
    pub remarks: &'a [String],
    pub position: &'a Position,
    pub highlights: &'a [Region],
    /// Each move of a game, with its comment.
    pub moves: &'a [(&'a Ply, &'a str)],
    /// Whether the game ends in mate.
    pub mate: bool,
}

impl Writer<'_> {
    pub fn write(&self) -> String {
        let (position, mut name) = (self.position, identifier(self.name));
        if position.own_game().fairies().any(|it| it.name == name) {
            name = format!("study-{name}");
        }
        let mut out = SourceText { game: position.game, text: String::new(), depth: 0 };
        self.remarks.iter().for_each(|remark| out.line(&comment(remark)));
        if position.game.name() != Game::default().name() {
            out.line(&format!("game {}", position.game.name()));
        }
        out.fairies(position.own_game());
        // No claim can state a special rule, so one that cannot matter gives way to the moves.
        let special_rule = position.special_rule();
        let has_claim = special_rule.is_none() && !self.moves.is_empty();
        if !out.text.is_empty() {
            out.line("");
        }
        out.block(&format!("position {name}"), |out| {
            out.line(&format!("{} to move", position.game.colour(position.turn)));
            let Arrangement { groups, runs } = Arrangement::of(&position.pieces);
            let (large, small): (Vec<_>, Vec<_>) =
                groups.into_iter().partition(|group| group.len() >= WORTH_A_DIAGRAM);
            large.iter().for_each(|group| out.diagram(group));
            out.list(small.concat());
            runs.chunk_by(|a, b| a.length == b.length).for_each(|runs| out.runs(runs));
            for family in &position.families {
                out.region(&format!("place {} at", family.piece), &family.region);
            }
            special_statements(position).iter().filter(|_| !has_claim).for_each(|it| out.line(it));
            self.highlights.iter().for_each(|region| out.region("highlight", region));
        });
        if has_claim {
            self.game(&mut out, &name);
        } else if let Some(rule) = special_rule.filter(|_| !self.moves.is_empty()) {
            out.line("");
            out.line(&format!(
                "// A claim cannot use {rule}, so here is the game as `--then` takes it:"
            ));
            let moves = Vec::from_iter(self.moves.iter().map(|(ply, _)| ply.play.to_string()));
            out.line(&format!("// {}", moves.join("|")));
            for (ply, remark) in self.moves.iter().filter(|it| !it.1.trim().is_empty()) {
                out.line(&comment(&format!("{}: {remark}", ply.play)));
            }
        }
        out.text
    }

    fn game(&self, out: &mut SourceText, name: &str) {
        let by_white = |(ply, _): &&(&Ply, _)| ply.piece.side() == Some(Side::White);
        let length = self.moves.iter().filter(by_white).count();
        let won = self.mate && self.moves.last().as_ref().is_some_and(by_white);
        out.line("");
        out.line("// The game as it was played. Either side may have had better moves.");
        let claim = if won { "has value" } else { "delays" };
        out.block(&format!("claim {name} {claim} {length}"), |out| {
            for (ply, remark) in self.moves {
                let verb = if ply.takes.is_some() { "takes" } else { "->" };
                let check = if ply.check { " check" } else { "" };
                let play = &ply.play;
                let path = play.route.spell(&play.from, &play.to, verb, |at| out.square(at));
                out.line(&format!("{} {path}{check} {}", ply.piece, comment(remark)));
            }
            if won {
                out.line("mate");
            }
        });
    }
}

/// One line, with nothing in it that could end the comment or steer a terminal.
fn comment(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let line = words.join(" ");
    if line.is_empty() { line } else { format!("// {}", printable_line(&line)) }
}

/// The nearest thing to the text that can name a position.
pub fn identifier(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    let parses = |name: &String| {
        syntax::parse(FileId::default(), &format!("position {name} {{}}")).1.is_empty()
    };
    [name.clone(), format!("study-{name}")].into_iter().find(parses).unwrap_or("study".into())
}

struct SourceText {
    game: Game,
    text: String,
    depth: usize,
}

impl SourceText {
    fn line(&mut self, line: &str) {
        let indent = if line.is_empty() { 0 } else { 4 * self.depth };
        let _ = writeln!(self.text, "{:indent$}{}", "", line.trim_end());
    }

    fn block(&mut self, header: &str, body: impl FnOnce(&mut Self)) {
        self.line(&format!("{header} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    fn point(&self, point: &SymbolicSquare, names: &Names) -> String {
        let forms = point.0.iter().take(self.game.dimensions()).map(|form| form.show(names));
        format!("({})", forms.collect::<Vec<_>>().join(", "))
    }

    fn square(&self, square: &Square) -> String {
        self.point(&square.into(), &Names::default())
    }

    /// The group lies in one layer, in order, and is small.
    fn diagram(&mut self, group: &[PieceOnSquare]) {
        let Some(window) = Window::around(group.iter().map(|(square, _)| square)) else { return };
        let [files, ranks, _] = window.size().map(|side| side.to_i64().unwrap_or_default());
        let width = group.iter().map(|it| it.1.letter().len()).max().unwrap_or(1);
        let left = group.iter().filter(|it| it.0.x == window.low.x);
        let margin = width - left.map(|it| it.1.letter().len()).max().unwrap_or(1);
        self.line(&format!("diagram at {} \"\"\"", self.square(&window.low)));
        for rank in (0..ranks).rev() {
            let letter = |file: i64| {
                let at = Square {
                    x: &window.low.x + file,
                    y: &window.low.y + rank,
                    ..window.low.clone()
                };
                let found = group.binary_search_by(|(square, _)| square.cmp(&at));
                format!(" {:>width$}", found.map_or(".", |place| group[place].1.letter()))
            };
            self.line(&format!("   {}", &(0..files).map(letter).collect::<String>()[margin..]));
        }
        self.line("\"\"\"");
    }

    fn list(&mut self, pieces: Vec<PieceOnSquare>) {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for (square, piece) in pieces {
            kinds.entry(piece).or_default().push(self.square(square));
        }
        for (piece, squares) in kinds {
            for some in squares.chunks(5) {
                self.line(&format!("place {piece} at {}", some.join(", ")));
            }
        }
    }

    /// Runs of one length, which share a loop.
    fn runs(&mut self, runs: &[PieceRun]) {
        let (index, names) = (Var::FIRST_NAMED, Names([(Var::FIRST_NAMED, "k".into())].into()));
        let header = format!("for k in 0..{}", runs[0].length);
        let place = |run: &PieceRun| {
            let point = SymbolicSquare::from(&run.first.0).along(run.step, index);
            format!("place {} at {}", run.first.1, self.point(&point, &names))
        };
        match &runs.iter().map(place).collect::<Vec<_>>()[..] {
            [only] => self.line(&format!("{header} {{ {only} }}")),
            several => self.block(&header, |out| several.iter().for_each(|one| out.line(one))),
        }
    }

    /// A loop for each index, with the bounds that fit it, and an `if` for the other conditions.
    fn region(&mut self, statement: &str, region: &Region) {
        let name =
            |at: usize| ["i", "j", "k"].get(at).map_or(format!("i{at}"), |name| (*name).into());
        let names = Names(region.indices.iter().copied().zip((0..).map(name)).collect());
        let (mut rest, mut headers) = (region.constraints.clone(), Vec::new());
        for (depth, index) in region.indices.iter().enumerate() {
            let mut bound = |sign: i64| {
                let fits = |row: &Constraint| {
                    *row.relation() == Relation::NonNegative
                        && row.form().coefficient(*index) == Some(&sign.into())
                        && row.form().vars().all(|var| region.indices[..=depth].contains(&var))
                };
                let row = rest.remove(rest.iter().position(fits)?);
                Some(Linear::show(&(row.form().without(*index) * -sign), &names))
            };
            let (low, high) =
                (bound(1).unwrap_or_default(), bound(-1).map(|high| format!("={high}")));
            headers.push(format!(
                "for {} in {low}..{}",
                names.of(*index),
                high.unwrap_or_default()
            ));
        }
        if !rest.is_empty() {
            let conditions: Vec<_> = rest.iter().map(|row| row.show(&names)).collect();
            headers.push(format!("if {}", conditions.join(" and ")));
        }
        self.nested(&headers, &format!("{statement} {}", self.point(&region.point, &names)));
    }

    fn nested(&mut self, headers: &[String], statement: &str) {
        match headers {
            [] => self.line(statement),
            [only] => self.line(&format!("{only} {{ {statement} }}")),
            [first, others @ ..] => self.block(first, |out| out.nested(others, statement)),
        }
    }
}
