//! The `npuzzle` command: flags in, boards read, answers written, and an exit code that says how
//! it went. The solving itself is all in `npuzzle-solvers`.

mod args;
mod command_line;
mod commands;
mod exit;
mod formats;
mod input;
mod session;
mod signals;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    let command = command_line::parse();
    let session = session::Session::start();
    let outcome = commands::run(command, &session);
    session.finish(outcome).code().into()
}
