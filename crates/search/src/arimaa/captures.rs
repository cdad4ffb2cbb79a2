//! Finds the mover's captures without listing turns.
//!
//! An enemy is lost only when the last guard of a trap is pushed or pulled: onto the trap, or away
//! from a friend on it. Single steps move no enemy, so a capture is such a push or pull after up to
//! two steps that prepare it, or after another push or pull.

use trapline_core::arimaa::{Bitboard, Board, Position, Role, Square, TRAPS};

use super::steps::Partial;

/// Calls `visit` with ways to capture, each ending with its capture. If the mover can capture at
/// all, there is one. Longer ways to dislodge the same guard are left out.
pub(super) fn for_each(position: &Position, mut visit: impl FnMut(&Partial)) {
    let (start, board) = (Partial::new(position), position.board());
    let enemy = board.by_side(position.side_to_move().opponent());
    let officers = board.by_side(position.side_to_move()) & !board.by_role(Role::Rabbit);
    let mut weak_traps = Bitboard::EMPTY;
    for trap in TRAPS {
        let guards = trap.bitboard().neighbors() & enemy;
        match (guards.len(), guards.first()) {
            (1, Some(guard)) => {
                let stronger = stronger_than(board, guard) & officers;
                let _ = (0..=2).any(|steps| prepare(&start, guard, stronger, steps, &mut visit));
                weak_traps |= trap.bitboard();
            }
            (..=2, _) => weak_traps |= trap.bitboard(),
            _ => {}
        }
    }

    // The second victim is within two squares of the trap, and its attacker comes one square nearer.
    let reach = widened(widened(officers));
    if widened(widened(weak_traps)).intersects(enemy & reach) {
        position.for_each_push_or_pull(Bitboard::FULL, |first| {
            let half = start.then_both(first);
            let enemy = half.position.board().by_side(position.side_to_move().opponent());
            dislodge(&half, last_guards(enemy) & reach, &mut visit);
        });
    }
}

/// Tries each way to take exactly `steps` single steps and then dislodge `guard`. `stronger` has
/// the mover's pieces that outrank it. Returns whether there was one.
fn prepare(
    partial: &Partial,
    guard: Square,
    stronger: Bitboard,
    steps: usize,
    visit: &mut impl FnMut(&Partial),
) -> bool {
    let board = partial.position.board();
    let open = !board.by_side(partial.position.side_to_move().opponent());
    let beside = guard.bitboard().neighbors() & open;
    let within = |steps: usize| (0..steps).fold(beside, |squares, _| widened(squares) & open);
    if !stronger.intersects(within(steps)) {
        return false;
    } else if steps == 0 {
        return dislodge(partial, guard.bitboard(), visit);
    }
    // Unless an attacker has a step to spare, this one must bring one nearer. Else it may also
    // unfreeze one, make room, guard a trap on its way, or prepare a step that does.
    let (near, mut found) = (within(steps - 1), false);
    let useful = (0..=steps + 1).fold(beside, |squares, _| widened(squares));
    let movers = if stronger.intersects(near) { useful } else { stronger & within(steps) };
    for step in partial.position.single_steps() {
        let (from, to) = (step.from().bitboard(), step.to().bitboard());
        if movers.intersects(from) {
            let stronger = if stronger.intersects(from) { stronger ^ from ^ to } else { stronger };
            found |= stronger.intersects(near)
                && prepare(&partial.then(step), guard, stronger, steps - 1, visit);
        }
    }
    found
}

/// Tries each push and pull of `guards`, and returns whether one captured.
#[inline]
fn dislodge(partial: &Partial, guards: Bitboard, visit: &mut impl FnMut(&Partial)) -> bool {
    let enemy = partial.position.board().by_side(partial.position.side_to_move().opponent());
    let (held, mut found) = ((enemy & TRAPS).neighbors(), false);
    if guards
        .intersects(partial.position.board().by_side(partial.position.side_to_move()).neighbors())
    {
        partial.position.for_each_push_or_pull(guards, |steps| {
            let dragged = steps[usize::from(!enemy.contains(steps[0].from()))];
            if TRAPS.contains(dragged.to()) || held.contains(dragged.from()) {
                found = true;
                visit(&partial.then_both(steps));
            }
        });
    }
    found
}

/// Those of a side's pieces that are the only one beside a trap.
#[inline]
pub(super) fn last_guards(pieces: Bitboard) -> Bitboard {
    pieces & (TRAPS & !guarded_twice(pieces)).neighbors()
}

/// The traps that have two or more of these pieces beside them.
#[inline]
pub(super) fn guarded_twice(pieces: Bitboard) -> Bitboard {
    let [north, east, south, west] = trapline_core::Direction::ALL.map(|way| pieces.shift(way));
    TRAPS & ((north & east) | (south & west) | ((north | east) & (south | west)))
}

#[inline]
pub(super) fn widened(squares: Bitboard) -> Bitboard {
    squares | squares.neighbors()
}

#[inline]
fn stronger_than(board: &Board, square: Square) -> Bitboard {
    let weakest = board.piece_at(square).map_or(0, |piece| piece.role as usize + 1);
    Role::ALL[weakest..].iter().fold(Bitboard::EMPTY, |all, &role| all | board.by_role(role))
}

#[cfg(test)]
mod tests {
    use super::super::testing::random_positions;

    #[test]
    fn a_capture_is_found_exactly_where_some_turn_makes_one() {
        let mut with_captures = 0;
        for position in random_positions(3000) {
            let enemies = |after: &super::Position| {
                after.board().by_side(position.side_to_move().opponent()).len()
            };
            let mut found = false;
            super::for_each(&position, |capture| {
                let after = position.play(capture.steps.to_move().unwrap()).unwrap();
                assert!(after == capture.ended() && enemies(&after) < enemies(&position));
                found = true;
            });
            let turns = position.legal_moves().unwrap();
            let witness = turns
                .iter()
                .find(|&turn| enemies(&position.play_unchecked(turn)) < enemies(&position));
            assert_eq!(found, witness.is_some(), "{witness:?}\n{}", position.diagram());
            with_captures += usize::from(found);
        }
        assert!(with_captures > 500, "{with_captures}");
    }
}
