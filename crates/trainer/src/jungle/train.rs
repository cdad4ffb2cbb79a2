//! The loop of self-play and fitting. Each batch of games and each fit is saved as it ends, and a
//! run in the same folder goes on from there to the same weights.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_core::jungle::{Endgames, Position};
use trapline_search::Evaluate;
use trapline_search::training::jungle as network;

use super::fit;
use super::model::Model;
use super::play::Teacher;
use super::samples::Samples;
use crate::files::write_whole;
use crate::maths::mix;

const GAMES_PER_FILE: u64 = 1000;

/// One round of self-play, and the fit that follows it.
#[derive(Clone, Copy)]
pub(crate) struct Generation {
    pub(super) games: u64,
    /// The nodes for each move.
    pub(super) effort: u64,
    /// How many of the latest generations the fit learns from.
    pub(super) kept: usize,
    pub(super) epochs: usize,
    pub(super) rate: f32,
}

/// Goes on from a file of weights or from nothing, and returns the last generation's file.
pub(crate) fn train(
    start: Option<&[u8]>,
    schedule: &[Generation],
    tables: Option<&Arc<dyn Endgames>>,
    folder: &Path,
) -> Result<Vec<u8>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut model = start.map_or_else(|| Model::new(&mut Rng::with_seed(0)), Model::from_weights);
    let mut played: Vec<Samples> = Vec::new();
    // A file's name has a digest of all that led to it, so no other run takes it as its own.
    let most_pieces = tables.map_or(0, |tables| tables.max_pieces() as u64);
    let mut digest = start.into_iter().flatten().map(|&byte| byte.into()).fold(most_pieces, mix);
    for (number, generation) in schedule.iter().enumerate() {
        let Generation { games, effort: nodes, kept, epochs, rate } = *generation;
        let started = Instant::now();
        digest = mix(digest, nodes);
        let stem = folder.join(format!("{number:02}-{:08x}", digest as u32));
        let fresh = if number == 0 && start.is_none() {
            self_play(
                &Teacher { evaluator: &network::rough_evaluation, tables, nodes },
                games,
                digest,
                &stem,
            )
        } else {
            let network = network::network(&model.to_weights())?;
            self_play(&Teacher { evaluator: &network, tables, nodes }, games, digest, &stem)
        }?;
        let (count, before, playing) = (fresh.len(), fit::error(&model, &fresh), started.elapsed());
        played.push(fresh);

        digest = [games, kept as u64, epochs as u64, rate.to_bits().into()]
            .into_iter()
            .fold(digest, mix);
        let path = folder.join(format!("{number:02}-{:08x}.factors", digest as u32));
        let factors = saved(&path, || {
            let mut window = Samples::default();
            played.iter().rev().take(kept).for_each(|samples| window.append(samples));
            fit::fit(&mut model, &window, (epochs, rate), &mut Rng::with_seed(digest));
            Ok(model
                .factors
                .as_flattened()
                .iter()
                .flat_map(|weight| weight.to_le_bytes())
                .collect())
        })?;
        let weights = model.factors.as_flattened_mut();
        ensure!(factors.len() == size_of_val(weights), "{} has the wrong size", path.display());
        for (weight, bytes) in weights.iter_mut().zip(factors.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        write_whole(&folder.join(format!("{number:02}.bin")), &model.to_weights())?;
        eprintln!(
            "generation {number}: {count} samples in {playing:.0?}, fitted in {:.0?}; \
             their error was {before:.5} and is {:.5}",
            started.elapsed() - playing,
            fit::error(&model, &played[number]),
        );
    }
    Ok(model.to_weights())
}

fn self_play<E: Evaluate<Position> + Clone>(
    teacher: &Teacher<'_, E>,
    games: u64,
    seed: u64,
    stem: &Path,
) -> Result<Samples> {
    let one_game = |game| teacher.teach(&mut Rng::with_seed(mix(seed, game)));
    let mut all = Samples::default();
    for first in (0..games).step_by(GAMES_PER_FILE as usize) {
        let end = games.min(first + GAMES_PER_FILE);
        let path = stem.with_extension(format!("{first}-{end}.samples"));
        let bytes = saved(&path, || {
            let games: Vec<_> =
                (first..end).into_par_iter().map(one_game).collect::<Result<_>>()?;
            Ok(games.iter().flat_map(Samples::to_bytes).collect())
        })?;
        let samples = Samples::from_bytes(&bytes);
        all.append(&samples.with_context(|| format!("{} is damaged: delete it", path.display()))?);
    }
    Ok(all)
}

/// The bytes of a file, which are first made and written if it does not exist.
fn saved(path: &Path, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => {
            let bytes = make()?;
            write_whole(path, &bytes).map(|()| bytes)
        }
        read => read.with_context(|| format!("cannot read {}", path.display())),
    }
}
