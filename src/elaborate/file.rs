//! Goes through the items of the root file, and gathers what they make and their errors.

use super::errors::{ItemResult, error};
use super::evaluator::Evaluator;
use super::game::own_game;
use super::lemmas::waits_for_gadgets;
use super::modules::ItemId;
use super::parameters::not_a_parameter;
use super::program::{Options, Program, Subject};
use super::range::empty_range;
use crate::board::Game;
use crate::source::{Diagnostic, Span};
use crate::syntax::MAX_ERRORS;
use crate::syntax::tree::{Claim, DefinitionKind, ItemKind, ParameterKind};

/// The root file is the last of the evaluator's modules.
pub fn program(ev: Evaluator, options: &Options) -> Program {
    let root = ev.modules.len() - 1;
    let mut file = File { ev, options, root, program: Program::default(), explained: Vec::new() };
    file.spelling();
    let lemmas = file.lemmas();
    file.items(lemmas);
    let titles = file.ev.modules.iter().flat_map(|module| &module.items).filter_map(|item| {
        match &item.kind {
            ItemKind::Definition(it) => {
                Some((item.span, format!("{} {}", it.kind.keyword(), it.name.text)))
            }
            ItemKind::LemmaFor(name, _) => Some((item.span, format!("lemma {}", name.text))),
            ItemKind::Claim(_) => Some((item.span, "the claim".into())),
            _ => None,
        }
    });
    file.program.items = titles.collect();
    file.program
        .diagnostics
        .extend(file.ev.empty_ranges.into_iter().take(MAX_ERRORS).map(empty_range));
    file.program
}

struct File<'o, 'a> {
    ev: Evaluator<'a>,
    options: &'o Options,
    root: usize,
    program: Program,
    /// The text from each slip to the end of its line, where further errors would only mislead.
    explained: Vec<Span>,
}

