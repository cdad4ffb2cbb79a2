//! `trapline uci`.

use std::io::{self, BufReader, Write};

use crate::failure::Failure;

pub(crate) fn run(out: &mut impl Write) -> Result<(), Failure> {
    // The input is read on another thread, which a lock on it cannot be sent to.
    trapline_arena::serve_uci(BufReader::new(io::stdin()), out).map_err(|why| match why.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(why),
        _ => Failure::Input(format!("cannot talk to the controller: {why}")),
    })
}
