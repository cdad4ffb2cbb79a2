//! The trainer against the engine, on schedules of a few games.

use fastrand::Rng;
use trapline_core::{arimaa, jungle};
use trapline_search::Evaluate;
use trapline_search::training;

use crate::labels::share;
use crate::model::{Model, Pass};
use crate::samples::{Sample, Samples};
use crate::subject::{Generation, Subject};
use crate::{fit, train};

fn lessons<G: Subject>(games: u64, effort: u64) -> Samples {
    let mut all = Samples::default();
    for seed in 0..games {
        all.append(&G::teach(&G::first_evaluation, effort, &mut Rng::with_seed(seed)).unwrap());
    }
    all
}

/// Fits a model, and compares its view of some positions and their mirror images with the engine's.
fn assert_the_engine_agrees<G: Subject>(
    samples: &Samples,
    view: impl Fn(&G) -> (Vec<u16>, usize, [G::Position; 2]),
) {
    let mut random = Rng::with_seed(0);
    let mut model = Model::new(G::shape(), &mut random);
    let before = fit::error(&model, samples);
    fit::fit(&mut model, samples, 40, &mut random);
    assert!(fit::error(&model, samples) < before / 3.0);

    let (network, rows) = (G::network(&model.to_weights()), model.rows());
    for _ in 0..50 {
        let (inputs, output, positions) = view(&G::opening(&mut random));
        let sample = Sample { inputs: &inputs, output, fading: 1.0, target: 0.0 };
        for (position, is_mirrored) in positions.iter().zip([false, true]) {
            let exact = Pass::new(&model.shape, &rows, sample, is_mirrored).prediction;
            let rounded = share(network.score(position, &network.start(position)));
            assert!((exact - rounded).abs() < 0.02, "{exact} against {rounded}");
        }
    }
}

#[test]
fn jungles_engine_computes_what_was_fitted() {
    assert_the_engine_agrees(&lessons::<jungle::Game>(20, 100), |game: &jungle::Game| {
        let (position, mover) = (game.position(), game.side_to_move() as usize);
        let inputs = training::jungle::inputs(position).map(|seen| seen[mover]).collect();
        (inputs, training::jungle::output(position), [*position, position.mirrored()])
    });
}

#[test]
fn arimaas_engine_computes_what_was_fitted() {
    assert_the_engine_agrees(&lessons::<arimaa::Game>(10, 1), |game: &arimaa::Game| {
        let (position, mover) = (game.position(), game.side_to_move() as usize);
        let inputs = training::arimaa::inputs(position).iter().map(|seen| seen[mover]).collect();
        (inputs, training::arimaa::output(position), [*position, position.mirrored()])
    });
}

#[test]
fn a_resumed_run_on_other_threads_gives_the_same_weights() {
    let schedule = [Generation { games: 6, effort: 100, kept: 2, epochs: 2 }; 3];
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = |generations: usize, folder: &tempfile::TempDir, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train::train::<jungle::Game>(&schedule[..generations], folder.path()))
    };
    let (weights, halfway) = (run(3, &whole, 1).unwrap(), run(2, &broken, 3).unwrap());
    assert!(run(3, &broken, 2).unwrap() == weights && halfway != weights);

    let files = broken.path().read_dir().unwrap().map(|file| file.unwrap().path());
    let games = files.filter(|path| path.extension() == Some("samples".as_ref())).min().unwrap();
    std::fs::write(&games, [9, 0, 0, 0]).unwrap();
    assert!(run(3, &broken, 1).unwrap_err().to_string().ends_with("is damaged: delete it"));
}
