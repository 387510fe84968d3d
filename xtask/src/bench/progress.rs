//! Says on standard error what is being measured.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;

static SHOWN: Mutex<String> = Mutex::new(String::new());

/// On a terminal this replaces the last line. A log gets each line once.
pub fn show(work: &str) {
    wipe();
    let mut shown = SHOWN.lock().unwrap();
    if stderr().is_terminal() {
        // A line that wrapped could not be wiped.
        *shown = format!("{work:.76}...");
        eprint!("{shown}");
    } else if *shown != work {
        *shown = work.to_owned();
        eprintln!("{work}...");
    }
}

/// Makes room for other output.
pub fn wipe() {
    if stderr().is_terminal() {
        let width = std::mem::take(&mut *SHOWN.lock().unwrap()).len();
        eprint!("\r{:width$}\r", "");
    }
}
