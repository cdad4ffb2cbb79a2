//! The Jungle engine against brute force, and what it knows of draws and house rules.

use fastrand::Rng;
use trapline_core::Play;
use trapline_core::jungle::{Builder, Game, Piece, Position};
use trapline_search::jungle::Network;
use trapline_search::{Evaluate, Limits};

use crate::support::{assert_legal, engine, forces_win, jungle_game, jungle_skirmish, search};

const SEARCH: Limits = Limits::new().with_nodes(20_000);

fn play(game: &mut Game, moves: &str) {
    moves.split(' ').for_each(|text| game.push(text.parse().unwrap()).unwrap());
}

#[test]
fn forced_results_are_those_of_brute_force() {
    // One engine meets every rule and count, so a table entry that crossed between them would show.
    let (mut random, mut engine, mut decided) = (Rng::with_seed(0), engine(), 0);
    for _ in 0..1500 {
        let mut game = jungle_skirmish(&mut random);
        let found = engine.search(&game, &Limits::new().with_depth(8)).unwrap();
        assert_legal(&game, &found);
        let (us, context) = (game.player(), format!("{game:?} {found:?}"));
        for moves in 1..=2 {
            let wins = found.win_in.is_some_and(|found| (1..=moves).contains(&found));
            assert_eq!(wins, forces_win(&mut game, us, 2 * moves - 1), "{context}");
            let loses = found.win_in.is_some_and(|found| (-moves..0).contains(&found));
            assert_eq!(loses, forces_win(&mut game, us.opponent(), 2 * moves), "{context}");
        }
        match found.win_in {
            Some(moves @ 1..=3) => {
                game.push(found.best).unwrap();
                assert!(forces_win(&mut game, us, 2 * moves - 2), "{context}");
            }
            Some(moves @ -3..=-1) => {
                assert!(forces_win(&mut game, us.opponent(), -2 * moves), "{context}")
            }
            _ => continue,
        }
        decided += 1;
    }
    assert!(decided > 300, "{decided}");
}

#[test]
fn a_race_is_counted_to_the_last_ply_before_the_draw() {
    // The cat needs four moves, which are seven plies.
    let race = |quiet| {
        let found =
            search(&jungle_game(&format!("7/7/7/7/r2C3/7/7/7/7 w {quiet} 9"), "standard"), SEARCH);
        (found.win_in, found.score == 0)
    };
    assert_eq!([race(43), race(44)], [(Some(4), false), (None, true)]);
}

#[test]
fn a_won_line_is_given_to_its_end() {
    let mut game = jungle_game("7/7/7/7/r2C3/7/7/7/7 w", "standard");
    search(&game, SEARCH).lines[0].pv.iter().for_each(|&chosen| game.push(chosen).unwrap());
    assert_eq!(game.outcome().unwrap().to_string(), "red wins by den");
}

#[test]
fn a_jump_wins_only_where_the_rules_allow_it() {
    let race = |rules| search(&jungle_game("7/7/7/7/7/6c/2T4/7/7 w", rules), SEARCH).win_in;
    assert_eq!(race("standard"), Some(4));
    assert_ne!(race("tiger_jumps=sideways"), Some(4));
}

#[test]
fn the_loser_takes_a_third_repetition_only_where_it_draws() {
    let after_shuffling = |rules| {
        let mut game = jungle_game("7/7/7/3l3/7/7/7/7/C6 b", rules);
        play(&mut game, "d6d5 a1a2 d5d6 a2a1 d6d5 a1a2 d5d6");
        search(&game, SEARCH)
    };
    let found = after_shuffling("repetition_draw");
    assert_eq!((found.best.to_string().as_str(), found.score), ("a2a1", 0));
    assert!(after_shuffling("standard").score < -300);
}

#[test]
fn the_winner_avoids_a_third_repetition() {
    let mut game = jungle_game("7/7/3C3/7/r6/7/7/7/6D b", "repetition_draw");
    play(&mut game, "a5a6 d7d6 a6a5 d6d7 a5a6 d7d6 a6a5");
    assert_eq!(search(&Game::from_position(*game.position()), SEARCH).best.to_string(), "d6d7");
    assert_ne!(search(&game, SEARCH).best.to_string(), "d6d7");
}

#[test]
fn a_search_that_is_stopped_at_once_still_enters_or_defends_the_den() {
    for (fen, best) in [("l6/3C3/7/7/7/7/7/7/7 w", "d8d9"), ("7/7/7/7/7/6L/7/2Ce3/7 w", "c2d2")] {
        let found = search(&jungle_game(fen, "standard"), Limits::new().with_nodes(0));
        assert_eq!(found.best.to_string(), best);
    }
}

#[test]
fn an_evaluation_of_any_size_claims_no_forced_result() {
    for extreme in [i32::MIN, i32::MAX] {
        let mut engine = engine().with_evaluator(move |_: &Position| extreme);
        assert_eq!(engine.search(&Game::new(), &SEARCH).unwrap().win_in, None);
    }
}

#[test]
fn the_network_scores_the_same_updated_as_afresh_and_for_either_colour() {
    let (network, mut random) = (Network::default(), Rng::with_seed(1));
    let afresh = |position: &Position| network.score(position, &network.start(position));
    for _ in 0..200 {
        let mut position = *jungle_skirmish(&mut random).position();
        let mut state = network.start(&position);
        while let Some(chosen) = random.choice(position.legal_moves()) {
            let after = position.play_unchecked(chosen);
            let mut next = network.start(&Position::new());
            network.advance(&position, &state, &after, &mut next);
            (position, state) = (after, next);
            assert_eq!(
                [network.score(&position, &state), afresh(&position.flipped())],
                [afresh(&position); 2]
            );
        }
    }
}

#[test]
fn the_network_knows_what_the_animals_are_worth() {
    let network = Network::default();
    let without = |letter| {
        let (mut builder, piece) =
            (Builder::from(Position::new()), Piece::from_letter(letter).unwrap());
        builder.set(Position::new().by_piece(piece).first().unwrap(), None);
        let position = builder.build().unwrap();
        network.score(&position, &network.start(&position))
    };
    let [lion, cat, own_cat, own_lion] = ['l', 'c', 'C', 'L'].map(without);
    assert!(lion > cat && cat > 0 && 0 > own_cat && own_cat > own_lion);
}
