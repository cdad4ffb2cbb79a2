//! The part of a table that a thread takes at once: some planes, with one side to move.

use std::ops::Range;

use trapline_core::jungle::{Solution, Value};

use super::exits::Exits;
use super::moves::{Known, Moves, Plane};
use crate::error::{filled, reserved};
use crate::layout::{Layout, squares_of, weight};
use crate::{Error, Totals};

pub(super) const PLANES_A_SLAB: usize = 512;

/// Cells that a sweep has decided.
#[derive(Clone, Copy)]
struct Fresh {
    /// Counted from the slab's first.
    row: u32,
    weight: u32,
    won: u64,
    lost: u64,
}

pub(super) struct Slab<'a> {
    layout: &'a Layout,
    numbers: Range<usize>,
    planes: Vec<Plane>,
    /// For each row, the cells with no exit that wins or draws.
    losable: Vec<u64>,
    plies: Vec<u8>,
    fresh: Vec<Fresh>,
    /// The cells in which the mover has no move.
    stuck: Vec<Fresh>,
    decided: Totals,
}

pub(super) const fn bytes_a_row(layout: &Layout) -> usize {
    size_of::<u64>() + size_of::<Fresh>() + layout.width
}

impl<'a> Slab<'a> {
    pub(super) fn new(layout: &'a Layout, numbers: Range<usize>) -> Self {
        let (planes, losable, plies, fresh, stuck, decided) = Default::default();
        Self { layout, numbers, planes, losable, plies, fresh, stuck, decided }
    }

    fn first_row(&self) -> usize {
        self.numbers.start * self.layout.inner_domain().len
    }

    /// Finds what needs no other cell of this table. `nothing` has no cell decided.
    pub(super) fn begin(&mut self, exits: &Exits<'_>, nothing: &[Known]) -> Result<(), Error> {
        let (layout, inner) = (self.layout, self.layout.inner_domain());
        let rows = self.numbers.len() * inner.len;
        (self.losable, self.fresh) = (reserved(rows)?, reserved(rows)?);
        self.plies = filled(0, rows * layout.width)?;
        self.planes = self.numbers.clone().map(|number| exits.moves.plane(number)).collect();
        for plane in &self.planes {
            let (mut places, quiet) = (plane.places, exits.moves.reach(plane, nothing));
            let known = &nothing[plane.number * inner.len..];
            for ((&square, known), quiet) in inner.squares().iter().zip(known).zip(&quiet) {
                places[layout.inner()] = square;
                let (row, weight) = (self.losable.len() as u32, weight(places[0]) as u32);
                let ways = exits.of_row(places, known.unwon);
                let stuck = known.unwon & !(ways.any | quiet.unwon);
                self.stuck.extend((stuck != 0).then_some(Fresh {
                    row,
                    weight,
                    won: 0,
                    lost: stuck,
                }));
                self.fresh.extend((ways.win != 0).then_some(Fresh {
                    row,
                    weight,
                    won: ways.win,
                    lost: 0,
                }));
                self.losable.push(!(ways.win | ways.draw));
            }
        }
        Ok(())
    }

    /// Finds the cells that follow from those `after` a move. Only a plane that leads to one that has
    /// `changed` can have any.
    pub(super) fn sweep(
        &mut self,
        moves: &Moves<'_>,
        [own, after]: [&[Known]; 2],
        changed: &[bool],
    ) -> Result<(), Error> {
        let (layout, inner) = (self.layout, self.layout.inner_domain());
        for plane in self.planes.iter().filter(|it| it.successors().any(|next| changed[next])) {
            let own = &own[plane.number * inner.len..][..inner.len];
            if own.iter().all(|known| known.unwon == known.lost) {
                continue;
            }
            let (mut places, reached) = (plane.places, moves.reach(plane, after));
            let first = (plane.number - self.numbers.start) * inner.len;
            let (mut found, mut count) = ([Fresh { row: 0, weight: 0, won: 0, lost: 0 }; 64], 0);
            let rows = own.iter().zip(&reached).zip(&self.losable[first..]).zip(inner.squares());
            for (row, (((own, reached), losable), &square)) in (first as u32..).zip(rows) {
                places[layout.inner()] = square;
                let undecided = own.unwon & !own.lost;
                let (won, lost) = (undecided & reached.lost, undecided & losable & !reached.unwon);
                found[count % 64] = Fresh { row, weight: weight(places[0]) as u32, won, lost };
                count += usize::from(won | lost != 0);
            }
            let more = count * size_of::<Fresh>();
            self.fresh.try_reserve(count).map_err(|_| Error::OutOfMemory(more))?;
            self.fresh.extend(&found[..count]);
        }
        Ok(())
    }

    pub(super) const fn has_news(&self) -> bool {
        !self.fresh.is_empty()
    }

    /// Takes what has been found into the slab's own part of `known` and `changed`.
    pub(super) fn record(&mut self, plies: u8, known: &mut [Known], changed: &mut [bool]) {
        let (numbers, width) = (&self.layout.last_domain().numbers, self.layout.width);
        let (mut wins, mut losses, rows) = (0, 0, self.layout.inner_domain().len as u32);
        changed.fill(false);
        let found = if plies == 0 { &mut self.stuck } else { &mut self.fresh };
        for Fresh { row, weight, won, lost } in found.drain(..) {
            changed[(row / rows) as usize] = true;
            let (known, cells) =
                (&mut known[row as usize], &mut self.plies[row as usize * width..]);
            // The first sweep can find a win that an exit gives too.
            let won = won & known.unwon;
            *known = Known { unwon: known.unwon ^ won, lost: known.lost | lost };
            for square in squares_of(won | lost) {
                cells[usize::from(numbers[usize::from(square)])] = plies;
            }
            wins += u64::from(won.count_ones() * weight);
            losses += u64::from(lost.count_ones() * weight);
        }
        for (value, count) in [(Value::Win, wins), (Value::Loss, losses)] {
            self.decided.count(Solution { value, plies: plies.into() }, count);
        }
    }

    /// With all that is not decided in the slab's part of `known` as drawn.
    pub(super) fn totals(&self, known: &[Known]) -> Totals {
        let mut totals = self.decided;
        let open = (self.first_row()..).zip(known).filter(|(_, known)| known.unwon != known.lost);
        for (row, known) in open {
            let cells = u64::from((known.unwon & !known.lost).count_ones());
            totals.count(Solution::DRAW, cells * weight(self.layout.places(row).0[0]));
        }
        totals
    }

    pub(super) fn plies_of(&self, row: usize) -> &[u8] {
        &self.plies[(row - self.first_row()) * self.layout.width..]
    }
}
