//! A play in a tree. The referee judges it tile by tile, each with the fixed pieces as they are by then.

use super::playout::{Playout, Ply};
use crate::arith::{Assignment, Facts};
use crate::board::{Move, Piece, Position, Side, Square};
use crate::claim::{Child, Claim, Fault, Options, Rank, Tile, Tree};
use crate::ordinal::{Ordinal, Shape};
use crate::prove::{
    Induction, KING, Prover, Start, enters, finite, fixed_pieces, is_jump, joined, options, worth,
};
use crate::rules::{Board, Standing};
use crate::symbolic::{SymbolicBoard, SymbolicMove};

/// The tiles of one play. Each doubles the coordinates of a binary tree.
const TILES: usize = 10_000;

/// At random, Black passes from one to so many terms of a limit, until he is so many tiles deep.
const PASSES: usize = 4;
const DEEP: usize = 1000;

type Played<T> = Result<T, String>;

/// Plays with the first term of each limit or, given a seed, a random early one. The playout
/// starts from the position's own pieces, without the tree.
pub fn climb(
    claim: &Claim,
    tree: &Tree,

    seed: Option<u64>,
    max_plies: usize,
) -> Result<Playout, Fault> {
    let (setting, prover) = (&claim.setting, Prover::new(&[]));
    let induction = Induction { tree, setting, prover: &prover };
    let (value, rests) = induction.value(&Options::default().facts()).map_err(|fault| *fault)?;
    let plies = fixed_pieces(&setting.position).ok_or_else(String::new).and_then(|(fixed, _)| {
        let mut climber = Climber { tree, rests, fixed, plies: Vec::new(), jump: None, wait: None };
        climber.run(seed.map(fastrand::Rng::with_seed), max_plies).map(|()| climber.plies)
    });
    let plies = plies.map_err(|why| Fault::at(&tree.span.into(), why))?;
    Ok(Playout { start: setting.position.clone(), value, plies, mate: true })
}

struct Climber<'a> {
    tree: &'a Tree,
    rests: usize,
    fixed: Position,
    plies: Vec<Ply>,
    /// Black's move so far, with what it first took.
    jump: Option<(Move, Option<Piece>)>,
    /// Red's last waiting move.
    wait: Option<Move>,
}

/// One tile: on the referee's board with the fixed pieces, and alone for finding moves.
struct Stage {
    board: Board,
    scene: SymbolicBoard,
    facts: Facts,
}

