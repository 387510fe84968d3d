//! What characters and words mean.

use crate::Size;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    Space,
    /// Ends a field of a table, which may be empty.
    Field,
    Open,
    Close,
    /// Ends a row.
    Slash,
}

pub fn class(c: char) -> Class {
    match fold(c) {
        '0'..='9' => Class::Word,
        ',' | ';' | '\t' | '|' | '、' => Class::Field,
        '[' | '(' | '{' => Class::Open,
        ']' | ')' | '}' => Class::Close,
        '/' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Class::Slash,
        '"' | '\'' | '`' | '‘'..='‟' | '«' | '»' | '─'..='╿' => Class::Space,
        '\u{feff}' | '\u{200b}'..='\u{200f}' => Class::Space,
        c if c.is_whitespace() => Class::Space,
        _ => Class::Word,
    }
}

/// Undoes what word processors and East Asian keyboards do to ASCII.
pub fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' => '|',
        _ => c,
    }
}

pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| class(c) != Class::Word).filter(|word| !word.is_empty())
}

/// Where a word of the text starts.
pub fn offset(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_blank_mark(c: char) -> bool {
    matches!(c, 'x' | 'X' | '_' | '.' | '-' | '*')
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit())
}

/// A whole word as one cell, 0 being the blank. Numbers past `u16::MAX` become that.
pub fn cell(word: &str) -> Option<u16> {
    let (whole, fraction) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let zeros = |digits: &str| digits.bytes().all(|b| b == b'0');
    if !whole.is_empty() && (fraction.is_empty() || fraction.strip_prefix('.').is_some_and(zeros)) {
        return Some(whole.parse().unwrap_or(u16::MAX));
    }
    // `-1`, and the `2.000e+00` of NumPy's `savetxt`.
    if (word.starts_with("-1") || (!whole.is_empty() && word.contains('+')))
        && let Ok(number) = word.parse::<f64>()
    {
        return (number.fract() == 0.0 && number >= -1.0).then_some(number as u16);
    }
    let named = ["none", "null"].iter().any(|name| word.eq_ignore_ascii_case(name));
    (named || (word.len() == 1 && word.chars().all(is_blank_mark))).then_some(0)
}

/// A character as one cell.
pub fn character(c: char, radix: u32) -> Option<u16> {
    if is_blank_mark(c) { Some(0) } else { Some(c.to_digit(radix)? as u16) }
}

fn characters(word: &str, radix: u32) -> Option<Vec<u16>> {
    word.chars().map(|c| character(c, radix)).collect()
}

/// `None`, `-1` and `2.0` are one cell even where each character would be.
pub fn is_spelt_out(word: &str) -> bool {
    cell(word).is_some() && !is_number(word) && !word.ends_with('.')
}

/// Whether the words are one whole board in hexadecimal, or one row of a 4x4 with a letter in it.
pub fn is_hexadecimal(words: &[&str], size: Option<Size>) -> bool {
    if let ([word], None) = (words, size)
        && let Some(row) = (word.len() == 4).then(|| characters(word, 16)).flatten()
    {
        return row.iter().any(|&tile| tile > 9) && (1..4).all(|at| !row[..at].contains(&row[at]));
    }
    let length: usize = words.iter().map(|word| word.len()).sum();
    (length > 10 && length == size.map_or(16, Size::area))
        && words.iter().all(|word| word.len() == words[0].len() && characters(word, 16).is_some())
        && (words.len() == 1 || words.iter().any(|word| characters(word, 10).is_none()))
}

/// Whether each digit of the words is a cell. `slashed` words are each a row.
pub fn is_compact(words: &[&str], slashed: bool, size: Option<Size>) -> bool {
    let padded = |word: &&str| (word.len() == 2 && word.starts_with('0')) || word.ends_with('.');
    let one_cell = |word: &&str| cell(word).is_some_and(|number| number == 0 || padded(word));
    // `234 15x 768` are the rows of a board; `101 102 103` are tiles of a very tall one.
    let three_rows = || {
        let is_tile = |word: &&str| cell(word).is_some_and(|number| number < 300);
        let every_digit = ('0'..='8').all(|digit| words.iter().any(|word| word.contains(digit)));
        words.iter().all(|word| word.len() == 3) && (every_digit || !words.iter().all(is_tile))
    };
    match size {
        _ if slashed => size.is_none_or(|size| size.area() <= 10),
        Some(size) => size.area() <= 10 && !(words.len() > 1 && words.iter().all(one_cell)),
        None => words.len() == 1 || (words.len() == 3 && three_rows()),
    }
}
