//! A turn in the making.

use trapline_core::Direction;
use trapline_core::arimaa::{Move, Piece, Position, Role, Side, Square, Step};

pub(super) const MAX_STEPS: usize = 4;
/// A power of two, above the number of boards that the widest beam meets.
const SEEN_SLOTS: usize = 1 << 13;

/// Up to four steps, which end with a whole single step, push or pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Steps {
    list: [Step; MAX_STEPS],
    len: u8,
}

impl Steps {
    pub(super) const NONE: Self = {
        let rabbit = Piece::new(Side::Gold, Role::Rabbit);
        let filler = Step::new(rabbit, Square::A1, Direction::North).unwrap();
        Self { list: [filler; MAX_STEPS], len: 0 }
    };

    pub(super) fn of(turn: Move) -> Self {
        turn.steps().fold(Self::NONE, Self::then)
    }

    #[inline]
    pub(super) const fn len(self) -> usize {
        self.len as usize
    }

    /// There must be room for it.
    #[inline]
    pub(super) const fn then(mut self, step: Step) -> Self {
        // A store at a computed place would stall the copy that follows it.
        let [first, second, third, fourth] = self.list;
        self.list = [
            if self.len == 0 { step } else { first },
            if self.len == 1 { step } else { second },
            if self.len == 2 { step } else { third },
            if self.len == 3 { step } else { fourth },
        ];
        self.len += 1;
        self
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Step> {
        self.list.into_iter().take(self.len())
    }

    pub(super) fn to_move(self) -> Option<Move> {
        Move::from_steps(self.iter()).ok()
    }

    /// The position with the opponent to move, after steps that are known to be legal.
    #[inline]
    pub(super) fn played_in(self, position: &Position) -> Position {
        self.iter().fold(*position, Position::after_step_unchecked).with_other_side_to_move()
    }
}

/// A single step, a push or a pull. A single step stands twice.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Unit([Step; 2]);

impl Unit {
    #[inline(always)]
    pub(super) const fn new(steps: [Step; 2]) -> Self {
        Self(steps)
    }

    #[inline(always)]
    pub(super) const fn first(self) -> Step {
        self.0[0]
    }

    #[inline(always)]
    pub(super) const fn last(self) -> Step {
        self.0[1]
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        1 + usize::from(self.first() != self.last())
    }
}

/// A board in the middle of a turn, and the steps that led there.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    /// The mover is still to move.
    pub(super) position: Position,
    pub(super) steps: Steps,
}

impl Partial {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, steps: Steps::NONE }
    }

    #[inline]
    pub(super) fn then(&self, step: Step) -> Self {
        Self { position: self.position.after_step_unchecked(step), steps: self.steps.then(step) }
    }

    #[inline]
    pub(super) fn then_all(&self, steps: Steps) -> Self {
        steps.iter().fold(*self, |partial, step| partial.then(step))
    }

    #[inline]
    pub(super) fn then_unit(&self, unit: Unit) -> Self {
        let next = self.then(unit.first());
        if unit.len() == 1 { next } else { next.then(unit.last()) }
    }

    #[inline]
    pub(super) const fn mover(&self) -> Side {
        self.position.side_to_move()
    }

    #[inline]
    pub(super) fn then_both(&self, [first, second]: [Step; 2]) -> Self {
        self.then(first).then(second)
    }

    /// Calls `visit` with each direct way to capture, from the start of a turn.
    #[inline]
    pub(super) fn for_each_capture(position: &Position, mut visit: impl FnMut(Self)) {
        position.for_each_direct_capture(|turn, after| {
            visit(Self { position: after.with_other_side_to_move(), steps: Steps::of(turn) });
        });
    }

    /// The position if the turn ends here.
    #[inline]
    pub(super) const fn ended(&self) -> Position {
        self.position.with_other_side_to_move()
    }
}

/// The last few turns that did some job, the latest first. In another position they may be illegal.
#[derive(Clone, Copy, Default)]
pub(super) struct Killers([Option<Move>; 3]);

impl Killers {
    /// Those that are legal here, each with the position after it.
    pub(super) fn playable(self, position: Position) -> impl Iterator<Item = (Move, Position)> {
        self.0.into_iter().flatten().filter_map(move |turn| Some((turn, position.play(turn).ok()?)))
    }

    pub(super) fn promote(&mut self, turn: Option<Move>) {
        let place = self.0.iter().position(|&known| known == turn).unwrap_or(self.0.len() - 1);
        self.0[place] = turn;
        self.0[..=place].rotate_right(1);
    }
}

/// The boards that have been met, as far as there is room: a later one may take another's slot.
pub(super) struct Seen {
    /// Part of each board's key.
    checks: Box<[u32; SEEN_SLOTS]>,
    /// It changes what is held for a key, which is quicker than clearing that.
    round: u32,
}

impl Seen {
    pub(super) const fn clear(&mut self) {
        self.round = self.round.wrapping_add(1);
    }

    /// Notes a key, and returns whether it was new.
    #[inline]
    pub(super) fn is_new(&mut self, key: u64) -> bool {
        let check = ((key >> 32) as u32).wrapping_add(self.round);
        std::mem::replace(&mut self.checks[key as usize % SEEN_SLOTS], check) != check
    }
}

impl Default for Seen {
    fn default() -> Self {
        Self { checks: bytemuck::zeroed_box(), round: 0 }
    }
}
