//! A stream of JSON objects: one after another, or in arrays.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::{self, Column, MAX_BYTES, Value};
use crate::read::error::{Read, ReadError, ReadErrorKind as Kind, excerpt};
use crate::read::items::Context;
use crate::read::names::Role;

#[derive(Debug, Default)]
pub struct Json {
    line: usize,
    /// How much of an unfinished object has been tried. Waiting for twice as much keeps time linear.
    pub tried: usize,
    /// The keys of the last object, which the next is likely to have too.
    columns: Vec<Column>,
    is_in_array: bool,
    /// After a syntax error: whether a `{` here would start a line, or follow an object.
    recovering: Option<bool>,
}

impl Json {
    pub fn at(line: usize) -> Json {
        Json { line, ..Json::default() }
    }

    /// Whether the text opens with `{"` or `[{"`, spaces aside, or `None` if it is too short to tell.
    pub fn opens(text: &[u8]) -> Option<bool> {
        let mut bytes = text.iter().filter(|byte| !byte.is_ascii_whitespace());
        let first = *bytes.next()?;
        Some(if first == b'[' { *bytes.next()? } else { first } == b'{' && *bytes.next()? == b'"')
    }

    /// Takes all the whole objects off the front of a text, which `is_last` if no more will come.
    pub fn read(&mut self, text: &mut &[u8], is_last: bool, context: &mut Context) -> Read {
        while let Some(&byte) = text.first() {
            let mut length = 1;
            match (byte, self.recovering) {
                (b'{', None | Some(true)) => match self.object(text, is_last, context)? {
                    Some(whole) => length = whole,
                    None => return Ok(()),
                },
                (b'\n' | b'}', Some(_)) => self.recovering = Some(true),
                (b' ' | b'\t' | b'\r' | b'\n' | b',' | b'`', _) => {}
                (_, Some(_)) => self.recovering = Some(false),
                (b'[' | b']', None) => self.is_in_array = byte == b'[',
                _ => self.fail("the input began as JSON, but this is no object", context),
            }
            self.line += memchr::memchr_iter(b'\n', &text[..length]).count();
            *text = &text[length..];
        }
        let is_cut_off = is_last && self.is_in_array && self.recovering.is_none();
        if is_cut_off {
            Err(Kind::Record.at(self.line, "the JSON array never closes"))
        } else {
            Ok(())
        }
    }

    fn fail(&mut self, message: &str, context: &mut Context) {
        fields::read(&mut [], &[], self.line, Err(Kind::Record.at(self.line, message)), context);
        self.recovering = Some(false);
    }

    /// Reads the object that starts the text, and gives its length, unless it is unfinished.
    fn object(&mut self, text: &[u8], is_last: bool, context: &mut Context) -> Read<Option<usize>> {
        if text.len() < MAX_BYTES.min(2 * self.tried) && !is_last {
            return Ok(None);
        }
        let mut objects =
            serde_json::Deserializer::from_slice(&text[..text.len().min(MAX_BYTES)]).into_iter();
        (self.tried, self.recovering) = (0, None);
        let error = match objects.next().expect("the text is not empty") {
            Ok(Object(fields)) => {
                if !self.columns.iter().map(|it| &*it.name).eq(fields.iter().map(|it| &*it.0)) {
                    self.columns = fields.iter().map(|(name, _)| Column::new(name)).collect();
                }
                let readers = self
                    .columns
                    .iter()
                    .map(|it| if it.role == Some(Role::Moves) { moves } else { value });
                let values =
                    Vec::from_iter(readers.zip(&fields).map(|(read, field)| read(field.1)));
                fields::read(&mut self.columns, &values, self.line, Ok(()), context);
                return Ok(Some(objects.byte_offset()));
            }
            Err(error) if error.is_eof() && text.len() >= MAX_BYTES => {
                return Err(ReadError::too_long(self.line, MAX_BYTES));
            }
            Err(error) => error,
        };
        let lines = text.split_inclusive(|&byte| byte == b'\n').take(error.line() - 1);
        let place =
            (lines.map(<[u8]>::len).sum::<usize>() + error.column()).clamp(1, text.len()) - 1;
        // The message quotes the word at fault, so all of that must have come.
        let word =
            text[place..].iter().take(20).take_while(|it| it.is_ascii_alphanumeric()).count();
        let may_go_on = place + word.max(1) == text.len() && text[place] != b'\n';
        if !is_last && (error.is_eof() || may_go_on) {
            self.tried = text.len();
            return Ok(None);
        }
        let found = excerpt(&String::from_utf8_lossy(&text[place..place + word.max(1)]));
        match error.to_string().split(" at line").next().unwrap_or_default() {
            "invalid unicode code point" => self.fail(ReadError::not_utf8(0).message(), context),
            cause => self.fail(&format!("this is not valid JSON: {cause}, at `{found}`"), context),
        }
        // A line that was cut off can swallow the object after it, which is then read again.
        let starts = memchr::memmem::rfind_iter(&text[..=place], b"\n{");
        Ok(Some(starts.take(2).last().unwrap_or(place).max(1)))
    }
}

/// A string without its quotes, and anything else as it was written.
fn value(raw: &RawValue) -> Value<'_> {
    let text = raw.get();
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.into()),
        Some(escaped) => Some(serde_json::from_str(text).map_or(escaped.into(), Cow::Owned)),
        None => (text != "null").then_some(text.into()),
    }
}

/// A list of moves or of boards has one item a line.
fn moves(raw: &RawValue) -> Value<'_> {
    let Ok(list) = serde_json::from_str::<Vec<&RawValue>>(raw.get()) else { return value(raw) };
    let line = |item: &RawValue| match item.get().starts_with('"') {
        true => value(item).unwrap_or_default().replace('\n', "/"),
        false => item.get().replace(['\n', '\r'], ""),
    };
    let lines = list.into_iter().fold(String::new(), |lines, item| lines + &line(item) + "\n");
    Some(lines.trim_end().to_owned().into())
}

/// An object's fields in their order, repeats included, with their values unparsed.
struct Object<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Object<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Object<'a>, A::Error> {
        while let Some((name, raw)) = map.next_entry()? {
            self.0.push((value(name).unwrap_or_default(), raw));
        }
        Ok(self)
    }
}
