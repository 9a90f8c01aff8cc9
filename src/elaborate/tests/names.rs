//! The resolver, as the evaluator and an editor use it.

use super::support::program;
use crate::elaborate::{LIBRARY, NoFiles, Resolution, load};
use crate::source::{Sources, Span};

fn with_resolution(text: &str, test: impl FnOnce(&Resolution, Span)) {
    let mut sources = Sources::default();
    let file = sources.add("main.ich", text);
    let (modules, _) = load(&mut sources, file, &NoFiles);
    test(&Resolution::new(&modules), Span { file, start: 0, end: 0 });
}

#[test]
fn the_names_in_scope_at_a_use_hold_what_it_means() {
    // The module of fairy pieces uses no name.
    let library = LIBRARY.iter().filter(|(name, _)| *name != "fairy");
    for text in library.map(|(_, text)| *text).chain([include_str!("../../../examples/omega4.ich")])
    {
        with_resolution(text, |resolution, start| {
            let uses =
                resolution.uses().iter().filter(|it| it.of.is_none() && it.span.file == start.file);
            assert!(uses.clone().count() >= 3);
            for used in uses {
                let visible = resolution.visible(used.span).get(used.name).map(|it| it.span);
                assert_eq!(visible, resolution.meaning(used).map(|it| it.span), "{}", used.name);
            }
        });
    }
}

/// In each text, the `x` after `>` means the one after `!`.
#[test]
fn a_name_means_the_nearest_declaration_also_beside_an_error() {
    let texts = [
        "let !x = 1 let y = >x",
        "let x = 1 gadget g { clear (>x, 0) let !x = 2 }",
        "gadget g(!x) { if 1 < 2 { let x = >x } }",
        "gadget g(!x) { for x in 0..>x { } }",
        "gadget g(!x) { if 1 < 2 { let x = 1 } clear (>x, 0) }",
        "gadget g { let x = 1 line l(!x) { y = >x } }",
        "line l { together { black chooses !x >= 1 } y = >x }",
        "line !x { } line l { line x { >x } }",
        "threat t(!x) { let x = 1 } defence { y = >x }",
        "position p(x) { } claim p(!x) has value >x",
        "position p(!x) { } claim p(1) has value >x",
        "position p(n) { } claim p(!x) has value 1 expect value >x",
        "gadget g { let !x = 1 } position p { place g as a  clear (a.>x, 0) }",
    ];
    for marked in texts {
        let marked_text =
            marked.replace("!x", "x").replace(">x", "x") + "\ngadget broken { place }";
        let declared = marked.replace(">x", "x").find("!x").unwrap();
        let used = marked.replace("!x", "x").find(">x").unwrap();
        with_resolution(&marked_text, |resolution, start| {
            let found = resolution.at(Span { start: used, end: used + 1, ..start });
            assert_eq!(found.map(|(_, it)| it.span.start), Some(declared), "{marked}");
        });
    }
}

#[test]
fn a_claim_sees_the_members_of_a_subject_that_it_does_not_name() {
    let text = "position p(n) { white to move let k = n + 1 } let k = 9 let all = [p(2)] claim all[0] has value k";
    let claim = &program(text).claims[0];
    assert_eq!(claim.value.show(&claim.setting.names), "3");
    assert_eq!(claim.arguments, [("n".into(), 2.into())]);
}

#[test]
fn a_hyphenated_argument_of_a_claim_makes_no_parameters() {
    let text = "gadget way-out {} position p(part) { white to move } claim p(way-out) has value 0";
    assert_eq!(program(text).claims[0].setting.parameters, []);
}
