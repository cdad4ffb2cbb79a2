//! Builds the tables that a folder lacks.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};
use rayon::prelude::*;
use trapline_core::jungle::Rules;

use crate::classes::Classes;
use crate::code::Code;
use crate::file::{self, Table, Unpacked};
use crate::layout::Layout;
use crate::material::MAX_PIECES;
use crate::tablebase::{check_no_chasing, check_rules, table_paths};
use crate::work::{self, Progress, Work};
use crate::{Error, Material, Tablebase, solve};

/// A little more than the cells of any table take on disk.
const BITS_A_CELL: u64 = 3;

/// About how many tables' checksums are read in the time that one is solved.
const CHECKS_A_SOLVE: u64 = 16;

/// Which tables to build, and where.
///
/// Each table is written whole or not at all. Those that the folder already has are checked and
/// kept, so a build that was killed goes on where it was, and a damaged table is replaced.
///
/// ```
/// use trapline_core::jungle::Rules;
/// use trapline_tablebase::Build;
///
/// # let folder = tempfile::tempdir()?;
/// let build = Build::new(&folder, Rules::LEIDEN).with_ending("LRve".parse()?);
/// assert!(build.needs()?.disk_bytes < 1 << 20);
/// assert_eq!(build.run()?.max_pieces(), 3);
/// assert_eq!(build.needs()?.tables, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is built until `run`"]
pub struct Build {
    folder: PathBuf,
    rules: Rules,
    pieces: Option<usize>,
    endings: Vec<Material>,
    threads: Option<usize>,
}

/// What a [`Build`] has left to do. The sizes are estimates, on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// How many tables it will solve.
    pub tables: usize,
    /// How many more it needs that the folder already has.
    pub kept: usize,
    /// The size of the new files.
    pub disk_bytes: u64,
    /// The most memory that it will use at once.
    pub memory_bytes: u64,
}

struct Plan {
    classes: Classes,
    /// The classes to solve, with fewer pieces first.
    missing: Vec<usize>,
    kept: usize,
    /// The five-piece classes among those kept. Their checksums take too long to read for a plan.
    unchecked: Vec<usize>,
    threads: usize,
}

impl Build {
    /// With neither [`with_pieces`](Self::with_pieces) nor [`with_ending`](Self::with_ending), it
    /// builds every ending of up to four pieces. A folder holds the tables of one rule set.
    pub fn new(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self {
            folder: folder.as_ref().to_owned(),
            rules,
            pieces: None,
            endings: Vec::new(),
            threads: None,
        }
    }

    /// Asks for every ending of up to so many pieces, from 2 to 5. Five take some tens of
    /// gigabytes: ask [`needs`](Self::needs) first.
    pub fn with_pieces(self, pieces: usize) -> Self {
        Self { pieces: Some(pieces), ..self }
    }

    /// Also asks for this ending, with either side to move, and all that it can lead to.
    pub fn with_ending(mut self, ending: Material) -> Self {
        self.endings.push(ending);
        self
    }

    /// Sets how many threads work. The default is one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// What is left to do, without doing it. Damage within a five-piece table is found only by
    /// [`run`](Self::run), which then solves that table too.
    ///
    /// # Errors
    ///
    /// An option is out of range, or the rules have a `chase` switch. The folder cannot be read, or
    /// it holds tables for other rules or from a later release.
    pub fn needs(&self) -> Result<Needs, Error> {
        Ok(self.plan()?.needs())
    }

