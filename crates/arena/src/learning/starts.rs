//! Where the games of learning code begin, and where they are cut off.

use fastrand::Rng;
use trapline_core::{Play, Playable};

use super::varied;
use crate::Error;
use crate::error::setting;

/// The games that play starts from, each as likely as the others, and how long it may go on.
#[derive(Clone, Debug)]
pub struct Starts<G> {
    games: Vec<G>,
    max_moves: usize,
    vary: Option<fn(&G, &mut Rng) -> G>,
}

impl<G: Play + Clone> Starts<G> {
    /// Play is cut off after `max_moves` more moves, both players' together, or never.
    /// A move is all that one player does before the other.
    ///
    /// # Errors
    ///
    /// There is no game, one of them is over, or `max_moves` is 0.
    pub fn new(
        games: impl IntoIterator<Item = G>,
        max_moves: Option<usize>,
    ) -> Result<Self, Error> {
        let games = Vec::from_iter(games);
        if games.is_empty() {
            Err(setting!("the list of starts is empty"))
        } else if let Some(index) = games.iter().position(|game| game.verdict().is_some()) {
            Err(setting!("start {index} is a game that is over"))
        } else if max_moves == Some(0) {
            Err(setting!("max_moves must be 1 or more"))
        } else {
            Ok(Self { games, max_moves: max_moves.unwrap_or(usize::MAX), vary: None })
        }
    }

    pub(super) fn pick(&self, seed: u64) -> G {
        let random = &mut Rng::with_seed(seed);
        // A `usize` would be drawn differently on a 32-bit machine.
        let game = &self.games[random.u64(..self.games.len() as u64) as usize];
        self.vary.map_or_else(|| game.clone(), |vary| vary(game, random))
    }

    #[inline]
    pub(super) const fn cuts_off(&self, moves: usize) -> bool {
        moves >= self.max_moves
    }
}

impl<G: Playable> Starts<G> {
    /// Seven times in eight, a start now loses some pieces and gets some random moves. Such games
    /// are short and are won, so even a network that knows nothing has results to learn from.
    #[must_use]
    pub fn varied(self) -> Self {
        Self { vary: Some(varied::vary), ..self }
    }
}
