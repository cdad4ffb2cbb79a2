//! Where games are played. The caller's thread deals them out, takes them back and serves the
//! tree-search players; each board has a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, Scope};

use trapline_search::{Searchable, mcts};

use crate::players::batcher::Request;
use crate::players::seat::{Halt, STACK_BYTES, Stop, TICK};
use crate::runner::worker::Board;
use crate::{Error, Fault, Fixture, Match, MatchGame, Schedule, Watcher};
use trapline_search::excerpt;

/// What a board tells the caller's thread.
pub(crate) enum News<G> {
    /// Its number, and the game that it has played unless it was stopped.
    Ended(usize, Option<Box<MatchGame>>),
    Asks(Box<Request<G>>),
}

/// Where a hall's games come from, and go to.
pub(crate) trait Dealer<G> {
    /// How many games at most are still to be played.
    fn wanted(&self) -> usize;
    /// The players are known to start.
    fn begin(&mut self, watcher: &mut impl Watcher) -> Result<(), Error>;
    fn next(&mut self) -> Result<Option<Fixture<G>>, Error>;
    fn take_back(&mut self, game: MatchGame, watcher: &mut impl Watcher) -> Result<(), Error>;
}

impl<G: Searchable> Dealer<G> for Schedule<G> {
    fn wanted(&self) -> usize {
        if self.is_over() { 0 } else { self.left() }
    }

    fn begin(&mut self, watcher: &mut impl Watcher) -> Result<(), Error> {
        self.open_file().map(|()| self.report(watcher))
    }

    fn next(&mut self) -> Result<Option<Fixture<G>>, Error> {
        self.deal()
    }

    fn take_back(&mut self, game: MatchGame, watcher: &mut impl Watcher) -> Result<(), Error> {
        self.book(game, watcher)
    }
}

/// Some of a match's games, whose books are kept elsewhere.
pub(crate) struct Share<G> {
    pub(crate) fixtures: Vec<Fixture<G>>,
    pub(crate) dealt: usize,
    pub(crate) played: Vec<MatchGame>,
}

impl<G: Searchable> Dealer<G> for Share<G> {
    fn wanted(&self) -> usize {
        self.fixtures.len() - self.played.len()
    }

    fn begin(&mut self, _: &mut impl Watcher) -> Result<(), Error> {
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Fixture<G>>, Error> {
        self.dealt += 1;
        Ok(self.fixtures.get(self.dealt - 1).cloned())
    }

    fn take_back(&mut self, mut game: MatchGame, watcher: &mut impl Watcher) -> Result<(), Error> {
        game.fill_record();
        watcher.game_ended(&game);
        self.played.push(game);
        Ok(())
    }
}

pub(crate) struct Hall<'a, G: Searchable, D, W> {
    pub(crate) plan: &'a Match<G>,
    pub(crate) dealer: &'a mut D,
    pub(crate) watcher: &'a mut W,
}

impl<'a, G: Searchable, D: Dealer<G>, W: Watcher> Hall<'a, G, D, W> {
    pub(crate) fn run(mut self) -> Result<(), Error> {
        let (report, news) = mpsc::channel();
        let boards = (0..self.plan.boards().min(self.dealer.wanted()))
            .map(|_| Board::new(&self.plan.players, self.plan.max_moves, &report))
            .collect::<Result<Vec<_>, _>>()?;
        let stop = Stop::default();
        thread::scope(|scope| {
            // The scope waits for its threads, after an error or a panic too.
            let _stop_on_exit = StopOnDrop(&stop);
            if boards.is_empty() || !self.try_out_players(scope, &stop, &report)? {
                return Ok(());
            }
            self.dealer.begin(self.watcher)?;
            let inboxes = open_boards(boards, scope, &stop, report)?;
            let played = self.play(&inboxes, &news);

            // Games that ended in the meantime are still worth keeping.
            stop.raise();
            drop(inboxes);
            played?;
            news.iter().try_for_each(|news| match news {
                News::Ended(_, Some(game)) => self.dealer.take_back(*game, self.watcher),
                _ => Ok(()),
            })
        })
    }

