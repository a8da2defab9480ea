//! Joining the records of shards, and redoing some of them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::instance::{Instance, Style};
use super::resume::vet_revision;
use crate::describe::{History, agree};
use crate::driver::{Journal, Pending, Receipt, Shards, SplitMix64, State};
use crate::ensure;
use crate::error::{Error, Result};
use crate::json::Json;
use crate::record::{Answer, Record, Usage};
use crate::run::Run;
use crate::terms::{Question, Reason};

/// The shards read so far.
#[derive(Default)]
struct ShardSet {
    /// The first record's name, and what all must have in common with it.
    first: Option<(String, Value)>,
    /// The name of the record that holds each shard, finished or not.
    names: BTreeMap<u32, String>,
    /// The finished ones that deal every branch out at one depth, and those that go deeper on heavy ones.
    level: Shares,
    deeper: Shares,
    usage: Option<Usage>,
}

/// Finished shards that divide the search alike.
#[derive(Default)]
struct Shares {
    /// The first.
    model: Option<(Answer<Json>, Pending)>,
    receipts: BTreeMap<u32, Receipt>,
    parts: Vec<State>,
}

impl Instance {
    /// Joins the records of this instance's [shards](Run::shard), in any order. With all of them,
    /// the record is that of a single run; any work that follows the shared search is done now.
    ///
    /// An unfinished shard is left out. While any is [missing](Answer::missing_shards) the record
    /// is incomplete, and can be merged again with the rest. A shard given twice is refused, and so
    /// is one of another run. In [rounds](Run::rounds) it needs them all, and stops at the next long search.
    pub fn merge(
        &self,
        records: impl IntoIterator<Item = Result<Record>>,
        run: &Run,
    ) -> Result<Record> {
        self.merge_all(&mut records.into_iter(), run)
    }

    fn merge_all(
        &self,
        records: &mut dyn Iterator<Item = Result<Record>>,
        run: &Run,
    ) -> Result<Record> {
        let mut shards_read = ShardSet::default();
        for record in records {
            let record = record?;
            shards_read.add(self, &record).map_err(|error| error.at(&record.name))?;
        }
        let shares = self.reconcile(shards_read.level, shards_read.deeper, run)?;
        let Some((answer, pending)) = shares.model else {
            return Err(Error::stopped(Reason::Shard).at("no shard has finished its share"));
        };
        let (held, receipts): (Vec<_>, _) = shares.receipts.into_iter().unzip();
        let shards = answer.shards.as_ref().map(|shards| Shards { held, of: shards.of });
        let shards = shards.filter(|shards| shards.held.len() < shards.of as usize);
        let (receipts, parts) = match (&shards, pending.rounds) {
            (_, None) => (receipts, shares.parts),
            (None, Some(_)) => (Vec::new(), State::of_round(shares.parts)),
            (Some(shards), Some(_)) => {
                return Err(Error::new(format!("the round lacks shards {}", shards.missing())));
            }
        };
        let pending = Pending { receipts, ..pending };
        let journal = Journal { pending, shards, parts: parts.into(), ..Journal::default() };
        let merged = self.replay(
            answer.question,
            &run.like(&answer),
            History::of(journal, shards_read.usage),
        )?;
        // Until it has the sum of all, a merge that is stopped has less to show than its shards.
        let has_sum = merged.answer.pending.is_some() && merged.answer.shards.is_none();
        if has_sum { Ok(merged) } else { ended(&merged.answer).map(|()| merged) }
    }

    /// A strategy may come to mark heavy branches while a run is under way. Its tree is the same, but the
    /// later shards' shares overlap those of the earlier, so they are done again as the earlier were.
    fn reconcile(&self, mut level: Shares, deeper: Shares, run: &Run) -> Result<Shares> {
        let Some((answer, pending)) = level.model.clone() else { return Ok(deeper) };
        let of = answer.shards.as_ref().map_or(1, |shards| shards.of);
        for &shard in deeper.receipts.keys() {
            ensure!(
                !answer.question.lists() && pending.rounds.is_none(),
                "shard {shard} divides the search otherwise than the rest, so their shares overlap; \
                 run them all with one version of the program"
            );
            let again = self.redo_share(&answer, &pending, [shard, of], run)?;
            level.add(&again, &[shard], again.pending.clone().unwrap_or_default())?;
        }
        Ok(level)
    }

    /// Does a share of a recorded run to its end, with the search divided as it was in that run.
    fn redo_share(
        &self,
        answer: &Answer<Json>,
        pending: &Pending,
        [shard, of]: [u32; 2],
        run: &Run,
    ) -> Result<Answer<Json>> {
        let run = Run { proof: None, on_checkpoint: None, ..run.like(answer) };
        let journal = Journal {
            pending: Pending { division: pending.division, ..Pending::default() },
            shards: Some(Shards { held: vec![shard], of }),
            ..Journal::default()
        };
        let again = self.replay(answer.question, &run, History::of(journal, None))?.answer;
        ended(&again).map(|()| again)
    }

    /// Runs the strategy again, with the shares of its divided search in the journal.
    fn replay(&self, question: Question, run: &Run, history: History) -> Result<Record> {
        self.go_on(question, run, history, (Style::Json, &mut |_| true))
    }

