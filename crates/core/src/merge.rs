//! Joining the records of shards, and redoing some of them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::answer::{Answer, Usage};
use crate::driver::{Dice, State};
use crate::ensure;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::journal::{Journal, Pending, Receipt, Shards};
use crate::record::{Json, Record};
use crate::run::Run;
use crate::terms::{Question, Reason};
use crate::verify::agree;

/// The shards read so far.
#[derive(Default)]
struct Pile {
    /// The first record's name, and what all must have in common with it.
    first: Option<(String, Value)>,
    /// The name of the record that holds each shard, finished or not.
    names: BTreeMap<u32, String>,
    /// The first finished one.
    model: Option<(Answer<Json>, Pending)>,
    receipts: BTreeMap<u32, Receipt>,
    parts: Vec<State>,
    usage: Option<Usage>,
}

impl Instance {
    /// Joins the records of this instance's [shards](Run::shard), in any order. With all of them,
    /// the record is that of a single run; any work that follows the shared search is done now.
    ///
    /// An unfinished shard is left out. While any is [missing](Answer::missing_shards) the record
    /// is incomplete, and can be merged again with the rest. A shard given twice is refused, and so
    /// is one of another run.
    pub fn merge(
        &self,
        records: impl IntoIterator<Item = Result<Record>>,
        run: &Run,
    ) -> Result<Record> {
        let mut pile = Pile::default();
        for record in records {
            let record = record?;
            pile.add(self, &record).map_err(|error| error.at(&record.name))?;
        }
        let Some((answer, pending)) = pile.model else {
            return Err(Error::stopped(Reason::Shard).at("no shard has finished its share"));
        };
        let (held, receipts): (Vec<_>, _) = pile.receipts.into_iter().unzip();
        let shards = answer.shards.as_ref().map(|shards| Shards { held, of: shards.of });
        let journal = Journal {
            pending: Pending { receipts, ..pending },
            shards: shards.filter(|shards| shards.held.len() < shards.of as usize),
            parts: pile.parts.into(),
            ..Journal::default()
        };
        self.answer(answer.question, &Run { journal, earlier: pile.usage, ..run.like(&answer) })
    }

    /// Redoes a shard's finished share, or up to `sample` shares of a merged record, drawn by the
    /// run's seed. It fails if one comes out otherwise, or if the record does not follow from its
    /// shares. Returns the shards that were redone.
    pub fn redo_shards(&self, record: &Record, sample: u32, run: &Run) -> Result<Vec<u32>> {
        let answer = record.answer();
        self.vet_revision(answer)?;
        let (shards, pending) = match (&answer.run.merged, &answer.shards, &answer.pending) {
            (Some(merged), ..) => {
                let of = merged.receipts.len() as u32;
                (Shards { held: (0..of).collect(), of }, merged.clone())
            }
            (_, Some(shards), _) if answer.reason == Some(Reason::Shard) => {
                (shards.clone(), self.pending(record)?)
            }
            _ => return Err(Error::new("it is neither a finished shard nor a merge of shards")),
        };
        let (mut dice, mut drawn) = (Dice(run.seed), BTreeSet::new());
        let receipts = shards.held.iter().copied().zip(&pending.receipts).collect_vec();
        ensure!(!receipts.is_empty() && sample > 0, "there is no shard to redo");
        while drawn.len() < receipts.len().min(sample as usize) {
            drawn.insert((dice.roll() % receipts.len() as u64) as usize);
        }
        let run = Run { proof: None, ..run.like(answer) };
        self.follows_from_shares(answer, &pending, &run).map_err(Error::broken)?;
        let redo = |(shard, receipt): (u32, &Receipt)| {
            let again = self.answer(answer.question, &run.clone().shard(shard, shards.of))?.answer;
            again.reason.filter(|&why| why != Reason::Shard).map_or(Ok(()), stopped)?;
            let again = again.pending.unwrap_or_default();
            match again.receipts.first() {
                Some(again) if again == receipt => Ok(shard),
                Some(again) if again.count != receipt.count => Err(Error::new(format!(
                    "a new search of shard {shard} counts {}, not {}",
                    again.count, receipt.count
                ))),
                _ => Err(Error::new(format!("a new search of shard {shard} has other totals"))),
            }
            .map_err(Error::broken)
        };
        drawn.into_iter().map(|place| redo(receipts[place])).collect()
    }

    fn follows_from_shares(&self, old: &Answer<Json>, pending: &Pending, run: &Run) -> Result<()> {
        let divided = pending.division.and_then(|division| pending.searches.get(division.search));
        let sum = pending.receipts.iter().fold(0_u128, |sum, one| sum.saturating_add(one.count));
        // To solve, the first find of any shard is enough.
        let sum = if old.question == Question::Solve { sum.min(1) } else { sum };
        ensure!(divided.map_or(0, |state| state.count) == sum, "its shards add up to {sum}");
        let (pending, shards) = (pending.clone(), old.shards.clone());
        let journal = Journal { pending, shards, ..Journal::default() };
        let new = self.answer(old.question, &Run { journal, ..run.clone() })?.answer;
        let is_cut_short = |why: &Reason| ![Reason::Shard, Reason::Method].contains(why);
        new.reason.filter(is_cut_short).map_or_else(|| agree(old, &new), stopped)
    }
}

fn stopped(reason: Reason) -> Result<()> {
    Err(Error::stopped(reason))
}

impl Pile {
    fn add(&mut self, instance: &Instance, record: &Record) -> Result<()> {
        let answer = record.answer();
        let Some(shards) = &answer.shards else {
            return Err(Error::new("it is not the record of a shard"));
        };
        let asked = json!({
            "problem": record.problem(),
            "question": answer.question,
            "equivalence": answer.up_to,
            "strategy": answer.strategy,
            "revision": answer.revision,
            "options": answer.options,
            "seed": answer.seed,
            "number of shards": shards.of,
        });
        let (name, first) = self.first.get_or_insert_with(|| (record.name.clone(), asked.clone()));
        for (what, value) in asked.as_object().into_iter().flatten() {
            let other = &first[what];
            ensure!(
                value == other,
                "it is of another run: its {what} is {value}; {name} has {other}"
            );
        }
        let pending = instance.pending(record)?;
        for &shard in &shards.held {
            if let Some(name) = self.names.insert(shard, record.name.clone()) {
                return Err(Error::new(format!("shard {shard} is a duplicate: {name} has it too")));
            }
        }
        if answer.reason != Some(Reason::Shard) {
            return Ok(());
        }

        let (_, model) = self.model.get_or_insert_with(|| (answer.clone(), pending.clone()));
        ensure!(
            model.division == pending.division && pending.receipts.len() == shards.held.len(),
            "it divides the search otherwise than the rest; was it run by the same program?"
        );
        self.receipts.extend(shards.held.iter().copied().zip(pending.receipts));
        let divided = pending.division.map(|division| pending.searches.get(division.search));
        if let Some(state) = divided {
            self.parts.push(state.ok_or_else(|| Error::new("it lacks its share"))?.clone());
        }
        match &mut self.usage {
            Some(usage) => usage.add(&answer.run),
            None => self.usage = Some(answer.run.clone()),
        }
        Ok(())
    }
}
