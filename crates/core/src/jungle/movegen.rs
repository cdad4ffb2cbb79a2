//! Finds the moves of all pieces at once, one direction at a time.

use super::army::Army;
use super::jump::{self, Jump};
use super::{Bitboard, Move, Role, Rules, Side, Square, WATER, capture, den};
use crate::Direction;
use crate::origins::{Origins, list_of_origins};

/// The legal moves of a position.
///
/// It is a few words that hold, for each direction, the squares that a piece may leave that way.
/// The order is the same on every processor, but may change between releases.
///
/// ```
/// use trapline_core::jungle::{Position, Square};
///
/// let moves = Position::new().legal_moves();
/// assert_eq!(moves.iter().count(), 24);
/// assert!(moves.contains("g3g4".parse()?));
/// assert_eq!(moves.destinations(Square::C3).len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveList {
    pub(super) origins: Origins,
    rat: Bitboard,
}

list_of_origins!(MoveList, MoveListIter, Move);

impl MoveList {
    pub(super) const EMPTY: Self = Self { origins: Origins::NONE, rat: Bitboard::EMPTY };

    /// The moves of `side`, whose pieces are `us`, whether or not the game is over.
    #[inline(always)]
    pub(super) fn generate(rules: &Rules, side: Side, us: Army, them: Army) -> Self {
        Self::generate_to(rules, side, us, them, Bitboard::FULL)
    }

    /// Those of them that end on one of `targets`.
    #[inline(always)]
    pub(super) fn generate_to(
        rules: &Rules,
        side: Side,
        us: Army,
        them: Army,
        targets: Bitboard,
    ) -> Self {
        let (own, enemy, rat) = (us.occupied(), them.occupied() & targets, us.of(Role::Rat));
        let land = targets & !(WATER | own | den(side).bitboard());
        let water = targets & WATER & !own;

        let mut origins = [0; 4];
        for direction in Direction::ALL {
            let walkers = own & land.behind(direction);
            let swimmer = rat & water.behind(direction);
            origins[direction as usize] = (walkers | swimmer).0;
        }

        let may_capture = |attack: Move| {
            capture::is_allowed(
                rules,
                side,
                us.role_on(attack.from),
                them.role_on(attack.to),
                attack,
            )
        };
        for from in own & enemy.neighbors() {
            for direction in Direction::ALL {
                if let Some(to) = (from.bitboard().shift(direction) & enemy).first()
                    && !may_capture(Move::new(from, to))
                {
                    origins[direction as usize] &= !from.bitboard().0;
                }
            }
        }

        for from in jump::jumpers(rules, us) {
            let ways = rules.jumps(us.role_on(from));
            for jump in Jump::all_from(from) {
                if ways.allow(jump.direction)
                    && jump.blockers(rules, us, them).is_empty()
                    && land.contains(jump.to)
                    && (!enemy.contains(jump.to) || may_capture(Move::new(from, jump.to)))
                {
                    origins[jump.direction as usize] |= from.bitboard().0;
                }
            }
        }
        Self { origins: Origins(origins), rat }
    }

    /// The list without the moves from one of `origins` to one of `targets`.
    pub(super) fn without(mut self, origins: Bitboard, targets: Bitboard) -> Self {
        for direction in Direction::ALL {
            for from in self.movable_toward(direction) & origins {
                if targets.contains(self.item(direction as usize, from as u32).to) {
                    self.origins.0[direction as usize] &= !from.bitboard().0;
                }
            }
        }
        self
    }

    /// Whether the move is in the list.
    #[inline]
    pub fn contains(&self, candidate: Move) -> bool {
        self.destinations(candidate.from).contains(candidate.to)
    }

    /// The squares of the pieces that can move.
    #[inline]
    pub fn movable(&self) -> Bitboard {
        Bitboard(self.origins.union())
    }

    /// The squares of the pieces that can step or jump in a direction.
    #[inline]
    pub const fn movable_toward(&self, direction: Direction) -> Bitboard {
        Bitboard(self.origins.0[direction as usize])
    }

    /// The step or jump from a square in a direction, if it is in the list.
    #[inline]
    pub fn toward(&self, from: Square, direction: Direction) -> Option<Move> {
        let is_listed = self.movable_toward(direction).contains(from);
        is_listed.then(|| self.item(direction as usize, from as u32))
    }

    /// Where the piece on a square may go.
    #[inline]
    pub fn destinations(&self, from: Square) -> Bitboard {
        let open = |direction: &usize| self.origins.has(*direction, from.index());
        (0..4).filter(open).map(|direction| self.item(direction, from as u32).to).collect()
    }

    #[inline(always)]
    pub(super) fn item(&self, direction: usize, from: u32) -> Move {
        let from = Square::from_bit(from);
        let to = jump::landing(from, Direction::from_bits(direction), !self.rat.contains(from));
        Move::new(from, to.unwrap_or(from))
    }
}

/// The empty list.
impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}
