//! A program whose strategies misbehave, each in its own way, for the tests of `bench`.

use alcuin::{Catalog, Describe, Job, Result};
use alcuin_tests::{Queens, queens};

fn unruly() -> Describe<Queens> {
    let nap = || std::thread::sleep(std::time::Duration::from_secs(600));
    queens()
        .strategy("panics", "", |_, _| panic!("=oops, \"twice\""))
        .strategy("aborts", "", |_, _| std::process::abort())
        .strategy("hangs", "", move |_, _| {
            nap();
            Ok(())
        })
        .strategy("swells", "", move |_, _| {
            let ballast = std::hint::black_box(vec![1_u8; 300 << 20]);
            nap();
            drop(ballast);
            Ok(())
        })
        .strategy("miscounts", "", |_, job| {
            job.count(91_u8, alcuin::Evidence::Search);
            Ok(())
        })
        .strategy("cheats", "", |queens: &Queens, job: &mut Job<Queens>| -> Result<()> {
            job.witness(vec![0; queens.size as usize])
        })
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(unruly().finish()))
}
