//! The two games, as a match sees them.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use trapline_core::{Observe, Outcome, ParseError, Player, arimaa, jungle};
use trapline_records::AnyGame;
use trapline_search::Searchable;

/// A game that a match can be played in: `jungle::Game` or `arimaa::Game`. No other type can be
/// one.
pub trait Playable: Searchable<Move: 'static> + Observe + Debug + PartialEq + 'static {
    /// The game's `Rules`.
    type Rules: Copy + Debug + Default + Display + FromStr<Err = ParseError> + Send + Sync;

    /// The game's name in lower case.
    const NAME: &'static str;
    /// The names of the sides, in the order that they move.
    const SIDES: [&'static str; 2];

    #[doc(hidden)]
    fn new_under(rules: Self::Rules) -> Self;
    #[doc(hidden)]
    fn read_start(text: &str, rules: Self::Rules) -> Result<Self, String>;
    #[doc(hidden)]
    fn read_move(text: &str) -> Result<Self::Move, String>;
    #[doc(hidden)]
    fn rules_used(&self) -> Self::Rules;
    /// The game before its first move.
    #[doc(hidden)]
    fn restarted(&self, rules: Self::Rules) -> Self;
    /// The text of the start position, unless it is the usual one.
    #[doc(hidden)]
    fn unusual_start(&self) -> Option<String>;
    #[doc(hidden)]
    fn played(&self) -> &[Self::Move];
    /// The keys of the start and of the position after each move.
    #[doc(hidden)]
    fn keys(&self) -> impl Iterator<Item = u64>;
    #[doc(hidden)]
    fn key_at(&self, ply: usize) -> Option<u64>;
    #[doc(hidden)]
    fn has_start_of(&self, other: &Self) -> bool;
    #[doc(hidden)]
    fn actions_after(&self, ply: usize) -> Option<Vec<usize>>;
    /// `None` if the moves cannot be listed, as in a setup.
    #[doc(hidden)]
    fn choices(&self) -> Option<Vec<Self::Move>>;
    #[doc(hidden)]
    fn is_mid_move(&self) -> bool;
    #[doc(hidden)]
    fn make(&mut self, chosen: Self::Move) -> Result<(), String>;
    #[doc(hidden)]
    fn ending(&self) -> Option<Outcome<Player>>;
    #[doc(hidden)]
    fn into_any(self) -> AnyGame;
    #[doc(hidden)]
    fn from_any(game: &AnyGame) -> Option<&Self>;
}

/// What both games do by the same names.
macro_rules! shared_methods {
    ($module:ident, $variant:ident) => {
        type Rules = $module::Rules;

        const NAME: &'static str = stringify!($module);
        const SIDES: [&'static str; 2] =
            [$module::Side::ALL[0].name(), $module::Side::ALL[1].name()];

        fn new_under(rules: Self::Rules) -> Self {
            Self::with_rules(rules)
        }

        fn read_start(text: &str, rules: Self::Rules) -> Result<Self, String> {
            Self::from_text(text, rules).map_err(|why| why.to_string())
        }

        fn read_move(text: &str) -> Result<Self::Move, String> {
            text.parse::<$module::Move>().map_err(|why| why.to_string())
        }

        fn rules_used(&self) -> Self::Rules {
            self.rules()
        }

        fn restarted(&self, rules: Self::Rules) -> Self {
            Self::from_position(self.start().with_rules(rules))
        }

        fn unusual_start(&self) -> Option<String> {
            let usual = $module::Position::new().with_rules(self.rules());
            (*self.start() != usual).then(|| self.start().to_string())
        }

        fn played(&self) -> &[Self::Move] {
            self.moves()
        }

        fn keys(&self) -> impl Iterator<Item = u64> {
            self.positions().iter().map($module::Position::key)
        }

        fn key_at(&self, ply: usize) -> Option<u64> {
            self.positions().get(ply).map($module::Position::key)
        }

        fn has_start_of(&self, other: &Self) -> bool {
            self.start() == other.start()
        }

        fn actions_after(&self, ply: usize) -> Option<Vec<usize>> {
            self.actions_since(ply)
        }

        fn make(&mut self, chosen: Self::Move) -> Result<(), String> {
            self.push(chosen).map_err(|why| why.to_string())
        }

        fn ending(&self) -> Option<Outcome<Player>> {
            let Outcome { winner, reason } = self.outcome()?;
            Some(Outcome { winner: winner.map(Player::from), reason })
        }

        fn into_any(self) -> AnyGame {
            AnyGame::$variant(self)
        }

        fn from_any(game: &AnyGame) -> Option<&Self> {
            if let AnyGame::$variant(game) = game { Some(game) } else { None }
        }
    };
}

impl Playable for jungle::Game {
    shared_methods!(jungle, Jungle);

    fn choices(&self) -> Option<Vec<Self::Move>> {
        Some(self.legal_moves().iter().collect())
    }

    fn is_mid_move(&self) -> bool {
        false
    }
}

impl Playable for arimaa::Game {
    shared_methods!(arimaa, Arimaa);

    fn choices(&self) -> Option<Vec<Self::Move>> {
        Some(self.legal_moves().ok()?.iter().collect())
    }

    fn is_mid_move(&self) -> bool {
        self.turn().so_far().is_some()
    }
}

/// The game's start and its first `moves` moves, under `rules`.
pub(crate) fn replayed<G: Playable>(game: &G, moves: usize, rules: G::Rules) -> Result<G, String> {
    let mut copy = game.restarted(rules);
    for (&played, number) in game.played().iter().take(moves).zip(1..) {
        copy.make(played).map_err(|why| format!("move {number}, {played}: {why}"))?;
    }
    Ok(copy)
}
