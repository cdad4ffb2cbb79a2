//! Turns a game's tags and words into a record.

use std::collections::BTreeMap;

use trapline_core::{arimaa, jungle};

use super::{Field, Score};
use crate::error::Place;
use crate::move_list::Label;
use crate::replay::{self, Replayed};
use crate::{AnyGame, Error, ErrorKind, GameResult, Record, Tags, Termination};
use crate::{archive, jungle_moves};

/// The tag in which AEI's `roundrobin` gives a termination, by the archive's codes.
const RESULT_CODE: &str = "ResultCode";

/// A game's text, sorted but not yet played.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// The line and the text of each [`Field`].
    pub(super) fields: [Option<(u64, String)>; Field::ALL.len()],
    /// The words of the moves, with a line break for each of the game's own.
    pub(super) moves: String,
    pub(super) has_moves: bool,
    /// Each comment, after so many bytes of `moves`.
    pub(super) comments: Vec<(usize, String)>,
    pub(super) score: Option<Score>,
}

impl Draft {
    pub(crate) fn replay(self, tags: Tags, place: &Place) -> Result<Record, Error> {
        let mut game =
            self.read(Field::Variant, place, AnyGame::named)?.unwrap_or_else(|| self.guess());
        let has_rules = self.read(Field::Rules, place, |text| game.set_rules(text))?.is_some();
        for field in [Field::Fen, Field::Position] {
            self.read(field, place, |text| game.set_start(text))?;
        }
        let replayed = match game {
            AnyGame::Arimaa(game) if has_rules => replay::exactly(&self.moves, game),
            AnyGame::Arimaa(game) => replay::finding_rules(&self.moves, game),
            AnyGame::Jungle(game) => jungle_moves::replay(&self.moves, game),
        };
        let Replayed { mut game, starts, resignation } =
            replayed.map_err(|fault| fault.into_error(&self.moves, place))?;
        self.read(Field::SoFar, place, |text| game.play_so_far(text))?;

        let score = self.read(Field::Result, place, |text| self.agreed_score(text))?.or(self.score);
        let result = self.result(score, &tags, resignation.or(game.outcome())).or(resignation);
        let mut comments = BTreeMap::<usize, String>::new();
        for (offset, text) in self.comments {
            (comments.entry(starts.partition_point(|&start| start < offset)))
                .and_modify(|earlier| earlier.extend([" ", &text]))
                .or_insert(text);
        }
        Ok(Record { tags, game, comments, result })
    }

    fn text(&self, field: Field) -> Option<&str> {
        self.fields[field as usize].as_ref().map(|(_, text)| text.as_str())
    }

    /// Reads a field if it is there, and blames it for any error.
    fn read<T>(
        &self,
        field: Field,
        place: &Place,
        read: impl FnOnce(&str) -> Result<T, ErrorKind>,
    ) -> Result<Option<T>, Error> {
        let Some((line, text)) = &self.fields[field as usize] else { return Ok(None) };
        read(text).map(Some).map_err(|kind| {
            Error::new(kind, Place { line: Some(*line), ..place.clone() }).at("tag", field.name())
        })
    }

    /// Which game it is, where no tag says so.
    fn guess(&self) -> AnyGame {
        if Label::starting(&self.moves).is_some() || self.text(Field::Position).is_some() {
            arimaa::Game::new().into()
        } else {
            jungle::Game::new().into()
        }
    }

    fn agreed_score(&self, text: &str) -> Result<Score, ErrorKind> {
        match (Score::read(text.trim()), self.score) {
            (None, _) => Err(ErrorKind::expected("1-0, 0-1, 1/2-1/2 or *", text)),
            (Some(Score::Unfinished), Some(closing)) => Ok(closing),
            (Some(tagged), None | Some(Score::Unfinished)) => Ok(tagged),
            (Some(tagged), Some(closing)) if tagged == closing => Ok(tagged),
            _ => Err(ErrorKind::expected("the result that closes the moves", text)),
        }
    }

    /// `played` is the result that the moves themselves show.
    fn result(
        &self,
        score: Option<Score>,
        tags: &Tags,
        played: Option<GameResult>,
    ) -> Option<GameResult> {
        let stated = self.text(Field::Termination).and_then(Termination::from_name);
        let winner = match score {
            Some(Score::Win(winner)) => Some(winner),
            Some(Score::Draw) => None,
            Some(Score::Unfinished) | None => {
                let winner = played.and_then(|played| played.winner);
                return stated.map(|reason| GameResult { winner, reason });
            }
        };
        let reason = stated
            .or_else(|| tags.get(RESULT_CODE).map(archive::termination))
            .or(played.filter(|played| played.winner == winner).map(|played| played.reason));
        Some(GameResult { winner, reason: reason.unwrap_or(Termination::Unknown) })
    }
}
