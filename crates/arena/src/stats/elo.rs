//! Ratings from pairs of games. The two games of a pair share an opening, so they are not
//! independent, and the pair is the unit of evidence.

use std::fmt;

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pairs(pub(crate) [u32; 5]);

impl Pairs {
    pub(super) fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// The mean and the variance of a pair's score, on a scale from 0 to 1.
    pub(super) fn moments(self) -> (f64, f64) {
        let expect = |power| {
            let terms = self.0.iter().zip(0..).map(|(&pairs, half_points)| {
                f64::from(pairs) * (f64::from(half_points) / 4.0).powi(power)
            });
            terms.sum::<f64>() / f64::from(self.count())
        };
        (expect(1), expect(2) - expect(1).powi(2))
    }

    /// How many coin tosses give a mean with the variance of one pair's score. A lost and a won pair
    /// are added, since a few like results have no variance, which would claim a certainty that they
    /// do not give.
    pub(super) fn tosses(mut self) -> f64 {
        self.0[0] += 1;
        self.0[4] += 1;
        let (mean, variance) = self.moments();
        mean * (1.0 - mean) / variance
    }

    /// The score of so many pairs, but a quarter of a point from a sweep, which no rating fits.
    pub(super) fn short_of_a_sweep(score: f64, count: f64) -> f64 {
        score.clamp(0.125 / count, 1.0 - 0.125 / count)
    }
}

/// How much stronger one player is than another, in logistic Elo, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// The estimate. It is always finite: a clean sweep counts as a quarter of a point short.
    pub value: f64,
    /// The interval's lower end, which is minus infinity if every game was lost.
    pub low: f64,
    /// The interval's upper end, which is infinity if every game was won.
    pub high: f64,
}

impl Elo {
    /// The rating from the numbers of pairs that gave 0, ½, 1, 1½ and 2 points, such as the sums of
    /// several matches' [`pairs`](crate::Standing::pairs). It is `None` if there is no pair.
    pub fn from_pairs(counts: [u32; 5]) -> Option<Self> {
        let pairs = Pairs(counts);
        if pairs.count() == 0 {
            return None;
        }
        let (count, (mean, _)) = (f64::from(pairs.count()), pairs.moments());
        // Wilson's interval, which stays within 0% and 100%.
        let pull = Z * Z / (count * pairs.tosses());
        let lower_end = |mean: f64| {
            let reach = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
            if mean == 0.0 { 0.0 } else { (mean + pull / 2.0 - reach) / (1.0 + pull) }
        };
        Some(Self {
            value: rating(Pairs::short_of_a_sweep(mean, count)),
            low: rating(lower_end(mean)),
            high: -rating(lower_end(1.0 - mean)),
        })
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} [{:+.0}, {:+.0}]", self.value, self.low, self.high)
    }
}

fn rating(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn expected_score(rating: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-rating / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_pairs_give_the_normal_interval() {
        // The mean is 0.55 and the variance 0.0725, so the score is 0.55 ± 0.005277.
        let elo = Elo::from_pairs([500, 2000, 4000, 2000, 1500]).unwrap();
        assert_eq!(elo.to_string(), "+35 [+31, +39]");
    }

    #[test]
    fn a_sweep_has_a_finite_estimate_and_one_open_end() {
        let of = |pairs| Elo::from_pairs(pairs).unwrap().to_string();
        assert_eq!(of([0, 0, 0, 0, 100]), "+1161 [+566, +inf]");
        assert_eq!(of([100, 0, 0, 0, 0]), "-1161 [-inf, -566]");
        assert_eq!(of([0, 0, 0, 0, 1]), "+338 [-234, +inf]");
        assert_eq!(Elo::from_pairs([0; 5]), None);
    }

    #[test]
    fn even_pairs_still_leave_doubt() {
        let elo = Elo::from_pairs([0, 0, 10, 0, 0]).unwrap();
        assert_eq!((elo.value, elo.low), (0.0, -elo.high));
        assert!(elo.high > 50.0, "{elo}");
    }

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        for (truth, count) in [(0.5, 20), (0.65, 100), (0.95, 100)] {
            let mut covers = || {
                let mut pairs = Pairs::default();
                for _ in 0..count {
                    pairs.0[2 * (0..2).filter(|_| random.f64() < truth).count()] += 1;
                }
                let elo = Elo::from_pairs(pairs.0).unwrap();
                (elo.low..=elo.high).contains(&rating(truth))
            };
            let covered = (0..2000).filter(|_| covers()).count();
            assert!((1860..=1980).contains(&covered), "{covered} of 2000 at {truth}");
        }
    }
}
