//! Cuts a file into pieces that may be rows, whatever language it is in.
//!
//! Outside brackets a piece is a line. Inside them it runs on over line ends, since programs wrap
//! long lists, until a bracket, a semicolon or the end of a quoted row.

use alcuin_core::{Result, Source};

pub(super) struct Piece<'a> {
    pub(super) line: usize,
    pub(super) words: Vec<&'a str>,
    pub(super) is_bracketed: bool,
    /// Whether an empty line comes before it.
    pub(super) follows_gap: bool,
}

#[derive(Default)]
struct Tokeniser<'a> {
    pieces: Vec<Piece<'a>>,
    /// Whether the last piece takes more words.
    is_open: bool,
    saw_gap: bool,
    /// The line of each bracket that is not yet closed.
    brackets: Vec<usize>,
    /// The line on which a comment began, and what ends it.
    comment: Option<(usize, &'static str)>,
}

pub(super) fn pieces(source: &Source) -> Result<Vec<Piece<'_>>> {
    let mut tokeniser = Tokeniser::default();
    source.lines().for_each(|(number, line)| tokeniser.cut(number, line));
    match (tokeniser.comment, tokeniser.brackets.last()) {
        (Some((line, _)), _) => Err(source.error(line, "this comment is never closed")),
        (_, Some(&line)) => Err(source.error(line, "this bracket is never closed")),
        _ => {
            tokeniser.pieces.dedup_by(|piece, before| piece.is_rule_below(before));
            Ok(tokeniser.pieces)
        }
    }
}

impl Piece<'_> {
    /// Sage draws `[---+---]` between the blocks of a matrix.
    fn is_rule_below(&self, row: &Self) -> bool {
        let is_rule = |word: &str| {
            word.len() > row.words.len()
                && word
                    .split('+')
                    .all(|part| !part.is_empty() && part.bytes().all(|one| one == b'-'))
        };
        self.is_bracketed
            && row.is_bracketed
            && row.words.len() > 1
            && matches!(self.words[..], [word] if is_rule(word))
    }
}

/// Whether an order follows, as in the title `n=4`.
fn is_order(rest: &str) -> bool {
    let digits = rest.trim_matches([' ', '\t', ':', ',', ';']);
    digits.len() <= 3 && digits.parse::<u16>().is_ok()
}

fn ends_word(letter: char) -> bool {
    !matches!(letter, '+' | '-' | '0' | '1')
        && (letter.is_whitespace() || ",;|&\\\"'[]{}()=#%/".contains(letter))
}

/// Whether a bracket goes on as R's names of rows and columns do: `[3,]` and `[,3]`.
fn is_index(rest: &str) -> bool {
    let after_number = |text: &str, end| {
        text.trim_start_matches(|one: char| one.is_ascii_digit()).starts_with(end)
    };
    after_number(rest, ",]") || rest.strip_prefix(',').is_some_and(|rest| after_number(rest, "]"))
}

impl<'a> Tokeniser<'a> {
    fn cut(&mut self, line: usize, mut rest: &'a str) {
        let mut is_empty = true;
        while let Some(letter) = rest.chars().next() {
            if let Some((_, end)) = self.comment {
                let Some((_, after)) = rest.split_once(end) else { return };
                (rest, self.comment) = (after, None);
                continue;
            }
            let length = rest.find(ends_word).unwrap_or(rest.len());
            if length > 0 {
                let word;
                (word, rest) = rest.split_at(length);
                self.add(line, word, rest.starts_with(['"', '\'']));
                is_empty = false;
                continue;
            }
            rest = &rest[letter.len_utf8()..];
            match letter {
                '/' | '(' if rest.starts_with('*') => {
                    self.comment = Some((line, if letter == '/' { "*/" } else { "*)" }));
                    rest = &rest[1..];
                }
                '#' | '%' => break,
                '/' if rest.starts_with('/') => break,
                '[' if is_index(rest) => rest = rest.split_once(']').map_or(rest, |parts| parts.1),
                '[' | '{' => {
                    self.brackets.push(line);
                    self.is_open = false;
                }
                ']' | '}' => {
                    self.brackets.pop();
                    self.is_open = false;
                }
                '=' if is_order(rest) => {}
                '(' | ')' | '=' => self.is_open = false,
                ';' if !self.brackets.is_empty() => self.is_open = false,
                _ => {}
            }
        }
        self.is_open &= !self.brackets.is_empty();
        self.saw_gap |= is_empty;
    }

    fn add(&mut self, line: usize, word: &'a str, is_quoted: bool) {
        // MATLAB's mark of a line that goes on.
        if word == "..." {
            return;
        }
        let is_bracketed = !self.brackets.is_empty();
        match self.pieces.last_mut() {
            Some(piece) if self.is_open => piece.words.push(word),
            _ => {
                let follows_gap = std::mem::take(&mut self.saw_gap);
                self.pieces.push(Piece { line, words: vec![word], is_bracketed, follows_gap });
            }
        }
        self.is_open = !(is_bracketed && is_quoted && word.len() > 1 && word != "-1");
    }
}
