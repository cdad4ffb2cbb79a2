//! A move in words.

use core::fmt;

use super::{IllegalMove, Move, Piece, Position, WATER, den, traps};
use crate::Language;
use crate::language::say;

impl Position {
    /// A legal move as a sentence. It names any jump and capture, and says if the piece enters the
    /// river, an enemy trap or the den.
    ///
    /// ```
    /// use trapline_core::Language;
    /// use trapline_core::jungle::Position;
    ///
    /// let position: Position = "l6/7/7/7/7/L2w3/7/7/7 w".parse()?;
    /// assert_eq!(
    ///     position.describe("a4d4".parse()?, Language::English)?.to_string(),
    ///     "The red lion jumps over the river from a4 to d4, and captures the blue wolf.",
    /// );
    /// # Ok::<(), trapline_core::jungle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is illegal.
    pub fn describe(
        &self,
        chosen: Move,
        language: Language,
    ) -> Result<impl fmt::Display + use<>, IllegalMove> {
        self.check(chosen)?;
        let (victim, is_mutual) = (self.captured_by(chosen), self.is_mutual_capture(chosen));
        let piece = Piece::new(self.side, self.us.role_on(chosen.from));
        Ok(Description { chosen, piece, victim, is_mutual, language })
    }
}

struct Description {
    chosen: Move,
    piece: Piece,
    victim: Option<Piece>,
    is_mutual: bool,
    language: Language,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chosen: Move { from, to }, language, .. } = *self;
        let (piece, enemy) = (self.piece.name_in(language), self.piece.side.opponent());
        let owner = enemy.name_in(language);

        say!(f, language, "The {piece} ", "{piece}从 {from} ", "{piece}從 {from} ")?;
        if from.bitboard().neighbors().contains(to) {
            say!(f, language, "moves", "走到", "走到")?;
        } else {
            say!(f, language, "jumps over the river", "跳河到", "跳河到")?;
        }
        say!(f, language, " from {from} to {to}", " {to}", " {to}")?;

        if to == den(enemy) {
            say!(f, language, ", into the {owner} den", "，攻入{owner}兽穴", "，攻入{owner}獸穴")?;
        } else if traps(enemy).contains(to) {
            say!(f, language, ", into a {owner} trap", "，踏入{owner}陷阱", "，踏入{owner}陷阱")?;
        } else if WATER.contains(to) && !WATER.contains(from) {
            say!(f, language, ", into the river", "，进入河中", "，進入河中")?;
        }

        if let Some(victim) = self.victim.map(|victim| victim.name_in(language)) {
            say!(f, language, ", and captures the {victim}", "，吃掉{victim}", "，吃掉{victim}")?;
        }
        if self.is_mutual {
            say!(f, language, ". Both leave the board", "，同归于尽", "，同歸於盡")?;
        }
        say!(f, language, ".", "。", "。")
    }
}
