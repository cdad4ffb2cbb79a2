//! The byte forms of a position and a game.

use super::{Bitboard, Board, Builder, IllegalMove, InvalidPosition, Position, Rules, Side};
use crate::PositionBytes;
use crate::bytes::{HAS_RULES, Kind, Malformed, Reader, SECOND_PLAYER, Writer};

/// Why bytes are not an Arimaa position or game.
pub type BytesError = crate::BytesError<InvalidPosition, IllegalMove>;

const MOST_PIECES: usize = 32;
/// The rules, by the value of their byte.
const RULES: [Rules; 4] = [
    Rules::STANDARD,
    Rules::PRE_2008,
    Rules::STANDARD.with_handicap(true),
    Rules::PRE_2008.with_handicap(true),
];

impl Position {
    /// The position in at most 32 bytes, with its rules and move number. The bytes carry a version
    /// and a checksum, and every later release reads them.
    ///
    /// For a database key, take the bytes of the [canonical](Self::canonical) position, which do
    /// not depend on the move number.
    ///
    /// ```
    /// use trapline_core::arimaa::{BytesError, Position};
    ///
    /// let bytes = Position::opening().to_bytes();
    /// assert_eq!(bytes.len(), 28);
    /// assert_eq!(Position::from_bytes(&bytes), Ok(Position::opening()));
    /// assert_eq!(Position::from_bytes(&bytes[..20]), Err(BytesError::Damaged));
    /// ```
    pub fn to_bytes(&self) -> PositionBytes {
        let rules = u8::from(self.rules.is_pre_2008()) + 2 * u8::from(self.rules.handicap());
        let mut writer = Writer::new(Kind::ArimaaPosition, self.side == Side::Silver, rules != 0);
        if rules != 0 {
            writer.put(&[rules]);
        }
        let (occupied, [low, middle, high]) = (self.board.occupied(), self.board.strength);
        let planes = [low, middle, high, self.board.by_side(Side::Silver)];
        let mut nibbles = occupied.into_iter().map(|square| {
            planes.iter().rfold(0, |nibble, plane| 2 * nibble + u8::from(plane.contains(square)))
        });
        let (mut pieces, mut length) = ([0; MOST_PIECES / 2], 0);
        for byte in &mut pieces {
            let Some(first) = nibbles.next() else { break };
            *byte = first | nibbles.next().unwrap_or(0) << 4;
            length += 1;
        }
        writer.put(&occupied.0.to_le_bytes());
        writer.put(&pieces[..length]);
        writer.finish(self.move_number)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// The bytes are damaged, are of a later version, or do not hold a valid Arimaa position.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
        let mut reader = Reader::new(bytes, Kind::ArimaaPosition)?;
        let side_to_move = Side::ALL[usize::from(reader.has(SECOND_PLAYER))];
        let mut rules = Rules::STANDARD;
        if reader.has(HAS_RULES) {
            let named = RULES.get(reader.number::<1>()? as usize).filter(|&&it| it != rules);
            rules = *named.ok_or(Malformed("the rules are unknown"))?;
        }
        let board = read_board(&mut reader)?;
        let move_number = reader.move_number()?;
        let built = Builder { board, side_to_move, rules, move_number }.build();
        let position = built.map_err(BytesError::InvalidPosition)?;
        if position.move_number != move_number {
            return Err(BytesError::Malformed("the move number does not fit the board"));
        }
        Ok(position)
    }
}

#[inline]
fn read_board(reader: &mut Reader<'_>) -> Result<Board, Malformed> {
    let occupied = Bitboard(reader.number::<8>()?);
    let (mut rest, mut planes, mut surplus) = (occupied, [0; 4], 0);
    for &byte in reader.take(occupied.len().div_ceil(2))? {
        for nibble in [byte & 15, byte >> 4] {
            let square = rest.0 ^ rest.rest().0;
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= square & Bitboard::full_if(nibble >> bit & 1 != 0).0;
            }
            surplus = if square == 0 { nibble } else { 0 };
            rest = rest.rest();
        }
    }
    let [low, middle, high, silver] = planes.map(Bitboard);
    if middle.intersects(high) || surplus != 0 {
        return Err(Malformed("a piece is unknown"));
    }
    Ok(Board { sides: [occupied ^ silver, silver], strength: [low, middle, high] })
}

#[cfg(feature = "alloc")]
mod game {
    use alloc::vec::Vec;

