//! The playing levels.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use trapline_core::jungle::{Game, Position, Side};
use trapline_search::{Level, Limits};

use crate::support::{Tested, Watcher, engine, jungle_game, jungle_skirmish, search};

fn at(level: Level, seed: u64) -> Limits {
    Limits::from(level).with_seed(seed)
}

#[test]
fn easy_wins_at_once_or_picks_among_the_captures_or_else_among_all_moves() {
    let picks = |game: &Game| -> HashSet<String> {
        (0..300).map(|seed| search(game, at(Level::Easy, seed)).best.to_string()).collect()
    };
    assert_eq!(picks(&Game::new()).len(), 24);
    let captures = picks(&jungle_game("7/7/3W3/3c3/7/7/d6/E6/7 w", "standard"));
    assert_eq!(captures, HashSet::from(["d7d6".to_owned(), "a2a3".to_owned()]));
    let wins = picks(&jungle_game("7/3W3/3c3/7/7/7/d6/E6/7 w", "standard"));
    assert_eq!(wins, HashSet::from(["d8d9".to_owned()]));
}

#[test]
fn normal_sometimes_takes_a_slightly_worse_move() {
    let mut slips = 0;
    for seed in 0..200 {
        let found = search(&Game::midgame(seed), at(Level::Normal, seed).with_multipv(usize::MAX));
        let best = found.lines.iter().map(|line| line.score).max().unwrap();
        let alone = search(&Game::midgame(seed), at(Level::Normal, seed));
        assert!(best - found.score <= 100 && alone.score == found.score && alone.lines.len() == 1);
        slips += usize::from(found.score < best);
    }
    assert!((10..80).contains(&slips), "{slips}");
}

#[test]
fn normal_sees_exactly_three_plies_and_never_slips_out_of_a_win_or_into_a_loss() {
    let mut random = Rng::with_seed(2);
    for seed in 0..500 {
        let game = jungle_skirmish(&mut random);
        let truth = search(&game, Limits::new().with_depth(8)).win_in;
        let within_three_plies = truth.filter(|moves| (-1..=2).contains(moves));
        assert_eq!(search(&game, at(Level::Normal, seed)).win_in, within_three_plies, "{game:?}");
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
fn hard_has_contempt_unless_told_and_analysis_has_none() {
    let score = |limits: Limits| search(&Game::new(), limits.with_depth(4)).score;
    let (plain, hard) = (Limits::new(), Limits::from(Level::Hard));
    assert_eq!(score(hard), score(plain.with_contempt(Level::HARD_CONTEMPT)));
    assert!(score(hard) > score(plain) + 20);
    assert_eq!([Limits::ANALYSIS, hard.with_contempt(0)].map(score), [score(plain); 2]);
    assert!(engine().search(&Game::new(), &hard.with_contempt(101)).is_err());
}

#[test]
fn contempt_gives_up_a_little_to_keep_a_game_from_the_draw() {
    // Only the capture stops the draw, and it costs 30.
    let game = jungle_game("6l/7/7/7/7/7/c6/D6/7 w 49 40", "standard");
    let taking_costs = |position: &Position| match position.occupied().len() {
        2 if position.side_to_move() == Side::Red => -30,
        2 => 30,
        _ => 0,
    };
    let mut engine = engine::<Game>().with_evaluator(taking_costs);
    let takes = [0, 60, 0, 20].map(|contempt| {
        let limits = Limits::new().with_depth(3).with_contempt(contempt);
        engine.search(&game, &limits).unwrap().best.to_string() == "a2a3"
    });
    assert_eq!(takes, [false, true, false, false]);
}

#[test]
fn levels_are_read_by_name() {
    assert_eq!(" Hard".parse(), Ok(Level::Hard));
    let why = "expert".parse::<Level>().unwrap_err().to_string();
    assert!(why.contains("easy, normal or hard") && why.contains("expert"), "{why}");
}
