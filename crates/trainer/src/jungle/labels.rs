//! What each position of a self-played game teaches.

use crate::maths::share;

/// One move of a self-played game.
pub(crate) struct Ply<P> {
    pub(crate) position: P,
    /// What the search made of the position, unless it was a weaker player's.
    pub(crate) score: Option<i32>,
    /// Whether a random move was played in place of the search's.
    pub(crate) explored: bool,
    /// Whether the position is of the kind that a search evaluates.
    pub(crate) is_calm: bool,
}

/// Each calm position with its mover's target, from the last. `ending` is the share of a point for
/// the side to move after the last ply. `hindsight` is how much of a target comes from the next
/// one, and not from the position's own search.
pub(crate) fn targets<P>(
    plies: &[Ply<P>],
    ending: f32,
    hindsight: f32,
) -> impl Iterator<Item = (&P, f32)> {
    let mut next = Some(ending);
    plies.iter().rev().filter_map(move |ply| {
        let later = next.filter(|_| !ply.explored).map(|next| 1.0 - next);
        next = match (ply.score.map(share), later) {
            (Some(own), Some(later)) => Some(own + hindsight * (later - own)),
            (own, later) => own.or(later),
        };
        Some((&ply.position, next?)).filter(|_| ply.is_calm)
    })
}

#[cfg(test)]
mod tests {
    use super::{Ply, targets};

    const fn ply(position: char, score: Option<i32>, explored: bool) -> Ply<char> {
        Ply { position, score, explored, is_calm: true }
    }

    #[test]
    fn a_result_reaches_back_to_the_last_random_move_and_no_further() {
        let plies = [ply('a', Some(0), false), ply('b', Some(0), true), ply('c', Some(0), false)];
        let found: Vec<_> = targets(&plies, 0.0, 0.5).collect();
        assert_eq!(found, [(&'c', 0.75), (&'b', 0.5), (&'a', 0.5)]);
    }

    #[test]
    fn a_weaker_player_passes_the_target_on_and_has_none_of_its_own() {
        let plies = [ply('a', None, true), ply('b', Some(0), false), ply('c', None, false)];
        let found: Vec<_> = targets(&plies, 1.0, 0.5).collect();
        assert_eq!(found, [(&'c', 0.0), (&'b', 0.75)]);
    }
}
