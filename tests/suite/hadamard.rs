//! Hadamard matrices: users' files, the classification, and nauty as an oracle.

use std::collections::HashMap;
use std::process::Command;

use serde_json::Value;

use crate::program::Folder;

fn sorted_into_classes(folder: &Folder, file: &str) -> Value {
    let ran = folder.run(&format!("check pavement --from {file} --up-to equivalence --json"));
    assert_eq!(ran.exit, 0, "{}", ran.err);
    ran.record()["facts"].take()
}

fn column(table: &Value, name: &str) -> Vec<String> {
    table.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

/// Classifies an order, and demands just the classes of the reference file.
fn assert_classifies_as_the_reference(order: usize) {
    let folder = Folder::new();
    let listed = folder
        .output(&format!("enumerate pavement order={order} notation=hex --up-to equivalence"));
    let listed: Vec<_> = listed.lines().filter(|line| line.split(' ').count() == order).collect();
    let reference = folder.read(&format!("hadamard/had{order}.hex"));
    folder.write("both", reference + &listed.join("\n"));
    let members = column(&sorted_into_classes(&folder, "both")["classes"], "members");
    assert_eq!(members, vec!["2"; listed.len()]);
}

#[test]
fn the_groups_are_those_of_the_reference_files() {
    let folder = Folder::new();
    for order in [16, 20, 28] {
        let facts = sorted_into_classes(&folder, &format!("hadamard/had{order}.hex"));
        let expected = folder.read(&format!("hadamard/had{order}.aut"));
        assert_eq!(column(&facts["classes"], "automorphisms"), Vec::from_iter(expected.lines()));
    }
}

#[test]
fn the_classes_are_those_of_the_reference_files() {
    [16, 20].into_iter().for_each(assert_classifies_as_the_reference);
}

#[test]
fn a_listing_reads_back_with_the_groups_that_it_states() {
    let folder = Folder::new();
    folder.output("enumerate pavement order=16 --up-to equivalence --to listed --out record");
    let stated = folder.read("listed").lines().map(|line| line.parse::<Value>().unwrap()).collect();
    folder.write("text", folder.output("enumerate pavement order=16 --up-to equivalence"));
    for file in ["listed", "record", "text"] {
        let found = &sorted_into_classes(&folder, file)["classes"];
        assert_eq!(column(found, "automorphisms"), column(&stated, "automorphisms"));
    }
    assert!(folder.output("verify record --deep").contains("orderly gives the same answer"));
}

#[test]
fn a_record_with_a_forged_group_or_a_class_shown_twice_does_not_verify() {
    let folder = Folder::new();
    folder.output("enumerate pavement order=16 --up-to equivalence --out record");
    let record: Value = folder.read("record").parse().unwrap();
    let mut forged = record.clone();
    forged["solutions"][1]["automorphisms"] = "2".into();
    folder.write("forged", forged.to_string());
    folder.assert_fails("verify forged", 1, "automorphisms, not 2");
    forged["solutions"][1] = record["solutions"][0].clone();
    forged["solutions"][1]["rows"].as_array_mut().unwrap().reverse();
    folder.write("forged", forged.to_string());
    folder.assert_fails("verify forged", 1, "solutions 1 and 2 are of one class");
}

#[test]
fn each_matrix_is_called_isochromatic_or_not_or_wrong() {
    let folder = Folder::new();
    let written = |words| folder.output(&format!("export pavement order=36 {words}"));
    let wrong = written("--as csv").replacen("1,", "-1,", 1);
    folder
        .write("file", [written("--as csv"), wrong, written("balanced=true --as signs")].concat());
    let ran = folder.run("check pavement --from file --json");
    assert!(
        ran.exit == 1 && ran.err.contains("line 37: solution 2: row 1 and row 2"),
        "{}",
        ran.err
    );
    assert_eq!(column(&ran.record()["facts"]["passed"], "isochromatic"), ["false", "true"]);
}

/// The order of a matrix's group, and a hash of its canonical graph.
fn by_nauty(folder: &Folder, rows: &[Vec<bool>]) -> (f64, String) {
    let signed = 2 * rows.len();
    let neighbours = |row: usize| {
        let is_joined = |&at: &usize| rows[row / 2][at / 2] == (row % 2 == at % 2);
        (0..signed).filter(is_joined).map(|at| format!("{} ", signed + at)).collect::<String>()
    };
    let graph = (0..signed).map(neighbours).collect::<Vec<_>>().join(";\n");
    folder.write(
        "graph",
        format!("At n={} g {graph}. f=[0:{}] c -a -m x z\n", 2 * signed, signed - 1),
    );
    let input = std::fs::File::open(folder.path("graph")).unwrap();
    let ran = Command::new("dreadnaut").stdin(input).output();
    let out = String::from_utf8(ran.expect("`cargo xtask slow` installs nauty").stdout).unwrap();
    let size = out.split("grpsize=").nth(1).and_then(|rest| rest.split(';').next()).expect(&out);
    (size.parse().unwrap(), out.lines().last().unwrap().to_owned())
}

#[test]
#[ignore = "slow"]
fn nauty_finds_the_same_classes_and_groups() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(4));
    let classes = |order| {
        let listed =
            folder.output(&format!("enumerate pavement order={order} --up-to equivalence --json"));
        let boards = listed
            .lines()
            .filter_map(|line| serde_json::from_str::<alcuin::pavement::Board>(line).ok());
        let tiles = |row: &String| row.bytes().map(|tile| tile == b'+').collect::<Vec<_>>();
        boards.map(|board| board.rows.iter().map(tiles).collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    // Two matrices make one of twice the order, whose class depends on how their rows are paired.
    let mut doubles = |halves: Vec<Vec<Vec<bool>>>| {
        let mut double = |swaps| {
            let [a, mut b] = [(); 2].map(|()| random.choice(&halves).unwrap().clone());
            (0..swaps).for_each(|row| b.swap(row, random.usize(..a.len())));
            let row = |(a, b): (&Vec<bool>, &Vec<bool>), negated: bool| {
                a.iter().copied().chain(b.iter().map(|&tile| tile != negated)).collect()
            };
            a.iter().zip(&b).flat_map(|pair| [row(pair, false), row(pair, true)]).collect()
        };
        (0..60).map(|turn| double(turn % 6)).collect::<Vec<Vec<Vec<bool>>>>()
    };
    for mut matrices in
        [classes(24), doubles(classes(12)), doubles(classes(16)), doubles(classes(20))]
    {
        let transpose = |rows: &Vec<Vec<bool>>| {
            (0..rows.len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect()
        };
        matrices.extend(matrices.iter().map(transpose).collect::<Vec<_>>());
        let line = |row: &Vec<bool>| {
            row.iter().map(|&tile| if tile { '1' } else { '0' }).chain(['\n']).collect::<String>()
        };
        folder.write("matrices", matrices.iter().flatten().map(line).collect::<String>());
        let facts = sorted_into_classes(&folder, "matrices");
        let (groups, mut numbers) = (column(&facts["classes"], "automorphisms"), HashMap::new());
        for (matrix, class) in matrices.iter().zip(column(&facts["passed"], "class")) {
            let ((size, form), next) = (by_nauty(&folder, matrix), numbers.len() + 1);
            let number = *numbers.entry(form).or_insert(next);
            assert_eq!(class, number.to_string());
            assert!((groups[number - 1].parse::<f64>().unwrap() / size - 1.0).abs() < 1e-9);
        }
        assert!(numbers.len() > 1 && numbers.len() < matrices.len());
    }
}
