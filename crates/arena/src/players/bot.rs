//! A player of the user's own.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use trapline_core::Playable;

use crate::players::seat::{Choice, Halt, STACK_BYTES, Seat, Stop, Wait};
use crate::runner::clocks::Running;
use crate::{Bot, Fault};

/// Makes a bot from a game's seed.
pub(crate) type Maker<G> = Arc<dyn Fn(u64) -> Box<dyn Bot<G>> + Send + Sync>;

pub(crate) struct BotSeat<G: Playable> {
    make: Maker<G>,
    timeout: Duration,
    thread: Option<Link<G>>,
}

/// Dropping this ends the bot's thread, once the bot returns.
struct Link<G: Playable> {
    questions: Sender<G>,
    answers: Receiver<Result<G::Move, Fault>>,
}

impl<G: Playable> BotSeat<G> {
    pub(crate) fn new(make: Maker<G>, timeout: Duration) -> Self {
        Self { make, timeout, thread: None }
    }
}

impl<G: Playable> Seat<G> for BotSeat<G> {
    fn begin(&mut self, _: &G, seed: u64, _: &Stop) -> Result<(), Halt> {
        let ((questions, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let make = Arc::clone(&self.make);
        let serve = move || {
            let mut bot = None;
            for game in asked {
                let choose = || bot.get_or_insert_with(|| make(seed)).choose(&game);
                let chosen = panic::catch_unwind(AssertUnwindSafe(choose));
                let _ = answer.send(chosen.unwrap_or_else(|why| Err(Fault::panicked(&*why))));
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map_err(Fault::from)?;
        self.thread = Some(Link { questions, answers });
        Ok(())
    }

    fn choose(
        &mut self,
        game: &G,
        _: Option<Running<'_>>,
        stop: &Stop,
    ) -> Result<Choice<G::Move>, Halt> {
        let gone = || Fault::Crash("its thread ended".to_owned());
        let link = self.thread.as_ref().ok_or_else(gone)?;
        let wait = Wait::new(self.timeout, stop);
        link.questions.send(game.clone()).map_err(|_| gone())?;
        loop {
            match wait.poll(&link.answers)? {
                Ok(answer) => return Ok(Choice { chosen: answer?, nodes: 0 }),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(gone().into()),
            }
        }
    }

    fn end(&mut self) {
        self.thread = None;
    }
}
