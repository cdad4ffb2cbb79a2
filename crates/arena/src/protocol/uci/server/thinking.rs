//! A search, from `go` to `bestmove`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use trapline_core::jungle::{Game, Move};
use trapline_search::{Fault, Monitor, Report, excerpt};

use super::go::Go;
use super::{ERROR, Session};
use crate::protocol::serving::{self, Inbox, News};

const NO_MOVE: &str = "0000";

impl<W: Write> Session<'_, W> {
    pub(super) fn think(&mut self, arguments: &str) -> io::Result<()> {
        let Self { inbox, output, bot, game, seed, lines, may_ponder, .. } = self;
        let go = Go::read(arguments, game.as_ref().unwrap_or(&Game::new()));
        for complaint in &go.complaints {
            writeln!(output, "{ERROR} {}", excerpt(complaint))?;
        }
        let (limits, started) = (go.limits.with_multipv(*lines).with_seed(*seed), Instant::now());
        let timed_since = (!go.is_pondering).then_some(started);
        let mut ear =
            Ear { go, started, timed_since, is_over: false, inbox, output, written: Ok(()) };
        while ear.timed_since.is_none() && !bot.ponders() && !ear.must_stop(true) {}
        let found = match game.as_ref().map(|game| (game, game.outcome())) {
            Err(why) => Err((format!("error: the position was refused: {why}"), NO_MOVE)),
            Ok((_, Some(end))) => Err((format!("the game is over: {end}"), NO_MOVE)),
            Ok((game, None)) => {
                serving::think(*bot, game, &limits, &mut ear).map_err(|fault| match fault {
                    Fault::Resignation => (fault.to_string(), "resign"),
                    _ => (format!("error: {fault}"), NO_MOVE),
                })
            }
        };
        while (ear.timed_since.is_none() || ear.go.is_infinite && found.is_ok())
            && !ear.must_stop(true)
        {}
        let Ear { go, written, .. } = ear;
        written?;
        match found {
            // A bot need not look at its monitor's moves.
            Ok(report) if !go.moves.is_empty() && !go.moves.contains(&report.best) => {
                writeln!(output, "bestmove {}", go.moves[0])
            }
            Ok(report) => {
                // The last depth may be unfinished, and then it has not been reported.
                write_report(output, &report, started)?;
                let reply = report.lines.first().and_then(|line| line.pv.get(1));
                match reply.filter(|_| *may_ponder) {
                    Some(reply) => writeln!(output, "bestmove {} ponder {reply}", report.best),
                    None => writeln!(output, "bestmove {}", report.best),
                }
            }
            Err((why, answer)) => {
                writeln!(output, "info string {}\nbestmove {answer}", excerpt(&why))
            }
        }
    }
}

/// Listens and reports while the engine searches.
struct Ear<'a, W> {
    go: Go,
    started: Instant,
    /// When the limits began to count, which while pondering they have not.
    timed_since: Option<Instant>,
    /// Whether the mate that was asked for has been found.
    is_over: bool,
    inbox: &'a mut Inbox,
    output: &'a mut W,
    /// The first failure to write, which also stops the search.
    written: io::Result<()>,
}

impl<W: Write> Ear<'_, W> {
    fn must_stop(&mut self, block: bool) -> bool {
        let is_pondering = self.timed_since.is_none();
        match self.inbox.look_ahead(block && self.written.is_ok(), is_pondering) {
            News::Nothing => {}
            News::IsReady => self.write(|output| writeln!(output, "readyok")),
            News::PonderHit => self.timed_since = Some(Instant::now()),
            News::Stop => return true,
            // A script that ends after `go depth 9` wants its answer.
            News::Deaf if self.go.is_infinite || is_pondering => return true,
            News::Deaf => {}
        }
        self.written.is_err()
    }

    fn write(&mut self, lines: impl FnOnce(&mut W) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = lines(self.output).and_then(|()| self.output.flush());
        }
    }
}

impl<W: Write> Monitor<Move> for Ear<'_, W> {
    fn elapsed(&self) -> Duration {
        self.timed_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn should_stop(&mut self) -> bool {
        self.must_stop(false) || self.is_over
    }

    fn progress(&mut self, report: &Report<Move>) {
        let to_win = report.win_in.and_then(|moves| u32::try_from(moves).ok());
        self.is_over = to_win.zip(self.go.mate).is_some_and(|(found, asked)| found <= asked);
        let started = self.started;
        self.write(|output| write_report(output, report, started));
    }

    fn log(&mut self, text: &str) {
        self.write(|output| writeln!(output, "info string {}", excerpt(text)));
    }

    fn root_moves(&self) -> &[Move] {
        &self.go.moves
    }
}

fn write_report(
    output: &mut impl Write,
    report: &Report<Move>,
    started: Instant,
) -> io::Result<()> {
    let (Report { depth, nodes, .. }, elapsed) = (report, started.elapsed());
    let (time, speed) =
        (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    for (line, rank) in report.lines.iter().zip(1..) {
        let (unit, score) = line.win_in.map_or(("cp", line.score), |moves| ("mate", moves));
        write!(output, "info depth {depth} multipv {rank} score {unit} {score}")?;
        write!(output, " nodes {nodes} nps {speed} time {time} pv")?;
        line.pv.iter().try_for_each(|next| write!(output, " {next}"))?;
        writeln!(output)?;
    }
    Ok(())
}
