//! Names that are not in UTF-8.

use encoding_rs::{BIG5, GB18030, WINDOWS_1252};
use trapline_records::{Encoding, Reader};

/// The names in a file of games, and the encoding that was guessed.
fn read_names(bytes: &[u8], given: Option<&str>) -> (Vec<String>, Option<String>) {
    let mut reader = Reader::new(bytes);
    if let Some(name) = given {
        reader = reader.with_encoding(name.parse().unwrap());
    }
    let names = reader.by_ref().map(|record| record.unwrap().tags.get("Red").unwrap().to_owned());
    (names.collect(), reader.take_guess().map(|guess| guess.encoding.to_string()))
}

fn file(names: &[&str]) -> String {
    names.iter().map(|name| format!("[Red \"{name}\"]\n1. g3g4 *\n")).collect()
}

#[test]
fn western_and_chinese_names_are_told_apart_with_a_warning() {
    let western = ["René", "Müller", "Conceição", "Åsa", "O’Neil", "Françoise Ørsted", "Éric"];
    let chinese = ["王小明", "林", "李A", "朱镕基", "𠮷田", "Tiger 虎"];
    for (encoding, names) in [(WINDOWS_1252, &western[..]), (GB18030, &chinese[..])] {
        for names in names.chunks(1).chain([names]) {
            let text = file(names);
            let expected = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
            assert_eq!(read_names(text.as_bytes(), None), (expected.clone(), None));
            let bytes = encoding.encode(&text).0;
            assert_eq!(read_names(&bytes, Some(encoding.name())), (expected.clone(), None));
            assert_eq!(read_names(&bytes, None), (expected, Some(encoding.name().into())));
        }
    }
}

#[test]
fn a_chinese_name_that_is_also_utf8_goes_with_its_file() {
    let text = file(&["学", "王小明", "学"]);
    assert!(str::from_utf8(&GB18030.encode("学").0).is_ok());
    assert_eq!(read_names(&GB18030.encode(&text).0, None).0, ["学", "王小明", "学"]);
}

#[test]
fn a_file_in_utf8_may_follow_one_that_is_not() {
    let (old, new) = (file(&["René"]), file(&["Zoë", "梅"]));
    let bytes = [&WINDOWS_1252.encode(&old).0, new.as_bytes()].concat();
    assert_eq!(read_names(&bytes, None).0, ["René", "Zoë", "梅"]);
}

#[test]
fn an_encoding_may_be_named_and_a_byte_order_mark_overrules_it() {
    let text = file(&["許功"]);
    assert_eq!(read_names(&BIG5.encode(&text).0, Some("cp950")).0, ["許功"]);
    assert_eq!(read_names(format!("\u{feff}{text}").as_bytes(), Some("big5")).0, ["許功"]);
    for name in ["latin-1", "utf_8", "UTF-8-sig", "utf-16", "utf_16_be", "GBK", "shift_jis"] {
        assert!(name.parse::<Encoding>().is_ok(), "{name}");
    }
    for name in ["", "klingon", "iso-2022-jp"] {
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
