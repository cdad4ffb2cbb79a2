//! The pool of workers, each with a thread. The caller's thread deals out the games, takes them
//! back, and does the batched tree search.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use trapline_search::{Bot, Fault, Limits, Monitor, Searchable, excerpt, mcts};

use super::batcher::{self, Batched, Request};
use super::match_game::{Fixture, MatchGame};
use super::pauses::Pauses;
use super::plan::Plan;
use super::schedule::Schedule;
use super::tournament::TournamentResult;
use super::watcher::Watcher;
use super::worker::Worker;
use crate::error::{Error, setting};
use crate::learning::Forest;
use crate::players::entrant::Entrant;
use crate::players::threaded::STACK_BYTES;
use crate::protocol::wait::TICK;

/// A signal to a whole job may reach an engine before it reaches us, and then looks like a crash.
/// So a forfeit counts only if the match is still going this much later.
const FORFEIT_DELAY: Duration = Duration::from_secs(1);

impl<G: Searchable> Plan<G> {
    pub(super) fn run(&self, watcher: &mut dyn Watcher) -> Result<TournamentResult, Error> {
        let mut schedule = Schedule::new(self)?;
        Pool { plan: self, queue: &mut schedule, watcher }.run(0..self.players.len())?;
        Ok(schedule.finish())
    }

    pub(super) fn play(
        &self,
        fixtures: Vec<Fixture<G>>,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<MatchGame>, Error> {
        self.check()?;
        for Fixture { players, round, opening, .. } in &fixtures {
            let is_dealt = *round > 0 && self.pairings().any(|pairing| pairing == *players);
            if !is_dealt || opening.is_mid_move() || opening.outcome().is_some() {
                return Err(setting!("no schedule deals such a fixture for round {round}"));
            }
        }
        let players = BTreeSet::from_iter(fixtures.iter().flat_map(|fixture| fixture.players));
        let mut share =
            Share { count: fixtures.len(), left: fixtures.into_iter(), played: Vec::new() };
        Pool { plan: self, queue: &mut share, watcher }.run(players)?;
        Ok(share.played)
    }
}

/// What a worker tells the caller's thread.
enum Event<G> {
    /// Its number, and the game that it has played unless it was stopped.
    Ended(usize, Box<Result<Option<MatchGame>, Error>>),
    Asks(Box<Request<G>>),
}

impl<G> From<Request<G>> for Event<G> {
    fn from(request: Request<G>) -> Self {
        Self::Asks(Box::new(request))
    }
}

/// Where a pool's games come from, and go to.
trait Queue<G> {
    /// How many games at most are still to be played.
    fn wanted(&self) -> usize;
    /// The players are known to start.
    fn begin(&mut self, _: &mut dyn Watcher) -> Result<(), Error> {
        Ok(())
    }
    fn next(&mut self) -> Result<Option<Fixture<G>>, Error>;
    fn take_back(&mut self, game: MatchGame, watcher: &mut dyn Watcher) -> Result<(), Error>;
}

impl<G: Searchable> Queue<G> for Schedule<G> {
    fn wanted(&self) -> usize {
        self.left()
    }

    fn begin(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        self.open_file().map(|()| self.report(watcher))
    }

    fn next(&mut self) -> Result<Option<Fixture<G>>, Error> {
        self.deal()
    }

    fn take_back(&mut self, game: MatchGame, watcher: &mut dyn Watcher) -> Result<(), Error> {
        self.book(game, watcher)
    }
}

/// Some of a tournament's games, whose schedule is elsewhere.
struct Share<G> {
    count: usize,
    left: std::vec::IntoIter<Fixture<G>>,
    played: Vec<MatchGame>,
}

impl<G> Queue<G> for Share<G> {
    fn wanted(&self) -> usize {
        self.count - self.played.len()
    }

    fn next(&mut self) -> Result<Option<Fixture<G>>, Error> {
        Ok(self.left.next())
    }

    fn take_back(&mut self, game: MatchGame, watcher: &mut dyn Watcher) -> Result<(), Error> {
        watcher.game_ended(&game);
        self.played.push(game);
        Ok(())
    }
}

struct Pool<'a, G: Searchable> {
    plan: &'a Plan<G>,
    queue: &'a mut dyn Queue<G>,
    watcher: &'a mut dyn Watcher,
}