    /// Redoes a shard's finished share, or up to `sample` shares of a merged record, drawn by the
    /// run's seed. It fails if one comes out otherwise, or if the record does not follow from its
    /// shares. Returns the shards that were redone.
    pub fn redo_shards(&self, record: &Record, sample: u32, run: &Run) -> Result<Vec<u32>> {
        let answer = record.answer();
        vet_revision(&self.entry.description, answer)?;
        let (shards, pending) = match (&answer.run.merged, &answer.shards, &answer.pending) {
            (Some(merged), ..) => {
                let of = merged.receipts.len() as u32;
                (Shards { held: (0..of).collect(), of }, merged.clone())
            }
            (_, Some(shards), _) if answer.reason == Some(Reason::Shard) => {
                (shards.clone(), self.pending(record)?)
            }
            _ => return Err(Error::new("it is neither a finished shard nor a merge of one round")),
        };
        ensure!(pending.rounds.is_none(), "time ended its round, so it cannot be done again alike");
        let (mut random, mut drawn) = (SplitMix64(run.controls.seed), BTreeSet::new());
        let receipts = shards.held.iter().copied().zip(&pending.receipts).collect_vec();
        ensure!(!receipts.is_empty() && sample > 0, "there is no shard to redo");
        while drawn.len() < receipts.len().min(sample as usize) {
            drawn.insert((random.next() % receipts.len() as u64) as usize);
        }
        let run = Run { proof: None, ..run.like(answer) }.checking_all();
        let claimed = claimed_parts(answer, &pending).map_err(Error::broken)?;
        let mut redone = Vec::new();
        for &(shard, receipt) in drawn.iter().map(|&place| &receipts[place]) {
            let again = self.redo_share(answer, &pending, [shard, shards.of], &run)?;
            let again = again.pending.unwrap_or_default();
            if again.receipts.first() != Some(receipt) || again.division != pending.division {
                let count = again.receipts.first().map_or(0, |again| again.count);
                let what = match count == receipt.count {
                    true => "has other totals".to_owned(),
                    false => format!("counts {count}, not {}", receipt.count),
                };
                return Err(Error::new(format!("a new search of shard {shard} {what}")).broken());
            }
            redone.extend(again.divided().cloned());
        }
        // Only the shared search is taken from the record, and not even that if all of it was redone.
        let journal = Journal {
            parts: if drawn.len() == receipts.len() { redone } else { claimed }.into(),
            pending: Pending { searches: Vec::new(), ..pending.clone() },
            shards: answer.shards.clone(),
            ..Journal::default()
        };
        let new = self
            .replay(answer.question, &run, History::of(journal, None))
            .map_err(Error::broken)?
            .answer;
        ended(&new).and_then(|()| agree(answer, &new))?;
        Ok(drawn.into_iter().map(|place| receipts[place].0).collect())
    }
}

/// The shared search of a merged record, once it is seen to be the sum of its receipts. Its tally is
/// theirs too, if they hold theirs.
fn claimed_parts(answer: &Answer<Json>, pending: &Pending) -> Result<Vec<State>> {
    let (receipts, Some(whole)) = (&pending.receipts, pending.divided()) else {
        return Ok(Vec::new());
    };
    let count = receipts.iter().fold(0_u128, |sum, one| sum.saturating_add(one.count));
    // To solve, the first find of any shard is enough.
    let count = if answer.question == Question::Solve { count.min(1) } else { count };
    let members: BigUint = receipts.iter().map(|one| &one.members).sum();
    ensure!(whole.count == count, "its shards add up to {count}");
    ensure!(whole.members == members, "the members of its shards' classes add up to {members}");
    let tallies: Option<Vec<_>> = receipts.iter().map(|one| one.tally.clone()).collect();
    Ok(tallies.map_or_else(|| vec![whole.clone()], |tallies| whole.with_tallies(tallies)))
}

/// Fails if a limit or a signal cut a run short.
fn ended(answer: &Answer<Json>) -> Result<()> {
    let stop = answer.reason.filter(|why| ![Reason::Shard, Reason::Method].contains(why));
    stop.map_or(Ok(()), |reason| Err(Error::stopped(reason)))
}

impl ShardSet {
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
            "round": answer.pending.as_ref().and_then(|it| it.rounds).map(|rounds| rounds.number),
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

        let is_deeper = pending.division.is_some_and(|division| division.shares_heavy);
        let shares = if is_deeper { &mut self.deeper } else { &mut self.level };
        shares.add(answer, &shards.held, pending)?;
        match &mut self.usage {
            Some(usage) => usage.add(&answer.run),
            None => self.usage = Some(answer.run.clone()),
        }
        Ok(())
    }
}

impl Shares {
    fn add(&mut self, answer: &Answer<Json>, held: &[u32], pending: Pending) -> Result<()> {
        let (_, model) = self.model.get_or_insert_with(|| (answer.clone(), pending.clone()));
        ensure!(
            model.division == pending.division
                && model.opening() == pending.opening()
                && pending.receipts.len() == held.len(),
            "it divides the search otherwise than the rest; was it run by the same program?"
        );
        self.receipts.extend(held.iter().copied().zip(pending.receipts));
        let divided = pending.division.map(|division| pending.searches.get(division.search));
        if let Some(state) = divided {
            self.parts.push(state.ok_or_else(|| Error::new("it lacks its share"))?.clone());
        }
        Ok(())
    }
}
