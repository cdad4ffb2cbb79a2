/// A seed of its own for each `branch`, unrelated to those of nearby seeds and branches.
pub(crate) fn derive(seed: u64, branch: u64) -> u64 {
    let scramble = |number| fastrand::Rng::with_seed(number).u64(..);
    scramble(scramble(seed) ^ branch)
}
