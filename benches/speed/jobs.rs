//! What is timed, and the files that it needs. `@` stands for a scratch folder.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::ich;

const WINDOW: &str = "compile examples/omega4.ich --window=-860,-900:560,499 --format=icn";

/// Each job's name and arguments.
const JOBS: &[(&str, &str)] = &[
    ("start", "--version"),
    ("parse", "fmt --check library/ehp.ich library/towers.ich examples/omega4.ich"),
    ("elaborate", "compile examples/omega4.ich"),
    ("window-write", WINDOW),
    ("window-near", "compile examples/omega4.ich --window=100,2000:399,2299 --format=icn"),
    (
        "window-far",
        "compile examples/omega4.ich --window=100,1000000000000:399,1000000000299 --format=icn",
    ),
    ("icn-read", "compile @/window.icn --window=0,0:1,1"),
    ("icn-unsorted", "compile @/unsorted.icn --window=0,0:1,1"),
    ("icn-show", "show @/window.icn"),
    ("look-ups", "play examples/omega4.ich --format=json"),
    ("check-main-line", "check @/main-line/omega4.ich --effort=0"),
    ("check-omega4", "check examples/omega4.ich"),
    ("check-omega5", "check examples/omega5.ich"),
    ("reach-sealed", "reach examples/omega5.ich --from=-35,-35 --to=-17,17"),
    ("check-door", "check examples/door.ich"),
    ("check-wall", "check examples/wall.ich"),
    ("check-omega2", "check examples/omega2.ich"),
    ("cached-omega2", "check examples/omega2.ich (cached)"),
    ("verify-omega2", "verify @/001-omega2.proof"),
    ("prove-omega4", "check examples/proofs/omega4.ich"),
    ("verify-omega4", "verify @/001-omega4.proof"),
    ("check-tree", "check examples/trees/epsilon.ich"),
    ("solve-7", "solve @/mate-7.icn --depth=7"),
    ("solve-8", "solve @/mate-8.icn --depth=8"),
    ("solve-13", "solve @/mate-13.icn --depth=13"),
    ("solve-border", "solve @/border.icn --depth=7"),
    ("solve-far-pawns", "solve @/far-pawns.icn --depth=7"),
    ("solve-8x8", "solve @/8x8.icn --depth=9"),
    ("solve-rook-4", "solve @/against-rook.icn --depth=4"),
    ("solve-rook-5", "solve @/against-rook.icn --depth=5"),
    ("solve-opening-4", "solve @/opening.icn --depth=4"),
    ("solve-opening-5", "solve @/opening.icn --depth=5 --time-limit=600"),
    ("solve-time-limit", "solve @/window.icn --depth=3 --time-limit=10"),
    (
        "fight-cannon-1",
        "fight @/salvo.ich --set b=1 --window=11,-27:20,-11 --attacker=black --reach=19,-19 --connected --by=bishop --line",
    ),
    (
        "fight-cannon-4",
        "fight @/salvo.ich --set b=4 --window=53,-69:65,-50 --attacker=black --reach=61,-61 --connected --by=bishop --line",
    ),
    (
        "fight-rook",
        "fight @/rook.icn --window=1,1:8,8 --attacker=white --mate --max-steps=20000000",
    ),
    ("catalogue", "test examples"),
];

/// Random mates with the material of the practice mode of infinitechess.org, one to a line.
const PRACTICE: &str = include_str!("practice.txt");

/// The name and arguments of each job, with one for each practice position.
pub fn all() -> impl Iterator<Item = (String, String)> {
    let practice = (1..=PRACTICE.lines().count()).map(|number| {
        let name = format!("practice-{number:02}");
        let arguments = format!("solve @/{name}.icn --depth=15 --first --time-limit=20");
        (name, arguments)
    });
    JOBS.iter().map(|(name, arguments)| ((*name).into(), (*arguments).into())).chain(practice)
}

