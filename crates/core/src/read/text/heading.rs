//! The labels and titles above a board, and what they say of it.

use crate::read::error::{Read, ReadError, ReadErrorKind};
use crate::read::names::{self, Role};
use crate::{Size, SizeError};

/// What the names since the last board have said, each with its line.
#[derive(Debug, Default)]
pub struct Heading {
    pub id: Option<(String, usize)>,
    /// That the board is a start, or a goal.
    pub role: Option<(Role, usize)>,
    /// The role is plainly a goal's, so a board must follow. `END`, or a sentence, need have none.
    promises_goal: bool,
    /// The size that a label such as `3x2:` gives.
    pub size: Option<Size>,
}

impl Heading {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.id.is_none() && self.role.is_none() && self.size.is_none()
    }

    pub fn promises_goal_on(&self, line: usize) -> bool {
        self.promises_goal && self.role == Some((Role::Goal, line))
    }

    pub fn is_goal(&self) -> bool {
        matches!(self.role, Some((Role::Goal, _)))
    }

    pub fn label(&mut self, text: &str, line: usize) -> Read {
        match text.parse() {
            Ok(size) => self.size = Some(size),
            Err(SizeError::OutOfRange) => return Err(ReadError::too_large(line)),
            // `Case 1` is a better id than the `start` below it.
            _ if self.id.is_some() && names::of_title(text).is_some() => {}
            _ => self.id = Some((text.to_owned(), line)),
        }
        self.title(text, line)
    }

    pub fn title(&mut self, text: &str, line: usize) -> Read {
        match names::of_title(text) {
            Some((Role::Goal, _)) => {
                self.promises_goal |= names::is_plainly_goal(text);
                self.role = Some((Role::Goal, line));
            }
            Some((Role::Start, _)) => {
                self.check_unused().map(|()| self.role = Some((Role::Start, line)))?
            }
            _ if self.is_goal() && !self.promises_goal => self.role = None,
            _ => {}
        }
        Ok(())
    }

    /// Forgets the label of a line that is no row after all, as in `Target length: 20`.
    pub fn forget(&mut self, line: usize) -> Option<String> {
        self.promises_goal &= self.role.take_if(|role| role.1 == line).is_none();
        Some(self.id.take_if(|id| id.1 == line)?.0)
    }

    /// No board is coming for these names.
    pub fn check_unused(&self) -> Read {
        let Some((_, line)) = self.role.filter(|_| self.promises_goal) else { return Ok(()) };
        Err(ReadErrorKind::Goal.at(line, "this names a goal, but no board follows it"))
    }
}
