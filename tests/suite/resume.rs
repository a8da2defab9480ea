//! Checkpoints: real processes are killed, and must come to what an unbroken run does.

use std::process::Child;
use std::time::{Duration, Instant};

use crate::program::{Folder, Ran, data, essence};

fn started(folder: &Folder, words: &str) -> Child {
    let mut child = folder.command(words).spawn().unwrap();
    while !folder.path("record").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

/// Kills the run and its resumptions at random moments, until one ends by itself.
fn survive(folder: &Folder, words: &str, whole: Duration, seed: u64) {
    let (mut random, mut words) = (fastrand::Rng::with_seed(seed), format!("{words} --out record"));
    for kills in 0.. {
        let flags = format!("--checkpoint-every 2ms --threads {} --json", random.usize(1..5));
        let mut child = started(folder, &format!("{words} {flags}"));
        // The lives grow longer, so that a slow start cannot keep the search from ending.
        std::thread::sleep(whole.mul_f64(random.f64() * f64::from(kills) / 12.0));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        if let Some(exit) = output.status.code() {
            return assert_eq!(exit, 0, "{}", String::from_utf8_lossy(&output.stderr));
        }
        words = "resume record".to_owned();
    }
}

#[test]
fn a_killed_search_ends_in_the_same_record() {
    let searches = [
        "count queens size=13",
        "count exact-cover file=dlx/langford12.dlx --strategy cells",
        "count no-three-in-line size=7 --strategy sat --up-to dihedral",
        "count square-spectrum across=7 down=7 span=16",
        "solve squares target=362",
        "count queens size=8..13",
        "explore permutations puzzle=pancake size=10",
        "count permutations puzzle=top-spin start=3,1,2,1,3,2,4,4,5,1 --strategy compact",
        "explore permutations file=moves/pocket-cube.toml",
        "solve sliding tiles=8,7,4,1/11,5,12,9/6,2,3,10/13,14,15,0",
    ];
    for (seed, words) in (0..).zip(searches) {
        let (folder, begun) = (Folder::new(), Instant::now());
        let unbroken = folder.output(&format!("{words} --json"));
        survive(&folder, words, begun.elapsed(), seed);
        let [unbroken, resumed] = [unbroken, folder.read("record")]
            .map(|text| text.lines().map(essence).collect::<Vec<_>>());
        assert_eq!(resumed, unbroken, "{words}");
    }
}

#[test]
fn a_table_is_kept_beside_its_record_until_the_run_ends() {
    let folder = Folder::new();
    let tables = || {
        let files = std::fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().path());
        Vec::from_iter(files.filter(|file| file.extension() == Some("table".as_ref())))
    };
    let words = "explore permutations puzzle=pancake size=11";
    let mut child = started(&folder, &format!("{words} --out record --checkpoint-every 1ms"));
    while !folder.read("record").contains(".table") {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let record: serde_json::Value = folder.read("record").parse().unwrap();
    let table = folder.path(record["pending"]["table"]["file"].as_str().unwrap());
    tables()
        .into_iter()
        .filter(|file| *file != table)
        .for_each(|file| std::fs::remove_file(file).unwrap());

    let (bytes, mut changed) = (std::fs::read(&table).unwrap(), std::fs::read(&table).unwrap());
    changed[1000] ^= 1;
    std::fs::write(&table, changed).unwrap();
    folder.assert_fails("resume record", 2, "has changed since it was saved");
    std::fs::write(&table, &bytes[..1000]).unwrap();
    folder.assert_fails("resume record", 2, "cannot read the table");
    std::fs::remove_file(&table).unwrap();
    folder.assert_fails("resume record", 2, "is not beside");
    std::fs::write(&table, bytes).unwrap();

    // A copy of the record may read the table, but does not own it.
    folder.write("copy", folder.read("record"));
    assert_eq!(folder.essence("resume copy"), folder.essence(words));
    assert_eq!(tables(), [table]);
    assert_eq!(folder.essence("resume record --checkpoint-every 1ms"), folder.essence(words));
    assert!(tables().is_empty());
}

#[test]
fn a_killed_enumeration_loses_and_repeats_nothing() {
    for (seed, words) in
        (0..).zip(["enumerate queens size=12", "enumerate queens size=18 --limit 9000"])
    {
        let (folder, begun) = (Folder::new(), Instant::now());
        let unbroken = folder.essence(&format!("{words} --to unbroken"));
        survive(&folder, &format!("{words} --to boards"), begun.elapsed(), seed);
        assert_eq!(essence(&folder.read("record")), unbroken);
        assert!(folder.read("boards") == folder.read("unbroken"), "{words}");
    }
}

#[test]
fn what_cannot_be_trusted_is_refused_with_the_cause() {
    let folder = Folder::new();
    assert_eq!(folder.run("count queens size=20 --time-limit 50ms --out record").exit, 3);
    let record = folder.read("record");
    for (text, message) in [
        (record[..record.len() / 2].to_owned(), "cut short"),
        (record.replace("\"members\":\"0\"", "\"members\":\"1\""), "corrupt"),
        (record.replace("\"size\":20", "\"size\":19"), "corrupt"),
        (record.replace("\"revision\":1", "\"revision\":2"), "revision 2 of the strategy rows"),
        (record.replace("\"format\":1", "\"format\":2"), "format 2"),
    ] {
        folder.write("record", &text);
        folder.assert_fails("resume record", 2, message);
        assert_eq!(folder.read("record"), text);
    }
    let mut sorted: serde_json::Value = record.parse().unwrap();
    sorted.sort_all_objects();
    folder.write("record", format!("\u{feff}{sorted:#}").replace('\n', "\r\n"));
    assert_eq!(folder.run("resume record --time-limit 1ms").exit, 3);

    let large = format!("| {}\n{}", "padding ".repeat(150_000), folder.read("dlx/queens14.dlx"));
    folder.write("large.dlx", &large);
    folder.run("count exact-cover file=large.dlx --time-limit 0 --out large");
    folder.write("large.dlx", format!("|\n{large}"));
    folder.assert_fails("resume large", 2, "has changed");
}

#[test]
fn a_strategy_that_is_no_tree_search_refuses_by_name() {
    let folder = Folder::new();
    folder.write("notes", "mine");
    for (words, strategy) in [
        ("explore inglenook --shard 0/2", "compact"),
        ("count in-a-row --shard 0/2", "minimax"),
        ("solve pavement order=8 --shard 0/2", "construct"),
        ("solve pavement order=8 --strategy sat --checkpoint-every 1s", "sat"),
        ("estimate ferry puzzle=men-and-boys --strategy petgraph", "petgraph"),
    ] {
        folder.assert_fails(
            &format!("{words} --out notes --force"),
            2,
            &format!("strategy {strategy}"),
        );
        folder.assert_fails(&format!("{words} --out new"), 2, "tree search");
        assert!(folder.read("notes") == "mine" && !folder.path("new").exists());
    }
    folder.run("explore inglenook --strategy bfs --time-limit 0 --out record");
    folder.assert_fails("resume record", 2, "strategy bfs");
}

#[test]
fn a_second_process_is_kept_off_the_file() {
    let folder = Folder::new();
    let words =
        "count queens size=24 --threads 1 --time-limit 60s --checkpoint-every 1ms --out record";
    let mut first = started(&folder, words);
    for _ in 0..5 {
        folder.assert_fails("resume record", 2, "in use by another process");
        folder.assert_fails("count queens --out record --force", 2, "in use by another process");
    }
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(folder.run("resume record --time-limit 1ms").exit, 3);
}

/// A limit on the size of files stands for the full disk.
#[test]
fn a_full_disk_leaves_the_last_checkpoint() {
    let folder = Folder::new();
    let unbroken = folder.essence("enumerate queens size=12 --to unbroken");
    let line = "ulimit -f 100; alcuin enumerate queens size=12 --to boards --out record --checkpoint-every 0";
    let ran = Ran::of(folder.shell(line).spawn().unwrap());
    assert!(ran.exit == 2 && ran.err.contains("cannot write boards"), "{}", ran.err);
    let checkpoint = folder.read("record");
    let ran = Ran::of(
        folder.shell("ulimit -f 0; alcuin resume record --checkpoint-every 0").spawn().unwrap(),
    );
    assert!(ran.exit == 2 && folder.read("record") == checkpoint, "{}", ran.err);
    assert_eq!(folder.essence("resume record"), unbroken);
    assert!(folder.read("boards") == folder.read("unbroken"));

    folder.run("count queens size=20 --time-limit 20ms --out count");
    let checkpoint = folder.read("count");
    let ran = Ran::of(
        folder.shell("ulimit -f 0; alcuin resume count --checkpoint-every 0").spawn().unwrap(),
    );
    assert!(ran.exit == 2 && ran.err.contains("still holds the last checkpoint"), "{}", ran.err);
    assert_eq!(folder.read("count"), checkpoint);
}

#[test]
fn a_record_cannot_run_a_command_or_cut_a_stranger_short() {
    let folder = Folder::new();
    folder.run("count pavement order=4 --strategy sat 'solver=external:touch ran' --time-limit 0 --out first");
    let _ = std::fs::remove_file(folder.path("ran"));
    folder.assert_fails("resume first", 2, "name it again");
    assert!(!folder.path("ran").exists());

    folder.run("enumerate queens size=12 --to boards --time-limit 0 --out record");
    for notes in ["my notes\n", "{\"mine\": true}"] {
        folder.write("boards", notes);
        folder.assert_fails("resume record", 2, "does not hold this run's solutions");
        assert_eq!(folder.read("boards"), notes);
    }
}

/// Never remake these files: they stand for the checkpoints that users have saved.
#[test]
fn saved_checkpoints_and_shards_lead_to_their_saved_answers() {
    let mut folders = 0;
    for saved in std::fs::read_dir(data("checkpoints")).unwrap().map(Result::unwrap) {
        let folder = Folder::new();
        for file in std::fs::read_dir(saved.path()).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
        }
        let mut resumed = folder.output("resume unfinished.json --json");
        if folder.path("other-shard.json").exists() {
            folder.output("verify other-shard.json --deep");
            resumed = folder.output("merge unfinished.json other-shard.json --json");
        }
        let [resumed, answer] = [resumed, folder.read("answer.json")]
            .map(|text| text.lines().map(essence).collect::<Vec<_>>());
        assert_eq!(resumed, answer, "{:?}", saved.path());
        if folder.path("solutions.jsonl").exists() {
            assert_eq!(
                answer[0]["count"],
                folder.read("solutions.jsonl").lines().count().to_string()
            );
        }
        folders += 1;
    }
    assert!(folders > 0);
}

#[test]
fn a_sweep_loses_no_record_to_a_format_that_ends_early() {
    let folder = Folder::new();
    folder.run("solve squares target=103..100000 reach=0 --out record --time-limit 300ms");
    let before = folder.read("record").lines().count();
    folder.run("resume record --format bfile --time-limit 1ms");
    assert!(
        folder.read("record").lines().count() >= before
            && folder.read("record").contains("103..100000")
    );
}

#[test]
fn only_the_run_s_own_file_of_solutions_is_touched() {
    let folder = Folder::new();
    folder.output("enumerate queens --limit 9 --to boards");
    folder.run("enumerate queens --to dlx/boards --time-limit 0 --out record");
    folder.output("resume record");
    folder.assert_fails(
        "enumerate ferry puzzle=men-and-boys --to boards --out other --force --shard 0/2",
        2,
        "no shards",
    );
    assert_eq!(["boards", "dlx/boards"].map(|name| folder.read(name).lines().count()), [9, 92]);
    folder.assert_fails(
        "enumerate ferry puzzle=men-and-boys --to new --out other --shard 0/2",
        2,
        "no shards",
    );
    assert!(!folder.path("new").exists());
}
