//! The ratings under which several players' scores are likeliest, with player 0 held at zero.
//!
//! An interval holds the ratings that a score test does not reject once the other players' are
//! fitted again. For two players that is Wilson's interval, as in a match. Strengths here are the
//! logarithms of odds.

use std::f64::consts::LN_10;

use super::elo::{Elo, Pairs, Z};

const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// In strength: a 500th of a point of Elo.
const PRECISION: f64 = 1e-5;
/// A fit takes a few steps, or a few hundred through a long chain of sweeps.
const MAX_STEPS: usize = 2000;

/// The pairs of games of one match.
struct Link {
    players: [usize; 2],
    pairs: f64,
    /// The first player's share of the points.
    score: f64,
    /// As [`Pairs::tosses`].
    tosses: f64,
}

impl Link {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.players[0]] - strengths[self.players[1]]
    }

    /// The first player's points above those expected, where a pair is worth one. Then how fast the
    /// expected points rise with its lead.
    fn surplus_and_slope(&self, strengths: &[f64]) -> (f64, f64) {
        let expected = 1.0 / (1.0 + (-self.lead(strengths)).exp());
        (self.pairs * (self.score - expected), self.pairs * expected * (1.0 - expected))
    }
}

/// Each of `count` players' Elo, or `None` if no pairs of games link it to player 0.
pub(super) fn ratings(
    count: usize,
    matches: impl Iterator<Item = ([usize; 2], Pairs)>,
) -> Vec<Option<Elo>> {
    let played = matches.filter(|(_, pairs)| pairs.count() > 0);
    let mut links = Vec::from_iter(played.map(|(players, pairs)| Link {
        players,
        pairs: pairs.count().into(),
        score: pairs.moments().0,
        tosses: pairs.tosses(),
    }));
    let is_linked = chains(count, &links, |_| true).swap_remove(0);
    // A lead has no upper bound unless the other player has scored against the leader, or against
    // someone who has.
    let has_scored = chains(count, &links, |score| score > 0.0);
    for link in &mut links {
        let [first, second] = link.players;
        if !(has_scored[first][second] && has_scored[second][first]) {
            link.score = Pairs::short_of_a_sweep(link.score, link.pairs);
        }
    }
    let model = Model { links, is_free: (0..count).map(|it| it > 0 && is_linked[it]).collect() };
    let mut likeliest = vec![0.0; count];
    model.fit(&mut likeliest, 0);

    let elo = |player: usize| {
        let end = |is_bounded, way: f64| match is_bounded {
            _ if player == 0 => 0.0,
            true => ELO_PER_STRENGTH * model.end(likeliest.clone(), player, way),
            false => way * f64::INFINITY,
        };
        let (low, high) = (end(has_scored[player][0], -1.0), end(has_scored[0][player], 1.0));
        // Equal players stay equal, whatever the fit's last digits. Adding zero drops a minus zero.
        let value = (ELO_PER_STRENGTH * likeliest[player] * 1e4).round() / 1e4 + 0.0;
        Elo { value, low, high }
    };
    (0..count).map(|player| is_linked[player].then(|| elo(player))).collect()
}

/// Whether a chain of matches leads from one player to another, where each has a score against the
/// next that `counts`.
fn chains(count: usize, links: &[Link], counts: impl Fn(f64) -> bool) -> Vec<Vec<bool>> {
    let mut leads =
        Vec::from_iter((0..count).map(|from| Vec::from_iter((0..count).map(|to| from == to))));
    for &Link { players: [first, second], score, .. } in links {
        (leads[first][second], leads[second][first]) = (counts(score), counts(1.0 - score));
    }
    for via in 0..count {
        let onward = leads[via].clone();
        for row in leads.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(known, &new)| *known |= new);
        }
    }
    leads
}

struct Model {
    links: Vec<Link>,
    /// Whether each player's strength is to be found.
    is_free: Vec<bool>,
}

