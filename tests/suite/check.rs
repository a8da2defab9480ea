//! The verb `check`, on users' own files.

use crate::program::Folder;

#[test]
fn each_broken_rule_is_named_and_the_rest_are_counted() {
    let folder = Folder::new();
    folder.write("grids", "2o$obo$b2o!\n3o$obo$bo!\nb2o$obo$2o!\n");
    let ran =
        folder.run("check no-three-in-line --from grids --up-to dihedral --out record --json");
    assert_eq!(ran.exit, 1);
    assert!(
        ran.err.contains("grids, line 2: solution 2: [0, 0], [1, 0] and [2, 0] are in line"),
        "{}",
        ran.err
    );
    let (record, saved) = (ran.record(), folder.read("record"));
    assert_eq!([&record["count"], &record["facts"]["labelled"]], ["1", "2"]);
    assert_eq!(record["facts"]["classes"][0]["automorphisms"], "4");
    assert_eq!(record["params"]["size"], 3);
    folder.output("verify record --deep");
    folder.write("record", saved.replace("\"count\":\"1\"", "\"count\":\"2\""));
    folder.assert_fails("verify record", 1, "another answer");
    folder.assert_fails("check no-three-in-line size=4 --from grids", 1, "6 points, not 8");
    assert_eq!(folder.pipe("# nothing\n", "check no-three-in-line --from -").exit, 2);
    folder.assert_fails("check squares --from grids", 2, "has no check");
}

#[test]
fn balls_two_lists_have_ten_rows_each() {
    let lists = "(2, 0), (2, 2), (2, 4), (4, 0), (4, 2), (4, 4), (0, 0), (3, 2), (6, 4)\n\
                 (0, 0), (0, 2), (0, 4), (2, 1), (2, 2), (2, 3), (4, 0), (4, 2), (4, 4)";
    let record = Folder::new().pipe(lists, "check orchard --from - --json").record();
    assert_eq!([0, 1].map(|list| &record["facts"]["passed"][list]["value"]), ["10", "10"]);
}

#[test]
fn solutions_of_mixed_sizes_are_each_judged_at_their_own() {
    let folder = Folder::new();
    folder.write("grids", "2o$obo$b2o!\n2o$2o!\nb2o$obo$2o!\n");
    let words = "check no-three-in-line --from grids --up-to dihedral";
    let record = folder.essence(&format!("{words} --out record --svg grids.svg"));
    assert_eq!([&record["count"], &record["facts"]["labelled"]], ["2", "3"]);
    folder.output("verify record");
    folder.assert_fails(&format!("{words} size=3"), 1, "line 2: solution 2");
}
