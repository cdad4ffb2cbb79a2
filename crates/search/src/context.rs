//! What one thread has while it searches, and how it learns to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::budget::Budget;
use crate::claims::Claims;
use crate::history::History;
use crate::table::Table;
use crate::technique::Technique;
use crate::{Line, Monitor, Report};

/// The clock is read, and the other threads heard from, after this many nodes.
const NODES_PER_POLL: u64 = 512;

/// What all threads of a search share.
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a Table,
    pub(crate) budget: Budget,
    #[cfg_attr(
        not(feature = "arimaa"),
        allow(dead_code, reason = "Jungle's threads claim nothing")
    )]
    pub(crate) claims: Claims,
    pub(crate) disabled: &'a [Technique],
    pub(crate) stop: AtomicBool,
    pub(crate) nodes: AtomicU64,
}

pub(crate) struct Context<'a, M> {
    pub(crate) table: &'a Table,
    pub(crate) history: &'a mut History,
    shared: &'a Shared<'a>,
    /// Only the caller's thread has it.
    monitor: Option<&'a mut dyn Monitor<M>>,
    /// The nodes that have not been added to the shared count, and how many there may be.
    uncounted: u64,
    allowance: u64,
    stopped: bool,
}

impl<'a, M: Copy> Context<'a, M> {
    pub(crate) fn new(
        shared: &'a Shared<'a>,
        history: &'a mut History,
        monitor: Option<&'a mut dyn Monitor<M>>,
    ) -> Self {
        let table = shared.table;
        Self { table, history, shared, monitor, uncounted: 0, allowance: 0, stopped: false }
    }

    /// Counts a node, unless the search must stop.
    #[inline]
    pub(crate) fn may_visit(&mut self) -> bool {
        if self.uncounted >= self.allowance && self.poll() {
            return false;
        }
        self.uncounted += 1;
        true
    }

    /// Counts work that cannot be cut short as so many nodes, or as many as are left.
    pub(crate) fn spend(&mut self, nodes: u64) {
        self.uncounted = nodes.min(self.nodes_left());
    }

    /// How many more nodes the limits allow.
    pub(crate) fn nodes_left(&mut self) -> u64 {
        self.shared.budget.nodes.saturating_sub(self.count())
    }

    /// A generous guess at the nodes that this thread will visit.
    #[cfg(feature = "arimaa")]
    pub(crate) const fn likely_nodes(&self) -> u64 {
        self.shared.budget.likely_nodes
    }

    #[cfg(feature = "arimaa")]
    pub(crate) const fn claims(&self) -> &'a Claims {
        &self.shared.claims
    }

    /// Stops every thread.
    pub(crate) fn abort(&mut self) {
        self.shared.stop.store(true, Relaxed);
        self.poll();
    }

    /// Whether a node has been refused. Scores that are returned after that mean nothing.
    #[inline]
    pub(crate) const fn is_stopped(&self) -> bool {
        self.stopped
    }

    #[inline]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        !cfg!(feature = "training") || !self.shared.disabled.contains(&technique)
    }

    /// Whether the search must stop.
    #[cold]
    pub(crate) fn poll(&mut self) -> bool {
        let nodes = self.count();
        let left = self.shared.budget.nodes.saturating_sub(nodes);
        let deadline = self.shared.budget.deadline;
        self.stopped = self.stopped
            || left == 0
            || self.shared.stop.load(Relaxed)
            || (self.monitor.as_mut())
                .is_some_and(|monitor| monitor.should_stop() || monitor.elapsed() >= deadline);
        if self.stopped {
            self.shared.stop.store(true, Relaxed);
        }
        // The first nodes can be slow, while the system supplies the table's pages.
        let period = (nodes / 4 + 1).min(NODES_PER_POLL);
        self.allowance = if self.stopped { 0 } else { left.min(period) };
        self.stopped
    }

    /// Whether a clock is better saved than spent on another depth.
    pub(crate) fn should_save_time(&self, is_forced: bool) -> bool {
        let last_start = self.shared.budget.last_start.zip(self.monitor.as_ref());
        last_start.is_some_and(|(time, monitor)| is_forced || monitor.elapsed() >= time)
    }

    pub(crate) fn announce(&mut self, lines: &[Line<M>], depth: u32) {
        let nodes = self.count();
        if let Some(monitor) = &mut self.monitor {
            let elapsed = monitor.elapsed();
            monitor.progress(&Report::new(lines.to_vec(), depth, nodes, elapsed));
        }
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub(crate) fn count(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.uncounted);
        self.allowance = 0;
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }
}
