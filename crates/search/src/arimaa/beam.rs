//! Finds the likeliest of a position's thousands of turns, step by step.
//!
//! Each board that one, two or three steps leave is judged as if the turn ended there, and only the
//! best few are given another step, push or pull. Three kinds of turn look bad halfway, so they are
//! added whatever their parts score: captures, defences against a goal, and one piece's journey.

use std::collections::BinaryHeap;

use trapline_core::arimaa::{Bitboard, Position, Role, Step};

use super::quiescence::LISTING_COST;
use super::searcher::Searcher;
use super::steps::{MAX_STEPS, Partial, Steps};
use super::{captures, goals};
use crate::score::{self, INFINITE};
use crate::{Evaluate, MAX_EVALUATION};

/// A threatened side starts from this many of its shortest defences for each unit of width.
const DEFENCES_PER_WIDTH: usize = 8;
/// A narrower beam looks for no long defences where there is a short one.
const WIDTH_FOR_ALL_DEFENCES: usize = 14;
/// A narrower beam follows the journeys of the horses and stronger pieces alone.
const WIDTH_FOR_ALL_JOURNEYS: usize = 8;
/// A power of two, well above the number of boards that the widest beam meets.
const SEEN_SLOTS: usize = 1 << 14;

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
    /// The square of the piece that has taken all the steps, if its journey is followed.
    traveller: Bitboard,
}

/// An entry's score above its index, so that the greatest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32, u32);

