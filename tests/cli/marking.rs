//! `verify` on records, `hint`, and `scramble`'s levels.

use serde_json::json;

use crate::classroom::lines;
use crate::{EXAMPLE, HARD, npuzzle};

const ANSWERS: &str = "id,board,moves
a,123406758,dr
b,123406758,lrdlrr
c,123456870,unsolvable
d,123406758,unsolvable
e,123406758,no idea
f,123406758,
";

#[test]
fn every_record_gets_one_verdict() {
    let marks = lines(npuzzle("verify --format json", ANSWERS).ends(1));
    let column = |name| json!(marks.iter().map(|mark| &mark[name]).collect::<Vec<_>>());
    assert_eq!(column("correct"), json!([true, true, true, false, false, false]));
    assert_eq!(column("wasted_moves"), json!([[], [1, 4], null, null, null, null]));
    assert!(marks[4]["reason"].as_str().unwrap().contains("`no` is not a move"));
    let text = npuzzle("verify --optimal", ANSWERS);
    let words: Vec<_> = text.ends(1).lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(words, ["yes", "no", "yes", "no", "no", "no"]);
}

#[test]
fn our_own_answers_pass_and_boards_without_one_are_named() {
    let answers = npuzzle("--format json", format!("{EXAMPLE}\n213456780\n123456780")).out;
    let run = npuzzle("verify", answers);
    assert_eq!(run.complains("1 board had no `moves`").ends(0).lines().count(), 2);
    npuzzle("verify", EXAMPLE).complains("give --moves").ends(2);
    npuzzle("verify --moves unsolvable", "213456780").ends(0);
    npuzzle("verify --moves unsolvable", EXAMPLE).ends(1);
}

#[test]
fn an_id_stays_text_in_a_spreadsheet() {
    let ids = ["=1+1", "-2", "@a", "a,\"b\";=c", "two\nlines"];
    let records = ids.map(|id| json!({"id": id, "board": "123406758", "moves": "dr"}).to_string());
    for flags in ["verify", "compare --each --solver bfs"] {
        let run = npuzzle(&format!("{flags} --format csv"), records.join("\n"));
        let cells: Vec<_> =
            run.ends(0).lines().filter_map(|row| row.split_once(",1 2 3/")).collect();
        let cells: Vec<_> = cells.iter().map(|row| row.0).collect();
        assert_eq!(cells[..4], ["'=1+1", "'-2", "'@a", "\"a,\"\"b\"\";=c\""]);
        assert!(cells[4].starts_with("two"));
    }
}

#[test]
fn a_bad_board_keeps_its_row_among_the_marks() {
    let records = "id,board,moves\na,123406758,dr\nb,123406755,dr\nc,123406758,dr\n";
    let run = npuzzle("verify --format csv --keep-going", records);
    let verdicts: Vec<_> = run.ends(2).lines().map(|row| row.split(',').nth(3).unwrap()).collect();
    assert_eq!(verdicts, ["verdict", "shortest", "error", "shortest"]);
}

#[test]
fn a_hint_names_every_best_move_and_what_is_unproven() {
    let hints = lines(npuzzle("hint --format json", "0 3/2 1\n1 2/3 0\n2 1/3 0").ends(0));
    let fields = |at: usize| json!([hints[at]["length"], hints[at]["best"], hints[at]["after"]]);
    assert_eq!(fields(0), json!([6, ["d", "r"], {"d": 5, "r": 5}]));
    assert_eq!(fields(1), json!([0, [], {"l": 1, "u": 1}]));
    assert_eq!(fields(2), json!([null, [], {}]));
    let hasty = npuzzle("hint --goal blank-first --time-limit 0", HARD);
    assert_eq!(hasty.complains("--time-limit").ends(3).matches("unproven").count(), 4);
}

#[test]
fn levels_rise_and_a_shortage_says_what_would_work() {
    let levels = npuzzle("scramble --distance 10-14 --count 3", "");
    assert_eq!(npuzzle("--format count", levels.ends(0)).ends(0), "10\n12\n14\n");
    npuzzle("scramble --distance 1-2 --count 9", "").complains("--count 6").ends(2);
    npuzzle("scramble --distance 9-2", "").complains("rising").ends(2);
    for flags in ["--distance 1", "--size 2x2"] {
        let run = npuzzle(&format!("scramble {flags} --count 30 --repeats"), "");
        assert_eq!(run.ends(0).lines().count(), 30);
    }
}
