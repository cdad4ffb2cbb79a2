//! `trapline match`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use trapline_arena::{
    DEFAULT_GAMES, DEFAULT_MAX_MOVES, Entrant, Match, MatchGame, MatchResult, Totals, Watcher,
    read_openings,
};
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_records::{Format, Writer, printable};
use trapline_search::Searchable;

use crate::failure::Failure;
use crate::meter::Meter;
use crate::start;

const PLAYERS: &str = "\
A player is a kind, then settings after commas:
  easy | normal | hard    a level
  engine                  our engine, with a limit
  uci | jcei | aei        an outside engine; cmd=COMMAND comes last
  name=TEXT  time=50ms  nodes=N  depth=N  threads=N  hash=MB  tablebase=FOLDER
  timeout=10s  identity=TEXT  option.NAME=VALUE
  clock=1m+1s  clock=1s/20s/100/20s    a time control, in place of time

Examples:
  trapline match jungle hard,time=50ms normal
  trapline match jungle engine,nodes=20000 'uci,time=50ms,cmd=./rival --quiet' --file rival.jsonl";

const BAR: &str = "{bar:24} {pos}/{len}, {eta} left  {wide_msg}";

#[derive(Args)]
#[command(after_help = PLAYERS)]
pub(crate) struct Options {
    /// Which game
    #[arg(ignore_case = true, value_parser = start::game_parser())]
    game: AnyGame,
    /// The first player, whose score and Elo are reported
    #[arg(value_name = "PLAYER")]
    a: String,
    /// The second player
    #[arg(value_name = "PLAYER")]
    b: String,
    /// How many games; each opening is played twice, with the sides swapped
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES)]
    games: usize,
    /// A preset, switches, or both, such as leiden,tiger_jumps=none
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: String,
    /// Positions, one a line, or games to play on from [default: short random lines]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// What decides the random openings and the levels' chance choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop a game this many moves after its opening, both sides' together
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_MOVES)]
    max_moves: usize,
    /// How many games at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    parallel: usize,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// Add each game to this file as it ends, and resume the match that it holds
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
    /// Print one JSON object, with the totals and every game
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    match options.game {
        AnyGame::Jungle(_) => options.play::<jungle::Game>(out),
        AnyGame::Arimaa(_) => options.play::<arimaa::Game>(out),
    }
}

impl Options {
    fn play<G: Searchable>(&self, out: &mut impl Write) -> Result<(), Failure> {
        let plan = self.plan::<G>()?;
        let result = plan
            .run_with(&mut Meter::new(self.quiet, self.games as u64, BAR)?)
            .map_err(Failure::input)?;
        if self.json {
            writeln!(out, "{}", printable(&to_json(&result)?.to_string()))?;
        } else {
            writeln!(out, "{}", result.totals)?;
        }
        if result.interrupted {
            let advice = if self.file.is_some() { "; the same command resumes it" } else { "" };
            return Err(Failure::Interrupted(format!("the match was interrupted{advice}")));
        }
        Ok(())
    }

    fn plan<G: Searchable>(&self) -> Result<Match<G>, Failure> {
        let player = |text: &str| text.parse::<Entrant<G>>().map_err(Failure::input);
        let mut plan = Match::new(player(&self.a)?, player(&self.b)?)
            .with_games(self.games)
            .with_rules(self.rules.parse().map_err(|why| Failure::in_option("--rules", why))?)
            .with_seed(self.seed)
            .with_max_moves(self.max_moves)
            .with_parallel(self.parallel);
        if let Some(path) = &self.openings {
            let openings = read_openings(path).map_err(|why| Failure::in_option("--openings", why));
            plan = plan.with_openings(openings?);
        }
        if let Some(text) = &self.sprt {
            plan = plan.with_sprt(text.parse().map_err(|why| Failure::in_option("--sprt", why))?);
        }
        if let Some(path) = &self.file {
            plan = plan.with_file(path);
        }
        Ok(if self.json { plan } else { plan.without_games() })
    }
}

fn to_json(result: &MatchResult) -> io::Result<Value> {
    let game = |game: &MatchGame| {
        let mut line = Vec::new();
        Writer::new(&mut line, Format::JsonLines).write(&game.record)?;
        Ok(serde_json::from_slice(&line)?)
    };
    Ok(json!({
        "interrupted": result.interrupted,
        "score": result.totals.all.tally.score(),
        "totals": result.totals,
        "games": result.games.iter().map(game).collect::<io::Result<Vec<Value>>>()?,
    }))
}

impl Watcher for Meter {
    fn should_stop(&mut self) -> bool {
        self.is_signalled()
    }

    fn game_ended(&mut self, game: &MatchGame) {
        if let Some(fault) = &game.fault {
            let loser = if game.winner() == Some(0) { "b" } else { "a" };
            let line = format!("game {}: {loser} forfeits: {fault}", game.round);
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        }
    }

    fn progress(&mut self, ended: usize, totals: &Totals) {
        let llr = totals.sprt.map_or(String::new(), |status| format!(", LLR {:.2}", status.llr));
        let standing = format!("{}{llr}", totals.all);
        let is_first = self.bar.message().is_empty();
        self.bar.set_position(ended as u64);
        if is_first {
            // Stored games say nothing of the pace.
            self.bar.reset_eta();
        }
        self.log(&format!("{ended} games ended: {standing}"));
        self.bar.set_message(standing);
    }
}