impl Model {
    /// Newton's method, for every free player but the one that is `held`.
    fn fit(&self, strengths: &mut [f64], held: usize) {
        for _ in 0..MAX_STEPS {
            let step = self.shifts(strengths, self.surpluses(strengths), held);
            let longest = self.links.iter().map(|link| link.lead(&step).abs()).fold(0.0, f64::max);
            // A step that is shortened so always raises the likelihood.
            let part = if longest > 0.0 { longest.ln_1p() / longest } else { 0.0 };
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += part * step);
            if longest < PRECISION {
                return;
            }
        }
    }

    /// The end of a player's interval that lies this `way` from its likeliest strength: 1 or -1.
    fn end(&self, mut strengths: Vec<f64>, player: usize, way: f64) -> f64 {
        let likeliest = strengths[player];
        let mut is_rejected = |distance: f64| {
            strengths[player] = likeliest + way * distance;
            self.fit(&mut strengths, player);
            self.deviations(&strengths, player) > Z
        };
        let (mut inside, mut outside) = (0.0, 0.5);
        while !is_rejected(outside) && outside.is_finite() {
            (inside, outside) = (outside, 1.5 * outside);
        }
        while outside - inside > PRECISION && outside.is_finite() {
            let middle = f64::midpoint(inside, outside);
            *(if is_rejected(middle) { &mut outside } else { &mut inside }) = middle;
        }
        likeliest + way * outside
    }

    /// By how many standard deviations a player's points differ from those expected, if the other
    /// players' do not.
    fn deviations(&self, strengths: &[f64], player: usize) -> f64 {
        let one_point = (0..strengths.len()).map(|other| f64::from(other == player)).collect();
        let influence = self.shifts(strengths, one_point, 0);
        let variance = self.links.iter().map(|link| {
            link.surplus_and_slope(strengths).1 / link.tosses * link.lead(&influence).powi(2)
        });
        (self.surpluses(strengths)[player] * influence[player]).abs() / variance.sum::<f64>().sqrt()
    }

    /// Each player's points above those expected.
    fn surpluses(&self, strengths: &[f64]) -> Vec<f64> {
        let mut surpluses = vec![0.0; strengths.len()];
        for link in &self.links {
            let (surplus, _) = link.surplus_and_slope(strengths);
            surpluses[link.players[0]] += surplus;
            surpluses[link.players[1]] -= surplus;
        }
        surpluses
    }

    /// The changes of strength that would add these points to those expected, to first order.
    fn shifts(&self, strengths: &[f64], mut points: Vec<f64>, held: usize) -> Vec<f64> {
        let count = strengths.len();
        // The floor keeps the equations solvable where a lead is so large that its slope is zero.
        let mut slopes = vec![vec![0.0; count]; count];
        for link in &self.links {
            let ([first, second], (_, slope)) = (link.players, link.surplus_and_slope(strengths));
            for (one, other) in [(first, second), (second, first)] {
                slopes[one][one] += slope + 1e-12 * link.pairs;
                slopes[one][other] -= slope + 1e-12 * link.pairs;
            }
        }
        for fixed in (0..count).filter(|&player| player == held || !self.is_free[player]) {
            slopes[fixed].fill(0.0);
            (slopes[fixed][fixed], points[fixed]) = (1.0, 0.0);
        }
        solve(slopes, points)
    }
}

/// Gaussian elimination. The diagonal dominates each row, so no rows need swapping.
fn solve(mut rows: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let (above, below) = rows.split_at_mut(pivot + 1);
        for (row, place) in below.iter_mut().zip(pivot + 1..) {
            let factor = row[pivot] / above[pivot][pivot];
            let columns = row[pivot..].iter_mut().zip(&above[pivot][pivot..]);
            columns.for_each(|(own, other)| *own -= factor * other);
            values[place] -= factor * values[pivot];
        }
    }
    for (place, row) in rows.iter().enumerate().rev() {
        let known = row.iter().zip(&values).skip(place + 1).map(|(factor, value)| factor * value);
        values[place] = (values[place] - known.sum::<f64>()) / row[place];
    }
    values
}

#[cfg(test)]
mod tests {
    use super::super::elo::expected_score;
    use super::*;

