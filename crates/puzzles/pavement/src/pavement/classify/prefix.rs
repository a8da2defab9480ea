//! The first rows of a least pavement, and the rows that may still follow.
//!
//! A candidate is held sorted within the cells, and stands for all its shuffles and their negatives. So
//! there are never many, and a path is cheap to replay. One is dropped only if, in a pavement that
//! had it, a rival would beat the prefix.

use alcuin_bits::Vectors;

use super::canonicity::{CanonicityTest, Symmetries, Symmetry, minority};
use super::cells::{Cells, Word, last};

pub(super) struct Prefix {
    pub(super) order: usize,
    pub(super) rows: Vec<Word>,
    pub(super) cells: Cells,
    /// In rising order.
    pub(super) candidates: Vec<Candidate>,
    row_symmetries: u128,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) row: Word,
    /// Its least image under the symmetries of the prefix.
    least: Word,
}

impl Prefix {
    pub(super) fn first_row(order: usize) -> Self {
        let (cells, row) = (Cells::whole(order), (1 << (order / 2)) - 1);
        let candidates =
            Vec::from_iter(order.is_multiple_of(2).then_some(Candidate { row, least: row }));
        Self { order, rows: vec![0], cells, candidates, row_symmetries: 1 }
    }

    /// All but negating everything.
    pub(super) fn symmetries(&self) -> u128 {
        self.row_symmetries.saturating_mul(self.cells.shuffles())
    }

    /// Any three columns show each of four patterns in a quarter of the rows. The rows rise, so their
    /// first three tiles are known.
    pub(super) fn next_rows(&self) -> impl Iterator<Item = Word> {
        let (order, index) = (self.order, self.rows.len());
        let starts_well =
            move |row: &Word| order < 4 || (row >> (order - 3)) as usize == 4 * index / order;
        self.candidates
            .iter()
            .filter(|one| one.row == one.least)
            .map(|one| one.row)
            .filter(starts_well)
    }

    /// With one of the next rows, if the result is the least of its class.
    pub(super) fn extended(&self, row: Word, vectors: Vectors) -> Option<Self> {
        let rows = [&self.rows[..], &[row]].concat();
        let Symmetries { count, generators, .. } =
            CanonicityTest::new(self.order, &rows, rows.len(), rows.len(), vectors)?
                .symmetries()?;
        let cells = self.cells.split(row);
        let mut words = vectors.run(
            #[inline(always)]
            |_| {
                let mut words = self.orthogonal_to(row);
                drop_lopsided(&mut words, &rows, self.order);
                for word in &mut words {
                    *word = cells.least_sign(*word);
                }
                words
            },
        );
        words.sort_unstable();
        words.dedup();
        let candidates = with_least_images(&words, &generators, &cells);
        Some(Self { order: self.order, rows, cells, candidates, row_symmetries: count })
    }

    /// The shuffles of the candidates that can come after `row`, sorted within the cells that it leaves.
    #[inline(always)]
    fn orthogonal_to(&self, row: Word) -> Vec<Word> {
        let mut words: Vec<_> =
            self.candidates.iter().filter(|one| one.least >= row).map(|one| one.row).collect();
        let quarter = self.order as u32 / 4;
        let is_split = |&&run: &&Word| run & row != 0 && run & !row != 0;
        let mut open: Word = self.cells.twins.iter().filter(is_split).sum();
        let mut spread = Vec::new();
        for &run in self.cells.twins.iter().filter(is_split) {
            open &= !run;
            let (white, black) = (run & !row, run & row);
            let slack = (open & row).count_ones();
            for word in words.drain(..) {
                let (rest, count) = (word & !run, (word & run).count_ones());
                // Two rows that are half black are orthogonal if they share a quarter.
                let Some(lack) = quarter.checked_sub((rest & row & !open).count_ones()) else {
                    continue;
                };
                let fewest =
                    count.saturating_sub(white.count_ones()).max(lack.saturating_sub(slack));
                for shared in fewest..count.min(black.count_ones()).min(lack) + 1 {
                    spread.push(rest | last(shared, black) | last(count - shared, white));
                }
            }
            std::mem::swap(&mut words, &mut spread);
        }
        keep(&mut words, |word| 2 * (word ^ row).count_ones() == self.order as u32);
        words
    }
}

/// No four rows may be more lopsided than the first four.
#[inline(always)]
fn drop_lopsided(words: &mut Vec<Word>, rows: &[Word], order: usize) {
    let [_, second, third, fourth, ..] = *rows else { return };
    let least = minority(second ^ third ^ fourth, order);
    if least == 0 {
        return;
    }
    // The words have passed every three of the older rows, unless the bound is new.
    let newest = if rows.len() == 4 { 2 } else { rows.len() - 1 };
    let mut threes = Vec::new();
    for a in newest..rows.len() {
        for b in 0..a {
            threes.extend(rows[..b].iter().map(|row| rows[a] ^ rows[b] ^ row));
        }
    }
    keep(
        words,
        #[inline(always)]
        |word| {
            threes.iter().fold(true, |all, three| all & (minority(word ^ three, order) >= least))
        },
    );
}

/// `Vec::retain` with no branch to mispredict.
#[inline(always)]
fn keep(words: &mut Vec<Word>, is_wanted: impl Fn(Word) -> bool) {
    let mut kept = 0;
    for index in 0..words.len() {
        let word = words[index];
        words[kept] = word;
        kept += usize::from(is_wanted(word));
    }
    words.truncate(kept);
}

/// An orbit that leaves the words is dropped whole: what beats one member beats them all.
fn with_least_images(words: &[Word], generators: &[Symmetry], cells: &Cells) -> Vec<Candidate> {
    if generators.is_empty() {
        return words.iter().map(|&row| Candidate { row, least: row }).collect();
    }
    let (mut leasts, mut is_seen) = (vec![None; words.len()], vec![false; words.len()]);
    let mut orbit = Vec::new();
    for first in 0..words.len() {
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        orbit.push(first);
        let (mut done, mut least) = (0, Some(words[first]));
        while let Some(&member) = orbit.get(done) {
            for symmetry in generators {
                let image = cells.least_sign(symmetry.image(words[member], &cells.runs));
                match words.binary_search(&image) {
                    Ok(index) if !std::mem::replace(&mut is_seen[index], true) => orbit.push(index),
                    Ok(index) if leasts[index] != Some(None) => {}
                    _ => least = None,
                }
            }
            done += 1;
        }
        orbit.drain(..).for_each(|member| leasts[member] = Some(least));
    }
    let candidate = |(&row, least): (_, Option<_>)| Some(Candidate { row, least: least?? });
    words.iter().zip(leasts).filter_map(candidate).collect()
}
