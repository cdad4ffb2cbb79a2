//! An outside Jungle program, given as a command line.

use std::env;
use std::process::Command;

use trapline_core::jungle::Position;

/// The variable that holds a command which runs perft 7 from the start and prints the count.
pub const VARIABLE: &str = "TRAPLINE_JUNGLE_PEER";

/// A command to run, and the counts to look for in what it prints.
#[derive(Debug)]
pub struct JunglePeer {
    words: Vec<String>,
    counts: Vec<u64>,
}

impl JunglePeer {
    /// The peer that [`VARIABLE`] names, if it is set.
    pub fn from_environment(depth: u8) -> Option<Self> {
        let words: Vec<_> =
            env::var(VARIABLE).ok()?.split_whitespace().map(str::to_owned).collect();
        let counts = (1..=depth).map(|depth| Position::new().perft(depth)).collect();
        (!words.is_empty()).then_some(Self { words, counts })
    }

    /// Runs it. A program that counts the shallower depths first is credited with those leaves too.
    pub fn leaves(&self) -> u64 {
        let output = Command::new(&self.words[0]).args(&self.words[1..]).output();
        let output =
            output.unwrap_or_else(|why| panic!("{VARIABLE}: cannot run {}: {why}", self.words[0]));
        let text = String::from_utf8_lossy(&output.stdout);
        let printed = |count: &&u64| {
            text.split(|mark: char| !mark.is_ascii_digit()).any(|n| n.parse() == Ok(**count))
        };
        assert!(
            self.counts.last().is_some_and(|deepest| printed(&deepest)),
            "{VARIABLE}: no right count in {text:?}"
        );
        self.counts.iter().filter(printed).sum()
    }
}