impl<G: Searchable> Pool<'_, G> {
    /// `players` are those that its games need.
    fn run(mut self, players: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        let (plan, stop, (report, events)) = (self.plan, &AtomicBool::new(false), mpsc::channel());
        let (pauses, names, mut tables) = (&Pauses::new(), &plan.names(), HashMap::new());
        if self.queue.wanted() == 0 {
            return Ok(());
        }
        for player in players.into_iter().map(|player| &plan.players[player]) {
            // This also opens the tables that all the workers share.
            player.to_bot(&mut tables)?;
            if !self.try_out(player)? {
                return Ok(());
            }
        }
        let workers = Vec::from_iter((0..plan.boards().min(self.queue.wanted())).map(|_| {
            let (report, mut tables) = (report.clone(), tables.clone());
            let make_bot = Box::new(move |player: usize| match plan.players[player].batched() {
                Some((mcts, _)) => {
                    let (events, simulations) = (report.clone(), mcts.simulations().into());
                    let forest = Forest::default();
                    Ok(Box::new(Batched { player, events, simulations, forest }) as _)
                }
                None => plan.players[player].to_bot(&mut tables),
            });
            Worker { plan, names, make_bot, bots: HashMap::new(), stop, pauses }
        }));
        self.queue.begin(self.watcher)?;
        thread::scope(|scope| {
            // The scope waits for its threads, after an error or a panic too.
            let stop_on_exit = StopOnDrop(stop);
            let (_playing, ended) = mpsc::channel::<()>();
            spawn(scope, move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    pauses.count();
                }
            })?;
            let mut inboxes = Vec::new();
            for (number, mut worker) in workers.into_iter().enumerate() {
                let ((inbox, fixtures), report) = (mpsc::channel(), report.clone());
                let play =
                    move |next| _ = report.send(Event::Ended(number, Box::new(worker.play(&next))));
                spawn(scope, move || fixtures.iter().for_each(play))?;
                inboxes.push(inbox);
            }
            let played = self.play(&inboxes, &events);

            // Games that ended in the meantime are still worth keeping.
            drop((stop_on_exit, inboxes, report));
            played?;
            let mut late = events.iter().filter_map(|event| match event {
                Event::Ended(_, game) => game.ok()?.filter(|game| !game.is_forfeit()),
                Event::Asks(_) => None,
            });
            late.try_for_each(|game| self.queue.take_back(game, self.watcher))
        })
    }

    /// Takes an outside engine through its greeting. Returns false if the watcher stops that.
    fn try_out(&mut self, player: &Entrant<G>) -> Result<bool, Error> {
        let Some(mut engine) = player.outside() else { return Ok(true) };
        let why = match engine.new_game(&G::with_rules(self.plan.rules), &Limits::new(), self) {
            Ok(()) => return Ok(true),
            Err(why) if why == Fault::Stopped || self.watcher.should_stop() => return Ok(false),
            Err(Fault::Crash(why)) => excerpt(&why),
            Err(Fault::Hang(time)) => format!("no answer to its greeting and isready in {time:?}"),
            Err(fault) => fault.to_string(),
        };
        Err(player.unready(why))
    }

    fn play(
        &mut self,
        inboxes: &[Sender<Fixture<G>>],
        events: &Receiver<Event<G>>,
    ) -> Result<(), Error> {
        let (mut idle, mut requests) = (Vec::from_iter(0..inboxes.len()), Vec::new());
        let mut forfeits = VecDeque::<(Instant, MatchGame)>::new();
        while self.queue.wanted() > 0 && !self.watcher.should_stop() {
            if forfeits.front().is_some_and(|(ended, _)| ended.elapsed() >= FORFEIT_DELAY)
                && let Some((_, game)) = forfeits.pop_front()
            {
                self.queue.take_back(game, self.watcher)?;
                continue;
            }
            while let Some(&number) = idle.last() {
                if self.watcher.should_stop() {
                    return Ok(());
                }
                let Some(fixture) = self.queue.next()? else { break };
                let _ = inboxes[number].send(fixture);
                idle.pop();
            }
            // Waiting for every worker makes the batches large, and the same in every run. It also
            // keeps the search from taking the time of a timed opponent.
            if !requests.is_empty() && requests.len() + idle.len() == inboxes.len() {
                match self.serve(std::mem::take(&mut requests)) {
                    Err(mcts::Error::Stopped) => return Ok(()),
                    served => served?,
                }
            }
            match events.recv_timeout(TICK) {
                Ok(Event::Asks(request)) => requests.push(*request),
                Ok(Event::Ended(number, game)) => {
                    idle.push(number);
                    let Some(game) = (*game)? else { continue };
                    match game.is_forfeit() {
                        true => forfeits.push_back((Instant::now(), game)),
                        false => self.queue.take_back(game, self.watcher)?,
                    }
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn serve(&mut self, mut requests: Vec<Request<G>>) -> Result<(), mcts::Error> {
        for (place, player) in self.plan.players.iter().enumerate() {
            let Some(search) = player.batched() else { continue };
            let own = requests.extract_if(.., |request| request.player == place).collect();
            batcher::serve(search, own, || self.watcher.should_stop())?;
        }
        Ok(())
    }
}

/// The monitor of an engine that is being tried out.
impl<G: Searchable> Monitor<G::Move> for Pool<'_, G> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&mut self) -> bool {
        self.watcher.should_stop()
    }
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn spawn<'s>(scope: &'s Scope<'s, '_>, work: impl FnOnce() + Send + 's) -> Result<(), Error> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn_scoped(scope, work).map(drop).map_err(Error::Thread)
}
