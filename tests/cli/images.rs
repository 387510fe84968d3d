//! How images reach the command. How well they are read is tested in `npuzzle-vision`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use image::{RgbImage, imageops};
use serde_json::{Value, json};

use crate::{EXAMPLE, User, finish, npuzzle};

/// A user who has the manual's images, and `plain.png`, which has no board in it.
fn player() -> User {
    let user = User::with_images();
    RgbImage::new(64, 48).save(user.home().join("plain.png")).unwrap();
    user
}

impl User {
    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.home().join(name)).unwrap()
    }

    fn reading(&self, flags: &str) -> Value {
        self.run(&format!("read --format json {flags}"), "").json(0)
    }
}

/// The lines of standard error that are not messages.
fn shown_text(err: &str) -> String {
    err.split_inclusive('\n').filter(|line| !line.starts_with("npuzzle: ")).collect()
}

#[test]
fn an_image_is_known_by_its_content_wherever_it_is_given() {
    let user = player();
    let (bytes, alone) = (user.file("numbers.png"), user.run("read -f numbers.png", ""));
    assert_eq!(alone.err, "");
    fs::write(user.home().join("boards.txt"), &bytes).unwrap();
    fs::write(user.home().join("text.png"), EXAMPLE).unwrap();
    assert_eq!(user.run("read boards.txt", "").ends(0), alone.ends(0));
    let (text, mixed) = (npuzzle("read", EXAMPLE).out, user.run("read -f - -f text.png", &bytes));
    assert_eq!(mixed.ends(0), format!("{}{text}", alone.out));
    assert_eq!(user.run("read text.png numbers.png", "").ends(0), text + &alone.out);
}

#[test]
fn each_command_says_what_it_read_and_answers_as_for_that_text() {
    let user = player();
    for command in ["--format json", "check", "hint", "verify --moves u", "compare --solver greedy"]
    {
        let run = user.run(&format!("{command} picture.jpg"), "");
        run.complains("picture.jpg: read a ").complains("each piece by where it belongs");
        let again = user.run(command, shown_text(&run.err));
        // `compare` ends each line with a time.
        let timeless = |out: &str| out.split('.').next().unwrap().to_owned();
        assert!(run.code < 2 && !run.out.is_empty(), "{run:?}");
        assert_eq!((run.code, timeless(&run.out)), (again.code, timeless(&again.out)));
    }
}

#[test]
fn a_reading_that_is_not_sure_is_printed_but_not_solved() {
    let user = player();
    let read = user.run("read --format json smudged.png", "");
    let reading = read.complains("smudged.png: the reading is not sure").json(0);
    assert_eq!((&reading["kind"], &reading["sure"]), (&json!("numbers"), &json!(false)));
    let width = reading["board"][0].as_array().unwrap().len() as u64;
    let cell = reading["doubtful"][0].as_u64().unwrap();

    let run = user.run("check smudged.png", "");
    assert_eq!(run.complains("--size or --crop may help").ends(2), "");
    let place = format!("check row {} column {}", cell / width + 1, cell % width + 1);
    assert!(run.err.replace("columns", "column").contains(&place), "{run:?}");
    let given_back = npuzzle("read --format json", shown_text(&run.err)).json(0);
    assert_eq!(given_back["board"], reading["board"]);
}

#[test]
fn twins_have_plain_numbers_in_json_and_stay_twins_in_text() {
    let user = player();
    let whole = image::open(user.home().join("finished.jpg")).unwrap().into_rgb8();
    let mut whole = imageops::resize(&whole, 240, 240, imageops::Nearest);
    let piece = |of: &RgbImage, at: u32| {
        imageops::crop_imm(of, at % 3 * 80, at / 3 * 80, 80, 80).to_image()
    };
    let first = piece(&whole, 0);
    imageops::replace(&mut whole, &first, 80, 0);
    // The gap ends on place 7, and pieces 1 and 2 are the same.
    let mut board = RgbImage::new(240, 240);
    for (cell, place) in [(0, 4), (1, 1), (2, 3), (3, 8), (4, 2), (5, 6), (7, 5), (8, 9)] {
        imageops::replace(&mut board, &piece(&whole, place - 1), cell % 3 * 80, cell / 3 * 80);
    }
    whole.save(user.home().join("whole.png")).unwrap();
    board.save(user.home().join("twins.png")).unwrap();

    let flags = "twins.png --size 3x3 --crop 0,0,240,240 --finished whole.png";
    let reading = user.reading(flags);
    assert_eq!((&reading["alike"], &reading["board"][2]), (&json!([[1, 2]]), &json!([0, 5, 9])));
    assert_eq!(reading["goal"], json!([[1, 2, 3], [4, 5, 6], [0, 8, 9]]));
    let text = "goal: 1 1 3/4 5 6/_ 8 9\n4 1 3/8 1 6/_ 5 9\n";
    assert_eq!(user.run(&format!("read {flags} --goal picture"), "").ends(0), text);
    assert_eq!(shown_text(&user.run(&format!("check {flags}"), "").err), text);
    assert_eq!(npuzzle("read", text).ends(0), text);
}

