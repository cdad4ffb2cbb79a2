//! The dialogue of a game: moves, the computer's replies, and commands.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use trapline_core::{Playable, Player, plain_char};
use trapline_records::{Format, GameResult, Record, Termination};
use trapline_search::{Engine, Limits, Report, Searchable, TimeLeft};

use super::board::Screen;
use super::console::{Answer, Console};
use super::scoresheet::{Computer, Scoresheet, drop_move_in_progress};
use super::timer;
use crate::analyse::worth;
use crate::failure::{self, Failure};

const COMMANDS: &str = "\
a2           show where the piece on a2 may go
moves        list what may be played next
hint         suggest a move
auto         let the computer make this move for you
undo         take back your last move, or your last step or placement
redo         put back what undo took
history      list the moves so far
position     print the position as text, for --position
flip         turn the board round
board        draw it again
save [FILE]  save the game, for --resume FILE
resign       give the game up
quit         leave";

/// How many choices `moves` lists on a line.
const CHOICES_PER_LINE: usize = 12;

/// Plays what was typed: a move, or part of one. After an error the game is not to be used.
pub(super) type Enter<G> = fn(&mut G, &str) -> Result<(), Failure>;

pub(super) struct Session<G: Searchable, W> {
    sheet: Scoresheet<G>,
    /// The sheet before each `undo` that can be redone.
    undone: Vec<Scoresheet<G>>,
    engine: Engine<G>,
    seed: u64,
    screen_of: fn(&G) -> Screen,
    enter: Enter<G>,
    console: Console<W>,
    is_flipped: bool,
    /// Whether the game is as it was begun or last saved, or the player has agreed to lose it.
    is_saved: bool,
}

/// What follows a line of input.
enum Next {
    Prompt,
    Redraw,
    Quit,
}

impl<G: Searchable, W: Write> Session<G, W> {
    pub(super) fn new(
        sheet: Scoresheet<G>,
        engine: Engine<G>,
        seed: u64,
        screen_of: fn(&G) -> Screen,
        enter: Enter<G>,
        console: Console<W>,
    ) -> Self {
        let is_flipped = sheet.computer.is_some_and(|computer| computer.player == Player::First);
        Self {
            sheet,
            undone: Vec::new(),
            engine,
            seed,
            screen_of,
            enter,
            console,
            is_flipped,
            is_saved: true,
        }
    }

    /// Plays until the player leaves. Unless that is by `quit`, an unsaved game is kept in a file.
    pub(super) fn run(mut self) -> Result<(), Failure> {
        let ending = self.converse();
        if self.is_saved {
            return ending;
        }
        let path = self.sheet.save_to_new_file()?;
        let notice = format!("the game is saved in a new file. {}", how_to_resume::<G>(&path));
        if let Err(Failure::Interrupted(why)) = ending {
            return Err(Failure::Interrupted(format!("{why}; {notice}")));
        }
        failure::warn(&notice);
        ending
    }

    fn converse(&mut self) -> Result<(), Failure> {
        self.greet()?;
        let mut next = Next::Redraw;
        loop {
            match next {
                Next::Quit => return Ok(()),
                Next::Prompt => {}
                Next::Redraw => {
                    self.check_time();
                    self.let_computer_move()?;
                    // The reply may have been the last move that the control allows.
                    self.check_time();
                    self.draw(None)?;
                }
            }
            let left = self.sheet.running().and_then(|timer| timer.left(&self.sheet.game));
            let obeyed = match self.console.ask(&self.prompt(left), left)? {
                Answer::Line(line) => self.obey(&line),
                Answer::OutOfTime => Ok(Next::Redraw),
                Answer::EndOfInput => return Ok(()),
            };
            next = match obeyed {
                Err(Failure::Input(why)) => self.console.complain(&why).map(|()| Next::Prompt)?,
                other => other?,
            };
        }
    }

    fn check_time(&mut self) {
        if self.sheet.check_time() {
            self.changed();
        }
    }

    fn greet(&mut self) -> Result<(), Failure> {
        let players = self.sheet.computer.map_or("Two players".to_owned(), |computer| {
            let side = G::side_name(computer.player.opponent());
            format!("You play {side} against the level {}", computer.level)
        });
        let rules = self.sheet.game.rules().to_string();
        self.console.say(format_args!("{players}, under the rules {rules}.\nType a move, or help."))
    }

    fn prompt(&self, left: Option<Duration>) -> String {
        let game = &self.sheet.game;
        let side = G::side_name(game.player());
        let side = self.console.language.and_then(|it| it.translate(side)).unwrap_or(side);
        match (self.sheet.result(), left) {
            (Some(_), _) => "game over>".to_owned(),
            (None, Some(left)) => format!("{} {side} {}>", game.label(), timer::shown(left)),
            (None, None) => format!("{} {side}>", game.label()),
        }
    }

    fn screen(&self) -> Screen {
        (self.screen_of)(&self.sheet.game)
    }

