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
mod search;
#[cfg(test)]
mod tests;

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Expansion, Job, Question, Result};

use self::audit::Ledger;
use self::cells::LARGEST;
use self::search::{Search, representative};
use super::obstacle::obstacle;
use super::rules::Pavement;

pub(super) const SCOPE: &str = "1, 2 and the multiples of 4 up to 28, with no further condition";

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