#[test]
fn a_goal_may_be_given_for_an_image_or_in_one() {
    let user = player();
    let reading = user.reading("numbers.png --goal blank-first");
    assert_eq!((&reading["goal"][0], &reading["sure"]), (&json!([0, 1, 2, 3]), &json!(true)));
    assert_eq!(user.reading("numbers.png --goal-file numbers.png")["goal"], reading["board"]);
    for (goal, cause) in [
        ("--goal 123/450", "the goal does not suit"),
        ("--goal-file smudged.png", "the goal is not sure"),
        ("--goal-file finished.jpg", "give it with --finished"),
    ] {
        user.run(&format!("read numbers.png {goal}"), "").complains(cause).ends(2);
    }
}

#[test]
fn a_bad_image_is_refused_with_the_cause_and_loses_no_answer() {
    let user = player();
    let png = user.file("numbers.png");
    let mut huge = png.clone();
    huge[16..24].copy_from_slice(&[20_000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.to_be_bytes());
    for (bytes, cause) in [
        (&png[..png.len() / 2], "the image is damaged"),
        (&huge, "the image is over the limit of 120 megapixels"),
        (&user.file("plain.png"), "no board was found in the image; --size or --crop may help"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "this is a HEIC image"),
        (b"GIF89a\x40\x01\x40\x01\0\0", "this is a GIF image"),
        (b"BM\x36\x10\0\0\0\0\0\0\x36\0", "this is a BMP image"),
    ] {
        fs::write(user.home().join("bad"), bytes).unwrap();
        let run = user.run("--format count -f - -f bad -f missing", EXAMPLE);
        assert_eq!(run.complains(&format!("bad: {cause}")).ends(2), "19\n");
        assert!(!run.err.contains("missing"));
    }
    let run = user.run("--keep-going --format count -f plain.png -f smudged.png -f -", EXAMPLE);
    assert_eq!(run.complains("not sure").ends(2), "error\nerror\n19\n");
}

/// The input never ends, so only a refusal can end the test.
#[test]
fn an_endless_image_is_refused() {
    let user = User::new();
    let mut child = user.start("");
    let (mut stdin, block) = (child.stdin.take().unwrap(), b"\x89PNG\r\n\x1a\n".repeat(8192));
    while stdin.write_all(&block).is_ok() {}
    finish(child, b"").complains("50 MB").ends(2);
}

#[test]
fn a_flag_that_does_not_suit_the_input_is_never_ignored_in_silence() {
    let user = player();
    for (flags, cause) in [
        ("--crop 0,0,9,9 123406758", "--crop is for an image"),
        ("--finished plain.png", "--finished is for an image"),
        ("plain.png --crop 9,9,0,0", "left,top,right,bottom"),
        ("plain.png --crop 0,0,40,40", "no board was found in the image; --size may help"),
        ("plain.png --finished missing", "cannot read missing"),
        ("plain.png --pairs", "an image holds one board"),
        ("plain.png --blank b", "--blank is for text"),
        ("verify picture.jpg", "verify needs an answer"),
        ("verify 123406758 --moves-file plain.png", "it is an image"),
        ("proof join plain.png", "it is an image"),
    ] {
        assert_eq!(user.run(flags, EXAMPLE).complains(cause).ends(2), "", "{flags}");
    }
    let run = user.run("check -f - -f picture.jpg --finished finished.jpg", EXAMPLE);
    assert_eq!(run.complains("--finished is for an image").ends(0).lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn an_image_is_never_written() {
    let user = player();
    let before = user.file("plain.png");
    for script in
        ["npuzzle plain.png >> plain.png", "npuzzle picture.jpg --finished plain.png >> plain.png"]
    {
        user.shell(script).complains("the same file as the input").ends(2);
        assert_eq!(user.file("plain.png"), before);
    }
}

#[test]
fn text_that_is_shorter_than_a_signature_or_like_one_is_still_text() {
    let user = User::new();
    let mut child = user.start("--format count");
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(b"12/03\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "1\n");
    drop(stdin);
    finish(child, b"").ends(0);
    for id in ["BMX", "GIF89a", "RIFF", "P1"] {
        assert_eq!(npuzzle("--format count", format!("{id}: {EXAMPLE}")).ends(0), "19\n");
    }
}
