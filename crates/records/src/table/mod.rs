//! Tables with a game or a position in each row, such as the arimaa.com archive.

pub(crate) mod codes;
mod fields;

use std::io::Read;

use crate::input::{Line, Lines};
use crate::limits::{MAX_TAGS, MAX_TEXT_BYTES};
use crate::pgn::{Draft, Scanned};
use crate::text::{is_gap, plain};
use crate::{ErrorKind, Tags};

/// In the order in which they are tried.
const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// The archive's own names, which a header in another case is taken back to.
const ARCHIVE_COLUMNS: &str = "id wplayerid bplayerid wusername busername wtitle btitle wcountry \
    bcountry wrating brating wratingk bratingk wtype btype event site timecontrol postal startts \
    endts result termination plycount mode rated corrupt events";

#[derive(Debug)]
pub(crate) struct Header {
    delimiter: char,
    names: Vec<String>,
    moves: Option<usize>,
    position: Option<usize>,
    rules: Option<usize>,
    is_archive: bool,
}

/// The columns of a row that hold its game.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    moves: String,
    position: String,
    rules: String,
    /// It is from the arimaa.com archive, whose server refereed the game.
    pub(crate) is_refereed: bool,
}

impl Row {
    pub(crate) fn draft(self, line: u64) -> Result<Draft, ErrorKind> {
        Draft::of_columns(&self.moves, self.position, self.rules, line)
    }
}

impl Header {
    /// `next` is the line below, which tells a header from a title that has the word `position`.
    pub(crate) fn read(line: &str, next: &str) -> Result<Option<Self>, ErrorKind> {
        let line = line.trim_matches(|letter| letter != '\t' && is_gap(letter));
        for delimiter in DELIMITERS {
            let names = fields::of_line(line, delimiter, MAX_TAGS + 1);
            let column = |wanted: &str| names.iter().position(|name| is_named(name, wanted));
            let position = column("position").or(column("fen"));
            let is_table = names.len() > 1 && next.contains(delimiter);
            let moves =
                column("movelist").or(column("moves").filter(|_| is_table && position.is_none()));
            if moves.is_none() && !(is_table && position.is_some()) {
                continue;
            } else if names.len() > MAX_TAGS {
                return Err(ErrorKind::TooManyTags);
            }
            let rules = column("rules");
            let is_archive =
                ["movelist", "result", "termination"].map(column).iter().all(Option::is_some);
            let usual = |name: String| {
                let known = ARCHIVE_COLUMNS.split(' ').find(|known| is_named(&name, known));
                known.map_or(name, str::to_owned)
            };
            let names = names.into_iter().map(usual).collect();
            return Ok(Some(Self { delimiter, names, moves, position, rules, is_archive }));
        }
        Ok(None)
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
            filler_bytes += first.text().len() + self.names.len();
            let row = fields::of_row(&first, lines, self)?;
            // Spreadsheets write empty rows, and files that are joined repeat their header.
            let is_filler = row.as_ref().is_ok_and(|(fields, _)| {
                let is_header = fields.len() == self.names.len()
                    && (fields.iter().zip(&self.names)).all(|(field, name)| is_named(field, name));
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
        let (expected, found) = (self.names.len(), fields.len());
        // An editor that trims lines takes the tab before an empty last column.
        let is_trimmed = self.delimiter == '\t' && found + 1 == expected && !is_open;
        if is_trimmed && self.moves.or(self.position) == Some(found - 1) {
            fields.push(String::new());
        } else if found < expected && is_open {
            return Err(ErrorKind::CutOff);
        } else if found < expected || fields[expected..].iter().any(|extra| !extra.is_empty()) {
            return Err(ErrorKind::ColumnCount { expected, found });
        }
        let own = [self.moves, self.position, self.rules];
        let [moves, position, rules] =
            own.map(|column| column.map_or(String::new(), |at| std::mem::take(&mut fields[at])));
        if moves.is_empty() && position.is_empty() {
            return Err(ErrorKind::NoMoves);
        }
        let tags = (self.names.iter().zip(fields).enumerate())
            .filter(|(column, (name, _))| !own.contains(&Some(*column)) && !name.is_empty())
            .map(|(_, tag)| tag);
        Ok((tags.collect(), Row { moves, position, rules, is_refereed: self.is_archive }))
    }
}

fn is_named(name: &str, wanted: &str) -> bool {
    plain(name).eq_ignore_ascii_case(&plain(wanted))
}
