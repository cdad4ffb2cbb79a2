//! Monte Carlo tree search (PUCT) over many games at once, for any game that implements
//! [`Play`] and has up to 65,535 actions.
//!
//! Each game has a [`Tree`]. In each round every tree offers one new position, and a [`Predict`],
//! such as a network or [`Rollouts`], judges them all in one call.
//!
//! ```
//! use trapline_core::jungle::Game;
//! use trapline_core::{Player, Verdict};
//! use trapline_search::mcts::{Mcts, Rollouts, Tree};
//!
//! let game = Game::from_position("l6/7/3C3/7/7/7/7/7/7 w".parse()?);
//! let (mcts, mut trees) = (Mcts::new().with_simulations(200), [Tree::new(game, 0)]);
//! mcts.search(&mut trees, &mut Rollouts::new())?;
//!
//! let [tree] = &mut trees;
//! assert_eq!(tree.proven(), Some(Verdict::Win(Player::First)));
//! let action = mcts.choose(tree, 0).unwrap();
//! assert_eq!(tree.game().action_text(action)?, "d7d8");
//! tree.advance(action)?; // What it knows of the rest is kept for the next search.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod leaf_batch;
mod node;
mod node_pool;
mod noise;
mod player;
mod policy;
mod predict;
mod tree;

use std::fmt;
use std::ops::ControlFlow;

pub use error::Error;
use leaf_batch::LeafBatch;
pub use player::TreeSearch;
pub use predict::{Batch, Predict, PredictError, Rollouts};
use trapline_core::Play;
pub use tree::Tree;

/// How to search, and how to choose an action afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mcts {
    simulations: u32,
    exploration: f32,
    noise: f32,
    noise_alpha: f32,
    temperature: f32,
    temperature_moves: Option<usize>,
}

impl Mcts {
    /// The most simulations of one search.
    pub const MAX_SIMULATIONS: u32 = 10_000_000;

    /// 400 simulations with no noise, and then the most visited action.
    pub const fn new() -> Self {
        Self {
            simulations: 400,
            exploration: 1.5,
            noise: 0.0,
            noise_alpha: 0.3,
            temperature: 0.0,
            temperature_moves: None,
        }
    }

    /// Sets how many simulations a search adds to each tree. Each takes some 250 bytes.
    #[must_use]
    pub const fn with_simulations(self, simulations: u32) -> Self {
        Self { simulations, ..self }
    }

    /// How many simulations a search adds to each tree.
    pub const fn simulations(&self) -> u32 {
        self.simulations
    }

    /// Sets the weight of the prior against the values found, PUCT's *c*. The default is 1.5.
    #[must_use]
    pub const fn with_exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// Replaces this share of the root's prior by Dirichlet noise. The smaller `alpha` is, the fewer
    /// actions get it. AlphaZero had 0.25 and, in chess, 0.3.
    #[must_use]
    pub const fn with_noise(self, share: f32, alpha: f32) -> Self {
        Self { noise: share, noise_alpha: alpha, ..self }
    }

    /// Chooses in proportion to the visits to the power `1 / temperature`, in the first so many
    /// `moves` of a game or in all. After those, or at 0, it takes the most visited action.
    #[must_use]
    pub const fn with_temperature(self, temperature: f32, moves: Option<usize>) -> Self {
        Self { temperature, temperature_moves: moves, ..self }
    }

