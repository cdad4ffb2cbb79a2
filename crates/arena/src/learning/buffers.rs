use trapline_core::Play;

use crate::Error;
use crate::error::setting;

/// Where a [step](super::VecEnv::step) writes, with a row for each game. Where a game has ended, the first three are of the
/// new one.
#[derive(Debug)]
pub struct StepBuffers<'a, T> {
    /// The planes.
    pub observation: &'a mut [T],
    /// Whether each action is legal.
    pub action_mask: &'a mut [bool],
    /// Who acts next: 0 for the first player, 1 for the second.
    pub player: &'a mut [i64],
    /// The first player's reward, then the second's: 1 for a win, -1 for a loss, and otherwise 0.
    pub rewards: &'a mut [f32],
    /// Whether the rules ended the game.
    pub terminated: &'a mut [bool],
    /// Whether the limit on moves did.
    pub truncated: &'a mut [bool],
}

impl<'a, T> StepBuffers<'a, T> {
    pub(super) fn check<G: Play>(&self, games: usize, width: usize) -> Result<(), Error> {
        let lengths = [
            ("observation", self.observation.len(), width),
            ("action_mask", self.action_mask.len(), G::ACTIONS),
            ("player", self.player.len(), 1),
            ("rewards", self.rewards.len(), 2),
            ("terminated", self.terminated.len(), 1),
            ("truncated", self.truncated.len(), 1),
        ];
        let wrong = lengths.into_iter().find(|&(_, length, width)| length != games * width);
        wrong.map_or(Ok(()), |(name, length, width)| {
            Err(setting!("{name} must have {} values, not {length}", games * width))
        })
    }

    /// Takes off the rows of the first so many games, whose observations have `width` values.
    #[inline]
    pub(super) fn split_off<G: Play>(&mut self, games: usize, width: usize) -> Self {
        fn front<'a, V>(values: &mut &'a mut [V], length: usize) -> &'a mut [V] {
            values.split_off_mut(..length).unwrap_or_default()
        }
        Self {
            observation: front(&mut self.observation, games * width),
            action_mask: front(&mut self.action_mask, games * G::ACTIONS),
            player: front(&mut self.player, games),
            rewards: front(&mut self.rewards, games * 2),
            terminated: front(&mut self.terminated, games),
            truncated: front(&mut self.truncated, games),
        }
    }
}
