//! Reading a proof file, which may hold anything.

use std::ops::Range;
use std::str::SplitWhitespace;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Header, MAGIC, ProofFile, Version};
use crate::board::Game;
use crate::claim::{Certificate, Derivation};
use crate::kernel::{
    Bound, Cell, Constraint, Contents, Gap, Goal, Guard, Int, Kind, Leg, Linear, Listed, Listing,
    Move, Pattern, Placement, Proof, Relation, Role, Side, Statement, Step, SymbolicSquare, Table,
    Var,
};
use crate::source::LINE_ENDS;

/// Rules within rules, and layers on layers. The kernel recurses on both.
const DEPTH: usize = 500;
const DIGITS: usize = 2000;
const VARIABLES: u32 = 1 << 16;
/// The terms of one form, which are sorted as they come.
const TERMS: usize = 1000;

/// What is wrong with a proof file, and at which bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub message: String,
    pub place: Range<usize>,
}

pub(super) type Read<T> = Result<T, Malformed>;

impl ProofFile {
    pub fn read(text: &str) -> Read<Self> {
        let (first, rest) =
            text.trim_start().split_once(LINE_ENDS).unwrap_or((text, &text[text.len()..]));
        let (second, numbers) =
            rest.trim_start().split_once(LINE_ENDS).unwrap_or((rest, &rest[rest.len()..]));
        let fault = |part: &str, message: String| Malformed { message, place: place(text, part) };
        let version = match first.split_whitespace().collect::<Vec<_>>()[..] {
            [MAGIC, "1"] => Version::Plain,
            [MAGIC, "2"] => Version::WithCells,
            [MAGIC, "3"] => Version::Chase,
            [MAGIC, "4"] => Version::WithFairies,
            [MAGIC, other] => {
                let message = "this `ich` reads only versions 1 to 4 of proof files";
                return Err(fault(other, message.into()));
            }
            _ => return Err(fault(first, format!("a proof file starts with `{MAGIC} 1`"))),
        };
        let Header { name, game, parameters, pieces } =
            serde_json::from_str(second).map_err(|_| {
                fault(second, "expected JSON with `name`, `game` and `parameters`".into())
            })?;
        let game = Game::all().find(|it| it.name() == game);
        let game = game.ok_or_else(|| fault(second, "no game has this name".into()))?;
        let words = numbers.split_whitespace();
        let (used, cells, tables) = Default::default();
        let mut reader =
            Reader { text, words, word: second, game, version, depth: 0, used, cells, tables };
        if version == Version::WithFairies {
            reader.fairies(pieces)?;
        }
        let certificate =
            if version == Version::Chase { reader.chase()? } else { reader.certificate()? };
        Ok(Self { name, parameters, game: reader.game, certificate })
    }
}

/// The bytes of a text that one of its parts takes.
fn place(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(super) struct Reader<'a> {
    text: &'a str,
    words: SplitWhitespace<'a>,
    /// The last one that was read.
    word: &'a str,
    pub game: Game,
    version: Version,
    pub cells: Vec<Arc<Cell>>,
    pub tables: Vec<Arc<Table>>,
    depth: usize,
    /// The statements that the present proof uses, each with its number within that proof.
    used: FxHashMap<usize, usize>,
}

