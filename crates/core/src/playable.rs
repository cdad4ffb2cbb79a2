//! Games as a player sees them: whole moves.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use crate::arimaa::PhaseError;
use crate::{
    AnyGame, Language, Observe, Outcome, ParseError, Play, Player, Timed, UndoError, arimaa, jungle,
};

/// A game that is played in whole moves: [`jungle::Game`] or [`arimaa::Game`].
///
/// Use it to write one function for both games. No other type can implement it. A game of your own
/// implements [`Play`] instead.
///
/// An Arimaa game begins with two setups, which are moves like any other. There are too many setups
/// to list, so [`legal_moves`](Self::legal_moves) fails there. [`random_move`](Self::random_move)
/// and [`push`](Self::push) work from the very start.
///
/// ```
/// use std::error::Error;
/// use trapline_core::{Playable, arimaa, jungle};
///
/// fn play_at_random<G: Playable>(plies: usize) -> Result<G, Box<dyn Error>> {
///     let mut game = G::new();
///     while game.moves().len() < plies {
///         let Some(chosen) = game.random_move(|count| fastrand::usize(..count)) else { break };
///         game.push(chosen)?;
///     }
///     Ok(game)
/// }
///
/// assert_eq!(play_at_random::<jungle::Game>(4)?.moves().len(), 4);
/// assert!(!play_at_random::<arimaa::Game>(2)?.is_setup());
/// # Ok::<(), Box<dyn Error>>(())
/// ```
pub trait Playable:
    Play<Error: Send + Sync + 'static>
    + Observe
    + Clone
    + Default
    + Eq
    + Debug
    + Display
    + Into<AnyGame>
    + Send
    + Sync
    + 'static
    + sealed::Sealed
{
    /// A Jungle move, or an Arimaa setup or turn. `text.parse()` reads one.
    type Move: Copy
        + Eq
        + Hash
        + Debug
        + Display
        + FromStr<Err: Error + Into<Self::TextError> + Send + Sync + 'static>
        + Send
        + Sync;
    /// A position, without the game's history.
    type Position: Timed<Side = Self::Side>
        + Copy
        + Eq
        + Hash
        + Debug
        + Display
        + FromStr<Err = Self::TextError>
        + Send
        + Sync;
    /// The rules. The default is the standard rules.
    type Rules: Copy + Eq + Default + Debug + Display + FromStr<Err = ParseError> + Send + Sync;
    /// Red or blue in Jungle, gold or silver in Arimaa.
    type Side: Copy + Eq + Hash + Debug + Display + Into<Player> + Send + Sync;
    /// Why a text is not a valid position or a legal move: [`jungle::Error`] or [`arimaa::Error`].
    type TextError: Error + From<ParseError> + From<Self::Error> + Send + Sync + 'static;

    /// The game's name: `jungle` or `arimaa`.
    const NAME: &'static str;
    /// The names of the sides, in the order that they move.
    const SIDES: [&'static str; 2];

    /// A game at its usual start, under the standard rules.
    fn new() -> Self {
        Self::default()
    }

    /// A game at its usual start, under the given rules.
    fn with_rules(rules: Self::Rules) -> Self;

    /// A game that starts from a position, under that position's rules.
    fn from_position(start: Self::Position) -> Self;

    /// A game that starts from the text of a position.
    ///
    /// # Errors
    ///
    /// The text is not a position, or the rules do not allow that position.
    fn from_text(text: &str, rules: Self::Rules) -> Result<Self, Self::TextError>;

    /// The game inside an [`AnyGame`], or `None` if that holds the other game.
    fn from_any(game: &AnyGame) -> Option<&Self>;

    /// A game with the same start and no moves, under the given rules.
    #[must_use]
    fn restarted(&self, rules: Self::Rules) -> Self;

    /// The rules that the game is played under.
    fn rules(&self) -> Self::Rules;

    /// The position after the last whole move.
    fn position(&self) -> &Self::Position;

    /// The start, then the position after each whole move.
    fn positions(&self) -> &[Self::Position];

    /// The position that the game started from.
    fn start(&self) -> &Self::Position {
        &self.positions()[0]
    }

    /// The position that the game started from, or `None` if that is the usual start.
    fn unusual_start(&self) -> Option<&Self::Position>;

    /// The whole moves so far.
    fn moves(&self) -> &[Self::Move];

    /// The [actions](Play) that led here from the position after `ply` moves. `None` if there are
    /// fewer moves, or if actions cannot make one of them.
    fn actions_since(&self, ply: usize) -> Option<Vec<usize>>;

    /// A hash of the board and the side to move. It is the same on every machine.
    fn key(&self) -> u64;

    /// Whose move it is.
    fn side_to_move(&self) -> Self::Side;

    /// What this game calls a player: `red` or `blue`, `gold` or `silver`.
    fn side_name(player: Player) -> &'static str {
        Self::SIDES[player as usize]
    }

    /// What a record writes before the next move: `12.` or `12...` in Jungle, `12g` or `12s` in
    /// Arimaa.
    fn label(&self) -> String;

    /// How the game has ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome<Self::Side>>;

    /// Whether the next move is an Arimaa setup.
    fn is_setup(&self) -> bool {
        self.position().is_setup()
    }

    /// Whether some steps or placements of an Arimaa move have been played, but not all.
    fn is_mid_move(&self) -> bool;

    /// The legal moves. A finished game has none.
    ///
    /// # Errors
    ///
    /// An Arimaa game [is in its setup](Self::is_setup) or [in the middle of a
    /// move](Self::is_mid_move). A game of Jungle never fails.
    fn legal_moves(&self) -> Result<Vec<Self::Move>, PhaseError>;

    /// A legal move at random, which may be a setup of a full army. `None` if the game is over, or
    /// in the middle of a move.
    ///
    /// `choose(count)` gives a number under `count`, and may be called several times. If those
    /// numbers are uniform, every move is equally likely.
    fn random_move(&self, choose: impl FnMut(usize) -> usize) -> Option<Self::Move>;

    /// Checks that a move is legal now.
    ///
    /// # Errors
    ///
    /// The game's `IllegalMove`, which names the rule that the move breaks.
    fn check(&self, candidate: Self::Move) -> Result<(), Self::Error>;

    /// Whether a move is legal now.
    fn is_legal(&self, candidate: Self::Move) -> bool {
        self.check(candidate).is_ok()
    }

    /// A move that is legal now, in words.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    fn describe(&self, chosen: Self::Move, language: Language) -> Result<String, Self::Error>;

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). The game is then unchanged.
    fn push(&mut self, chosen: Self::Move) -> Result<(), Self::Error>;

    /// Reads a move, and plays it.
    ///
    /// # Errors
    ///
    /// The text is not a move, or the move is illegal. The game is then unchanged.
    fn push_text(&mut self, text: &str) -> Result<(), Self::TextError> {
        Ok(self.push(text.parse::<Self::Move>().map_err(Into::into)?)?)
    }

    /// Takes back the move in progress or, if there is none, the last whole move. Returns it.
    ///
    /// # Errors
    ///
    /// The game is at its start.
    fn pop(&mut self) -> Result<Self::Move, UndoError>;

    /// The number of bytes in a packed observation: eight for each plane.
    const PACKED_LEN: usize = Self::SHAPE[0] * size_of::<u64>();

    /// Overwrites `out` with the [observation](Observe::observe) as bits. A plane's values go row by
    /// row, from the lowest bit of its first byte.
    fn observe_packed(&self, out: &mut [u8]);
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::arimaa::Game {}
    impl Sealed for crate::jungle::Game {}
}

