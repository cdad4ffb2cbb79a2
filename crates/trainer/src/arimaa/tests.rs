//! The trainer against the engine, on a few games.

use std::path::Path;

use fastrand::Rng;
use trapline_core::arimaa::Game;
use trapline_search::arimaa::Network;
use trapline_search::training::arimaa::{WIDTH, network, with_beam};
use trapline_search::{Evaluate, Trained};

use super::archive::Archive;
use super::model::Batch;
use super::play::{self, Ply};
use super::policy::Policy;
use super::student::Student;
use super::{Generation, Training, fit};
use crate::maths::share;

fn games(count: u64) -> Vec<Vec<Ply>> {
    let one = |seed| {
        with_beam(&Network::default(), |beam| play::game(beam, 2, &mut Rng::with_seed(seed)))
    };
    (0..count).map(one).collect()
}

#[test]
fn a_fit_learns_and_the_engine_computes_what_was_fitted() {
    let games = games(12);
    let error = |student: &Student| {
        let (network, mut batch) = (network(&student.to_weights()).unwrap(), Batch::new());
        let of_ply = |&Ply { position, share: searched, is_cut, .. }: &Ply| {
            let exact = batch.forward(&student.evaluation, &position).prediction;
            for position in [position, position.mirrored(), position.flipped().unwrap()] {
                let rounded = share(network.score(&position, &network.start(&position)));
                assert!((exact - rounded).abs() < 0.02, "{exact} against {rounded}");
            }
            if is_cut { (exact - searched).powi(2) } else { 0.0 }
        };
        games.iter().flatten().filter(|ply| ply.is_calm).map(of_ply).sum::<f32>()
    };
    for is_linear in [false, true] {
        let untrained = Student::new(is_linear, 0);
        let evaluation = fit::tune(untrained.evaluation.clone(), &games, 600, 1.0);
        assert_eq!(evaluation.0.iter().all(|row| row[1..] == [0.0; WIDTH - 1]), is_linear);
        assert!(error(&Student { evaluation, ..untrained.clone() }) < error(&untrained) / 3.0);
    }
}

#[test]
fn a_beam_finds_the_turns_that_its_policy_has_learned() {
    let (games, untrained) = (games(12), Student::new(false, 0));
    let found = |policy: &Policy| {
        let student =
            Student { policy: policy.clone(), ..Student::from_weights(Network::shipped()) };
        with_beam(&network(&student.to_weights()).unwrap(), |beam| {
            let finds = |ply: &&Ply| {
                let after = |turn| ply.position.play_unchecked(turn);
                let turns = beam(&Game::from_position(ply.position), 2, 1);
                ply.best.map(after) == turns.first().map(|&(turn, _)| after(turn))
            };
            games
                .iter()
                .flatten()
                .filter(|ply| ply.is_calm && ply.best.is_some())
                .filter(finds)
                .count()
        })
    };
    let mut policy = untrained.policy.clone();
    policy.tune(&games, 8_000, 0.3);
    assert!(policy.loss(&games) < untrained.policy.loss(&games) / 4.0);
    assert!(found(&policy) > 20 + 3 * found(&untrained.policy));
}

#[test]
fn games_are_read_as_they_were_saved_or_called_damaged() {
    let (folder, games) = (tempfile::tempdir().unwrap(), games(2));
    Archive::open(folder.path()).unwrap().add(games.clone()).unwrap();
    assert_eq!(Archive::open(folder.path()).unwrap().kept, games);

    let path = folder.path().join("00000.games");
    let bytes = std::fs::read(&path).unwrap();
    let overwritten = [&bytes[..8], &[0xff; 4], &bytes[12..]].concat();
    for damaged in [&bytes[..bytes.len() - 2], &overwritten, &[]] {
        std::fs::write(&path, damaged).unwrap();
        let why = Archive::open(folder.path()).err().unwrap().to_string();
        assert!(why.ends_with("00000.games is damaged: delete it"), "{why}");
    }
}

#[test]
fn a_resumed_run_on_other_threads_gives_the_same_weights() {
    let player = Path::new(env!("CARGO_MANIFEST_DIR")).join("../search/weights/arimaa.bin");
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = |games, folder: &tempfile::TempDir, threads| {
        let (folder, weights) = (folder.path().into(), folder.path().join("weights"));
        let player = Some(player.clone());
        let training =
            Training { folder, weights, games, player, width: 1, epochs: 2, linear: false };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| training.run()).unwrap();
        std::fs::read(&training.weights).unwrap()
    };
    let (weights, halfway) = (run(6, &whole, 1), run(3, &broken, 3));
    assert!(run(6, &broken, 2) == weights && halfway != weights);
}

#[test]
fn weights_of_another_size_are_refused() {
    let weights = Network::shipped();
    for size in [0, weights.len() - 2, weights.len() + 2] {
        let of_jungle = (crate::jungle::RECIPE.network)(&vec![0; size]).unwrap_err();
        for why in [network(&vec![0; size]).unwrap_err(), of_jungle] {
            assert!(
                why.to_string().starts_with(&format!("the weights have {size} bytes")),
                "{why}"
            );
        }
    }
}

#[test]
fn a_generation_replaces_the_weights_only_with_a_winner() {
    assert!(Student::from_weights(Network::shipped()).to_weights() == Network::shipped());

    let folder = tempfile::tempdir().unwrap();
    let (folder, weights) = (folder.path().to_owned(), folder.path().join("weights"));
    let generation = Generation {
        folder,
        weights,
        games: 40,
        width: 1,
        epochs: 8,
        rate: 1.0,
        pairs: 8,
        nodes: 100,
    };
    let mut before = Student::new(false, 0).to_weights();
    std::fs::write(&generation.weights, &before).unwrap();
    for total in [40, 80] {
        generation.run().unwrap();
        let log = std::fs::read_to_string(generation.folder.join("generations.txt")).unwrap();
        let after = std::fs::read(&generation.weights).unwrap();
        let verdict = if after == before { "dropped" } else { "kept" };
        assert!(log.lines().last().unwrap().starts_with(&format!("{total} {verdict}: ")), "{log}");
        assert!(log.contains("Elo"), "a model that knows nothing must learn something: {log}");
        before = after;
    }
    assert_eq!(Archive::open(&generation.folder).unwrap().games, 80);
}
