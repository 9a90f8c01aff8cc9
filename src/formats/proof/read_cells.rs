//! Reading the cells and tables of a proof file.

use std::sync::Arc;

use super::read::{Read, Reader};
use crate::kernel::{Bound, Cell, Entry, Family, Fight, Pattern, Proof, State, Table};

/// The squares of one window, and those of all the entries of one fight.
const WINDOW: usize = 4096;
const SQUARES: usize = 50_000_000;

impl Reader<'_> {
    pub fn cell(&mut self, patterns: &[Pattern]) -> Read<Arc<Cell>> {
        let region = self.region()?;
        let states = self.list(|this| {
            Ok(State {
                parameters: this.variable("a number of parameters")?,
                given: this.guard()?,
                pattern: this.number("a layer", |at| patterns.get(at).cloned())?,
                weight: Bound(this.list(Self::form)?),
            })
        })?;
        let fault = |why: &str| self.fault(format!("the cell that ends here is faulty: {why}"));
        Cell::new(region, states).map(Arc::new).map_err(|why| fault(why.words()))
    }

    pub fn table(&mut self) -> Read<Arc<Table>> {
        let (attacker, squares) = (self.side()?, self.list(Self::step)?);
        if squares.len() > WINDOW {
            return Err(self.fault(format!("a window has more than the limit of {WINDOW} squares")));
        }
        let boards = self.list(|this| this.list(Self::contents))?;
        let fault =
            |_| self.fault("the table that ends here has squares out of order, or a wrong board");
        Table::new(attacker, squares, boards).map(Arc::new).map_err(fault)
    }

    fn known_cell(&mut self) -> Read<Arc<Cell>> {
        let count = self.cells.len();
        let at = self.number("a cell", |at| (at < count).then_some(at))?;
        Ok(self.cells[at].clone())
    }

    fn known_table(&mut self) -> Read<Arc<Table>> {
        let count = self.tables.len();
        let at = self.number("a table", |at| (at < count).then_some(at))?;
        Ok(self.tables[at].clone())
    }

    pub fn family(&mut self) -> Read<Family> {
        Ok(Family {
            cell: self.known_cell()?,
            anchors: self.list(|this| Ok((this.guard()?, this.flag()?)))?,
            budget: Bound(self.list(Self::form)?),
        })
    }

    pub fn fight(&mut self) -> Read<Option<Arc<Fight>>> {
        let fight = |this: &mut Self| {
            let (table, at) = (this.known_table()?, this.square()?);
            Ok(Arc::new(Fight { table, at, turn: this.side()?, clock: this.form()? }))
        };
        self.flag()?.then(|| fight(self)).transpose()
    }

    fn entries(&mut self, table: &Table) -> Read<Vec<Entry>> {
        let (mut board, mut squares) = (table.contents().clone(), 0);
        self.list(|this| {
            let size = board.len();
            squares += size;
            if squares > SQUARES {
                return Err(
                    this.fault(format!("entries have more than the limit of {SQUARES} squares"))
                );
            }
            let square = |this: &mut Self| this.number("a square", |at| (at < size).then_some(at));
            for (at, contents) in this.list(|this| Ok((square(this)?, this.contents()?)))? {
                board[at] = contents;
            }
            let play = [square(this)?, square(this)?];
            Ok(Entry {
                board: board.clone(),
                play,
                next: this.list(|it| it.number("an entry", Some))?,
            })
        })
    }

    pub fn rule_on_cells(&mut self, tag: usize) -> Read<Proof> {
        let inner = |this: &mut Self| this.proof().map(Box::new);
        Ok(match tag {
            16 => Proof::Focus {
                cell: self.known_cell()?,
                at: Box::new(self.square()?),
                states: self.list(Self::proof)?,
            },
            17 => Proof::Fold {
                cell: self.known_cell()?,
                at: Box::new(self.square()?),
                state: self.number("a state", Some)?,
                arguments: self.list(Self::form)?,
                next: inner(self)?,
            },
            18 => Proof::Gather {
                cell: self.known_cell()?,
                anchors: self.region()?,
                limits: self.list(Self::form)?,
                each: self.list(Self::proof)?,
                next: inner(self)?,
            },
            19 => Proof::Blocked(self.gaps()?),
            20 => {
                let (table, at) = (self.known_table()?, Box::new(self.square()?));
                Proof::Enter {
                    entries: self.entries(&table)?.into(),
                    table,
                    at,
                    next: inner(self)?,
                }
            }
            21 => Proof::Attack(self.list(|this| Ok([this.proof()?, this.proof()?]))?),
            22 => Proof::Inside(inner(self)?),
            _ => return Err(self.fault("expected a rule")),
        })
    }
}
