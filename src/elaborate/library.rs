//! The modules that are built into the program.

use std::sync::LazyLock;

use crate::board::Fairy;
use crate::source::FileId;
use crate::syntax::parse;
use crate::syntax::tree::ItemKind;

const FAIRY: &str = include_str!("../../library/fairy.ich");

/// Each name with its source.
pub const LIBRARY: &[(&str, &str)] = &[
    ("bastion", include_str!("../../library/bastion.ich")),
    ("battery", include_str!("../../library/battery.ich")),
    ("chase", include_str!("../../library/chase.ich")),
    ("countdown", include_str!("../../library/countdown.ich")),
    ("draughts", include_str!("../../library/draughts.ich")),
    ("ehp", include_str!("../../library/ehp.ich")),
    ("escapes", include_str!("../../library/escapes.ich")),
    ("fairy", FAIRY),
    ("forks", include_str!("../../library/forks.ich")),
    ("harass", include_str!("../../library/harass.ich")),
    ("ladders", include_str!("../../library/ladders.ich")),
    ("matrix", include_str!("../../library/matrix.ich")),
    ("misprints", include_str!("../../library/misprints.ich")),
    ("ramparts", include_str!("../../library/ramparts.ich")),
    ("roller", include_str!("../../library/roller.ich")),
    ("row", include_str!("../../library/row.ich")),
    ("ruins", include_str!("../../library/ruins.ich")),
    ("spaced", include_str!("../../library/spaced.ich")),
    ("threats", include_str!("../../library/threats.ich")),
    ("tiles", include_str!("../../library/tiles.ich")),
    ("towers", include_str!("../../library/towers.ich")),
    ("trees", include_str!("../../library/trees.ich")),
    ("vault", include_str!("../../library/vault.ich")),
    ("volley", include_str!("../../library/volley.ich")),
];

/// The first module of the library that defines a gadget of this name.
pub fn library_with(gadget: &str) -> Option<&'static str> {
    let defines = |line: &str| {
        line.strip_prefix("gadget ").and_then(|rest| rest.split([' ', '(']).next()) == Some(gadget)
    };
    LIBRARY.iter().find(|(_, text)| text.lines().any(defines)).map(|(name, _)| *name)
}

/// The fairy pieces of infinitechess.org, which ICN knows by their letters.
pub fn site_pieces() -> &'static [Fairy] {
    static ALL: LazyLock<Vec<Fairy>> = LazyLock::new(|| {
        let piece = |kind| if let ItemKind::Piece(_, fairy) = kind { Some(*fairy) } else { None };
        parse(FileId::default(), FAIRY).0.into_iter().filter_map(|item| piece(item.kind)).collect()
    });
    &ALL
}
