//! Plays a list of moves with its variations, and finds the rules that it needs.

use trapline_core::{Player, arimaa};

use super::Score;
use super::draft::{Aside, Draft};
use crate::error::Place;
use crate::move_list::{Entry, PASS, TAKEBACK, end_word, strip_keyword};
use crate::notation::Notation;
use crate::tree::{Replay, join};
use crate::{Error, ErrorKind, GameResult};

pub(super) struct Played<G: Notation> {
    pub(super) replay: Replay<G>,
    /// The result that a word such as `resigns` gives the main line.
    pub(super) end: Option<GameResult>,
    /// The moves that needed other rules than the game began with.
    pub(super) loosening: Vec<String>,
    /// The depths of the lines that such a word has ended, and that are still open.
    ended: Vec<usize>,
}

struct Fault {
    kind: ErrorKind,
    /// Where the entry at fault begins in the moves.
    offset: usize,
    /// That entry, label first.
    entry: String,
    /// How many entries come before it.
    index: usize,
    is_in_variation: bool,
}

impl Draft {
    /// `infers_rules` allows other rules than the game's, if its main line needs them.
    pub(super) fn play<G: Notation>(
        &self,
        game: G,
        infers_rules: bool,
        place: &Place,
    ) -> Result<Played<G>, Error> {
        let (start, is_at_start) = (*game.start(), game.moves().is_empty() && !game.is_mid_move());
        let played = match self.exactly(game, 0) {
            Err(fault) if is_at_start => {
                self.otherwise(G::from_position(start), 0, fault, infers_rules)
            }
            played => played,
        };
        played.map_err(|fault| {
            let breaks = self.moves[..fault.offset].matches('\n').count();
            let line = place.line.map(|line| line + breaks as u64);
            let hint = G::from_position(start).mirror_hint(|game| self.exactly(game, 0).is_ok());
            Error::new(fault.kind, Place { line, ..place.clone() })
                .at("move", &fault.entry)
                .with_hint(hint)
        })
    }

    /// Tries the other readings that a fault suggests: a set position, or looser rules.
    fn otherwise<G: Notation>(
        &self,
        game: G,
        skipped: usize,
        fault: Box<Fault>,
        infers_rules: bool,
    ) -> Result<Played<G>, Box<Fault>> {
        let again = |game: G, skipped| {
            self.exactly(game.clone(), skipped)
                .or_else(|fault| self.otherwise(game, skipped, fault, infers_rules))
        };
        match game.set_position(&self.moves, &fault.kind).filter(|_| skipped == 0) {
            Some(Ok((game, skipped))) => return again(game, skipped),
            Some(Err(kind)) => return Err(Box::new(Fault { kind, ..*fault })),
            None => {}
        }
        let may_loosen = infers_rules && !fault.is_in_variation;
        let Some(looser) = G::looser_rules(game.rules(), &fault.kind).filter(|_| may_loosen) else {
            return Err(fault);
        };
        // If the other rules get no further than the next move, the first complaint was the real
        // one.
        let is_no_better = |second: &Fault| {
            second.index <= fault.index + 1
                && matches!(
                    second.kind,
                    ErrorKind::IllegalArimaaMove(arimaa::IllegalMove::GameOver { .. })
                )
        };
        match again(game.restarted(looser), skipped) {
            Err(second) if is_no_better(&second) => Err(fault),
            Err(second) => Err(second),
            Ok(mut played) => {
                played.loosening.insert(0, fault.entry);
                Ok(played)
            }
        }
    }

    /// Plays all but the first `skipped` entries, under the game's rules alone.
    fn exactly<G: Notation>(&self, game: G, skipped: usize) -> Result<Played<G>, Box<Fault>> {
        let (end, loosening, ended) = Default::default();
        let mut played = Played { replay: Replay::new(game), end, loosening, ended };
        let mut asides = self.asides.iter().peekable();
        let mut entries = G::entries(&self.moves).enumerate().skip(skipped).peekable();
        let mut last_opening = 0;
        while let Some((index, entry)) = entries.next() {
            while let Some((_, aside)) = asides.next_if(|(offset, _)| *offset <= entry.offset) {
                played.note(aside);
            }
            let is_in_variation = played.replay.depth() > 0;
            last_opening = if is_in_variation { last_opening } else { entry.offset };
            if let Err(kind) = played.take(&entry, entries.peek().map(|(_, next)| next)) {
                let game = &played.replay.game;
                let text = match game.required_label() {
                    None if entry.text.len() > 1 => format!("{} {}", game.label(), entry.text),
                    _ => entry.text.to_owned(),
                };
                return Err(Box::new(Fault {
                    kind,
                    offset: entry.offset,
                    entry: text,
                    index,
                    is_in_variation,
                }));
            }
        }
        if played.replay.depth() > 0 {
            let (kind, entry) = (ErrorKind::UnclosedVariation, "(".to_owned());
            let index = usize::MAX;
            return Err(Box::new(Fault {
                kind,
                offset: last_opening,
                entry,
                index,
                is_in_variation: true,
            }));
        }
        asides.for_each(|(_, aside)| played.note(aside));
        Ok(played)
    }
}

impl<G: Notation> Played<G> {
    fn take(&mut self, entry: &Entry<'_>, next: Option<&Entry<'_>>) -> Result<(), ErrorKind> {
        let (replay, body) = (&mut self.replay, entry.body);
        let label = replay.game.required_label();
        let is_ended = self.ended.last() == Some(&replay.depth());
        match body {
            // In Howdah's records, a variation that starts with the next label goes on from here.
            "(" => replay.open(label.is_none() || next.is_none_or(|next| next.label != label)),
            ")" => {
                self.ended.pop_if(|_| is_ended);
                replay.close()
            }
            "" if is_ended => Ok(()),
            _ if is_ended => Err(ErrorKind::AfterResignation),
            _ if entry.label != label => Err(ErrorKind::WrongLabel(replay.game.label())),
            "" if next.is_none_or(|next| matches!(next.body, "(" | ")")) => Ok(()),
            "" => Err(ErrorKind::MissingMove),
            _ if body.eq_ignore_ascii_case(TAKEBACK) => replay.take_back(),
            _ => match end_word(body) {
                Some(reason) => {
                    let winner = Some(self.mover().opponent());
                    self.end_line(GameResult { winner, reason });
                    Ok(())
                }
                None => replay.play(
                    strip_keyword(body, PASS).filter(|steps| !steps.is_empty()).unwrap_or(body),
                ),
            },
        }
    }

    fn mover(&self) -> Player {
        self.replay.game.side_to_move().into()
    }

    /// Only the main line has a result. That of a variation is kept as a comment.
    fn end_line(&mut self, result: GameResult) {
        self.ended.push(self.replay.depth());
        if self.replay.depth() == 0 {
            self.end = Some(result);
        } else {
            let text = format!("{} {}", Score::of(Some(result)).text(), result.reason);
            join(&mut self.replay.notes().comment, &text);
        }
    }

    fn note(&mut self, aside: &Aside) {
        let (mover, is_arimaa) = (self.mover(), self.replay.game.required_label().is_some());
        let notes = self.replay.notes();
        match aside {
            Aside::Comment(text) => join(&mut notes.comment, text),
            Aside::Mark(mark) => notes.marks.push(*mark),
            Aside::Eval(eval) => notes.score = Some(eval.score(mover, is_arimaa)),
        }
    }
}
