//! Setups, chosen by seed from sound families.
//!
//! Each has the elephant in the middle of the front rank, horses on the wings behind the traps'
//! outer guards, and a small piece behind each trap.

use trapline_core::arimaa::{Move, Piece, Position, Role, Side, Square};

use crate::random::Random;

/// The front rank, then the back rank, with the elephant on the d-file. `1` and `2` are the cats and
/// the dogs, either way round.
const FAMILIES: [&[u8; 16]; 5] = [
    b"RH1EM1HRRRR22RRR",
    b"2H1EM1H2RRRRRRRR",
    b"RH1EM1H2RRR2RRRR",
    b"RH1EH1MRRRR22RRR",
    b"2H1EH1M2RRRRRRRR",
];

/// A setup for the side to move, if it has yet to make one.
pub(super) fn choose(position: &Position, random: &mut Random) -> Option<Move> {
    if !position.is_setup() {
        return None;
    }
    let side = position.side_to_move();
    let family = FAMILIES[random.below(FAMILIES.len())];
    let small = [[Role::Cat, Role::Dog], [Role::Dog, Role::Cat]][random.below(2)];
    // An elephant that faces the enemy's is blocked by its first turn, so silver's takes the other
    // half of the board.
    let enemy = position.board().by_piece(Piece::new(side.opponent(), Role::Elephant)).first();
    let is_mirrored = enemy.map_or(random.below(2) == 0, |square| square.file() < 4);
    let placements = family.iter().zip(0..).filter_map(|(&letter, index): (_, u8)| {
        let role = match letter {
            b'1' | b'2' => small[usize::from(letter - b'1')],
            _ => Piece::from_letter(letter.into())?.role,
        };
        let square = Square::new(index % 8, 1 - index / 8)?;
        let square = if is_mirrored { square.mirrored() } else { square };
        Some((if side == Side::Gold { square } else { square.flipped() }, Piece::new(side, role)))
    });
    Move::from_placements(placements).ok()
}
