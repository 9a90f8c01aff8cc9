//! pest's list of the rules it tried, in the user's words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::slip::{Slip, slip_near};
use super::suggestion::{STATEMENT_WORDS, closest};
use super::text::line_at;
use super::token::{Kind, RESERVED, Token};
use crate::board::Role;
use crate::source::{Diagnostic, Span};

const ITEMS: [&str; 11] = [
    "gadget",
    "position",
    "claim",
    "lemma",
    "use",
    "expect",
    "line",
    "condition",
    "states",
    "table",
    "piece",
];

pub fn explain(text: &str, item: &[Token], offset: usize, fault: &Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = fault.location;
    let at = offset + at;
    let code: Vec<Token> =
        item.iter().copied().filter(|token| token.kind != Kind::Comment).collect();
    let next = code.partition_point(|token| token.span.end <= at);
    let found = code.get(next).copied();
    let span = found.or(code.last().copied()).map_or(Span::default(), |token| token.span);
    let ErrorVariant::ParsingError { positives: rules, .. } = &fault.variant else {
        return Diagnostic::error("this is nested too deeply to read").label(span, "");
    };

    if let Some(slip) = slip(text, rules, &code[..next], found) {
        return slip;
    }

    let mut expected: Vec<String> = Vec::new();
    for phrase in rules.iter().filter_map(|rule| describe(*rule, rules.contains(&Rule::kw_wins))) {
        if !expected.contains(&phrase) {
            expected.push(phrase);
        }
    }
    // Where a statement may start, its optional continuations only distract.
    if rules.contains(&Rule::statement) {
        expected = vec!["a statement".into(), "`}`".into()];
    }
    let wanted = match expected.split_last() {
        None => "something else".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    };
    let word = found.map_or("", |token| token.text(text));
    let shown = match found.map(|token| token.kind) {
        None => "nothing more".into(),
        Some(Kind::String | Kind::LongString) => "quoted text".into(),
        Some(_) => format!("`{}`", word.chars().take(40).collect::<String>()),
    };
    let error = Diagnostic::error(format!("expected {wanted}, found {shown}")).label(span, "");

    let line_start = line_at(text, span.start).start;
    let on_line =
        &code[code.partition_point(|token| token.span.start < line_start).min(next)..next];
    let statement =
        on_line.iter().rposition(|token| token.text(text) == "{").map_or(0, |brace| brace + 1);
    let first = on_line.get(statement).map_or("", |token| token.text(text));
    let previous = next.checked_sub(1).map_or("", |i| code[i].text(text));
    let mut words = on_line[statement..].iter().map(|token| token.text(text));
    let capital = words.find(|word| ["White", "Black", "Red"].contains(word));
    let capital = capital.map(|word| format!("write `{}`, in lower case", word.to_lowercase()));
    // A misspelt verb after a colour reads as a fairy piece.
    let follows_colour = next >= 2 && ["white", "black"].contains(&code[next - 2].text(text));
    let verb = closest(previous, ["chooses", "moves", "passes", "promotes", "wins"]);
    let verb =
        verb.filter(|_| follows_colour).map(|it| format!("did you mean `{it}` for `{previous}`?"));
    match capital.or(verb).or_else(|| hint(rules, &expected, first, previous, word)) {
        Some(hint) => error.note(hint),
        None => error,
    }
}

/// A slip that is sure enough to stand in place of the list of what was expected.
fn slip(text: &str, rules: &[Rule], before: &[Token], found: Option<Token>) -> Option<Diagnostic> {
    let previous = before.last()?;
    if let Some(slip) = slip_near(text, previous.span) {
        return Some(slip);
    }
    let line = line_at(text, previous.span.start);
    let arrow = |start: usize, written: &str| {
        let span = Span { start, end: start + written.len(), ..previous.span };
        Slip::Spelling { written, meant: "->" }.at(span)
    };
    let wants_arrow = rules.contains(&Rule::to);
    let mut on_line =
        before.iter().rev().take_while(|it| it.span.start >= line.start && it.text(text) != "{");
    if let Some(sign) = on_line.find(|it| wants_arrow && it.text(text) == ">") {
        return Some(arrow(sign.span.start, ">"));
    }
    let found = found?;
    let is_in_square = rules.contains(&Rule::comma) && rules.contains(&Rule::close_paren);
    if text[previous.span.start..].starts_with("-->") {
        Some(arrow(previous.span.start, "-->"))
    } else if wants_arrow && text[found.span.start..].starts_with("=>") {
        Some(arrow(found.span.start, "=>"))
    } else {
        let is_next = found.kind == Kind::Number || found.text(text) == ";";
        (is_in_square && is_next).then(|| Slip::MissingComma.at(found.span))
    }
}

