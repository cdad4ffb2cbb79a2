//! Results agree with their boards, and rules that had to be inferred are reported.

use trapline_core::{Player, Reason, jungle};
use trapline_records::{ErrorKind, Format, GameResult, Reader, Record, Termination, Writer};

use crate::support::{SETUPS, only};

const RED_IN_DEN: &str = "[FEN \"l6/7/3C3/7/7/7/7/7/7 w\"] 1. d7d8 a9a8 2. d8d9";

fn written(record: &Record, format: Format) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes, format).write(record)?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn a_result_that_the_board_contradicts_is_an_error_unless_the_board_is_trusted() {
    let row = format!("result,termination,movelist\nw,g,{}2g Ee2n\n", SETUPS.replace('\n', " "));
    let json =
        r#"{"version":1,"game":"jungle","moves":[],"result":{"winner":"red","reason":"goal"}}"#;
    for (text, stated, board) in [
        (format!("{RED_IN_DEN} 0-1"), "blue wins by unknown", Some("red wins by den")),
        (format!("{RED_IN_DEN} 1/2-1/2"), "no winner, by unknown", Some("red wins by den")),
        (
            format!("[Termination \"elimination\"] {RED_IN_DEN} 1-0"),
            "red wins by elimination",
            Some("red wins by den"),
        ),
        ("[Termination \"no_capture\"] g3g4 1/2-1/2".into(), "draw by no_capture", None),
        (format!("[ResultCode \"m\"]\n{SETUPS} 0-1"), "silver wins by immobilization", None),
        (row, "gold wins by goal", None),
        (json.into(), "red wins by goal", None),
    ] {
        let why = only(&text).unwrap_err();
        assert!(matches!(why.kind(), ErrorKind::WrongResult { .. }), "{why}");
        assert!([stated, "--trust-board"].iter().all(|part| why.to_string().contains(part)));

        let record = Reader::new(text.as_bytes()).trusting_board().next().unwrap().unwrap();
        assert_eq!(record.ending().map(|result| result.describe(&record.game)).as_deref(), board);
        assert_eq!(record.tags.get("StatedResult"), Some(stated));
    }
}

#[test]
fn a_result_that_the_board_contradicts_is_not_written() {
    let mut record = Record::new(jungle::Game::new());
    let reason = Termination::Board(Reason::Goal);
    record.result = Some(GameResult { winner: Some(Player::First), reason });
    for format in [Format::JsonLines, Format::Pgn] {
        assert_eq!(
            written(&record, format).unwrap_err().to_string(),
            "the result is \"red wins by goal\", but the board shows a game that is not over"
        );
    }
}

#[test]
fn a_record_without_a_result_is_written_with_that_of_its_board_or_its_tag() {
    let finished = only(RED_IN_DEN).unwrap();
    let mut tagged = only("g3g4").unwrap();
    tagged.tags.set("Result", "0-1");
    for (record, expected) in [(finished, "red wins by den"), (tagged, "blue wins by unknown")] {
        assert_eq!(record.result, None);
        for format in [Format::JsonLines, Format::Pgn] {
            let again = only(written(&record, format).unwrap()).unwrap();
            assert_eq!(again.result.unwrap().describe(&again.game), expected);
        }
    }
}

#[test]
fn inferred_rules_name_the_moves_that_needed_them_outside_the_archive() {
    let list = "1g Rc2 Ee2 1s ra8 2g Rc2n Rc3x 2s ra8s";
    assert_eq!(
        only(list).unwrap().inferred_rules.unwrap().to_string(),
        "line 1, game 1: the game names no rules, and needs pre-2008,handicap=true for the move \
         \"1g Rc2 Ee2\" and the move \"2s ra8s\"; if that is right, give those rules"
    );
    assert!(only(format!("id,movelist\n1,{list}")).unwrap().inferred_rules.is_some());
    for text in [
        format!("result,termination,movelist\nb,r,{list}"),
        format!("[Rules \"pre-2008,handicap\"] {list}"),
        SETUPS.to_owned(),
    ] {
        assert!(only(text).unwrap().inferred_rules.is_none());
    }
}
