//! Checks each stored value against the core's own moves, which the solver does not use.

use std::ops::ControlFlow;

use rayon::prelude::*;
use trapline_core::jungle::{Builder, Position, Side, Solution, Square};

use crate::classes::Route;
use crate::file::{Table, Unpacked};
use crate::layout::{Layout, Places, squares_of, weight};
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
        self.each_table(threads, watch, |class, table, work| self.verify_table(class, table, work))
    }

    /// Like [`verify`](Self::verify), but for only so many positions of each table, spread all over
    /// it. It checks every checksum, but not the totals. That takes minutes for all the five-piece
    /// tables, where `verify` takes minutes for each.
    ///
    /// # Errors
    ///
    /// Those of [`verify`](Self::verify).
    pub fn verify_sample(
        &self,
        positions: u32,
        threads: Option<usize>,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.each_table(threads, watch, |_, table, work| {
            table.check()?;
            let layout = &table.layout;
            let cells = 2 * layout.cells() as u64;
            // The step is a prime above any count of cells, so that each comes once.
            let spread = (0..cells).map(|index| (index * 4_294_967_291 % cells) as usize);
            let sample = spread.filter_map(|cell| {
                let (row, column) = (cell / 2 / layout.width, cell / 2 % layout.width);
                let (mut places, free) = layout.places(row);
                places[layout.last()] = layout.last_domain().squares()[column];
                let is_cell = free >> places[layout.last()] & 1 == 1;
                is_cell.then(|| self.placed(layout, Side::ALL[cell % 2], places))?
            });
            sample.take(positions as usize).par_bridge().try_for_each(|position| {
                work.check()?;
                let ranked = position.ranked_moves(|next| self.solution(next))?;
                let Some(&(_, expected)) = ranked.first() else { return Ok(()) };
                compare(position, self.solution(&position)?, expected)
            })?;
            work.add_cells(cells);
            Ok(())
        })
    }

    fn each_table(
        &self,
        threads: Option<usize>,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
        check: impl Fn(usize, &Table, &Work) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let tables = self.tables.iter().enumerate();
        let tables =
            Vec::from_iter(tables.filter_map(|(class, table)| Some((class, table.as_ref()?))));
        let cells = tables.iter().map(|(_, table)| 2 * table.layout.cells() as u64).sum();
        Work::watched(work::threads(threads)?, (tables.len(), cells), watch, |work| {
            for &(class, table) in &tables {
                work.check()?;
                check(class, table, work)?;
                work.add_table();
            }
            Ok(())
        })
    }

    /// `None` if no game could have the pieces there.
    fn placed(&self, layout: &Layout, mover: Side, places: Places) -> Option<Position> {
        let mut builder = Builder::new();
        (builder.rules, builder.side_to_move) = (self.rules(), mover);
        for (slot, square) in layout.slots.iter().zip(places) {
            builder.set(Square::ALL[usize::from(square)], Some(slot.piece));
        }
        builder.build().ok()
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
        Ok(())
    }
}

fn compare(position: Position, stored: Solution, expected: Solution) -> Result<(), Error> {
    match stored == expected {
        true => Ok(()),
        false => Err(Error::Wrong { position: Box::new(position), stored, expected }),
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
        let (_, quiet_route) = self.tables.find(layout.material, mover.opponent())?;
        for square in squares_of(free) {
            places[layout.last()] = square;
            let stored = code::solution(self.own.code(mover, places));
            totals.count(stored, weight(places[0]));
            let Some(position) = self.tables.placed(layout, mover, places) else { continue };
            compare(position, stored, self.by_moves(&position, &quiet_route)?)?;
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
