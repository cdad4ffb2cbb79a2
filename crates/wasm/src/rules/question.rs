//! What JavaScript asks of a game. Each question is a member of `Game` in `js/src/game.ts`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use trapline_core::{AnyGame, Playable, TimeUp, Verdict, with_game};
use trapline_records::Termination;

use super::view::Step;
use super::{arimaa, jungle};
use crate::channel::{Json, json, texts};
use crate::failure::{Failure, Fallible};
use crate::line::{Held, start_text};
use crate::record::Ending;
use crate::times::{Times, microseconds};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Question {
    // Both games answer these alike,
    Start,
    Diagram,
    Repetitions,
    LegalMoves,
    Check(String),
    Choices,
    Destinations(String),
    CheckSquares(String, Option<String>),
    Threatened(String),
    Clock(Times, u64),
    // these each in its own way,
    State,
    Pieces,
    PieceAt(String),
    Describe(String, String),
    Steps(String),
    LastSteps,
    Captures,
    Frozen,
    Weakened,
    // Arimaa alone these,
    LegalSteps,
    CheckEnd,
    CanGoal(String),
    TrapGuards,
    Frames,
    Hostages,
    // and Jungle alone these.
    Attacks(String),
    Attackers(String),
    DenDistance(String),
}

impl Question {
    pub(super) fn answer(self, held: &mut Held) -> Fallible<Json> {
        let any = &mut held.game;
        match self {
            Self::Start => json(start_text(any)),
            Self::Diagram => json(with_game!(any, |game| game.to_string())),
            Self::Repetitions => json(with_game!(any, |game| game.repetitions())),
            Self::LegalMoves => json(with_game!(any, |game| texts(Playable::legal_moves(game)?))),
            Self::Check(text) => {
                with_game!(any, |game| game.check(text.parse()?)?);
                json(())
            }
            Self::Choices => json(choices(held)),
            Self::Destinations(from) => {
                let from = square(any, &from)?;
                let own = choices(held).into_iter().filter(|choice| choice.from == from);
                json(Vec::from_iter(own.map(|choice| choice.to)))
            }
            Self::CheckSquares(from, Some(to)) => json(check_squares(held, &from, &to)?),
            Self::CheckSquares(from, None) => json(check_piece(held, &from)?),
            Self::Threatened(side) => {
                json(with_game!(any, |game| texts(game.position().threatened(side.parse()?))))
            }
            Self::Clock(times, taken) => {
                json(with_game!(any, |game| charged(game, &times, Duration::from_micros(taken))?))
            }
            _ => match any {
                AnyGame::Arimaa(game) => arimaa::answer(game, held.arranged, self),
                AnyGame::Jungle(game) => jungle::answer(game, self),
            },
        }
    }
}

/// A square's name in its normal spelling.
pub(super) fn square(game: &AnyGame, name: &str) -> Fallible<String> {
    Ok(match game {
        AnyGame::Arimaa(_) => name.parse::<trapline_core::arimaa::Square>()?.to_string(),
        AnyGame::Jungle(_) => name.parse::<trapline_core::jungle::Square>()?.to_string(),
    })
}

/// Each choice is played and taken back, so that the rules say how it ends.
pub(super) fn choices(held: &mut Held) -> Vec<Step> {
    match &mut held.game {
        AnyGame::Arimaa(game) => arimaa::choices(game, held.arranged),
        AnyGame::Jungle(game) => jungle::choices(game),
    }
}

/// Checks that one of the [`choices`] has these squares.
pub(super) fn check_squares(held: &Held, from: &str, to: &str) -> Fallible<()> {
    match &held.game {
        AnyGame::Arimaa(game) => {
            arimaa::check_squares(game, held.arranged, from.parse()?, to.parse()?)
        }
        AnyGame::Jungle(game) => {
            Ok(game.check(trapline_core::jungle::Move::new(from.parse()?, to.parse()?))?)
        }
    }
}

/// Checks that a piece can go somewhere. If not, it gives the refusal that is least plain to see.
fn check_piece(held: &Held, from: &str) -> Fallible<()> {
    let squares = match held.game {
        AnyGame::Arimaa(_) => texts(trapline_core::arimaa::Square::ALL),
        AnyGame::Jungle(_) => texts(trapline_core::jungle::Square::ALL),
    };
    let plainness = |why: &Failure| match why.reason() {
        "out_of_reach" => 4,
        "cannot_jump" => 3,
        "occupied" => 2,
        "rabbit_backward" | "cannot_swim" => 1,
        _ => 0,
    };
    let attempts = squares.iter().map(|to| check_squares(held, from, to));
    attempts.min_by_key(|tried| tried.as_ref().err().map(plainness)).unwrap_or(Ok(()))
}

#[derive(Serialize)]
struct Charged {
    allowance: Option<u64>,
    outcome: Option<Ending>,
    after: Times,
}

fn charged<G: Playable>(game: &G, times: &Times, taken: Duration) -> Fallible<Charged> {
    let mut clock = times.clock()?;
    let allowance = clock.allowance(game.position()).map(microseconds);
    // Nobody's time runs in a finished game.
    let late = game.outcome().is_none().then(|| clock.charge(game.position(), taken).err());
    let outcome = late.flatten().map(|why| {
        let reason = if why == TimeUp::GameLimit { Termination::Score } else { Termination::Time };
        match why.verdict(game.positions()) {
            Verdict::Win(winner) => Ending::new(Some(G::side_name(winner)), reason.name()),
            Verdict::Draw => Ending::new(None, reason.name()),
        }
    });
    Ok(Charged { allowance, outcome, after: Times::of(&clock) })
}
