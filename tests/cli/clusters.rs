//! The recipes in `docs/clusters.md`, run as written but on smaller work. No test reaches a network.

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
        fs::write(home.join("spread.sh"), block(1).replace("-N 1000", "-N 8")).unwrap();
        Cluster(user)
    }

    fn shell(&self, script: &str) -> Run {
        let path = "PATH=$PWD/bin:$(dirname \"$0\"):$PATH";
        self.0.shell(&format!(
            "unset PARALLEL SHELL; export HOME=$PWD TMPDIR=$PWD PARALLEL_SSH=$PWD/bin/ssh {path}\n{script}"
        ))
    }

    /// Writes `boards.txt`, eight boards to a piece, and returns one machine's answers.
    fn deal(&self, count: usize, seed: u32) -> String {
        let boards = self.0.run(&format!("scramble --size 4x3 --count {count} --seed {seed}"), "");
        fs::write(self.0.home().join("boards.txt"), boards.ends(0)).unwrap();
        self.0.run("--format moves", &boards.out).ends(0).to_owned()
    }

    fn answers(&self) -> String {
        self.shell("sh spread.sh && cat answers.txt").ends(0).to_owned()
    }

    /// The hosts that were called since the last look.
    fn logins(&self) -> String {
        self.shell("cat logins; : > logins").out
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn answers_come_in_order_without_rsync_and_new_boards_get_new_ones() {
    let cluster = Cluster::of(&["one", "two"]);
    cluster.shell(&block(0).replace("4x4", "4x3")).ends(0);
    assert!(cluster.0.run("tables list", "").out.starts_with("3x4"));
    // More than ten pieces, whose numbers do not sort as text; then fewer.
    for (count, seed) in [(100, 1), (20, 2)] {
        assert_eq!(cluster.deal(count, seed), cluster.answers());
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn dead_hosts_lose_no_piece() {
    let cluster = Cluster::of(&["down1", "one", "down2"]);
    assert_eq!(cluster.deal(60, 1), cluster.answers());
    assert!(cluster.logins().contains("down"));
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn a_failed_run_leaves_no_answers_and_the_next_solves_only_what_is_missing() {
    let cluster = Cluster::of(&["one"]);
    let expected = cluster.deal(40, 1);
    cluster.shell("echo old > answers.txt; touch lose; sh spread.sh").ends(1);
    assert!(!cluster.0.home().join("answers.txt").exists());
    assert!(cluster.logins().lines().count() > 3);
    assert_eq!(cluster.answers(), expected);
    assert_eq!(cluster.logins().lines().count(), 1);
}

#[test]
#[ignore = "needs GNU parallel; .ci/run runs it"]
fn a_proof_goes_on_after_a_lost_worker_and_a_result_torn_by_a_power_cut() {
    let cluster = Cluster::of(&["one"]);
    let (home, board) = (cluster.0.home(), "scramble --size 3x6 --seed 1");
    fs::write(home.join("prove.sh"), block(2).replace("pieces=16", "pieces=4")).unwrap();
    fs::write(home.join("board.txt"), cluster.0.run(board, "").ends(0)).unwrap();
    assert_eq!(cluster.shell("touch lose; sh prove.sh").ends(1), "");
    assert_eq!(cluster.logins().lines().count(), 4);
    cluster.shell("for result in proof-*/3; do printf '{\"proof\":1,' > $result; done").ends(0);
    assert!(cluster.shell("sh prove.sh").ends(0).contains("proven shortest"));
    assert_eq!(cluster.logins().lines().count(), 2);
    fs::write(home.join("hosts"), "1/:\n").unwrap();
    fs::write(home.join("board.txt"), crate::EXAMPLE).unwrap();
    assert!(cluster.shell("sh prove.sh").ends(0).contains("19 moves, proven shortest"));
}
