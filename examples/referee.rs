//! Referees a game of Arimaa between strangers, who send one move to a line. The game is stored
//! after each move, and the next run goes on from there:
//! `echo "Ee2n Ee3n" | cargo run --example referee -- game.json`.

use std::error::Error;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::Path;
use std::{env, fs};

use trapline::arimaa::{self, Game, Position};

/// Longer than any move, so that a line without end cannot fill the memory.
const LONGEST_LINE: u64 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name the file that keeps the game")?;
    referee(path.as_ref(), io::stdin().lock(), io::stdout())
}

fn referee(
    path: &Path,
    mut input: impl BufRead,
    mut out: impl Write,
) -> Result<(), Box<dyn Error>> {
    // Reading plays every move again, so a file that was tampered with is an error.
    let mut game: Game = match fs::read(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => Game::from_position(Position::opening()),
        stored => serde_json::from_slice(&stored?)?,
    };
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LONGEST_LINE {
            return Err("a line is too long to be a move".into());
        }
        match play(&mut game, &String::from_utf8_lossy(&line)) {
            Ok(()) => store(&game, path).and_then(|()| writeln!(out, "accepted"))?,
            Err(why) => writeln!(out, "refused: {why}")?,
        }
        line.clear();
    }
    Ok(writeln!(out, "{game}")?)
}

/// A move that is refused changes nothing.
fn play(game: &mut Game, text: &str) -> Result<(), arimaa::Error> {
    Ok(game.push(text.parse()?)?)
}

/// A crash leaves the old file or the new one.
fn store(game: &Game, path: &Path) -> io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, serde_json::to_vec(game)?)?;
    fs::rename(draft, path)
}

#[test]
fn bad_moves_are_refused_and_the_game_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut out) = (folder.path().join("game.json"), Vec::new());
    referee(&path, &b"Ee2n\n\xff\n"[..], io::sink()).unwrap();
    referee(&path, &b"Ee3n\ned7s\n"[..], &mut out).unwrap();
    let answers = String::from_utf8(out).unwrap();
    assert!(
        answers.starts_with("refused: step 1") && answers.contains("\naccepted\n3g"),
        "{answers}"
    );
    assert!(referee(&path, io::BufReader::new(io::repeat(b'E')), io::sink()).is_err());
}
