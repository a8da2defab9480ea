//! Rows of `+` and `-`, of 1 and 0, or of 1 and -1.

use alcuin_core::{Result, Source};
use itertools::Itertools;

use super::builder::{Listing, MatrixBuilder};
use super::pieces::Piece;
use super::titles;

/// A piece that reads as a row.
struct Row<'a> {
    /// Among the pieces.
    place: usize,
    piece: &'a Piece<'a>,
    /// `+`, `-` and `0`.
    entries: String,
}

/// Adds a word's entries to a row, if that is what it holds.
pub(super) fn push_entries(word: &str, row: &mut String) -> Option<()> {
    let entry = |letter| match letter {
        '+' | '1' => Some('+'),
        '-' | '−' | '–' => Some('-'),
        '0' => Some('0'),
        _ => None,
    };
    let size = word.strip_prefix(['+', '-', '−', '–']).unwrap_or(word);
    let sign = if size.len() == word.len() || word.starts_with('+') { '+' } else { '-' };
    if size == "1" {
        row.push(sign);
    } else if word.chars().all(|letter| entry(letter).is_some()) {
        row.extend(word.chars().filter_map(entry));
    } else if !size.contains(['.', '+']) {
        return None;
    } else {
        let size: f64 = size.parse().ok()?;
        row.push([(0.0, '0'), (1.0, sign)].into_iter().find(|one| one.0 == size)?.1);
    }
    Some(())
}

pub(super) fn read(source: &Source, mut pieces: Vec<Piece>) -> Result<Listing> {
    drop_row_names(&mut pieces);
    let rows: Vec<_> =
        pieces.iter().enumerate().map(|(place, piece)| row(source, place, piece)).try_collect()?;
    let mut titles = rows.iter().positions(Option::is_none).collect_vec();
    let has_wide_rows = rows.iter().flatten().any(|row| row.entries.len() > 1);
    let mut builder = MatrixBuilder::new(source);
    for run in rows.split(Option::is_none) {
        let run = run.iter().flatten().collect_vec();
        for (index, row) in run.iter().enumerate() {
            let Piece { line, is_bracketed, follows_gap, .. } = *row.piece;
            let width = row.entries.len();
            let is_alone = run.get(index + 1).is_none_or(|next| next.entries.len() != width);
            if builder.is_between_matrices() {
                let is_title =
                    if width == 1 { has_wide_rows } else { is_alone && row.may_be_title() };
                if is_title {
                    titles.push(row.place);
                    continue;
                }
                // A list that stands alone holds a whole matrix, row after row.
                let order = width.isqrt();
                if is_bracketed && run.len() == 1 && order * order == width {
                    for start in (0..width).step_by(order) {
                        builder.push(line, row.entries[start..][..order].to_owned(), false)?;
                    }
                    continue;
                }
            }
            builder.push(line, row.entries.clone(), follows_gap)?;
        }
        builder.interrupt()?;
    }
    let mut listing = builder.finish()?;
    titles.sort_unstable();
    titles::pass_over(source, &pieces, &titles)?;
    for (line, board) in &mut listing {
        let has = |entry| board.rows.iter().any(|row| row.contains(entry));
        if has('0') {
            if has('-') {
                return Err(source.error(*line, "the matrix that starts here has both 0 and -1"));
            }
            board.rows.iter_mut().for_each(|row| *row = row.replace('0', "-"));
        }
    }
    Ok(listing)
}

impl Row<'_> {
    /// A number such as 10 or 100, or a rule of dashes.
    fn may_be_title(&self) -> bool {
        let is_number =
            |word: &str| word.len() <= 4 && word.bytes().all(|one| one.is_ascii_digit());
        matches!(self.piece.words[..], [word] if is_number(word))
            || self.piece.words.iter().all(|word| word.bytes().all(|letter| letter == b'-'))
    }
}

/// `None` for a title.
fn row<'a>(source: &Source, place: usize, piece: &'a Piece) -> Result<Option<Row<'a>>> {
    let mut entries = String::with_capacity(piece.words.len().max(piece.words[0].len()));
    let strays = piece.words.iter().filter(|word| push_entries(word, &mut entries).is_none());
    let strays = strays.collect_vec();
    let Some(stray) = strays.first() else { return Ok(Some(Row { place, piece, entries })) };
    let is_spoilt = match piece.words[..] {
        [word] => {
            let count = |letters: &str| word.chars().filter(|&one| letters.contains(one)).count();
            let is_mixed = count("+") > 0 || count("0") > 0 && count("1") > 0 && word.len() >= 8;
            is_mixed && word.len() >= 4 && 4 * count("+-01") >= 3 * word.chars().count()
        }
        _ => piece.words.len() >= 4 && 2 * strays.len() < piece.words.len(),
    };
    if is_spoilt {
        let stray: String = stray.chars().take(40).collect();
        return Err(source.error(piece.line, format!("{stray:?} is not made of +, -, 1, 0 or -1")));
    }
    Ok(None)
}

/// A table may start each row with its name or number, as pandas and R do: there are then n rows of
/// n + 1 words, and no two start alike.
fn drop_row_names(pieces: &mut [Piece]) {
    let is_entry = |word: &&str| push_entries(word, &mut String::new()).is_some();
    for start in 0..pieces.len() {
        let order = pieces[start].words.len() - 1;
        let Some(table) = pieces.get_mut(start..start + order) else { continue };
        if order >= 4
            && table.iter().all(|piece| piece.words.len() == order + 1)
            && table.iter().map(|piece| piece.words[0]).all_unique()
            && table.iter().all(|piece| piece.words[1..].iter().all(is_entry))
        {
            table.iter_mut().for_each(|piece| drop(piece.words.drain(..1)));
        }
    }
}
