//! Ranges, in each format.

use crate::program::Folder;

#[test]
fn one_range_gives_a_row_for_each_value() {
    let folder = Folder::new();
    let sweep = |format| folder.output(&format!("count queens size=3..5 {format}"));
    assert_eq!(sweep("--format table"), "size  count\n   3      0\n   4      2\n   5     10\n");
    assert_eq!(sweep("--format bfile"), "3 0\n4 2\n5 10\n");
    let csv = "size,status,value,count,lower,upper,reason\n3,impossible,,0,,,\n4,solved,,2,,,\n5,solved,,10,,,\n";
    assert_eq!(sweep("--format csv"), csv);
    assert_eq!(sweep("--json").lines().filter(|line| line.starts_with("{\"format\"")).count(), 3);
}

#[test]
fn two_ranges_give_a_table() {
    let table = Folder::new().output("count square-grid rows=2..3 columns=3..4");
    assert_eq!(table, "rows \\ columns   3   4\n             2   8  11\n             3  14  20\n");
}

#[test]
fn a_table_can_be_markdown_or_latex() {
    let folder = Folder::new();
    assert_eq!(
        folder.output("count square-grid rows=2..3 columns=3..4 --format markdown"),
        "| rows \\\\ columns | 3 | 4 |\n|--:|--:|--:|\n| 2 | 8 | 11 |\n| 3 | 14 | 20 |\n"
    );
    assert_eq!(
        folder.output("count queens size=4..5 --format latex"),
        "\\begin{tabular}{rr}\nsize & count \\\\\n\\hline\n4 & 2 \\\\\n5 & 10 \\\\\n\\end{tabular}\n"
    );
    let stopped = folder.run("count queens size=30..31 --time-limit 0 --format latex");
    assert!(stopped.out.contains("30 & $\\geq$0 (incomplete: time-limit)"), "{}", stopped.out);
}

#[test]
fn an_unfinished_term_is_marked_in_a_table_and_ends_a_bfile() {
    let folder = Folder::new();
    let table = folder.run("solve squares target=104..105 reach=0");
    assert!(table.exit == 3 && table.out.contains("15..16 (incomplete: method)"), "{}", table.out);
    let bfile = folder.run("solve squares target=11..14 reach=0 --format bfile");
    assert_eq!((bfile.exit, bfile.out.as_str()), (3, "11 8\n"));
    assert!(bfile.err.contains("ends before target=12"));
}

#[test]
fn the_time_limit_is_for_the_whole_sweep() {
    let ran = Folder::new().run("count queens size=24..32 --time-limit 50ms --json");
    assert_eq!((ran.exit, ran.out.lines().count()), (3, 1));
    assert!(ran.err.contains("ends before size=25"));
}

#[test]
fn a_b_file_pipes_into_formula() {
    let folder = Folder::new();
    let terms = folder.output("count cross-shape dimension=2 size=3..12 --format bfile");
    assert!(
        folder
            .pipe(&terms, "solve formula file=-")
            .out
            .contains("a(n) = 2 n^2 - 2 n + 1  for n ≥ 3")
    );
}

#[test]
fn bad_ranges_are_refused_before_any_search() {
    let folder = Folder::new();
    for (words, message) in [
        ("count queens size=24..33", "from 1 to 32, not 33"),
        ("count queens size=5..4", "runs upwards"),
        ("count queens size=1..", "two whole numbers"),
        ("count square-grid rows=1..9999 columns=1..9999", "at most 1000000"),
        ("count square-spectrum across=1..2 down=1..2 span=1..2", "one range or two"),
        ("count square-grid rows=1..2 columns=1..2 --format bfile", "exactly one range"),
        ("solve queens size=4..5 --format bfile", "try count"),
        ("enumerate queens size=4..5", "make sweeps"),
    ] {
        folder.assert_fails(words, 2, message);
    }
}

#[test]
fn a_lost_line_is_made_again_if_it_was_the_last_and_is_otherwise_refused() {
    let folder = Folder::new();
    folder.output("count queens size=4..7 --out whole");
    let whole = folder.read("whole");
    let lines: Vec<_> = whole.lines().collect();
    assert!(folder.output("resume whole").contains("has ended"));
    folder.write("short", lines[..3].join("\n"));
    folder.assert_fails("verify short", 0, "lacks record 4");
    assert_eq!(folder.output("resume short --format bfile"), "4 2\n5 10\n6 4\n7 40\n");
    folder.write("gap", [lines[0], lines[2], lines[3]].join("\n"));
    folder.assert_fails("resume gap", 2, "record 2: it is not the sweep's record of size=5");
}

#[test]
fn a_sweep_without_checkpoints_saves_as_it_goes() {
    let folder = Folder::new();
    let words =
        "explore inglenook sidings=6-5-5 wagons=1..16 --strategy bfs --threads 1 --out record";
    let mut sweep = folder.command(words).spawn().unwrap();
    let saved = || std::fs::read_to_string(folder.path("record")).unwrap_or_default();
    while !saved().contains("solved") && sweep.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(sweep.try_wait().unwrap().is_none());
    sweep.kill().and_then(|()| sweep.wait()).unwrap();
}

#[test]
fn a_cell_may_be_of_any_width() {
    let table = Folder::new().output("count missionaries pairs=9999..10000 seats=4");
    assert!(table.lines().all(|line| line.len() > 65_535));
}
