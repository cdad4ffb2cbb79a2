//! Finds the likeliest of a position's thousands of turns, step by step.
//!
//! The [policy](super::policy) proposes what may follow each board, and the likeliest boards of each
//! length go on. From three steps up, each is also evaluated as if the turn ended there. Captures
//! and defences against a goal are added whatever the policy thinks of them.

mod growth;
mod ranking;

use arrayvec::ArrayVec;
use trapline_core::arimaa::{Move, Position};

use super::searcher::Searcher;
use super::steps::{MAX_STEPS, Partial, Seen, Steps, Unit};
use crate::score::NEARLY_WON;
use crate::{Evaluate, MAX_EVALUATION};

/// A turn with its score after quiescence.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) steps: Steps,
    pub(super) score: i32,
}

#[derive(Clone, Default)]
pub(super) struct Choices {
    /// From the best.
    pub(super) turns: Vec<Choice>,
    /// Whether every other turn allows a goal.
    pub(super) is_complete: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    partial: Partial,
    /// The logarithm of the chance that the policy gives its steps.
    likelihood: i32,
    /// How many of the beam's refutations have been tried on it, and what they took off its score.
    tried: usize,
    discount: i32,
}

/// A step, push or pull that may follow an entry.
#[derive(Clone, Copy)]
struct Proposal {
    parent: u32,
    unit: Unit,
    likelihood: i32,
}

/// An entry's score above its index, so that the greatest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32, u32);

/// The working memory, which is used again and again.
#[derive(Default)]
pub(super) struct Beam {
    /// The node whose turns are built, and about how many entries of each length go on.
    ply: usize,
    width: usize,
    /// Whether the opponent threatens a goal.
    must_defend: bool,
    entries: Vec<Entry>,
    /// By the steps taken, the entries that have had only a glance, which seldom underrates one.
    glanced: [Vec<Ranked>; MAX_STEPS + 1],
    /// The entries that have been through quiescence.
    settled: Vec<Ranked>,
    /// Captures that have refuted an entry, each with what it is expected to cost another.
    refutations: ArrayVec<(Move, i32), 4>,
    /// The entries of the current length that have had no glance, each with a guess at its score.
    unseen: Vec<Ranked>,
    proposals: Vec<Proposal>,
    /// By the steps that they would take, the proposals that have not been looked at.
    proposed: [Vec<Ranked>; MAX_STEPS + 1],
    /// Room for what the policy says of one entry.
    rated: Vec<(Unit, i32)>,
    seen: Seen,
}

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// The best turns that a beam of this width finds from the node at `ply`, at most `wanted`. It
    /// stops at the first that wins, or scores `enough`.
    pub(super) fn explore(
        &mut self,
        ply: usize,
        width: usize,
        wanted: usize,
        enough: i32,
    ) -> Choices {
        let enough = enough.min(if ply == 0 { MAX_EVALUATION + 1 } else { NEARLY_WON });
        let mut beam = self.beam.take().unwrap_or_default();
        beam.restart(&self.frames[ply].position, ply, width);
        let is_complete = self.seed(&mut beam, wanted);
        for taken in 0..=MAX_STEPS {
            self.glance_at_level(&mut beam, taken);
            let first = beam.settled.len();
            let count = if taken == MAX_STEPS || is_complete { wanted } else { 1 };
            if self.settle_best(&mut beam, taken, count, enough) || self.context.is_stopped() {
                break;
            } else if taken < MAX_STEPS && !is_complete {
                self.extend_level(&mut beam, taken, first);
            }
        }
        beam.settled.sort_unstable_by(|a, b| b.cmp(a));
        let choice = |&Ranked(score, index): &Ranked| Choice {
            steps: beam.entries[index as usize].partial.steps,
            score,
        };
        let turns = beam.settled.iter().take(wanted).map(choice).collect();
        self.beam = Some(beam);
        Choices { turns, is_complete }
    }
}

impl Beam {
    fn restart(&mut self, position: &Position, ply: usize, width: usize) {
        (self.ply, self.width) = (ply, width);
        self.must_defend = position.faces_goal_threat();
        self.entries.clear();
        self.glanced.iter_mut().for_each(Vec::clear);
        self.settled.clear();
        self.refutations.clear();
        self.proposals.clear();
        self.unseen.clear();
        self.proposed.iter_mut().for_each(Vec::clear);
        self.seen.clear();
        self.push(Partial::new(position), 0);
    }

    #[inline]
    fn push(&mut self, partial: Partial, likelihood: i32) -> u32 {
        self.entries.push(Entry { partial, likelihood, tried: 0, discount: 0 });
        self.entries.len() as u32 - 1
    }
}
