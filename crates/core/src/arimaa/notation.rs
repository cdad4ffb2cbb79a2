//! Steps and moves in text: `Ed2n`, `rc6x`, `Ra1`.

use core::{fmt, str::FromStr};

use super::step::{MAX_STEPS, Path, Played};
use super::{Capture, Error, IllegalMove, Move, Piece, Square, Step, trap};
use crate::{Direction, ParseError, plain};

const ANY_WORD: &str =
    "an Arimaa step such as Ed2n, a capture such as rc6x, or a placement such as Ra1";

#[derive(Clone, Copy)]
enum Word {
    Step(Piece, Square, Direction),
    Capture(Capture),
    Placement(Square, Piece),
}

impl Word {
    #[inline]
    fn read(text: &str) -> Option<Self> {
        let [letter, file, rank, ref rest @ ..] = *text.as_bytes() else { return None };
        let (piece, square) = (Piece::from_letter(letter.into())?, Square::from_ascii(file, rank)?);
        match *rest {
            [] => Some(Self::Placement(square, piece)),
            [b'x' | b'X'] => Some(Self::Capture(Capture { piece, square })),
            [way] => Some(Self::Step(piece, square, Direction::from_letter(way.into())?)),
            _ => None,
        }
    }
}

/// Text that is good notation for a move that no position allows, such as one of five steps, is an
/// [`Error::IllegalMove`].
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        plain::read(text, |text| match text.split_ascii_whitespace().next().map(Word::read) {
            None => Err(ParseError::new(ANY_WORD, "").into()),
            Some(Some(Word::Placement(..))) => read_setup(text),
            Some(_) => read_turn(text),
        })
    }
}

/// Blames a word. One in capitals cannot be put right by a guess, since either side may be meant.
#[cold]
fn refusal(expected: &'static str, word: &str) -> ParseError {
    let in_capitals = "a square in lower case, as in Ed2n: only a gold piece's letter is a capital";
    let has_capital_file = matches!(word.as_bytes(), [_, b'A'..=b'H', b'1'..=b'8', ..]);
    ParseError::new(if has_capital_file { in_capitals } else { expected }, word)
}

fn read_setup(text: &str) -> Result<Move, Error> {
    let mut stray = None;
    let placements = text.split_ascii_whitespace().map_while(|word| match Word::read(word) {
        Some(Word::Placement(square, piece)) => Some((square, piece)),
        _ => {
            stray = Some(word);
            None
        }
    });
    let setup = Move::from_placements(placements)?;
    stray.map_or(Ok(setup), |word| Err(refusal("another placement, such as Ra1", word).into()))
}

fn read_turn(text: &str) -> Result<Move, Error> {
    // The latest step is held back until it is known whether a capture follows.
    let (mut path, mut latest) = (Path::EMPTY, None::<Played>);
    for word in text.split_ascii_whitespace() {
        match Word::read(word).ok_or_else(|| refusal(ANY_WORD, word))? {
            Word::Step(piece, square, direction) => {
                path = latest.map_or(path, |played| path.then(played));
                if path.steps() == MAX_STEPS {
                    return Err(IllegalMove::TooManySteps.into());
                }
                let off_board = IllegalMove::OffBoard { step: path.steps() + 1, square, direction };
                latest =
                    Some(Played::new(Step::new(piece, square, direction).ok_or(off_board)?, None));
            }
            Word::Capture(capture) => {
                let played =
                    latest.ok_or_else(|| ParseError::new("a step before a capture", word))?;
                let cause = played.step();
                if played.lost().is_some()
                    || capture.piece.side != cause.piece().side
                    || Some(capture.square) != trap::beside(cause.from())
                {
                    return Err(
                        IllegalMove::FalseCapture { step: path.steps() + 1, capture }.into()
                    );
                }
                latest = Some(Played::new(cause, Some(capture.piece.role)));
            }
            Word::Placement(..) => {
                return Err(ParseError::new("a step, which ends in n, e, s or w", word).into());
            }
        }
    }
    Ok(Move::turn(latest.map_or(path, |played| path.then(played))))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (square, piece) in self.placements() {
            write!(f, "{}{}{square}", core::mem::replace(&mut gap, " "), piece.letter())?;
        }
        for played in self.path() {
            write!(f, "{}{}", core::mem::replace(&mut gap, " "), played.step())?;
            if let Some(capture) = played.capture() {
                write!(f, " {capture}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (piece, square, direction) = plain::read(text, |text| match Word::read(text.trim()) {
            Some(Word::Step(piece, square, direction)) => Ok((piece, square, direction)),
            _ => Err(refusal("one Arimaa step, such as Ed2n", text)),
        })?;
        Ok(Self::new(piece, square, direction).ok_or(IllegalMove::OffBoard {
            step: 1,
            square,
            direction,
        })?)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.piece().letter(), self.from(), self.direction().letter())
    }
}

crate::display::debug_as_text!(Move, Step);
