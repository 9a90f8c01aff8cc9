//! The sections that come before the pieces.

use super::token::{IcnToken, Parsed, TokenCursor, fault};
use crate::arith::{Constraint, Int, Var};
use crate::board::{
    Border, Game, MoveRule, Promotion, Region, Role, Side, Special, SymbolicSquare, Win,
};
use crate::elaborate::site_pieces;
use crate::formats::text::is_invisible;
use crate::source::Span;

/// The parts of a file, in the order that they must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Tag,
    Turn,
    EnPassant,
    MoveRule,
    MoveNumber,
    Promotion,
    Border,
    Wins,
    ExtraRules,
    Squares,
    Rays,
    Pieces,
    Moves,
}

impl Section {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tag => "a tag",
            Self::Turn => "the turn",
            Self::EnPassant => "the en passant square",
            Self::MoveRule => "the move rule",
            Self::MoveNumber => "the move number",
            Self::Promotion => "the promotion ranks",
            Self::Border => "the border",
            Self::Wins => "the win conditions",
            Self::ExtraRules => "the extra rules",
            Self::Squares => "the highlighted squares",
            Self::Rays => "the highlighted rays",
            Self::Pieces => "the piece list",
            Self::Moves => "the moves",
        }
    }

    /// The section that starts at the cursor, as its first few tokens show.
    pub fn at(cursor: &TokenCursor) -> Option<Self> {
        let next = cursor.ahead();
        Some(match (cursor.token, next.token) {
            (IcnToken::Tag, _) => Self::Tag,
            (IcnToken::Braces, _) if cursor.text()[1..].trim_start().starts_with(['"', '}']) => {
                Self::ExtraRules
            }
            (IcnToken::Braces, _) | (IcnToken::Number, IcnToken::Dots) => Self::Moves,
            (IcnToken::Blank, _) => Self::Border,
            (IcnToken::Open, IcnToken::Word) => Self::Wins,
            (IcnToken::Open, _) => Self::Promotion,
            (IcnToken::Word, IcnToken::Colon) if cursor.text() == "Squares" => Self::Squares,
            (IcnToken::Word, IcnToken::Colon) if cursor.text() == "Rays" => Self::Rays,
            (IcnToken::Word, _) if next.at_number() => Self::at_square(next, Self::Pieces),
            (IcnToken::Word, _) if cursor.text().len() > 2 => Self::Wins,
            (IcnToken::Word, _) => Self::Turn,
            (IcnToken::Number, IcnToken::Word) => Self::at_square(next.ahead(), Self::Pieces),
            (IcnToken::Number, IcnToken::Slash) => Self::MoveRule,
            (IcnToken::Number, IcnToken::Space | IcnToken::End) => Self::MoveNumber,
            _ if cursor.at_number() => Self::at_square(cursor.clone(), Self::EnPassant),
            _ => return None,
        })
    }

    /// What follows a square tells a move or a border from the `usual` section.
    fn at_square(mut cursor: TokenCursor, usual: Self) -> Self {
        (0..3).for_each(|_| cursor.advance());
        if cursor.token == IcnToken::Comma && usual == Self::EnPassant {
            return Self::Border;
        }
        cursor.eat(IcnToken::Space);
        if cursor.eat_arrow() { Self::Moves } else { usual }
    }
}

/// A rule that the file asks for, and that `--waive` leaves out.
pub struct Rule {
    pub name: String,
    pub span: Span,
    /// If not, the file can be read only without it.
    pub is_known: bool,
}

/// What a file says that has no bearing on play, and is kept to be written again.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub tags: Vec<(String, String)>,
    /// The moves that were played before the position.
    pub earlier_moves: Int,
    /// The sections of highlighted squares and rays, as they are written.
    pub highlights: Vec<String>,
    /// Whether the border comes from the `Variant` tag and the pieces, and is not written.
    pub is_border_implied: bool,
}

impl Notes {
    /// For a game that has been cut short or played on.
    pub fn forget_result(&mut self) {
        self.tags.retain(|(name, _)| !["Result", "Termination"].contains(&&**name));
    }
}

