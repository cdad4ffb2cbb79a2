//! Every kind of player, through the one trait.

use std::time::Duration;

use trapline_core::{Clock, arimaa, jungle};
use trapline_search::mcts::{Mcts, Rollouts, TreeSearch};
use trapline_search::review::{Review, Severity};
use trapline_search::{Bot, Fault, Level, Limits, Searchable, TimeLeft};

use crate::support::{Watcher, engine, jungle_game};

const SECOND: Duration = Duration::from_secs(1);

fn tree_search() -> TreeSearch<Rollouts> {
    TreeSearch::new(Mcts::new().with_simulations(30), Rollouts::new().with_max_actions(4))
}

/// Each reading of the monitor's clock costs a second.
fn all_play_in_time<G: Searchable>(control: &str) {
    let mut lowest = |game: &G| game.random_move(|_| 0).ok_or(Fault::Resignation);
    let bots: [&mut dyn Bot<G>; 4] =
        [&mut engine(), &mut Level::Hard, &mut tree_search(), &mut lowest];
    for bot in bots {
        let (mut game, mut clock) = (G::new(), Clock::new(control.parse().unwrap()));
        for _ in 0..4 {
            let limits = Limits::new().with_clock(TimeLeft::on(&clock, game.position()).unwrap());
            let mut watcher = Watcher { tick: SECOND, ..Watcher::still() };
            let found = bot.think(&game, &limits, &mut watcher).unwrap();
            clock.push(&mut game, found.best, watcher.now.get()).unwrap();
        }
    }
}

#[test]
fn every_player_keeps_either_kind_of_clock_in_either_game() {
    for control in ["5m+3s", "20s/1m"] {
        all_play_in_time::<jungle::Game>(control);
        all_play_in_time::<arimaa::Game>(control);
    }
}

#[test]
fn a_tree_search_goes_by_nodes_or_time_before_its_own_simulations() {
    let nodes = |limits: Limits| {
        let mut watcher = Watcher { tick: SECOND, ..Watcher::still() };
        tree_search().think(&jungle::Game::new(), &limits, &mut watcher).unwrap().nodes
    };
    assert_eq!(nodes(Limits::new()), 30);
    assert_eq!(nodes(Limits::new().with_nodes(50)), 50);
    assert!((90..=100).contains(&nodes(Limits::new().with_time(SECOND * 100))));
}

#[test]
fn a_tree_search_that_is_stopped_at_once_still_makes_a_whole_move() {
    for game in [arimaa::Game::new(), arimaa::Game::from_position(arimaa::Position::opening())] {
        let mut watcher = Watcher { patience: 0, ..Watcher::still() };
        let found = tree_search().think(&game, &Limits::new(), &mut watcher).unwrap();
        assert!(game.is_legal(found.best) && found.nodes < 30);
    }
}

#[test]
fn a_tree_search_scores_for_the_mover_and_a_finished_game_is_a_fault() {
    let mut game = jungle_game("7/7/7/7/7/7/7/3c3/L6 b", "standard");
    let found = tree_search().think(&game, &Limits::new(), &mut Watcher::still()).unwrap();
    assert!(found.score > 1000, "{found:?}");
    game.push(found.best).unwrap();
    assert!(matches!(tree_search().choose(&game), Err(Fault::Crash(_))));
    assert!(matches!(Level::Easy.choose(&game), Err(Fault::Crash(_))));
}

#[test]
fn any_bot_with_scores_reviews_a_game_until_its_monitor_stops_it() {
    let mut game = jungle_game("7/3C3/7/7/7/7/7/3c3/7 w", "standard");
    ["d8c8", "d2d1"].into_iter().for_each(|text| game.push(text.parse().unwrap()).unwrap());
    let limits = Limits::new().with_nodes(500);
    let bots: [&mut dyn Bot<jungle::Game>; 2] = [&mut engine(), &mut tree_search()];
    for bot in bots {
        let faults = Review::new(bot, &game, limits).map(|judged| judged.unwrap().fault());
        assert_eq!(Vec::from_iter(faults), [Some(Severity::Blunder), None]);
        let stopped =
            Review::with_monitor(bot, &game, limits, Watcher { patience: 0, ..Watcher::still() });
        assert_eq!(Vec::from_iter(stopped), [Err(Fault::Stopped)]);
    }
    let mut mute = |game: &jungle::Game| game.legal_moves().get(0).ok_or(Fault::Resignation);
    let judged = Vec::from_iter(Review::new(&mut mute, &game, limits));
    assert!(matches!(judged[..], [Err(Fault::Crash(_))]), "{judged:?}");
}