/// Makes the files of [`all`] the jobs.
pub fn prepare(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> io::Result<()> {
    // This takes minutes.
    if is_wanted("verify-omega4") {
        ich("check examples/proofs/omega4.ich --emit-proof @", folder).output()?;
    }
    ich(&format!("{WINDOW} -o @/window.icn"), folder).output()?;
    ich("check examples/omega2.ich --emit-proof @ (cached)", folder).output()?;
    // The same pieces, with the first moved to the end.
    let sorted = fs::read_to_string(folder.join("window.icn"))?;
    let (first, rest) = sorted.trim_end().split_once('|').unwrap_or_default();
    let (header, first) = first.rsplit_once(' ').unwrap_or_default();
    save(folder, "unsorted.icn", &format!("{header} "), [rest], &format!("|{first}"))?;

    for (moves, file) in [(7, 13), (8, 14), (13, 19)] {
        let position = format!("w 1 k5,0|K{file},0|R4,-1|Q1,-2");
        fs::write(folder.join(format!("mate-{moves}.icn")), position)?;
    }

    let army = |(file, letter): (i32, char)| {
        format!("{letter}{file},1|P{file},2|p{file},7|{}{file},8", letter.to_ascii_lowercase())
    };
    let opening = (1..).zip("RNBQKBNR".chars()).map(army).collect::<Vec<_>>().join("|");
    for (name, position) in [
        ("border", "-1000,1000,-1000,1000 k5,0|K13,0|R4,-1|Q1,-2"),
        ("far-pawns", "k5,0|K13,0|R4,-1|Q1,-2|P100,57|p100,58"),
        ("8x8", "1,8,1,8 k5,7|K5,4|R1,1"),
        ("against-rook", "K0,0|Q3,1|R-4,2|k9,9|r7,14"),
        ("opening", &opening),
    ] {
        fs::write(folder.join(format!("{name}.icn")), format!("w 1 {position}"))?;
    }

    for (number, position) in (1..).zip(PRACTICE.lines()) {
        fs::write(folder.join(format!("practice-{number:02}.icn")), position)?;
    }

    fs::copy("tests/suite/fight/salvo.ich", folder.join("salvo.ich"))?;
    fs::write(folder.join("rook.icn"), "w 1 K1,1|R2,1|k5,5")?;

    // The main line alone: the same moves, with no threat to verify.
    let library = fs::read_to_string("library/ehp.ich")?;
    let plain: Vec<_> =
        library.lines().filter_map(|line| line.split(" forced by ").next()).collect();
    fs::create_dir(folder.join("main-line"))?;
    fs::write(folder.join("main-line/ehp.ich"), plain.join("\n"))?;
    fs::copy("library/volley.ich", folder.join("main-line/volley.ich"))?;
    fs::copy("examples/omega4.ich", folder.join("main-line/omega4.ich")).map(drop)
}

/// A job that is timed at one size and at ten times that.
pub struct Growing {
    pub name: &'static str,
    pub size: usize,
    /// Makes the files for a size.
    pub arguments: fn(usize, &Path) -> io::Result<String>,
}

pub const GROWING: &[Growing] = &[
    Growing { name: "grow-window", size: 200_000, arguments: window },
    Growing { name: "grow-icn", size: 200_000, arguments: icn },
    Growing { name: "grow-json", size: 50_000, arguments: json },
    Growing { name: "grow-diagram", size: 40_000, arguments: diagram },
    Growing { name: "grow-gadgets", size: 2000, arguments: gadgets },
    Growing { name: "grow-plies", size: 8000, arguments: plies },
    Growing { name: "grow-captures", size: 8000, arguments: captures },
    Growing { name: "grow-line", size: 6000, arguments: line },
];

const POSITION: &str = "position large {\nwhite to move\n";

/// Here each rank of ω⁴ has 200 pieces.
fn window(pieces: usize, _: &Path) -> io::Result<String> {
    let top = 1999 + pieces / 200;
    Ok(format!("compile examples/omega4.ich --window=100,2000:399,{top} --format=icn"))
}

fn icn(pieces: usize, folder: &Path) -> io::Result<String> {
    exported("large.icn", pieces, folder)
}

fn json(pieces: usize, folder: &Path) -> io::Result<String> {
    exported("large.json", pieces, folder)
}

fn exported(name: &str, pieces: usize, folder: &Path) -> io::Result<String> {
    let arguments = window(pieces, folder)?.replace("--format=icn", &format!("-o @/{name}"));
    ich(&arguments, folder).output()?;
    Ok(reading(name))
}

fn diagram(pieces: usize, folder: &Path) -> io::Result<String> {
    let (start, row) = (format!("{POSITION}diagram \"\"\"\n"), "p . P ".repeat(100) + "\n");
    save(folder, "diagram.ich", &start, std::iter::repeat_n(&row, pieces / 200), "\"\"\"\n}")?;
    Ok(reading("diagram.ich"))
}

/// Each has a single piece and an endless family.
fn gadgets(count: usize, folder: &Path) -> io::Result<String> {
    let pieces = "place white rook at (1, 0)\nfor y in 0.. { place white pawn at (0, y) }";
    let placements = (0..count).map(|at| format!("place mast at ({}, 0)\n", 4 * at));
    save(folder, "masts.ich", &format!("gadget mast {{ {pieces} }}\n{POSITION}"), placements, "}")?;
    Ok(reading("masts.ich"))
}

fn plies(count: usize, folder: &Path) -> io::Result<String> {
    let ladder = fs::read_to_string("examples/ladder.ich")?;
    fs::write(folder.join("ladder.ich"), ladder.replace("n >= 1", &format!("n >= {}", count / 4)))?;
    Ok("play @/ladder.ich".into())
}

/// A rook takes a file of pawns, and its king looks up the ever longer gap.
fn captures(plies: usize, folder: &Path) -> io::Result<String> {
    let pawns = (1..=plies / 2).map(|y| format!("|p0,{y}"));
    let round = |y| format!(" 0,{y}>0,{} | {},-7>{},-7", y + 1, 20 + y % 2, 21 - y % 2);
    let text = pawns.chain((0..plies / 2).map(round));
    save(folder, "captures.icn", "w 1 K0,-5|k20,-7|R0,0", text, "")?;
    Ok("play @/captures.icn".into())
}

/// Two pawns walk on, with every move written out.
fn line(plies: usize, folder: &Path) -> io::Result<String> {
    let pawns = "place white pawn at (0, 0)\nplace black pawn at (5, 0)";
    let start = format!("{POSITION}{pawns}\n}}\nclaim large delays {} {{\n", plies / 2);
    let round = |y| {
        let next = y + 1;
        format!("white pawn (0, {y}) -> (0, {next})\nblack pawn (5, -{y}) -> (5, -{next})\n")
    };
    save(folder, "line.ich", &start, (0..plies / 2).map(round), "}")?;
    Ok("check @/line.ich".into())
}

/// Reads a whole file, and writes next to nothing.
fn reading(name: &str) -> String {
    format!("compile @/{name} --window=0,0:1,1")
}

/// Writes part by part, since a child's peak memory is never reported as less than this process's.
fn save(
    folder: &Path,
    name: &str,
    start: &str,
    parts: impl IntoIterator<Item = impl AsRef<str>>,
    end: &str,
) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(folder.join(name))?);
    file.write_all(start.as_bytes())?;
    parts.into_iter().try_for_each(|part| file.write_all(part.as_ref().as_bytes()))?;
    file.write_all(end.as_bytes())?;
    file.flush()
}
