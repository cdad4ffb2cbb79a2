//! Reading tagged records, Jungle lists and JSON as people and other programs write them.

use trapline_records::{Error, Record};

use crate::support::{self, SETUPS};

fn read<const N: usize>(text: impl AsRef<[u8]>) -> [Result<Record, Error>; N] {
    support::read(text).try_into().unwrap()
}

fn only(text: impl AsRef<[u8]>) -> Record {
    support::only(text).unwrap()
}

fn result(record: &Record) -> String {
    record.result.unwrap().describe(&record.game)
}

#[test]
fn a_bare_jungle_list_may_be_spelled_in_many_ways() {
    let expected = only("g3g4 a7a6 g4f4");
    assert_eq!((expected.game.name(), expected.game.ply(), expected.result), ("jungle", 3, None));
    for text in [
        "g3-g4\na7-a6\n\ng4xf4\n",
        "G3G4, A7A6, G4F4",
        "1. g3g4 a7a6\n2. g4f4 *",
        "1.g3g4\n1...a7a6\n2.g4f4",
        "1\tg3g4\ta7a6\n2\tg4f4",
    ] {
        assert_eq!(only(text), expected, "{text:?}");
    }
}

#[test]
fn a_result_or_a_first_move_number_parts_two_jungle_lists() {
    let games = read("g3g4 0-1 a3a4 a7a6\n\n1. g3g4 a7a6 2. g4f4").map(Result::unwrap);
    assert_eq!(result(&games[0]), "blue wins by unknown");
    assert_eq!(games.map(|record| record.game.ply()), [1, 2, 3]);
}

#[test]
fn a_comment_belongs_to_the_move_before_it() {
    let record = only("{ On two\n  lines }\n1. g3g4{one} {two} a7a6 ; to the end {of\n2. g4f4");
    let expected = [(0, "On two lines"), (1, "one two"), (2, "to the end {of")];
    assert_eq!(record.comments, expected.map(|(ply, text)| (ply, text.to_owned())).into());

    let record = only(format!("{SETUPS}2w Ee2n {{a slip}}\n2b takeback\n2w Md2n {{better}}"));
    assert_eq!(record.comments, [(2, "a slip".into()), (3, "better".into())].into());
}

#[test]
fn the_board_gives_the_reason_that_the_tags_leave_out() {
    let record = only("[fen \"7/3C3/7/7/7/7/7/7/l6 w\"] [Termination \"normal\"] d8d9 1-0");
    assert_eq!(result(&record), "red wins by den");
    assert_eq!(Vec::from_iter(record.tags.iter()), [("Termination", "normal")]);
}

#[test]
fn the_records_of_roundrobin_are_read() {
    let tags = "[White \"one\"]\n[Black \"two\"]\n[ResultCode \"t\"]\n[Result \"0-1\"]\n\n";
    let [first, second] = read(format!("{tags}{SETUPS}2w Ee2n\n0-1\n\n").repeat(2));
    let record = first.unwrap();
    assert_eq!((record.tags.get("Black"), record.game.ply()), (Some("two"), 3));
    assert_eq!(result(&record), "silver wins by time");
    assert_eq!(second.unwrap(), record);
}

#[test]
fn rules_that_a_tag_names_are_not_loosened() {
    assert_eq!(only("[Event \"x\"]\n1g Ra1").game.rules_text(), "standard,handicap=true");
    let [strict] = read("[Rules \"standard\"]\n1g Ra1");
    assert!(strict.unwrap_err().to_string().contains("needs the rule handicap=true"));
}

#[test]
fn a_wrong_record_is_named_and_the_next_is_read() {
    for (wrong, message) in [
        (&b"1. g3g4 a7a6\n\n2. a3b3 a6a5\n3. b3b4"[..], "line 4, game 1, move \"3. b3b4\": "),
        (b"[A \"b\"]\n1. g3g4 (a3a5)", "line 2, game 1, move \"1. a3a5\": "),
        (b"[A \"b\"]\n[Rules \"x\"] *", "line 2, game 1, tag \"Rules\": expected a preset"),
        (b"[FEN \"7/7 w\"] *", "line 1, game 1, tag \"FEN\": expected a Jungle FEN"),
        (b"[Variant \"Chess\"] *", "line 1, game 1, tag \"Variant\": expected the game arimaa"),
        (b"[Rules leiden]\n[A \"b\"] g3g4", "line 1, game 1: expected a tag such as"),
        (b"[Result \"1-0\"] g3g4 0-1", "line 1, game 1, tag \"Result\": expected the result that"),
        (b"[Result \"*\"]\n[result \"*\"] *", "line 2, game 1: expected this tag only once"),
        (b"g3g4\n{oops\na7a6", "line 2, game 1: the comment that starts here has no closing }"),
        (b"\xef\xbb\xbf[A \"b\"]\n[Red \"Ren\xe9\"]\ng3g4", "line 2, game 1: this is not UTF-8"),
    ] {
        let [first, second] = read([wrong, b"\n[Round \"2\"]\ng3g4"].concat());
        let why = first.unwrap_err().to_string();
        assert!(why.starts_with(message), "{why}");
        assert_eq!(second.unwrap().tags.get("round"), Some("2"));
    }
}

#[test]
fn a_wrong_line_of_json_is_named_and_the_next_is_read() {
    let line = |rest: &str| format!(r#"{{"version":1,"game":"jungle","moves":["g3g4"{rest}}}"#);
    let arimaa =
        |so_far: &str| format!(r#"{{"version":1,"game":"arimaa","moves":[],"so_far":"{so_far}"}}"#);
    for (wrong, cause) in [
        (line(r#","g4g5"]"#), "move \"1... g4g5\": "),
        (line(r#"],"rule":"leiden""#), "unknown field `rule`"),
        (line(r#"],"start":"7/7 w""#), "field \"start\": expected a Jungle FEN"),
        (line(r#"],"comments":{"2":"x"}"#), "a comment follows move 2, but the game has only 1"),
        (line(r#"],"result":{"winner":"gold","reason":"den"}"#), "a side of this game"),
        (line(r#"],"result":{"winner":null,"reason":"rain"}"#), "found \"rain\""),
        (line(r#"],"so_far":"a7a6""#), "no move in progress in a game of Jungle"),
        (line(""), "the line is not a game in JSON"),
        (arimaa("Rb1"), "a setup begun on the a-file"),
        (r#"{"version":3,"plies":7}"#.to_owned(), "the format is version 3"),
    ] {
        let [first, second] = read(format!("{wrong}\n{}", line("]")));
        let why = first.unwrap_err().to_string();
        assert!(why.starts_with("line 1, game 1") && why.contains(cause), "{why}");
        assert_eq!(second.unwrap().game.ply(), 1);
    }
}
