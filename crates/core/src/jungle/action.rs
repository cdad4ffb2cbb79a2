//! Moves as integers: `direction × 63 + square`, with the board turned 180° for blue.

use core::hint::select_unpredictable;

use super::{IllegalMove, Jumps, Move, Position, Side, Square, jump};
use crate::Direction;

const SQUARES: usize = Square::ALL.len();

/// The number of Jungle actions.
pub const ACTIONS: usize = 4 * SQUARES;

/// Changes between the board's frame and the mover's, either way.
#[inline]
fn in_frame(side: Side, from: Square, direction: Direction) -> (Square, Direction) {
    let turned = (from.flipped(), Direction::from_bits(direction as usize ^ 2));
    select_unpredictable(side == Side::Red, (from, direction), turned)
}

/// The same action in the [mirrored](Position::mirrored) game. A number that is no action stays as
/// it is.
pub const fn mirrored_action(action: usize) -> usize {
    if action < ACTIONS { crate::action::mirrored(action, SQUARES, 7) } else { action }
}

impl Position {
    /// The action that plays a legal move.
    ///
    /// # Errors
    ///
    /// The move is not legal here.
    pub fn action_of(&self, chosen: Move) -> Result<usize, IllegalMove> {
        self.check(chosen)?;
        let Move { from, to } = chosen;
        let direction = chosen.direction().ok_or(IllegalMove::OutOfReach { from, to })?;
        let (from, direction) = in_frame(self.side, from, direction);
        Ok(direction as usize * SQUARES + from.index())
    }

    /// The move that an action stands for here, legal or not. An animal that jumps and heads
    /// into a river jumps it.
    ///
    /// # Errors
    ///
    /// The number is no action, or the action leads off the board.
    #[inline]
    pub fn move_of(&self, action: usize) -> Result<Move, IllegalMove> {
        let direction =
            Direction::ALL.get(action / SQUARES).ok_or(IllegalMove::NoSuchAction { action })?;
        let (from, direction) = in_frame(self.side, Square::ALL[action % SQUARES], *direction);
        let jumps = self.us.role_at(from).is_some_and(|role| self.rules.jumps(role) != Jumps::None);
        let to = jump::landing(from, direction, jumps)
            .ok_or(IllegalMove::OffBoard { from, direction })?;
        Ok(Move::new(from, to))
    }
}

#[cfg(feature = "alloc")]
mod game {
    use alloc::string::{String, ToString};
    use alloc::vec::Vec;

    use super::{IllegalMove, SQUARES, Side, Square, in_frame, select_unpredictable};
    use crate::jungle::{Error, Game};
    use crate::{Actions, Direction};

    impl Game {
        /// The legal moves as actions.
        #[inline(always)]
        pub fn legal_actions(&self) -> Actions {
            let [north, east, south, west] = self.legal_moves().origins.0;
            let is_red = self.side_to_move() == Side::Red;
            let seen =
                |own: u64, other: u64| select_unpredictable(is_red, own, other.reverse_bits() >> 1);
            let words =
                [seen(north, south), seen(east, west), seen(south, north), seen(west, east)];
            Actions::new(crate::cpu::Cpu::PORTABLE, words, 0, SQUARES)
        }

        /// Plays the move that an action stands for.
        ///
        /// # Errors
        ///
        /// The action is not among the [legal actions](Self::legal_actions). The game is then
        /// unchanged.
        #[inline]
        pub fn push_action(&mut self, action: usize) -> Result<(), IllegalMove> {
            let (moves, side) = (self.legal_moves(), self.side_to_move());
            if action < super::ACTIONS {
                let direction = Direction::from_bits(action / SQUARES);
                let (from, direction) = in_frame(side, Square::ALL[action % SQUARES], direction);
                if let Some(listed) = moves.toward(from, direction) {
                    self.push_legal(listed);
                    return Ok(());
                }
            }
            self.check_not_over()?;
            self.push(self.position().move_of(action)?)
        }

        /// A legal action in notation, such as `g3g4`.
        ///
        /// # Errors
        ///
        /// The action is not legal now.
        pub fn action_text(&self, action: usize) -> Result<String, IllegalMove> {
            self.check_not_over()?;
            let chosen = self.position().move_of(action)?;
            self.check(chosen).map(|()| chosen.to_string())
        }

        /// The legal action that [`action_text`](Self::action_text) writes so.
        ///
        /// # Errors
        ///
        /// The text is not an action, or that action is not legal now.
        pub fn parse_action(&self, text: &str) -> Result<usize, Error> {
            self.check_not_over()?;
            let chosen = text.parse()?;
            self.check(chosen)?;
            Ok(self.position().action_of(chosen)?)
        }

        /// The actions that led here from the position after `ply` moves. `None` if there are fewer
        /// moves.
        pub fn actions_since(&self, ply: usize) -> Option<Vec<usize>> {
            let played = self.moves().get(ply..)?.iter().zip(&self.positions()[ply..]);
            played.map(|(&played, before)| before.action_of(played).ok()).collect()
        }
    }
}
