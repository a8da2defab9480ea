//! Exact cover with colours: choose options so that each primary item is covered exactly once,
//! and each secondary item at most once or else in one colour only.
//!
//! [`exact_cover`] is the problem for users' own files. A puzzle that reduces to exact cover builds
//! an [`ExactCover`] and calls its [`search`](ExactCover::search) from a strategy.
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

mod bitset;
mod cells;
mod dlx;
mod matrix;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Job, Problem, Result, Walk};

pub use matrix::ExactCover;
pub use rules::Cover;

/// The problem `exact-cover`.
pub fn exact_cover() -> Describe<ExactCover> {
    Describe::new("exact-cover", ExactCover::empty())
        .about("Exact cover with colours, from a file in Knuth's DLX format")
        .rules(
            "Choose options so that each primary item is in exactly one of them. A secondary item \
             may be in at most one, or in several that all give it the same colour.\n\
             The file has a line of primary items, then perhaps | and the secondary items; then \
             one option a line, with item:colour for a colour. Lines that start with | or // are \
             comments. A solution lists its options by their places in the file, from 0.",
        )
        .nouns("cover", "covers")
        .file("file", "The items and options, up to 1 GiB", |matrix, source| {
            ExactCover::read(source).map(|read| *matrix = read)
        })
        .required()
        .strategy("bitset", "Keeps the live options as a bitset, packed as it thins", |one, job| {
            bitset::search(one, job, &report_cover)
        })
        .suits(|matrix, _| bitset::suits(matrix))
        .strategy("cells", "Keeps each item's options as a sparse set", |matrix, job| {
            cells::search(matrix, job, &report_cover)
        })
        .text(picture::text)
        .picture(picture::draw)
        .export("dlx", |matrix, _| Ok(matrix.to_string()))
        .known("count file=dominoes.dlx", "count=3")
        .known("count file=colours.dlx", "count=2")
        .known("solve file=stuck.dlx", "status=impossible evidence.none=search")
        .sample(
            "dominoes.dlx",
            "| Dominoes on abc over def\na b c d e f\na b\nb c\nd e\ne f\na d\nb e\nc f\n",
        )
        .sample("colours.dlx", "p q | x\np x:red\np x:blue\np x\nq x:red\nq x:blue\nq x\n")
        .sample("stuck.dlx", "a b c\na b\nb c\na c\n")
}

impl ExactCover {
    /// Answers a job's question by this matrix's covers, with the engine that suits its size.
    /// `solution` turns the numbers of a cover's options, in ascending order, into a solution.
    pub fn search<P: Problem>(
        &self,
        job: &mut Job<P>,
        solution: impl Fn(&[usize]) -> P::Solution + Sync,
    ) -> Result<()> {
        self.drive(job, &|walk, chosen| walk.found(|| solution(&Cover::of(chosen).options)))
    }

    /// Like [`search`](Self::search), for covers that each stand for any number of solutions.
    /// `report` gives those to the walk.
    pub fn search_with<P: Problem>(
        &self,
        job: &mut Job<P>,
        report: impl Fn(&mut Walk<P::Solution>, &[usize]) + Sync,
    ) -> Result<()> {
        self.drive(job, &|walk, chosen| report(walk, &Cover::of(chosen).options))
    }

    fn drive<P: Problem>(&self, job: &mut Job<P>, report: &Report<P::Solution>) -> Result<()> {
        if bitset::suits(self) {
            bitset::search(self, job, report)
        } else {
            cells::search(self, job, report)
        }
    }
}

/// Tells the walk of a cover. Its options come in the order of their choosing.
type Report<'a, S> = dyn Fn(&mut Walk<S>, &[u32]) + Sync + 'a;

fn report_cover(walk: &mut Walk<Cover>, chosen: &[u32]) {
    walk.found(|| Cover::of(chosen));
}
