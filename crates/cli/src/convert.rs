//! `trapline convert`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use clap::{Args, ValueEnum};
use same_file::Handle;
use trapline_records::{Error, FileWriter, Format, Record, Writer};

use crate::failure::{self, Failure};
use crate::games::{Reading, Records, Source};
use crate::signals;

/// How long a signal may wait to be noticed while no input comes.
const PATIENCE: Duration = Duration::from_millis(50);

/// How many games may be read before they are written.
const QUEUED_GAMES: usize = 16;

#[derive(Args)]
#[command(
    after_help = "Every move is checked. With --output, the file is replaced only once it is \
                        whole, and after an error it is as it was."
)]
pub(crate) struct Options {
    /// Games or positions in any format that is read: a file, - for standard input, or the text
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The format to write [default: by the name of the output]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Target>,
    /// The file to write, which is packed if its name ends in .gz [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add the games to the end of the output, and keep those that it has
    #[arg(long, requires = "output")]
    append: bool,
    /// What to do with a wrong game. One that is skipped is reported, and the exit status is 1
    #[arg(long, value_name = "ACTION", default_value = "stop")]
    on_error: OnError,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    #[value(aliases = ["json", "ndjson"])]
    Jsonl,
    #[value(alias = "text")]
    Pgn,
    /// The main line alone, as arimaa.com and other bots take it
    Moves,
    /// The last position alone, with spaces for Arimaa's empty squares
    Position,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OnError {
    Stop,
    Skip,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let output = options.output.as_deref().filter(|path| path.as_os_str() != "-");
    let format = match options.to {
        Some(Target::Jsonl) => Format::JsonLines,
        Some(Target::Pgn) => Format::Pgn,
        Some(Target::Moves) => Format::Moves,
        Some(Target::Position) => Format::Position,
        None => output.and_then(Format::for_path).ok_or_else(|| {
            Failure::in_option(
                "--output",
                "it names no format: end it in .jsonl or .pgn, or give --to",
            )
        })?,
    };
    let source = Source::of(&options.file);
    if is_same_file(&source, output) {
        return Err(Failure::input("the output is the input itself: write to another file"));
    }
    let records = source.open(&options.reading)?;
    let skipped = match output {
        Some(path) => options.write_file(records, format, path)?,
        None => {
            let mut writer = Writer::new(out, format);
            options.copy(records, |record| writer.write(record))?
        }
    };
    if skipped == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Sees through links, and through the shell's redirections. No output is standard output.
pub(crate) fn is_same_file(source: &Source, output: Option<&Path>) -> bool {
    // To open a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = match source {
        Source::File(path) => open(path),
        Source::StandardInput => Handle::stdin().ok(),
        Source::Text(_) => None,
    };
    let input = input.filter(|input| input.as_file().metadata().is_ok_and(|it| it.is_file()));
    input.is_some() && input == output.map_or_else(|| Handle::stdout().ok(), open)
}

impl Options {
    /// Returns how many games were skipped.
    fn write_file(
        &self,
        mut records: Records,
        format: Format,
        path: &Path,
    ) -> Result<u64, Failure> {
        let failure = |why| Failure::Input(format!("cannot write {}: {why}", path.display()));
        let signalled = signals::catch()?;
        let open = if self.append { FileWriter::append } else { FileWriter::create };
        let mut file = open(path, format).map_err(failure)?;

        // Input may never come, so it is awaited on a thread that can be left behind.
        let (sender, receiver) = mpsc::sync_channel(QUEUED_GAMES);
        let read = move || records.all(|record| sender.send(record).is_ok());
        let reader = thread::Builder::new().spawn(read).map_err(failure)?;
        let received = iter::from_fn(|| {
            while !signalled.load(Ordering::Relaxed) {
                match receiver.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => {}
                    other => return other.ok(),
                }
            }
            None
        });
        let copied = self.copy(received, |record| file.write(record));
        if signalled.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted(format!("stopped; {} is as it was", path.display())));
        }
        let skipped = copied
            .map_err(|why| if let Failure::Output(why) = why { failure(why) } else { why })?;
        reader.join().map_err(|_| Failure::input("the input could not be read to its end"))?;
        file.finish().map_err(failure)?;
        Ok(skipped)
    }

    fn copy(
        &self,
        records: impl Iterator<Item = Result<Record, Error>>,
        mut write: impl FnMut(&Record) -> io::Result<()>,
    ) -> Result<u64, Failure> {
        let (mut written, mut skipped) = (0, 0);
        for (record, number) in records.zip(1_u64..) {
            let why = match record.map(|record| write(&record)) {
                Ok(Ok(())) => {
                    written += 1;
                    continue;
                }
                Ok(Err(why)) if why.kind() == io::ErrorKind::InvalidInput => {
                    Failure::Input(format!("game {number}: {why}"))
                }
                Ok(Err(why)) => return Err(Failure::Output(why)),
                Err(why) => Failure::input(why),
            };
            if self.on_error == OnError::Stop {
                return Err(why);
            }
            failure::report(&why);
            skipped += 1;
        }
        // An empty file must not take the place of a good one.
        if written == 0 { Err(Failure::Reported) } else { Ok(skipped) }
    }
}
