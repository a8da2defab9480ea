//! Reads LRAT, in text or in binary.
//!
//! In text, a line is `id literals 0 hints 0`, or `id d ids 0` to delete. In binary, a step is `a` and
//! the same numbers, or `d` and `ids 0`. A number n is then 2|n|, plus 1 if it is negative, in groups of
//! seven bits, low first.

use std::io::{self, BufRead};

use alcuin_core::{Error, Result, ensure, quote};

/// A proof may bring in so many variables of its own.
pub(super) const MOST_NEW_VARIABLES: usize = 1 << 24;

pub(super) enum Step<'a> {
    Add { id: i64, literals: &'a [i64], hints: &'a [i64] },
    Delete(&'a [i64]),
}

pub(super) struct Lrat<'a> {
    reader: &'a mut dyn BufRead,
    is_binary: bool,
    /// The line or the binary step that was read last.
    position: u64,
    bytes: Vec<u8>,
    numbers: Vec<i64>,
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(format!("it cannot be read: {cause}"))
}

impl<'a> Lrat<'a> {
    pub(super) fn new(reader: &'a mut dyn BufRead) -> Result<Self> {
        let is_binary = matches!(reader.fill_buf().map_err(unreadable)?, [b'a' | b'd', ..]);
        Ok(Self { reader, is_binary, position: 0, bytes: Vec::new(), numbers: Vec::new() })
    }

    /// Says in an error where the last step was.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.at(format_args!("{} {}", if self.is_binary { "step" } else { "line" }, self.position))
    }

    pub(super) fn next(&mut self) -> Result<Option<Step<'_>>> {
        self.numbers.clear();
        let deletes = if self.is_binary { self.binary_step()? } else { self.text_step()? };
        let Some(deletes) = deletes else { return Ok(None) };
        let mut lists = self.numbers.split(|&number| number == 0);
        match (deletes, [(); 4].map(|()| lists.next())) {
            (true, [Some(ids), Some([]), None, _]) => Ok(Some(Step::Delete(ids))),
            (false, [Some(&[id, ref literals @ ..]), Some(hints), Some([]), None]) => {
                Ok(Some(Step::Add { id, literals, hints }))
            }
            _ => Err(Error::new("the step is cut short, or has a 0 too many")),
        }
    }

    /// Reads a step's numbers, and says whether it deletes.
    fn text_step(&mut self) -> Result<Option<bool>> {
        loop {
            self.position += 1;
            self.bytes.clear();
            if self.reader.read_until(b'\n', &mut self.bytes).map_err(unreadable)? == 0 {
                return Ok(None);
            }
            let line = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
            if let [] | [b'c', ..] = line.trim_ascii() {
                continue;
            }
            let line = str::from_utf8(line).map_err(|_| Error::new("it is not LRAT"))?;
            let mut words = line.split_ascii_whitespace().peekable();
            let id = number(words.next().unwrap_or_default())?;
            let deletes = words.next_if_eq(&"d").is_some();
            if !deletes {
                self.numbers.push(id);
            }
            for word in words {
                self.numbers.push(number(word)?);
            }
            return Ok(Some(deletes));
        }
    }

    /// Likewise. A zero byte ends each list, and is no part of any other number.
    fn binary_step(&mut self) -> Result<Option<bool>> {
        self.position += 1;
        self.bytes.clear();
        self.reader.read_until(0, &mut self.bytes).map_err(unreadable)?;
        let Some(&kind) = self.bytes.first() else { return Ok(None) };
        ensure!(matches!(kind, b'a' | b'd'), "it is not binary LRAT");
        if kind == b'a' {
            self.reader.read_until(0, &mut self.bytes).map_err(unreadable)?;
        }
        for groups in self.bytes[1..].split_inclusive(|byte| byte & 0x80 == 0) {
            ensure!(groups[groups.len() - 1] & 0x80 == 0, "the step is cut short");
            let push = |code: u64, byte: &u8| Some(code.checked_mul(128)? | u64::from(byte & 0x7f));
            let Some(code) = groups.iter().rev().try_fold(0, push) else {
                return Err(Error::new("a number has more than 64 bits"));
            };
            ensure!(code > 1 || groups == [0], "a 0 is misspelt");
            self.numbers.push(if code & 1 == 0 { (code / 2) as i64 } else { -((code / 2) as i64) });
        }
        Ok(Some(kind == b'd'))
    }
}

fn number(word: &str) -> Result<i64> {
    let number = word.parse().ok().filter(|&number| number != i64::MIN);
    number.ok_or_else(|| Error::new(format!("{} is no number", quote(word))))
}
