//! The byte forms of a position and a game.

use core::num::NonZeroU32;

use super::army::Army;
use super::{Builder, Chase, IllegalMove, InvalidPosition, Jumps, Position, Role, Rules, Side};
use super::{DENS, WATER};
use crate::PositionBytes;
use crate::bytes::{HAS_RULES, Kind, Malformed, Reader, SECOND_PLAYER, Writer};

/// Why bytes are not a Jungle position or game.
pub type BytesError = crate::BytesError<InvalidPosition, IllegalMove>;

/// Six bits for each of eight animals.
const ARMY_BYTES: usize = 6;
const SWITCH_BYTES: usize = 3;

impl Position {
    /// The position in bytes, with its rules and both counters. Under the standard rules they are
    /// 20 at most. The bytes carry a version and a checksum, and every later release reads them.
    ///
    /// For a database key, take the bytes of the [canonical](Self::canonical) position, which do
    /// not depend on the move number.
    ///
    /// ```
    /// use trapline_core::jungle::{BytesError, Position};
    ///
    /// let bytes = Position::new().to_bytes();
    /// assert_eq!(bytes.len(), 17);
    /// assert_eq!(Position::from_bytes(&bytes), Ok(Position::new()));
    /// assert_eq!(Position::from_bytes(&bytes[..12]), Err(BytesError::Damaged));
    /// ```
    pub fn to_bytes(&self) -> PositionBytes {
        let has_rules = self.rules != Rules::STANDARD;
        let mut writer = Writer::new(Kind::JunglePosition, self.side == Side::Blue, has_rules);
        if has_rules {
            writer.put(&switches_of(&self.rules).to_le_bytes()[..SWITCH_BYTES]);
            writer.put(&self.rules.no_capture_limit().map_or(0, NonZeroU32::get).to_le_bytes());
        }
        for side in Side::ALL {
            let places = self.army(side).places().to_le_bytes();
            let packed = places.iter().rfold(0, |packed, &place| packed << 6 | u64::from(place));
            writer.put(&packed.to_le_bytes()[..ARMY_BYTES]);
        }
        writer.put_varint(self.quiet_plies);
        writer.finish(self.move_number)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// The bytes are damaged, are of a later version, or do not hold a valid Jungle position.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
        let mut reader = Reader::new(bytes, Kind::JunglePosition)?;
        let side = Side::ALL[usize::from(reader.has(SECOND_PLAYER))];
        let rules = if reader.has(HAS_RULES) { read_rules(&mut reader)? } else { Rules::STANDARD };
        let (red, blue) = (read_army(&mut reader)?, read_army(&mut reader)?);
        let (us, them) = if side == Side::Red { (red, blue) } else { (blue, red) };
        let (quiet_plies, move_number) = (reader.varint()?, reader.move_number()?);
        let position = Self { us, them, side, rules, quiet_plies, move_number };

        let occupied = position.occupied();
        if occupied.len() != us.count() + them.count() {
            return Err(BytesError::Malformed("two pieces are on one square"));
        }
        // Any other placement is valid, and the builder is slow.
        let unusual = DENS | WATER & !position.by_role(Role::Rat);
        if occupied.is_empty() || occupied.intersects(unusual) {
            return Builder::from(position).build().map_err(BytesError::InvalidPosition);
        }
        Ok(position)
    }
}

#[inline]
fn read_army(reader: &mut Reader<'_>) -> Result<Army, Malformed> {
    let packed = reader.number::<ARMY_BYTES>()?;
    Ok(Army::from_places(core::array::from_fn(|role| (packed >> (6 * role)) as u8 & 63)))
}

