//! Which boards a beam looks at.

use std::collections::BinaryHeap;

use trapline_core::arimaa::Position;

use super::{Beam, Proposal, Ranked};
use crate::Evaluate;
use crate::arimaa::defences::{self, LISTING_COST};
use crate::arimaa::policy::BIT;
use crate::arimaa::searcher::Searcher;
use crate::arimaa::steps::{MAX_STEPS, Partial};
use crate::score::{self, loss_at};

/// By the steps taken, how many of the proposed boards are made, and how many of all go on, for
/// each four units of width.
const BOARDS: [usize; MAX_STEPS + 1] = [0, 3, 7, 10, 20];
const EXTENDED: [usize; MAX_STEPS] = [0, 3, 6, 5];
/// After fewer steps than this, the evaluation adds nothing to what the policy says.
const FIRST_EVALUATED: usize = 3;
/// What a doubling of the policy's chance counts for beside a score: that of an entry's steps, and
/// that of the next.
const WORTH_OF_PATH: i32 = 24;
const WORTH_OF_STEP: i32 = 50;
/// Less likely steps are not proposed.
const UNLIKELY: i32 = -10 * BIT;
/// Asking the policy costs as much as this many nodes.
const RATING_COST: usize = 3;
/// A threatened side starts from this many of its shortest defences for each unit of width.
const DEFENCES_PER_WIDTH: usize = 4;
/// A beam this wide lists every defence where they seem to be this few, and so can prove a loss.
const WIDTH_FOR_ALL_DEFENCES: usize = 14;
const FEW_DEFENCES: usize = 4;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// Starts the beam with the captures and the defences. Returns whether these are all that matter.
    pub(super) fn seed(&mut self, beam: &mut Beam, wanted: usize) -> bool {
        let start = beam.entries[0].partial;
        if beam.must_defend {
            let most = (DEFENCES_PER_WIDTH * beam.width).max(wanted + 1);
            self.context.spend(self.defences.search(&start.position, most));
            let found = std::mem::take(&mut self.defences.found);
            let is_wide = beam.width >= WIDTH_FOR_ALL_DEFENCES;
            if is_wide && found.len() <= FEW_DEFENCES || beam.ply == 0 && found.is_empty() {
                self.context.spend(LISTING_COST);
                let all = defences::all(&start.position, most, || self.context.poll());
                for steps in &all {
                    self.add(beam, start.then_all(*steps));
                }
                if all.len() <= wanted {
                    return true;
                }
            }
            found.into_iter().for_each(|defence| self.add(beam, defence));
        }
        Partial::for_each_capture(&start.position, |capture| self.add(beam, capture));
        false
    }

    /// Glances at the likeliest of the boards that have been proposed for `taken` steps.
    pub(super) fn glance_at_level(&mut self, beam: &mut Beam, taken: usize) {
        let mut likeliest = BinaryHeap::from(std::mem::take(&mut beam.proposed[taken]));
        let mut left = beam.width * BOARDS[taken] / 4 + 1;
        // Only the likeliest of the short ones is evaluated, and the others are taken to be as good.
        let (guesses, mut guess) = (taken < FIRST_EVALUATED && !beam.must_defend, None);
        while left > 0
            && let Some(Ranked(_, index)) = likeliest.pop()
        {
            let Proposal { parent, unit, likelihood } = beam.proposals[index as usize];
            let partial = beam.entries[parent as usize].partial.then_unit(unit);
            let Some(index) = self.admit(beam, partial, likelihood) else { continue };
            match guess {
                Some(guess) => beam.unseen.push(Ranked(guess, index)),
                None => guess = Some(self.glance_at(beam, index)).filter(|_| guesses),
            }
            left -= 1;
        }
        beam.proposed[taken] = likeliest.into_vec();
    }

    /// Proposes what may follow the best entries of `taken` steps, which are settled from `first` on.
    pub(super) fn extend_level(&mut self, beam: &mut Beam, taken: usize, first: usize) {
        if taken == 0 {
            return self.propose(beam, 0, 0);
        }
        let mut level = std::mem::take(&mut beam.glanced[taken]);
        level.extend(&beam.settled[first..]);
        level.append(&mut beam.unseen);
        for Ranked(merit, index) in &mut level {
            *merit += beam.entries[*index as usize].likelihood * WORTH_OF_PATH / BIT;
        }
        level.sort_unstable_by(|a, b| b.cmp(a));
        let width = beam.width * EXTENDED[taken] / 4;
        for &Ranked(merit, index) in level.iter().take(width.max(1)) {
            self.propose(beam, index, level[0].0 - merit);
        }
        beam.glanced[taken] = level;
    }

    /// `lag` is how far the entry is behind the best of its length.
    fn propose(&mut self, beam: &mut Beam, parent: u32, lag: i32) {
        let entry = &beam.entries[parent as usize];
        let taken = entry.partial.steps.len();
        if !(0..RATING_COST).all(|_| self.context.may_visit()) {
            return;
        }
        self.policy.rate(&entry.partial, &mut beam.rated);
        for &(unit, likelihood) in beam.rated.iter().filter(|rated| rated.1 >= UNLIKELY) {
            let priority = likelihood * WORTH_OF_STEP - lag * BIT;
            beam.proposed[taken + unit.len()].push(Ranked(priority, beam.proposals.len() as u32));
            let likelihood = entry.likelihood + likelihood;
            beam.proposals.push(Proposal { parent, unit, likelihood });
        }
    }

    /// The entry for a board, unless it is known or forbidden.
    #[inline]
    fn admit(&mut self, beam: &mut Beam, partial: Partial, likelihood: i32) -> Option<u32> {
        let key = partial.ended().key();
        let is_change = partial.position.board() != self.frames[beam.ply].position.board();
        (beam.seen.is_new(key) && is_change && !self.past.is_third_time(key))
            .then(|| beam.push(partial, likelihood))
    }

    /// Adds a board that the policy has had no say in.
    fn add(&mut self, beam: &mut Beam, partial: Partial) {
        if let Some(index) = self.admit(beam, partial, 0) {
            self.glance_at(beam, index);
        }
    }

    #[inline]
    fn glance_at(&mut self, beam: &mut Beam, index: u32) -> i32 {
        let (partial, ply) = (beam.entries[index as usize].partial, beam.ply);
        let after = partial.ended();
        let is_lost = beam.must_defend && after.can_goal();
        let mut hope = if is_lost { loss_at(ply + 2) } else { self.glance(ply, &after) };
        // A glance cannot tell a threat that wins from one that does not.
        if !score::is_decided(hope) && after.faces_goal_threat() && !after.can_goal() {
            hope = self.loss_by_goal(ply + 1, &after, ply == 0).map_or(hope, |loss| -loss);
        }
        beam.glanced[partial.steps.len()].push(Ranked(hope, index));
        hope
    }
}
