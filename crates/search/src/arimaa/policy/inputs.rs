//! What the policy sees of a board in the middle of a turn, and of each step on it.
//!
//! The board is turned so that the mover is at the bottom, and the step starts on the west wing.
//! Each input is the number of a row of 32 weights.

#![allow(unreachable_pub, reason = "the `training` feature exports these")]

use trapline_core::arimaa::{Bitboard, Role, Side, Square, Step, TRAPS};

use crate::arimaa::features::{Features, VIEWS};
use crate::arimaa::inputs::{ALONE, AT_RISK, DANGER, FOE, RUNNER_OR_STUCK, TIER_OF_KIND};
use crate::arimaa::steps::Partial;

/// The number of sums that judge a step.
#[cfg(feature = "training")]
pub const LANES: usize = crate::simd::BLOCK;
/// The number of rows.
pub const ROWS: usize = start_of(TABLES.len());
/// The first of the rows that weigh the sums.
#[cfg(feature = "training")]
pub const FIRST_OUTPUT: usize = start_of(Table::Output as usize);

/// The tables of rows. In the first three, each input has a row for the steps in the mover's half of
/// the board, and then one for those in the other half.
#[derive(Clone, Copy)]
enum Table {
    Pieces,
    Troubles,
    Codes,
    Path,
    State,
    Neighbours,
    Danger,
    Prey,
    Trap,
    History,
    Advance,
    Output,
    OutputByPart,
}

/// The bound of each coordinate of each table.
const TABLES: [&[usize]; 13] = [
    &[2, 8, 64, 2],
    &[2, 4, 6, 16, 2],
    &[14, 64, 2],
    &[2, 4, 32, 4],
    &[PARTS, 8, 32],
    &[2, 2, 4, 6, SIGHTS],
    &[2, 4, 5, 2, 2],
    &[2, 8, 7, 2],
    &[2, 2, 4, 2, 64],
    &[4, 4, PARTS, 16],
    &[4, 2, 4, 8, 4],
    &[2, 4, 32, 4],
    &[4, PARTS],
];

const fn start_of(table: usize) -> usize {
    if table == 0 {
        return 0;
    }
    let (bounds, mut size, mut next) = (TABLES[table - 1], 1, 0);
    while next < bounds.len() {
        (size, next) = (size * bounds[next], next + 1);
    }
    start_of(table - 1) + size
}

#[inline(always)]
fn row<const N: usize>(table: Table, coordinates: [usize; N]) -> usize {
    const STARTS: [usize; TABLES.len()] = {
        let (mut starts, mut table) = ([0; TABLES.len()], 0);
        while table < TABLES.len() {
            (starts[table], table) = (start_of(table), table + 1);
        }
        starts
    };
    let (bounds, mut index) = (TABLES[table as usize], 0);
    for place in 0..N {
        debug_assert!(N == bounds.len() && coordinates[place] < bounds[place]);
        index = index * bounds[place] + coordinates[place];
    }
    STARTS[table as usize] + index
}

/// The part that a step plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Single,
    Pusher,
    Puller,
    Pushed,
    Pulled,
}
const PARTS: usize = 5;

impl Part {
    /// Those of the two steps of a push, or of a pull.
    #[inline(always)]
    pub(super) const fn of_pair(is_push: bool) -> [Self; 2] {
        if is_push { [Self::Pushed, Self::Pusher] } else { [Self::Puller, Self::Pulled] }
    }
}

/// What a square holds: nothing, as it is off the board, or is empty, or is an empty trap; or one of
/// twelve pieces, which has a friend beside it, is alone, or is at risk.
const OFF: u8 = 0;
const EMPTY: u8 = 1;
const FIRST_PIECE: usize = 3;
const CONTENTS: usize = FIRST_PIECE + 12 * 3;
/// How each piece sees each content: of another piece, only whose it is and how it compares.
const SIGHTS: usize = FIRST_PIECE + 2 * 5 * 3;
static SIGHT: [[u8; 64]; 12] = {
    let (mut sights, mut index) = ([[0; 64]; 12], 0);
    while index < 12 * CONTENTS {
        let (piece, content) = (index / CONTENTS, index % CONTENTS);
        let (other, state) = (content.saturating_sub(FIRST_PIECE) / 3, content % 3);
        let comparison = match other % 6 {
            role if role > piece % 6 => 0,
            role if role == piece % 6 => 1,
            0 => 2,
            1 | 2 => 3,
            _ => 4,
        };
        let sight = FIRST_PIECE + 3 * (5 * ((piece / 6) ^ (other / 6)) + comparison) + state;
        sights[piece][content] = if content < FIRST_PIECE { content } else { sight } as u8;
        index += 1;
    }
    sights
};

