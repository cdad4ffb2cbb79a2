//! Time controls and clocks.

use std::time::Duration;

use proptest::prelude::*;
use trapline_core::arimaa::{Clock, Game, GameLimit, Position, Side, TimeControl, TimeUp};
use trapline_core::{Player, UndoError, Verdict, jungle};

const GOLD_FLAG: Result<(), TimeUp> = Err(TimeUp::Flag(Side::Gold));

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn clock(text: &str) -> Clock {
    Clock::new(text.parse().unwrap())
}

/// Gold's reserve in seconds after each of its moves.
fn reserves<const N: usize>(text: &str, moves: [u64; N]) -> [u64; N] {
    let mut clock = clock(text);
    moves.map(|taken| {
        clock.charge(&Position::opening(), seconds(taken)).unwrap();
        clock.reserve(Side::Gold).as_secs()
    })
}

#[test]
fn bare_numbers_are_minutes_but_hours_for_the_game() {
    for (text, tidy) in [
        ("2/2/100/10/8", "2m/2m/100/10m/8h"),
        ("0:30/1:05/75/:45/1:30/2:30", "30s/1m5s/75/45s/1h30m/2m30s"),
        ("1d/60d/100/0/300d/21d", "1d/60d/100/0/300d/21d"),
        ("90s/0.25s///90t", "1m30s/0.25s/100/0/90t"),
        ("1 / 1 / 100 / 0 / 0t / 0", "1m/1m"),
        ("0/0/0/0/0", "0/0/0"),
    ] {
        assert_eq!(clock(text).control().to_string(), tidy);
    }
}

/// The values are those of `pyrimaa.util.TimeControl`.
#[test]
fn the_forms_of_the_reference_controller_mean_the_same() {
    for (text, tidy) in [
        ("1/1/100/0/1:30:00", "1m/1m/100/0/1h30m"),
        ("1/1/100/0/:45:30", "1m/1m/100/0/45m30s"),
        ("1:30s/1:/100/1h30/1d12:30", "1m30s/1m/100/1h30m/1d12h30m"),
        ("1s1m/1h2:30", "1m1s/1h2m30s"),
        ("/1", "0/1m"),
    ] {
        assert_eq!(clock(text).control().to_string(), tidy);
    }
}

#[test]
fn a_wrong_control_names_the_field() {
    for (text, expected) in [
        ("15s", "two to six fields"),
        ("1/1/1/1/1/1/1", "two to six fields"),
        ("m/1", "time per move"),
        (":/1", "time per move"),
        ("1m30/1", "time per move"),
        ("5t/1", "time per move"),
        ("1/-1", "starting reserve"),
        ("1/1:2:3", "starting reserve"),
        ("1/999999999999999999d", "starting reserve"),
        ("1/1/101", "percent"),
        ("1/1/1/é", "cap on the reserve"),
        ("1/1/1/1/t", "game limit"),
        ("1/1/1/1/1/0.0000000001s", "limit per turn"),
    ] {
        let why = text.parse::<TimeControl>().unwrap_err();
        assert!(why.expected().contains(expected), "{text}: {why}");
    }
}

#[test]
fn unused_time_is_banked_by_percent_up_to_the_cap_and_overruns_cost_in_full() {
    assert_eq!(reserves("10s/20s/50/27s", [2, 0, 15, 32]), [24, 27, 22, 0]);
    assert_eq!(reserves("10s/20s/0", [0, 11]), [20, 19]);
}

#[test]
fn a_reserve_above_the_cap_is_kept_but_not_added_to() {
    assert_eq!(reserves("10s/60s/100/30s", [0, 20, 0, 35, 0]), [60, 50, 50, 25, 30]);
}

#[test]
fn the_flag_falls_after_the_reserve_or_the_limit_per_turn_and_changes_nothing() {
    for (text, most) in [("10s/20s", 30), ("10s/20s/100/0/0/12s", 12), ("0/0/100/0/0/5s", 5)] {
        let (mut late, position) = (clock(text), Position::opening());
        assert_eq!(late.allowance(&position), Some(seconds(most)));
        assert_eq!(late.check(&position, seconds(most)), Ok(()));
        assert_eq!(late.charge(&position, seconds(most) + Duration::from_nanos(1)), GOLD_FLAG);
        assert_eq!(late, clock(text));
    }
    assert_eq!(clock("0/0").allowance(&Position::opening()), None);
    assert_eq!(TimeUp::Flag(Side::Gold).winner(&[]), Side::Silver);
}

