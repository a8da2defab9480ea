//! How constructions, bounds and the search are put together.

use alcuin_core::{Evidence, Job, Result, Work};

use super::bounds::{by_counting, pseudolines};
use super::rules::{Orchard, Planting};
use super::{construct, search};

/// Up to so many trees, SAT is given so many conflicts to lower the bound.
const MOST_TREES_REFUTED: usize = 10;
const CONFLICTS: u64 = 100_000;

/// The bounds on the number of rows, as constructions, searches and refutations narrow them.
struct RowBounds<'a, 'b> {
    orchard: &'a Orchard,
    job: &'a mut Job<'b, Orchard>,
    /// The rows that a planting must have to be of use, and the most that one can.
    wanted: usize,
    most: usize,
}

impl<'a, 'b> RowBounds<'a, 'b> {
    fn new(orchard: &'a Orchard, job: &'a mut Job<'b, Orchard>) -> Self {
        let (most, statement) = by_counting(orchard);
        let mut bounds = Self { orchard, job, wanted: orchard.at_least.unwrap_or(0), most };
        if orchard.at_least.is_none_or(|rows| rows > most) {
            let theorem = bounds.job.theorem(statement);
            bounds.bound(most, theorem);
        }
        bounds
    }

    fn is_open(&self) -> bool {
        self.wanted <= self.most
    }

    fn bound(&mut self, most: usize, evidence: Evidence) {
        self.most = most;
        self.job.bound(most as i64, evidence);
        if self.orchard.at_least.is_some_and(|rows| rows > most) {
            self.job.impossible(evidence);
        }
    }

    fn offer(&mut self, plant: impl FnOnce() -> Planting) -> Result<()> {
        self.job.go_on()?;
        let Some(planting) = self.is_open().then(plant).filter(|one| one.rows.len() >= self.wanted)
        else {
            return Ok(());
        };
        self.wanted =
            if self.orchard.at_least.is_some() { usize::MAX } else { planting.rows.len() + 1 };
        self.job.go_on()?;
        self.job.witness(planting)
    }

    fn refute(&mut self) -> Result<()> {
        while self.is_open() && self.orchard.trees <= MOST_TREES_REFUTED {
            let (orchard, rows) = (self.orchard, self.orchard.at_least.unwrap_or(self.most));
            if rows == 0
                || !alcuin_sat::refutes(self.job, CONFLICTS, |cnf| pseudolines(orchard, rows, cnf))?
            {
                break;
            }
            self.bound(rows - 1, Evidence::Search);
        }
        Ok(())
    }

    fn search(&mut self) -> Result<()> {
        let trees = self.orchard.trees;
        let attempts = self
            .job
            .options()
            .get::<Option<u32>>("attempts")?
            .unwrap_or(trees.min(20).pow(4) as u32 / 5);
        while self.is_open() && search::serves(self.orchard) {
            match search::find(self.orchard, self.wanted, attempts, self.job)? {
                Some(planting) => self.offer(|| planting)?,
                None => break,
            }
        }
        Ok(())
    }
}

/// The rows of the construction with which `combined` starts.
pub(super) fn first_rows(orchard: &Orchard) -> usize {
    match orchard.trees {
        trees @ 3.. if orchard.per_row == 3 => trees * (trees - 3) / 6 + 1,
        _ => construct::fan_rows(orchard),
    }
}

/// A search follows a construction of so many rows, unless that and counting settle the instance.
pub(super) fn work_after(orchard: &Orchard, rows: usize) -> Work {
    let (most, _) = by_counting(orchard);
    let is_open = (rows + 1..=most).contains(&orchard.at_least.unwrap_or(most));
    if is_open && search::serves(orchard) { Work::TreeSearch } else { Work::Direct }
}

pub(super) fn combined(orchard: &Orchard, job: &mut Job<Orchard>) -> Result<()> {
    let mut bounds = RowBounds::new(orchard, job);
    bounds.offer(|| {
        if orchard.per_row == 3 {
            construct::subgroup(orchard.trees)
        } else {
            construct::fan(orchard)
        }
    })?;
    bounds.refute()?;
    bounds.search()
}

pub(super) fn by_search(orchard: &Orchard, job: &mut Job<Orchard>) -> Result<()> {
    let mut bounds = RowBounds::new(orchard, job);
    bounds.offer(|| construct::fan(orchard))?;
    bounds.search()
}

pub(super) fn by_construction(
    plant: fn(usize) -> Planting,
) -> impl Fn(&Orchard, &mut Job<Orchard>) -> Result<()> {
    move |orchard, job| RowBounds::new(orchard, job).offer(|| plant(orchard.trees))
}
