//! A folder of tables, and probes of it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, fs};

use trapline_core::jungle::{
    Chase, Endgames, EndgamesError, Game, Move, Position, Rules, Side, Solution, Value,
};

use crate::classes::{Classes, Route};
use crate::file::{EXTENSION, Table};
use crate::{Error, Material, Totals, code};

/// Past this many probes, [`Tablebase::probe_game`] would need over a gigabyte.
const MOST_PROBES: u32 = 1 << 24;

/// So many five-piece tables keep their files open, and their indexes in memory. With the smaller
/// tables that stays under the 256 files that macOS allows a process by default.
const MOST_OPEN: usize = 32;

/// The tables of one folder. Threads may share it.
///
/// A probe reads one small block of one file, and checks that block's checksum.
///
/// ```
/// use trapline_core::jungle::{Game, Rules, Value};
/// use trapline_tablebase::{Build, Tablebase};
///
/// # let folder = tempfile::tempdir()?;
/// # Build::new(&folder, Rules::STANDARD).with_pieces(2).run()?;
/// let tables = Tablebase::open(&folder)?;
/// let mut game = Game::from_position("l6/7/3C3/7/7/7/7/7/7 w".parse()?);
/// game.push(tables.probe_game(&game)?.moves[0])?;
/// assert_eq!(tables.probe_game(&game)?.value, Value::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    folder: PathBuf,
    rules: Rules,
    max_pieces: usize,
    pub(crate) classes: Classes,
    /// By class.
    pub(crate) tables: Vec<Option<Table>>,
    /// How many more five-piece tables may stay open.
    vacancies: AtomicUsize,
}

/// A position's value with its best moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// For the side to move.
    pub value: Value,
    /// As in a [`Solution`]: to the next capture or the end, and 0 for a draw.
    pub plies: u32,
    /// The moves that win soonest, lose latest, or hold the draw. A finished game has none.
    pub moves: Vec<Move>,
}

