//! Alcuin's command line, with one more problem.

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&alcuin::catalog().with(alcuin_tests::queens().finish()))
}
