//! Alcuin's command line, with two more problems.

#[expect(dead_code, reason = "its main is not called")]
#[path = "../../crates/alcuin/examples/golomb.rs"]
mod example;

fn main() -> std::process::ExitCode {
    let catalog = alcuin::catalog().with(alcuin_tests::queens().finish());
    alcuin::cli::main(&catalog.with(example::golomb().finish()))
}
