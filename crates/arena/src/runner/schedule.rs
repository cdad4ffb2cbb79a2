//! A match's books: which games are still to be played, and what the others came to.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use trapline_core::Player;
use trapline_records::{Record, Tags};
use trapline_search::Searchable;

use super::file::MatchFile;
use super::match_game::{Fixture, MatchGame, pair_of, player_of};
use super::plan::Match;
use super::scoreboard::Scoreboard;
use super::tags::MatchTags;
use super::watcher::Watcher;
use crate::error::Error;
use crate::openings::{Openings, replayed};
use crate::players::entrant::Entrant;
use crate::players::identity::Mark;
use crate::seed;
use crate::stats::totals::{LABELS, Totals};

/// The branches of the match's seed.
const OPENINGS: u64 = 0;
const GAMES: u64 = 1;

/// The games of a match, with their totals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Every game in the order of the rounds, up to the one that decided the test, if one did.
    /// There are none in a match [`without_games`](Match::without_games).
    pub games: Vec<MatchGame>,
    /// What they add up to.
    pub totals: Totals,
    /// Whether the watcher stopped the match before its end.
    pub interrupted: bool,
}

impl MatchResult {
    /// The first player's points, from 0 to 2, in each pair of games that has both its games.
    pub fn pair_points(&self) -> impl Iterator<Item = f64> {
        let pairs = self.games.chunk_by(|one, next| pair_of(one.round) == pair_of(next.round));
        pairs.filter(|pair| pair.len() == 2).map(|pair| pair.iter().map(MatchGame::points).sum())
    }
}

impl<G: Searchable> Match<G> {
    /// Opens the match's books, for games that are [played](Self::play) elsewhere.
    ///
    /// # Errors
    ///
    /// A setting is wrong, or the file cannot be used.
    pub fn schedule(&self) -> Result<Schedule<G>, Error> {
        self.check()?;
        let openings = match &self.openings {
            Some(games) => Openings::given(games, self.rules)?,
            None => Openings::random(self.rules, seed::derive(self.seed, OPENINGS))?,
        };
        let settings = [
            ("match_game", G::NAME.to_owned()),
            ("match_a", self.players[0].to_string()),
            ("match_b", self.players[1].to_string()),
            ("match_rules", self.rules.to_string()),
            ("match_seed", self.seed.to_string()),
            ("match_openings", openings.identity()),
            ("match_max_moves", self.max_moves.to_string()),
        ];
        let mut marks = Vec::new();
        for (label, player) in LABELS.iter().zip(&self.players).filter(|_| self.file.is_some()) {
            let tagged = |mark: Mark| (format!("match_{label}_{}", mark.name), mark, false);
            marks.extend(player.marks(self.rules)?.into_iter().map(tagged));
        }
        let mut names = self.players.each_ref().map(Entrant::name);
        if names[0] == names[1] {
            names = LABELS.map(|label| format!("{} ({label})", names[0]));
        }
        let (scores, rounds) = (Scoreboard::new(names, G::SIDES, self.sprt), 1..=self.games);
        let mut schedule = Schedule {
            plan: self.clone(),
            tags: MatchTags { settings, marks },
            openings,
            rounds,
            dealt: None,
            scores,
            games: Vec::new(),
            file: None,
        };
        // A new file is made only once the players are known to start.
        if self.file.as_ref().is_some_and(|path| path.exists()) {
            schedule.open_file()?;
        }
        Ok(schedule)
    }
}

/// The books of a match whose games are played elsewhere, such as on other machines.
///
/// [`Match::run`] is these steps in one process, and gives the same result:
///
/// ```
/// use trapline_arena::Match;
/// use trapline_core::jungle::Game;
/// use trapline_search::Level;
///
/// let plan = Match::<Game>::new(Level::Normal, Level::Easy).with_games(4);
/// let mut schedule = plan.schedule()?;
/// while let Some(fixture) = schedule.deal()? {
///     for game in plan.play([fixture], &mut ())? {
///         schedule.book(game, &mut ())?;
///     }
/// }
/// assert_eq!(schedule.finish().totals.all, plan.run()?.totals.all);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
pub struct Schedule<G: Searchable> {
    plan: Match<G>,
    tags: MatchTags,
    openings: Openings<G>,
    /// The rounds that have not been dealt, stored ones among them.
    rounds: RangeInclusive<usize>,
    /// The pair that was dealt last, with its opening.
    dealt: Option<(usize, G)>,
    scores: Scoreboard,
    /// Empty if the result is to have none.
    games: Vec<MatchGame>,
    file: Option<MatchFile>,
}

