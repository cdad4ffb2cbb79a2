//! Counting the leaves of the move tree.

use alloc::vec::Vec;

use super::movegen::Generator;
use super::step::Path;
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

    /// `lists` has a buffer for each level that is left.
    fn count(&self, generator: &mut Generator, lists: &mut [Vec<Path>]) -> u64 {
        let [paths, deeper @ ..] = lists else { return 1 };
        if self.win_before_moving(&[][..]).is_some() {
            return 0;
        }
        generator.generate(self, paths);
        if deeper.is_empty() {
            return paths.len() as u64;
        }
        paths
            .iter()
            .map(|&path| self.play_unchecked(Move::turn(path)).count(generator, deeper))
            .sum()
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
        node.count(&mut Generator::default(), &mut alloc::vec![Vec::new(); depth.into()])
    }
}
