//! Where in its table a placement is.
//!
//! Each piece has a slot. The squares of all but the last choose a row, and that of the last a cell
//! in it. The board mirrors, so the first piece is always on the files a to d.

use arrayvec::ArrayVec;
use trapline_core::jungle::{DENS, Piece, Role, Square, WATER};

use crate::material::{MAX_PIECES, Material};

pub(crate) const SQUARES: usize = Square::ALL.len();
const FILES: u8 = Square::FILES;
const MIDDLE_FILE: u8 = FILES / 2;

/// The index of the square of the piece in each slot.
pub(crate) type Places = [u8; MAX_PIECES];

/// The squares that a piece may stand on while the game goes on, numbered from 0.
#[derive(Debug)]
pub(crate) struct Domain {
    pub(crate) bits: u64,
    pub(crate) len: usize,
    squares: [u8; 64],
    pub(crate) numbers: [u8; 64],
}

/// By whether the piece swims, and whether it is the first.
static DOMAINS: [[Domain; 2]; 2] = [
    [Domain::new(false, false), Domain::new(false, true)],
    [Domain::new(true, false), Domain::new(true, true)],
];

impl Domain {
    const fn new(swims: bool, is_first: bool) -> Self {
        let mut domain = Self { bits: 0, len: 0, squares: [0; 64], numbers: [0; 64] };
        let barred = if swims { DENS.bits() } else { DENS.bits() | WATER.bits() };
        let mut square = 0;
        while square < SQUARES as u8 {
            if barred >> square & 1 == 0 && !(is_first && is_east(square)) {
                domain.bits |= 1 << square;
                domain.squares[domain.len] = square;
                domain.numbers[square as usize] = domain.len as u8;
                domain.len += 1;
            }
            square += 1;
        }
        domain
    }

    pub(crate) fn squares(&self) -> &[u8] {
        &self.squares[..self.len]
    }
}

pub(crate) const fn is_east(square: u8) -> bool {
    square % FILES > MIDDLE_FILE
}

/// How many placements one stands for, by the square of its first piece.
pub(crate) const fn weight(first: u8) -> u64 {
    if first % FILES == MIDDLE_FILE { 1 } else { 2 }
}

pub(crate) const fn mirrored(square: u8) -> u8 {
    square + (FILES - 1) - 2 * (square % FILES)
}

pub(crate) const fn flipped(square: u8) -> u8 {
    SQUARES as u8 - 1 - square
}

pub(crate) const fn mirrored_bits(bits: u64) -> u64 {
    const A: u64 = 0x0102_0408_1020_4081;
    ((bits & A) << 6 | (bits & A << 1) << 4 | (bits & A << 2) << 2 | bits & A << 3)
        | ((bits >> 6 & A) | (bits >> 4 & A << 1) | (bits >> 2 & A << 2))
}

/// The index of each bit that is set.
pub(crate) fn squares_of(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then_some(bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        square
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) piece: Piece,
    pub(crate) domain: &'static Domain,
    /// How many rows apart its squares are. The last slot has 0.
    pub(crate) stride: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) material: Material,
    pub(crate) slots: ArrayVec<Slot, MAX_PIECES>,
    pub(crate) rows: usize,
    /// The cells of a row.
    pub(crate) width: usize,
}

impl Layout {
    /// Rats come first, and then lions and tigers. So the last piece is the plainest, and is never
    /// in the way of a jump.
    pub(crate) fn new(material: Material) -> Self {
        let mut pieces = ArrayVec::<_, MAX_PIECES>::from_iter(material.pieces());
        pieces.sort_by_key(|piece| match piece.role {
            Role::Rat => 0,
            Role::Lion | Role::Tiger => 1,
            _ => 2,
        });
        let slot = |(index, piece): (usize, Piece)| {
            let domain = &DOMAINS[usize::from(piece.role == Role::Rat)][usize::from(index == 0)];
            Slot { piece, domain, stride: 0 }
        };
        let mut slots =
            ArrayVec::<_, MAX_PIECES>::from_iter(pieces.into_iter().enumerate().map(slot));
        let (mut rows, width) = (1, slots[slots.len() - 1].domain.len);
        for slot in slots.iter_mut().rev().skip(1) {
            slot.stride = rows;
            rows *= slot.domain.len;
        }
        Self { material, slots, rows, width }
    }

    /// Whether all threads solve the table together. Smaller tables are solved one to a thread.
    pub(crate) const fn is_large(&self) -> bool {
        self.slots.len() == MAX_PIECES
    }

    /// The index of the last slot.
    pub(crate) const fn last(&self) -> usize {
        self.slots.len() - 1
    }

    /// The index of the last slot but one, whose squares are in neighbouring rows.
    pub(crate) const fn inner(&self) -> usize {
        self.slots.len() - 2
    }

    pub(crate) fn inner_domain(&self) -> &'static Domain {
        self.slots[self.inner()].domain
    }

    pub(crate) fn last_domain(&self) -> &'static Domain {
        self.slots[self.last()].domain
    }

    /// The cells for one side to move.
    pub(crate) const fn cells(&self) -> usize {
        self.rows * self.width
    }

    /// The row, for places with the first piece on the files a to d.
    #[inline]
    pub(crate) fn row(&self, places: Places) -> usize {
        let part = |(slot, square): (&Slot, u8)| {
            usize::from(slot.domain.numbers[usize::from(square) % 64]) * slot.stride
        };
        self.slots.iter().zip(places).map(part).sum()
    }

    #[inline]
    pub(crate) fn cell(&self, places: Places) -> usize {
        let places = if is_east(places[0]) { places.map(mirrored) } else { places };
        let column = self.last_domain().numbers[usize::from(places[self.last()]) % 64];
        self.row(places) * self.width + usize::from(column)
    }

    /// The places of a row, and the squares left for the last piece. Two pieces on one square leave
    /// none.
    pub(crate) fn places(&self, row: usize) -> (Places, u64) {
        let (mut places, mut occupied, mut rest) = ([0; MAX_PIECES], 0_u64, row as u32);
        for index in (0..self.last()).rev() {
            let domain = self.slots[index].domain;
            places[index] = domain.squares[(rest % domain.len as u32) as usize];
            occupied |= 1 << places[index];
            rest /= domain.len as u32;
        }
        let is_apart = occupied.count_ones() as usize == self.last();
        (places, if is_apart { self.last_domain().bits & !occupied } else { 0 })
    }
}
