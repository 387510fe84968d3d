//! Any bytes give the same outcome however they are cut, with safe messages, and boards that print
//! and read back.

#![no_main]

use npuzzle_core::{Found, Partner, Puzzle, ReadError, ReadOptions, Reader, Size, advise};

const GOALS: [&str; 6] =
    ["spiral", "sorted", "picture", "A B/C _", "1 2 3/? ? ?/? ? ?", "1 1 2/2 ? 0"];
const BLANKS: [&str; 4] = ["b", "#", "-1", "9"];

/// The bits of `flags` set the reader up, and those of `labels` choose its goal and its blank.
fn options([flags, labels]: [u8; 2]) -> ReadOptions {
    let bit = |at: u8| flags >> at & 1 == 1;
    let mut options = ReadOptions::default();
    options.size = Size::new(3, 2 + usize::from(bit(0))).ok().filter(|_| bit(1));
    (options.pairs, options.keep_going) = (bit(2), bit(3));
    options.goal = GOALS.get(usize::from(labels & 7)).filter(|_| bit(4)).map(|&it| it.into());
    options.blank = BLANKS.get(usize::from(labels >> 4)).filter(|_| bit(5)).map(|&it| it.into());
    options
}

fn read(
    options: &ReadOptions,
    text: &[u8],
    piece: usize,
    partner: Option<Partner>,
) -> (Vec<Found>, Result<(), ReadError>) {
    let mut all = Vec::new();
    let mut keep = |found| all.push(found);
    let result = Reader::with(options).and_then(|mut reader| {
        for piece in text.chunks(piece) {
            reader.push(piece, &mut keep)?;
            partner.map_or(Ok(()), |partner| reader.pause(partner, &mut keep))?;
        }
        reader.finish(&mut keep)
    });
    (all, result)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choices, text)) = bytes.split_first_chunk() else { return };
    let (options, piece) = (options(choices), 1 + text.len() % 7);
    let (mut all, result) = read(&options, text, usize::MAX, None);
    assert_eq!(read(&options, text, piece, None), (all.clone(), result.clone()));
    match (choices[0] >> 6, &result) {
        (1, _) => all.extend(read(&options, text, piece, Some(Partner::Program)).0),
        (2, _) => all.extend(read(&options, text, piece, Some(Partner::Person)).0),
        (3, Err(error)) if text.len() < 200 => drop(advise(text, true, &options, error)),
        _ => {}
    }
    let mut messages: Vec<String> = result.err().iter().map(ToString::to_string).collect();
    if let (Ok(text), true) = (str::from_utf8(text), choices[1] & 8 > 0) {
        let (board, goal) = text.split_once('@').unwrap_or((text, text));
        messages.extend(Puzzle::read(board, Some(goal), None, None).err().map(|e| e.to_string()));
        let mut with_goal = options.clone();
        with_goal.goal = Some(goal.into());
        drop(Puzzle::read_solved(&with_goal, 3));
    }
    for found in all {
        match found {
            Found::Board(entry) => {
                let (start, goal) = (entry.puzzle.start(), entry.puzzle.goal());
                assert_eq!(start.to_string().parse().as_ref(), Ok(start));
                assert!(entry.puzzle.is_goal(goal));
            }
            Found::Note(note) => messages.push(note.to_string()),
            Found::Error(error, _) => messages.push(error.to_string()),
            _ => {}
        }
    }
    assert!(!messages.concat().contains(char::is_control));
});
