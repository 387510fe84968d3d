//! The README and the manual say what the command does.

use std::fs;
use std::path::{Path, PathBuf};

use crate::npuzzle;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs each `console` block. A line that starts with `$` is a command. After it come its exit code
/// as `? 1`, unless that is 0, and all that it prints. A file that `cat` shows is there for the
/// commands after it, and so are the manual's images.
#[cfg(unix)]
#[test]
fn the_examples_print_what_is_shown() {
    let user = crate::User::with_images();
    std::os::unix::fs::symlink(root().join("docs"), user.home().join("docs")).unwrap();
    let pages =
        ["algorithms", "classroom", "command", "images", "input", "puzzles", "stages", "walls"]
            .map(|name| format!("docs/{name}.md"));
    for name in pages.iter().map(String::as_str).chain(["README.md"]) {
        let page = fs::read_to_string(root().join(name)).unwrap();
        let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap();
            if let Some(file) = command.strip_prefix("cat ") {
                fs::write(user.home().join(file), shown).unwrap();
            }
            let run = user.shell(&format!("exec 2>&1; {command}"));
            let code = if run.code == 0 { String::new() } else { format!("? {}\n", run.code) };
            let printed = code + &run.out;
            assert!(timeless(&printed) == timeless(shown), "{name}:\n$ {command}\n{printed}");
        }
    }
}

/// Output without its times, which are the numbers with four decimals or more.
#[cfg(unix)]
fn timeless(output: &str) -> String {
    let is_time = |word: &str| {
        word.trim()
            .split_once('.')
            .is_some_and(|(_, end)| end.len() >= 4 && end.parse::<u32>().is_ok())
    };
    output.trim_end().split_inclusive([' ', '=', '\n']).filter(|word| !is_time(word)).collect()
}

/// Each line of these files ends in its board's published length.
#[test]
fn the_published_boards_are_read_with_their_goal() {
    let file = |name: &str| fs::read_to_string(root().join("xtask/src/bench").join(name)).unwrap();
    let korf = file("korf100.txt");
    let published = korf.lines().filter_map(|line| Some(line.split_once(" # ")?.1));
    let run = npuzzle("--format count", &korf);
    assert_eq!(Vec::from_iter(run.ends(0).lines()), Vec::from_iter(published));
    assert_eq!(run.out.lines().count(), 100);

    let run = npuzzle("read", file("korf-felner50.txt"));
    assert!(run.ends(0).starts_with("goal: 0 1 2 3 4/5") && run.err.is_empty(), "{run:?}");
    assert_eq!(run.out.lines().count(), 1 + 50);
}

#[test]
fn the_animation_is_the_commands_own() {
    let shown = fs::read_to_string(root().join("docs/images/solution.svg")).unwrap();
    assert_eq!(npuzzle("--format svg", crate::EXAMPLE).ends(0), shown.replace("\r\n", "\n"));
}