/// Distances stop here.
const FAR: u8 = 7;
type Distances = [u8; 64];
static DISTANCES: [Distances; 64] = {
    let (mut distances, mut pair) = ([[FAR; 64]; 64], 0_usize);
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let distance = (from % 8).abs_diff(to % 8) + (from / 8).abs_diff(to / 8);
        if distance < FAR as usize {
            distances[from][to] = distance as u8;
        }
        pair += 1;
    }
    distances
};

/// Each square's neighbours, clockwise from the north. Off the board is 64.
static NEIGHBOURS: [[u8; 4]; 64] = {
    let (mut neighbours, mut square) = ([[64; 4]; 64], 0);
    while square < 64 {
        let (file, rank, at) = (square % 8, square / 8, square as u8);
        neighbours[square] = [
            if rank < 7 { at + 8 } else { 64 },
            if file < 7 { at + 1 } else { 64 },
            if rank > 0 { at - 8 } else { 64 },
            if file > 0 { at - 1 } else { 64 },
        ];
        square += 1;
    }
    neighbours
};

/// The inputs of one step.
#[derive(Clone, Copy, Debug)]
pub struct StepInputs {
    /// The quarter of the board that it starts in: twice the wing, and the half.
    pub quarter: usize,
    /// The rows that are added to that quarter's sums.
    pub rows: [usize; 13],
    /// The rows that together weigh the sums.
    pub outputs: [usize; 2],
}

/// A board in the middle of a turn.
pub(super) struct Scene {
    features: Features,
    mover: usize,
    taken: usize,
    /// Each piece's state, as the evaluation has it.
    states: [u16; 64],
    /// The upper half is off the board.
    contents: [u8; 128],
    /// By side and role, the distance to such a piece, and to a stronger enemy.
    nearest: [[Distances; 6]; 2],
    danger: [[Distances; 6]; 2],
    /// By side and role, the strongest role of a weaker enemy.
    prey: [[u8; 6]; 2],
    supported_twice: [Bitboard; 2],
    /// Where the pieces that have moved stand, the squares that were left, the squares at and beside
    /// all of those, and those of the last step alone.
    arrived: Bitboard,
    vacated: Bitboard,
    around: Bitboard,
    around_last: Bitboard,
}

impl Scene {
    #[inline(always)]
    pub(super) fn new(partial: &Partial) -> Self {
        let (position, board) = (&partial.position, partial.position.board());
        let mut scene = Self {
            features: Features::of(position),
            mover: position.side_to_move() as usize,
            taken: partial.steps.len(),
            states: [0; 64],
            contents: [OFF; 128],
            nearest: [[[FAR; 64]; 6]; 2],
            danger: [[[FAR; 64]; 6]; 2],
            prey: [[0; 6]; 2],
            supported_twice: Side::ALL.map(|side| board.guarded_twice(side)),
            arrived: Bitboard::EMPTY,
            vacated: Bitboard::EMPTY,
            around: Bitboard::EMPTY,
            around_last: Bitboard::EMPTY,
        };
        scene.contents[..64].fill(EMPTY);
        TRAPS.into_iter().for_each(|trap| scene.contents[trap.index()] = EMPTY + 1);
        let mut present = [0_u32; 2];
        for square in board.occupied() {
            let (state, role) = scene.features.state_and_role(square);
            let side = state / FOE % 2;
            let trouble = (state / ALONE % 4).min(2);
            scene.states[square.index()] = state as u16;
            scene.contents[square.index()] = (FIRST_PIECE + 3 * (6 * side + role) + trouble) as u8;
            let nearest = &mut scene.nearest[side][role];
            *nearest = nearer(nearest, &DISTANCES[square.index()]);
            present[side] |= 1 << role;
        }
        for side in 0..2 {
            for role in (1..Role::ALL.len()).rev() {
                scene.danger[side][role - 1] =
                    nearer(&scene.danger[side][role], &scene.nearest[1 - side][role]);
                scene.prey[side][role] = ((present[1 - side] % (1 << role)) | 1).ilog2() as u8;
            }
        }
        for step in partial.steps.iter() {
            let (from, to) = (step.from().bitboard(), step.to().bitboard());
            scene.arrived = scene.arrived & !from | to;
            scene.vacated |= from;
            scene.around_last = (from | to).widened();
            scene.around |= scene.around_last;
        }
        scene
    }

