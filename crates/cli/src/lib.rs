//! The `npuzzle` command: flags in, boards read, answers written, and an exit code that says how
//! it went. The solving itself is all in `npuzzle-solvers`, which is the library to depend on.
//!
//! The functions here serve this project's own program and Python package. They are no part
//! of the stable interface, and may change in any release.

mod args;
mod command_line;
mod commands;
mod exit;
mod formats;
mod input;
mod outputs;
mod regular;
pub mod screenshot;
mod session;
mod signals;
mod terminal;

use std::ffi::OsString;

use exit::Exit;
pub use input::decoded;
pub use session::default_cache;

/// Runs the whole command, and gives its exit code. The first word is the program's name.
///
/// It takes over the process: it uses the standard streams, catches signals for good, and ends
/// the process after one. So call it once, and then exit.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let command = match command_line::parse(words.into_iter().map(Into::into).collect()) {
        Ok(command) => command,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { Exit::BadInput } else { Exit::Answered }.code();
        }
    };
    let session = session::Session::start();
    let outcome = commands::run(command, &session);
    session.finish(outcome).code()
}
