//! Lists the distinct turns of a position.
//!
//! The search is breadth first by steps used, with a push or pull as one unit of two steps, so each
//! board is first met by a shortest way. A hash table drops later ways to it. A matching hash is
//! always confirmed on the boards themselves, so the list is exact.
//!
//! Most later ways are never generated. Where a single step could as well have come before the unit
//! that was just played, it is skipped if that unit is a push or pull, or a step from a higher
//! square. No board is lost: of all its shortest ways, take one whose last unit is greatest in that
//! order. Were that unit skipped, swapping the two would give a way with a greater last unit.

use alloc::vec::Vec;

use super::freezing::Contacts;
use super::step::{MAX_STEPS, Path, Played};
use super::{Bitboard, Board, Piece, Position, Side, Square, Step};
use crate::Direction;
use crate::cpu::Cpu;

/// The table is sized for this many new boards for each one already found. Real positions have
/// about four; where there are more, it grows.
const GROWTH_PER_STEP: usize = 5;

/// A board reached with steps to spare.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    path: Path,
    /// The Zobrist hash of what has changed since the start.
    hash: u32,
    /// For each direction, the squares from which a single step need not be tried.
    skip: [Bitboard; 4],
}

/// The working memory of the search, which can be used again.
#[derive(Default)]
pub(super) struct Generator {
    /// The boards that take 0, 1, 2 and 3 steps to reach.
    levels: [Vec<Node>; MAX_STEPS],
    slots: Vec<Slot>,
}

impl Generator {
    /// Replaces `paths` with a shortest way to each board that the side to move can leave.
    pub(super) fn generate(&mut self, position: &Position, paths: &mut Vec<Path>) {
        self.generate_on(Cpu::detect(), position, paths);
    }

    fn generate_on(&mut self, cpu: Cpu, position: &Position, paths: &mut Vec<Path>) {
        paths.clear();
        self.slots.clear();
        self.levels.iter_mut().for_each(Vec::clear);
        let root =
            Node { board: position.board, path: Path::EMPTY, hash: 0, skip: [Bitboard::EMPTY; 4] };
        self.levels[0].push(root);
        let mut found = Found { start: position.board, paths, slots: &mut self.slots };

        for steps in 1..MAX_STEPS {
            let (done, rest) = self.levels.split_at_mut(steps);
            found.reserve();
            expand::<true>(position.side, done, &mut found, &mut rest[0]);
        }
        found.reserve();
        cpu.run(
            #[inline(always)]
            || expand::<false>(position.side, &self.levels, &mut found, &mut Vec::new()),
        );
    }
}

/// Finds the boards that take one step more than the last of the `done` levels. With `KEEP`, they
/// go into `next` to be expanded in their turn.
#[inline(always)]
fn expand<const KEEP: bool>(
    side: Side,
    done: &[Vec<Node>],
    found: &mut Found<'_>,
    next: &mut Vec<Node>,
) {
    let index = done.len() - 1;
    for node in &done[index] {
        let contacts = node.board.contacts(side);
        let singles = node.board.single_steps(side, contacts.frozen);
        let quiet = if KEEP { quiet_steps(&node.board, side, singles) } else { singles };
        for direction in Direction::ALL {
            for from in singles[direction as usize] & !node.skip[direction as usize] {
                let step =
                    Step::on_board(Piece::new(side, node.board.role_on(from)), from, direction);
                let mut child = *node;
                let played = child.take(index, step);
                if found.insert(&child) && KEEP {
                    child.skip = [Bitboard::EMPTY; 4];
                    if played.lost().is_none() {
                        let lower = Bitboard(from.bitboard().0 - 1);
                        child.skip = commuting(quiet, &contacts, from, lower);
                        child.skip[direction.opposite() as usize] |= step.to().bitboard();
                    }
                    next.push(child);
                }
            }
        }
    }

    let Some(index) = index.checked_sub(1) else { return };
    for node in &done[index] {
        let contacts = node.board.contacts(side);
        node.board.any_push_or_pull(&contacts, Bitboard::FULL, |[first, second]| {
            let mut child = *node;
            child.take(index, first);
            child.take(index + 1, second);
            if found.insert(&child) && KEEP {
                child.skip = [Bitboard::EMPTY; 4];
                if child.board.occupied().len() == node.board.occupied().len() {
                    let quiet = quiet_steps(
                        &node.board,
                        side,
                        node.board.single_steps(side, contacts.frozen),
                    );
                    let strong = if first.piece().side == side { first } else { second };
                    child.skip = commuting(quiet, &contacts, strong.from(), Bitboard::FULL);
                }
                next.push(child);
            }
            false
        });
    }
}

