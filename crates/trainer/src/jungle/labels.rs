//! What each position of a self-played game teaches.

use crate::maths::share;

/// How much of a position's target comes from the next one's, and not from its own search. Looking
/// some moves on finds what the search missed, with far less noise than the game's result has.
const HINDSIGHT: f32 = 0.85;

/// One move of a self-played game.
pub(crate) struct Ply<P> {
    pub(crate) position: P,
    /// What the search made of the position.
    pub(crate) score: i32,
    /// Whether a random move was played in place of the search's.
    pub(crate) explored: bool,
    /// Whether the position is of the kind that a search evaluates.
    pub(crate) is_calm: bool,
}

/// Each calm position with its mover's target, from the last. `ending` is the share of a point for
/// the side to move after the last ply.
pub(crate) fn targets<P>(plies: &[Ply<P>], ending: f32) -> impl Iterator<Item = (&P, f32)> {
    let mut next = ending;
    plies.iter().rev().filter_map(move |ply| {
        let own = share(ply.score);
        next = if ply.explored { own } else { own + HINDSIGHT * (1.0 - next - own) };
        ply.is_calm.then_some((&ply.position, next))
    })
}

#[cfg(test)]
mod tests {
    use super::{HINDSIGHT, Ply, targets};

    #[test]
    fn a_result_reaches_back_to_the_last_random_move_and_no_further() {
        let ply = |position, explored| Ply { position, score: 0, explored, is_calm: true };
        let plies = [ply('a', false), ply('b', true), ply('c', false)];
        let found: Vec<_> = targets(&plies, 0.0).collect();
        assert_eq!(found, [(&'c', 0.5 + HINDSIGHT / 2.0), (&'b', 0.5), (&'a', 0.5)]);
    }
}
