//! Keeps output from destroying the user's files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::regular::{file_behind, is_regular};

/// Refuses to write, on standard output or to `file`, into one of the `inputs` or standard input.
///
/// Files are compared by what they are and not by name, so links are seen through. Only regular
/// files count: one terminal or socket is often both input and output.
pub fn check_apart(inputs: &[&PathBuf], file: Option<&PathBuf>) -> Result<()> {
    let standard =
        |file: Option<File>, name: &str| Some((Handle::from_file(file?).ok()?, name.to_owned()));
    // Opening a named pipe would block, so its kind is asked first.
    let named = |path: &PathBuf| {
        let handle = fs::metadata(path).ok()?.is_file().then(|| Handle::from_path(path))?;
        Some((handle.ok()?, path.display().to_string()))
    };
    let outputs = [standard(file_behind(io::stdout()), "standard output"), file.and_then(named)];
    for (output, written) in outputs.into_iter().flatten() {
        let files = inputs.iter().filter(|&&path| path != "-").map(|path| named(path));
        let mut all = files.chain([standard(file_behind(io::stdin()), "standard input")]).flatten();
        if let Some((_, read)) = all.find(|(input, _)| *input == output) {
            bail!("cannot write {written}: it is the same file as the input, {read}");
        }
    }
    Ok(())
}

/// A file that keeps what it held until there is something to replace that with.
pub struct OutputFile {
    path: PathBuf,
    file: File,
    is_begun: bool,
}

impl OutputFile {
    /// Opens the file now, so that a bad path is found before a long search and not after it.
    pub fn open(path: &PathBuf) -> Result<OutputFile> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| cannot_write(path))?;
        Ok(OutputFile { path: path.clone(), file, is_begun: false })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let mut write = || {
            if !std::mem::replace(&mut self.is_begun, true) && is_regular(&self.file) {
                self.file.set_len(0)?;
            }
            self.file.write_all(bytes)
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
