use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use trapline_records::{Error, Reader, Record};

pub(crate) const SETUPS: &str = "\
1g Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2
1s ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8 ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7
";

pub(crate) fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_ref()).collect()
}

pub(crate) fn only(text: impl AsRef<[u8]>) -> Result<Record, Error> {
    let [result] = read(text).try_into().unwrap();
    result
}

/// Each game, or its error's message.
pub(crate) fn results(input: impl Read) -> Vec<Result<Record, String>> {
    Reader::new(input).map(|result| result.map_err(|why| why.to_string())).collect()
}

/// The games of a text that has no errors.
#[track_caller]
pub(crate) fn games(text: impl AsRef<[u8]>) -> Vec<Record> {
    match results(text.as_ref()).into_iter().collect() {
        Ok(games) => games,
        Err(why) => panic!("{why} in {:?}", String::from_utf8_lossy(text.as_ref())),
    }
}

pub(crate) fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

pub(crate) fn full_width(text: &str) -> String {
    let widen = |letter| match letter {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(letter as u32 + 0xfee0).unwrap(),
        _ => letter,
    };
    text.chars().map(widen).collect()
}

/// Gives one byte at a time.
pub(crate) struct Trickle<'a>(pub(crate) &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(out)
    }
}

/// The same text as editors, shells and systems save it.
pub(crate) fn saved_ways(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let (first, second) = text.as_bytes().split_at(text.len() / 2);
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \u{a0}\n\n").into(),
        format!("\n\n{}", text.trim_end_matches('\n')).into(),
        format!("{text}\x1a").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        gzip(utf16(&marked, u16::to_le_bytes)),
        [gzip(first), gzip(second)].concat(),
        marked.into(),
    ]
}

/// Checks that each text gives what the clean one does, however it is saved.
#[track_caller]
pub(crate) fn assert_alike(clean: &str, others: impl IntoIterator<Item = String>) {
    let expected = games(clean);
    for text in others.into_iter().chain([clean.to_owned()]) {
        assert_eq!(games(&text), expected, "{text:?}");
        for (way, bytes) in saved_ways(&text).iter().enumerate() {
            let read: Result<Vec<_>, _> = results(Trickle(bytes)).into_iter().collect();
            assert_eq!(read.as_ref(), Ok(&expected), "way {way} of {text:?}");
        }
    }
}
