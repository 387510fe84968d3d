//! What characters and words mean.

use crate::Size;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Word,
    Space,
    /// Ends a field of a table, which may be empty.
    Field,
    Open,
    Close,
    Slash,
}

pub(super) fn class(c: char) -> Class {
    match fold(c) {
        ',' | ';' | '\t' | '|' | '、' => Class::Field,
        '[' | '(' | '{' => Class::Open,
        ']' | ')' | '}' => Class::Close,
        '/' => Class::Slash,
        '"' | '\'' | '`' | '‘'..='‟' | '«' | '»' | '─'..='╿' => Class::Space,
        '\u{feff}' | '\u{200b}'..='\u{200f}' => Class::Space,
        c if c.is_whitespace() => Class::Space,
        _ => Class::Word,
    }
}

/// Undoes what word processors and East Asian keyboards do to ASCII.
pub(super) fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '│' | '┃' | '║' => '|',
        _ => c,
    }
}

fn is_blank_mark(c: char) -> bool {
    matches!(c, 'x' | 'X' | '_' | '.' | '-' | '*')
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit())
}

/// A whole word as one cell. Numbers past `u16::MAX` become that.
pub(super) fn cell(word: &str) -> Option<u16> {
    let named = ["-1", "-1.0", "none", "null"].iter().any(|name| word.eq_ignore_ascii_case(name));
    if named || (word.len() == 1 && word.chars().all(is_blank_mark)) {
        return Some(0);
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole = is_number(whole) && fraction.bytes().all(|b| b == b'0');
    is_whole.then(|| whole.parse().unwrap_or(u16::MAX))
}

/// A word as one cell for each character.
pub(super) fn characters(word: &str, radix: u32) -> Option<Vec<u16>> {
    let read = |c: char| if is_blank_mark(c) { Some(0) } else { Some(c.to_digit(radix)? as u16) };
    word.chars().map(read).collect()
}

/// `None`, `-1` and `2.0` are one cell even where each character would be.
pub(super) fn is_spelt_out(word: &str) -> bool {
    cell(word).is_some() && !is_number(word) && !word.ends_with('.')
}

/// `3x3` cannot be a row of cells, as `2x3` can.
pub(super) fn is_square_size(word: &str) -> bool {
    word.parse::<Size>().is_ok_and(|size| size.width() == size.height())
}

/// How many cells a word seems to be, and how many words of prose. Digits with one stray character
/// are a mistyped run of cells; a date or a size like `4x4` is prose.
pub(super) fn weigh(word: &str) -> (usize, usize) {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (length, digits) = (count(|_| true), count(|c| c.is_ascii_digit()));
    let hexadecimal = length >= 9 && digits >= 4;
    let numerals = if hexadecimal { count(|c| c.is_ascii_hexdigit()) } else { digits };
    let plain = numerals + count(is_blank_mark);
    let dated = length == 10 && count(|c| c == '-' || c == '.') == 2;
    match cell(word) {
        Some(_) => (1, 0),
        None if digits == 0 || dated || is_square_size(word) => (0, 1),
        None if plain == length => (length, 0),
        None if plain + 1 == length && length >= 3 => (plain, 1),
        None => (0, 1),
    }
}

/// Whether the words are one whole board in hexadecimal.
pub(super) fn is_hexadecimal(words: &[&str], size: Option<Size>) -> bool {
    let length: usize = words.iter().map(|word| word.len()).sum();
    (length > 10 && length == size.map_or(16, Size::area))
        && words.iter().all(|word| characters(word, 16).is_some())
        && words.iter().any(|word| characters(word, 10).is_none())
}

/// Whether each digit of the words is a cell. `slashed` words are each a row.
pub(super) fn is_compact(words: &[&str], slashed: bool, size: Option<Size>) -> bool {
    let padded = words.iter().all(|word| word.len() == 2 && word.starts_with('0'));
    let floats = words.iter().all(|word| word.ends_with('.'));
    // `234 15x 768` are the rows of a board; `101 102 103` are tiles of a very tall one.
    let is_tile = |word: &&str| cell(word).is_some_and(|n| usize::from(n) < 100 * words.len());
    let groups = words.len() > 2 && words.iter().all(|word| word.len() == words.len());
    match size {
        _ if words.len() > 1 && (padded || floats) => false,
        Some(size) => size.area() <= 10,
        None => words.len() == 1 || slashed || (groups && !words.iter().all(is_tile)),
    }
}

/// The first word of a title or label, in lower case.
pub(super) fn first_word(text: &str) -> String {
    let from_letter = text.chars().map(fold).skip_while(|c| !c.is_alphanumeric());
    from_letter.take_while(|c| c.is_alphanumeric()).take(16).collect::<String>().to_lowercase()
}
