//! Marks on moves: `!`, `?!` and the like, and PGN's numbers such as `$14`.

/// The marks 1 to 6.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The word without the marks at its end, and their numbers.
pub(super) fn split(word: &str) -> (&str, Vec<u8>) {
    let split = word.find(['!', '?', '$']).and_then(|start| {
        let mut parts = word[start..].split('$');
        // `!!!` says no more than `!!`.
        let glyph = parts.next().filter(|glyph| !glyph.is_empty()).map(|glyph| {
            let is_glyph = glyph.bytes().all(|mark| matches!(mark, b'!' | b'?'));
            let known = |known: &&str| is_glyph && **known == glyph[..glyph.len().min(2)];
            GLYPHS.iter().position(known).map(|index| index as u8 + 1)
        });
        let marks = glyph.into_iter().chain(parts.map(|number| number.parse().ok()));
        Some((&word[..start], marks.collect::<Option<_>>()?))
    });
    split.unwrap_or((word, Vec::new()))
}

/// PGN's export format has only numbers, and Howdah writes glyphs where there are any.
pub(super) fn text(mark: u8, as_glyph: bool) -> String {
    let glyph = GLYPHS.get(usize::from(mark).wrapping_sub(1)).filter(|_| as_glyph);
    glyph.map_or_else(|| format!("${mark}"), |&glyph| glyph.to_owned())
}