#[derive(Default)]
pub struct Header {
    /// Chess, with all the site's pieces once a fairy piece has been met.
    pub game: Game,
    pub tags: Vec<(String, String, Span)>,
    /// It has no tags yet.
    pub notes: Notes,
    pub turn: Option<Side>,
    pub special: Special,
    pub promotion: Option<Span>,
    pub border: Option<Border>,
    pub highlights: Vec<Region>,
    pub rules: Vec<Rule>,
}

impl Header {
    pub fn read(&mut self, section: Section, cursor: &mut TokenCursor) -> Parsed<()> {
        let start = cursor.span();
        let name = match section {
            Section::Tag => return self.tag(cursor),
            Section::Turn => return self.turn(cursor),
            Section::Promotion => return self.promotion(cursor),
            Section::Border => return self.border(cursor),
            Section::Wins => return self.wins(cursor),
            Section::ExtraRules => return extra_rules(cursor),
            Section::Squares | Section::Rays => return self.highlights(section, cursor),
            Section::EnPassant => {
                self.special.en_passant = Some(cursor.square()?);
                "en passant".into()
            }
            Section::MoveRule => {
                let limit = &self.special.move_rule.insert(move_rule(cursor)?).limit;
                format!("move rule (a draw after {limit} quiet half-moves)")
            }
            Section::MoveNumber => {
                self.notes.earlier_moves = cursor.number()? - 1;
                let is_wrong = self.notes.earlier_moves.is_negative();
                return if is_wrong {
                    Err(fault(start, "move numbers start at 1"))
                } else {
                    Ok(())
                };
            }
            Section::Pieces | Section::Moves => return Ok(()),
        };
        self.rules.push(Rule { name, span: cursor.since(start), is_known: true });
        Ok(())
    }

    /// The role that has a code, in either case.
    pub fn role(&mut self, code: &str) -> Option<Role> {
        if code.len() == 2 && !self.game.has_fairies() && !["vo", "ob"].contains(&code) {
            self.game = self.game.with(site_pieces()).ok()?;
        }
        self.game.roles().iter().copied().find(|it| it.letters().contains(&code))
    }

    fn tag(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let inside = &cursor.text()[1..cursor.text().len() - 1];
        let (name, value) =
            inside.split_once(|c: char| c == ':' || c.is_whitespace()).unwrap_or_default();
        let value = value.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        self.tags.retain(|(other, ..)| other != name);
        self.tags.push((name.into(), value.trim_matches('"').into(), cursor.span()));
        if self.tags.len() > 1000 {
            return Err(fault(cursor.span(), "a file may have 1000 tags at most"));
        }
        cursor.advance();
        Ok(())
    }

    fn turn(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let (start, mut order) = (cursor.span(), Vec::new());
        loop {
            if !["w", "b", "r", "bu", "y", "g", "n"].contains(&cursor.text()) {
                return Err(cursor.expected("the side to move, `w` or `b`"));
            }
            order.extend(cursor.eat_word());
            if !cursor.eat(IcnToken::Colon) {
                break;
            }
        }
        self.turn = Some(match order[..] {
            ["w"] | ["w", "b"] => Side::White,
            ["b"] | ["b", "w"] => Side::Black,
            _ => {
                let message = "ich has no such turn order: White and Black are the only players, \
                               and they move in turn";
                return Err(fault(cursor.since(start), message));
            }
        });
        Ok(())
    }

    fn promotion(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let (start, mut parts) = (cursor.span(), Vec::new());
        cursor.advance();
        while parts.is_empty() || cursor.eat(IcnToken::Bar) {
            parts.push(self.promotion_of_one(cursor)?);
        }
        cursor.expect(IcnToken::Close, "a rank, a piece or `)`")?;
        let span = cursor.since(start);
        self.promotion = parts.iter().any(|it| !it.ranks.is_empty()).then_some(span);
        self.special.promotions = (parts.try_into()).map_err(|_| {
            fault(span, "promotion has one part for White and one for Black, as in `(8|1)`")
        })?;
        Ok(())
    }

