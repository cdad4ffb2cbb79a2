//! A search, from `go` to `bestmove`.

use std::io::Write;
use std::time::{Duration, Instant};

use trapline_core::jungle::{Game, Move};
use trapline_search::{Fault, Monitor, Report, excerpt};

use super::Session;
use super::go::Go;
use crate::protocol::serving::{self, Inbox, News, Outbox};

const NO_MOVE: &str = "0000";

impl<W: Write> Session<'_, W> {
    pub(super) fn think(&mut self, arguments: &str) {
        let Self { inbox, outbox, bot, game, seed, lines, may_ponder, .. } = self;
        let go = Go::read(arguments, game.as_ref().unwrap_or(&Game::new()));
        go.complaints.iter().for_each(|why| outbox.refuse(why));
        let (limits, started) = (go.limits.with_multipv(*lines).with_seed(*seed), Instant::now());
        let timed_since = (!go.is_pondering).then_some(started);
        let mut ear = Ear { go, started, timed_since, is_over: false, inbox, outbox };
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
        let among = &ear.go.moves;
        match found {
            // A bot need not look at its monitor's moves.
            Ok(report) if !among.is_empty() && !among.contains(&report.best) => {
                outbox.say(format_args!("bestmove {}", among[0]))
            }
            Ok(report) => {
                // The last depth may be unfinished, and then it has not been reported.
                ear.progress(&report);
                let reply = report.lines.first().and_then(|line| line.pv.get(1));
                match reply.filter(|_| *may_ponder) {
                    Some(reply) => {
                        outbox.say(format_args!("bestmove {} ponder {reply}", report.best))
                    }
                    None => outbox.say(format_args!("bestmove {}", report.best)),
                }
            }
            Err((why, answer)) => {
                outbox.say(format_args!("info string {}\nbestmove {answer}", excerpt(&why)))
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
    outbox: &'a mut Outbox<W>,
}

impl<W: Write> Ear<'_, W> {
    fn must_stop(&mut self, block: bool) -> bool {
        let is_pondering = self.timed_since.is_none();
        match self.inbox.look_ahead(block && self.outbox.failure.is_none(), is_pondering) {
            News::Nothing => {}
            News::IsReady => self.outbox.say("readyok"),
            News::PonderHit => self.timed_since = Some(Instant::now()),
            News::Stop => return true,
            // A script that ends after `go depth 9` wants its answer.
            News::Deaf if self.go.is_infinite || is_pondering => return true,
            News::Deaf => {}
        }
        self.outbox.failure.is_some()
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
        let (Report { depth, nodes, .. }, elapsed) = (report, self.started.elapsed());
        let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
        let work = format!("nodes {nodes} nps {speed} time {}", elapsed.as_millis());
        for (line, rank) in report.lines.iter().zip(1..) {
            let (unit, score) = line.win_in.map_or(("cp", line.score), |moves| ("mate", moves));
            let pv = String::from_iter(line.pv.iter().map(|next| format!(" {next}")));
            self.outbox.say(format_args!(
                "info depth {depth} multipv {rank} score {unit} {score} {work} pv{pv}"
            ));
        }
    }

    fn log(&mut self, text: &str) {
        self.outbox.say(format_args!("info string {}", excerpt(text)));
    }

    fn root_moves(&self) -> &[Move] {
        &self.go.moves
    }
}
