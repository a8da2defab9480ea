//! Makes a crate that depends on this checkout's `alcuin`, and on nothing else.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const LIBRARY: &str = include_str!("../template/lib.rs");
/// Names that the crate or its type cannot have.
const TAKEN: &str = "alcuin alloc as async await box break const continue core crate describe do dyn else \
    enum extern false final fn for gen if impl in job let loop macro match mod move mut override priv problem \
    pub ref result return self static std struct super test trait true try type typeof unsafe unsized use vec \
    virtual walk where while yield";

pub(crate) fn make(name: &str, folder: &Path) -> Result<()> {
    let is_plain = |letter: char| {
        letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_".contains(letter)
    };
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase()) && name.chars().all(is_plain),
        "a name is small letters, digits and hyphens, and starts with a letter"
    );
    ensure!(!TAKEN.split(' ').any(|taken| taken == name), "the name {name} is taken");
    ensure!(!folder.exists(), "{} exists", folder.display());
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    let type_name: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let alcuin = toml::Value::from(crate::root().join("crates/alcuin").to_string_lossy().as_ref());
    let manifest = format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[dependencies]
alcuin = {{ path = {alcuin}, default-features = false, features = ["cli", "engines", "io-errors"] }}

# It is no member of a workspace above it.
[workspace]
"#
    );
    let main = format!(
        "fn main() -> std::process::ExitCode {{\n    alcuin::cli::main(&alcuin::catalog().with({}::describe().finish()))\n}}\n",
        name.replace('-', "_")
    );
    let library = LIBRARY.replace("NewPuzzle", &type_name).replace("new-puzzle", name);
    fs::create_dir_all(folder.join("src"))
        .with_context(|| format!("cannot make {}", folder.display()))?;
    for (file, text) in [
        ("Cargo.toml", &*manifest),
        (".gitignore", "/target\n"),
        ("src/main.rs", &main),
        ("src/lib.rs", &library),
    ] {
        fs::write(folder.join(file), text).with_context(|| format!("cannot write {file}"))?;
    }
    println!("Made {}. Its rules are in src/lib.rs. From that folder:\n", folder.display());
    println!("  cargo test\n  cargo run --release -- count {name} size=10");
    Ok(())
}
