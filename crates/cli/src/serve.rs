//! `trapline uci` and `trapline aei`.

use std::io::{self, BufReader, Stdin};

use crate::failure::Failure;

pub(crate) fn run(server: impl FnOnce(BufReader<Stdin>) -> io::Result<()>) -> Result<(), Failure> {
    // The input is read on another thread, which a lock on it cannot be sent to.
    server(BufReader::new(io::stdin())).map_err(|why| match why.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(why),
        _ => Failure::Input(format!("cannot talk to the controller: {why}")),
    })
}
