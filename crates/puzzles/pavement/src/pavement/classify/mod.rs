//! The strategy `classify`: one pavement of each class, by orderly generation (Read, 1978;
//! Faradžev, 1978).
//!
//! A row is a word with a bit set for black, and the first column highest. Each class has one least
//! member, read row by row, and any first rows of that are the least of their own class. So the search
//! grows least [prefixes](prefix), and drops one that fails the [canonicity] test. When a prefix is long and
//! has little symmetry left, it is a *seed*: all its [completions](complete) are listed with no more
//! tests, and those that are least stand for their classes. The others feed the [audit].

mod audit;
mod canonicity;
mod cells;
mod complete;
mod group;
mod members;
mod prefix;
#[cfg(test)]
mod tests;

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Expansion, Job, Question, Result, Walk};

use self::audit::Ledger;
use self::canonicity::CanonicityTest;
use self::prefix::Prefix;
use super::{Board, Class, Pavement, obstacle};

/// A row is one word, but order 32 has 13 million classes, and the audit holds them all.
const LARGEST: usize = 28;
pub(super) const SCOPE: &str = "1, 2 and the multiples of 4 up to 28, with no further condition";

/// A row, or a set of columns.
type Word = u32;

#[derive(Clone, Copy)]
struct Search {
    order: usize,
    vectors: Vectors,
    /// A seed has at least so many rows, which is 4 or more,
    seed_rows: usize,
    /// and at most so many symmetries, for each completion is met once for each of them.
    seed_symmetries: u128,
}

/// A whole pavement, with its rows in rising order.
struct Completion<'a> {
    search: Search,
    rows: &'a [Word],
    seed: &'a Prefix,
}

pub(super) fn with_seeds(pavement: &Pavement, job: &mut Job<Pavement>) -> Result<()> {
    answer(Search::new(pavement.order, Vectors::of(job)), job)
}

/// The strategy `orderly`, in which only a whole pavement is a seed.
pub(super) fn without_seeds(
    &Pavement { order, .. }: &Pavement,
    job: &mut Job<Pavement>,
) -> Result<()> {
    answer(Search { seed_rows: order, ..Search::new(order, Vectors::of(job)) }, job)
}

pub(super) fn serves(pavement: &Pavement, _: Question) -> bool {
    pavement.order <= LARGEST && pavement.is_plain() && obstacle(pavement).is_none()
}

fn answer(search: Search, job: &mut Job<Pavement>) -> Result<()> {
    if job.question() == Question::Count {
        return count(search, job);
    }
    let expansion = Expansion::of(job);
    job.search(|walk| {
        search.run(walk, &|walk, completion| {
            if completion.is_least() {
                expansion.report(
                    walk,
                    || representative(&completion.class()),
                    |walk| members::list(walk, &completion.board(), search.vectors),
                );
            }
        });
    })
}

fn count(search: Search, job: &mut Job<Pavement>) -> Result<()> {
    let (wants_classes, mut totals) = (!job.up_to().is_empty(), Ledger::default());
    job.tally(
        |walk| search.run(walk, &audit::enter),
        |ledger, job| {
            if wants_classes {
                job.labelled(ledger.labelled(search.order));
                job.fact("automorphisms", ledger.classes_by_automorphisms());
            } else {
                job.count(ledger.labelled(search.order), Evidence::Search);
            }
            totals = ledger;
            Ok(())
        },
    )?;
    let audit = totals.audit(search.order)?;
    // With no seeds it has little to say, and `verify` would hold that against the other strategy's.
    if search.seed_rows < search.order {
        job.fact("audit", audit);
    }
    Ok(())
}

fn representative(class: &Class) -> Board {
    Board { automorphisms: Some(class.automorphisms().to_string()), ..class.board() }
}

impl Search {
    fn new(order: usize, vectors: Vectors) -> Self {
        // Only if 8 divides the order can four rows have a white product, and seeds that hold such
        // have completions by the thousand. Elsewhere completing is cheaper than more canonicity tests.
        let seed_symmetries = if order.is_multiple_of(8) { 4 } else { 32 };
        Self { order, vectors, seed_rows: (order / 3).clamp(4, 8), seed_symmetries }
    }

    /// Gives `each` every completion of every seed, at a node of its own.
    fn run<T>(self, walk: &mut Walk<Board, T>, each: &impl Fn(&mut Walk<Board, T>, &Completion)) {
        self.grow(walk, &Prefix::first_row(self.order), each);
    }

    fn grow<T>(
        self,
        walk: &mut Walk<Board, T>,
        prefix: &Prefix,
        each: &impl Fn(&mut Walk<Board, T>, &Completion),
    ) {
        let is_seed =
            prefix.rows.len() >= self.seed_rows && prefix.symmetries() <= self.seed_symmetries;
        if is_seed || prefix.rows.len() == self.order {
            return complete::each_completion(prefix, self.vectors, &mut |rows| {
                walk.child(|walk| each(walk, &Completion { search: self, rows, seed: prefix }));
            });
        }
        for row in prefix.next_rows() {
            walk.child(|walk| {
                if let Some(longer) = prefix.extended(row, self.vectors) {
                    self.grow(walk, &longer, each);
                }
            });
        }
    }
}

impl Completion<'_> {
    fn board(&self) -> Board {
        let order = self.search.order;
        Board::from_fn(order, |row, column| self.rows[row] >> (order - 1 - column) & 1 == 0)
    }

    fn class(&self) -> Class {
        Class::of_checked(&self.board(), self.search.vectors)
    }

    fn test(&self, depth: usize, decisive: usize) -> Option<CanonicityTest<'_>> {
        CanonicityTest::new(self.search.order, self.rows, depth, decisive, self.search.vectors)
    }

    fn is_least(&self) -> bool {
        self.test(self.rows.len(), self.rows.len()).and_then(CanonicityTest::symmetries).is_some()
    }

    /// In how many ways rows and columns can be picked and signed to show the seed, unless some way
    /// shows less.
    fn showings(&self) -> Option<u128> {
        if self.seed.rows.len() == self.rows.len() {
            return Some(2 * self.seed.symmetries());
        }
        let depth = self.seed.rows.len();
        let group = self.test(self.rows.len(), depth)?.symmetries()?.group;
        let ties = self.test(depth, depth)?.ties(&group)?;
        Some(2 * u128::from(ties) * self.seed.cells.shuffles())
    }
}
