//! Version 3 of a proof file: one chase and its proof.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::read::{Read, Reader};
use super::write::Writer;
use crate::claim::Certificate;
use crate::kernel::chase::{
    Area, Call, Chase, Direction, Matrix, Picture, Proof, Recursion, Throne, Turn,
};
use crate::kernel::{Contents, Linear, Step};

const DIRECTIONS: [Direction; 2] = [Direction::Down, Direction::Right];

impl Writer<'_> {
    pub fn chase(&mut self, chase: &Chase, proof: &Proof) {
        self.number(Contents::from(chase.background).0);
        self.picture(&chase.squares);
        self.list(chase.matrix.as_slice(), |this, matrix| {
            this.steps(&DIRECTIONS.map(|it| matrix.step(it)));
            matrix.cells().iter().for_each(|cell| this.picture(cell));
        });
        self.list(chase.edges.as_slice(), |this, Recursion { root, given, edge, term, calls }| {
            this.list(root, |this, it| this.number(it));
            this.guard(given);
            edge.iter().chain([term]).for_each(|form| this.form(form));
            for numbers in calls.iter().flat_map(|it| [&it.child, &it.sibling]) {
                this.list(numbers, |this, form| this.form(form));
            }
        });
        let Throne { room, mate } = proof.throne;
        self.steps(&[room.middle, room.margin, mate[0], mate[1], proof.margin]);
        self.end_line();
        for turns in &proof.tables {
            self.list(turns, Self::turn);
            self.end_line();
        }
    }

    fn steps(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| self.step(*step));
    }

    fn picture(&mut self, picture: &Picture) {
        self.number(picture.len());
        for (square, held) in BTreeMap::from_iter(picture) {
            self.step(*square);
            self.number(held.0);
        }
        self.end_line();
    }

    fn turn(&mut self, turn: &Turn) {
        match turn {
            Turn::Replies(spare, replies) => {
                self.number(0);
                self.steps(spare);
                self.list(replies, |this, it| this.step(*it));
            }
            Turn::Forget(margin) => {
                self.number(1);
                self.step(*margin);
            }
            Turn::Check(check) => {
                self.number(2);
                self.steps(check);
            }
            Turn::Stop => self.number(3),
            Turn::Options => self.number(4),
            Turn::Go(to) => {
                self.number(5);
                self.step(*to);
            }
            Turn::Exit(direction) => self.number(6 + *direction as u8),
        }
    }
}

impl Reader<'_> {
    pub fn chase(&mut self) -> Read<Certificate> {
        let held = Some(self.contents()?).filter(|it| it.is_single());
        let background = held
            .ok_or_else(|| self.fault("expected one piece, or none"))?
            .as_piece(self.game.roles());
        let (rules, squares) = (self.game.rules(), self.picture()?);
        let matrix = self.flag()?.then(|| self.matrix()).transpose()?;
        let edges = self.flag()?.then(|| self.recursion()).transpose()?;
        let throne = Throne {
            room: Area { middle: self.step()?, margin: self.step()? },
            mate: self.two_steps()?,
        };
        let proof = Proof {
            throne,
            margin: self.step()?,
            tables: [self.list(Self::turn)?, self.list(Self::turn)?],
        };
        self.end()?;
        let chase = Chase { rules, background, matrix, squares, edges };
        Ok(Certificate {
            chase: Some((Arc::new(chase), Arc::new(proof))),
            ..Certificate::default()
        })
    }

    fn two_steps(&mut self) -> Read<[Step; 2]> {
        Ok([self.step()?, self.step()?])
    }

    fn picture(&mut self) -> Read<Picture> {
        Ok(self.list(|this| Ok((this.step()?, this.contents()?)))?.into_iter().collect())
    }

    fn matrix(&mut self) -> Read<Matrix> {
        let (steps, cells) =
            (self.two_steps()?, [self.picture()?, self.picture()?, self.picture()?]);
        Matrix::new(steps, cells).map_err(|why| self.fault(why.words()))
    }

    fn recursion(&mut self) -> Read<Recursion> {
        let forms = |this: &mut Self| -> Read<Vec<Linear>> { this.list(Self::form) };
        let call = |this: &mut Self| Ok(Call { child: forms(this)?, sibling: forms(this)? });
        Ok(Recursion {
            root: self.list(Self::int)?,
            given: self.guard()?,
            edge: [self.form()?, self.form()?],
            term: self.form()?,
            calls: [call(self)?, call(self)?],
        })
    }

    fn turn(&mut self) -> Read<Turn> {
        Ok(match self.number("a turn", |it| (it < 8).then_some(it))? {
            0 => Turn::Replies(self.two_steps()?, self.list(Self::step)?),
            1 => Turn::Forget(self.step()?),
            2 => Turn::Check(self.two_steps()?),
            3 => Turn::Stop,
            4 => Turn::Options,
            5 => Turn::Go(self.step()?),
            exit => Turn::Exit(DIRECTIONS[exit - 6]),
        })
    }
}
