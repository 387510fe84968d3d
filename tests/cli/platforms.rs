//! Seeds, answers and tables are the same on every platform. The checksums are those of x86-64
//! Linux. If you mean to change a search, take its new one from there.

use crate::User;

/// Compares all at once, so that a failure shows every checksum that differs.
#[track_caller]
fn assert_checksums(cases: &[(&str, u32)], output: impl Fn(&str) -> Vec<u8>) {
    let found = cases.iter().map(|&(case, _)| (case, crc32fast::hash(&output(case))));
    assert_eq!(Vec::from_iter(found), cases);
}

/// The output of commands that are parted by ` | `, each of which reads that of the one before.
fn piped(commands: &str) -> Vec<u8> {
    let user = User::with_images();
    let run = |input: String, flags| user.run(flags, input).ends(0).to_owned();
    commands.split(" | ").fold(String::new(), run).into()
}

#[test]
fn seeds_give_the_same_boards() {
    let cases = [
        ("scramble --seed 1 --size 4x4 --count 500", 638838358),
        ("scramble --seed 2 --size 100x100 --goal spiral", 550425126),
        ("scramble --seed 3 --size 4x4 --distance 10-45", 2519313785),
        ("scramble --seed 4 --size 6x6 --distance 30 --count 3", 478531940),
        ("scramble --seed 5 --size 4x3 --distance 5-15 --metric multi", 1901666328),
        ("scramble --seed 6 --size 4x4 --fixed 6 --count 50", 1366821567),
        ("scramble --seed 7 --goal aab/bcc/dd_ --count 50", 3184031398),
    ];
    assert_checksums(&cases, piped);
}

#[test]
fn boards_get_the_same_answers_and_bounds() {
    let cases = [
        ("scramble --seed 1 --size 4x4 --count 5 | --format json", 1896627395),
        ("scramble --seed 1 --size 4x3 --count 5 | --format json --metric multi", 969951371),
        ("scramble --seed 1 --size 4x3 --count 2 | --format json --cost tile", 1147403151),
        ("scramble --seed 1 --size 6x6 | --format json", 1937645373),
        ("scramble --seed 1 --size 30x30 | --format json", 2239207250),
        ("scramble --seed 1 --size 7x7 | --format json --stages fringe", 2954471789),
        ("scramble --seed 1 --size 5x5 --fixed 7 | --format json --fixed 7", 3456981390),
        ("scramble --seed 1 --size 3x3 | --solver astar --weight 1.3 --format json", 4239178920),
        ("read --format json numbers.png picture.jpg smudged.png", 89697816),
    ];
    assert_checksums(&cases, piped);
}

#[test]
fn the_cache_gets_the_same_files() {
    let cases = [("--size 4x3", 2360693693), ("--size 4x3 --metric multi", 951101902)];
    assert_checksums(&cases, |flags| {
        let user = User::new();
        user.run(&format!("tables build {flags}"), "").ends(0);
        // A file ends in a CRC of its own, which would cancel its bytes out of ours.
        user.tables().concat().into_iter().rev().collect()
    });
}
