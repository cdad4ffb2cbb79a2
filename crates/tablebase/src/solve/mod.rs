//! Solves one table, a ply at a time.
//!
//! A row's cells are the bits of a word, so each step judges every square of the last piece at
//! once. Sweep `n` finds the wins and losses in `n` plies from those of the sweeps before it. What is
//! left when a sweep finds nothing, or at the no-capture limit, is drawn.

mod exits;
mod moves;

use rayon::prelude::*;
use trapline_core::jungle::{Rules, Side, Solution, Value};

use self::exits::Exits;
use self::moves::{Known, Moves};
use crate::classes::Classes;
use crate::code::{self, Code, MAX_PLIES};
use crate::error::{filled, reserved};
use crate::file::{Unpacked, block};
use crate::layout::{Layout, Places, squares_of, weight};
use crate::work::Work;
use crate::{Error, Totals};

/// How many rows a thread takes at once.
const ROWS_A_SLAB: usize = 1 << 15;

pub(crate) struct Solved<'a> {
    pub(crate) layout: &'a Layout,
    /// Each of these is for red to move, and for blue.
    known: [Vec<Known>; 2],
    plies: [Vec<u8>; 2],
    pub(crate) totals: [Totals; 2],
}

/// A row with cells that are not yet decided.
#[derive(Clone, Copy)]
struct Open {
    row: u32,
    /// Those of all pieces but the last.
    places: [u8; 4],
    undecided: u64,
    /// The cells with no capture that draws.
    losable: u64,
}

impl Open {
    const fn places(&self) -> Places {
        let [a, b, c, d] = self.places;
        [a, b, c, d, 0]
    }
}

/// Cells that a sweep has decided.
#[derive(Clone, Copy)]
struct Fresh {
    row: u32,
    weight: u32,
    cells: Known,
}

struct Slab {
    mover: Side,
    first_row: usize,
    open: Vec<Open>,
    fresh: Vec<Fresh>,
    /// The cells in which the mover has no move.
    stuck: Vec<Fresh>,
}

/// About how much memory the solving of a table takes.
pub(crate) const fn memory_bytes(layout: &Layout) -> u64 {
    let per_row = size_of::<Known>() + size_of::<Open>() + size_of::<Fresh>() + layout.width;
    2 * (layout.rows * per_row) as u64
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
    let known = [filled(Known::default(), layout.rows)?, filled(Known::default(), layout.rows)?];
    let plies = [filled(0, layout.cells())?, filled(0, layout.cells())?];
    let mut solved = Solved { layout, known, plies, totals: Default::default() };
    let moves = Side::ALL.map(|mover| Moves::new(layout, &classes.behaviour, mover));
    let exits =
        [Exits::new(&moves[0], classes, smaller)?, Exits::new(&moves[1], classes, smaller)?];
    let slab =
        |mover, first_row| Slab { mover, first_row, open: vec![], fresh: vec![], stuck: vec![] };
    let starts = (0..layout.rows).step_by(ROWS_A_SLAB);
    let mut slabs =
        Vec::from_iter(starts.flat_map(|first| Side::ALL.map(|mover| slab(mover, first))));

    work.each(layout.is_large(), slabs.par_iter_mut(), |slab| {
        slab.begin(&exits[slab.mover as usize], &solved.known[0])
    })?;
    for slab in &mut slabs {
        solved.add(slab.mover, &std::mem::take(&mut slab.stuck), 0);
    }
    let mut untold = layout.cells() as u64;
    for sweep in 1..=rules.no_capture_limit().map_or(u32::MAX, u32::from) {
        work.each(layout.is_large(), slabs.par_iter_mut(), |slab| {
            slab.sweep(&moves[slab.mover as usize], &solved.known[slab.mover.opponent() as usize])
        })?;
        if slabs.iter().all(|slab| slab.fresh.is_empty()) {
            break;
        } else if sweep > u32::from(MAX_PLIES) {
            return Err(Error::TooDeep(layout.material));
        }
        for slab in &mut slabs {
            solved.add(slab.mover, &slab.fresh, sweep as u8);
            slab.fresh.clear();
        }
        // The first twenty or so sweeps do most of the work.
        work.add_cells(untold / 16);
        untold -= untold / 16;
    }
    work.add_cells(untold);
    for (slab, open) in slabs.iter().flat_map(|slab| slab.open.iter().map(move |open| (slab, open)))
    {
        let positions = u64::from(open.undecided.count_ones()) * weight(open.places[0]);
        solved.totals[slab.mover as usize].count(Solution::DRAW, positions);
    }
    Ok(solved)
}

