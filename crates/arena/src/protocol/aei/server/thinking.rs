//! A search, from `go` to `bestmove`.

use std::io::{self, Write};
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use trapline_core::arimaa::{Game, Move, Side};
use trapline_search::{Fault, Monitor, Report, TimeLeft, excerpt, expected_result};

use super::options::Options;
use super::{ERROR, Session};
use crate::protocol::aei::score;
use crate::protocol::lines::{Line, split_word};
use crate::protocol::serving::{self, Inbox};

/// How long a search with a limit goes on after the input has ended. A script wants its answer,
/// but a controller that has died must not leave an engine running.
const LAST_THOUGHT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    /// Filling the table in the opponent's time.
    Ponder,
}

/// What cut a search short.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    /// The move is wanted now.
    Answer,
    /// The controller has moved on, and would take a move for the answer to its next `go`.
    Abandon,
}

impl<W: Write> Session<'_, W> {
    pub(super) fn think(&mut self, purpose: Purpose) -> io::Result<()> {
        let Self { inbox, output, bot, game, options, .. } = self;
        let is_move = purpose == Purpose::Move;
        let game = match game {
            Ok(game) => &*game,
            Err(why) if is_move => {
                return writeln!(output, "{ERROR} {}\nbestmove resign", excerpt(why));
            }
            Err(why) => return writeln!(output, "{ERROR} {}", excerpt(why)),
        };
        let (position, limits) = (game.position(), options.limits());
        let clock = if is_move { options.timing.start(position) } else { None };
        if is_move && let Some(forced) = only_turn(game) {
            options.timing.finish(position);
            return writeln!(output, "bestmove {forced}");
        }
        let mut ear = Ear {
            purpose,
            mover: position.side_to_move(),
            is_endless: clock.is_none() && limits.depth().is_none(),
            clock,
            latest: Duration::MAX,
            started: Instant::now(),
            deaf_since: None,
            cut: None,
            written: Ok(()),
            inbox,
            output,
            options,
        };
        let limits = clock.map_or(limits, |clock| limits.with_clock(clock));
        while !is_move && !bot.ponders() && !ear.must_stop(true) {}
        let found = match game.outcome() {
            _ if ear.cut == Some(Cut::Abandon) => return ear.written,
            // The reference controller asks for a move when only third repetitions are left.
            Some(end) => Err(format!("{ERROR} the game is over: {end}")),
            None => serving::think(*bot, game, &limits, &mut ear).map_err(|fault| match fault {
                Fault::Resignation => format!("log {fault}"),
                _ => format!("{ERROR} {fault}"),
            }),
        };
        while !is_move && !ear.must_stop(true) {}
        ear.written?;
        if ear.cut == Some(Cut::Abandon) {
            return Ok(());
        }
        if is_move {
            options.timing.finish(position);
        }
        match found {
            Ok(report) => {
                // The last depth may be unfinished, and then it has not been reported.
                write_report(output, &report, position.side_to_move())?;
                writeln!(output, "bestmove {}", report.best)
            }
            Err(why) => writeln!(output, "{why}\nbestmove resign"),
        }
    }
}

fn only_turn(game: &Game) -> Option<Move> {
    game.legal_moves().ok().filter(|turns| turns.len() == 1)?.get(0)
}

/// Listens and reports while the engine searches.
struct Ear<'a, W> {
    purpose: Purpose,
    mover: Side,
    is_endless: bool,
    /// It allows for `moveused` as it was at `go`, and `latest` for a later, greater one.
    clock: Option<TimeLeft>,
    latest: Duration,
    started: Instant,
    deaf_since: Option<Instant>,
    cut: Option<Cut>,
    /// The first failure to write, which also stops the search.
    written: io::Result<()>,
    inbox: &'a mut Inbox,
    output: &'a mut W,
    options: &'a mut Options,
}

impl<W: Write> Ear<'_, W> {
    fn must_stop(&mut self, block: bool) -> bool {
        if self.cut.is_none() && self.written.is_ok() {
            match self.inbox.receive(block) {
                Ok(line) => self.written = self.hear(line),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => self.hear_nothing_more(),
            }
        }
        self.cut.is_some() || self.written.is_err()
    }

    fn hear(&mut self, line: Line) -> io::Result<()> {
        let done = match serving::text_of(&line).map(split_word) {
            Ok(("", _)) => Ok(()),
            Ok(("isready", _)) => writeln!(self.output, "readyok").map_err(Into::into),
            Ok(("setoption", rest)) => self.options.set(rest, self.output).map(|()| {
                if let Some(clock) = self.clock {
                    let now = clock.after(self.options.timing.used().saturating_sub(clock.used));
                    self.latest = self.elapsed().saturating_add(now.allot().most);
                }
            }),
            Ok((word @ ("go" | "aei"), _)) if self.purpose == Purpose::Move => {
                Err(format!("{word} came during a search").into())
            }
            Ok((word, _)) => {
                self.cut = Some(if word == "stop" { Cut::Answer } else { Cut::Abandon });
                self.inbox.put_back(line);
                Ok(())
            }
            Err(trouble) => Err(trouble),
        };
        serving::conclude(done, ERROR, self.output)
    }

    fn hear_nothing_more(&mut self) {
        let deaf_for = self.deaf_since.get_or_insert_with(Instant::now).elapsed();
        if self.purpose == Purpose::Ponder {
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
        if self.written.is_ok() {
            self.written =
                writeln!(self.output, "log {}", excerpt(text)).and_then(|()| self.output.flush());
        }
    }

    fn progress(&mut self, report: &Report<Move>) {
        if self.written.is_ok() {
            self.written =
                write_report(self.output, report, self.mover).and_then(|()| self.output.flush());
        }
    }
}

fn write_report(output: &mut impl Write, report: &Report<Move>, mover: Side) -> io::Result<()> {
    let Some(line) = report.lines.first() else { return Ok(()) };
    let Report { best, score, depth, nodes, elapsed, .. } = report;
    writeln!(output, "info depth {depth}\ninfo time {:.3}", elapsed.as_secs_f64())?;
    writeln!(output, "info nodes {nodes}\ninfo score {}", score::in_centirabbits(*score))?;
    writeln!(output, "info winrate {:.3}", expected_result(*score))?;
    if let Some(moves) = report.win_in {
        writeln!(output, "info win_in {moves}")?;
    }
    write!(output, "info pv {best}")?;
    for (ply, next) in line.pv.iter().enumerate().skip(1) {
        // The protocol has the older letters for gold and silver here.
        write!(output, " {} {next}", ['w', 'b'][(mover as usize + ply) % 2])?;
    }
    writeln!(output)
}
