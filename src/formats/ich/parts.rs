//! Splits a list of pieces into long runs, and groups that each fit a diagram.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::arith::Int;
use crate::board::{Piece, Square, Step, Window};

/// The most files, and ranks, of a diagram. It keeps a line within 100 columns.
const SIDE: i64 = 44;

/// The fewest pieces that are worth a loop.
const LONG: i64 = 16;

/// Pieces this near to each other belong in one diagram.
const NEAR: i64 = 3;

/// The widest spacing of a run.
const STRIDE: i64 = 4;

pub struct Run {
    pub piece: Piece,
    pub first: Square,
    pub step: Step,
    pub length: i64,
}

pub struct Parts {
    /// Each lies in one layer, in the order of its squares.
    pub groups: Vec<Vec<(Square, Piece)>>,
    /// The longest first.
    pub runs: Vec<Run>,
}

type Left = FxHashMap<Square, Piece>;

impl Parts {
    pub fn of(pieces: &[(Square, Piece)]) -> Self {
        let mut pieces = pieces.to_vec();
        pieces.sort_unstable();
        if size(&pieces).is_some_and(|[files, ranks]| files.max(ranks) <= SIDE / 2) {
            return Self { groups: vec![pieces], runs: Vec::new() };
        }
        // Taking runs out of a crowded picture would only leave holes in it.
        let is_picture = |group: &Vec<_>| {
            size(group).is_some_and(|[files, ranks]| {
                let crowded =
                    usize::try_from(files * ranks / 4).is_ok_and(|few| group.len() >= few);
                crowded && files <= SIDE && files.min(ranks) >= 4 && ranks <= 4 * SIDE
            })
        };
        let (mut whole, rest): (Vec<_>, Vec<_>) =
            groups(&pieces, pieces.iter().cloned().collect()).partition(is_picture);
        let rest = rest.concat();
        let mut left = rest.iter().cloned().collect();
        let runs = take_runs(&rest, &mut left);
        whole.extend(groups(&rest, left).flat_map(tiles));
        Self { groups: whole, runs }
    }
}

/// The files and ranks that the pieces span, if they lie in one layer and not too far apart.
fn size(pieces: &[(Square, Piece)]) -> Option<[i64; 2]> {
    let [files, ranks, layers] = Window::around(pieces.iter().map(|(square, _)| square))?.size();
    let small = |side: Int| side.to_i64().filter(|side| *side < 1 << 20);
    (layers == Int::ONE).then_some([small(files)?, small(ranks)?])
}

/// The pieces that are left, in groups, in the order of `seeds`.
fn groups(seeds: &[(Square, Piece)], mut left: Left) -> impl Iterator<Item = Vec<(Square, Piece)>> {
    let all = seeds.iter().map(move |(seed, _)| take_group(seed, &mut left));
    all.filter(|group| !group.is_empty())
}

fn take_runs(pieces: &[(Square, Piece)], left: &mut Left) -> Vec<Run> {
    let mut runs = Vec::new();
    for stride in 1..=STRIDE {
        let steps =
            [[0, 1], [1, 0], [1, 1], [1, -1]].map(|[x, y]| Step([x * stride, y * stride, 0]));
        let mut found: Vec<_> = pieces
            .iter()
            .flat_map(|(first, _)| steps.map(|step| run_from(first, step, left)))
            .flatten()
            .collect();
        found.sort_by_key(|run| Reverse(run.length));
        // A longer run may have taken some of a later one's squares.
        runs.extend(found.iter().filter_map(|run| take_run(run, left)));
    }
    runs.sort_by(|a, b| (Reverse(a.length), &a.first).cmp(&(Reverse(b.length), &b.first)));
    runs
}

/// The long run that starts on this square and no earlier.
fn run_from(first: &Square, step: Step, left: &Left) -> Option<Run> {
    let piece = *left.get(first)?;
    let holds = |times: &i64| left.get(&first.along(step, &(*times).into())) == Some(&piece);
    let length = (!holds(&-1)).then(|| (1..).find(|times| !holds(times)))??;
    (length >= LONG).then(|| Run { piece, first: first.clone(), step, length })
}

fn take_run(run: &Run, left: &mut Left) -> Option<Run> {
    let run = run_from(&run.first, run.step, left)?;
    for times in 0..run.length {
        left.remove(&run.first.along(run.step, &times.into()));
    }
    Some(run)
}

/// The pieces that are joined to the seed by short gaps.
fn take_group(seed: &Square, left: &mut Left) -> Vec<(Square, Piece)> {
    let mut group = Vec::from_iter(left.remove_entry(seed));
    let mut next = 0;
    while let Some((centre, _)) = group.get(next).cloned() {
        let steps = (-NEAR..=NEAR).flat_map(|x| (-NEAR..=NEAR).map(move |y| Step([x, y, 0])));
        group.extend(steps.filter_map(|step| left.remove_entry(&centre.along(step, &Int::ONE))));
        next += 1;
    }
    group.sort_unstable();
    group
}

fn tiles(group: Vec<(Square, Piece)>) -> Vec<Vec<(Square, Piece)>> {
    let Some(Window { low, .. }) = Window::around(group.iter().map(|(square, _)| square)) else {
        return Vec::new();
    };
    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for (square, piece) in group {
        let tile = [&square.x - &low.x, &square.y - &low.y].map(|at| at.div_floor(&SIDE.into()));
        tiles.entry(tile).or_default().push((square, piece));
    }
    tiles.into_values().collect()
}
