/// A part of the search that the trainer can turn off, to see in a match what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub enum Technique {
    /// Searches late quiet moves less deeply.
    LateMoveReduction,
    /// Skips late quiet moves near the leaves.
    LateMovePruning,
    /// Gives up on a node near the leaves whose evaluation is far above the window.
    ReverseFutility,
    /// Skips quiet moves near the leaves where the evaluation is far below the window.
    Futility,
    /// Starts each depth with a narrow window.
    Aspiration,
    /// Takes off the error that the evaluation has shown in like positions.
    Correction,
}
