//! The TOML format of a yard.

use std::fmt::Display;
use std::ops::Range;

use alcuin_core::{BuiltIn, BuiltInOrFile, Error, Result, Source};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::plan::{Plan, Port, Shunting, Yard};
use super::space::{MOST_JOINTS, MOST_VEHICLES};

const MOST_CELLS: usize = 120;
const EMPTY: &str = ".";

/// No cell is drawn farther than this from the origin.
const FARTHEST: f64 = 1000.0;

type Word = Spanned<String>;
type Drawing = IndexMap<Word, Vec<[f64; 2]>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "title")]
    _title: Option<String>,
    engine: Word,
    #[serde(default)]
    no_engine: Vec<Word>,
    #[serde(default)]
    links: Vec<Spanned<Vec<Word>>>,
    tracks: IndexMap<Word, Spanned<usize>>,
    start: IndexMap<Word, Vec<Word>>,
    goal: IndexMap<Word, Vec<Word>>,
    drawing: Option<Spanned<Drawing>>,
}

impl Shunting {
    /// A built-in yard.
    pub fn new(yard: Yard) -> Self {
        Self { plan: BuiltInOrFile::named(yard), ..Self::blank() }
    }

    /// Reads a yard in TOML.
    pub fn read(source: &Source) -> Result<Self> {
        Ok(Self { plan: BuiltInOrFile::of_file(source)?, ..Self::blank() })
    }
}

impl BuiltIn for Plan {
    type Name = Yard;

    fn text(yard: Yard) -> &'static str {
        match yard {
            Yard::GreatNorthern => include_str!("../../yards/great-northern.toml"),
        }
    }

    fn read(source: &Source) -> Result<Self> {
        plan(source)
    }
}

struct Reader<'a> {
    source: &'a Source,
    /// Each track's cells.
    tracks: IndexMap<String, Range<usize>>,
    plan: Plan,
}

fn plan(source: &Source) -> Result<Plan> {
    let file: File = source.toml()?;
    let plan = Plan {
        cells: vec![],
        joints: vec![],
        bars_engine: vec![],
        vehicles: vec![],
        goal: vec![],
        drawing: None,
    };
    let mut reader = Reader { source, tracks: IndexMap::new(), plan };
    file.tracks.iter().try_for_each(|(name, length)| reader.lay(name, length))?;
    file.links.iter().try_for_each(|link| reader.link(link))?;
    for track in &file.no_engine {
        let cells = reader.track(track, track.as_ref())?;
        reader.plan.bars_engine[cells].fill(true);
    }
    file.start.iter().try_for_each(|(track, cells)| reader.place(track, cells))?;
    let engine = reader.vehicle(&file.engine)?;
    reader.plan.vehicles[..=engine].rotate_right(1);
    if reader.plan.bars_engine[reader.plan.vehicles[0].1] {
        return Err(reader.error(&file.engine, "the engine starts on a track that bars it"));
    }
    file.goal.iter().try_for_each(|(track, vehicles)| reader.aim(track, vehicles))?;
    reader.plan.drawing = file.drawing.map(|drawing| reader.drawing(&drawing)).transpose()?;
    Ok(reader.plan)
}

