//! Writing a proof file.

use std::fmt::{Display, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Header, MAGIC, ProofFile, Version, fairies};
use crate::board::Contents;
use crate::claim::{Certificate, Derivation};
use crate::kernel::{
    Cell, Constraint, Gap, Goal, Guard, Kind, Linear, Listing, Move, Pattern, Placement, Proof,
    Relation, Statement, Step, SymbolicSquare, Table,
};

impl ProofFile {
    pub fn to_text(&self) -> String {
        let (name, parameters) = (self.name.clone(), self.parameters.clone());
        let header = Header {
            name,
            game: self.game.name().into(),
            parameters,
            pieces: fairies::labels(self.game),
        };
        let header = serde_json::to_string(&header).unwrap_or_default();
        let mut writer = self.written(Version::Plain);
        if let Some((chase, proof)) = &self.certificate.chase {
            writer = Writer {
                dimensions: writer.dimensions,
                version: Version::Chase,
                ..Writer::default()
            };
            writer.chase(chase, proof);
        } else if self.game.has_fairies() {
            let mut first = Writer::default();
            first.fairies(self.game);
            writer = self.written(Version::WithFairies);
            writer.text.insert_str(0, &first.text);
        } else if writer.needs_cells {
            writer = self.written(Version::WithCells);
        }
        format!("{MAGIC} {}\n{header}\n{}", writer.version as u8, writer.text)
    }

    /// All but the first two lines.
    fn written(&self, version: Version) -> Writer<'_> {
        let Certificate { derivations, conclusions, .. } = &self.certificate;
        let mut writer =
            Writer { dimensions: self.game.dimensions(), version, ..Writer::default() };
        let proved = derivations.iter().map(|it| &it.statement);
        let used = derivations.iter().flat_map(|it| it.lemmas.iter());
        let mut statements = Vec::new();
        for statement in proved.chain(used).chain(conclusions) {
            writer.numbers.entry(Arc::as_ptr(statement)).or_insert_with(|| {
                statements.push(statement);
                statements.len() - 1
            });
        }
        writer.number(statements.len());
        let of: FxHashMap<_, _> =
            derivations.iter().map(|it| (Arc::as_ptr(&it.statement), it)).collect();
        for statement in statements {
            writer.end_line();
            writer.statement(statement, of.get(&Arc::as_ptr(statement)).map(|it| &***it));
        }
        writer.end_line();
        writer.list(conclusions, |writer, it| writer.number(writer.numbers[&Arc::as_ptr(it)]));
        writer.end_line();
        let statements = std::mem::take(&mut writer.text);
        if version.has_cells() {
            writer.cells_and_tables();
        }
        writer.text =
            format!("{}\n{}{}{statements}", writer.layers.len(), writer.layers_text, writer.text);
        writer
    }
}

#[derive(Default)]
pub(super) struct Writer<'a> {
    text: String,
    dimensions: usize,
    version: Version,
    /// Whether something has been met that version 1 cannot say.
    pub needs_cells: bool,
    numbers: FxHashMap<*const Statement, usize>,
    layers_text: String,
    /// The index of each pattern: by its top layer and the index below, and by the layer's address.
    layers: FxHashMap<(&'a [Placement], usize), usize>,
    seen: FxHashMap<*const Pattern, usize>,
    pub cells: Vec<&'a Cell>,
    pub tables: Vec<&'a Table>,
    /// What the `Use` rules of the present proof name.
    lemmas: &'a [Arc<Statement>],
}

impl<'a> Writer<'a> {
    pub fn number(&mut self, number: impl Display) {
        let _ = write!(self.text, "{number} ");
    }

    pub fn end_line(&mut self) {
        self.text.pop();
        self.text.push('\n');
    }

    pub fn list<'t, T>(&mut self, items: &'t [T], each: impl Fn(&mut Self, &'t T)) {
        self.number(items.len());
        items.iter().for_each(|item| each(self, item));
    }

    /// Writes the layers that are new, and gives the index.
    pub fn pattern(&mut self, pattern: &'a Pattern) -> usize {
        let Some((placements, below)) = pattern.top() else { return 0 };
        if let Some(index) = self.seen.get(&std::ptr::from_ref(below)) {
            return *index;
        }
        let (under, next) = (self.pattern(below), self.layers.len() + 1);
        let index = *self.layers.entry((placements, under)).or_insert(next);
        if index == next {
            std::mem::swap(&mut self.text, &mut self.layers_text);
            self.number(under);
            self.list(placements, |this, it| {
                this.guard(&it.guard);
                this.number(it.contents.0);
                this.number(u8::from(it.opaque));
            });
            self.end_line();
            std::mem::swap(&mut self.text, &mut self.layers_text);
        }
        self.seen.insert(below, index);
        index
    }

    /// One with no derivation gets a proof that proves nothing.
    fn statement(&mut self, statement: &'a Statement, derivation: Option<&'a Derivation>) {
        const NO_PROOF: &Proof = &Proof::Cases(Vec::new());
        let pattern = self.pattern(&statement.pattern);
        self.number(statement.parameters);
        self.guard(&statement.given);
        self.number(pattern);
        self.number(statement.turn as u8);
        self.goal(&statement.goal);
        self.needs_cells |= !statement.is_plain();
        if self.version.has_cells() {
            self.list(&statement.families, Self::family);
            self.list(statement.fight.as_slice(), |this, it| this.fight(it));
        }
        self.lemmas = derivation.map_or(&[], |it| &it.lemmas);
        self.proof(derivation.map_or(NO_PROOF, |it| &it.proof));
    }

