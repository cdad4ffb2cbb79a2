//! Random games.

use std::hint::black_box;

use trapline_core::jungle::Position;

/// Plays a random game of Jungle by `legal_moves` and `play`, and returns its length. `visit` sees
/// each position after a move.
#[inline]
pub fn jungle(random: &mut fastrand::Rng, mut visit: impl FnMut(&Position)) -> u64 {
    let (mut position, mut plies) = (black_box(Position::new()), 0);
    loop {
        let moves = position.legal_moves();
        if moves.is_empty() {
            black_box(position.outcome());
            return plies;
        }
        let chosen = moves.get(random.usize(..moves.len())).expect("the index is in range");
        position = position.play(chosen).expect("a listed move is legal");
        visit(&position);
        plies += 1;
    }
}
