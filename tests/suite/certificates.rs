//! Certified counts on the command line, and the referee's checker in Python beside our own.

use crate::program::{Folder, Ran, data, is_installed};

const PROBLEM: &str = "a b 2|c 0:1|d | x\na x:red\na x:blue\nb x:red\nb x:blue\nc\nc\nc\nd\n";
/// Written by hand, with every kind of step.
const CERTIFICATE: &str = "alcuin certificate 1\ncount 12\n\
    p 0\ni 0\nd\ni 1\n.\nr 0 3\n\
    p 4\no 4\ni 2\n.\n.\no 5\ni 2\n.\nx 2\n\
    o 7\nd\n.\nr 1\n";

/// What Python makes of a certificate, if it is installed.
fn referee(folder: &Folder, problem: &str, certificate: &str) -> Option<Ran> {
    let mut command = folder.other("python3", "");
    command.arg(data("../../tools/check_certificate.py")).args([problem, certificate]);
    is_installed("python3").then(|| Ran::of(command.spawn().unwrap()))
}

#[test]
fn both_checkers_accept_each_strategy_s_certificates() {
    let folder = Folder::new();
    folder.write("mixed.dlx", PROBLEM);
    folder.write("none.dlx", "a b c\na b\nb c\na c\n");
    for (file, count) in [
        ("mixed.dlx", "12"),
        ("none.dlx", "0"),
        ("dlx/queens8.dlx", "92"),
        ("dlx/steiner9.dlx", "840"),
    ] {
        for strategy in ["", "--strategy cells", "--strategy memo", "--strategy orbits"] {
            let words = format!(
                "count exact-cover file={file} {strategy} --proof steps --out record --force --json"
            );
            let record = folder.run(&words).record();
            assert_eq!(
                (&record["count"], &record["evidence"]["count"]),
                (&count.into(), &"proof".into()),
                "{words}"
            );
            assert_eq!(record["evidence"]["none"] == "proof", count == "0");
            assert!(folder.output("verify record").contains("step by step"));
            assert!(
                referee(&folder, file, "steps").is_none_or(|ran| ran.out.trim() == count),
                "{words}"
            );
        }
    }
}

#[test]
fn both_checkers_refuse_every_kind_of_spoilt_certificate() {
    let folder = Folder::new();
    folder.write("mixed.dlx", PROBLEM);
    folder.output("count exact-cover file=mixed.dlx --proof own --out record");
    folder.write("steps", CERTIFICATE);
    folder.output("verify record --proof steps");
    assert!(referee(&folder, "mixed.dlx", "steps").is_none_or(|ran| ran.out == "12\n"));
    for (good, bad, message) in [
        ("certificate 1", "certificate 2", "no certificate of version 1"),
        ("count 12", "count 13", "its steps give 12"),
        ("r 1\n", "", "missing"),
        ("r 1\n", "r 1\n.\n", "goes on after"),
        ("i 0", "q 0", "no such step"),
        ("i 0", "i 2", "needs no option"),
        ("i 0", "i 99", "needs no option"),
        ("i 0", "x 0", "as many options as it needs"),
        ("i 1\n.", ".", "options or needs are left"),
        ("o 7", "o 6", "not live"),
        ("p 4", "p 0", "not live"),
        ("r 0 3", "r 0", "not"),
        ("r 0 3", "r 0 2", "not the live options"),
        ("r 0 3", "r 1 3", "has not been counted"),
        ("d\ni 1\n.", "d\nr 0", "has not been counted"),
        ("o 7\nd\n.\nr 1", "r 0 7", "not like this one"),
    ] {
        folder.write("steps", CERTIFICATE.replacen(good, bad, 1));
        folder.assert_fails("verify record --proof steps", 1, message);
        let ran = referee(&folder, "mixed.dlx", "steps");
        assert!(ran.is_none_or(|ran| ran.exit == 1 && ran.err.contains(message)), "{bad}");
    }
    folder.write("steps", CERTIFICATE);
    folder.write("record", folder.read("record").replace("\"count\":\"12\"", "\"count\":\"13\""));
    folder.assert_fails("verify record --proof steps", 1, "it derives the count 12, not 13");

    folder.write("range.dlx", "1:2|a\na\na\n");
    folder.output("count exact-cover file=range.dlx --proof own --out record --force");
    folder.write("steps", "alcuin certificate 1\ncount 3\ni 0\n");
    folder.assert_fails("verify record --proof steps", 1, "not wanted an exact number");
    assert!(
        referee(&folder, "range.dlx", "steps")
            .is_none_or(|ran| ran.err.contains("not wanted an exact number"))
    );
}

#[test]
fn what_has_no_certificate_is_refused() {
    let folder = Folder::new();
    folder.write("priced.dlx", "a\na |3\n");
    folder.assert_fails("count exact-cover file=priced.dlx --proof steps", 2, "costs");
    folder.assert_fails(
        "count exact-cover file=dlx/queens8.dlx --up-to isomorphism --proof steps",
        2,
        "plain count",
    );
}
