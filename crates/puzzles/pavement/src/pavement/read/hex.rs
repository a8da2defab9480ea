//! A hex word for each row, with a bit set for white and the last column lowest.

use alcuin_core::{Result, Source};
use itertools::Itertools;

use super::builder::{Listing, MatrixBuilder};
use super::pieces::Piece;
use super::signs::push_entries;
use super::titles;

/// A word's digits, if it is hex.
fn digits_of(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    (!digits.is_empty() && digits.bytes().all(|one| one.is_ascii_hexdigit())).then_some(digits)
}

/// The usual length of a word, if more of the file is hex than is signs. Bare numbers do not make it
/// so, since orders and headings are numbers too.
pub(super) fn digits(pieces: &[Piece]) -> Option<usize> {
    let (mut signs, mut lengths, mut has_letters) = (0, Vec::new(), false);
    let mut entries = String::new();
    for word in pieces.iter().flat_map(|piece| &piece.words) {
        entries.clear();
        if push_entries(word, &mut entries).is_some() {
            signs += entries.len();
        } else if let Some(digits) = digits_of(word) {
            lengths.push(digits.len());
            has_letters |= word.bytes().any(|one| one.is_ascii_alphabetic());
        }
    }
    let counts = lengths.into_iter().counts().into_iter();
    let (weight, length) = counts.map(|(length, count)| (length * count, length)).max()?;
    // Orders are short, and the rows of a matrix of order 4 or 8 may be bare numbers by chance.
    let is_whole = has_letters || weight >= 3 * length * length;
    (is_whole && weight > signs && weight >= 2 * length * length).then_some(length)
}

/// The length of the words, if these pieces start with a whole matrix.
fn length_of_matrix(pieces: &[Piece]) -> Option<usize> {
    let length = digits_of(pieces[0].words[0])?.len();
    let words = pieces.iter().flat_map(|piece| &piece.words).take(4 * length);
    (words.filter(|word| digits_of(word).is_some_and(|digits| digits.len() == length)).count()
        == 4 * length)
        .then_some(length)
}

pub(super) fn read(source: &Source, pieces: &[Piece], mut length: usize) -> Result<Listing> {
    let (mut builder, mut titles) = (MatrixBuilder::new(source), Vec::new());
    for (place, Piece { line, words, follows_gap, .. }) in pieces.iter().enumerate() {
        if builder.is_between_matrices() {
            length = length_of_matrix(&pieces[place..]).unwrap_or(length);
        }
        // Programs that write the prefix leave out leading zeros.
        let fits = |word: &str| {
            digits_of(word)
                .is_some_and(|one| one.len() == length || one.len() < length.min(word.len()))
        };
        let fitting = words.iter().filter(|word| fits(word)).count();
        let is_near = |word: &&str| {
            length > 2
                && word.len() == length
                && word.bytes().filter(u8::is_ascii_hexdigit).count() + 1 == length
        };
        if 2 * fitting <= words.len() && builder.is_between_matrices() && !words.iter().all(is_near)
        {
            builder.interrupt()?;
            titles.push(place);
            continue;
        }
        for (index, word) in words.iter().enumerate() {
            let (Some(digits), true) = (digits_of(word), fits(word)) else {
                let word: String = word.chars().take(40).collect();
                return Err(source.error(*line, format!("{word:?} is not {length} hex digits")));
            };
            let mut row = "----".repeat(length - digits.len());
            for digit in digits.chars().filter_map(|digit| digit.to_digit(16)) {
                row.extend([8, 4, 2, 1].map(|bit| if digit & bit == 0 { '-' } else { '+' }));
            }
            builder.push(*line, row, index == 0 && (*follows_gap || words.len() > 1))?;
        }
    }
    titles::pass_over(source, pieces, &titles)?;
    builder.finish()
}
