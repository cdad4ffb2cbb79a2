//! Gives a node's moves in stages, the likeliest first. A stage is listed only when it is reached.
//!
//! Each animal has at most one move in each direction, so a move has a fixed one of 32 slots. They
//! are filled, and the best is found, without a branch that depends on the position.

use trapline_core::Direction;
use trapline_core::jungle::{Bitboard, Move, MoveList, Piece, Position, Role, Square, traps};

#[cfg(target_feature = "simd128")]
use super::simd128::{fill, greatest};
use crate::history::{Circumstances, History};

pub(super) const MAX_MOVES: usize = Role::ALL.len() * Direction::ALL.len();

/// A slot holds a priority above its own number, or else this.
pub(super) const VACANT: i16 = i16::MIN;
pub(super) const SLOT_BITS: i16 = MAX_MOVES as i16 - 1;

/// A move in the twelve bits that the table has for it. No move is 0.
#[inline]
pub(super) const fn pack(chosen: Move) -> u16 {
    (chosen.from as u16) << 6 | chosen.to as u16
}

#[inline]
fn unpack(bits: u16) -> Option<Move> {
    let square = |index: u16| Square::from_index(index.into());
    Some(Move::new(square(bits >> 6)?, square(bits & 63)?)).filter(|_| bits != 0)
}

/// The number that a legal move has in the history: side, animal, origin and direction.
#[inline]
pub(super) fn code(position: &Position, Move { from, to }: Move) -> u16 {
    let role = position.piece_at(from).map_or(Role::Rat, |piece| piece.role);
    let along_rank = (from as u8).abs_diff(to as u8) < Square::FILES;
    piece_code(position, role) | u16::from(from > to) << 1 | u16::from(along_rank)
}

/// The code of the animal's move to the north.
#[inline]
fn piece_code(position: &Position, role: Role) -> u16 {
    let side = position.side_to_move();
    // A captured animal gets the one number under 64 that is no square.
    let from = (position.by_piece(Piece::new(side, role)).bits() | 1 << 63).trailing_zeros() as u16;
    (side as u16) << 11 | (role as u16) << 8 | from << 2
}

#[inline]
const fn slot_of(code: u16) -> usize {
    (code >> 6 & 28 | code & 3) as usize
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Known,
    Captures,
    Quiets,
    Done,
}

pub(super) struct Picker {
    /// The stage to list next.
    stage: Stage,
    known: Option<Move>,
    /// The code of the quiet move that last refuted a sibling.
    killer: u16,
    targets: Bitboard,
    listed: MoveList,
    slots: [i16; MAX_MOVES],
    /// A bit for each slot that is filled, and for each that has been given.
    waiting: u32,
    given: u32,
}

impl Picker {
    /// The moves that end on `targets`. `known` is packed; neither it nor `killer` need be legal.
    #[inline]
    pub(super) fn new(position: &Position, targets: Bitboard, known: u16, killer: u16) -> Self {
        let is_wanted = |known: &Move| targets.contains(known.to) && position.is_legal(*known);
        Self {
            stage: Stage::Known,
            known: unpack(known).filter(is_wanted),
            killer,
            targets,
            listed: MoveList::default(),
            slots: [VACANT; MAX_MOVES],
            waiting: 0,
            given: 0,
        }
    }

    /// The next move, with its code.
    #[inline]
    pub(super) fn next(
        &mut self,
        position: &Position,
        history: &History,
        at: Circumstances,
    ) -> Option<(Move, u16)> {
        if self.stage == Stage::Known {
            self.stage = Stage::Captures;
            if let Some(known) = self.known {
                let code = code(position, known);
                self.given = 1 << slot_of(code);
                return Some((known, code));
            }
        }
        if self.stage == Stage::Captures {
            self.stage = Stage::Quiets;
            self.list_captures(position);
        }
        if self.stage == Stage::Quiets && self.waiting == 0 {
            self.stage = Stage::Done;
            self.list_quiets(position, history, at);
        }
        if self.waiting == 0 {
            return None;
        }
        let slot = (greatest(&self.slots) & SLOT_BITS) as usize;
        self.slots[slot] = VACANT;
        self.waiting &= !(1 << slot);
        self.given |= 1 << slot;
        let code = piece_code(position, Role::ALL[slot / 4]) | slot as u16 & 3;
        let from = Square::from_index(usize::from(code >> 2 & 63))?;
        Some((self.listed.toward(from, Direction::ALL[slot % 4])?, code))
    }

