//! One file for each command.

mod check;
mod compare;
mod completions;
mod hint;
mod proof;
mod read;
mod refusals;
mod scramble;
mod solve;
mod tables;
mod verify;

use crate::args::Command;
use crate::exit::Exit;
use crate::session::Session;

pub fn run(command: Command, session: &Session) -> anyhow::Result<Exit> {
    let (inputs, output) = command.files();
    crate::outputs::check_apart(&inputs, output)?;
    match command {
        Command::Solve(flags) => solve::run(&flags, session),
        Command::Check(flags) => check::run(&flags, session),
        Command::Verify(flags) => verify::run(&flags, session),
        Command::Hint(flags) => hint::run(&flags, session),
        Command::Compare(flags) => compare::run(&flags, session),
        Command::Read(flags) => read::run(&flags, session),
        Command::Scramble(flags) => scramble::run(&flags, session),
        Command::Proof(action) => proof::run(&action, session),
        Command::Tables(action) => tables::run(&action, session),
        Command::Completions { shell } => completions::run(shell, session),
    }
}
