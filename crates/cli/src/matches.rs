//! `trapline match` and `trapline tournament`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use trapline_arena::{
    DEFAULT_GAMES, DEFAULT_MAX_MOVES, Entrant, Match, MatchGame, MatchResult, Totals, Tournament,
    TournamentResult, Watcher, read_openings,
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
  contempt=N  weights=FILE  send_moves=false
  timeout=10s  identity=TEXT  option.NAME=VALUE
  clock=1m+1s  clock=1s/20s/100/20s    a time control, in place of time

Examples:
  trapline match jungle hard,time=50ms normal
  trapline match jungle engine,nodes=20000 'uci,time=50ms,cmd=./rival --quiet' --file rival.jsonl
  trapline tournament arimaa engine,nodes=20000 engine,nodes=5000 normal --games 50";

const BAR: &str = "{bar:24} {pos}/{len}, {eta} left  {wide_msg}";

#[derive(Args)]
#[command(after_help = PLAYERS)]
pub(crate) struct MatchOptions {
    /// Which game
    #[arg(ignore_case = true, value_parser = start::game_parser())]
    game: AnyGame,
    /// The first player, whose score and Elo are reported
    #[arg(value_name = "PLAYER")]
    a: String,
    /// The second player
    #[arg(value_name = "PLAYER")]
    b: String,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args)]
#[command(after_help = PLAYERS)]
pub(crate) struct TournamentOptions {
    /// Which game
    #[arg(ignore_case = true, value_parser = start::game_parser())]
    game: AnyGame,
    /// Two or more players; the first has the Elo 0
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Only the first player meets the others [default: each meets each]
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args)]
struct Settings {
    /// How many games two players play; each opening is played twice, with the sides swapped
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
    /// Add each game to this file as it ends, and resume from the games that it holds
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
    /// Print one JSON object, with the totals and every game
    #[arg(long)]
    json: bool,
}

pub(crate) fn run_match(options: &MatchOptions, out: &mut impl Write) -> Result<(), Failure> {
    let result = match options.game {
        AnyGame::Jungle(_) => options.play::<jungle::Game>(),
        AnyGame::Arimaa(_) => options.play::<arimaa::Game>(),
    }?;
    let (settings, only) = (&options.settings, &result.matches[0]);
    if settings.json {
        writeln!(out, "{}", printable(&to_json(only)?.to_string()))?;
    } else {
        writeln!(out, "{}", only.totals)?;
    }
    settings.check_ended(&result, "match")
}

pub(crate) fn run_tournament(
    options: &TournamentOptions,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let result = match options.game {
        AnyGame::Jungle(_) => options.play::<jungle::Game>(),
        AnyGame::Arimaa(_) => options.play::<arimaa::Game>(),
    }?;
    if options.settings.json {
        let object = json!({
            "interrupted": result.interrupted,
            "ratings": result.ratings,
            "matches": result.matches.iter().map(to_json).collect::<io::Result<Vec<_>>>()?,
        });
        writeln!(out, "{}", printable(&object.to_string()))?;
    } else {
        writeln!(out, "{result}")?;
    }
    options.settings.check_ended(&result, "tournament")
}

impl MatchOptions {
    fn play<G: Searchable>(&self) -> Result<TournamentResult, Failure> {
        let mut plan = Match::new(player::<G>(&self.a)?, player(&self.b)?);
        if let Some(text) = &self.sprt {
            plan = plan.with_sprt(text.parse().map_err(|why| Failure::in_option("--sprt", why))?);
        }
        self.settings.play(plan.into(), true)
    }
}

impl TournamentOptions {
    fn play<G: Searchable>(&self) -> Result<TournamentResult, Failure> {
        let players = self.players.iter().map(|text| player::<G>(text));
        let new = if self.gauntlet { Tournament::gauntlet } else { Tournament::round_robin };
        self.settings.play(new(players.collect::<Result<Vec<_>, _>>()?), false)
    }
}

fn player<G: Searchable>(text: &str) -> Result<Entrant<G>, Failure> {
    text.parse().map_err(Failure::input)
}

impl Settings {
    fn play<G: Searchable>(
        &self,
        plan: Tournament<G>,
        is_match: bool,
    ) -> Result<TournamentResult, Failure> {
        let mut plan = plan
            .with_games(self.games)
            .with_rules(self.rules.parse().map_err(|why| Failure::in_option("--rules", why))?)
            .with_seed(self.seed)
            .with_max_moves(self.max_moves)
            .with_parallel(self.parallel);
        if let Some(path) = &self.openings {
            let openings = read_openings(path).map_err(|why| Failure::in_option("--openings", why));
            plan = plan.with_openings(openings?);
        }
        if let Some(path) = &self.file {
            plan = plan.with_file(path);
        }
        let plan = if self.json { plan } else { plan.without_games() };
        let meter = Meter::new(self.quiet, plan.total_games() as u64, BAR)?;
        plan.run_with(&mut Progress { meter, is_match }).map_err(Failure::input)
    }

    fn check_ended(&self, result: &TournamentResult, name: &str) -> Result<(), Failure> {
        if !result.interrupted {
            return Ok(());
        }
        let advice = if self.file.is_some() { "; the same command resumes it" } else { "" };
        Err(Failure::Interrupted(format!("the {name} was interrupted{advice}")))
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

struct Progress {
    meter: Meter,
    /// A tournament's news must say which match it is about.
    is_match: bool,
}

impl Progress {
    fn heading(&self, names: [&str; 2]) -> String {
        let [a, b] = names.map(printable);
        if self.is_match { String::new() } else { format!("{a} against {b}: ") }
    }
}

impl Watcher for Progress {
    fn should_stop(&mut self) -> bool {
        self.meter.is_signalled()
    }

    fn game_ended(&mut self, game: &MatchGame) {
        if let Some(fault) = &game.fault {
            let names = if self.is_match { ["a", "b"] } else { game.names() };
            let loser = printable(names[usize::from(game.winner() == Some(0))]);
            let heading = self.heading(names);
            let line = format!("{heading}game {}: {loser} forfeits: {fault}", game.round);
            let _ = self.meter.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        }
    }

    fn progress(&mut self, ended: usize, totals: &Totals) {
        let llr = totals.sprt.map_or(String::new(), |status| format!(", LLR {:.2}", status.llr));
        let heading = self.heading(totals.names());
        let (standing, meter) = (format!("{heading}{}{llr}", totals.all), &mut self.meter);
        let is_first = meter.bar.message().is_empty();
        meter.bar.set_position(ended as u64);
        if is_first {
            // Stored games say nothing of the pace.
            meter.bar.reset_eta();
        }
        meter.log(&format!("{ended} games ended: {standing}"));
        meter.bar.set_message(standing);
    }
}
