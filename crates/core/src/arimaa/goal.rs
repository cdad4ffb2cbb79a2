//! Whether a rabbit can reach its goal this turn, without listing turns.
//!
//! Each rabbit's few routes are tried one by one. The steps that a route leaves spare go to helpers,
//! who must clear its squares and keep the rabbit unfrozen and off unguarded traps. Bounds on what
//! that costs rule out nearly every route at once; the rest are played out on the board.
//!
//! The board is first turned so that the mover is gold.

use super::step::MAX_STEPS;
use super::{Bitboard, Board, Piece, Position, Role, Side, Square, Step, TRAPS};
use crate::Direction::{self, East, North, West};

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
    extend(board, route, rabbit.bitboard(), spare, &[East, West])
}

/// Tries each way on from `tip`. `budget` is the route's spare steps less what its blockers cost.
///
/// A route that turns back on itself is never needed: it could have gone straight.
fn extend(
    board: &Board,
    route: Route,
    tip: Bitboard,
    budget: usize,
    sideways: &[Direction],
) -> bool {
    if tip.intersects(OWN.goal()) {
        return route.succeeds(board);
    }
    let go = |direction: Direction, sideways: &[Direction]| {
        let (next, detour) = (tip.shift(direction), usize::from(direction != North));
        let Some(budget) = budget.checked_sub(detour + toll(board, next)) else { return false };
        let route = Route { ahead: route.ahead | next, spare: route.spare - detour, ..route };
        !next.is_empty() && extend(board, route, next, budget, sideways)
    };
    go(North, sideways)
        || budget > 0 && sideways.iter().any(|&direction| go(direction, &[direction]))
}

/// The fewest steps that empty a square: one for a friend, and a pull for an enemy.
#[inline(always)]
fn toll(board: &Board, square: Bitboard) -> usize {
    usize::from(square.intersects(board.by_side(OWN)))
        + 2 * usize::from(square.intersects(board.by_side(ENEMY)))
}

#[derive(Clone, Copy)]
struct Route {
    rabbit: Bitboard,
    /// The squares that the rabbit has yet to enter.
    ahead: Bitboard,
    /// The steps left for other pieces.
    spare: usize,
}

impl Route {
    fn succeeds(self, board: &Board) -> bool {
        let Self { rabbit, ahead, spare } = self;
        let (own, enemy) = (board.by_side(OWN), board.by_side(ENEMY));
        let friends = own & !rabbit;
        if ahead.is_empty() {
            return true;
        } else if !own.intersects(rabbit) {
            return false;
        }

        let blockers = ahead & (own | enemy);
        if blockers.into_iter().map(|square| toll(board, square.bitboard())).sum::<usize>() > spare
        {
            return false;
        }
        let hazards = (enemy & board.officers()).neighbors() | TRAPS;
        let lonely = (rabbit | ahead) & !OWN.goal() & hazards & !friends.neighbors();
        if !lonely.is_empty() {
            let passable = if spare >= 2 { Bitboard::FULL } else { !enemy };
            let reach = (0..spare).fold(friends, |reach, _| reach | reach.neighbors() & passable);
            if lonely.intersects(!reach.neighbors()) {
                return false;
            }
        }

        let next = ahead & rabbit.neighbors();
        if !blockers.intersects(next) && !lonely.intersects(rabbit) {
            let direction = [North, East, West].into_iter().find(|&way| rabbit.shift(way) == next);
            if let Some((from, direction)) = rabbit.first().zip(direction) {
                let step = Step::on_board(Piece::new(OWN, Role::Rabbit), from, direction);
                let route = Self { rabbit: next, ahead: ahead ^ next, spare };
                if route.succeeds_after(board, &[step]) {
                    return true;
                }
            }
        }
        spare > 0 && self.helped(board, blockers, lonely)
    }

    fn helped(self, board: &Board, blockers: Bitboard, lonely: Bitboard) -> bool {
        let contacts = board.contacts(OWN);
        let singles = board.single_steps(OWN, contacts.frozen | self.rabbit);
        let (from, to) = match self.spare {
            1 if !blockers.is_empty() => (blockers, Bitboard::FULL),
            1 if !lonely.is_empty() => (Bitboard::FULL, lonely.neighbors()),
            _ => (Bitboard::FULL, Bitboard::FULL),
        };
        let spend = |steps: &[Step]| {
            Self { spare: self.spare - steps.len(), ..self }.succeeds_after(board, steps)
        };
        Direction::ALL.into_iter().any(|direction| {
            let helpers = singles[direction as usize] & from & to.behind(direction);
            helpers
                .into_iter()
                .any(|from| spend(&[Step::on_board(board.piece_on(from), from, direction)]))
        }) || self.spare >= 2
            && board.any_push_or_pull(&contacts, Bitboard::FULL, |steps| spend(&steps))
    }

    #[inline(always)]
    fn succeeds_after(self, board: &Board, steps: &[Step]) -> bool {
        let mut board = *board;
        for &step in steps {
            board.make(step);
        }
        self.succeeds(&board)
    }
}
