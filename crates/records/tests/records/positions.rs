//! Positions by themselves, which are games with no moves.

use trapline_core::{arimaa, jungle};

use crate::support::{assert_alike, full_width, games, only, results};

const FEN: &str = "e6/7/7/7/7/7/7/7/6E b 3 9";

#[test]
fn an_arimaa_position_may_be_laid_out_in_many_ways() {
    let position = arimaa::Position::opening();
    let (line, diagram) = (format!("2{position}\n"), format!("{}\n", position.diagram()));
    assert_eq!(only(&line).unwrap().game, arimaa::Game::from_position(position).into());
    let ways = [
        line.replace('.', " "),
        line.replace("2g", "2w"),
        format!("Position: {line}"),
        diagram.replace('x', "X"),
        diagram.replace(['x', '.'], " "),
        diagram.replace('\n', "\n    "),
        diagram.replace("   a b c d e f g h\n", ""),
        diagram.replace(" +-----------------+\n", ""),
        diagram.replace('\n', "\\n") + "\n",
        full_width(&diagram),
        format!("Puzzle one\n{diagram}"),
    ];
    assert_alike(&line.repeat(2), ways.map(|text| text.repeat(2)));
}

#[test]
fn steps_after_the_label_are_a_turn_in_progress() {
    let mut game = arimaa::Game::from_position(arimaa::Position::opening());
    let before = game.to_string().replacen("2g", "2g Ee2n Ee3n", 1);
    for step in ["Ee2n", "Ee3n"] {
        game.push_step(step.parse().unwrap()).unwrap();
    }
    assert_alike(&game.to_string(), [before.clone()]);
    assert_eq!(only(before).unwrap().game, game.into());
}

#[test]
fn moves_may_follow_a_position() {
    let tagged = format!("[FEN \"{FEN}\"] a9a8 g1g2");
    assert_alike(
        &tagged,
        [format!("{FEN}\n9... a9a8\n10. g1g2"), format!("{FEN} moves a9a8 g1g2")],
    );
    let position = arimaa::Position::opening();
    let after_diagram = format!("{}\n2g Ee2n", position.diagram());
    assert_alike(&format!("[Position \"{position}\"] 2g Ee2n"), [after_diagram]);
}

#[test]
fn a_wrong_position_is_named_and_the_next_is_read() {
    let diagram = arimaa::Position::opening().diagram().to_string();
    for (wrong, cause) in [
        ("e6/7/7/7/7/7/7/6E b", "9 ranks"),
        ("e6/7/7/7/7/7/7/7/6E w 0 99999999999", "the move number"),
        ("g [rrr]", "exactly 64 squares"),
        ("not a position", "expected a game or a position"),
        (&diagram.replace("5| . .", "5| ."), "rows 8 to 1"),
        (&diagram.replace("2g\n", ""), "the side to move"),
        (&diagram.to_uppercase(), "case tells its side"),
    ] {
        let text = format!("# races\n{FEN}\n{wrong}\n{FEN} # last");
        let [first, second, third] = results(text.as_bytes()).try_into().unwrap();
        let why = second.unwrap_err();
        assert!(why.starts_with("line 3, game 2: ") && why.contains(cause), "{why}");
        assert_eq!(first.unwrap(), third.unwrap());
    }
}

#[test]
fn a_table_may_hold_positions() {
    let [record] =
        games(format!("id\tposition\trules\tmoves\nrace\t{FEN}\tleiden\t12\n")).try_into().unwrap();
    let expected = jungle::Game::from_text(FEN, jungle::Rules::LEIDEN).unwrap();
    assert_eq!(Vec::from_iter(record.tags.iter()), [("id", "race"), ("moves", "12")]);
    assert_eq!(record.game, expected.into());
}
