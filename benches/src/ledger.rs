//! Runs benchmarks under criterion, and keeps their rates for a table of ratios.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// The rates of a run's benchmarks.
#[allow(missing_debug_implementations, reason = "`Criterion` has none")]
pub struct Ledger {
    criterion: Criterion,
    rates: HashMap<String, Vec<f64>>,
}

impl Ledger {
    /// A ledger that obeys criterion's command line.
    pub fn from_arguments() -> Self {
        let criterion = (Criterion::default().sample_size(10))
            .warm_up_time(Duration::from_secs(1))
            .measurement_time(Duration::from_secs(4));
        Self { criterion: criterion.configure_from_args(), rates: HashMap::new() }
    }

    /// Measures `work`, which returns how many units it did, under the name `group/function`.
    pub fn measure(&mut self, group: &str, function: &str, mut work: impl FnMut() -> u64) {
        let rates = self.rates.entry(format!("{group}/{function}")).or_default();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(function, |bencher| {
            bencher.iter_custom(|iterations| {
                let started = Instant::now();
                let units: u64 = (0..iterations).map(|_| work()).sum();
                let elapsed = started.elapsed();
                rates.push(units as f64 / elapsed.as_secs_f64());
                elapsed
            });
        });
    }

    /// Prints a row for each pair of benchmarks that both ran: their median rates and the ratio.
    pub fn print_ratios(&self, pairs: &[(&str, &str)]) {
        println!(
            "\n| benchmark | million a second | beside | million a second | ratio |\n|---|--:|---|--:|--:|"
        );
        for (ours, theirs) in pairs {
            if let Some((rate, peer)) = self.median(ours).zip(self.median(theirs)) {
                println!(
                    "| {ours} | {:.1} | {theirs} | {:.2} | {:.2} |",
                    rate / 1e6,
                    peer / 1e6,
                    rate / peer
                );
            }
        }
    }

    fn median(&self, name: &str) -> Option<f64> {
        let mut rates = self.rates.get(name)?.clone();
        rates.sort_by(f64::total_cmp);
        rates.get(rates.len() / 2).copied()
    }
}
