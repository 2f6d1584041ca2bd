//! The `lastmove` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    lastmove_cli::main(std::env::args_os()).into()
}
