//! Cuts one line into a label and rows of cells.

use super::block::Row;
use super::error::{Cause, excerpt};
use super::words::{self, Class, class, fold};
use crate::Size;

/// A word this long is a whole board, perhaps mistyped, and not a count or a puzzle's number.
const BOARD_WORD: usize = 8;

/// What a line holds, apart from its label.
#[derive(Debug, Default, PartialEq)]
pub(super) enum Content {
    /// An empty line, or only separators.
    #[default]
    Empty,
    /// A ruled line or a comment.
    Nothing,
    /// Prose. Its first word is kept in case it stands where a row must.
    Title(String),
    Rows(Vec<Row>),
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub label: Option<String>,
    /// The label is a leading word, which could also be a mistyped cell.
    pub bare_label: bool,
    pub content: Content,
    /// Words of several characters were read as a cell for each.
    pub compact: bool,
    /// The cells are one short word, which may be a count or a size instead.
    pub lone: bool,
    /// Brackets opened, less brackets closed.
    pub opened: isize,
    /// A slash at the end promises another row.
    pub continued: bool,
}

/// `size` is that of the board being read, if known; `bracketed` says that a bracket is open.
pub(super) fn parse(raw: &str, size: Option<Size>, bracketed: bool) -> Result<Line, Cause> {
    if means_nothing(raw) {
        return Ok(Line { content: Content::Nothing, ..Line::default() });
    }
    let (label, text) = split_label(raw.split(|c| fold(c) == '#').next().unwrap_or(raw));
    let text: String = text.chars().map(fold).collect();
    let mut line = Line { label: trim_label(label), ..Line::default() };
    let mut rows = split_rows(&text);
    let mut words = written(&rows);

    let hexadecimal = words::is_hexadecimal(&words, size);
    if !hexadecimal && is_title(&words) {
        return Ok(Line { content: Content::Title(excerpt(words[0])), ..line });
    }
    let count = |wanted| text.chars().filter(|&c| class(c) == wanted).count() as isize;
    line.opened = count(Class::Open) - count(Class::Close);
    if words.is_empty() {
        return Ok(line);
    }
    if !hexadecimal && is_leading_word(words[0]) {
        let word = words.remove(0);
        let end = word.as_ptr().addr() - text.as_ptr().addr() + word.len();
        let rest = text[end..].trim_start_matches(|c| class(c) == Class::Space);
        rows = split_rows(rest.strip_prefix(|c| class(c) == Class::Field).unwrap_or(rest));
        line.bare_label = line.label.is_none();
        line.label.get_or_insert_with(|| word.to_owned());
    }

    // `234/15x/768` has three rows, but `[1] [2] [3]` is one.
    let one_word_rows = rows.len() > 1 && rows.iter().all(|row| row.len() == 1);
    let slashed = one_word_rows && text.contains('/') && words.iter().any(|word| word.len() > 1);
    if one_word_rows && !slashed {
        rows = vec![rows.concat()];
    }
    // Pretty-printed JSON has one number on each line.
    let listed = bracketed && words.len() == 1 && words[0].len() < 5 && !text.contains(['"', '\'']);
    let radix = match words::is_hexadecimal(&words, size) {
        true => Some(16),
        false => (!listed && words::is_compact(&words, slashed, size)).then_some(10),
    };
    let read = |row: &Vec<&str>| read_row(row, radix, slashed);
    let mut cells: Vec<Row> = rows.iter().map(read).collect::<Result<_, _>>()?;
    if let Some(width) = inline_row_width(&text).filter(|_| cells.len() == 1 && radix.is_none()) {
        let rows: Vec<Row> = cells[0].chunks(width).map(<[_]>::to_vec).collect();
        if super::block::Block::of(&rows, 0).board().is_some() {
            cells = rows;
        }
    }
    line.compact = cells.iter().flatten().flatten().count() > words.len();
    line.lone = matches!(words[..], [word] if word.len() < BOARD_WORD
        && (words::is_number(word.trim_end_matches(".0")) || word.parse::<Size>().is_ok()));
    line.continued = text.trim_end().ends_with('/');
    Ok(Line { content: Content::Rows(cells), ..line })
}

pub(super) fn means_nothing(raw: &str) -> bool {
    let is_stroke = |&c: &char| "-=_+~*.".contains(c) || ('─'..='╿').contains(&c);
    let ruled = !raw.chars().any(char::is_alphanumeric)
        && raw.chars().map(fold).filter(is_stroke).count() >= 2;
    ruled || raw.chars().find(|&c| class(c) != Class::Space && c != '\t').map(fold) == Some('#')
}

