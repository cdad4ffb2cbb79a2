//! Move lists and tagged records as people save them give the same games as clean ones.

use trapline_records::{ErrorKind, Reader, looks_like_games};

use crate::support::{SETUPS, assert_alike, full_width, games, only, read, results};

fn arimaa() -> String {
    format!("{SETUPS}2g Ee2n Ee3n\n2s ed7s\n3g takeback\n2s me7s pass\n3g resigns\n")
}

#[test]
fn an_arimaa_list_may_be_laid_out_in_many_ways() {
    let clean = arimaa();
    let keywords = clean.replace("takeback", "Takeback").replace("pass", "PASS");
    assert_alike(
        &clean,
        [
            clean.replace('\n', "\\n"),
            clean.replace('\n', " "),
            clean.replace('\n', "; "),
            clean.replace('\n', ", "),
            clean.replace('\n', "\n\t"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', "\t"),
            clean.replace("g ", "w ").replace("1s r", "1b r").replace("2s ", "2B\n "),
            keywords.replace("resigns", "Resigns"),
            full_width(&clean),
            format!("Club night, round 3\n===================\n2026-02-01\n\n{clean}"),
            format!("周末对局\n# a note\n{clean}# another\n"),
            format!("Club night\n{clean}").replace('\n', "\\n"),
        ],
    );
}

#[test]
fn a_jungle_record_may_be_laid_out_in_many_ways() {
    let clean = "[Red \"梅\"]\n[Rules \"leiden\"]\n\n1. g3g4 a7a6 {好}\n2. g4f4 1-0\n";
    assert_alike(
        clean,
        [
            clean.replace('\n', " "),
            full_width(clean),
            clean.replace("\"梅\"", "“梅”").replace("g3g4", "G3—G4").replace("2. ", "2、"),
            clean.replace("Rules", "RULES").replace("1. ", "1) "),
            format!("Export: all games\nof the club\n{clean}"),
        ],
    );
}

#[test]
fn titles_may_stand_between_games() {
    for game in [arimaa().as_str(), "1. g3g4 a7a6\n", "[Red \"Mei\"]\ng3g4 *\n"] {
        assert_alike(&game.repeat(2), [format!("Game 1\n{game}\nGame 2\n------\n{game}")]);
    }
}

#[test]
fn nonsense_is_not_taken_for_a_title() {
    for (text, message) in [
        ("g3z4 a7a6\na3a4 a6a5", "line 1, game 1, move \"1. g3z4\""),
        ("g3g44\na7a6", "line 1, game 1, move \"1. g3g44\""),
        ("1. g3g4 a7a6\nand so on\n1. g3g4", "line 2, game 1, move \"2. and\""),
        ("Ee2n Ee3n", "line 1, game 1, move \"Ee2n Ee3n\": expected the label 1g"),
    ] {
        let why = results(text.as_bytes()).remove(0).unwrap_err();
        assert!(why.starts_with(message), "{why}");
    }
    let [game, after] = results(&b"g3g4 1-0\nand so\non"[..]).try_into().unwrap();
    assert_eq!(game.unwrap().game.ply(), 1);
    assert_eq!(
        after.unwrap_err(),
        "line 2, game 2: expected a game or a position, found \"and so\""
    );
}

#[test]
fn chat_is_kept_and_never_played() {
    let chat = "-=+=-\nMei: 2g Md2n {\n[Event \"x\"]\n1g 1-0\n-=+=-\n";
    let said = "Mei: 2g Md2n {\n[Event \"x\"]\n1g 1-0";
    for (text, ply) in [
        (format!("{chat}{SETUPS}2g Ee2n\n"), 0),
        (format!("{SETUPS}{chat}2g Ee2n\n"), 2),
        (format!("{SETUPS}2g Ee2n\n1-0\n\n{chat}"), 3),
    ] {
        assert_alike(&text, [text.replace('\n', "\\n")]);
        let record = only(text).unwrap();
        assert_eq!((record.game.ply(), record.comments), (3, [(ply, said.to_owned())].into()));
    }
    let why = only(format!("{SETUPS}-=+=-\nhello")).unwrap_err();
    assert!(matches!(why.kind(), ErrorKind::UnclosedChat) && why.line() == Some(3), "{why}");
}

#[test]
fn tags_may_be_written_with_colons() {
    let text =
        format!("Event: Casual\nResult: 0-1\nChat: -=+=-\ngg\nthanks\n-=+=-\n\n{SETUPS}2g\n");
    let tagged = format!("[Event \"Casual\"] [Chat \"gg\\nthanks\"]\n{SETUPS} 0-1\n");
    assert_alike(&tagged.repeat(2), [text.repeat(2), text.replace('\n', "\\n").repeat(2)]);
}

#[test]
fn quotes_inside_a_name_need_no_escape() {
    let record = only("[Red \"Mei \"Tiger\" Lin\"] g3g4").unwrap();
    assert_eq!(record.tags.get("Red"), Some("Mei \"Tiger\" Lin"));
}

#[test]
fn files_of_two_formats_may_be_joined() {
    let json = "{\"version\":1,\"game\":\"jungle\",\"tags\":{\"A\":\"b\"},\"moves\":[\"g3g4\"]}\n";
    let pgn = "[A \"b\"]\n1. g3g4 *\n";
    assert_alike(&json.repeat(3), [[json, pgn, json].concat(), [pgn, json, pgn].concat()]);
}

#[test]
fn a_list_in_one_case_says_that_case_tells_the_side() {
    for text in [arimaa().to_uppercase(), arimaa().to_lowercase()] {
        let why = read(&text).remove(0).unwrap_err().to_string();
        assert!(why.contains("case"), "{why}");
    }
}

#[test]
fn given_rules_are_for_games_that_name_none() {
    let text = format!("g3g4 *\n[Rules \"standard\"] g3g4 *\n{SETUPS}");
    let reader = Reader::new(text.as_bytes()).with_rules("leiden").unwrap();
    let rules = Vec::from_iter(reader.map(|record| record.unwrap().game.rules_text()));
    assert_eq!(rules, ["leiden", "standard", "standard"]);
    let why = Reader::new(text.as_bytes()).with_rules("lieden").unwrap_err();
    assert!(why.to_string().contains("lieden"), "{why}");
}

#[test]
fn text_is_told_from_the_name_of_a_file() {
    for text in ["g3g4", "1.g3g4", "[Red \"a.b\"] g3g4", "e6/7/7/7/7/7/7/7/6E b", "1g Ra1"] {
        assert!(looks_like_games(text) && games(text).len() == 1, "{text}");
    }
    for name in ["games", "1g.txt", "g3g4.pgn", "a/b/c/d/e", "[old] games.pgn", "1. round.txt"] {
        assert!(!looks_like_games(name), "{name}");
    }
}
