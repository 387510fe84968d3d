//! Keeps tables on disk between runs.
//!
//! A file is the table's bits, then a CRC-32 (little-endian) for each 2 MiB of them. Each checksum
//! also covers the file's name, which holds the format's version and the pattern, and the block's
//! number. One wrong bit would give a longer answer with no other sign, so no block is used
//! unchecked. Whatever goes wrong here, the table is built in memory instead.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use npuzzle_core::Size;

use super::{Instant, Limits, threads};
use crate::model::{Event, Stop};

/// Raise this if the numbering of abstract states or the layout of a file changes.
const VERSION: u32 = 1;
const BLOCK: usize = 2 << 20;
const TABLE: &str = "table";
const PARTIAL: &str = "partial";
const LOCK: &str = "lock";

/// A folder of pattern tables. Any number of processes can share it, and it can be emptied at any
/// time: it only saves the time of building them again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

/// One table in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CachedTable {
    /// The file.
    pub path: PathBuf,
    /// The boards that it serves, narrow side first.
    pub size: Size,
    /// The number of tiles in its pattern.
    pub tiles: usize,
    /// The file's length.
    pub bytes: u64,
}

/// All that tells one table from another.
pub(crate) struct TableName {
    /// Narrow side first.
    pub size: Size,
    /// What else sets it apart, in letters and digits.
    pub kind: String,
    /// The home cells of its tiles, a bit for each.
    pub homes: u32,
}

impl std::fmt::Display for TableName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "npuzzle-v{VERSION}-{}-{}-{:07x}", self.size, self.kind, self.homes)
    }
}

