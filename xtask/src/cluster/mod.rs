//! Runs a job array on a real Slurm, upsets it in two ways, and checks that the count survives.

mod daemons;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::daemons::Cluster;
use crate::{cargo, output, run, target};

/// It has a space and a quote, which the scripts must bear.
const FOLDER: &str = "queens' run";
const ARRAY: &str =
    "slurm count queens size=16 --shards 8 --tasks 4 --checkpoint-every 100ms --submit --json";
/// OEIS A000170.
const COUNT: &str = "14772512";

pub(crate) fn test() -> Result<()> {
    // The tests' program has the command line and a puzzle from outside the workspace.
    run(&mut cargo("test --workspace --no-run --quiet"))?;
    let (program, cluster) = (target()?.join("debug/outside"), Cluster::start()?);
    upset(&program, &cluster).inspect_err(|_| {
        let logs = fs::read_dir(cluster.path(FOLDER).join("logs")).into_iter().flatten().flatten();
        for log in logs.map(|log| log.path()).chain([cluster.path("slurmctld.log")]) {
            eprintln!("{}:\n{}", log.display(), fs::read_to_string(&log).unwrap_or_default());
        }
    })
}

fn upset(program: &Path, cluster: &Cluster) -> Result<()> {
    let submit = || -> Result<Value> {
        let mut command = cluster.command(program);
        command.args(ARRAY.split(' ')).args([
            "--dir",
            FOLDER,
            "--sbatch",
            "--comment='a \"b\" $c' --time=30",
        ]);
        Ok(output(&mut command)?.parse()?)
    };
    let read = |name: &str| record(&cluster.path(FOLDER).join(name));
    let is_midway = |shard: u32| {
        let record = read(&format!("shards/{shard}.json"));
        record["reason"] == "running" && record["run"]["steps"].as_u64() > Some(0)
    };
    let array = submit()?["jobs"][0].as_str().context("no job was submitted")?.to_owned();

    println!("Task 0 is told that its wall time is up, and must requeue itself.");
    cluster.wait_until("task 0 to run", || Ok(is_midway(0) || is_midway(4)))?;
    // The node has room for all four, since scancel signals no task of an array while another waits.
    cluster.ask(&format!("scancel --batch --signal=USR1 {array}_0"))?;
    println!("Task 1 is cancelled.");
    cluster.wait_until("task 1 to run", || Ok(is_midway(1) || is_midway(5)))?;
    cluster.ask(&format!("scancel {array}_1"))?;
    cluster.wait_until("task 0 to be requeued", || {
        let job = cluster.ask(&format!("scontrol show job {array}_0"))?;
        Ok(job.contains("Restarts=1") && job.contains("JobState=PENDING"))
    })?;
    let job = cluster.ask(&format!("scontrol show job {array}_0"))?;
    ensure!(job.contains("Comment=a \"b\" $c"), "--sbatch was garbled: {job}");
    // Slurm would hold it back for two minutes. Started within the second, it would be refused as
    // the job that has just been ended.
    std::thread::sleep(std::time::Duration::from_secs(3));
    cluster.ask(&format!("scontrol update JobId={array}_0 StartTime=now"))?;
    let drain =
        || cluster.wait_until("the jobs to end", || Ok(cluster.ask("squeue -h")?.is_empty()));
    drain()?;
    let partial = read("merged.json");
    let held = partial["shards"]["held"].as_array().context("the first merge is not partial")?;
    ensure!(
        held.contains(&0.into()) && held.contains(&4.into()) && !held.contains(&5.into()),
        "it holds {held:?}"
    );

    println!("The merge lacks task 1, so that alone is submitted again.");
    let finished = read("shards/2.json");
    let again = submit()?;
    ensure!(again["tasks_left"] == 1, "other tasks were submitted too: {again}");
    drain()?;
    let merged = read("merged.json");
    ensure!(read("shards/2.json") == finished, "a finished shard was done again");
    ensure!(merged["status"] == "solved" && merged["count"] == COUNT, "the merge gives {merged}");
    println!("The merged count is {COUNT}.");
    Ok(())
}

/// Null, while there is none.
fn record(path: &Path) -> Value {
    fs::read_to_string(path).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
}
