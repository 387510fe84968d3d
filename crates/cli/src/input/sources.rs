//! Opens each input, and hands it to the reader of text or to that of images.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Error, anyhow};
use npuzzle_solvers::{Partner, ReadOptions};
use npuzzle_vision::Hints;

use super::batch::{Batch, Collector};
use super::feed::{Feed, decoded};
use super::image;
use crate::regular::{file_behind, is_regular};
use crate::screenshot::Content;

/// Takes a batch, and says whether more are wanted.
type Sink<'a> = &'a mut dyn FnMut(Batch) -> bool;

/// How the inputs of one run are read. Each method says whether the next input is wanted.
#[derive(Default)]
pub struct Sources {
    pub options: ReadOptions,
    pub hints: Hints,
    pub takes_unsure: bool,
    pub are_several: bool,
}

impl Sources {
    pub fn read_file(&self, path: &Path, send: Sink) -> bool {
        let name = &if path == "-" { String::new() } else { format!("{}: ", path.display()) };
        match open(path) {
            Ok((Content::Text(text), partner)) => self.read_text(text, partner, name, send),
            Ok((Content::Image(file), _)) => {
                let batch = image::batch(file, name, &self.hints, &self.options, self.takes_unsure);
                batch.error.is_none() & send(batch)
            }
            Err(error) => fail(anyhow!("cannot read {name}{error}"), send),
        }
    }

    /// Messages start with `name`.
    pub fn read_text(
        &self,
        text: impl Read + Send + 'static,
        partner: Option<Partner>,
        name: &str,
        send: Sink,
    ) -> bool {
        let Hints { crop, finished, .. } = &self.hints;
        if let Some(flag) = crop.and(Some("--crop")).or(finished.as_ref().and(Some("--finished"))) {
            let message = format!("{name}{flag} is for an image, and this input is not one");
            // Among several inputs, the flag may be meant for another.
            if !self.are_several {
                return fail(anyhow!(message), send);
            }
            send(Batch { notes: vec![message], ..Batch::default() });
        }
        match Feed::new(text, partner) {
            Ok(feed) => Collector::new(&self.options, name).read(feed, send),
            Err(error) => fail(anyhow!("cannot read {name}{error}"), send),
        }
    }
}

fn fail(error: Error, send: Sink) -> bool {
    send(Batch { error: Some(error), ..Batch::default() });
    false
}

/// Opens a file, or standard input for `-`. Anything but a regular file may have a partner behind it.
fn open(path: &Path) -> io::Result<(Content, Option<Partner>)> {
    if path != "-" {
        let file = File::open(path)?;
        let partner = (!is_regular(&file)).then_some(Partner::Program);
        return Ok((Content::of(file)?, partner));
    }
    let partner = match file_behind(io::stdin()) {
        Some(_) => None,
        None if io::stdin().is_terminal() => Some(Partner::Person),
        None => Some(Partner::Program),
    };
    Ok((Content::of(io::stdin())?, partner))
}

/// Opens an input that holds no boards, such as a file of moves, as UTF-8.
pub fn open_text(path: &Path) -> io::Result<impl Read + use<>> {
    match open(path)?.0 {
        Content::Text(text) => Ok(decoded(text)),
        Content::Image(_) => Err(io::Error::other("it is an image, and text is wanted here")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch_sizes(text: String) -> Vec<usize> {
        let mut sizes = Vec::new();
        assert!(Sources::default().read_text(io::Cursor::new(text), None, "", &mut |batch| {
            sizes.push(batch.puzzles.len());
            true
        }));
        sizes
    }

    #[test]
    fn a_small_file_is_one_batch_and_a_large_one_many() {
        let board = "1 2 3 4 5 6 7 0 8\n";
        assert_eq!(batch_sizes(board.repeat(100)), [100]);
        let sizes = batch_sizes(board.repeat(20_000));
        assert!(sizes.len() > 2 && sizes.iter().sum::<usize>() == 20_000, "{sizes:?}");
    }
}
