//! The recipes in `docs/clusters.md`, run exactly as they are printed. No test reaches a network.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::{Run, User};

const PAGE: &str = include_str!("../../docs/clusters.md");

/// Stands in for ssh. It runs the command here, in a folder of the host's own, unless the host is
/// down. While a file named `lose` exists, the next connection is lost. Like any login it sets
/// `SHELL`, which GNU parallel runs a remote job with.
const SSH: &str = r#"#!/bin/sh
while [ "${1#-}" != "$1" ]; do shift; done
host=$1; shift
[ "$1" = -- ] && shift
echo "$host" >> "$HOME/logins"
case $host in down*) exit 255; esac
rm "$HOME/lose" 2> /dev/null && exit 255
mkdir -p "$HOME/$host" && cd "$HOME/$host" && SHELL=/bin/sh exec sh -c "$*"
"#;

struct Cluster(User);

fn block(index: usize) -> &'static str {
    PAGE.split("```sh\n").nth(index + 1).unwrap().split("```").next().unwrap()
}

impl Cluster {
    fn of(hosts: &[&str]) -> Cluster {
        let user = User::new();
        let (home, bin) = (user.home(), user.home().join("bin"));
        fs::create_dir(&bin).unwrap();
        for (name, script) in [("ssh", SSH), ("rsync", "#!/bin/sh\nexit 127\n")] {
            fs::write(bin.join(name), script).unwrap();
            fs::set_permissions(bin.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let hosts: String = hosts.iter().map(|host| format!("1/{host}.invalid\n")).collect();
        fs::write(home.join("hosts"), hosts).unwrap();
        fs::write(home.join("spread.sh"), block(1)).unwrap();
        fs::write(home.join("prove.sh"), block(2)).unwrap();
        Cluster(user)
    }

    fn shell(&self, script: &str) -> Run {
        let path = "PATH=$PWD/bin:$PATH";
        self.0.shell(&format!(
            "unset PARALLEL SHELL; export HOME=$PWD TMPDIR=$PWD PARALLEL_SSH=$PWD/bin/ssh {path}\n{script}"
        ))
    }

    /// Writes `boards.txt`, which goes a thousand boards to a piece, and returns one machine's answers.
    fn deal(&self, count: usize, seed: u32) -> String {
        let boards = self.0.run(&format!("scramble --count {count} --seed {seed}"), "");
        fs::write(self.0.home().join("boards.txt"), boards.ends(0)).unwrap();
        self.0.run("--format moves", &boards.out).ends(0).to_owned()
    }

    fn answers(&self) -> String {
        self.shell("sh spread.sh && cat answers.txt").ends(0).to_owned()
    }

    fn tear(&self, file: &str, how: &str) {
        self.shell(&format!("file=$(ls {file}); ({how}) > torn; mv torn $file")).ends(0);
    }

    /// The hosts that were called since the last look.
    fn logins(&self) -> String {
        self.shell("cat logins; : > logins").out
    }
}

/// What a crash may leave of a file, as commands: all but its last bytes, a stump of its last
/// line, zeros in that line's place, or nothing.
const TEARS: [&str; 4] = [
    "head -c $(($(wc -c < $file) - 9)) $file",
    "sed '$d' $file; tail -n 1 $file | head -c 6",
    "sed '$d' $file; head -c 99 /dev/zero",
    "true",
];

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn each_host_builds_its_tables() {
    let cluster = Cluster::of(&["one", "two"]);
    cluster.shell(block(0)).ends(0);
    assert!(cluster.0.run("tables list", "").out.starts_with("4x4"));
    assert_eq!(cluster.logins().lines().count(), 2);
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn a_torn_log_or_result_costs_only_its_own_pieces() {
    let cluster = Cluster::of(&["one"]);
    let expected = cluster.deal(2500, 1);
    assert_eq!((cluster.answers(), cluster.logins().lines().count()), (expected.clone(), 3));
    // A line of the log that lacks only the end of its command still says all that matters.
    for (file, redone) in [("log", [0, 1, 1, 3]), ("1", [1; 4]), ("3", [1; 4])] {
        for (tear, redone) in TEARS.into_iter().zip(redone) {
            cluster.tear(&format!("run-*/{file}"), tear);
            assert!(cluster.answers() == expected, "{file}: {tear}");
            assert_eq!(cluster.logins().lines().count(), redone, "{file}: {tear}");
        }
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn boards_are_read_as_the_command_reads_them() {
    let cluster = Cluster::of(&["one"]);
    let write = |text| fs::write(cluster.0.home().join("boards.txt"), text).unwrap();
    write("Homework three\r\n\r\n1 2 3\r\n4 0 6\r\n7 5 8\r\n\r\n123456780\r\n123456870");
    assert_eq!(cluster.answers(), "dr\n\nunsolvable\n");
    write("123406758\n113406758\n");
    cluster.shell("sh spread.sh").complains("line 2").ends(2);
    assert_eq!(cluster.logins().lines().count(), 1);
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn answers_come_in_order_without_rsync_and_new_boards_get_new_ones() {
    let cluster = Cluster::of(&["one", "two"]);
    // More than ten pieces, whose numbers do not sort as text; then fewer.
    for (count, seed) in [(12_500, 1), (2000, 2)] {
        assert_eq!(cluster.deal(count, seed), cluster.answers());
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn dead_hosts_lose_no_piece() {
    let cluster = Cluster::of(&["down1", "one", "down2"]);
    assert_eq!(cluster.deal(7500, 1), cluster.answers());
    assert!(cluster.logins().contains("down"));
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn a_failed_run_leaves_no_answers_and_the_next_solves_only_what_is_missing() {
    let cluster = Cluster::of(&["one"]);
    let expected = cluster.deal(5000, 1);
    cluster
        .shell("echo old > answers.txt; touch lose; sh spread.sh")
        .complains("Not finished")
        .ends(1);
    assert!(!cluster.0.home().join("answers.txt").exists());
    assert!(cluster.logins().lines().count() > 3);
    assert_eq!(cluster.answers(), expected);
    assert_eq!(cluster.logins().lines().count(), 1);
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn a_proof_goes_on_after_a_lost_worker_and_a_torn_result_or_log() {
    let cluster = Cluster::of(&["one"]);
    let (home, board) = (cluster.0.home(), "scramble --size 3x6 --seed 1");
    fs::write(home.join("board.txt"), cluster.0.run(board, "").ends(0)).unwrap();
    assert_eq!(cluster.shell("touch lose; sh prove.sh").ends(1), "");
    assert_eq!(cluster.logins().lines().count(), 16);
    let headless = "head -c 50 /dev/zero; tail -c +51 $file";
    let torn = [
        ("3", TEARS[0], 2),
        ("3", TEARS[3], 1),
        ("3", headless, 1),
        ("log", TEARS[1], 1),
        ("log", TEARS[2], 1),
    ];
    for (file, tear, redone) in torn {
        cluster.tear(&format!("proof-*/{file}"), tear);
        assert!(cluster.shell("sh prove.sh").ends(0).contains("proven shortest"));
        assert_eq!(cluster.logins().lines().count(), redone, "{file}: {tear}");
    }
    fs::write(home.join("hosts"), "1/:\n").unwrap();
    fs::write(home.join("board.txt"), crate::EXAMPLE).unwrap();
    assert!(cluster.shell("sh prove.sh").ends(0).contains("19 moves, proven shortest"));
}