impl Slab {
    /// Finds what needs no other cell of this table. `nothing` has no cell decided.
    fn begin(&mut self, exits: &Exits<'_>, nothing: &[Known]) -> Result<(), Error> {
        let layout = exits.moves.layout;
        let rows = self.first_row..layout.rows.min(self.first_row + ROWS_A_SLAB);
        (self.open, self.fresh) = (reserved(rows.len())?, reserved(rows.len())?);
        for row in rows {
            let (places, free) = layout.places(row);
            if free == 0 {
                continue;
            }
            let (ways, row) = (exits.of_row(places, free), row as u32);
            let stuck = free & !(ways.any | exits.moves.judge(row, places, nothing).escapes);
            let fresh = |won, lost| Fresh {
                row,
                weight: weight(places[0]) as u32,
                cells: Known { won, lost },
            };
            self.stuck.extend((stuck != 0).then(|| fresh(0, stuck)));
            self.fresh.extend((ways.win != 0).then(|| fresh(ways.win, 0)));
            let ([a, b, c, d, _], undecided) = (places, free & !(ways.win | stuck));
            self.open.push(Open { row, places: [a, b, c, d], undecided, losable: !ways.draw });
        }
        Ok(())
    }

    /// `after` is what is known with the other side to move.
    fn sweep(&mut self, moves: &Moves<'_>, after: &[Known]) -> Result<(), Error> {
        let more = self.open.len();
        self.fresh
            .try_reserve_exact(more)
            .map_err(|_| Error::OutOfMemory(more * size_of::<Fresh>()))?;
        self.open.retain_mut(|open| {
            let found = moves.judge(open.row, open.places(), after);
            let won = open.undecided & found.wins;
            let lost = open.undecided & open.losable & !found.escapes;
            if won | lost != 0 {
                open.undecided ^= won | lost;
                let weight = weight(open.places[0]) as u32;
                self.fresh.push(Fresh { row: open.row, weight, cells: Known { won, lost } });
            }
            open.undecided != 0
        });
        Ok(())
    }
}

impl Solved<'_> {
    fn add(&mut self, mover: Side, fresh: &[Fresh], plies: u8) {
        let (known, cells) = (&mut self.known[mover as usize], &mut self.plies[mover as usize]);
        let (numbers, width) = (&self.layout.last_domain().numbers, self.layout.width);
        let (mut wins, mut losses) = (0, 0);
        for &Fresh { row, weight, cells: Known { won, lost } } in fresh {
            let row = row as usize;
            known[row] = Known { won: known[row].won | won, lost: known[row].lost | lost };
            for square in squares_of(won | lost) {
                cells[row * width + usize::from(numbers[usize::from(square)])] = plies;
            }
            wins += u64::from(won.count_ones() * weight);
            losses += u64::from(lost.count_ones() * weight);
        }
        for (value, count) in [(Value::Win, wins), (Value::Loss, losses)] {
            self.totals[mover as usize].count(Solution { value, plies: plies.into() }, count);
        }
    }

    pub(crate) fn write_row(&self, mover: Side, row: usize, out: &mut [Code]) {
        let (Known { won, lost }, free) =
            (self.known[mover as usize][row], self.layout.places(row).1);
        let plies = &self.plies[mover as usize][row * self.layout.width..];
        for ((out, &plies), square) in
            out.iter_mut().zip(plies).zip(self.layout.last_domain().squares())
        {
            // Arithmetic, since branches here are not predictable. A draw's plies are 0.
            let is_lost = (lost >> square & 1) as Code;
            let code = code::win(plies) ^ -is_lost;
            debug_assert!((code > 0) == (won >> square & 1 == 1));
            *out = if free >> square & 1 == 1 { code } else { block::UNUSED };
        }
    }
}
