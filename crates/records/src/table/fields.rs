//! Cuts a row into fields, which may be quoted and may go on over several lines.

use std::io::Read;

use super::Header;
use crate::ErrorKind;
use crate::input::{Line, Lines};
use crate::limits::{MAX_TAGS, MAX_TEXT_BYTES};
use crate::move_list::Label;
use crate::text::{is_gap, offset_in};

/// How a field in quotes goes on in one line.
enum Quoted<'a> {
    /// With what follows its delimiter, unless it ends the row.
    Closed(Option<&'a str>),
    Open,
    /// A quote stands where none can, so the first was only a letter.
    Stray,
}

/// Adds the text up to the closing quote to `field`.
fn quoted<'a>(mut text: &'a str, delimiter: char, field: &mut String) -> Quoted<'a> {
    while let Some((before, after)) = text.split_once('"') {
        field.push_str(before);
        if let Some(rest) = after.strip_prefix('"') {
            field.push('"');
            text = rest;
            continue;
        }
        let (gap, rest) = bare(after, delimiter);
        return if gap.is_empty() { Quoted::Closed(rest) } else { Quoted::Stray };
    }
    field.push_str(text);
    Quoted::Open
}

/// A field without quotes, and what follows its delimiter.
fn bare(text: &str, delimiter: char) -> (&str, Option<&str>) {
    let (field, rest) = text.split_once(delimiter).map_or((text, None), |(a, b)| (a, Some(b)));
    (field.trim_matches(is_gap), rest)
}

fn after_quote(text: &str, delimiter: char) -> Option<&str> {
    text.trim_start_matches(|letter| letter != delimiter && is_gap(letter)).strip_prefix('"')
}

fn trimmed(field: &str) -> String {
    field.trim_matches(is_gap).to_owned()
}

/// At most `limit` fields of a row that is one line.
pub(super) fn of_line(line: &str, delimiter: char, limit: usize) -> Vec<String> {
    let mut rest = Some(line);
    let next = || {
        let (text, mut field) = (rest?, String::new());
        let found = after_quote(text, delimiter).map(|text| quoted(text, delimiter, &mut field));
        let (field, after) = match found {
            Some(Quoted::Closed(after)) => (field.as_str(), after),
            _ => bare(text, delimiter),
        };
        rest = after;
        Some(trimmed(field))
    };
    std::iter::from_fn(next).take(limit).collect()
}

/// A row's fields, and whether the file ends in it with no line ending.
type Fields = Result<(Vec<String>, bool), ErrorKind>;

/// Reads the row that starts with `first`. The outer error is the file's.
pub(super) fn of_row(
    first: &Line,
    lines: &mut Lines<impl Read>,
    header: &Header,
) -> Result<Fields, ErrorKind> {
    let mut row =
        Cursor { lines, header, first, later: None, offset: Some(0), bytes: 0, fault: None };
    let mut fields = Vec::with_capacity(header.columns.len());
    let mut has_bare_breaks = false;
    while row.offset.is_some() && fields.len() <= MAX_TAGS {
        if let Some(field) = row.quoted_field()? {
            fields.push(field);
            continue;
        }
        let mut field = row.bare_field();
        // A line break needs no quotes if a label follows, and then not in the last column either.
        let is_moves = header.moves == Some(fields.len());
        let is_last = has_bare_breaks && fields.len() + 1 == header.columns.len();
        while row.offset.is_none() && row.goes_on(is_moves, is_last, &field) {
            row.next_line()?;
            field.extend(["\n", &row.bare_field()]);
            has_bare_breaks = true;
        }
        fields.push(field);
    }
    let is_open = row.line().is_open;
    let fault = first.check().err().or(row.fault);
    if is_open {
        lines.check_before(0)?;
    }
    Ok(fault.map_or(Ok((fields, is_open)), Err))
}

struct Cursor<'a, R> {
    lines: &'a mut Lines<R>,
    header: &'a Header,
    first: &'a Line,
    /// The line reached, if it is not the first.
    later: Option<Line>,
    /// Where in that line the next field starts, if there is one.
    offset: Option<usize>,
    bytes: usize,
    fault: Option<ErrorKind>,
}

impl<R: Read> Cursor<'_, R> {
    fn line(&self) -> &Line {
        self.later.as_ref().unwrap_or(self.first)
    }

    fn rest(&self) -> &str {
        &self.line().text()[self.offset.unwrap_or(0)..]
    }

    fn next_line(&mut self) -> Result<(), ErrorKind> {
        (self.later, self.offset) = (self.lines.take()?, Some(0));
        self.bytes += self.line().text().len();
        self.fault = self.fault.take().or(self.line().check().err());
        if self.bytes > MAX_TEXT_BYTES { Err(ErrorKind::TooLong) } else { Ok(()) }
    }

    fn bare_field(&mut self) -> String {
        let (field, rest) = bare(self.rest(), self.header.delimiter);
        let (field, offset) = (field.to_owned(), rest.map(|at| offset_in(self.line().text(), at)));
        self.offset = offset;
        field
    }

    /// Whether the next line holds more of a field without quotes.
    fn goes_on(&mut self, is_moves: bool, is_last: bool, field: &str) -> bool {
        let delimiter = self.header.delimiter;
        (is_moves || is_last)
            && self.lines.peek(0).is_some_and(|next| match Label::starting(next.text()) {
                Some(label) if is_moves => !label.starts_game_after(field),
                _ => is_last && !next.text().contains(delimiter),
            })
    }

    /// The next field, if it starts with a quote that is also closed.
    fn quoted_field(&mut self) -> Result<Option<String>, ErrorKind> {
        let (delimiter, columns) = (self.header.delimiter, self.header.columns.len());
        let Some(inside) = after_quote(self.rest(), delimiter) else { return Ok(None) };
        let mut field = String::new();
        let mut end = match quoted(inside, delimiter, &mut field) {
            Quoted::Closed(rest) => Some(rest.map(|at| offset_in(self.line().text(), at))),
            // No field has a tab, so this quote is part of a name.
            Quoted::Open if delimiter == '\t' && inside.contains('\t') => return Ok(None),
            Quoted::Open => None,
            Quoted::Stray => return Ok(None),
        };
        let (mut distance, mut number) = (0, self.line().number);
        while end.is_none() {
            let Some(next) = self.lines.peek(distance) else {
                if !self.lines.ends_before(distance) {
                    return Err(ErrorKind::TooLong);
                }
                self.lines.check_before(distance)?;
                self.fault = Some(ErrorKind::CutOff);
                end = Some(None);
                break;
            };
            let (text, breaks) = (next.text(), next.number - number);
            if field.len() as u64 + breaks > MAX_TEXT_BYTES as u64 {
                return Err(ErrorKind::TooLong);
            }
            field.extend((0..breaks).map(|_| '\n'));
            let is_row = columns > 2 && text.matches(delimiter).count() >= columns - 1;
            match quoted(text, delimiter, &mut field) {
                Quoted::Closed(rest) => end = Some(rest.map(|at| offset_in(text, at))),
                Quoted::Open if !is_row => {}
                _ => return Ok(None),
            }
            (distance, number) = (distance + 1, next.number);
        }
        (0..distance).try_for_each(|_| self.next_line())?;
        self.offset = end.flatten();
        Ok(Some(trimmed(&field)))
    }
}
