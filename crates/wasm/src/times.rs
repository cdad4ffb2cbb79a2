//! A clock as plain data, in microseconds.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use trapline_core::{Clock, Player};

use crate::failure::Fallible;

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

#[derive(Serialize, Deserialize)]
pub(crate) struct Times {
    control: String,
    reserves: (u64, u64),
    elapsed: u64,
}

impl Times {
    pub(crate) fn of(clock: &Clock) -> Self {
        Self {
            control: clock.control().to_string(),
            reserves: PLAYERS.map(|player| microseconds(clock.reserve(player))).into(),
            elapsed: microseconds(clock.elapsed()),
        }
    }

    pub(crate) fn clock(&self) -> Fallible<Clock> {
        let mut clock = Clock::new(self.control.parse()?);
        for (player, reserve) in PLAYERS.into_iter().zip(<[u64; 2]>::from(self.reserves)) {
            clock.set_reserve(player, Duration::from_micros(reserve));
        }
        clock.set_elapsed(Duration::from_micros(self.elapsed));
        Ok(clock)
    }
}

/// It is kept to what a JavaScript number holds exactly.
pub(crate) fn microseconds(time: Duration) -> u64 {
    time.as_micros().min((1 << f64::MANTISSA_DIGITS) - 1) as u64
}