impl Tablebase {
    /// Opens a folder, and checks the header and the length of each table in it.
    ///
    /// # Errors
    ///
    /// The folder cannot be read, or has no tables. A file is damaged, is from a later release, or
    /// is for other rules than the rest.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        let found = table_paths(&folder)?.into_iter().map(Table::open);
        let found = found.collect::<Result<Vec<Table>, _>>()?;
        let rules = found.first().ok_or_else(|| Error::Empty(folder.clone()))?.header.rules;
        let max_pieces = found.iter().map(|table| table.layout.slots.len()).max().unwrap_or(0);
        let classes = Classes::new(rules, max_pieces);
        let mut tables = Vec::from_iter(classes.layouts.iter().map(|_| None));
        for table in found {
            check_rules(&table.path, table.header.rules, rules)?;
            let material = table.header.material;
            let class = classes.layouts.iter().position(|layout| layout.material == material);
            let class = class.ok_or_else(|| table.damaged("no build makes its ending"))?;
            tables[class] = Some(table);
        }
        Ok(Self { folder, rules, max_pieces, classes, tables, vacancies: MOST_OPEN.into() })
    }

    /// The folder that was opened.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The rules that the tables are for. They also serve with `repetition_draw` the other way.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces of the largest table.
    pub const fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// The ending that each file is named for, with the file's size in bytes.
    pub fn files(&self) -> impl Iterator<Item = (Material, u64)> {
        self.tables.iter().flatten().map(|table| (table.header.material, table.file_bytes))
    }

    /// Every ending that can be probed, from the fewest pieces.
    pub fn endings(&self) -> impl Iterator<Item = Material> {
        let all = (2..=self.max_pieces).flat_map(Material::all);
        all.filter(|&ending| self.find(ending, Side::Red).is_ok())
    }

    /// How many of an ending's positions red wins, loses and draws, with red to move.
    ///
    /// # Errors
    ///
    /// The folder has no table for the ending.
    pub fn totals(&self, ending: Material) -> Result<Totals, Error> {
        let (table, route) = self.find(ending, Side::Red)?;
        Ok(table.header.totals[route.half as usize])
    }

    /// The value under the position's no-capture count.
    ///
    /// # Errors
    ///
    /// The position's rules are not the tables', its ending has no table, or the file is damaged or
    /// cannot be read.
    pub fn solution(&self, position: &Position) -> Result<Solution, Error> {
        check_rules(&self.folder, self.rules, position.rules())?;
        if let Some(finished) = Solution::of_finished(position) {
            return Ok(finished);
        }
        let (found, most) = (position.occupied().len(), self.max_pieces);
        let material = Material::of(position).filter(|_| found <= most);
        let (table, route) = self
            .find(material.ok_or(Error::TooManyPieces { found, most })?, position.side_to_move())?;
        let vacate = |left: usize| left.checked_sub(1);
        let may_keep = || {
            !table.layout.is_large()
                || self.vacancies.fetch_update(Relaxed, Relaxed, vacate).is_ok()
        };
        let fresh = code::solution(table.code(route.half, route.places_in(position), may_keep)?);
        Ok(within_limit(fresh, self.rules, position.quiet_plies()))
    }

    /// The value of a position that has no past, with the best moves. It takes a
    /// [`solution`](Self::solution) for each move.
    ///
    /// # Errors
    ///
    /// Those of [`solution`](Self::solution).
    pub fn probe(&self, position: &Position) -> Result<Probe, Error> {
        self.probe_game(&Game::from_position(*position))
    }

    /// The value of a game, with the best moves. Under `repetition_draw`, the winner must keep clear
    /// of the positions that have come twice, which can delay or spoil a win.
    ///
    /// # Errors
    ///
    /// Those of [`solution`](Self::solution), and [`Error::TooManyDetours`].
    pub fn probe_game(&self, game: &Game) -> Result<Probe, Error> {
        let (without_past, mut probes) = (self.solution(game.position())?, 0);
        let ranked = game.ranked_moves(|next| {
            probes += 1;
            if probes > MOST_PROBES { Err(Error::TooManyDetours) } else { self.solution(next) }
        })?;
        let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner.is_none());
        let finished = if is_drawn { Solution::DRAW } else { without_past };
        let best @ Solution { value, plies } = ranked.first().map_or(finished, |&(_, best)| best);
        let moves = ranked.into_iter().filter(|&(_, solution)| solution == best);
        Ok(Probe { value, plies, moves: moves.map(|(chosen, _)| chosen).collect() })
    }

    pub(crate) fn find(&self, ending: Material, mover: Side) -> Result<(&Table, Route), Error> {
        let route = self.classes.route(ending, mover);
        let found = route.and_then(|route| Some((self.tables[route.class].as_ref()?, route)));
        found.ok_or(Error::NoTable(ending))
    }
}

/// A position that has no table, or a chase rule, is not known, and any other failure is an error.
impl Endgames for Tablebase {
    fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    fn solution(&self, position: &Position) -> Result<Option<Solution>, EndgamesError> {
        match self.solution(position) {
            Err(Error::NoTable(_) | Error::TooManyPieces { .. } | Error::Chasing(_)) => Ok(None),
            other => Ok(Some(other?)),
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Tablebase").field("folder", &self.folder).field("rules", &self.rules))
            .field("max_pieces", &self.max_pieces)
            .finish_non_exhaustive()
    }
}

/// The solution once so many plies have passed without a capture.
pub(crate) fn within_limit(fresh: Solution, rules: Rules, quiet_plies: u32) -> Solution {
    let is_late = |limit: u32| fresh.plies > limit.saturating_sub(quiet_plies);
    if rules.no_capture_limit().map(u32::from).is_some_and(is_late) {
        Solution::DRAW
    } else {
        fresh
    }
}

/// Repetition changes no value, since perfect play needs none.
pub(crate) fn check_rules(path: &Path, found: Rules, wanted: Rules) -> Result<(), Error> {
    check_no_chasing(wanted)?;
    if found.with_repetition_draw(false) == wanted.with_repetition_draw(false) {
        Ok(())
    } else {
        Err(Error::OtherRules { path: path.to_owned(), found, wanted })
    }
}

pub(crate) fn check_no_chasing(rules: Rules) -> Result<(), Error> {
    if rules.chase() == Chase::None { Ok(()) } else { Err(Error::Chasing(rules)) }
}

/// In the order of their names, without hidden files such as those that macOS adds to a copy.
pub(crate) fn table_paths(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(Error::io(folder))?.into_iter();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(shown.map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    Ok(paths)
}
