//! The choice of game at run time.

use alloc::string::{String, ToString};

use crate::{Outcome, ParseError, Playable, Player, arimaa, jungle, plain};

/// A game of Arimaa or of Jungle, for when a file or a user decides which.
///
/// [`with_game!`](crate::with_game) hands the game inside to code that is generic over
/// [`Playable`].
///
/// ```
/// use trapline_core::{AnyGame, Playable, with_game};
///
/// fn describe<G: Playable>(game: &G) -> String {
///     format!("{} to move in {}", game.side_to_move(), G::NAME)
/// }
///
/// let any = AnyGame::named("arimaa")?;
/// assert_eq!(with_game!(&any, |game| describe(game)), "gold to move in arimaa");
/// # Ok::<(), trapline_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "either keeps far more than this on the heap")]
pub enum AnyGame {
    /// A game of Arimaa.
    Arimaa(arimaa::Game),
    /// A game of Jungle.
    Jungle(jungle::Game),
}

/// Evaluates an expression with the game inside an [`AnyGame`], whichever game that is.
///
/// It takes an `AnyGame`, a reference to one, or a mutable reference. The expression is compiled
/// once for each game. It is not a closure, so `?` and `return` leave the function around it.
///
/// ```
/// use trapline_core::{AnyGame, with_game};
///
/// let mut any = AnyGame::named("jungle")?;
/// with_game!(&mut any, |game| game.push("g3g4".parse()?)?);
/// assert_eq!(any.ply(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[macro_export]
macro_rules! with_game {
    ($any:expr, |$game:pat_param| $body:expr) => {
        match $any {
            $crate::AnyGame::Arimaa($game) => $body,
            $crate::AnyGame::Jungle($game) => $body,
        }
    };
}

impl AnyGame {
    /// The game with this name, at its usual start and under the standard rules.
    ///
    /// # Errors
    ///
    /// The name is neither `arimaa` nor `jungle`, in any case.
    pub fn named(name: &str) -> Result<Self, ParseError> {
        plain::read(name, |name| match name.trim().to_ascii_lowercase().as_str() {
            arimaa::Game::NAME => Ok(arimaa::Game::new().into()),
            jungle::Game::NAME => Ok(jungle::Game::new().into()),
            _ => Err(ParseError::new("the game arimaa or jungle", name)),
        })
    }

    /// `arimaa` or `jungle`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Arimaa(_) => arimaa::Game::NAME,
            Self::Jungle(_) => jungle::Game::NAME,
        }
    }

    /// The game, if it is Arimaa.
    pub fn into_arimaa(self) -> Option<arimaa::Game> {
        if let Self::Arimaa(game) = self { Some(game) } else { None }
    }

    /// The game, if it is Jungle.
    pub fn into_jungle(self) -> Option<jungle::Game> {
        if let Self::Jungle(game) = self { Some(game) } else { None }
    }

    /// The number of whole moves so far.
    pub fn ply(&self) -> usize {
        with_game!(self, |game| game.moves().len())
    }

    /// How the game has ended on the board, if it has.
    pub fn outcome(&self) -> Option<Outcome<Player>> {
        with_game!(self, |game| {
            let Outcome { winner, reason } = game.outcome()?;
            Some(Outcome { winner: winner.map(Player::from), reason })
        })
    }

    /// What this game calls a player: `gold` or `silver`, `red` or `blue`.
    pub const fn side_name(&self, player: Player) -> &'static str {
        match self {
            Self::Arimaa(_) => arimaa::Game::SIDES[player as usize],
            Self::Jungle(_) => jungle::Game::SIDES[player as usize],
        }
    }

    /// The text of the rules that the game is played under.
    pub fn rules_text(&self) -> String {
        with_game!(self, |game| game.rules().to_string())
    }
}

impl From<arimaa::Game> for AnyGame {
    fn from(game: arimaa::Game) -> Self {
        Self::Arimaa(game)
    }
}

impl From<jungle::Game> for AnyGame {
    fn from(game: jungle::Game) -> Self {
        Self::Jungle(game)
    }
}
