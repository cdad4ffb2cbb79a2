//! What the byte forms of both games share: the header, the checksum and the errors. The manual's
//! page on formats describes every byte. Users store them, so version 1 can never change.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Deref;

use arrayvec::ArrayVec;

const VERSION: u8 = 1;
/// The longest form of a position, under any rules.
const MOST_BYTES: usize = 32;

/// In a position's header: the second player is to move.
pub(crate) const SECOND_PLAYER: u8 = 1;
/// In a position's header: the rules are not the standard ones, and come next.
pub(crate) const HAS_RULES: u8 = 2;

/// The bytes of a position, held without allocation. It dereferences to `[u8]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionBytes(ArrayVec<u8, MOST_BYTES>);

impl Deref for PositionBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for PositionBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// Why bytes are not a position or a game. Each game has an alias, such as
/// [`jungle::BytesError`](crate::jungle::BytesError), that fills in its own two error types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum BytesError<P, M> {
    /// The first byte names a version that this release does not know.
    #[error(
        "the bytes are not trapline's, or come from a later release: their version is {found}, and this release reads version {VERSION}"
    )]
    Version { found: u8 },
    /// The bytes are too few, or do not match their checksum.
    #[error("the bytes are damaged or cut short: their checksum does not match")]
    Damaged,
    /// The bytes hold the other game, or a game in place of a position, or the reverse.
    #[error("expected the bytes of {expected}, found those of {found}")]
    WrongKind { expected: &'static str, found: &'static str },
    /// The checksum matches, but `to_bytes` never writes these bytes.
    #[error("the bytes are malformed: {0}")]
    Malformed(&'static str),
    /// The bytes hold a placement that the rules do not allow.
    #[error("the bytes hold an invalid position: {0}")]
    InvalidPosition(P),
    /// The bytes hold a move that the rules do not allow. `number` counts moves from 1.
    #[error("move {number} of the stored game is illegal: {why}")]
    IllegalMove { number: usize, why: M },
}

/// What bytes hold. It is bits 2 and 3 of the header.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "games need `alloc`"))]
pub(crate) enum Kind {
    ArimaaPosition,
    JunglePosition,
    ArimaaGame,
    JungleGame,
}

impl Kind {
    const NAMES: [&str; 4] =
        ["an Arimaa position", "a Jungle position", "an Arimaa game", "a Jungle game"];

    const fn header(self, flags: u8) -> u8 {
        VERSION << 4 | (self as u8) << 2 | flags
    }
}

/// The high half of Adler-32. It changes whenever one byte of a position does.
#[inline]
fn checksum(bytes: &[u8]) -> [u8; 2] {
    const MODULUS: u32 = 65_521;
    let (mut sum, mut sum_of_sums) = (1, 0);
    // A chunk is too short for the sums to overflow.
    for chunk in bytes.chunks(4096) {
        for &byte in chunk {
            sum += u32::from(byte);
            sum_of_sums += sum;
        }
        (sum, sum_of_sums) = (sum % MODULUS, sum_of_sums % MODULUS);
    }
    (sum_of_sums as u16).to_le_bytes()
}

/// Writes a position's fields.
pub(crate) struct Writer(ArrayVec<u8, MOST_BYTES>);

impl Writer {
    #[inline]
    pub(crate) fn new(kind: Kind, second_player: bool, has_rules: bool) -> Self {
        let flags = u8::from(second_player) * SECOND_PLAYER + u8::from(has_rules) * HAS_RULES;
        let mut writer = Self(ArrayVec::new());
        writer.put(&[kind.header(flags)]);
        writer
    }

    /// Every valid position fits. A meaningless one from an unchecked move must not panic.
    #[inline(always)]
    pub(crate) fn put(&mut self, bytes: &[u8]) {
        let _ = self.0.try_extend_from_slice(bytes);
    }

    /// Seven bits a byte, lowest first. The top bit says that more follow.
    #[inline]
    pub(crate) fn put_varint(&mut self, mut number: u32) {
        while number > 0x7f {
            self.put(&[number as u8 | 0x80]);
            number >>= 7;
        }
        self.put(&[number as u8]);
    }

