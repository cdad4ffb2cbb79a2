//! The words of a list of Jungle moves, numbered or bare.

use crate::text::offset_in;

/// Whether the word numbers red's first move: `1.`, alone or joined to the move.
pub(crate) fn is_first_number(word: &str) -> bool {
    word.starts_with("1.") && !word.starts_with("1..")
}

/// Each move with its offset, without its number or marks such as `!?`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter_map(move |word| {
        let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_numbered =
            word != ")" && (after_digits.is_empty() || after_digits.starts_with(['.', ')']));
        let unnumbered =
            if is_numbered { after_digits.trim_start_matches(['.', ')']) } else { word };
        let bare = unnumbered.trim_end_matches(['!', '?']);
        (!bare.is_empty()).then(|| (offset_in(text, bare), bare))
    })
}
