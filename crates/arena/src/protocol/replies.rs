//! Chooses among given moves with an engine that cannot be told them: AEI has no word for that, and
//! many UCI engines ignore theirs.

use std::cmp::Reverse;
use std::time::Duration;

use trapline_core::{Playable, Verdict};
use trapline_search::{Bot, Fault, Limits, Line, Monitor, Report};

/// Scores each of the legal moves by a search of the position after it. They share the time and
/// the nodes. A move takes `move_depth` of the depth.
pub(super) fn search<G: Playable>(
    bot: &mut dyn Bot<G>,
    game: &G,
    moves: &[G::Move],
    (limits, move_depth): (&Limits, u32),
    monitor: &mut dyn Monitor<G::Move>,
) -> Result<Report<G::Move>, Fault> {
    let (mut share, count) = (Limits::new(), moves.len() as u32);
    share = limits.time_to_think().map_or(share, |time| share.with_time(time / count));
    share = limits.nodes().map_or(share, |nodes| share.with_nodes(nodes.div_ceil(count.into())));
    let rest = limits.depth().map(|depth| depth.saturating_sub(move_depth).max(move_depth));
    share = rest.map_or(share, |depth| share.with_depth(depth));
    if share == Limits::new() && count > 1 {
        return Err(Fault::Crash("it needs a limit to choose among several given moves".into()));
    }
    let (mut lines, mut depths, mut nodes) = (Vec::new(), Vec::new(), 0);
    for &first in moves {
        let mut after = game.clone();
        after.push(first)?;
        lines.push(match after.verdict() {
            Some(Verdict::Draw) => Line::new(0, vec![first]),
            Some(Verdict::Win(winner)) => {
                Line::forced(if winner == game.player() { 1 } else { -1 }, vec![first])
            }
            None => {
                let mut relay = Reply { monitor, first, move_depth, is_alone: count == 1 };
                let reply = bot.think(&after, &share, &mut relay)?;
                let found = relay.report(&reply).ok_or_else(|| {
                    Fault::Crash("it gives no scores, so it cannot choose among given moves".into())
                })?;
                depths.push(found.depth);
                nodes += found.nodes;
                Line::new(found.score, found.lines[0].pv.clone())
            }
        });
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines.truncate(limits.multipv());
    Ok(Report::new(lines, depths.into_iter().min().unwrap_or(0), nodes, monitor.elapsed()))
}

/// The caller's monitor, for the search after one of its moves.
struct Reply<'a, M> {
    monitor: &'a mut dyn Monitor<M>,
    first: M,
    move_depth: u32,
    /// The progress of one move among several says nothing of which is best.
    is_alone: bool,
}

impl<M: Copy> Reply<'_, M> {
    fn report(&self, reply: &Report<M>) -> Option<Report<M>> {
        let line = reply.lines.first()?.clone().after(self.first);
        let depth = reply.depth.saturating_add(self.move_depth);
        Some(Report::new(vec![line], depth, reply.nodes, reply.elapsed))
    }
}

impl<M: Copy> Monitor<M> for Reply<'_, M> {
    fn elapsed(&self) -> Duration {
        self.monitor.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }

    fn progress(&mut self, reply: &Report<M>) {
        if let Some(report) = self.report(reply).filter(|_| self.is_alone) {
            self.monitor.progress(&report);
        }
    }
}
