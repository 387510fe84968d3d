//! The flags that limit time, memory and threads.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop each board after this long, like 500ms, 10s or 2m, and give the best answer so far
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory, like 512MiB or 1GiB [default: half of the machine's]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    pub memory_limit: Option<ByteSize>,
    /// Work on at most this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    if text.contains('M') {
        return Err("a capital M would be months; write a time like 10s, 500ms or 2m".to_owned());
    }
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let parsed = seconds.or_else(|| humantime::parse_duration(text).ok());
    parsed.ok_or_else(|| "write a time like 10s, 500ms or 2m".to_owned())
}

/// A bare number is bytes if it is millions. A smaller one has lost its unit.
fn bytes(text: &str) -> Result<ByteSize, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number < 1e6 => Err(format!("give a unit, like {number}MiB or {number}GiB")),
        _ => text.parse(),
    }
}
