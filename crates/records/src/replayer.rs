//! Replays games on several threads, and gives them back in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{thread, vec};

use crate::reader::Body;
use crate::{Error, Record, UncheckedRecord};

/// So many games take long enough to be worth handing to a thread.
const BATCH: usize = 16;
/// The batches that are under way for each thread.
const AHEAD: usize = 4;

type Found = Result<UncheckedRecord, Error>;
type Replayed = Vec<Result<Record, Error>>;

/// A queue that replays the games which are put in it. [`Reader::with_threads`](crate::Reader::with_threads)
/// is the usual way to one. Use it yourself to choose games by their tags first.
///
/// ```
/// use trapline_records::{Reader, Replayer};
///
/// let (mut reader, mut queue) = (Reader::new(&b"1. g3g4 a7a6 *  1. a3a4 *"[..]), Replayer::new(2));
/// while queue.has_room() && let Some(found) = reader.next_unchecked() {
///     queue.push(found);
/// }
/// assert_eq!(queue.pop().ok_or("no game")??.game.ply(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Replayer {
    threads: usize,
    /// From the newest games to the oldest. The lock only makes the type `Sync`.
    filling: Vec<Found>,
    under_way: VecDeque<Mutex<Receiver<Answer>>>,
    done: vec::IntoIter<Result<Record, Error>>,
    helpers: Option<Helpers>,
}

/// They end when this is dropped.
#[derive(Debug)]
struct Helpers {
    sender: Sender<Job>,
    jobs: Arc<Mutex<Receiver<Job>>>,
}

#[derive(Debug)]
struct Job(Vec<Found>, SyncSender<Answer>);

/// The games' texts go back too. A thread that frees what another allocated slows both.
type Answer = (Replayed, Vec<Body>);

impl Replayer {
    /// The most threads that it will use.
    pub const MAX_THREADS: usize = 256;

    /// Uses so many threads, the caller's among them, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub fn new(threads: usize) -> Self {
        let (filling, under_way, done, helpers) = Default::default();
        Self { threads: threads.clamp(1, Self::MAX_THREADS), filling, under_way, done, helpers }
    }

    /// Whether more games should be added before the next is taken. One thread never reads ahead.
    pub fn has_room(&self) -> bool {
        match self.threads {
            1 => self.filling.is_empty(),
            threads => self.under_way.len() < AHEAD * threads,
        }
    }

    /// Adds a game, or an error that keeps its place among them.
    pub fn push(&mut self, found: Result<UncheckedRecord, Error>) {
        self.filling.push(found);
        if self.filling.len() == BATCH {
            let (sender, receiver) = mpsc::sync_channel(1);
            let helpers = self.helpers.get_or_insert_with(|| Helpers::start(self.threads - 1));
            let _ = helpers.sender.send(Job(std::mem::take(&mut self.filling), sender));
            self.under_way.push_back(Mutex::new(receiver));
        }
    }

    /// The oldest game, as [`UncheckedRecord::replay`] gives it. `None` if the queue is empty.
    pub fn pop(&mut self) -> Option<Result<Record, Error>> {
        if self.done.len() == 0 {
            self.done = match self.under_way.pop_front().zip(self.helpers.as_ref()) {
                Some((oldest, helpers)) => {
                    helpers.wait_for(&oldest.into_inner().unwrap_or_else(PoisonError::into_inner))
                }
                None => replay(self.filling.drain(..)),
            }
            .into_iter();
        }
        self.done.next()
    }
}

impl Helpers {
    /// A thread that the system refuses leaves its share to the others.
    fn start(count: usize) -> Self {
        let (sender, jobs) = mpsc::channel();
        let jobs = Arc::new(Mutex::new(jobs));
        for jobs in std::iter::repeat_n(Arc::clone(&jobs), count) {
            let next = move || jobs.lock().ok()?.recv().ok();
            let _ = thread::Builder::new().spawn(|| std::iter::from_fn(next).for_each(Job::run));
        }
        Self { sender, jobs }
    }

    /// Meanwhile the caller does the jobs that no helper has begun.
    fn wait_for(&self, oldest: &Receiver<Answer>) -> Replayed {
        loop {
            if let Ok((records, _)) = oldest.try_recv() {
                return records;
            }
            let job = self.jobs.try_lock().ok().and_then(|jobs| jobs.try_recv().ok());
            match job {
                Some(job) => job.run(),
                None => return oldest.recv().expect("a job ends with its answer").0,
            }
        }
    }
}

impl Job {
    fn run(self) {
        let Self(mut games, sender) = self;
        let texts = games.iter_mut().flatten().map(UncheckedRecord::renew_body).collect();
        let _ = sender.send((replay(games.into_iter()), texts));
    }
}

fn replay(games: impl Iterator<Item = Found>) -> Replayed {
    games.map(|found| found?.replay()).collect()
}
