//! An engine's process. Nothing that it does can block the runner or use up its memory.

use std::io::{self, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use trapline_search::{Fault, Monitor};

use super::lines::{Line, read_line, split_word};
use super::wait::Wait;

/// More output than this before one answer is a flood. A talkative engine writes a few kilobytes.
const FLOOD_BYTES: usize = 8 << 20;
/// What a line counts for beside its text, so that a flood of empty lines is soon noticed too.
const LINE_BYTES: usize = 32;
const QUEUED_LINES: usize = 64;
/// How long an engine gets to exit by itself, or to answer `stop`.
const GRACE: Duration = Duration::from_millis(500);

/// Dropping it kills the engine and all that the engine started.
#[derive(Debug)]
pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    output: Receiver<Line>,
    /// The last line of standard error, which tends to say why a program died.
    last_words: Arc<Mutex<String>>,
    error_reader: Option<JoinHandle<()>>,
    /// An engine that was cut off in the middle of an answer is not asked to quit.
    is_idle: bool,
}

impl Process {
    pub(super) fn start(command: &[String]) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // A group dies together. It is also out of reach of the terminal's Ctrl-C, which would
        // otherwise look like a crash.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP));
            command.wrap(process_wrap::std::JobObject);
        }

        let (input, unsent) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(QUEUED_LINES);
        let mut process = Self {
            child: command.spawn()?,
            input: Some(input),
            output,
            last_words: Arc::default(),
            error_reader: None,
            is_idle: false,
        };
        let child = &mut process.child;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // Each thread ends when its pipe closes.
        let last_words = Arc::clone(&process.last_words);
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || forward(stdout, &heard))?;
        process.error_reader =
            Some(thread::Builder::new().spawn(move || keep_last(stderr, &last_words))?);
        Ok(process)
    }

    /// Queues a line. If the engine is gone, the next wait for an answer says so.
    pub(super) fn send(&self, line: impl Into<String>) {
        if let Some(input) = &self.input {
            let _ = input.send(line.into() + "\n");
        }
    }

    /// Sends an option, in the words that both protocols use.
    pub(super) fn set_option(&self, name: &str, value: impl ToString) {
        self.send(match value.to_string().as_str() {
            "" => format!("setoption name {name}"),
            value => format!("setoption name {name} value {value}"),
        });
    }

    /// Gives each line's first word and its rest to `hear`, until that returns the answer. The
    /// monitor's stop is passed on to the engine.
    pub(super) fn listen<M, T>(
        &mut self,
        wait: &mut Wait,
        monitor: &mut dyn Monitor<M>,
        mut hear: impl FnMut(&str, &str, &mut dyn Monitor<M>) -> Option<T>,
    ) -> Result<T, Fault> {
        self.is_idle = false;
        let (mut bytes, mut has_exited, mut stopped) = (0, false, None::<Instant>);
        let mut is_asked = false;
        loop {
            if wait.is_in_doubt() && !std::mem::replace(&mut is_asked, true) {
                self.send("isready");
            }
            if stopped.is_some_and(|at| at.elapsed() > GRACE) {
                return Err(Fault::Stopped);
            } else if stopped.is_none() && monitor.should_stop() {
                self.send("stop");
                stopped = Some(Instant::now());
            }
            match wait.poll(&self.output)? {
                Ok(Line::Text(line)) if bytes <= FLOOD_BYTES => {
                    (bytes, is_asked) = (bytes + line.len() + LINE_BYTES, false);
                    wait.renew();
                    let (word, rest) = split_word(&line);
                    if let Some(answer) = hear(word, rest, monitor) {
                        self.is_idle = true;
                        return Ok(answer);
                    }
                }
                Ok(_) => return Err(Fault::Flood),
                // A child of the engine can hold the pipe open after the engine has died. One more
                // tick lets the last lines through.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.status().is_some();
                }
                Err(_) => return Err(self.post_mortem()),
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn post_mortem(&mut self) -> Fault {
        within_grace(|| self.status().is_some());
        let mut why = match self.status() {
            Some(status) => format!("it ended ({status})"),
            None => "it closed its output".to_owned(),
        };
        let _ = self.child.start_kill();
        within_grace(|| self.error_reader.as_ref().is_none_or(JoinHandle::is_finished));
        if let Some(words) = self.last_words.lock().ok().filter(|words| !words.is_empty()) {
            why = format!("{why}: {words}");
        }
        Fault::Crash(why)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_idle {
            self.send("quit");
            self.input = None;
            within_grace(|| self.status().is_some());
        }
        // Even an engine that has quit may have left children in its group.
        let _ = self.child.start_kill();
        within_grace(|| self.status().is_some());
        // An engine that has left its group is missed by the first signal.
        let _ = self.child.inner_mut().kill();
    }
}

fn within_grace(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(2));
    }
}

fn forward(stdout: impl Read, heard: &SyncSender<Line>) {
    let mut stdout = BufReader::new(stdout);
    while let Ok(Some(line)) = read_line(&mut stdout)
        && heard.send(line).is_ok()
    {}
}

fn keep_last(stderr: impl Read, last_words: &Mutex<String>) {
    let mut stderr = BufReader::new(stderr);
    while let Ok(Some(line)) = read_line(&mut stderr) {
        if let (Line::Text(line), Ok(mut last_words)) = (line, last_words.lock())
            && !line.trim().is_empty()
        {
            line.trim().clone_into(&mut last_words);
        }
    }
}
