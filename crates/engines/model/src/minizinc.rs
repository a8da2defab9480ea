//! Alcuin's library for MiniZinc, and the flattening of a model with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use alcuin_core::{Error, Result, ensure};
use serde_json::json;

const INTEGERS: &str = "array[int] of var int";
const BOOLEANS: &str = "array[int] of var bool";

/// Each file's name, without its ending, and its text.
fn library() -> Vec<(&'static str, String)> {
    let lexicographic = |name, kind| (name, format!("predicate {name}({kind}: x, {kind}: y);"));
    let table = |name, kind, constant| {
        let call = "alcuin_table([v + 0 | v in x], [v + 0 | v in t])";
        (
            name,
            format!(
                "include \"alcuin_table.mzn\";\npredicate {name}({kind}: x, array[int, int] of {constant}: t) = if length(x) = 0 then true else {call} endif;"
            ),
        )
    };
    vec![
        ("redefinitions", "include \"nosets.mzn\";".into()),
        (
            "redefinitions-2.0",
            format!(
                "predicate bool_clause_reif({BOOLEANS}: p, {BOOLEANS}: n, var bool: b);
predicate array_int_maximum(var int: m, {INTEGERS}: x);
predicate array_int_minimum(var int: m, {INTEGERS}: x);
predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);"
            ),
        ),
        ("fzn_all_different_int", format!("predicate fzn_all_different_int({INTEGERS}: x);")),
        ("fzn_seq_precede_chain_int", format!("predicate fzn_seq_precede_chain_int({INTEGERS}: x);")),
        ("fzn_global_cardinality", format!("predicate fzn_global_cardinality({INTEGERS}: x, array[int] of int: values, {INTEGERS}: counts);")),
        lexicographic("fzn_lex_less_int", INTEGERS),
        lexicographic("fzn_lex_lesseq_int", INTEGERS),
        lexicographic("fzn_lex_less_bool", BOOLEANS),
        lexicographic("fzn_lex_lesseq_bool", BOOLEANS),
        ("alcuin_table", format!("predicate alcuin_table({INTEGERS}: x, array[int] of int: t);")),
        table("fzn_table_int", INTEGERS, "int"),
        table("fzn_table_bool", BOOLEANS, "bool"),
        (
            "fzn_regular",
            format!(
                "predicate alcuin_regular({INTEGERS}: x, int: Q, int: S, array[int] of int: d, int: q, set of int: F);
predicate fzn_regular({INTEGERS}: x, int: Q, int: S, array[int, int] of int: d, int: q, set of int: F) = alcuin_regular(x, Q, S, array1d(d), q, F);"
            ),
        ),
        (
            "fzn_circuit",
            format!(
                "predicate alcuin_circuit({INTEGERS}: x, int: first);
predicate fzn_circuit({INTEGERS}: x) = if length(x) = 0 then true else alcuin_circuit(x, min(index_set(x))) endif;"
            ),
        ),
        (
            "fzn_inverse",
            format!(
                "predicate alcuin_inverse({INTEGERS}: f, int: i, {INTEGERS}: g, int: j);
predicate fzn_inverse({INTEGERS}: f, {INTEGERS}: g) =
  if length(f) * length(g) = 0 then length(f) = length(g) else alcuin_inverse(f, min(index_set(f)), g, min(index_set(g))) endif;"
            ),
        ),
    ]
}

/// Writes the library and the solver's configuration into a folder, and gives the path of that.
pub(crate) fn install(folder: &Path) -> Result<PathBuf> {
    let write = || {
        fs::create_dir_all(folder.join("alcuin"))?;
        for (name, text) in library() {
            fs::write(folder.join(format!("alcuin/{name}.mzn")), text + "\n")?;
        }
        let configuration = json!({
            "id": "org.alcuin.alcuin",
            "name": "Alcuin",
            "version": env!("CARGO_PKG_VERSION"),
            "executable": [alcuin_core::program()?.to_string_lossy(), "flatzinc"],
            "mznlib": "./alcuin",
            "tags": ["cp", "int"],
            "stdFlags": ["-a", "-i", "-n", "-f", "-p", "-r", "-s", "-t"],
            "extraFlags": [["--count", "Count the solutions, and print only one", "bool", "false"]],
        });
        fs::write(folder.join("alcuin.msc"), format!("{configuration:#}\n"))
    };
    write().map_err(|cause: std::io::Error| {
        Error::new(format!("cannot write into {}: {cause}", folder.display()))
    })?;
    Ok(folder.join("alcuin.msc"))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The FlatZinc of a file, if it is MiniZinc. All the model's own variables are output.
pub(crate) fn flatten(path: &Path, data: Option<&str>) -> Result<Option<String>> {
    if !has_ending(path, "mzn") {
        ensure!(data.is_none(), "data= is for a MiniZinc file, whose name ends in .mzn");
        return Ok(None);
    }
    let folder = tempfile::tempdir()
        .map_err(|cause| Error::new(format!("cannot make a temporary folder: {cause}")))?;
    let mut command = Command::new("minizinc");
    command
        .args([
            "--compile",
            "--output-fzn-to-stdout",
            "--no-output-ozn",
            "--output-mode",
            "dzn",
            "--solver",
        ])
        .arg(install(folder.path())?);
    command.arg("--model").arg(path).stdin(Stdio::null());
    if let Some(data) = data {
        command.args([
            if has_ending(data.as_ref(), "dzn") || has_ending(data.as_ref(), "json") {
                "--data"
            } else {
                "--cmdline-data"
            },
            data,
        ]);
    }
    let output = command.output().map_err(|cause| {
        let remedy = "install it, by `apt install minizinc` or from minizinc.org, or give FlatZinc";
        Error::new(format!(
            "{} needs the program minizinc, which cannot be run ({cause}); {remedy}",
            path.display()
        ))
    })?;
    ensure!(
        output.status.success(),
        "minizinc cannot flatten {}: {}",
        path.display(),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned()))
}
