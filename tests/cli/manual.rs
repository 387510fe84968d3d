//! The README and the manual say what the command does.

use std::fs;
use std::path::{Path, PathBuf};

use crate::npuzzle;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs each `console` block. A line that starts with `$` is a command. After it come its exit code
/// as `? 1`, unless that is 0, and all that it prints.
#[cfg(unix)]
#[test]
fn the_examples_print_what_is_shown() {
    let user = crate::User::new();
    for name in ["README.md", "docs/command.md", "docs/input.md", "docs/algorithms.md"] {
        let page = fs::read_to_string(root().join(name)).unwrap();
        let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap();
            let run = user.shell(&format!("PATH=$(dirname \"$0\"):$PATH; exec 2>&1; {command}"));
            let code = if run.code == 0 { String::new() } else { format!("? {}\n", run.code) };
            let printed = code + &run.out;
            assert!(printed.trim_end() == shown.trim_end(), "{name}:\n$ {command}\n{printed}");
        }
    }
}

#[test]
fn the_animation_is_the_commands_own() {
    let shown = fs::read_to_string(root().join("docs/images/solution.svg")).unwrap();
    assert_eq!(npuzzle("--format svg", crate::EXAMPLE).ends(0), shown.replace("\r\n", "\n"));
}
