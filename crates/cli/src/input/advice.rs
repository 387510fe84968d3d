//! The flag that helps with each of the reader's errors and notes, as the end of its sentence.

use npuzzle_solvers::{NoteKind, ReadError, ReadErrorKind};

const OTHER_TILES: &str = "for other tiles, give --goal sorted or --goal with the solved board";

pub fn for_error(error: &ReadError) -> String {
    match error.kind() {
        ReadErrorKind::NeedsSize => " with --size WxH".to_owned(),
        ReadErrorKind::Transposed(size) => format!("; give --size {size}"),
        ReadErrorKind::SeveralBoards(size) => {
            format!(", or give --size {size}, or --pairs for a board and its goal")
        }
        ReadErrorKind::Tiles | ReadErrorKind::NoBoard => format!("; {OTHER_TILES}"),
        ReadErrorKind::Word => format!("; {OTHER_TILES}, and for another blank --blank"),
        ReadErrorKind::Picture => {
            "; if the pieces are numbered by their place in a picture, give --goal picture"
                .to_owned()
        }
        ReadErrorKind::Blanks => "; to say which symbol is the blank, give --blank".to_owned(),
        ReadErrorKind::LateGoal => {
            "; if every second board is a goal, give --pairs, and for one goal --goal".to_owned()
        }
        _ => String::new(),
    }
}

pub fn for_note(kind: &NoteKind) -> String {
    match kind {
        NoteKind::NearGoal(goal) => format!("; if that is its goal, give --goal {goal}"),
        NoteKind::TwoBoards => "; if it is the first one's goal, give --pairs".to_owned(),
        NoteKind::Overridden => ", since --goal or --goal-file overrides it".to_owned(),
        _ => String::new(),
    }
}
