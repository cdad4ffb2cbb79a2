//! What the tests of both games share.

use std::fmt::{Debug, Display};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::str::FromStr;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde::{Serialize, de::DeserializeOwned};
use trapline_core::{Outcome, Play, Player, Verdict};

/// Runs `weight` times `PROPTEST_CASES` cases. The `proptest!` macro would let that variable
/// replace the count, which gives cheap and costly properties the same number.
pub(crate) fn for_all<S: Strategy>(weight: u32, strategy: S, test: impl Fn(S::Value)) {
    let usual = ProptestConfig::default();
    let cases = usual.cases.saturating_mul(weight);
    let config =
        ProptestConfig { cases, max_shrink_iters: 2000, failure_persistence: None, ..usual };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|why| panic!("{why}"));
}

/// Up to `most` numbers, each to make one choice in a game.
pub(crate) fn picks(most: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..1_000_000_usize, 0..=most)
}

/// Action numbers: mostly near the legal range, and some that would wrap into it if truncated.
pub(crate) fn any_action() -> impl Strategy<Value = usize> {
    let wrapping = (0..263_usize, 8..usize::BITS).prop_map(|(low, bit)| low | 1 << bit);
    prop_oneof![4 => 0..270_usize, 1 => wrapping, 1 => any::<usize>(), 1 => Just(usize::MAX)]
}

/// The same endless series of choices on every run (SplitMix64).
pub(crate) fn dice() -> impl Iterator<Item = usize> {
    (1_u64..).map(|count| {
        let mut bits = count.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 33) as usize
    })
}

pub(crate) fn choose<T: Copy>(items: &[T], pick: usize) -> Option<T> {
    items.get(pick % items.len().max(1)).copied()
}

#[track_caller]
pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> T {
    text.parse().unwrap_or_else(|why| panic!("{text:?}: {why}"))
}

pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// The items' texts in alphabetical order, joined by spaces.
pub(crate) fn words<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    sorted(items.into_iter().map(|item| item.to_string())).join(" ")
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// An outcome in the terms of the references.
pub(crate) fn ending<S: Into<Player>>(
    outcome: Option<Outcome<S>>,
) -> Option<(Option<bool>, &'static str)> {
    outcome.map(|end| (end.winner.map(|side| side.into() == Player::First), end.reason.name()))
}

pub(crate) fn described<S: Display>(outcome: Option<Outcome<S>>) -> String {
    outcome.map_or("unfinished".into(), |outcome| outcome.to_string())
}

/// Checks that a value survives serde, with what only its `Debug` shows, and returns the copy.
#[track_caller]
pub(crate) fn reloaded<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let json = serde_json::to_string(value).unwrap();
    let copy: T = serde_json::from_str(&json).unwrap_or_else(|why| panic!("{json}: {why}"));
    assert_eq!(&copy, value);
    assert_eq!(format!("{copy:?}"), format!("{value:?}"));
    copy
}

#[track_caller]
pub(crate) fn assert_not_loaded<T: DeserializeOwned + Debug>(json: serde_json::Value, cause: &str) {
    let why = serde_json::from_value::<T>(json).unwrap_err().to_string();
    assert!(why.contains(cause), "{why:?} does not mention {cause:?}");
}

/// Checks that no cut, extension or change of one byte is read.
#[track_caller]
pub(crate) fn assert_damage_is_noticed<T, E>(bytes: &[u8], read: fn(&[u8]) -> Result<T, E>) {
    assert!(read(bytes).is_ok() && read(&[bytes, &[0]].concat()).is_err());
    for place in 0..bytes.len() {
        assert!(read(&bytes[..place]).is_err(), "cut at {place}");
        for flips in 1..=u8::MAX {
            let mut changed = bytes.to_vec();
            changed[place] ^= flips;
            assert!(read(&changed).is_err(), "{flips} at {place}");
        }
    }
}

/// The bytes with the checksum that the manual describes.
pub(crate) fn sealed(body: &[u8]) -> Vec<u8> {
    let weighted = body.iter().rev().zip(1..).map(|(&byte, weight)| usize::from(byte) * weight);
    let sum = (body.len() + weighted.sum::<usize>()) % 65_521;
    [body, &(sum as u16).to_le_bytes()].concat()
}

/// Checks what the `Play` trait shows of a game.
#[track_caller]
pub(crate) fn assert_play(
    game: &impl Play,
    first: bool,
    actions: &[usize],
    end: Option<(Option<bool>, &str)>,
) {
    let player = |first| if first { Player::First } else { Player::Second };
    let mut visited = Vec::new();
    game.for_each_action(|action| visited.push(action));
    assert_eq!(visited, actions);
    assert_eq!(game.player(), player(first));
    let verdict = end.map(|(winner, _)| winner.map(player).map_or(Verdict::Draw, Verdict::Win));
    assert_eq!(game.verdict(), verdict);
    assert_eq!(actions.is_empty(), verdict.is_some());
}
