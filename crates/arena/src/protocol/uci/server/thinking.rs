//! A search, from `go` to `bestmove`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use trapline_core::jungle::Move;
use trapline_search::{Error, Monitor, Report};

use super::Server;
use super::go::Go;
use crate::protocol::serving::{Inbox, News};

impl<W: Write> Server<W> {
    pub(super) fn think(&mut self, Go { limits, is_infinite }: Go) -> io::Result<()> {
        let Self { inbox, output, engine, game, lines } = self;
        let mut ear = Ear { started: Instant::now(), is_infinite, inbox, output, written: Ok(()) };
        let limits = limits.with_multipv(*lines);
        let mut found = engine.search_with(game, &limits, &mut ear);
        if let Err(Error::Endgames(why)) = &found {
            ear.write(|output| writeln!(output, "info string error: the tables are off: {why}"));
            engine.set_endgames(None);
            found = engine.search_with(game, &limits, &mut ear);
        }
        while is_infinite && found.is_ok() && !ear.must_stop(true) {}
        ear.written?;
        match found {
            Ok(report) => {
                // The last depth may be unfinished, and then it has not been reported.
                write_report(output, &report)?;
                writeln!(output, "bestmove {}", report.best)
            }
            Err(why) => writeln!(output, "info string {why}\nbestmove 0000"),
        }
    }
}

/// Listens and reports while the engine searches.
struct Ear<'a, W> {
    started: Instant,
    is_infinite: bool,
    inbox: &'a mut Inbox,
    output: &'a mut W,
    /// The first failure to write, which also stops the search.
    written: io::Result<()>,
}

impl<W: Write> Ear<'_, W> {
    fn must_stop(&mut self, block: bool) -> bool {
        match self.inbox.look_ahead(block && self.written.is_ok()) {
            News::Nothing => {}
            News::IsReady => self.write(|output| writeln!(output, "readyok")),
            News::Stop => return true,
            // A script that ends after `go depth 9` wants its answer.
            News::Deaf if self.is_infinite => return true,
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
        self.started.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.must_stop(false)
    }

    fn progress(&mut self, report: &Report<Move>) {
        self.write(|output| write_report(output, report));
    }
}

fn write_report(output: &mut impl Write, report: &Report<Move>) -> io::Result<()> {
    let Report { depth, nodes, elapsed, .. } = report;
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
