//! The arguments of `position`.

use trapline_core::jungle::{Game, Move, Rules};
use trapline_core::{Playable, Reason};

/// The game, under the rules less any draw that the controller has played on from.
pub(super) fn read(text: &str, rules: Rules) -> Result<Game, String> {
    let mut words = text.split_whitespace().skip_while(|&word| !matches!(word, "startpos" | "fen"));
    let start: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
    let mut game = match &start[..] {
        // Unknown words are skipped, but not moves that lack the word `moves`.
        ["startpos", rest @ ..] if rest.iter().all(|word| word.parse::<Move>().is_err()) => {
            Game::with_rules(rules)
        }
        ["fen", fields @ ..] => {
            Game::from_text(&fields.join(" "), rules).map_err(|why| why.to_string())?
        }
        _ => return Err("expected position startpos or position fen FEN, then any moves".into()),
    };
    loop {
        match game.outcome().filter(|end| end.winner.is_none()).map(|end| end.reason) {
            Some(Reason::NoCapture) => return read(text, rules.with_no_capture_limit(None)),
            Some(Reason::Repetition) => return read(text, rules.with_repetition_draw(false)),
            _ => {}
        }
        let Some(word) = words.next() else { return Ok(game) };
        game.push_text(word).map_err(|why| format!("move {}: {why}", game.moves().len() + 1))?;
    }
}
