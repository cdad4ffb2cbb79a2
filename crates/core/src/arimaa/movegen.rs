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

use super::distinct::Distinct;
use super::quad::{Quad, Simd};
use super::step::{MAX_STEPS, Path, Played};
use super::{Bitboard, Board, Piece, Position, Side, Step, trap};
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
    /// Replaces `paths` with a shortest way to each board that the side to move can leave.
    pub(super) fn generate(&mut self, position: &Position, paths: &mut Vec<Path>) {
        self.generate_within(position, Everything, paths);
    }

    /// The same for the boards that a scope wants, and some others.
    pub(super) fn generate_within(
        &mut self,
        position: &Position,
        scope: impl Scope,
        paths: &mut Vec<Path>,
    ) {
        self.generate_on(Cpu::detect(), position, scope, paths);
    }

    fn generate_on(
        &mut self,
        cpu: Cpu,
        position: &Position,
        scope: impl Scope,
        paths: &mut Vec<Path>,
    ) {
        // The empty path stands first, so that any way back to the start counts as a duplicate.
        paths.clear();
        paths.push(Path::EMPTY);
        self.0.clear();
        let (mut before_last, mut last) =
            (Level::default(), Level { by_step: 0..1, by_push_or_pull: 1..1 });
        for taken in 0..MAX_STEPS {
            let (distinct, levels, paths) = (&mut self.0, [&before_last, &last], &mut *paths);
            let next = dispatch!(cpu, |simd| Search {
                simd,
                scope,
                start: position.board,
                side: position.side,
                paths
            }
            .next_level(taken, levels, distinct));
            before_last = core::mem::replace(&mut last, next);
        }
        paths.remove(0);
    }
}

struct Search<'a, S, W> {
    simd: S,
    scope: W,
    start: Board,
    side: Side,
    paths: &'a mut Vec<Path>,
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
    fn next_level(
        mut self,
        taken: usize,
        [before_last, last]: [&Level; 2],
        distinct: &mut Distinct,
    ) -> Level {
        let first = self.paths.len();
        self.paths.reserve(PATHS_PER_PARENT * (first - last.by_step.start) + 64);
        if taken == 0 {
            self.add_steps(
                Path::EMPTY,
                0,
                &self.choices(self.start),
                self.simd.splat(Bitboard::EMPTY),
            );
        } else {
            self.extend_by_step::<1>(taken, last.by_step.clone());
            self.extend_by_step::<2>(taken, last.by_push_or_pull.clone());
        }
        distinct.retain_new(self.paths, first);
        let middle = self.paths.len();

        for index in before_last.by_step.start..before_last.by_push_or_pull.end {
            let path = self.paths[index];
            let board = self.start.after(path);
            let victims = self.scope.victims(&board, path, taken - 1);
            let contacts = board.contacts(self.simd, self.side);
            board.any_push_or_pull(&contacts, victims, |[first, second]| {
                let mut board = board;
                let half = path.with_step_at(taken - 1, board.make(first));
                self.paths.push(half.with_step_at(taken, board.make(second)));
                false
            });
        }
        distinct.retain_new(self.paths, middle);
        Level { by_step: first..middle, by_push_or_pull: middle..self.paths.len() }
    }

    /// Adds a single step to each of some paths of `taken` steps, whose last unit has `UNIT` steps.
    #[inline(always)]
    fn extend_by_step<const UNIT: usize>(&mut self, taken: usize, among: Range<usize>) {
        let simd = self.simd;
        // Paths that differ only in their last unit stand together.
        let (mut shared, mut parent) = (Path::EMPTY, self.choices(self.start));
        for index in among {
            let path = self.paths[index];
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
            self.add_steps(path, taken, &self.choices(board), commuting | undoing);
        }
    }

    #[inline(always)]
    fn choices(&self, board: Board) -> Choices<S> {
        let contacts = board.contacts(self.simd, self.side);
        let steps = board.single_steps(self.simd, self.side, contacts.free);
        let losing = steps & trap::losing_steps(self.simd, board.by_side(self.side));
        Choices { board, dominated: contacts.dominated.lanes()[0], quiet: steps ^ losing, losing }
    }

    /// Adds `path`, which has `taken` steps, with each of the choices after it that is not in
    /// `skip`.
    #[inline(always)]
    fn add_steps(&mut self, path: Path, taken: usize, choices: &Choices<S>, skip: S::Quad) {
        let (board, side) = (choices.board, self.side);
        let step = |from, direction| {
            Step::on_board(Piece::new(side, board.role_on(from)), from, direction)
        };
        let quiet = (choices.quiet & !skip).lanes();
        for direction in Direction::ALL {
            for from in quiet[direction as usize] {
                self.paths.push(path.with_step_at(taken, Played::new(step(from, direction), None)));
            }
        }
        let losing = choices.losing & !skip;
        if !losing.spread().lanes()[0].is_empty() {
            for (direction, losing) in Direction::ALL.into_iter().zip(losing.lanes()) {
                for from in losing {
                    self.paths
                        .push(path.with_step_at(taken, { board }.make(step(from, direction))));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpu, Everything, Generator, Position, Vec};

    #[test]
    fn the_portable_path_lists_the_same_turns_in_the_same_order() {
        let busy: Position =
            "s [r..rr..r.rDcddcrR..E.......e.r.....hCm..RH.M..R..RCD.RR.....RR..]".parse().unwrap();
        let [portable, detected] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
            let mut paths = Vec::new();
            Generator::default().generate_on(cpu, &busy, Everything, &mut paths);
            paths
        });
        assert!(portable.len() > 1000 && portable == detected);
    }
}
