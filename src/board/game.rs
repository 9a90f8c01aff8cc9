//! A game as a value: the kernel's rules for it, and its words.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::{cmp, fmt, hash};

use super::{
    Capture, Contents, Fairy, Jumps, Move, Movement, Piece, Role, Route, Side, Step, SymbolicSquare,
};
use crate::kernel::{RULES, Rules};

/// A game. Two are the same if they have the same name and the same pieces.
#[derive(Clone, Copy)]
pub struct Game(&'static Definition);

struct Definition {
    rules: &'static Rules,
    family: &'static str,
    variant: Option<&'static str>,
    words: &'static Words,
    reach: OnceLock<i64>,
}

/// What messages call things in a game.
#[derive(Debug)]
pub struct Words {
    /// The game as a noun: "infinite *chess*".
    pub game: &'static str,
    players: [&'static str; 2],
    /// "White *mates* in 3."
    pub wins: &'static str,
    /// "A shorter *mate*."
    pub win: &'static str,
    /// "White cannot force *mate*."
    pub a_win: &'static str,
    /// "Black *is checkmated*."
    pub has_lost: &'static str,
    /// Says that a line ends too soon.
    pub not_over: &'static str,
    /// What follows the move that ends the game.
    pub last_move: &'static str,
}

const fn chess(rules: &'static Rules) -> Definition {
    Definition {
        rules,
        family: rules.name,
        variant: None,
        words: &Words {
            game: "chess",
            players: ["White", "Black"],
            wins: "mates",
            win: "mate",
            a_win: "mate",
            has_lost: "is checkmated",
            not_over: "this is not mate",
            last_move: "checkmate",
        },
        reach: OnceLock::new(),
    }
}

const fn draughts(rules: &'static Rules, variant: &'static str) -> Definition {
    Definition {
        rules,
        family: "draughts",
        variant: Some(variant),
        words: &Words {
            game: "draughts",
            players: ["Red", "Black"],
            wins: "wins",
            win: "win",
            a_win: "a win",
            has_lost: "has no move",
            not_over: "the game is not over",
            last_move: "and wins",
        },
        reach: OnceLock::new(),
    }
}

static GAMES: [Definition; 5] = [
    chess(&RULES[0]),
    chess(&RULES[1]),
    draughts(&RULES[2], "standard"),
    draughts(&RULES[3], "optional-continuation"),
    draughts(&RULES[4], "optional-jump"),
];

impl Game {
    pub const CHESS: Self = Self(&GAMES[0]);
    pub const CHESS_3D: Self = Self(&GAMES[1]);
    pub const DRAUGHTS: Self = Self(&GAMES[2]);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        GAMES.iter().map(Self)
    }

    /// The game whose rules these are.
    pub fn of(rules: &Rules) -> Option<Self> {
        Self::all().find(|it| it.name() == rules.name)?.with(rules.fairies()).ok()
    }

    /// With these as its fairy pieces. Those that the kernel knows come first, so that they have the
    /// same places in [`Self::plain`].
    pub fn with<'a>(self, fairies: impl IntoIterator<Item = &'a Fairy>) -> Result<Self, String> {
        static MADE: Mutex<Vec<Game>> = Mutex::new(Vec::new());
        let mut fairies = Vec::from_iter(fairies.into_iter().cloned());
        fairies.sort_by(|a, b| (!a.is_plain(), &a.name).cmp(&(!b.is_plain(), &b.name)));
        fairies.dedup();
        if !(fairies.is_empty() || self.takes_by_replacement()) {
            return Err(format!("{} has no fairy pieces", self.words().game));
        } else if fairies.len() > Fairy::MOST {
            return Err(format!("a game has at most {} fairy pieces", Fairy::MOST));
        }
        for (at, later) in fairies.iter().enumerate() {
            fairies[..at].iter().try_for_each(|earlier| earlier.differs_from(later))?;
        }
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |it: &Self| it.name() == self.name() && it.fairies().eq(&fairies);
        if let Some(known) = Self::all().chain(made.iter().copied()).find(is_it) {
            return Ok(known);
        }
        let rules = self.rules().with(&fairies).ok_or("too many pieces have been defined")?;
        let (rules, reach) = (Box::leak(Box::new(rules)), OnceLock::new());
        let game = Self(Box::leak(Box::new(Definition { rules, reach, ..*self.0 })));
        made.push(game);
        Ok(game)
    }

    /// With one more.
    pub fn and(self, fairy: &Fairy) -> Result<Self, String> {
        self.with(&Vec::from_iter(self.fairies().cloned().chain([fairy.clone()])))
    }

    pub fn fairies(self) -> impl Iterator<Item = &'static Fairy> {
        self.rules().fairies()
    }

    pub fn has_fairies(self) -> bool {
        self.fairies().next().is_some()
    }

    /// With only some of its fairy pieces.
    pub fn keeping(self, keeps: impl Fn(Role) -> bool) -> Self {
        let kept = self.roles().iter().filter(|it| keeps(**it)).filter_map(|it| it.fairy());
        self.with(kept).unwrap_or(self)
    }

    /// Without the pieces that the kernel has no rule for.
    pub fn plain(self) -> Self {
        self.keeping(|role| role.fairy().is_some_and(Fairy::is_plain))
    }

    /// What follows `game` in the language.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// The name that it shares with its variants.
    pub fn family(self) -> &'static str {
        self.0.family
    }

    /// What tells it from the other games of its family, if there are any.
    pub fn variant(self) -> Option<&'static str> {
        self.0.variant
    }

    /// The games of its family, the usual one first.
    pub fn variants(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |other| other.family() == self.family())
    }

    pub fn dimensions(self) -> usize {
        self.rules().dimensions
    }

    #[inline]
    pub fn capture(self) -> &'static Capture {
        &self.rules().capture
    }

    /// What is compulsory, if its pieces take by jumping. It is for the rules of such a game.
    pub fn jumps(self) -> Option<Jumps> {
        self.rules().jumps()
    }

    /// Whether a piece takes by moving onto another, so that a move changes only its two squares,
    /// unless the position has a special rule.
    pub fn takes_by_replacement(self) -> bool {
        *self.capture() == Capture::Replacement
    }

    /// Whether one move may have several legs, or an endless one: a [`Route`] that is not plain.
    pub fn has_routes(self) -> bool {
        self.jumps().is_some()
    }

    /// Whether a piece that has jumped must go on for as long as it can.
    pub fn must_continue(self) -> bool {
        self.jumps().is_some_and(|jumps| jumps.must_continue)
    }

    /// Whether a legal move takes what it passes over.
    pub fn is_jump(self, piece: Piece, play: &Move) -> bool {
        self.is_jump_between(piece, &(&play.from).into(), &(&play.to).into(), &play.route)
    }

    /// The same for a symbolic move. Only a jump is not a step of the piece.
    pub fn is_jump_between<T>(
        self,
        piece: Piece,
        from: &SymbolicSquare,
        to: &SymbolicSquare,
        route: &Route<T>,
    ) -> bool {
        let fits = |it: &Movement| from.along(it.step, 1) == *to;
        self.has_routes() && !(route.is_plain() && self.movements(piece).iter().any(fits))
    }

    /// Whether it has a royal piece, and so checks and threats of mate.
    pub fn has_check(self) -> bool {
        self.roles().contains(&Role::KING)
    }

    pub fn roles(self) -> &'static [Role] {
        self.rules().roles
    }

    /// The role that a name means in this game.
    pub fn role(self, name: &str) -> Option<Role> {
        self.roles().iter().copied().find(|role| role.name() == name)
    }

    /// The first player's pieces, the second's, and the void.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::all(self.roles())
    }

    /// Those, and in chess the obstacle.
    pub fn all_pieces(self) -> impl Iterator<Item = Piece> {
        self.pieces().chain(self.takes_by_replacement().then_some(Piece::Obstacle))
    }

    /// Its piece with the side and name of one from another game.
    pub fn namesake(self, piece: Piece) -> Piece {
        match piece {
            Piece::Of(side, role) if role.fairy().is_some() => {
                Piece::Of(side, self.role(role.name()).unwrap_or(role))
            }
            _ => piece,
        }
    }

    /// The ways in which a piece moves, in the order of their steps.
    #[inline]
    pub fn movements(self, piece: Piece) -> &'static [Movement] {
        self.rules().movements(piece)
    }

    /// The steps of those movements.
    pub fn steps(self, piece: Piece) -> impl Iterator<Item = Step> + Clone {
        self.movements(piece).iter().map(|movement| movement.step)
    }

    /// Each step that one of the pieces has, once. It `slides` if any of them slides by it.
    pub fn ways(self, pieces: Contents) -> Vec<Movement> {
        let all = pieces.pieces(self.roles()).flat_map(|piece| self.movements(piece));
        let mut ways: Vec<_> =
            all.map(|it| Movement { quiet: true, captures: true, ..*it }).collect();
        ways.sort_by_key(|way| (way.step, !way.slides));
        ways.dedup_by_key(|way| way.step);
        ways
    }

    /// The farthest that one step goes along an axis.
    pub fn reach(self) -> i64 {
        let sizes = || self.roles().iter().flat_map(|role| role.leaps()).flat_map(|leap| leap.size);
        *self.0.reach.get_or_init(|| sizes().max().unwrap_or(0))
    }

    #[inline]
    pub fn rules(self) -> &'static Rules {
        self.0.rules
    }

    pub fn words(self) -> &'static Words {
        self.0.words
    }

    pub fn colour(self, side: Side) -> &'static str {
        self.roles()[0].colours()[side as usize]
    }

    /// The name of the player, for use in a sentence.
    pub fn player(self, side: Side) -> &'static str {
        self.words().players[side as usize]
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::CHESS
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }
}

impl Eq for Game {}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Game {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        (self.name(), self.roles()).cmp(&(other.name(), other.roles()))
    }
}

impl hash::Hash for Game {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
