//! Records in JSON: objects one after another or in arrays, in any layout.

use super::object::Fields;
use crate::read::item::Written;
use crate::read::{ReadError, Rules, excerpt, records};

/// What the input starts with. A length counts the bytes that are used up.
pub enum Step {
    /// Too little has come to tell.
    Wait,
    Text,
    Skip(usize),
    Record(usize, Written),
}

#[derive(Debug, Default)]
pub struct Json {
    /// Whether the first object was a record, once it has been seen.
    pub is_records: Option<bool>,
    /// The line on which an array was opened.
    pub array: Option<usize>,
    /// The rest of a broken record is being passed over.
    lost: bool,
    /// How much there was of an unfinished record when it was last parsed.
    tried: usize,
}

impl Json {
    /// Whether a line that starts with this byte needs a look.
    #[inline]
    pub fn may_start(&self, first: u8) -> bool {
        self.is_records.unwrap_or(matches!(first, b'{' | b'[' | b' ' | b'\t'))
    }

    /// `input` starts a line, or follows the last step.
    pub fn step(
        &mut self,
        input: &[u8],
        ended: bool,
        line: usize,
        rules: &Rules,
    ) -> Result<Step, ReadError> {
        if self.lost {
            return Ok(self.find_next_record(input, ended));
        }
        let wait = if ended || input.len() > 1 << 20 { Step::Text } else { Step::Wait };
        let spaces = input.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let rest = &input[spaces..];
        let object = match (rest, self.array, self.is_records) {
            ([b'{', ..], ..) => rest,
            ([] | [b',' | b'\n' | b'\r', ..], _, Some(true)) => {
                return Ok(Step::Skip(input.len().min(spaces + 1)));
            }
            ([b']', ..], Some(_), _) => {
                self.array = None;
                return Ok(Step::Skip(spaces + 1));
            }
            (_, Some(_), _) => rest,
            ([], ..) => return Ok(wait),
            ([b'[', inner @ ..], ..) => match inner.trim_ascii_start() {
                [] => return Ok(wait),
                object @ [b'{', ..] => object,
                _ => return Ok(Step::Text),
            },
            _ => return Ok(Step::Text),
        };
        let start = input.len() - object.len();
        let own_line = line + input[..start].iter().filter(|&&byte| byte == b'\n').count();
        let Some((length, board)) = self.record(object, ended, own_line, rules)? else {
            return Ok(Step::Wait);
        };
        let Some(board) = board else {
            self.is_records = Some(false);
            return Ok(Step::Text);
        };
        self.is_records = Some(true);
        self.array = self.array.or((start > spaces).then_some(line));
        let end = start + length;
        Ok(Step::Record(end + usize::from(!self.lost && input.get(end) == Some(&b'\n')), board))
    }

    /// The length of the object at the start of `input`, if all of it has come, and its board,
    /// unless it is the first and is no record.
    fn record(
        &mut self,
        input: &[u8],
        ended: bool,
        line: usize,
        rules: &Rules,
    ) -> Result<Option<(usize, Option<Written>)>, ReadError> {
        // A long record is parsed again only when it has doubled or seems to be over, so that time
        // stays linear. A partner who waits for an answer has ended the line.
        let seems_over = input.ends_with(b"\n") && input.trim_ascii_end().ends_with(b"}");
        let due = input.len() < 1 << 12 || input.len() >= (2 * self.tried).min(records::MAX_BYTES);
        if !(due || seems_over || ended) {
            return Ok(None);
        }
        let within = &input[..input.len().min(records::MAX_BYTES)];
        let mut objects = serde_json::Deserializer::from_slice(within).into_iter::<Fields>();
        let is_first = self.is_records.is_none();
        self.tried = 0;
        let error = match objects.next() {
            Some(Ok(fields)) => {
                let is_record = |board: &Written| {
                    board.tiles.is_whole(rules)
                        || fields
                            .board
                            .is_some_and(|b| rules.keep_going || records::is_whole(b.get()))
                };
                let board = Some(fields.read(rules, line)).filter(|b| !is_first || is_record(b));
                return Ok(Some((objects.byte_offset(), board)));
            }
            Some(Err(error)) if !error.is_eof() || (ended && within == input) => error,
            _ if within.len() == records::MAX_BYTES => return Err(ReadError::long_record(line)),
            _ => {
                self.tried = input.len();
                return Ok(None);
            }
        };
        self.lost = !is_first;
        let error = error.to_string();
        let cause = error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause);
        let tiles =
            records::unreadable(line, format!("this is not a JSON record: {}", excerpt(cause)));
        Ok(Some((1, (!is_first).then(|| Written::new(tiles, None, line)))))
    }

    /// In an array that is the next object. In JSON Lines it is the next line at the margin.
    fn find_next_record(&mut self, input: &[u8], ended: bool) -> Step {
        let starts = |pair: &[u8]| match self.array {
            Some(_) => pair[1] == b'{',
            None => pair[0] == b'\n' && !b" \t}]".contains(&pair[1]),
        };
        match input.windows(2).position(starts) {
            Some(at) => {
                self.lost = false;
                Step::Skip(at + 1)
            }
            None if ended => {
                self.array = None;
                Step::Skip(input.len())
            }
            None if input.len() > 1 => Step::Skip(input.len() - 1),
            None => Step::Wait,
        }
    }
}
