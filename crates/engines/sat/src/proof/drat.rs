//! Reads DRAT, in text or in binary.

use std::io::{self, BufRead};

use alcuin_core::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Add,
    Delete,
}

pub(super) struct Drat<R> {
    reader: R,
    is_binary: bool,
    bytes: Vec<u8>,
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(format!("it cannot be read: {cause}"))
}

impl<R: BufRead> Drat<R> {
    pub(super) fn new(mut reader: R) -> Result<Self> {
        // Each binary step ends in a zero byte, which text never holds.
        let start = reader.fill_buf().map_err(unreadable)?;
        let is_binary = start.first() == Some(&b'a') || start.contains(&0);
        Ok(Self { reader, is_binary, bytes: Vec::new() })
    }

    /// Reads the next step's literals into `clause`.
    pub(super) fn next(&mut self, clause: &mut Vec<i32>) -> Result<Option<Step>> {
        loop {
            self.bytes.clear();
            clause.clear();
            let end = if self.is_binary { 0 } else { b'\n' };
            if self.reader.read_until(end, &mut self.bytes).map_err(unreadable)? == 0 {
                return Ok(None);
            }
            let step = match self.bytes.trim_ascii() {
                _ if self.is_binary => binary(&self.bytes, clause),
                [] | [b'c', ..] => continue,
                [b'd', rest @ ..] => text(rest, clause).map(|()| Step::Delete),
                line => text(line, clause).map(|()| Step::Add),
            };
            return step.map(Some).ok_or_else(|| Error::new("it is not DRAT"));
        }
    }
}

fn text(line: &[u8], clause: &mut Vec<i32>) -> Option<()> {
    for word in str::from_utf8(line).ok()?.split_ascii_whitespace() {
        clause.push(word.parse().ok()?);
    }
    (clause.pop() == Some(0) && !clause.contains(&0)).then_some(())
}

/// A literal is twice its variable, plus 1 if it is negated, in groups of seven bits, low first.
fn binary(bytes: &[u8], clause: &mut Vec<i32>) -> Option<Step> {
    let [kind @ (b'a' | b'd'), literals @ .., 0] = bytes else { return None };
    for groups in literals.split_inclusive(|byte| byte & 0x80 == 0) {
        let push = |code: u32, byte: &u8| Some(code.checked_mul(128)? | u32::from(byte & 0x7f));
        let code = groups.iter().rev().try_fold(0, push).filter(|&code| code > 1)?;
        clause.push(if code & 1 == 0 { (code / 2) as i32 } else { -((code / 2) as i32) });
    }
    Some(if *kind == b'a' { Step::Add } else { Step::Delete })
}
