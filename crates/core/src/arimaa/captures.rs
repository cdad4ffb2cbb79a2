//! Finds the mover's captures without listing turns.
//!
//! An enemy is lost only when the last guard of a trap is pushed or pulled: onto the trap, or away
//! from a friend on it. Single steps move no enemy, so a capture is such a push or pull after up to
//! two steps that prepare it, or after another push or pull.

use super::step::Path;
use super::{Bitboard, Move, Position, Square, Step, TRAPS};

impl Position {
    /// Calls `visit` with the direct ways to capture, each with the position after it. It needs no
    /// allocation, and suits a quiescence search.
    ///
    /// Each is a legal turn that ends with the push or pull that captures. Every enemy piece that
    /// can be captured this turn is captured by one of them. Longer ways to dislodge the same guard
    /// are left out, and two turns may leave the same board. `captures` lists every capturing turn
    /// once.
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// let position: Position =
    ///     "g [.......r..................r.......E.....................R.......]".parse()?;
    /// let mut found = Vec::new();
    /// position.for_each_direct_capture(|turn, _after| found.push(turn.to_string()));
    /// assert_eq!(found[0], "rc5n rc6x Ec4n");
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    pub fn for_each_direct_capture(&self, visit: impl FnMut(Move, &Self)) {
        if self.win_before_moving(&[][..]).is_none() {
            self.find_captures(visit);
        }
    }

    /// The same, whether or not the game is over.
    #[inline]
    pub(super) fn find_captures(&self, mut visit: impl FnMut(Move, &Self)) {
        let visit =
            &mut |way: Way| visit(Move::turn(way.path), &self.followed_by(way.position.board));
        let start = Way { position: *self, path: Path::EMPTY };
        let (board, enemy) = (&self.board, start.enemy());
        let officers = board.by_side(self.side) & board.officers();
        for trap in TRAPS {
            let guards = board.guards(trap, self.side.opponent());
            if let Some(guard) = guards.first().filter(|_| guards.rest().is_empty()) {
                let stronger = board.compare_with_role(board.role_on(guard)).0 & officers;
                let _ = (0..=2).any(|steps| start.prepare(guard, stronger, steps, visit));
            }
        }

        // The second victim is within two squares of the trap, and its attacker comes one square
        // nearer.
        let has_few_guards =
            |&trap: &Square| board.guards(trap, self.side.opponent()).rest().rest().is_empty();
        let weak_traps: Bitboard = TRAPS.into_iter().filter(has_few_guards).collect();
        let reach = officers.widened().widened();
        if weak_traps.widened().widened().intersects(enemy & reach) {
            self.for_each_push_or_pull(Bitboard::FULL, |[first, second]| {
                let half = start.then(first).then(second);
                half.dislodge(half.position.board.last_guards(self.side.opponent()) & reach, visit);
            });
        }
    }
}

/// Some steps of a turn, and the board after them with the mover still to move.
#[derive(Clone, Copy)]
struct Way {
    position: Position,
    path: Path,
}

impl Way {
    #[inline(always)]
    fn then(mut self, step: Step) -> Self {
        self.path = self.path.then(self.position.board.make(step));
        self
    }

    #[inline(always)]
    const fn enemy(&self) -> Bitboard {
        self.position.board.by_side(self.position.side.opponent())
    }

    /// Tries each way to take exactly `steps` single steps and then dislodge `guard`. `stronger` has
    /// the mover's pieces that outrank it. Returns whether there was one.
    fn prepare(
        &self,
        guard: Square,
        stronger: Bitboard,
        steps: usize,
        visit: &mut impl FnMut(Self),
    ) -> bool {
        let open = !self.enemy();
        let beside = guard.neighbors() & open;
        let within = |steps: usize| (0..steps).fold(beside, |squares, _| squares.widened() & open);
        if !stronger.intersects(within(steps)) {
            return false;
        } else if steps == 0 {
            return self.dislodge(guard.bitboard(), visit);
        }
        // Unless an attacker has a step to spare, this one must bring one nearer. Else it may also
        // unfreeze one, make room, guard a trap on its way, or prepare a step that does.
        let (near, mut found) = (within(steps - 1), false);
        let useful = (0..=steps + 1).fold(beside, |squares, _| squares.widened());
        let movers = if stronger.intersects(near) { useful } else { stronger & within(steps) };
        for step in self.position.single_steps() {
            let (from, to) = (step.from().bitboard(), step.to().bitboard());
            if movers.intersects(from) {
                let stronger =
                    if stronger.intersects(from) { stronger ^ from ^ to } else { stronger };
                found |= stronger.intersects(near)
                    && self.then(step).prepare(guard, stronger, steps - 1, visit);
            }
        }
        found
    }

    /// Tries each push and pull of `guards`, and returns whether one captured.
    #[inline]
    fn dislodge(&self, guards: Bitboard, visit: &mut impl FnMut(Self)) -> bool {
        let (enemy, position) = (self.enemy(), &self.position);
        let (held, mut found) = ((enemy & TRAPS).neighbors(), false);
        if guards.intersects(position.board.by_side(position.side).neighbors()) {
            position.for_each_push_or_pull(guards, |steps| {
                let dragged = steps[usize::from(!enemy.contains(steps[0].from()))];
                if TRAPS.contains(dragged.to()) || held.contains(dragged.from()) {
                    found = true;
                    visit(self.then(steps[0]).then(steps[1]));
                }
            });
        }
        found
    }
}
