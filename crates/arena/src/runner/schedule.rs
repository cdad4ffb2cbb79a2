//! A tournament's books: which games are still to be played, and what the others came to.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use trapline_records::Record;
use trapline_search::Searchable;

use super::file::MatchFile;
use super::match_game::{Fixture, MatchGame, pair_of};
use super::matches::MatchResult;
use super::plan::Plan;
use super::scoreboard::Scoreboard;
use super::tags::MatchTags;
use super::tournament::TournamentResult;
use super::watcher::Watcher;
use crate::error::{Error, setting};
use crate::openings::{Openings, replayed};
use crate::seed;
use crate::stats::ratings;

/// The branches of the seed.
const OPENINGS: u64 = 0;
const GAMES: u64 = 1;

/// The books of a tournament whose games are played elsewhere, such as on other machines. A match
/// becomes a tournament with `into`.
///
/// [`Tournament::run`](crate::Tournament::run) is these steps in one process, and gives the same
/// result:
///
/// ```
/// use trapline_arena::Tournament;
/// use trapline_core::jungle::Game;
/// use trapline_search::Level;
///
/// let plan = Tournament::<Game>::round_robin([Level::Normal, Level::Easy]).with_games(4);
/// let mut schedule = plan.schedule()?;
/// while let Some(fixture) = schedule.deal()? {
///     for game in plan.play([fixture], &mut ())? {
///         schedule.book(game, &mut ())?;
///     }
/// }
/// assert_eq!(schedule.finish().ratings, plan.run()?.ratings);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
pub struct Schedule<G: Searchable> {
    plan: Plan<G>,
    tags: MatchTags,
    openings: Openings<G>,
    pairings: Vec<Pairing>,
    /// The games that have not been dealt, stored ones among them. Every match plays its first pair,
    /// then every match its second, and so on. So a tournament that is stopped is still balanced.
    slots: Range<usize>,
    /// The pair that was dealt last, with its opening.
    dealt: Option<(usize, G)>,
    file: Option<MatchFile>,
}

/// The books of one match.
struct Pairing {
    players: [usize; 2],
    scores: Scoreboard,
    /// Empty if the result is to have none.
    games: Vec<MatchGame>,
}

impl Pairing {
    fn left(&self, games: usize) -> usize {
        if self.scores.is_decided() { 0 } else { games - self.scores.ended() }
    }

    fn finish(mut self, games: usize) -> ([usize; 2], MatchResult) {
        let interrupted = self.left(games) > 0;
        let (last_round, totals) = self.scores.close();
        self.games.retain(|game| game.round <= last_round);
        self.games.sort_unstable_by_key(|game| game.round);
        (self.players, MatchResult { games: self.games, totals, interrupted })
    }
}

impl<G: Searchable> Schedule<G> {
    pub(super) fn new(plan: &Plan<G>) -> Result<Self, Error> {
        plan.check()?;
        let openings = match &plan.openings {
            Some(games) => Openings::given(games, plan.rules)?,
            None => Openings::random(plan.rules, seed::derive(plan.seed, OPENINGS))?,
        };
        let names = plan.names();
        let pairings = Vec::from_iter(plan.pairings().map(|players| {
            let scores = Scoreboard::new(players.map(|it| names[it].clone()), G::SIDES, plan.sprt);
            Pairing { players, scores, games: Vec::new() }
        }));
        let mut schedule = Self {
            plan: plan.clone(),
            tags: MatchTags::new(plan, openings.identity())?,
            openings,
            slots: 0..plan.games.next_multiple_of(2) * pairings.len(),
            pairings,
            dealt: None,
            file: None,
        };
        // A new file is made only once the players are known to start.
        if plan.file.as_ref().is_some_and(|path| path.exists()) {
            schedule.open_file()?;
        }
        Ok(schedule)
    }

    /// The next game that has been neither dealt nor stored.
    ///
    /// # Errors
    ///
    /// No random opening is undecided under the rules.
    pub fn deal(&mut self) -> Result<Option<Fixture<G>>, Error> {
        if self.is_over() {
            return Ok(None);
        }
        let count = self.pairings.len();
        let next = self.slots.find_map(|slot| {
            let Pairing { players, scores, .. } = &self.pairings[slot / 2 % count];
            let round = slot / 2 / count * 2 + slot % 2 + 1;
            (round <= self.plan.games && !scores.has(round)).then_some((*players, round))
        });
        let Some((players, round)) = next else { return Ok(None) };
        let pair = pair_of(round);
        let opening = match self.dealt.take() {
            Some((last, opening)) if last == pair => opening,
            _ => self.openings.deal(pair)?,
        };
        self.dealt = Some((pair, opening.clone()));
        let seed = seed::derive(seed::derive(self.plan.seed, GAMES), round as u64);
        Ok(Some(Fixture { players, round, opening, seed }))
    }

