//! One side's table laid over the real matrix: where each exit leads, and what each place is worth.
//!
//! The theorem says only that a row is worth less than some limit. Once Black has picked his column,
//! the cells on his way are known, and so the moves can be counted.

use std::collections::BTreeMap;

use super::table::{Node, Table};
use crate::board::{LazyBoard, Side, Step};
use crate::chase::node_value;
use crate::follow::Stop;
use crate::kernel::chase::{Chase, Direction, Site};
use crate::ordinal::{Ordinal, Shape};

/// Black takes no edge past this column if there is a nearer one, since plays grow with the column.
const NEAR: i64 = 32;

pub struct Strategy<'a> {
    pub chase: &'a Chase,
    /// White's mate or, in draughts, the capture of the first prisoner.
    pub mate: [Step; 2],
    pub side: Side,
    pub table: Table,
    pub lazy: Option<&'a LazyBoard>,
    /// What Black takes where he may pick any number.
    pub number: usize,
}

/// A node of the table, in a cell of the matrix. The order is that of play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub cell: [i64; 2],
    pub node: usize,
    /// The column that Black is making for.
    pub aim: i64,
}

impl Strategy<'_> {
    pub fn has_jumps(&self) -> bool {
        self.chase.rules.jumps().is_some()
    }

    pub fn anchor(&self, cell: [i64; 2]) -> Step {
        self.chase.matrix.as_ref().map_or(Step([0; 3]), |it| it.anchor(cell))
    }

    /// The column that Black's own strategy makes for. From a leaf any will do.
    pub fn column(&self, row: i64) -> i64 {
        let mut edges = self.lazy.iter().flat_map(|it| it.edges_from(row)).map(|it| it.child);
        let first = edges.next();
        let near = edges.take(self.number).take_while(|column| *column <= NEAR).last();
        let far = i64::try_from(self.number).unwrap_or(i64::MAX).min(LazyBoard::COLUMNS / 2);
        near.or(first).unwrap_or(row + 1 + far)
    }

    /// The start of the next cell. It ends where a lower bound needs no port.
    fn exit(&self, place: Place, direction: Direction, ports: &[usize]) -> Result<Place, Stop> {
        let Place { mut cell, mut aim, .. } = place;
        if self.has_jumps() && cell[0] == cell[1] {
            aim = if self.side == Side::Black { self.column(cell[0]) } else { i64::MAX };
        }
        cell[direction as usize] += 1;
        let ([row, column], lazy) = (cell, self.lazy.ok_or(Stop::Uncovered)?);
        if column > LazyBoard::COLUMNS {
            return Err(Stop::TooFar);
        }
        let site = match direction {
            Direction::Down if row == column => Site::Node,
            Direction::Down => Site::UnderEdge,
            Direction::Right if lazy.edge_to(column).is_some_and(|it| it.parent == row) => {
                Site::Edge
            }
            Direction::Right => Site::NoEdge,
        };
        let is_down = direction == Direction::Down;
        let mut ports = ports.iter().map(|at| &self.table.ports[*at]);
        let port = ports.find(|it| it.site == site && (is_down || it.goes_on == (aim > column)));
        let missing = if self.side == Side::Black { Stop::Ended } else { Stop::Uncovered };
        Ok(Place { cell, node: port.ok_or(missing)?.node, aim: if is_down { column } else { aim } })
    }

    /// The same place, as seen from the cell in which the next move is made.
    pub fn settled(&self, mut place: Place) -> Result<Place, Stop> {
        while let Node::Exit(direction, ports) = &self.table.nodes[place.node] {
            place = self.exit(place, *direction, ports)?;
        }
        Ok(place)
    }

    /// The longest way on from a place for an upper bound, and the shortest for a lower.
    pub fn value(&self, start: Place) -> Result<Option<Ordinal>, Stop> {
        let (mut pending, mut ends) = (BTreeMap::from([(start, 0)]), Vec::new());
        while let Some((place, moves)) = pending.pop_first() {
            let mut go = |place: Place, moves: u64| {
                pending.entry(place).and_modify(|it| *it = self.worst(*it, moves)).or_insert(moves);
            };
            let ([row, column], is_upper) = (place.cell, self.side == Side::White);
            match &self.table.nodes[place.node] {
                Node::Stop(more) => ends.push((None, moves + more)),
                Node::Exit(Direction::Right, _)
                    if self.has_jumps() && (is_upper || row == column) =>
                {
                    ends.push((Some(row), moves));
                }
                Node::Exit(direction, ports) => match self.exit(place, *direction, ports) {
                    Ok(next) => go(next, moves),
                    Err(Stop::Ended) => ends.push((None, moves)),
                    Err(why) => return Err(why),
                },
                Node::Branches(branches) => {
                    // In chess, White mates after any move that is no check.
                    ends.extend(is_upper.then_some((None, moves + u64::from(!self.has_jumps()))));
                    for branch in branches {
                        match branch.next {
                            _ if branch.is_run => ends.push((Some(row), moves)),
                            Some(node) => go(
                                Place { node, ..place },
                                moves + u64::from(branch.white.is_some()),
                            ),
                            None => ends.push((None, moves + 1)),
                        }
                    }
                }
            }
        }
        let each = ends.into_iter().map(|(row, moves)| {
            let limit = row.map(|row| self.row_value(row)).unwrap_or_default();
            &limit + &Ordinal::finite(moves.cast_signed())
        });
        Ok(each.reduce(|a, b| self.worst(a, b)))
    }

    /// The one that the other side would pick.
    pub fn worst<T: Ord>(&self, first: T, second: T) -> T {
        if self.side == Side::White { first.max(second) } else { first.min(second) }
    }

    /// The bound where Black is about to pick any column of a row.
    fn row_value(&self, row: i64) -> Ordinal {
        let rank = self.lazy.map(|it| it.edge_to(row).map_or(&it.rank, |edge| &edge.rank));
        let rank = rank.cloned().unwrap_or_default();
        if !self.has_jumps() {
            return node_value(self.chase, &rank).unwrap_or_default();
        } else if self.side == Side::Black || rank.shape() == Shape::Limit {
            return rank;
        }
        // From one row to the next, Red moves only in the cell of the edge and in that of the node.
        let ((limit, edges), each) = (rank.split(), 2 * self.table.depth() + 2);
        &limit + &Ordinal::finite((edges + 1) * each)
    }
}