    /// Builds the tables, and opens the folder.
    ///
    /// # Errors
    ///
    /// Those of [`needs`](Self::needs). Also, another build has the folder, a file cannot be
    /// written, or disk or memory runs out. The tables that were finished are kept.
    pub fn run(&self) -> Result<Tablebase, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// The same, calling `watch` on this thread twenty times a second.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`Error::Stopped`] if `watch` breaks.
    pub fn run_with(
        &self,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tablebase, Error> {
        self.checked_options()?;
        let _lock = Lock::take(&self.folder)?;
        let plan = self.plan()?;
        let needed = plan.needs().disk_bytes;
        if let Some(free) = fs4::available_space(&self.folder).ok().filter(|&free| free < needed) {
            return Err(Error::NoSpace { needed, free });
        }
        let layout = |class: usize| &plan.classes.layouts[class];
        let checking = |class: usize| layout(class).cells() as u64 / CHECKS_A_SOLVE;
        let cells = plan.layouts().map(|layout| layout.cells() as u64);
        let cells = cells.chain(plan.unchecked.iter().copied().map(checking)).sum();
        let tables = plan.missing.len() + plan.unchecked.len();
        Work::watched(plan.threads, (tables, cells), watch, |work| {
            let is_level = |&a: &usize, &b: &usize| layout(a).slots.len() == layout(b).slots.len();
            plan.missing.chunk_by(is_level).try_for_each(|level| {
                let make = |&class: &usize| self.make(&plan.classes, class, work);
                work.each(!layout(level[0]).is_large(), level.par_iter(), make)
            })?;
            work.each(false, plan.unchecked.par_iter(), |&class| {
                let path = file::path_in(&self.folder, layout(class).material);
                work.add_cells(checking(class));
                match Table::open(path).and_then(|table| table.check()) {
                    Err(Error::Damaged { .. }) => self.make(&plan.classes, class, work),
                    checked => checked.map(|()| work.add_table()),
                }
            })
        })?;
        Tablebase::open(&self.folder)
    }

    /// The pieces up to which every ending is wanted, and the threads.
    fn checked_options(&self) -> Result<(usize, usize), Error> {
        check_no_chasing(self.rules)?;
        let pieces = match self.pieces {
            Some(pieces @ 2..=MAX_PIECES) => pieces,
            Some(other) => return Err(Error::Pieces(other)),
            None if self.endings.is_empty() => MAX_PIECES - 1,
            None => 0,
        };
        Ok((pieces, work::threads(self.threads)?))
    }

    fn plan(&self) -> Result<Plan, Error> {
        let (pieces, threads) = self.checked_options()?;
        let most = self.endings.iter().map(|ending| ending.len()).fold(pieces, usize::max);
        let classes = Classes::new(self.rules, most);
        let asked = (2..=pieces).flat_map(Material::all).chain(self.endings.iter().copied());
        let mut wanted = BTreeSet::from_iter(asked.filter_map(|ending| classes.class_of(ending)));
        for class in (0..classes.layouts.len()).rev() {
            if wanted.contains(&class) {
                wanted.extend(classes.after_captures(class));
            }
        }
        // Nothing may be replaced that is whole, but for other rules or a later release.
        for path in if self.folder.exists() { table_paths(&self.folder)? } else { Vec::new() } {
            match Table::open(path) {
                Ok(table) => check_rules(&table.path, table.header.rules, self.rules)?,
                Err(Error::Damaged { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        let is_whole = |&class: &usize| {
            let material = classes.layouts[class].material;
            let table = Table::open(file::path_in(&self.folder, material));
            table.is_ok_and(|table| {
                table.header.material == material
                    && (table.layout.is_large() || table.check().is_ok())
            })
        };
        let (kept, missing): (Vec<_>, Vec<_>) = wanted.into_iter().partition(is_whole);
        let unchecked = kept.iter().copied().filter(|&class| classes.layouts[class].is_large());
        Ok(Plan { unchecked: unchecked.collect(), classes, missing, kept: kept.len(), threads })
    }

    fn make(&self, classes: &Classes, class: usize, work: &Work) -> Result<(), Error> {
        let path = |class: usize| file::path_in(&self.folder, classes.layouts[class].material);
        let smaller =
            Unpacked::after_captures(classes, class, |next| Table::open(path(next))?.unpack())?;
        let solved = solve::solve((classes, class), &smaller, self.rules, work)?;
        drop(smaller);
        file::write(&path(class), &solved, self.rules, work)?;
        work.add_table();
        Ok(())
    }
}

impl Unpacked {
    /// By class, the table of each that one capture leads to from `class`.
    pub(crate) fn after_captures(
        classes: &Classes,
        class: usize,
        unpack: impl Fn(usize) -> Result<Self, Error>,
    ) -> Result<Vec<Option<Self>>, Error> {
        let wanted = BTreeSet::from_iter(classes.after_captures(class));
        (0..=class).map(|next| wanted.contains(&next).then(|| unpack(next)).transpose()).collect()
    }
}

impl Plan {
    fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.missing.iter().map(|&class| &self.classes.layouts[class])
    }

    fn needs(&self) -> Needs {
        let disk = |layout: &Layout| 2 * layout.cells() as u64 * BITS_A_CELL / 8;
        let memory = |&class: &usize| {
            let layout = &self.classes.layouts[class];
            let unpacked =
                |next: usize| 2 * (self.classes.layouts[next].cells() * size_of::<Code>()) as u64;
            let one = solve::memory_bytes(layout)
                + disk(layout)
                + self.classes.after_captures(class).map(unpacked).sum::<u64>();
            if layout.is_large() { one } else { one * self.threads.min(self.missing.len()) as u64 }
        };
        Needs {
            tables: self.missing.len(),
            kept: self.kept,
            disk_bytes: self.layouts().map(disk).sum(),
            memory_bytes: self.missing.iter().map(memory).max().unwrap_or(0),
        }
    }
}

/// Keeps other builds out of a folder. The system frees it however the process ends.
struct Lock(File);

impl Lock {
    fn take(folder: &Path) -> Result<Self, Error> {
        let path = folder.join("build.lock");
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        // Windows locks only a file that is open to be read or written, not one to be appended to.
        let file = File::options().create(true).read(true).append(true).open(&path);
        let file = file.map_err(Error::io(&path))?;
        match FileExt::try_lock(&file) {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Error::Busy(folder.to_owned())),
            Err(TryLockError::Error(why)) => Err(Error::io(&path)(why)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A forked child may share the handle, and would keep the lock after it is closed here.
        let _ = FileExt::unlock(&self.0);
    }
}
