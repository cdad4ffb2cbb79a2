//! One search, from its limits to its report, for either game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use trapline_core::jungle::Endgames;

use crate::budget::Budget;
use crate::claims::Claims;
use crate::context::{Context, Shared};
use crate::deepening::{Candidate, Findings};
use crate::history::History;
use crate::random::Random;
use crate::table::Table;
use crate::technique::Technique;
use crate::{Error, Level, Limits, Line, MAX_EVALUATION, Monitor, Report, level};

/// What an engine lends to one search.
#[allow(unreachable_pub, missing_debug_implementations, reason = "it seals `Searchable`")]
pub struct Job<'a, M> {
    pub(crate) limits: Limits,
    pub(crate) table: &'a mut Table,
    /// The caller's thread's history, and those of the others.
    pub(crate) history: &'a mut History,
    pub(crate) helpers: &'a mut [History],
    pub(crate) endgames: Option<&'a dyn Endgames>,
    pub(crate) disabled: &'a [Technique],
    pub(crate) random: Random,
    pub(crate) monitor: &'a mut dyn Monitor<M>,
}

impl<M: Copy + Send> Job<'_, M> {
    /// Keeps the candidates that the monitor asks for, as it writes them. `result` gives the position
    /// after a move, or `None` if it is illegal, since one move may be written in several ways.
    pub(crate) fn narrow<P: PartialEq>(
        &self,
        candidates: &mut Vec<Candidate<M>>,
        result: impl Fn(M) -> Option<P>,
    ) {
        let asked = self.monitor.root_moves().iter();
        let wanted = Vec::from_iter(asked.filter_map(|&first| Some((first, result(first)?))));
        let as_asked = |candidate: &Candidate<M>| {
            let after = result(candidate.first)?;
            let &(first, _) = wanted.iter().find(|(_, position)| *position == after)?;
            Some(Candidate { first, ..*candidate })
        };
        if !wanted.is_empty() && candidates.iter().any(|it| as_asked(it).is_some()) {
            *candidates = candidates.iter().filter_map(as_asked).collect();
        }
    }

    /// A test of whether the search has been stopped, or half of its time has gone.
    pub(crate) fn is_half_spent(&mut self) -> impl FnMut() -> bool {
        let deadline = Budget::new(&level::resolve(self.limits, 1)).deadline;
        move || self.monitor.should_stop() || self.monitor.elapsed() >= deadline / 2
    }

    /// The report of a move that was chosen without a search. It claims no loss, since another move
    /// may be better.
    pub(crate) fn unsearched(self, chosen: M, score: i32) -> Report<M> {
        let score = score.max(-MAX_EVALUATION);
        Report::new(vec![Line::new(score, vec![chosen])], 0, 0, self.monitor.elapsed())
    }

    /// Runs `work` on each thread, and chooses a move as the level would. At most one in
    /// `nodes_per_entry` of its nodes comes into the table.
    pub(crate) fn run(
        mut self,
        normal_depth: u32,
        nodes_per_entry: u64,
        work: impl Fn(Context<'_, M>, &Limits) -> Findings<M> + Sync,
    ) -> Result<Report<M>, Error> {
        let limits = level::resolve(self.limits, normal_depth);
        let is_normal = limits.level() == Some(Level::Normal);
        let budget = Budget::new(&limits);
        let likely_nodes = budget.likely_nodes.saturating_mul(self.helpers.len() as u64 + 1);
        self.table.start_search(likely_nodes / nodes_per_entry);
        let shared = Shared {
            table: self.table,
            budget,
            claims: Claims::new(self.helpers.len()),
            disabled: self.disabled,
            stop: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        };
        let helpers = if is_normal { &mut [] } else { self.helpers };
        let Findings { mut lines, depth } = with_helpers(
            helpers,
            &shared.stop,
            |history| work(Context::new(&shared, history, None), &limits),
            || work(Context::new(&shared, self.history, Some(&mut *self.monitor)), &limits),
        )?;
        if is_normal {
            let chosen = level::choose_as_normal(&lines, &mut self.random);
            lines[..=chosen].rotate_right(1);
            lines.truncate(self.limits.multipv());
        }
        Ok(Report::new(lines, depth, shared.nodes.load(Relaxed), self.monitor.elapsed()))
    }
}

/// Keeps the moves that pass a test, if any does.
pub(crate) fn prefer<M: Copy>(candidates: &mut Vec<Candidate<M>>, passes: impl Fn(M) -> bool) {
    if candidates.iter().any(|candidate| passes(candidate.first)) {
        candidates.retain(|candidate| passes(candidate.first));
    }
}

/// Searches the same position on each thread. They help each other through the table and their
/// claims. The one that gets deepest is believed, and of two that are cut off in the same depth, the
/// one that has found more there.
fn with_helpers<M: Send>(
    helpers: &mut [History],
    stop: &AtomicBool,
    help: impl Fn(&mut History) -> Findings<M> + Sync,
    lead: impl FnOnce() -> Findings<M>,
) -> Result<Findings<M>, Error> {
    /// Stops the helpers however the leader ends, since a caller's monitor may panic.
    struct StopOnDrop<'a>(&'a AtomicBool);

    impl Drop for StopOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    if !cfg!(feature = "threads") || helpers.is_empty() {
        return Ok(lead());
    }
    std::thread::scope(|scope| {
        let stopper = StopOnDrop(stop);
        let spawn = |history| std::thread::Builder::new().spawn_scoped(scope, || help(history));
        let threads: Result<Vec<_>, _> = helpers.iter_mut().map(spawn).collect();
        let threads = threads.map_err(|why| Error::Spawn(why.to_string()))?;
        let mut best = lead();
        drop(stopper);
        for thread in threads {
            let found = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let [new, old] = [&found, &best].map(|it| (it.depth, it.lines[0].score));
            if new > old && best.lines[0].win_in.is_none() {
                best = found;
            }
        }
        Ok(best)
    })
}
