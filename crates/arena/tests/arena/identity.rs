//! A match file resumes with the players that it began with, and no others.

use std::fs;

use trapline_arena::{Entrant, Error, Fault, Match};
use trapline_core::jungle::{Game, Position};
use trapline_search::mcts::{Batch, Mcts};
use trapline_search::{BUILD, Engine};

use crate::support::player;

/// A match file, and players for it.
pub(crate) struct Stored(pub(crate) tempfile::NamedTempFile);

impl Stored {
    pub(crate) fn of(first: Entrant<Game>) -> Self {
        let stored = Self(tempfile::NamedTempFile::new().unwrap());
        assert_eq!(stored.plan(first).run().unwrap().totals.resumed, 0);
        stored
    }

    pub(crate) fn plan(&self, entrant: Entrant<Game>) -> Match<Game> {
        let plan = Match::new(entrant, player("easy")).with_openings([Game::new()]);
        plan.with_games(2).with_max_moves(2).with_file(self.0.path())
    }

    /// The tag by which the player is refused, if it is.
    pub(crate) fn refusal(&self, entrant: Entrant<Game>) -> Option<String> {
        match self.plan(entrant).run() {
            Ok(result) => assert_eq!(result.totals.resumed, 2),
            Err(Error::OtherPlayer { tag, .. }) => return Some(tag),
            Err(why) => panic!("{why}"),
        }
        None
    }
}

#[test]
fn our_engine_is_known_by_its_build() {
    let stored = Stored::of(player("normal"));
    assert_eq!(stored.refusal(player("normal")), None);
    let text = fs::read_to_string(&stored.0).unwrap();
    fs::write(&stored.0, text.replacen(BUILD, "another", 1)).unwrap();
    assert_eq!(stored.refusal(player("normal")).unwrap(), "match_a_build");
    assert_eq!(stored.refusal(player("normal,identity=same")), None);
}

#[test]
fn a_given_identity_must_be_given_again() {
    let stored = Stored::of(player("normal,identity=v1"));
    assert_eq!(stored.refusal(player("normal,identity=v1")), None);
    for other in ["normal,identity=v2", "normal"] {
        assert_eq!(stored.refusal(player(other)).unwrap(), "match_a_identity");
    }
}

#[test]
fn a_bot_is_known_by_its_closure_and_what_it_finds() {
    let resigning = || Entrant::bot("mine", |_| |_: &Game| Err(Fault::Resignation));
    let stored = Stored::of(resigning());
    assert_eq!(stored.refusal(resigning()), None);
    let other = Entrant::bot("mine", |_| |_: &Game| Ok("g3g4".parse()?));
    assert_eq!(stored.refusal(other).unwrap(), "match_a_closure");

    let weighted = |weight: i32| {
        let evaluate = move |position: &Position| weight * position.legal_moves().len() as i32;
        let make = move |_| Engine::with_hash_mb(1).unwrap().with_evaluator(evaluate);
        Entrant::bot("mine", make).with_nodes(100)
    };
    let stored = Stored::of(weighted(1));
    assert_eq!(stored.refusal(weighted(1)), None);
    assert_eq!(stored.refusal(weighted(2)).unwrap(), "match_a_searches");
}

#[test]
fn a_network_is_known_by_its_answers_with_room_for_rounding_and_chance() {
    let network = |value: f32, slope: f32, chance: f32| {
        let mut random = fastrand::Rng::with_seed(value.to_bits().into());
        let predict = move |mut batch: Batch<'_, Game>| {
            let actions = 0..<Game as trapline_core::Play>::ACTIONS;
            let logits = Vec::from_iter(actions.map(|action| slope * (action % 7) as f32));
            for row in 0..batch.games.len() {
                batch.values[row] = value + chance * random.f32();
                batch.set_logits(row, &logits)?;
            }
            Ok(())
        };
        Entrant::mcts("net", Mcts::new().with_simulations(2), predict)
    };
    let stored = Stored::of(network(0.3, 0.2, 0.0));
    assert_eq!(stored.refusal(network(0.3002, 0.2001, 0.0)), None);
    for other in [network(0.32, 0.2, 0.0), network(0.3, 0.22, 0.0)] {
        assert_eq!(stored.refusal(other).unwrap(), "match_a_network");
    }
    let stored = Stored::of(network(0.3, 0.2, 0.2));
    assert_eq!(stored.refusal(network(0.30001, 0.2, 0.2)), None);
    assert!(stored.refusal(network(-0.3, 0.2, 0.2)).is_some());
}
