//! The trained evaluation, whose sums follow the [inputs](super::inputs) from move to move.

use std::fmt;
use std::sync::{Arc, LazyLock};

use trapline_core::jungle::Position;

use super::inputs::{INPUTS, Kinds, count_input};
use super::layer::{Sums, Weights};
use crate::simd::{Simd, Vectors, with_simd};
use crate::{Error, Evaluate};

/// Each of the [`Players`] has an output for each quarter of the sixteen pieces.
pub(crate) const QUARTERS: usize = 4;
pub(crate) const OUTPUTS: usize = 3 * QUARTERS;

/// Which of the two players an output takes to be the stronger.
#[allow(unreachable_pub, missing_docs, reason = "the `training` feature exports it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    Even,
    StrongerMoves,
    WeakerMoves,
}

/// What a file of weights calls these inputs and this shape. A change to either needs a new name.
pub(crate) const LAYOUT: &str = "kinds-pairs-128";
pub(crate) static BYTES: &[u8] = include_bytes!("../../weights/jungle.bin");

static SHIPPED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(BYTES).expect("the right size"));

/// The evaluation that ships with the crate: a small network fitted to the engine's own games.
#[derive(Clone)]
pub struct Network {
    weights: Arc<Weights>,
    vectors: Vectors,
}

/// What a [`Network`] remembers about a position.
#[derive(Clone, Debug)]
pub struct NetworkState {
    sums: Sums,
    kinds: Kinds,
}

#[inline(always)]
pub(crate) fn output(position: &Position, players: Players) -> usize {
    players as usize * QUARTERS + position.occupied().len().saturating_sub(1) / 4 % QUARTERS
}

impl Network {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let weights = Arc::new(Weights::new(bytes, INPUTS, OUTPUTS)?);
        Ok(Self { weights, vectors: Vectors::best() })
    }

    #[inline]
    fn score_between(&self, players: Players, position: &Position, state: &NetworkState) -> i32 {
        let (weights, mover) = (&*self.weights, position.side_to_move() as usize);
        with_simd!(self.vectors, |simd| {
            weights.score(simd, &state.sums, mover, output(position, players))
        })
    }

    #[inline(always)]
    fn follow(
        &self,
        simd: impl Simd,
        (before, state): (&Position, &NetworkState),
        (after, next): (&Position, &mut NetworkState),
    ) {
        let (weights, mover, kinds) = (&*self.weights, before.side_to_move(), state.kinds);
        let (old, new) = (before.by_side(mover), after.by_side(mover));
        let (Some(from), Some(to)) = ((old & !new).first(), (new & !old).first()) else {
            // The attacker has died with its victim.
            return *next = self.start(after);
        };
        let Some(piece) = before.piece_at(from) else { return };
        let mut sums = state.sums;
        kinds.of_piece(
            (from, piece),
            (before, before.by_side(mover.opponent())),
            #[inline(always)]
            |input| weights.remove(simd, &mut sums, input),
        );
        if let Some(victim) = before.piece_at(to) {
            kinds.of_piece(
                (to, victim),
                (before, old & new),
                #[inline(always)]
                |input| weights.remove(simd, &mut sums, input),
            );
        }
        kinds.of_piece(
            (to, piece),
            (after, after.by_side(mover.opponent())),
            #[inline(always)]
            |input| weights.add(simd, &mut sums, input),
        );
        let (was, is) = (count_input(before), count_input(after));
        if was != is {
            weights.remove(simd, &mut sums, was);
            weights.add(simd, &mut sums, is);
        }
        (next.sums, next.kinds) = (sums, kinds);
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let (weights, kinds) = (&*self.weights, Kinds::under(position.rules()));
        with_simd!(self.vectors, |simd| {
            let mut sums = weights.biases();
            kinds.of_position(
                position,
                #[inline(always)]
                |input| weights.add(simd, &mut sums, input),
            );
            NetworkState { sums, kinds }
        })
    }

    #[inline]
    fn advance(
        &self,
        before: &Position,
        state: &NetworkState,
        after: &Position,
        next: &mut NetworkState,
    ) {
        with_simd!(self.vectors, |simd| self.follow(simd, (before, state), (after, next)));
    }

    #[inline]
    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        self.score_between(Players::Even, position, state)
    }

    #[inline]
    fn uneven_score(
        &self,
        position: &Position,
        state: &NetworkState,
        _score: i32,
        is_mover_stronger: bool,
    ) -> i32 {
        let players = if is_mover_stronger { Players::StrongerMoves } else { Players::WeakerMoves };
        self.score_between(players, position, state)
    }
}

impl Default for Network {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use trapline_core::jungle::{Position, Rules};

    use super::{Evaluate, Network, Vectors};

    #[test]
    fn every_instruction_set_and_every_way_to_a_position_gives_the_same_answers() {
        let (best, mut random) = (Network::default(), fastrand::Rng::with_seed(0));
        let all = [Rules::STANDARD, Rules::LEIDEN, Rules::STANDARD.with_equals_both_die(true)];
        for (vectors, rules) in Vectors::available().flat_map(|it| all.map(|rules| (it, rules))) {
            let network = Network { vectors, ..Network::default() };
            for _ in 0..20 {
                let mut position = Position::new().with_rules(rules);
                let mut state = network.start(&position);
                while position.outcome().is_none() {
                    let moves = position.legal_moves();
                    let capture = moves.iter().find(|it| position.captured_by(*it).is_some());
                    let chosen = capture.filter(|_| random.bool()).or(random.choice(moves));
                    let next = position.play(chosen.unwrap()).unwrap();
                    network.advance(&position, &state.clone(), &next, &mut state);
                    position = next;
                    let expected = best.score(&position, &best.start(&position));
                    assert_eq!(network.score(&position, &state), expected, "{position}");
                }
            }
        }
    }
}
