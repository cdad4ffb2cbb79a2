//! Reading files that are made here, right and wrong.

use proptest::prelude::*;
use trapline_core::arimaa::{IllegalMove, Outcome, Rules, Side};
use trapline_core::{Player, Reason};
use trapline_records::{ErrorKind, GameResult, Reader, Termination};

use crate::support::{SETUPS, only, read};

/// The last of these turns brings the position after the setups about for the third time.
const THIRD_REPETITION: &str =
    "2g Ee2n\n2s ed7s\n3g Ee3s\n3s ed6n\n4g Ee2n\n4s ed7s\n5g Ee3s\n5s ed6n\n";

fn archive_row(id: &str, result: &str, turns: &str) -> String {
    format!("{id}\t{result}\t{}\tnone\n", format!("{SETUPS}{turns}").replace('\n', "\\n"))
}

const HEADER: &str = "id\tresult\ttermination\tmovelist\tevents\n";

#[test]
fn a_takeback_removes_the_move_before_it() {
    let turns = "2g Ee2n\n2s ed7s\n3g takeback\n2s takeback\n2g Md2n\n2s";
    let game = only(format!("{SETUPS}{turns}")).unwrap().game.into_arimaa().unwrap();
    assert_eq!(game.moves()[2..], ["Md2n".parse().unwrap()]);
    assert_eq!(game.rules(), Rules::STANDARD);
}

#[test]
fn taking_back_the_first_setup_does_not_start_another_game() {
    let game = only(format!("{}\n1s takeback\n{SETUPS}", SETUPS.lines().next().unwrap()))
        .unwrap()
        .game
        .into_arimaa()
        .unwrap();
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn a_third_repetition_needs_the_older_rules() {
    let game = only(format!("{SETUPS}{THIRD_REPETITION}")).unwrap().game.into_arimaa().unwrap();
    assert_eq!(game.rules(), Rules::PRE_2008);
    assert_eq!(game.outcome(), Some(Outcome::win(Side::Gold, Reason::Repetition)));
}

#[test]
fn play_after_a_third_repetition_blames_the_repetition() {
    let why = only(format!("{SETUPS}{THIRD_REPETITION}6g Md2n")).unwrap_err();
    assert!(matches!(why.kind(), ErrorKind::IllegalArimaaMove(IllegalMove::Repetition)));
    assert_eq!(why.line(), Some(10));
}

#[test]
fn short_setups_and_play_after_elimination_need_both_switches() {
    let game = only("1g Rc2 Ee2\n1s ra8\n2g Rc2n Rc3x\n2s ra8s\n3g Ee2n")
        .unwrap()
        .game
        .into_arimaa()
        .unwrap();
    assert_eq!(game.rules(), Rules::PRE_2008.with_handicap(true));
    assert_eq!((game.moves().len(), game.outcome()), (5, None));
}

#[test]
fn a_resignation_is_kept_apart_from_the_board() {
    let record = only(format!("{SETUPS}2g Ee2n pass\n2s resigns\n3g")).unwrap();
    let resigned = GameResult { winner: Some(Player::First), reason: Termination::Resignation };
    assert_eq!((record.result, record.game.outcome()), (Some(resigned), None));
}

#[test]
fn an_archive_gives_tags_and_results_by_its_header() {
    let text = format!(
        "Games of a club\n\n{}{}",
        HEADER.to_uppercase(),
        archive_row("7", "b\tt", "2g Ee2n")
    );
    let record = only(text).unwrap();
    let tags: Vec<_> = record.tags.iter().collect();
    assert_eq!(tags, [("id", "7"), ("result", "b"), ("termination", "t"), ("events", "none")]);
    assert_eq!(record.result.unwrap().describe(&record.game), "silver wins by time");
}

#[test]
fn a_wrong_game_is_named_and_the_next_is_read() {
    let rows =
        [archive_row("7", "w\tr", "2g Ra2n Ra3s"), "8\tw\n".into(), archive_row("9", "w\tr", "")];
    let [illegal, cut_off, good] = read(format!("{HEADER}{}", rows.concat())).try_into().unwrap();
    assert_eq!(
        illegal.unwrap_err().to_string(),
        "line 2, game 1 (id 7), move \"2g Ra2n Ra3s\": step 2: the rabbit on a3 cannot step backward"
    );
    assert_eq!(
        cut_off.unwrap_err().to_string(),
        "line 3, game 2: the row has 2 columns, but the header has 5"
    );
    assert_eq!(good.unwrap().tags.get("id"), Some("9"));
}

#[test]
fn a_row_without_moves_is_not_a_game() {
    let why = only(format!("{HEADER}total\t74\t\t\t\n")).unwrap_err();
    assert!(matches!(why.kind(), ErrorKind::NoMoves));
}

#[test]
fn move_lists_may_follow_one_another() {
    let [first, second, third] =
        read(format!("{SETUPS}2g Ee2n\r\n\r\n{SETUPS}\n\n2g Ee2x\n{SETUPS}")).try_into().unwrap();
    assert_eq!([first, third].map(|record| record.unwrap().game.ply()), [3, 2]);
    let why = second.unwrap_err();
    assert_eq!((why.line(), why.game()), (Some(9), Some(2)));
}

#[test]
fn each_fault_of_a_move_list_names_its_cause() {
    for (turns, cause) in [
        ("3g Ee2n", "expected the label 2g"),
        ("2g\n2s ed7s", "the label has no move"),
        ("2g Ee2q", "found \"Ee2q\""),
        ("2g Me2n", "e2 holds a gold elephant"),
        ("2g Ee2n Ee3n Ee4n Ee5n Md2n", "at most four steps"),
        ("2g resigns\n2s ed7s", "after a resignation"),
    ] {
        let why = only(format!("{SETUPS}{turns}")).unwrap_err().to_string();
        assert!(why.contains(cause), "{why}");
    }
    assert!(matches!(only("1g takeback").unwrap_err().kind(), ErrorKind::NothingToTakeBack));
}

#[test]
fn a_file_without_games_says_what_was_expected() {
    for text in ["", "\n\n", "shopping list\n", HEADER] {
        let why = only(text).unwrap_err();
        assert!(why.to_string().starts_with("no games: expected an Arimaa move list"), "{why}");
        assert_eq!(why.game(), None);
    }
}

#[test]
fn a_missing_file_is_named() {
    let why = Reader::open("no/such/games.txt").unwrap_err();
    assert!(matches!(why.kind(), ErrorKind::Io(_)));
    assert!(why.to_string().starts_with("no/such/games.txt: "));
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_gives_games_or_errors(
        as_archive: bool,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = match as_archive {
            true => format!("{HEADER}{}", archive_row("7", "w\tp", THIRD_REPETITION)),
            false => format!("{SETUPS}{THIRD_REPETITION}"),
        }
        .into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        let results = read(bytes);
        prop_assert!(!results.is_empty());
        for why in results.into_iter().filter_map(Result::err) {
            prop_assert!(!why.to_string().chars().any(char::is_control));
        }
    }
}
