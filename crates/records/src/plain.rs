//! The main line alone, or the last position, in the forms that other programs take.

use trapline_core::arimaa::{self, Side};
use trapline_core::{AnyGame, Player, with_game};

use crate::Record;
use crate::move_list::{Label, PASS};
use crate::notation::{Notation, Style};
use crate::pgn::Score;

pub(crate) fn position(game: &AnyGame) -> String {
    with_game!(game, |game| format!("{:#}\n", game.position()))
}

pub(crate) fn moves(record: &Record) -> String {
    let lines = match &record.game {
        AnyGame::Arimaa(game) => arimaa_lines(game),
        AnyGame::Jungle(game) => {
            let style = Style::of(&record.game);
            let words = game.moves().iter().enumerate().map(|(ply, played)| {
                let is_numbered = ply == 0 || style.mover(ply) == Player::First;
                if is_numbered {
                    format!("{} {played}", style.label(ply))
                } else {
                    played.to_string()
                }
            });
            // Only the result parts one such list from the next.
            let words = Vec::from_iter(words.chain([Score::of(record.ending()).text().to_owned()]));
            game.start_text().into_iter().chain([words.join(" ")]).collect()
        }
    };
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Any other start than the empty board is given as two setups, so the moves are numbered from 2.
fn arimaa_lines(game: &arimaa::Game) -> Vec<String> {
    let start = game.start();
    let pieces = |side| {
        let squares = start.board().by_side(side).into_iter();
        let words =
            Vec::from_iter(squares.filter_map(|square| {
                Some(format!("{}{square}", start.piece_at(square)?.letter()))
            }));
        if words.is_empty() { PASS.to_owned() } else { words.join(" ") }
    };
    let before = if start.is_setup() { 0 } else { 2 } + start.side_to_move() as usize;
    let setups =
        [pieces(Side::Gold), pieces(Side::Silver), PASS.to_owned()].into_iter().take(before);
    let bodies = setups.chain(game.moves().iter().map(ToString::to_string));
    let lines = Vec::from_iter(
        bodies.enumerate().map(|(ply, body)| format!("{} {body}", Label::FIRST.after(ply))),
    );
    if lines.is_empty() { vec![Label::FIRST.to_string()] } else { lines }
}
