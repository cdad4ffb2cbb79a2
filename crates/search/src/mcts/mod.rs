//! Monte Carlo tree search, by PUCT or Gumbel, over one game or many at once, for any game that implements
//! [`Play`] and has up to 65,535 actions.
//!
//! Each game has a [`Tree`]. In each round every tree offers new positions, and a [`Predict`],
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

mod best;
mod error;
mod gumbel;
mod leaf_batch;
mod node;
mod node_pool;
mod noise;
mod player;
mod policy;
mod predict;
mod settings;
mod tree;
mod waiting;

use std::ops::ControlFlow;

pub use best::Best;
pub use error::Error;
use leaf_batch::LeafBatch;
pub use player::TreeSearch;
pub use predict::{Batch, Predict, PredictError, Rollouts};
pub use settings::{Algorithm, Mcts};
use trapline_core::Play;
pub use tree::Tree;

impl Mcts {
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
            let mut games = Vec::with_capacity(pending.values.len());
            pending.trees.iter().for_each(|&(index, _)| games.extend(trees[index].leaves()));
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

    /// Takes each tree from the leaves that were answered to its next ones. The trees do not fit the
    /// cache, so a few go down together, and each chooses while the others' nodes load.
    fn expand_and_select<G: Play + Clone>(
        &self,
        trees: &mut [Tree<G>],
        pending: &LeafBatch,
        next: &mut LeafBatch,
    ) -> Result<(), Error> {
        const GROUP: usize = 8;
        for group in pending.trees.chunks(GROUP) {
            group.iter().for_each(|&(index, _)| trees[index].prefetch());
            group.iter().try_for_each(|&(index, row)| trees[index].expand(pending, row))?;
            let (mut going, mut count) = ([0; GROUP], group.len());
            going.iter_mut().zip(group).for_each(|(going, &(index, _))| *going = index);
            while count > 0 {
                for place in 0..std::mem::take(&mut count) {
                    going[count] = going[place];
                    count += usize::from(trees[going[place]].descend(self)?);
                }
            }
            group
                .iter()
                .try_for_each(|&(index, _)| trees[index].select_leaves(self, index, next))?;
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
