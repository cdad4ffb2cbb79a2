//! The inputs that a position has.

use trapline_core::arimaa::{Bitboard, Position, Role, Side, Square};

use super::inputs::{FIRST_CODE, FOE, PLACE_OF_SQUARE, PLACES, RABBIT, SIDE_CODES, TRAP_CODES};
use super::signs::Signs;

/// The number of views. The first two are of gold's traps.
pub(super) const VIEWS: usize = 4;
/// What a square's index is xored with in each view.
const TURNS: [usize; VIEWS] = [0, 7, 56, 63];
/// The digit for each number of squares that an elephant can reach. A pinned one has none.
const ROOM: [u8; 16] = [0, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7];

/// The bits of the pieces' states, with the role in place of the kind and silver in place of the foe.
const PLANES: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Features {
    planes: [Bitboard; PLANES],
    occupied: Bitboard,
    /// For each side, the kind of each role.
    kinds: [[u8; 8]; 2],
    pub(super) trap_codes: [[u8; TRAP_CODES]; VIEWS],
    pub(super) side_codes: [[u8; SIDE_CODES]; 2],
}

impl Features {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let (board, mover) = (position.board(), position.side_to_move() as usize);
        let (signs, sides) = (Signs::of(board), Side::ALL.map(|side| board.by_side(side)));
        let roles = Role::ALL.map(|role| board.by_role(role));
        let [rabbits, cats, dogs, horses, camels, elephants] = roles;
        let mut features = Self {
            planes: [
                cats | horses | elephants,
                dogs | horses,
                camels | elephants,
                sides[1],
                signs.dominated | signs.hunted & !signs.approached,
                signs.dominated | signs.approached,
                signs.alone,
                signs.at_risk,
                signs.runner_or_stuck,
            ],
            occupied: board.occupied(),
            kinds: [[RABBIT as u8; 8]; 2],
            trap_codes: Default::default(),
            side_codes: Default::default(),
        };

        let waits_with_a_goal = position.faces_goal_threat();
        for side in 0..2 {
            let (own, mut stronger) = (sides[side], Bitboard::EMPTY);
            for rank in (1..Role::ALL.len()).rev() {
                features.kinds[side][rank] = stronger.len().min(RABBIT - 1) as u8;
                stronger |= sides[1 - side] & roles[rank];
            }
            let count = |pieces: Bitboard| (own & pieces).len().clamp(1, 8) as u8 - 1;
            let (at_risk, moves) = (own & signs.at_risk, u8::from(side == mover));
            features.side_codes[side] = [
                8 * count(!rabbits) + count(rabbits),
                // Two threats at once cannot always be met.
                8 * features.best_kind(side, at_risk) + 4 * moves + at_risk.len().min(3) as u8,
                8 * if side == mover { 2 } else { waits_with_a_goal.into() }
                    + ROOM[signs.elephant_room[side].min(ROOM.len() - 1)],
            ];
        }

        for (view, turn) in TURNS.into_iter().enumerate() {
            let beside = Square::ALL[Square::C3.index() ^ turn].bitboard().neighbors();
            for (side, digit) in [(view / 2, 8), (1 - view / 2, 1)] {
                let (guards, near) = (sides[side] & beside, sides[side] & beside.widened());
                let hold = guards.len().min(3) as u8 + 4 * u8::from(guards.intersects(elephants));
                features.trap_codes[view][0] += digit * hold;
                // The elephants cancel, so the fight for a trap goes to the next strongest.
                features.trap_codes[view][1] += digit * features.best_kind(side, near & !elephants);
            }
        }
        features
    }

    /// The kind of the strongest of these pieces of a side. None counts as a rabbit.
    #[inline(always)]
    fn best_kind(&self, side: usize, mut pieces: Bitboard) -> u8 {
        let mut role = 0;
        for bit in (0..3).rev() {
            let is_set = pieces.intersects(self.planes[bit]);
            pieces = std::hint::select_unpredictable(is_set, pieces & self.planes[bit], pieces);
            role |= usize::from(is_set) << bit;
        }
        self.kinds[side][role]
    }

    #[inline(always)]
    pub(super) const fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// The squares whose inputs differ, or `None` if a capture has changed the pieces' kinds.
    #[inline(always)]
    pub(super) fn changes(&self, other: &Self) -> Option<Bitboard> {
        let pairs = self.planes.iter().zip(&other.planes);
        let changed = pairs.fold(self.occupied ^ other.occupied, |all, (&a, &b)| all | a ^ b);
        (self.kinds == other.kinds).then_some(changed)
    }

    /// The state of the piece on a square, with silver in place of the foe, and its role.
    #[inline(always)]
    pub(super) fn state_and_role(&self, square: Square) -> (usize, usize) {
        let mut bits = 0;
        for plane in self.planes.iter().rev() {
            bits = 2 * bits + usize::from(plane.contains(square));
        }
        let role = bits % FOE;
        (bits - role + usize::from(self.kinds[bits / FOE % 2][role]), role)
    }

    /// The input of the piece on a square, in each view.
    #[inline(always)]
    pub(super) fn piece_inputs(&self, square: Square) -> [usize; VIEWS] {
        let (state, _) = self.state_and_role(square);
        std::array::from_fn(|view| {
            let place = PLACE_OF_SQUARE[square.index() ^ TURNS[view]];
            (state ^ (view / 2 * FOE)) * PLACES + usize::from(place)
        })
    }

    /// The inputs that only this view has from the codes.
    #[inline(always)]
    pub(super) fn trap_inputs(&self, view: usize) -> [usize; TRAP_CODES] {
        std::array::from_fn(|code| code_input(code, self.trap_codes[view][code]))
    }

    /// The inputs that both views of a side's traps have from the codes.
    #[inline(always)]
    pub(super) fn side_inputs(&self, owner: usize) -> [usize; 2 * SIDE_CODES] {
        std::array::from_fn(|code| {
            let value = self.side_codes[owner ^ (code / SIDE_CODES)][code % SIDE_CODES];
            code_input(TRAP_CODES + code, value)
        })
    }
}

#[inline(always)]
const fn code_input(code: usize, value: u8) -> usize {
    FIRST_CODE + 64 * code + value as usize % 64
}
