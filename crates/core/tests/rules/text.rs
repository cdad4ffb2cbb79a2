//! Damaged and arbitrary text: every reader gives an error, or a value that it can write again.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use trapline_core::{Reason, arimaa, jungle};

use crate::support::{for_all, parse, reloaded};

fn read<T: FromStr<Err: Display> + Display>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(parse::<T>(&value.to_string()).to_string(), value.to_string()),
        Err(why) => assert!(!why.to_string().is_empty()),
    }
}

fn load<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str) {
    for json in [text, &serde_json::to_string(text).unwrap()] {
        if let Ok(value) = serde_json::from_str::<T>(json) {
            reloaded(&value);
        }
    }
}

fn give_to_every_reader(text: &str) {
    macro_rules! each {
        ($reader:ident: $($type:ty),+) => { $($reader::<$type>(text);)+ };
    }
    {
        use jungle::{Builder, Game, Jumps, Move, Outcome, Position, Role, Rules, Side, Square};
        each!(read: Builder, Jumps, Move, Position, Reason, Role, Rules, Side, Square);
        each!(load: Game, Jumps, Move, Outcome, Position, Reason, Role, Rules, Side, Square);
    }
    use arimaa::{Builder, Game, Move, Outcome, Position, Role, Rules, Side, Square, Step, Turn};
    each!(read: Builder, Move, Position, Role, Rules, Side, Square, Step);
    each!(load: Game, Move, Outcome, Position, Role, Rules, Side, Square, Step, Turn);
}

fn samples() -> Vec<String> {
    let mut jungle = jungle::Game::with_rules(parse("leiden,tiger_jumps=none,no_capture_limit=9"));
    jungle.push(parse("g3g4")).unwrap();
    let mut turn = arimaa::Game::from_position(arimaa::Position::opening());
    turn.push(parse("Ee2n Ee3n Ee4n Ee5n")).unwrap();
    turn.push_step(parse("ed7s")).unwrap();
    let mut setup = arimaa::Game::with_rules(parse("pre-2008,handicap=true"));
    setup.push(parse("Ra1 Eb2")).unwrap();
    setup.push_action(257).unwrap();

    let mut samples = vec![jungle.position().to_string(), jungle.rules().to_string()];
    samples.extend(
        [serde_json::to_string(&jungle), serde_json::to_string(jungle.position())]
            .map(Result::unwrap),
    );
    for game in [turn, setup] {
        let position = game.position();
        samples.extend([
            position.to_string(),
            position.diagram().to_string(),
            game.rules().to_string(),
        ]);
        let stored = [
            serde_json::to_string(&game),
            serde_json::to_string(game.turn()),
            serde_json::to_string(position),
        ];
        samples.extend(stored.map(Result::unwrap));
    }
    let short = [
        "g3g4",
        "rc5n rc6x Ec4n Ra1n Ra2e",
        "Ed2n",
        "h8",
        "cat",
        "gold",
        "both",
        crate::arimaa::GOLD_SETUP,
    ];
    samples.extend(short.map(String::from));
    samples.push(r#"{"winner":"red","reason":"den"}"#.into());
    samples
}

#[test]
fn damaged_text_is_read_or_refused() {
    let syntax =
        prop::sample::select(Vec::from_iter("0189/ .,=[]|+-\n\"xnsewgbahRrEeJé象\u{a0}".chars()));
    let scrap = prop_oneof![
        6 => syntax.prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
        2 => prop::sample::select(vec!["", "4294967295", "4294967296", " Ra1", " Ra2n", " Rc3x"]).prop_map(String::from),
    ];
    let edits = prop::collection::vec(
        (0..10_000_usize, prop_oneof![4 => 0..2_usize, 1 => 0..400_usize], scrap),
        0..4,
    );
    for_all(100, (prop::sample::select(samples()), edits), |(sample, edits)| {
        let mut letters: Vec<char> = sample.chars().collect();
        for (place, cut, scrap) in edits {
            let start = place % (letters.len() + 1);
            letters.splice(start..letters.len().min(start + cut), scrap.chars());
        }
        give_to_every_reader(&String::from_iter(letters));
    });
}

#[test]
fn arbitrary_text_is_read_or_refused() {
    let letters = prop_oneof![
        prop::collection::vec(any::<char>(), 0..6),
        prop::collection::vec(any::<char>(), 0..90)
    ];
    for_all(20, letters, |letters| give_to_every_reader(&String::from_iter(letters)));
}
