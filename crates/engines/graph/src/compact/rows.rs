//! The method `Compact` for spaces whose moves take a whole row of ranks to another.

use alcuin_bits::Reordering;
use alcuin_core::{Error, Result};

use super::codes::{Codes, NewStates, PAGE, WORD, ranks};
use super::walk_back::routes;
use crate::search::{Aim, Outcome, Search};
use crate::space::StateSpace;

/// A space whose [ranks](StateSpace::rank) fall into rows, each of which a move takes to one row. In a
/// group, the cosets of a small subgroup are such rows. It needs [one goal](StateSpace::only_goal).
pub trait RankedInRows: StateSpace {
    /// The ranks in a row, of which some may be unused: a power of 2 up to 128, or 96.
    fn row_length(&self) -> u64;

    /// Every way in which a move reorders a row. Each lists, for each place of the new row, the place
    /// of the old one that fills it.
    fn reorderings(&self) -> Vec<Vec<u32>>;

    /// Adds, for each move from a row, the row that it leads to and the number of its reordering.
    fn row_moves(&self, row: u64, into: &mut Vec<(u64, u32)>);
}

pub(crate) fn search<S: RankedInRows>(space: &S, search: &mut Search) -> Outcome<S::State> {
    let codes = Codes::new(search.job, ranks(space)?)?;
    let rank = |state: Option<S::State>| {
        let rank = state.and_then(|state| space.rank(&state));
        rank.ok_or_else(|| Error::fault("compact needs ranks for the start and the goal"))
    };
    let goal = (search.aim != Aim::Explore).then(|| rank(space.only_goal())).transpose()?;
    let rows = Rows {
        codes: &codes,
        length: space.row_length(),
        reorderings: space.reorderings().into_iter().map(Reordering::new).collect(),
        moves: &|row, into| space.row_moves(row, into),
    };
    let nearest = rows.spread(search, rank(Some(space.start()))?, goal)?;
    routes(space, search, &codes, nearest)
}

type RowMoves<'a> = &'a (dyn Fn(u64, &mut Vec<(u64, u32)>) + Sync);

struct Rows<'a> {
    codes: &'a Codes,
    length: u64,
    reorderings: Vec<Reordering>,
    moves: RowMoves<'a>,
}

impl Rows<'_> {
    fn spread(
        &self,
        search: &mut Search,
        start: u64,
        goal: Option<u64>,
    ) -> Result<Option<(Vec<u64>, u64)>> {
        let vectors = search.job.vectors();
        let seek = |new: &mut NewStates| {
            new.goals = Vec::from_iter(goal.filter(|&goal| self.codes.get(goal) != 0));
        };
        let start = |new: &mut NewStates| {
            new.states += u64::from(self.codes.claim_one(start, 0));
            seek(new);
        };
        let expand = |page: usize, distance: u64, new: &mut NewStates| {
            // The page's moves are all worked out first, so that the reads of their rows overlap.
            let rows_per_page = PAGE as u64 * WORD / self.length;
            let (mut links, mut sources) = (Vec::with_capacity(256), Vec::with_capacity(256));
            for row in page as u64 * rows_per_page..(page as u64 + 1) * rows_per_page {
                let states = self.at(row, distance);
                if states != 0 {
                    (self.moves)(row, &mut links);
                    sources.resize(links.len(), states);
                }
            }
            vectors.run(
                #[inline(always)]
                |vectors| {
                    for (&(row, reordering), &states) in links.iter().zip(&sources) {
                        let moved = self.reorderings[reordering as usize].apply(vectors, states);
                        new.states += self.claim(row, moved, distance + 1);
                    }
                },
            );
            seek(new);
        };
        // Each piece that ends after the goal is reached reports it.
        let nearest = self.codes.spread(search, &start, &expand)?;
        Ok(nearest.map(|(goals, distance)| (goals[..1].to_vec(), distance)))
    }

    /// A row's first word, its place in that, and its number of words.
    #[inline(always)]
    fn words(&self, row: u64) -> (usize, u64, usize) {
        let first = row * self.length;
        ((first / WORD) as usize, first % WORD, self.length.div_ceil(WORD) as usize)
    }

    /// The states of a row that have the code of a distance.
    fn at(&self, row: u64, distance: u64) -> u128 {
        let (first, shift, words) = self.words(row);
        let word = |at| u128::from(self.codes.at(first + at, distance)) << (at as u64 * WORD);
        (0..words).map(word).sum::<u128>() >> shift & u128::MAX >> (128 - self.length)
    }

    /// Returns the number of the states that are new.
    #[inline(always)]
    fn claim(&self, row: u64, states: u128, distance: u64) -> u64 {
        let ((first, shift, words), mut new) = (self.words(row), 0);
        for at in 0..words {
            let part = ((states >> (at as u64 * WORD)) as u32) << shift;
            new += u64::from(self.codes.claim(first + at, part, distance).count_ones());
        }
        new
    }
}
