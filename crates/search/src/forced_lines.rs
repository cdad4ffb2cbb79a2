//! Carries the line of a forced result on to the game's last move.
//!
//! A search proves the last few moves of a win without playing them, so its line stops short. Small
//! searches from the end of that line find the rest. They have a table of their own and their nodes
//! are not counted, so they change nothing else that the engine finds.

use std::collections::HashMap;
use std::time::Duration;

use trapline_core::{Player, Verdict};

use crate::budget::Budget;
use crate::history::History;
use crate::job::Job;
use crate::random::Random;
use crate::table::Table;
use crate::{Evaluate, Limits, Line, Monitor, Report, Searchable, level, score};

const TABLE_MB: usize = 4;
/// Each small search may visit this many more nodes than the search that found the result.
const SPARE_NODES: u64 = 200_000;
/// It is neither stopped nor timed until it has asked this often, which is some 20,000 nodes.
const FREE_POLLS: u32 = 64;
/// So many lines are begun even after a stop. An Arimaa search may be asked for thousands.
const FREE_LINES: usize = 4;

/// A caller's monitor, which hears of whole lines.
pub(crate) struct ForcedLines<'a, G: Searchable, E> {
    game: &'a G,
    evaluator: &'a E,
    monitor: &'a mut dyn Monitor<G::Move>,
    deadline: Duration,
    /// A search on a clock needs only its move, and has no time to spare.
    is_on_clock: bool,
    /// It is made when it is first needed.
    memory: Option<(Table, History)>,
    /// Each depth tends to find the same lines.
    completed: HashMap<Line<G::Move>, Vec<G::Move>>,
}

impl<'a, G: Searchable, E: Evaluate<G::Position>> ForcedLines<'a, G, E> {
    pub(crate) fn new(
        game: &'a G,
        evaluator: &'a E,
        limits: Limits,
        monitor: &'a mut dyn Monitor<G::Move>,
    ) -> Self {
        let deadline = Budget::new(&level::resolve(limits, 1)).deadline;
        let (is_on_clock, (memory, completed)) = (limits.clock().is_some(), Default::default());
        Self { game, evaluator, monitor, deadline, is_on_clock, memory, completed }
    }

    pub(crate) fn complete(&mut self, mut report: Report<G::Move>) -> Report<G::Move> {
        if self.is_on_clock {
            return report;
        }
        for (line, place) in report.lines.iter_mut().filter(|it| it.win_in.is_some()).zip(0..) {
            let key = line.clone();
            let whole = self.completed.remove(&key).or_else(|| {
                if place >= FREE_LINES && is_over(self.monitor, self.deadline) {
                    return None;
                }
                // The search's own line is the likeliest way, but only its first move is proved.
                let mut starts = (1..=line.pv.len()).rev().step_by((line.pv.len() - 1).max(1));
                starts.find_map(|known| self.play_out(line, known, report.nodes + SPARE_NODES))
            });
            line.pv = whole.unwrap_or_else(|| key.pv.clone());
            self.completed.insert(key, line.pv.clone());
        }
        report
    }

    /// The first `known` moves of the line, and a way from there to the end that its score claims.
    fn play_out(&mut self, line: &Line<G::Move>, known: usize, nodes: u64) -> Option<Vec<G::Move>> {
        let (mut game, start) = (self.game.clone(), self.game.moves().len());
        let winner = if line.score > 0 { game.player() } else { game.player().opponent() };
        let end = start + score::plies_to_end(line.score) as usize;
        line.pv[..known].iter().try_for_each(|&chosen| game.push(chosen)).ok()?;
        while game.verdict().is_none() {
            let plies = end.checked_sub(game.moves().len()).filter(|&plies| plies > 0)?;
            let next = self.next_move(&game, winner, plies as i32, nodes)?;
            game.push(next).ok()?;
        }
        let is_won = game.verdict() == Some(Verdict::Win(winner)) && game.moves().len() <= end;
        is_won.then(|| game.moves()[start..].to_vec())
    }

    /// A move that wins within `plies`, or the loser's most stubborn one.
    fn next_move(&mut self, game: &G, winner: Player, plies: i32, nodes: u64) -> Option<G::Move> {
        if self.memory.is_none() {
            self.memory = Some((Table::new(TABLE_MB)?, History::new()));
        }
        let (table, history) = self.memory.as_mut()?;
        let (caller, deadline) = (&mut *self.monitor, self.deadline);
        let mut monitor = UntilProved { caller, deadline, polls: 0, plies, is_proved: false };
        let job = Job {
            limits: Limits::new().with_nodes(nodes),
            table,
            history,
            helpers: &mut [],
            endgames: None,
            disabled: &[],
            random: Random::new(&[]),
            monitor: &mut monitor,
        };
        let found = game.run_search(self.evaluator, job).ok()?;
        (game.player() != winner || found.score >= score::win_at(plies as usize))
            .then_some(found.best)
    }
}

impl<G: Searchable, E: Evaluate<G::Position>> Monitor<G::Move> for ForcedLines<'_, G, E> {
    fn elapsed(&self) -> Duration {
        self.monitor.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }

    fn progress(&mut self, report: &Report<G::Move>) {
        let report = self.complete(report.clone());
        self.monitor.progress(&report);
    }

    fn log(&mut self, text: &str) {
        self.monitor.log(text);
    }

    fn root_moves(&self) -> &[G::Move] {
        self.monitor.root_moves()
    }
}

fn is_over<M>(monitor: &mut dyn Monitor<M>, deadline: Duration) -> bool {
    monitor.should_stop() || monitor.elapsed() >= deadline
}

/// Ends a small search once it knows that the game ends within `plies`.
struct UntilProved<'a, M> {
    caller: &'a mut dyn Monitor<M>,
    deadline: Duration,
    polls: u32,
    plies: i32,
    is_proved: bool,
}

impl<M> Monitor<M> for UntilProved<'_, M> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&mut self) -> bool {
        self.polls = self.polls.saturating_add(1);
        self.is_proved || self.polls > FREE_POLLS && is_over(self.caller, self.deadline)
    }

    fn progress(&mut self, report: &Report<M>) {
        self.is_proved = score::plies_to_end(report.score) <= self.plies;
    }
}