    /// Checks that the settings are in range, as a search does.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] names the first setting that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let wrong = |name, range, value: f64| Err(Error::Setting { name, range, value });
        if !(1..=Self::MAX_SIMULATIONS).contains(&self.simulations) {
            return wrong("simulations", "1 to 10,000,000", self.simulations.into());
        }
        let ranges = [
            ("exploration", self.exploration, 0.0..=1000.0, "0 to 1000"),
            ("noise", self.noise, 0.0..=1.0, "0 to 1"),
            ("noise_alpha", self.noise_alpha, 0.001..=1000.0, "0.001 to 1000"),
            ("temperature", self.temperature, 0.0..=1000.0, "0 to 1000"),
        ];
        let first_wrong = ranges.into_iter().find(|(_, value, range, _)| !range.contains(value));
        first_wrong.map_or(Ok(()), |(name, value, _, range)| wrong(name, range, value.into()))
    }

    /// Adds the simulations to each tree, or fewer once its result is proven.
    ///
    /// The first round judges every root, also one that an earlier search has judged. If a value or a
    /// prior has moved by more than 0.005, the predictor has changed, and all the trees start afresh.
    /// Otherwise, what a tree finds depends on its own seed and predictions, not on the other trees.
    ///
    /// # Errors
    ///
    /// A setting is out of range, a game is over, memory runs out, or the predictor fails or gives a
    /// NaN. The trees are then still sound, and keep the simulations that were finished.
    pub fn search<G: Play + Clone>(
        &self,
        trees: &mut [Tree<G>],
        predictor: &mut (impl Predict<G> + ?Sized),
    ) -> Result<(), Error> {
        self.search_with(trees, predictor, |_| ControlFlow::Continue(()))
    }

    /// The same, but `watch` hears before each round how many have gone. It may end the search with
    /// [`Error::Stopped`].
    ///
    /// # Errors
    ///
    /// As for [`search`](Self::search).
    pub fn search_with<G: Play + Clone>(
        &self,
        trees: &mut [Tree<G>],
        predictor: &mut (impl Predict<G> + ?Sized),
        mut watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.check()?;
        if let Some(index) = trees.iter().position(|tree| tree.game().verdict().is_some()) {
            return Err(Error::GameOver { index });
        }
        const { assert!(G::ACTIONS <= u16::MAX as usize, "a game may have up to 65,535 actions") };
        let (mut pending, mut next) = (LeafBatch::default(), LeafBatch::default());
        for (index, tree) in trees.iter_mut().enumerate() {
            tree.begin(self, index, &mut next)?;
        }
        for round in 0.. {
            if watch(round).is_break() {
                return Err(Error::Stopped);
            } else if next.trees.is_empty() {
                break;
            }
            std::mem::swap(&mut pending, &mut next);
            next.clear();
            let games = Vec::from_iter(pending.trees.iter().map(|&index| trees[index].leaf()));
            let LeafBatch { seeds, values, legal, .. } = &mut pending;
            predictor.predict(Batch { games: &games, seeds, values, legal })?;
            pending.softmax()?;
            if round == 0 && trees.iter().zip(0..).any(|(tree, row)| tree.is_stale(&pending, row)) {
                trees.iter_mut().for_each(Tree::clear);
            }
            self.expand_and_select(trees, &pending, &mut next)?;
        }
        Ok(())
    }

    /// Takes each tree from the leaf that was answered to its next one. The trees do not fit the
    /// cache, so a few go down together, and each chooses while the others' nodes load.
    fn expand_and_select<G: Play + Clone>(
        &self,
        trees: &mut [Tree<G>],
        pending: &LeafBatch,
        next: &mut LeafBatch,
    ) -> Result<(), Error> {
        const GROUP: usize = 8;
        for (group, first) in pending.trees.chunks(GROUP).zip((0..).step_by(GROUP)) {
            group.iter().for_each(|&index| trees[index].prefetch());
            group
                .iter()
                .zip(first..)
                .try_for_each(|(&index, row)| trees[index].expand(pending, row))?;
            let (mut going, mut count) = ([0; GROUP], group.len());
            going[..count].copy_from_slice(group);
            while count > 0 {
                for place in 0..std::mem::take(&mut count) {
                    going[count] = going[place];
                    count += usize::from(trees[going[place]].descend(self.exploration)?);
                }
            }
            group.iter().try_for_each(|&index| trees[index].select_leaf(self, index, next))?;
        }
        Ok(())
    }

    /// The action to play after a search, `moves` moves into the game. A proven win is always taken,
    /// and a proven loss only if all lose. `None` if the tree has not been searched.
    pub fn choose<G: Play + Clone>(&self, tree: &mut Tree<G>, moves: usize) -> Option<usize> {
        let explores = self.temperature_moves.is_none_or(|first| moves < first);
        tree.choose(if explores { self.temperature } else { 0.0 })
    }

    /// [Chooses](Self::choose) an action, and [advances](Tree::advance) the tree by it.
    ///
    /// # Errors
    ///
    /// The tree has not been searched.
    pub fn play<G: Play + Clone>(&self, tree: &mut Tree<G>, moves: usize) -> Result<usize, Error> {
        let action = self.choose(tree, moves).ok_or(Error::Unsearched)?;
        tree.advance(action).map(|()| action).map_err(|why| Error::refused(action, why))
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

/// The settings that matter, such as `simulations=400,exploration=1.5`.
impl fmt::Display for Mcts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "simulations={},exploration={}", self.simulations, self.exploration)?;
        if self.noise > 0.0 {
            write!(f, ",noise={},noise_alpha={}", self.noise, self.noise_alpha)?;
        }
        if self.temperature > 0.0 {
            write!(f, ",temperature={}", self.temperature)?;
            self.temperature_moves
                .map_or(Ok(()), |moves| write!(f, ",temperature_moves={moves}"))?;
        }
        Ok(())
    }
}
