//! A yard's state space. Contact is part of the state: without it, trains would split and join across
//! points for free.

use alcuin_graph::StateSpace;
use itertools::Itertools;

use super::plan::{Metric, Plan, Port, Shunting};
use super::rules::{Step, Working};

pub(super) const MOST_VEHICLES: usize = 15;
pub(super) const MOST_JOINTS: usize = 128;

/// A bit for each joint between cells.
type Joints = u128;
const NOBODY: u8 = u8::MAX;

pub(super) struct Space {
    plan: Plan,
    metric: Metric,
    /// By cell and end: the joints there, each with the port that it leads to.
    links: Vec<[Vec<(Joints, Port)>; 2]>,
    /// For each track of the goal, its cells and its vehicles.
    goal: Vec<(Vec<usize>, Vec<usize>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// By vehicle.
    cells: [u8; MOST_VEHICLES],
    /// The end of its cell that the engine is heading for, where reversals count and it has moved.
    heading: u8,
    contacts: Joints,
    /// Empty unless couplings count.
    coupled: Joints,
}

#[derive(Clone)]
pub(super) struct Move {
    train: [u8; MOST_VEHICLES],
    into: u8,
    meets: u8,
    cost: u8,
}

/// A cell of a train's way, with the joint and the end by which the way comes into it.
#[derive(Clone, Copy)]
struct Link {
    cell: usize,
    joint: Joints,
    end: usize,
}

/// The moves from one state, with the engine leaving by one end.
struct Shunter<'a, F> {
    space: &'a Space,
    state: &'a State,
    /// By cell.
    occupants: &'a [u8],
    end: usize,
    each: &'a mut F,
}

impl Space {
    pub(super) fn new(shunting: &Shunting) -> Self {
        let plan = shunting.plan().clone();
        let mut links = vec![[Vec::new(), Vec::new()]; plan.cells.len()];
        for (joint, &[a, b]) in plan.joints.iter().enumerate() {
            links[a.0][a.1].push((1 << joint, b));
            links[b.0][b.1].push((1 << joint, a));
        }
        let cells = |track| plan.cells.iter().positions(|cell| cell.0 == track).collect();
        let goal = shunting.goal().map(|(track, vehicles)| (cells(track), vehicles)).collect();
        Self { metric: shunting.metric, links, goal, plan }
    }

    /// The joints at a port.
    fn joints(&self, (cell, end): Port) -> Joints {
        self.links[cell][end].iter().map(|link| link.0).sum()
    }
}

pub(super) fn working(shunting: &Shunting, route: &[Move]) -> Working {
    let plan = shunting.plan();
    let name = |&vehicle: &u8| plan.vehicles.get(usize::from(vehicle)).map(|one| one.0.clone());
    Working::new(route.iter().map(|Move { train, into, meets, .. }| {
        let (track, cell) = plan.cells[usize::from(*into)].clone();
        Step::new(train.iter().filter_map(name).collect(), track, cell, name(meets))
    }))
}

