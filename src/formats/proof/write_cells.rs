//! Writing the cells and tables of a proof file.

use super::write::Writer;
use crate::kernel::{Cell, Entry, Family, Fight, Proof, Table};

/// The place of an item in a list, to which it is added if it is new.
fn index<'a, T: PartialEq>(all: &mut Vec<&'a T>, item: &'a T) -> usize {
    all.iter().position(|it| std::ptr::eq(*it, item) || *it == item).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}

impl<'a> Writer<'a> {
    /// All those that have been named.
    pub fn cells_and_tables(&mut self) {
        self.list(&self.cells.clone(), |this, cell| {
            this.end_line();
            this.region(cell.region());
            this.list(cell.states(), |this, state| {
                let pattern = this.pattern(&state.pattern);
                this.number(state.parameters);
                this.guard(&state.given);
                this.number(pattern);
                this.list(&state.weight.0, Self::form);
            });
        });
        self.end_line();
        self.list(&self.tables.clone(), |this, table| {
            this.end_line();
            this.number(table.attacker as u8);
            this.list(table.squares(), |this, it| this.step(*it));
            this.list(table.boards(), |this, it| this.list(it, |this, it| this.number(it.0)));
        });
        self.end_line();
    }

    fn cell(&mut self, cell: &'a Cell) {
        let at = index(&mut self.cells, cell);
        self.number(at);
    }

    fn table(&mut self, table: &'a Table) {
        let at = index(&mut self.tables, table);
        self.number(at);
    }

    pub fn family(&mut self, family: &'a Family) {
        self.cell(&family.cell);
        self.list(&family.anchors, |this, (guard, is_anchor)| {
            this.guard(guard);
            this.number(u8::from(*is_anchor));
        });
        self.list(&family.budget.0, Self::form);
    }

    pub fn fight(&mut self, fight: &'a Fight) {
        self.table(&fight.table);
        self.square(&fight.at);
        self.number(fight.turn as u8);
        self.form(&fight.clock);
    }

    /// Each board is given by how it differs from the one before.
    fn entries(&mut self, table: &Table, entries: &[Entry]) {
        self.number(entries.len());
        let before = [table.contents()].into_iter().chain(entries.iter().map(|it| &it.board));
        for (Entry { board, play, next }, before) in entries.iter().zip(before) {
            let changed = board.iter().zip(before).enumerate().filter(|(_, (new, old))| new != old);
            self.list(&Vec::from_iter(changed), |this, (at, (new, _))| {
                this.number(format_args!("{at} {}", new.0));
            });
            play.iter().for_each(|at| self.number(at));
            self.list(next, |this, at| this.number(at));
        }
    }

    pub fn rule_on_cells(&mut self, proof: &'a Proof) {
        self.needs_cells = true;
        match proof {
            Proof::Focus { cell, at, states } => {
                self.cell(cell);
                self.square(at);
                self.list(states, Self::proof);
            }
            Proof::Fold { cell, at, state, arguments, next } => {
                self.cell(cell);
                self.square(at);
                self.number(state);
                self.list(arguments, Self::form);
                self.proof(next);
            }
            Proof::Gather { cell, anchors, limits, each, next } => {
                self.cell(cell);
                self.region(anchors);
                self.list(limits, Self::form);
                self.list(each, Self::proof);
                self.proof(next);
            }
            Proof::Blocked(gaps) => self.gaps(gaps),
            Proof::Enter { table, at, entries, next } => {
                self.table(table);
                self.square(at);
                self.entries(table, entries);
                self.proof(next);
            }
            Proof::Attack(outcomes) => {
                self.list(outcomes, |this, both| both.iter().for_each(|it| this.proof(it)));
            }
            Proof::Inside(next) => self.proof(next),
            _ => {}
        }
    }
}
