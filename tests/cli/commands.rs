//! `check`, `verify`, `scramble` and `completions`.

use std::collections::HashSet;

use serde_json::json;

use crate::{EXAMPLE, User, npuzzle};

#[test]
fn check_starts_each_line_with_its_verdict() {
    let run = npuzzle("check", format!("{EXAMPLE}\n123804765\n"));
    let verdicts = run.ends(1).lines().map(|line| line.split([' ', ':']).next().unwrap());
    assert_eq!(verdicts.collect::<Vec<_>>(), ["solvable", "unsolvable"]);
    let report = npuzzle("--format json check", "123804765").json(1);
    assert_eq!((&report["solvable"], &report["reaches"]), (&json!(false), &json!(["spiral"])));
}

#[test]
fn verify_says_no_only_to_a_wrong_answer_or_under_optimal() {
    for (flags, code, words) in [
        ("--moves dr", 0, "fewest possible"),
        ("--moves ['Down','Right']", 0, "fewest possible"),
        ("--moves UL --notation tile", 0, "fewest possible"),
        ("--moves dlr2", 0, "Move 2 is the first that loses ground"),
        ("--moves dlr2 --optimal", 1, "not shortest"),
        ("--moves UL", 1, "--notation tile"),
        ("--moves dd", 1, "move 2 is illegal: it would take the blank off"),
        ("--moves 5,1", 1, "move 2 is illegal: it names no tile"),
        ("--moves d", 1, "7 _ 8"),
    ] {
        let run = npuzzle(&format!("verify {flags}"), "123406758");
        assert!(run.ends(code).contains(words), "{run:?}");
    }
    npuzzle("verify --moves-file - 123406758", "2\ndr\n").ends(0);
    npuzzle("verify --moves dq", "123406758").complains("--moves").ends(2);
    npuzzle("verify --moves dr", "123406758\n123406758").complains("one board").ends(2);
}

#[test]
fn verify_reads_back_a_long_answer_from_a_file() {
    let user = User::new();
    let board = user.run("scramble --size 30x30 --seed 1", "").out;
    let answer = user.run("--format moves --time-limit 0", &board);
    std::fs::write(user.home().join("answer"), answer.ends(3)).unwrap();
    let report =
        user.run("verify --moves-file answer --format json --time-limit 0", &board).json(3);
    assert_eq!(
        (&report["solves"], &report["length"]),
        (&json!(true), &json!(answer.out.len() - 1))
    );
}

#[test]
fn scrambles_are_different_solvable_and_as_far_as_asked() {
    let run = npuzzle("scramble --size 3x2 --goal spiral --count 359", "");
    assert_eq!(run.ends(0).lines().collect::<HashSet<_>>().len(), 359);
    npuzzle("check --goal spiral", &run.out).ends(0);
    npuzzle("scramble --size 3x2 --count 360", "").complains("only 359").ends(2);

    let far = npuzzle("scramble --size 4x4 --distance 45 --count 2", "");
    assert_eq!(npuzzle("--format count", far.ends(0)).ends(0), "45\n45\n");
    npuzzle("scramble --distance 32", "").complains("31").ends(2);
    npuzzle("scramble --size 5x5 --distance 500", "").complains("found").ends(3);
}

#[test]
fn scrambles_that_are_not_uniform_get_one_note() {
    let far = npuzzle("scramble --size 6x6 --distance 20-100 --count 3 --format json", "");
    far.complains("at distance 60 are not uniform").ends(0);
    assert_eq!(far.err.lines().count(), 1);
    let uniform = far.out.lines().map(|line| line.contains(r#""uniform":true"#));
    assert_eq!(uniform.collect::<Vec<_>>(), [true, false, false]);
    assert_eq!(npuzzle("scramble --size 6x6 --distance 20", "").err, "");
}

#[test]
fn scrambles_come_as_json_and_keep_to_the_memory_limit() {
    let shuffle = npuzzle("scramble --size 2x2 --distance 6 --format json", "").json(0);
    assert_eq!(
        shuffle,
        json!({"board": [[0, 3], [2, 1]], "goal": [[1, 2], [3, 0]], "length": 6, "uniform": true})
    );
    npuzzle("scramble --distance 31 --count 3", "").complains("only 2").ends(2);
    let many = npuzzle("scramble --size 4x4 --count 1000000 --memory-limit 16MiB", "");
    assert_eq!(many.complains("--memory-limit").ends(3), "");
}

#[test]
fn slips_on_the_command_line_are_named() {
    npuzzle("chek 123456870", "").complains("did you mean `check`").ends(2);
    npuzzle("boards.txt", "").complains("no such file").ends(2);
    npuzzle("", "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8").complains("numbers the columns").ends(0);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(npuzzle(&format!("completions {shell}"), "").ends(0).contains("memory-limit"));
    }
}
