//! What a release stored opens, and goes on.

use std::fs;

use trapline_arena::learning::{Starts, VecEnv};
use trapline_arena::{Match, MatchResult};
use trapline_core::{arimaa, jungle};
use trapline_records::Reader;
use trapline_search::{Level, Searchable};

use crate::support::{RED_WINS, from_fen, opening_of, player, quick, until};

/// Plays up to round 4 from a copy of the sample, and checks that only the missing rounds are played.
fn resume<G: Searchable>(plan: Match<G>, sample: &str) -> MatchResult {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, sample).unwrap();
    let mut watcher = until(|_| false);
    let result = plan.with_games(4).with_file(file.path()).run_with(&mut watcher).unwrap();
    assert_eq!(watcher.rounds, Vec::from_iter(sample.lines().count() + 1..=4));
    for (game, record) in result.games.iter().zip(Reader::new(sample.as_bytes())) {
        assert_eq!(game.record, record.unwrap());
    }
    result
}

#[test]
fn match_files_of_version_1_resume() {
    let plan = quick().with_openings([from_fen(RED_WINS)]);
    let result = resume(plan, include_str!("../samples/jungle-match-v1.jsonl"));
    let first = &result.games[0];
    assert_eq!((first.winner(), first.efforts[0].moves), (Some(0), 2));
    assert_eq!(opening_of(first), RED_WINS.parse().unwrap());

    let plan = Match::<arimaa::Game>::new(Level::Easy, Level::Easy).with_max_moves(2).with_seed(5);
    let result = resume(plan, include_str!("../samples/arimaa-match-v1.jsonl"));
    assert_eq!(result.totals.all.tally.stopped, 4);
}

#[test]
fn a_batch_of_version_1_goes_on() {
    let mut env = VecEnv::new(Starts::new([jungle::Game::new()], None).unwrap(), 1, 0).unwrap();
    let state = serde_json::from_str(include_str!("../samples/env-state-v1.json")).unwrap();
    env.set_state(state).unwrap();
    let (state, first) = (env.state(), &env.state().games[0]);
    assert_eq!((state.seed, state.samples, first.moves, first.episode), (7, 3, 1, 2));
    assert_eq!(first.game.moves(), ["g3g4".parse().unwrap()]);
}

#[test]
fn a_plain_file_of_version_1_resumes_under_a_packed_name() {
    let file = tempfile::Builder::new().suffix(".jsonl.gz").tempfile().unwrap();
    fs::write(&file, include_str!("../samples/jungle-match-v1.jsonl")).unwrap();
    let plan = quick().with_openings([from_fen(RED_WINS)]).with_file(file.path());
    assert_eq!([2, 4], [(); 2].map(|()| plan.run().unwrap().totals.resumed));
}

#[test]
fn a_packed_match_file_with_identities_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_bytes!("../samples/jungle-match-v2.jsonl.gz")).unwrap();
    let [a, b] = ["normal,identity=v1", "easy,identity=v1"].map(player);
    let plan = Match::new(a, b).with_openings([from_fen(RED_WINS)]).with_max_moves(20);
    assert_eq!(plan.with_games(4).with_file(file.path()).run().unwrap().totals.resumed, 3);
    assert_eq!(Reader::open(file.path()).unwrap().map(Result::unwrap).count(), 4);
}
