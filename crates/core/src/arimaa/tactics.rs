//! What players look for on a board: threats, frames and hostages.

use super::quad::Quad;
use super::{Bitboard, Board, Move, Position, Side, Square, TRAPS};
use crate::Direction;
use crate::cpu::Portable;

/// A piece that cannot leave its trap, and so pins its only guard. See [`Position::frames`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Frame {
    /// The trap, on which the framed piece stands.
    pub trap: Square,
    /// The pinned guard. If it leaves, the framed piece is lost.
    pub guard: Square,
}

/// A frozen piece that depends on one defender of a trap. See [`Position::hostages`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hostage {
    /// Where the hostage stands.
    pub square: Square,
    /// The trap on which it would be captured.
    pub trap: Square,
    /// The friend beside that trap who must stay there.
    pub defender: Square,
}

impl Position {
    /// The strength of the piece on a square, from 1 for a rabbit to 6 for an elephant.
    #[inline]
    pub fn rank(&self, square: Square) -> Option<u8> {
        self.piece_at(square).map(|piece| self.rules.rank(piece.role))
    }

    /// The pieces of `side` that the enemy could capture in one turn, if it moved now. A
    /// position that is won by goal or elimination has none.
    ///
    /// ```
    /// use trapline_core::arimaa::{Position, Side, Square};
    ///
    /// // The gold elephant on c4 can push the rabbit on c5 into the trap.
    /// let position: Position =
    ///     "s [.......r..................r.......E.....................R.......]".parse()?;
    /// assert_eq!(position.threatened(Side::Silver), Square::C5.bitboard());
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    pub fn threatened(&self, side: Side) -> Bitboard {
        if self.win_before_moving(&[][..]).is_some() {
            return Bitboard::EMPTY;
        }
        self.victims_on(TRAPS, side)
    }

    /// Whether `side` [could goal](Self::can_goal) in one turn, if it moved now.
    #[inline]
    pub fn threatens_goal(&self, side: Side) -> bool {
        if side == self.side { self.can_goal() } else { self.faces_goal_threat() }
    }

    /// The framed pieces of both sides. A piece is framed if it stands on a trap with exactly one
    /// friend beside it, and can neither step nor push its way off.
    pub fn frames(&self) -> impl Iterator<Item = Frame> + use<> {
        let board = self.board;
        (TRAPS & board.occupied()).into_iter().filter_map(move |trap| {
            let side = board.piece_on(trap).side;
            let guard = (board.last_guards(side) & trap.neighbors()).first()?;
            (!board.mobile(side).contains(trap)).then_some(Frame { trap, guard })
        })
    }

    /// The hostages of both sides, once for each defender that one depends on.
    ///
    /// A hostage is a frozen piece that is not [threatened](Self::threatened). But if one friend
    /// beside a trap were off the board, the enemy could capture the hostage on that trap in one
    /// turn.
    pub fn hostages(&self) -> impl Iterator<Item = Hostage> + use<> {
        let position = *self;
        let is_live = Bitboard::full_if(self.win_before_moving(&[][..]).is_none());
        Side::ALL.into_iter().flat_map(move |side| {
            let own = position.board.by_side(side);
            let held = position.frozen() & own & is_live & !position.threatened(side);
            // A victim is moved two squares at most.
            let defenders = own & (TRAPS & held.widened().widened()).neighbors();
            defenders.into_iter().flat_map(move |defender| {
                let trap = TRAPS & defender.neighbors();
                let mut board = position.board;
                let left = board.set(defender, None).unguarded();
                let without = Self { board: board.mapped(|plane| plane & !left), ..position };
                let hostages = held & without.victims_on(trap, side);
                let on_trap = move |square| Some(Hostage { square, trap: trap.first()?, defender });
                hostages.into_iter().filter_map(on_trap)
            })
        })
    }

    /// Where the pieces of `side` stand that the enemy could capture on one of these traps.
    fn victims_on(&self, traps: Bitboard, side: Side) -> Bitboard {
        let mut victims = Bitboard::EMPTY;
        Self { side: side.opponent(), ..*self }.find_captures(|turn, _| {
            for (played, taken) in turn.path().zip(1..) {
                if let Some(capture) = played.capture()
                    && capture.piece.side == side
                    && traps.contains(capture.square)
                {
                    victims |= origin(turn, taken, capture.square).bitboard();
                }
            }
        });
        victims
    }
}

/// Where the piece that is on `square` after `taken` steps stood before the turn.
fn origin(turn: Move, taken: usize, square: Square) -> Square {
    let steps = (0..taken).rev().filter_map(|index| turn.steps().nth(index));
    steps.fold(square, |square, step| if step.to() == square { step.from() } else { square })
}

impl Board {
    /// The pieces of `side` that can step or push. One that can pull can also step.
    fn mobile(&self, side: Side) -> Bitboard {
        let contacts = self.contacts(Portable, side);
        let steps = self.single_steps(Portable, side, contacts.free).lanes();
        let (pushers, with_room) = (contacts.pushers.lanes(), (!self.occupied()).neighbors());
        Direction::ALL.into_iter().fold(Bitboard::EMPTY, |all, way| {
            all | steps[way as usize] | pushers[way as usize] & with_room.behind(way)
        })
    }
}
