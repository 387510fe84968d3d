//! What the user is told of a reading, or of the lack of one.

use npuzzle_solvers::report::words::list;
use npuzzle_vision::{Error, Hints, Kind, Reading};

/// Writes the name of a hint as a front end does, such as `--crop` in the command.
pub type Spelling = fn(&str) -> String;

pub fn summary(reading: &Reading) -> String {
    let (width, height) = (reading.board[0].len(), reading.board.len());
    let [left, top, right, bottom] = reading.area.into();
    let (kind, key) = match (reading.kind, reading.alike.is_empty()) {
        (Kind::Numbers, _) => ("board of numbers", ""),
        (Kind::Picture, true) => ("picture", ", and numbered each piece by where it belongs"),
        (Kind::Picture, false) => (
            "picture",
            ", and numbered each piece by where it belongs; pieces that look alike share a number",
        ),
    };
    let offer = if reading.sure {
        ""
    } else {
        ". Mend this text, and give it in quotes instead of the image"
    };
    format!("read a {width}x{height} {kind} at {left},{top},{right},{bottom}{key}{offer}:")
}

pub fn doubt(reading: &Reading, hints: &Hints, spell: Spelling) -> String {
    let mut doubt = format!("the reading is not sure: check {}", doubtful_cells(reading));
    if reading.kind == Kind::Picture && hints.finished.is_none() {
        doubt += &format!("; {} with the whole picture may help", spell("finished"));
    }
    doubt.extend(
        grid_hints(hints, spell).map(|it| format!("; if the grid is wrong, {it} may help")),
    );
    doubt
}

pub fn failure(error: &Error, hints: &Hints, spell: Spelling) -> String {
    match (error, grid_hints(hints, spell)) {
        (Error::NoBoard | Error::NoGap, Some(hints)) => format!("{error}; {hints} may help"),
        _ => error.to_string(),
    }
}

/// The hints about the grid that have not been given yet.
fn grid_hints(hints: &Hints, spell: Spelling) -> Option<String> {
    let lacking = [("size", hints.size.is_none()), ("crop", hints.crop.is_none())];
    let names = lacking.into_iter().filter(|&(_, lacks)| lacks).map(|(name, _)| spell(name));
    names.reduce(|first, second| format!("{first} or {second}"))
}

/// The cells as a person counts them, like `row 1 column 2, and row 3 columns 1 and 4`.
fn doubtful_cells(reading: &Reading) -> String {
    let (width, height) = (reading.board[0].len(), reading.board.len());
    if reading.doubtful.is_empty() || reading.doubtful.len() == width * height {
        return "the whole board".to_owned();
    }
    let in_row = |row: usize| {
        let columns = (0..width).filter(|at| reading.doubtful.contains(&(row * width + at)));
        let columns = Vec::from_iter(columns.map(|at| (at + 1).to_string()));
        let noun = if columns.len() == 1 { "column" } else { "columns" };
        (!columns.is_empty())
            .then(|| format!("row {} {noun} {}", row + 1, list(columns.into_iter(), " and ")))
    };
    list((0..height).filter_map(in_row), ", and ")
}
