//! Lets a command tidy up before it ends on a signal.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

/// A flag that Ctrl-C, a request to end, or a hangup sets from now on.
pub(crate) fn catch() -> Result<Arc<AtomicBool>, Failure> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        signal_hook::flag::register(signal, Arc::clone(&signalled))
            .map_err(|why| Failure::Input(format!("cannot catch signal {signal}: {why}")))?;
    }
    Ok(signalled)
}

/// SIGHUP, unless it is ignored: under `nohup` it must stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hangup() -> Option<i32> {
    // SAFETY: Zeros are a valid `sigaction`. With no new action, the call only fills in the old one.
    let old = unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut old);
        old
    };
    (old.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
const fn hangup() -> Option<i32> {
    None
}
