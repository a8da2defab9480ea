//! Gathers the pictures of some records' solutions, and saves them as one.

use std::path::Path;

use alcuin_core::{Entry, Instance, Record, Result};
use alcuin_draw::Picture;

use crate::files::Destination;
use crate::lookup::require;
use crate::outcome::warn;

const MOST_PANELS: usize = 400;

pub(crate) struct Album {
    destination: Destination,
    panels: Vec<(String, Picture)>,
    solutions: usize,
}

impl Album {
    pub(crate) fn new(entry: &Entry, path: &Path, force: bool) -> Result<Self> {
        require(entry, "draw")?;
        let destination = Destination::for_picture(path, force)?;
        Ok(Self { destination, panels: Vec::new(), solutions: 0 })
    }

    /// Adds a record's solutions. `label` tells it from other records, and may be empty.
    pub(crate) fn add(&mut self, instance: &Instance, record: &Record, label: &str) -> Result<()> {
        let solutions = record.answer().solutions();
        for (number, solution) in (1..).zip(solutions).take(MOST_PANELS - self.panels.len()) {
            let caption = match solutions.len() {
                1 => label.to_owned(),
                _ => format!("{label} #{number}").trim_start().to_owned(),
            };
            self.panels.push((caption, instance.picture(solution)?));
        }
        self.solutions += solutions.len();
        Ok(())
    }

    pub(crate) fn save(mut self) -> Result<()> {
        let name = self.destination.path().display();
        if self.solutions > MOST_PANELS {
            warn(format_args!(
                "{name} shows the first {MOST_PANELS} of {} solutions",
                self.solutions
            ));
        }
        let picture = match self.panels.len() {
            0 => {
                warn(format_args!("there is no solution to draw, so {name} was not written"));
                return Ok(());
            }
            1 => self.panels.remove(0).1,
            _ => Picture::sheet(self.panels),
        };
        self.destination.save(picture.to_svg().as_bytes())
    }
}
