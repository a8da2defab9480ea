//! A strategy must give one record, however its search is cut up, stopped or shared.

use std::sync::{Arc, Mutex};

use super::fields::{are_alike, have_one_gist, reread};
use crate::catalog::Instance;
use crate::driver::Cancel;
use crate::ensure;
use crate::error::Result;
use crate::record::Record;
use crate::run::Run;
use crate::settings::Work;
use crate::terms::{Question, Reason, Simd, Status};

const TRIAL_SHARDS: u32 = 3;
/// About how many units a search is cut into, to try its replay.
const TRIAL_UNITS: u64 = 300;

pub(super) fn in_tiny_units(run: &Run, record: &Record) -> Run {
    run.clone().in_units_of(record.answer.run.steps / TRIAL_UNITS + 1)
}

pub(super) fn is_reproducible(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let question = record.answer.question;
    let cut = in_tiny_units(run, record);
    for (how, run) in [
        ("on 4 threads", run.clone().threads(4)),
        ("with scalar kernels", run.clone().simd(Simd::Scalar)),
        ("with AVX2 kernels", run.clone().simd(Simd::Avx2)),
        ("when it is saved and restored", cut.clone()),
        ("in tiny units on 3 threads", cut.threads(3)),
    ] {
        let again = instance.answer(question, &run).map_err(|error| error.at(how))?;
        are_alike(&again, record)
            .map_err(|error| error.at(format!("the record is different {how}")))?;
    }

    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = instance.answer(question, &run.clone().cancel(&cancel))?;
    instance.verify(&stopped, &Run::new()).map_err(|error| error.at("when it is cancelled"))?;
    if stopped.answer.reason == Some(Reason::Signal) {
        return Ok(());
    }
    are_alike(&stopped, record)
        .map_err(|it| it.at("a cancelled run is neither incomplete nor right"))
}

/// Goes on from a checkpoint that was saved halfway.
pub(super) fn resumes(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let (question, steps) = (record.answer.question, record.answer.run.steps);
    let (last, cancel) = (Arc::new(Mutex::new(None)), Cancel::new());
    let (saved, switch) = (last.clone(), cancel.clone());
    let stopped = run.clone().in_units_of(steps / 8 + 1).cancel(&cancel);
    let stopped = stopped.on_checkpoint(move |checkpoint| {
        if let Ok(mut saved) = saved.lock() {
            *saved = Some(checkpoint.clone());
        }
        if checkpoint.answer.run.steps > steps / 2 {
            switch.cancel();
        }
        Ok(())
    });
    let stopped = instance.answer(question, &stopped)?;
    let checkpoint = last.lock().ok().and_then(|mut last| last.take());
    for unfinished in checkpoint.iter().chain([&stopped]).filter(|one| one.answer.is_resumable()) {
        instance.verify(unfinished, &Run::new())?;
        if unfinished.answer.run.steps > 0 {
            let again = instance.answer(question, &Run::new().resume(&reread(unfinished)?))?;
            are_alike(&again, record).map_err(|error| error.at("the record is different"))?;
        }
    }
    Ok(())
}

/// Shards must be as the strategy has declared. Unless the test is strict, one that has declared nothing
/// may refuse them as no tree search.
pub(super) fn merges(
    instance: &Instance,
    run: &Run,
    record: &Record,
    is_strict: bool,
) -> Result<()> {
    let (question, steps) = (record.answer.question, record.answer.run.steps);
    let run = run.clone().in_units_of(steps / 8 + 1);
    let shard = |index| instance.answer(question, &run.clone().shard(index, TRIAL_SHARDS));
    let work =
        instance.strategy_for(question, &run).map(|info| (info.work)(&*instance.problem, question));
    let is_tree_search = work == Some(Work::TreeSearch);
    let first = match shard(0) {
        Err(refusal) if refusal.is_no_tree_search() => {
            ensure!(!(is_strict && is_tree_search), "{refusal}, yet it does not declare that");
            return Ok(());
        }
        first => first?,
    };
    ensure!(
        is_tree_search || record.answer.status == Status::Impossible,
        "it has shards, yet declares that it is no tree search"
    );
    let shards = (1..TRIAL_SHARDS).map(shard).chain([Ok(first)]).map(|shard| reread(&shard?));
    let merged = instance.merge(shards, &Run::new().in_units_of(steps / 8 + 1))?;
    // A strategy may solve in another way when it is shared.
    let compared = match question {
        Question::Solve if instance.has_objective() => have_one_gist(&merged, record),
        Question::Solve if merged.answer.status == record.answer.status => Ok(()),
        _ => are_alike(&merged, record),
    };
    compared.map_err(|error| error.at("the merged record is different"))
}