impl<F: FnMut(Move, State)> Shunter<'_, F> {
    /// Extends a way, which starts at the engine, through all that must be pushed to a free cell.
    fn push(&mut self, way: &mut Vec<Link>) {
        let (space, contacts, last) = (self.space, self.state.contacts, way[way.len() - 1]);
        let held = contacts & space.joints((last.cell, 1 - last.end));
        for &(joint, (cell, end)) in &space.links[last.cell][1 - last.end] {
            let is_barred = way.len() == 1 && space.plan.bars_engine[cell];
            let is_held_elsewhere = (held | contacts & space.joints((cell, end))) & !joint != 0;
            if !is_barred && !is_held_elsewhere && way.iter().all(|link| link.cell != cell) {
                way.push(Link { cell, joint, end });
                if self.occupants[cell] == NOBODY {
                    self.pull(way.clone())
                } else {
                    self.push(way)
                }
                way.pop();
            }
        }
    }

    /// Makes the move with each number of the vehicles in contact behind.
    fn pull(&mut self, mut way: Vec<Link>) {
        for pulled in 0.. {
            self.advance(&way, pulled);
            let behind = &self.space.links[way[0].cell][way[0].end];
            let Some(&(joint, (cell, end))) =
                behind.iter().find(|link| link.0 & self.state.contacts != 0)
            else {
                return;
            };
            if way.iter().any(|link| link.cell == cell) {
                return;
            }
            way[0].joint = joint;
            way.insert(0, Link { cell, joint: 0, end: 1 - end });
        }
    }

    fn advance(&mut self, way: &[Link], pulled: usize) {
        let (space, old, front) = (self.space, self.state, way[way.len() - 1]);
        let mut step =
            Move { train: [NOBODY; MOST_VEHICLES], into: front.cell as u8, meets: NOBODY, cost: 0 };
        let vacated: Joints = way[..way.len() - 1]
            .iter()
            .fold(0, |all, link| all | space.joints((link.cell, 0)) | space.joints((link.cell, 1)));
        let mut new =
            State { contacts: old.contacts & !vacated, coupled: old.coupled & !vacated, ..*old };
        for (place, (from, to)) in way.iter().tuple_windows().enumerate() {
            step.train[place] = self.occupants[from.cell];
            new.cells[usize::from(step.train[place])] = to.cell as u8;
            // The joint behind this vehicle moves on with it.
            if place > 0 {
                let (was_coupled, must_be) = (old.coupled & from.joint != 0, place <= pulled);
                new.contacts |= to.joint;
                if space.metric == Metric::Couplings && (was_coupled || must_be) {
                    new.coupled |= to.joint;
                    step.cost += u8::from(!was_coupled);
                }
            }
        }
        if space.metric == Metric::Reversals {
            step.cost = u8::from(usize::from(old.heading) == 1 - self.end);
            new.heading = 1 - way[pulled + 1].end as u8;
        }
        (self.each)(step.clone(), new);
        for &(joint, (cell, end)) in &space.links[front.cell][1 - front.end] {
            let is_free = old.contacts & space.joints((cell, end)) == 0
                && way.iter().all(|link| link.cell != cell);
            if self.occupants[cell] != NOBODY && is_free {
                let met = State { contacts: new.contacts | joint, ..new };
                (self.each)(Move { meets: self.occupants[cell], ..step }, met);
            }
        }
    }
}

impl StateSpace for Space {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        let plan = &self.plan;
        let is_taken = |cell| plan.vehicles.iter().any(|vehicle| vehicle.1 == cell);
        let touch = |&[(a, _), (b, _)]: &[Port; 2]| {
            a + 1 == b && plan.cells[a].0 == plan.cells[b].0 && is_taken(a) && is_taken(b)
        };
        State {
            cells: std::array::from_fn(|one| {
                plan.vehicles.get(one).map_or(NOBODY, |one| one.1 as u8)
            }),
            heading: NOBODY,
            contacts: plan.joints.iter().positions(touch).map(|joint| 1 << joint).sum(),
            coupled: 0,
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        self.goal.iter().all(|(cells, vehicles)| {
            let mut cells = cells.iter();
            vehicles.iter().all(|&one| cells.any(|&cell| cell == usize::from(state.cells[one])))
        })
    }

    fn moves(&self, state: &State, mut each: impl FnMut(Move, State)) {
        let mut occupants = [NOBODY; 256];
        (0..).zip(state.cells).for_each(|(vehicle, cell)| occupants[usize::from(cell)] = vehicle);
        for end in 0..2 {
            let engine = Link { cell: state.cells[0].into(), joint: 0, end: 1 - end };
            Shunter { space: self, state, occupants: &occupants, end, each: &mut each }
                .push(&mut vec![engine]);
        }
    }

    fn cost(&self, step: &Move) -> u32 {
        step.cost.into()
    }

    fn label(&self, state: &State) -> String {
        let places = self.plan.vehicles.iter().zip(state.cells).map(|((name, _), cell)| {
            let (track, place) = &self.plan.cells[usize::from(cell)];
            format!("{name} at {track}[{place}]")
        });
        places.format(", ").to_string()
    }
}
