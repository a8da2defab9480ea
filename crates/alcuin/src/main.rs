//! The `alcuin` command.

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&alcuin::catalog())
}
