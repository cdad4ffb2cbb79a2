//! Tables with a game or a position in each row, such as the arimaa.com archive.

pub(crate) mod codes;
mod column;
mod fields;
mod result;
mod row;

use std::io::Read;

use self::column::{Column, Kind, Role, holds_moves, is_named};
pub(crate) use self::row::Row;
use crate::input::{Line, Lines};
use crate::limits::{MAX_TAGS, MAX_TEXT_BYTES};
use crate::pgn::{Scanned, has_move};
use crate::text::is_gap;
use crate::{ErrorKind, Tags};

/// In the order in which they are tried.
const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// The columns by which the arimaa.com archive is known.
const ARCHIVE: [&str; 3] = ["movelist", "result", "termination"];

#[derive(Debug)]
pub(crate) struct Header {
    delimiter: char,
    columns: Vec<Column>,
    /// The column that is named for the moves, which may have line breaks and no quotes.
    moves: Option<usize>,
    is_archive: bool,
}

impl Header {
    /// `next` is the line below, which tells a header from a title that has the word `position`.
    pub(crate) fn read(line: &str, next: &str) -> Result<Option<Self>, ErrorKind> {
        let line = line.trim_matches(|letter| letter != '\t' && is_gap(letter));
        for delimiter in DELIMITERS {
            let names = fields::of_line(line, delimiter, MAX_TAGS + 1);
            let column = |wanted: &str| names.iter().position(|name| is_named(name, wanted));
            let (list, moves) = (column("movelist"), column("moves"));
            let is_archive = ARCHIVE.iter().all(|name| column(name).is_some());
            let columns =
                Vec::from_iter(names.into_iter().map(|name| Column::new(name, is_archive)));
            let header = Self { delimiter, columns, moves: list.or(moves), is_archive };
            if list.is_some() || header.heads(next) {
                let is_too_wide = header.columns.len() > MAX_TAGS;
                return if is_too_wide { Err(ErrorKind::TooManyTags) } else { Ok(Some(header)) };
            }
        }
        Ok(None)
    }

    /// Whether a line is a row with a game in it, under these names.
    fn heads(&self, row: &str) -> bool {
        if let [Column { name, .. }] = &self.columns[..] {
            // Numbered lists part themselves, and a title would have a capital.
            return name == "moves"
                && !row.starts_with(char::is_numeric)
                && holds_moves(row, false);
        } else if !row.contains(self.delimiter) {
            return false;
        }
        let cells = fields::of_line(row, self.delimiter, self.columns.len());
        let holds_game = |(index, (column, cell)): (usize, (&Column, &String))| match (
            column.kind,
            column.role(cell),
        ) {
            (Kind::Named(Role::Moves | Role::Start), _) => true,
            (Kind::Likely(_), Some(Role::Moves | Role::Start)) => true,
            // Under a title with a comma, there may be a list of moves with commas.
            (_, Some(Role::Moves | Role::Start)) => index > 0 && !has_move(&cells[0]),
            _ => false,
        };
        let no_cell = String::new();
        let padded = cells.iter().chain(std::iter::repeat(&no_cell));
        !self.columns.iter().any(|column| holds_moves(&column.name, false))
            && self.columns.iter().zip(padded).enumerate().any(holds_game)
    }

    /// The next row and its line. The outer error is the file's.
    pub(crate) fn next_row(
        &self,
        lines: &mut Lines<impl Read>,
    ) -> Result<Option<(u64, Scanned<Row>)>, ErrorKind> {
        let mut filler_bytes = 0;
        while let Some(first) = lines.take()? {
            if filler_bytes > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            filler_bytes += first.text().len() + self.columns.len();
            let row = fields::of_row(&first, lines, self)?;
            // Spreadsheets write empty rows, and files that are joined repeat their header.
            let is_filler = row.as_ref().is_ok_and(|(fields, _)| {
                let is_header = fields.len() == self.columns.len()
                    && (fields.iter().zip(&self.columns))
                        .all(|(field, column)| is_named(field, &column.name));
                is_header || fields.iter().all(String::is_empty)
            });
            if !is_filler {
                let sorted = row.and_then(|(fields, is_open)| self.sort(fields, is_open));
                let Line { number, .. } = first;
                return Ok(Some((number, sorted.map_err(|kind| (number, kind)))));
            }
        }
        Ok(None)
    }

    fn sort(&self, mut fields: Vec<String>, is_open: bool) -> Result<(Tags, Row), ErrorKind> {
        let (expected, found) = (self.columns.len(), fields.len());
        // An editor that trims lines takes the tab before an empty last column.
        let is_trimmed = self.delimiter == '\t' && found + 1 == expected && !is_open;
        let holds_game =
            |column: &Column| matches!(column.kind, Kind::Named(Role::Moves | Role::Start));
        if is_trimmed && holds_game(&self.columns[found - 1]) {
            fields.push(String::new());
        } else if found < expected && is_open {
            return Err(ErrorKind::CutOff);
        } else if found < expected || fields[expected..].iter().any(|extra| !extra.is_empty()) {
            return Err(ErrorKind::ColumnCount { expected, found });
        }
        Row::sort(&self.columns, fields, self.is_archive)
    }
}
