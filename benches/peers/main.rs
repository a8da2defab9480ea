//! Measures the speed targets: Alcuin beside its peers, in one run. `cargo xtask peers` builds the
//! release binary and then runs this.

mod counting;
mod covers;
mod graph;
mod hadamard;
mod models;
mod moves;
mod race;
mod rivals;
mod rounds;
mod sat;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use alcuin_benches::{COVERS, bare_queens, cover_file, driven_queens, fully_driven_queens};
use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use serde_json::Value;

use crate::race::{Clock, Runner, printed, race};

#[derive(Parser)]
#[command(bin_name = "cargo xtask peers")]
struct Args {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// A binary of Knuth's ssxcc; without it, that peer is left out
    #[arg(long, value_name = "PATH")]
    ssxcc: Option<PathBuf>,
    /// A folder with binaries of the programs by Knuth that suites/covers.tsv names
    #[arg(long, value_name = "FOLDER")]
    knuth: Option<PathBuf>,
    /// A program that prints the numbers of k-uniform tilings, a line `k count` each, given the last k
    #[arg(long, value_name = "PATH")]
    uniform: Option<PathBuf>,
    /// A Python 3.9 or later; without the package pyganak, Ganak is left out
    #[arg(long, value_name = "PATH", default_value = "python3")]
    python: PathBuf,
    /// How often each is run; the least time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Cover,
    Covers,
    Designs,
    Models,
    Polyforms,
    Spectrum,
    Driver,
    Threads,
    Rounds,
    Macmahon,
    Encoding,
    Solvers,
    Counting,
    Graph,
    Moves,
    NoThree,
    Tessellation,
    HadamardSorting,
    HadamardClasses,
    Williamson,
}

fn main() -> Result<()> {
    let args = Args::parse();
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Cover => cover(&args),
            Part::Covers => covers::suite(&args),
            Part::Designs => covers::designs(&args),
            Part::Polyforms => covers::polyforms(&args),
            Part::Models => models::suite(&args),
            Part::Spectrum => spectrum(&args),
            Part::Driver => driver(&args),
            Part::Threads => threads(&args),
            Part::Rounds => rounds::golomb(),
            Part::Macmahon => macmahon(&args),
            Part::Graph => graph::inglenook(&args),
            Part::Moves => moves::pancakes(&args).and_then(|()| moves::fifteen(&args)),
            Part::NoThree => no_three(&args),
            Part::Tessellation => tessellation(&args),
            Part::HadamardSorting => hadamard::sorting(&args),
            Part::HadamardClasses => hadamard::classification(&args),
            Part::Williamson => hadamard::williamson(&args),
            Part::Encoding => sat::building(),
            Part::Counting => counting::formulas(&args),
            Part::Solvers => sat::compare(),
        }?;
        println!();
    }
    Ok(())
}

/// A field of the record that the `alcuin` beside this program prints. It runs in `cover_file`'s
/// folder, so that the words can name those files.
fn alcuin(words: &str, field: &str) -> Result<String> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("alcuin"));
    command.args(words.split(' ')).arg("--json").current_dir(cover_file("").with_file_name(""));
    let record: Value = serde_json::from_str(printed(&mut command)?.lines().next().unwrap_or(""))?;
    let value = record.pointer(field).with_context(|| format!("the record has no {field}"))?;
    Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

fn cover(args: &Args) -> Result<()> {
    println!(
        "Exact cover, processor seconds. Targets against ssxcc: bitset 6x faster in geometric"
    );
    println!("mean and 3x on each; cells at most 1.25 of its time.");
    let mut speed_ups = Vec::new();
    for name in COVERS {
        let file = &cover_file(name);
        let ours = |strategy| -> Runner {
            let words =
                format!("count exact-cover file={name}.dlx --threads 1 --strategy {strategy}");
            Box::new(move || alcuin(&words, "/count"))
        };
        let mut runners = vec![ours("bitset"), ours("cells"), Box::new(|| rivals::dlx_crate(file))];
        runners
            .extend(args.ssxcc.iter().map(|path| Box::new(|| rivals::ssxcc(path, file)) as Runner));
        let times = race(args.rounds, Clock::Processor, &runners)?;
        let (bitset, cells, dlx) = (times[0], times[1], times[2]);
        print!(
            "  {name:16} bitset {bitset:.3}  cells {cells:.3}  dlx crate {dlx:.3} ({:.1}x)",
            dlx / bitset
        );
        if let Some(ssxcc) = times.get(3) {
            print!("  ssxcc {ssxcc:.3} ({:.1}x; cells {:.2})", ssxcc / bitset, cells / ssxcc);
            speed_ups.push(ssxcc / bitset);
        }
        println!();
    }
    match speed_ups.len() {
        0 => println!("  ssxcc was not measured: give --ssxcc PATH"),
        files => {
            let mean = speed_ups.iter().product::<f64>().powf(1.0 / files as f64);
            println!("  geometric mean against ssxcc: {mean:.1}x");
        }
    }
    Ok(())
}

fn macmahon(args: &Args) -> Result<()> {
    let file = &cover_file("macmahon4x6_sym");
    let mut runners: Vec<Runner> =
        vec![Box::new(|| alcuin("count macmahon-squares --up-to all --threads 1", "/count"))];
    runners.extend(args.ssxcc.iter().map(|path| Box::new(|| rivals::ssxcc(path, file)) as Runner));
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("MacMahon's squares up to symmetry, processor seconds. Target: 8x faster than ssxcc.");
    let ssxcc = times.get(1).map(|ssxcc| format!("  ssxcc {ssxcc:.3} ({:.1}x)", ssxcc / times[0]));
    println!("  alcuin {:.3}{}", times[0], ssxcc.unwrap_or_default());
    Ok(())
}

