//! How the network's inputs are numbered, and the factors that their weights are sums of.
//!
//! The network looks at the board once from each trap, turned so that the trap is c3 and its owner
//! is at the bottom. Each piece is one input of that view, by its *state* and its *place*. A few
//! *codes*, each of two octal digits, tell what no single piece does.
//!
//! There are too many inputs to learn one by one. What holds for any weak piece beside the trap, or
//! for a frozen camel anywhere near, is a factor that all such inputs share.

#![allow(unreachable_pub, reason = "the `training` feature exports these")]

use arrayvec::ArrayVec;

/// The number of sums in a view. The first counts as it is, and the others through an activation.
pub const WIDTH: usize = 128;
/// What 1 is stored as.
pub const ONE: i16 = 1024;

/// The bits of a state. The lowest three are the piece's kind: the number of enemies that outrank
/// it, up to six, or [`RABBIT`].
pub(super) const FOE: usize = 1 << 3;
/// Two bits: a stronger enemy is far, two steps away, one step away, or beside it.
pub(super) const DANGER: usize = 1 << 4;
pub(super) const ALONE: usize = 1 << 6;
pub(super) const AT_RISK: usize = 1 << 7;
pub(super) const RUNNER_OR_STUCK: usize = 1 << 8;
const STATES: usize = 1 << 9;
pub(super) const RABBIT: usize = 7;
/// The top piece, strong ones, weak ones and rabbits.
pub(super) const TIER_OF_KIND: [usize; 8] = [0, 1, 1, 1, 2, 2, 2, 3];

/// Each square this near the trap is a place. The rest are three, by their distance.
const NEAR: usize = 4;
const FAR_PLACES: usize = 3;
pub(super) const PLACES: usize = 33 + FAR_PLACES;
const DISTANCES: usize = NEAR + 1 + FAR_PLACES;

/// The place of each square of a view, and the distance of each place.
pub(super) const PLACE_OF_SQUARE: [u8; 64] = GEOMETRY.0;
const DISTANCE_OF_PLACE: [usize; PLACES] = GEOMETRY.1;
const GEOMETRY: ([u8; 64], [usize; PLACES]) = {
    let (mut places, mut distances, mut square, mut next) = ([0; 64], [0; PLACES], 0_usize, 0);
    while square < 64 {
        let distance = (square % 8).abs_diff(2) + (square / 8).abs_diff(2);
        let distance = if distance < DISTANCES { distance } else { DISTANCES - 1 };
        let place = if distance > NEAR { PLACES - DISTANCES + distance } else { next };
        (places[square], distances[place]) = (place as u8, distance);
        next += (distance <= NEAR) as usize;
        square += 1;
    }
    assert!(next + FAR_PLACES == PLACES);
    (places, distances)
};

/// A view has this many codes of its trap, then those of the trap's owner, then those of the foe.
pub(super) const TRAP_CODES: usize = 2;
pub(super) const SIDE_CODES: usize = 3;
const CODES: usize = TRAP_CODES + 2 * SIDE_CODES;

pub(super) const FIRST_CODE: usize = STATES * PLACES;
/// The number of inputs.
pub const INPUTS: usize = FIRST_CODE + CODES * 64;

/// The rows of a file of weights that weigh the activations of the mover's traps, and of the others.
pub const OUTPUT_ROWS: [usize; 2] = [0, 1];
/// The number of the head's units, each of which looks at all four views.
pub const UNITS: usize = 16;
/// The row with the units' biases, and then their weights in the result.
pub const HEAD_ENDS: usize = 2;
/// Each unit has four rows from here on. They weigh the activations of the mover's two traps added
/// together, then those of the other two, and then the same with the east's taken from the west's.
pub const HEAD: usize = 3;
/// The factor that every view has once.
pub const BIAS: usize = HEAD + 4 * UNITS;
/// The factors that tell, most broadly, who stands near the trap.
#[cfg(feature = "training")]
pub const BROAD: std::ops::Range<usize> = BIAS + 1..BIAS + 1 + 2 * 4 * (NEAR + 1);

/// The rows of a file of weights that add up to an input's weights.
#[derive(Clone, Debug)]
pub struct Factors {
    /// The rows that it has.
    pub rows: ArrayVec<u16, 16>,
    /// The number of rows in the file.
    pub total: usize,
}

impl Factors {
    /// The factors of an input.
    pub fn of(input: usize) -> Self {
        let mut factors = Self { rows: ArrayVec::new(), total: BIAS };
        let is_piece = input < FIRST_CODE;
        let (code, value) =
            (input.saturating_sub(FIRST_CODE) / 64, input.saturating_sub(FIRST_CODE) % 64);
        factors.add(!is_piece && code == 0, []);

        let (state, place) = (input / PLACES, input % PLACES);
        let has = |bit: usize| state & bit != 0;
        let (foe, kind) = ((has(FOE).into(), 2), (state % FOE, FOE));
        let (tier, danger) = ((TIER_OF_KIND[kind.0], 4), (state / DANGER % 4, 4));
        let (distance, place) = ((DISTANCE_OF_PLACE[place], DISTANCES), (place, PLACES));
        let (alone, ring) = ((has(ALONE).into(), 2), (distance.0, NEAR + 1));
        let is_near = is_piece && distance.0 <= NEAR;
        factors.add(is_near, [foe, tier, ring]);
        factors.add(is_piece, [foe, kind]);
        factors.add(is_piece, [foe, kind, distance]);
        factors.add(is_near, [foe, place]);
        factors.add(is_near, [foe, tier, place]);
        factors.add(is_near, [foe, kind, place]);

        let is_troubled = is_near && (danger.0 > 0 || has(ALONE));
        factors.add(is_troubled, [foe, kind, danger, alone]);
        factors.add(is_troubled, [foe, danger, alone, place]);
        factors.add(is_piece && danger.0 > 0, [foe, tier, danger, alone, distance]);
        factors.add(is_troubled, [foe, tier, danger, alone, place]);
        factors.add(is_near && has(AT_RISK), [foe, kind]);
        factors.add(is_near && has(AT_RISK), [foe, tier, danger, ring]);
        factors.add(is_near && has(RUNNER_OR_STUCK), [foe, tier, danger, alone]);
        factors.add(is_near && has(RUNNER_OR_STUCK), [foe, tier, place]);

        factors.add(!is_piece, [(code, CODES), (value / 8, 8)]);
        factors.add(!is_piece, [(code, CODES), (value % 8, 8)]);
        factors.add(!is_piece, [(code, CODES), (value, 64)]);
        factors
    }

    /// Makes room for a table of factors with these coordinates, each a value and its bound.
    #[inline(always)]
    fn add<const N: usize>(&mut self, applies: bool, coordinates: [(usize, usize); N]) {
        let (index, size) = coordinates
            .iter()
            .fold((0, 1), |(index, size), &(value, bound)| (index * bound + value, size * bound));
        if applies {
            self.rows.push((self.total + index) as u16);
        }
        self.total += size;
    }
}