/// The working memory, which is used again and again.
#[derive(Default)]
pub(super) struct Beam {
    entries: Vec<Entry>,
    /// By the steps taken, the entries that have had only a glance, which never underrates one.
    glanced: [Vec<Ranked>; MAX_STEPS + 1],
    /// The entries that have been through quiescence.
    settled: Vec<Ranked>,
    /// Part of the key of each board that has been met. A later one may take its slot.
    seen: Vec<u32>,
    /// It changes what `seen` holds for a key, which is quicker than clearing that.
    round: u32,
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
        let (mut beam, enough) = (std::mem::take(&mut self.beam), enough.min(MAX_EVALUATION + 1));
        let is_complete = self.seed(&mut beam, ply, width, wanted);
        for taken in 0..=MAX_STEPS {
            let first = beam.settled.len();
            let count = if taken == MAX_STEPS || is_complete { wanted } else { width };
            if self.settle_best(&mut beam, ply, taken, count, enough) || self.context.is_stopped() {
                break;
            } else if taken < MAX_STEPS && !is_complete {
                self.extend_level(&mut beam, ply, taken, first, width);
            }
        }
        beam.settled.sort_unstable_by(|a, b| b.cmp(a));
        let choice = |&Ranked(score, index): &Ranked| Choice {
            steps: beam.entries[index as usize].partial.steps,
            score,
        };
        let turns = beam.settled.iter().take(wanted).map(choice).collect();
        self.beam = beam;
        Choices { turns, is_complete }
    }

    /// Starts the beam with the captures or the defences. Returns whether these are all that matter.
    fn seed(&mut self, beam: &mut Beam, ply: usize, width: usize, wanted: usize) -> bool {
        let start = Partial::new(&self.frames[ply].position);
        beam.restart(&start);
        if goals::is_threatened(&start.position) {
            let most = (DEFENCES_PER_WIDTH * width).max(wanted + 1);
            let mut defences: Vec<_> = goals::short_defences(&start.position).take(most).collect();
            let lists_all =
                defences.is_empty() || width >= WIDTH_FOR_ALL_DEFENCES && defences.len() < most;
            if lists_all {
                self.context.spend(LISTING_COST);
                defences = goals::defences(&start.position, most);
            }
            for steps in &defences {
                self.add(
                    beam,
                    ply,
                    steps.iter().fold(start, |partial, step| partial.then(step)),
                    Bitboard::EMPTY,
                );
            }
            if lists_all && defences.len() <= wanted {
                return true;
            }
        }
        captures::for_each(&start.position, |capture| {
            self.add(beam, ply, *capture, Bitboard::EMPTY)
        });
        false
    }

    /// Puts the entries of `taken` steps through quiescence from the most hopeful, until the best
    /// `count` are known. These end up first of the level's settled entries. Returns whether one
    /// scored `enough`.
    fn settle_best(
        &mut self,
        beam: &mut Beam,
        ply: usize,
        taken: usize,
        count: usize,
        enough: i32,
    ) -> bool {
        let first = beam.settled.len();
        let mut hopeful = BinaryHeap::from(std::mem::take(&mut beam.glanced[taken]));
        let mut is_enough = false;
        while let Some(&Ranked(hope, index)) = hopeful.peek() {
            let to_beat = beam.settled.get(first + count - 1).map_or(-INFINITE, |last| last.0);
            if hope <= to_beat || is_enough || self.context.is_stopped() {
                break;
            }
            hopeful.pop();
            let after = beam.entries[index as usize].partial.ended();
            let score = if score::is_decided(hope) {
                hope
            } else {
                self.settle(ply, &after, to_beat, INFINITE)
            };
            let place = first + beam.settled[first..].partition_point(|known| known.0 >= score);
            beam.settled.insert(place, Ranked(score, index));
            is_enough = score >= enough;
        }
        beam.glanced[taken] = hopeful.into_vec();
        is_enough
    }

    /// Gives one more unit to the best entries of `taken` steps, and to the travellers among the rest.
    fn extend_level(
        &mut self,
        beam: &mut Beam,
        ply: usize,
        taken: usize,
        first: usize,
        width: usize,
    ) {
        if taken == 0 {
            return self.extend(beam, ply, 0, Bitboard::FULL, width);
        }
        for place in first..beam.settled.len() {
            let index = beam.settled[place].1 as usize;
            let movers =
                if place - first < width { Bitboard::FULL } else { beam.entries[index].traveller };
            self.extend(beam, ply, index, movers, width);
        }
        for place in 0..beam.glanced[taken].len() {
            let index = beam.glanced[taken][place].1 as usize;
            self.extend(beam, ply, index, beam.entries[index].traveller, width);
        }
        beam.settled.truncate(first + width);
    }

    /// Adds each single step, push and pull that a piece on `movers` has after an entry.
    #[inline]
    fn extend(
        &mut self,
        beam: &mut Beam,
        ply: usize,
        index: usize,
        movers: Bitboard,
        width: usize,
    ) {
        if movers.is_empty() {
            return;
        }
        let Entry { partial, traveller } = beam.entries[index];
        let position = partial.position;
        let weakest = if width < WIDTH_FOR_ALL_JOURNEYS { Role::Horse } else { Role::Cat };
        let journey = |step: Step| {
            let sets_out = index == 0 && step.piece().role >= weakest;
            if sets_out || traveller.contains(step.from()) {
                step.to().bitboard()
            } else {
                Bitboard::EMPTY
            }
        };
        self.stand_on(ply, &partial.ended());
        for step in position.single_steps() {
            if movers.contains(step.from()) {
                self.add(beam, ply, partial.then(step), journey(step));
            }
        }
        if partial.steps.len() + 2 <= MAX_STEPS {
            position.for_each_push_or_pull(movers.neighbors(), |steps| {
                let own = steps[usize::from(steps[0].piece().side != position.side_to_move())];
                if movers.contains(own.from()) {
                    self.add(beam, ply, partial.then_both(steps), journey(own));
                }
            });
        }
    }

    #[inline]
    fn add(&mut self, beam: &mut Beam, ply: usize, partial: Partial, traveller: Bitboard) {
        let after = partial.ended();
        let key = after.key();
        let is_change = after.board() != self.frames[ply].position.board();
        if beam.is_new(key) && is_change && !self.is_third_time(key) {
            let ranked = Ranked(self.glance(ply, &after), beam.entries.len() as u32);
            beam.glanced[partial.steps.len()].push(ranked);
            beam.entries.push(Entry { partial, traveller });
        }
    }
}

impl Beam {
    fn restart(&mut self, start: &Partial) {
        self.entries.clear();
        self.glanced.iter_mut().for_each(Vec::clear);
        self.settled.clear();
        self.seen.resize(SEEN_SLOTS, 0);
        self.round = self.round.wrapping_add(1);
        self.entries.push(Entry { partial: *start, traveller: Bitboard::EMPTY });
    }

    #[inline]
    fn is_new(&mut self, key: u64) -> bool {
        let check = ((key >> 32) as u32).wrapping_add(self.round);
        std::mem::replace(&mut self.seen[key as usize % SEEN_SLOTS], check) != check
    }
}
