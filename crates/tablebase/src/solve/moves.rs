//! The moves that stay within a table, for a whole row at once.

use arrayvec::ArrayVec;
use trapline_core::jungle::Side;

use crate::behaviour::{Behaviour, Hop, Hops};
use crate::layout::{Layout, Places, SQUARES, is_east, mirrored, mirrored_bits, squares_of};
use crate::material::MAX_PIECES;

/// The cells of a row that are decided, for the side to move, by the square of the last piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    pub(super) won: u64,
    pub(super) lost: u64,
}

/// The cells of a row that have a quiet move of some kind. Bits that are no cell may be set too.
#[derive(Default)]
pub(super) struct Judged {
    /// To a position that is known to be lost.
    pub(super) wins: u64,
    /// To a position that is not known to be won.
    pub(super) escapes: u64,
}

/// The hops of the last piece that go equally far in one direction.
struct Shift {
    /// How far to rotate a word right, to bring each target onto its origin.
    rotation: u32,
    origins: u64,
    /// For a piece of the mover and one of the other side on each square, the origins it blocks.
    blocked: [[u64; SQUARES]; 2],
}

pub(super) struct Moves<'a> {
    pub(super) layout: &'a Layout,
    pub(super) mover: Side,
    /// Each slot of the mover, with its hops.
    pub(super) hops: ArrayVec<(usize, Hops), MAX_PIECES>,
    /// None, unless the last piece is the mover's.
    shifts: Vec<Shift>,
    /// For each slot, 0 if it is the mover's and 1 if not.
    teams: [usize; MAX_PIECES],
}

impl<'a> Moves<'a> {
    pub(super) fn new(layout: &'a Layout, behaviour: &Behaviour, mover: Side) -> Self {
        let own = layout.slots.iter().enumerate().filter(|(_, slot)| slot.piece.side == mover);
        let hops =
            ArrayVec::from_iter(own.map(|(index, slot)| (index, behaviour.hops(slot.piece))));
        let last = hops.last().filter(|(slot, _)| *slot == layout.last());
        let shifts = last.map_or(Vec::new(), |(_, hops)| shifts(hops));
        let team = |slot| usize::from(hops.iter().all(|&(own, _)| own != slot));
        Self { layout, mover, teams: std::array::from_fn(team), hops, shifts }
    }

    /// The squares of the mover's pieces and of the other's, without the last piece.
    #[inline]
    pub(super) fn occupied(&self, places: Places) -> [u64; 2] {
        let mut occupied = [0; 2];
        (0..self.layout.last())
            .for_each(|slot| occupied[self.teams[slot] & 1] |= 1 << places[slot]);
        occupied
    }

    /// `after` is what is known with the other side to move.
    #[inline]
    pub(super) fn judge(&self, row: u32, places: Places, after: &[Known]) -> Judged {
        let (layout, occupied) = (self.layout, self.occupied(places));
        let (empty, mut judged) = (!(occupied[0] | occupied[1]), Judged::default());
        for (index, hops) in self.hops.iter().filter(|(slot, _)| *slot != layout.last()) {
            let (slot, from) = (&layout.slots[*index], usize::from(places[*index]));
            let offset =
                |square: usize| usize::from(slot.domain.numbers[square % 64]) * slot.stride;
            let others = row as usize - offset(from);
            for hop in
                hops[from].iter().filter(|hop| empty >> hop.to & 1 == 1 && hop.is_clear(occupied))
            {
                let next = if slot.domain.bits >> hop.to & 1 == 1 {
                    after[others + offset(hop.to.into())]
                } else if is_east(hop.to) {
                    let mut places = places;
                    places[0] = hop.to;
                    let Known { won, lost } = after[layout.row(places.map(mirrored))];
                    Known { won: mirrored_bits(won), lost: mirrored_bits(lost) }
                } else {
                    // Into the den, which is an exit.
                    continue;
                };
                judged.wins |= next.lost;
                judged.escapes |= !(next.won | 1 << hop.to);
            }
        }
        if !self.shifts.is_empty() {
            let Known { won, lost } = after[row as usize];
            let not_won = layout.last_domain().bits & empty & !won;
            for shift in &self.shifts {
                // Only rats are ever in the way, and they have the first two slots.
                let blocked =
                    |slot: usize| shift.blocked[self.teams[slot] & 1][usize::from(places[slot])];
                let origins = shift.origins & !(blocked(0) | blocked(1));
                judged.wins |= lost.rotate_right(shift.rotation) & origins;
                judged.escapes |= not_won.rotate_right(shift.rotation) & origins;
            }
        }
        judged
    }
}

impl Hop {
    #[inline]
    pub(super) const fn is_clear(&self, [own, other]: [u64; 2]) -> bool {
        self.blockers[0] & own | self.blockers[1] & other == 0
    }
}

fn shifts(hops: &Hops) -> Vec<Shift> {
    let mut shifts = Vec::<Shift>::new();
    for (from, hop) in
        (0_u8..).zip(hops).flat_map(|(from, hops)| hops.iter().map(move |hop| (from, hop)))
    {
        let rotation = u32::from(hop.to.wrapping_sub(from) % 64);
        let index =
            shifts.iter().position(|shift| shift.rotation == rotation).unwrap_or_else(|| {
                shifts.push(Shift { rotation, origins: 0, blocked: [[0; SQUARES]; 2] });
                shifts.len() - 1
            });
        shifts[index].origins |= 1 << from;
        for (blocked, blockers) in shifts[index].blocked.iter_mut().zip(hop.blockers) {
            squares_of(blockers).for_each(|square| blocked[usize::from(square)] |= 1 << from);
        }
    }
    shifts
}
