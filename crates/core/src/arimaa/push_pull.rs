//! Pushing and pulling.

use super::freezing::Contacts;
use super::{Bitboard, Board, Role, Side, Square, Step};
use crate::Direction;

/// What the last step allows or demands of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grip {
    Free,
    /// An own piece left `square`, so a weaker enemy may follow it there.
    MayPull {
        square: Square,
        puller: Role,
    },
    /// An enemy was pushed off `square`, so a stronger piece must take its place.
    MustPush {
        square: Square,
        victim: Role,
    },
}

impl Grip {
    /// Whether this step of an enemy piece is a pull. One that could also start a push is a pull,
    /// since that never allows less.
    #[inline(always)]
    pub(super) fn pulls(self, step: Step) -> bool {
        matches!(self, Self::MayPull { square, puller } if square == step.to() && puller > step.piece().role)
    }

    /// The grip after `mover` makes a legal step. One step never both finishes a push and starts a pull.
    #[inline(always)]
    pub(super) fn after(self, mover: Side, step: Step) -> Self {
        let (square, piece) = (step.from(), step.piece());
        if matches!(self, Self::MustPush { .. }) {
            Self::Free
        } else if piece.side == mover {
            Self::MayPull { square, puller: piece.role }
        } else if self.pulls(step) {
            Self::Free
        } else {
            Self::MustPush { square, victim: piece.role }
        }
    }
}

impl Board {
    /// Those of `side`'s pieces beside a square whose role passes a test.
    #[inline(always)]
    pub(super) fn beside(
        &self,
        square: Square,
        side: Side,
        test: impl Fn(Role) -> bool,
    ) -> Bitboard {
        let neighbors = square.bitboard().neighbors() & self.by_side(side);
        neighbors.into_iter().filter(|&neighbor| test(self.role_on(neighbor))).collect()
    }

    /// Offers `visit` the two steps of each push and pull of an enemy on `victims`, until it
    /// returns true. Returns whether it did.
    ///
    /// Neither step can spoil the other: the first moves and captures pieces of one side only, and
    /// nothing that it removes stood beside the pusher and froze it.
    #[inline(always)]
    pub(super) fn any_push_or_pull(
        &self,
        contacts: &Contacts,
        victims: Bitboard,
        mut visit: impl FnMut([Step; 2]) -> bool,
    ) -> bool {
        let empty = !self.occupied();
        for toward in Direction::ALL {
            for strong in
                contacts.outranking[toward as usize] & !contacts.frozen & victims.behind(toward)
            {
                let push = Step::on_board(self.piece_on(strong), strong, toward);
                let weak = push.to();
                let pull = Step::on_board(self.piece_on(weak), weak, toward.opposite());
                for away in Direction::ALL {
                    let room = empty.behind(away);
                    if room.contains(weak)
                        && visit([Step::on_board(pull.piece(), weak, away), push])
                        || room.contains(strong)
                            && visit([Step::on_board(push.piece(), strong, away), pull])
                    {
                        return true;
                    }
                }
            }
        }
        false
    }
}
