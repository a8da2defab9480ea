//! Lays out the folder of a sharded run, and submits its jobs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alcuin_core::{Catalog, Error, Instance, Record, Result, Run, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::flags::Slurm;
use super::folder::{Folder, shards_of};
use super::scripts::Scripts;
use crate::files::{Destination, save_piped_inputs};
use crate::lookup;
use crate::outcome::{Exit, Outcome};
use crate::run::supervisor::lock;

/// Slurm's default limit on an array is 1,001 tasks.
const USUAL_TASKS: u32 = 1000;
/// The first shard is tried for so long, so that a refusal comes now and not from every task.
const TRIAL: Duration = Duration::from_secs(1);

pub(crate) fn slurm(
    catalog: &Catalog,
    asked: &Slurm,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (entry, of) = (catalog.find(&asked.subject.problem)?, asked.shards);
    lookup::require(entry, &asked.verb.to_string())?;
    let mut instance = lookup::instance(entry, &asked.subject.words, None)?;
    let tasks = asked.tasks.unwrap_or(USUAL_TASKS).min(of);
    let unwritable =
        |cause| Error::new(format!("cannot write in {}: {cause}", asked.dir.display()));
    let folder = Folder::open(without_detours(&asked.dir).map_err(unwritable)?);
    let scripts = Scripts::new(asked, &folder, tasks, instance.options())?;
    unbegun(&instance, asked, TRIAL)?;
    // With no time, no default strategy is chosen. Each shard chooses it, and all alike.
    let mut question = unbegun(&instance, asked, Duration::ZERO)?;

    if folder.question().exists() {
        let old = Record::open(folder.question())?.remove(0);
        let differs = |name: &&str| field(&old, name) != field(&question, name);
        let fields = [
            "problem", "params", "question", "up_to", "strategy", "revision", "options", "seed",
            "shards",
        ];
        let has_rounds = |record| !field(record, "pending")["rounds"].is_null();
        let rounds = (has_rounds(&old) != has_rounds(&question)).then_some("rounds");
        if let Some(name) = fields.into_iter().find(differs).or(rounds) {
            let dir = asked.dir.display();
            return Err(
                Error::new(format!("{dir} holds another run, which differs in {name}")).into()
            );
        }
    } else {
        let ours = [folder.shards(), folder.merged()].into_iter();
        let mut ours = ours.chain(scripts.files.iter().map(|(path, _)| path.clone()));
        if let Some(path) = ours.find(|path| path.exists()) {
            return Err(Error::new(format!(
                "{} exists, and is of no run; use a new folder",
                path.display()
            ))
            .into());
        }
        fs::create_dir_all(&folder.path).map_err(unwritable)?;
        save_piped_inputs(&mut instance, &folder.question(), false)?;
        question = unbegun(&instance, asked, Duration::ZERO)?;
        question.answer().usage().files().try_for_each(|input| copy_input(input, &folder))?;
        Destination::new(&folder.question(), false)?.save(format!("{question}\n").as_bytes())?;
    }
    [folder.shards(), folder.logs()].iter().try_for_each(fs::create_dir_all).map_err(unwritable)?;
    for (path, script) in &scripts.files {
        Destination::new(path, true)?.save(script.as_bytes())?;
        make_executable(path).map_err(unwritable)?;
    }

    let is_left = |&task: &u32| !shards_of(task, tasks, of).all(|shard| folder.is_done(shard, of));
    let left = (0..tasks).filter(is_left).collect_vec();
    let jobs = asked.submit.then(|| submit(&folder.submit(), &left)).transpose()?;
    let (submit, merged) = (folder.submit(), folder.merged());
    if json {
        let [submit, merged] = [&submit, &merged].map(|path| path.to_string_lossy());
        let fields = json!({ "shards": of, "tasks": tasks, "tasks_left": left.len(), "submit": submit, "merged": merged, "jobs": jobs });
        writeln!(out, "{fields}")?;
        return Ok(Exit::Answered);
    }
    writeln!(out, "{of} shards in {tasks} tasks, of which {} have work left.", left.len())?;
    match jobs {
        Some(jobs) => writeln!(out, "Submitted as jobs {}.", jobs.join(" and "))?,
        None => writeln!(out, "To submit them, run {}", submit.display())?,
    }
    writeln!(out, "The answer will be in {}", merged.display())?;
    Ok(Exit::Answered)
}

/// An absolute path that leads through no other folder, as `../run` does. It need not exist yet.
fn without_detours(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let detour = path.ancestors().find(|part| part.ends_with(".."));
    match detour.and_then(|detour| Some((detour, path.strip_prefix(detour).ok()?))) {
        Some((detour, rest)) => Ok(detour.canonicalize()?.join(rest)),
        None => Ok(path),
    }
}

/// A large input is looked for beside the question too, so the jobs need no other folder.
fn copy_input(input: &Path, folder: &Folder) -> Result<()> {
    let copy = folder.path.join(input.file_name().unwrap_or_default());
    if same_file::is_same_file(input, &copy).unwrap_or(false) {
        return Ok(());
    }
    let mut destination = Destination::new(&copy, false)?;
    let mut file = destination.create()?;
    let copied = fs::File::open(input).and_then(|mut input| std::io::copy(&mut input, &mut file));
    copied.map(drop).map_err(|cause| destination.failed(&cause))
}

/// The first checkpoint of the first shard, once that has run for `trial` without a refusal.
fn unbegun(instance: &Instance, asked: &Slurm, trial: Duration) -> Result<Record> {
    let first = Arc::new(Mutex::new(None));
    let kept = first.clone();
    let run = asked.rounds.into_iter().fold(Run::new().threads(1), Run::rounds);
    let run = asked.method.settings(run).shard(0, asked.shards).time_limit(trial);
    let run = run.on_checkpoint(move |record| {
        lock(&kept).get_or_insert_with(|| record.clone());
        Ok(())
    });
    instance.answer(asked.verb, &run)?;
    let first = lock(&first).take();
    first.ok_or_else(|| Error::new(format!("{} has no shards", asked.verb)))
}

fn field(record: &Record, name: &str) -> Value {
    serde_json::to_value(record).unwrap_or_default()[name].take()
}

/// Submits the tasks that are left, and the merge. Returns the numbers of the jobs.
pub(super) fn submit(script: &Path, left: &[u32]) -> Result<Vec<String>> {
    let runs = left.chunk_by(|one, next| one + 1 == *next);
    let array = runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1])).join(",");
    let array = if left.is_empty() { "none".to_owned() } else { array };
    let ran = Command::new("sh").arg(script).arg(array).output();
    let ran =
        ran.map_err(|cause| Error::new(format!("cannot run {}: {cause}", script.display())))?;
    let said = String::from_utf8_lossy(&ran.stderr);
    ensure!(ran.status.success(), "the scripts are written, but sbatch failed: {}", said.trim());
    Ok(String::from_utf8_lossy(&ran.stdout).split_whitespace().map(str::to_owned).collect())
}

#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}
