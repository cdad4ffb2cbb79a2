//! Reads a position in either form, with any steps that follow its label.

use core::str::FromStr;

use super::setup::ARMY;
use super::step::MAX_STEPS;
use super::{
    Board, Builder, Error, Move, Position, Rules, TRAPS, Turn, diagram, one_line, set_position,
};
use crate::{ParseError, plain};

impl Position {
    /// Reads the one-line form or a [diagram](Self::diagram) under the given rules. It also reads a
    /// puzzle's two setups, which may use any squares: `1g Ra6 Eb5 1s rh7 dd8`.
    ///
    /// Empty squares may be dots or spaces, and empty traps `x` or `*`. The side is `g` or `s`, or `w`
    /// or `b`, and may follow a move number. If steps follow the side, this is the position that
    /// their turn started from, unless there are four; `Game::from_text` keeps them.
    ///
    /// # Errors
    ///
    /// The text is in neither form, the placement is invalid, or the steps are illegal.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        let turn = read_turn(text, rules)?;
        Ok(if turn.so_far().is_some_and(is_whole) { turn.result() } else { turn.start })
    }
}

#[cfg(feature = "alloc")]
impl super::Game {
    /// A game from a [position's text](Position::from_text), with the steps after its label taken.
    ///
    /// ```
    /// use trapline_core::arimaa::{Game, Position, Rules};
    ///
    /// let mut game = Game::from_position(Position::opening());
    /// game.push_step("Ee2n".parse()?)?;
    /// assert_eq!(Game::from_text(&game.to_string(), Rules::STANDARD)?, game);
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Position::from_text`].
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        let turn = read_turn(text, rules)?;
        let mut game = Self::from_position(turn.start);
        match turn.so_far() {
            Some(whole) if is_whole(whole) => game.push(whole)?,
            _ => game.resume(turn),
        }
        Ok(game)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Rules::STANDARD)
    }
}

impl FromStr for Builder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        plain::read(text, |text| match read_board(text)? {
            (builder, "") => Ok(builder),
            (_, steps) => Err(ParseError::new("a label with no steps after it", steps)),
        })
    }
}

/// Whether nothing can be added to the move.
pub(super) fn is_whole(so_far: Move) -> bool {
    so_far.steps().count() == MAX_STEPS || so_far.placements().count() == ARMY
}

/// The board as it is written, and what follows the label.
fn read_board(text: &str) -> Result<(Builder, &str), ParseError> {
    let text = text.trim();
    if text.contains('|') {
        diagram::read(text)
    } else if let Some((label, cells)) = text.split_once('[') {
        one_line::read(label, cells)
    } else if set_position::starts(text) {
        Ok((set_position::read(text)?, ""))
    } else {
        let expected = "an Arimaa position: g or s and 64 squares in [ ], or a diagram";
        Err(ParseError::new(expected, text))
    }
}

fn read_turn(text: &str, rules: Rules) -> Result<Turn, Error> {
    plain::read(text, |text| {
        let (written, steps) = read_board(text)?;
        let written = Builder { rules, ..written };
        if steps.is_empty() {
            return Ok(Turn::new(written.build()?));
        }
        let so_far: Move = steps.parse()?;
        let from = |board| -> Result<Turn, Error> {
            Ok(Builder { board, ..written.clone() }.build()?.begin(so_far, &[][..])?)
        };
        // The board shows either the end of the steps or their start, and only one can fit.
        match undone(written.board, so_far).map(from) {
            Some(Ok(turn)) if turn.board == written.board => Ok(turn),
            Some(Err(why)) => from(written.board).map_err(|_| why),
            _ => from(written.board),
        }
        .and_then(|turn| {
            let expected = "placements that fill the home ranks in order, from the a-file";
            let is_as_written = turn.so_far() == Some(so_far);
            is_as_written.then_some(turn).ok_or(ParseError::new(expected, steps).into())
        })
    })
}

/// The board before a move, if this one can be the board after it.
fn undone(mut board: Board, so_far: Move) -> Option<Board> {
    for (square, piece) in so_far.placements() {
        board.piece_at(square).filter(|&found| found == piece)?;
        board.set(square, None);
    }
    let path = so_far.path();
    for played in (0..path.steps()).rev().filter_map(|index| { path }.nth(index)) {
        let step = played.step();
        if let Some(capture) = played.capture() {
            board.set(capture.square, Some(capture.piece));
        }
        // A piece that stepped into a trap may be gone without the text saying so.
        let arrived =
            board.piece_at(step.to()).or(TRAPS.contains(step.to()).then_some(step.piece()));
        if arrived != Some(step.piece()) || board.piece_at(step.from()).is_some() {
            return None;
        }
        board.set(step.to(), None);
        board.set(step.from(), arrived);
    }
    Some(board)
}
