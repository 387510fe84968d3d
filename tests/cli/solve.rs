//! `solve`: its formats, its flags and its exit codes.

use serde_json::json;

use crate::{EXAMPLE, HARD, User, npuzzle};

const LARGE: &str = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13";

#[test]
fn the_baselines_three_cases_give_a_line_each() {
    let boards = format!("{EXAMPLE}\n1 2 3 4 5 6 7 8 x\n2 1 3 4 5 6 7 8 x\n");
    assert_eq!(npuzzle("--format count", &boards).ends(0), "19\n0\n-1\n");
    assert_eq!(npuzzle("--format moves", &boards).ends(0), "dlurullddrurdllurdr\n\nunsolvable\n");
}

#[test]
fn an_easy_board_writes_no_file() {
    let user = User::new();
    assert_eq!(user.run("--format count", "867254301\n123456789abc0def").ends(0), "31\n3\n");
    assert_eq!(user.home().read_dir().unwrap().count(), 0);
}

#[test]
fn json_has_the_documented_fields() {
    let goal = json!([[1, 2], [3, 0]]);
    assert_eq!(
        npuzzle("--format json --all", "mine: 1 2/0 3").json(0),
        json!({"id": "mine", "board": [[1, 2], [0, 3]], "goal": goal, "status": "optimal",
               "length": 1, "lower_bound": 1, "moves": "r", "solutions": ["r"]})
    );
    assert_eq!(
        npuzzle("--format json", "2 1/3 0").json(0),
        json!({"board": [[2, 1], [3, 0]], "goal": goal, "status": "unsolvable",
               "length": null, "lower_bound": null, "moves": null})
    );
    let answer = npuzzle("--format json --stats --heuristic hamming", EXAMPLE).json(0);
    let names: Vec<&str> = answer["stats"].as_object().unwrap().keys().map(|k| &**k).collect();
    let counts =
        ["branching_factor", "estimate", "expanded", "generated", "heuristic", "max_depth"];
    assert_eq!(
        names,
        [
            &counts[..],
            &["peak_frontier", "peak_stored", "search_seconds", "setup_seconds", "solver"]
        ]
        .concat()
    );
    assert_eq!(
        [&answer["stats"]["solver"], &answer["stats"]["heuristic"]],
        ["idastar", "misplaced"]
    );
}

#[test]
fn the_notations_write_the_same_moves() {
    for (notation, moves) in [("blank", "drr\n"), ("tile", "ULL\n"), ("numbers", "4 7 8\n")] {
        let flags = format!("--format moves --notation {notation}");
        assert_eq!(npuzzle(&flags, "123056478").ends(0), moves);
    }
}

#[test]
fn all_ends_each_boards_solutions_with_an_empty_line() {
    assert_eq!(
        npuzzle("--all --format moves", "0 3/2 1\n1 2/0 3").ends(0),
        "druldr\nrdlurd\n\nr\n\n"
    );
}

#[test]
fn an_unsolvable_board_gets_checks_explanation() {
    let (solve, check) = (npuzzle("", "213456780"), npuzzle("check", "213456780"));
    assert!(
        check.ends(1).starts_with(solve.ends(0).split_once("This board is ").unwrap().1.trim_end())
    );
}

#[test]
fn an_unproven_length_is_an_answer_but_not_a_count() {
    let answer = npuzzle("--goal blank-first --format json", LARGE).json(0);
    assert_eq!(answer["status"], "solved");
    assert!(answer["lower_bound"].as_u64() < answer["length"].as_u64());
    let count = npuzzle("--goal blank-first --format count", LARGE);
    assert_eq!(count.complains("--optimal").ends(3), "unknown\n");
}

#[test]
fn a_limit_gives_the_best_so_far_and_the_next_board_is_taken() {
    let run =
        npuzzle("--goal blank-first --format moves --time-limit 0", format!("{HARD}\n1 0/2 3"));
    let lines: Vec<&str> = run.complains("--time-limit").ends(3).lines().collect();
    assert!(lines[0].len() >= 57 && lines[1..] == ["l"], "{run:?}");
}

#[test]
fn a_solver_that_cannot_fit_names_one_that_can() {
    for solver in ["bfs", "table", "astar"] {
        let flags =
            format!("--goal blank-first --format count --memory-limit 30MB --solver {solver}");
        assert_eq!(npuzzle(&flags, HARD).complains("idastar").ends(3), "unknown\n");
    }
}

#[test]
fn bad_flags_name_the_cause() {
    for (flags, words) in [
        ("--solver bfs --heuristic manhattan", "takes no --heuristic"),
        ("--size 101x2", "100"),
        ("--goal sideways", "blank-first"),
        ("--goal 12/30", "2x2"),
        ("--time-limit soon", "10s"),
    ] {
        assert_eq!(npuzzle(flags, EXAMPLE).complains(words).ends(2), "");
    }
}

#[test]
fn the_animation_has_no_script_and_takes_one_board() {
    let run = npuzzle("--format svg", format!("{EXAMPLE}\n{EXAMPLE}"));
    let svg = run.complains("line 2").ends(2);
    assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n") && !svg.contains("script"));
    assert_eq!(svg.matches("<g ").count(), 8);
}

#[test]
fn a_long_batch_is_answered_as_a_short_one_is() {
    let few = format!("{EXAMPLE}\n123456780\n213456780\n867254301\n");
    for flags in ["--format count", "--format moves", "--format moves --goal spiral"] {
        let (short, long) = (npuzzle(flags, &few), npuzzle(flags, few.repeat(5000)));
        assert!(long.ends(0) == short.ends(0).repeat(5000), "{flags}");
    }
}

#[test]
fn two_animations_in_one_page_share_no_style() {
    let svgs = [EXAMPLE, "123406758"].map(|board| npuzzle("--format svg", board).out);
    let names =
        svgs.each_ref().map(|svg| svg.split("class=\"").nth(1).unwrap().split('"').next().unwrap());
    assert_ne!(names[0], names[1]);
    for (svg, name) in svgs.iter().zip(names) {
        let style = svg.split("<style>").nth(1).unwrap().split("</style>").next().unwrap();
        let is_own = |rule: &str| {
            rule.starts_with(&format!(".{name} ")) || rule.contains(&format!("{{ .{name} "))
        };
        assert!(style.trim().lines().all(is_own), "{style}");
        assert!(style.split("@keyframes ").skip(1).all(|rest| rest.starts_with(name)));
    }
}

#[test]
fn an_id_stays_text_in_every_format() {
    let board = "a\u{1b}c\u{7}\u{9b}<b>&\u{202e}: 123456708";
    for flags in ["", "--format steps", "--format json", "--format svg", "check"] {
        let run = npuzzle(flags, board);
        assert!(run.ends(0).contains("202e"), "{run:?}");
        assert!(run.out.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{run:?}");
    }
    assert!(npuzzle("--format svg", board).out.contains("&lt;b&gt;&amp;"));
    assert_eq!(npuzzle("--format json", board).json(0)["id"], board.split(':').next().unwrap());
    let bad_word = npuzzle("", "1 2 3 4 \u{1b}c 6 7 8 0");
    assert!(!bad_word.complains("1b").err.contains('\u{1b}'));
}
