//! Games that tree search plays against itself.

use std::ops::{ControlFlow, Range};

use fastrand::Rng;
use trapline_core::{Play, Verdict};
use trapline_search::mcts::{Mcts, Predict, Tree};

use super::{Episode, MAX_BATCH, Resignation, Starts, check_memory};
use crate::error::{check_range, setting};
use crate::{Error, seed};

/// The branches of a game's seed.
const START: u64 = 0;
const SEARCH: u64 = 1;
const CHANCE: u64 = 2;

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
    /// The simulations of a cheap search, and the share of the searches that are full.
    cheap: Option<(u32, f32)>,
    /// The value below which a player resigns, and the share of games that are played out even so.
    resignation: Option<(f32, f32)>,
}

/// A game that is being played.
struct UnderWay<G> {
    episode: Episode<G>,
    moves: usize,
    random: Rng,
    is_next_cheap: bool,
}

impl<G: Play + Clone> SelfPlay<G> {
    /// With seed 0, and 256 games at once. Games differ only if `mcts` has noise or a temperature,
    /// or the predictor has chance of its own.
    pub const fn new(starts: Starts<G>, mcts: Mcts) -> Self {
        Self { starts, mcts, seed: 0, batch_size: 256, cheap: None, resignation: None }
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

    /// Gives only this `full_share` of the actions a full search. The others get so many
    /// `simulations` and no Dirichlet noise, and give no example. As KataGo found, the value then learns from
    /// more games, while the policy still learns from good searches.
    #[must_use]
    pub fn with_cheap_searches(self, simulations: u32, full_share: f32) -> Self {
        Self { cheap: Some((simulations, full_share)), ..self }
    }

    /// Has a player resign when a search's value is below this, such as -0.95. A share of those
    /// games is `played_out`, so that [`Episode::resignation`] can tell how often that is wrong.
    #[must_use]
    pub fn with_resignation(self, below: f32, played_out: f32) -> Self {
        Self { resignation: Some((below, played_out)), ..self }
    }

    /// Checks that the settings are in range, as [`play`](Self::play) does.
    ///
    /// # Errors
    ///
    /// The error names the first that is not.
    pub fn check(&self) -> Result<(), Error> {
        check_range("batch_size", self.batch_size, MAX_BATCH)?;
        self.mcts.check()?;
        if let Some((simulations, share)) = self.cheap {
            check_range(
                "cheap_simulations",
                simulations as usize,
                self.mcts.simulations() as usize,
            )?;
            if !(share > 0.0 && share <= 1.0) {
                return Err(setting!("full_share must be above 0 and at most 1, not {share}"));
            }
        }
        match self.resignation {
            Some((below, _)) if !(-1.0..0.0).contains(&below) => {
                Err(setting!("resign_below must be at least -1 and under 0, not {below}"))
            }
            Some((_, share)) if !(0.0..=1.0).contains(&share) => {
                Err(setting!("played_out must be from 0 to 1, not {share}"))
            }
            _ => Ok(()),
        }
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
        self.check()?;
        let (mut trees, mut under_way, mut ended) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            for id in ids.by_ref().take(self.batch_size - trees.len()) {
                let reserved = trees.try_reserve(1).and(under_way.try_reserve(1));
                reserved.and(ended.try_reserve(trees.len() + 1)).map_err(|_| Error::OutOfMemory)?;
                check_memory(id as usize)?;
                let seed = |branch| seed::derive(seed::derive(self.seed, id), branch);
                let start = self.starts.pick(seed(START));
                trees.push(Tree::new(start.clone(), seed(SEARCH)));
                let mut random = Rng::with_seed(seed(CHANCE));
                let (episode, is_next_cheap) =
                    (Episode::new(id, start, Vec::new(), None), self.is_cheap(&mut random));
                under_way.push(UnderWay { episode, moves: 0, random, is_next_cheap });
            }
            if trees.is_empty() {
                ended.sort_by_key(|episode: &Episode<G>| episode.id);
                return Ok(ended);
            }
            let (mcts, count) = self.bring_forward(&mut trees, &mut under_way);
            mcts.search_with(&mut trees[..count], predictor, |_| watch(ended.len()))?;
            for index in (0..count).rev() {
                check_memory(index)?;
                let game = &mut under_way[index];
                self.act(&mut trees[index], game)?;
                if game.episode.verdict.is_some() || self.starts.cuts_off(game.moves) {
                    trees.swap_remove(index);
                    ended.push(under_way.swap_remove(index).episode);
                }
            }
        }
    }

    fn is_cheap(&self, random: &mut Rng) -> bool {
        self.cheap.is_some_and(|(_, full_share)| random.f32() >= full_share)
    }

    /// Puts first the games that are due the kind of search that most are, and gives that search and
    /// their number. The others wait, so that batches stay large.
    fn bring_forward(&self, trees: &mut [Tree<G>], games: &mut [UnderWay<G>]) -> (Mcts, usize) {
        let is_cheap = 2 * games.iter().filter(|game| game.is_next_cheap).count() > games.len();
        let mut count = 0;
        for index in 0..games.len() {
            if games[index].is_next_cheap == is_cheap {
                trees.swap(count, index);
                games.swap(count, index);
                count += 1;
            }
        }
        let cheap = self.cheap.filter(|_| is_cheap);
        (cheap.map_or(self.mcts, |(simulations, _)| self.mcts.cheapened(simulations)), count)
    }

    fn act(&self, tree: &mut Tree<G>, game: &mut UnderWay<G>) -> Result<(), Error> {
        let (player, value) = (tree.game().player(), tree.value());
        let (episode, policy) = (&mut game.episode, Vec::from_iter(tree.policy()));
        episode.push(self.mcts.play(tree, game.moves)?, policy, value)?;
        episode.skipped.push(game.is_next_cheap);
        episode.verdict = tree.game().verdict();
        if let Some((below, share)) = self.resignation
            && value < below
            && episode.resignation.is_none()
            && episode.verdict.is_none()
        {
            let is_played_out = game.random.f32() < share;
            episode.resignation = Some(Resignation { player, is_played_out });
            episode.verdict = (!is_played_out).then_some(Verdict::Win(player.opponent()));
        }
        game.moves += usize::from(tree.game().player() != player);
        game.is_next_cheap = self.is_cheap(&mut game.random);
        Ok(())
    }
}
