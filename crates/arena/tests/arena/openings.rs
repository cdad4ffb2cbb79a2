use std::collections::HashSet;
use std::fs;

use trapline_arena::read_openings;
use trapline_core::{Playable, arimaa, jungle};
use trapline_search::{Engine, Level, Limits};

use crate::support::{RED_WINS, from_fen, jungle_of, opening_of, quick};

#[test]
fn random_openings_are_paired_distinct_and_undecided() {
    let result = quick().with_games(40).with_max_moves(1).run().unwrap();
    let (mut seen, mut engine) = (HashSet::new(), Engine::with_hash_mb(1).unwrap());
    for pair in result.games.chunks(2) {
        let opening = opening_of(&pair[0]);
        assert_eq!(opening, opening_of(&pair[1]));
        assert!(seen.insert(opening.key()));
        let found =
            engine.search(&jungle::Game::from_position(opening), &Limits::new().with_depth(2));
        assert_eq!(found.unwrap().win_in, None);
    }
}

#[test]
fn given_openings_take_turns_under_the_rules_of_the_match() {
    let mut with_history = jungle::Game::new();
    with_history.push("g3g4".parse().unwrap()).unwrap();
    let plan = quick().with_games(6).with_rules(jungle::Rules::LEIDEN);
    let result = plan.with_openings([with_history, from_fen(RED_WINS)]).run().unwrap();
    let given = Vec::from_iter(result.games.iter().map(|game| game.opening_moves));
    assert_eq!(given, [1, 1, 0, 0, 1, 1]);
    assert!(result.games.iter().all(|game| jungle_of(game).rules() == jungle::Rules::LEIDEN));
}

#[test]
fn openings_that_cannot_be_played_are_refused() {
    let mut jump = from_fen("6e/7/7/7/7/7/1T5/7/7 w");
    jump.push("b3b7".parse().unwrap()).unwrap();
    let under = |rules: &str| quick().with_rules(rules.parse().unwrap());
    for (plan, why) in [
        (quick().with_openings([]), "the list of openings is empty"),
        (
            quick().with_openings([from_fen(RED_WINS), from_fen("l2C3/7/7/7/7/7/7/7/7 b")]),
            "opening 2: the game is over, by den",
        ),
        (
            under("tiger_jumps=none").with_openings([jump]),
            "opening 1: move 1, b3b7: the tiger cannot jump from b3 to b7",
        ),
        (under("no_capture_limit=2"), "no random opening is undecided"),
    ] {
        let error = plan.run().unwrap_err().to_string();
        assert!(error.starts_with(why), "{error}");
    }
}

fn read<G: Playable>(text: &str) -> Result<Vec<G>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    read_openings(&file).map_err(|why| why.to_string())
}

#[test]
fn a_file_holds_positions_or_games() {
    assert_eq!(read(&format!("# races\n\n{RED_WINS}\r\n")), Ok(vec![from_fen(RED_WINS)]));
    let opening = arimaa::Position::opening();
    assert_eq!(read::<arimaa::Game>(&opening.to_string()).unwrap()[0].board(), opening.board());
    assert_eq!(read::<jungle::Game>("g3g4 a7a6").unwrap()[0].moves().len(), 2);

    let wrong = read::<jungle::Game>(&format!("{RED_WINS}\n7/7 w")).unwrap_err();
    assert!(wrong.contains("line 2, game 2: expected a Jungle FEN"), "{wrong}");
    let other = read::<arimaa::Game>("g3g4 a7a6").unwrap_err();
    assert!(other.ends_with("game 1: not a game of arimaa"), "{other}");
}

#[test]
fn a_random_arimaa_opening_gives_no_piece_away() {
    let plan = trapline_arena::Match::<arimaa::Game>::new(Level::Easy, Level::Easy).with_games(24);
    let mut schedule = trapline_arena::Tournament::from(plan).schedule().unwrap();
    while let Some(fixture) = schedule.deal().unwrap() {
        let position = *fixture.opening.position();
        assert_eq!(position.board().occupied().len(), 32, "{position}");
        for position in [position, position.with_other_side_to_move()] {
            let enemy = position.side_to_move().opponent();
            for turn in arimaa::Game::from_position(position).legal_moves().unwrap().iter() {
                assert!(turn.captures().all(|lost| lost.piece.side != enemy), "{position}: {turn}");
            }
        }
    }
}
