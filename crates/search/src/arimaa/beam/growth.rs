//! Which boards a beam looks at.

use trapline_core::arimaa::{Bitboard, Position, Role, Side, Step};

use super::{Beam, Entry, Ranked};
use crate::Evaluate;
use crate::arimaa::defences::{self, LISTING_COST};
use crate::arimaa::searcher::Searcher;
use crate::arimaa::steps::{MAX_STEPS, Partial};
use crate::score::{self, loss_at};

/// A threatened side starts from this many of its shortest defences for each unit of width.
const DEFENCES_PER_WIDTH: usize = 8;
/// A beam this wide lists every defence where they seem to be this few, and so can prove a loss.
const WIDTH_FOR_ALL_DEFENCES: usize = 14;
const FEW_DEFENCES: usize = 4;
/// A narrower beam starts the journeys of the horses and stronger pieces alone.
const WIDTH_FOR_ALL_JOURNEYS: usize = 8;
/// Beyond its width, a beam follows this many journeys, and tries this many first steps later on.
const EXTRA_JOURNEYS: usize = 4;
const EXTRA_PROMISING: usize = 10;
/// Every rabbit is followed that can still reach this rank, counted from 0, in the turn.
const RUNNING_RANK: usize = 5;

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
                    let partial = steps.iter().fold(start, |partial, step| partial.then(step));
                    self.add(beam, partial, Bitboard::EMPTY);
                }
                if all.len() <= wanted {
                    return true;
                }
            }
            found.into_iter().for_each(|defence| self.add(beam, defence, Bitboard::EMPTY));
        }
        Partial::for_each_capture(&start.position, |capture| {
            self.add(beam, capture, Bitboard::EMPTY)
        });
        false
    }

    /// Gives one more unit to the best entries of `taken` steps, and to the travellers among the rest.
    pub(super) fn extend_level(&mut self, beam: &mut Beam, taken: usize, first: usize) {
        if taken == 0 {
            self.extend(beam, 0, Bitboard::FULL);
            return beam.note_promising();
        }
        for place in first..beam.settled.len() {
            let index = beam.settled[place].1 as usize;
            let is_among_best = place - first < beam.width;
            let movers = if is_among_best { Bitboard::FULL } else { beam.entries[index].traveller };
            self.extend(beam, index, movers);
        }
        beam.settled.truncate(first + beam.width);

        let mut others = std::mem::take(&mut beam.glanced[taken]);
        others.retain(|ranked| !beam.entries[ranked.1 as usize].traveller.is_empty());
        others.sort_unstable_by(|a, b| b.cmp(a));
        for (place, &Ranked(_, index)) in others.iter().enumerate() {
            let Entry { partial, traveller, .. } = beam.entries[index as usize];
            let is_rabbit = traveller.intersects(partial.position.board().by_role(Role::Rabbit));
            if is_rabbit || place < beam.width + EXTRA_JOURNEYS {
                self.extend(beam, index as usize, traveller);
            }
        }
        beam.glanced[taken] = others;
    }

    /// Adds what the pieces on `movers` can do next after an entry, and the steps of running rabbits.
    #[inline]
    fn extend(&mut self, beam: &mut Beam, index: usize, movers: Bitboard) {
        let Entry { partial, traveller, .. } = beam.entries[index];
        let (position, spare) = (partial.position, MAX_STEPS - 1 - partial.steps.len());
        let weakest = if beam.width < WIDTH_FOR_ALL_JOURNEYS { Role::Horse } else { Role::Cat };
        let journey = |step: Step| {
            let sets_out = index == 0 && step.piece().role >= weakest || is_run(step, spare);
            let is_followed = sets_out || traveller.contains(step.from());
            if is_followed { step.to().bitboard() } else { Bitboard::EMPTY }
        };
        let squares = |step: Step| step.from().bitboard() | step.to().bitboard();
        let touched = partial.steps.iter().fold(Bitboard::EMPTY, |all, step| all | squares(step));
        let near = touched | touched.neighbors() & position.board().occupied();

        self.stand_on(beam.ply, &partial.ended());
        for step in position.single_steps() {
            let is_likely = near.intersects(squares(step))
                || beam.promising[step.direction() as usize].contains(step.from());
            if is_likely && movers.contains(step.from()) || is_run(step, spare) {
                self.add(beam, partial.then(step), journey(step));
            }
        }
        if spare > 0 {
            position.for_each_push_or_pull(movers.neighbors(), |steps| {
                let own = steps[usize::from(steps[0].piece().side != position.side_to_move())];
                if movers.contains(own.from()) {
                    self.add(beam, partial.then_both(steps), journey(own));
                }
            });
        }
    }

    #[inline]
    fn add(&mut self, beam: &mut Beam, partial: Partial, traveller: Bitboard) {
        let (after, ply) = (partial.ended(), beam.ply);
        let key = after.key();
        let is_change = after.board() != self.frames[ply].position.board();
        if !beam.seen.is_new(key) || !is_change || self.past.is_third_time(key) {
            return;
        }
        let is_lost = beam.must_defend && after.can_goal();
        let mut hope = if is_lost { loss_at(ply + 2) } else { self.glance(ply, &after) };
        // A glance cannot tell a threat that wins from one that does not.
        if !score::is_decided(hope) && after.faces_goal_threat() && !after.can_goal() {
            hope = self.loss_by_goal(ply + 1, &after, ply == 0).map_or(hope, |loss| -loss);
        }
        let index = beam.push(partial, traveller);
        beam.glanced[partial.steps.len()].push(Ranked(hope, index));
    }
}

impl Beam {
    /// Notes the best first steps. A step far from the others is worth much the same later on.
    fn note_promising(&mut self) {
        self.promising = [Bitboard::EMPTY; 4];
        self.glanced[1].sort_unstable_by(|a, b| b.cmp(a));
        for &Ranked(_, index) in self.glanced[1].iter().take(self.width + EXTRA_PROMISING) {
            for step in self.entries[index as usize].partial.steps.iter() {
                self.promising[step.direction() as usize] |= step.from().bitboard();
            }
        }
    }
}

/// Whether a step, with `spare` more to come, may be part of a rabbit's run at the goal.
#[inline]
fn is_run(step: Step, spare: usize) -> bool {
    let is_gold = step.piece().side == Side::Gold;
    let rank = usize::from(if is_gold { step.to().rank() } else { 7 - step.to().rank() });
    let is_sideways = step.to().rank() == step.from().rank();
    step.piece().role == Role::Rabbit && rank + spare >= RUNNING_RANK + usize::from(is_sideways)
}
