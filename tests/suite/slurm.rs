//! The scripts for Slurm, run by the shell with stand-ins for its commands. `cargo xtask cluster`
//! runs them on the real thing.

use std::os::unix::fs::PermissionsExt;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::program::{Folder, Ran, essence};

/// A name that would run a command if it were not quoted.
const ODD: &str = "it's $(touch ran) `touch ran`;\n touch ran";

fn sh(folder: &Folder, line: &str) -> Ran {
    Ran::of(folder.shell(line).env("ODD", ODD).spawn().unwrap())
}

/// Each notes its words in a file of its own name.
fn stand_ins(folder: &Folder) {
    sh(folder, "true");
    for name in ["sbatch", "scontrol"] {
        let log = shlex::try_quote(folder.path(name).to_str().unwrap()).unwrap().into_owned();
        folder.write(
            &format!("bin/{name}"),
            format!("#!/bin/sh\necho \"$@\" >>{log}\necho '77;cluster'\n"),
        );
        std::fs::set_permissions(folder.path("bin").join(name), PermissionsExt::from_mode(0o755))
            .unwrap();
    }
}

#[test]
fn only_unfinished_tasks_are_submitted_again_and_names_stay_text() {
    let folder = Folder::new();
    stand_ins(&folder);
    folder.write(ODD, folder.read("dlx/queens8.dlx"));
    let submit = r#"alcuin slurm enumerate exact-cover "file=$ODD" --shards 12 --tasks 5 --dir "$ODD.d" --submit"#;
    assert!(sh(&folder, submit).out.contains("jobs 77 and 77"));
    let task = |tasks: &str| {
        sh(
            &folder,
            &format!(
                r#"for task in {tasks}; do SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=2 "./$ODD.d/array.sh" || exit; done"#
            ),
        )
    };
    assert_eq!((task("0 3").exit, sh(&folder, r#""./$ODD.d/merge.sh""#).exit), (0, 3));
    assert_eq!(sh(&folder, submit).exit, 0);
    let calls = folder.read("sbatch");
    assert!(
        calls.contains("--array=0-4 ")
            && calls.contains("--array=1-2,4-4 ")
            && calls.contains("afterany:77 "),
        "{calls}"
    );
    assert_eq!((task("1 2 3 4").exit, sh(&folder, r#""./$ODD.d/merge.sh""#).exit), (0, 0));
    assert_eq!(
        essence(&folder.read(&format!("{ODD}.d/merged.json"))),
        folder.essence("enumerate exact-cover file=dlx/queens8.dlx")
    );
    assert_eq!(sh(&folder, r#"cat "$ODD.d"/shards/*.jsonl | sort -u"#).out.lines().count(), 92);
    assert_eq!(sh(&folder, r#"rm "$ODD.d"/shards/00.json; "./$ODD.d/merge.sh""#).exit, 0);
    assert!(!folder.path("ran").exists());
    assert!(sh(&folder, &submit.replace("12", "13")).err.contains("holds another run"));
}

#[test]
fn a_task_saves_and_requeues_itself_when_its_time_is_nearly_up() {
    for (signal, call) in [(Signal::SIGUSR1, Some("requeue 9_2\n")), (Signal::SIGTERM, None)] {
        let folder = Folder::new();
        stand_ins(&folder);
        folder.output("slurm count queens size=24 --shards 5000 --dir run --time-limit 60s --sbatch '-p long'");
        assert!(folder.read("run/array.sh").contains("#SBATCH --array=0-999\n"));
        let mut task = folder
            .shell("SLURM_ARRAY_JOB_ID=9 SLURM_ARRAY_TASK_ID=2 exec run/array.sh")
            .spawn()
            .unwrap();
        while !folder.path("run/shards/0002.json").exists() && task.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        kill(Pid::from_raw(task.id() as i32), signal).unwrap();
        assert_eq!(Ran::of(task).exit, 3);
        assert_eq!(essence(&folder.read("run/shards/0002.json"))["reason"], "signal");
        assert_eq!(std::fs::read_to_string(folder.path("scontrol")).ok().as_deref(), call);
    }
}

#[test]
fn what_would_fail_in_every_task_is_refused_at_once() {
    let folder = Folder::new();
    for (words, message) in [
        ("explore inglenook", "strategy compact"),
        ("count queens size=99", "from 1 to 32"),
        ("count queens --sbatch \"'a\nrm b'\"", "--sbatch cannot hold"),
    ] {
        folder.assert_fails(&format!("slurm {words} --shards 4 --dir run"), 2, message);
        assert!(!folder.path("run").exists());
    }
}

#[test]
fn an_array_whose_merge_was_refused_is_not_submitted_twice() {
    let folder = Folder::new();
    stand_ins(&folder);
    let log = folder.path("sbatch");
    let sbatch = format!(
        "#!/bin/sh\necho \"$@\" >>'{0}'\ncase \"$*\" in *merge.sh) [ -e '{0}.room' ] || exit 1;; esac\n\
         echo 'Welcome to node 3'; echo '77;north'\n",
        log.display()
    );
    folder.write("bin/sbatch", sbatch);
    sh(&folder, "printf '#!/bin/sh\\necho 77\\n' >bin/squeue; chmod +x bin/squeue");
    let submit = "alcuin slurm count queens --shards 4 --dir run --memory-limit 1G --submit";
    assert!(sh(&folder, submit).err.contains("the array is job 77"));
    folder.write("sbatch.room", "");
    assert!(sh(&folder, submit).out.contains("jobs 77 and 77."));
    let calls = folder.read("sbatch");
    assert_eq!([calls.matches("array.sh").count(), calls.matches("afterany:77 ").count()], [1, 2]);
    assert!(folder.read("run/array.sh").contains("#SBATCH --mem=1088M\n"));
}

#[test]
fn jobs_do_not_need_the_folder_that_they_were_submitted_from() {
    let folder = Folder::new();
    folder.write("large.dlx", format!("| {}\na\na\na\n", "padding ".repeat(150_000)));
    let line = "mkdir home; mv large.dlx home; \
        (cd home; alcuin slurm count exact-cover file=large.dlx --shards 1 --dir ../run); \
        rm -r home; SLURM_ARRAY_TASK_ID=0 run/array.sh && run/merge.sh";
    let ran = sh(&folder, line);
    assert!(ran.exit == 0 && ran.out.contains("2 covers."), "{}", ran.err);
}

#[test]
fn each_merge_submits_the_next_round() {
    let folder = Folder::new();
    stand_ins(&folder);
    assert_eq!(
        sh(&folder, "alcuin slurm solve golomb marks=10 --shards 2 --rounds 2ms --dir run").exit,
        0
    );
    let round = "export SLURM_JOB_ID=5; SLURM_ARRAY_TASK_ID=0 run/array.sh && SLURM_ARRAY_TASK_ID=1 run/array.sh && run/merge.sh";
    let mut rounds = 0;
    while !folder.path("run/merged.json").exists() {
        let ran = sh(&folder, round);
        rounds += 1;
        assert!(ran.exit == 0 && rounds < 500, "{}", ran.err);
    }
    assert_eq!(folder.read("sbatch").matches("--array=0-1 ").count(), rounds - 1);
    assert_eq!(essence(&folder.read("run/merged.json")), folder.essence("solve golomb marks=10"));
}
