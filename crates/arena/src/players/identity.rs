//! What tells a player from another with the same settings: its program, its code or its weights.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fastrand::Rng;
use trapline_core::Playable;
use trapline_search::mcts::{self, Mcts, Tree};
use trapline_search::{Bot, Limits, Stopwatch};

use super::network::Network;
use crate::seed;

/// One fact about a player, which a match file keeps in a tag.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) name: String,
    pub(crate) value: String,
    /// If the value is a list of numbers, how far their root mean square may move.
    room: Option<f32>,
    /// The file that the value is a digest of, and when that was last written.
    file: Option<(PathBuf, Option<SystemTime>)>,
}

impl Mark {
    pub(super) fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), room: None, file: None }
    }

    fn of_file(name: String, path: PathBuf) -> Option<Self> {
        let written = written(&path);
        Some(Self { file: Some((path.clone(), written)), ..Self::new(name, digest(&path).ok()?) })
    }

    pub(crate) fn agrees_with(&self, stored: &str) -> bool {
        let Some(room) = self.room else { return stored == self.value };
        let [old, new] =
            [stored, &self.value].map(|text| Vec::from_iter(text.split(' ').flat_map(str::parse)));
        old.len() == new.len() && distance(&old, &new) <= room
    }

    /// The mark as it is now, if its file has been written since.
    pub(crate) fn rewritten(&self) -> Option<Self> {
        let (path, _) = self.file.as_ref().filter(|(path, when)| written(path) != *when)?;
        Self::of_file(self.name.clone(), path.clone())
            .or_else(|| Some(Self::new(&self.name, "gone")))
    }
}

fn written(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

pub(super) fn digest(path: &Path) -> io::Result<String> {
    let mut file = flate2::CrcReader::new(File::open(path)?);
    let length = io::copy(&mut file, &mut io::sink())?;
    Ok(format!("{length} bytes with CRC-32 {:08x}", file.crc().sum()))
}

/// The program, then each file that the other words name, and each program that a script among
/// those names. What is not on this machine is left out.
pub(super) fn files<'a>(program: &str, others: impl Iterator<Item = &'a String>) -> Vec<Mark> {
    let pieces = |text: &str| {
        let pieces = text.split(|letter: char| letter.is_whitespace() || "=\"';".contains(letter));
        Vec::from_iter(pieces.filter(|piece| *piece != text).map(str::to_owned))
    };
    let find = |word: String| Some(PathBuf::from(&word)).filter(|path| path.is_file());
    let named = others.flat_map(|word| std::iter::once(word.clone()).chain(pieces(word)));
    let mut paths =
        Vec::from_iter(std::iter::once(which::which(program).ok()).chain(named.map(find)));
    for script in paths.clone().into_iter().flatten() {
        let mut start = Vec::new();
        let _ = File::open(&script).and_then(|file| file.take(4096).read_to_end(&mut start));
        if start.starts_with(b"#!") || script.extension().is_some_and(|kind| kind == "sh") {
            let words = pieces(&String::from_utf8_lossy(&start)).into_iter();
            paths.extend(
                words.filter(|word| word.contains('/')).map(|word| which::which(word).ok()),
            );
        }
    }
    let name = |place| if place == 0 { "program".to_owned() } else { format!("file_{place}") };
    paths
        .into_iter()
        .enumerate()
        .filter_map(|(place, path)| Mark::of_file(name(place), path?))
        .collect()
}

/// Twelve games of up to 55 random actions, the same in every process.
fn fixed_games<G: Playable>(rules: G::Rules) -> impl Iterator<Item = G> {
    (0..12).map(move |number| {
        let (mut game, mut random) = (G::with_rules(rules), Rng::with_seed(number));
        for _ in 0..5 * number {
            let (mut actions, mut next) = (Vec::new(), game.clone());
            game.for_each_action(|action| actions.push(action));
            actions.sort_unstable();
            let action = actions[random.u32(..actions.len() as u32) as usize];
            if next.apply(action).is_ok() && next.verdict().is_none() {
                game = next;
            }
        }
        game
    })
}

/// What a bot finds in small searches, unless it has chance of its own.
pub(super) fn searches<G: Playable>(
    bot: &mut dyn Bot<G>,
    rules: G::Rules,
    limits: &Limits,
) -> Option<Mark> {
    let games = Vec::from_iter(fixed_games::<G>(rules).map(|mut game| {
        game.is_mid_move().then(|| game.pop());
        game
    }));
    let mut ask = || {
        let answers = games[9..].iter().map(|game| {
            bot.new_game(game, limits, &mut Stopwatch::start()).ok()?;
            let found = bot.think(game, limits, &mut Stopwatch::start()).ok()?;
            (found.nodes > 0).then(|| format!("{} {} {}", found.best, found.score, found.nodes))
        });
        answers.collect::<Option<String>>()
    };
    let answers = ask().filter(|first| ask().as_ref() == Some(first))?;
    Some(Mark::new("searches", format!("{:08x}", crc32fast::hash(answers.as_bytes()))))
}

/// For each fixed game, the network's value and one number that sums up its policy.
pub(super) fn network<G: Playable>(
    network: &Network<G>,
    rules: G::Rules,
) -> Result<Mark, mcts::Error> {
    let ask = |_| {
        let mut numbers = Vec::new();
        for game in fixed_games::<G>(rules) {
            // The first round judges the root alone.
            let one_round =
                |round| if round == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            let mut trees = [Tree::new(game, 0)];
            match Mcts::new().search_with(&mut trees, &mut network.clone(), one_round) {
                Ok(()) | Err(mcts::Error::Stopped) => {}
                Err(why) => return Err(network.take_error().map_or(why, mcts::Error::Predict)),
            }
            let count = trees[0].policy().count() as f32;
            let sign = |action: usize| {
                if seed::derive(0, action as u64).is_multiple_of(2) { 1.0 } else { -1.0 }
            };
            let leanings =
                trees[0].policy().map(|(action, share)| sign(action) * (share - 1.0 / count));
            numbers.extend([trees[0].value(), leanings.sum::<f32>() * count.sqrt()]);
        }
        Ok(numbers)
    };
    let tries = (0..4).map(ask).collect::<Result<Vec<_>, _>>()?;
    let mean_at =
        |place: usize| tries.iter().map(|one| one[place]).sum::<f32>() / tries.len() as f32;
    let mean = Vec::from_iter((0..tries[0].len()).map(mean_at));
    // There is room for half precision, and for chance of its own, such as a random mirror image.
    let spread = tries.iter().map(|one| distance(one, &mean)).fold(0.0, f32::max);
    let room = 0.001 + 0.01 * distance(&mean, &vec![0.0; mean.len()]) + 2.0 * spread;
    let text = Vec::from_iter(mean.iter().map(|number| format!("{number:.4}"))).join(" ");
    Ok(Mark { room: Some(room), ..Mark::new("network", text) })
}

/// The root mean square of the differences.
fn distance(one: &[f32], other: &[f32]) -> f32 {
    let squares = one.iter().zip(other).map(|(one, other)| (one - other).powi(2));
    (squares.sum::<f32>() / one.len() as f32).sqrt()
}
