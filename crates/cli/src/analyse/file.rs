//! Reviews the games of a file on several threads, and reports on them in the file's order.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{iter, mem, thread};

use trapline_core::{AnyGame, arimaa, jungle};
use trapline_records::{FileWriter, Format, Record};
use trapline_search::review::{Review, annotate};
use trapline_search::{Engine, Searchable};

use super::report::Entry;
use super::{Options, POSITION_TIME, RECORD_TIME, position};
use crate::convert::is_same_file;
use crate::failure::{self, Failure};
use crate::games::Source;
use crate::meter::Meter;

/// How long a signal may wait to be noticed.
const PATIENCE: Duration = Duration::from_millis(50);
/// Each thread may be this many games ahead of the report.
const GAMES_AHEAD: usize = 16;

type Numbered = Box<dyn Iterator<Item = (Result<Record, Failure>, u64)> + Send>;

/// What comes of one game: the text of its report, in pieces, and then its annotated record.
enum News {
    Text(Vec<u8>),
    End(Box<Result<Record, Failure>>),
}

/// What the threads share. They are left behind after a failure, since input may never come.
struct Work {
    options: Options,
    source: Source,
    /// A game of another kind than this is an error.
    kind: Option<AnyGame>,
    records: Mutex<Numbered>,
    /// Where each game's news will come, in the order of the games.
    order: SyncSender<Receiver<News>>,
}

pub(super) fn review(
    options: &Options,
    source: Source,
    kind: Option<AnyGame>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut all = source.open(&options.reading)?;
    let records: Numbered = match options.game {
        Some(number) => Box::new(iter::once((Ok(all.numbered(number)?), number))),
        None => Box::new(all.map(|record| record.map_err(Failure::input)).zip(1..)),
    };
    // On a terminal, the report itself shows how far it has come.
    let mut meter = Meter::new(io::stdout().is_terminal(), 0, "{pos} games reviewed in {elapsed}")?;
    let mut file = options.output.as_deref().map(|path| create(path, &source)).transpose()?;

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = options.parallel.map_or((cores / options.threads as usize).max(1), usize::from);
    let (order, games) = mpsc::sync_channel(threads * GAMES_AHEAD);
    let work = Work { options: options.clone(), source, kind, records: Mutex::new(records), order };
    for work in iter::repeat_n(Arc::new(work), threads) {
        thread::Builder::new().spawn(move || work.run()).map_err(Failure::input)?;
    }

    let (mut result, mut reviewed) = (Ok(()), 0);
    while let Some(news) = receive(&games, &meter)? {
        let ended = relay(&news, &meter, out).and_then(|record| {
            file.iter_mut().try_for_each(|file| file.write(&record)).map_err(unwritten)?;
            reviewed += 1;
            Ok(())
        });
        failure::go_on(ended, &mut result)?;
        meter.bar.set_position(reviewed);
        meter.log(&format!("{reviewed} games reviewed"));
    }
    // An empty file must not take the place of a good one.
    file.filter(|_| reviewed > 0).map_or(Ok(()), FileWriter::finish).map_err(unwritten)?;
    result
}

fn create(path: &Path, source: &Source) -> Result<FileWriter, Failure> {
    let refusal = |why| Failure::in_option("--output", why);
    let format = Format::for_path(path);
    let format = format.ok_or_else(|| refusal("it names no format: end it in .pgn or .jsonl"))?;
    if is_same_file(source, Some(path)) {
        return Err(refusal("it is the input itself: write to another file"));
    }
    FileWriter::create(path, format).map_err(|why| Failure::in_option("--output", why))
}

/// A record that the format cannot hold is skipped. Any other error ends the command.
fn unwritten(why: io::Error) -> Failure {
    match why.kind() {
        io::ErrorKind::InvalidInput => Failure::in_option("--output", why),
        _ => Failure::Output(why),
    }
}

/// Writes one game's report as it comes.
fn relay(news: &Receiver<News>, meter: &Meter, out: &mut impl Write) -> Result<Record, Failure> {
    loop {
        match receive(news, meter)?.ok_or_else(|| Failure::input("a review broke off"))? {
            News::Text(text) => out.write_all(&text).and_then(|()| out.flush())?,
            News::End(record) => return *record,
        }
    }
}

/// The next message, or `None` after the last.
fn receive<T>(from: &Receiver<T>, meter: &Meter) -> Result<Option<T>, Failure> {
    while !meter.is_signalled() {
        match from.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => {}
            other => return Ok(other.ok()),
        }
    }
    Err(Failure::Interrupted("stopped; no file was written".to_owned()))
}

impl Work {
    fn run(&self) {
        let (mut for_jungle, mut for_arimaa) = (None, None);
        while let Some((record, number, mut out)) = self.take() {
            let reviewed = record.and_then(|record| {
                let entry = Entry { source: &self.source, number, record: &record };
                match self.kind.as_ref().unwrap_or(&record.game) {
                    AnyGame::Jungle(_) => {
                        self.review::<jungle::Game>(&entry, &mut for_jungle, &mut out)
                    }
                    AnyGame::Arimaa(_) => {
                        self.review::<arimaa::Game>(&entry, &mut for_arimaa, &mut out)
                    }
                }
            });
            // Nobody listens once the command has failed.
            let _ = out.flush();
            let _ = out.news.send(News::End(reviewed.into()));
        }
    }

    fn take(&self) -> Option<(Result<Record, Failure>, u64, Outlet)> {
        let mut records = self.records.lock().ok()?;
        let ((record, number), (news, heard)) = (records.next()?, mpsc::channel());
        self.order.send(heard).ok()?;
        Some((record, number, Outlet { news, text: Vec::new() }))
    }

    fn review<G: Searchable>(
        &self,
        entry: &Entry<'_>,
        engine: &mut Option<Engine<G>>,
        out: &mut Outlet,
    ) -> Result<Record, Failure> {
        let (options, game) =
            (&self.options, entry.source.game_of::<G>(entry.record, entry.number)?);
        let engine = match engine {
            Some(engine) => engine,
            None => engine.insert(options.engine()?),
        };
        // Under a node limit, a game is then judged alike whichever games came before it.
        engine.clear();
        if game.moves().is_empty() && game.outcome().is_none() {
            if !options.json {
                writeln!(out, "{}: {}", entry.source.heading(entry.number), game.position())?;
            }
            position::analyse(engine, &game, &options.limits(POSITION_TIME), options.json, out)?;
            return Ok(entry.record.clone());
        }
        let (limits, mut judged) = (options.limits(RECORD_TIME).with_multipv(1), Vec::new());
        let moves = Review::new(engine, &game, limits).inspect(|it| judged.extend(it.clone()));
        let moves = moves.map(|it| it.map_err(Failure::input));
        if options.json { entry.write_json(moves, out) } else { entry.write_table(moves, out) }?;
        annotate(entry.record, &judged).map_err(Failure::input)
    }
}

/// Sends what has been written to it, each time that it is flushed.
struct Outlet {
    news: Sender<News>,
    text: Vec<u8>,
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.news.send(News::Text(mem::take(&mut self.text))).map_err(io::Error::other)
    }
}
