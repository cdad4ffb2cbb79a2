//! Finds the next steps of all pieces at once, one direction at a time.

use super::push_pull::Grip;
use super::step::MAX_STEPS;
use super::{Bitboard, Board, Side, Square, Step, Turn};
use crate::Direction;
use crate::origins::{Origins, list_of_origins};

/// The legal next steps of a turn, those of pushed and pulled enemies included.
///
/// It is a few words that hold, for each direction, the squares that a piece may leave that way.
/// The order is the same on every processor, but may change between releases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepList {
    origins: Origins,
    board: Board,
}

list_of_origins!(StepList, StepListIter, Step);

impl StepList {
    #[inline]
    pub(super) const fn new(board: Board, origins: Origins) -> Self {
        Self { origins, board }
    }

    /// Whether the step is in the list.
    #[inline]
    pub fn contains(&self, step: Step) -> bool {
        self.origins.has(step.direction() as usize, step.from().index())
            && self.board.piece_on(step.from()) == step.piece()
    }

    /// The squares of the pieces that can step, or be pushed or pulled.
    #[inline]
    pub fn movable(&self) -> Bitboard {
        Bitboard(self.origins.union())
    }

    /// Where the piece on a square may go in one step.
    pub fn destinations(&self, from: Square) -> Bitboard {
        self.iter().filter(|step| step.from() == from).map(Step::to).collect()
    }

    #[inline(always)]
    fn item(&self, direction: usize, from: u32) -> Step {
        let from = Square::from_bit(from);
        Step::on_board(self.board.piece_on(from), from, Direction::from_bits(direction))
    }
}

impl Board {
    /// For each direction, the pieces of `side` that can step that way on their own.
    #[inline(always)]
    pub(super) fn single_steps(&self, side: Side, frozen: Bitboard) -> [Bitboard; 4] {
        let (free, empty) = (self.by_side(side) & !frozen, !self.occupied());
        let officers = free & self.officers();
        let movers = |direction| if direction == side.backward() { officers } else { free };
        let mut steps = [Bitboard::EMPTY; 4];
        for direction in Direction::ALL {
            steps[direction as usize] = movers(direction) & empty.behind(direction);
        }
        steps
    }
}

impl Turn {
    /// The next steps as far as the pieces are concerned: dead ends are still among them.
    #[inline(always)]
    pub(super) fn steps_on_board(&self) -> Origins {
        let (board, side) = (&self.board, self.start.side);
        if self.path.steps() == MAX_STEPS || self.start.is_setup() {
            return Origins::NONE;
        }
        let contacts = board.contacts(side);
        let mut steps = [Bitboard::EMPTY; 4];
        let mut add = |pieces: Bitboard, targets: Bitboard| {
            for direction in Direction::ALL {
                steps[direction as usize] |= pieces & targets.behind(direction);
            }
        };

        match self.grip {
            Grip::MustPush { square, victim } => {
                add(
                    board.beside(square, side, |role| role > victim) & !contacts.frozen,
                    square.bitboard(),
                );
                return Origins(steps.map(Bitboard::bits));
            }
            Grip::MayPull { square, puller } => {
                add(board.beside(square, side.opponent(), |role| role < puller), square.bitboard());
            }
            Grip::Free => {}
        }
        if self.path.steps() + 2 <= MAX_STEPS {
            let mut pushable = Bitboard::EMPTY;
            for toward in Direction::ALL {
                pushable |= (contacts.outranking[toward as usize] & !contacts.frozen).shift(toward);
            }
            add(pushable, !board.occupied());
        }
        let singles = board.single_steps(side, contacts.frozen);
        Origins(core::array::from_fn(|direction| (steps[direction] | singles[direction]).0))
    }
}
