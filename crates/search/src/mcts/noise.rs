//! Dirichlet noise.

use crate::random::Random;

/// Random shares of 1.
pub(super) fn dirichlet(random: &mut Random, alpha: f32, count: usize) -> Vec<f32> {
    // With a small alpha the draws themselves would all underflow.
    let logs = Vec::from_iter((0..count).map(|_| log_of_gamma_draw(random, alpha.into())));
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let draws = logs.iter().map(|log| (log - highest).exp());
    let total: f64 = draws.clone().sum();
    draws.map(|draw| (draw / total) as f32).collect()
}

/// Marsaglia and Tsang's method for a shape of `alpha + 1`, then scaled down to `alpha`.
fn log_of_gamma_draw(random: &mut Random, alpha: f64) -> f64 {
    let d = alpha + 2.0 / 3.0;
    loop {
        let radius = (-2.0 * random.fraction().ln()).sqrt();
        let normal = radius * (std::f64::consts::TAU * random.fraction()).cos();
        let v = (1.0 + normal / (9.0 * d).sqrt()).powi(3);
        if v > 0.0 && random.fraction().ln() < normal * normal / 2.0 + d * (1.0 - v + v.ln()) {
            return (d * v).ln() + random.fraction().ln() / alpha;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Random, dirichlet};

    #[test]
    fn the_shares_have_the_mean_and_variance_of_the_distribution() {
        const DRAWS: usize = 20_000;
        for alpha in [0.001, 0.3, 5.0] {
            let mut random = Random::new(&[1]);
            let shares = Vec::from_iter((0..DRAWS).map(|_| dirichlet(&mut random, alpha, 4)[0]));
            let mean = shares.iter().sum::<f32>() / DRAWS as f32;
            let variance = shares.iter().map(|x| (x - 0.25).powi(2)).sum::<f32>() / DRAWS as f32;
            let expected = 0.25 * 0.75 / (4.0 * alpha + 1.0);
            assert!((mean - 0.25).abs() < 0.01, "{alpha}: {mean}");
            assert!((variance / expected - 1.0).abs() < 0.05, "{alpha}: {variance}");
        }
    }
}
