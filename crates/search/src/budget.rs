//! Turns limits into the time and nodes that one search may spend.

use std::time::Duration;

use crate::{Limits, TimeLeft};

/// A clock for the whole game is spread over this many moves.
const HORIZON: u32 = 25;
/// This much of a clock is kept for the move to travel.
const LAG: Duration = Duration::from_millis(20);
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
        let share = limits.clock().map(share_of);
        let deadlines = [limits.time(), share.map(|(_, most)| most)];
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
            // A depth takes about as long as all those before it.
            last_start: share.map(|(usual, _)| usual / 3 * 2),
        }
    }
}

/// The usual time for a move, and the most.
fn share_of(clock: TimeLeft) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(LAG);
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
    let usual = (usable / moves).saturating_add(clock.increment);
    let most = usual.saturating_mul(3).min(usable / 4 * 3);
    (usual.min(most), most)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Budget, Duration, Limits, TimeLeft};

    fn duration() -> impl Strategy<Value = Duration> {
        prop_oneof![Just(Duration::MAX), (0..100_000_u64).prop_map(Duration::from_millis)]
    }

    proptest! {
        #[test]
        fn a_clock_is_never_spent_whole(left in duration(), added in duration(), moves in 0..60_u32) {
            let clock = TimeLeft::new(left).with_increment(added).with_moves_to_go(moves);
            let budget = Budget::new(&Limits::new().with_clock(clock));
            prop_assert!(budget.deadline <= left / 4 * 3);
            prop_assert!(budget.last_start.unwrap() <= budget.deadline);
        }
    }
}