impl<'a> File<'_, 'a> {
    /// What is wrong with the file's names, whether or not anything reaches them.
    fn spelling(&mut self) {
        let (module, resolution) = (&self.ev.modules[self.root], self.ev.resolution);
        let members = module.items.iter().filter_map(|item| resolution.members(item.name()?.span));
        members.flat_map(|it| &it.errors).for_each(|fault| self.report(fault.clone()));
        for used in self.ev.undeclared(module.file) {
            if self.program.diagnostics.len() == MAX_ERRORS || self.is_explained(used.span) {
                continue;
            }
            let (slip, line) = self.ev.slip(used).unzip();
            self.report(slip.unwrap_or_else(|| self.ev.unknown(used.name, used.span)));
            self.explained.extend(line);
        }
    }

    /// A constant must make sense in the file's game, or in one that a definition of the file names.
    fn constant(&mut self, id: ItemId, games: &[Game]) {
        self.attempt(|ev| {
            let file_game = ev.game_of_modules(&[id.module])?;
            let mut under = |game| {
                ev.begin_item(game);
                ev.item(id).map(drop)
            };
            match under(file_game) {
                Err(fault) if !games.iter().any(|game| under(*game).is_ok()) => Err(fault.into()),
                _ => Ok(()),
            }
        });
    }

    /// Makes the file's own lemmas and those that it imports. Gives the first that each item made.
    fn lemmas(&mut self) -> Vec<Option<Subject>> {
        let (root, module) = (self.root, &self.ev.modules[self.root]);
        let own = (0..module.items.len()).map(|index| ItemId { module: root, index });
        let mut imported: Vec<_> =
            module.names.values().copied().filter(|item| item.module != root).collect();
        imported.sort_unstable();
        let mut first_lemmas = Vec::new();
        for item in own.chain(imported) {
            let made =
                if self.options.positions_only { None } else { self.attempt(|ev| ev.lemma(item)) };
            let made = made.unwrap_or_default();
            first_lemmas
                .push((!made.is_empty()).then_some(Subject::Lemma(self.program.lemmas.len())));
            self.program.lemmas.extend(made);
        }
        first_lemmas
    }

    fn items(&mut self, first_lemmas: Vec<Option<Subject>>) {
        let (root, module) = (self.root, &self.ev.modules[self.root]);
        let (options, mut parameters) = (self.options, Vec::new());
        // What an `expect` is about: `Some(None)` after an item that had an error.
        let mut above: Option<Option<Subject>> = None;
        let named = module.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Definition(definition) => own_game(definition).ok().flatten(),
            _ => None,
        });
        let games: Vec<_> =
            Game::all().filter(|game| named.clone().any(|it| it == *game)).collect();
        for (index, (item, lemma)) in module.items.iter().zip(first_lemmas).enumerate() {
            match &item.kind {
                ItemKind::Definition(definition) => match definition.kind {
                    DefinitionKind::Position => {
                        let made = self
                            .attempt(|ev| ev.construction(definition, root, item.span, options));
                        let own = definition.parameters.iter();
                        parameters
                            .extend(own.flat_map(|it| self.ev.numbers_in(&it.name.text, it.kind)));
                        above = Some(
                            made.is_some()
                                .then_some(Subject::Position(self.program.positions.len())),
                        );
                        self.program.positions.extend(made);
                    }
                    DefinitionKind::States | DefinitionKind::Table if !options.positions_only => {
                        let made = self.attempt(|ev| Ok(ev.cell_item(definition, root)?));
                        self.program.states.extend(made.flatten());
                        above = None;
                    }
                    DefinitionKind::Lemma(..) if !waits_for_gadgets(item) => above = Some(lemma),
                    _ => above = None,
                },
                ItemKind::LemmaFor(..) => above = Some(lemma),
                ItemKind::Claim(claim) => {
                    parameters.extend(self.numbers_of_claim(claim));
                    if options.positions_only {
                        continue;
                    }
                    let made = self.attempt(|ev| ev.claim(claim, root, item.span, options));
                    above =
                        Some(made.is_some().then_some(Subject::Claim(self.program.claims.len())));
                    self.program.claims.extend(made.into_iter().flatten());
                }
                ItemKind::Let(..) => self.constant(ItemId { module: root, index }, &games),
                ItemKind::Expect(_) if options.positions_only || above == Some(None) => {}
                ItemKind::Expect(_)
                    if module.items[..index].last().is_some_and(waits_for_gadgets) =>
                {
                    let fault =
                        error(item.span, "a lemma that takes a gadget has no verdict of its own");
                    self.report(
                        fault
                            .note("state it with `lemma NAME for GADGET`, and put this after that"),
                    );
                }
                ItemKind::Expect(expect) => match self.ev.expectation(
                    expect,
                    item,
                    above.flatten(),
                    &self.program.claims,
                    options,
                ) {
                    Ok(expectation) => self.program.expectations.push(expectation),
                    Err(fault) => self.report(fault),
                },
                ItemKind::Game(_) => drop(self.attempt(|ev| Ok(ev.game_of_modules(&[root])?))),
                ItemKind::Use { .. } => {}
                ItemKind::Piece(..) => above = None,
            }
        }
        for (name, _) in options.set.iter().filter(|(name, _)| !parameters.contains(name)) {
            self.report(not_a_parameter(name, &parameters));
        }
    }

    /// What `--set` may name for a claim, even for one that is left out or has an error.
    fn numbers_of_claim(&mut self, claim: &'a Claim) -> Vec<String> {
        let own = self.ev.resolution.parameters_of_claim(&claim.subject);
        let as_numbers = |_| own.iter().map(|it| (*it, ParameterKind::Unstated)).collect();
        let own = self.ev.begin_claim(claim, self.root).unwrap_or_else(as_numbers);
        own.iter().flat_map(|(it, kind)| self.ev.numbers_in(it.name, *kind)).collect()
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Evaluator<'a>) -> ItemResult<T>) -> Option<T> {
        if self.ev.is_spent() && self.program.has_errors() {
            return None;
        }
        work(&mut self.ev)
            .map_err(|faults| faults.0.into_iter().for_each(|fault| self.report(fault)))
            .ok()
    }

    fn is_explained(&self, place: Span) -> bool {
        self.explained.iter().any(|text| text.contains(Span { start: place.end, ..place }))
    }

    /// A fault in a gadget comes up again with each position and claim that uses it, and is told once.
    fn report(&mut self, fault: Diagnostic) {
        let place = |fault: &Diagnostic| fault.labels.first().map(|(span, _)| *span);
        if place(&fault).is_some_and(|span| self.is_explained(span)) {
            return;
        }
        let told = &mut self.program.diagnostics;
        if told.len() < MAX_ERRORS
            && !told.iter().any(|other| place(other).is_some() && place(other) == place(&fault))
        {
            told.push(fault);
        }
    }
}
