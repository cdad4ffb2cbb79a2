use std::time::Duration;

use crate::Report;

/// The caller's side of a running search: its clock, its stop signal, and its ear for progress.
///
/// The methods are called on the thread that called the search, the first two many times a
/// millisecond. The trait will never gain a required method.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use std::time::{Duration, Instant};
/// use trapline_core::jungle::{Game, Move};
/// use trapline_search::{Engine, Limits, Monitor, Report};
///
/// struct UntilDeep(Instant, u32);
///
/// impl Monitor<Move> for UntilDeep {
///     fn elapsed(&self) -> Duration {
///         self.0.elapsed()
///     }
///     fn should_stop(&mut self) -> bool {
///         self.1 >= 5
///     }
///     fn progress(&mut self, report: &Report<Move>) {
///         self.1 = report.depth;
///     }
/// }
///
/// let mut monitor = UntilDeep(Instant::now(), 0);
/// assert_eq!(Engine::new().search_with(&Game::new(), &Limits::new(), &mut monitor)?.depth, 5);
/// # }
/// # Ok::<(), trapline_search::Error>(())
/// ```
pub trait Monitor<M> {
    /// The time since the search began, against which its limits are measured.
    fn elapsed(&self) -> Duration;

    /// Whether to end the search now. It still gives its best move so far.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Hears of each depth that is finished.
    fn progress(&mut self, _report: &Report<M>) {}

    /// Hears a remark for people to read. A server passes it on to its controller.
    fn log(&mut self, _text: &str) {}

    /// The moves to choose among, asked once before the search. If none of them is legal, as by
    /// default, the search chooses among all legal moves.
    fn root_moves(&self) -> &[M] {
        &[]
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use system::{Among, Stopwatch};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod system {
    use std::cell::RefCell;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::{Duration, Instant};

    thread_local! {
        static THREAD_STOP: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
    }

    /// A [`Monitor`](super::Monitor) on the system's clock, which another thread may stop.
    #[derive(Clone, Copy, Debug)]
    pub struct Stopwatch<'a> {
        started: Instant,
        stop: Option<&'a AtomicBool>,
    }

    impl<'a> Stopwatch<'a> {
        /// Starts the clock.
        pub fn start() -> Self {
            Self { started: Instant::now(), stop: None }
        }

        /// Stops the search once the flag is true.
        #[must_use]
        pub const fn with_stop(self, flag: &'a AtomicBool) -> Self {
            Self { stop: Some(flag), ..self }
        }

        /// Makes every stopwatch on this thread stop its search once the flag is true, that of
        /// [`Engine::search`](crate::Engine::search) too. A match stops a bot's searches this way.
        pub fn stop_thread_with(flag: Arc<AtomicBool>) {
            THREAD_STOP.set(Some(flag));
        }
    }

    impl<M> super::Monitor<M> for Stopwatch<'_> {
        fn elapsed(&self) -> Duration {
            self.started.elapsed()
        }

        fn should_stop(&mut self) -> bool {
            let is_set = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
            self.stop.is_some_and(is_set)
                || THREAD_STOP.with_borrow(|flag| flag.as_deref().is_some_and(is_set))
        }
    }

    /// A [`Stopwatch`] that has a search choose among some moves.
    ///
    /// ```
    /// # #[cfg(feature = "jungle")] {
    /// use trapline_core::jungle::Game;
    /// use trapline_search::{Among, Engine, Limits};
    ///
    /// let (played, limits) = (["a1a2".parse()?], Limits::new().with_depth(4));
    /// let found = Engine::new().search_with(&Game::new(), &limits, &mut Among::new(&played))?;
    /// assert_eq!(found.best, played[0]);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Among<'a, M>(&'a [M], Stopwatch<'a>);

    impl<'a, M> Among<'a, M> {
        /// Starts the clock.
        pub fn new(moves: &'a [M]) -> Self {
            Self(moves, Stopwatch::start())
        }
    }

    impl<M> super::Monitor<M> for Among<'_, M> {
        fn elapsed(&self) -> Duration {
            self.1.started.elapsed()
        }

        fn should_stop(&mut self) -> bool {
            super::Monitor::<M>::should_stop(&mut self.1)
        }

        fn root_moves(&self) -> &[M] {
            self.0
        }
    }
}
