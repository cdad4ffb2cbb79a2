//! Pushing and pulling.

use super::freezing::Contacts;
use super::quad::{Quad, Simd};
use super::{Bitboard, Board, Role, Side, Step};
use crate::Direction;

/// What the last step allows or demands of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grip {
    /// The square that the step left, or none if the step completed a push or pull.
    pub(super) vacated: Bitboard,
    /// The animal that left it.
    pub(super) role: Role,
    /// Whether that was an enemy being pushed, whose place a stronger piece must take. Otherwise it
    /// was an own piece, which a weaker enemy may follow.
    pub(super) pushing: bool,
}

impl Grip {
    pub(super) const FREE: Self =
        Self { vacated: Bitboard::EMPTY, role: Role::Rabbit, pushing: false };

    /// Whether this step of an enemy piece is a pull. One that could also start a push is a pull,
    /// since that never allows less.
    #[inline(always)]
    pub(super) fn pulls(self, step: Step) -> bool {
        self.vacated.contains(step.to()) & (self.role > step.piece().role)
    }

    /// The grip after `mover` makes a legal step. One step never both finishes a push and starts a
    /// pull.
    #[inline(always)]
    pub(super) fn after(self, mover: Side, step: Step) -> Self {
        let is_enemy = step.piece().side != mover;
        let completes = self.pushing | (is_enemy & self.pulls(step));
        Self {
            vacated: step.from().bitboard() & Bitboard::full_if(!completes),
            role: step.piece().role,
            pushing: is_enemy & !completes,
        }
    }
}

impl Board {
    /// Offers `visit` the two steps of each push and pull of an enemy on `victims`, until it
    /// returns true. Returns whether it did.
    ///
    /// Neither step can spoil the other: the first moves and captures pieces of one side only, and
    /// nothing that it removes stood beside the pusher and froze it.
    #[inline(always)]
    pub(super) fn any_push_or_pull(
        &self,
        contacts: &Contacts<impl Simd>,
        victims: Bitboard,
        mut visit: impl FnMut([Step; 2]) -> bool,
    ) -> bool {
        let (empty, pushers) = (!self.occupied(), contacts.pushers.lanes());
        for toward in Direction::ALL {
            for strong in pushers[toward as usize] & victims.behind(toward) {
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
