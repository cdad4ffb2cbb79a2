//! The arguments of `position`.

use trapline_core::Playable;
use trapline_core::jungle::{Game, Rules};

pub(super) fn read(text: &str, rules: Rules) -> Result<Game, String> {
    let mut words = text.split_whitespace();
    let start: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
    let mut game = match &start[..] {
        ["startpos"] => Game::with_rules(rules),
        ["fen", fields @ ..] => {
            Game::from_text(&fields.join(" "), rules).map_err(|why| why.to_string())?
        }
        _ => return Err("expected position startpos or position fen FEN, then any moves".into()),
    };
    for (word, number) in words.zip(1..) {
        game.push_text(word).map_err(|why| format!("move {number}: {why}"))?;
    }
    Ok(game)
}