    use super::{BytesError, IllegalMove, Kind, Position};
    use crate::arimaa::from_text::is_whole;
    use crate::arimaa::setup::ARMY;
    use crate::arimaa::{Game, Move, Piece, Role, Square, Step};
    use crate::{Direction, bytes};

    /// Ends a move that could have been longer. As a step it would go south from a1.
    const END: u8 = 0x80;

    impl Game {
        /// The game in a byte for each step or placement, and a few more. It keeps the start, the
        /// rules and any move in progress. The bytes carry a version and a checksum, and every
        /// later release reads them.
        ///
        /// ```
        /// use trapline_core::arimaa::{Game, Position};
        ///
        /// let mut game = Game::from_position(Position::opening());
        /// game.push("Ee2n Ee3n".parse()?)?;
        /// assert_eq!(Game::from_bytes(&game.to_bytes())?, game);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        pub fn to_bytes(&self) -> Vec<u8> {
            let starts = [self.start().to_bytes(), Position::new().to_bytes()];
            bytes::write_game(Kind::ArimaaGame, starts, |bytes| {
                for &played in self.moves() {
                    bytes.extend(codes(played).chain((!is_whole(played)).then_some(END)));
                }
                bytes.extend(self.turn.so_far().into_iter().flat_map(codes));
            })
        }

        /// Reads what [`to_bytes`](Self::to_bytes) wrote, and checks every move.
        ///
        /// # Errors
        ///
        /// The bytes are damaged, are of a later version, or do not hold a legal game of Arimaa.
        pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
            let (start, mut codes) =
                bytes::read_game(bytes, Kind::ArimaaGame, Position::from_bytes)?;
            let mut game = Self::from_position(start);
            while game.position().is_setup() && !codes.is_empty() {
                codes = game.read_setup(codes)?;
            }
            for &code in codes {
                let played = if code == END { game.end_turn() } else { game.read_step(code) };
                played.map_err(|why| game.refusal(why))?;
            }
            Ok(game)
        }

        fn read_step(&mut self, code: u8) -> Result<(), IllegalMove> {
            let square = Square::from_bit(code.into());
            let direction = Direction::from_bits(usize::from(code >> 6));
            let step = self.turn.path.steps() + 1;
            let piece =
                self.board().piece_at(square).ok_or(IllegalMove::NoPiece { step, square })?;
            let off_board = IllegalMove::OffBoard { step, square, direction };
            self.push_step(Step::new(piece, square, direction).ok_or(off_board)?).map(drop)
        }

        /// Plays the setup that the codes start with, and returns the rest of them.
        fn read_setup<'a>(&mut self, codes: &'a [u8]) -> Result<&'a [u8], BytesError> {
            let count = codes.iter().take(ARMY).take_while(|&&code| code != END).count();
            let (placed, rest) = codes.split_at(count);
            if placed.iter().any(|&code| usize::from(code >> 4) >= Role::ALL.len()) {
                return Err(BytesError::Malformed("a piece is unknown"));
            }
            let side = self.side_to_move();
            let setup = Move::from_placements(placed.iter().map(|&code| {
                let piece = Piece::new(side, Role::from_bits(usize::from(code >> 4)));
                (Square::from_bit(u32::from(code & 15)).seen_by(side), piece)
            }));
            let setup = setup.map_err(|why| self.refusal(why))?;
            if let Some(rest) = rest.get(usize::from(count < ARMY)..) {
                return self.push(setup).map(|()| rest).map_err(|why| self.refusal(why));
            }
            let turn =
                self.position().begin(setup, &self.history).map_err(|why| self.refusal(why))?;
            if turn.so_far() != Some(setup) {
                return Err(BytesError::Malformed("a setup in progress leaves gaps"));
            }
            self.resume(turn);
            Ok(rest)
        }

        fn refusal(&self, why: IllegalMove) -> BytesError {
            BytesError::IllegalMove { number: self.moves().len() + 1, why }
        }
    }

    fn codes(played: Move) -> impl Iterator<Item = u8> {
        let of_step = |step: Step| step.from() as u8 | (step.direction() as u8) << 6;
        let of_placement = |(square, piece): (Square, Piece)| {
            square.seen_by(piece.side) as u8 | (piece.role as u8) << 4
        };
        played.steps().map(of_step).chain(played.placements().map(of_placement))
    }
}
