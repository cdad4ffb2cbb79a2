//! `trapline play`.

mod arimaa;
mod board;
mod console;
mod jungle;
mod saved;
mod scoresheet;
mod session;
mod timer;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use self::board::Screen;
use clap::{Args, value_parser};
use trapline_core::{AnyGame, Language, Player, TimeControl};
use trapline_search::{Engine, Level, Searchable};

use self::console::Console;
use self::scoresheet::{Computer, Scoresheet};
use self::session::{Enter, Session};
use self::timer::Timer;
use crate::failure::Failure;
use crate::games::Reading;
use crate::start;
use crate::weights::Weights;

#[derive(Args)]
#[command(after_help = "Type help during the game for its commands. The board is in colour on a \
                        terminal, unless NO_COLOR is set.")]
pub(crate) struct Options {
    /// Which game
    #[arg(value_name = "GAME", ignore_case = true, value_parser = start::game_parser())]
    kind: AnyGame,
    /// How well the computer plays: easy, normal or hard [default: normal]
    #[arg(long)]
    level: Option<Level>,
    /// Your side: red or blue, gold or silver [default: the side to move]
    #[arg(long)]
    side: Option<String>,
    /// Play both sides, with no computer
    #[arg(long, conflicts_with_all = ["level", "side"])]
    two_players: bool,
    /// A time control, such as 5m+3s or 30s/2m [default: none, or that of the saved game]
    #[arg(long, value_name = "CONTROL")]
    clock: Option<TimeControl>,
    /// Start from a Jungle FEN, or from an Arimaa position on one line or as a diagram
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// Go on with a saved game, or with any record
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    resume: Option<PathBuf>,
    /// Which game of that file, counted from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "resume")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// A folder of Jungle endgame tables, for the level hard and for hints
    #[arg(long, value_name = "FOLDER")]
    tablebase: Option<PathBuf>,
    #[command(flatten)]
    weights: Weights,
    /// Name the pieces, and tell each move in words, in en, zh-Hans or zh-Hant
    #[arg(long, value_name = "TAG")]
    language: Option<Language>,
    /// What decides the computer's chance choices [default: new each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    match options.kind {
        AnyGame::Jungle(_) => options.play(jungle::screen, jungle::enter, out),
        AnyGame::Arimaa(_) => options.play(arimaa::screen, arimaa::enter, out),
    }
}

impl Options {
    fn play<G: Searchable>(
        &self,
        screen: fn(&G) -> Screen,
        enter: Enter<G>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let mut engine = Engine::new().with_evaluator(self.weights.network::<G>()?);
        start::use_tablebase(&mut engine, self.tablebase.as_deref())?;
        let mut sheet = match &self.resume {
            Some(path) => {
                Scoresheet::load(path, self.game.unwrap_or(1), &self.reading, self.clock)?
            }
            None => {
                let game = start::game(self.position.as_deref(), &self.reading)?;
                let timer = self.clock.map(|control| Timer::new(control, &game));
                Scoresheet { timer, ..Scoresheet::new(game) }
            }
        };
        sheet.computer = self.computer(&sheet)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Session::new(sheet, engine, seed, screen, enter, Console::new(out, self.language)?).run()
    }

    /// The sheet's computer, as far as the options leave it.
    fn computer<G: Searchable>(&self, sheet: &Scoresheet<G>) -> Result<Option<Computer>, Failure> {
        let human = self.side.as_deref().map(|name| {
            saved::player_named::<G>(name).ok_or_else(|| {
                let [first, second] = [Player::First, Player::Second].map(G::side_name);
                Failure::in_option(
                    "--side",
                    format_args!("expected {first} or {second}, found {name:?}"),
                )
            })
        });
        let human = human.transpose()?;
        if self.two_players || (sheet.computer.is_none() && self.level.is_none() && human.is_none())
        {
            return Ok(None);
        }
        let usual = sheet.computer.unwrap_or_else(|| Computer::against(&sheet.game));
        Ok(Some(Computer {
            player: human.map_or(usual.player, Player::opponent),
            level: self.level.unwrap_or(usual.level),
        }))
    }
}
