//! Games that tree search plays against itself.

use std::ops::{ControlFlow, Range};

use trapline_core::Play;
use trapline_search::mcts::{self, Mcts, Predict, Tree};

use super::{Episode, MAX_BATCH, Starts, check_memory};
use crate::error::check_range;
use crate::{Error, seed};

/// The branches of a game's seed.
const START: u64 = 0;
const SEARCH: u64 = 1;

/// Plays numbered games, many at once. Each depends on the seed, its number and its predictions.
///
/// ```
/// use std::ops::ControlFlow;
/// use trapline_arena::learning::{ExampleQueue, SelfPlay, Starts};
/// use trapline_core::jungle::Game;
/// use trapline_search::mcts::{Mcts, Rollouts};
///
/// let mcts = Mcts::new().with_simulations(8).with_noise(0.25, 0.3).with_temperature(1.0, Some(30));
/// let plan = SelfPlay::new(Starts::new([Game::new()], Some(10))?, mcts);
/// let mut queue = ExampleQueue::new();
/// for episode in plan.play(0..3, &mut Rollouts::new(), |_| ControlFlow::Continue(()))? {
///     queue.push(episode);
/// }
/// assert_eq!(queue.take::<f32>(1000)?.result.len(), 30);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SelfPlay<G> {
    starts: Starts<G>,
    mcts: Mcts,
    seed: u64,
    batch_size: usize,
}

impl<G: Play + Clone> SelfPlay<G> {
    /// With seed 0, and 256 games at once. Games differ only if `mcts` has noise or a temperature,
    /// or the predictor has chance of its own.
    pub const fn new(starts: Starts<G>, mcts: Mcts) -> Self {
        Self { starts, mcts, seed: 0, batch_size: 256 }
    }

    /// Sets what decides the starts, the noise and the chance choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many games are under way at once, which is the most that a prediction is asked for.
    #[must_use]
    pub fn with_batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// Plays the games with these numbers, and gives them in order. `watch` hears before each
    /// prediction how many have ended, and may stop the play.
    ///
    /// # Errors
    ///
    /// A setting is out of range, the predictor fails, memory runs out, or `watch` breaks.
    pub fn play(
        &self,
        mut ids: Range<u64>,
        predictor: &mut (impl Predict<G> + ?Sized),
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Vec<Episode<G>>, Error> {
        check_range("batch_size", self.batch_size, MAX_BATCH)?;
        self.mcts.check()?;
        let (mut trees, mut under_way, mut ended) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            for id in ids.by_ref().take(self.batch_size - trees.len()) {
                let reserved = trees.try_reserve(1).and(under_way.try_reserve(1));
                reserved.and(ended.try_reserve(trees.len() + 1)).map_err(|_| Error::OutOfMemory)?;
                check_memory(id as usize)?;
                let seed = |branch| seed::derive(seed::derive(self.seed, id), branch);
                let start = self.starts.pick(seed(START));
                trees.push(Tree::new(start.clone(), seed(SEARCH)));
                under_way.push((Episode::new(id, start, Vec::new(), None), 0));
            }
            if trees.is_empty() {
                ended.sort_by_key(|episode: &Episode<G>| episode.id);
                return Ok(ended);
            }
            self.mcts.search_with(&mut trees, predictor, |_| watch(ended.len()))?;
            for index in (0..trees.len()).rev() {
                let (episode, moves) = &mut under_way[index];
                check_memory(index)?;
                self.act(&mut trees[index], episode, moves)?;
                if episode.verdict.is_some() || self.starts.cuts_off(*moves) {
                    trees.swap_remove(index);
                    ended.push(under_way.swap_remove(index).0);
                }
            }
        }
    }

    fn act(
        &self,
        tree: &mut Tree<G>,
        episode: &mut Episode<G>,
        moves: &mut usize,
    ) -> Result<(), mcts::Error> {
        let (mover, row) = (tree.game().player(), episode.policies.len());
        episode.policies.try_reserve(G::ACTIONS).map_err(|_| mcts::Error::OutOfMemory)?;
        episode.policies.resize(row + G::ACTIONS, 0.0);
        tree.policy().for_each(|(action, share)| episode.policies[row + action] = share);
        episode.actions.push(self.mcts.play(tree, *moves)?);
        episode.verdict = tree.game().verdict();
        *moves += usize::from(tree.game().player() != mover);
        Ok(())
    }
}
