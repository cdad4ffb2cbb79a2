//! The `trapline` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(trapline_cli::run(std::env::args_os()))
}
