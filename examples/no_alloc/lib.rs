//! A Jungle opponent for a microcontroller: no standard library, and no allocator.
//!
//! ```sh
//! cargo rustc -p trapline-no-alloc --target thumbv7em-none-eabi --crate-type staticlib
//! ```

#![no_std]

use trapline::jungle::{Error, Move, Position};

const PLIES: i32 = 4;
const WIN: i32 = 1000;

/// Plays the person's move, then the machine's if the game goes on. Returns the latter.
pub fn answer(position: &mut Position, typed: &str) -> Result<Option<Move>, Error> {
    *position = position.play(typed.parse()?)?;
    let for_opponent = |&reply: &Move| score(&position.play_unchecked(reply), PLIES - 1);
    let reply = position.legal_moves().iter().min_by_key(for_opponent);
    if let Some(reply) = reply {
        *position = position.play_unchecked(reply);
    }
    Ok(reply)
}

/// For the side to move. Positions and lists of moves are small values on the stack.
fn score(position: &Position, plies: i32) -> i32 {
    let mover = position.side_to_move();
    let pieces = |side| position.by_side(side).len() as i32;
    match position.outcome().map(|outcome| outcome.winner) {
        Some(None) => 0,
        Some(Some(winner)) => (WIN + plies) * if winner == mover { 1 } else { -1 },
        None if plies == 0 => pieces(mover) - pieces(mover.opponent()),
        None => (position.legal_moves().iter())
            .map(|legal| -score(&position.play_unchecked(legal), plies - 1))
            .fold(-2 * WIN, i32::max),
    }
}

#[cfg(target_os = "none")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[test]
fn the_machine_heads_for_the_den() {
    let mut position = "7/7/L6/7/7/7/3c3/7/7 w".parse().unwrap();
    assert!(answer(&mut position, "a7c7").is_err());
    assert_eq!(answer(&mut position, "a7a8"), Ok("d3d2".parse().ok()));
}
