//! Every reader, on files as people save them, and on files that we write.

use alcuin::{Catalog, Instance, Question, Result, Run};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::program::{Folder, data, essence};

/// The sample files stand for those that users have saved, so they must always read as they do now.
/// Each is the `file=` of its command, or what a `check` checks, unless a last word `NAME=` takes it.
pub(crate) const SAMPLES: &[(&str, &str, &str)] = &[
    ("count exact-cover", "matrix.csv", "/count 4"),
    ("count exact-cover", "shifts.dlx", "/value 7"),
    ("count exact-cover file=puzzle.dlx invariant-under=", "puzzle.symmetries", "/count 1"),
    ("check exact-cover file=puzzle.dlx", "covers.txt", "/count 3"),
    ("count cnf", "shown.cnf", "/count 8"),
    ("check cnf file=formula.cnf", "models.txt", "/count 2"),
    ("count polyforms", "shapes.toml", "/count 35"),
    ("solve polyforms", "../toml/honeycomb.toml", "/status solved"),
    ("check polyforms pieces=dominoes copies=2 board=2x2", "packings.jsonl", "/count 1"),
    ("count exact-cover", "puzzle.dlx", "/count 3"),
    ("count cnf", "formula.cnf", "/count 26"),
    ("count ferry", "party.toml", "/count 3072"),
    ("solve shunting", "yard.toml", "/value 13"),
    ("explore permutations", "moves.toml", "/count 7920"),
    ("count sliding metric=moves", "tray.toml", "/count 7"),
    ("count growth radius=3", "net.toml", "/count 19"),
    ("count tangram", "outline.txt", "/count 12"),
    ("solve formula", "terms.txt", "/facts/degree 3"),
    ("check pavement", "matrices.txt", "/count 2"),
    ("check orchard", "trees.txt", "/value 10"),
    ("check no-three-in-line", "grids.rle", "/count 1"),
];

pub(crate) struct Reader {
    catalog: Catalog,
    folder: Folder,
}

impl Reader {
    pub(crate) fn new() -> Self {
        Self { catalog: alcuin::catalog(), folder: Folder::new() }
    }

    pub(crate) fn read(&self, words: &str, bytes: impl AsRef<[u8]>) -> Result<Instance> {
        let path = self.folder.path("input");
        self.folder.write("input", bytes);
        let placed = |word: &str| match word.split_once('=') {
            Some((_, "")) => format!("{word}{}", path.display()),
            Some(("file", name)) => format!("file={}", data("samples").join(name).display()),
            _ => word.to_owned(),
        };
        let mut all: Vec<_> = words.split(' ').map(placed).collect();
        let entry = self.catalog.find(&all[1])?;
        if all[0] == "check" {
            return entry.to_check(&all[2..], &path);
        } else if !words.ends_with('=') {
            all.push(placed("file="));
        }
        entry.instance(&all[2..])
    }

    /// The record, less the file's own text.
    fn answer(&self, words: &str, bytes: impl AsRef<[u8]>) -> Value {
        let question: Question = words.split(' ').next().unwrap().parse().unwrap();
        let record =
            self.read(words, bytes).and_then(|instance| instance.answer(question, &Run::new()));
        let mut record =
            essence(&record.unwrap_or_else(|error| panic!("{words}: {error}")).to_string());
        record["params"].take();
        record
    }
}

pub(crate) fn sample(name: &str) -> String {
    std::fs::read_to_string(data("samples").join(name)).unwrap()
}

