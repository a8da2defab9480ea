//! An input as numbered lines of text, and the errors and warnings that name them.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::bytes::{MOST_BYTES, name_of, read_bytes, unpack};
use crate::error::{Error, Result};

const MOST_WARNINGS: usize = 5;

/// The text of an input, under the name by which the user knows it.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    is_malformed: bool,
    /// The first few warnings, and the number of all.
    warnings: RefCell<(Vec<String>, usize)>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            is_malformed: false,
            warnings: RefCell::default(),
        }
    }

    /// Reads a file, or standard input for `-`. It may be packed by gzip, xz or bzip2, and may unpack
    /// to 1 GiB. It is UTF-8, or UTF-16 with a byte-order mark. Bytes of other encodings read as
    /// U+FFFD, which does no harm in a comment; see [`ensure_utf8`](Self::ensure_utf8).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(name_of(path.as_ref()), &read_bytes(path.as_ref())?)
    }

    /// Like [`open`](Self::open), from any reader.
    pub fn from_reader(name: impl Into<String>, reader: &mut dyn Read) -> Result<Self> {
        let name = name.into();
        unpack(&name, reader, MOST_BYTES).and_then(|bytes| Self::decode(name, &bytes))
    }

    pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { is_malformed, ..Self::new(name, text) };
        if !source.text.contains('\0') {
            return Ok(source);
        }
        Err(source.not_utf8(1 + source.lines().take_while(|line| !line.1.contains('\0')).count()))
    }

    pub(super) fn is_malformed(&self) -> bool {
        self.is_malformed
    }

    pub(super) fn not_utf8(&self, line: usize) -> Error {
        self.error(line, "this is not UTF-8 text; save the file as UTF-8")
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
        self.content(&["#"]).try_for_each(|(number, line)| self.ensure_utf8(number, line))?;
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
    fn other_encodings_are_refused_at_their_line_unless_in_a_comment() {
        let read = |bytes| Source::decode("f".to_owned(), bytes)?.toml::<toml::Table>();
        for bytes in [&b"a = 1\nb = 'caf\xe9'\n"[..], b"a\n\0b\0"] {
            assert!(
                read(bytes).unwrap_err().to_string().starts_with("f, line 2: this is not UTF-8")
            );
        }
        assert_eq!(read(b"a = 1 # caf\xe9").unwrap().len(), 1);
    }

    #[test]
    fn a_flood_of_warnings_is_summed_up() {
        let source = Source::new("f", "");
        (1..=1000).for_each(|line| source.warn(line, "odd"));
        assert_eq!(source.warnings()[4..], ["f, line 5: odd", "f: 995 more warnings"]);
    }
}
