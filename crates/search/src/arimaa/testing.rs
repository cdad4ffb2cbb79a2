//! Positions for the tests of the detectors.

use trapline_core::arimaa::{Builder, Piece, Position, Side, Square};

/// Unfinished positions, sparse and dense, spread out and gathered. `PROPTEST_CASES` scales their
/// number as it does that of the property tests.
pub(super) fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    let cases = proptest::test_runner::Config::default().cases as usize;
    let mut random = fastrand::Rng::with_seed(count as u64);
    let attempt = move || {
        let mut builder = Builder::new();
        builder.side_to_move = Side::ALL[random.usize(..2)];
        let (size, mut army) = (random.u8(4..=8), *b"RRRRRRRRCCDDHHMErrrrrrrrccddhhme");
        let corner = [(); 2].map(|()| random.u8(..=8 - size));
        random.shuffle(&mut army);
        for &letter in &army[..random.usize(4..=usize::from(4 * size))] {
            let [file, rank] = corner.map(|first| first + random.u8(..size));
            builder.set(Square::new(file, rank)?, Piece::from_letter(letter.into()));
        }
        builder.build().ok().filter(|position| position.outcome().is_none() && !position.is_setup())
    };
    std::iter::repeat_with(attempt).flatten().take(count * cases / 256)
}
