//! Attacks on a den that need no search.
//!
//! A den's only neighbours are its three traps. A piece on one enters the den next, and any
//! neighbour may take it first, whatever the ranks. No jump starts or lands on a trap.

use trapline_core::jungle::{Bitboard, Position, Side, den, traps};

use super::draws::plies_left;
use crate::score::{loss_at, win_at};

/// An attack that must be met at once.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    /// A move that ends on none of these squares loses.
    pub(super) defences: Bitboard,
    /// The score of such a move.
    pub(super) loss: i32,
}

pub(super) enum Attack {
    /// The mover wins, with this score.
    Ours(i32),
    Theirs(Threat),
    None,
}

/// Whether the mover's den has been entered, or only the enemy has pieces.
#[inline]
pub(super) fn is_lost(position: &Position) -> bool {
    let mover = position.side_to_move();
    let enemy = position.by_side(mover.opponent());
    enemy.contains(den(mover)) || position.by_side(mover).is_empty() && !enemy.is_empty()
}

/// Whether the enemy's last piece has died in a capture between equals.
#[inline]
pub(super) fn has_no_enemy(position: &Position) -> bool {
    position.by_side(position.side_to_move().opponent()).is_empty()
}

/// The most urgent attack in an unfinished position, `ply` moves from the root. One counts only if
/// the no-capture limit leaves it time. Where a repetition `may_draw` on the way, only an entry at
/// once counts.
#[inline]
pub(super) fn attack(position: &Position, ply: usize, may_draw: bool) -> Attack {
    let (us, them) = (position.side_to_move(), position.side_to_move().opponent());
    let (own, enemy) = (position.by_side(us), position.by_side(them));
    let (intruders, time) = (enemy & traps(us), plies_left(position));
    if own.intersects(traps(them)) {
        Attack::Ours(win_at(ply + 1))
    } else if may_draw {
        Attack::None
    } else if !intruders.is_empty() {
        let threat = Threat { defences: intruders, loss: loss_at(ply + 2) };
        if time >= 2 { Attack::Theirs(threat) } else { Attack::None }
    } else if time >= 3 && !open_traps(them, own, enemy).is_empty() {
        Attack::Ours(win_at(ply + 3))
    } else if let open = open_traps(us, enemy, own)
        && time >= 4
        && !open.is_empty()
    {
        // Guard the trap, take the attacker beside it, or gain a move with an attack of our own.
        let defences = open | open.neighbors() | traps(them);
        Attack::Theirs(Threat { defences, loss: loss_at(ply + 4) })
    } else {
        Attack::None
    }
}

/// Whether a piece stands on an enemy trap, or beside an open one. Every position in the course of
/// an [`attack`] has one.
pub(super) fn has_attack(position: &Position) -> bool {
    Side::ALL.into_iter().any(|side| {
        let (defenders, attackers) = (position.by_side(side), position.by_side(side.opponent()));
        attackers.intersects(traps(side)) || !open_traps(side, attackers, defenders).is_empty()
    })
}

/// The traps of `side` that an attacker can step onto, with no defender on or beside them.
#[inline]
fn open_traps(side: Side, attackers: Bitboard, defenders: Bitboard) -> Bitboard {
    traps(side) & attackers.neighbors() & !(defenders | defenders.neighbors())
}
