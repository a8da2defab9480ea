//! The native half of the Python package. It names no problem: words go in, and JSON comes out.
//! `python/alcuin/_native.pyi` has its types.

mod errors;

mod settings;

mod search;

mod instance;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::errors::detached;

/// A problem's rules, parameters, limits and strategies.
#[pyfunction]
fn explain(py: Python<'_>, problem: &str) -> PyResult<String> {
    detached(py, || Ok(alcuin::catalog().find(problem)?.to_string()))
}

#[pyfunction]
fn problems() -> Vec<(String, String)> {
    alcuin::catalog().entries().map(|entry| (entry.name().into(), entry.about().into())).collect()
}

/// Runs the command line, whose first argument is the script, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
    alcuin::set_program(args.first().cloned().unwrap_or_default().into());
    let exit = py.detach(|| alcuin::cli::main_with(&alcuin::catalog(), args));
    (0..=u8::MAX).find(|&code| ExitCode::from(code) == exit).unwrap_or(1)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<instance::Instance>()?;
    module.add_class::<instance::Record>()?;
    module.add_class::<search::Search>()?;
    module.add_function(wrap_pyfunction!(explain, module)?)?;
    module.add_function(wrap_pyfunction!(problems, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
