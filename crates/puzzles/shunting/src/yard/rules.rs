//! What makes a working right: it is replayed, a cell at a time.

use std::collections::BTreeSet;

use alcuin_core::{Error, Objective, Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::plan::{Metric, Plan, Port, Shunting};

/// A solution of a [`Shunting`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Working {
    /// In order.
    pub steps: Vec<Step>,
}

/// A train moves on by one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Its vehicles, from the rear to the front. Those before the engine are pulled.
    pub train: Vec<String>,
    /// The track that its front is then on.
    pub track: String,
    /// The cell of that track, from 0 at its end 0.
    pub cell: usize,
    /// The vehicle to which it then buffers up, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meets: Option<String>,
}

impl Working {
    /// The working of these steps.
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        Self { steps: steps.into_iter().collect() }
    }
}

impl Step {
    /// The step with these fields.
    pub fn new(train: Vec<String>, track: String, cell: usize, meets: Option<String>) -> Self {
        Self { train, track, cell, meets }
    }
}

/// Two vehicles, the lesser first.
type Pair = [usize; 2];

fn pair(a: usize, b: usize) -> Pair {
    [a.min(b), a.max(b)]
}

/// The yard between steps.
#[derive(Clone)]
pub(crate) struct Scene {
    /// By vehicle.
    pub(crate) cells: Vec<usize>,
    pub(crate) contacts: BTreeSet<Pair>,
    coupled: BTreeSet<Pair>,
    /// The cell end by which the engine came in.
    came_by: Option<usize>,
    pub(crate) reversals: i64,
    pub(crate) couplings: i64,
}

/// The ends by which two cells are joined.
fn ends(plan: &Plan, from: usize, to: usize) -> Option<[usize; 2]> {
    let both_ways = plan.joints.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
    both_ways.into_iter().find(|[a, b]| a.0 == from && b.0 == to).map(|[a, b]| [a.1, b.1])
}

impl Scene {
    fn start(plan: &Plan) -> Self {
        let cells = plan.vehicles.iter().map(|vehicle| vehicle.1).collect_vec();
        let are_neighbours = |&(a, b): &(usize, usize)| {
            cells[a].abs_diff(cells[b]) == 1 && plan.cells[cells[a]].0 == plan.cells[cells[b]].0
        };
        let contacts =
            (0..cells.len()).tuple_combinations().filter(are_neighbours).map(Pair::from).collect();
        Self {
            cells,
            contacts,
            coupled: BTreeSet::new(),
            came_by: None,
            reversals: 0,
            couplings: 0,
        }
    }

    /// The vehicle in contact with the one in a cell, at this end of the cell.
    fn touching(&self, plan: &Plan, (cell, end): Port) -> Option<usize> {
        let own = self.cells.iter().position(|&at| at == cell)?;
        (0..self.cells.len()).find(|&other| {
            self.contacts.contains(&pair(own, other))
                && ends(plan, cell, self.cells[other]).is_some_and(|ends| ends[0] == end)
        })
    }

    pub(crate) fn after(&self, plan: &Plan, step: &Step) -> Result<Self> {
        let vehicle = |name: &String| {
            let found = plan.vehicles.iter().position(|vehicle| vehicle.0 == *name);
            found.ok_or_else(|| Error::new(format!("there is no vehicle {name:?}")))
        };
        let train: Vec<_> = step.train.iter().map(vehicle).try_collect()?;
        ensure!(train.iter().all_unique(), "the train has a vehicle twice");
        let engine = train.iter().position(|&one| one == 0);
        let engine = engine.ok_or_else(|| Error::new("the train lacks the engine"))?;
        let into =
            plan.cells.iter().position(|(track, cell)| *track == step.track && *cell == step.cell);
        let into = into
            .filter(|cell| !self.cells.contains(cell))
            .ok_or_else(|| Error::new("there is no such free cell"))?;
        let met = step.meets.as_ref().map(vehicle).transpose()?;

        let way = train
            .iter()
            .map(|&one| self.cells[one])
            .chain([into])
            .chain(met.map(|one| self.cells[one]))
            .collect_vec();
        let joints: Option<Vec<_>> =
            way.windows(2).map(|cells| ends(plan, cells[0], cells[1])).collect();
        let joints = joints.filter(|joints| {
            way.iter().all_unique() && joints.windows(2).all(|two| two[0][1] != two[1][0])
        });
        let joints =
            joints.ok_or_else(|| Error::new("the train and its way are not in one line"))?;
        ensure!(!plan.bars_engine[way[engine + 1]], "the engine may not go there");
        for (place, [out, back]) in joints.iter().enumerate() {
            let (own, next) = (train.get(place).copied(), train.get(place + 1).copied());
            let ahead = self.touching(plan, (way[place], *out));
            ensure!(place >= engine || ahead == next, "a vehicle is pulled without contact");
            let behind = self.touching(plan, (way[place + 1], *back));
            ensure!(
                ahead.is_none_or(|one| Some(one) == next)
                    && behind.is_none_or(|one| Some(one) == own),
                "a vehicle is in contact with another, across the points"
            );
        }

        let mut next = self.clone();
        train.iter().zip(&way[1..]).for_each(|(&one, &cell)| next.cells[one] = cell);
        let pairs =
            train.iter().copied().chain(met).tuple_windows().map(|(a, b)| pair(a, b)).collect_vec();
        next.contacts.retain(|pair| !pair.iter().any(|one| train.contains(one)));
        next.contacts.extend(&pairs);
        next.coupled.retain(|pair| next.contacts.contains(pair));
        next.couplings +=
            pairs[..engine].iter().filter(|&&pair| next.coupled.insert(pair)).count() as i64;
        next.reversals += i64::from(self.came_by == Some(joints[engine][0]));
        next.came_by = Some(joints[engine][1]);
        Ok(next)
    }
}

impl Shunting {
    /// The yard at the start and after each step.
    pub(crate) fn replay(&self, working: &Working) -> Result<Vec<Scene>> {
        let mut scenes = vec![Scene::start(self.plan())];
        for (before, step) in working.steps.iter().enumerate() {
            let next = scenes[before].after(self.plan(), step);
            scenes.push(next.map_err(|error| error.at(format_args!("step {}", before + 1)))?);
        }
        Ok(scenes)
    }
}

impl Problem for Shunting {
    type Solution = Working;

    fn validate(&self) -> Result<()> {
        ensure!(self.plan.given() == 1, "shunting needs either yard= or file=");
        Ok(())
    }

    fn check(&self, working: &Working) -> Result<()> {
        let cells = &self.replay(working)?[working.steps.len()].cells;
        for (track, vehicles) in self.goal() {
            let places = vehicles.iter().map(|&one| &self.plan().cells[cells[one]]);
            let is_met = places.clone().all(|place| place.0 == track) && places.is_sorted();
            ensure!(is_met, "track {track:?} does not end as the goal says");
        }
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, working: &Working) -> Option<i64> {
        let end = self.replay(working).ok()?.pop()?;
        Some(if self.metric == Metric::Reversals { end.reversals } else { end.couplings })
    }
}
