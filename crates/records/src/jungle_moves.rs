//! Plays a list of Jungle moves, numbered or bare.

use trapline_core::jungle::Game;

use crate::AnyGame;
use crate::any_game::GameText;
use crate::replay::{Fault, Replayed};
use crate::text::offset_in;

/// Whether the word numbers red's first move: `1.`, alone or joined to the move.
pub(crate) fn is_first_number(word: &str) -> bool {
    word.starts_with("1.") && !word.starts_with("1..")
}

/// Each move with its offset, without its number or marks such as `!?`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter_map(move |word| {
        let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_numbered = after_digits.is_empty() || after_digits.starts_with(['.', ')']);
        let unnumbered =
            if is_numbered { after_digits.trim_start_matches(['.', ')']) } else { word };
        let bare = unnumbered.trim_end_matches(['!', '?']);
        (!bare.is_empty()).then(|| (offset_in(text, bare), bare))
    })
}

pub(crate) fn replay(text: &str, start: Game) -> Result<Replayed, Box<Fault>> {
    let mut game = AnyGame::from(start);
    let mut starts = Vec::new();
    for (played, (offset, word)) in words(text).enumerate() {
        if let Err(kind) = game.play(word) {
            let entry = format!("{} {word}", game.label(played));
            return Err(Box::new(Fault { kind, offset, entry, played }));
        }
        starts.push(offset);
    }
    Ok(Replayed { game, starts, resignation: None, loosening: Vec::new() })
}