#[test]
fn a_setup_gets_a_minute_and_banks_nothing() {
    let (mut quick, setup) = (clock("1s/20s"), Position::new());
    quick.charge(&setup, Duration::ZERO).unwrap();
    assert_eq!(quick.allowance(&setup), Some(seconds(80)));
    quick.charge(&setup, seconds(65)).unwrap();
    assert_eq!(Side::ALL.map(|side| quick.reserve(side)), [seconds(15), seconds(20)]);
    assert_eq!(clock("1s/20s/100/0/0/2s").allowance(&setup), Some(seconds(60)));
    assert_eq!(clock("2m/0").allowance(&setup), Some(seconds(120)));
}

#[test]
fn the_game_limit_counts_time_or_turns_and_yields_to_an_earlier_flag() {
    let (mut timed, mut game) = (clock("10s/0/0/0/15s"), Game::from_position(Position::opening()));
    assert_eq!(timed.check(game.position(), seconds(99)), GOLD_FLAG);
    timed.charge(game.position(), seconds(9)).unwrap();
    game.push("Ee2n".parse().unwrap()).unwrap();
    assert_eq!(timed.allowance(game.position()), Some(seconds(6)));
    assert_eq!(timed.check(game.position(), seconds(99)), Err(TimeUp::GameLimit));

    let counted = clock("10s/0/0/0/2t");
    assert_eq!(counted.check(game.position(), Duration::ZERO), Ok(()));
    game.push("ed7s".parse().unwrap()).unwrap();
    assert_eq!(counted.check(game.position(), Duration::ZERO), Err(TimeUp::GameLimit));
}

#[test]
fn at_the_game_limit_the_side_that_last_had_more_pieces_wins_or_else_silver() {
    let position = |side: char, silver: &str, gold: &str| -> Position {
        format!("{side} [{silver:.<48}{gold:.<16}]").parse().unwrap()
    };
    let (even, gold, silver) =
        (position('g', "r", "R"), position('g', "e", "RR"), position('g', "rr", "R"));
    let half_set_up = position('s', "", "RHCMECHRRRRDDRRR");
    assert!(half_set_up.is_setup());
    for (positions, winner) in [
        ([half_set_up, even, even], Side::Silver),
        ([silver, even, gold], Side::Gold),
        ([silver, gold, even], Side::Gold),
        ([gold, silver, even], Side::Silver),
    ] {
        assert_eq!(TimeUp::GameLimit.winner(&positions), winner);
    }
}

fn time() -> impl Strategy<Value = Duration> {
    let any_time = any::<u64>().prop_map(Duration::from_nanos);
    prop_oneof![Just(Duration::ZERO), Just(Duration::MAX), any_time]
}

proptest! {
    #[test]
    fn any_clock_keeps_its_allowance_and_survives_serde(
        times in prop::array::uniform6(time()),
        percent: u8,
        turns: Option<u32>,
    ) {
        let control = TimeControl::new(times[0], times[1])
            .with_percent(percent)
            .with_max_reserve(times[2])
            .with_game_limit(turns.map_or(GameLimit::Time(times[3]), GameLimit::Turns))
            .with_max_move_time(times[4]);
        let (mut clock, position) = (Clock::new(control), Position::new());
        let is_in_time = clock.allowance(&position).is_none_or(|most| times[5] <= most);
        prop_assert_eq!(clock.charge(&position, times[5]).is_ok(), is_in_time);
        let stored = serde_json::to_string(&clock).unwrap();
        prop_assert_eq!(serde_json::from_str::<Clock>(&stored).unwrap(), clock);
    }
}

fn push(clock: &mut Clock, game: &mut jungle::Game, text: &str, taken: u64) -> Result<(), String> {
    clock.push(game, text.parse().unwrap(), seconds(taken)).map_err(|why| why.to_string())
}

