//! The memory limit, seen from outside the process.

use std::io::{BufRead, BufReader, Write};

use crate::{EXAMPLE, HARD, User};

/// The answers to some boards, and the process's peak memory in bytes once it has given them.
fn answers_and_peak(flags: &str, boards: &str) -> (Vec<String>, u64) {
    let user = User::new();
    let mut child = user.start(flags);
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let answers = std::thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(boards.as_bytes()).unwrap());
        BufReader::new(stdout).lines().take(boards.lines().count()).map(Result::unwrap).collect()
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let bytes = |field: &str| {
        let value = status.split(field).nth(1).and_then(|rest| rest.split_whitespace().next());
        1024 * value.unwrap().parse::<u64>().unwrap()
    };
    // A limit sets 8 MiB aside for the program, but its code alone is more if it is not optimised.
    let excess = if cfg!(debug_assertions) { bytes("RssFile:").saturating_sub(8 << 20) } else { 0 };
    drop(stdin);
    child.wait().unwrap();
    (answers, bytes("VmHWM:") - excess)
}

#[test]
fn a_lower_memory_limit_holds_and_gives_the_same_answers() {
    let boards = User::new().run("scramble --size 4x4 --seed 1 --count 150", "").out;
    let (expected, free) = answers_and_peak("--format moves", &boards);
    let (answers, limited) = answers_and_peak("--format moves --memory-limit 30MB", &boards);
    assert!(answers == expected && limited <= 30_000_000 && free > 30_000_000, "{limited} {free}");
}

#[test]
fn searches_that_store_boards_stay_under_the_limit() {
    let large = User::new().run("scramble --size 6x6 --seed 1 --goal blank-first", "").out;
    let hard = format!("{HARD}\n");
    for (solver, board) in
        [("bfs", &hard), ("bidirectional", &hard), ("astar", &hard), ("auto", &large)]
    {
        let flags =
            format!("--goal blank-first --format count --memory-limit 40MB --solver {solver}");
        let (answers, peak) = answers_and_peak(&flags, board);
        assert!(answers == ["unknown"] && peak <= 40_000_000, "{solver}: {peak}");
    }
}

#[test]
fn memory_does_not_grow_with_the_number_of_boards() {
    let peak = |count| answers_and_peak("--format moves", &format!("{EXAMPLE}\n").repeat(count)).1;
    let (few, many) = (peak(50_000), peak(500_000));
    assert!(many < few + 4_000_000, "{few} {many}");
}
