//! The playing levels.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use trapline_core::jungle::Game;
use trapline_search::{Level, Limits};

use crate::support::{Tested, Watcher, engine, jungle_game, jungle_skirmish, search};

fn at(level: Level, seed: u64) -> Limits {
    Limits::from(level).with_seed(seed)
}

#[test]
fn easy_picks_among_the_captures_or_else_among_all_moves() {
    let picks = |game: &Game| -> HashSet<String> {
        (0..300).map(|seed| search(game, at(Level::Easy, seed)).best.to_string()).collect()
    };
    assert_eq!(picks(&Game::new()).len(), 24);
    // It takes a piece even where it could enter the den.
    let captures = picks(&jungle_game("7/3W3/3c3/7/7/7/d6/E6/7 w", "standard"));
    assert_eq!(captures, HashSet::from(["d8d7".to_owned(), "a2a3".to_owned()]));
}

#[test]
fn normal_looks_three_plies_ahead_and_sometimes_takes_a_slightly_worse_move() {
    let mut slips = 0;
    for seed in 0..200 {
        let game = Game::midgame(seed);
        let best = search(&game, Limits::new().with_depth(3).with_lines(4));
        let found = search(&game, at(Level::Normal, seed));
        assert_eq!((found.depth, found.lines.len()), (3, 1));
        assert!(best.lines.contains(&found.lines[0]) && best.score - found.score <= 100);
        slips += usize::from(found.best != best.best);
    }
    assert!((20..80).contains(&slips), "{slips}");
}

#[test]
fn normal_never_slips_into_or_out_of_a_forced_result() {
    let mut random = Rng::with_seed(2);
    for seed in 0..500 {
        let game = jungle_skirmish(&mut random);
        let best = search(&game, Limits::new().with_depth(3).with_lines(4));
        assert_eq!(search(&game, at(Level::Normal, seed)).win_in, best.win_in);
    }
}

#[test]
fn hard_thinks_for_a_second_and_a_half_and_a_hint_for_less() {
    let tick = Duration::from_millis(50);
    let hard = Limits::from(Level::Hard);
    for (limits, ticks) in [(hard, 30), (Limits::HINT, 16), (hard.with_time(40 * tick), 40)] {
        let mut watcher = Watcher { tick, ..Watcher::still() };
        let found = engine().search_with(&Game::new(), &limits, &mut watcher).unwrap();
        assert!(
            (ticks * tick..=(ticks + 2) * tick).contains(&found.elapsed),
            "{:?}",
            found.elapsed
        );
    }
}

#[test]
fn levels_are_read_by_name() {
    assert_eq!(" Hard".parse(), Ok(Level::Hard));
    let why = "expert".parse::<Level>().unwrap_err().to_string();
    assert!(why.contains("easy, normal or hard") && why.contains("expert"), "{why}");
}
