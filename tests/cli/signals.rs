//! Ctrl-C, SIGTERM and SIGHUP. Where the command fails to end, these tests hang.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::{EXAMPLE, User};

/// Runs `test` for each signal that the command catches, all at once.
fn for_each_signal(test: impl Fn(i32) + Sync) {
    let signals = [SIGINT, SIGTERM].into_iter().chain(cfg!(target_os = "linux").then_some(SIGHUP));
    std::thread::scope(|scope| {
        for signal in signals {
            // A child inherits an ignored signal but not a handler, so this undoes any `nohup`.
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
            let test = &test;
            scope.spawn(move || test(signal));
        }
    });
}

fn send(signal: i32, child: &Child) {
    let kill = Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status();
    assert!(kill.unwrap().success());
}

#[track_caller]
fn assert_ends_by(signal: i32, mut child: Child) {
    // Waiting would close the input, which is another reason to end.
    let _input = child.stdin.take();
    let status = child.wait().unwrap();
    let expected = if signal == SIGINT { (Some(130), None) } else { (None, Some(signal)) };
    assert_eq!((status.code(), status.signal()), expected);
}

/// Gives the command an easy board and then `next`, and reads the first answer. One short write is
/// read whole, so that answer shows that `next` is in hand.
fn hand_over(child: &mut Child, next: &str) -> impl BufRead + use<> {
    child.stdin.as_mut().unwrap().write_all(format!("{EXAMPLE}\n{next}").as_bytes()).unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    assert!(out.read_line(&mut String::new()).unwrap() > 0);
    out
}

#[test]
fn a_signal_prints_the_best_answer_so_far() {
    let user = User::new();
    let endless = user.run("scramble --size 7x7 --seed 1", "").out;
    for_each_signal(|signal| {
        let mut child = user.start("--optimal --format json");
        let out = hand_over(&mut child, &endless);
        sleep(Duration::from_millis(500));
        send(signal, &child);
        assert!(io::read_to_string(out).unwrap().contains(r#""status":"solved""#));
        assert_ends_by(signal, child);
    });
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    let user = User::new();
    for_each_signal(|signal| {
        let mut child = user.start("--format count");
        let _out = hand_over(&mut child, "");
        send(signal, &child);
        assert_ends_by(signal, child);

        // More than a pipe holds, so once it is written the command is reading.
        let mut child = user.start("verify --moves-file - 123406758");
        child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 21]).unwrap();
        send(signal, &child);
        assert_ends_by(signal, child);
    });
}

/// Starts the command on one answer that is several pipes long, and waits for its first byte.
fn start_long_answer(user: &User) -> (Child, impl Read + use<>) {
    let board = user.run("scramble --size 40x40 --seed 1", "").out;
    let mut child = user.start("--format json --notation numbers --time-limit 0");
    child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    assert!(!out.fill_buf().unwrap().is_empty());
    (child, out)
}

#[test]
fn a_signal_ends_a_write_that_nobody_reads() {
    for_each_signal(|signal| {
        let user = User::new();
        let (child, _unread) = start_long_answer(&user);
        send(signal, &child);
        assert_ends_by(signal, child);
    });
}

#[test]
fn a_slow_reader_still_gets_the_whole_answer() {
    for_each_signal(|signal| {
        let user = User::new();
        let (child, mut out) = start_long_answer(&user);
        send(signal, &child);
        // In all, this takes longer than the command would wait for one write.
        let mut answer = Vec::new();
        for _ in 0..30 {
            sleep(Duration::from_millis(100));
            out.by_ref().take(8192).read_to_end(&mut answer).unwrap();
        }
        assert!(out.read_to_end(&mut answer).unwrap() > 1 << 17, "the answer is too short to test");
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["status"],
            "solved"
        );
        assert_ends_by(signal, child);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let user = User::new();
    for_each_signal(|signal| {
        let script = format!("trap '' {signal}; exec \"$0\" --format count");
        let mut child = user.program("sh").args(["-c", &script, crate::BINARY]).spawn().unwrap();
        let out = hand_over(&mut child, "");
        send(signal, &child);
        writeln!(child.stdin.take().unwrap(), "{EXAMPLE}").unwrap();
        assert_eq!(io::read_to_string(out).unwrap(), "19\n");
        assert!(child.wait().unwrap().success());
    });
}
