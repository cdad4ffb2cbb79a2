//! The moves that stay within a table, for a whole plane at once.
//!
//! A plane is the rows that differ only in the square of the inner piece, which is the last but one.
//! The pieces before that are the outer ones. Their moves lead from one whole plane to another.

use std::ops::BitOrAssign;

use arrayvec::ArrayVec;
use trapline_core::jungle::Side;

use crate::behaviour::{Behaviour, Hop, Hops};
use crate::layout::{
    Domain, Layout, Places, SQUARES, is_east, mirrored, mirrored_bits, squares_of,
};
use crate::material::MAX_PIECES;

/// What is known of a row for the side to move, by the square of the last piece. Two pieces on one
/// square are in neither set, so a move onto a piece needs no test: it counts for nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Known {
    /// The cells that are not known to be won.
    pub(super) unwon: u64,
    pub(super) lost: u64,
}

impl Known {
    #[inline]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { unwon: change(self.unwon), lost: change(self.lost) }
    }
}

impl BitOrAssign for Known {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = Self { unwon: self.unwon | other.unwon, lost: self.lost | other.lost };
    }
}

/// Where a hop leads in the table, as the number of a plane or of a row in one.
#[derive(Clone, Copy)]
struct Target {
    number: u32,
    /// The first piece has crossed the middle, so the table holds the mirror image.
    is_mirrored: bool,
}

/// A plane, with those that its outer pieces' moves lead to.
pub(super) struct Plane {
    pub(super) number: usize,
    /// Those of its first row, where the inner piece is on land and so in no jump's way.
    pub(super) places: Places,
    targets: ArrayVec<Target, 12>,
}

impl Plane {
    /// The planes that any quiet move leads to.
    pub(super) fn successors(&self) -> impl Iterator<Item = usize> {
        self.targets.iter().map(|target| target.number as usize).chain([self.number])
    }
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
    /// The inner piece's hops if it is the mover's, each with the row in a plane that it starts from.
    inner_hops: Vec<(usize, Hop, Target)>,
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
        let inner = hops.iter().find(|(slot, _)| *slot == layout.inner());
        let inner_hops = inner.map_or(Vec::new(), |it| inner_hops(layout.inner_domain(), &it.1));
        Self { layout, mover, teams: std::array::from_fn(team), hops, inner_hops, shifts }
    }

    /// The squares of the mover's pieces and of the other's, without the last piece.
    #[inline]
    pub(super) fn occupied(&self, places: Places) -> [u64; 2] {
        let mut occupied = [0; 2];
        (0..self.layout.last())
            .for_each(|slot| occupied[self.teams[slot] & 1] |= 1 << places[slot]);
        occupied
    }

    pub(super) fn plane(&self, number: usize) -> Plane {
        let (layout, rows) = (self.layout, self.layout.inner_domain().len);
        let places = layout.places(number * rows).0;
        let (occupied, mut targets) = (self.occupied(places), ArrayVec::new());
        for &(slot, ref hops) in self.hops.iter().filter(|(slot, _)| *slot < layout.inner()) {
            for hop in hops[usize::from(places[slot])].iter().filter(|hop| hop.is_clear(occupied)) {
                let mut next = places;
                next[slot] = hop.to;
                let is_mirrored = is_east(next[0]);
                let next = if is_mirrored { next.map(mirrored) } else { next };
                // The den is in no domain: a move into it is an exit.
                if layout.slots[slot].domain.bits >> next[slot] & 1 == 1 {
                    targets.push(Target { number: (layout.row(next) / rows) as u32, is_mirrored });
                }
            }
        }
        Plane { number, places, targets }
    }

    /// For each row of a plane, the cells with a move to one that is unwon, and to one that is lost.
    /// `after` is what is known of the table with the other side to move.
    pub(super) fn reach(&self, plane: &Plane, after: &[Known]) -> [Known; 64] {
        let (inner, places) = (self.layout.inner_domain(), plane.places);
        let rows_of = |plane: usize| &after[plane * inner.len..][..inner.len];
        let mut reached = [Known::default(); 64];
        for target in &plane.targets {
            let next = rows_of(target.number as usize);
            if target.is_mirrored {
                for (reached, &square) in reached.iter_mut().zip(inner.squares()) {
                    let image = inner.numbers[usize::from(mirrored(square))];
                    *reached |= next[usize::from(image)].map(mirrored_bits);
                }
            } else {
                reached.iter_mut().zip(next).for_each(|(reached, next)| *reached |= *next);
            }
        }
        let (own, occupied) = (rows_of(plane.number), self.occupied(places));
        for (from, _, to) in self.inner_hops.iter().filter(|it| it.1.is_clear(occupied)) {
            let next = own[to.number as usize];
            reached[from % 64] |= if to.is_mirrored { next.map(mirrored_bits) } else { next };
        }
        for shift in &self.shifts {
            let blocked =
                |slot: usize, square: u8| shift.blocked[self.teams[slot] & 1][usize::from(square)];
            let origins = (0..self.layout.inner())
                .fold(shift.origins, |origins, slot| origins & !blocked(slot, places[slot]));
            for ((reached, own), &square) in reached.iter_mut().zip(own).zip(inner.squares()) {
                let origins = origins & !blocked(self.layout.inner(), square);
                *reached |= own.map(|cells| cells.rotate_right(shift.rotation) & origins);
            }
        }
        reached
    }
}

impl Hop {
    #[inline]
    pub(super) const fn is_clear(&self, [own, other]: [u64; 2]) -> bool {
        self.blockers[0] & own | self.blockers[1] & other == 0
    }
}

fn inner_hops(domain: &Domain, hops: &Hops) -> Vec<(usize, Hop, Target)> {
    let mut found = Vec::new();
    for (from, &square) in domain.squares().iter().enumerate() {
        for &hop in &hops[usize::from(square)] {
            let has = |square: &u8| domain.bits >> square & 1 == 1;
            if let Some(to) = [hop.to, mirrored(hop.to)].into_iter().find(has) {
                let number = domain.numbers[usize::from(to)].into();
                found.push((from, hop, Target { number, is_mirrored: to != hop.to }));
            }
        }
    }
    found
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
