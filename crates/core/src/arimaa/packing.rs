//! A move as one integer, which also puts moves in order.

use core::cmp::Ordering;

use super::setup::ARMY;
use super::step::MAX_STEPS;
use super::{Move, Piece, Role, Side, Square, Step};
use crate::Direction;

const STEP_BITS: usize = 12;
/// Two bits from here are 0 for a turn, 1 for gold's setup and 2 for silver's.
const SETUP_SHIFT: usize = MAX_STEPS * STEP_BITS;

impl Move {
    /// The move as a number under 2^50, for a table entry or a database column.
    ///
    /// Two moves have the same number exactly when they are equal, and no move has 0. The number
    /// leaves out the captures, which [`annotate`](super::Position::annotate) puts back.
    ///
    /// ```
    /// use trapline_core::arimaa::Move;
    ///
    /// let turn: Move = "Ee2n Ee3n".parse()?;
    /// assert_eq!(Move::unpack(turn.pack()), Some(turn));
    /// assert_eq!(Move::unpack(0), None);
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    #[inline]
    pub fn pack(self) -> u64 {
        let mut packed = 0;
        for (step, place) in self.steps().zip((0..MAX_STEPS).rev()) {
            let Piece { side, role } = step.piece();
            let code = step.from() as u64
                | (step.direction() as u64) << 6
                | (role as u64 + 1) << 8
                | (side as u64) << 11;
            packed |= code << (STEP_BITS * place);
        }
        for (square, Piece { side, role }) in self.placements() {
            packed |= (role as u64 + 1) << (3 * square.seen_by(side).index());
            packed |= (side as u64 + 1) << SETUP_SHIFT;
        }
        packed
    }

    /// The move that [`pack`](Self::pack) gives this number, if there is one.
    pub fn unpack(packed: u64) -> Option<Self> {
        let role = |bits: u64| Role::ALL.get((bits as usize & 7).wrapping_sub(1)).copied();
        let found = match (packed >> SETUP_SHIFT).checked_sub(1) {
            None => Self::from_steps((0..MAX_STEPS).rev().map_while(|place| {
                let code = packed >> (STEP_BITS * place);
                let piece = Piece::new(Side::ALL[code as usize >> 11 & 1], role(code >> 8)?);
                let direction = Direction::from_bits(code as usize >> 6);
                Step::new(piece, Square::from_bit(code as u32), direction)
            })),
            Some(side) => {
                let side = *Side::ALL.get(side as usize)?;
                Self::from_placements(Square::ALL[..ARMY].iter().filter_map(|square| {
                    let role = role(packed >> (3 * square.index()))?;
                    Some((square.seen_by(side), Piece::new(side, role)))
                }))
            }
        };
        found.ok().filter(|found| found.pack() == packed)
    }
}

/// Moves sort by their [packed](Move::pack) numbers.
impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pack().cmp(&other.pack())
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
