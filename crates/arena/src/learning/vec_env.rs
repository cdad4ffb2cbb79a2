//! Many games stepped at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use trapline_core::{Observe, Playable, Verdict};
use trapline_search::{MAX_THREADS, MemoryWatch};

use super::thread_pool::SpinningPool;
use super::{MAX_BATCH, Starts, StepBuffers, check_memory, reserved};
use crate::error::{check_range, setting};
use crate::{Error, seed};

/// A thread takes this many games at a time.
const CHUNK: usize = 32;
/// A game's history starts to load so many games before its action is played.
const AHEAD: usize = 4;
/// The branches of the seed.
const STARTS: u64 = 0;
const SAMPLES: u64 = 1;

/// A batch of games that each take one action a step, and start again in the step that ends them.
///
/// The results depend on the seed and the actions, and not on the number of threads.
///
/// ```
/// use trapline_arena::learning::{Starts, StepBuffers, VecEnv};
/// use trapline_core::jungle::{ACTIONS, Game};
/// use trapline_core::Observe;
///
/// let mut env = VecEnv::new(Starts::new([Game::new()], Some(400))?, 2, 0)?;
/// let actions = env.sample_actions();
/// let mut players = [0; 2];
/// env.step(&actions, StepBuffers {
///     observation: &mut [0_u8; 2 * Game::OBSERVATION_LEN],
///     action_mask: &mut [false; 2 * ACTIONS],
///     player: &mut players,
///     rewards: &mut [0.0; 4],
///     terminated: &mut [false; 2],
///     truncated: &mut [false; 2],
/// })?;
/// assert_eq!(players, [1, 1]);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Debug)]
pub struct VecEnv<G> {
    starts: Starts<G>,
    state: EnvState<G>,
    /// A bit for each action of each game, so that all can be checked before any is played.
    legal: Vec<u64>,
    /// The games that the last step ended, each in its place.
    ended: Vec<Option<Box<G>>>,
    pool: SpinningPool,
    memory: MemoryWatch,
}

/// All that decides how a [`VecEnv`] goes on, given its starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnvState<G> {
    /// What decides the starts and the sampled actions.
    pub seed: u64,
    /// How often actions have been sampled.
    pub samples: u64,
    /// The games under way.
    pub games: Vec<EnvGame<G>>,
}

/// One of the games of a [`VecEnv`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnvGame<G> {
    /// The game.
    pub game: G,
    /// The moves since its start.
    pub moves: usize,
    /// How many games came before it in its place.
    pub episode: u64,
}

impl<G: Observe + Clone + Send + Sync> VecEnv<G> {
    const WORDS: usize = G::ACTIONS / 64 + 1;

    /// From 1 to [`MAX_BATCH`] games at their starts, on one thread.
    ///
    /// # Errors
    ///
    /// The number of games is out of range, or there is not enough memory for them.
    pub fn new(starts: Starts<G>, games: usize, seed: u64) -> Result<Self, Error> {
        check_range("the number of games", games, MAX_BATCH)?;
        let mut state = EnvState { seed, samples: 0, games: reserved(games)? };
        let (mut legal, mut ended) = (reserved(games * Self::WORDS)?, reserved(games)?);
        legal.resize(games * Self::WORDS, 0);
        for index in 0..games {
            check_memory(index)?;
            let game = starts.pick(start_seed(seed, index, 0));
            state.games.push(EnvGame { game, moves: 0, episode: 0 });
            ended.push(None);
        }
        let (pool, memory) = (SpinningPool::new(1), MemoryWatch::default());
        let mut env = Self { starts, state, legal, ended, pool, memory };
        env.refresh();
        Ok(env)
    }

