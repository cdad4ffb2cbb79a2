//! Tells encodings apart by their bytes.

use encoding_rs::{GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Encoding;

const NO_BREAK_SPACE: u8 = 0xa0;

/// UTF-16 without a byte-order mark. It has zeros, and much of it is ASCII or its full-width forms.
pub(super) fn utf16(start: &[u8]) -> Option<Encoding> {
    let notation = |unit: fn([u8; 2]) -> u16| {
        let units = start.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        units.filter(|unit| matches!(unit, 9..=13 | 0x20..=0x7e | 0xff01..=0xff5e)).count()
    };
    let counts =
        [(notation(u16::from_be_bytes), UTF_16BE), (notation(u16::from_le_bytes), UTF_16LE)];
    let (count, encoding) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (start.contains(&0) && count > start.len() / 8).then_some(Encoding(encoding))
}

/// Whether the line is UTF-8, or would be if the file were not cut off inside its last letter.
pub(super) fn may_be_utf8(line: &[u8]) -> bool {
    str::from_utf8(line).err().is_none_or(|why| why.error_len().is_none())
}

/// The likelier of GB18030 and Windows-1252, for lines that are not UTF-8.
pub(super) fn legacy<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Encoding {
    Encoding(if lines.map(chinese_votes).sum::<i64>() > 0 { GB18030 } else { WINDOWS_1252 })
}

/// Chinese comes in runs of high bytes, and Western accents stand alone or inside words.
fn chinese_votes(line: &[u8]) -> i64 {
    if GB18030.decode_without_bom_handling_and_without_replacement(line).is_none() {
        return -4;
    }
    let (mut votes, mut start) = (0, 0);
    for run in line.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let (before, after) = (&line[..start], &line[start + run.len()..]);
        start += run.len();
        let is_in_word = before.last().into_iter().chain(after.first()).any(u8::is_ascii_lowercase);
        votes += match (run, after) {
            _ if run[0].is_ascii() => 0,
            // A letter of four bytes has two digits.
            ([_], [b'0'..=b'9', 0x81..=0xfe, b'0'..=b'9', ..]) => 3,
            ([_], _) => -1,
            ([_, _], _) if is_in_word => -1,
            _ if run.iter().all(|&byte| byte == NO_BREAK_SPACE) => -1,
            _ => run.len() as i64 / 2,
        };
    }
    votes
}