    /// The move number comes last, so it needs no length, and its high zero bytes are left out.
    #[inline]
    pub(crate) fn finish(mut self, mut move_number: u32) -> PositionBytes {
        while move_number != 0 {
            self.put(&[move_number as u8]);
            move_number >>= 8;
        }
        self.put(&checksum(&self.0));
        PositionBytes(self.0)
    }
}

/// What is wrong with bytes whose checksum matches.
pub(crate) struct Malformed(pub(crate) &'static str);

impl<P, M> From<Malformed> for BytesError<P, M> {
    fn from(why: Malformed) -> Self {
        Self::Malformed(why.0)
    }
}

/// Reads the fields between the header and the checksum.
pub(crate) struct Reader<'a> {
    header: u8,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Checks the version, the checksum and the kind.
    #[inline]
    pub(crate) fn new<P, M>(bytes: &'a [u8], kind: Kind) -> Result<Self, BytesError<P, M>> {
        if let Some(header) = bytes.first().filter(|&header| header >> 4 != VERSION) {
            return Err(BytesError::Version { found: header >> 4 });
        }
        let checked = bytes.split_last_chunk().filter(|&(body, &sum)| checksum(body) == sum);
        let Some((&[header, ref rest @ ..], _)) = checked else { return Err(BytesError::Damaged) };
        let found = usize::from(header >> 2 & 3);
        if found != kind as usize {
            let [expected, found] = [kind as usize, found].map(|index| Kind::NAMES[index]);
            return Err(BytesError::WrongKind { expected, found });
        }
        Ok(Self { header, rest })
    }

    #[inline]
    pub(crate) const fn has(&self, flag: u8) -> bool {
        self.header & flag != 0
    }

    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], Malformed> {
        self.rest.split_off(..count).ok_or(Malformed("they end too soon"))
    }

    /// A little-endian number of up to eight bytes.
    #[inline(always)]
    pub(crate) fn number<const BYTES: usize>(&mut self) -> Result<u64, Malformed> {
        let mut word = [0; 8];
        word[..BYTES].copy_from_slice(self.take(BYTES)?);
        Ok(u64::from_le_bytes(word))
    }

    #[inline]
    pub(crate) fn varint(&mut self) -> Result<u32, Malformed> {
        let mut number = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = self.number::<1>()?;
            number |= (byte & 0x7f) << shift;
            if byte == 0 && shift > 0 {
                break;
            } else if byte < 0x80 {
                return number.try_into().map_err(|_| Malformed("a counter is too large"));
            }
        }
        Err(Malformed("a counter is too long"))
    }

    #[inline]
    pub(crate) fn move_number(self) -> Result<u32, Malformed> {
        if self.rest.len() > 4 || self.rest.last() == Some(&0) {
            return Err(Malformed("the move number is too long"));
        }
        Ok(self.rest.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte)))
    }
}

/// A game's bytes, given its start and the usual one. `write_moves` adds the moves.
#[cfg(feature = "alloc")]
pub(crate) fn write_game(
    kind: Kind,
    [start, usual]: [PositionBytes; 2],
    write_moves: impl FnOnce(&mut Vec<u8>),
) -> Vec<u8> {
    let start: &[u8] = if start == usual { &[] } else { &start };
    let mut bytes = [&[kind.header(0), start.len() as u8], start].concat();
    write_moves(&mut bytes);
    bytes.extend(checksum(&bytes));
    bytes
}

/// A game's start, which `read_start` reads unless it is the usual one, and the bytes of its moves.
#[cfg(feature = "alloc")]
pub(crate) fn read_game<T: Default, P, M>(
    bytes: &[u8],
    kind: Kind,
    read_start: impl FnOnce(&[u8]) -> Result<T, BytesError<P, M>>,
) -> Result<(T, &[u8]), BytesError<P, M>> {
    let mut reader = Reader::new(bytes, kind)?;
    if reader.has(SECOND_PLAYER | HAS_RULES) {
        return Err(BytesError::Malformed("a game's header has no flags"));
    }
    let start = match reader.number::<1>()? {
        0 => T::default(),
        length => read_start(reader.take(length as usize)?)?,
    };
    Ok((start, reader.rest))
}