fn baseline(name: &str) -> Result<(tempfile::TempDir, PathBuf)> {
    compiled("cc", &format!("{name}.c"), &[])
}

/// Builds a program of `baselines`, in a folder that lasts as long as the first result does.
fn compiled(compiler: &str, file: &str, flags: &[&str]) -> Result<(tempfile::TempDir, PathBuf)> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("baseline");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("baselines").join(file);
    let mut command = Command::new(compiler);
    printed(command.args(["-O3", "-march=native", "-o"]).arg(&program).arg(source).args(flags))?;
    Ok((folder, program))
}

fn no_three(args: &Args) -> Result<()> {
    let (_folder, program) = baseline("no3")?;
    println!("No three in line, processor seconds. Target: 30x faster at size 11, and growing.");
    for size in ["10", "11", "12"] {
        let runners: [Runner; 2] = [
            Box::new(|| {
                alcuin(&format!("count no-three-in-line size={size} --threads 1"), "/count")
            }),
            Box::new(|| Ok(printed(Command::new(&program).arg(size))?.trim().to_owned())),
        ];
        let times = race(args.rounds, Clock::Processor, &runners)?;
        println!(
            "  size {size}  alcuin {:.3}  no3.c {:.3} ({:.1}x)",
            times[0],
            times[1],
            times[1] / times[0]
        );
    }
    Ok(())
}

fn tessellation(args: &Args) -> Result<()> {
    let mut runners: Vec<Runner> =
        vec![Box::new(|| alcuin("count tessellation uniformity=10 --threads 1", "/count"))];
    runners.extend(args.uniform.iter().map(|path| {
        Box::new(move || {
            let text = printed(Command::new(path).arg("10"))?;
            let count = text.lines().last().and_then(|line| line.split_whitespace().nth(1));
            Ok(count.context("the peer printed no count")?.to_owned())
        }) as Runner
    }));
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!(
        "10-uniform tilings, processor seconds. Target: 2x faster than the peer of --uniform."
    );
    let peer = times.get(1).map(|peer| format!("  peer {peer:.3} ({:.1}x)", peer / times[0]));
    println!("  alcuin {:.3}{}", times[0], peer.unwrap_or_default());
    Ok(())
}

fn spectrum(args: &Args) -> Result<()> {
    let (_folder, program) = baseline("spectrum")?;
    let baseline = || {
        let text = printed(Command::new(&program).args(["8", "8", "18"]))?;
        let bins = text
            .lines()
            .map(|line| line.split(' '))
            .filter_map(|mut words| words.next().zip(words.next()));
        Ok(bins.collect::<Value>().to_string())
    };
    let words = "count square-spectrum across=8 down=8 span=18 --threads 1";
    let runners: [Runner; 2] = [Box::new(|| alcuin(words, "/facts/histogram")), Box::new(baseline)];
    let times = race(args.rounds, Clock::Processor, &runners)?;
    println!("Square spectrum, processor seconds. Target: 20x faster.");
    println!("  alcuin {:.3}  spectrum.c {:.3} ({:.1}x)", times[0], times[1], times[1] / times[0]);
    Ok(())
}

fn driver(args: &Args) -> Result<()> {
    let searches: [fn(u32) -> u64; 3] = [bare_queens, driven_queens, fully_driven_queens];
    let runners =
        searches.map(|count| Box::new(move || Ok(count(black_box(14)).to_string())) as Runner);
    let times = race(3 * args.rounds, Clock::Processor, &runners)?;
    println!("14 queens, processor seconds. Target: driven at most 1.10 of bare.");
    let [driven, fully] = [1, 2].map(|k| format!("{:.3} ({:.2})", times[k], times[k] / times[0]));
    println!("  bare {:.3}  driven {driven}  driven at every node {fully}", times[0]);
    Ok(())
}

fn threads(args: &Args) -> Result<()> {
    println!(
        "Two threads, wall seconds. Target: 1.8x faster than one. Two separate processes show"
    );
    println!("the most that the machine gives.");
    for words in [
        "count exact-cover file=macmahon4x6_sym.dlx",
        "count exact-cover file=pent6x10_sym.dlx --strategy cells",
        "count square-spectrum across=9 down=9 span=20",
        "explore inglenook sidings=5-5-3 wagons=10",
        "explore permutations puzzle=pancake size=12",
        "count no-three-in-line size=12",
    ] {
        let on = |threads: u32| alcuin(&format!("{words} --threads {threads}"), "/count");
        let twice = || {
            std::thread::scope(|scope| {
                let (other, own) = (scope.spawn(|| on(1)), on(1)?);
                ensure!(other.join().expect("it does not panic")? == own, "two runs differ");
                Ok(own)
            })
        };
        let runners: [Runner; 3] = [Box::new(|| on(1)), Box::new(|| on(2)), Box::new(twice)];
        let times = race(3 * args.rounds, Clock::Wall, &runners)?;
        let (one, two, ceiling) = (times[0], times[1], 2.0 * times[0] / times[2]);
        println!(
            "  {words}: one {one:.3}  two {two:.3} ({:.2}x; processes {ceiling:.2}x)",
            one / two
        );
    }
    Ok(())
}
