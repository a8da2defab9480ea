//! Errors and panics, as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use alcuin::ErrorKind;
use pyo3::prelude::*;

pyo3::import_exception!(alcuin._errors, Error);
pyo3::import_exception!(alcuin._errors, Broken);
pyo3::import_exception!(alcuin._errors, Fault);

pub(crate) fn exception(error: alcuin::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Broken => Broken::new_err(error.to_string()),
        ErrorKind::Fault => Fault::new_err(error.to_string()),
        _ => Error::new_err(error.to_string()),
    }
}

/// Makes a fault of a panic.
pub(crate) fn caught<T>(work: impl FnOnce() -> alcuin::Result<T>) -> alcuin::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(alcuin::Error::fault(format!("a fault in Alcuin: {text}")))
    })
}

/// Works without the interpreter's lock.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> alcuin::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| caught(work)).map_err(exception)
}