    /// Draws the board, with these squares marked in place of the last move's.
    fn draw(&mut self, marked: Option<Vec<usize>>) -> Result<(), Failure> {
        let Screen { mut picture, mut notes, .. } = self.screen();
        notes.extend(self.sheet.running().and_then(|timer| timer.note(&self.sheet.game)));
        picture.marked = marked.unwrap_or(picture.marked);
        self.console.draw(&picture, self.is_flipped)?;
        let notes = match self.ending() {
            Some(ending) => vec![format!("Game over: {ending}. You may undo, save or quit.")],
            None => notes,
        };
        notes.iter().try_for_each(|note| self.console.say(note))
    }

    fn ending(&self) -> Option<String> {
        self.sheet.result().map(|result| result.describe(&self.sheet.game.clone().into()))
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let plain = |text: &str| String::from_iter(text.chars().filter_map(plain_char));
        // A file's name stays as it was typed.
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = plain(word).to_ascii_lowercase();
        match (command.as_str(), rest.trim_start()) {
            ("", _) => Ok(Next::Prompt),
            ("help" | "?", "") => self
                .console
                .say(format_args!("{}\n{COMMANDS}", self.screen().help))
                .map(|()| Next::Prompt),
            ("board", "") => Ok(Next::Redraw),
            ("flip", "") => {
                self.is_flipped = !self.is_flipped;
                Ok(Next::Redraw)
            }
            ("undo", "") => self.undo(),
            ("redo", "") => self.redo(),
            ("history", "") => self.history().map(|()| Next::Prompt),
            ("position" | "fen", "") => self.position().map(|()| Next::Prompt),
            ("save", name) => self.save(name).map(|()| Next::Prompt),
            ("quit" | "exit", "") => {
                self.is_saved = self.is_saved || self.console.confirm("Quit without saving?")?;
                Ok(if self.is_saved { Next::Quit } else { Next::Prompt })
            }
            _ => match self.ending() {
                Some(ending) => Err(Failure::Input(format!("the game is over: {ending}"))),
                None => self.obey_in_play(plain(line).trim()),
            },
        }
    }

    /// What can be done only while the game goes on.
    fn obey_in_play(&mut self, line: &str) -> Result<Next, Failure> {
        let (command, enter) = (line.to_ascii_lowercase(), self.enter);
        match (command.as_str(), self.screen().picture.index_of(&command)) {
            (_, square @ Some(_)) | ("moves", square) => self.list(square).map(|()| Next::Prompt),
            ("hint", _) => self.hint().map(|()| Next::Prompt),
            ("auto", _) => self.play_found(Limits::HINT).map(|()| Next::Redraw),
            ("resign", _) => {
                let winner = Some(self.sheet.game.player().opponent());
                self.sheet.ruling = Some(GameResult { winner, reason: Termination::Resignation });
                self.changed();
                Ok(Next::Redraw)
            }
            _ => match self.change(|game| enter(game, line)) {
                // Without a square in it, it was more likely meant as a command.
                Err(Failure::Input(why))
                    if !line.contains(|letter: char| letter.is_ascii_digit()) =>
                {
                    Err(Failure::Input(format!("{why} (type help for help)")))
                }
                entered => entered.map(|()| Next::Redraw),
            },
        }
    }

    /// Changes the game wholly or not at all, and announces a move that this completes.
    fn change(&mut self, play: impl FnOnce(&mut G) -> Result<(), Failure>) -> Result<(), Failure> {
        let mut game = self.sheet.game.clone();
        play(&mut game)?;
        self.changed();
        let Some(before) = self.sheet.advance(game) else { return Ok(()) };
        let Some(played) = self.sheet.game.moves().get(before.moves().len()) else {
            return Ok(());
        };
        if let Some(words) = self.in_words(&before, *played)? {
            return self.console.say(format_args!("{} {played}\n{words}", before.label()));
        }
        let captures = match self.screen().captures.join(" and the ") {
            pieces if pieces.is_empty() => pieces,
            pieces => format!(", which captures the {pieces}"),
        };
        let (label, side) = (before.label(), G::side_name(before.player()));
        self.console.say(format_args!("{label} {side} plays {played}{captures}"))
    }

    /// A move in words, if a language was asked for. Any move in progress is part of it.
    fn in_words(&self, before: &G, chosen: G::Move) -> Result<Option<String>, Failure> {
        let Some(language) = self.console.language else { return Ok(None) };
        let mut game = before.clone();
        drop_move_in_progress(&mut game);
        game.describe(chosen, language).map(Some).map_err(Failure::input)
    }

    fn let_computer_move(&mut self) -> Result<(), Failure> {
        match self.sheet.computer {
            Some(Computer { player, level })
                if player == self.sheet.game.player() && self.sheet.result().is_none() =>
            {
                let (game, limits) = (&self.sheet.game, Limits::from(level));
                let left = self.sheet.running().and_then(|timer| {
                    Some(TimeLeft::on(&timer.clock(game), game.position())?.after(timer.taken()))
                });
                self.play_found(left.map_or(limits, |left| limits.with_clock(left)))
            }
            _ => Ok(()),
        }
    }

