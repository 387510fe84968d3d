//! Tells an image from text by its first bytes, and loads it.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail};
use npuzzle_vision::{MAX_BYTES, RgbImage};

/// So many bytes show what format a file has.
const SIGNATURE_BYTES: usize = 12;

/// A file or a stream whose kind is known. It can still be read from its first byte.
pub enum Content {
    /// An image, perhaps of a format that is not read.
    Image(Box<dyn Read + Send>),
    /// Anything else.
    Text(Box<dyn Read + Send>),
}

impl Content {
    /// Waits for the first bytes, but never for more than a line of text: a program that has sent
    /// `12/03` and a line break may send nothing else until it has its answer.
    pub fn of(mut source: impl Read + Send + 'static) -> io::Result<Content> {
        let has_line =
            |start: &[u8]| str::from_utf8(start).is_ok_and(|it| it.contains(['\n', '\r']));
        let (mut start, mut buffer) = (Vec::new(), [0; 256]);
        let rest: Box<dyn Read + Send> = loop {
            match source.read(&mut buffer) {
                // A terminal would wait for a second Ctrl-D if it were read again.
                Ok(0) => break Box::new(io::empty()),
                Ok(length) => start.extend(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            if start.len() >= SIGNATURE_BYTES || has_line(&start) {
                break Box::new(source);
            }
        };
        let kind = if is_image(&start) { Content::Image } else { Content::Text };
        Ok(kind(Box::new(Cursor::new(start).chain(rest))))
    }
}

/// Whether a file that starts with these bytes is an image, even of a format that is not read.
pub fn is_image(start: &[u8]) -> bool {
    npuzzle_vision::is_image(start) || other_format(start).is_some()
}

/// Whether a path names an image. A pipe does not count, since looking into it would use it up.
pub fn is_image_file(path: &Path) -> bool {
    path.is_file() && matches!(File::open(path).and_then(Content::of), Ok(Content::Image(_)))
}

/// The name of a format that people are likely to try, but that is not read. Each pattern has a
/// control character in it, so that a label like `BMX` or `GIF89a` is still text.
fn other_format(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0, 0, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => "an AVIF image",
        [0, 0, _, _, b'f', b't', b'y', b'p', b'h', b'e', ..]
        | [0, 0, _, _, b'f', b't', b'y', b'p', b'm', b'i', b'f', ..] => "a HEIC image",
        [b'G', b'I', b'F', b'8', _, b'a', _, ..b' ', ..] => "a GIF image",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "a BMP image",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "a TIFF image",
        _ => return None,
    })
}

/// The image in a file or a stream, of which no more is read than an image may have.
pub fn load(source: impl Read) -> Result<RgbImage> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if let Some(format) = other_format(&bytes) {
        bail!("this is {format}; save it as PNG, JPEG or WebP");
    }
    Ok(npuzzle_vision::decode(&bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_known_even_if_it_comes_in_pieces() {
        for start in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"RIFF\x0c\x01\0\0WEBPVP8 "] {
            for cut in 1..start.len() {
                let content = Content::of(start[..cut].chain(&start[cut..])).unwrap();
                let Content::Image(mut image) = content else { panic!("cut at {cut}") };
                let mut bytes = Vec::new();
                image.read_to_end(&mut bytes).unwrap();
                assert_eq!(bytes, start);
            }
        }
    }
}
