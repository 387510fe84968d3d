//! One row of a table, which the CSV parser cuts into fields. It may span lines.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::read::text::words::fold;

#[derive(Debug)]
pub struct Row {
    parser: csv_core::Reader,
    /// It is ASCII.
    pub delimiter: char,
    /// It is drawn or padded for people to read, so it is tidied before it is parsed.
    drawn: bool,
    /// The line on which it began, until it ends.
    pub open: Option<usize>,
    /// Its fields, one after another, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Row {
    /// For rows in the style of this header.
    pub fn like(header: &str, delimiter: char) -> Row {
        let drawn = " |".contains(delimiter)
            || !header.contains(delimiter)
            || header.contains(&format!("{delimiter} "));
        let parser = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Row { parser, delimiter, drawn, open: None, bytes: Vec::new(), ends: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// About how long its text is.
    pub fn length(&self) -> usize {
        self.bytes.len() + self.ends.len()
    }

    /// Feeds the parser a line, and gives the line on which the record began if it is now whole.
    pub fn parse(&mut self, text: &[u8], line: usize) -> Option<usize> {
        if self.open.is_none() {
            self.bytes.clear();
            self.ends.clear();
        }
        let tidied = self.drawn.then(|| self.tidy(&String::from_utf8_lossy(text)));
        self.open.get_or_insert(line);
        for mut input in [tidied.as_ref().map_or(text, String::as_bytes), b"\n"] {
            while !input.is_empty() {
                let (bytes, ends) = (self.bytes.len(), self.ends.len());
                self.bytes.resize(bytes + input.len(), 0);
                self.ends.resize(ends + 4, 0);
                let (result, read, written, ended) = self.parser.read_record(
                    input,
                    &mut self.bytes[bytes..],
                    &mut self.ends[ends..],
                );
                self.bytes.truncate(bytes + written);
                self.ends.truncate(ends + ended);
                input = &input[read..];
                if result == ReadRecordResult::Record {
                    return self.open.take();
                }
            }
        }
        None
    }

    /// The line without its borders, or the padding before its fields.
    fn tidy(&self, text: &str) -> String {
        let text: String = text.trim_matches(' ').chars().map(fold).collect();
        let inner = text.strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
        let fields =
            inner.unwrap_or(&text).split(self.delimiter).map(|field| field.trim_start_matches(' '));
        let fields = fields.filter(|field| self.delimiter != ' ' || !field.is_empty());
        fields.collect::<Vec<_>>().join(&self.delimiter.to_string())
    }

    pub fn field(&self, at: usize) -> Cow<'_, str> {
        let Some(&end) = self.ends.get(at) else { return "".into() };
        let bytes = &self.bytes[if at == 0 { 0 } else { self.ends[at - 1] }..end];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }
}
