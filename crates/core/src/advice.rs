//! Finds the options that would mend a reading, by trying them.

use crate::read::{Loss, split};
use crate::{Found, Puzzle, ReadError, ReadErrorKind, ReadOptions, Reader, Setting, Size};

/// How much of a long input is worth trying advice on.
pub const SAMPLE_BYTES: usize = 1 << 18;
/// How many symbols are tried as the blank.
const MOST_SYMBOLS: usize = 12;
const USUAL_WALLS: [&str; 4] = ["#", "=", "X", "W"];

/// The ways to read a `text` that gave this `error` under these `options`. Each is one or two more
/// settings, with which all of the text reads. Where there are several, the user must choose.
///
/// Unless the text `is_whole`, it is the start of the input, and must reach past the error.
///
/// ```
/// use npuzzle_core::{Puzzle, ReadOptions, advise};
///
/// let error = Puzzle::read("123 4b6 758", None, None, None).unwrap_err();
/// let ways = advise(b"123 4b6 758", true, &ReadOptions::default(), &error);
/// assert_eq!((ways[0][0].name, ways[0][0].value.as_deref()), ("blank", Some("b")));
/// ```
pub fn advise(
    text: &[u8],
    is_whole: bool,
    options: &ReadOptions,
    error: &ReadError,
) -> Vec<Vec<Setting>> {
    let pairs = (!options.pairs).then(|| vec![Setting::PAIRS]);
    let mut groups = vec![Vec::from_iter(pairs)];
    // Any option would seem to mend a late goal, since a text that is all there has no pauses.
    if error.kind() != ReadErrorKind::LateGoal {
        groups[0].extend(sizes(error.cells).map(|size| vec![Setting::new("size", size)]));
        let symbols =
            if options.blank.is_none() { symbols(text, error.line()) } else { Vec::new() };
        let blank = |symbol| Setting::new("blank", symbol);
        groups.extend(symbols.iter().map(|symbol| vec![vec![blank(symbol)]]));
        let marks = || symbols.iter().filter(|symbol| !symbol.contains(char::is_alphabetic));
        if options.goal.is_none() && error.kind() != ReadErrorKind::Goal {
            groups.extend(["picture", "sorted"].map(|goal| vec![vec![Setting::new("goal", goal)]]));
            // With any labels allowed, any letter would do for the blank.
            groups.extend(marks().map(|it| vec![vec![blank(it), Setting::new("goal", "sorted")]]));
        }
        // A stray letter among numbers is more likely a slip than a wall.
        for symbol in marks().map(String::as_str).chain(USUAL_WALLS) {
            let is_there = memchr::memmem::find(text, symbol.as_bytes()).is_some();
            // Walls go first, as another size would seem to mend a board whose # was taken for a
            // comment. But -1 is more often the blank.
            let at = if symbol == "-1" { groups.len() } else { 0 };
            let way = (is_there && options.wall.is_none()).then(|| Setting::new("wall", symbol));
            groups.splice(at..at, way.map(|way| vec![vec![way]]));
        }
    }
    let works = |way: &Vec<Setting>| reads(text, is_whole, options, way, error);
    let mut tried = groups.into_iter().map(|group| Vec::from_iter(group.into_iter().filter(works)));
    tried.find(|ways| !ways.is_empty()).unwrap_or_default()
}

/// The same for options whose own goal cannot be read, as it cannot if it has walls that are not named.
pub fn advise_on_goal(options: &ReadOptions) -> Vec<Vec<Setting>> {
    let ways = USUAL_WALLS.map(|symbol| vec![Setting::new("wall", symbol)]).into_iter();
    let works = |way: &Vec<Setting>| Puzzle::read_solved(&changed(options, way), 3).is_ok();
    ways.filter(works).collect()
}

/// The end of an error's message that gives those `ways`, if there are any. A front end passes its
/// own way to write a setting, and what stands `between` two.
pub fn advice_phrase(
    ways: &[Vec<Setting>],
    write: fn(&Setting) -> String,
    between: &str,
) -> String {
    let written = |way: &Vec<Setting>| Vec::from_iter(way.iter().map(write)).join(between);
    match Vec::from_iter(ways.iter().map(written)).join(" or ") {
        none if none.is_empty() => none,
        ways => format!("; if it is written as you meant, give {ways}"),
    }
}

fn changed(options: &ReadOptions, settings: &[Setting]) -> ReadOptions {
    let mut options = ReadOptions { keep_going: false, ..options.clone() };
    for Setting { name, value } in settings.iter().cloned() {
        match name {
            "size" => options.size = value.and_then(|size| size.parse().ok()),
            "goal" => options.goal = value.map(Into::into),
            "blank" => options.blank = value,
            "wall" => options.wall = value,
            _ => options.pairs = true,
        }
    }
    options
}

/// Whether the text reads past the `error` in another `way`, and not by leaving something out.
fn reads(
    text: &[u8],
    is_whole: bool,
    options: &ReadOptions,
    way: &[Setting],
    error: &ReadError,
) -> bool {
    let Ok(mut reader) = Reader::with(&changed(options, way)) else { return false };
    let (mut is_past, mut has_loss) = (is_whole, false);
    let mut see = |found| match found {
        Found::Board(entry) => is_past |= entry.origin.line >= error.line(),
        Found::Note(note) if note.loss == Some(Loss::Line) => {
            has_loss |= note.line == error.line() && error.kind() != ReadErrorKind::NoBoard;
        }
        Found::Note(note) => has_loss |= note.is_about_overridden_goal(),
        _ => {}
    };
    let is_read =
        reader.push(text, &mut see).is_ok() && (!is_whole || reader.finish(&mut see).is_ok());
    is_read && is_past && !has_loss
}

/// The sizes that so many cells would fill, the widest first, and the usual squares.
fn sizes(cells: usize) -> impl Iterator<Item = Size> {
    let heights = (2..=Size::MAX_SIDE).filter(move |height| cells.is_multiple_of(*height));
    let squares = (2..=5).filter(move |side| side * side != cells).map(|side| (side, side));
    let sides = heights.map(move |height| (cells / height, height)).chain(squares);
    sides.filter_map(|(width, height)| Size::new(width, height).ok())
}

/// What may stand for the blank from `line` on: short words that are no tiles, and odd characters.
fn symbols(text: &[u8], line: usize) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let lines = text.lines().skip(line.saturating_sub(1)).take(Size::MAX_SIDE);
    let (mut whole, mut inside) = (Vec::new(), Vec::new());
    for word in lines.flat_map(split).filter(|word| word.parse::<u64>().is_err()) {
        let has_digits = word.contains(|c: char| c.is_ascii_digit());
        let is_odd = |c: &char| !c.is_ascii_digit() && (has_digits || !c.is_alphabetic());
        whole.extend((word.len() <= 5).then(|| word.to_owned()));
        inside.extend(word.chars().filter(is_odd).map(String::from));
    }
    let mut symbols = Vec::new();
    for symbol in inside.into_iter().chain(whole) {
        let is_plain =
            !symbol.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
        if is_plain && symbols.len() < MOST_SYMBOLS && !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    symbols
}
