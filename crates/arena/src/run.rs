//! One run of a match. The caller's thread deals the games out and keeps the books; each board has
//! a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, Scope};

use trapline_core::Player;

use crate::board::{Board, Fixture};
use crate::fault::excerpt;
use crate::file::{Identity, MatchFile};
use crate::openings::Openings;
use crate::playable::replayed;
use crate::played::{LABELS, pair_of, player_of};
use crate::scoreboard::Scoreboard;
use crate::seat::{Halt, STACK_BYTES, Stop, TICK};
use crate::{Entrant, Error, Fault, Match, MatchResult, Playable, Played, Watcher, seed};

/// The branches of the match's seed.
const OPENINGS: u64 = 0;
const GAMES: u64 = 1;

pub(crate) struct Run<'a, G: Playable, W> {
    plan: &'a Match<G>,
    watcher: &'a mut W,
    identity: Identity,
    openings: Openings<G>,
    /// The pair that was dealt last, with its opening.
    dealt: Option<(usize, G)>,
    scores: Scoreboard<G>,
    file: Option<MatchFile>,
}

/// A board's number, and the game that it has played unless it was stopped.
type Ended = (usize, Option<Played>);

impl<'a, G: Playable, W: Watcher> Run<'a, G, W> {
    pub(crate) fn new(plan: &'a Match<G>, watcher: &'a mut W) -> Result<Self, Error> {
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
        let scores = Scoreboard::new(names, plan.sprt);
        Ok(Self { plan, watcher, identity, openings, dealt: None, scores, file: None })
    }

    pub(crate) fn finish(mut self) -> Result<MatchResult, Error> {
        // A new file is made only once the players are known to start.
        if self.plan.file.as_ref().is_some_and(|path| path.exists()) {
            self.open_file()?;
        }
        if !self.is_over() {
            let left = self.plan.games - self.scores.ended();
            let boards = (0..self.plan.parallel.min(left))
                .map(|_| Board::new(&self.plan.players, self.plan.max_moves))
                .collect::<Result<Vec<_>, _>>()?;
            let stop = Stop::default();
            thread::scope(|scope| {
                // The scope waits for its threads, after an error or a panic too.
                let _stop_on_exit = StopOnDrop(&stop);
                if self.try_out_players(scope, &stop)? {
                    self.open_file()?;
                    self.play(boards, scope, &stop)?;
                }
                Ok::<_, Error>(())
            })?;
        }
        let interrupted = !self.is_over();
        let (games, totals) = self.scores.close();
        Ok(MatchResult { games, totals, interrupted })
    }

    fn is_over(&self) -> bool {
        self.scores.ended() == self.plan.games || self.scores.is_decided()
    }

    fn open_file(&mut self) -> Result<(), Error> {
        let (Some(path), None) = (&self.plan.file, &self.file) else { return Ok(()) };
        let (file, stored) = MatchFile::open::<G>(path, &self.identity)?;
        self.file = Some(file);
        for game in stored {
            if let Some(moves) = G::from_any(&game.record.game)
                && let Ok(opening) = replayed(moves, game.opening_moves, self.plan.rules)
                && opening.ending().is_none()
            {
                self.openings.remember(pair_of(game.round), opening);
            }
            if game.round <= self.plan.games {
                self.scores.add(game);
            }
        }
        Ok(())
    }

    /// Takes each outside engine through its greeting. Returns false if the watcher stops that.
    fn try_out_players<'s>(
        &mut self,
        scope: &'s Scope<'s, '_>,
        stop: &'s Stop,
    ) -> Result<bool, Error> {
        for player in self.plan.players.iter().filter(|player| player.is_outside()) {
            let (mut seat, game) = (player.seat()?, G::new_under(self.plan.rules));
            let (done, outcome) = mpsc::channel();
            spawn(scope, move || {
                let begun = seat.begin(&game, 0, stop);
                seat.end();
                done.send(begun).is_ok()
            })?;
            match self.wait_for(&outcome) {
                Some(Ok(())) => {}
                Some(Err(Halt::Fault(Fault::Crash(why)))) => {
                    return Err(player.unready(excerpt(&why)));
                }
                Some(Err(Halt::Fault(Fault::Hang(waited)))) => {
                    let why = format!("no answer to its greeting and isready in {waited:?}");
                    return Err(player.unready(why));
                }
                Some(Err(Halt::Fault(fault))) => return Err(player.unready(fault)),
                Some(Err(Halt::Stopped)) | None => return Ok(false),
            }
        }
        Ok(true)
    }

    fn play<'s>(
        &mut self,
        boards: Vec<Board<G>>,
        scope: &'s Scope<'s, '_>,
        stop: &'s Stop,
    ) -> Result<(), Error> {
        let (report, ended) = mpsc::channel::<Ended>();
        let mut inboxes: Vec<Sender<Fixture<G>>> = Vec::new();
        for (number, mut board) in boards.into_iter().enumerate() {
            let ((inbox, fixtures), report) = (mpsc::channel(), report.clone());
            inboxes.push(inbox);
            spawn(scope, move || {
                fixtures.iter().all(|next| report.send((number, board.play(next, stop))).is_ok())
            })?;
        }
        drop(report);

        self.watcher.progress(self.scores.ended(), self.scores.totals());
        let mut idle: Vec<usize> = (0..inboxes.len()).collect();
        let mut rounds = 1..=self.plan.games;
        'play: while !self.is_over() {
            while let Some(number) = idle.pop()
                && let Some(round) = rounds.find(|&round| !self.scores.has(round))
            {
                if self.watcher.should_stop() {
                    break 'play;
                }
                let _ = inboxes[number].send(self.fixture(round)?);
            }
            let Some((number, game)) = self.wait_for(&ended) else { break };
            idle.push(number);
            game.map_or(Ok(()), |game| self.book(game))?;
        }

        // Games that ended in the meantime are still worth keeping.
        stop.raise();
        drop(inboxes);
        ended.iter().filter_map(|(_, game)| game).try_for_each(|game| self.book(game))
    }

    /// The next message, unless the watcher stops the match first.
    fn wait_for<T>(&mut self, messages: &Receiver<T>) -> Option<T> {
        while !self.watcher.should_stop() {
            match messages.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }

    fn fixture(&mut self, round: usize) -> Result<Fixture<G>, Error> {
        let pair = pair_of(round);
        let opening = match self.dealt.take() {
            Some((last, opening)) if last == pair => opening,
            _ => self.openings.deal(pair)?,
        };
        self.dealt = Some((pair, opening.clone()));
        let seed = seed::derive(seed::derive(self.plan.seed, GAMES), round as u64);
        Ok(Fixture { round, opening, seed })
    }

    fn book(&mut self, mut game: Played) -> Result<(), Error> {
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
        self.watcher.game_ended(&game);
        self.scores.add(game);
        self.watcher.progress(self.scores.ended(), self.scores.totals());
        Ok(())
    }
}

struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn spawn<'s>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> bool + Send + 's,
) -> Result<(), Error> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn_scoped(scope, work).map(drop).map_err(Error::Thread)
}
