//! Solves one table, a ply at a time.
//!
//! A row's cells are the bits of a word, so each step judges every square of the last piece at
//! once. Sweep `n` finds the wins and losses in `n` plies from those of the sweeps before it. What is
//! left when a sweep finds nothing, or at the no-capture limit, is drawn.

mod exits;
mod moves;
mod slab;

use rayon::prelude::*;
use trapline_core::jungle::{Rules, Side};

use self::exits::Exits;
use self::moves::{Known, Moves};
use self::slab::{PLANES_A_SLAB, Slab};
use crate::classes::Classes;
use crate::code::{self, Code, MAX_PLIES};
use crate::error::reserved;
use crate::file::{Unpacked, block};
use crate::layout::Layout;
use crate::work::Work;
use crate::{Error, Totals};

pub(crate) struct Solved<'a> {
    pub(crate) layout: &'a Layout,
    /// Each of these is for red to move, and for blue.
    known: [Vec<Known>; 2],
    /// For each plane, whether the last sweep decided any of its cells.
    changed: [Vec<bool>; 2],
    slabs: [Vec<Slab<'a>>; 2],
}

/// About how much memory the solving of a table takes.
pub(crate) const fn memory_bytes(layout: &Layout) -> u64 {
    2 * (layout.rows * (size_of::<Known>() + slab::bytes_a_row(layout))) as u64
}

/// `smaller` has the table of each class that a capture leads to. `work` is told of as many cells
/// as the table has for one side.
pub(crate) fn solve<'a>(
    (classes, class): (&'a Classes, usize),
    smaller: &[Option<Unpacked>],
    rules: Rules,
    work: &Work,
) -> Result<Solved<'a>, Error> {
    let layout = &classes.layouts[class];
    let moves = Side::ALL.map(|mover| Moves::new(layout, &classes.behaviour, mover));
    let mut solved = Solved::new(layout)?;
    for (slabs, moves) in solved.slabs.iter_mut().zip(&moves) {
        let exits = Exits::new(moves, classes, smaller)?;
        let begin = |slab: &mut Slab<'_>| slab.begin(&exits, &solved.known[0]);
        work.each(layout.is_large(), slabs.par_iter_mut(), begin)?;
    }
    solved.record(0, work)?;
    solved.changed.iter_mut().for_each(|planes| planes.fill(true));
    let mut untold = layout.cells() as u64;
    for sweep in 1..=rules.no_capture_limit().map_or(u32::MAX, u32::from) {
        for (mover, slabs) in solved.slabs.iter_mut().enumerate() {
            let (known, changed) = (&solved.known, &solved.changed[mover ^ 1]);
            work.each(layout.is_large(), slabs.par_iter_mut(), |slab| {
                slab.sweep(&moves[mover], [&known[mover], &known[mover ^ 1]], changed)
            })?;
        }
        if !solved.slabs.iter().flatten().any(Slab::has_news) {
            break;
        } else if sweep > u32::from(MAX_PLIES) {
            return Err(Error::TooDeep(layout.material));
        }
        solved.record(sweep as u8, work)?;
        // The first twenty or so sweeps do most of the work.
        work.add_cells(untold / 16);
        untold -= untold / 16;
    }
    work.add_cells(untold);
    Ok(solved)
}

impl<'a> Solved<'a> {
    /// Nothing is decided.
    fn new(layout: &'a Layout) -> Result<Self, Error> {
        let mut known = [reserved(layout.rows)?, reserved(layout.rows)?];
        for row in 0..layout.rows {
            let undecided = Known { unwon: layout.places(row).1, lost: 0 };
            known.iter_mut().for_each(|known| known.push(undecided));
        }
        let planes = layout.rows / layout.inner_domain().len;
        let slab = |first: usize| Slab::new(layout, first..planes.min(first + PLANES_A_SLAB));
        let slabs = Side::ALL.map(|_| (0..planes).step_by(PLANES_A_SLAB).map(slab).collect());
        Ok(Self { layout, known, changed: Side::ALL.map(|_| vec![false; planes]), slabs })
    }

    fn rows_a_slab(&self) -> usize {
        PLANES_A_SLAB * self.layout.inner_domain().len
    }

    /// Makes known what the slabs have found to take so many plies.
    fn record(&mut self, plies: u8, work: &Work) -> Result<(), Error> {
        let rows = self.rows_a_slab();
        (0..2).try_for_each(|mover| {
            let parts = (self.slabs[mover].par_iter_mut())
                .zip(self.known[mover].par_chunks_mut(rows))
                .zip(self.changed[mover].par_chunks_mut(PLANES_A_SLAB));
            work.each(self.layout.is_large(), parts, |((slab, known), changed)| {
                slab.record(plies, known, changed);
                Ok(())
            })
        })
    }

    pub(crate) fn totals(&self, mover: Side) -> Totals {
        let known = self.known[mover as usize].chunks(self.rows_a_slab());
        self.slabs[mover as usize].iter().zip(known).map(|(slab, known)| slab.totals(known)).sum()
    }

    pub(crate) fn write_row(&self, mover: Side, row: usize, out: &mut [Code]) {
        let Known { unwon, lost } = self.known[mover as usize][row];
        let plies = self.slabs[mover as usize][row / self.rows_a_slab()].plies_of(row);
        for ((out, &plies), square) in
            out.iter_mut().zip(plies).zip(self.layout.last_domain().squares())
        {
            // Arithmetic, since branches here are not predictable. A draw's plies are 0.
            let code = code::win(plies) ^ -((lost >> square & 1) as Code);
            let is_cell = (unwon >> square & 1 == 1) | (plies > 0);
            *out = if is_cell { code } else { block::UNUSED };
        }
    }
}
