//! The README and the manual say what the command does.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{User, npuzzle};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs each `console` block. `TRYCMD=overwrite` rewrites their output.
#[test]
fn the_examples_print_what_is_shown() {
    let user = User::new();
    trycmd::TestCases::new()
        .register_bin("npuzzle", Path::new(crate::BINARY))
        .env("NPUZZLE_CACHE_DIR", user.home().to_str().unwrap())
        .case(root().join("README.md"))
        .case(root().join("docs/command.md"))
        .case(root().join("docs/algorithms.md"))
        .run();
}

#[test]
fn the_animation_is_the_commands_own() {
    let shown = fs::read_to_string(root().join("docs/images/solution.svg")).unwrap();
    assert_eq!(npuzzle("--format svg", crate::EXAMPLE).ends(0), shown.replace("\r\n", "\n"));
}

/// The page's blocks run in order, with `:`, GNU parallel's name for this machine, as the host.
#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn the_cluster_recipe_keeps_order_shares_a_cache_and_resumes() {
    let page = fs::read_to_string(root().join("docs/clusters.md")).unwrap();
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let [prepare, solve, collect] = blocks.collect::<Vec<_>>()[..] else { panic!("three blocks") };
    let user = User::new();
    let shell = |script: &str| {
        user.shell(&format!("set -e; export HOME=$PWD PATH=$(dirname \"$0\"):$PATH\n{script}"))
    };
    let boards = user.run("scramble --size 4x3 --seed 1 --count 4500", "").out;
    let prepare = prepare.replace("4x4", "4x3");
    fs::write(user.home().join("hosts"), "3/:\n").unwrap();
    shell(&prepare).ends(0);
    let tables = user.run("tables list", "").out;
    assert!(tables.starts_with("3x4"));

    // One piece fails at first, on a bad board. The second run must solve that piece alone.
    fs::write(user.home().join("boards.txt"), &boards).unwrap();
    let (split, spread) = solve.split_once('\n').unwrap();
    shell(&format!("{split}\ncp piece-aac good; echo 1 1/1 1 > piece-aac")).ends(0);
    shell(spread).ends(1);
    shell(&format!("mv good piece-aac\n{spread}\n{collect}")).ends(0);
    let read = |name| fs::read_to_string(user.home().join(name)).unwrap();
    assert_eq!(read("answers.txt"), user.run("--format moves", &boards).ends(0));
    assert_eq!(read("jobs.log").lines().count(), 1 + 5 + 1);
    assert_eq!(user.run("tables list", "").out, tables);
}