    /// Counts a game, in any order, and adds it to the file. A round that has been booked before, or
    /// is past the match's end, is left out.
    ///
    /// # Errors
    ///
    /// The game's players do not meet here, the file cannot be written, or a player's program has
    /// changed.
    pub fn book(&mut self, mut game: MatchGame, watcher: &mut dyn Watcher) -> Result<(), Error> {
        self.open_file()?;
        let place = self.place_of(&game).map_err(Error::Setting)?;
        let &Pairing { players, ref scores, .. } = &self.pairings[place];
        if scores.has(game.round) || game.round > self.plan.games {
            return Ok(());
        }
        game.fill_record(scores.totals().names());
        self.plan.file.iter().try_for_each(|path| self.tags.check_files(players, path))?;
        self.tags.write(players, &mut game.record.tags);
        if let Some(file) = &mut self.file {
            file.append(&game.record)?;
        }
        watcher.game_ended(&game);
        self.count(place, game, false);
        self.report_on(place, watcher);
        Ok(())
    }

    /// Tells the watcher the progress so far.
    pub fn report(&self, watcher: &mut dyn Watcher) {
        self.report_on(0, watcher);
    }

    /// Whether every game has been booked, or a match's test is decided.
    pub fn is_over(&self) -> bool {
        self.left() == 0
    }

    /// Closes the books, and the file.
    pub fn finish(self) -> TournamentResult {
        let interrupted = !self.is_over();
        let (players, matches): (Vec<_>, Vec<_>) =
            self.pairings.into_iter().map(|pairing| pairing.finish(self.plan.games)).unzip();
        let totals = players.into_iter().zip(matches.iter().map(|result| &result.totals));
        let ratings = ratings::of_matches(self.plan.names(), totals);
        TournamentResult { ratings, matches, interrupted }
    }

    fn report_on(&self, place: usize, watcher: &mut dyn Watcher) {
        let ended = self.pairings.iter().map(|pairing| pairing.scores.ended()).sum();
        watcher.progress(ended, self.pairings[place].scores.totals());
    }

    /// Which match a game belongs to. If there is only one, its settings say more than the names.
    fn place_of(&self, game: &MatchGame) -> Result<usize, String> {
        let (names @ [first, second], is_only) = (game.names(), self.pairings.len() == 1);
        (self
            .pairings
            .iter()
            .position(|pairing| is_only || pairing.scores.totals().names() == names))
        .ok_or_else(|| format!("this tournament has no match of {first:?} against {second:?}"))
    }

    fn count(&mut self, place: usize, game: MatchGame, is_resumed: bool) {
        let pairing = &mut self.pairings[place];
        pairing.scores.add(&game, is_resumed);
        pairing.games.extend(self.plan.keeps_games.then_some(game));
    }

    pub(super) fn left(&self) -> usize {
        self.pairings.iter().map(|pairing| pairing.left(self.plan.games)).sum()
    }

    pub(super) fn open_file(&mut self) -> Result<(), Error> {
        let Some(path) = self.plan.file.clone().filter(|_| self.file.is_none()) else {
            return Ok(());
        };
        self.file = Some(MatchFile::open(&path, |record, line| self.resume(record, &path, line))?);
        Ok(())
    }

    /// Takes in a game from the file.
    fn resume(&mut self, record: Record, path: &Path, line: usize) -> Result<(), Error> {
        let wrong = |why| Error::NotAMatch { path: path.to_owned(), line, why };
        let game = MatchGame::from_record(record).map_err(wrong)?;
        let place = self.place_of(&game).map_err(|why| {
            let advice = "restore the players and their order, or name another file";
            setting!("{}, line {line}: {why}: {advice}", path.display())
        })?;
        self.tags.check(self.pairings[place].players, &game.record.tags, path, line)?;
        let moves = G::from_any(&game.record.game)
            .ok_or_else(|| wrong(format!("it is not a game of {}", G::NAME)))?;
        if self.pairings[place].scores.has(game.round) {
            return Err(wrong(format!("round {} is there twice", game.round)));
        }
        let pair = pair_of(game.round);
        if let Ok(opening) = replayed(moves, game.opening_moves, self.plan.rules)
            && opening.outcome().is_none()
        {
            self.openings.remember(pair, opening);
        }
        if game.round <= self.plan.games {
            self.count(place, game, true);
        }
        let rounds = [1, 2].map(|game| (2 * pair).saturating_add(game));
        let has_pair = |pairing: &Pairing| rounds.iter().all(|&round| pairing.scores.has(round));
        if self.pairings.iter().rev().all(has_pair) {
            self.openings.forget(pair);
        }
        Ok(())
    }
}

impl<G: Searchable> fmt::Debug for Schedule<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Schedule").field("plan", &self.plan).field("left", &self.left()))
            .finish_non_exhaustive()
    }
}
