//! What a release stored through serde opens, and holds all that it did.
#![cfg(all(feature = "serde", feature = "alloc"))]

use std::fmt::Debug;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use trapline_core::{Reason, arimaa, jungle};

fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// It must also be written as it was, for as long as this version is the current one.
fn stored<T: DeserializeOwned + Serialize>(name: &str) -> T {
    let all: Value = serde_json::from_str(include_str!("samples/serde-v1.json")).unwrap();
    let value = T::deserialize(&all[name]).unwrap();
    assert_eq!(serde_json::to_value(&value).unwrap(), all[name]);
    value
}

#[test]
fn jungle_of_version_1_opens() {
    use jungle::{Game, Jumps, Move, Outcome, Position, Role, Rules, Side, Square};

    let mut game = Game::with_rules(Rules::LEIDEN.with_tiger_jumps(Jumps::None));
    ["g3g4", "a7a6"].into_iter().for_each(|text| game.push(parse(text)).unwrap());
    assert_eq!(stored::<Game>("jungle_game"), game);
    let position: Position = stored("jungle_position");
    assert_eq!((position.quiet_plies(), position.move_number()), (7, 12));
    assert_eq!(position.rules().no_capture_limit().map(u32::from), Some(100));
    let step = Move::new(Square::G3, Square::G4);
    let words = (step, Rules::LEIDEN, Jumps::Sideways, Square::D9, Side::Blue, Role::Leopard);
    assert_eq!(words, stored("jungle_words"));
    assert_eq!(Outcome::draw(Reason::NoCapture), stored("jungle_outcome"));
}

#[test]
fn arimaa_of_version_1_opens() {
    use arimaa::{Game, Move, Outcome, Position, Role, Rules, Side, Square, Step, Turn};

    let mut game = Game::from_position(Position::opening());
    game.push_step(parse("Ee2n")).unwrap();
    assert_eq!(stored::<Turn>("arimaa_turn"), *game.turn());
    game.pop_step().unwrap();
    game.push(parse("Cc2n Cc3x")).unwrap();
    game.push_step(parse("ed7s")).unwrap();
    assert_eq!(stored::<Game>("arimaa_game"), game);

    let mut setup = Game::with_rules(Rules::PRE_2008.with_handicap(true));
    setup.push(parse("Ra1 Eb2")).unwrap();
    setup.push_action(257).unwrap();
    assert_eq!(stored::<Game>("arimaa_setup"), setup);

    let (push, step): (Move, Step) = (parse("rc5n rc6x Ec4n"), parse("Ee2n"));
    let words = (push, step, Rules::PRE_2008, Square::H8, Side::Silver, Role::Camel);
    assert_eq!(words, stored("arimaa_words"));
    assert_eq!(Outcome::win(Side::Gold, Reason::Goal), stored("arimaa_outcome"));
}

#[test]
fn a_clock_of_version_1_opens() {
    let mut clock = arimaa::Clock::new(parse("30s/2m"));
    clock.set_reserve(arimaa::Side::Gold, Duration::from_millis(90_500));
    clock.set_elapsed(Duration::from_secs(59));
    assert_eq!(clock, stored("clock"));
}

/// The bytes of a row of the samples, which are in hexadecimal.
fn stored_bytes(name: &str) -> Vec<u8> {
    let mut rows = include_str!("samples/bytes-v1.tsv").lines();
    let hex = rows.find_map(|row| row.strip_prefix(name)?.strip_prefix('\t')).unwrap();
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// Checks that a sample is read as the value, with its move number, and is written as it was.
macro_rules! assert_stored_as_bytes {
    ($name:literal, $class:ty, $value:expr) => {
        let (value, bytes) = (&$value, stored_bytes($name));
        assert_eq!(format!("{:?}", <$class>::from_bytes(&bytes).unwrap()), format!("{value:?}"));
        assert_eq!(value.to_bytes()[..], bytes);
    };
}

#[test]
fn jungle_bytes_of_version_1_open() {
    use jungle::{Game, Move, Position};

    let position: Position = parse("7/2dc3/3w1e1/l2p3/2r1R2/3P2L/1EW4/3C1D1/7 b 4 300");
    assert_stored_as_bytes!("jungle_position", Position, position);
    assert_stored_as_bytes!("jungle_canonical", Position, position.canonical().0);
    let rules = "leiden,tiger_jumps=sideways,own_traps_weaken,no_capture_limit=1000,\
        equals_both_die,leopard_jumps=lengthwise,chase=both";
    let mut game = Game::from_position(position.with_rules(parse(rules)));
    game.push(parse("c5c4")).unwrap();
    assert_stored_as_bytes!("jungle_house_game", Game, game);
    let mut game = Game::new();
    ["g3g4", "a7a6", "g4f4"].into_iter().for_each(|text| game.push(parse(text)).unwrap());
    assert_stored_as_bytes!("jungle_game", Game, game);
    assert_eq!(parse::<Move>("g3g4").pack(), 20 * 64 + 27);
}

#[test]
fn arimaa_bytes_of_version_1_open() {
    use arimaa::{Game, Move, Position};

    let position: Position =
        parse("41s [rr...r.rr.cd.cr..h.E.dh..H..e..r.....m..RD.C.CH..R.M.D.RRRR...RR]");
    assert_stored_as_bytes!("arimaa_position", Position, position);
    assert_stored_as_bytes!("arimaa_canonical", Position, position.canonical().0);
    let mut game = Game::with_rules(parse("pre-2008,handicap"));
    for text in ["Eb2 Ra1", "ra8 cb7", "Eb2n Eb3n Eb4n Eb5n", "ra8e"] {
        game.push(parse(text)).unwrap();
    }
    game.push_step(parse("cb7e")).unwrap();
    assert_stored_as_bytes!("arimaa_game", Game, game);
    let packed = ["Ee2n cb7e", "ra8 cb7"].map(|text| parse::<Move>(text).pack());
    assert_eq!(packed, [0x60c << 36 | 0xa71 << 24, 2 << 48 | 2 << 27 | 1]);
}

#[test]
fn a_clock_with_a_history_opens_and_takes_its_move_back() {
    let sample = include_str!("samples/clock-history-v1.json");
    let (mut clock, mut game) =
        (serde_json::from_str::<jungle::Clock>(sample).unwrap(), jungle::Game::new());
    assert_eq!(clock.reserve(jungle::Side::Red), Duration::from_secs(293));
    game.push(parse("g3g4")).unwrap();
    clock.pop(&mut game).unwrap();
    assert_eq!(clock, jungle::Clock::new(parse("5m+3s")));
}
