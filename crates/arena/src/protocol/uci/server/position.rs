//! The arguments of `position`.

use trapline_core::jungle::{Game, Rules};

use crate::Playable;

pub(super) fn read(text: &str, rules: Rules) -> Result<Game, String> {
    let mut words = text.split_whitespace();
    let start: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
    let mut game = match &start[..] {
        ["startpos"] => Game::with_rules(rules),
        ["fen", fields @ ..] => Game::read_start(&fields.join(" "), rules)?,
        _ => return Err("expected position startpos or position fen FEN, then any moves".into()),
    };
    for (word, number) in words.zip(1..) {
        (Game::read_move(word).and_then(|played| game.make(played)))
            .map_err(|why| format!("move {number}: {why}"))?;
    }
    Ok(game)
}
