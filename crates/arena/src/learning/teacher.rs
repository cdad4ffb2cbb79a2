//! Games that our engine plays against itself, for a network to learn from.

use std::ops::ControlFlow;

use fastrand::Rng;
use trapline_search::{Engine, Limits, Monitor, Searchable, expected_result};

use super::{Episode, Starts};
use crate::error::setting;
use crate::{Error, seed};

/// The engine scores this many moves.
const LINES: usize = 4;
/// A move that scores this much less than another is e times less likely.
const TEMPERATURE: f32 = 30.0;
const HASH_MB: usize = 8;

/// Plays numbered games. Each move is drawn among the engine's best by their scores. An action's
/// policy is the chance that it had, and its value is what the engine's score promises.
///
/// ```
/// use trapline_arena::learning::{ExampleQueue, Starts, Teacher};
/// use trapline_core::jungle::Game;
/// use trapline_search::Stopwatch;
///
/// let mut teacher = Teacher::new(Starts::new([Game::new()], Some(6))?, 500, 0)?;
/// let mut queue = ExampleQueue::new();
/// queue.push(teacher.play(0, &mut Stopwatch::start())?);
/// assert!(queue.take::<f32>(1000)?.value.iter().all(|value| value.abs() < 0.5));
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Debug)]
pub struct Teacher<G: Searchable> {
    starts: Starts<G>,
    engine: Engine<G>,
    limits: Limits,
    seed: u64,
}

impl<G: Searchable> Teacher<G> {
    /// An engine that searches so many nodes for each move. The seed decides the starts and the draws.
    ///
    /// # Errors
    ///
    /// `nodes` is 0, or there is not enough memory.
    pub fn new(starts: Starts<G>, nodes: u64, seed: u64) -> Result<Self, Error> {
        if nodes == 0 {
            return Err(setting!("nodes must be 1 or more"));
        }
        let engine = Engine::with_hash_mb(HASH_MB).map_err(|_| Error::OutOfMemory)?;
        Ok(Self {
            starts,
            engine,
            limits: Limits::new().with_nodes(nodes).with_multipv(LINES),
            seed,
        })
    }

    /// Plays the game with this number. If the monitor stops a search, the game is cut off before
    /// that move.
    ///
    /// # Errors
    ///
    /// The start is in the middle of an Arimaa move, or memory runs out.
    pub fn play(
        &mut self,
        id: u64,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Episode<G>, Error> {
        let random = &mut Rng::with_seed(seed::derive(self.seed, id));
        let mut game = self.starts.pick(random.u64(..));
        let mut episode = Episode::new(id, game.clone(), Vec::new(), None);
        let (limits, first) = (self.limits.with_seed(random.u64(..)), game.moves().len());
        self.engine.clear();
        while episode.verdict.is_none() && !self.starts.cuts_off(game.moves().len() - first) {
            let found = self.engine.search_with(&game, &limits, monitor);
            let found = found.map_err(|why| setting!("game {id}: {why}"))?;
            if monitor.should_stop() {
                break;
            }
            // A slower win scores nearly as much, and a game of them would never end.
            let temperature = if found.win_in.is_some() { f32::EPSILON } else { TEMPERATURE };
            let weight = |score: i32| ((score - found.score) as f32 / temperature).min(0.0).exp();
            let choices = found
                .lines
                .iter()
                .map(|line| (actions_of(&mut game, line.pv[0]), weight(line.score)));
            let choices = Vec::from_iter(choices);
            let value = (2.0 * expected_result(found.score) - 1.0) as f32;
            play_one_of(choices, value, &mut game, &mut episode, random)?;
            episode.verdict = game.verdict();
        }
        Ok(episode)
    }
}

/// The engine's moves are legal, and actions can make them.
fn actions_of<G: Searchable>(game: &mut G, chosen: G::Move) -> Vec<usize> {
    let ply = game.moves().len();
    let actions = game.push(chosen).ok().and_then(|()| game.actions_since(ply));
    while game.moves().len() > ply && game.pop().is_ok() {}
    actions.unwrap_or_default()
}

/// Draws a move by its weight, and plays its actions. Those moves that begin alike share the policy.
fn play_one_of<G: Searchable>(
    mut choices: Vec<(Vec<usize>, f32)>,
    value: f32,
    game: &mut G,
    episode: &mut Episode<G>,
    random: &mut Rng,
) -> Result<(), Error> {
    let total = |choices: &[(Vec<usize>, f32)]| choices.iter().map(|choice| choice.1).sum::<f32>();
    let drawn =
        choices.iter().try_fold(random.f32() * total(&choices), |left, (actions, weight)| {
            if left < *weight {
                ControlFlow::Break(actions)
            } else {
                ControlFlow::Continue(left - weight)
            }
        });
    let drawn = drawn.break_value().unwrap_or(&choices[0].0).clone();
    if drawn.is_empty() {
        return Err(setting!("game {}: no actions make the engine's move", episode.id));
    }
    for (place, &action) in drawn.iter().enumerate() {
        let total = total(&choices);
        let next =
            |(actions, weight): &(Vec<usize>, f32)| Some((*actions.get(place)?, weight / total));
        episode.push(action, choices.iter().filter_map(next), value)?;
        choices.retain(|(actions, _)| actions.get(place) == Some(&action));
        game.apply(action).map_err(|why| setting!("game {}: {why}", episode.id))?;
    }
    Ok(())
}