impl<G: Searchable> Schedule<G> {
    /// The next game that has been neither dealt nor stored.
    ///
    /// # Errors
    ///
    /// No random opening is undecided under the rules.
    pub fn deal(&mut self) -> Result<Option<Fixture<G>>, Error> {
        let round = self.rounds.find(|&round| !self.scores.has(round));
        let Some(round) = round.filter(|_| !self.is_over()) else { return Ok(None) };
        let pair = pair_of(round);
        let opening = match self.dealt.take() {
            Some((last, opening)) if last == pair => opening,
            _ => self.openings.deal(pair)?,
        };
        self.dealt = Some((pair, opening.clone()));
        let seed = seed::derive(seed::derive(self.plan.seed, GAMES), round as u64);
        Ok(Some(Fixture { round, opening, seed }))
    }

    /// Counts a game, in any order, and adds it to the match's file. A round that has been booked
    /// before, or is not one of the match's, is left out.
    ///
    /// # Errors
    ///
    /// The file cannot be written, or a player's program has changed.
    pub fn book(&mut self, mut game: MatchGame, watcher: &mut dyn Watcher) -> Result<(), Error> {
        self.open_file()?;
        if self.scores.has(game.round) || game.round > self.plan.games {
            return Ok(());
        }
        game.record.tags = Tags::default();
        for (name, side) in G::SIDES.into_iter().zip([Player::First, Player::Second]) {
            let player = &self.scores.totals().players[player_of(side, game.round)];
            game.record.tags.set(name, &player.name);
        }
        game.fill_record();
        self.plan.file.iter().try_for_each(|path| self.tags.check_files(path))?;
        self.tags.write(&mut game.record.tags);
        if let Some(file) = &mut self.file {
            file.append(&game.record)?;
        }
        watcher.game_ended(&game);
        self.count(game, false);
        self.report(watcher);
        Ok(())
    }

    /// Tells the watcher the progress so far.
    pub fn report(&self, watcher: &mut dyn Watcher) {
        watcher.progress(self.scores.ended(), self.scores.totals());
    }

    /// Whether every game has been booked, or the test is decided.
    pub fn is_over(&self) -> bool {
        self.left() == 0
    }

    /// Closes the books, and the file.
    pub fn finish(mut self) -> MatchResult {
        let interrupted = !self.is_over();
        let (last_round, totals) = self.scores.close();
        self.games.retain(|game| game.round <= last_round);
        self.games.sort_unstable_by_key(|game| game.round);
        MatchResult { games: self.games, totals, interrupted }
    }

    fn count(&mut self, game: MatchGame, is_resumed: bool) {
        self.scores.add(&game, is_resumed);
        self.games.extend(self.plan.keeps_games.then_some(game));
    }

    pub(crate) fn left(&self) -> usize {
        if self.scores.is_decided() { 0 } else { self.plan.games - self.scores.ended() }
    }

    pub(crate) fn open_file(&mut self) -> Result<(), Error> {
        let Some(path) = self.plan.file.clone().filter(|_| self.file.is_none()) else {
            return Ok(());
        };
        self.file = Some(MatchFile::open(&path, |record, line| self.resume(record, &path, line))?);
        Ok(())
    }

    /// Takes in a game from the file.
    fn resume(&mut self, record: Record, path: &Path, line: usize) -> Result<(), Error> {
        let wrong = |why| Error::NotAMatch { path: path.to_owned(), line, why };
        self.tags.check(&record.tags, path, line)?;
        let game = MatchGame::from_record(record).map_err(wrong)?;
        let moves = G::from_any(&game.record.game)
            .ok_or_else(|| wrong(format!("it is not a game of {}", G::NAME)))?;
        if self.scores.has(game.round) {
            return Err(wrong(format!("round {} is there twice", game.round)));
        }
        if let Ok(opening) = replayed(moves, game.opening_moves, self.plan.rules)
            && opening.outcome().is_none()
        {
            self.openings.remember(pair_of(game.round), opening);
        }
        if game.round <= self.plan.games {
            self.count(game, true);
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
