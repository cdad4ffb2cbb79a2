//! Whether a rabbit can reach its goal this turn, without listing turns.
//!
//! Each rabbit's few routes are tried one by one. The steps that a route leaves spare go to helpers,
//! who must clear its squares and keep the rabbit unfrozen and off unguarded traps. Bounds on what
//! that costs rule out nearly every route at once; the rest are played out on the board.
//!
//! The board is first turned so that the mover is gold.

use super::quad::Quad;
use super::step::MAX_STEPS;
use super::{Bitboard, Board, Piece, Position, Side, Square, Step, TRAPS};
use crate::Direction::{self, East, North, West};
use crate::cpu::Portable;

const OWN: Side = Side::Gold;
const ENEMY: Side = Side::Silver;

/// Ranks 4 to 7: the squares within four steps of the goal.
const IN_RANGE: Bitboard = Bitboard(0x00ff_ffff_ff00_0000);

impl Position {
    /// Whether the side to move can end this turn with a rabbit on its goal rank. It is false in a
    /// finished position. Repetition never matters, since a goal ends the game.
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// // The cat comes up to unfreeze the rabbit on d7.
    /// let position: Position =
    ///     "g [.......r...Rc......................C............................]".parse()?;
    /// assert!(position.can_goal());
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    pub fn can_goal(&self) -> bool {
        let board = if self.side == OWN { self.board } else { self.board.flipped() };
        let runners = board.by_side(OWN) & !board.officers() & IN_RANGE;
        runners.into_iter().any(|rabbit| has_route(&board, rabbit))
            && self.win_before_moving(&[][..]).is_none()
    }
}

fn has_route(board: &Board, rabbit: Square) -> bool {
    let spare = MAX_STEPS - usize::from(Square::RANKS - 1 - rabbit.rank());
    let route = Route { rabbit: rabbit.bitboard(), ahead: Bitboard::EMPTY, spare };
    route.straight_on(board, route.rabbit, spare, &[East, West])
}

/// A rabbit's way to the goal, whole or in the making.
#[derive(Clone, Copy)]
struct Route {
    rabbit: Bitboard,
    /// The squares that the rabbit has yet to enter.
    ahead: Bitboard,
    /// The steps left for other pieces.
    spare: usize,
}

/// The helpers' units that could come first in a win: single steps from or to some squares, and
/// pushes and pulls of some enemies.
#[derive(Default)]
struct Help {
    from: Bitboard,
    to: Bitboard,
    victims: Bitboard,
}

impl Route {
    /// Goes north from `tip`, and branches off sideways from each square on the way. `budget` is
    /// the spare steps less what the blockers so far must cost.
    ///
    /// A route that turns back on itself is never needed: it could have gone straight.
    fn straight_on(
        mut self,
        board: &Board,
        mut tip: Bitboard,
        mut budget: usize,
        sideways: &[Direction],
    ) -> bool {
        let turns = (self, tip, budget);
        let mut clear = true;
        while clear && !tip.intersects(OWN.goal()) {
            tip = tip.shift(North);
            self.ahead |= tip;
            match budget.checked_sub(toll(board, tip, budget)) {
                Some(left) => budget = left,
                None => clear = false,
            }
        }
        if clear && self.succeeds(board) {
            return true;
        }

        let (mut route, mut tip, mut budget) = turns;
        while budget > 0 && !tip.intersects(OWN.goal()) {
            for direction in sideways {
                let next = tip.shift(*direction);
                let turned = Self { ahead: route.ahead | next, spare: route.spare - 1, ..route };
                if let Some(left) = budget.checked_sub(1 + toll(board, next, budget - 1))
                    && !next.is_empty()
                    && turned.straight_on(board, next, left, core::slice::from_ref(direction))
                {
                    return true;
                }
            }
            tip = tip.shift(North);
            route.ahead |= tip;
            budget = budget.saturating_sub(toll(board, tip, budget));
        }
        false
    }

    /// Whether the rabbit and its helpers can finish the route on this board.
    fn succeeds(self, board: &Board) -> bool {
        let Self { rabbit, ahead, spare } = self;
        let (own, enemy) = (board.by_side(OWN), board.by_side(ENEMY));
        if ahead.is_empty() {
            return true;
        } else if !own.intersects(rabbit) {
            return false;
        }
        let blockers = ahead & (own | enemy);
        let stands = (rabbit | ahead) & !OWN.goal();
        let hazards = (enemy & board.officers()).neighbors() | TRAPS;
        let lonely = stands & hazards & !(own ^ rabbit).neighbors();
        let is_clear = (blockers | lonely).is_empty();
        // The rabbit's own steps can spoil a clear route only by leaving a friend alone on a trap.
        if is_clear && !(own & TRAPS).intersects(stands.neighbors()) {
            return true;
        }

        let help = match spare {
            0 => Help::default(),
            _ if is_clear => {
                Help { from: Bitboard::FULL, to: Bitboard::FULL, victims: Bitboard::FULL }
            }
            _ if blockers.intersects(enemy) => self.help_with_enemy(board, blockers & enemy),
            _ => self.help_with_friends(board, blockers, lonely),
        };
        let movers = (own ^ rabbit) & (help.from | (help.to & !board.occupied()).neighbors());
        let victims = help.victims & enemy & (own & board.officers()).neighbors();
        if !(movers | victims).is_empty() && self.succeeds_with(board, &Help { victims, ..help }) {
            return true;
        }

        // The rabbit's step can unfreeze a helper or make room for one, but brings none nearer.
        let next = ahead & rabbit.neighbors();
        let may_be_helped = spare > 0
            && (own ^ rabbit).intersects(help.from | help.to.neighbors() | victims.neighbors());
        if (blockers & next | lonely & rabbit).is_empty() && (is_clear || may_be_helped) {
            let mut board = *board;
            board.move_piece(rabbit, next);
            return Self { rabbit: next, ahead: ahead ^ next, spare }.succeeds(&board);
        }
        false
    }