/// Those single steps that capture nothing.
#[inline(always)]
fn quiet_steps(board: &Board, side: Side, mut singles: [Bitboard; 4]) -> [Bitboard; 4] {
    let own = board.by_side(side);
    let [north, east, south, west] = Direction::ALL.map(|direction| own.shift(direction));
    let guarded_twice = (north & east) | (south & west) | ((north | east) & (south | west));
    let thinly_guarded = super::TRAPS & !guarded_twice;
    let lone_guards = (thinly_guarded & own).neighbors();
    for direction in Direction::ALL {
        singles[direction as usize] &= !(lone_guards | thinly_guarded.behind(direction));
    }
    singles
}

/// Those quiet steps from `among` after which the piece on `mover` would still be free to move.
#[inline(always)]
fn commuting(
    quiet: [Bitboard; 4],
    contacts: &Contacts,
    mover: Square,
    among: Bitboard,
) -> [Bitboard; 4] {
    let supporters = (mover.bitboard() & contacts.dominated).neighbors();
    quiet.map(|steps| steps & among & !supporters)
}

impl Node {
    #[inline(always)]
    fn take(&mut self, index: usize, step: Step) -> Played {
        let played = self.board.make(step);
        self.hash ^= zobrist(step.piece(), step.from()) ^ zobrist(step.piece(), step.to());
        if let Some(capture) = played.capture() {
            self.hash ^= zobrist(capture.piece, capture.square);
        }
        self.path = self.path.with_step_at(index, played);
        played
    }
}

#[inline(always)]
fn zobrist(piece: Piece, square: Square) -> u32 {
    static KEYS: [[u32; 64]; 16] = {
        let mut keys = [[0; 64]; 16];
        let mut index = 0;
        while index < 16 * 64 {
            keys[index / 64][index % 64] = crate::hash::salt(index) as u32;
            index += 1;
        }
        keys
    };
    KEYS[8 * piece.side as usize + piece.role as usize][square.index()]
}

/// A place in the open-addressed table.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// Which path, counted from 1, or 0 in a free slot. There are at most 64 single steps and 192
    /// pushes and pulls from any board, so the paths number under 2^25.
    number: u32,
}

/// The boards found so far, and a way to each.
struct Found<'a> {
    start: Board,
    paths: &'a mut Vec<Path>,
    /// Its length is a power of two, and at least twice the number of paths.
    slots: &'a mut Vec<Slot>,
}

impl Found<'_> {
    /// Adds the node's path if its board is new, and says whether it was.
    #[inline(always)]
    fn insert(&mut self, node: &Node) -> bool {
        let mask = self.slots.len() - 1;
        let mut place = node.hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot.number == 0 {
                break;
            } else if slot.hash == node.hash && self.leads_to(slot, node.path) {
                return false;
            }
            place = (place + 1) & mask;
        }
        if node.hash == 0 && self.start.after(node.path) == self.start {
            return false;
        }
        self.paths.push(node.path);
        self.slots[place] = Slot { hash: node.hash, number: self.paths.len() as u32 };
        if 2 * self.paths.len() > mask {
            self.resize(4 * self.slots.len());
        }
        true
    }

    #[inline(never)]
    fn leads_to(&self, slot: Slot, path: Path) -> bool {
        self.start.after(self.paths[slot.number as usize - 1]) == self.start.after(path)
    }

    /// Makes room for the next level.
    fn reserve(&mut self) {
        let expected = (self.paths.len() + 16) * GROWTH_PER_STEP;
        self.paths.reserve(expected);
        self.resize((4 * expected).next_power_of_two());
    }

    #[cold]
    fn resize(&mut self, len: usize) {
        if len <= self.slots.len() {
            return;
        }
        let old: Vec<Slot> = self.slots.iter().copied().filter(|slot| slot.number != 0).collect();
        self.slots.clear();
        self.slots.resize(len, Slot::default());
        for slot in old {
            let mut place = slot.hash as usize & (len - 1);
            while self.slots[place].number != 0 {
                place = (place + 1) & (len - 1);
            }
            self.slots[place] = slot;
        }
    }
}
