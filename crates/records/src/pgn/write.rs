//! A record as tags and moves.

use super::escape::enclose;
use super::token::is_name_letter;
use super::{Field, Score};
use crate::any_game::GameText;
use crate::{AnyGame, Record};

pub(crate) fn write(record: &Record) -> String {
    let (Record { tags, game, .. }, result) = (record, record.ending());
    let score = result.map_or(Score::Unfinished, |end| end.winner.map_or(Score::Draw, Score::Win));
    let (variant, start) = match game {
        AnyGame::Arimaa(_) => ("Arimaa", Field::Position),
        AnyGame::Jungle(_) => ("Jungle", Field::Fen),
    };
    let fields = [
        (Field::Variant, Some(variant.to_owned())),
        (Field::Rules, Some(game.rules_text())),
        (start, game.start_text()),
        (Field::SoFar, game.so_far_text()),
        (Field::Result, Some(score.text().to_owned())),
        (Field::Termination, result.map(|result| result.reason.name().to_owned())),
    ];
    let own_tags = tags.iter().map(|(name, value)| tag(&written_name(name), value));
    let field_tags =
        fields.iter().filter_map(|(field, text)| Some(tag(field.name(), text.as_ref()?)));
    let head: String = own_tags.chain(field_tags).collect();
    format!("{head}\n{}{}\n\n", moves(record), score.text())
}

fn tag(name: &str, value: &str) -> String {
    format!("[{name} {}]\n", enclose('"', value, '"'))
}

fn written_name(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_name_letter) && Field::named(name).is_none() {
        name.to_owned()
    } else {
        enclose('"', name, '"')
    }
}

/// A line for each Arimaa move, or for each pair of Jungle moves.
fn moves(Record { game, comments, .. }: &Record) -> String {
    let comment = |ply| comments.get(&ply).map(|text| enclose('{', text, '}'));
    let mut lines = Vec::from_iter(comment(0));
    for (ply, text) in game.move_texts().into_iter().enumerate() {
        let label = game.label(ply);
        let text = comment(ply + 1).map_or_else(|| text.clone(), |note| format!("{text} {note}"));
        match lines.last_mut() {
            Some(line) if ply > 0 && label.ends_with("...") => line.extend([" ", &text]),
            _ => lines.push(format!("{label} {text}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
