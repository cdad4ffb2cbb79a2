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
}

/// A set of techniques.
#[derive(Clone, Copy, Default)]
pub(crate) struct Techniques(u32);

impl Techniques {
    #[inline]
    pub(crate) const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    #[cfg(feature = "training")]
    pub(crate) fn of(techniques: &[Technique]) -> Self {
        Self(techniques.iter().fold(0, |set, &technique| set | 1 << technique as u32))
    }
}
