//! The three shell scripts of a run. Whatever comes from the user is quoted.

use std::path::{Path, PathBuf};

use alcuin_core::{Error, Result, ensure};
use itertools::Itertools;

use super::flags::Slurm;
use super::folder::Folder;

/// A task is told so many seconds before its wall time ends.
const WARNING_SECONDS: u32 = 60;

/// Slurm allows a task so much above its own limit, so that it can stop and save before it is killed.
const SPARE_MEGABYTES: u64 = 64;

pub(super) struct Scripts {
    /// The array, the merge, and the script that submits both.
    pub(super) files: [(PathBuf, String); 3],
}

impl Scripts {
    /// `options` are named again in the scripts, since a record cannot name a command.
    pub(super) fn new(
        asked: &Slurm,
        folder: &Folder,
        tasks: u32,
        options: &[(String, String)],
    ) -> Result<Self> {
        let lost = |cause| Error::new(format!("cannot tell where this program is: {cause}"));
        let program = path(&alcuin_core::program().map_err(lost)?)?;
        let here = path(&std::env::current_dir().map_err(lost)?)?;
        let limits = &asked.limits;
        ensure!(limits.threads != Some(0), "threads must be at least 1");
        let mut words = options.iter().map(|(name, value)| format!("{name}={value}")).collect_vec();
        words.extend(limits.memory_limit.map(|bytes| format!("--memory-limit={bytes}")));
        words.extend(limits.time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())));
        words.extend(
            asked.checkpoint_every.map(|time| format!("--checkpoint-every={}", time.as_secs_f64())),
        );
        let words: String = words
            .iter()
            .map(|word| Ok(format!(" {}", quoted(word)?)))
            .try_collect::<_, _, Error>()?;
        let cores = limits.threads.map(|threads| format!("--cpus-per-task={threads}"));
        // Slurm refuses two ways of asking for memory.
        let has_memory = asked.sbatch.iter().any(|options| options.contains("--mem"));
        let memory = if has_memory { None } else { limits.memory_limit };
        let memory =
            memory.map(|bytes| format!("--mem={}M", bytes.div_ceil(1 << 20) + SPARE_MEGABYTES));
        let theirs = cores
            .into_iter()
            .chain(memory)
            .map(Ok)
            .chain(asked.sbatch.iter().map(|options| directive(options)));
        let theirs: String = theirs.map_ok(|line| format!("#SBATCH {line}\n")).try_collect()?;
        let [array, merge] = ["array.sh", "merge.sh"].map(|name| folder.path.join(name));
        let [dir, logs, array_name, merge_name] =
            [&folder.path, &folder.logs(), &array, &merge].map(|one| path(one));
        let (dir, of) = (dir?, asked.shards);
        let job = |name: &str, directive: &str, role: &str, job: &str| {
            format!(
                r#"#!/bin/sh
#SBATCH --job-name={name}{directive}
#SBATCH --requeue
#SBATCH --signal=B:USR1@{WARNING_SECONDS}
#SBATCH --open-mode=append
{theirs}
# Only a solver that is named by a relative path needs this folder.
cd {here} 2>/dev/null || cd {dir} || exit
# The totals are written out, since Slurm's count of tasks changes when only some are submitted.
exec {program} task {dir}{words} \
    --shards {of} --tasks {tasks} {role} \
    --threads "${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}" \
    --requeue "{job}"
"#
            )
        };
        let range = format!("\n#SBATCH --array=0-{}", tasks - 1);
        let array_text = job(
            "alcuin",
            &range,
            r#"--task "$SLURM_ARRAY_TASK_ID""#,
            "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID",
        );
        let merge_text = job("alcuin-merge", "", "--merge", "$SLURM_JOB_ID");
        let submit_text = format!(
            r#"#!/bin/sh
# Submits the array and its merge, and prints their job numbers. Finished shards are not done again.
# An argument, such as 3,7-9 or none, submits only those tasks.
set -e
cd {}

# sbatch may print a banner first, and ;CLUSTER after the number.
submit() {{
    said=$(sbatch --parsable "$@") || return
    printf '%s\n' "$said" | grep -E '^[0-9]+(;[^ ]*)?$' | tail -n 1 | grep . ||
        {{ printf 'sbatch gave no job number: %s\n' "$said" >&2; return 1; }}
}}

# This file names an array whose merge has yet to be accepted. While it is queued, it stands.
waiting=unmerged-array
array=$(cat $waiting 2>/dev/null) || array=
case $array in *\;*) cluster=--clusters=${{array#*;}} ;; *) cluster= ;; esac
if [ -n "$array" ] && queued=$(squeue --noheader --format=%F $cluster 2>/dev/null); then
    printf '%s\n' "$queued" | grep -qx "${{array%%;*}}" || array=
fi
if [ -z "$array" ] && [ "${{1-}}" != none ]; then
    array=$(submit ${{1:+"--array=$1"}} {})
    echo "$array" >$waiting
fi
array=${{array%%;*}}
[ -z "$array" ] || echo "$array"
merge=$(submit ${{array:+"--dependency=afterany:$array"}} {}) || {{
    [ -z "$array" ] || echo "the array is job $array; do this again to submit only its merge" >&2
    exit 1
}}
rm -f $waiting
echo "${{merge%%;*}}"
"#,
            logs?, array_name?, merge_name?
        );
        Ok(Self {
            files: [(array, array_text), (merge, merge_text), (folder.submit(), submit_text)],
        })
    }
}

fn quoted(word: &str) -> Result<String> {
    let quoted =
        shlex::try_quote(word).map_err(|cause| Error::new(format!("{word:?}: {cause}")))?;
    Ok(quoted.into_owned())
}

fn path(path: &Path) -> Result<String> {
    quoted(path.to_str().ok_or_else(|| Error::new(format!("{} is not UTF-8", path.display())))?)
}

/// The user's options, on one line and quoted as sbatch reads them. To the shell they are a comment.
fn directive(options: &str) -> Result<String> {
    let words = shlex::split(options)
        .ok_or_else(|| Error::new("--sbatch has a quote that is not closed"))?;
    let spelt = words.into_iter().map(|word| {
        ensure!(!word.contains(char::is_control), "--sbatch cannot hold {word:?}");
        let is_array = word.starts_with("--array") || word.starts_with("-a");
        ensure!(!is_array, "--sbatch cannot set the array; use --tasks");
        let is_plain = |letter: char| letter.is_alphanumeric() || "-=_:,./@%+".contains(letter);
        let escaped = word.replace('\\', r"\\").replace('"', "\\\"");
        Ok(if word.chars().all(is_plain) { word } else { format!("\"{escaped}\"") })
    });
    spelt.process_results(|mut words| words.join(" "))
}
