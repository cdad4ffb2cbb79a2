//! An Arimaa bot of your own as an AEI engine. It tries random turns until its time is up, and plays
//! the one that leaves it the most pieces ahead. For `roundrobin`, build it with
//! `cargo build --release --example serve`, and give `cmdline = target/release/examples/serve`.

use std::io;
use std::time::Duration;

use trapline::Playable;
use trapline::arena::Server;
use trapline::arimaa::{Game, Move};
use trapline::search::{Bot, Fault, Limits, Monitor, Report};

/// For a controller that sets no time.
const USUAL_TIME: Duration = Duration::from_secs(1);

struct Sampler;

impl Bot<Game> for Sampler {
    fn choose(&mut self, game: &Game) -> Result<Move, Fault> {
        game.random_move(|count| fastrand::usize(..count)).ok_or(Fault::Resignation)
    }

    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor<Move>,
    ) -> Result<Report<Move>, Fault> {
        let time = limits.time_to_think().unwrap_or(USUAL_TIME);
        let mut best = self.choose(game)?;
        while monitor.elapsed() < time && !monitor.should_stop() {
            let other = self.choose(game)?;
            if worth(game, other)? > worth(game, best)? {
                best = other;
            }
        }
        Ok(Report::of_move(best))
    }
}

/// Whether the turn wins, and then the mover's lead in pieces.
fn worth(game: &Game, turn: Move) -> Result<(bool, i32), Fault> {
    let (mover, after) = (game.side_to_move(), game.position().play(turn)?);
    let pieces = |side| after.board().by_side(side).len() as i32;
    let wins = after.outcome().is_some_and(|end| end.winner == Some(mover));
    Ok((wins, pieces(mover) - pieces(mover.opponent())))
}

fn main() -> io::Result<()> {
    Server::new("sampler", Sampler).aei(io::stdin(), io::stdout())
}

#[test]
fn the_bot_is_stopped_by_its_clock_or_by_the_controller() {
    for (seconds, end) in [("0.1", ""), ("86400", "stop\n")] {
        let commands = format!("setoption name tcmove value {seconds}\nnewgame\ngo\n{end}");
        let mut replies = Vec::new();
        Server::new("sampler", Sampler).aei(commands.as_bytes(), &mut replies).unwrap();
        let replies = String::from_utf8(replies).unwrap();
        Game::new().push_text(replies.trim().strip_prefix("bestmove ").unwrap()).unwrap();
    }
}
