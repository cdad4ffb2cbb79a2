//! House rules, switch by switch.

use trapline_core::{AnyGame, ParseError, Playable, jungle};

use crate::channel::Json;
use crate::failure::Fallible;

/// Reads rules of the same game as this one.
pub(super) fn rules_of<G: Playable>(_game: &G, text: &str) -> Result<G::Rules, ParseError> {
    text.parse()
}

/// The text of the rules after some changes, and the value of each switch.
pub(super) fn changed(game: &AnyGame, base: &str, changes: &[(String, String)]) -> Fallible<Json> {
    macro_rules! rules {
        ($game:expr) => {
            (changes.iter())
                .try_fold(rules_of($game, base)?, |it, (name, value)| it.with_switch(name, value))?
        };
    }
    // No name or value needs an escape.
    let (text, switches) = match game {
        AnyGame::Arimaa(game) => {
            let rules = rules!(game);
            (rules.to_string(), format!("\"handicap\":{}", rules.handicap()))
        }
        AnyGame::Jungle(game) => {
            let rules = rules!(game);
            (rules.to_string(), jungle_switches(rules))
        }
    };
    Ok(Json(format!("[\"{text}\",{{{switches}}}]")))
}

fn jungle_switches(rules: jungle::Rules) -> String {
    macro_rules! fields {
        ($form:literal: $($name:ident),+) => {
            [$(format!(concat!("\"", stringify!($name), "\":", $form), rules.$name())),+].join(",")
        };
    }
    let flags = fields!("{}": elephant_takes_rat, dog_over_wolf, rats_fight_in_water,
        rats_fight_across_bank, water_rat_takes_elephant, own_rat_blocks_jump, own_traps_weaken,
        trapped_pieces_attack, equals_both_die, repetition_draw);
    let choices = fields!("\"{}\"": lion_jumps, tiger_jumps, leopard_jumps, chase);
    let limit = rules.no_capture_limit().map_or("null".into(), |plies| plies.to_string());
    format!("{flags},{choices},\"no_capture_limit\":{limit}")
}
