//! A record as tags and moves: PGN's layout for Jungle, and Howdah's for Arimaa.

use trapline_core::{Player, with_game};

use super::escape::enclose;
use super::token::is_name_letter;
use super::{Field, RESULT_CODE, Score, eval, marks, starts_over};
use crate::notation::{Notation, Style};
use crate::table::codes;
use crate::tree::{Node, Nodes, ROOT, Step};
use crate::{Record, Tags};

pub(crate) fn write(record: &Record, nodes: &Nodes) -> String {
    let (Record { tags, game, .. }, result) = (record, record.ending());
    let (style, score) = (Style::of(game), Score::of(result).text());
    let (variant, start) =
        if style.is_arimaa { ("Arimaa", Field::Position) } else { ("Jungle", Field::Fen) };
    let fields = [
        (Field::Variant, Some(variant.to_owned())),
        (Field::Rules, Some(game.rules_text())),
        (start, with_game!(game, |game| game.start_text())),
        (Field::SoFar, with_game!(game, |game| game.so_far_text())),
        (Field::Result, Some(score.to_owned())),
        (Field::Termination, result.map(|result| result.reason.name().to_owned())),
    ];
    let field_tags =
        fields.iter().filter_map(|(field, text)| Some(tag(field.name(), text.as_ref()?)));
    // Without the code, Howdah would take analysis after a resignation for the game itself.
    let needs_code = style.is_arimaa && nodes.are_annotated() && tags.get(RESULT_CODE).is_none();
    let code = result.filter(|_| needs_code).and_then(|result| codes::letter(result.reason));
    let head: String =
        own_tags(tags).chain(field_tags).chain(code.map(|code| tag(RESULT_CODE, code))).collect();
    format!("{head}\n{}{score}\n\n", moves(nodes, style))
}

fn tag(name: &str, value: &str) -> String {
    format!("[{name} {}]\n", enclose('"', value, '"'))
}

/// A name goes in quotes if it has odd letters, or if the reader would act on it.
fn own_tags(tags: &Tags) -> impl Iterator<Item = String> {
    tags.iter().enumerate().map(move |(index, (name, value))| {
        let is_word = !name.is_empty() && name.chars().all(is_name_letter);
        let is_code = matches!((name, value.as_bytes()), ("result" | "termination", [b'a'..=b'z']));
        match Field::named(name) {
            None if is_word && !(index > 0 && starts_over(tags, name)) => tag(name, value),
            // Howdah reads the archive's codes in this form, and no name in quotes. Above the first
            // bracket, such a line would be a title.
            Some(_) if is_code && index > 0 => format!("{name}: {value}\n"),
            _ => tag(&enclose('"', name, '"'), value),
        }
    })
}

/// Arimaa has a line for each move and each parenthesis. Jungle has one for each pair of moves of
/// the main line, with their variations.
fn moves(nodes: &Nodes, style: Style) -> String {
    let mut text = notes(&nodes[ROOT], style).join(" ");
    let (mut previous, mut depth) = (None, 0);
    let gap = if style.is_arimaa { "\n" } else { " " };
    for step in nodes.walk() {
        let begins_pair =
            matches!(step, Step::Move(node) if style.mover(node.ply - 1) == Player::First);
        text.push_str(match (previous, step) {
            _ if text.is_empty() => "",
            (Some(Step::Open), _) | (_, Step::Close) if !style.is_arimaa => "",
            _ if previous.is_none() || (begins_pair && depth == 0) => "\n",
            _ => gap,
        });
        match step {
            Step::Open => {
                depth += 1;
                text.push('(');
            }
            Step::Close => {
                depth -= 1;
                text.push(')');
            }
            Step::Move(node) => {
                if let Some(intro) = &node.notes.intro {
                    text.extend([&enclose('{', intro, '}'), gap]);
                }
                if style.is_arimaa || begins_pair || !matches!(previous, Some(Step::Move(_))) {
                    text.extend([&style.label(node.ply - 1), " "]);
                }
                text.push_str(&node.played);
                notes(node, style).iter().for_each(|note| text.extend([" ", note]));
            }
        }
        previous = Some(step);
    }
    if text.is_empty() { text } else { text + "\n" }
}

fn notes(Node { notes, ply, .. }: &Node, style: Style) -> Vec<String> {
    let marks = notes.marks.iter().map(|&mark| marks::text(mark, style.is_arimaa && *ply > 0));
    let eval = notes.score.map(|score| eval::text(score, style.mover(*ply), style.is_arimaa));
    let comment = notes.comment.as_ref().map(|text| enclose('{', text, '}'));
    marks.chain(eval.map(|eval| format!("{{{eval}}}"))).chain(comment).collect()
}
