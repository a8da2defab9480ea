//! Every way to complete a seed: cliques of orthogonal rows.
//!
//! The rows fall into four bands by their first three tiles, and each band has a quarter of them.
//! The bands are filled in turn, and a branch ends when any band has too few candidates left.

use alcuin_bits::{Vectors, ones};

use super::cells::Word;
use super::prefix::Prefix;

struct CliqueSearch<'a> {
    order: usize,
    rows: Vec<Word>,
    each: &'a mut dyn FnMut(&[Word]),
}

/// Candidates as the bits of a set, in which each band starts a new word.
struct Graph {
    /// By bit. Where there is no candidate there is a white row, which no row here is orthogonal to.
    rows: Vec<Word>,
    /// The word at which each band ends, from the one being filled on.
    ends: Vec<usize>,
    /// The candidates orthogonal to each of that band's.
    neighbours: Vec<u64>,
}

/// Gives `each` the rows, in rising order.
pub(super) fn each_completion(seed: &Prefix, vectors: Vectors, each: &mut dyn FnMut(&[Word])) {
    let mut candidates: Vec<_> = seed.candidates.iter().map(|one| one.row).collect();
    for &run in &seed.cells.twins {
        let mut shuffles = vec![Vec::new(); run.count_ones() as usize + 1];
        for part in (0..=run >> run.trailing_zeros()).map(|part| part << run.trailing_zeros()) {
            shuffles[part.count_ones() as usize].push(part);
        }
        for row in std::mem::take(&mut candidates) {
            let parts = &shuffles[(row & run).count_ones() as usize];
            candidates.extend(parts.iter().map(|part| row & !run | part));
        }
    }
    candidates.iter_mut().for_each(|row| *row = Word::min(*row, *row ^ seed.cells.all));
    candidates.sort_unstable();
    candidates.dedup();
    CliqueSearch { order: seed.order, rows: seed.rows.clone(), each }
        .fill_band(&candidates, vectors);
}

impl CliqueSearch<'_> {
    fn fill_band(&mut self, candidates: &[Word], vectors: Vectors) {
        let order = self.order;
        if self.rows.len() == order {
            return (self.each)(&self.rows);
        }
        let (mut rows, mut ends, mut live) = (Vec::new(), Vec::new(), Vec::new());
        for band in 4 * self.rows.len() / order..4 {
            let start = |band| candidates.partition_point(|row| row >> (order - 3) < band as Word);
            for chunk in candidates[start(band)..start(band + 1)].chunks(64) {
                rows.extend(chunk);
                live.push(u64::MAX >> (64 - chunk.len()));
            }
            rows.resize(64 * live.len(), 0);
            ends.push(live.len());
        }
        let (words, quarter) = (live.len(), order as u32 / 4);
        let mut neighbours = vec![0; 64 * ends[0] * words];
        vectors.run(
            #[inline(always)]
            |_| {
                for (index, &row) in
                    rows[..64 * ends[0]].iter().enumerate().filter(|one| *one.1 != 0)
                {
                    let set = &mut neighbours[index * words..][..words];
                    for (word, others) in
                        set.iter_mut().zip(rows.as_chunks::<64>().0).skip(index / 64)
                    {
                        for (bit, other) in others.iter().enumerate() {
                            *word |= u64::from((row & other).count_ones() == quarter) << bit;
                        }
                    }
                    set[index / 64] &= u64::MAX << (index % 64);
                }
            },
        );
        let lack = quarter - self.rows.len() as u32 % quarter;
        let mut scratch = vec![0; words * lack as usize];
        self.pick(&Graph { rows, ends, neighbours }, &live, &mut scratch, lack, vectors);
    }

    /// The band lacks so many rows, and `scratch` has room for a set after each.
    fn pick(
        &mut self,
        graph: &Graph,
        live: &[u64],
        scratch: &mut [u64],
        lack: u32,
        vectors: Vectors,
    ) {
        let members = |words: std::ops::Range<usize>| {
            words.flat_map(|word| ones(live[word]).map(move |bit| 64 * word + bit))
        };
        if lack == 0 {
            let rest = members(graph.ends[0]..live.len()).map(|index| graph.rows[index]);
            return self.fill_band(&rest.collect::<Vec<_>>(), vectors);
        }
        let (next, scratch) = scratch.split_at_mut(live.len());
        vectors.run(
            #[inline(always)]
            |vectors| {
                'members: for index in members(0..graph.ends[0]) {
                    let neighbours = &graph.neighbours[index * live.len()..][..live.len()];
                    let (mut start, mut needed) = (0, lack - 1);
                    for &end in &graph.ends {
                        let mut count = 0;
                        for word in start..end {
                            next[word] = live[word] & neighbours[word];
                            count += next[word].count_ones();
                        }
                        if count < needed {
                            continue 'members;
                        }
                        (start, needed) = (end, self.order as u32 / 4);
                    }
                    self.rows.push(graph.rows[index]);
                    self.pick(graph, next, scratch, lack - 1, vectors);
                    self.rows.pop();
                }
            },
        );
    }
}
