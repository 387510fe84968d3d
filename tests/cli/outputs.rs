//! Output never destroys a user's file.

use std::fs;

use crate::{BINARY, User, finish};

const BOARD: &str = "123406758\n";

#[test]
fn a_redirected_stream_is_known_for_the_file_that_it_is() {
    let user = User::new();
    let path = user.home().join("in");
    fs::write(&path, BOARD).unwrap();
    let appended = fs::File::options().append(true).open(&path).unwrap();
    let mut command = user.program(BINARY);
    let run = finish(command.stdin(fs::File::open(&path).unwrap()).spawn().unwrap(), b"");
    assert!(run.ends(0).contains("2 moves"));
    let run = finish(command.stdout(appended).spawn().unwrap(), b"");
    run.complains("the same file as the input").ends(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), BOARD);
}

#[cfg(unix)]
#[test]
fn an_input_is_never_written() {
    for script in [
        "npuzzle $TRACE in -f in",
        "npuzzle $TRACE ./in < in",
        "ln in hard; npuzzle $TRACE hard -f in",
        "ln -s in soft; npuzzle $TRACE in -f soft",
        "npuzzle $TRACE in --goal-file in 123456708",
        "npuzzle -f in >> in",
        "npuzzle check < in >> in",
        "npuzzle verify 123406758 --moves-file in >> in",
        "npuzzle scramble --goal-file in >> in",
        "npuzzle proof work in >> in",
    ] {
        let user = User::new();
        fs::write(user.home().join("in"), BOARD).unwrap();
        let run = user.shell(&format!("TRACE='--solver bfs --trace text --trace-file'; {script}"));
        run.complains("the same file as the input").ends(2);
        assert_eq!(fs::read_to_string(user.home().join("in")).unwrap(), BOARD, "{script}");
    }
}

#[test]
fn a_trace_file_is_replaced_only_by_a_trace() {
    let (user, flags) = (User::new(), "--solver bfs --trace text --trace-file");
    let (path, old) = (user.home().join("out"), "an old trace\n".repeat(1000));
    fs::write(&path, &old).unwrap();
    user.run(&format!("{flags} out"), "113406758").ends(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
    user.run(&format!("{flags} out"), BOARD.repeat(2)).ends(0);
    let new = fs::read_to_string(&path).unwrap();
    assert_eq!((new.matches("goal").count(), new.contains("old")), (2, false));
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    user.run(&format!("{flags} {nowhere}"), BOARD).ends(0);
}
