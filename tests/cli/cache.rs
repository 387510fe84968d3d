//! Whatever has happened to the cache, the answer is the same.

use std::fs;
use std::path::PathBuf;

use crate::{HARD, Run, User, finish};

const SOLVE: &str = "--goal blank-first --format moves";
/// The alphabetically first shortest solution of [`HARD`].
const ANSWER: &str = "ulddruuuldddruurrdldluurulldrdruurdddluuurdddluluurrdlllu\n";

impl User {
    fn cache(&self) -> PathBuf {
        self.home().join("cache")
    }

    /// The cache's files of one kind, by name.
    fn cached(&self, kind: &str) -> Vec<PathBuf> {
        let entries = self.cache().read_dir().into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == kind));
        paths.sort();
        paths
    }

    pub fn tables(&self) -> Vec<Vec<u8>> {
        self.cached("table").iter().map(|path| fs::read(path).unwrap()).collect()
    }

    #[track_caller]
    fn solves(&self) {
        is_right(&self.run(SOLVE, HARD));
    }
}

#[track_caller]
fn is_right(run: &Run) {
    assert_eq!((run.ends(0), &*run.err), (ANSWER, ""));
}

/// Fills a cache, spoils it, and expects the right answer and a cache that is whole again.
fn mends(spoil: impl Fn(&[PathBuf])) {
    let user = User::new();
    user.solves();
    let sound = user.tables();
    spoil(&user.cached("table"));
    assert!(user.tables() != sound);
    user.solves();
    assert!(sound.iter().all(|table| user.tables().contains(table)));
}

fn edit(paths: &[PathBuf], change: impl Fn(&mut Vec<u8>)) {
    for path in paths {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
}

/// If this checksum changes, old files would be misread: raise the format's version.
#[test]
fn the_format_is_pinned() {
    let user = User::new();
    user.solves();
    let table = fs::read(user.cache().join("npuzzle-v1-4x4-blank0-000003e.table")).unwrap();
    assert_eq!((table.len(), table.last_chunk()), (109_264, Some(&[11, 240, 255, 49])));
}

#[test]
fn one_bit_is_flipped() {
    mends(|paths| edit(paths, |bytes| bytes[1000] ^= 4));
}

#[test]
fn a_file_is_cut_short() {
    mends(|paths| edit(paths, |bytes| bytes.truncate(bytes.len() / 2)));
    mends(|paths| edit(paths, Vec::clear));
}

#[test]
fn a_file_holds_another_sound_table() {
    mends(|paths| _ = fs::copy(&paths[0], &paths[1]).unwrap());
}

/// A file of one block, with the checksum that `docs/architecture.md` describes.
fn sealed(name: &str, entries: &[u8]) -> Vec<u8> {
    let checksum = crc32fast::hash(&[format!("{name}/0").as_bytes(), entries].concat());
    [entries, &checksum.to_le_bytes()].concat()
}

/// These files are sound by their own checksums, but their entries mean something else.
#[test]
fn the_tables_are_of_another_version() {
    mends(|paths| {
        for path in paths {
            let (name, file) =
                (path.file_stem().unwrap().to_str().unwrap(), fs::read(path).unwrap());
            let entries = &file[..file.len() - 4];
            assert!(sealed(name, entries) == file);
            let (name, entries) = (name.replace("-v1-", "-v2-"), entries.iter().map(|byte| !byte));
            let other = path.with_file_name(format!("{name}.table"));
            assert_ne!(&other, path);
            fs::write(other, sealed(&name, &Vec::from_iter(entries))).unwrap();
            fs::remove_file(path).unwrap();
        }
    });
}

#[test]
fn a_writer_left_half_a_file() {
    mends(|paths| {
        edit(paths, |bytes| bytes.truncate(5000));
        paths.iter().for_each(|path| fs::rename(path, path.with_extension("partial")).unwrap());
    });
}

#[test]
fn a_builder_is_killed_while_it_writes() {
    let user = User::new();
    let mut builder = user.start("tables build --size 4x4 --goal blank-first");
    let is_large = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > 1 << 20);
    while !user.cached("partial").iter().any(is_large) {
        assert!(builder.try_wait().unwrap().is_none(), "it never wrote under another name");
    }
    builder.kill().unwrap();
    builder.wait().unwrap();
    user.solves();
    user.run("tables build --size 4x4 --memory-limit 120MB", "").ends(0);
    let run = user.run(SOLVE, format!("{HARD}\n").repeat(50));
    assert_eq!(run.ends(0), ANSWER.repeat(50));
}

#[test]
fn several_processes_build_at_once() {
    let (user, alone) = (User::new(), User::new());
    let children = [(); 4].map(|()| user.start(&format!("{SOLVE} {HARD}")));
    children.into_iter().for_each(|child| is_right(&finish(child, b"")));
    alone.solves();
    assert!(user.tables() == alone.tables() && user.cached("partial").is_empty());
}

#[test]
fn a_stuck_process_holds_the_locks() {
    let user = User::new();
    user.solves();
    user.cached("table").iter().for_each(|path| fs::remove_file(path).unwrap());
    let locks: Vec<_> = user.cached("lock").iter().map(|p| fs::File::open(p).unwrap()).collect();
    locks.iter().for_each(|file| file.lock().unwrap());
    user.solves();
    assert!(user.tables().is_empty());
}

/// Permissions do not bind root, so the folder's place is taken by a file.
#[test]
fn the_folder_cannot_be_written() {
    let user = User::new();
    fs::write(user.cache(), "mine").unwrap();
    user.solves();
    user.run("tables build --size 4x3", "").complains("NPUZZLE_CACHE_DIR").ends(2);
    assert_eq!(fs::read(user.cache()).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn the_folder_is_full() {
    let user = User::new();
    is_right(&user.shell(&format!("ulimit -f 8; npuzzle {SOLVE} {HARD}")));
    assert!(user.tables().is_empty() && user.cached("partial").is_empty());
}

#[test]
fn tables_are_built_listed_and_cleared_and_other_files_are_left() {
    let user = User::new();
    let built = user.run("tables build --size 4x3", "");
    assert_eq!(built.ends(0).lines().count(), user.tables().len() + 1);
    assert!(built.out.starts_with("3x4") && user.run("tables list", "").ends(0) == built.out);
    fs::write(user.cache().join("notes.table"), "mine").unwrap();
    user.run("tables clear", "").ends(0);
    assert_eq!((user.tables(), user.cached("lock")), (vec![b"mine".to_vec()], vec![]));
}
