//! The `npuzzle` program. The command itself is a library, which the Python package runs too.

fn main() -> std::process::ExitCode {
    npuzzle::run(std::env::args_os()).into()
}
