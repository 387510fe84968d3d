//! Pushes, and the user's own labels, in every command and format.

use serde_json::{Value, json};

use crate::classroom::lines;
use crate::{BINARY, EXAMPLE, Run, User, finish, npuzzle};

/// Two pushes, of three tiles and of two.
const PUSHED: &str = "0 1 2 3/5 6 7 4/9 10 11 8";
const LETTERS: &str = "A B C/D _ F/G E H";
const TWINS: (&str, &str) = ("red blue _/green red blue", "red red green/blue blue _");

/// A run with a goal that may have spaces in it.
fn towards(goal: &str, flags: &str, input: &str) -> Run {
    let user = User::new();
    let child = user.program(BINARY).args(flags.split_whitespace()).args(["--goal", goal]).spawn();
    finish(child.unwrap(), input.as_bytes())
}

#[test]
fn pushes_are_counted_and_moves_still_replay() {
    let answer = npuzzle("--metric mtm --format json", PUSHED).json(0);
    let fields = ["metric", "length", "lower_bound", "moves"].map(|name| &answer[name]);
    assert_eq!(json!(fields), json!(["multi", 2, 2, "rrrdd"]));
    assert!(npuzzle("--metric multi", PUSHED).ends(0).contains("2 pushes, proven"));
    assert_eq!(npuzzle("--notation runs --format moves", PUSHED).ends(0), "L3U2\n");
    let hint = npuzzle("hint --metric multi --format json", PUSHED).json(0);
    let after = json!({"d": 3, "dd": 3, "r": 2, "rr": 2, "rrr": 1});
    assert_eq!((&hint["best"], &hint["after"]), (&json!(["rrr"]), &after));
}

#[test]
fn verify_counts_wasted_pushes() {
    let flags = "verify --metric multi --notation runs --moves L3R2L2U2";
    let mark = npuzzle(&format!("{flags} --format json"), PUSHED).json(0);
    let fields = ["length", "best_length", "best_moves", "wasted_moves"].map(|name| &mark[name]);
    assert_eq!(json!(fields), json!([4, 2, "L3U2", [2]]));
    assert!(npuzzle(flags, PUSHED).ends(0).contains("Push 2 is the first"));
    assert!(
        npuzzle("verify --notation runs --moves R3D2", PUSHED).ends(1).contains("notation blank")
    );
}

#[test]
fn scrambles_have_their_distance_in_any_metric_and_tiles() {
    let odd = r#"[["a b", "0", "c/d"], ["é", "x", null]]"#;
    for goal in ["blank-first", TWINS.1, "1 2 3/? ? ?/? ? ?", "A B C/D E _", odd] {
        for metric in ["single", "multi"] {
            let boards = towards(goal, &format!("scramble --metric {metric} --distance 3-5"), "");
            let counts =
                towards(goal, &format!("--metric {metric} --format count"), boards.ends(0));
            assert_eq!(counts.ends(0), "3\n4\n5\n", "{goal}");
        }
    }
    let shuffles = towards("A B/C _", "scramble --count 11", "");
    assert_eq!(towards("sorted", "check", shuffles.ends(0)).ends(0).lines().count(), 11);
    let twins = towards("a a/b _", "scramble --count 12", "");
    assert_eq!(twins.complains("only 11").complains("--repeats").ends(3).lines().count(), 11);
    towards("? ?/? ?", "scramble", "").complains("every shuffle meets").ends(2);
}

#[test]
fn tables_are_built_for_the_metric_and_the_tiles() {
    let build = |flags| towards("a a a a/b b b b/c c c _", &format!("tables build {flags}"), "");
    assert!(build("--metric multi").ends(0).contains("multi"));
    assert!(build("").ends(0).contains("single"));
}

#[test]
fn zero_is_a_tile_where_minus_one_is_the_blank() {
    let answer = towards("sorted", "--blank -1 --format json", "0 1 2/-1 3 4").json(0);
    assert_eq!(answer["board"], json!([["0", "1", "2"], [null, "3", "4"]]));
}

#[test]
fn every_format_shows_the_labels() {
    for (flags, words) in [
        ("", "D _ F  ->  D E F"),
        ("--format steps", "slide E up"),
        ("--format svg", ">H</text>"),
        ("--format json --notation numbers", r#"["G","H",null]],"status""#),
        ("--format json --notation numbers", r#""moves":"E H""#),
        ("hint --notation numbers", "E: slide E up, then 1 move (best)"),
        ("verify --moves E,H --format csv", ",A B C/D _ F/G E H,true,shortest,"),
        ("compare --solver bfs --format csv", ",A B C/D _ F/G E H,2,"),
    ] {
        let run = towards("sorted", flags, LETTERS);
        assert!(run.ends(0).contains(words), "{flags}: {run:?}");
    }
    towards("sorted", "--solver bfs --trace text", LETTERS).complains("goal  A B C/D E F/G H _");
    towards("sorted", "--solver bfs --trace dot", LETTERS).complains(r"A B C\nD E F\nG H _");
    let check = towards("sorted", "check --format json", "A B/_ C\n\nB A/C _");
    assert_eq!(lines(check.ends(1))[1]["swap"], json!(["A", "B"]));
}

#[test]
fn our_json_reads_back_with_its_labels_and_free_cells() {
    let answers = [TWINS, (EXAMPLE, "1 2 3/? ? ?/? ? ?"), ("C _ P/D W B", "? ? B/? ? P")]
        .map(|(board, goal)| towards(goal, "--format json", board).out);
    let partial: Value = serde_json::from_str(&answers[1]).unwrap();
    assert_eq!(
        json!([partial["board"][1], partial["goal"][1]]),
        json!([[1, 5, 0], ["?", "?", "?"]])
    );
    assert_eq!(npuzzle("--format json", answers.concat()).ends(0), answers.concat());
    npuzzle("verify --optimal", answers.concat()).ends(0);
}

#[test]
fn a_label_stays_text() {
    let board = r#"[["=1+1", "<b>&\"\\N"], [null, "\u202eodd"]]"#;
    let goal = r#"[["=1+1", "<b>&\"\\N"], ["\u202eodd", null]]"#;
    for flags in [
        "--notation numbers",
        "--format moves --notation numbers",
        "--format steps",
        "--format json",
        "--format svg",
        "--solver bfs --trace text",
        "--solver bfs --trace dot --notation numbers",
        "hint --notation numbers",
        "verify --moves rlr --notation blank --format csv",
    ] {
        let run = towards(goal, flags, board);
        let printed = format!("{}{}", run.ends(0), run.err);
        assert!(printed.contains("odd") && !printed.contains('\u{202e}'), "{printed}");
    }
    assert!(towards(goal, "--format svg", board).out.contains(">&lt;b&gt;&amp;"));
    towards(goal, "--solver bfs --trace dot", board).complains(r#"<b>&amp;\"\\N"#);
}

#[test]
fn what_cannot_take_pushes_or_twins_refuses_them() {
    for flags in ["--solver astar", "--heuristic manhattan", "compare"] {
        npuzzle(&format!("{flags} --metric multi"), EXAMPLE).complains("count pushes").ends(2);
        assert_eq!(towards(TWINS.1, flags, TWINS.0).complains("--solver auto").ends(2), "");
    }
    for command in ["solve", "hint", "verify --moves red"] {
        let run = towards(TWINS.1, &format!("{command} --notation numbers"), TWINS.0);
        assert_eq!(run.complains("which one slides").ends(2), "");
    }
    let run = towards("sorted", "--solver bfs --format count", "A B/_ C\n\nA A/_ C");
    assert_eq!(run.complains("line 3").ends(2), "1\n");
}
