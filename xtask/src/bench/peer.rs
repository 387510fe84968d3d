//! Another solver, and how its answers compare with ours.

use std::str::FromStr;

use anyhow::Result;

use super::outcome::Outcome;

#[derive(Clone)]
pub struct Peer {
    pub name: String,
    pub command: String,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Peer, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("write NAME=COMMAND")?;
        Ok(Peer { name: name.to_owned(), command: command.to_owned() })
    }
}

impl Peer {
    /// The peer's name with all that a reader of its figures must know, and its outcome if any.
    pub fn judge(&self, theirs: Result<Outcome>, ours: &Outcome) -> (String, Option<Outcome>) {
        let remarks = match &theirs {
            Ok(theirs) => differences(theirs, ours).join("; "),
            Err(error) => error.to_string(),
        };
        let name = &self.name;
        (if remarks.is_empty() { name.clone() } else { format!("{name} ({remarks})") }, theirs.ok())
    }
}

fn differences(theirs: &Outcome, ours: &Outcome) -> Vec<String> {
    let (mut our_sum, mut their_sum) = (0, 0);
    let (mut longer, mut shorter, mut impossible, mut unanswered) = (0, 0, 0, 0);
    for (board, pair) in ours.lengths.iter().zip(&theirs.lengths).enumerate() {
        let least = ours.lower_bounds.get(board).map_or(0, |&bound| bound as usize);
        match pair {
            (_, &Some(their)) if their < least => impossible += 1,
            (&Some(our), &Some(their)) => {
                (our_sum, their_sum) = (our_sum + our, their_sum + their);
                longer += usize::from(their > our);
                shorter += usize::from(their < our);
            }
            (Some(_), None) => unanswered += 1,
            (None, Some(_)) => impossible += usize::from(!ours.stopped),
            (None, None) => {}
        }
    }
    let counts = [
        (longer, "longer"),
        (shorter, "shorter"),
        (impossible, "impossible"),
        (unanswered, "unanswered"),
    ];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let mut remarks: Vec<_> = counts.map(|(count, how)| format!("{count} {how}")).collect();
    if their_sum != our_sum {
        remarks.push(format!("excess {:.2}%", 100.0 * (their_sum as f64 / our_sum as f64 - 1.0)));
    }
    remarks
}
