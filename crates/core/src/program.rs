//! The file that starts this program again, for benchmarks, job scripts and MiniZinc.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

static SCRIPT: OnceLock<PathBuf> = OnceLock::new();
static NAME: OnceLock<String> = OnceLock::new();

/// The process's executable, unless a [script](set_program) stands for it.
pub fn program() -> io::Result<PathBuf> {
    SCRIPT.get().map_or_else(std::env::current_exe, std::path::absolute)
}

/// Under an interpreter, names the script that is the program. The first call stands.
pub fn set_program(script: PathBuf) {
    SCRIPT.get_or_init(|| script);
}

/// What users type to start the program: `alcuin`, unless an outside crate's has [named](set_program_name) itself.
pub fn program_name() -> &'static str {
    NAME.get().map_or("alcuin", String::as_str)
}

/// The first call stands.
pub fn set_program_name(name: String) {
    NAME.get_or_init(|| name);
}
