//! The trainer against the engine, on schedules of a few games.

use fastrand::Rng;
use trapline_search::jungle::Network;
use trapline_search::training::jungle::{self as network, Players};
use trapline_search::{Evaluate, Trained};

use super::model::{Model, Pass};
use super::play::Teacher;
use super::samples::{Sample, Samples};
use super::train::{Generation, train};
use super::{fit, starts};
use crate::maths::share;

#[test]
fn the_engine_computes_what_was_fitted() {
    let mut samples = Samples::default();
    let teacher = Teacher { evaluator: &network::rough_evaluation, tables: None, nodes: 100 };
    for seed in 0..20 {
        samples.append(&teacher.teach(&mut Rng::with_seed(seed)).unwrap());
    }
    let mut random = Rng::with_seed(0);
    let mut model = Model::new(&mut random);
    let before = fit::error(&model, &samples);
    fit::fit(&mut model, &samples, (40, fit::RATE), &mut random);
    assert!(fit::error(&model, &samples) < before / 3.0);

    let (network, rows) = (network::network(&model.to_weights()).unwrap(), model.rows());
    for players in [Players::Even, Players::StrongerMoves, Players::WeakerMoves].repeat(20) {
        let position = *starts::varied(&mut random).position();
        let mover = position.side_to_move() as usize;
        let inputs: Vec<_> = network::inputs(&position).map(|seen| seen[mover]).collect();
        let output = network::output(&position, players);
        let sample = Sample { inputs: &inputs, output, fading: 1.0, target: 0.0 };
        for (position, is_mirrored) in [(position, false), (position.mirrored(), true)] {
            let exact = Pass::new(&rows, sample, is_mirrored).prediction;
            let state = network.start(&position);
            let rounded = share(match players {
                Players::Even => network.score(&position, &state),
                _ => network.uneven_score(&position, &state, 0, players == Players::StrongerMoves),
            });
            assert!((exact - rounded).abs() < 0.02, "{exact} against {rounded}");
        }
    }
}

#[test]
fn a_model_keeps_the_weights_that_it_starts_from() {
    assert!(Model::from_weights(Network::shipped()).to_weights() == Network::shipped());
}

#[test]
fn a_resumed_run_on_other_threads_gives_the_same_weights() {
    let schedule = [Generation { games: 6, effort: 100, kept: 2, epochs: 2, rate: fit::RATE }; 3];
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = |generations: usize, folder: &tempfile::TempDir, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(None, &schedule[..generations], None, folder.path()))
    };
    let (weights, halfway) = (run(3, &whole, 1).unwrap(), run(2, &broken, 3).unwrap());
    assert!(run(3, &broken, 2).unwrap() == weights && halfway != weights);

    let files = broken.path().read_dir().unwrap().map(|file| file.unwrap().path());
    let games = files.filter(|path| path.extension() == Some("samples".as_ref())).min().unwrap();
    std::fs::write(&games, [9, 0, 0, 0]).unwrap();
    assert!(run(3, &broken, 1).unwrap_err().to_string().ends_with("is damaged: delete it"));
}
