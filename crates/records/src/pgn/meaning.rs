//! Turns a game's tags and words into a record.

use std::collections::BTreeMap;

use trapline_core::{arimaa, jungle};

use super::{Draft, Field, Score, Shape};
use crate::any_game::GameText;
use crate::any_rules::AnyRules;
use crate::error::Place;
use crate::jungle_moves;
use crate::move_list::Label;
use crate::replay::{self, Replayed};
use crate::table::codes;
use crate::text::plain;
use crate::{AnyGame, Error, ErrorKind, GameResult, InferredRules, Record, Tags, Termination};

/// The tag in which AEI's `roundrobin` gives a termination, by the archive's codes.
const RESULT_CODE: &str = "ResultCode";

impl Draft {
    /// `rules` are for a game that names none.
    pub(crate) fn replay(
        self,
        tags: Tags,
        rules: AnyRules,
        place: &Place,
    ) -> Result<Record, Error> {
        let mut game = self
            .read(Field::Variant, place, |name| Ok(AnyGame::named(name)?))?
            .unwrap_or_else(|| self.guess());
        let has_rules = rules.apply(&mut game)
            | self.read(Field::Rules, place, |text| game.set_rules(text))?.is_some();
        for field in [Field::Fen, Field::Position] {
            self.read(field, place, |text| game.set_start(text))?;
        }
        let earlier_moves = game.ply();
        let replayed = match game {
            AnyGame::Arimaa(game) if has_rules => replay::exactly(&self.moves, game),
            AnyGame::Arimaa(game) => replay::finding_rules(&self.moves, game),
            AnyGame::Jungle(game) => jungle_moves::replay(&self.moves, game),
        };
        let Replayed { mut game, starts, resignation, loosening } =
            replayed.map_err(|fault| fault.into_error(&self.moves, place))?;
        self.read(Field::SoFar, place, |text| game.play_so_far(text))?;

        let score = self.read(Field::Result, place, |text| self.agreed_score(text))?.or(self.score);
        let result = self
            .result(score, &tags, resignation.or(game.outcome().map(Into::into)))
            .or(resignation);
        let mut comments = BTreeMap::<usize, String>::new();
        for (offset, text) in self.comments {
            (comments.entry(earlier_moves + starts.partition_point(|&start| start < offset)))
                .and_modify(|earlier| earlier.extend([" ", &text]))
                .or_insert(text);
        }
        let inferred_rules = InferredRules::new(game.rules_text(), &loosening, place);
        Ok(Record { tags, game, comments, result, inferred_rules })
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
            let why = Error::new(kind, Place { line: Some(*line), ..place.clone() });
            let is_bare = self.has_bare_start && field.is_start();
            if is_bare { why } else { why.at("tag", field.name()) }
        })
    }

    /// Which game it is, where no tag says so.
    fn guess(&self) -> AnyGame {
        let starts_like_arimaa =
            Label::starting(&self.moves).is_some() || Shape::is_step(&self.moves);
        if self.text(Field::Position).is_some() || (starts_like_arimaa && !self.has_start()) {
            arimaa::Game::new().into()
        } else {
            jungle::Game::new().into()
        }
    }

    fn agreed_score(&self, text: &str) -> Result<Score, ErrorKind> {
        match (Score::read(plain(text).trim()), self.score) {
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
        let stated =
            self.text(Field::Termination).and_then(|text| Termination::from_name(&plain(text)));
        let winner = match score {
            Some(Score::Win(winner)) => Some(winner),
            Some(Score::Draw) => None,
            Some(Score::Unfinished) | None => {
                let winner = played.and_then(|played| played.winner);
                return stated.map(|reason| GameResult { winner, reason });
            }
        };
        let reason = stated
            .or_else(|| tags.get(RESULT_CODE).map(codes::termination))
            .or(played.filter(|played| played.winner == winner).map(|played| played.reason));
        Some(GameResult { winner, reason: reason.unwrap_or(Termination::Unknown) })
    }
}
