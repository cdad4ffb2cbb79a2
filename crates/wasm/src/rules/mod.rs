//! The module of the rules.

mod arimaa;
mod builder;
mod change;
mod jungle;
mod question;
mod switches;
mod view;

use std::cell::RefCell;

use serde::Deserialize;
use trapline_core::jungle::Move;
use trapline_core::{AnyGame, Clock, Language, ParseError, with_game};
use trapline_search::{expected_result, from_centirabbits};

use self::builder::Edit;
use self::change::Change;
use self::question::Question;
use crate::channel::{Json, json, serve};
use crate::failure::Fallible;
use crate::line::{Held, Line};
use crate::times::Times;

thread_local! {
    /// The games that are in use. `js/src/slot.ts` decides which has each place.
    static SLOTS: RefCell<Vec<Option<Held>>> = const { RefCell::new(Vec::new()) };
    static LISTED: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) };
}

/// A first `usize` is a slot, and a first `String` is usually the name of a game.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Open(usize, Line),
    Ask(usize, Question),
    Change(usize, Change),
    Layout(String),
    Edit(String, Option<String>, Edit),
    Rules(String, String, Vec<(String, String)>),
    Rank(String, String, String),
    CanTake(String, String, String, String),
    Clock(String),
    ExpectedResult(String, i32),
    Language(String),
    Translate(String, String),
}

/// Answers the [`Request`] in the buffer, and gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn answer(request_length: usize) -> usize {
    serve(request_length, |request, _| respond(request))
}

fn respond(request: Request) -> Fallible<Json> {
    match request {
        Request::Open(slot, line) => {
            let held = line.replay()?;
            let line = held.line();
            SLOTS.with_borrow_mut(|slots| {
                slots.resize_with(slots.len().max(slot + 1), || None);
                slots[slot] = Some(held);
            });
            json(line)
        }
        Request::Ask(slot, question) => with_slot(slot, |held| question.answer(held)),
        Request::Change(slot, change) => with_slot(slot, |held| change.make(held)),
        Request::Layout(game) => json(match AnyGame::named(&game)? {
            AnyGame::Arimaa(_) => arimaa::layout(),
            AnyGame::Jungle(_) => jungle::layout(),
        }),
        Request::Edit(game, text, edit) => edit.apply(&AnyGame::named(&game)?, text.as_deref()),
        Request::Rules(game, base, changes) => {
            switches::changed(&AnyGame::named(&game)?, &base, &changes)
        }
        Request::Rank(game, rules, role) => json(with_game!(AnyGame::named(&game)?, |game| {
            switches::rules_of(&game, &rules)?.rank(role.parse()?)
        })),
        Request::CanTake(game, rules, attacker, victim) => {
            json(with_game!(AnyGame::named(&game)?, |game| {
                switches::rules_of(&game, &rules)?.can_take(attacker.parse()?, victim.parse()?)
            }))
        }
        Request::Clock(control) => json(Times::of(&Clock::new(control.parse()?))),
        Request::ExpectedResult(game, score) => {
            let is_arimaa = matches!(AnyGame::named(&game)?, AnyGame::Arimaa(_));
            let share = expected_result(if is_arimaa { from_centirabbits(score) } else { score });
            // In billionths, since the code that writes a float is large.
            json((share * 1e9).round() as u32)
        }
        Request::Language(tag) => json(tag.parse().ok().map(Language::tag)),
        Request::Translate(name, language) => {
            let word = language.parse::<Language>()?.translate(&name);
            json(word.ok_or_else(|| ParseError::new("a side or an animal", &name))?)
        }
    }
}

fn with_slot<T>(slot: usize, work: impl FnOnce(&mut Held) -> T) -> T {
    SLOTS.with_borrow_mut(|slots| work(slots[slot].as_mut().expect("the slot was opened")))
}

// These three are what a loop over Jungle's moves calls, so they do without JSON.

#[unsafe(no_mangle)]
extern "C" fn is_over(slot: usize) -> bool {
    with_slot(slot, |held| held.game.outcome().is_some())
}

/// The address of the number of legal moves, which is followed by each one [packed](Move::pack).
#[unsafe(no_mangle)]
extern "C" fn jungle_moves(slot: usize) -> *const u16 {
    LISTED.with_borrow_mut(|listed| {
        listed.clear();
        with_slot(slot, |held| {
            if let AnyGame::Jungle(game) = &held.game {
                listed.push(game.legal_moves().len() as u16);
                listed.extend(game.legal_moves().iter().map(Move::pack));
            }
        });
        listed.as_ptr()
    })
}

/// Plays a packed move if it is legal, and says whether it was.
#[unsafe(no_mangle)]
extern "C" fn jungle_push(slot: usize, packed: u16) -> bool {
    with_slot(slot, |held| match (&mut held.game, Move::unpack(packed)) {
        (AnyGame::Jungle(game), Some(chosen)) => game.push(chosen).is_ok(),
        _ => false,
    })
}
