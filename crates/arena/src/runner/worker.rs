//! Referees one game at a time between two bots.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use trapline_core::Player;
use trapline_records::{GameResult, Record, Termination, printable};
use trapline_search::{Bot, Fault, Searchable, Stopwatch};

use super::clocks::Clocks;
use super::match_game::{Fixture, MatchGame, player_of};
use super::pauses::Pauses;
use super::plan::Plan;
use crate::error::Error;
use crate::players::entrant::Entrant;
use crate::seed;
use crate::stats::totals::Effort;

pub(super) type AnyBot<G> = Box<dyn Bot<G> + Send>;

/// Its bots carry nothing from a game to the next, so a game does not depend on who is dealt it.
pub(super) struct Worker<'a, G: Searchable> {
    pub(super) plan: &'a Plan<G>,
    pub(super) names: &'a [String],
    pub(super) make_bot: Box<dyn FnMut(usize) -> Result<AnyBot<G>, Error> + Send + 'a>,
    /// By player: those of the last game, which the next may have too.
    pub(super) bots: HashMap<usize, AnyBot<G>>,
    /// The signal to drop the games under way.
    pub(super) stop: &'a AtomicBool,
    pub(super) pauses: &'a Pauses,
}

impl<G: Searchable> Worker<'_, G> {
    /// The game, or `None` if the match was stopped first.
    pub(super) fn play(&mut self, fixture: &Fixture<G>) -> Result<Option<MatchGame>, Error> {
        loop {
            let (pauses, game) = (self.pauses.count(), self.play_once(fixture.clone())?);
            let is_late = game.as_ref().is_some_and(|game| game.result.reason == Termination::Time);
            if !is_late || self.pauses.count() == pauses {
                return Ok(game);
            }
        }
    }

    fn play_once(&mut self, fixture: Fixture<G>) -> Result<Option<MatchGame>, Error> {
        let Fixture { players, round, opening: mut game, seed } = fixture;
        let (opening_moves, mut efforts) = (game.moves().len(), [Effort::default(); 2]);
        self.bots.retain(|player, _| players.contains(player));
        let mut bot =
            |player| self.bots.remove(&player).map_or_else(|| (self.make_bot)(player), Ok);
        let mut bots = [bot(players[0])?, bot(players[1])?];
        let entrants = players.map(|player| &self.plan.players[player]);
        let ending = self.play_out(&mut game, entrants, &mut bots, round, seed, &mut efforts);
        // To drop an outside engine ends its process.
        let is_kept = |&(player, _): &(usize, _)| self.plan.players[player].outside().is_none();
        self.bots.extend(players.into_iter().zip(bots).filter(is_kept));
        let (result, fault) = match ending {
            Ok(result) => (result, None),
            Err((_, Fault::Stopped)) if self.stop.load(Ordering::Relaxed) => return Ok(None),
            Err((loser, fault)) => {
                entrants[player_of(loser, round)].error_behind(&fault).map_or(Ok(()), Err)?;
                let result = GameResult { winner: Some(loser.opponent()), reason: reason(&fault) };
                (
                    result,
                    (fault != Fault::Resignation).then(|| printable(&fault.to_string()).into()),
                )
            }
        };
        let record = Record::new(game);
        let mut game = MatchGame { round, opening_moves, result, fault, efforts, record };
        game.fill_record(players.map(|player| self.names[player].as_str()));
        Ok(Some(game))
    }

    /// The result, or else the side that gave no move, and why.
    fn play_out(
        &self,
        game: &mut G,
        entrants: [&Entrant<G>; 2],
        bots: &mut [AnyBot<G>; 2],
        round: usize,
        seed: u64,
        efforts: &mut [Effort; 2],
    ) -> Result<GameResult, (Player, Fault)> {
        let sides = [Player::First, Player::Second];
        let players = sides.map(|side| entrants[player_of(side, round)]);
        let limits =
            [0, 1].map(|side| players[side].limits().with_seed(seed::derive(seed, side as u64)));
        let mut clocks = Clocks::new(players.map(|player| player.settings.clock));
        for side in sides {
            let limits = clocks.limits(limits[side as usize], side, game);
            let bot = &mut bots[player_of(side, round)];
            self.ask(|monitor| bot.new_game(game, &limits, monitor)).map_err(|why| (side, why))?;
        }
        for _ in 0..self.plan.max_moves {
            let (side, asked) = (game.player(), Instant::now());
            let (player, limits) =
                (player_of(side, round), clocks.limits(limits[side as usize], side, game));
            let answer = self.ask(|monitor| bots[player].think(game, &limits, monitor));
            let time = asked.elapsed();
            // A player that failed has its own fault, however long that took to find out.
            if matches!(answer, Ok(_) | Err(Fault::Hang(_)))
                && let Some(ending) = clocks.charge(game, time)
            {
                return ending.map_err(|fault| (side, fault));
            }
            let found = answer.map_err(|why| (side, why))?;
            game.push(found.best).map_err(|why| (side, Fault::illegal(found.best, why)))?;
            let worst_overrun = limits.time().map(|given| time.saturating_sub(given));
            efforts[player].add(Effort { moves: 1, nodes: found.nodes, time, worst_overrun });
            if let Some(result) = game.outcome().map(Into::into).or_else(|| clocks.verdict(game)) {
                return Ok(result);
            }
        }
        Ok(GameResult { winner: None, reason: Termination::MaxMoves })
    }

    fn ask<T>(
        &self,
        call: impl FnOnce(&mut Stopwatch<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let call = || call(&mut Stopwatch::start().with_stop(self.stop));
        let answer = panic::catch_unwind(AssertUnwindSafe(call));
        // A move from a search that was cut short must not reach the record.
        if self.stop.load(Ordering::Relaxed) {
            return Err(Fault::Stopped);
        }
        answer.unwrap_or_else(|why| Err(Fault::panicked(&*why)))
    }
}

const fn reason(fault: &Fault) -> Termination {
    match fault {
        Fault::Hang(_) | Fault::Flag(_) => Termination::Time,
        Fault::IllegalMove { .. } => Termination::IllegalMove,
        Fault::Resignation => Termination::Resignation,
        _ => Termination::Forfeit,
    }
}