/// A guess at the cause, from the first word of the statement, the word before the fault and the word at it.
fn hint(
    rules: &[Rule],
    expected: &[String],
    first: &str,
    previous: &str,
    word: &str,
) -> Option<String> {
    let wants = |rule| rules.contains(&rule);
    let mut spellings: Vec<&str> =
        expected.iter().filter_map(|it| it.strip_prefix('`')?.strip_suffix('`')).collect();
    Role::all().filter(|_| wants(Rule::role)).for_each(|role| spellings.push(role.name()));
    spellings.extend(ITEMS.iter().filter(|_| wants(Rule::item)));
    if let Some(meant) = closest(word, spellings) {
        return Some(format!("did you mean `{meant}`?"));
    }
    let is_keyword = |word: &str| RESERVED.contains(&word) || STATEMENT_WORDS.contains(&word);
    // A misspelt mark reads as the name of a line, so that the fault is at what follows it.
    let mark = (word == "{" || word.starts_with('"')).then_some(previous);
    for written in mark.into_iter().chain([first]).filter(|it| !is_keyword(it)) {
        if let Some(meant) = closest(written, STATEMENT_WORDS) {
            return Some(format!("did you mean `{meant}` for `{written}`?"));
        }
    }
    let after_number = previous.ends_with(|c: char| c.is_ascii_digit());
    let hint = match (previous, word) {
        (":", _) if wants(Rule::kw_square) => "a parameter that is a number has only its name",
        (_, "=") => "compare with `==`; name a value with `let`",
        (_, "x" | ">") if wants(Rule::to) => {
            "a move is written `A -> B`, and a capture `A takes B`"
        }
        (_, "at") if ["white", "black", "red"].contains(&first) => {
            "a piece is put on the board with `place`, as in `place white rook at (0, 0)`"
        }
        (_, "import" | "include") if wants(Rule::item) => "a module is imported with `use`",
        _ if wants(Rule::colons) => {
            "say what to import: `use MODULE::NAME`, or `use MODULE::*` for all"
        }
        (_, "else") => "`else` follows the block of an `if`; a side line follows `otherwise`",
        ("+", "mate" | "white" | "black" | "}") => "if the `+` means check, write `check`",
        ("..", ".") => "write `a..b` to leave out b, or `a..=b` to include it",
        (_, ".") if after_number => "all numbers are whole",
        (_, "/") => "a comment starts with `//`",
        (_, "-") if wants(Rule::equals) || wants(Rule::kw_in) || wants(Rule::close_paren) => {
            "the name of a number, a square or a condition cannot hold a hyphen, so that `n-1` is always a subtraction"
        }
        (_, "(" | "[")
            if !wants(Rule::kw_at)
                && previous.ends_with(char::is_alphanumeric)
                && !RESERVED.contains(&previous) =>
        {
            "brackets touch the name before them, as in `tower(3)`; a square comes after `at`"
        }
        _ if RESERVED.contains(&word)
            && [Rule::variable, Rule::parameter, Rule::header].into_iter().any(wants) =>
        {
            return Some(format!("`{word}` is a keyword, and cannot be a name"));
        }
        _ if after_number && wants(Rule::close_paren) => {
            "a product is written `2n`, with no space, or `2 * n`; coordinates have a comma between them"
        }
        _ => return None,
    };
    Some(hint.into())
}

fn describe(rule: Rule, is_after_colour: bool) -> Option<String> {
    let phrase = match rule {
        Rule::item => "a gadget, a position, a claim, a lemma or `use`",
        Rule::header
        | Rule::name
        | Rule::variable
        | Rule::parameter
        | Rule::named
        | Rule::reference
        | Rule::choice => "a name",
        Rule::expr | Rule::operand | Rule::range | Rule::list => "a number or square",
        Rule::squares => "squares",
        Rule::number => "a number",
        Rule::content | Rule::piece => "a piece such as `white pawn`",
        Rule::role => "a kind of piece such as `rook`",
        Rule::colour => "`white` or `black`",
        Rule::verdict => "a verdict",
        Rule::string => "text in quotes",
        Rule::long_string => r#"`"""`"#,
        Rule::provided => "`where`",
        Rule::has_value | Rule::has_no_value => "`has value`",
        Rule::block | Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        Rule::comma => "`,`",
        Rule::colons => "`::`",
        Rule::equals => "`=`",
        Rule::to => "`->`",
        Rule::attributes => "`{`",
        Rule::attribute => "`letter`, `leaps`, `rides`, `circles`, `royal`, `picture`",
        Rule::size => "the size of a leap, such as `(2, 1)`",
        Rule::kw_and | Rule::kw_or | Rule::kw_not => return None,
        // The special rules are seldom what was meant.
        Rule::kw_promotes | Rule::kw_wins => return None,
        Rule::kw_has if is_after_colour => return None,
        _ => return format!("{rule:?}").strip_prefix("kw_").map(|word| format!("`{word}`")),
    };
    Some(phrase.into())
}
