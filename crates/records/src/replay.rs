//! Plays a move list, and finds the rules that it needs.

use trapline_core::Reason;
use trapline_core::arimaa::{self, Game, IllegalMove, Rules};

use crate::move_list::{self, Entry, Label, TAKEBACK};
use crate::{ErrorKind, GameResult, Termination};

pub(crate) struct Replayed {
    pub(crate) game: Game,
    pub(crate) resignation: Option<GameResult>,
}

pub(crate) struct Fault<'a> {
    pub(crate) kind: ErrorKind,
    pub(crate) entry: Entry<'a>,
    /// How many entries were played before it.
    played: usize,
}

/// Plays the list under today's rules, and again under others if what went wrong suggests them.
pub(crate) fn replay(text: &str) -> Result<Replayed, Box<Fault<'_>>> {
    replay_from(text, Rules::STANDARD)
}

fn replay_from(text: &str, rules: Rules) -> Result<Replayed, Box<Fault<'_>>> {
    replay_under(text, rules).or_else(|fault| {
        let Some(looser) = rules_that_may_allow(&fault.kind, rules) else { return Err(fault) };
        // If the other rules get no further than the next move, the first complaint was the real
        // one.
        let is_no_better = |second: &Fault<'_>| {
            second.played <= fault.played + 1
                && matches!(second.kind, ErrorKind::IllegalMove(IllegalMove::GameOver { .. }))
        };
        match replay_from(text, looser) {
            Err(second) if is_no_better(&second) => Err(fault),
            other => other,
        }
    })
}

fn rules_that_may_allow(fault: &ErrorKind, rules: Rules) -> Option<Rules> {
    let older = Rules::PRE_2008.with_handicap(rules.handicap());
    let looser = match fault {
        ErrorKind::IllegalMove(IllegalMove::ShortSetup { .. }) => rules.with_handicap(true),
        ErrorKind::IllegalMove(IllegalMove::Repetition) => older,
        ErrorKind::IllegalMove(IllegalMove::GameOver { outcome })
            if outcome.reason != Reason::Goal =>
        {
            older
        }
        _ => return None,
    };
    (looser != rules).then_some(looser)
}

fn replay_under(text: &str, rules: Rules) -> Result<Replayed, Box<Fault<'_>>> {
    let mut replayed = Replayed { game: Game::with_rules(rules), resignation: None };
    let mut entries = move_list::entries(text).enumerate().peekable();
    while let Some((played, entry)) = entries.next() {
        if let Err(kind) = replayed.apply(&entry, entries.peek().is_none()) {
            return Err(Box::new(Fault { kind, entry, played }));
        }
    }
    Ok(replayed)
}

impl Replayed {
    fn apply(&mut self, entry: &Entry<'_>, is_last: bool) -> Result<(), ErrorKind> {
        if self.resignation.is_some() {
            return if entry.body.is_empty() { Ok(()) } else { Err(ErrorKind::AfterResignation) };
        }
        let expected = Label::of(self.game.position());
        if entry.label != Some(expected) {
            return Err(ErrorKind::WrongLabel(expected.to_string()));
        }
        match entry.body {
            "" if is_last => Ok(()),
            "" => Err(ErrorKind::MissingMove),
            TAKEBACK => self.game.pop().map(drop).map_err(|_| ErrorKind::NothingToTakeBack),
            "resigns" => {
                let winner = Some(self.game.side_to_move().opponent());
                self.resignation = Some(GameResult { winner, reason: Termination::Resignation });
                Ok(())
            }
            body => self.play(body.strip_suffix(" pass").unwrap_or(body)),
        }
    }

    fn play(&mut self, text: &str) -> Result<(), ErrorKind> {
        let chosen = text.parse().map_err(|why| match why {
            arimaa::Error::Parse(why) => ErrorKind::Parse(why),
            arimaa::Error::InvalidPosition(why) => ErrorKind::InvalidPosition(why),
            arimaa::Error::IllegalMove(why) => ErrorKind::IllegalMove(why),
        })?;
        self.game.push(chosen).map_err(ErrorKind::IllegalMove)
    }
}
