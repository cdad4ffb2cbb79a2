//! What the lines ahead say about the current one.

use std::io::Read;

use super::shape::{self, Shape};
use super::token::{self, CHAT_MARK};
use crate::ErrorKind;
use crate::input::{Line, Lines};
use crate::limits::{MAX_TEXT_BYTES, MAX_TITLE_LINES};
use crate::text::{is_gap, plain};

/// A diagram has its label, eight rows, and two each of frames and names of files.
const MAX_DIAGRAM_LINES: usize = 32;

/// Finds what follows a title. It remembers, so that a long run of prose is not read many times.
#[derive(Default)]
pub(super) struct Lookout {
    found: Option<Shape>,
    /// For how many more lines that is the answer.
    lasts: usize,
}

impl Lookout {
    /// To be called for each line that is taken.
    pub(super) const fn pass_line(&mut self) {
        self.lasts = self.lasts.saturating_sub(1);
    }

    /// The shape of the next line that is not a title, a header or chat.
    pub(super) fn after_heading(
        &mut self,
        lines: &mut Lines<impl Read>,
        in_chat: bool,
    ) -> Option<Shape> {
        if self.lasts == 0 {
            let found = Self::look(lines, in_chat);
            self.found = found.map(|(shape, _)| shape);
            self.lasts = found.map_or(MAX_TITLE_LINES, |(_, distance)| distance + 1);
        }
        self.found
    }

    fn look(lines: &mut Lines<impl Read>, mut in_chat: bool) -> Option<(Shape, usize)> {
        for distance in 0..MAX_TITLE_LINES {
            let text = lines.peek(distance)?.text();
            let (shape, marks) = (Shape::of(text), text.matches(CHAT_MARK).count());
            let is_label = shape::labels_diagram(text);
            if in_chat || marks > 0 {
                in_chat ^= marks % 2 == 1;
            } else if is_label && is_diagram(lines, distance + 1) {
                return Some((Shape::Diagram, distance));
            } else if shape.is_game() {
                return Some((shape, distance));
            }
        }
        None
    }
}

/// The names of the tags from `first` on, up to a blank line or a name in quotes.
pub(super) fn tag_names(first: &Line, lines: &mut Lines<impl Read>) -> Vec<String> {
    let name = |line: &Line| {
        token::tag(line.text()).filter(|(tag, _)| !tag.is_quoted).map(|(tag, _)| tag.name)
    };
    let later = (0..MAX_TITLE_LINES).map_while(|distance| {
        lines.peek(distance).filter(|line| !line.stands_apart).and_then(name)
    });
    name(first).into_iter().chain(later).collect()
}

/// Whether a diagram's board starts so many lines ahead, perhaps with the names of the files.
pub(super) fn is_diagram(lines: &mut Lines<impl Read>, distance: usize) -> bool {
    let has_files = lines.peek(distance).is_some_and(|line| shape::is_files(&plain(line.text())));
    lines.peek(distance + usize::from(has_files)).is_some_and(|line| {
        let text = plain(line.text());
        shape::is_frame(&text) || shape::row_number(&text).is_some()
    })
}

/// Takes the rest of the diagram that starts with `first`, and gives its whole text.
pub(super) fn take_diagram(
    first: &Line,
    lines: &mut Lines<impl Read>,
) -> Result<String, ErrorKind> {
    let mut whole = first.text().trim_matches(is_gap).to_owned();
    let mut is_whole = false;
    for _ in 0..MAX_DIAGRAM_LINES {
        let Some(next) = lines.peek(0) else { break };
        let text = plain(next.text());
        let text = text.trim();
        // A finished game prints its outcome below the board.
        let is_outcome = is_whole && !next.stands_apart && text.contains(" wins by ");
        let is_row = !is_whole && text.contains('|');
        if !(is_row || is_outcome || shape::is_frame(text) || shape::is_files(text)) {
            break;
        }
        is_whole |= shape::row_number(text) == Some(1);
        whole.extend(["\n", text]);
        if whole.len() > MAX_TEXT_BYTES {
            return Err(ErrorKind::TooLong);
        }
        lines.take()?;
    }
    Ok(whole)
}
