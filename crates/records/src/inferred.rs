//! Rules that a game needed, though its file named none.

use std::fmt;

use crate::AnyGame;
use crate::error::{Place, excerpt};

/// A warning that a game names no rules, and is legal only under other rules than the standard.
///
/// The game may really have been played under them. It may also have a mistake in it, such as a
/// setup with pieces left out. Only the user can tell, and [name the
/// rules](crate::Reader::with_rules).
///
/// ```
/// use trapline_records::Reader;
///
/// let record = Reader::new("1g Ra1 Rb1 1s ra8".as_bytes()).next().ok_or("no game")??;
/// assert_eq!(record.game.rules_text(), "standard,handicap=true");
/// assert_eq!(record.inferred_rules.ok_or("no warning")?.moves(), ["1g Ra1 Rb1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct InferredRules {
    rules: String,
    moves: Vec<String>,
    place: Place,
}

impl InferredRules {
    pub(crate) fn new(game: &AnyGame, moves: &[String], place: &Place) -> Option<Self> {
        let moves = Vec::from_iter(moves.iter().map(|entry| excerpt(entry)));
        (!moves.is_empty()).then(|| Self { rules: game.rules_text(), moves, place: place.clone() })
    }

    /// The first move that needed each change of the rules, with its label.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }
}

impl fmt::Display for InferredRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, moves, place } = self;
        write!(f, "{place}: the game names no rules, and needs {rules} for ")?;
        write!(f, "the move {:?}", moves[0])?;
        moves[1..].iter().try_for_each(|entry| write!(f, " and the move {entry:?}"))?;
        f.write_str("; if that is right, give those rules")
    }
}
