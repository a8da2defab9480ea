//! Models that the program minizinc flattens, and Alcuin as its solver. `.ci/run` installs it.

use std::fs;

use crate::program::{Folder, Ran, data, is_installed};

#[test]
fn without_minizinc_the_message_says_how_to_get_it() {
    let folder = Folder::new();
    let ran =
        Ran::of(folder.command("count model file=mzn/lex.mzn").env("PATH", "").spawn().unwrap());
    assert!(ran.exit == 2 && ran.err.contains("minizinc.org"), "{}", ran.err);
}

/// The files are models of `benches/models`, and the counts are Gecode's.
#[test]
fn the_flatzinc_of_a_later_minizinc_reads() {
    let folder = Folder::new();
    for (name, count) in [
        ("golomb-5", "2"),
        ("interval-5", "8"),
        ("knight-10", "32"),
        ("quasigroup-4", "1"),
        ("schur-5", "19"),
        ("takuzu-2", "14"),
    ] {
        folder.write("model.fzn", fs::read(data(&format!("flatzinc-2.10/{name}.fzn"))).unwrap());
        assert_eq!(folder.essence("count model file=model.fzn")["count"], count, "{name}");
    }
}

#[test]
fn every_strategy_avoids_the_traps_of_counting() {
    if !is_installed("minizinc") {
        return;
    }
    let folder = Folder::new();
    for (name, count) in [
        ("local", "4"),
        ("lex", "36"),
        ("half", "8"),
        ("hidden", "6"),
        ("unused", "6"),
        ("broken", "3"),
        ("optional", "4"),
    ] {
        for strategy in ["domains", "sat"] {
            assert_eq!(
                folder.essence(&format!("count model file=mzn/{name}.mzn --strategy {strategy}"))["count"],
                count,
                "{name}"
            );
        }
    }
    for strategy in ["domains", "cover", "sat", "components"] {
        let record = folder
            .essence(&format!("count model file=mzn/golomb.mzn data=n=5 --strategy {strategy}"));
        assert_eq!((&record["value"], &record["count"]), (&"11".into(), &"2".into()), "{strategy}");
    }
    folder.assert_fails("count model file=mzn/real.mzn", 2, "float");
    folder.assert_fails("count model file=mzn/unbounded.mzn", 2, "endless");
    folder.assert_fails("count model file=mzn/queens.mzn", 2, "queens.mzn");
    let queens =
        "count model file=mzn/queens.mzn data=n=8 --up-to symmetries symmetries=mzn/queens-8";
    folder.assert_fails(&format!("{queens}.wrong"), 1, "is no symmetry");
    assert_eq!(folder.essence(&format!("{queens}.dihedral --out record"))["count"], "12");
    assert_eq!(
        Ran::of(folder.command("verify record --deep").env("PATH", "").spawn().unwrap()).exit,
        0
    );
}

#[test]
fn minizinc_can_call_it() {
    if !is_installed("minizinc") {
        return;
    }
    let folder = Folder::new();
    folder.output("minizinc --dir solvers");
    let solve = |words: &str| {
        Ran::of(
            folder
                .other("minizinc", &format!("--solver alcuin {words}"))
                .env("MZN_SOLVER_PATH", folder.path("solvers"))
                .spawn()
                .unwrap(),
        )
        .out
    };
    let all = solve("-a mzn/queens.mzn -D n=6");
    assert!(all.matches("q = [").count() == 4 && all.ends_with("==========\n"), "{all}");
    assert!(solve("mzn/queens.mzn -D n=3").contains("UNSATISFIABLE"));
    assert!(solve("mzn/golomb.mzn -D n=4").contains("[0, 1, 4, 6]"));
    assert!(solve("--count mzn/queens.mzn -D n=8").contains("nSolutions=92"));
}

#[test]
fn a_proof_of_an_optimum_needs_no_strategy_to_be_named() {
    let folder = Folder::new();
    folder.write("model.fzn", fs::read(data("flatzinc-2.10/golomb-5.fzn")).unwrap());
    let record = folder.essence("solve model file=model.fzn --proof best.lrat --out best.json");
    assert!(record["value"] == "11" && record["evidence"]["optimal"] == "proof", "{record}");
    folder.output("verify best.json");
}
