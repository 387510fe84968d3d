//! End-to-end tests of the built command.

mod cache;
mod classroom;
#[cfg(unix)]
mod clusters;
mod commands;
mod images;
mod input;
mod layers;
mod manual;
mod marking;
mod outputs;
#[cfg(target_os = "linux")]
mod peak_memory;
mod platforms;
mod proof;
mod puzzles;
#[cfg(unix)]
mod signals;
mod solve;
mod stages;
#[cfg(target_os = "linux")]
mod terminal;
mod variants;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Under an emulator, `cargo xtask platforms` names a script that starts the command.
const BINARY: &str = match option_env!("NPUZZLE_TESTED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_npuzzle"),
};
/// The baseline's example, which needs 19 moves.
const EXAMPLE: &str = "2 3 4 1 5 x 7 6 8";
/// The first board of R. E. Korf, *Depth-first iterative-deepening* (1985): 57 moves to
/// `blank-first`, which is hard enough to want tables.
const HARD: &str = "edf7bc95602148a3";

/// Someone with a folder of their own, and the cache in it.
struct User {
    home: TempDir,
}

/// How a run ended.
#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl User {
    fn new() -> User {
        User { home: tempfile::tempdir().unwrap() }
    }

    /// A user whose folder holds the manual's images.
    fn with_images() -> User {
        let (user, images) =
            (User::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images"));
        for image in std::fs::read_dir(images).unwrap().map(Result::unwrap) {
            std::fs::copy(image.path(), user.home().join(image.file_name())).unwrap();
        }
        user
    }

    fn home(&self) -> &Path {
        self.home.path()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home()).env("NPUZZLE_CACHE_DIR", self.home().join("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts the command with `flags` split at spaces.
    fn start(&self, flags: &str) -> Child {
        self.program(BINARY).args(flags.split_whitespace()).spawn().unwrap()
    }

    fn run(&self, flags: &str, input: impl AsRef<[u8]>) -> Run {
        finish(self.start(flags), input.as_ref())
    }

    /// Runs a POSIX shell script, with the command on its path.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        let script = format!("PATH=$(dirname \"$0\"):$PATH\n{script}");
        finish(self.program("sh").args(["-c", &script, BINARY]).spawn().unwrap(), b"")
    }
}

fn finish(mut child: Child, input: &[u8]) -> Run {
    let stdin = child.stdin.take();
    std::thread::scope(|scope| {
        // The command may stop reading early, at a bad board.
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().unwrap().into()
    })
}

/// One run by a new user.
fn npuzzle(flags: &str, input: impl AsRef<[u8]>) -> Run {
    User::new().run(flags, input)
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { code: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Run {
    /// Standard output, of a run that must have ended with this code.
    #[track_caller]
    fn ends(&self, code: i32) -> &str {
        assert_eq!(self.code, code, "{self:?}");
        &self.out
    }

    #[track_caller]
    fn json(&self, code: i32) -> Value {
        serde_json::from_str(self.ends(code)).unwrap()
    }

    #[track_caller]
    fn complains(&self, words: &str) -> &Run {
        assert!(self.err.contains(words), "{self:?}");
        self
    }
}
