//! Takes text from a file, a pipe or a terminal, and tells when no more of it is waiting.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytesBuilder;
use npuzzle_solvers::{Partner, SAMPLE_BYTES};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The lines of one paste, or of a script that prints a start and its goal, come within this time.
const PATIENCE: Duration = Duration::from_millis(100);
/// A program that sends this much at once is emptying a buffer, not waiting for an answer.
const BUFFER_BYTES: usize = 4096;

/// UTF-8 from text that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// What came after some text.
pub enum Then {
    More,
    Silence(Partner),
    End,
    Failure(io::Error),
}

pub struct Feed {
    pieces: Receiver<io::Result<Vec<u8>>>,
    /// Who is at the other end. A file has nobody, and is never silent.
    partner: Option<Partner>,
    was_silent: bool,
    /// A program has been silent before, so it is taken to wait for each answer.
    takes_turns: bool,
}

impl Feed {
    /// A read cannot be given a time limit, so it has a thread of its own.
    pub fn new(source: impl Read + Send + 'static, partner: Option<Partner>) -> io::Result<Feed> {
        let (sender, pieces) = mpsc::sync_channel(4);
        let pump = move || {
            let mut source = BufReader::new(source);
            // The mark is passed on, so that CSV output can have one too.
            if source.fill_buf().is_ok_and(|start| encoding_rs::Encoding::for_bom(start).is_some())
            {
                let _ = sender.send(Ok(BYTE_ORDER_MARK.into()));
            }
            let (mut text, mut buffer) = (decoded(source), vec![0; 1 << 16]);
            loop {
                let piece = text.read(&mut buffer).map(|length| buffer[..length].to_vec());
                let is_last = !piece.as_ref().is_ok_and(|piece| !piece.is_empty());
                if sender.send(piece).is_err() || is_last {
                    return;
                }
            }
        };
        std::thread::Builder::new().spawn(pump)?;
        Ok(Feed { pieces, partner, was_silent: true, takes_turns: false })
    }

    /// Replaces `text` with what is waiting, up to about a sample for advice. After a silence, it
    /// first waits for something.
    pub fn gather(&mut self, text: &mut Vec<u8>) -> Then {
        text.clear();
        let mut since = Instant::now();
        while text.len() < SAMPLE_BYTES {
            let is_turn = self.takes_turns && (1..BUFFER_BYTES).contains(&text.len());
            let patience = if is_turn { Duration::ZERO } else { PATIENCE };
            let partner = self.partner.filter(|_| !self.was_silent);
            let piece = match partner {
                Some(_) => self.pieces.recv_timeout(patience.saturating_sub(since.elapsed())),
                None => self.pieces.recv().map_err(RecvTimeoutError::from),
            };
            match (piece, partner) {
                (Ok(Ok(piece)), _) => text.extend(piece),
                (Ok(Err(error)), _) => return Then::Failure(error),
                (Err(RecvTimeoutError::Timeout), Some(partner)) => {
                    (self.was_silent, self.takes_turns) = (true, partner == Partner::Program);
                    return Then::Silence(partner);
                }
                (Err(_), _) => return Then::End,
            }
            if std::mem::take(&mut self.was_silent) {
                since = Instant::now();
            }
        }
        Then::More
    }
}