impl Reader<'_> {
    pub fn fault(&self, message: impl Into<String>) -> Malformed {
        Malformed { message: message.into(), place: place(self.text, self.word) }
    }

    pub fn int(&mut self) -> Read<Int> {
        self.word = self.words.next().ok_or_else(|| self.fault("the file ends too soon"))?;
        if self.word.len() > DIGITS {
            return Err(self.fault(format!("a number has more than the limit of {DIGITS} digits")));
        }
        self.word.parse().map_err(|_| self.fault("expected an integer"))
    }

    /// The next number, as whatever it stands for.
    pub fn number<T>(&mut self, what: &str, meaning: impl FnOnce(usize) -> Option<T>) -> Read<T> {
        self.int()?
            .to_usize()
            .and_then(meaning)
            .ok_or_else(|| self.fault(format!("expected {what}")))
    }

    fn positive(&mut self) -> Read<Int> {
        Some(self.int()?)
            .filter(Int::is_positive)
            .ok_or_else(|| self.fault("expected a positive number"))
    }

    /// It makes room only for what is there, whatever the count says.
    pub fn list<T>(&mut self, mut each: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.number("a count", Some)?).map(|_| each(self)).collect()
    }

    fn certificate(&mut self) -> Read<Certificate> {
        let mut patterns = vec![Pattern::default()];
        for _ in 0..self.number("a count", Some)? {
            let below = self.number("an earlier layer", |at| patterns.get(at))?;
            if below.height() >= Pattern::MAX_HEIGHT {
                return Err(self.fault(format!(
                    "a pattern has more than the limit of {} layers",
                    Pattern::MAX_HEIGHT
                )));
            }
            patterns.push(below.with(self.list(Self::placement)?));
        }
        if self.version.has_cells() {
            self.cells = self.list(|this| this.cell(&patterns))?;
            self.tables = self.list(Self::table)?;
        }
        let all = self.list(|this| {
            let (statement, proof) = (Arc::new(this.statement(&patterns)?), this.proof()?);
            let mut used = Vec::from_iter(std::mem::take(&mut this.used));
            used.sort_by_key(|(_, own)| *own);
            Ok((
                statement,
                proof,
                used,
                this.fault("this proof uses a statement that the file lacks"),
            ))
        })?;
        let statements: Vec<_> = all.iter().map(|it| it.0.clone()).collect();
        let conclusions =
            self.list(|this| this.number("a statement", |at| statements.get(at).cloned()))?;
        self.end()?;
        let derivations = all.into_iter().map(|(statement, proof, used, fault)| {
            let lemmas = used.iter().map(|(at, _)| statements.get(*at).cloned());
            Ok(Arc::new(Derivation {
                statement,
                proof,
                lemmas: lemmas.collect::<Option<_>>().ok_or(fault)?,
            }))
        });
        Ok(Certificate { derivations: derivations.collect::<Read<_>>()?, conclusions, chase: None })
    }

    pub fn end(&mut self) -> Read<()> {
        let Some(word) = self.words.next() else { return Ok(()) };
        self.word = word;
        Err(self.fault("expected the end of the file"))
    }

    pub fn flag(&mut self) -> Read<bool> {
        self.number("0 or 1", |at| [false, true].get(at).copied())
    }

    pub fn contents(&mut self) -> Read<Contents> {
        let all = self.game.pieces().fold(Contents::EMPTY, |all, piece| all | piece.into());
        self.number("pieces of the game", |bits| {
            Some(Contents(bits as u64)).filter(|it| !it.meets(!all))
        })
    }

    fn placement(&mut self) -> Read<Placement> {
        Ok(Placement { guard: self.guard()?, contents: self.contents()?, opaque: self.flag()? })
    }

    pub fn variable(&mut self, what: &str) -> Read<u32> {
        self.number(what, |it| u32::try_from(it).ok().filter(|it| *it < VARIABLES))
    }

    fn statement(&mut self, patterns: &[Pattern]) -> Read<Statement> {
        let plain = Statement {
            rules: self.game.rules(),
            parameters: self.variable("a number of parameters")?,
            given: self.guard()?,
            pattern: self.number("a layer", |at| patterns.get(at).cloned())?,
            families: Arc::default(),
            fight: None,
            turn: self.side()?,
            goal: self.goal()?,
        };
        match self.version {
            Version::Plain | Version::Chase => Ok(plain),
            Version::WithCells | Version::WithFairies => Ok(Statement {
                families: self.list(Self::family)?.into(),
                fight: self.fight()?,
                ..plain
            }),
        }
    }

    pub fn side(&mut self) -> Read<Side> {
        Ok(Side::BOTH[usize::from(self.flag()?)])
    }

    pub fn gaps(&mut self) -> Read<Vec<Gap>> {
        self.list(|this| Ok(Gap(this.form()?, this.positive()?)))
    }

    pub fn form(&mut self) -> Read<Linear> {
        let mut form = Linear::from(self.int()?);
        for _ in 0..self.number("a number of terms", |it| (it <= TERMS).then_some(it))? {
            form.add_term(Var(self.variable("a variable")?), self.int()?);
        }
        Ok(form)
    }

    pub fn guard(&mut self) -> Read<Guard> {
        self.list(|this| {
            let relation = match this.number("a relation", |it| (it < 5).then_some(it))? {
                0 => Relation::NonNegative,
                1 => Relation::Zero,
                2 => Relation::NonZero,
                3 => Relation::Multiple(this.positive()?),
                _ => Relation::NonMultiple(this.positive()?),
            };
            Ok(Constraint::new(this.form()?, relation))
        })
    }

    pub fn region(&mut self) -> Read<Vec<Guard>> {
        self.list(Self::guard)
    }

    pub fn square(&mut self) -> Read<SymbolicSquare> {
        let mut square = SymbolicSquare::default();
        for form in &mut square.0[..self.game.dimensions()] {
            *form = self.form()?;
        }
        Ok(square)
    }

    pub fn step(&mut self) -> Read<Step> {
        let mut step = Step([0; 3]);
        for by in &mut step.0[..self.game.dimensions()] {
            *by = self.int()?.to_i64().ok_or_else(|| self.fault("expected a step"))?;
        }
        Ok(step)
    }

    fn role(&mut self) -> Read<Role> {
        let roles = self.game.roles();
        self.number("a piece of the game", |at| {
            roles.iter().copied().find(|role| role.index() == at)
        })
    }

    fn goal(&mut self) -> Read<Goal> {
        Ok(match self.number("a goal", Some)? {
            0 => Goal::AtMost(Bound(self.list(Self::form)?)),
            1 => Goal::AtLeast(Bound(self.list(Self::form)?)),
            2 => Goal::NoValue,
            3 => Goal::Legal,
            4 => Goal::Illegal,
            5 => Goal::NotStalemated,
            6 => Goal::Locks(self.region()?),
            7 => Goal::Confines(self.contents()?, self.region()?),
            8 => {
                let piece = self
                    .contents()?
                    .as_piece(self.game.roles())
                    .ok_or_else(|| self.fault("expected one piece"))?;
                Goal::Seals { piece, from: self.region()?, to: self.region()? }
            }
            _ => return Err(self.fault("expected a goal")),
        })
    }

    fn play(&mut self) -> Read<Box<Move>> {
        Ok(Box::new(Move {
            role: self.role()?,
            step: self.step()?,
            from: self.square()?,
            length: self.form()?,
        }))
    }

    fn listings(&mut self) -> Read<Vec<Listing>> {
        let kinds =
            &[Kind::Plain, Kind::Leg, Kind::Endless][..if self.game.has_routes() { 3 } else { 1 }];
        let case = |this: &mut Self| {
            Ok(Listed {
                guard: this.guard()?,
                from: this.square()?,
                length: this.form()?,
                proof: this.proof()?,
            })
        };
        self.list(|this| {
            Ok(Listing {
                role: this.role()?,
                step: this.step()?,
                kind: this.number("a kind of move", |at| kinds.get(at).copied())?,
                gaps: this.gaps()?,
                cases: this.list(case)?,
            })
        })
    }

    fn leg(&mut self) -> Read<Leg> {
        Ok(Leg { step: self.step()?, hops: if self.flag()? { Some(self.form()?) } else { None } })
    }

    pub fn proof(&mut self) -> Read<Proof> {
        if self.depth == DEPTH {
            return Err(self.fault(format!("rules are nested deeper than the limit of {DEPTH}")));
        }
        self.depth += 1;
        let proof = self.rule();
        self.depth -= 1;
        proof
    }

    fn rule(&mut self) -> Read<Proof> {
        let inner = |this: &mut Self| this.proof().map(Box::new);
        Ok(match self.number("a rule", Some)? {
            0 => Proof::Cases(self.list(|this| Ok((this.guard()?, this.proof()?)))?),
            1 => Proof::Quotient(self.form()?, self.positive()?, inner(self)?),
            2 => Proof::Trivial,
            3 => Proof::Illegal(self.play()?),
            4 => Proof::Weaken(self.goal()?, inner(self)?),
            5 => Proof::Limit(self.number("an exponent", Some)?, inner(self)?),
            6 => {
                let (number, next) = (self.number("a statement", Some)?, self.used.len());
                Proof::Use(*self.used.entry(number).or_insert(next), self.list(Self::form)?)
            }
            7 => Proof::Move { play: self.play()?, legal: inner(self)?, next: inner(self)? },
            8 => Proof::Every(self.listings()?),
            9 => Proof::Loses { alive: inner(self)?, moves: self.listings()? },
            10 => Proof::Stalemate { legal: inner(self)?, moves: self.listings()? },
            11 => Proof::Check(inner(self)?),
            12 => Proof::Safe(self.listings()?),
            13 => {
                let (role, from) = (self.role()?, Box::new(self.square()?));
                Proof::Jump { role, from, legs: self.list(Self::leg)?, next: inner(self)? }
            }
            14 => Proof::Onwards { stop: inner(self)?, turns: self.listings()? },
            15 => Proof::Enclosure(self.region()?),
            tag if self.version.has_cells() => self.rule_on_cells(tag)?,
            _ => return Err(self.fault("expected a rule")),
        })
    }
}
