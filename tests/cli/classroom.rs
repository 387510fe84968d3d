//! The textbook searches' flags, their traces, and `compare`.

use serde_json::{Value, json};

use crate::{EXAMPLE, HARD, User, npuzzle};

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_solution_that_is_not_proven_is_an_answer_but_no_count() {
    for flags in ["--solver dfs", "--solver greedy", "--weight 3"] {
        assert_eq!(
            npuzzle(&format!("{flags} --format json"), "867254301").json(0)["status"],
            "solved"
        );
        let count = npuzzle(&format!("{flags} --format count"), "867254301");
        assert_eq!(count.complains("--solver auto").ends(3), "unknown\n");
    }
}

#[test]
fn flags_that_mean_nothing_together_are_named() {
    for (flags, words) in [
        ("--solver idastar --weight 2", "takes no --weight; use --solver astar"),
        ("--weight 0.5", "--weight: a weight is a number from 1"),
        ("--order udlr", "auto takes no --order; use --solver bfs"),
        ("--solver bfs --order uudl", "each of u, d, l and r once"),
        ("--solver table --goal-test generate", "takes no --goal-test"),
        ("--trace text", "takes no --trace"),
        ("--solver bfs --trace-limit 5", "--trace"),
        ("--solver greedy --optimal", "no --optimal"),
        ("--solver bfs --trace dot --trace-file no/such/folder", "cannot write no/such/folder"),
        ("compare --solver bfs,dfs --heuristic manhattan", "takes no --heuristic"),
    ] {
        assert_eq!(npuzzle(flags, EXAMPLE).complains(words).ends(2), "");
    }
}

#[test]
fn a_trace_stops_at_its_limit_and_says_so() {
    let run = npuzzle("--heuristic manhattan --trace json --trace-limit 7 --format count", EXAMPLE);
    let events = lines(&run.err);
    assert_eq!((run.ends(0), &events[0]), ("19\n", &json!({"event": "iteration", "bound": 9})));
    assert_eq!(events.iter().filter(|event| event["event"] == "expand").count(), 7);
    assert_eq!(events.last().unwrap()["event"], "truncated");

    let user = User::new();
    let run = user.run("--solver bfs --trace text --trace-file steps", EXAMPLE);
    run.complains("after 1000 expansions; raise --trace-limit").ends(0);
    assert_eq!(std::fs::read_to_string(user.home().join("steps")).unwrap().lines().count(), 1001);
}

#[test]
fn a_drawn_tree_has_a_frame_for_each_iteration_and_its_id_stays_text() {
    let run = npuzzle("--solver iddfs --trace dot", r#"{"id": "a\"\\N", "board": "123406758"}"#);
    assert!(run.err.starts_with("digraph") && run.err.contains(r#"label="a\"\\N""#), "{run:?}");
    assert_eq!(["subgraph", "{", "}"].map(|part| run.err.matches(part).count()), [3, 4, 4]);
}

#[test]
fn compare_gives_the_counts_of_solve_and_means_for_a_batch() {
    let flags = "--solver astar --heuristic manhattan --order rlud --format json";
    let boards = "123406758\n123456078\n283104765\n123056478";
    let answers = lines(npuzzle(&format!("{flags} --stats"), boards).ends(0));
    let rows = lines(npuzzle(&format!("compare {flags} --each"), boards).ends(0));
    let generated = |answer: &Value| answer["stats"]["generated"].as_f64().unwrap();
    assert_eq!(
        rows.iter().map(|row| row["generated"].as_f64().unwrap()).collect::<Vec<_>>(),
        answers.iter().map(generated).collect::<Vec<_>>()
    );
    let means = npuzzle(&format!("compare {flags}"), boards);
    let means = lines(means.complains("leave out 1 unsolvable board").ends(0));
    assert_eq!(
        (means.len(), &means[0]["shortest"], &means[0]["boards"]),
        (2, &json!(2), &json!(2))
    );
    assert_eq!(means[0]["generated"], (generated(&answers[0]) + generated(&answers[1])) / 2.0);
}

#[test]
fn a_search_that_reaches_a_limit_gets_a_row_that_says_so() {
    let flags = "compare --goal blank-first --solver bfs,greedy --heuristic patterns --format csv";
    let run = npuzzle(&format!("{flags} --memory-limit 30MB"), HARD);
    let rows: Vec<&str> = run.complains("--memory-limit").ends(3).lines().collect();
    assert!(rows[1].contains(",57,1,bfs,,,memory limit,1,,") && rows[2].contains(",solved,0,"));
}

#[test]
fn checks_inversion_rule_agrees_with_its_verdict() {
    let report = npuzzle("check --format json", "2 1 3 4/5 6 7 8/9 10 0 11/13 14 15 12").json(1);
    assert_eq!((&report["inversions"], &report["blank_row"]), (&json!(4), &json!(3)));
    for size in ["3x3", "4x3", "9x9", "10x9"] {
        let boards = npuzzle(&format!("scramble --size {size} --seed 1 --count 8"), "").out;
        for goal in ["blank-last", "blank-first", "spiral"] {
            let run = npuzzle(&format!("check --goal {goal}"), &boards);
            assert_eq!(run.out.lines().count(), 8);
            for line in run.out.lines() {
                let (own, goals) = line.rsplit_once(" against ").unwrap();
                let agree = own.ends_with("(odd)") == goals.ends_with("(odd).");
                assert_eq!(agree, line.starts_with("solvable"), "{line}");
            }
        }
    }
}
