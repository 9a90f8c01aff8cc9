//! The modules that are built into the program.

/// Each name with its source.
pub const LIBRARY: &[(&str, &str)] = &[
    ("bastion", include_str!("../../library/bastion.ich")),
    ("battery", include_str!("../../library/battery.ich")),
    ("chase", include_str!("../../library/chase.ich")),
    ("countdown", include_str!("../../library/countdown.ich")),
    ("draughts", include_str!("../../library/draughts.ich")),
    ("ehp", include_str!("../../library/ehp.ich")),
    ("escapes", include_str!("../../library/escapes.ich")),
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
