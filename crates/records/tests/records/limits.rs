//! Input that is damaged, is not text, or has no end.

use std::io::{self, Read};

use trapline_records::{ErrorKind, Format, Reader, Record, Writer, write_games};

use crate::support::{SETUPS, games, gzip, only, results};

/// The same bytes for ever.
struct Endless<'a>(std::iter::Cycle<std::slice::Iter<'a, u8>>);

impl Read for Endless<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        out.iter_mut().zip(&mut self.0).for_each(|(place, &byte)| *place = byte);
        Ok(out.len())
    }
}

fn endless<'a>(start: &'a str, repeated: &'a [u8]) -> impl Read + 'a {
    start.as_bytes().chain(Endless(repeated.iter().cycle()))
}

#[test]
fn a_game_without_end_is_refused() {
    for (start, repeated) in [
        (SETUPS, "x"),
        (SETUPS, "\n"),
        (SETUPS, "2g Ee2n\n"),
        (SETUPS, "# note\n"),
        (SETUPS, "\nnonsense\n"),
        (SETUPS, "Name: value\n"),
        ("g3g4 {", "comment\n"),
        ("g3g4 -=+=-\n", "chat\n"),
        ("", "[Tag \"value\"]\n"),
        ("id,movelist\n1,\"", "2g Ee2n\n"),
        ("id,movelist\n1,1g", "\n2g Ee2n"),
        ("id,movelist\n", ",\n"),
    ] {
        let why = results(endless(start, repeated.as_bytes())).pop().unwrap().unwrap_err();
        assert!(why.ends_with("longer than the limit of 8 MB"), "{repeated:?}: {why}");
    }
}

#[test]
fn a_gzip_without_end_is_refused() {
    let member = gzip("1. g3g4 *\n".repeat(1 << 20));
    let mut reader = Reader::new(endless("", &member));
    let why = std::iter::from_fn(|| reader.next_unchecked()).find_map(Result::err).unwrap();
    assert!(matches!(why.kind(), ErrorKind::GzipTooLarge), "{why}");
}

#[test]
fn moves_and_tags_are_limited() {
    let rules = "[Rules \"no_capture_limit=none\"]\n";
    let longest = format!("{rules}{}", "a1a2 a9a8 a2a1 a8a9\n".repeat(25_000));
    let mut record = only(&longest).unwrap();
    assert!(matches!(only(longest + "a1a2").unwrap_err().kind(), ErrorKind::TooManyMoves));

    let tags = "[A \"b\"]".repeat(4097);
    assert!(matches!(only(tags + "*").unwrap_err().kind(), ErrorKind::TooManyTags));
    let header = "a,".repeat(4095) + "movelist,b\n1g";
    assert!(matches!(only(header).unwrap_err().kind(), ErrorKind::TooManyTags));
    record.tags = (0..4097).map(|number| (number.to_string(), "")).collect();
    let why = Writer::new(Vec::new(), Format::Pgn).write(&record).unwrap_err();
    assert_eq!(why.kind(), io::ErrorKind::InvalidInput);
}

#[test]
fn deep_json_is_refused() {
    let text = format!("{{\"version\":1,\"x\":{}\n", "[".repeat(1_000_000));
    assert!(matches!(only(text).unwrap_err().kind(), ErrorKind::UnknownField(_)));
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, cause) in [
        (b"PK\x03\x04\x14\0\0\0\x08\0".to_vec(), "this is a zip"),
        (gzip([&b"games.txt"[..], &[0; 248], b"ustar"].concat()), "this is tar"),
        (gzip(gzip(SETUPS)), "this is gzip inside gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "this is not text"),
        (vec![0; 100], "this is not text"),
    ] {
        let why = only(bytes).unwrap_err();
        assert!(why.to_string().contains(cause) && why.game().is_none(), "{why}");
    }
}

#[test]
fn a_gzip_that_is_cut_or_damaged_gives_only_whole_games() {
    for text in [include_str!("../samples/v1.pgn"), include_str!("../samples/v1.jsonl")] {
        let (whole, mut packed) = (games(text), gzip(text));
        let mut most = 0;
        for len in 2..packed.len() {
            let mut found = results(&packed[..len]);
            assert!(found.pop().unwrap().unwrap_err().contains("cut off"), "{len}");
            let found: Vec<Record> = found.into_iter().map(Result::unwrap).collect();
            assert!(whole.starts_with(&found), "{len}");
            most = found.len();
        }
        assert_eq!(most, whole.len());
        let checksum = packed.len() - 8;
        packed[checksum] ^= 1;
        assert!(results(&packed[..]).pop().unwrap().unwrap_err().contains("the gzip is damaged"));
    }
}

#[test]
fn a_name_that_ends_in_gz_is_packed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, records) = (folder.path().join("games.pgn.gz"), games(SETUPS));
    write_games(&path, Format::for_path(&path).unwrap(), &records).unwrap();
    let bytes = std::fs::read(path).unwrap();
    assert!(bytes.starts_with(b"\x1f\x8b") && games(bytes) == records);
}

#[test]
fn a_gzip_of_text_that_repeats_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut record) = (folder.path().join("games.jsonl.gz"), only("g3g4").unwrap());
    record.tags.set("Event", "a".repeat(1 << 20));
    write_games(&path, Format::JsonLines, [&record; 20]).unwrap();
    assert_eq!(
        Reader::open(path).unwrap().filter(|read| *read.as_ref().unwrap() == record).count(),
        20
    );
}

#[test]
fn nothing_that_a_terminal_obeys_is_written() {
    let mut record = only("g3g4").unwrap();
    let hostile = "\x1b[2J\x7f\u{9b}\u{202e}\u{2028}";
    record.tags.set(hostile, hostile);
    record.comments.insert(0, format!("\"version\":{hostile}"));
    for format in [Format::JsonLines, Format::Pgn] {
        let mut bytes = Vec::new();
        Writer::new(&mut bytes, format).write(&record).unwrap();
        assert!(bytes.iter().all(|&byte| matches!(byte, b'\n' | b' '..=b'~')));
        assert_eq!(only(bytes).unwrap(), record);
    }
}
