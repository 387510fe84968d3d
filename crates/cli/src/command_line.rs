//! Reads the command line. A board can stand where clap expects a flag or a command, so the words
//! are tidied first.

use std::ffi::{OsStr, OsString};

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches};

use crate::args::{Cli, Command};

const COMMANDS: [&str; 10] = [
    "solve",
    "check",
    "verify",
    "hint",
    "compare",
    "read",
    "scramble",
    "proof",
    "tables",
    "completions",
];

/// The command to run, or else the help or the complaint to print.
pub fn parse(mut words: Vec<OsString>) -> Result<Command, clap::Error> {
    for at in 1..words.len() {
        // A board may start with `-` or `-1` for the blank. A space keeps it from being a flag.
        if starts_with_blank(&words[at]) && !takes_any_word(&words[at - 1]) {
            words[at] = [OsStr::new(" "), &words[at]].into_iter().collect();
        }
    }
    // Flags may come before the command's name too, as in `--format json check`.
    let names_command = |&at: &usize| {
        let is_value = takes_any_word(&words[at - 1]) || words[at - 1] == "help";
        COMMANDS.iter().any(|name| words[at] == *name) && !is_value
    };
    if let Some(at) = (1..words.len()).find(names_command) {
        let length = if has_actions(&words[at]) && at + 1 < words.len() { 2 } else { 1 };
        words[1..at + length].rotate_right(length);
    } else if let Some(name) = words.get(1).and_then(|word| misspelt(word.to_str()?)) {
        let message = format!("there is no such command; did you mean `{name}`?");
        return Err(parser().error(ErrorKind::InvalidSubcommand, message));
    }
    let cli = Cli::from_arg_matches(&parser().try_get_matches_from(words)?)?;
    Ok(cli.command.unwrap_or(Command::Solve(cli.solve)))
}

fn parser() -> clap::Command {
    // Left to itself, clap colours even a dumb terminal when the variable `CI` is set.
    Cli::command().color(if console::is_dumb() { ColorChoice::Never } else { ColorChoice::Auto })
}

fn has_actions(command: &OsStr) -> bool {
    command == "tables" || command == "proof"
}

fn takes_any_word(flag: &OsStr) -> bool {
    let files = ["-f", "--file", "--goal-file", "--finished", "--moves-file", "--trace-file"];
    files.iter().chain(&["--blank", "--wall"]).any(|name| flag == *name)
}

fn starts_with_blank(word: &OsStr) -> bool {
    let rest = word.to_str().and_then(|text| text.strip_prefix('-'));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c != '-' && !c.is_alphabetic()))
}

/// The command that a word is one slip from. Any other word would be taken as a board's label.
fn misspelt(word: &str) -> Option<&'static str> {
    let word = word.chars().all(char::is_alphabetic).then(|| word.to_lowercase())?;
    // Too many words are one slip from `hint` and `read`, as `mint` and `red` are, to refuse them.
    let slips = |name: &str| usize::from(name.len() > 4);
    COMMANDS.into_iter().find(|name| strsim::osa_distance(name, &word) <= slips(name))
}
