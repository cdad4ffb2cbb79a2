//! Checks each stored value against the core's own moves, which the solver does not use.

use std::ops::ControlFlow;

use rayon::prelude::*;
use trapline_core::jungle::{Builder, Position, Side, Solution, Square};

use crate::classes::Route;
use crate::file::{Table, Unpacked};
use crate::layout::{squares_of, weight};
use crate::tablebase::within_limit;
use crate::work::{self, Progress, Work};
use crate::{Error, Material, Tablebase, Totals, code};

impl Tablebase {
    /// Checks every checksum and total, and that each value follows from those after the position's
    /// legal moves. `threads` is by default one for each core, and `watch` is as in
    /// [`Build::run_with`](crate::Build::run_with).
    ///
    /// # Errors
    ///
    /// [`Error::Wrong`] names a position whose value is wrong, and [`Error::Damaged`] a file. A
    /// table that the others lead to may also be missing, or `watch` may have stopped the check.
    pub fn verify(
        &self,
        threads: Option<usize>,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let threads = work::threads(threads)?;
        let tables = || {
            self.tables
                .iter()
                .enumerate()
                .filter_map(|(class, table)| Some((class, table.as_ref()?)))
        };
        let cells = tables().map(|(_, table)| 2 * table.layout.cells() as u64).sum();
        Work::watched(threads, (tables().count(), cells), watch, |work| {
            tables().try_for_each(|(class, table)| self.verify_table(class, table, work))
        })
    }

    fn verify_table(&self, class: usize, table: &Table, work: &Work) -> Result<(), Error> {
        let unpack =
            |next: usize| self.find(self.classes.layouts[next].material, Side::Red)?.0.unpack();
        let smaller = Unpacked::after_captures(&self.classes, class, unpack)?;
        let checker = Checker { tables: self, own: &table.unpack()?, smaller: &smaller };
        for mover in Side::ALL {
            let rows = (0..table.layout.rows).into_par_iter().map(|row| {
                work.check()?;
                checker.check_row(mover, row).inspect(|_| work.add_cells(table.layout.width as u64))
            });
            if rows.sum::<Result<Totals, _>>()? != table.header.totals[mover as usize] {
                return Err(table.damaged("its totals are wrong"));
            }
        }
        work.add_table();
        Ok(())
    }
}

struct Checker<'a> {
    tables: &'a Tablebase,
    own: &'a Unpacked,
    smaller: &'a [Option<Unpacked>],
}

impl Checker<'_> {
    fn check_row(&self, mover: Side, row: usize) -> Result<Totals, Error> {
        let layout = &self.own.layout;
        let ((mut places, free), mut totals) = (layout.places(row), Totals::default());
        let mut builder = Builder::new();
        (builder.rules, builder.side_to_move) = (self.tables.rules(), mover);
        for (slot, square) in layout.slots.iter().zip(places).take(layout.last()) {
            builder.set(Square::ALL[usize::from(square)], Some(slot.piece));
        }
        let (_, quiet_route) = self.tables.find(layout.material, mover.opponent())?;
        for square in squares_of(free) {
            places[layout.last()] = square;
            let stored = code::solution(self.own.code(mover, places));
            totals.count(stored, weight(places[0]));
            let last = (Square::ALL[usize::from(square)], layout.slots[layout.last()].piece);
            let Ok(position) = builder.clone().set(last.0, Some(last.1)).build() else { continue };
            let expected = self.by_moves(&position, &quiet_route)?;
            if stored != expected {
                return Err(Error::Wrong { position: Box::new(position), stored, expected });
            }
        }
        Ok(totals)
    }

    fn by_moves(&self, position: &Position, quiet_route: &Route) -> Result<Solution, Error> {
        let mut best: Option<Solution> = None;
        for legal in position.legal_moves() {
            let next = position.play_unchecked(legal);
            let is_capture = next.quiet_plies() == 0;
            let after = match Solution::of_finished(&next) {
                Some(finished) => finished,
                None if is_capture => self.after_capture(&next)?,
                None => {
                    code::solution(self.own.code(quiet_route.half, quiet_route.places_in(&next)))
                }
            };
            let worth = within_limit(after.before_move(is_capture), self.tables.rules(), 0);
            best = best.filter(|best| best.merit() >= worth.merit()).or(Some(worth));
        }
        Ok(best.or_else(|| Solution::of_finished(position)).unwrap_or(Solution::DRAW))
    }

    fn after_capture(&self, position: &Position) -> Result<Solution, Error> {
        let material = Material::of(position).unwrap_or(self.own.layout.material);
        let (_, route) = self.tables.find(material, position.side_to_move())?;
        let table = self.smaller[route.class].as_ref().ok_or(Error::NoTable(material))?;
        Ok(code::solution(table.code(route.half, route.places_in(position))))
    }
}
