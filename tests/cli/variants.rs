//! `--wall`, `--fixed`, `--cost` and `--depth-limit`.

use serde_json::json;

use crate::{User, npuzzle};

const WALLED: &str = "2 3 7 4/1 # 11 10/5 9 8 _";

#[test]
fn shuffles_and_answers_read_back_in_every_notation() {
    let goal = "#1234/5#678/9ABC_";
    for format in ["text", "json"] {
        let deal = format!("scramble --wall # --goal {goal} --distance 24 --count 3 --seed 1");
        let boards = npuzzle(&format!("{deal} --format {format}"), "");
        for notation in ["blank", "tile", "numbers", "runs"] {
            let flags = format!("--wall # --goal {goal} --notation {notation}");
            let answers = npuzzle(&format!("{flags} --format json"), boards.ends(0));
            let marks = npuzzle(&format!("verify {flags} --optimal"), answers.ends(0));
            assert_eq!(marks.ends(0).matches("yes: 24 moves, the fewest").count(), 3);
        }
    }
}

#[test]
fn json_carries_its_rules() {
    let answers = [
        npuzzle("--wall = --format json", "2 3 1/4 = 5/6 7 _").out,
        npuzzle("--format json", "867254301").out,
        npuzzle("--cost 5=20 --format json", "867254301").out,
        npuzzle("--fixed 5 --format json", "152483706").out,
        r#"{"board": "867254301", "cost": 7, "rules": "none"}"#.to_owned(),
    ];
    assert_eq!(npuzzle("--format count", answers.concat()).ends(0), "-1\n31\n83\n-1\n31\n");
    assert_eq!(npuzzle("--format count --cost 1=1", &answers[2]).ends(0), "31\n");
    npuzzle("verify --optimal", answers[..4].concat()).ends(0);
}

#[test]
fn lengths_are_costs_in_a_batch_of_any_size() {
    let boards = "123406758\n123456780\n".repeat(150);
    let counts = npuzzle("--cost tile --format count", boards);
    assert_eq!(counts.ends(0), "13\n0\n".repeat(150));
    let hint = npuzzle("hint --cost 5=20,4=3 --format json", "123406758").json(0);
    assert_eq!((&hint["metric"], &hint["after"]["d"]), (&json!("cost"), &json!(1)));
    let mark = npuzzle("verify --cost tile --moves dlrr --format json", "123406758").json(0);
    assert_eq!((&mark["length"], &mark["best_length"]), (&json!(27), &json!(13)));
}

#[test]
fn an_answer_may_list_its_boards_but_not_pass_a_wall() {
    let verify = |moves: &str| {
        let user = User::new();
        std::fs::write(user.home().join("moves"), moves).unwrap();
        user.run("verify --wall # --moves-file moves", "# 1 #/2 _ 3")
    };
    verify("# 1 #/2 _ 3 -> # 1 #/2 3 _").ends(0);
    verify("Moves: r # the only one").ends(0);
    assert!(verify("ru").ends(1).contains("move 2 is illegal: a wall"));
}

#[test]
fn the_animation_has_no_tile_for_a_wall() {
    let svg = npuzzle("--wall # --format svg", WALLED);
    assert_eq!(svg.ends(0).matches("<g class").count(), 10);
}

#[test]
fn a_screenshot_takes_fixed_tiles_and_costs() {
    let user = User::with_images();
    let board = user.run("read numbers.png", "");
    let from_image = user.run("check numbers.png --fixed 1 --format json", "");
    let from_text = user.run("check --fixed 1 --format json", board.ends(0));
    assert_eq!(from_image.out, from_text.out);
    assert_ne!(from_image.out, user.run("check numbers.png --format json", "").out);
}

#[test]
fn what_is_missing_or_cannot_be_mixed_is_named() {
    for (flags, board, cause) in [
        ("", WALLED, "give --wall '#'"),
        ("", "1 2 #\n3 4 5\n6 _ 7", "give --wall '#'"),
        ("--goal 12#/34_", "1 2 #/3 _ 4", "--wall '#'"),
        ("--wall # --metric multi", WALLED, "do not mix with pushes"),
        ("hint --wall # --stages rows", WALLED, "do not mix with stages"),
        ("--fixed 1 --solver table", "123406758", "the table solver"),
        ("--cost tile --solver bfs --optimal", "123406758", "bfs ignores costs"),
        ("--fixed 9", "123406758", "no tile `9`"),
        ("--cost 9=2", "123406758", "tile `9`"),
        ("--cost 1=2,1=3", "123406758", "tile `1` needs one cost"),
        ("--cost 1=0", "123406758", "from 1 to 1000000"),
        ("scramble --wall #", "", "the goal has no wall"),
        ("scramble --cost tile --size 9x9", "", "at most 64 cells"),
        ("scramble --cost tile --distance 9", "", "by their cost"),
        ("scramble --fixed 6,8", "", "shut in"),
        ("--wall #", "1 2 3/4 # 6/7 _ 77", "8 is missing"),
        ("--solver dls", "123406758", "needs --depth-limit"),
        ("--solver bfs --depth-limit 3", "123406758", "takes no --depth-limit"),
    ] {
        npuzzle(flags, board).complains(cause).ends(2);
    }
    npuzzle("", "1 2 3\n4 0 5\n# 6 7").complains("give --wall '#'").ends(0);
}

#[test]
fn a_depth_limit_that_is_too_low_proves_a_bound() {
    let run = npuzzle("--depth-limit 5 --format json", "4 1 3 2 6 0 7 5 8");
    let answer = run.complains("raise --depth-limit").json(3);
    assert_eq!((&answer["stopped"], &answer["lower_bound"]), (&json!("depth"), &json!(7)));
    let compared = npuzzle("compare --depth-limit 7 --format csv", "4 1 3 2 6 0 7 5 8");
    assert!(compared.ends(0).contains("dls"));
}