    /// Takes each outside engine through its greeting. Returns false if the watcher stops that.
    fn try_out_players<'s>(
        &mut self,
        scope: &'s Scope<'s, '_>,
        stop: &'s Stop,
        report: &Sender<News<G>>,
    ) -> Result<bool, Error> {
        for (index, player) in self.plan.players.iter().enumerate() {
            if !player.is_outside() {
                continue;
            }
            let (mut seat, game) = (player.seat(index, report)?, G::with_rules(self.plan.rules));
            let (done, outcome) = mpsc::channel();
            spawn(scope, move || {
                let begun = seat.begin(&game, 0, stop);
                seat.end();
                done.send(begun).is_ok()
            })?;
            match self.wait_for(&outcome) {
                Some(Ok(())) => {}
                Some(Err(Halt::Fault(Fault::Crash(why)))) => {
                    return Err(player.unready(excerpt(&why)));
                }
                Some(Err(Halt::Fault(Fault::Hang(waited)))) => {
                    let why = format!("no answer to its greeting and isready in {waited:?}");
                    return Err(player.unready(why));
                }
                Some(Err(Halt::Fault(fault))) => return Err(player.unready(fault)),
                Some(Err(Halt::Stopped)) | None => return Ok(false),
            }
        }
        Ok(true)
    }

    fn play(
        &mut self,
        inboxes: &[Sender<Fixture<G>>],
        news: &Receiver<News<G>>,
    ) -> Result<(), Error> {
        let (mut idle, mut requests) = (Vec::from_iter(0..inboxes.len()), Vec::new());
        while self.dealer.wanted() > 0 {
            while let Some(&number) = idle.last() {
                if self.watcher.should_stop() {
                    return Ok(());
                }
                let Some(fixture) = self.dealer.next()? else { break };
                let _ = inboxes[number].send(fixture);
                idle.pop();
            }
            // Waiting for every board makes the batches large, and the same in every run. It also
            // keeps the search from taking the time of a timed opponent.
            if !requests.is_empty() && requests.len() + idle.len() == inboxes.len() {
                match self.serve(std::mem::take(&mut requests)) {
                    Err(mcts::Error::Stopped) => return Ok(()),
                    served => served?,
                }
            }
            match self.wait_for(news) {
                None => break,
                Some(News::Asks(request)) => requests.push(*request),
                Some(News::Ended(number, game)) => {
                    idle.push(number);
                    game.map_or(Ok(()), |game| self.dealer.take_back(*game, self.watcher))?;
                }
            }
        }
        Ok(())
    }

    fn serve(&mut self, requests: Vec<Request<G>>) -> Result<(), mcts::Error> {
        let (first, second) = requests.into_iter().partition(|request| request.player == 0);
        for (player, requests) in self.plan.players.iter().zip([first, second]) {
            player.desk().map_or(Ok(()), |desk| desk.serve(requests, self.watcher))?;
        }
        Ok(())
    }

    /// The next message, unless the watcher stops the match first.
    fn wait_for<T>(&mut self, messages: &Receiver<T>) -> Option<T> {
        while !self.watcher.should_stop() {
            match messages.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}

/// Starts a thread for each board, which plays what is sent to it.
fn open_boards<'s, G: Searchable>(
    boards: Vec<Board<G>>,
    scope: &'s Scope<'s, '_>,
    stop: &'s Stop,
    report: Sender<News<G>>,
) -> Result<Vec<Sender<Fixture<G>>>, Error> {
    let open = |(number, mut board): (usize, Board<G>)| {
        let ((inbox, fixtures), report) = (mpsc::channel(), report.clone());
        let play =
            move |next| report.send(News::Ended(number, board.play(next, stop).map(Box::new)));
        spawn(scope, move || fixtures.iter().map(play).all(|sent| sent.is_ok())).map(|()| inbox)
    };
    boards.into_iter().enumerate().map(open).collect()
}

struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn spawn<'s>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> bool + Send + 's,
) -> Result<(), Error> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn_scoped(scope, work).map(drop).map_err(Error::Thread)
}
