//! Any bytes give the same outcome however they are cut, with safe messages, and boards that print
//! and read back.

#![no_main]

use npuzzle_core::{Found, Puzzle, ReadError, Reader, Size};

const GOALS: [&str; 6] =
    ["spiral", "sorted", "picture", "A B/C _", "1 2 3/? ? ?/? ? ?", "1 1 2/2 ? 0"];
const BLANKS: [&str; 4] = ["b", "#", "-1", "9"];

/// The bits of `choices` set the reader up, and those of `labels` choose its goal and its blank.
fn read(
    [choices, labels]: [u8; 2],
    text: &[u8],
    piece: usize,
) -> (Vec<Found>, Result<(), ReadError>) {
    let bit = |at: u8| choices >> at & 1 == 1;
    let size = Size::new(3, 2 + usize::from(bit(0))).ok().filter(|_| bit(1));
    let mut reader = Reader::new(size)
        .goals(bit(2))
        .notes(bit(2))
        .pairs(bit(3))
        .keep_going(bit(4))
        .look_ahead(bit(5))
        .interactive(bit(6));
    if bit(7) {
        let (goal, blank) =
            (GOALS.get(usize::from(labels & 7)), BLANKS.get(usize::from(labels >> 4)));
        reader = match reader.labels(goal.copied(), blank.copied()) {
            Ok(reader) => reader,
            Err(error) => return (Vec::new(), Err(error)),
        };
    }
    let mut all = Vec::new();
    let mut keep = |found| all.push(found);
    let pushed = text.chunks(piece).try_for_each(|piece| reader.push(piece, &mut keep));
    let result = pushed.and_then(|()| reader.finish(&mut keep));
    (all, result)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choices, text)) = bytes.split_first_chunk() else { return };
    let whole = read(*choices, text, usize::MAX);
    assert_eq!(read(*choices, text, 1 + text.len() % 7), whole);
    let mut messages: Vec<String> = whole.1.err().iter().map(ToString::to_string).collect();
    if let (Ok(text), true) = (str::from_utf8(text), choices[1] & 8 > 0) {
        let (board, goal) = text.split_once('@').unwrap_or((text, text));
        messages.extend(Puzzle::read(board, Some(goal), None, None).err().map(|e| e.to_string()));
    }
    for found in whole.0 {
        match found {
            Found::Board(entry) => {
                assert_eq!(entry.goal.size(), entry.grid.size());
                assert_eq!(entry.grid.to_string().parse(), Ok(entry.grid.clone()));
                let puzzle = entry.into_puzzle();
                assert!(puzzle.is_goal(puzzle.goal()));
            }
            Found::Title { excerpt, .. } => messages.push(excerpt),
            Found::Note(note) => messages.push(note.to_string()),
            Found::Error { error, .. } => messages.push(error.to_string()),
            _ => {}
        }
    }
    assert!(!messages.concat().contains(char::is_control));
});