/// What both games do alike. Most of it calls the `Game`'s own method of the same name.
macro_rules! shared_items {
    ($module:ident, $variant:ident, $label_endings:expr) => {
        type Move = $module::Move;
        type Position = $module::Position;
        type Rules = $module::Rules;
        type Side = $module::Side;
        type TextError = $module::Error;

        const NAME: &'static str = stringify!($module);
        const SIDES: [&'static str; 2] =
            [$module::Side::ALL[0].name(), $module::Side::ALL[1].name()];

        forward! {
            fn with_rules(rules: Self::Rules) -> Self;
            fn from_position(start: Self::Position) -> Self;
            fn from_text(text: &str, rules: Self::Rules) -> Result<Self, Self::TextError>;
            fn rules(self: &Self) -> Self::Rules;
            fn position(self: &Self) -> &Self::Position;
            fn positions(self: &Self) -> &[Self::Position];
            fn moves(self: &Self) -> &[Self::Move];
            fn actions_since(self: &Self, ply: usize) -> Option<Vec<usize>>;
            fn side_to_move(self: &Self) -> Self::Side;
            fn outcome(self: &Self) -> Option<Outcome<Self::Side>>;
            fn check(self: &Self, candidate: Self::Move) -> Result<(), Self::Error>;
            fn push(self: &mut Self, chosen: Self::Move) -> Result<(), Self::Error>;
            fn pop(self: &mut Self) -> Result<Self::Move, UndoError>;
        }

        #[inline]
        fn observe_packed(&self, out: &mut [u8]) {
            crate::cpu::dispatch!(crate::cpu::Cpu::detect(), |_set| {
                let planes = out.as_chunks_mut().0;
                match planes.first_chunk_mut() {
                    Some(all) => self.write_sets(all),
                    None => {
                        planes.iter_mut().zip(self.plane_sets()).for_each(|(to, set)| *to = set)
                    }
                }
            });
        }

        fn from_any(game: &AnyGame) -> Option<&Self> {
            if let AnyGame::$variant(game) = game { Some(game) } else { None }
        }

        fn restarted(&self, rules: Self::Rules) -> Self {
            Self::from_position(self.start().with_rules(rules))
        }

        fn unusual_start(&self) -> Option<&Self::Position> {
            Some(self.start()).filter(|&it| *it != $module::Position::new().with_rules(it.rules()))
        }

        #[inline]
        fn key(&self) -> u64 {
            self.position().key()
        }

        fn describe(&self, chosen: Self::Move, language: Language) -> Result<String, Self::Error> {
            self.check(chosen)?;
            Ok(self.position().describe(chosen, language)?.to_string())
        }

        fn label(&self) -> String {
            let ending = $label_endings[self.side_to_move() as usize];
            alloc::format!("{}{ending}", self.position().move_number())
        }
    };
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $name($($argument: $type),*) -> $result {
            Self::$name($($argument),*)
        }
    )*};
}