    fn texts(count: usize, matches: &[([usize; 2], [u32; 5])]) -> Vec<String> {
        let elos = ratings(count, matches.iter().map(|&(players, pairs)| (players, Pairs(pairs))));
        elos.into_iter().map(|elo| elo.map_or("-".to_owned(), |elo| elo.to_string())).collect()
    }

    #[test]
    fn a_gauntlet_gives_the_ratings_of_its_matches() {
        let results = [[500, 2000, 4000, 2000, 1500], [0, 0, 10, 0, 0], [3, 0, 1, 1, 0]];
        let found = texts(4, &[1, 2, 3].map(|player| ([player, 0], results[player - 1])));
        assert_eq!(found[1..], results.map(|pairs| Elo::from_pairs(pairs).unwrap().to_string()));
    }

    #[test]
    fn scores_that_fit_some_ratings_give_those() {
        // Odds of 3 to 1 twice make 9 to 1.
        let (close, far) = ([300, 0, 0, 0, 100], [90, 0, 0, 0, 10]);
        let found = texts(3, &[([0, 1], close), ([1, 2], close), ([0, 2], far)]);
        assert!(found[1].starts_with("+191 [") && found[2].starts_with("+382 ["), "{found:?}");
    }

    #[test]
    fn only_a_lead_that_nothing_bounds_has_an_open_end() {
        let (sweep, even) = ([0, 0, 0, 0, 100], [50, 0, 0, 0, 50]);
        let found = texts(5, &[([0, 1], sweep), ([2, 0], sweep), ([3, 4], even)]);
        assert_eq!(found, ["+0 [+0, +0]", "-1161 [-inf, -555]", "+1161 [+555, +inf]", "-", "-"]);
        let found = texts(3, &[([0, 1], sweep), ([0, 2], even), ([1, 2], even)]);
        assert!(found.iter().all(|elo| !elo.contains("inf")), "{found:?}");
    }

    /// A round robin in which every game is won or lost, but for a share of draws among the first two.
    fn simulate(truths: &[f64], count: u32, random: &mut fastrand::Rng) -> Vec<Elo> {
        let all = (0..truths.len()).flat_map(|second| (0..second).map(move |it| [it, second]));
        let matches = all.map(|players @ [first, second]| {
            let (mut pairs, chance) =
                (Pairs::default(), expected_score(truths[first] - truths[second]));
            let draws = if second == 1 { chance.min(1.0 - chance) } else { 0.0 };
            for _ in 0..count {
                let games = [random.f64(), random.f64()];
                let half_points = games.map(|luck| {
                    usize::from(luck < chance - draws / 2.0)
                        + usize::from(luck < chance + draws / 2.0)
                });
                pairs.0[half_points[0] + half_points[1]] += 1;
            }
            (players, pairs)
        });
        ratings(truths.len(), matches).into_iter().flatten().collect()
    }

    #[test]
    fn the_intervals_cover_the_truth_about_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        for (truths, count, expected) in [
            ([0.0, 30.0, -100.0, 250.0], 50, 0.93..0.975),
            ([0.0, 600.0, 700.0, -900.0], 50, 0.93..0.995),
            // So few pairs are judged with caution.
            ([0.0, 30.0, -100.0, 250.0], 2, 0.95..1.0),
        ] {
            let mut covered = 0;
            for _ in 0..400 {
                let elos = simulate(&truths, count, &mut random).into_iter().zip(truths).skip(1);
                covered += elos.filter(|(elo, truth)| (elo.low..=elo.high).contains(truth)).count();
            }
            assert!(expected.contains(&(covered as f64 / 1200.0)), "{covered} for {truths:?}");
        }
    }

    #[test]
    fn a_long_chain_of_sweeps_keeps_its_order() {
        let truths = Vec::from_iter((0..12).map(|place| 5000.0 * f64::from(place)));
        let elos = simulate(&truths, 1000, &mut fastrand::Rng::with_seed(1));
        assert!(elos.is_sorted_by(|one, next| one.value < next.value), "{elos:?}");
        let is_open = |elo: &Elo| (0.0..elo.value).contains(&elo.low) && elo.high.is_infinite();
        assert!(elos[1..].iter().all(is_open), "{elos:?}");
    }
}
