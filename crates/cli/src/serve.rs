//! `trapline uci` and `trapline aei`.

use std::io::{self, Write};

use trapline_arena::our_server;
use trapline_core::{arimaa, jungle};

use crate::failure::Failure;
use crate::weights::Weights;

pub(crate) fn uci(weights: &Weights, out: impl Write) -> Result<(), Failure> {
    let server = our_server::<jungle::Game>(weights.network::<jungle::Game>()?);
    server.uci(io::stdin(), out).map_err(failure)
}

pub(crate) fn aei(weights: &Weights, out: impl Write) -> Result<(), Failure> {
    let server = our_server::<arimaa::Game>(weights.network::<arimaa::Game>()?);
    server.aei(io::stdin(), out).map_err(failure)
}

fn failure(why: io::Error) -> Failure {
    match why.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(why),
        _ => Failure::Input(format!("cannot talk to the controller: {why}")),
    }
}
