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

    /// The generalised test, with a pair's score taken as normal.
    pub(crate) fn judge(self, pairs: Pairs) -> SprtStatus {
        let (score0, score1) = (expected_score(self.elo0), expected_score(self.elo1));
        let llr = if pairs.count() == 0 {
            0.0
        } else {
            let ((mean, _), (_, variance)) = (pairs.moments(), pairs.with_prior().moments());
            f64::from(pairs.count()) * (score1 - score0) * (2.0 * mean - score0 - score1)
                / (2.0 * variance)
        };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let passed = (llr <= lower || llr >= upper).then_some(llr >= upper);
        SprtStatus { test: self, llr, lower, upper, passed }
    }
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
    use super::*;

    #[test]
    fn it_errs_about_as_often_as_it_is_allowed_to() {
        let test = Sprt::new(0.0, 50.0).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        for (truth, right) in [(0.0, false), (50.0, true)] {
            let mut verdict = || {
                let mut pairs = Pairs::default();
                loop {
                    let wins = (0..2).filter(|_| random.f64() < expected_score(truth)).count();
                    pairs.0[2 * wins] += 1;
                    if let Some(passed) = test.judge(pairs).passed {
                        return passed;
                    }
                }
            };
            let wrong = (0..1000).filter(|_| verdict() != right).count();
            assert!((20..=70).contains(&wrong), "{wrong} of 1000 at {truth} Elo");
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
