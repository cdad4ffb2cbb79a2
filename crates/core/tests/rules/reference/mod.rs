//! Slow, obvious implementations of both games. They share nothing with the crate.

pub(crate) mod arimaa;
pub(crate) mod jungle;

/// File and rank, each from zero.
pub(crate) type At = (i32, i32);

pub(crate) const DIRECTIONS: [(char, At); 4] =
    [('n', (0, 1)), ('e', (1, 0)), ('s', (0, -1)), ('w', (-1, 0))];

pub(crate) fn name((file, rank): At) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}

/// Whether `piece` is the first player's (`first`) or the second's. An empty square is nobody's.
pub(crate) fn owns(first: bool, piece: char) -> bool {
    piece != '.' && piece.is_ascii_uppercase() == first
}
