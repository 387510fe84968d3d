//! Any text gives a safe message, or moves that are legal and that print and read back.

#![no_main]

use npuzzle_core::{Goal, Notation, Puzzle, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let start = Goal::Spiral.grid(Size::new(5, 5).unwrap()).unwrap();
    let numbered = Puzzle::new("1 2/0 3".parse().unwrap(), &Goal::BlankLast).unwrap();
    for puzzle in [numbered, Puzzle::read("a D/_ up", Some("sorted"), None, None).unwrap().0] {
        puzzle.is_denied_by(text);
        match Notation::Blank.read_for(text, &puzzle) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(written) => assert!(puzzle.after(&written.resolve(puzzle.start()).0).is_ok()),
        }
    }
    for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
        match notation.read(text) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(written) => {
                let (moves, _) = written.resolve(&start);
                assert_eq!(start.clone().play(&moves), Ok(()));
                let again = notation.read(&notation.write(&start, &moves)).unwrap();
                assert_eq!(again.resolve(&start), (moves, None));
            }
        }
    }
});
