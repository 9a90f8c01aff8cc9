//! The digest by which a verdict names its position.

use crate::arith::Names;
use crate::board::{Position, Region};
use crate::claim::{Child, Claim, Lemma, Options, Overlay, Rank, Setting, Squares, Tree};
use crate::engine::snapshot::{Snapshot, digest, game_text, matrix_text};
use crate::engine::wording::conditions;

/// The digest that `ich test` takes of the position in all its cases, where that is the whole of
/// it. Otherwise the position is hashed as it was elaborated.
pub fn claim_digest(cases: &[Claim]) -> String {
    let settings: Vec<_> = cases.iter().map(|claim| &claim.setting).collect();
    if let Some(text) = matrix_text(cases[0].chase.as_ref()) {
        return digest(&text);
    }
    // The digest of a position must not depend on the limits of a run.
    if cases.iter().all(|claim| claim.tree.is_none() && claim.setting.loose.is_empty())
        && let Ok(snapshot) = Snapshot::of_settings(&settings, Options::default().fuel)
    {
        return digest(&snapshot.to_text());
    }
    let trees = cases.iter().filter_map(|claim| claim.tree.as_ref()).map(tree_text);
    digest(&settings.into_iter().map(setting_text).chain(trees).collect::<String>())
}

pub fn lemma_digest(cases: &[Lemma]) -> String {
    let text = |lemma: &Lemma| {
        setting_text(&lemma.setting) + &lemma.overlays.iter().map(overlay_text).collect::<String>()
    };
    digest(&cases.iter().map(text).collect::<String>())
}

/// Whether two claims are surely about the same position, and so have the same digest.
pub fn share_position(a: &[Claim], b: &[Claim]) -> bool {
    let same = |(a, b): (&Claim, &Claim)| {
        let is_plain = |claim: &Claim| {
            claim.tree.is_none()
                && claim.chase.is_none()
                && claim.setting.parameters.is_empty()
                && claim.setting.loose.is_empty()
        };
        is_plain(a) && is_plain(b) && a.setting.position == b.setting.position
    };
    a.len() == b.len() && a.iter().zip(b).all(same)
}

fn setting_text(Setting { given, position, loose, .. }: &Setting) -> String {
    let mut text =
        format!("given: {}\n{}", conditions(given, &Names::default()), position_text(position));
    text.extend(
        loose
            .iter()
            .map(|(contents, region)| format!("any of {contents:?}: {}\n", region_text(region))),
    );
    text
}

fn position_text(position: &Position) -> String {
    let mut text =
        format!("{}\nturn: {}\n", game_text(position.game), position.game.colour(position.turn));
    text.extend(
        position.all_families().map(|it| format!("{}: {}\n", it.piece, region_text(&it.region))),
    );
    text
}

fn region_text(region: &Region) -> String {
    let names = Names::default();
    let indices: Vec<_> = region.indices.iter().map(|index| names.of(*index)).collect();
    let (point, rows) = (region.point.show(&names), conditions(&region.constraints, &names));
    format!("{point} for {} where {rows}", indices.join(", "))
}

fn overlay_text(overlay: &Overlay) -> String {
    match overlay {
        Overlay::Squares(Squares { contents, region, opaque, .. }) => {
            let word = if *opaque { "over" } else { "also" };
            format!("{word} {contents:?}: {}\n", region_text(region))
        }
        Overlay::Cells { states, anchors, budget } => {
            format!("cells {:?} within {budget:?}: {}\n", states.cell, region_text(anchors))
        }
        Overlay::Table { window, at, clock } => {
            format!("table {window:?} within {clock:?}: {at:?}\n")
        }
    }
}

fn tree_text(tree: &Tree) -> String {
    let names = Names::default();
    let values: Vec<_> =
        tree.parameters.iter().map(|it| tree.arguments.get(*it).to_string()).collect();
    let mut text = format!("tree: {} with {}\n", tree.rank, values.join(", "));
    for tile in &tree.tiles {
        let (given, entry) = (conditions(&tile.given, &names), tile.entry.show(&names));
        text += &format!("tile {:?} for {given} at {entry}\n", tile.shape);
        text += &position_text(&tile.pieces);
        for Child { rank, arguments, entry } in &tile.children {
            let rank = match rank {
                Rank::Same => "same".into(),
                Rank::Predecessor => "predecessor".into(),
                Rank::Term(index) => format!("term {}", index.show(&names)),
            };
            let values: Vec<_> = arguments.iter().map(|form| form.show(&names)).collect();
            text += &format!("child {rank} with {} at {}\n", values.join(", "), entry.show(&names));
        }
    }
    text
}
