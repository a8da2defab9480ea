//! An input file as text. Every reader starts here, so all take the same files and blame alike.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::ensure;
use crate::error::{Error, Result};

/// The stated limit on an input. Below it, offsets and counts fit in 32 bits.
const MOST_BYTES: u64 = 1 << 30;
const MOST_WARNINGS: usize = 5;

/// The text of an input, under the name by which the user knows it.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The first few warnings, and the number of all.
    warnings: RefCell<(Vec<String>, usize)>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), warnings: RefCell::default() }
    }

    /// Reads a file of up to 1 GiB, or standard input for `-`. It must be UTF-8, or UTF-16 with a
    /// byte-order mark.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(name_of(path.as_ref()), &read_bytes(path.as_ref())?)
    }

    pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        let bad = |line: &str| line.contains('\0') || malformed && line.contains('\u{fffd}');
        let first_bad = source.lines().find(|(_, line)| bad(line)).map(|(number, _)| number);
        match first_bad {
            Some(number) => {
                Err(source.error(number, "this is not UTF-8 text; save the file as UTF-8"))
            }
            None => Ok(source),
        }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text, without a byte-order mark.
    pub fn text(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }

    /// The lines, numbered from 1. They may end in LF, CRLF or CR, and the last in nothing.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let lines = self.text().lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        (1..).zip(lines)
    }

    /// Reads the text as TOML. An error names its line, and so does [`error_at`](Self::error_at) for
    /// the offset of a `toml::Spanned` value.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        let text: String = self.lines().flat_map(|(_, line)| [line, "\n"]).collect();
        toml::from_str(&text).map_err(|cause: toml::de::Error| {
            self.error_at(cause.span().map_or(0, |span| span.start), cause.message().trim_end())
        })
    }

    /// The line that holds a byte, if each line end counts as one byte.
    pub fn line_of(&self, offset: usize) -> usize {
        let starts = self
            .lines()
            .scan(0, |next, (_, line)| Some(std::mem::replace(next, *next + line.len() + 1)));
        starts.take_while(|&start| start <= offset).count().max(1)
    }

    /// An error that names this file, a line and the cause.
    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::new(format!("{}, line {line}: {cause}", self.name))
    }

    /// The same for the line that holds a byte, as [`line_of`](Self::line_of) counts them.
    pub fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        self.error(self.line_of(offset), cause)
    }

    /// Notes something about a line that the user should know, though the file is read.
    pub fn warn(&self, line: usize, cause: impl Display) {
        let (shown, all) = &mut *self.warnings.borrow_mut();
        *all += 1;
        if shown.len() < MOST_WARNINGS {
            shown.push(self.error(line, cause).to_string());
        }
    }

    /// The first few warnings, and then how many more there were.
    pub fn warnings(&self) -> Vec<String> {
        let (mut shown, all) = self.warnings.borrow().clone();
        if all > shown.len() {
            shown.push(format!("{}: {} more warnings", self.name, all - shown.len()));
        }
        shown
    }
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(format!("cannot read {}: {cause}", name_of(path)));
    let within_limit = |length: u64| {
        ensure!(length <= MOST_BYTES, "{} is over the limit of 1 GiB for an input", name_of(path));
        Ok(())
    };
    let reader: Box<dyn Read> = if is_standard_input(path) {
        Box::new(std::io::stdin())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        within_limit(file.metadata().map_err(unreadable)?.len())?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    within_limit(bytes.len() as u64).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let utf16: Vec<u8> =
            "\u{feff}é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = ["é\n\nb\n", "\u{feff}é\r\n\r\nb\r\n", "é\r\rb\r", "é\r\r\n\r\r\nb"];
        for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
            let source = Source::decode("f".to_owned(), bytes).unwrap();
            assert_eq!(source.lines().collect::<Vec<_>>(), [(1, "é"), (2, ""), (3, "b")]);
        }
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        for bytes in [&b"a\ncaf\xe9\n"[..], b"a\n\0b\0"] {
            let error = Source::decode("f".to_owned(), bytes).unwrap_err();
            assert!(error.to_string().starts_with("f, line 2: this is not UTF-8"));
        }
    }

    #[test]
    fn a_flood_of_warnings_is_summed_up() {
        let source = Source::new("f", "");
        (1..=1000).for_each(|line| source.warn(line, "odd"));
        assert_eq!(source.warnings()[4..], ["f, line 5: odd", "f: 995 more warnings"]);
    }
}
