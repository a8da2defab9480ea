//! Exact cover with colours: choose options so that each primary item is covered exactly once,
//! and each secondary item at most once or else in one colour only.
//!
//! [`exact_cover`] is the problem for users' own files. A puzzle that reduces to exact cover builds
//! an [`ExactCover`]. As a [`Covering`] it gets every strategy; or else it calls the matrix's
//! [`search`](ExactCover::search) from a strategy of its own.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_cover::{ExactCover, exact_cover};
//!
//! let mut matrix = ExactCover::new(["p", "q", "r"], ["x"])?;
//! for option in ["p q x:red", "r x:blue", "r x:red", "p"] {
//!     matrix.add_option(option.split(' '))?;
//! }
//! let answer = exact_cover().solve(&matrix, &Run::new())?;
//! assert_eq!(answer.solutions()[0].options, [0, 2]);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod backtrack;
mod branching;
mod certificate;
mod covering;
mod cycles;
mod encoding;
mod incidence;
mod invariant;
mod keyed;
mod matrix;
mod memo;
mod minimise;
mod orbits;
mod permutations;
mod picture;
mod portfolio;
mod prices;
mod read;
mod reduction;
mod rules;
mod simplify;
mod specimens;
mod strategy;
mod task;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Job, Problem, Result, Trials, Walk};

use crate::backtrack::{Dives, Sets};
use crate::cycles::Permutations;
pub use branching::{Branching, Node};
pub use covering::{Covering, Symmetries};
pub use keyed::CoverBuilder;
pub use matrix::ExactCover;
pub use rules::Cover;
pub use strategy::{CoverStrategies, answer};

/// The problem `exact-cover`.
pub fn exact_cover() -> Describe<ExactCover> {
    Describe::new("exact-cover", ExactCover::default())
        .about("Exact cover with colours, multiplicities and costs, from a file")
        .rules(
            "Choose options so that each primary item is in exactly one of them. A secondary item \
             may be in at most one, or in several that all give it the same colour.\n\
             The file has a line of primary items, then perhaps | and the secondary items; then \
             one option a line, with item:colour for a colour. Lines that start with | or // are \
             comments. The item 2|p must be in exactly two options, and 1:3|p in one to three. |17 in an \
             option is its cost; the solutions are then the cheapest covers. A matrix of 0 and 1, with a \
             row for each option, is read too.\n\
             A solution lists its options by their places in the file, from 0.",
        )
        .nouns("cover", "covers")
        .file("file", "The items and options, up to 1 GiB", |matrix, source| {
            ExactCover::read(source).map(|read| matrix.replace_options(read))
        })
        .required()
        .param("at-most", "With costs: all the covers that cost no more, not only the cheapest", |it| &mut it.at_most)
        .within(0..=matrix::MOST_COST)
        .omitted_by_default()
        .param("notation", "Whether a solution also spells its options out", |it| &mut it.notation)
        .omitted_by_default()
        .file("symmetries", "Permutations of the items, in cycles, for --up-to symmetries", |it, source| {
            Permutations::read(source).map(|read| it.symmetries = Some(read.into()))
        })
        .omitted_by_default()
        .file("invariant-under", "Likewise; only the covers that they keep are solutions", |it, source| {
            Permutations::read(source).map(|read| it.invariant_under = Some(read.into()))
        })
        .omitted_by_default()
        .cover_strategies()
        .cover_equivalences(&[
            ("isomorphism", "All that permutes the options, items and colours and changes nothing"),
            ("symmetries", "The group that the file symmetries= generates"),
        ])
        .automorphisms(|cover| cover.automorphisms.clone())
        .reader(read::solutions)
        .text(picture::text)
        .picture(picture::draw)
        .known("count file=dominoes.dlx", "count=3")
        .known("count file=dominoes.dlx --up-to isomorphism --strategy orbits", "count=2 facts.group=4")
        .known("count file=colours.dlx", "count=2")
        .known("count file=twice.dlx", "count=2 value=5")
        .known("count file=twice.dlx at-most=6", "count=3")
        .known("solve file=stuck.dlx", "status=impossible evidence.none=search")
        .sample(
            "dominoes.dlx",
            "| Dominoes on abc over def\na b c d e f\na b\nb c\nd e\ne f\na d\nb e\nc f\n",
        )
        .sample("colours.dlx", "p q | x\np x:red\np x:blue\np x\nq x:red\nq x:blue\nq x\n")
        .sample("twice.dlx", "2|a 0:1|b\na |2\na |3\na b |3\na b |9\n")
        .sample("stuck.dlx", "a b c\na b\nb c\na c\n")
}

impl ExactCover {
    /// Answers a job's question by this matrix's covers, whatever they cost, with the engine that suits its size.
    /// `solution` turns the numbers of a cover's options, in ascending order, into a solution.
    pub fn search<P: Problem>(
        &self,
        job: &mut Job<P>,
        solution: impl Fn(&[usize]) -> P::Solution + Sync,
    ) -> Result<()> {
        strategy::search_plainly(self, job, &|walk, chosen| {
            walk.found(|| solution(&ascending(chosen)))
        })
    }

    /// The options of its first cover, ascending, whatever they cost. Nothing is claimed.
    pub fn first<P: Problem>(&self, job: &mut Job<P>) -> Result<Option<Vec<usize>>> {
        Ok(strategy::first_plainly(self, job)?.as_deref().map(ascending))
    }

    /// What backtracking through all its covers would take, estimated from random dives for so much work. A unit of
    /// work is about three nanoseconds, and the estimate is the same on every machine.
    pub fn work(&self, effort: u64, trials: &Trials) -> Result<f64> {
        let (mut sets, mut dives) =
            (Sets::new(&self.incidence), Dives::new(&self.incidence, false));
        (0..4).try_for_each(|_| dives.go_on(&mut sets, effort / 4, &|| trials.go_on()))?;
        Ok(dives.work())
    }

    /// Like [`search`](Self::search), for covers that each stand for any number of solutions.
    /// `report` gives those to the walk.
    pub fn search_with<P: Problem>(
        &self,
        job: &mut Job<P>,
        report: impl Fn(&mut Walk<P::Solution>, &[usize]) + Sync,
    ) -> Result<()> {
        strategy::search_plainly(self, job, &|walk, chosen| report(walk, &ascending(chosen)))
    }
}

fn ascending(chosen: &[u32]) -> Vec<usize> {
    let mut options: Vec<_> = chosen.iter().map(|&option| option as usize).collect();
    options.sort_unstable();
    options
}
