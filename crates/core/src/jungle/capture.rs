//! Who takes whom.

use super::{Bitboard, IllegalMove, Move, Role, Rules, Side, Square, TRAPS, WATER, traps};

/// Where more than rank can decide a capture.
const SPECIAL: Bitboard = Bitboard(WATER.0 | TRAPS.0);

/// Checks that `side`'s `attacker` may take `victim` by this move. The first test that applies
/// decides.
#[inline(never)]
pub(super) fn check(
    rules: Rules,
    side: Side,
    attacker: Role,
    victim: Role,
    Move { from, to }: Move,
) -> Result<(), IllegalMove> {
    let allow_if = |allowed: bool, otherwise| if allowed { Ok(()) } else { Err(otherwise) };

    if !rules.trapped_pieces_attack() && traps(side.opponent()).contains(from) {
        return Err(IllegalMove::Trapped { square: from });
    }
    if WATER.contains(from) != WATER.contains(to) {
        let allowed = match (attacker, victim) {
            (Role::Rat, Role::Rat) => rules.rats_fight_across_bank(),
            (Role::Rat, Role::Elephant) => rules.water_rat_takes_elephant(),
            _ => false,
        };
        return allow_if(allowed, IllegalMove::AcrossBank { from, to });
    }
    if WATER.contains(to) {
        return allow_if(rules.rats_fight_in_water(), IllegalMove::FightInWater { square: to });
    }
    let why = match (attacker, victim) {
        (Role::Elephant, Role::Rat) => IllegalMove::ElephantTakesRat { square: to },
        _ => IllegalMove::Outranked { attacker, victim, square: to },
    };
    allow_if(weakens(&rules, side, to) || wins_by_rank(&rules, attacker, victim), why)
}

/// Whether [`check`] passes. Most captures are on plain land, and need no call.
#[inline(always)]
pub(super) fn is_allowed(
    rules: &Rules,
    side: Side,
    attacker: Role,
    victim: Role,
    attack: Move,
) -> bool {
    if SPECIAL.intersects(attack.from.bitboard() | attack.to.bitboard()) {
        check(*rules, side, attacker, victim, attack).is_ok()
    } else {
        wins_by_rank(rules, attacker, victim)
    }
}

#[inline(always)]
fn wins_by_rank(rules: &Rules, attacker: Role, victim: Role) -> bool {
    match (attacker, victim) {
        (Role::Rat, Role::Elephant) => true,
        (Role::Elephant, Role::Rat) => rules.elephant_takes_rat(),
        _ => rules.rank(attacker) >= rules.rank(victim),
    }
}

/// Whether any piece of `side` takes an enemy on this square.
#[inline]
pub(super) fn weakens(rules: &Rules, side: Side, square: Square) -> bool {
    traps(side).contains(square)
        || rules.own_traps_weaken() && traps(side.opponent()).contains(square)
}