impl Climber<'_> {
    fn run(&mut self, mut random: Option<fastrand::Rng>, max_plies: usize) -> Played<()> {
        let (mut rank, mut values) = (self.tree.rank.clone(), self.tree.arguments.clone());
        let (mut turn, mut passes) = (self.fixed.turn, None);
        for depth in 0..TILES {
            let tile = self.tree.tile(&rank, &values).ok_or("a tile breaks its `where`")?;
            let mut stage = self.stage(tile, &values, turn)?;
            if std::mem::replace(&mut turn, Side::Black) == Side::White {
                self.wait(&mut stage, worth(self.rests, &rank))?;
            }
            let ways = self.tree.ways(tile)?;
            let (way, rests) = match tile.shape {
                Shape::Zero => return self.finish(&mut stage),
                Shape::Successor => (&ways[0], self.rests),
                Shape::Limit => {
                    let random = random.as_mut().filter(|_| depth < DEEP);
                    let left: usize =
                        passes.unwrap_or_else(|| random.map_or(0, |it| it.usize(1..=PASSES)));
                    passes = left.checked_sub(1);
                    (&ways[usize::from(left > 0)], 0)
                }
            };
            let child = way[random.as_mut().map_or(0, |it| it.usize(..way.len()))];
            let exit = Child { entry: (&child.entry.evaluate(&values)).into(), ..child.clone() };
            rank = match &child.rank {
                Rank::Same => Some(rank),
                Rank::Predecessor => rank.predecessor(),
                Rank::Term(n) => rank.fundamental(&n.evaluate(&values)),
            }
            .ok_or("a tile has no such child")?;
            let path = path(&stage.scene, &stage.facts, self.start(), rests, &exit);
            for (left, motion) in (0..=rests).rev().zip(path.ok_or("Black finds no way on")?) {
                self.go(&mut stage, &motion)?;
                if let Some(later) = left.checked_sub(1) {
                    let value = &worth(self.rests, &rank) + &finite(later);
                    self.stop(value.successor());
                    self.wait(&mut stage, value)?;
                }
            }
            let arguments = child.arguments.iter().map(|form| form.evaluate(&values));
            values = Assignment(self.tree.parameters.iter().copied().zip(arguments).collect());
            if self.plies.len() > max_plies {
                return Err(format!("the play is longer than the limit of {max_plies} plies"));
            }
        }
        Err(format!("the play passes more than {TILES} tiles, which is a fixed limit"))
    }

    fn start(&self) -> Start {
        if self.jump.is_some() { Start::InJump } else { Start::ToMove(Side::Black) }
    }

    fn stage(&self, tile: &Tile, values: &Assignment, turn: Side) -> Played<Stage> {
        let (mut pieces, facts) = (tile.pieces.instantiate(values), Options::default().facts());
        pieces.pieces.push((tile.entry.evaluate(values), KING));
        let board = Board::new(&Position { turn, ..joined(&self.fixed, &pieces) });
        Ok(Stage {
            board: board.map_err(|why| why.0)?,
            scene: SymbolicBoard::of(&pieces, &[], &facts),
            facts,
        })
    }

    /// Plays a part of Black's move.
    fn go(&mut self, stage: &mut Stage, motion: &SymbolicMove) -> Played<()> {
        let mut part = motion.evaluate(&Assignment::default());
        let taken = judge(&mut stage.board, &part)?;
        stage.scene = stage.scene.after(&stage.facts, motion);
        self.jump = Some(match self.jump.take() {
            None => (part, taken),
            Some((mut play, taken)) => {
                let way = |leg: Move| {
                    [(&leg.to.x - &leg.from.x).signum(), (&leg.to.y - &leg.from.y).signum()]
                };
                let before = play.route.via.last().unwrap_or(&play.from).clone();
                let turns =
                    part.legs().next().map(way) != Some(way(Move::new(before, play.to.clone())));
                play.route.via.extend(turns.then_some(part.from));
                play.route.via.append(&mut part.route.via);
                (Move { to: part.to, ..play }, taken)
            }
        });
        Ok(())
    }

    fn stop(&mut self, value: Ordinal) {
        if let Some((play, takes)) = self.jump.take() {
            self.record(KING, play, takes, value);
        }
    }

    fn record(&mut self, piece: Piece, play: Move, takes: Option<Piece>, value: Ordinal) {
        self.plies.push(Ply { piece, play, takes, check: false, choices: Vec::new(), value });
    }

    /// Red moves a fixed piece: the same one the same way as before, if she can.
    fn wait(&mut self, stage: &mut Stage, value: Ordinal) -> Played<()> {
        let fixed = Position { turn: Side::White, ..self.fixed.clone() };
        let mut fixed = Board::new(&fixed).map_err(|why| why.0)?;
        let again = self.wait.take().map(|Move { from, to, .. }| {
            let next = Square::new(&to.x * 2 - &from.x, &to.y * 2 - &from.y);
            Move::new(to, next)
        });
        let play = match again.filter(|play| fixed.is_legal(play)) {
            Some(play) => Some(play),
            None => match fixed.standing().map_err(|why| why.0)? {
                Standing::Escapes(play) => Some(play),
                _ => None,
            },
        };
        let found = play.and_then(|play| Some((fixed.get(&play.from)?, play)));
        let (piece, play) = found.ok_or("Red has no waiting move among the fixed pieces")?;
        judge(&mut fixed, &play)?;
        let takes = judge(&mut stage.board, &play)?;
        (self.fixed, self.wait) = (fixed.position(), Some(play.clone()));
        self.record(piece, play, takes, value);
        Ok(())
    }

    /// Black stops as soon as he may, and Red takes the king.
    fn finish(&mut self, stage: &mut Stage) -> Played<()> {
        let may_stop = self.jump.is_some() && !stage.scene.game.must_continue();
        let first = options(&stage.scene, &stage.facts, self.start()).find_map(particular);
        match first.filter(|_| !may_stop) {
            Some(motion) => self.go(stage, &motion)?,
            None => stage.board.pass(),
        }
        self.stop(finite(1));
        // A fixed piece may be the one that takes.
        let scene = SymbolicBoard::of(&stage.board.position(), &[], &stage.facts);
        let jumps = scene.moves(&stage.facts, Side::White).filter(|(_, motion)| is_jump(motion));
        for motion in jumps.filter_map(particular) {
            let play = motion.evaluate(&Assignment::default());
            let Ok(takes) = stage.board.play(&play) else { continue };
            if stage.board.is_checkmate() == Ok(true) {
                self.record(motion.piece(), play, takes, Ordinal::ZERO);
                return Ok(());
            }
            stage.board.undo();
        }
        Err("Red finds no capture that ends the game".into())
    }
}

fn judge(board: &mut Board, play: &Move) -> Played<Option<Piece>> {
    board.play(play).map_err(|illegal| format!("the move {play} is illegal: {illegal}"))
}

/// The least move of a family.
fn particular((case, motion): (Facts, SymbolicMove)) -> Option<SymbolicMove> {
    let SymbolicMove { from, to, route, .. } = &motion;
    let vars: Vec<_> = route.stations(from, to).flat_map(|point| point.vars()).collect();
    let Move { from, to, route, .. } = motion.evaluate(&case.example(&vars)?);
    Some(SymbolicMove {
        from: (&from).into(),
        to: (&to).into(),
        route: route.map(|at| at.into()),
        ..motion
    })
}

/// Black's moves through a tile, with `rests` stops on which Red has no capture.
fn path(
    scene: &SymbolicBoard,
    facts: &Facts,
    start: Start,
    rests: usize,
    exit: &Child,
) -> Option<Vec<SymbolicMove>> {
    let mut moves = options(scene, facts, start);
    let Some(rests) = rests.checked_sub(1) else {
        let last = moves
            .find_map(|(case, motion)| particular((case.and(enters(&motion, exit)?)?, motion)));
        return last.map(|motion| vec![motion]);
    };
    moves.find_map(|(case, motion)| {
        let quiet = scene.after(&case, &motion).without_hop(&case, Side::White);
        quiet.into_iter().filter_map(|case| particular((case, motion.clone()))).find_map(|motion| {
            let later =
                path(&scene.after(facts, &motion), facts, Start::ToMove(Side::Black), rests, exit)?;
            Some([vec![motion], later].concat())
        })
    })
}