impl Cache {
    /// The cache in a folder, which is made when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Cache {
        Cache { folder: folder.into() }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables that are there, by name.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        let mut files = self.files()?;
        files.retain(|file| file.path.extension().is_some_and(|kind| kind == TABLE));
        Ok(files)
    }

    /// Deletes the tables of every version, and no other file. Gives the bytes freed.
    pub fn clear(&self) -> io::Result<u64> {
        let remove = |file: CachedTable| match fs::remove_file(&file.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(file.bytes),
        };
        self.files()?.into_iter().map(remove).sum()
    }

    fn files(&self) -> io::Result<Vec<CachedTable>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        let describe = |entry: &fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let ["npuzzle", _, size, _, homes, TABLE | PARTIAL | LOCK] =
                name.split(['-', '.']).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let tiles = u32::from_str_radix(homes, 16).ok()?.count_ones() as usize;
            let (size, bytes) = (size.parse().ok()?, entry.metadata().ok()?.len());
            Some(CachedTable { path: entry.path(), size, tiles, bytes })
        };
        let mut files: Vec<CachedTable> = entries.iter().filter_map(describe).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    fn path(&self, name: &TableName, kind: &str) -> PathBuf {
        self.folder.join(format!("{name}.{kind}"))
    }

    /// Whether there is a file for the table. It may still be damaged.
    pub(crate) fn holds(&self, name: &TableName) -> bool {
        self.path(name, TABLE).is_file()
    }

    /// Fills zeroed `bits` from the file, or else with `build`, and then tries to write the file.
    pub(crate) fn load_or_build(
        &self,
        name: &TableName,
        bits: &mut [u8],
        build: impl FnOnce(&mut [u8]) -> Result<(), Stop>,
        limits: Limits,
    ) -> Result<(), Stop> {
        if self.load(name, bits, limits)? {
            return Ok(());
        }
        let lock = self.lock(name, bits.len(), File::try_lock, limits)?;
        // Whoever held the lock may have written the table.
        if self.load(name, bits, limits)? {
            return Ok(());
        }
        build(bits)?;
        if let Some(Err(error)) = lock.as_ref().map(|_| self.save(name, bits, limits)) {
            let _ = fs::remove_file(self.path(name, PARTIAL));
            limits.check()?;
            self.complain(&error, limits);
        }
        Ok(())
    }

    fn complain(&self, error: &io::Error, limits: Limits) {
        limits.tell(Event::CacheUnwritable { board: limits.board, folder: &self.folder, error });
    }

    /// Whether the file was there and sound. If not, `bits` is left zeroed.
    fn load(&self, name: &TableName, bits: &mut [u8], limits: Limits) -> Result<bool, Stop> {
        let (path, length) = (self.path(name, TABLE), bits.len());
        let expected = (length + 4 * length.div_ceil(BLOCK)) as u64;
        if !fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() == expected) {
            return Ok(false);
        }
        // Each block opens the file anew, as threads cannot share a position in it. If the file is
        // replaced meanwhile, the new one has the same content.
        let read = |number: usize, block: &mut [u8]| -> io::Result<bool> {
            let (mut file, mut stored) = (File::open(&path)?, [0; 4]);
            file.seek(SeekFrom::Start((number * BLOCK) as u64))?;
            file.read_exact(block)?;
            file.seek(SeekFrom::Start((length + 4 * number) as u64))?;
            file.read_exact(&mut stored)?;
            Ok(stored == checksum(name, number, block))
        };
        let sound = AtomicBool::new(true);
        limits.threads().each(bits.chunks_mut(BLOCK).enumerate(), |(number, block)| {
            if sound.load(Ordering::Relaxed) && !read(number, block).unwrap_or(false) {
                sound.store(false, Ordering::Relaxed);
            }
            limits.check()
        })?;
        let sound = sound.into_inner();
        if !sound {
            bits.fill(0);
        }
        Ok(sound)
    }

    /// Waits for the right to write a table, so that processes which start together build it once.
    /// The system drops a dead holder's lock; one that is merely stopped is given up on, after
    /// several times as long as building takes.
    ///
    /// A file system that has no locks gives everyone the right. Writers of one table write the
    /// same bytes, and the checksums catch a file that they tore between them.
    fn lock(
        &self,
        name: &TableName,
        bytes: usize,
        try_lock: fn(&File) -> Result<(), TryLockError>,
        limits: Limits,
    ) -> Result<Option<Lock>, Stop> {
        let open = || {
            fs::create_dir_all(&self.folder)?;
            File::options().write(true).create(true).truncate(false).open(self.path(name, LOCK))
        };
        let Ok(file) = open().inspect_err(|error| self.complain(error, limits)) else {
            return Ok(None);
        };
        let give_up = Instant::now() + Duration::from_nanos(500_000_000 + 100 * bytes as u64);
        loop {
            match try_lock(&file) {
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(Lock(file))),
                Err(TryLockError::WouldBlock) if Instant::now() < give_up => limits.check()?,
                Err(error) => {
                    self.complain(&error.into(), limits);
                    return Ok(None);
                }
            }
            threads::pause();
        }
    }

    /// Writes under another name first, so that no reader meets half a file. The next writer takes
    /// over what a killed one leaves. The file is not synced: the checksums catch a power cut.
    fn save(&self, name: &TableName, bits: &[u8], limits: Limits) -> io::Result<()> {
        let partial = self.path(name, PARTIAL);
        let (mut file, mut checksums) = (File::create(&partial)?, Vec::new());
        limits.tell(Event::Caching {
            board: limits.board,
            folder: &self.folder,
            bytes: bits.len() as u64,
        });
        for (number, block) in bits.chunks(BLOCK).enumerate() {
            limits.check().map_err(io::Error::other)?;
            checksums.extend(checksum(name, number, block));
            file.write_all(block)?;
        }
        file.write_all(&checksums)?;
        drop(file);
        fs::rename(partial, self.path(name, TABLE))
    }
}

/// A locked file. Closing it would not unlock it while a forked child has it open too (flock(2)).
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

fn checksum(name: &TableName, number: usize, block: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(format!("{name}/{number}").as_bytes());
    hasher.update(block);
    hasher.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Runtime;

    #[test]
    fn a_table_may_be_written_where_locks_are_unsupported() {
        let (folder, runtime) = (tempfile::tempdir().unwrap(), Runtime::new(None, 1));
        let name = TableName { size: "2x2".parse().unwrap(), kind: "test".into(), homes: 1 };
        let unsupported = |_: &File| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        let right = Cache::new(folder.path()).lock(&name, 8, unsupported, runtime.unlimited());
        assert!(right.unwrap().is_some());
    }

    #[test]
    fn a_lock_ends_even_if_a_forked_child_has_its_file_open() {
        let (folder, runtime) = (tempfile::tempdir().unwrap(), Runtime::new(None, 1));
        let name = TableName { size: "2x2".parse().unwrap(), kind: "test".into(), homes: 1 };
        let cache = Cache::new(folder.path());
        let lock = || cache.lock(&name, 8, File::try_lock, runtime.unlimited()).unwrap();
        let _inherited = lock().unwrap().0.try_clone().unwrap();
        assert!(lock().is_some());
    }
}
