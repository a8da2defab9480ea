//! A yard as its file describes it, and the instance that poses it.

use alcuin_core::BuiltInOrFile;
use serde::{Deserialize, Serialize};

/// A cell's number in the whole yard, and its end 0 or 1.
pub(crate) type Port = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// Each cell's track, and its place there from end 0. A track's cells are consecutive.
    pub(crate) cells: Vec<(String, usize)>,
    /// Within tracks and between them. No two join the same cells.
    pub(crate) joints: Vec<[Port; 2]>,
    /// By cell.
    pub(crate) bars_engine: Vec<bool>,
    /// Each with the cell where it starts. The engine is first.
    pub(crate) vehicles: Vec<(String, usize)>,
    /// Tracks, each with vehicles that must be on it in this order.
    pub(crate) goal: Vec<(String, Vec<usize>)>,
    /// Where each cell is drawn, if the file says. The rules pay it no heed.
    pub(crate) drawing: Option<Vec<[f64; 2]>>,
}

/// A built-in yard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Yard {
    /// Ball's triangle, whose apex takes a wagon but not the engine.
    GreatNorthern,
}

/// What a working costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// The engine's changes of direction. Its first start is free.
    Reversals,
    /// The joints that are coupled, which a joint must be to be pulled. Uncoupling is free.
    Couplings,
}

/// Where the engine must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Where the goal says.
    Home,
    /// Anywhere.
    Anywhere,
}

/// A yard that one engine works, from a file or built in.
#[derive(Clone, Debug)]
pub struct Shunting {
    pub(crate) plan: BuiltInOrFile<Plan>,
    pub(crate) metric: Metric,
    pub(crate) engine: Engine,
}

impl Shunting {
    pub(crate) fn blank() -> Self {
        Self { plan: BuiltInOrFile::default(), metric: Metric::Reversals, engine: Engine::Home }
    }

    /// What is to be least. By default, reversals.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Where the engine must end. By default, at home.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// It may be asked of a valid instance only.
    pub(crate) fn plan(&self) -> &Plan {
        self.plan.get()
    }

    /// The goal's tracks with their vehicles, less the engine if it may end anywhere.
    pub(crate) fn goal(&self) -> impl Iterator<Item = (&str, Vec<usize>)> {
        self.plan().goal.iter().map(|(track, vehicles)| {
            let wanted =
                vehicles.iter().copied().filter(|&one| one > 0 || self.engine == Engine::Home);
            (track.as_str(), wanted.collect())
        })
    }
}
