//! Names that are not in UTF-8.

use encoding_rs::{BIG5, GB18030, WINDOWS_1252};
use trapline_records::{Encoding, Reader};

use crate::support::results;

fn read_names(bytes: &[u8], given: &str) -> Vec<String> {
    let reader = Reader::new(bytes).with_encoding(given.parse().unwrap());
    reader.map(|record| record.unwrap().tags.get("Red").unwrap().to_owned()).collect()
}

fn file(names: &[&str]) -> String {
    names.iter().map(|name| format!("[Red \"{name}\"]\n1. g3g4 *\n")).collect()
}

#[test]
fn text_that_is_not_utf8_needs_the_name_of_its_encoding() {
    for (encoding, name) in [(WINDOWS_1252, "ASSOCIAÇÃO"), (GB18030, "王小明"), (BIG5, "許功")]
    {
        let bytes = encoding.encode(&file(&["Mei", name])).0.into_owned();
        assert_eq!(read_names(&bytes, encoding.name()), ["Mei", name]);
        let why = results(&bytes[..]).remove(1).unwrap_err();
        assert!(why.starts_with("line 3, game 2: this is not UTF-8"), "{why}");
        assert!(why.contains("windows-1252, gb18030 or big5, as --encoding NAME"), "{why}");
    }
    let wide = Vec::from_iter(file(&["梅"]).encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read_names(&wide, "utf-16le"), ["梅"]);
    assert!(results(&wide[..]).remove(0).unwrap_err().contains("--encoding utf-16le"));
}

#[test]
fn a_wrong_byte_is_an_error_wherever_it_is() {
    for (bytes, line) in [
        (&b"Caf\xe9 games\n\n1. g3g4 *\n"[..], 1),
        (b"1. g3g4\n# caf\xe9\na7a6 *\n", 2),
        (b"Games\ncaf\xe9,moves\n1,g3g4\n", 2),
        (b"moves,red\ng3g4,Ren\xe9", 2),
        (b"\xcf\xf3\xc6\xe5\n", 1),
    ] {
        let why = results(bytes).remove(0).unwrap_err();
        assert!(why.starts_with(&format!("line {line}")) && why.contains("not UTF-8"), "{why}");
    }
    let mut reader = Reader::new(&b"[Red \"\xff\"] *"[..]).with_encoding("big5".parse().unwrap());
    assert!(reader.next().unwrap().unwrap_err().to_string().contains("this is not Big5"));
}

#[test]
fn an_encoding_may_be_named_and_a_byte_order_mark_overrules_it() {
    let text = file(&["許功"]);
    assert_eq!(read_names(&BIG5.encode(&text).0, "cp950"), ["許功"]);
    assert_eq!(read_names(format!("\u{feff}{text}").as_bytes(), "big5"), ["許功"]);
    for name in ["latin-1", "utf_8", "UTF-8-sig", "utf-16", "utf_16_be", "GBK", "shift_jis"] {
        assert!(name.parse::<Encoding>().is_ok(), "{name}");
    }
    for name in ["", "klingon"] {
        assert!(name.parse::<Encoding>().unwrap_err().to_string().contains("expected an encoding"));
    }
}

#[test]
fn a_line_that_is_not_in_the_named_encoding_spoils_only_its_game() {
    let bytes = b"[Red \"Ren\xe9\"] g3g4 *\n[Red \"Mei\"] g3g4 *";
    let mut reader = Reader::new(&bytes[..]).with_encoding(Encoding::UTF_8);
    let why = reader.next().unwrap().unwrap_err().to_string();
    assert!(why.starts_with("line 1, game 1: this is not UTF-8"), "{why}");
    assert_eq!(reader.next().unwrap().unwrap().tags.get("Red"), Some("Mei"));
}
