//! A strategy must give one record, however its search is cut up, stopped or shared.

use std::sync::{Arc, Mutex};

use super::{TRIAL_UNITS, essence, reread};
use crate::ensure;
use crate::error::{ErrorKind, Result};
use crate::instance::Instance;
use crate::record::Record;
use crate::run::{Cancel, Run};
use crate::terms::{Question, Reason, Simd};

const TRIAL_SHARDS: u32 = 3;

pub(super) fn is_reproducible(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let question = record.answer.question;
    let cut = Run { trial_steps: Some(record.answer.run.steps / TRIAL_UNITS + 1), ..run.clone() };
    for (how, run) in [
        ("on 4 threads", run.clone().threads(4)),
        ("with scalar kernels", run.clone().simd(Simd::Scalar)),
        ("with AVX2 kernels", run.clone().simd(Simd::Avx2)),
        ("when it is saved and restored", cut.clone()),
        ("in tiny units on 3 threads", cut.threads(3)),
    ] {
        let again = instance.answer(question, &run).map_err(|error| error.at(how))?;
        ensure!(essence(&again) == essence(record), "the record is different {how}");
    }

    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = instance.answer(question, &run.clone().cancel(&cancel))?;
    instance.verify(&stopped, &Run::new()).map_err(|error| error.at("when it is cancelled"))?;
    ensure!(
        stopped.answer.reason == Some(Reason::Signal) || essence(&stopped) == essence(record),
        "a cancelled run is neither incomplete nor right"
    );
    Ok(())
}

/// Goes on from a checkpoint that was saved halfway.
pub(super) fn resumes(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let (question, steps) = (record.answer.question, record.answer.run.steps);
    let (last, cancel) = (Arc::new(Mutex::new(None)), Cancel::new());
    let (saved, switch) = (last.clone(), cancel.clone());
    let stopped = Run { trial_steps: Some(steps / 8 + 1), ..run.clone() }.cancel(&cancel);
    let stopped = stopped.on_checkpoint(move |checkpoint| {
        saved.lock().into_iter().for_each(|mut saved| *saved = Some(checkpoint.clone()));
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
            ensure!(essence(&again) == essence(record), "the record is different");
        }
    }
    Ok(())
}

pub(super) fn merges(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let (question, steps) = (record.answer.question, record.answer.run.steps);
    let run = Run { trial_steps: Some(steps / 8 + 1), ..run.clone() };
    let shard = |index| instance.answer(question, &run.clone().shard(index, TRIAL_SHARDS));
    let first = match shard(0) {
        Err(refusal) if refusal.kind() == ErrorKind::Input => return Ok(()),
        first => first,
    };
    let shards = (1..TRIAL_SHARDS).map(shard).chain([first]).map(|shard| reread(&shard?));
    let merged = instance.merge(shards, &Run::new())?;
    // A strategy may solve in another way when it is shared.
    let optimum = |record: &Record| record.answer.value().filter(|_| instance.has_objective());
    let is_same = match question {
        Question::Solve => {
            merged.answer.status == record.answer.status && optimum(&merged) == optimum(record)
        }
        _ => essence(&merged) == essence(record),
    };
    ensure!(is_same, "the merged record is different");
    Ok(())
}
