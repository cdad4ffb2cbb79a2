//! One row of a table as a game.

use trapline_core::Reason;

use super::column::{self, Column, Kind, Role};
use super::result;
use crate::error::{Place, excerpt};
use crate::pgn::{Draft, Score};
use crate::{Error, ErrorKind, Record, Tags, Termination};

/// A tag's name and text seldom take more.
const USUAL_TAG_BYTES: usize = 20;

/// The cells of a row that hold its game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    moves: Option<String>,
    start: Option<String>,
    rules: Option<String>,
    score: Option<Score>,
    reason: Option<Termination>,
    /// A column that was taken for moves or a start by its look, and not by its name.
    recognised: Option<String>,
    is_refereed: bool,
}

/// A value, and the column that gave it. No other column may give another.
struct Slot<'a, T>(Option<(&'a Column, T)>);

impl<'a, T: PartialEq> Slot<'a, T> {
    fn fill(&mut self, column: &'a Column, value: T, what: &'static str) -> Result<(), ErrorKind> {
        match &self.0 {
            Some((first, earlier)) if *earlier != value => Err(ErrorKind::TwoColumns {
                what,
                first: excerpt(&first.name),
                second: excerpt(&column.name),
            }),
            Some(_) => Ok(()),
            None => {
                self.0 = Some((column, value));
                Ok(())
            }
        }
    }

    fn into_value(self) -> Option<T> {
        self.0.map(|(_, value)| value)
    }
}

impl Row {
    /// Parts the cells into the game and its tags. The cells of a result are both.
    pub(super) fn sort(
        columns: &[Column],
        cells: Vec<String>,
        is_refereed: bool,
    ) -> Result<(Tags, Self), ErrorKind> {
        let (mut row, mut tags) = (
            Self { is_refereed, ..Self::default() },
            Tags::with_capacity(columns.len(), USUAL_TAG_BYTES * columns.len()),
        );
        let (mut moves, mut start, mut score, mut results) =
            (Slot(None), Slot(None), Slot(None), Vec::new());
        for (column, cell) in columns.iter().zip(cells) {
            let role = column.role(&cell);
            match role {
                Some(Role::Moves | Role::Start | Role::Rules) if column::is_blank(&cell) => {}
                Some(Role::Moves) => moves.fill(column, column::unlisted(cell), "moves")?,
                Some(Role::Start) => start.fill(column, cell, "a start")?,
                Some(Role::Rules) => row.rules = Some(cell),
                _ => {
                    match role {
                        Some(Role::Result) => results.push((column, cell.clone())),
                        Some(_) => row.reason = row.reason.or(result::reason(&cell)),
                        None => {}
                    }
                    if !column.name.is_empty() {
                        tags.push(&column.name, &cell);
                    }
                }
            }
        }
        let used = [&moves, &start].map(|slot| slot.0.as_ref().map(|&(column, _)| column));
        if used.iter().all(Option::is_none) {
            return Err(ErrorKind::NoMoves);
        }
        let recognised = used.into_iter().flatten().find(|it| !matches!(it.kind, Kind::Named(_)));
        row.recognised = recognised.map(|column| excerpt(&column.name));
        for (column, cell) in results {
            let (stated, reason) = result::read(&cell, &tags).ok_or_else(|| {
                ErrorKind::NotAResult { column: excerpt(&column.name), found: excerpt(&cell) }
            })?;
            row.reason = row.reason.or(reason);
            if stated != Score::Unfinished {
                score.fill(column, stated, "a result")?;
            }
        }
        Ok((
            tags,
            Self {
                moves: moves.into_value(),
                start: start.into_value(),
                score: score.into_value(),
                ..row
            },
        ))
    }

    /// `rules` are for a game that names none.
    pub(crate) fn replay(
        self,
        mut tags: Tags,
        rules: Option<&str>,
        place: &Place,
    ) -> Result<Record, Error> {
        let explained = |why: Error| {
            why.with_hint(self.recognised.as_ref().map(|name| {
                format!("the column {name:?} was read as part of the game: to keep it as a tag, put \"note\" in its name")
            }))
        };
        let line = place.line.unwrap_or(1);
        let mut draft = Draft::of_cell(self.moves.unwrap_or_default(), line, &mut tags)
            .map_err(|kind| explained(Error::new(kind, place.clone())))?;
        draft.set_cells(line, [self.start, self.rules], (self.score, self.reason));
        draft.is_refereed = self.is_refereed;
        let record = draft.replay(tags, rules, place).map_err(explained)?;

        // Until 2008 a side could lose its last rabbit, and still win on time before another move.
        let is_eliminated =
            record.game.outcome().is_some_and(|end| end.reason == Reason::Elimination);
        if self.is_refereed && is_eliminated && rules.is_none() && record.check_result().is_err() {
            let older = draft.replay(record.tags.clone(), Some("pre-2008"), place);
            return Ok(older.ok().filter(|older| older.check_result().is_ok()).unwrap_or(record));
        }
        Ok(record)
    }
}