    /// Searches from the start of any move in progress.
    fn search(&mut self, limits: Limits) -> Result<Report<G::Move>, Failure> {
        let mut game = self.sheet.game.clone();
        drop_move_in_progress(&mut game);
        let limits = limits.with_seed(self.seed);
        let found = self.engine.search_with(&game, &limits, &mut self.console.stopwatch())?;
        // The move of a search that was cut short is not played.
        self.console.check_signals()?;
        Ok(found)
    }

    fn play_found(&mut self, limits: Limits) -> Result<(), Failure> {
        let found = self.search(limits)?;
        self.change(|game| {
            drop_move_in_progress(game);
            game.push(found.best).map_err(Failure::input)
        })
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let Report { best, lines, .. } = self.search(Limits::HINT)?;
        if self.sheet.game.is_mid_move() {
            self.console.say(format_args!("Hint, from the start of this move: {best}"))?;
        } else if self.sheet.game.is_setup() {
            self.console.say(format_args!("Hint: {best}"))?;
        } else {
            let mut after = self.sheet.game.clone();
            after.push(best).map_err(Failure::input)?;
            self.draw(Some((self.screen_of)(&after).picture.marked))?;
            self.console.say(format_args!("Hint: {best}, {}", worth(&lines[0])))?;
        }
        self.in_words(&self.sheet.game, best)?.map_or(Ok(()), |words| self.console.say(words))
    }

    /// Lists what may be played next: everything, or from one square.
    fn list(&mut self, square: Option<usize>) -> Result<(), Failure> {
        let mut choices = self.screen().choices;
        choices.retain(|(_, [from, _])| square.is_none_or(|square| square == *from));
        choices.sort();
        if self.sheet.game.is_setup() {
            return Err(Failure::input("nothing moves before both sides have set up"));
        } else if choices.is_empty() {
            return self.console.say("Nothing can move from there.");
        } else if square.is_some() {
            self.draw(Some(choices.iter().flat_map(|&(_, squares)| squares).collect()))?;
        }
        let texts = Vec::from_iter(choices.into_iter().map(|(text, _)| text));
        texts.chunks(CHOICES_PER_LINE).try_for_each(|line| self.console.say(line.join(" ")))
    }

    fn undo(&mut self) -> Result<Next, Failure> {
        let before = self.sheet.clone();
        self.sheet.undo()?;
        self.undone.push(before);
        self.is_saved = false;
        Ok(Next::Redraw)
    }

    fn redo(&mut self) -> Result<Next, Failure> {
        let undone = self.undone.pop().ok_or_else(|| Failure::input("there is nothing to redo"))?;
        self.sheet.redo(undone);
        self.is_saved = false;
        Ok(Next::Redraw)
    }

    /// Notes a change that is neither an `undo` nor a `redo`.
    fn changed(&mut self) {
        self.undone.clear();
        self.is_saved = false;
    }

    /// Prints the moves so far as a tagged record has them, without its tags.
    fn history(&mut self) -> Result<(), Failure> {
        let mut record = Record::new(self.sheet.game.clone());
        record.result = self.sheet.result();
        let text = record.text(Format::Pgn).map_err(Failure::input)?;
        let (_, moves) = text.split_once("\n\n").unwrap_or_default();
        self.console.say(moves.trim_end().trim_end_matches("\n*"))
    }

    fn position(&mut self) -> Result<(), Failure> {
        if self.sheet.game.is_mid_move() {
            self.console.say("At the start of this move:")?;
        }
        self.console.say(self.sheet.game.position())
    }

    fn save(&mut self, name: &str) -> Result<(), Failure> {
        let named = Some(name.trim_matches(['"', '\''])).filter(|name| !name.is_empty());
        let path = (named.map(with_home).or_else(|| self.sheet.file.clone()))
            .ok_or_else(|| Failure::input("name the file, as in: save game.pgn"))?;
        let is_another = path.is_file() && self.sheet.file.as_ref() != Some(&path);
        if is_another && !self.console.confirm(&format!("Replace all that is in {path:?}?"))? {
            return self.console.say("Not saved.");
        }
        self.sheet.save(&path)?;
        self.is_saved = true;
        self.console.say(format_args!("Saved. {}", how_to_resume::<G>(&path)))
    }
}

fn how_to_resume<G: Playable>(path: &Path) -> String {
    format!("To go on: trapline play {} --resume {path:?}", G::NAME)
}

/// The path with `~/` spelled out, as a shell would have it.
fn with_home(name: &str) -> PathBuf {
    match name
        .strip_prefix('~')
        .and_then(|rest| rest.strip_prefix(std::path::is_separator))
        .zip(std::env::home_dir())
    {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