    fn promotion_of_one(&mut self, cursor: &mut TokenCursor) -> Parsed<Promotion> {
        let (mut ranks, mut roles) = (Vec::new(), Vec::new());
        while cursor.at_number() {
            ranks.push(cursor.number()?);
            cursor.eat(IcnToken::Comma);
        }
        let mut goes_on = cursor.eat(IcnToken::Semicolon);
        while goes_on {
            let role =
                self.role(cursor.text()).ok_or_else(|| cursor.expected("a piece's letter"))?;
            roles.extend(Some(role).filter(|it| !roles.contains(it)));
            cursor.advance();
            goes_on = cursor.eat(IcnToken::Comma);
        }
        Ok(match (ranks.is_empty(), roles.is_empty()) {
            (true, _) => Promotion::default(),
            (false, true) => Promotion { ranks, roles: Promotion::USUAL.into() },
            (false, false) => Promotion { ranks, roles },
        })
    }

    fn border(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let (start, Border(edges)) = (cursor.span(), self.border.insert(Border::default()));
        for (side, edge) in edges.iter_mut().enumerate() {
            if side > 0 {
                cursor.expect(IcnToken::Comma, "four edges: left, right, bottom and top")?;
            }
            *edge = if cursor.eat(IcnToken::Blank) { None } else { Some(cursor.number()?) };
        }
        let crossed = |pair: &[Option<_>]| pair[1].is_some() && pair[0] > pair[1];
        if edges.chunks(2).any(crossed) {
            let message = "this border leaves no board: its order is left, right, bottom, top";
            return Err(fault(cursor.since(start), message));
        }
        Ok(())
    }

    fn wins(&mut self, cursor: &mut TokenCursor) -> Parsed<()> {
        let (start, mut lists) = (cursor.span(), Vec::<Vec<&str>>::new());
        cursor.eat(IcnToken::Open);
        while lists.is_empty() || cursor.eat(IcnToken::Bar) {
            let mut list = Vec::new();
            while list.is_empty() || cursor.eat(IcnToken::Comma) {
                if Win::named(cursor.text()).is_none() && cursor.text() != "threecheck" {
                    return Err(cursor.expected("a piece such as `K0,0`, or a win condition"));
                }
                list.extend(cursor.eat_word());
            }
            lists.push(list);
        }
        cursor.eat(IcnToken::Close);
        let (span, names) = (cursor.since(start), lists.concat());
        if lists.len() > 2 {
            return Err(fault(span, "there is one list of win conditions, or one for each side"));
        }
        for (side, list) in Side::BOTH.into_iter().zip(lists.iter().cycle()) {
            self.special.set_wins(side, list.iter().copied().filter_map(Win::named).collect());
        }
        let unknown = names.iter().find(|it| Win::named(it).is_none());
        let other = unknown.or(names.iter().find(|it| **it != Win::Checkmate.name()));
        let rule =
            |name| Rule { name: format!("win by `{name}`"), span, is_known: unknown.is_none() };
        self.rules.extend(other.map(rule));
        Ok(())
    }

    fn highlights(&mut self, section: Section, cursor: &mut TokenCursor) -> Parsed<()> {
        let (name, mut entries) = (cursor.text(), Vec::new());
        (0..2).for_each(|_| cursor.advance());
        loop {
            let square = cursor.square()?;
            let (mut region, mut entry) = (Region::single((&square).into()), square.to_string());
            if section == Section::Rays {
                cursor.expect(IcnToken::To, "`>` and the ray's step")?;
                let (step, times) = (cursor.square()?, Var::FIRST_NAMED);
                region.point =
                    &region.point + &SymbolicSquare::new(times * &step.x, times * &step.y);
                entry += &format!(">{step}");
                region.indices.push(times);
                region.constraints.push(Constraint::at_least(times, 0));
            }
            self.highlights.push(region);
            entries.push(entry);
            if !cursor.eat(IcnToken::Bar) {
                self.notes.highlights.push(format!("{name}:{}", entries.join("|")));
                return Ok(());
            }
        }
    }
}

fn move_rule(cursor: &mut TokenCursor) -> Parsed<MoveRule> {
    let (start, count) = (cursor.span(), cursor.number()?);
    cursor.advance();
    MoveRule::new(count, cursor.number()?).map_err(|why| fault(cursor.since(start), why))
}

fn extra_rules(cursor: &mut TokenCursor) -> Parsed<()> {
    if let Some(name) = cursor.text().split('"').nth(1) {
        let name = name.escape_debug();
        return Err(fault(cursor.span(), format!("ich does not have the extra rule `{name}`")));
    }
    cursor.advance();
    Ok(())
}
