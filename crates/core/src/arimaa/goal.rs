//! Whether a rabbit can reach its goal this turn, without listing turns.
//!
//! Each rabbit's few routes are tried one by one. The steps that a route leaves spare go to
//! helpers, who must clear its squares and keep the rabbit unfrozen and off unguarded traps. Bounds
//! on what that costs rule out nearly every route at once. The rest are played out on the board,
//! trying only the helpers' steps that could mend an obstacle, or prepare a step that does.
//!
//! The board is first turned so that the mover is gold.

use super::quad::{Quad, Simd};
use super::step::MAX_STEPS;
use super::{Bitboard, Board, Piece, Position, Side, Step, TRAPS};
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
        !runners.is_empty()
            && Map::new(&board).any_route(runners)
            && self.win_before_moving(&[][..]).is_none()
    }

    /// Whether the other side [could goal](Self::can_goal) if the side to move passed.
    #[inline]
    pub fn faces_goal_threat(&self) -> bool {
        self.with_other_side_to_move().can_goal()
    }
}

/// Lower bounds on the steps that it takes to reach the goal, freezing aside.
struct Map<'a> {
    board: &'a Board,
    /// The squares that take 0, 1, 2 and 3 steps to empty: a friend steps off, an enemy is pulled
    /// by a piece beside it, or that piece first comes up.
    tolls: [Bitboard; MAX_STEPS],
    /// The squares from which 0 to 4 steps might do.
    within: [Bitboard; MAX_STEPS + 1],
}

impl<'a> Map<'a> {
    #[inline(always)]
    fn new(board: &'a Board) -> Self {
        let (own, enemy) = (board.by_side(OWN), board.by_side(ENEMY));
        let beside_officer = (own & board.officers()).neighbors();
        let beside_next = (beside_officer & !board.occupied()).neighbors();
        let (empty, pullable) = (!board.occupied(), enemy & beside_officer);
        let soon_pullable = enemy & beside_next & !beside_officer;
        let before = |next: Bitboard| next.behind(North) | next.behind(East) | next.behind(West);
        let goal = OWN.goal();
        let one = goal | before(goal & empty);
        let two = one | before(one & empty | goal & own);
        let three = two | before(two & empty | one & own | goal & pullable);
        let four =
            three | before(three & empty | two & own | one & pullable | goal & soon_pullable);
        Self {
            board,
            tolls: [empty, own, pullable, soon_pullable],
            within: [goal, one, two, three, four],
        }
    }

    #[inline(always)]
    fn any_route(&self, runners: Bitboard) -> bool {
        (runners & self.within[MAX_STEPS]).into_iter().any(|rabbit| {
            let route =
                Route { rabbit: rabbit.bitboard(), ahead: Bitboard::EMPTY, spare: MAX_STEPS };
            self.extend(route, route.rabbit, MAX_STEPS, Bitboard::FULL)
        })
    }

    /// Tries each way on from `tip` through `open` squares that might take `budget` steps or fewer.
    fn extend(&self, route: Route, tip: Bitboard, budget: usize, open: Bitboard) -> bool {
        // A route that comes back beside itself is never needed: it could have gone straight.
        let choices = (tip.shift(North) | tip.shift(East) | tip.shift(West)) & open;
        let open = open & !(choices | tip);
        (0..budget).any(|toll| {
            let left = budget - 1 - toll;
            (choices & self.tolls[toll] & self.within[left]).into_iter().any(|next| {
                let next = next.bitboard();
                let route = Route { ahead: route.ahead | next, spare: route.spare - 1, ..route };
                if next.intersects(OWN.goal()) {
                    route.succeeds(self.board)
                } else {
                    self.extend(route, next, left, open)
                }
            })
        })
    }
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
        if !blockers.is_empty() && spare <= usize::from(!blockers.rest().is_empty()) {
            return false;
        }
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
        let empty = !board.occupied();
        let movers =
            (own ^ rabbit) & (help.from & empty.neighbors() | (help.to & empty).neighbors());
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
            // Preparing is to unfreeze it, to make room, or to cover a trap or a square of the
            // route that it or the rabbit enters or leaves.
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
        if !blockers.is_empty() {
            // The blocker can leave first, unless another step passes beside it or makes it room.
            let near = blockers.neighbors().neighbors() | blockers.neighbors();
            let around = near | near.neighbors();
            return Help { from: near, to: around, victims: around };
        }
        let two_away = widen(one_away);
        if !(ready | friends & two_away).is_empty() {
            return Help { from: Bitboard::FULL, to: Bitboard::FULL, victims: Bitboard::FULL };
        }
        let prepared = prepare_push_or_pull(board, victims);
        Help { to: prepared.to | two_away, victims: victims | beside.neighbors(), ..prepared }
    }

    fn succeeds_with(self, board: &Board, help: &Help) -> bool {
        let own = board.by_side(OWN);
        let at_risk =
            own & !own.neighbors() & (board.by_side(ENEMY) & board.officers()).neighbors();
        let may_be_frozen = at_risk.intersects(help.from | help.to.neighbors());
        let frozen =
            if may_be_frozen { board.contacts(Portable, OWN).frozen() } else { Bitboard::EMPTY };
        let singles = board
            .single_steps(Portable, OWN, Portable.splat(own & !(frozen | self.rabbit)))
            .lanes();
        for direction in Direction::ALL {
            for from in singles[direction as usize] & (help.from | help.to.behind(direction)) {
                let mut board = *board;
                board.make(Step::on_board(Piece::new(OWN, board.role_on(from)), from, direction));
                if (Self { spare: self.spare - 1, ..self }).succeeds(&board) {
                    return true;
                }
            }
        }
        self.spare >= 2
            && !help.victims.is_empty()
            && board.any_push_or_pull(
                &board.contacts(Portable, OWN),
                help.victims,
                |[first, second]| {
                    let mut board = *board;
                    board.make(first);
                    board.make(second);
                    Self { spare: self.spare - 2, ..self }.succeeds(&board)
                },
            )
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
