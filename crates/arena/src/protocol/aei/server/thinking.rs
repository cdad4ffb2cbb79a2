//! A search, from `go` to `bestmove`.

use std::io::Write;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use trapline_core::arimaa::{Game, Move, Side};
use trapline_search::{
    Fault, Monitor, Report, TimeLeft, excerpt, expected_result, to_centirabbits,
};

use super::options::Options;
use super::{ERROR, Session};
use crate::protocol::lines::{Line, split_word};
use crate::protocol::serving::{self, Inbox, Outbox};

/// How long a search with a limit goes on after the input has ended. A script wants its answer,
/// but a controller that has died must not leave an engine running.
const LAST_THOUGHT: Duration = Duration::from_secs(2);

/// What cut a search short.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    /// The move is wanted now.
    Answer,
    /// The controller has moved on, and would take a move for the answer to its next `go`.
    Abandon,
}

impl<W: Write> Session<'_, W> {
    /// Unless `is_move`, it ponders: it fills the table in the opponent's time.
    pub(super) fn think(&mut self, is_move: bool) {
        let Self { inbox, outbox, bot, game, options, .. } = self;
        let game = match game {
            Ok(game) => &*game,
            Err(why) => {
                outbox.refuse(why);
                if is_move {
                    outbox.say("bestmove resign");
                }
                return;
            }
        };
        let (position, limits) = (game.position(), options.limits());
        let clock = if is_move { options.timing.start(position) } else { None };
        if is_move && let Some(forced) = only_turn(game) {
            options.timing.finish(position);
            return outbox.say(format_args!("bestmove {forced}"));
        }
        let mut ear = Ear {
            is_move,
            mover: position.side_to_move(),
            is_endless: clock.is_none() && limits.depth().is_none(),
            clock,
            latest: Duration::MAX,
            started: Instant::now(),
            deaf_since: None,
            cut: None,
            inbox,
            outbox,
            options,
        };
        let limits = clock.map_or(limits, |clock| limits.with_clock(clock));
        while !is_move && !bot.ponders() && !ear.must_stop(true) {}
        let found = match game.outcome() {
            _ if ear.cut == Some(Cut::Abandon) => return,
            // The reference controller asks for a move when only third repetitions are left.
            Some(end) => Err(format!("{ERROR} the game is over: {end}")),
            None => serving::think(*bot, game, &limits, &mut ear).map_err(|fault| match fault {
                Fault::Resignation => format!("log {fault}"),
                _ => format!("{ERROR} {fault}"),
            }),
        };
        while !is_move && !ear.must_stop(true) {}
        if ear.cut == Some(Cut::Abandon) {
            return;
        }
        if is_move {
            ear.options.timing.finish(position);
        }
        match found {
            Ok(report) => {
                // The last depth may be unfinished, and then it has not been reported.
                ear.progress(&report);
                outbox.say(format_args!("bestmove {}", report.best));
            }
            Err(why) => outbox.say(format_args!("{why}\nbestmove resign")),
        }
    }
}

fn only_turn(game: &Game) -> Option<Move> {
    game.legal_moves().ok().filter(|turns| turns.len() == 1)?.get(0)
}

/// Listens and reports while the engine searches.
struct Ear<'a, W> {
    is_move: bool,
    mover: Side,
    is_endless: bool,
    /// It allows for `moveused` as it was at `go`, and `latest` for a later, greater one.
    clock: Option<TimeLeft>,
    latest: Duration,
    started: Instant,
    deaf_since: Option<Instant>,
    cut: Option<Cut>,
    inbox: &'a mut Inbox,
    outbox: &'a mut Outbox<W>,
    options: &'a mut Options,
}

impl<W: Write> Ear<'_, W> {
    fn must_stop(&mut self, block: bool) -> bool {
        if self.cut.is_none() && self.outbox.failure.is_none() {
            match self.inbox.receive(block) {
                Ok(line) => self.hear(line).unwrap_or_else(|why| self.outbox.refuse(&why)),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => self.hear_nothing_more(),
            }
        }
        self.cut.is_some() || self.outbox.failure.is_some()
    }

    fn hear(&mut self, line: Line) -> Result<(), String> {
        match split_word(serving::text_of(&line)?) {
            ("", _) => {}
            ("isready", _) => self.outbox.say("readyok"),
            ("setoption", rest) => {
                self.options.set(rest, self.outbox)?;
                if let Some(clock) = self.clock {
                    let now = clock.after(self.options.timing.used().saturating_sub(clock.used));
                    self.latest = self.elapsed().saturating_add(now.allot().most);
                }
            }
            (word @ ("go" | "aei"), _) if self.is_move => {
                return Err(format!("{word} came during a search"));
            }
            (word, _) => {
                self.cut = Some(if word == "stop" { Cut::Answer } else { Cut::Abandon });
                self.inbox.put_back(line);
            }
        }
        Ok(())
    }

    fn hear_nothing_more(&mut self) {
        let deaf_for = self.deaf_since.get_or_insert_with(Instant::now).elapsed();
        if !self.is_move {
            self.cut = Some(Cut::Abandon);
        } else if self.is_endless || deaf_for >= LAST_THOUGHT {
            self.cut = Some(Cut::Answer);
        }
    }
}

impl<W: Write> Monitor<Move> for Ear<'_, W> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.must_stop(false) || self.elapsed() >= self.latest
    }

    fn log(&mut self, text: &str) {
        self.outbox.say(format_args!("log {}", excerpt(text)));
    }

    fn progress(&mut self, report: &Report<Move>) {
        let Some(line) = report.lines.first() else { return };
        let Report { best, score, depth, nodes, elapsed, .. } = report;
        let mut info = |text: String| self.outbox.say(format_args!("info {text}"));
        info(format!("depth {depth}"));
        info(format!("time {:.3}", elapsed.as_secs_f64()));
        info(format!("nodes {nodes}"));
        info(format!("score {}", to_centirabbits(*score)));
        info(format!("winrate {:.3}", expected_result(*score)));
        report.win_in.into_iter().for_each(|moves| info(format!("win_in {moves}")));
        // The protocol has the older letters for gold and silver here.
        let letters = ['w', 'b'].into_iter().cycle().skip(self.mover as usize);
        let later =
            line.pv.iter().zip(letters).skip(1).map(|(next, side)| format!(" {side} {next}"));
        info(format!("pv {best}{}", String::from_iter(later)));
    }
}
