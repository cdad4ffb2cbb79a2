//! Lists the distinct turns of a position.
//!
//! The search is breadth first by steps used, with a push or pull as one unit of two steps, so each
//! board is first met by a shortest way. Only paths are stored: boards are cheaper to make again.
//!
//! Most other ways to a board are never generated. Where a single step could as well have come
//! before the unit that was just played, it is skipped if that unit is a push or pull, or a step
//! from a higher square. No board is lost: of all its shortest ways, take one whose last unit is
//! greatest in that order. Were that unit skipped, swapping the two would give a greater one.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;

use super::distinct::Distinct;
use super::quad::{Quad, Simd};
use super::step::{MAX_STEPS, Mailbox, Path, Played};
use super::{Bitboard, Board, Position, Side, Step, trap};
use crate::Direction;
use crate::cpu::{Cpu, dispatch};

/// Room is made for this many new paths for each one of the level before. Real positions need
/// about six; where there are more, the list grows.
const PATHS_PER_PARENT: usize = 7;

/// Which paths a search goes on from. It must keep every path that could lead to a wanted board. The
/// search then finds those boards by the same paths, and in the same order, as a whole search does.
pub(super) trait Scope: Copy {
    /// Whether a single step may follow `path`, which has `taken` steps from `start`.
    fn may_step(self, start: &Board, path: Path, taken: usize) -> bool;

    /// The enemies that may be pushed or pulled on `board`, which `path` has led to.
    fn victims(self, board: &Board, path: Path, taken: usize) -> Bitboard;
}

#[derive(Clone, Copy)]
struct Everything;

impl Scope for Everything {
    #[inline(always)]
    fn may_step(self, _start: &Board, _path: Path, _taken: usize) -> bool {
        true
    }

    #[inline(always)]
    fn victims(self, _board: &Board, _path: Path, _taken: usize) -> Bitboard {
        Bitboard::FULL
    }
}

/// The working memory of the search, which can be used again.
#[derive(Default)]
pub(super) struct Generator(Distinct);

/// Where in the list the paths of one length are, by their last unit.
#[derive(Clone, Default)]
struct Level {
    by_step: Range<usize>,
    by_push_or_pull: Range<usize>,
}

impl Generator {
    /// A shortest way to each board that the side to move can leave.
    pub(super) fn generate(&mut self, position: &Position) -> &[Path] {
        self.generate_on(Cpu::detect(), position, Everything);
        &self.0.paths()[1..]
    }

    /// The same as a list of its own.
    pub(super) fn list(position: &Position) -> Vec<Path> {
        Self::list_within(position, Everything)
    }

    /// The same for the boards that a scope wants, and some others.
    pub(super) fn list_within(position: &Position, scope: impl Scope) -> Vec<Path> {
        let mut generator = Self::take_spare();
        generator.generate_on(Cpu::detect(), position, scope);
        let paths = generator.0.paths()[1..].to_vec();
        generator.keep_as_spare();
        paths
    }

    fn generate_on(&mut self, cpu: Cpu, position: &Position, scope: impl Scope) {
        self.0.reset();
        let pieces = &Mailbox::new(&position.board);
        let (mut before_last, mut last) =
            (Level::default(), Level { by_step: 0..1, by_push_or_pull: 1..1 });
        for taken in 0..MAX_STEPS {
            let (found, levels) = (&mut self.0, [&before_last, &last]);
            let next = dispatch!(cpu, |simd| Search {
                simd,
                scope,
                start: position.board,
                pieces,
                side: position.side,
                found
            }
            .next_level(taken, levels));
            before_last = core::mem::replace(&mut last, next);
        }
    }
}

/// Each thread keeps one. Fresh memory from the system would cost a fifth of the time.
#[cfg(feature = "std")]
impl Generator {
    /// After more paths than this, which take about 3 MB, the memory is given back.
    const MOST_KEPT: usize = 80_000;

    fn take_spare() -> Self {
        SPARE.try_with(core::cell::Cell::take).unwrap_or_default()
    }

    fn keep_as_spare(self) {
        if self.0.paths().len() <= Self::MOST_KEPT {
            let _ = SPARE.try_with(|spare| spare.set(self));
        }
    }
}

#[cfg(feature = "std")]
std::thread_local!(static SPARE: core::cell::Cell<Generator> = core::cell::Cell::default());

#[cfg(not(feature = "std"))]
impl Generator {
    fn take_spare() -> Self {
        Self::default()
    }

    fn keep_as_spare(self) {}
}

struct Search<'a, S, W> {
    simd: S,
    scope: W,
    start: Board,
    pieces: &'a Mailbox,
    side: Side,
    found: &'a mut Distinct,
}

/// The single steps that the mover has on a board.
struct Choices<S: Simd> {
    board: Board,
    dominated: Bitboard,
    /// For each direction, the pieces that can step that way and capture nothing.
    quiet: S::Quad,
    /// Those whose step loses a piece on a trap.
    losing: S::Quad,
}

