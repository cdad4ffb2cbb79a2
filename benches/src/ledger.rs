//! Runs benchmarks under criterion, then compares them in pairs.
//!
//! A shared machine can change speed by a third from one benchmark to the next. The two of a pair
//! therefore take turns in short rounds, and the ratio is the median over the rounds.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

const TURN: Duration = Duration::from_millis(50);
const TIME_FOR_A_PAIR: Duration = Duration::from_secs(8);
const FEWEST_ROUNDS: usize = 5;

/// Does some work, and returns how many units it was.
type Work = Box<dyn FnMut() -> u64>;

/// The benchmarks of a run.
#[allow(missing_debug_implementations, reason = "`Criterion` has none")]
pub struct Ledger {
    criterion: Criterion,
    /// Those that criterion's filter let through.
    measured: HashMap<String, Work>,
}

impl Ledger {
    /// A ledger that obeys criterion's command line.
    pub fn from_arguments() -> Self {
        let criterion = (Criterion::default().sample_size(10))
            .warm_up_time(Duration::from_millis(500))
            .measurement_time(Duration::from_secs(2));
        Self { criterion: criterion.configure_from_args(), measured: HashMap::new() }
    }

    /// Measures `work`, which returns how many units it did, under the name `group/function`.
    pub fn measure(
        &mut self,
        group: &str,
        function: &str,
        mut work: impl FnMut() -> u64 + 'static,
    ) {
        let mut has_run = false;
        let mut benchmarks = self.criterion.benchmark_group(group);
        benchmarks.sampling_mode(SamplingMode::Flat).bench_function(function, |bencher| {
            has_run = true;
            bencher.iter(&mut work);
        });
        if has_run {
            self.measured.insert(format!("{group}/{function}"), Box::new(work));
        }
    }

    /// Prints a row for each pair of which both were measured: their median rates, and the ratio.
    pub fn print_ratios(&mut self, pairs: &[(&str, &str)]) {
        println!("\n| benchmark | million a second | beside | million a second | ratio |");
        println!("|---|--:|---|--:|--:|");
        for &(ours, theirs) in pairs {
            let [Some(one), Some(other)] = self.measured.get_disjoint_mut([ours, theirs]) else {
                continue;
            };
            let (started, mut rounds) = (Instant::now(), Vec::new());
            while rounds.len() < FEWEST_ROUNDS || started.elapsed() < TIME_FOR_A_PAIR {
                let (rate, beside) = (millions_a_second(one), millions_a_second(other));
                rounds.push([rate, beside, rate / beside]);
            }
            let [rate, beside, ratio] = [0, 1, 2].map(|column| {
                rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
                rounds[rounds.len() / 2][column]
            });
            println!("| {ours} | {rate:.1} | {theirs} | {beside:.2} | {ratio:.2} |");
        }
    }
}

fn millions_a_second(work: &mut Work) -> f64 {
    let (started, mut units, mut calls) = (Instant::now(), 0, 1);
    while started.elapsed() < TURN {
        // The batches grow, so that reading the clock is no part of a short call.
        units += (0..calls).map(|_| work()).sum::<u64>();
        calls += 1;
    }
    units as f64 / started.elapsed().as_secs_f64() / 1e6
}
