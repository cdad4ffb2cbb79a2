//! What scores mean. Each is from the view of the side to move.

use trapline_core::WON_SCORE as WON;

/// No evaluation is further from zero than this. Scores beyond it are forced wins and losses.
pub const MAX_EVALUATION: i32 = 20_000;

pub(crate) const DRAW: i32 = 0;
/// Every [`unproved`] win scores more than this.
pub(crate) const NEARLY_WON: i32 = MAX_EVALUATION - 100;
/// The guess for a move that has not been looked at. Only a move that loses ranks lower.
pub(crate) const UNSEEN: i32 = -NEARLY_WON;
pub(crate) const INFINITE: i32 = WON + 1;

/// The score at which the odds are e to 1.
pub(crate) const SCALE: i32 = 300;

/// The share of a point that a score promises the side to move: 0.5 for 0, and 0.73 for 300.
pub fn expected_result(score: i32) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(SCALE)).exp())
}

/// What the Arimaa network gives for the first rabbit that is captured: the mean over the sixteen of
/// the usual opening. New weights may need a new figure.
const RABBIT: f64 = 150.0;

/// An Arimaa score in the unit of AEI and of records, in which a first rabbit is worth 100.
pub fn to_centirabbits(score: i32) -> i32 {
    (f64::from(score) * 100.0 / RABBIT).round() as i32
}

/// The score that so many [centirabbits](to_centirabbits) are worth. It claims no forced result.
pub fn from_centirabbits(centirabbits: i32) -> i32 {
    undecided((f64::from(centirabbits) * RABBIT / 100.0).round() as i32)
}

/// The score that promises this share of a point. It claims no forced result.
pub(crate) fn of_expected_result(share: f64) -> i32 {
    undecided(((share / (1.0 - share)).ln() * f64::from(SCALE)).round() as i32)
}

/// The score of a game that is won `ply` moves from the root.
#[inline]
pub(crate) const fn win_at(ply: usize) -> i32 {
    WON - ply as i32
}

#[inline]
pub(crate) const fn loss_at(ply: usize) -> i32 {
    -win_at(ply)
}

#[inline]
pub(crate) const fn is_decided(score: i32) -> bool {
    score.abs() > MAX_EVALUATION
}

#[inline]
pub(crate) const fn is_loss(score: i32) -> bool {
    score < -MAX_EVALUATION
}

/// Whether the game is lost, with or without a proof.
#[inline]
pub(crate) const fn is_hopeless(score: i32) -> bool {
    score < -NEARLY_WON
}

/// The nearest score that claims no forced result.
#[inline]
pub(crate) fn undecided(score: i32) -> i32 {
    score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// A score that is as good or bad as a forced result, and still prefers a quick win and a slow loss,
/// but claims none.
#[inline]
pub(crate) const fn unproved(score: i32) -> i32 {
    score - score.signum() * (WON - MAX_EVALUATION)
}

/// How many moves of both sides from the root a decided game ends.
#[inline]
pub(crate) const fn plies_to_end(score: i32) -> i32 {
    WON - score.abs()
}

/// The mover's own moves to a forced win, or minus those to a forced loss.
pub(crate) fn win_in(score: i32) -> Option<i32> {
    is_decided(score).then(|| score.signum() * ((plies_to_end(score) + 1) / 2))
}

/// The score of which that is the [`win_in`].
pub(crate) fn of_win_in(moves: i32) -> i32 {
    let plies = 2 * moves.unsigned_abs().min(1000) as usize;
    if moves > 0 { win_at(plies - 1) } else { loss_at(plies) }
}

/// The score with any end of the game `plies` moves nearer.
#[inline]
pub(crate) const fn nearer(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score + score.signum() * plies } else { score }
}
