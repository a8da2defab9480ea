//! What may be passed over between matrices.

use std::collections::BTreeSet;

use alcuin_core::{Result, Source};
use itertools::Itertools;

use super::pieces::Piece;

/// Warns of each line that has only titles, and refuses titles that could be meant for a matrix. They
/// are given by their places among the pieces.
pub(super) fn pass_over(source: &Source, pieces: &[Piece], titles: &[usize]) -> Result<()> {
    let others = (0..pieces.len()).filter(|place| titles.binary_search(place).is_err());
    let mut named: BTreeSet<_> = others.map(|place| pieces[place].line).collect();
    for run in titles.chunk_by(|place, next| place + 1 == *next) {
        let run = &pieces[run[0]..][..run.len()];
        for block in run.chunk_by(|piece, next| entries(piece).len() == entries(next).len()) {
            if could_be_matrix(block) {
                let cause = "this looks like a matrix, but is not written as the others are; put # before a title";
                return Err(source.error(block[0].line, cause));
            }
        }
        for piece in run {
            // A name before its matrix, as in `H = [`, is no line of its own.
            if named.insert(piece.line) {
                source.pass_over(piece.line);
            }
        }
    }
    Ok(())
}

/// The words of a piece, or the letters of its only word.
fn entries<'a>(piece: &Piece<'a>) -> Vec<&'a str> {
    match piece.words[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        _ => piece.words.clone(),
    }
}

/// It is for pieces of one width. They could be a square of numbers or of a few symbols, or hex words.
fn could_be_matrix(block: &[Piece]) -> bool {
    let all = block.iter().flat_map(entries).collect_vec();
    let width = all.len() / block.len();
    let is_on_own_lines = block
        .iter()
        .tuple_windows()
        .all(|(piece, next)| piece.line < next.line || next.is_bracketed);
    let is_numeric =
        block[0].words.len() > 1 && all.iter().all(|entry| entry.parse::<f64>().is_ok());
    let is_square = width > 1
        && block.len() >= width
        && is_on_own_lines
        && (is_numeric || BTreeSet::from_iter(&all).len() <= 3);
    // The names of columns, such as A B C D, are in order.
    let is_hex = |Piece { words, .. }: &Piece| {
        let are_alike = words.iter().all(|word| {
            word.len() == words[0].len() && word.bytes().all(|one| one.is_ascii_hexdigit())
        });
        words.len() >= 4 && are_alike && !words.is_sorted()
    };
    is_square || block.iter().any(is_hex)
}