impl Playable for jungle::Game {
    shared_items!(jungle, Jungle, [".", "..."]);

    fn is_mid_move(&self) -> bool {
        false
    }

    #[inline]
    fn legal_moves(&self) -> Result<Vec<Self::Move>, PhaseError> {
        Ok(self.legal_moves().iter().collect())
    }

    #[inline]
    fn random_move(&self, mut choose: impl FnMut(usize) -> usize) -> Option<Self::Move> {
        let moves = self.legal_moves();
        moves.get(index_under(moves.len(), &mut choose)?)
    }
}

impl Playable for arimaa::Game {
    shared_items!(arimaa, Arimaa, ["g", "s"]);

    fn is_mid_move(&self) -> bool {
        self.turn().so_far().is_some()
    }

    fn legal_moves(&self) -> Result<Vec<Self::Move>, PhaseError> {
        Ok(self.legal_moves()?.iter().collect())
    }

    fn random_move(&self, mut choose: impl FnMut(usize) -> usize) -> Option<Self::Move> {
        if !self.is_setup() || self.is_mid_move() {
            let moves = self.legal_moves().ok()?;
            return moves.get(index_under(moves.len(), &mut choose)?);
        }
        let side = self.side_to_move();
        let copies = |role: arimaa::Role| core::iter::repeat_n(role, role.per_side());
        let mut army: Vec<_> = arimaa::Role::ALL.into_iter().flat_map(copies).collect();
        let placements = side.home().into_iter().map_while(|square| {
            let role = army.swap_remove(index_under(army.len(), &mut choose)?);
            Some((square, arimaa::Piece::new(side, role)))
        });
        arimaa::Move::from_placements(placements).ok()
    }
}

/// What `choose` picks among `count` things, kept in range. `None` if there are none.
#[inline]
fn index_under(count: usize, choose: &mut impl FnMut(usize) -> usize) -> Option<usize> {
    count.checked_sub(1).map(|last| choose(count).min(last))
}
