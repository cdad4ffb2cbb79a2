//! Plays one game at a time between two seats.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use trapline_core::Player;
use trapline_core::arimaa::TimeControl;
use trapline_records::{GameResult, Record, Termination};
use trapline_search::Searchable;

use crate::players::seat::{Choice, Halt, Seat, Stop};
use crate::runner::clocks::Clocks;
use crate::runner::match_game::player_of;
use crate::runner::pool::News;
use crate::{Effort, Entrant, Error, Fault, Fixture, MatchGame, seed};

pub(crate) struct Board<G: Searchable> {
    seats: [Box<dyn Seat<G>>; 2],
    move_times: [Option<Duration>; 2],
    controls: [Option<TimeControl>; 2],
    max_moves: usize,
}

impl<G: Searchable> Board<G> {
    pub(crate) fn new(
        players: &[Entrant<G>; 2],
        max_moves: usize,
        news: &Sender<News<G>>,
    ) -> Result<Self, Error> {
        let seats = [players[0].seat(0, news)?, players[1].seat(1, news)?];
        let move_times = players.each_ref().map(Entrant::move_time);
        Ok(Self {
            seats,
            move_times,
            controls: players.each_ref().map(Entrant::control),
            max_moves,
        })
    }

    /// The game, or `None` if the match was stopped first. Its record has no tags yet.
    pub(crate) fn play(&mut self, fixture: Fixture<G>, stop: &Stop) -> Option<MatchGame> {
        let Fixture { round, opening: mut game, seed } = fixture;
        let opening_moves = game.moves().len();
        let mut efforts = [Effort::default(); 2];
        let ending = self
            .begin(&game, round, seed, stop)
            .and_then(|()| self.play_out(&mut game, round, &mut efforts, stop));
        self.seats.iter_mut().for_each(|seat| seat.end());

        let (result, fault) = match ending {
            Ok(result) => (result, None),
            Err((_, Halt::Stopped)) => return None,
            Err((loser, Halt::Fault(fault))) => {
                let winner = loser.opponent();
                let result = GameResult { winner: Some(winner), reason: termination(&fault) };
                (result, (fault != Fault::Resignation).then(|| fault.to_string()))
            }
        };
        let record = Record::new(game);
        Some(MatchGame { round, opening_moves, result, fault, efforts, record })
    }

    fn begin(&mut self, game: &G, round: usize, seed: u64, stop: &Stop) -> Result<(), Blame> {
        [Player::First, Player::Second].into_iter().try_for_each(|side| {
            let seed = seed::derive(seed, side as u64);
            self.seats[player_of(side, round)].begin(game, seed, stop).map_err(|why| (side, why))
        })
    }

    fn play_out(
        &mut self,
        game: &mut G,
        round: usize,
        efforts: &mut [Effort; 2],
        stop: &Stop,
    ) -> Result<GameResult, Blame> {
        let sides = [Player::First, Player::Second];
        let mut clocks = Clocks::new(sides.map(|side| self.controls[player_of(side, round)]));
        for _ in 0..self.max_moves {
            let side = game.player();
            let player = player_of(side, round);
            let asked = Instant::now();
            let answer = self.seats[player].choose(game, clocks.running(game), stop);
            let time = asked.elapsed();
            if !matches!(answer, Err(Halt::Stopped))
                && let Some(ending) = clocks.charge(game, time)
            {
                return ending.map_err(|fault| (side, fault.into()));
            }
            let Choice { chosen, nodes } = answer.map_err(|why| (side, why))?;
            let worst_overrun = self.move_times[player].map(|given| time.saturating_sub(given));
            game.push(chosen).map_err(|why| (side, Fault::illegal(chosen, why).into()))?;
            efforts[player].add(Effort { moves: 1, nodes, time, worst_overrun });
            if let Some(outcome) = game.outcome() {
                return Ok(outcome.into());
            } else if let Some(result) = clocks.verdict(game) {
                return Ok(result);
            }
        }
        Ok(GameResult { winner: None, reason: Termination::MaxMoves })
    }
}

const fn termination(fault: &Fault) -> Termination {
    match fault {
        Fault::Hang(_) | Fault::Flag(_) => Termination::Time,
        Fault::IllegalMove { .. } => Termination::IllegalMove,
        Fault::Resignation => Termination::Resignation,
        _ => Termination::Forfeit,
    }
}

/// The side that gave no move, and why.
type Blame = (Player, Halt);
