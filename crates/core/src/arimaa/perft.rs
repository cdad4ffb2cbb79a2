//! Counting the leaves of the move tree.

use alloc::vec::Vec;

use super::movegen::Generator;
use super::{Move, Position};
use crate::PerftError;
use crate::perft::Tree;

impl Position {
    /// The number of sequences of `depth` distinct turns. A line ends at a win; repetition is
    /// ignored.
    ///
    /// ```
    /// assert_eq!(trapline_core::arimaa::Position::opening().perft(1), Ok(3331));
    /// ```
    ///
    /// # Errors
    ///
    /// A side is to set up.
    pub fn perft(&self, depth: u8) -> Result<u64, PerftError> {
        self.root().map(|root| Self::leaves(&root, depth))
    }

    /// There is a generator for each level that is left.
    fn count(&self, generators: &mut [Generator]) -> u64 {
        let [generator, deeper @ ..] = generators else { return 1 };
        if self.win_before_moving(&[][..]).is_some() {
            return 0;
        }
        let paths = generator.generate(self);
        if deeper.is_empty() {
            return paths.len() as u64;
        }
        paths.iter().map(|&path| self.play_unchecked(Move::turn(path)).count(deeper)).sum()
    }
}

impl Tree for Position {
    type Move = Move;
    type Node = Self;

    const BRIEF_DEPTH: u8 = 1;

    fn root(&self) -> Result<Self, PerftError> {
        if self.is_setup() { Err(PerftError::InSetup) } else { Ok(*self) }
    }

    fn branches(node: &Self) -> Vec<Move> {
        node.legal_moves().map_or(Vec::new(), |moves| moves.iter().collect())
    }

    fn child(node: &Self, branch: Move) -> Self {
        node.play_unchecked(branch)
    }

    fn leaves(node: &Self, depth: u8) -> u64 {
        node.count(&mut Vec::from_iter((0..depth).map(|_| Generator::default())))
    }
}
