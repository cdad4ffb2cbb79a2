use trapline_core::arimaa::{Position, Role, Side};

use crate::Evaluate;

/// Counts the pieces, and how far they have come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Material;

impl Evaluate<Position> for Material {
    type State = ();

    fn start(&self, _position: &Position) {}

    fn score(&self, position: &Position, _state: &()) -> i32 {
        const WORTH: [i32; 6] = [100, 150, 190, 300, 520, 1100];
        let worth =
            |(square, piece): (trapline_core::arimaa::Square, trapline_core::arimaa::Piece)| {
                let rank = if piece.side == Side::Gold { square.rank() } else { 7 - square.rank() };
                let advance = if piece.role == Role::Rabbit { rank } else { 2 * rank.min(4) };
                let worth = WORTH[piece.role as usize] + i32::from(advance);
                if piece.side == position.side_to_move() { worth } else { -worth }
            };
        position.board().pieces().map(worth).sum()
    }
}
