//! Both games through the one trait.

use std::collections::HashSet;
use std::error::Error;

use fastrand::Rng;
use trapline_core::{AnyGame, Playable, UndoError, arimaa, jungle};

fn play_and_take_back<G: Playable>() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (mut game, mut copy, mut random) = (G::new(), G::new(), Rng::with_seed(1));
    while let Some(chosen) = game.random_move(|count| random.usize(..count)) {
        match game.legal_moves() {
            Ok(moves) => assert!(moves.contains(&chosen)),
            Err(why) => assert!(game.is_setup() && why == arimaa::PhaseError::InSetup),
        }
        game.push(chosen.to_string().parse()?)?;
        copy.push_text(&chosen.to_string())?;
    }
    assert_eq!(game, copy);
    assert!(game.outcome().is_some() && game.legal_moves()?.is_empty());
    assert_eq!(G::from_any(&game.clone().into()), Some(&game));
    for played in copy.moves().iter().rev() {
        assert_eq!(game.pop()?, *played);
    }
    assert_eq!((game.pop(), game.unusual_start()), (Err(UndoError::AtStart), None));
    assert_eq!(game, copy.restarted(copy.rules()));
    Ok(())
}

#[test]
fn one_function_plays_either_game_from_its_start_to_its_end() {
    play_and_take_back::<jungle::Game>().unwrap();
    play_and_take_back::<arimaa::Game>().unwrap();
}

#[test]
fn random_setups_put_every_animal_on_every_home_square() {
    let (game, mut random) = (arimaa::Game::new(), Rng::with_seed(1));
    let setups = (0..400).map(|_| game.random_move(|count| random.usize(..count)).unwrap());
    let seen: HashSet<_> = setups.flat_map(|setup| Vec::from_iter(setup.placements())).collect();
    assert_eq!(seen.len(), 16 * arimaa::Role::ALL.len());
}

#[test]
fn a_random_move_is_legal_whatever_is_chosen_and_waits_for_a_move_in_progress() {
    let mut game = arimaa::Game::new();
    for _ in 0..3 {
        let mut begun = game.clone();
        begun.push_action(begun.legal_actions().get(0).unwrap()).unwrap();
        assert!(begun.is_mid_move() && begun.random_move(|_| 0).is_none());
        game.push(game.random_move(|_| usize::MAX).unwrap()).unwrap();
    }
    assert_eq!(game.label(), "2s");
}

#[test]
fn a_game_is_chosen_by_its_name_as_people_type_it() {
    assert_eq!(AnyGame::named(" Ｊungle "), Ok(jungle::Game::new().into()));
    let why = AnyGame::named("chess").unwrap_err();
    assert_eq!(why.to_string(), r#"expected the game arimaa or jungle, found "chess""#);
}

#[test]
fn a_mask_of_any_length_has_the_listed_actions() {
    fn check<G: Playable>(mut game: G) {
        let mut random = fastrand::Rng::with_seed(0);
        while game.verdict().is_none() {
            let mut actions = Vec::new();
            game.for_each_action(|action| actions.push(action));
            for length in [0, 70, G::ACTIONS, 400] {
                let mut mask = vec![7_u8; length];
                game.action_mask(&mut mask);
                assert!((0..length).all(|at| mask[at] == u8::from(actions.contains(&at))));
            }
            game.apply(random.choice(actions).unwrap()).unwrap();
        }
    }
    check(jungle::Game::new());
    check(arimaa::Game::new());
}
