//! Plays an Arimaa move list, and finds the rules that it needs.

use trapline_core::Reason;
use trapline_core::arimaa::{Game, IllegalMove, Rules};

use crate::error::Place;
use crate::limits::MAX_MOVES;
use crate::move_list::{self, Entry, Label, PASS, RESIGNS, TAKEBACK, strip_keyword};
use crate::{AnyGame, Error, ErrorKind, GameResult, Termination};

/// The moves of either game, played.
pub(crate) struct Replayed<G = AnyGame> {
    pub(crate) game: G,
    /// Where each move that stands begins in the text.
    pub(crate) starts: Vec<usize>,
    pub(crate) resignation: Option<GameResult>,
    /// The moves that needed other rules than the game began with.
    pub(crate) loosening: Vec<String>,
}

pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    /// Where the move at fault begins in the text.
    pub(crate) offset: usize,
    /// That move, label first.
    pub(crate) entry: String,
    /// How many entries were played before it.
    pub(crate) played: usize,
}

impl Fault {
    /// `place` is where `text` begins.
    pub(crate) fn into_error(self, text: &str, place: &Place) -> Error {
        let breaks = text[..self.offset].matches('\n').count();
        let line = place.line.map(|line| line + breaks as u64);
        Error::new(self.kind, Place { line, ..place.clone() }).at("move", &self.entry)
    }
}

/// Plays the list under the game's rules, and again under others if what went wrong suggests them.
pub(crate) fn finding_rules(text: &str, game: Game) -> Result<Replayed, Box<Fault>> {
    let start = *game.start();
    if !game.moves().is_empty() || game.turn().so_far().is_some() {
        return exactly(text, game);
    }
    exactly(text, game).or_else(|fault| {
        let Some(looser) = rules_that_may_allow(&fault.kind, start.rules()) else {
            return Err(fault);
        };
        // If the other rules get no further than the next move, the first complaint was the real
        // one.
        let is_no_better = |second: &Fault| {
            second.played <= fault.played + 1
                && matches!(second.kind, ErrorKind::IllegalArimaaMove(IllegalMove::GameOver { .. }))
        };
        match finding_rules(text, Game::from_position(start.with_rules(looser))) {
            Err(second) if is_no_better(&second) => Err(fault),
            Err(second) => Err(second),
            Ok(mut replayed) => {
                replayed.loosening.insert(0, fault.entry);
                Ok(replayed)
            }
        }
    })
}

fn rules_that_may_allow(fault: &ErrorKind, rules: Rules) -> Option<Rules> {
    let ErrorKind::IllegalArimaaMove(why) = fault else { return None };
    let older = Rules::PRE_2008.with_handicap(rules.handicap());
    let looser = match why {
        IllegalMove::ShortSetup { .. } => rules.with_handicap(true),
        IllegalMove::Repetition => older,
        IllegalMove::GameOver { outcome } if outcome.reason != Reason::Goal => older,
        _ => return None,
    };
    (looser != rules).then_some(looser)
}

/// Plays the list under the game's rules alone.
pub(crate) fn exactly(text: &str, game: Game) -> Result<Replayed, Box<Fault>> {
    let mut replayed =
        Replayed { game, starts: Vec::new(), resignation: None, loosening: Vec::new() };
    let mut entries = move_list::entries(text).enumerate().peekable();
    while let Some((played, entry)) = entries.next() {
        if let Err(kind) = replayed.apply(&entry, entries.peek().is_none()) {
            let (offset, entry) = (entry.offset, entry.text.to_owned());
            return Err(Box::new(Fault { kind, offset, entry, played }));
        }
    }
    let Replayed { game, starts, resignation, loosening } = replayed;
    Ok(Replayed { game: game.into(), starts, resignation, loosening })
}

impl Replayed<Game> {
    fn apply(&mut self, entry: &Entry<'_>, is_last: bool) -> Result<(), ErrorKind> {
        if self.resignation.is_some() {
            return if entry.body.is_empty() { Ok(()) } else { Err(ErrorKind::AfterResignation) };
        }
        let expected = Label::of(self.game.position());
        if entry.label != Some(expected) {
            return Err(ErrorKind::WrongLabel(expected.to_string()));
        }
        match entry.body {
            "" if is_last => {}
            "" => return Err(ErrorKind::MissingMove),
            body if body.eq_ignore_ascii_case(TAKEBACK) => {
                self.game.pop().map_err(|_| ErrorKind::NothingToTakeBack)?;
                self.starts.pop();
            }
            body if body.eq_ignore_ascii_case(RESIGNS) => {
                let winner = Some(self.game.side_to_move().opponent().into());
                self.resignation = Some(GameResult { winner, reason: Termination::Resignation });
            }
            _ if self.game.moves().len() == MAX_MOVES => return Err(ErrorKind::TooManyMoves),
            body => {
                let steps = strip_keyword(body, PASS).filter(|steps| !steps.is_empty());
                self.game.push(steps.unwrap_or(body).parse()?)?;
                self.starts.push(entry.offset);
            }
        }
        Ok(())
    }
}
