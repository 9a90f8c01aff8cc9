//! Figures. The tests of the page that `render` writes are in `web/test`.

use std::fs;
use std::process::Command;

use crate::support::{Scratch, ich_with, output};

const AWKWARD: &str = r#"</script><!-- a & b \ {c} $d% #_ ~^ "ω⁴" é 王"#;

const MARKED: &str = "
gadget lock { place white pawn at (0, 0)  place black pawn at (0, 1) }
gadget stair(n) { for k in 0..n { place lock at (k, k) } }
position stairs {
    white to move
    for n in 1.. { place stair(n) at (4n, 0) }
    place void at (0, 3)
    highlight (1, 1), (2, 2), (100, 100)
    arrow (0, 0) -> (0, 10^30)
}";

fn marked(more: &[&str]) -> String {
    output(&[&["render", "-", "--window=0,-2:12,6"], more].concat(), MARKED)
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let command = "render examples/omega4.ich --window=-48,-50:46,36 \
        --gadgets throne-room,tower,tower-head,rail,cannon,gateway,bridge";
    let picture = output(&command.split_whitespace().collect::<Vec<_>>(), "");
    let hint = format!("run: ich {command} -o docs/omega4.svg");
    assert!(picture == fs::read_to_string("docs/omega4.svg").unwrap(), "{hint}");
}

#[test]
fn the_figures_of_the_chase_are_current() {
    for (name, position, window, gadgets, caption) in [
        ("gate", "gate-with-king", "-7,-6:7,7", "gate", "The king is driven across a lane"),
        (
            "cell",
            "one-cell",
            "-14,-14:30,38",
            "gate,seal,fork",
            "The cell of an edge, without its pawns",
        ),
        (
            "matrix",
            "three-nodes",
            "-14,-36:156,88",
            "node-cell,edge-cell,cross-cell",
            "Node 0 is the parent of nodes 1 and 2",
        ),
    ] {
        let command = format!(
            "render docs/figures/chase.ich --position {position} --window={window} --gadgets {gadgets} --caption"
        );
        let picture = output(&Vec::from_iter(command.split(' ').chain([caption])), "");
        let path = format!("docs/figures/{name}.svg");
        assert!(
            picture == fs::read_to_string(&path).unwrap(),
            "run: ich {command} '{caption}' -o {path}"
        );
    }
}

#[test]
fn a_figure_has_its_pieces_names_and_marks() {
    let svg = marked(&[]);
    assert_eq!(svg.matches("<use xlink:href=\"#white-pawn\"").count(), 4);
    assert!(svg.contains(">stair(2)</text>") && !svg.contains("lock"));
    let [highlights, arrows] = ["#F2C12E", "#C0281C"].map(|colour| svg.matches(colour).count());
    assert_eq!((highlights, arrows), (2, 1));
    assert!(marked(&["--gadgets", "lock"]).contains(">lock</text>"));
    assert!(!marked(&["--no-gadgets"]).contains("stair"));
    // Only an endless pattern gets dots.
    let dots = |svg: &str| svg.matches("Z\" fill=\"#333333\"").count();
    let finite = output(&["render", "-", "--window=0,-2:12,6"], &MARKED.replace("1..", "1..9"));
    assert!(dots(&svg) > 0 && dots(&finite) == 0);
    assert!(
        output(&["render", "examples/ladder.ich", "--ply", "2"], "")
            .contains("Black to move, value 2<")
    );
}

#[test]
fn a_png_has_the_size_asked_for_and_the_pieces_on_their_squares() {
    let scratch = Scratch::new();
    let darkest = |piece: &str| {
        let path = scratch.path("a.png");
        output(
            &["render", "-", "--window=0,0:0,0", "--scale=100", "--caption=", "-o", &path],
            piece,
        );
        let image = tiny_skia::Pixmap::load_png(path).unwrap();
        assert!((100..250).contains(&image.width()));
        image.pixels().iter().filter(|pixel| pixel.red() < 40).count()
    };
    let [none, white, black] = ["R5,5", "R0,0", "r0,0"].map(darkest);
    assert!(none == 0 && white > 300 && black > 2 * white, "{none} {white} {black}");
    assert!(
        ich_with(&["render", "-", "--scale=60000", "-o", &scratch.path("b.png")], "R0,0")
            .stderr
            .contains("pixels")
    );
}

#[test]
fn each_piece_of_a_kind_is_drawn_alike_in_a_png() {
    let scratch = Scratch::new();
    let draw = |pieces: &str| {
        let path = scratch.path("a.png");
        output(&["render", "-", "--window=0,0:5,5", "--scale=7", "-o", &path], pieces);
        tiny_skia::Pixmap::load_png(path).unwrap()
    };
    let empty = draw("r9,9");
    let changes = |pieces: &str| {
        let image = draw(pieces);
        let pairs = image.pixels().iter().zip(empty.pixels()).enumerate();
        let changed = pairs.filter(|(_, (now, before))| now != before);
        Vec::from_iter(changed.map(|(at, (now, _))| (at, *now)))
    };
    let one = changes("r1,3");
    let shift = 2 * 7 * (empty.width() as usize + 1);
    let moved = one.iter().map(|(at, pixel)| (at + shift, *pixel));
    assert!(one.len() > 20);
    assert_eq!(changes("r1,3|r3,1"), Vec::from_iter(one.iter().copied().chain(moved)));
}

#[test]
fn names_stay_text() {
    assert!(marked(&["--caption", AWKWARD]).contains(">&lt;/script&gt;&lt;!-- a &amp; b \\ {c}"));
    let tikz = marked(&["--caption", AWKWARD, "--format", "tikz"]);
    assert!(tikz.contains(r"a \& b \textbackslash{} \{c\} \$d\% \#\_"));
    let scratch = Scratch::new();
    let path = scratch.write("<b> & c.icn", "K0,0");
    assert!(
        output(&["render", &path, "--format", "html"], "").contains("<h1>&lt;b&gt; &amp; c</h1>")
    );
    let page = output(
        &["render", "-", "--format", "html"],
        &format!("/// {AWKWARD}\nposition p {{ white to move }}"),
    );
    assert!(
        page.contains(" a & b ")
            && page.matches("</script>").count() == 2
            && !page.contains("<!--")
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn tikz_compiles_alone_and_inside_a_paper() {
    let scratch = Scratch::new();
    scratch.write("figure.tex", marked(&["--caption", AWKWARD, "--format", "tikz"]));
    output(&["render", "examples/omega4.ich", "-o", &scratch.path("omega4.tex")], "");
    let paper = r"\documentclass{article}\usepackage{tikz}
        \begin{document}\input{figure}\par\input{omega4}\end{document}";
    scratch.write("paper.tex", paper);
    for name in ["figure", "paper"] {
        let mut latex = Command::new("pdflatex");
        latex
            .args(["-interaction=nonstopmode", "-halt-on-error", name])
            .current_dir(scratch.path(""));
        let run = latex.output().expect("pdflatex is on the PATH");
        let log = String::from_utf8_lossy(&run.stdout);
        assert!(
            run.status.success() && log.contains("Output written") && !log.contains("Overfull"),
            "{log}"
        );
    }
}
