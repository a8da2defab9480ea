//! Criterion benchmarks of each engine on one thread, for tuning. Run them with
//! `cargo bench -p alcuin-benches`; a word after `--` picks some by name.

use std::hint::black_box;

use alcuin::bits::Vectors;
use alcuin::model::{Constraint, Model, Relation, model};
use alcuin::{Catalog, Result, Run};
use alcuin_benches::{COVERS, bare_queens, cover_file, driven_queens, fully_driven_queens};
use criterion::Criterion;

/// An engine and an instance, the question, its equivalence if any, and the strategies that are timed on it.
/// Files are named from this package's folder.
const QUESTIONS: &[(&str, &str, &str, &[&str])] = &[
    ("memo/dominoes", "count polyforms pieces=dominoes copies=any board=12x12", "", &["memo"]),
    (
        "symmetry/steiner15",
        "count exact-cover file=../tests/data/dlx/steiner15.dlx",
        "",
        &["orbits"],
    ),
    (
        "symmetry/sudoku6",
        "count exact-cover file=../tests/data/dlx/sudoku6.dlx",
        "isomorphism",
        &["orbits"],
    ),
    (
        "symmetry/membership",
        "solve permutations puzzle=top-spin start=2,1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21",
        "",
        &["bidirectional"],
    ),
    ("sat/refute", "solve pavement order=10", "", &["sat"]),
    ("sat/count", "count no-three-in-line size=7", "", &["sat", "components"]),
    ("graph/explore", "explore permutations puzzle=pancake size=9", "", &["bfs", "compact"]),
    ("graph/inglenook", "explore inglenook wagons=6", "", &["bfs", "compact", "petgraph"]),
    (
        "graph/tiles",
        "solve sliding tiles=8,6,7/2,5,4/3,0,1",
        "",
        &["bidirectional", "a-star", "ida-star"],
    ),
    ("squares/970", "solve squares target=970", "", &["arrangements"]),
    ("hadamard/20", "count pavement order=20", "equivalence", &["classify"]),
];

struct Bench {
    criterion: Criterion,
    catalog: Catalog,
}

impl Bench {
    /// Times a question, given in the command line's words. Reading its files is left out.
    fn time(&mut self, name: &str, words: &[&str], run: &Run) -> Result<()> {
        let instance = self.catalog.find(words[1])?.instance(&words[2..])?;
        let question = words[0].parse()?;
        self.criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                let record = instance.answer(question, run).unwrap();
                assert_eq!(record.answer().reason(), None, "{name}");
                record
            });
        });
        Ok(())
    }

    fn time_each_level(&mut self, name: &str, words: &[&str], run: &Run) -> Result<()> {
        Vectors::all().map(Vectors::simd).try_for_each(|simd| {
            self.time(&format!("{name}-{simd}"), words, &run.clone().simd(simd))
        })
    }
}

/// It is built here, so that the benchmarks need no MiniZinc.
fn queens(size: i64) -> Model {
    let mut queens = Model::new();
    let columns: Vec<_> = (0..size).map(|_| queens.variable(1..=size)).collect();
    for slope in [-1, 0, 1] {
        let lines: Vec<_> = (0..size).map(|_| queens.variable(-size..=2 * size)).collect();
        for (row, (&line, &column)) in (0..).zip(lines.iter().zip(&columns)) {
            let terms = vec![(1, line), (-1, column)];
            queens.add(Constraint::Linear(terms, Relation::Equal, slope * row, None));
        }
        queens.add(Constraint::AllDifferent(lines));
    }
    queens.output("q", columns);
    queens
}

fn main() -> Result<()> {
    let criterion = Criterion::default().sample_size(10).configure_from_args();
    let (mut bench, run) = (Bench { criterion, catalog: alcuin::catalog() }, Run::new().threads(1));
    let by = |strategy: &str| run.clone().strategy(strategy);

    for name in COVERS {
        let words = ["count", "exact-cover", &format!("file={}", cover_file(name).display())];
        bench.time_each_level(&format!("cover/{name}/bitset"), &words, &by("bitset"))?;
        bench.time(&format!("cover/{name}/cells"), &words, &by("cells"))?;
    }
    let spectrum = ["count", "square-spectrum", "across=8", "down=8", "span=18"];
    bench.time_each_level("bits/spectrum", &spectrum, &run)?;
    for &(name, words, up_to, strategies) in QUESTIONS {
        let words: Vec<_> = words.split(' ').collect();
        for strategy in strategies {
            let run = if up_to.is_empty() { by(strategy) } else { by(strategy).up_to(up_to) };
            bench.time(&format!("{name}/{strategy}"), &words, &run)?;
        }
    }
    let queens = queens(11);
    for strategy in ["domains", "cover"] {
        bench.criterion.bench_function(&format!("model/queens11/{strategy}"), |bencher| {
            bencher.iter(|| model().count(&queens, &by(strategy)).unwrap());
        });
    }
    let searches = [
        ("bare", bare_queens as fn(u32) -> u64),
        ("driven", driven_queens),
        ("fully-driven", fully_driven_queens),
    ];
    for (name, count) in searches {
        bench.criterion.bench_function(&format!("driver/queens/{name}"), |bencher| {
            bencher.iter(|| count(black_box(13)));
        });
    }
    bench.criterion.final_summary();
    Ok(())
}