/// One of the ways in which editors and other systems save a text.
fn saved(text: &str, way: usize) -> Vec<u8> {
    match way % 7 {
        0 => text.into(),
        1 => format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        2 => text.trim_end().into(),
        3 => text.replace('\n', " \t\n").into(),
        4 => format!("{text}\n\n").into(),
        5 => text.replace('\n', "\r").into(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

#[test]
fn the_samples_read_alike_however_they_are_saved() {
    let reader = Reader::new();
    for &(words, name, expected) in SAMPLES {
        let (clean, (pointer, value)) =
            (reader.answer(words, sample(name)), expected.split_once(' ').unwrap());
        assert_eq!(clean.pointer(pointer), Some(&json!(value)), "{name}");
        for way in 1..7 {
            assert_eq!(
                reader.answer(words, saved(&sample(name), way)),
                clean,
                "{name}, in way {way}"
            );
        }
    }
}

#[test]
fn an_exported_model_reads_back_as_itself() {
    let (reader, mut random) = (Reader::new(), Rng::with_seed(11));
    for round in 0..42 {
        let mut matrix = "p é <r> | x y\n".to_owned();
        let mut formula = "p cnf 9 6\n".to_owned();
        for _ in 0..6 {
            matrix += "p";
            for item in [" é", " <r>", " x:1", " y"] {
                if random.bool() {
                    matrix += item;
                }
            }
            matrix += "\n";
            formula +=
                &format!("{} {}\n{} 0 ", random.i8(1..4), -random.i8(4..7), random.i8(7..10));
        }
        for (words, text, format) in
            [("count exact-cover", matrix, "dlx"), ("count cnf", formula, "cnf")]
        {
            let exported = reader.read(words, &text).unwrap().export(format).unwrap();
            assert_eq!(
                reader.read(words, saved(&exported, round)).unwrap().export(format).unwrap(),
                exported
            );
            assert_eq!(reader.answer(words, exported), reader.answer(words, text));
        }
    }
}

#[test]
fn written_points_terms_outlines_and_nets_read_back() {
    let (reader, mut random) = (Reader::new(), Rng::with_seed(12));
    for round in 0..40 {
        let [a, b, c] = [(); 3].map(|()| random.i64(1..50));
        let mut points: Vec<_> =
            (0..9).map(|at| [a * (at % 3) + b * (at / 3), c * (at / 3) - 70]).collect();
        random.shuffle(&mut points);
        let points: String = points
            .iter()
            .map(|[x, y]| format!("{x}{}{y}\n", [" ", ",", "\t", ", "][round % 4]))
            .collect();
        assert_eq!(reader.answer("check orchard", saved(&points, round))["value"], "8");

        let terms: String = (c..c + 9).map(|n| format!("{n} {}\n", a * n * n - b)).collect();
        let coefficients = json!([(-b).to_string(), "0", a.to_string()]);
        assert_eq!(
            reader.answer("solve formula", saved(&terms, round))["facts"]["coefficients"],
            coefficients
        );

        let mut corners = [[0, 0], [4, 0], [4, 4]].map(|[x, y]| format!("{},{}", x + a, y - b));
        random.shuffle(&mut corners);
        assert_eq!(
            reader.answer("count tangram", saved(&corners.join([" ", "\n"][round % 2]), round))["count"],
            "12"
        );

        let net =
            format!("edges = [\n['v{a}', 'v{a}', [{b}, 0]],\n['v{a}', 'v{a}', [{a}, {c}]],\n]\n");
        assert_eq!(
            reader.answer("count growth radius=2", saved(&net, round))["facts"]["shells"],
            json!(["1", "4", "8"])
        );
    }
}

#[test]
fn solutions_of_mixed_sizes_are_each_judged_at_their_own() {
    let reader = Reader::new();
    for (words, text, count) in [
        ("check pavement", "n=2\n++\n+-\nn=4\n-+++\n+-++\n++-+\n+++-", "2"),
        ("check no-three-in-line", "2o$2o! small\n2o$obo$b2o! larger", "2"),
        ("check no-three-in-line", "*0101\nx010212\n.010112", "2"),
        ("check orchard", "n=3\nP=(0,0), Q=(1,2), R=(2,4)\nn=2\n0 0\n1 1", "2"),
    ] {
        assert_eq!(reader.answer(words, text)["count"], count, "{text}");
    }
}

#[test]
fn each_reader_names_the_title_that_it_passes_over() {
    let reader = Reader::new();
    for &(words, name, _) in SAMPLES.iter().skip_while(|sample| sample.1 != "outline.txt") {
        let titled = format!("From the second notebook\n{}", sample(name));
        let instance = reader.read(words, titled).unwrap();
        assert!(instance.warnings()[0].contains("line 1: taken for a title"), "{name}");
    }
}

#[test]
fn a_spreadsheet_s_faulty_cell_is_no_comment() {
    let reader = Reader::new();
    for (words, text) in [
        ("count exact-cover", "1,0,1\n#DIV/0!,1,0\n0,1,0\n"),
        ("count exact-cover", "1,0,1\n0,1,#REF!\n0,1,0\n"),
        ("solve formula", "1\n#N/A\n9\n16\n25\n36\n"),
        ("check no-three-in-line", "0,0\n#VALUE!,1\n1,0\n1,1\n"),
        ("check orchard", "0,0\n#VALUE!,1\n1,0\n1,1\n"),
        ("count tangram", "0,0\n#NUM!,0\n4,0\n4,4\n"),
    ] {
        let read = reader.read(words, text);
        assert!(
            read.as_ref().is_err_and(|error| error.to_string().contains("line 2")),
            "{words}: {read:?}"
        );
    }
}
