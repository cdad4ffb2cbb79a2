//! Files of weights, which are rows of little-endian `i16`.

use crate::Error;

/// The rows of a file, which must have exactly `count` of them.
pub(crate) fn rows<const WIDTH: usize>(
    bytes: &[u8],
    count: usize,
) -> Result<impl Iterator<Item = [i16; WIDTH]>, Error> {
    let (found, expected) = (bytes.len(), count * WIDTH * size_of::<i16>());
    if found != expected {
        return Err(Error::Weights { found, expected });
    }
    let (weights, _) = bytes.as_chunks::<2>();
    Ok(weights.as_chunks::<WIDTH>().0.iter().map(|row| row.map(i16::from_le_bytes)))
}
