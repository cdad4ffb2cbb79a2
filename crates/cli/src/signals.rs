//! Lets a command tidy up before it ends on a signal.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

/// A flag that Ctrl-C, a request to end, or the loss of the terminal sets from now on.
pub(crate) fn catch() -> Result<Arc<AtomicBool>, Failure> {
    let signalled = Arc::new(AtomicBool::new(false));
    // Under `nohup` there is no terminal, and a hangup must stay ignored.
    #[cfg(unix)]
    let hangup = Some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hangup = None;
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup.filter(|_| io::stderr().is_terminal()))
    {
        signal_hook::flag::register(signal, Arc::clone(&signalled))
            .map_err(|why| Failure::Input(format!("cannot catch signal {signal}: {why}")))?;
    }
    Ok(signalled)
}
