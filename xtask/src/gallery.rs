//! The README's pictures, each drawn by one command.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{output, root};

const PICTURES: &[(&str, &str)] = &[
    ("pentominoes", "solve polyforms pieces=pentominoes board=6x10"),
    ("lozenges", "sample polyforms file=tests/data/samples/lozenges.toml --seed 1"),
    ("squares", "solve squares target=104"),
    ("pavement", "solve pavement order=16 isochromatic=true balanced=true diagonals=true"),
    ("orchard", "solve orchard trees=16 per-row=4 at-least=15"),
    ("no-three-in-line", "solve no-three-in-line size=14"),
    ("macmahon-squares", "solve macmahon-squares"),
    ("tangram", "solve tangram figure=bird"),
    ("truchet", "solve truchet rows=8 columns=8 symmetry=dihedral --seed 7"),
    ("sliding", "solve sliding file=tests/data/samples/tray.toml metric=moves"),
    ("tessellation", "solve tessellation uniformity=3"),
];

pub(crate) fn draw(alcuin: &Path) -> Result<()> {
    let folder = root().join("docs/pictures");
    std::fs::create_dir_all(&folder)?;
    for (name, words) in PICTURES {
        output(
            Command::new(alcuin)
                .current_dir(root())
                .args(words.split(' '))
                .arg("--svg")
                .arg(folder.join(format!("{name}.svg"))),
        )?;
    }
    Ok(())
}
