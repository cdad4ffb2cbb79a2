//! Who takes whom.

use super::{IllegalMove, Move, Role, Rules, Side, Square, WATER, traps};

/// Checks that `side`'s `attacker` may take `victim` by this move. The first test that applies
/// decides.
#[inline]
pub(super) fn check(
    rules: &Rules,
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
    if weakens(rules, side, to) {
        return Ok(());
    }
    match (attacker, victim) {
        (Role::Rat, Role::Elephant) => Ok(()),
        (Role::Elephant, Role::Rat) => {
            allow_if(rules.elephant_takes_rat(), IllegalMove::ElephantTakesRat { square: to })
        }
        _ => allow_if(
            rules.rank(attacker) >= rules.rank(victim),
            IllegalMove::Outranked { attacker, victim, square: to },
        ),
    }
}

/// Whether a legal capture on this square would remove `side`'s `attacker` too, under
/// `equals_both_die`. A side has each animal once, so equals are the same animal.
#[inline]
pub(super) fn is_between_equals(
    rules: &Rules,
    side: Side,
    attacker: Role,
    victim: Role,
    to: Square,
) -> bool {
    attacker == victim && !weakens(rules, side, to)
}

/// Whether any piece of `side` takes an enemy on this square.
#[inline]
fn weakens(rules: &Rules, side: Side, square: Square) -> bool {
    traps(side).contains(square)
        || rules.own_traps_weaken() && traps(side.opponent()).contains(square)
}
