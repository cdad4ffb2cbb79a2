//! A user's bot on a thread of its own, which is left behind if it hangs.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use trapline_core::Playable;
use trapline_search::{Bot, Fault, Limits, Monitor, Report, Stopwatch};

use crate::protocol::wait::Wait;

/// A player's thread gets the stack of a main thread: it may run an interpreter or a deep search.
pub(crate) const STACK_BYTES: usize = 8 << 20;
/// Making a bot may load a network.
const START_TIMEOUT: Duration = Duration::from_secs(60);

/// Makes a bot from a game's seed.
pub(crate) type Maker<G> = Arc<dyn Fn(u64) -> Box<dyn Bot<G>> + Send + Sync>;

/// Each game gets a new bot and a new thread. `think` must be given the game of `new_game`.
pub(crate) struct Threaded<G: Playable> {
    pub(super) make: Maker<G>,
    pub(super) timeout: Option<Duration>,
    pub(super) link: Option<Link<G::Move>>,
}

/// Dropping this stops the bot, and ends its thread once the bot returns.
pub(super) struct Link<M> {
    /// The thread has its own copy of the game, and hears only of the new moves.
    questions: Sender<(Vec<M>, Limits)>,
    told: usize,
    /// A bot that is ready for a new game answers `None`.
    answers: Receiver<Result<Option<Report<M>>, Fault>>,
    stop: Arc<AtomicBool>,
}

impl<M> Link<M> {
    fn answer(
        &self,
        wait: &Wait,
        monitor: &mut dyn Monitor<M>,
    ) -> Result<Option<Report<M>>, Fault> {
        while !monitor.should_stop() {
            if let Ok(answer) = wait.poll(&self.answers)? {
                return answer;
            }
        }
        Err(Fault::Stopped)
    }
}

impl<M> Drop for Link<M> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl<G: Playable> Bot<G> for Threaded<G> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        Ok(self.think(game, &Limits::new(), &mut Stopwatch::start())?.best)
    }

    fn new_game(
        &mut self,
        opening: &G,
        &limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Fault> {
        let ((questions, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let link = Link { questions, told: opening.moves().len(), answers, stop: Arc::default() };
        let (make, mut game, stop) = (self.make.clone(), opening.clone(), link.stop.clone());
        let serve = move || {
            Stopwatch::stop_thread_with(stop);
            let played = panic::catch_unwind(AssertUnwindSafe(|| {
                let mut bot = make(limits.seed());
                bot.new_game(&game, &limits, &mut Stopwatch::start())?;
                let _ = answer.send(Ok(None));
                for (news, limits) in asked {
                    news.into_iter().try_for_each(|played| game.push(played))?;
                    let _ =
                        answer.send(bot.think(&game, &limits, &mut Stopwatch::start()).map(Some));
                }
                Ok(None)
            }));
            let _ = answer.send(played.unwrap_or_else(|why| Err(Fault::panicked(&*why))));
        };
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve);
        started.map_err(|why| Fault::System(format!("cannot start a thread: {why}")))?;
        self.link = None;
        link.answer(&Wait::new(self.timeout.unwrap_or_default().max(START_TIMEOUT)), monitor)?;
        self.link = Some(link);
        Ok(())
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let wait = Wait::for_move(limits, self.timeout);
        let mut link = self.link.take().ok_or(Fault::Stopped)?;
        let _ = link.questions.send((game.moves()[link.told..].to_vec(), *limits));
        link.told = game.moves().len();
        let report = link.answer(&wait, monitor)?.ok_or(Fault::Stopped)?;
        self.link = Some(link);
        Ok(report)
    }
}
