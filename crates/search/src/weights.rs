//! Raw weights, which are rows of little-endian `i16`, and the files that hold them.
//!
//! A file is one line of text and then the raw weights. The line is [`MAGIC`], the version, the game,
//! the layout and the CRC-32 of the raw weights, with a space between each two.

use crate::{Error, excerpt};

const MAGIC: &str = "trapline-weights";
const VERSION: &str = "1";
const MAX_HEADER: usize = 200;

pub(crate) fn pack(raw: &[u8], game: &str, layout: &str) -> Vec<u8> {
    [format!("{MAGIC} {VERSION} {game} {layout} {}\n", checksum(raw)).as_bytes(), raw].concat()
}

/// The raw weights of a file.
pub(crate) fn unpack<'a>(
    file: &'a [u8],
    game: &'static str,
    layout: &'static str,
) -> Result<&'a [u8], Error> {
    let end = file.iter().take(MAX_HEADER).position(|&byte| byte == b'\n');
    let (header, raw) = file.split_at(end.map_or(file.len().min(MAX_HEADER), |end| end + 1));
    let header = String::from_utf8_lossy(header);
    match *Vec::from_iter(header.trim_end_matches('\n').split(' ')) {
        [MAGIC, version, ..] if version != VERSION => Err(Error::WeightsVersion(excerpt(version))),
        [MAGIC, _, named, shape, sum] if sum == checksum(raw) => match (named, shape) {
            _ if named != game => Err(Error::WeightsGame { found: excerpt(named), expected: game }),
            _ if shape == layout => Ok(raw),
            _ => Err(Error::WeightsLayout { found: excerpt(shape), expected: layout }),
        },
        [MAGIC, ..] => Err(Error::WeightsDamaged),
        _ => Err(Error::NotWeights),
    }
}

fn checksum(raw: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(raw))
}

/// The rows of raw weights, which must have exactly `count` of them.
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
