//! Counting the leaves of the move tree, on threads and with a way to stop.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use sealed::Tree;

/// Work is split until each thread has about this many subtrees, so that all end together.
const SUBTREES_PER_THREAD: usize = 256;

mod sealed {
    use alloc::vec::Vec;

    pub trait Tree: Copy + Send + Sync {
        type Move: Copy;
        /// A position, with what the rules remember of the way to it.
        type Node: Copy + Send + Sync;

        /// The greatest depth that takes only milliseconds to count.
        const BRIEF_DEPTH: u8;

        fn root(&self) -> Result<Self::Node, super::PerftError>;
        /// The legal moves, with draws and repetition ignored.
        fn branches(node: &Self::Node) -> Vec<Self::Move>;
        fn child(node: &Self::Node, branch: Self::Move) -> Self::Node;
        fn leaves(node: &Self::Node, depth: u8) -> u64;
    }
}

/// A position that [`Perft`] can count from: that of either game.
pub trait MoveTree: Tree {}

impl<T: Tree> MoveTree for T {}

/// Why a perft gave no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The position is in Arimaa's setup phase.
    #[error(
        "perft counts turns, not setups: start from a position in which both sides have set up"
    )]
    InSetup,
    /// The function given to [`Perft::with_stop`] said so.
    #[error("perft was stopped")]
    Stopped,
}

/// The result of a [`Perft`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PerftCounts<M> {
    /// The number of move sequences of the full depth.
    pub total: u64,
    /// Each first move with its share of the total. It is empty at depth 0.
    pub by_move: Vec<(M, u64)>,
}

/// Counts the move sequences of a given length, like `Position::perft` but with options.
///
/// A line ends at a win; draws and repetition are ignored. No count is cached.
///
/// ```
/// use trapline_core::{Perft, jungle::Position};
///
/// let counts = Perft::new(3).run(&Position::new())?;
/// assert_eq!((counts.total, counts.by_move.len()), (12_240, 24));
/// # Ok::<(), trapline_core::PerftError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Perft<'a> {
    depth: u8,
    threads: usize,
    should_stop: &'a (dyn Fn() -> bool + Sync),
}

/// A part of the count, and which first move it belongs to.
#[derive(Clone, Copy)]
struct Subtree<T> {
    first: usize,
    position: T,
    depth: u8,
}

impl<'a> Perft<'a> {
    /// The most threads that a count will use.
    pub const MAX_THREADS: usize = 1024;

    /// A count to this depth on the calling thread.
    pub const fn new(depth: u8) -> Self {
        Self { depth, threads: 1, should_stop: &|| false }
    }

    /// Uses this many threads, the caller's included, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    #[cfg(feature = "std")]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Has each thread ask `should_stop` at least every few milliseconds. Once it says yes, it
    /// should keep saying so.
    pub const fn with_stop(self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { should_stop, ..self }
    }

    /// Counts from a position.
    ///
    /// # Errors
    ///
    /// An Arimaa side is to set up, or the count was [stopped](Self::with_stop).
    pub fn run<T: MoveTree>(&self, root: &T) -> Result<PerftCounts<T::Move>, PerftError> {
        let root = root.root()?;
        let Some(depth) = self.depth.checked_sub(1) else {
            return Ok(PerftCounts { total: 1, by_move: Vec::new() });
        };
        // A last move is a leaf, and needs no subtree.
        let share = |branch| (branch, u64::from(depth == 0));
        let mut by_move: Vec<_> = T::branches(&root).into_iter().map(share).collect();
        let mut subtrees: VecDeque<_> = (by_move.iter().enumerate().filter(|_| depth > 0))
            .map(|(first, &(branch, _))| Subtree {
                first,
                position: T::child(&root, branch),
                depth,
            })
            .collect();
        // The largest subtrees are at the front, to be split first and counted first.
        while subtrees.len() < self.threads * SUBTREES_PER_THREAD
            && let Some(&Subtree { first, position, depth }) = subtrees.front()
            && depth > T::BRIEF_DEPTH
        {
            subtrees.pop_front();
            let part =
                |branch| Subtree { first, position: T::child(&position, branch), depth: depth - 1 };
            subtrees.extend(T::branches(&position).into_iter().map(part));
        }

        let next = AtomicUsize::new(0);
        let work = || {
            let mut counts = Vec::new();
            while let Some(Subtree { first, position, depth }) = subtrees.get(take(&next)) {
                counts.push((*first, self.count::<T>(position, *depth)?));
            }
            Ok(counts)
        };
        for share in on_threads(self.threads.min(subtrees.len()), work) {
            for (index, count) in share? {
                by_move[index].1 += count;
            }
        }
        Ok(PerftCounts { total: by_move.iter().map(|(_, count)| count).sum(), by_move })
    }

    fn count<T: Tree>(&self, position: &T::Node, depth: u8) -> Result<u64, PerftError> {
        if (self.should_stop)() {
            Err(PerftError::Stopped)
        } else if depth <= T::BRIEF_DEPTH {
            Ok(T::leaves(position, depth))
        } else {
            let count = |branch| self.count::<T>(&T::child(position, branch), depth - 1);
            T::branches(position).into_iter().map(count).sum()
        }
    }
}

impl fmt::Debug for Perft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, threads, .. } = self;
        f.debug_struct("Perft")
            .field("depth", depth)
            .field("threads", threads)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "std")]
fn take(next: &AtomicUsize) -> usize {
    next.fetch_add(1, Ordering::Relaxed)
}

/// There is one thread, and some bare-metal targets have no atomic addition.
#[cfg(not(feature = "std"))]
fn take(next: &AtomicUsize) -> usize {
    let index = next.load(Ordering::Relaxed);
    next.store(index + 1, Ordering::Relaxed);
    index
}

#[cfg(feature = "std")]
fn on_threads<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        // A thread that the system refuses leaves its share to the others.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = alloc::vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(not(feature = "std"))]
fn on_threads<R>(_threads: usize, work: impl Fn() -> R) -> Vec<R> {
    alloc::vec![work()]
}
