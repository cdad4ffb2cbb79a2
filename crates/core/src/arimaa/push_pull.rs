//! Pushing and pulling.

use core::hint::select_unpredictable;

use super::freezing::Contacts;
use super::quad::{Quad, Simd, compare};
use super::{Bitboard, Board, Side, Step};
use crate::Direction;

/// What the last step allows or demands of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grip {
    /// The square that the step left, or none if the step completed a push or pull.
    pub(super) vacated: Bitboard,
    /// Whether an enemy left it, whose place a stronger piece must take. Otherwise it was an own
    /// piece, which a weaker enemy may follow.
    pub(super) pushing: bool,
    /// Those stronger pieces or weaker enemies, wherever they stand.
    pub(super) followers: Bitboard,
}

impl Grip {
    pub(super) const FREE: Self =
        Self { vacated: Bitboard::EMPTY, pushing: false, followers: Bitboard::EMPTY };

    /// Whether a step takes the vacated square as the grip allows. A step that could be a pull or
    /// start a push is a pull, since that never allows less.
    #[inline(always)]
    pub(super) fn is_followed(self, from: Bitboard, to: Bitboard) -> bool {
        (self.vacated == to) & self.followers.intersects(from)
    }

    /// The grip after `mover` makes a legal step on `board`, with the piece that `moved` is
    /// [filled with](Board::filled_with). One step never both finishes a push and starts a pull.
    #[inline(always)]
    pub(super) fn after(
        self,
        board: &Board,
        mover: Side,
        moved: &Board,
        [from, to]: [Bitboard; 2],
    ) -> Self {
        let (own, enemy) = (board.by_side(mover), board.by_side(mover.opponent()));
        let completes = self.is_followed(from, to);
        let is_enemy = !moved.by_side(mover.opponent()).is_empty();
        let (stronger, weaker) = compare(board.strength, moved.strength);
        Self {
            vacated: from & Bitboard::full_if(!completes),
            pushing: is_enemy & !completes,
            followers: select_unpredictable(is_enemy, stronger & own, weaker & enemy),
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
