use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator, slice};

use super::movegen::Generator;
use super::repetition::History;
use super::step::Path;
use super::{Move, PhaseError, Position};

/// The legal turns of a position: one for each board that can result, by a shortest way there.
///
/// A turn takes eight bytes. The order is the same on every processor, but may change between
/// releases.
#[derive(Clone, PartialEq, Eq)]
pub struct MoveList {
    start: Position,
    paths: Vec<Path>,
    repetitions: Vec<Position>,
}

impl Position {
    /// The legal turns, one for each board that can result. A finished position has none.
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// let moves = Position::opening().legal_moves()?;
    /// assert_eq!(moves.len(), 3331);
    /// assert!(moves.contains("Ee2n Md2n".parse()?) && moves.contains("Md2n Ee2n".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A side is to set up. There are too many setups to list.
    pub fn legal_moves(&self) -> Result<MoveList, PhaseError> {
        self.legal_moves_after(&[])
    }

    /// Like [`legal_moves`](Self::legal_moves), given the [keys](Self::key) of the game's earlier
    /// positions.
    ///
    /// # Errors
    ///
    /// A side is to set up.
    pub fn legal_moves_after(&self, earlier: &[u64]) -> Result<MoveList, PhaseError> {
        self.legal_moves_in(earlier)
    }

    pub(super) fn legal_moves_in(
        &self,
        history: &(impl History + ?Sized),
    ) -> Result<MoveList, PhaseError> {
        if self.is_setup() {
            return Err(PhaseError::InSetup);
        }
        let (mut paths, mut repetitions) = (Vec::new(), Vec::new());
        if self.win_before_moving(history).is_none() {
            paths = Generator::list(self);
        }
        if self.is_limited_by(history) {
            paths.retain(|&path| {
                let next = self.play_unchecked(Move::turn(path));
                let forbidden = next.is_forbidden_by(history);
                repetitions.extend(forbidden.then_some(next));
                !forbidden
            });
        }
        Ok(MoveList { start: *self, paths, repetitions })
    }
}

impl MoveList {
    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.paths.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    /// The one at `index`, in constant time.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        self.paths.get(index).copied().map(Move::turn)
    }

    /// All of them, in the order of [`get`](Self::get).
    #[inline]
    pub fn iter(&self) -> MoveListIter<'_> {
        MoveListIter(self.paths.iter())
    }

    /// Whether the move is legal, in any legal order of steps.
    pub fn contains(&self, candidate: Move) -> bool {
        !self.is_empty()
            && self.start.play(candidate).is_ok_and(|next| !self.repetitions.contains(&next))
    }

    /// The index of the listed move that leaves the same board as this legal one.
    pub fn index_of(&self, candidate: Move) -> Option<usize> {
        let next = self.start.play(candidate).ok()?;
        self.iter().position(|listed| self.start.play_unchecked(listed) == next)
    }

    /// The position that the moves are played in.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The positions that a turn could reach, but not legally: each would be a third repetition.
    pub fn repetitions(&self) -> &[Position] {
        &self.repetitions
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = MoveListIter<'a>;

    #[inline]
    fn into_iter(self) -> MoveListIter<'a> {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// The iterator of [`MoveList`].
#[derive(Clone)]
pub struct MoveListIter<'a>(slice::Iter<'a, Path>);

impl Iterator for MoveListIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next().copied().map(Move::turn)
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<Move> {
        self.0.nth(index).copied().map(Move::turn)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MoveListIter<'_> {}
impl FusedIterator for MoveListIter<'_> {}

impl fmt::Debug for MoveListIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