impl<S: Simd, W: Scope> Search<'_, S, W> {
    /// Adds the paths of `taken + 1` steps, given the two levels before them.
    #[inline(always)]
    fn next_level(mut self, taken: usize, [before_last, last]: [&Level; 2]) -> Level {
        let first = self.found.paths().len();
        self.found.reserve(PATHS_PER_PARENT * (first - last.by_step.start) + 64);
        if taken == 0 {
            self.add_steps(0, 0, &self.choices(self.start));
        } else {
            self.extend_by_step::<1>(taken, last.by_step.clone());
            self.extend_by_step::<2>(taken, last.by_push_or_pull.clone());
        }
        let middle = self.found.paths().len();

        for index in before_last.by_step.start..before_last.by_push_or_pull.end {
            let path = self.found.paths()[index];
            let board = self.start.after(path);
            let victims = self.scope.victims(&board, path, taken - 1);
            let contacts = board.contacts(self.simd, self.side);
            board.any_push_or_pull(
                &contacts,
                victims,
                #[inline(always)]
                |[first, second]| {
                    let mut board = board;
                    self.found.push(index, taken - 1, [board.make(first), board.make(second)]);
                    false
                },
            );
        }
        let middle = self.found.retain(middle, taken + 1 < MAX_STEPS);
        Level { by_step: first..middle, by_push_or_pull: middle..self.found.paths().len() }
    }

    /// Adds a single step to each of some paths of `taken` steps, whose last unit has `UNIT` steps.
    #[inline(always)]
    fn extend_by_step<const UNIT: usize>(&mut self, taken: usize, among: Range<usize>) {
        let simd = self.simd;
        // Paths that differ only in their last unit stand together.
        let (mut shared, mut parent) = (Path::EMPTY, self.choices(self.start));
        // The choices of several paths are worked out before any is listed. That work has no branch to
        // mispredict, so it overlaps.
        let mut waiting = ArrayVec::<_, 16>::new();
        for index in among {
            let path = self.found.paths()[index];
            if !self.scope.may_step(&self.start, path, taken) {
                continue;
            }
            let (prefix, unit) = path.split_at(taken - UNIT);
            if prefix != shared {
                (shared, parent) = (prefix, self.choices(self.start.after(prefix)));
            }

            let captures = Bitboard::full_if(unit.captures_any());
            let mut board = parent.board;
            let (mut could_go_first, mut near) = (Bitboard::FULL, Bitboard::EMPTY);
            let mut undoing = simd.splat(Bitboard::EMPTY);
            for step in unit.take(UNIT).map(Played::step) {
                board.make(step);
                let from = step.from().bitboard();
                near |= trap::sharing_a_trap(step);
                // Had a supporter left first, the mover might have been frozen.
                could_go_first &= !(from & parent.dominated).neighbors();
                if UNIT == 1 {
                    could_go_first &= Bitboard(from.0 - 1);
                    undoing =
                        simd.splat(from).behind() & simd.splat(step.to().bitboard() & !captures);
                }
            }
            // Near the same trap, the order matters only if either of the two captures.
            let commuting = (parent.quiet & simd.splat(could_go_first & !(near & captures)))
                | (parent.losing & simd.splat(could_go_first & !near));
            let (all, kept) = (self.choices(board), !(commuting | undoing));
            waiting.push((
                index,
                Choices { quiet: all.quiet & kept, losing: all.losing & kept, ..all },
            ));
            if waiting.is_full() {
                for (parent, choices) in &waiting {
                    self.add_steps(*parent, taken, choices);
                }
                waiting.clear();
            }
        }
        for (parent, choices) in &waiting {
            self.add_steps(*parent, taken, choices);
        }
    }

    #[inline(always)]
    fn choices(&self, board: Board) -> Choices<S> {
        let contacts = board.contacts(self.simd, self.side);
        let steps = board.single_steps(self.simd, self.side, contacts.free);
        let losing = steps & trap::losing_steps(self.simd, board.by_side(self.side));
        Choices { board, dominated: contacts.dominated.lanes()[0], quiet: steps ^ losing, losing }
    }

    /// Adds the path at `parent`, which has `taken` steps, with each of the choices after it.
    #[inline(always)]
    fn add_steps(&mut self, parent: usize, taken: usize, choices: &Choices<S>) {
        let board = choices.board;
        let step = |from, direction| Step::of_piece_on(&board, from, direction);
        self.found.extend(parent, taken, self.pieces, choices.quiet.lanes());
        let losing = choices.losing;
        if !losing.spread().lanes()[0].is_empty() {
            for (direction, losing) in Direction::ALL.into_iter().zip(losing.lanes()) {
                for from in losing {
                    let played = { board }.make(step(from, direction));
                    self.found.push(parent, taken, [played]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpu, Everything, Generator, Position};

    #[test]
    fn the_portable_path_lists_the_same_turns_in_the_same_order() {
        let busy: Position =
            "s [r..rr..r.rDcddcrR..E.......e.r.....hCm..RH.M..R..RCD.RR.....RR..]".parse().unwrap();
        let [portable, detected] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
            let mut generator = Generator::default();
            generator.generate_on(cpu, &busy, Everything);
            generator.0.paths().to_vec()
        });
        assert!(portable.len() > 1000 && portable == detected);
    }
}