    /// Sets how many threads a step uses, the caller's among them. A forked process starts its own.
    ///
    /// # Errors
    ///
    /// The number is 0, or above [`MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        check_range("threads", threads, MAX_THREADS)?;
        self.pool = SpinningPool::new(threads);
        Ok(())
    }

    /// The games, and what else [`set_state`](Self::set_state) needs to come back here.
    pub const fn state(&self) -> &EnvState<G> {
        &self.state
    }

    /// Goes on from a state.
    ///
    /// # Errors
    ///
    /// The state has another number of games, or one that is over.
    pub fn set_state(&mut self, state: EnvState<G>) -> Result<(), Error> {
        let (given, games) = (state.games.len(), self.ended.len());
        if given != games {
            return Err(setting!("the state has {given} games, not {games}"));
        } else if let Some(index) = state.games.iter().position(|one| one.game.verdict().is_some())
        {
            return Err(setting!("game {index} of the state is over"));
        }
        self.state = state;
        self.refresh();
        Ok(())
    }

    /// Starts every game anew. With a seed, all is as in a new batch with that seed.
    pub fn reset(&mut self, seed: Option<u64>) {
        let state = &mut self.state;
        (state.seed, state.samples) = seed.map_or((state.seed, state.samples), |seed| (seed, 0));
        for (index, one) in state.games.iter_mut().enumerate() {
            let episode = if seed.is_some() { 0 } else { one.episode.wrapping_add(1) };
            let game = self.starts.pick(start_seed(state.seed, index, episode));
            *one = EnvGame { game, moves: 0, episode };
        }
        self.refresh();
    }

    /// A random legal action for each game.
    pub fn sample_actions(&mut self) -> Vec<usize> {
        let seed = seed::derive(seed::derive(self.state.seed, SAMPLES), self.state.samples);
        self.state.samples = self.state.samples.wrapping_add(1);
        let mut random = Rng::with_seed(seed);
        // The bits serve, so the games stay in the caches of the threads that step them.
        let sample = |legal: &[u64]| {
            let mut left =
                random.u32(..legal.iter().map(|word| word.count_ones()).sum::<u32>().max(1));
            for (&word, first) in legal.iter().zip((0..).step_by(64)) {
                if left < word.count_ones() {
                    let rest = (0..left).fold(word, |rest, _| rest & (rest - 1));
                    return first + rest.trailing_zeros() as usize;
                }
                left -= word.count_ones();
            }
            0
        };
        self.legal.chunks_exact(Self::WORDS).map(sample).collect()
    }

    /// Writes the games as they stand, with no reward and none ended.
    ///
    /// # Errors
    ///
    /// A buffer has the wrong length, or memory is nearly full.
    pub fn observe<T: From<u8> + Copy + Send>(
        &mut self,
        out: StepBuffers<'_, T>,
    ) -> Result<(), Error> {
        self.run(None, out, G::OBSERVATION_LEN, G::observe)
    }

    /// Plays an action in each game.
    ///
    /// # Errors
    ///
    /// An action is illegal, or `actions` or a buffer has the wrong length: nothing has changed then,
    /// in the games or in `out`. After [`Error::OutOfMemory`], only some games have taken their action.
    pub fn step<T: From<u8> + Copy + Send>(
        &mut self,
        actions: &[usize],
        out: StepBuffers<'_, T>,
    ) -> Result<(), Error> {
        self.check_actions(actions)?;
        self.run(Some(actions), out, G::OBSERVATION_LEN, G::observe)
    }

    fn check_actions(&self, actions: &[usize]) -> Result<(), Error> {
        if actions.len() != self.ended.len() {
            return Err(setting!(
                "{} games take as many actions, not {}",
                self.ended.len(),
                actions.len()
            ));
        }
        let is_illegal = |(&action, legal): (&usize, &[u64])| {
            legal.get(action / 64).is_none_or(|word| word >> (action % 64) & 1 == 0)
        };
        if let Some(index) =
            actions.iter().zip(self.legal.chunks_exact(Self::WORDS)).position(is_illegal)
        {
            let (action, mut game) = (actions[index], self.state.games[index].game.clone());
            let why = game
                .apply(action)
                .map_or_else(|why| why.to_string(), |()| "it is not listed".into());
            return Err(Error::IllegalAction { index, action, why });
        }
        Ok(())
    }

    /// The games that the last step ended, as they ended, each with its place.
    pub fn ended(&self) -> impl Iterator<Item = (usize, &G)> {
        self.ended.iter().enumerate().filter_map(|(index, game)| Some((index, game.as_deref()?)))
    }

    fn refresh(&mut self) {
        self.ended.fill(None);
        for (one, legal) in self.state.games.iter().zip(self.legal.chunks_exact_mut(Self::WORDS)) {
            one.game.action_bits(legal);
        }
    }

    /// `observe` writes `width` values.
    fn run<T: Send>(
        &mut self,
        actions: Option<&[usize]>,
        mut out: StepBuffers<'_, T>,
        width: usize,
        observe: impl Fn(&G, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        out.check::<G>(self.ended.len(), width)?;
        let (starts, seed, memory) = (&self.starts, self.state.seed, &self.memory);
        let chunks = (self.state.games.chunks_mut(CHUNK))
            .zip(self.legal.chunks_mut(CHUNK * Self::WORDS))
            .zip(self.ended.chunks_mut(CHUNK))
            .zip((0..).step_by(CHUNK))
            .map(|(((games, legal), ended), first)| {
                (out.split_off::<G>(games.len(), width), games, legal, ended, first)
            });
        let is_short = AtomicBool::new(false);
        self.pool.for_each(chunks, |(out, games, legal, ended, first)| {
            if is_short.load(Relaxed) || memory.is_short(first + games.len() - 1) {
                return is_short.store(true, Relaxed);
            }
            let rewards = out.rewards.as_chunks_mut().0;
            rewards.fill([0.0; 2]);
            out.terminated.fill(false);
            out.truncated.fill(false);
            // One kind of work at a time, so that the processor can overlap the games.
            if let Some(actions) = actions {
                let mut grown = 0;
                games.iter().take(AHEAD).for_each(|one| one.game.prefetch());
                for (at, &action) in actions[first..][..games.len()].iter().enumerate() {
                    games.get(at + AHEAD).inspect(|later| later.game.prefetch());
                    let one = &mut games[at];
                    grown += usize::from(!one.game.has_room());
                    let verdict = one.play(action);
                    ended[at] = None;
                    if verdict.is_some() || starts.cuts_off(one.moves) {
                        (out.terminated[at], out.truncated[at]) =
                            (verdict.is_some(), verdict.is_none());
                        if let Some(Verdict::Win(winner)) = verdict {
                            rewards[at] = [[1.0, -1.0], [-1.0, 1.0]][winner as usize];
                        }
                        ended[at] = Some(one.restart(starts, seed, first + at));
                        grown += 1;
                    }
                }
                memory.count(grown);
            }
            let games = || games.iter().map(|one| &one.game);
            games().zip(out.player).for_each(|(game, player)| *player = game.player() as i64);
            games()
                .zip(out.observation.chunks_exact_mut(width.max(1)))
                .for_each(|(game, row)| observe(game, row));
            games()
                .zip(legal.chunks_exact_mut(Self::WORDS))
                .zip(out.action_mask.chunks_exact_mut(G::ACTIONS))
                .for_each(|((game, bits), mask)| game.action_bits_and_mask(bits, mask));
        });
        if is_short.into_inner() { Err(Error::OutOfMemory) } else { Ok(()) }
    }
}

