//! The flags that limit time, memory and threads.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{ArgMatches, Args};

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop each board after this long, like 500ms, 10s or 2m (M is months), and give the best
    /// answer so far
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory, like 512MiB or 1GiB; a bare number is bytes [default: half
    /// of the machine's]
    #[arg(long, value_name = "BYTES")]
    pub memory_limit: Option<bytesize::ByteSize>,
    /// Work on at most this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let parsed = seconds.or_else(|| humantime::parse_duration(text).ok());
    parsed.ok_or_else(|| "write a time like 10s, 500ms or 2m".to_owned())
}

/// A note for each limit whose unit is valid, but seldom what was meant.
pub fn doubtful_units(matches: &ArgMatches) -> Vec<String> {
    if let Some((_, inner)) = matches.subcommand() {
        return doubtful_units(inner);
    }
    let written = |id| Some(matches.try_get_raw(id).ok()??.next()?.to_str()?.trim());
    let mut notes = Vec::new();
    for (id, flag) in [("time_limit", "--time-limit"), ("improve", "--improve")] {
        if let Some(time) = written(id).filter(|time| time.contains('M')) {
            let minutes = time.replace('M', "m");
            notes.push(format!("{flag} {time}: M means months; for minutes, write {minutes}"));
        }
    }
    // Millions are plainly bytes.
    let is_small_number = |text: &&str| text.parse().is_ok_and(|bytes: f64| bytes < 1e6);
    if let Some(number) = written("memory_limit").filter(is_small_number) {
        notes.push(format!(
            "--memory-limit {number} means {number} bytes; for more, write {number}MiB or {number}GiB"
        ));
    }
    notes
}
