use std::time::Duration;

use trapline_arena::{Match, Sprt, Tally};
use trapline_core::{arimaa, jungle};

use crate::support::{RED_WINS, from_fen, games_of, player, quick, until};

const ENGINE: &str = "engine,nodes=500,hash=1";

fn counts(tally: Tally) -> [u32; 4] {
    [tally.wins, tally.draws, tally.losses, tally.stopped]
}

#[test]
fn the_games_depend_on_the_seed_and_not_on_how_many_run_at_once() {
    let plan = Match::<jungle::Game>::new(player(ENGINE), player("normal"));
    let plan = plan.with_games(8).with_max_moves(40);
    let alone = plan.run().unwrap();
    let together = plan.clone().with_parallel(3).run().unwrap();
    assert_eq!(games_of(&alone), games_of(&together));
    assert_eq!(alone.totals.all, together.totals.all);
    assert_eq!(alone.totals.players[0].effort.nodes, together.totals.players[0].effort.nodes);
    assert_ne!(games_of(&alone), games_of(&plan.with_seed(1).run().unwrap()));
}

#[test]
fn sides_are_swapped_and_repeats_are_no_new_evidence() {
    let plan = Match::new(player(ENGINE), player(ENGINE)).with_openings([from_fen(RED_WINS)]);
    let result = plan.with_games(5).run().unwrap();
    let winners = Vec::from_iter(result.games.iter().map(|game| game.winner().unwrap()));
    assert_eq!(winners, [0, 1, 0, 1, 0]);
    assert_eq!(result.games[1].record.tags.get("red"), Some("engine,nodes=500,hash=1 (b)"));

    let totals = result.totals;
    let [a, b] = &totals.players;
    assert_eq!((counts(a.tally), counts(b.tally)), ([3, 0, 2, 0], [2, 0, 3, 0]));
    assert_eq!(a.by_side.map(counts), [[3, 0, 0, 0], [0, 0, 2, 0]]);
    let sides = totals.sides.map(|side| (side.name, counts(side.tally)));
    assert_eq!(sides, [("red", [5, 0, 0, 0]), ("blue", [0, 0, 5, 0])]);
    assert_eq!(Vec::from_iter(totals.reasons), [("den", a.tally)]);
    assert_eq!((a.effort.moves, b.effort.moves), (8, 7));
    assert_eq!((totals.repeated, totals.all.pairs), (3, [0, 0, 1, 0, 0]));
}

#[test]
fn stopped_games_are_counted_apart_from_draws() {
    let plan = quick().with_games(2).with_openings([jungle::Game::new()]).with_max_moves(3);
    let stopped = plan.run().unwrap();
    assert_eq!(counts(stopped.totals.reasons["max_moves"]), [0, 0, 0, 2]);
    assert_eq!(stopped.totals.all.tally.score(), Some(0.5));
    assert_eq!(stopped.games[0].record.game.ply(), 3);

    let drawn = plan.with_rules("no_capture_limit=3".parse().unwrap()).run().unwrap();
    assert_eq!(counts(drawn.totals.reasons["no_capture"]), [0, 2, 0, 0]);
}

#[test]
fn a_test_ends_the_match_at_the_same_game_however_many_run_at_once() {
    let test = Sprt::new(0.0, 200.0).unwrap();
    let plan = Match::<jungle::Game>::new(player(ENGINE), player("easy")).with_sprt(test);
    let (alone, together) = (plan.run().unwrap(), plan.with_parallel(4).run().unwrap());
    assert_eq!(alone.totals.sprt.unwrap().passed, Some(true));
    assert!(alone.games.len() < 50 && !alone.interrupted);
    assert_eq!(games_of(&alone), games_of(&together));

    let reversed = Match::<jungle::Game>::new(player("easy"), player(ENGINE)).with_sprt(test);
    assert_eq!(reversed.run().unwrap().totals.sprt.unwrap().passed, Some(false));
}

#[test]
fn only_a_player_with_a_move_time_has_an_overrun() {
    let plan = Match::<jungle::Game>::new(player("hard,time=2ms,hash=1,threads=2"), player(ENGINE));
    let [timed, counted] = plan.with_games(2).with_max_moves(4).run().unwrap().totals.players;
    assert!(timed.effort.worst_overrun.unwrap() < timed.effort.time);
    assert!(timed.effort.time > Duration::ZERO);
    assert_eq!((counted.effort.worst_overrun, counted.effort.moves), (None, 4));
    assert!((1..=2000).contains(&counted.effort.nodes));
}

#[test]
fn stopping_drops_a_search_under_way() {
    let plan = Match::<jungle::Game>::new(player("hard,time=9999s,hash=1"), player("easy"));
    let mut asked = 0;
    let mut watcher = until(|_| {
        asked += 1;
        asked > 3
    });
    let result = plan.run_with(&mut watcher).unwrap();
    assert!(result.interrupted && result.games.is_empty());
    assert!(result.totals.to_string().ends_with("score of a: - of 0"));
}

#[test]
fn arimaa_is_played_to_its_end() {
    let plan = Match::<arimaa::Game>::new(player("normal"), player("easy")).with_games(2);
    let result = plan.run().unwrap();
    assert_eq!(result.totals.sides.map(|side| side.name), ["gold", "silver"]);
    for game in result.games {
        assert_eq!(game.record.game.outcome().map(Into::into), Some(game.result));
        assert_eq!(game.opening_moves, 4);
    }
}

#[test]
fn settings_out_of_range_are_named() {
    for (plan, why) in [
        (quick().with_games(0), "games must be from 1 to 1000000000, not 0"),
        (quick().with_parallel(5000), "parallel must be from 1 to 1024, not 5000"),
        (quick().with_max_moves(0), "max_moves must be 1 or more"),
        (
            Match::new(player("easy"), player("engine,depth=101")),
            "cannot start player \"engine,depth=101\": the depth must be from 1 to 100, not 101",
        ),
    ] {
        assert_eq!(plan.run().unwrap_err().to_string(), why);
    }
}
