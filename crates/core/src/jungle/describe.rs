//! A move in words.

use core::fmt;

use super::{IllegalMove, Move, Piece, Position, WATER, den, traps};
use crate::language::say;
use crate::{Language, display};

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
        let position = *self;
        Ok(display::from_fn(move |f| position.tell(f, chosen, language)))
    }

    fn tell(&self, f: &mut fmt::Formatter<'_>, chosen: Move, language: Language) -> fmt::Result {
        let (Move { from, to }, enemy) = (chosen, self.side.opponent());
        let piece = Piece::new(self.side, self.us.role_on(from)).name_in(language);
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

        if let Some(victim) = self.captured_by(chosen).map(|victim| victim.name_in(language)) {
            say!(f, language, ", and captures the {victim}", "，吃掉{victim}", "，吃掉{victim}")?;
        }
        if self.is_mutual_capture(chosen) {
            say!(f, language, ". Both leave the board", "，同归于尽", "，同歸於盡")?;
        }
        say!(f, language, ".", "。", "。")
    }
}
