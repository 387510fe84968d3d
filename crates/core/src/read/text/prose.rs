//! Tells titles, comments and rules from cells, even mistyped ones.

use super::layout::square;
use super::words::{self, Class, class, fold};
use crate::Size;

/// This many cells in a run are a board, perhaps mistyped, and not a count or part of a title.
pub const BOARD_RUN: usize = 8;

/// How many cells a word seems to be, and how many words of prose. Digits with a stray character or
/// two are a mistyped run of cells; a date or a size like `4x4` is prose.
fn weigh(word: &str) -> (usize, usize) {
    if words::cell(word).is_some() {
        return (if words::is_number(word) && word.len() >= BOARD_RUN { word.len() } else { 1 }, 0);
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (length, digits) = (count(|_| true), count(|c| c.is_ascii_digit()));
    let numerals =
        if length > 10 && digits > 7 { count(|c| c.is_ascii_hexdigit()) } else { digits };
    let cells = numerals + count(words::is_blank_mark);
    let dated = length >= 10 && count(|c| c == '-' || c == '.') >= 2;
    let square = word.parse::<Size>().is_ok_and(|size| size.width() == size.height());
    match length - cells {
        _ if digits == 0 || dated || square => (0, 1),
        0 => (cells, 0),
        strays if 3 * strays <= length => (cells, 1),
        _ => (0, 1),
    }
}

/// A word that could name the cells after it.
pub fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && matches!(weigh(word), (0..6, 1))
}

/// Whether some word is long enough to be a whole board.
pub fn has_board_word(text: &str) -> bool {
    words::split(text).any(|word| weigh(word).0 > BOARD_RUN)
}

/// Whether enough cells stand in a run to be a board, perhaps a mistyped one: `enough` of them, or
/// four with a blank.
pub fn has_run<'a>(words: impl IntoIterator<Item = &'a str>, enough: usize) -> bool {
    let (mut run, mut blank) = (0, false);
    words.into_iter().any(|word| {
        let cells = weigh(word).0;
        run = if cells == 0 { 0 } else { run + cells };
        blank = run > 0 && (blank || words::cell(word) == Some(0));
        run >= enough || (run >= 4 && blank)
    })
}

/// A line that is mostly cells is a board, however mistyped; the rest are titles.
pub fn is_title(line: &[&str]) -> bool {
    let (mut cells, mut prose, mut real_word) = (0, 0, false);
    let mut undated = line.to_vec();
    for word in &mut undated {
        if real_word && word.len() == 4 && matches!(word.parse(), Ok(1900..2100)) {
            *word = "year";
        }
        let weight = weigh(word);
        real_word |= weight == (0, 1) && word.len() > 1;
        (cells, prose) = (cells + weight.0, prose + weight.1);
    }
    // In `4 o`, the letter is a slip of the finger.
    let worded = real_word || !line.iter().any(|word| words::is_number(word));
    let numbered_name = real_word && line.len() == 2 && is_name(line[0]);
    worded && (cells < 2 * prose || numbered_name) && !has_run(undated, BOARD_RUN)
}

/// A line of a table's frame, or only a comment.
pub fn means_nothing(text: &str) -> bool {
    let is_stroke = |&c: &char| "-=_+~*.".contains(c) || ('─'..='╿').contains(&c);
    let ruled = !text.chars().any(char::is_alphanumeric)
        && text.chars().map(fold).filter(is_stroke).count() >= 2;
    ruled || text.chars().find(|&c| class(c) != Class::Space && c != '\t').map(fold) == Some('#')
}

/// The text and its comment. The `#` of `Case #1:` starts none.
pub fn split_comment(text: &str) -> (&str, &str) {
    let mut marks = text.match_indices(|c| fold(c) == '#').map(|(at, _)| text.split_at(at));
    let Some((before, after)) = marks.next() else { return (text, "") };
    let in_label = after.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
        && after.contains([':', '='])
        && before.contains(char::is_alphabetic)
        && words::split(before).all(|word| weigh(word).0 == 0);
    if in_label { marks.next().unwrap_or((text, "")) } else { (before, after) }
}

/// Whether a comment looks like the rest of a row that has a wall, `#`, among its cells.
pub fn has_wall(code: &str, comment: &str) -> bool {
    let mut rest = words::split(comment).peekable();
    let stands_alone = rest.next() == Some("#");
    let is_in_row = words::split(code).next().is_some() || rest.peek().is_some();
    let is_short = |word: &str| word.chars().count() == 1 || words::cell(word).is_some();
    stands_alone && is_in_row && (code.contains('/') && comment.contains('/') || rest.all(is_short))
}

/// What the line is written in, if that is a language in which we look for no boards.
pub fn language(text: &str) -> Option<&'static str> {
    let starts = |starts: &[&str]| starts.iter().any(|start| text.trim_start().starts_with(start));
    let opens_block = text.contains('(') && text.trim_end().ends_with([':', '{', ';']);
    if starts(&["(define", "(:"]) {
        Some("PDDL")
    } else if text.contains("\\begin{") || (text.contains('&') && text.contains("\\\\")) {
        Some("LaTeX")
    } else {
        let keywords = ["def ", "for ", "while ", "if ", "fn ", "function ", "public ", "int main"];
        let is_code = starts(&["import ", "#include"]) || (opens_block && starts(&keywords));
        is_code.then_some("program code")
    }
}

/// Whether the fields are 0, 1, 2 and on, or 1, 2, 3 and on, as a table's columns may be named.
pub fn counts_up(text: &str) -> bool {
    let numbers = || text.split([',', ';', '\t']).map(|field| field.trim().parse().ok());
    let counts_from = |first: usize| numbers().zip(first..).all(|(n, due)| n == Some(due));
    square(numbers().count()).is_some_and(|size| size.area() >= 9)
        && (counts_from(0) || counts_from(1))
}
