//! Plays Arimaa against itself, and prints the positions of `benches/data/arimaa_positions.txt`:
//! `cargo run --release -p trapline-benches --bin make_positions`.
//!
//! Random play scatters the pieces as no player would, so each turn is the best of a random sample
//! by a few rules of thumb.

use std::error::Error;

use trapline_core::arimaa::{Game, Position, Role, Side, TRAPS};

const POSITIONS: usize = 200;
const SAMPLED_TURNS: usize = 150;
/// An odd number of turns apart, so that both sides get to move.
const TURNS_BETWEEN_POSITIONS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut game = Game::from_position(Position::opening());
    for _ in 0..POSITIONS {
        for _ in 0..TURNS_BETWEEN_POSITIONS {
            let turns = game.legal_moves()?;
            let sample = (0..SAMPLED_TURNS).filter_map(|_| random.choice(&turns));
            let best = sample.max_by_key(|&turn| score(&game.position().play_unchecked(turn)));
            game.push(best.ok_or("a game that goes on has a turn")?)?;
            if game.outcome().is_some() {
                game = Game::from_position(Position::opening());
            }
        }
        println!("{}", game.position());
    }
    Ok(())
}

/// How good a position is for the side that has just moved.
fn score(position: &Position) -> i32 {
    let mover = position.side_to_move().opponent();
    match position.outcome() {
        Some(outcome) if outcome.winner == Some(mover) => i32::MAX,
        Some(_) => i32::MIN,
        None if position.can_goal() => i32::MIN + 1,
        None => assets(position, mover) - assets(position, mover.opponent()),
    }
}

fn assets(position: &Position, side: Side) -> i32 {
    let board = position.board();
    let own = board.by_side(side);
    let guards = (own & TRAPS.neighbors()).len() as i32;
    let supported = (own & own.neighbors()).len() as i32;
    let frozen = (own & board.frozen()).len() as i32;
    let material: i32 = (board.pieces().filter(|(_, piece)| piece.side == side))
        .map(|(_, piece)| if piece.role == Role::Rabbit { 40 } else { 40 + 20 * piece.role as i32 })
        .sum();
    material + 3 * guards + 2 * supported - 4 * frozen
}
