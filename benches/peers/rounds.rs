//! An optimisation shared out in rounds, beside a single run.

#[expect(dead_code, reason = "its main is not called")]
#[path = "../../crates/alcuin/examples/golomb.rs"]
mod example;

use std::time::Duration;

use alcuin::{Question, Reason, Record, Run};
use anyhow::{Result, ensure};

use crate::race::processor_seconds;

const SHARDS: u32 = 16;

fn timed(seconds: &mut f64, work: impl FnOnce() -> alcuin::Result<Record>) -> Result<Record> {
    let (before, record) = (processor_seconds()?, work()?);
    *seconds += processor_seconds()? - before;
    Ok(record)
}

pub(crate) fn golomb() -> Result<()> {
    println!(
        "Golomb's ruler in {SHARDS} shards, processor seconds. Target: each shard, and all the"
    );
    println!("merges, at most 1.5 times a sixteenth of the whole.");
    for marks in ["marks=12", "marks=13"] {
        let (instance, run) =
            (example::golomb().finish().instance([marks])?, Run::new().threads(1));
        let (mut whole, mut merges, mut shards, mut rounds) = (0.0, 0.0, [0.0; SHARDS as usize], 0);
        let single = timed(&mut whole, || instance.answer(Question::Solve, &run))?;
        let opening = run.clone().rounds(Duration::from_millis(10));
        let mut record = timed(&mut merges, || instance.answer(Question::Solve, &opening))?;
        while record.answer().reason() == Some(Reason::Round) {
            let shares = (0..).zip(&mut shards).map(|(shard, seconds)| {
                let run = run.clone().resume(&record).shard(shard, SHARDS);
                timed(seconds, || instance.answer(Question::Solve, &run))
            });
            let shares = shares.collect::<Result<Vec<_>>>()?;
            record = timed(&mut merges, || instance.merge(shares.into_iter().map(Ok), &run))?;
            rounds += 1;
        }
        let [single, merged] =
            [&single, &record].map(|it| (it.answer().status(), it.answer().value()));
        ensure!(single == merged, "the answers differ: {single:?} and {merged:?}");
        let [longest, merging] = [shards.into_iter().fold(0.0, f64::max), merges]
            .map(|seconds| format!("{seconds:.2} ({:.2})", seconds * f64::from(SHARDS) / whole));
        println!(
            "  {marks}  whole {whole:.2}  longest shard {longest}  merges {merging}  in {rounds} rounds"
        );
    }
    Ok(())
}
