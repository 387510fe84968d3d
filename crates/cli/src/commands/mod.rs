//! One file for each command.

mod check;
mod scramble;
mod solve;
mod tables;
mod verify;

use std::io::Write;

use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::exit::Exit;
use crate::session::Session;

pub fn run(command: Command, session: &Session) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(flags) => solve::run(&flags, session),
        Command::Check(flags) => check::run(&flags, session),
        Command::Verify(flags) => verify::run(&flags, session),
        Command::Scramble(flags) => scramble::run(&flags, session),
        Command::Tables(action) => tables::run(&action, session),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it does not get standard output itself.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "npuzzle", &mut script);
            session.out().write_all(&script)?;
            Ok(Exit::Answered)
        }
    }
}