    pub fn form(&mut self, form: &Linear) {
        self.number(form.constant());
        self.list(form.terms(), |this, (var, by)| {
            this.number(var.0);
            this.number(by);
        });
    }

    pub fn guard(&mut self, guard: &[Constraint]) {
        self.list(guard, |this, row| {
            match row.relation() {
                Relation::NonNegative => this.number(0),
                Relation::Zero => this.number(1),
                Relation::NonZero => this.number(2),
                Relation::Multiple(modulus) => this.number(format_args!("3 {modulus}")),
                Relation::NonMultiple(modulus) => this.number(format_args!("4 {modulus}")),
            }
            this.form(row.form());
        });
    }

    pub fn region(&mut self, region: &[Guard]) {
        self.list(region, |this, guard| this.guard(guard));
    }

    pub fn square(&mut self, square: &SymbolicSquare) {
        square.0[..self.dimensions].iter().for_each(|form| self.form(form));
    }

    pub fn step(&mut self, step: Step) {
        step.0[..self.dimensions].iter().for_each(|by| self.number(by));
    }

    fn goal(&mut self, goal: &Goal) {
        match goal {
            Goal::AtMost(bound) | Goal::AtLeast(bound) => {
                self.number(u8::from(matches!(goal, Goal::AtLeast(_))));
                self.list(&bound.0, Self::form);
            }
            Goal::NoValue => self.number(2),
            Goal::Legal => self.number(3),
            Goal::Illegal => self.number(4),
            Goal::NotStalemated => self.number(5),
            Goal::Locks(region) => {
                self.number(6);
                self.region(region);
            }
            Goal::Confines(pieces, region) => {
                self.number(format_args!("7 {}", pieces.0));
                self.region(region);
            }
            Goal::Seals { piece, from, to } => {
                self.number(format_args!("8 {}", Contents::from(*piece).0));
                self.region(from);
                self.region(to);
            }
        }
    }

    fn play(&mut self, play: &Move) {
        self.number(play.role.index());
        self.step(play.step);
        self.square(&play.from);
        self.form(&play.length);
    }

    pub fn gaps(&mut self, gaps: &[Gap]) {
        self.list(gaps, |this, gap| {
            this.form(&gap.0);
            this.number(&gap.1);
        });
    }

    fn listings(&mut self, listings: &'a [Listing]) {
        self.list(listings, |this, Listing { role, step, kind, gaps, cases }| {
            this.number(role.index());
            this.step(*step);
            this.number(match kind {
                Kind::Plain | Kind::Attack => 0,
                Kind::Leg => 1,
                Kind::Endless => 2,
            });
            this.gaps(gaps);
            this.list(cases, |this, case| {
                this.guard(&case.guard);
                this.square(&case.from);
                this.form(&case.length);
                this.proof(&case.proof);
            });
        });
    }

    pub fn proof(&mut self, proof: &'a Proof) {
        self.number(tag(proof));
        match proof {
            Proof::Cases(cases) => self.list(cases, |this, (guard, proof)| {
                this.guard(guard);
                this.proof(proof);
            }),
            Proof::Quotient(form, by, proof) => {
                self.form(form);
                self.number(by);
                self.proof(proof);
            }
            Proof::Trivial => {}
            Proof::Illegal(play) => self.play(play),
            Proof::Weaken(goal, proof) => {
                self.goal(goal);
                self.proof(proof);
            }
            Proof::Limit(exponent, proof) => {
                self.number(exponent);
                self.proof(proof);
            }
            Proof::Use(number, forms) => {
                let known = self.lemmas.get(*number).map(|it| self.numbers[&Arc::as_ptr(it)]);
                self.number(known.unwrap_or(self.numbers.len()));
                self.list(forms, Self::form);
            }
            Proof::Move { play, legal, next } => {
                self.play(play);
                self.proof(legal);
                self.proof(next);
            }
            Proof::Every(moves) | Proof::Safe(moves) => self.listings(moves),
            Proof::Loses { alive: first, moves }
            | Proof::Stalemate { legal: first, moves }
            | Proof::Onwards { stop: first, turns: moves } => {
                self.proof(first);
                self.listings(moves);
            }
            Proof::Check(proof) => self.proof(proof),
            Proof::Jump { role, from, legs, next } => {
                self.number(role.index());
                self.square(from);
                self.list(legs, |this, leg| {
                    this.step(leg.step);
                    this.list(leg.hops.as_slice(), Self::form);
                });
                self.proof(next);
            }
            Proof::Enclosure(region) => self.region(region),
            _ => self.rule_on_cells(proof),
        }
    }
}

fn tag(proof: &Proof) -> u8 {
    match proof {
        Proof::Cases(_) => 0,
        Proof::Quotient(..) => 1,
        Proof::Trivial => 2,
        Proof::Illegal(_) => 3,
        Proof::Weaken(..) => 4,
        Proof::Limit(..) => 5,
        Proof::Use(..) => 6,
        Proof::Move { .. } => 7,
        Proof::Every(_) => 8,
        Proof::Loses { .. } => 9,
        Proof::Stalemate { .. } => 10,
        Proof::Check(_) => 11,
        Proof::Safe(_) => 12,
        Proof::Jump { .. } => 13,
        Proof::Onwards { .. } => 14,
        Proof::Enclosure(_) => 15,
        Proof::Focus { .. } => 16,
        Proof::Fold { .. } => 17,
        Proof::Gather { .. } => 18,
        Proof::Blocked(_) => 19,
        Proof::Enter { .. } => 20,
        Proof::Attack(_) => 21,
        Proof::Inside(_) => 22,
    }
}
