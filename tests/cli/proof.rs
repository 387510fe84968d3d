//! `npuzzle proof`, on lines that were stored in the format's first version.

use crate::{EXAMPLE, User, npuzzle};

/// Four pieces for a 3x6 board, and then their results.
const STORED: &str = include_str!("proof-v1.jsonl");

/// The stored lines at these places, with the pieces first.
fn stored(places: &[usize]) -> String {
    places.iter().map(|&place| format!("{}\n", STORED.lines().nth(place).unwrap())).collect()
}

#[test]
fn stored_pieces_give_the_stored_results_and_those_join() {
    let results = stored(&[4, 5, 6, 7]);
    assert_eq!(npuzzle("proof work", stored(&[0, 1, 2, 3])).ends(0), results);
    let answer = npuzzle("proof join --format json", stored(&[7, 5, 5, 4, 6])).json(0);
    assert_eq!((&answer["status"], &answer["length"]), (&"optimal".into(), &86.into()));
}

#[test]
fn joining_names_the_pieces_that_are_lost_or_cut_off() {
    let cut_off = &stored(&[5])[..100];
    let run = npuzzle("proof join --format count", format!("{cut_off}\n{}", stored(&[4, 6])));
    assert_eq!(run.complains("unfinished: 2, 4").complains("line 1").ends(3), "unknown\n");
    npuzzle("proof join", "").complains("every piece").ends(3);
}

#[test]
fn joining_refuses_pieces_and_results_of_another_board_or_version() {
    let user = User::new();
    let pieces = user.run("proof split --pieces 2", EXAMPLE);
    let results = user.run("proof work", pieces.ends(0));
    assert_eq!(user.run("proof join --format count", results.ends(0)).ends(0), "19\n");
    user.run("proof join", &pieces.out).complains("proof work").ends(2);
    user.run("proof join", stored(&[4]) + &results.out).complains("another board").ends(2);
    let newer = results.out.replace(r#""proof":1"#, r#""proof":2"#);
    user.run("proof join", newer).complains("version 2").ends(2);
}
