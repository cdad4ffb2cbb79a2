//! Counting the leaves of the move tree.

use super::jump::{self, Jump};
use super::{Bitboard, Chase, ChaseHistory, DENS, Move, MoveList, Position, Role, WATER};
use crate::Direction;
use crate::cpu::{Cpu, dispatch};

impl Position {
    /// The number of move sequences of length `depth`. A line ends at a win; draws and repetition
    /// are ignored. The [`chase`](super::Rules::chase) rules apply as in a game that starts here.
    ///
    /// ```
    /// assert_eq!(trapline_core::jungle::Position::new().perft(4), 260_099);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        if self.rules.chase() == Chase::None || depth <= ChaseHistory::FREE_PLIES {
            self.perft_on(Cpu::detect(), depth)
        } else {
            Node { position: *self, history: ChaseHistory::new() }.count(depth)
        }
    }

    fn perft_on(&self, cpu: Cpu, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.perft_moves().len() as u64,
            2 => dispatch!(cpu, |_set| self.count_two_plies()),
            _ => {
                let count = |chosen| self.play_unchecked(chosen).perft_on(cpu, depth - 1);
                self.perft_moves().iter().map(count).sum()
            }
        }
    }

    /// The inner loop. The last ply is counted without being listed. A move that keeps clear of the
    /// squares which the enemy can reach or jump over leaves the enemy's moves as they are, so all
    /// such moves share one count.
    #[inline(always)]
    fn count_two_plies(&self) -> u64 {
        let (moves, enemy) = (self.perft_moves(), self.them.occupied());
        let mut near = enemy | enemy.neighbors() | DENS;
        for from in jump::jumpers(&self.rules, self.them) {
            near |= Jump::all_from(from).fold(Bitboard::EMPTY, |all, jump| all | jump.squares());
        }
        let (mut leaves, mut clear) = (0, 0);
        for direction in Direction::ALL {
            let origins = moves.movable_toward(direction);
            let jumping = WATER.behind(direction) & !self.us.of(Role::Rat);
            let played = origins & (near | near.behind(direction) | jumping);
            clear += (origins ^ played).len();
            for from in played {
                let chosen = moves.item(direction as usize, from as u32);
                leaves += self.play_unchecked(chosen).perft_moves().len();
            }
        }
        let replies = MoveList::generate(&self.rules, self.side.opponent(), self.them, self.us);
        (leaves + clear * replies.len()) as u64
    }

    #[inline(always)]
    fn perft_moves(&self) -> MoveList {
        if self.is_won() { MoveList::EMPTY } else { self.moves_on_board() }
    }
}

/// A position with the moves that led to it from the root.
#[derive(Clone, Copy, Debug)]
#[allow(unreachable_pub, reason = "the sealed trait names it")]
pub struct Node {
    position: Position,
    history: ChaseHistory,
}

impl Node {
    fn moves(&self) -> MoveList {
        self.history.allowed(&self.position, self.position.perft_moves())
    }

    fn after(mut self, chosen: Move) -> Self {
        self.history.push(&self.position, chosen);
        Self { position: self.position.play_unchecked(chosen), ..self }
    }

    fn count(&self, depth: u8) -> u64 {
        match depth {
            _ if depth == 0 || self.position.rules.chase() == Chase::None => {
                self.position.perft(depth)
            }
            1 => self.moves().len() as u64,
            _ => self.moves().iter().map(|chosen| self.after(chosen).count(depth - 1)).sum(),
        }
    }
}

#[cfg(feature = "alloc")]
impl crate::perft::Tree for Position {
    type Move = Move;
    type Node = Node;

    const BRIEF_DEPTH: u8 = 5;

    fn root(&self) -> Result<Node, crate::PerftError> {
        Ok(Node { position: *self, history: ChaseHistory::new() })
    }

    fn branches(node: &Node) -> alloc::vec::Vec<Move> {
        node.moves().iter().collect()
    }

    fn child(node: &Node, branch: Move) -> Node {
        node.after(branch)
    }

    fn leaves(node: &Node, depth: u8) -> u64 {
        node.count(depth)
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpu, Position};

    #[test]
    fn the_portable_path_counts_like_the_detected_one() {
        let busy: Position = "2d4/1l4e/1wt2c1/Tr5/3PR1L/7/E4D1/C6/7 b".parse().unwrap();
        assert_eq!(busy.perft_on(Cpu::PORTABLE, 4), busy.perft_on(Cpu::detect(), 4));
        assert_eq!(Position::new().perft_on(Cpu::PORTABLE, 4), 260_099);
    }
}
