//! A match's books: which games are still to be played, and what the others came to.

use std::fmt;
use std::ops::RangeInclusive;

use trapline_core::Player;
use trapline_records::Tags;
use trapline_search::Searchable;

use crate::openings::Openings;
use crate::openings::replayed;
use crate::runner::file::{Identity, MatchFile};
use crate::runner::match_game::{LABELS, pair_of, player_of};
use crate::runner::scoreboard::Scoreboard;
use crate::{Entrant, Error, Match, MatchGame, MatchResult, Watcher, seed};

/// The branches of the match's seed.
const OPENINGS: u64 = 0;
const GAMES: u64 = 1;

/// A game to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture<G> {
    /// Its place in the match, from 1.
    pub round: usize,
    /// The game that the players take over.
    pub opening: G,
    /// What decides their chance choices.
    pub seed: u64,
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
    identity: Identity,
    openings: Openings<G>,
    /// The rounds that have not been dealt, stored ones among them.
    rounds: RangeInclusive<usize>,
    /// The pair that was dealt last, with its opening.
    dealt: Option<(usize, G)>,
    scores: Scoreboard<G>,
    file: Option<MatchFile>,
}

impl<G: Searchable> Schedule<G> {
    pub(crate) fn new(plan: &Match<G>) -> Result<Self, Error> {
        let openings = match &plan.openings {
            Some(games) => Openings::given(games, plan.rules)?,
            None => Openings::random(plan.rules, seed::derive(plan.seed, OPENINGS))?,
        };
        let identity = [
            ("match_game", G::NAME.to_owned()),
            ("match_a", plan.players[0].to_string()),
            ("match_b", plan.players[1].to_string()),
            ("match_rules", plan.rules.to_string()),
            ("match_seed", plan.seed.to_string()),
            ("match_openings", openings.identity()),
            ("match_max_moves", plan.max_moves.to_string()),
        ];
        let mut names = plan.players.each_ref().map(Entrant::name);
        if names[0] == names[1] {
            names = LABELS.map(|label| format!("{} ({label})", names[0]));
        }
        let (scores, rounds) = (Scoreboard::new(names, plan.sprt), 1..=plan.games);
        let mut schedule = Self {
            plan: plan.clone(),
            identity,
            openings,
            rounds,
            dealt: None,
            scores,
            file: None,
        };
        // A new file is made only once the players are known to start.
        if plan.file.as_ref().is_some_and(|path| path.exists()) {
            schedule.open_file()?;
        }
        Ok(schedule)
    }

    /// The next game that has been neither dealt nor stored.
    pub fn deal(&mut self) -> Result<Option<Fixture<G>>, Error> {
        if self.is_over() {
            return Ok(None);
        }
        let Some(round) = self.rounds.find(|&round| !self.scores.has(round)) else {
            return Ok(None);
        };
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
    pub fn book(&mut self, mut game: MatchGame, watcher: &mut impl Watcher) -> Result<(), Error> {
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
        for (name, value) in &self.identity {
            game.record.tags.set(*name, value);
        }
        if let Some(file) = &mut self.file {
            file.append(&game.record)?;
        }
        watcher.game_ended(&game);
        self.scores.add(game);
        self.report(watcher);
        Ok(())
    }

    /// Tells the watcher the progress so far.
    pub fn report(&self, watcher: &mut impl Watcher) {
        watcher.progress(self.scores.ended(), self.scores.totals());
    }

    /// Whether every game has been booked, or the test is decided.
    pub fn is_over(&self) -> bool {
        self.left() == 0 || self.scores.is_decided()
    }

    /// Closes the books, and the file.
    pub fn finish(self) -> MatchResult {
        let interrupted = !self.is_over();
        let (games, totals) = self.scores.close();
        MatchResult { games, totals, interrupted }
    }

    pub(crate) fn left(&self) -> usize {
        self.plan.games - self.scores.ended()
    }

    pub(crate) fn open_file(&mut self) -> Result<(), Error> {
        let (Some(path), None) = (&self.plan.file, &self.file) else { return Ok(()) };
        let (file, stored) = MatchFile::open::<G>(path, &self.identity)?;
        self.file = Some(file);
        for game in stored {
            if let Some(moves) = G::from_any(&game.record.game)
                && let Ok(opening) = replayed(moves, game.opening_moves, self.plan.rules)
                && opening.outcome().is_none()
            {
                self.openings.remember(pair_of(game.round), opening);
            }
            if game.round <= self.plan.games {
                self.scores.add(game);
            }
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