    /// Gives no more of the moves that [`is_calm`] accepts.
    #[inline]
    pub(super) fn drop_calm_moves(&mut self, position: &Position) {
        self.targets &= lively_squares(position);
        if self.stage == Stage::Done {
            (self.stage, self.waiting) = (Stage::Quiets, 0);
        }
    }

    /// By victim, with the rat between leopard and tiger, and then by the cheaper attacker.
    #[inline]
    fn list_captures(&mut self, position: &Position) {
        const WORTH: [i16; 8] = [5, 1, 2, 3, 4, 6, 7, 8];
        self.listed = position.legal_moves_to(self.targets & position.occupied());
        for capture in self.listed {
            let slot = slot_of(code(position, capture));
            if self.given >> slot & 1 == 0 {
                let victim = position.captured_by(capture).map_or(0, |piece| piece.role as usize);
                let priority = 16 * WORTH[victim] - WORTH[slot / 4];
                self.slots[slot] = (priority * MAX_MOVES as i16) | slot as i16;
                self.waiting |= 1 << slot;
            }
        }
    }

    #[inline]
    fn list_quiets(&mut self, position: &Position, history: &History, at: Circumstances) {
        let targets = self.targets & !position.occupied();
        if targets.is_empty() {
            return;
        }
        self.listed = position.legal_moves_to(targets);
        if self.listed.is_empty() {
            return;
        }
        let origins = Direction::ALL.map(|way| self.listed.movable_toward(way).bits());
        let (mut merits, mut legal) = ([[0; 4]; Role::ALL.len()], 0);
        for role in Role::ALL {
            let code = piece_code(position, role);
            merits[role as usize] = history.merits(at, code);
            let [north, east, south, west] =
                origins.map(|origins| (origins >> (code >> 2 & 63)) as u32 & 1);
            legal |= (north + 2 * east + 4 * (south + 2 * west)) << (4 * role as usize);
        }
        self.waiting = legal & !self.given;
        fill(&mut self.slots, merits.as_flattened(), self.waiting);
        let slot = slot_of(self.killer);
        if self.waiting >> slot & 1 != 0
            && piece_code(position, Role::ALL[slot / 4]) == self.killer & !3
        {
            self.slots[slot] = i16::MAX & !SLOT_BITS | slot as i16;
        }
    }
}

/// Gives each waiting slot its merit, and vacates the others.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn fill(slots: &mut [i16; MAX_MOVES], merits: &[i16], waiting: u32) {
    let halves = [waiting as u16, (waiting >> 16) as u16];
    for (slot, merit) in merits.iter().enumerate() {
        let is_waiting = halves[slot / 16] & 1 << (slot % 16) != 0;
        slots[slot] = if is_waiting { merit & !SLOT_BITS | slot as i16 } else { VACANT };
    }
}

/// Folds the slots in halves, which compiles to a few vector instructions.
#[cfg(not(target_feature = "simd128"))]
#[inline(never)]
fn greatest(slots: &[i16; MAX_MOVES]) -> i16 {
    let half: [i16; 16] = std::array::from_fn(|index| slots[index].max(slots[index + 16]));
    let quarter: [i16; 8] = std::array::from_fn(|index| half[index].max(half[index + 8]));
    quarter.into_iter().fold(VACANT, i16::max)
}

/// Whether a move takes nothing, and keeps away from the enemy's traps.
#[inline]
pub(super) fn is_calm(position: &Position, chosen: Move) -> bool {
    !lively_squares(position).contains(chosen.to)
}

/// The pieces, and the enemy's traps with all beside them, of which the den is one.
#[inline]
fn lively_squares(position: &Position) -> Bitboard {
    let traps = traps(position.side_to_move().opponent());
    position.occupied() | traps | traps.neighbors()
}
