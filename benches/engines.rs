//! Criterion benchmarks of each engine on one thread, for tuning. Run them with
//! `cargo bench -p alcuin-benches`; a word after `--` picks some by name.

use std::hint::black_box;

use alcuin::bits::Vectors;
use alcuin::cover::{ExactCover, exact_cover};
use alcuin::squares::{SquareSpectrum, Squares, square_spectrum, squares};
use alcuin::{Run, Source};
use alcuin_benches::{COVERS, bare_queens, cover_file, driven_queens, fully_driven_queens};
use criterion::Criterion;

fn main() -> alcuin::Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let run = Run::new().threads(1);
    let levels: Vec<_> = Vectors::all().map(Vectors::simd).collect();

    for name in COVERS {
        let matrix = ExactCover::read(&Source::open(cover_file(name))?)?;
        let bitsets = levels.iter().map(|&simd| (format!("bitset-{simd}"), run.clone().simd(simd)));
        for (how, run) in bitsets.chain([("cells".to_owned(), run.clone().strategy("cells"))]) {
            criterion.bench_function(&format!("cover/{name}/{how}"), |bencher| {
                bencher.iter(|| exact_cover().count(&matrix, &run).unwrap());
            });
        }
    }
    for &simd in &levels {
        let (spectrum, run) = (SquareSpectrum::new(8, 8, 18), run.clone().simd(simd));
        criterion.bench_function(&format!("spectrum/{simd}"), |bencher| {
            bencher.iter(|| square_spectrum().count(&spectrum, &run).unwrap());
        });
    }
    criterion.bench_function("squares/970", |bencher| {
        bencher.iter(|| squares().solve(&Squares::new(970), &run).unwrap());
    });
    let searches = [
        ("bare", bare_queens as fn(u32) -> u64),
        ("driven", driven_queens),
        ("fully-driven", fully_driven_queens),
    ];
    for (name, count) in searches {
        criterion.bench_function(&format!("queens/{name}"), |bencher| {
            bencher.iter(|| count(black_box(13)));
        });
    }
    criterion.final_summary();
    Ok(())
}
