//! Proofs of impossibility, and external solvers, on the command line.

use std::path::Path;
use std::process::Command;

use crate::program::{Folder, data};

#[test]
fn a_missing_cut_or_altered_proof_fails() {
    let folder = Folder::new();
    let ran = folder.run("solve pavement order=6 --proof six.lrat --out record --json");
    assert_eq!(ran.record()["evidence"]["none"], "proof");
    assert!(folder.output("verify record").contains("the proof, step by step"));
    let (proof, record) = (folder.read("six.lrat"), folder.read("record"));
    let last_line = proof.trim_end().rfind('\n').unwrap();
    for (text, message) in [
        (proof[..last_line].to_owned(), "six.lrat: the proof ends before the empty clause"),
        (proof[..proof.len() - 3].to_owned(), "cut short"),
        (proof[last_line..].to_owned(), "six.lrat: line 2: there is no clause"),
        (format!("c note\n{proof}"), "has changed"),
    ] {
        folder.write("six.lrat", text);
        folder.assert_fails("verify record", 1, message);
    }
    std::fs::remove_file(folder.path("six.lrat")).unwrap();
    folder.assert_fails("verify record", 1, "is missing");
    folder.write("moved", proof.replace('\n', "\r\n"));
    assert!(folder.output("verify record --proof moved").contains("checked proof: moved"));
    folder.write("record", record.replace("\"order\":6", "\"order\":8"));
    folder.assert_fails("verify record --proof moved", 1, "moved: line");
}

#[test]
fn a_proof_is_written_only_where_it_is_safe_and_there_is_one() {
    let folder = Folder::new();
    folder.write("taken", "mine");
    folder.assert_fails("solve pavement order=6 --proof taken", 2, "--force");
    folder.assert_fails("solve pavement order=6 --proof -", 2, "plain file");
    folder.assert_fails("solve squares target=5 --proof new", 0, "new will not be written");
    folder.assert_fails("solve pavement order=5..6 --proof new", 2, "sweep");
    folder.assert_fails("solve pavement order=4 --proof taken --force", 0, "was not written");
    assert_eq!(folder.read("taken"), "mine");
}

/// Never remake these files: they stand for the proofs and certificates that users have saved.
#[test]
fn saved_proofs_still_verify() {
    for records in ["proofs/records.jsonl", "certificates/records.jsonl"].map(data) {
        let ran = Folder::new().command("verify").arg(&records).output().unwrap();
        let verified = String::from_utf8_lossy(&ran.stdout).matches("step by step").count();
        let saved = std::fs::read_to_string(records).unwrap().lines().count();
        assert!(verified == saved && saved > 0, "{}", String::from_utf8_lossy(&ran.stderr));
    }
}

#[test]
#[cfg(unix)]
fn a_record_never_runs_its_solver() {
    let folder = Folder::new();
    folder.write("none.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    folder.write("solver", "#!/bin/sh\ntouch ran\necho s UNSATISFIABLE\n");
    let solver = "'solver=external:sh solver'";
    folder.output(&format!("solve cnf file=none.cnf {solver} --out record"));
    std::fs::remove_file(folder.path("ran")).unwrap();
    folder.output("verify record --deep");
    assert!(!folder.path("ran").exists());
    folder.output(&format!("verify record --deep {solver}"));
    assert!(folder.path("ran").exists());
}

#[test]
#[ignore = "slow"]
fn an_outside_checker_confirms_the_refutations() {
    let rate = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/tools/bin/rate");
    for words in ["order=6", "order=10", "order=14", "order=10 cardinality=network breaking=normal"]
    {
        let folder = Folder::new();
        folder.output(&format!("solve pavement {words} --proof lrat"));
        folder.output(&format!("export pavement {words} --as cnf --out formula"));
        // DRAT is LRAT without its numbers and hints; deletions can be left out.
        let lemma = |line: &str| {
            let literals = line.split(' ').skip(1).take_while(|word| *word != "0");
            literals.chain(["0\n"]).collect::<Vec<_>>().join(" ")
        };
        let lrat = folder.read("lrat");
        folder.write(
            "drat",
            lrat.lines().filter(|line| !line.contains('d')).map(lemma).collect::<String>(),
        );
        let ran =
            Command::new(&rate).args(["formula", "drat"].map(|name| folder.path(name))).output();
        let out = String::from_utf8(ran.expect("`cargo xtask slow` installs rate").stdout).unwrap();
        assert!(out.contains("s VERIFIED"), "{words}: {out}");
    }
}
