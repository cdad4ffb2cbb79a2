//! What a search promises in either game, whatever ends it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use trapline_core::{arimaa, jungle};
use trapline_search::{Engine, Error, Limits, MAX_HASH_MB, MAX_THREADS, Stopwatch, TimeLeft};

use crate::support::{Tested, Watcher, assert_legal, engine, jungle_game, search};

macro_rules! for_both_games {
    ($($test:ident),+ $(,)?) => {
        mod of_jungle {
            $(#[test] fn $test() { super::$test::<trapline_core::jungle::Game>() })+
        }
        mod of_arimaa {
            $(#[test] fn $test() { super::$test::<trapline_core::arimaa::Game>() })+
        }
    };
}

for_both_games!(
    a_search_that_is_stopped_at_any_point_gives_legal_lines,
    a_node_limit_is_never_passed,
    the_time_is_that_of_the_callers_clock,
    each_depth_is_reported_once,
    several_lines_are_distinct_and_in_order,
    a_cleared_engine_answers_like_a_new_one,
    threads_give_legal_lines_and_obey_the_limits,
);

fn a_search_that_is_stopped_at_any_point_gives_legal_lines<G: Tested>() {
    for patience in (0..60).step_by(5) {
        let (game, mut watcher) =
            (G::midgame(patience as u64), Watcher { patience, ..Watcher::still() });
        let limits = Limits::new().with_multipv(1 + patience % 3);
        assert_legal(&game, &engine().search_with(&game, &limits, &mut watcher).unwrap());
    }
    let (game, stop) = (G::opening(), AtomicBool::new(true));
    let found =
        engine().search_with(&game, &Limits::new(), &mut Stopwatch::start().with_stop(&stop));
    let found = found.unwrap();
    assert_legal(&game, &found);
    assert_eq!((found.depth, found.nodes), (0, 0));
}

fn a_node_limit_is_never_passed<G: Tested>() {
    for nodes in [0, 1, 2, 511, 512, 513, 3000] {
        let game = G::midgame(nodes);
        let found = search(&game, Limits::new().with_nodes(nodes));
        assert_legal(&game, &found);
        assert_eq!(found.nodes, nodes);
    }
}

fn the_time_is_that_of_the_callers_clock<G: Tested>() {
    let hours = |hours: u64| Duration::from_secs(3600 * hours);
    let spent = |limits: Limits| {
        let mut watcher = Watcher { tick: hours(1), ..Watcher::still() };
        engine().search_with(&G::midgame(1), &limits, &mut watcher).unwrap().elapsed
    };
    assert!((hours(5)..=hours(7)).contains(&spent(Limits::new().with_time(hours(5)))));
    let on_a_clock = spent(Limits::new().with_clock(TimeLeft::new(hours(100))));
    assert!((hours(2)..=hours(14)).contains(&on_a_clock), "{on_a_clock:?}");
}

fn each_depth_is_reported_once<G: Tested>() {
    let (game, mut watcher) = (G::midgame(2), Watcher::still());
    let limits = Limits::new().with_depth(G::DEPTH);
    let found = engine().search_with(&game, &limits, &mut watcher).unwrap();
    assert_eq!((found.depth, watcher.heard.last()), (G::DEPTH, Some(&found)));
    for pair in watcher.heard.windows(2) {
        assert!(pair[1].depth == pair[0].depth + 1 && pair[1].nodes > pair[0].nodes);
    }
}

fn several_lines_are_distinct_and_in_order<G: Tested>() {
    let game = G::midgame(3);
    let found = search(&game, Limits::new().with_depth(G::DEPTH).with_multipv(5));
    assert_legal(&game, &found);
    assert_eq!(found.lines.len(), 5);
    for (index, line) in found.lines.iter().enumerate() {
        let earlier = &found.lines[..index];
        assert!(earlier.iter().all(|other| other.pv[0] != line.pv[0] && other.score >= line.score));
    }
}

fn a_cleared_engine_answers_like_a_new_one<G: Tested>() {
    let (game, limits, mut engine) = (G::midgame(4), Limits::new().with_nodes(30_000), engine());
    let first = engine.search_with(&game, &limits, &mut Watcher::still()).unwrap();
    engine.search(&G::midgame(5), &limits).unwrap();
    engine.clear();
    assert_eq!(engine.search_with(&game, &limits, &mut Watcher::still()).unwrap(), first);
}

#[test]
fn no_more_threads_search_than_the_machine_can_run() {
    let seen = std::sync::Mutex::new(std::collections::HashSet::new());
    let mut engine = engine().with_evaluator(|_: &jungle::Position| {
        seen.lock().unwrap().insert(std::thread::current().id());
        0
    });
    engine.set_threads(MAX_THREADS).unwrap();
    engine.search(&jungle::Game::new(), &Limits::new().with_nodes(20_000)).unwrap();
    assert_eq!(engine.threads(), MAX_THREADS);
    assert!(seen.lock().unwrap().len() <= std::thread::available_parallelism().unwrap().get());
}

fn threads_give_legal_lines_and_obey_the_limits<G: Tested>() {
    let (game, mut engine) = (G::midgame(6), engine());
    engine.set_threads(4).unwrap();
    let found = engine.search(&game, &Limits::new().with_depth(G::DEPTH).with_multipv(2)).unwrap();
    assert_legal(&game, &found);
    assert_eq!((found.depth, found.lines.len()), (G::DEPTH, 2));
    let found = engine.search(&game, &Limits::new().with_nodes(10_000)).unwrap();
    assert!((10_000..13_000).contains(&found.nodes), "{}", found.nodes);
    let mut watcher = Watcher { patience: 3, ..Watcher::still() };
    assert_legal(&game, &engine.search_with(&game, &Limits::new(), &mut watcher).unwrap());
}

#[test]
fn more_lines_than_moves_gives_them_all() {
    let found = search(&jungle::Game::new(), Limits::new().with_depth(3).with_multipv(usize::MAX));
    assert_eq!(found.lines.len(), 24);
}

#[test]
fn the_table_is_kept_between_searches() {
    let (game, limits, mut engine) = (jungle::Game::new(), Limits::new().with_depth(10), engine());
    let [first, second] = [(); 2].map(|()| engine.search(&game, &limits).unwrap().nodes);
    assert!(second < first, "{first} nodes, then {second}");
}

#[test]
fn a_finished_game_and_a_turn_in_progress_are_errors() {
    let why = engine().search(&jungle_game("3C3/7/7/7/7/7/7/7/l6 b", "standard"), &Limits::new());
    assert_eq!(why.unwrap_err().to_string(), "the game is over: red wins by den");

    let mut game = arimaa::Game::opening();
    game.push_step("Ee2n".parse().unwrap()).unwrap();
    assert_eq!(engine().search(&game, &Limits::new()), Err(Error::MidTurn));
}

#[test]
fn settings_out_of_range_are_refused_and_change_nothing() {
    let (game, mut engine) = (jungle::Game::new(), Engine::with_hash_mb(2).unwrap());
    for depth in [0, Limits::MAX_DEPTH + 1, u32::MAX] {
        assert_eq!(
            engine.search(&game, &Limits::new().with_depth(depth)),
            Err(Error::Depth(depth))
        );
    }
    assert_eq!(engine.search(&game, &Limits::new().with_multipv(0)), Err(Error::NoLines));
    for size in [0, MAX_HASH_MB + 1, usize::MAX] {
        assert_eq!(engine.set_hash_mb(size), Err(Error::HashSize(size)));
    }
    for threads in [0, MAX_THREADS + 1] {
        assert_eq!(engine.set_threads(threads), Err(Error::Threads(threads)));
    }
    assert_eq!((engine.hash_mb(), engine.threads()), (2, 1));
}

#[test]
fn the_greatest_limits_overflow_nothing() {
    let clock = TimeLeft::new(Duration::MAX).with_increment(Duration::MAX).with_moves_to_go(0);
    let limits = Limits::new().with_time(Duration::MAX).with_nodes(u64::MAX).with_clock(clock);
    assert_eq!(search(&jungle::Game::new(), limits.with_depth(2)).depth, 2);
}

/// A change to a search or to weights changes this number. Nothing else may: not the processor, its
/// instructions, or the build's profile.
#[test]
fn the_signature_is_the_same_on_every_machine() {
    let nodes: Vec<u64> = trapline_search::bench().map(|search| search.unwrap().nodes).collect();
    assert_eq!((nodes.len(), nodes.iter().sum::<u64>()), (8, 1_397_933));
}