impl Reader<'_> {
    fn drawing(&self, drawing: &Spanned<Drawing>) -> Result<Vec<[f64; 2]>> {
        let mut places = vec![None; self.plan.cells.len()];
        for (track, points) in drawing.as_ref() {
            let cells = self.track(track, track.as_ref())?;
            let is_near = points.as_flattened().iter().all(|at| at.abs() <= FARTHEST);
            if points.len() != cells.len() || !is_near {
                let cause = format!("it needs a point for each cell, within {FARTHEST} of [0, 0]");
                return Err(self.error(track, cause));
            }
            cells.zip(points).for_each(|(cell, &[across, up])| places[cell] = Some([across, -up]));
        }
        let places = places.into_iter().collect::<Option<_>>();
        places.ok_or_else(|| self.error(drawing, "a drawing must have every track"))
    }

    fn error<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        self.source.error_at(at.span().start, cause)
    }

    fn track(&self, at: &Word, name: &str) -> Result<Range<usize>> {
        let unknown = || {
            self.error(at, Error::unknown("track", name, self.tracks.keys().map(String::as_str)))
        };
        self.tracks.get(name).cloned().ok_or_else(unknown)
    }

    fn vehicle(&self, name: &Word) -> Result<usize> {
        let names = self.plan.vehicles.iter().map(|vehicle| vehicle.0.as_str());
        let found = names.clone().position(|known| known == name.as_ref());
        found.ok_or_else(|| self.error(name, Error::unknown("vehicle", name.as_ref(), names)))
    }

    fn name(&self, name: &Word) -> Result<String> {
        let is_name = !name.as_ref().trim().is_empty() && !name.as_ref().contains(char::is_control);
        is_name
            .then(|| name.as_ref().clone())
            .ok_or_else(|| self.error(name, "a name is one line of text, and not empty"))
    }

    fn lay(&mut self, name: &Word, length: &Spanned<usize>) -> Result<()> {
        let (first, name) = (self.plan.cells.len(), self.name(name)?);
        if !(1..=MOST_CELLS - first).contains(length.as_ref()) {
            return Err(self.error(
                length,
                format_args!("a track needs a cell, and a yard has at most {MOST_CELLS}"),
            ));
        }
        let cells = first..first + length.as_ref();
        self.plan.cells.extend((0..cells.len()).map(|place| (name.clone(), place)));
        self.plan.bars_engine.resize(cells.end, false);
        self.plan.joints.extend(cells.clone().tuple_windows().map(|(a, b)| [(a, 1), (b, 0)]));
        self.tracks.insert(name, cells);
        Ok(())
    }

    fn port(&self, word: &Word) -> Result<Port> {
        match word.as_ref().rsplit_once('.') {
            Some((track, "0")) => Ok((self.track(word, track)?.start, 0)),
            Some((track, "1")) => Ok((self.track(word, track)?.end - 1, 1)),
            _ => Err(self.error(
                word,
                format_args!("{:?} is no end: write TRACK.0 or TRACK.1", word.as_ref()),
            )),
        }
    }

    fn link(&mut self, link: &Spanned<Vec<Word>>) -> Result<()> {
        let [a, b] = &link.as_ref()[..] else {
            return Err(self.error(link, "a link joins two ends"));
        };
        let (a, b) = (self.port(a)?, self.port(b)?);
        let is_same = |[c, d]: &[Port; 2]| [c.0, d.0] == [a.0, b.0] || [d.0, c.0] == [a.0, b.0];
        if a.0 == b.0 || self.plan.joints.iter().any(is_same) {
            return Err(
                self.error(link, "these cells are joined already; a loop needs three cells")
            );
        } else if self.plan.joints.len() == MOST_JOINTS {
            return Err(self.error(
                link,
                format_args!("a yard has at most {MOST_JOINTS} joints between cells"),
            ));
        }
        self.plan.joints.push([a, b]);
        Ok(())
    }

    fn place(&mut self, track: &Word, names: &[Word]) -> Result<()> {
        let cells = self.track(track, track.as_ref())?;
        if names.len() != cells.len() {
            return Err(self.error(
                track,
                format_args!("list all {} cells, with \".\" for an empty one", cells.len()),
            ));
        }
        for (name, cell) in names.iter().zip(cells).filter(|(name, _)| name.as_ref() != EMPTY) {
            if self.vehicle(name).is_ok() {
                return Err(
                    self.error(name, format_args!("{:?} starts in two places", name.as_ref()))
                );
            } else if self.plan.vehicles.len() == MOST_VEHICLES {
                return Err(
                    self.error(name, format_args!("a yard has at most {MOST_VEHICLES} vehicles"))
                );
            }
            self.plan.vehicles.push((self.name(name)?, cell));
        }
        Ok(())
    }

    fn aim(&mut self, track: &Word, names: &[Word]) -> Result<()> {
        self.track(track, track.as_ref())?;
        let mut vehicles = Vec::new();
        for name in names.iter().filter(|name| name.as_ref() != EMPTY) {
            let vehicle = self.vehicle(name)?;
            if self.plan.goal.iter().flat_map(|goal| &goal.1).chain(&vehicles).contains(&vehicle) {
                return Err(
                    self.error(name, format_args!("{:?} is twice in the goal", name.as_ref()))
                );
            }
            vehicles.push(vehicle);
        }
        self.plan.goal.push((track.as_ref().clone(), vehicles));
        Ok(())
    }
}
