//! A table of a chase, which is a bare list of turns, as trees that can be walked.

use rustc_hash::FxHashMap;

use crate::board::{Side, Step};
use crate::kernel::Rejection;
use crate::kernel::chase::{Direction, Frame, Outcome, Play, Site, Turn, View};

pub struct Table {
    pub nodes: Vec<Node>,
    /// The start comes first.
    pub ports: Vec<Port>,
}

/// A way into a cell, and the first node of the play there.
pub struct Port {
    pub site: Site,
    pub goes_on: bool,
    pub node: usize,
}

/// One of Black's turns. Squares are counted from the anchor of the cell.
pub enum Node {
    Branches(Vec<Branch>),
    /// To one of these ports.
    Exit(Direction, Vec<usize>),
    /// A lower bound asks for nothing more than that White needs so many moves.
    Stop(u64),
}

/// Black's move, or a hop of it, and White's reply.
pub struct Branch {
    /// `None` for any check from afar.
    pub black: Option<[Step; 2]>,
    pub is_run: bool,
    /// `None` in the middle of a jump.
    pub white: Option<Reply>,
    /// `None` if the reply ends the game.
    pub next: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Reply {
    Move([Step; 2]),
    TakePrisoner,
}

/// A branch whose next node is not numbered yet, and the view there.
type Sprout = (Branch, Option<View>);

impl Table {
    /// It takes the turns in the order in which the kernel does.
    pub fn new(frame: &Frame, side: Side, margin: Step, turns: &[Turn]) -> Result<Self, Rejection> {
        let (mut nodes, mut ports) = (Vec::new(), Vec::new());
        let (mut views, mut numbers) = (vec![frame.start()?], FxHashMap::default());
        let mut turns = turns.iter();
        while let Some(port) = views.get(ports.len()).cloned() {
            ports.push(Port { site: port.site, goes_on: port.goes_on(), node: nodes.len() });
            // Each view comes with the node and the branch that lead to it.
            let mut stack = vec![(port, None::<(usize, usize)>)];
            while let Some((view, parent)) = stack.pop() {
                let here = nodes.len();
                if let Some((parent, branch)) = parent
                    && let Node::Branches(branches) = &mut nodes[parent]
                {
                    branches[branch].next = Some(here);
                }
                nodes.push(match turns.next().ok_or(Rejection::MissingCase)? {
                    Turn::Forget(margin) => {
                        stack.push((frame.forget(&view, *margin)?, parent));
                        continue;
                    }
                    Turn::Stop => Node::Stop(u64::from(view.in_jump || !frame.has_jumps())),
                    Turn::Exit(direction) => {
                        let next = frame.exit(&view, *direction, margin)?.into_iter();
                        let number = |port: View| {
                            *numbers.entry(port).or_insert_with_key(|port: &View| {
                                views.push(port.clone());
                                views.len() - 1
                            })
                        };
                        Node::Exit(
                            *direction,
                            next.filter(|it| it.is_needed(side)).map(number).collect(),
                        )
                    }
                    turn => {
                        let (branches, next): (_, Vec<_>) =
                            sprouts(frame, &view, turn)?.into_iter().unzip();
                        let next = next.into_iter().enumerate().rev();
                        stack.extend(next.filter_map(|(at, view)| Some((view?, Some((here, at))))));
                        Node::Branches(branches)
                    }
                });
            }
        }
        Ok(Self { nodes, ports })
    }

    /// The most moves that White makes in one cell.
    pub fn depth(&self) -> i64 {
        let mut depths = vec![0; self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().rev() {
            let Node::Branches(branches) = node else { continue };
            let each = branches
                .iter()
                .map(|it| i64::from(it.white.is_some()) + it.next.map_or(0, |next| depths[next]));
            depths[at] = each.max().unwrap_or(0);
        }
        depths.into_iter().max().unwrap_or(0)
    }
}

fn sprouts(frame: &Frame, view: &View, turn: &Turn) -> Result<Vec<Sprout>, Rejection> {
    let sight = frame.sight(view);
    let replied = |check: Option<Play>, checked: View, reply: Play| {
        let branch = Branch {
            black: check.map(|it| [it.from, it.to]),
            is_run: check.is_some_and(|it| frame.is_run(view, &it)),
            white: Some(Reply::Move([reply.from, reply.to])),
            next: None,
        };
        Ok((branch, Some(frame.played(checked, &reply)?)))
    };
    match turn {
        Turn::Replies(_, replies) => {
            let checks = sight.checks().0.into_iter().map(Some).chain([None]);
            let each = checks.zip(replies).map(|(check, to)| {
                let checked = match &check {
                    Some(check) => frame.played(view.clone(), check)?,
                    None => sight.after_far_move(),
                };
                let reply = frame.sight(&checked).reply(*to)?;
                replied(check, checked, reply)
            });
            each.collect()
        }
        Turn::Check(squares) => {
            let check = sight.sure(Side::Black, *squares)?;
            let checked = frame.played(view.clone(), &check)?;
            frame
                .sight(&checked)
                .replies()
                .map(|it| replied(Some(check), checked.clone(), it))
                .collect()
        }
        _ => {
            let options = frame.options(view)?.into_iter();
            let wanted = options.filter(|(to, _)| [Turn::Options, Turn::Go(*to)].contains(turn));
            let each = wanted.map(|(to, outcome)| {
                let (white, next) = match outcome {
                    Outcome::Jumps(view) => (None, Some(view)),
                    Outcome::Rests(view) => (Some(Reply::TakePrisoner), Some(view)),
                    Outcome::Taken(capture) => (Some(Reply::Move(capture)), None),
                };
                (Branch { black: Some([view.king, to]), is_run: false, white, next: None }, next)
            });
            Ok(each.collect())
        }
    }
}
