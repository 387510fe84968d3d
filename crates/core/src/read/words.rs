//! What a word is worth as a cell, and whether some words look like cells or like prose.

/// Stands for a cell that is the blank for sure, such as `null` in a list. `0` beside it is a tile.
pub const BLANK: &str = "\0";
/// Stands for the user's symbol for a wall.
pub const WALL: &str = "\u{1}";

/// Undoes what word processors and East Asian keyboards do to ASCII.
pub fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '‐'..='―' | '−' => '-',
        '‘'..='‛' => '\'',
        '“'..='‟' | '«' | '»' => '"',
        '、' => ',',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' => '|',
        '─'..='╿' | '\u{feff}' | '\u{200b}'..='\u{200f}' => ' ',
        _ => c,
    }
}

/// Whether it is a digit, a wall, or a mark for the blank or for a free cell.
pub fn is_cell_char(c: char) -> bool {
    matches!(c, '0'..='9' | 'x' | 'X' | '_' | '.' | '-' | '*' | '?') || WALL.starts_with(c)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A word as one cell, 0 being the blank. Numbers past `u16::MAX` become that.
pub fn number(word: &str) -> Option<u16> {
    match word.as_bytes() {
        _ if is_digits(word) => Some(word.parse().unwrap_or(u16::MAX)),
        [b'x' | b'X' | b'_' | b'.' | b'-' | b'*' | 0] | b"-1" => Some(0),
        // NumPy writes `2.`, `2.0` and `2.0e+00`. Without its point, `12e4` is hexadecimal.
        [b'0'..=b'9' | b'-', ..] if word.contains(['.', '+']) => {
            word.parse().ok().filter(|n: &f64| n.fract() == 0.0 && *n >= -1.0).map(|n| n as u16)
        }
        _ => ["none", "null"].iter().any(|name| word.eq_ignore_ascii_case(name)).then_some(0),
    }
}

/// Whether it is one of the usual ways to write the blank.
pub fn is_mark(word: &str) -> bool {
    number(word) == Some(0)
}

/// Whether a word seems to be `least` or more cells with nothing between them, perhaps mistyped.
/// Dates, times and serial numbers seldom pass, because they repeat their characters.
pub fn is_packed(word: &str, least: usize) -> bool {
    if word.contains(WALL) {
        let tiles = word.replace(WALL, "");
        return is_packed(&tiles, least.saturating_sub(word.len() - tiles.len()));
    }
    let bytes = word.as_bytes();
    let count = |test: fn(&u8) -> bool| bytes.iter().copied().filter(test).count();
    let repeats = || (0..bytes.len()).filter(|&at| bytes[..at].contains(&bytes[at])).count();
    (least..=18).contains(&bytes.len())
        && 2 * count(u8::is_ascii_digit) > bytes.len()
        && count(|byte| !byte.is_ascii_hexdigit()) <= 2
        && repeats() <= bytes.len() / 9
}

/// Whether a number has the digits of a board, give or take a slip in an 8-puzzle.
pub fn is_board(digits: &str) -> bool {
    let end = if digits.len() == 8 { 9 } else { digits.len() as u8 };
    digits.len() < 10 && is_packed(digits, 4) && digits.bytes().all(|digit| digit - b'0' < end)
}

/// Whether it can be cells with nothing between them, as `4x6` and the hexadecimal `defc` can.
pub fn is_cells(word: &str) -> bool {
    let is_date = word.len() <= 10 && word.matches('-').count() == 2;
    let is_hexadecimal = word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    number(word).is_some() || is_hexadecimal || (word.chars().all(is_cell_char) && !is_date)
}

/// Whether it has two letters or more, and is not cells.
pub fn is_prose(word: &str) -> bool {
    let has_letters = word.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
    has_letters && !is_cells(word) && !is_packed(word, 8)
}

/// Whether `least` numbers stand in a run, or four cells of which one is a blank.
fn has_run(words: &[&str], least: usize) -> bool {
    words.split(|word| number(word).is_none() && word.chars().count() > 1).any(|run| {
        // Prose has dashes too.
        let numbers = || run.iter().filter(|&&word| word != "-").filter_map(|word| number(word));
        let walls = run.iter().filter(|&&word| word == WALL).count();
        numbers().count() + walls >= least
            || (run.len() >= 4 && numbers().any(|number| number == 0))
    })
}

/// Whether a board, perhaps mistyped, stands among the words.
pub fn holds_board(words: &[&str]) -> bool {
    has_run(words, 8) || words.iter().any(|word| is_packed(word, 8))
}

/// Whether at least a row of cells stands among the words. They may be labels, if one is a blank.
pub fn holds_row(words: &[&str]) -> bool {
    has_run(words, 3)
        || words.iter().any(|word| is_packed(word, 6))
        || (words.concat().len() > 5
            && words.len() > 1
            && words.iter().all(|word| word.len() > 1 && is_cells(word)))
        || (words.len() > 3 && words.iter().any(|word| ["_", "?", "null", BLANK].contains(word)))
}

/// Whether a line is mostly words, and so a title. `is_label` tells the words that may be tiles.
pub fn is_title(words: &[&str], is_label: impl Fn(&str) -> bool) -> bool {
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let is_mostly_words = if count(&|word| is_prose(word) && !is_label(word)) > 0 {
        // Beside prose, a dash is no blank and a number above 1900 is a year.
        let cells = count(&|word| is_label(word) || number(word).is_some_and(|n| n < 1900));
        cells - count(&|word| word == "-") < 2 * (words.len() - cells)
    } else {
        // With no prose, only a heading such as `a,b,c` is a title. `4 o` is a slip of the finger.
        2 * count(&|word| is_cells(word) || is_packed(word, 3) || is_label(word)) < words.len()
    };
    is_mostly_words && !holds_board(words)
}

/// Whether the line is only a rule, such as `+---+---+` or `|:-:|:-:|`.
pub fn is_ruled(line: &str) -> bool {
    let is_stroke = |c: char| "-=_+~*.:`─━═".contains(c) || fold(c) == '-';
    line.chars().all(|c| !c.is_ascii_alphanumeric())
        && line.chars().all(|c| is_stroke(c) || " \t|,;".contains(fold(c)))
        && line.split(|c| !is_stroke(c)).any(|strokes| strokes.chars().count() > 1)
}

/// Whether the words are `first`, `first + 1` and so on, as a table's columns may be named.
pub fn counts_up<'a>(words: impl IntoIterator<Item = &'a str>, first: usize) -> bool {
    words.into_iter().zip(first..).all(|(word, due)| word.trim().parse() == Ok(due))
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Whether bytes that were not UTF-8 have been replaced in it.
pub fn has_lost_letters(text: &str) -> bool {
    !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER)
}
