//! Turns limits into the time and nodes that one search may spend.

use std::time::Duration;

use crate::Limits;

/// For guessing at the size of a search, which about doubles with each depth.
const NODES_PER_MICROSECOND: u128 = 8;
const NODES_AT_DEPTH_ZERO: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) nodes: u64,
    /// A generous guess at the nodes that one thread will visit.
    pub(crate) likely_nodes: u64,
    /// When the search is cut off.
    pub(crate) deadline: Duration,
    /// On a clock, when it is too late to start on another depth.
    pub(crate) last_start: Option<Duration>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        let share = limits.clock().map(|clock| clock.allot());
        let deadlines = [limits.time(), share.map(|share| share.most)];
        let deadline = deadlines.into_iter().flatten().min().unwrap_or(Duration::MAX);
        let nodes = limits.nodes().unwrap_or(u64::MAX);
        let in_time =
            u64::try_from(deadline.as_micros() * NODES_PER_MICROSECOND).unwrap_or(u64::MAX);
        let to_depth =
            limits.depth().map_or(u64::MAX, |depth| NODES_AT_DEPTH_ZERO << depth.min(32));
        Self {
            nodes,
            likely_nodes: nodes.min(in_time).min(to_depth),
            deadline,
            last_start: share.map(|share| share.enough),
        }
    }
}
