//! Games as rows of training data.

use std::collections::VecDeque;

use trapline_core::{Observe, Play, Playable, Player, Verdict};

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
    /// For each of them, the result that the search expected for the player who acted. If this is
    /// empty, the game's own result stands in.
    pub values: Vec<f32>,
    /// For each of them, whether it is left out of the examples. If this is empty, none is.
    pub skipped: Vec<bool>,
    /// How it ended, or `None` if it was cut off.
    pub verdict: Option<Verdict>,
    /// The first time that a player's prospects were poor enough to resign.
    pub resignation: Option<Resignation>,
}

/// A player's wish to resign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resignation {
    /// Who would.
    pub player: Player,
    /// Whether the game went on all the same, to check that it was lost.
    pub is_played_out: bool,
}

impl<G> Episode<G> {
    /// An episode with no policies.
    pub const fn new(id: u64, start: G, actions: Vec<usize>, verdict: Option<Verdict>) -> Self {
        Self {
            id,
            start,
            actions,
            policies: Vec::new(),
            values: Vec::new(),
            skipped: Vec::new(),
            verdict,
            resignation: None,
        }
    }

    fn is_skipped(&self, place: usize) -> bool {
        self.skipped.get(place) == Some(&true)
    }

    /// How many examples its actions from this place on give.
    fn rows_from(&self, first: usize) -> usize {
        (first..self.actions.len()).filter(|&place| !self.is_skipped(place)).count()
    }
}

impl<G: Play> Episode<G> {
    /// Adds an action, with the policy and the value of the search that chose it.
    pub(super) fn push(
        &mut self,
        action: usize,
        policy: impl IntoIterator<Item = (usize, f32)>,
        value: f32,
    ) -> Result<(), Error> {
        self.policies.try_reserve(G::ACTIONS).map_err(|_| Error::OutOfMemory)?;
        let row = new_row(&mut self.policies, G::ACTIONS, 0.0);
        policy.into_iter().for_each(|(action, share)| row[action] += share);
        self.values.push(value);
        self.actions.push(action);
        Ok(())
    }
}

impl<G: Playable> Episode<G> {
    /// The episode of a game with this result, which need not be the board's. `None` for an Arimaa
    /// game with a handicap setup that leaves gaps, which actions cannot do.
    pub fn of_game(id: u64, game: &G, verdict: Option<Verdict>) -> Option<Self> {
        Some(Self::new(id, game.restarted(game.rules()), game.actions_since(0)?, verdict))
    }
}

/// Training examples, one for each action taken and not skipped. Every field has a row for each.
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
    /// The result that the search expected for that player, from -1 to 1. Without a search, `result`.
    pub value: Vec<f32>,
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
        self.pending += episode.rows_from(0);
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
        self.take_as(most, G::OBSERVATION_LEN, G::observe)
    }

    /// `observe` writes `width` values.
    fn take_as<T: From<u8> + Copy>(
        &mut self,
        most: usize,
        width: usize,
        observe: impl Fn(&G, &mut [T]),
    ) -> Result<Examples<T>, Error> {
        let rows = most.min(self.pending);
        let mut examples = Examples {
            observation: reserved(rows.saturating_mul(width))?,
            action_mask: reserved(rows.saturating_mul(G::ACTIONS))?,
            policy: reserved(rows.saturating_mul(G::ACTIONS))?,
            result: reserved(rows)?,
            value: reserved(rows)?,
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
            let is_row = !episode.is_skipped(self.done);
            if is_row {
                observe(&episode.start, new_row(&mut examples.observation, width, T::from(0)));
                examples.add(episode, self.done);
            }
            if let Err(why) = episode.start.apply(action) {
                let why = setting!("episode {}, action {action}: {why}", episode.id);
                self.drop_first();
                return Err(why);
            }
            (self.done, self.pending) = (self.done + 1, self.pending - usize::from(is_row));
        }
        Ok(examples)
    }

    fn drop_first(&mut self) {
        self.pending -= self.episodes.pop_front().map_or(0, |first| first.rows_from(self.done));
        self.done = 0;
    }
}

impl<G: Playable> ExampleQueue<G> {
    /// As [`take`](Self::take), with [packed](Playable::observe_packed) observations.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn take_packed(&mut self, most: usize) -> Result<Examples<u8>, Error> {
        self.take_as(most, G::PACKED_LEN, G::observe_packed)
    }
}

impl<G: Observe> Default for ExampleQueue<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Examples<T> {
    /// Adds all but the observation of the episode's action at this place, to which its `start` has moved on.
    fn add<G: Observe>(&mut self, episode: &Episode<G>, place: usize) {
        let (game, action) = (&episode.start, episode.actions[place]);
        game.action_mask(new_row(&mut self.action_mask, G::ACTIONS, false));
        let policy = new_row(&mut self.policy, G::ACTIONS, 0.0);
        match episode.policies.get(place * G::ACTIONS..(place + 1) * G::ACTIONS) {
            Some(shares) => policy.copy_from_slice(shares),
            None => policy.iter_mut().skip(action).take(1).for_each(|share| *share = 1.0),
        }
        let result = match episode.verdict {
            Some(Verdict::Win(winner)) if winner == game.player() => 1.0,
            Some(Verdict::Win(_)) => -1.0,
            _ => 0.0,
        };
        self.result.push(result);
        self.value.push(episode.values.get(place).copied().unwrap_or(result));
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
