//! Games as rows of training data.

use std::collections::VecDeque;

use trapline_core::{Observe, Playable, Verdict};

use super::reserved;
use crate::Error;
use crate::error::setting;

/// A game as a start and the actions after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Episode<G> {
    /// What tells its examples from those of other games.
    pub id: u64,
    /// The game before the first action.
    pub start: G,
    /// The actions in order.
    pub actions: Vec<usize>,
    /// For each of them in turn, a share for every action of the game. If this is empty, the action
    /// that was taken gets all.
    pub policies: Vec<f32>,
    /// How it ended, or `None` if it was cut off.
    pub verdict: Option<Verdict>,
}

impl<G> Episode<G> {
    /// An episode with no policies.
    pub const fn new(id: u64, start: G, actions: Vec<usize>, verdict: Option<Verdict>) -> Self {
        Self { id, start, actions, policies: Vec::new(), verdict }
    }
}

impl<G: Playable> Episode<G> {
    /// The episode of a game with this result, which need not be the board's. `None` for an Arimaa
    /// game with a handicap setup that leaves gaps, which actions cannot do.
    pub fn of_game(id: u64, game: &G, verdict: Option<Verdict>) -> Option<Self> {
        Some(Self::new(id, game.restarted(game.rules()), game.actions_since(0)?, verdict))
    }
}

/// Training examples, one for each action taken. Every field has a row for each.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Examples<T> {
    /// The planes before the action.
    pub observation: Vec<T>,
    /// Whether each action was legal.
    pub action_mask: Vec<bool>,
    /// Each action's share.
    pub policy: Vec<f32>,
    /// For the player who acted: 1 if that player won the game, -1 if the other did, and otherwise 0.
    pub result: Vec<f32>,
    /// The action that was taken.
    pub action: Vec<i64>,
    /// Who took it: 0 for the first player, 1 for the second.
    pub player: Vec<i64>,
    /// Whether the game has no result.
    pub truncated: Vec<bool>,
    /// The episode's id.
    pub game_id: Vec<i64>,
}

/// Turns episodes into examples, in batches of any size.
///
/// ```
/// use trapline_arena::learning::{Episode, ExampleQueue};
/// use trapline_core::jungle::Game;
///
/// let (mut game, mut queue) = (Game::new(), ExampleQueue::new());
/// game.push("g3g4".parse()?)?;
/// queue.push(Episode::of_game(0, &game, None).unwrap());
/// assert_eq!(queue.take::<f32>(256)?.truncated, [true]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExampleQueue<G> {
    /// The first one's `start` has moved on by `done` actions.
    episodes: VecDeque<Episode<G>>,
    done: usize,
    pending: usize,
}

impl<G: Observe> ExampleQueue<G> {
    /// An empty queue.
    pub const fn new() -> Self {
        Self { episodes: VecDeque::new(), done: 0, pending: 0 }
    }

    /// Adds an example for each action of the episode.
    pub fn push(&mut self, episode: Episode<G>) {
        self.pending += episode.actions.len();
        self.episodes.push_back(episode);
    }

    /// How many examples there are to take.
    pub const fn pending(&self) -> usize {
        self.pending
    }

    /// Takes the first so many examples, or all.
    ///
    /// # Errors
    ///
    /// Memory runs out, or an episode has an illegal action. Such an episode is dropped.
    pub fn take<T: From<u8> + Copy>(&mut self, most: usize) -> Result<Examples<T>, Error> {
        let rows = most.min(self.pending);
        let mut examples = Examples {
            observation: reserved(rows.saturating_mul(G::OBSERVATION_LEN))?,
            action_mask: reserved(rows.saturating_mul(G::ACTIONS))?,
            policy: reserved(rows.saturating_mul(G::ACTIONS))?,
            result: reserved(rows)?,
            action: reserved(rows)?,
            player: reserved(rows)?,
            truncated: reserved(rows)?,
            game_id: reserved(rows)?,
        };
        while examples.action.len() < rows
            && let Some(episode) = self.episodes.front_mut()
        {
            let Some(&action) = episode.actions.get(self.done) else {
                self.drop_first();
                continue;
            };
            examples.add(episode, self.done);
            if let Err(why) = episode.start.apply(action) {
                let why = setting!("episode {}, action {action}: {why}", episode.id);
                self.drop_first();
                return Err(why);
            }
            (self.done, self.pending) = (self.done + 1, self.pending - 1);
        }
        Ok(examples)
    }

    fn drop_first(&mut self) {
        self.pending -=
            self.episodes.pop_front().map_or(0, |first| first.actions.len() - self.done);
        self.done = 0;
    }
}

impl<G: Observe> Default for ExampleQueue<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: From<u8> + Copy> Examples<T> {
    /// Adds the example of the episode's action at this place, to which its `start` has moved on.
    fn add<G: Observe>(&mut self, episode: &Episode<G>, place: usize) {
        let (game, action) = (&episode.start, episode.actions[place]);
        game.observe(new_row(&mut self.observation, G::OBSERVATION_LEN, T::from(0)));
        game.action_mask(new_row(&mut self.action_mask, G::ACTIONS, false));
        let policy = new_row(&mut self.policy, G::ACTIONS, 0.0);
        match episode.policies.get(place * G::ACTIONS..(place + 1) * G::ACTIONS) {
            Some(shares) => policy.copy_from_slice(shares),
            None => policy.iter_mut().skip(action).take(1).for_each(|share| *share = 1.0),
        }
        self.result.push(match episode.verdict {
            Some(Verdict::Win(winner)) if winner == game.player() => 1.0,
            Some(Verdict::Win(_)) => -1.0,
            _ => 0.0,
        });
        self.action.push(action as i64);
        self.player.push(game.player() as i64);
        self.truncated.push(episode.verdict.is_none());
        self.game_id.push(episode.id as i64);
    }
}

fn new_row<V: Copy>(values: &mut Vec<V>, width: usize, blank: V) -> &mut [V] {
    let start = values.len();
    values.resize(start + width, blank);
    &mut values[start..]
}
