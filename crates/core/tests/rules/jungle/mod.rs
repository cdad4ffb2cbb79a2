//! Jungle, and the bridge between the crate and the reference.

mod chasing;
mod endgames;
mod examples;
mod keys;
mod misuse;
mod properties;
mod random;
mod tables;
mod tactics;

use trapline_core::jungle::{Game, Move, Position, Square};

use crate::reference::At;
use crate::reference::jungle::State;
use crate::support::parse;

fn position_of(state: &State) -> Position {
    Position::from_text(&state.fen(), parse(&state.rules.text())).unwrap()
}

fn move_of((from, to): (At, At)) -> Move {
    let square = |(file, rank): At| Square::new(file as u8, rank as u8).unwrap();
    Move::new(square(from), square(to))
}

/// Reads a drawn board, followed by the rest of a FEN.
fn drawn(picture: &str, rest: &str) -> Position {
    let rank = |line: &str| line.replace(' ', "").replace(['.', '~', '#', '*'], "1");
    let ranks: Vec<String> = picture.trim().lines().map(rank).collect();
    parse(&format!("{} {rest}", ranks.join("/")))
}

#[track_caller]
fn played(start: Position, moves: &str) -> Game {
    let mut game = Game::from_position(start);
    moves.split_whitespace().for_each(|text| game.push(parse(text)).unwrap());
    game
}
