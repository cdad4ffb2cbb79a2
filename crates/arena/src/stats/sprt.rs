use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::Error;
use crate::error::setting;
use crate::stats::elo::{Pairs, expected_score};

/// A sequential probability ratio test, which ends a match once it can tell whether the first
/// player is `elo0` or `elo1` stronger.
///
/// Its text is `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

impl Sprt {
    const MAX_ELO: f64 = 1000.0;

    /// A test that is wrong 5% of the time either way.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, Error> {
        if -Self::MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= Self::MAX_ELO {
            Ok(Self { elo0, elo1, alpha: 0.05, beta: 0.05 })
        } else {
            let most = Self::MAX_ELO;
            Err(setting!("SPRT needs -{most} <= elo0 < elo1 <= {most}, not {elo0} and {elo1}"))
        }
    }

    /// Sets the chances of wrongly accepting `elo1` (`alpha`) and `elo0` (`beta`).
    pub fn with_errors(self, alpha: f64, beta: f64) -> Result<Self, Error> {
        if [alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            Ok(Self { alpha, beta, ..self })
        } else {
            Err(setting!("SPRT needs alpha and beta between 0 and 0.5, not {alpha} and {beta}"))
        }
    }

    /// The generalised test: each hypothesis stands for the likeliest distribution of a pair's score
    /// that has its mean. A normal approximation errs too often where the scores are lopsided.
    pub(crate) fn judge(self, pairs: Pairs) -> SprtStatus {
        let [weak, strong] = [self.elo0, self.elo1].map(|elo| fit(pairs, expected_score(elo)));
        let llr = strong - weak;
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let passed = (llr <= lower || llr >= upper).then_some(llr >= upper);
        SprtStatus { test: self, llr, lower, upper, passed }
    }
}

/// The log-likelihood of the pairs under the likeliest distribution with this mean, up to a constant.
///
/// That distribution divides the frequency of each score by `1 + tilt * (score - mean)`.
fn fit(pairs: Pairs, mean: f64) -> f64 {
    // A score that has not been seen must stay possible, or no distribution may have the mean.
    const UNSEEN: f64 = 1e-3;
    let gaps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|score| score - mean);
    let terms = || pairs.0.map(f64::from).into_iter().zip(gaps);
    let (mut low, mut high) = (1.0 / (mean - 1.0), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let pulls = terms().map(|(count, gap)| count.max(UNSEEN) * gap / (1.0 + tilt * gap));
        if pulls.sum::<f64>() > 0.0 { low = tilt } else { high = tilt }
    }
    -terms().map(|(count, gap)| count * (f64::midpoint(low, high) * gap).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Self::new(elo0, elo1),
            Ok(&[elo0, elo1, alpha, beta]) => Self::new(elo0, elo1)?.with_errors(alpha, beta),
            _ => Err(setting!("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, found {text:?}")),
        }
    }
}

/// Where an [`Sprt`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtStatus {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub llr: f64,
    /// The ratio at which the test fails.
    pub lower: f64,
    /// The ratio at which it passes.
    pub upper: f64,
    /// True if it accepted `elo1`, false if `elo0`, and `None` while it is undecided.
    pub passed: Option<bool>,
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, .. }, llr, lower, upper, passed } = self;
        let verdict = passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
        write!(f, "SPRT({elo0}, {elo1}) {verdict}: LLR {llr:.2} [{lower:.2}, {upper:.2}]")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// The exact chance that the test passes, when a pair is lost, shared or won with these chances.
    fn chance_to_pass(test: Sprt, chances: [f64; 3]) -> f64 {
        let (mut passed, mut undecided) = (0.0, HashMap::from([([0; 5], 1.0)]));
        while undecided.values().sum::<f64>() > 0.001 {
            let mut next = HashMap::new();
            for (pairs, chance) in undecided {
                for (score, step) in chances.into_iter().enumerate() {
                    let mut pairs = pairs;
                    pairs[2 * score] += 1;
                    *next.entry(pairs).or_insert(0.0) += chance * step;
                }
            }
            next.retain(|&pairs, chance| {
                let verdict = (*chance > 1e-8).then(|| test.judge(Pairs(pairs)).passed);
                passed += if verdict == Some(Some(true)) { *chance } else { 0.0 };
                verdict == Some(None)
            });
            undecided = next;
        }
        passed
    }

    #[test]
    fn it_errs_as_often_as_it_is_allowed_to_and_no_more() {
        let apart: fn(f64) -> [f64; 3] = |p| [(1.0 - p) * (1.0 - p), 2.0 * p * (1.0 - p), p * p];
        let alike: fn(f64) -> [f64; 3] = |p| [1.0 - p, 0.0, p];
        let cases = [
            (200.0, 300.0, apart),
            (200.0, 300.0, alike),
            (-400.0, -200.0, apart),
            (0.0, 100.0, apart),
        ];
        for (elo0, elo1, chances) in cases {
            let test = Sprt::new(elo0, elo1).unwrap();
            let passes = |elo| chance_to_pass(test, chances(expected_score(elo)));
            for wrong in [passes(elo0), 1.0 - passes(elo1)] {
                assert!((0.02..=0.05).contains(&wrong), "{wrong} at {elo0},{elo1}");
            }
        }
    }

    #[test]
    fn bounds_that_make_no_test_are_refused() {
        for text in ["", "5", "5,0", "0,0", "0,NaN", "0,inf", "0,5,0.05", "0,5,0,0.1", "0,5,.1,.5"]
        {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
        let status = "0, 5, 0.05, 0.1".parse::<Sprt>().unwrap().judge(Pairs::default());
        assert_eq!(status.to_string(), "SPRT(0, 5) undecided: LLR 0.00 [-2.25, 2.89]");
    }
}
