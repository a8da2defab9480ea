//! DIMACS files that project, and solvers that must not outlive us.

use crate::program::Folder;

#[test]
fn a_record_without_project_counted_every_variable() {
    let folder = Folder::new();
    folder.write("f.cnf", "p cnf 3 1\nc p show 1 0\n1 2 0\n");
    assert_eq!(folder.run("count cnf file=f.cnf --out new --json").record()["count"], "2");
    assert_eq!(
        folder.run("count cnf file=f.cnf project=false --out old --json").record()["count"],
        "6"
    );
    for (name, field, passes) in
        [("old", ",\"project\":false", true), ("new", ",\"project\":true", false)]
    {
        folder.output(&format!("verify {name} --deep"));
        let record = folder.read(name);
        assert!(record.contains(field));
        folder.write("bare", record.replace(field, ""));
        match passes {
            true => drop(folder.output("verify bare --deep")),
            false => folder.assert_fails("verify bare --deep", 1, "the count 6"),
        }
    }
}

/// The solver holds a named pipe open, so the pipe ends when the solver and its child do.
#[test]
#[cfg(unix)]
fn a_solver_ends_with_a_killed_run() {
    use std::io::Read;

    let folder = Folder::new();
    folder.write("f.cnf", "p cnf 1 1\n1 0\n");
    folder.write("solver", "exec >pipe\n(sleep 20; echo survived) &\necho ready\nwait\n");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    let mut command = folder.command("solve cnf file=f.cnf 'solver=external:sh solver'");
    let mut run = command.env("TMPDIR", folder.path("")).spawn().unwrap();
    let mut pipe = std::fs::File::open(folder.path("pipe")).unwrap();
    pipe.read_exact(&mut [0; "ready\n".len()]).unwrap();
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
}
