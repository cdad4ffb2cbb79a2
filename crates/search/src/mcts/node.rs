//! One position of a tree, and what its children tell of it.

use std::ops::Range;

use trapline_core::{Player, Verdict};

/// An action that has not been tried is taken to be this much worse than its node.
const FIRST_PLAY_REDUCTION: f32 = 0.1;

/// Values are the first player's throughout, since one player may act several times running.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The action that leads here, and its share of the parent's prior.
    pub(super) action: u16,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// The simulations through here whose leaves wait for a prediction.
    pub(super) waiting: u8,
    pub(super) mean: f32,
    /// The value that was predicted here, in units of `1 / i16::MAX`, which fit in the padding.
    pub(super) predicted: i16,
    /// Where the children stand in the tree, with room for the next power of two of them.
    pub(super) first: u32,
    pub(super) count: u16,
    /// Where the actions stand that have no node yet. No child has a lower prior than they do, except
    /// at the root, which has no such actions.
    pub(super) first_untried: u32,
    pub(super) untried: u16,
    /// Who acts here, once it is expanded.
    pub(super) player: Player,
    pub(super) proof: Option<Proof>,
}

/// The result of best play, and within how many actions it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    pub(super) verdict: Verdict,
    pub(super) distance: u8,
}

/// Turns the first player's value into this player's, or back.
#[inline]
pub(super) fn sign(player: Player) -> f32 {
    if player == Player::First { 1.0 } else { -1.0 }
}

#[inline]
pub(super) fn value_of(verdict: Verdict) -> f32 {
    if let Verdict::Win(winner) = verdict { sign(winner) } else { 0.0 }
}

impl Node {
    pub(super) const fn new(action: u16, prior: f32) -> Self {
        Self {
            action,
            prior,
            visits: 0,
            waiting: 0,
            mean: 0.0,
            predicted: 0,
            first: 0,
            count: 0,
            first_untried: 0,
            untried: 0,
            player: Player::First,
            proof: None,
        }
    }

    #[inline]
    pub(super) const fn is_expanded(&self) -> bool {
        self.count > 0 || self.untried > 0
    }

    #[inline]
    pub(super) const fn children(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.count as usize
    }

    #[inline]
    pub(super) const fn untried(&self) -> Range<usize> {
        self.first_untried as usize..self.first_untried as usize + self.untried as usize
    }

    #[inline]
    pub(super) fn value(&self) -> f32 {
        self.proof.map_or(self.mean, |proof| value_of(proof.verdict))
    }

    #[inline]
    pub(super) fn is_lost_for(&self, player: Player) -> bool {
        matches!(self.proof, Some(Proof { verdict: Verdict::Win(winner), .. }) if winner != player)
    }

    #[inline]
    pub(super) fn visit(&mut self, value: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (value - self.mean) / self.visits as f32;
    }

    /// What was predicted here, for the player who acts.
    #[inline]
    pub(super) fn prediction(&self) -> f32 {
        f32::from(self.predicted) / f32::from(i16::MAX)
    }

    #[inline]
    pub(super) fn tries(&self) -> f32 {
        self.visits as f32 + f32::from(self.waiting)
    }

    /// The place among `children` of the one to try next, by PUCT, unless an untried action may score
    /// higher. A simulation that waits counts as lost, so that the next one looks elsewhere.
    #[inline]
    pub(super) fn select_child(&self, children: &[Self], exploration: f32) -> Option<usize> {
        let (sign, reach) = (sign(self.player), exploration * self.tries().sqrt());
        let first_play_value = sign * self.mean - FIRST_PLAY_REDUCTION;
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (place, child) in children.iter().enumerate() {
            let puct = if child.is_lost_for(self.player) {
                continue;
            } else if child.waiting > 0 {
                let total = sign * child.value() * child.visits as f32 - f32::from(child.waiting);
                total / child.tries() + reach * child.prior / (child.tries() + 1.0)
            } else if child.visits == 0 && child.proof.is_none() {
                first_play_value + reach * child.prior
            } else {
                sign * child.value() + reach * child.prior / (child.visits as f32 + 1.0)
            };
            if puct > highest {
                (best, highest) = (place, puct);
            }
        }
        let may_be_outdone =
            self.untried > 0 && first_play_value + reach * children.last()?.prior > highest;
        (!may_be_outdone).then_some(best)
    }

    /// The child that proves this node's result, if one does: the quickest win or, once all are
    /// proven, a draw or else the slowest loss.
    pub(super) fn proving_child<'a>(&self, children: &'a [Self]) -> Option<&'a Self> {
        const WON: u8 = 3;
        const OPEN: u8 = 2;
        let merit = |child: &&Self| match child.proof {
            Some(Proof { verdict: Verdict::Win(winner), distance }) if winner == self.player => {
                (WON, u8::MAX - distance)
            }
            None => (OPEN, 0),
            Some(Proof { verdict: Verdict::Draw, .. }) => (1, 0),
            Some(Proof { distance, .. }) => (0, distance),
        };
        let is_final = |best: &&Self| match merit(best).0 {
            WON => true,
            OPEN => false,
            _ => self.untried == 0,
        };
        children.iter().max_by_key(merit).filter(is_final)
    }
}
