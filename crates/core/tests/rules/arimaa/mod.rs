//! Arimaa, and the bridge between the crate and the reference.

mod endings;
mod examples;
mod games;
mod goal;
mod keys;
mod misuse;
mod playout;
mod random;
mod setup;
mod tables;
mod tactics;
mod turns;

use trapline_core::Direction;
use trapline_core::arimaa::{Game, Piece, Position, Square, Step};

use crate::reference::arimaa::{self as reference, Board};
use crate::reference::{At, DIRECTIONS};
use crate::support::parse;

pub(crate) const GOLD_SETUP: &str =
    "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2";
const SILVER_SETUP: &str = "ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8 ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7";

fn at(square: Square) -> At {
    (square.file().into(), square.rank().into())
}

fn reference_step(step: Step) -> reference::Step {
    (at(step.from()), at(step.to()))
}

fn reference_board(board: &trapline_core::arimaa::Board) -> Board {
    let mut copy = Board::EMPTY;
    board.pieces().for_each(|(square, piece)| copy.set(at(square), piece.letter()));
    copy
}

/// The number of a step's direction, in the order north, east, south, west.
fn way((from, to): reference::Step) -> usize {
    DIRECTIONS.iter().position(|direction| direction.1 == (to.0 - from.0, to.1 - from.1)).unwrap()
}

fn step_of(board: &Board, step: reference::Step) -> Step {
    let from = Square::new(step.0.0 as u8, step.0.1 as u8).unwrap();
    Step::new(Piece::from_letter(board.at(step.0)).unwrap(), from, Direction::ALL[way(step)])
        .unwrap()
}

/// Every piece of either side going to every square beside it, empty or not.
fn conceivable_steps(board: &Board) -> Vec<reference::Step> {
    let pieces = reference::squares().filter(|&from| board.at(from) != '.');
    pieces.flat_map(|from| reference::neighbours(from).map(move |to| (from, to))).collect()
}

/// Reads a label such as `2g` and a drawn board.
fn drawn(label: &str, picture: &str) -> Position {
    parse(&format!("{label} [{}]", String::from_iter(picture.split_whitespace())))
}

/// Plays moves that are separated by commas.
#[track_caller]
fn played(start: Position, moves: &str) -> Game {
    let mut game = Game::from_position(start);
    moves.split_terminator(',').for_each(|text| game.push(parse(text)).unwrap());
    game
}

/// All that a caller can see of a game, to compare before and after.
fn observed(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let next = (Vec::from_iter(game.legal_steps()), game.legal_actions(), game.can_end_turn());
    (game.clone(), game.positions().to_vec(), game.position().move_number(), game.outcome(), next)
}