/// Cells before a colon are a mistyped row, not a label; so is `7 : 6`.
fn split_label(text: &str) -> (&str, &str) {
    let Some((label, rest)) = text.split_once(|c| matches!(fold(c), ':' | '=')) else {
        return ("", text);
    };
    let cells = |text| {
        let words = written(&split_rows(text));
        let is_cell = |word: &&str| word.len() <= 2 && words::cell(word).is_some();
        words.iter().all(is_cell).then_some(words.len())
    };
    match cells(label) {
        Some(2..) => ("", text),
        Some(1) if cells(rest) == Some(1) => ("", text),
        _ => (label, rest),
    }
}

pub(super) fn trim_label(label: &str) -> Option<String> {
    let label = label.trim_matches(|c| matches!(class(c), Class::Space | Class::Field) || c == '{');
    (!label.is_empty()).then(|| label.to_owned())
}

/// Splits off the first field of a line under an `id` header, which shows the separator and any
/// margin of empty fields.
pub(super) fn split_id<'a>(text: &'a str, header: &str) -> Option<(&'a str, &'a str)> {
    let is_field = |c: char| class(c) == Class::Field;
    let (margin, names) = header.split_at(header.find(char::is_alphabetic)?);
    let text = text.splitn(margin.matches(is_field).count() + 1, is_field).last()?;
    let text = text.trim_start_matches(' ');
    let separator = names.chars().find(|&c| is_field(c)).unwrap_or(' ');
    let quoted = text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 2);
    let end = quoted + text[quoted..].find(separator)?;
    Some((&text[..end], &text[end + separator.len_utf8()..]))
}

/// The words of a line, row by row. An empty word is an empty cell.
fn split_rows(text: &str) -> Vec<Vec<&str>> {
    let bordered = text.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
    let pieces = bordered.unwrap_or(text).split_inclusive(|c| class(c) != Class::Word);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    // The last thing met that was not a space.
    let mut last = Class::Slash;
    for piece in pieces.chain(["/"]) {
        let word = piece.trim_end_matches(|c| class(c) != Class::Word);
        if !word.is_empty() {
            row.push(word);
            last = Class::Word;
        }
        let end = piece.chars().next_back().map_or(Class::Word, class);
        let empty_brackets = (last, end) == (Class::Open, Class::Close);
        let empty_field = match end {
            Class::Field => !matches!(last, Class::Word | Class::Close),
            Class::Close | Class::Slash => last == Class::Field,
            _ => false,
        };
        if empty_field || empty_brackets {
            row.push("");
        }
        if matches!(end, Class::Open | Class::Close | Class::Slash) {
            let ended = std::mem::take(&mut row);
            if empty_brackets || ended.iter().any(|word| !word.is_empty()) {
                rows.push(ended);
            }
        }
        if !matches!(end, Class::Word | Class::Space) {
            last = end;
        }
    }
    rows
}

fn written<'a>(rows: &[Vec<&'a str>]) -> Vec<&'a str> {
    rows.iter().flatten().copied().filter(|word| !word.is_empty()).collect()
}

/// In `1 2 3; 4 5 0`, semicolons (or bars) may end rows of this many cells.
fn inline_row_width(text: &str) -> Option<usize> {
    let groups = text.split([';', '|']).map(|group| written(&split_rows(group)).len());
    let mut widths = groups.filter(|&width| width > 0);
    let (first, second) = (widths.next()?, widths.next()?);
    (first > 1 && second == first && widths.all(|width| width == first)).then_some(first)
}

fn is_leading_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && matches!(words::weigh(word), (0..3, 1))
}

/// A line that is mostly cells is a board, however mistyped; the rest are titles.
fn is_title(line: &[&str]) -> bool {
    let weights = || line.iter().map(|word| words::weigh(word));
    let (cells, prose) = weights().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    match line {
        [name, number] if is_leading_word(name) => {
            number.len() < BOARD_WORD || words::weigh(number).0 == 0
        }
        _ => cells < 2 * prose,
    }
}

fn read_row(row: &[&str], radix: Option<u32>, slashed: bool) -> Result<Row, Cause> {
    let mut cells = Row::new();
    for &word in row {
        let not_a_cell = || Cause::Word(excerpt(word));
        if word.is_empty() {
            cells.push(None);
        } else if let Some(radix) = radix.filter(|_| slashed || !words::is_spelt_out(word)) {
            let run = words::characters(word, radix).ok_or_else(not_a_cell)?;
            cells.extend(run.into_iter().map(Some));
        } else {
            let number = words::cell(word).ok_or_else(not_a_cell)?;
            if usize::from(number) > Size::MAX_SIDE.pow(2) {
                return Err(Cause::Huge(excerpt(word)));
            }
            cells.push(Some(number));
        }
    }
    Ok(cells)
}
