//! How games end, by example.

use std::collections::HashMap;

use trapline_core::arimaa::{Game, IllegalMove, Move, Role, Rules, Turn};

use super::{drawn, played};
use crate::support::{choose, described, dice, parse};

/// Each side has one rabbit, which gold can bring to its goal.
const GOALS: &str = "
    . . . . . . . c
    R . . . . . . .
    . . x . . x . .
    . . . . . . . .
    . . . . . . . .
    . . x E . x . .
    . . . r . . . .
    . . . . . . . .";

/// Each side has one rabbit, which gold can bring into a trap.
const LAST_RABBITS: &str = "
    e . . . . . . .
    . . . . . . . .
    . . x . . x . .
    . . . . . r . .
    . . . . . E . .
    . . x . . x . .
    . . R . . . . .
    . . . . . . . .";

/// Gold's rabbit can only go back and forth.
const CAGE: &str = "
    r r . . . . . .
    . R r . . . . .
    . . x . . x . .
    . . . . . . . .
    . . . . . . . .
    . . x . . x . .
    . . . . . . . .
    . . . . . . . c";

const SHUFFLE: &str = "ch1n, Rb7w, ch2s, Ra7e, ch1n, Rb7w, ch2s";

#[test]
fn the_endings_apply_in_their_order() {
    for (board, turn, outcome) in [
        (GOALS, "rd2s Ed3s Ra7n", "gold wins by goal"),
        (GOALS, "rd2s Ed3s", "silver wins by goal"),
        (GOALS, "rd2s Ed3s Ed2e rd1n", "unfinished"),
        (LAST_RABBITS, "rf5n Ef4n Rc2n", "gold wins by elimination"),
        (LAST_RABBITS, "Rc2n", "silver wins by elimination"),
        (CAGE, "Rb7w", "unfinished"),
    ] {
        assert_eq!(described(played(drawn("2g", board), turn).outcome()), outcome, "{turn}");
    }
    let bare = |top: &str, bottom: &str| {
        described(drawn("2s", &format!("{top:.<32}{bottom:.>32}")).outcome())
    };
    assert_eq!(bare("", "r"), "silver wins by goal", "a goal comes before elimination");
    assert_eq!(bare("R", ""), "gold wins by goal");
    assert_eq!(
        bare("cE", ""),
        "gold wins by elimination",
        "elimination comes before immobilization"
    );
    assert_eq!(bare("rE", ""), "silver wins by elimination");
    assert_eq!(bare("rE", "R"), "gold wins by immobilization");
}

#[test]
fn a_side_whose_only_turn_repeats_a_third_time_has_lost() {
    let mut game = played(drawn("2s", CAGE), SHUFFLE);
    assert_eq!(described(game.outcome()), "silver wins by immobilization");
    assert!(game.legal_moves().unwrap().is_empty() && game.legal_actions().is_empty());
    assert_eq!(game.push(parse("Ra7e")).unwrap_err().reason(), "game_over");
    assert_eq!(game.position().outcome(), None);
}

#[test]
fn before_2008_a_third_repetition_could_be_played_and_lost() {
    let mut game = played(drawn("2s", CAGE).with_rules(Rules::PRE_2008), SHUFFLE);
    assert_eq!(game.outcome(), None);
    game.push(parse("Ra7e")).unwrap();
    assert_eq!(described(game.outcome()), "silver wins by repetition");
}

#[test]
fn before_2008_play_went_on_without_rabbits() {
    let start = drawn("2g", LAST_RABBITS).with_rules(Rules::PRE_2008);
    assert_eq!(played(start, "rf5n Ef4n Rc2n, ea8s").outcome(), None);
}

#[test]
fn a_game_of_100_000_moves_counts_repetitions_and_undoes_to_its_start() {
    let start = drawn("2g", &format!("{:.<32}{:.>32}", "reh", "HER"));
    let mut game = Game::from_position(start);
    let mut seen = HashMap::from([(start, 1)]);
    let mut refusals = 0;
    for pick in dice().take(500_000) {
        let position = *game.position();
        if game.moves().len() == 100_000 {
            break;
        }
        // Taking a move back now and then frees a side that has no harmless step.
        if pick / 64 % 20 == 0 && game.pop().is_ok() {
            *seen.get_mut(&position).unwrap() -= 1;
            continue;
        }
        let step = choose(&Vec::from_iter(Turn::new(position).legal_steps(&[])), pick).unwrap();
        let Ok(chosen) = position.annotate(Move::from(step)) else { continue };
        if step.piece().role == Role::Rabbit || chosen.captures().count() > 0 {
            continue;
        }
        let count = seen.entry(position.play(chosen).unwrap()).or_insert(0);
        if *count == 2 {
            assert_eq!(game.push(chosen), Err(IllegalMove::Repetition));
            refusals += 1;
        } else {
            game.push(chosen).unwrap();
            *count += 1;
        }
    }
    let moves = game.moves().to_vec();
    assert!(moves.len() == 100_000 && refusals > 10, "{} moves, {refusals} refusals", moves.len());
    assert!(moves.iter().rev().all(|&last| game.pop() == Ok(last)));
    assert_eq!((game.position(), game.moves().len()), (&start, 0));
    assert!(moves.iter().all(|&again| game.push(again).is_ok()), "undo left a count behind");
}
