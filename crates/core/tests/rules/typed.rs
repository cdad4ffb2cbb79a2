//! Moves, positions and rules as they are typed and pasted.

use trapline_core::{arimaa, jungle};

use crate::support::parse;

#[test]
fn full_width_and_invisible_characters_are_read_as_plain() {
    assert_eq!(parse::<jungle::Move>("\u{feff}ｇ３－ｇ４\u{a0}"), parse("g3g4"));
    assert_eq!(parse::<arimaa::Move>("Ｅｅ２ｎ\u{3000}Ee3n"), parse("Ee2n Ee3n"));
    assert_eq!(
        parse::<jungle::Rules>("ｌｅｉｄｅｎ，lion_jumps＝none"),
        parse("leiden,lion_jumps=none")
    );
    let fen = "ｅ６／7/7/7/7/7/7/7/6E\u{a0}ｂ";
    assert_eq!(parse::<jungle::Position>(fen), parse("e6/7/7/7/7/7/7/7/6E b"));
}

#[test]
fn a_position_in_capitals_is_refused() {
    let why = "E6/7/7/7/7/7/7/7/6L W".parse::<jungle::Position>().unwrap_err();
    assert!(why.to_string().contains("case tells its side"), "{why}");
}

#[test]
fn steps_after_a_label_must_fit_the_board() {
    let diagram = arimaa::Position::opening().diagram().to_string();
    let after = |steps| {
        let text = diagram.replacen("2g", &format!("2g {steps}"), 1);
        arimaa::Game::from_text(&text, arimaa::Rules::STANDARD)
    };
    assert_eq!(after("Ee2n").unwrap().turn().steps_left(), 3);
    assert_eq!(after("Ee2n Ee3n Ee4n Ee5n").unwrap().moves().len(), 1);
    assert!(after("Me2n").unwrap_err().to_string().contains("e2 holds a gold elephant"));
}