    /// The inputs that all steps of a wing have, for the west and the east. Each is the first of two
    /// rows, one for each half of the board.
    #[inline(always)]
    pub(super) fn for_each_shared(&self, mut visit: impl FnMut([usize; 2])) {
        for square in self.features.occupied() {
            let state = usize::from(self.states[square.index()]);
            let (foe, kind) = ((state / FOE % 2) ^ self.mover, state % FOE);
            let trouble = usize::from(TROUBLE[state / DANGER % 32]);
            let squares = [0, 7].map(|wing| square.index() ^ (56 * self.mover) ^ wing);
            visit(squares.map(|square| row(Table::Pieces, [foe, kind, square, 0])));
            visit(squares.map(|square| {
                let block = square / 16 * 4 + square % 8 / 2;
                row(Table::Troubles, [foe, TIER_OF_KIND[kind], trouble, block, 0])
            }));
        }
        for view in 0..VIEWS {
            for code in 0..2 {
                visit([0, 1].map(|wing| {
                    let value = self.features.trap_codes[view ^ wing ^ (2 * self.mover)][code];
                    row(Table::Codes, [2 * view + code, usize::from(value), 0])
                }));
            }
        }
        for code in 0..6 {
            let value = self.features.side_codes[self.mover ^ (code / 3)][code % 3];
            visit([row(Table::Codes, [2 * VIEWS + code, usize::from(value), 0]); 2]);
        }
    }

    #[inline(always)]
    pub(super) fn inputs(&self, step: Step, part: Part) -> StepInputs {
        let (from, to) = (step.from().index(), step.to().index());
        let (side, role) = (step.piece().side as usize, step.piece().role as usize);
        let (wing, foe) = (from / 4 % 2, usize::from(part as usize >= Part::Pushed as usize));
        let turn = (56 * self.mover) ^ (7 * wing);
        let (origin, target, way) = (from ^ turn, to ^ turn, step.direction() as usize);
        let way = way ^ (2 * if way % 2 == 0 { self.mover } else { wing });
        let (half, square) = (origin / 32, origin / 8 * 4 + origin % 4);

        let state = usize::from(self.states[from]);
        let (kind, part) = (state % FOE, part as usize);
        let (tier, sight) = (TIER_OF_KIND[kind], &SIGHT[6 * side + role]);
        let neighbour = |slot: usize, of: usize, turns: usize| {
            let place = usize::from(NEIGHBOURS[of][(way + turns) % 4]) ^ turn;
            let sight = usize::from(sight[usize::from(self.contents[place % 128]) % 64]);
            row(Table::Neighbours, [foe, usize::from(role == 0), way, slot, sight])
        };
        // A distance, and whether the step shortens it.
        let approach = |to_what: &Distances, most: usize| {
            (usize::from(to_what[to]).clamp(1, most) - 1, usize::from(to_what[to] < to_what[from]))
        };
        let (danger, dares) = approach(&self.danger[side][role], 5);
        let (prey, hunts) =
            approach(&self.nearest[1 - side][usize::from(self.prey[side][role])], 7);
        let to_trap = &DISTANCES[Square::C3.index() ^ (56 * half)];
        let guards = self.features.trap_codes[(2 * (half ^ self.mover)) + wing][0];
        let history = usize::from(self.arrived.contains(step.from()))
            + 2 * usize::from(self.vacated.contains(step.to()))
            + 4 * usize::from(self.around.contains(step.from()) | self.around.contains(step.to()))
            + 8 * usize::from(self.around_last.contains(step.from()));
        let is_supported = usize::from(self.supported_twice[side].contains(step.to()));
        let trap = (usize::from(to_trap[origin]).min(3), to_trap[target] < to_trap[origin]);
        StepInputs {
            quarter: 2 * wing + half,
            rows: [
                row(Table::Path, [foe, tier, square, way]),
                row(Table::State, [part, kind, state / DANGER]),
                neighbour(0, target, 3),
                neighbour(1, target, 0),
                neighbour(2, target, 1),
                neighbour(3, origin, 1),
                neighbour(4, origin, 2),
                neighbour(5, origin, 3),
                row(Table::Danger, [foe, tier, danger, dares, is_supported]),
                row(Table::Prey, [foe, kind, prey, hunts]),
                row(Table::Trap, [foe, half, trap.0, trap.1.into(), guards.into()]),
                row(Table::History, [self.taken, tier, part, history]),
                row(Table::Advance, [self.taken, foe, tier, origin / 8, way]),
            ],
            outputs: [
                row(Table::Output, [foe, tier, square, way]),
                row(Table::OutputByPart, [self.taken, part]),
            ],
        }
    }
}

/// A piece's worst trouble, by the bits of its state from the danger up.
static TROUBLE: [u8; 32] = {
    let (mut troubles, mut bits) = ([0; 32], 0);
    while bits < 32 {
        let state = bits * DANGER;
        troubles[bits] = match bits % 4 {
            _ if state & AT_RISK != 0 => 5,
            3 if state & ALONE != 0 => 4,
            _ if state & RUNNER_OR_STUCK != 0 => 3,
            3 => 2,
            danger => (danger > 0) as u8,
        };
        bits += 1;
    }
    troubles
};

#[inline(always)]
fn nearer(first: &Distances, second: &Distances) -> Distances {
    let mut least = *first;
    for square in 0..64 {
        least[square] = least[square].min(second[square]);
    }
    least
}