#[test]
fn base_plus_increment_needs_a_unit_for_its_base() {
    for (text, tidy) in
        [("5m + 3s", "5m+3s"), ("2:30+0.5", "2m30s+0.5s"), ("1h+0/100/0/40t", "1h+0/100/0/40t")]
    {
        assert_eq!(clock(text).control().to_string(), tidy);
    }
    for (text, expected) in
        [("300+3", "unit"), ("+3s", "base"), ("5m+", "increment"), ("5m+1+2", "increment")]
    {
        let why = text.parse::<TimeControl>().unwrap_err();
        assert!(why.expected().contains(expected), "{text}: {why}");
    }
}

#[test]
fn an_increment_comes_after_the_move_and_cannot_save_it() {
    assert_eq!(reserves("10s+3s", [1, 12, 3]), [12, 3, 3]);
    assert_eq!(clock("10s+3s").check(&Position::opening(), seconds(11)), GOLD_FLAG);
}

#[test]
fn a_refused_move_changes_neither_game_nor_clock() {
    let (mut timed, mut game) = (clock("10s+3s"), jungle::Game::new());
    assert!(push(&mut timed, &mut game, "c3c4", 1).unwrap_err().contains("water"));
    for late in ["g3g4", "c3c4"] {
        assert_eq!(push(&mut timed, &mut game, late, 11).unwrap_err(), "red has run out of time");
    }
    assert_eq!((&timed, &game), (&clock("10s+3s"), &jungle::Game::new()));
    assert_eq!(timed.pop(&mut game), Err(UndoError::AtStart));

    let mut won = jungle::Game::from_position("l6/3C3/7/7/7/7/7/7/7 w".parse().unwrap());
    push(&mut timed, &mut won, "d8d9", 1).unwrap();
    assert!(push(&mut timed, &mut won, "a9a8", 99).unwrap_err().contains("red wins"));
}

#[test]
fn takebacks_restore_the_clock_even_after_it_was_stored() {
    let (mut timed, mut game) = (clock("10s/20s/50/27s"), jungle::Game::new());
    game.push("g3g4".parse().unwrap()).unwrap();
    let mut earlier = Vec::new();
    for (text, taken) in [("a7a6", 2), ("g4g5", 15), ("a6a5", 0)] {
        earlier.push((timed.clone(), game.clone()));
        push(&mut timed, &mut game, text, taken).unwrap();
    }
    timed = serde_json::from_str(&serde_json::to_string(&timed).unwrap()).unwrap();
    while let Some(before) = earlier.pop() {
        timed.pop(&mut game).unwrap();
        assert_eq!((timed.clone(), game.clone()), before);
    }
    assert_eq!((timed.pop(&mut game), game.moves().len()), (Err(UndoError::NotOnClock), 1));
}

#[test]
fn a_takeback_drops_a_turn_in_progress_first() {
    let (mut timed, mut game) = (clock("10s/20s"), Game::from_position(Position::opening()));
    timed.push(&mut game, "Ee2n".parse().unwrap(), seconds(4)).unwrap();
    game.push_step("ed7s".parse().unwrap()).unwrap();
    for (undone, reserve) in [("ed7s", 26), ("Ee2n", 20)] {
        assert_eq!(timed.pop(&mut game).unwrap().to_string(), undone);
        assert_eq!(timed.reserve(Side::Gold), seconds(reserve));
    }
}

#[test]
fn jungle_is_drawn_at_the_game_limit() {
    let start = [jungle::Position::new()];
    assert_eq!(jungle::TimeUp::GameLimit.verdict(&start), Verdict::Draw);
    assert_eq!(
        jungle::TimeUp::Flag(jungle::Side::Red).verdict(&start),
        Verdict::Win(Player::Second)
    );
}

#[test]
fn a_format_without_field_names_keeps_the_history_and_reads_version_1() {
    let (mut timed, mut game) = (clock("30s/2m"), jungle::Game::new());
    let time = |seconds: u64| (seconds, 0_u32);
    let released = postcard::to_allocvec(&("30s/2m", [time(120); 2], time(0))).unwrap();
    assert_eq!(postcard::from_bytes::<Clock>(&released).unwrap(), timed);
    push(&mut timed, &mut game, "g3g4", 1).unwrap();
    timed = postcard::from_bytes(&postcard::to_allocvec(&timed).unwrap()).unwrap();
    timed.pop(&mut game).unwrap();
    assert_eq!(postcard::to_allocvec(&timed).unwrap(), released);
}
