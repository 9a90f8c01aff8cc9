//! What a misspelt word was meant to be.

/// The commonest keywords that start a statement or a mark.
#[rustfmt::skip]
pub const STATEMENT_WORDS: [&str; 22] = [
    "arrow", "assume", "black", "check", "clear", "diagram", "else", "for", "forced", "forever", "highlight", "if",
    "let", "mate", "otherwise", "place", "red", "together", "unmoved", "var", "white", "with",
];

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let lower = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word && length <= 100 && candidate.len() <= 400)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= length / 3)
        .min()
        .map(|(_, candidate)| candidate)
}
