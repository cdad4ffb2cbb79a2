//! An ending's whole table, in a form for arrays.

use trapline_core::jungle::{Piece, Side};

use crate::error::filled;
use crate::layout::{SQUARES, mirrored, squares_of};
use crate::{Error, Material, Tablebase, code};

/// Every placement of an ending, with one side to move and a no-capture count of 0.
///
/// The two lists are arrays with an axis of 63 for each of [`Material::pieces`], by the index of
/// that piece's square. The last axis changes fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WholeTable {
    /// 1 if the side to move wins, 0 for a draw, −1 if it loses, or [`NONE`](Self::NONE).
    pub values: Vec<i8>,
    /// The plies to the next capture or the end, and 0 for a draw.
    pub plies: Vec<u8>,
}

impl WholeTable {
    /// The value where two pieces share a square, one is in a den, or one that cannot swim is in
    /// water.
    pub const NONE: i8 = i8::MIN;
}

impl Tablebase {
    /// Unpacks an ending. Four pieces take 32 MB, and five 2 GB.
    ///
    /// # Errors
    ///
    /// The ending has no table, the file is damaged or cannot be read, or memory runs out.
    pub fn whole_table(&self, ending: Material, mover: Side) -> Result<WholeTable, Error> {
        let (table, route) = self.find(ending, mover)?;
        let (layout, unpacked) = (&table.layout, table.unpack()?);
        let len = SQUARES.pow(layout.slots.len() as u32);
        let mut whole =
            WholeTable { values: filled(WholeTable::NONE, len)?, plies: filled(0, len)? };
        let stride = |piece: Piece| {
            SQUARES.pow(ending.pieces().skip_while(|&it| it != piece).count() as u32 - 1)
        };
        let strides =
            Vec::from_iter(route.pieces[..layout.slots.len()].iter().copied().map(stride));
        for row in 0..layout.rows {
            let (mut places, free) = layout.places(row);
            for square in squares_of(free) {
                places[layout.last()] = square;
                let solution = code::solution(unpacked.code(route.half, places));
                // To turn the board twice leaves it as it was, so the route also leads back.
                let squares = route.places(|slot| places[slot]);
                for squares in [squares, squares.map(mirrored)] {
                    let index: usize = strides
                        .iter()
                        .zip(squares)
                        .map(|(stride, at)| stride * usize::from(at))
                        .sum();
                    (whole.values[index], whole.plies[index]) =
                        (solution.value as i8, solution.plies as u8);
                }
            }
        }
        Ok(whole)
    }
}
