//! Output never destroys a user's file.

use std::fs;

use crate::User;

const BOARD: &str = "123406758\n";

#[test]
fn an_input_is_never_written() {
    for script in [
        "$0 $TRACE in -f in",
        "$0 $TRACE ./in < in",
        "ln in hard; $0 $TRACE hard -f in",
        "ln -s in soft; $0 $TRACE in -f soft",
        "$0 $TRACE in --goal-file in 123456708",
        "$0 -f in >> in",
        "$0 check < in >> in",
        "$0 verify 123406758 --moves-file in >> in",
        "$0 scramble --goal-file in >> in",
        "$0 proof work in >> in",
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
    user.run(&format!("{flags} /dev/null"), BOARD).ends(0);
}