/// A bit for each flag, then two for each switch of four values.
fn switches_of(rules: &Rules) -> u64 {
    let flags = [
        rules.elephant_takes_rat(),
        rules.dog_over_wolf(),
        rules.rats_fight_in_water(),
        rules.rats_fight_across_bank(),
        rules.water_rat_takes_elephant(),
        rules.own_rat_blocks_jump(),
        rules.own_traps_weaken(),
        rules.trapped_pieces_attack(),
        rules.repetition_draw(),
        rules.equals_both_die(),
    ];
    let choices = [
        rules.lion_jumps() as u64,
        rules.tiger_jumps() as u64,
        rules.leopard_jumps() as u64,
        rules.chase() as u64,
    ];
    let choices = choices.iter().rfold(0, |bits, choice| bits << 2 | choice);
    flags.iter().rfold(choices, |bits, &flag| bits << 1 | u64::from(flag))
}

fn read_rules(reader: &mut Reader<'_>) -> Result<Rules, Malformed> {
    let switches = reader.number::<SWITCH_BYTES>()?;
    let flag = |bit: u32| switches >> bit & 1 != 0;
    let choice = |bit: u32| (switches >> bit & 3) as usize;
    let rules = Rules::STANDARD
        .with_elephant_takes_rat(flag(0))
        .with_dog_over_wolf(flag(1))
        .with_rats_fight_in_water(flag(2))
        .with_rats_fight_across_bank(flag(3))
        .with_water_rat_takes_elephant(flag(4))
        .with_own_rat_blocks_jump(flag(5))
        .with_own_traps_weaken(flag(6))
        .with_trapped_pieces_attack(flag(7))
        .with_repetition_draw(flag(8))
        .with_equals_both_die(flag(9))
        .with_lion_jumps(Jumps::ALL[choice(10)])
        .with_tiger_jumps(Jumps::ALL[choice(12)])
        .with_leopard_jumps(Jumps::ALL[choice(14)])
        .with_chase(Chase::ALL[choice(16)])
        .with_no_capture_limit(NonZeroU32::new(reader.number::<4>()? as u32));
    let is_known = switches_of(&rules) == switches && rules != Rules::STANDARD;
    if is_known { Ok(rules) } else { Err(Malformed("the rules are unknown")) }
}

#[cfg(feature = "alloc")]
mod game {
    use alloc::vec::Vec;

    use super::{BytesError, Kind, Position, Role};
    use crate::jungle::{Game, Move, Square, jump};
    use crate::{Direction, bytes};

    impl Game {
        /// The game in a byte for each move, and a few more. It keeps the start and the rules. The
        /// bytes carry a version and a checksum, and every later release reads them.
        ///
        /// ```
        /// use trapline_core::jungle::Game;
        ///
        /// let mut game = Game::new();
        /// game.push("g3g4".parse()?)?;
        /// assert_eq!(game.to_bytes().len(), 5);
        /// assert_eq!(Game::from_bytes(&game.to_bytes())?, game);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        pub fn to_bytes(&self) -> Vec<u8> {
            let code = |played: &Move| Some(played.from as u8 | (played.direction()? as u8) << 6);
            let starts = [self.start().to_bytes(), Position::new().to_bytes()];
            bytes::write_game(Kind::JungleGame, starts, |bytes| {
                bytes.extend(self.moves().iter().filter_map(code));
            })
        }

        /// Reads what [`to_bytes`](Self::to_bytes) wrote, and checks every move.
        ///
        /// # Errors
        ///
        /// The bytes are damaged, are of a later version, or do not hold a legal game of Jungle.
        pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
            let (start, codes) = bytes::read_game(bytes, Kind::JungleGame, Position::from_bytes)?;
            let mut game = Self::from_position(start);
            for (&code, number) in codes.iter().zip(1..) {
                let direction = Direction::from_bits(usize::from(code >> 6));
                let played = Square::from_index(usize::from(code & 63)).and_then(|from| {
                    let swims = game.position().by_role(Role::Rat).contains(from);
                    Some(Move::new(from, jump::landing(from, direction, !swims)?))
                });
                let played = played.ok_or(BytesError::Malformed("a move leaves the board"))?;
                game.push(played).map_err(|why| BytesError::IllegalMove { number, why })?;
            }
            Ok(game)
        }
    }
}