    /// An enemy on the route must be pulled, or pushed by a piece that then steps off. With a third
    /// step spare, a stronger piece may come up first, or one beside it be freed or given room.
    #[inline(always)]
    fn help_with_enemy(self, board: &Board, blocker: Bitboard) -> Help {
        match self.spare {
            ..2 => Help::default(),
            2 => Help { victims: blocker, ..Help::default() },
            _ => prepare_push_or_pull(board, blocker),
        }
    }

    /// A friend on the route must step off it. A lonely square needs a friend beside it, or its
    /// freezer moved or captured.
    #[inline(always)]
    fn help_with_friends(self, board: &Board, blockers: Bitboard, lonely: Bitboard) -> Help {
        let (friends, enemy) = (board.by_side(OWN) ^ self.rabbit, board.by_side(ENEMY));
        let beside = lonely.neighbors();
        if self.spare == 1 {
            let to = if blockers.is_empty() { beside } else { Bitboard::EMPTY };
            return Help { from: blockers, to, ..Help::default() };
        }

        let widen = |squares: Bitboard| squares | squares.neighbors() & !enemy;
        let one_away = widen(beside & !enemy);
        // These friends would mend something with one step, so a step can go to preparing theirs.
        let ready = blockers | friends & one_away;
        let victims =
            enemy & (beside | blockers.neighbors() | (beside & enemy & TRAPS).neighbors());
        if self.spare == 2 {
            // Preparing is to unfreeze it, to make room, or to cover a trap or a square of the route
            // that it or the rabbit enters or leaves.
            let around = ready.neighbors();
            let at_risk = around & (TRAPS | self.ahead | self.rabbit)
                | friends & TRAPS & (self.ahead | self.rabbit).neighbors();
            return Help {
                from: ready | around | at_risk,
                to: one_away | around | at_risk.neighbors(),
                victims,
            };
        }

        // Three steps are spare, so the rabbit is one step from its goal.
        let two_away = widen(one_away);
        if !(ready | friends & two_away).is_empty() {
            return Help { from: Bitboard::FULL, to: Bitboard::FULL, victims: Bitboard::FULL };
        }
        let prepared = prepare_push_or_pull(board, victims);
        Help { to: prepared.to | two_away, victims: victims | beside.neighbors(), ..prepared }
    }

    fn succeeds_with(self, board: &Board, help: &Help) -> bool {
        let contacts = board.contacts(Portable, OWN);
        let singles = board.single_steps(Portable, OWN, contacts.free).lanes();
        for direction in Direction::ALL {
            for from in
                singles[direction as usize] & !self.rabbit & (help.from | help.to.behind(direction))
            {
                let mut board = *board;
                board.make(Step::on_board(Piece::new(OWN, board.role_on(from)), from, direction));
                if (Self { spare: self.spare - 1, ..self }).succeeds(&board) {
                    return true;
                }
            }
        }
        self.spare >= 2
            && !help.victims.is_empty()
            && board.any_push_or_pull(&contacts, help.victims, |[first, second]| {
                let mut board = *board;
                board.make(first);
                board.make(second);
                Self { spare: self.spare - 2, ..self }.succeeds(&board)
            })
    }
}

/// A push or pull of one of `victims`, or a step that could make one possible.
#[inline(always)]
fn prepare_push_or_pull(board: &Board, victims: Bitboard) -> Help {
    let beside = victims.neighbors();
    let in_place = beside & board.by_side(OWN) & board.officers();
    let from = if in_place.is_empty() { in_place } else { in_place.neighbors() | beside };
    Help { from, to: beside | in_place.neighbors(), victims }
}

/// The fewest steps that empty a square: one for a friend, and two to pull an enemy, or three if no
/// piece that could pull stands beside it.
#[inline(always)]
fn toll(board: &Board, square: Bitboard, budget: usize) -> usize {
    if square.intersects(board.by_side(ENEMY)) {
        let can_pull =
            budget >= 2 && square.neighbors().intersects(board.by_side(OWN) & board.officers());
        if can_pull { 2 } else { 3 }
    } else {
        usize::from(square.intersects(board.by_side(OWN)))
    }
}
