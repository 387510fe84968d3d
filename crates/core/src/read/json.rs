//! Records in JSON: objects one after another or in arrays, in any layout.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::goals::{Tiles, Written};
use super::record::{self, Field};
use super::text::words::is_number;
use super::{ReadError, Rules, excerpt};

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
        let due = input.len() < 1 << 12 || input.len() >= (2 * self.tried).min(record::MAX_BYTES);
        if !(due || seems_over || ended) {
            return Ok(None);
        }
        let within = &input[..input.len().min(record::MAX_BYTES)];
        let mut objects = serde_json::Deserializer::from_slice(within).into_iter::<Fields>();
        let is_first = self.is_records.is_none();
        self.tried = 0;
        let error = match objects.next() {
            Some(Ok(fields)) => {
                let is_record = |board: &Written| {
                    board.tiles.is_whole(rules)
                        || fields
                            .board
                            .is_some_and(|b| rules.keep_going || record::is_whole(b.get()))
                };
                let board = Some(fields.read(rules, line)).filter(|b| !is_first || is_record(b));
                return Ok(Some((objects.byte_offset(), board)));
            }
            Some(Err(error)) if !error.is_eof() || (ended && within == input) => error,
            _ if within.len() == record::MAX_BYTES => return Err(record::too_long(line)),
            _ => {
                self.tried = input.len();
                return Ok(None);
            }
        };
        self.lost = !is_first;
        let error = error.to_string();
        let cause = error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause);
        let tiles =
            record::unreadable(line, format!("this is not a JSON record: {}", excerpt(cause)));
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

/// The values that matter, still as JSON.
#[derive(Default)]
struct Fields<'a> {
    id: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    /// Further fields that are named like a board, as `"tiles": 8` is.
    other_boards: Vec<&'a RawValue>,
    /// The fields `"0"`, `"1"` and on, which pandas writes for a cell in each column.
    cells: Vec<&'a str>,
    goals: Vec<(Field, &'a RawValue)>,
    moves: Option<&'a RawValue>,
}

impl Fields<'_> {
    fn read(&self, rules: &Rules, line: usize) -> Written {
        let read = |value: &RawValue| {
            let value = text(value).unwrap_or_default();
            match record::board(&value, line, rules) {
                // On a line of its own, the blank `""` would be an empty line.
                Tiles::Unreadable(_) | Tiles::Labelled(_)
                    if value.starts_with('[') && value.contains(['\r', '\n']) =>
                {
                    record::board(&value.replace(['\r', '\n'], " "), line, rules)
                }
                tiles => tiles,
            }
        };
        let is_ordinary = |tiles: &Tiles| matches!(tiles, Tiles::Ordinary(_));
        let mut tiles = match self.board {
            Some(value) => read(value),
            None if !self.cells.is_empty() => record::board(&self.cells.join(","), line, rules),
            None => record::unreadable(line, "this record has no `board` field"),
        };
        if !is_ordinary(&tiles) {
            tiles = self
                .other_boards
                .iter()
                .map(|value| read(value))
                .find(is_ordinary)
                .unwrap_or(tiles);
        }
        let goal = self
            .goals
            .iter()
            .find_map(|&(field, value)| field.goal(&text(value)?, &tiles, line, rules));
        let id = self.id.and_then(text).filter(|id| !id.is_empty()).map(Cow::into_owned);
        let moves = self.moves.and_then(moves);
        Written { goal: goal.map(Box::new), moves, ..Written::new(tiles, id, line) }
    }
}

/// A string's contents, nothing for null, and any other value as it is written.
fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    let json = value.get();
    match json.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        Some(inner) if !inner.contains('\\') => Some(inner.into()),
        Some(inner) => Some(serde_json::from_str::<String>(json).map_or(inner.into(), Cow::Owned)),
        None => (json != "null").then_some(json.into()),
    }
}

fn moves(value: &RawValue) -> Option<String> {
    let list = value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok());
    let Some::<Vec<&RawValue>>(items) = list.flatten() else {
        return text(value).map(Cow::into_owned);
    };
    let one_line = |item: &&RawValue| match text(item).unwrap_or("null".into()) {
        list if list.starts_with('[') => list.replace(['\r', '\n'], ""),
        rows => rows.trim().lines().collect::<Vec<_>>().join("/"),
    };
    Some(items.iter().map(one_line).collect::<Vec<_>>().join("\n"))
}

impl<'a> serde::Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields::default())
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Fields<'a>, A::Error> {
        while let Some(key) = map.next_key::<&RawValue>()? {
            let key = text(key).unwrap_or_default();
            match Field::named(&key) {
                Field::Id => self.id = Some(map.next_value()?),
                Field::OtherId => self.id = self.id.or(Some(map.next_value()?)),
                Field::Board if self.board.is_none() || key == "board" => {
                    self.other_boards.extend(self.board.replace(map.next_value()?));
                }
                Field::Board => self.other_boards.push(map.next_value()?),
                goal @ (Field::Goal | Field::OtherGoal) => {
                    self.goals.push((goal, map.next_value()?))
                }
                Field::Moves => self.moves = Some(map.next_value()?),
                Field::Ignored if is_number(&key) && key.parse() == Ok(self.cells.len()) => {
                    self.cells.push(map.next_value::<&RawValue>()?.get());
                }
                Field::Ignored => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}
