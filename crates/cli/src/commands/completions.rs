//! `npuzzle completions`.

use std::io::Write;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;
use crate::exit::Exit;
use crate::session::Session;

pub fn run(shell: Shell, session: &Session) -> Result<Exit> {
    let script = if shell == Shell::Zsh { for_zsh()? } else { generate(shell, Cli::command())? };
    session.out().write_all(script.as_bytes())?;
    Ok(Exit::Answered)
}

fn generate(shell: Shell, mut command: Command) -> Result<String> {
    // The generator panics if it cannot write, so it does not get standard output itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "npuzzle", &mut script);
    Ok(String::from_utf8(script)?)
}

/// The generated script would take the first word for a board, and look for the command's name in
/// the second. So it is made from a copy of the command line that takes no board.
fn for_zsh() -> Result<String> {
    let whole = Cli::command();
    let without_board = Command::new("npuzzle")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments().filter(|argument| !argument.is_positional()))
        .subcommands(whole.get_subcommands());
    Ok(generate(Shell::Zsh, without_board)?
        // A board in place of the command's name means `solve`.
        .replacen("(solve)", "(solve|*[0-9]*|[x_])", 1)
        // With two colons, zsh offers no flags after a board.
        .replace("'*::", "'*:"))
}
