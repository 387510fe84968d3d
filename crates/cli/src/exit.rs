//! The exit codes.

/// How a run went. Where several apply, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every board was answered, or nobody is reading the answers any more.
    Answered,
    /// `check` or `verify` said no.
    No,
    /// A limit ended a search before what was promised, or `unknown` was printed.
    Limit,
    /// Bad input, bad flags, or a file that cannot be read or written.
    BadInput,
    /// Ctrl-C. After SIGTERM or SIGHUP there is no code: the process dies of the signal.
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Answered => 0,
            Exit::No => 1,
            Exit::Limit => 3,
            Exit::BadInput => 2,
            Exit::Interrupted => 130,
        }
    }
}