impl<G: Playable> VecEnv<G> {
    /// As [`observe`](Self::observe), with [packed](Playable::observe_packed) observations.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn observe_packed(&mut self, out: StepBuffers<'_, u8>) -> Result<(), Error> {
        self.run(None, out, G::PACKED_LEN, G::observe_packed)
    }

    /// As [`step`](Self::step), with [packed](Playable::observe_packed) observations.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn step_packed(
        &mut self,
        actions: &[usize],
        out: StepBuffers<'_, u8>,
    ) -> Result<(), Error> {
        self.check_actions(actions)?;
        self.run(Some(actions), out, G::PACKED_LEN, G::observe_packed)
    }
}

impl<G> EnvState<G> {
    /// A state from its parts.
    pub const fn new(seed: u64, samples: u64, games: Vec<EnvGame<G>>) -> Self {
        Self { seed, samples, games }
    }
}

impl<G: Observe + Clone> EnvGame<G> {
    /// A game, so many `moves` after its start, with so many games before it in its place.
    pub const fn new(game: G, moves: usize, episode: u64) -> Self {
        Self { game, moves, episode }
    }

    /// The action has been found among those that the game lists.
    #[inline]
    fn play(&mut self, action: usize) -> Option<Verdict> {
        let mover = self.game.player();
        let _ = self.game.apply(action);
        self.moves = self.moves.saturating_add(usize::from(self.game.player() != mover));
        self.game.verdict()
    }

    /// Returns the old game.
    #[cold]
    fn restart(&mut self, starts: &Starts<G>, seed: u64, index: usize) -> Box<G> {
        (self.moves, self.episode) = (0, self.episode.wrapping_add(1));
        let start = starts.pick(start_seed(seed, index, self.episode));
        Box::new(std::mem::replace(&mut self.game, start))
    }
}

fn start_seed(seed: u64, index: usize, episode: u64) -> u64 {
    [STARTS, index as u64, episode].into_iter().fold(seed, seed::derive)
}
