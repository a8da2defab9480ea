//! Counting and listing models, by cube-and-conquer (Heule, Kullmann, Wieringa and Biere, 2011) on
//! the driver.
//!
//! A node is a cube: values for the first few of the puzzle's variables. A new solver lists the
//! models of what the cube leaves of the clauses. If they are too many, or too hard to find, the
//! node splits on the next open variable instead.
//!
//! Whether a node splits may depend on models inherited from its parent, which a replay lacks. That
//! is sound: a node is attempted only once, its children depend on its path alone, and a leaf sorts
//! its models into the order in which splitting would reach them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use alcuin_core::{BigUint, Branch, Error, Result};
use itertools::Itertools;

use crate::clauses::{Clauses, Values, literal, variable};
use crate::erased::{AnyWalk, GoOn, Solution};
use crate::propagator::Propagator;
use crate::solver::{Query, Solver};

/// The walk's own count, which serves progress and estimates, has room for only so many factors.
const MOST_FACTORS_TOLD: usize = 80;

/// These shape the search tree, and never change an answer. Efforts are in conflicts.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// A count first looks for any one model, with symmetry broken and on one thread, for so long.
    pub(crate) opening_effort: u64,
    /// The effort allowed at the root. It grows fourfold with each level, so that a hard cube which
    /// splitting does not ease costs a bounded factor more.
    pub(crate) first_effort: u64,
    /// A node with more models than this splits. Each model listed slows the search for the next.
    pub(crate) most_models: usize,
}

impl Tuning {
    pub(crate) const USUAL: Self =
        Self { opening_effort: 500_000, first_effort: 20_000, most_models: 128 };
}

pub(crate) struct Cubes<'a> {
    pub(crate) clauses: &'a Clauses,
    /// The variables that tell models apart.
    pub(crate) shown: &'a [usize],
    /// Whether the decoder wants the value of every variable, and not only of those.
    pub(crate) is_projected: bool,
    pub(crate) solver: &'a Solver,
    pub(crate) seed: u64,
    pub(crate) tuning: Tuning,
    /// A model whose values are tried first, so that it is the first to be reached. The nodes on
    /// its way, below the root, split without an attempt.
    pub(crate) guide: Option<Values>,
    /// Whether a variable that no clause constrains any more is counted as a factor of 2.
    pub(crate) factors: bool,
    /// Whether any one model will do.
    pub(crate) wants_one: bool,
    /// Gives a model's checked solution.
    pub(crate) decoder: &'a (dyn Fn(&Values) -> Result<Solution> + Sync),
    /// Set if the search failed because the solver gave up where nothing was left to split.
    pub(crate) has_given_up: AtomicBool,
}

struct Node {
    /// The length of the trail before its variable was given a value, and likewise of `free`.
    trail: usize,
    free: usize,
    /// The place, among the puzzle's variables, of the one on which it splits.
    place: usize,
    /// The levels between it and the guide's way, or the nodes that all shards pass.
    depth: u32,
    children_offered: u8,
    /// Models that are known to lie below it.
    known: Vec<Values>,
    child: Option<Branch>,
}

/// One walk through the tree. It keeps its own stack, since there may be a level for each variable.
struct Splitter<'a> {
    cubes: &'a Cubes<'a>,
    propagator: Propagator,
    /// The places of the variables that were factored out. They have their first values.
    free: Vec<usize>,
}

impl Cubes<'_> {
    pub(crate) fn search(&self, walk: &mut dyn AnyWalk, root: &Propagator) {
        let mut splitter = Splitter { cubes: self, propagator: root.clone(), free: Vec::new() };
        let known = self.guide.iter().cloned().collect();
        let depth = u32::from(self.guide.is_none());
        let mut nodes = Vec::from_iter(splitter.visit(walk, None, depth, known));
        while let Some(node) = nodes.last_mut() {
            if let Some(branch) = node.child.take() {
                splitter.propagator.undo(node.trail);
                splitter.free.truncate(node.free);
                walk.leave(branch);
            }
            if node.children_offered == 2 {
                nodes.pop();
                continue;
            }
            let is_first = node.children_offered == 0;
            let (place, value) = (node.place, self.first_value(node.place) == is_first);
            let known = node.known.extract_if(.., |model| model.0[place] == value).collect();
            let depth = node.depth + u32::from(node.depth > 0 || !is_first);
            node.children_offered += 1;
            node.child = walk.enter();
            if node.child.is_some() {
                splitter.propagator.assume(literal(self.shown[place], value));
                if splitter.propagator.propagate().is_ok() {
                    nodes.extend(splitter.visit(walk, Some(place), depth, known));
                }
            }
        }
    }

    fn first_value(&self, place: usize) -> bool {
        self.guide.as_ref().is_some_and(|guide| guide.0[place])
    }

    fn give_up(&self) -> Error {
        self.has_given_up.store(true, Ordering::Relaxed);
        Error::new("the solver gave up on a cube that cannot be split")
    }

    /// The solution of a model. Under a projection, a new solver gives the other variables their values,
    /// so that those depend on the model alone, and not on how it was found.
    fn solution(&self, model: &Values, go_on: GoOn) -> Result<Solution> {
        if !self.is_projected {
            return (self.decoder)(model);
        }
        let mut clauses = self.clauses.clone();
        for (&variable, &value) in self.shown.iter().zip(&model.0) {
            clauses.push([literal(variable, value)]);
        }
        let (shown, clauses) = ((1..=clauses.variables).collect(), Arc::new(clauses));
        let query =
            Query { clauses, shown, most_models: 1, effort: u64::MAX, seed: self.seed, drat: None };
        let reply = self.solver.ask(query, &mut |_| go_on())?;
        match reply.models.first() {
            Some(whole) => (self.decoder)(whole),
            None if reply.is_complete => {
                Err(Error::fault("the solver denies a model that it gave"))
            }
            None => Err(self.give_up()),
        }
    }
}

impl Splitter<'_> {
    /// Settles the node that a split at `above` has led to, or else returns it to be split.
    fn visit(
        &mut self,
        walk: &mut dyn AnyWalk,
        above: Option<usize>,
        depth: u32,
        mut known: Vec<Values>,
    ) -> Option<Node> {
        let (cubes, from) = (self.cubes, above.map_or(0, |place| place + 1));
        let is_guided = depth == 0 && above.is_some();
        if cubes.factors && !is_guided {
            self.factor_out(from, &mut known);
        }
        let place = self.open_places(from).next();
        if place.is_none() && depth == 0 {
            known = cubes.guide.iter().cloned().collect();
        }
        let is_shared = walk.must_split();
        let is_attempted =
            place.is_none() || !is_guided && !is_shared && !self.has_too_many(&known);
        let mut solutions = None;
        if is_attempted {
            walk.work(&mut |go_on| {
                if self.list(from, depth, &mut known, go_on)? {
                    solutions = Some(self.solutions(from, &mut known, go_on)?);
                } else if place.is_none() {
                    return Err(cubes.give_up());
                }
                Ok(())
            });
        }
        if let Some(solutions) = solutions {
            let told = (known.len() as u128) << self.free.len().min(MOST_FACTORS_TOLD);
            walk.add(BigUint::from(known.len()) << self.free.len(), told - solutions.len() as u128);
            solutions.into_iter().for_each(|solution| walk.found(solution));
            return None;
        }
        let (trail, free) = (self.propagator.trail().len(), self.free.len());
        let depth = if is_shared { depth.min(1) } else { depth };
        Some(Node { trail, free, place: place?, depth, children_offered: 0, known, child: None })
    }

    /// Whether these models show the cube to have more than a leaf may. A model needs one true literal of
    /// each clause, and stands for as many as its other variables allow. Listing those one by one would be
    /// slow just where there are many free variables, or a long clause.
    fn has_too_many(&self, known: &[Values]) -> bool {
        let Cubes { shown, clauses, tuning, wants_one, .. } = *self.cubes;
        let Some(model) = known.first() else { return false };
        if known.len() > tuning.most_models || wants_one {
            return !wants_one;
        }
        // By variable: the true literal of an open one of the puzzle's, and whether a clause needs it.
        let mut holding = vec![(0, false); clauses.variables + 1];
        for place in self.open_places(0) {
            holding[shown[place]].0 = literal(shown[place], model.0[place]);
        }
        for clause in self.remains() {
            let holds = clause.filter(|&one| holding[variable(one)].0 == one);
            if let Some(needed) = holds.max_by_key(|&one| holding[variable(one)].1) {
                holding[variable(needed)].1 = true;
            }
        }
        let spare =
            holding.iter().filter(|&&(literal, is_needed)| literal != 0 && !is_needed).count();
        spare > tuning.most_models.ilog2() as usize
    }

    /// Those of a leaf's models, in order. A count keeps only its first solution, and a projected model
    /// costs a call of the solver, so the others of such a leaf are left out.
    fn solutions(&self, from: usize, models: &mut [Values], go_on: GoOn) -> Result<Vec<Solution>> {
        let cubes = self.cubes;
        models.sort_by_cached_key(|model| {
            (from..model.0.len()).map(|at| model.0[at] != cubes.first_value(at)).collect_vec()
        });
        let wanted = if cubes.is_projected && cubes.factors { 1 } else { models.len() };
        models.iter().take(wanted).map(|model| cubes.solution(model, go_on)).collect()
    }

    fn open_places(&self, from: usize) -> impl Iterator<Item = usize> {
        let shown = self.cubes.shown;
        (from..shown.len()).filter(|&place| self.propagator.value(shown[place] as i32).is_none())
    }

    /// The open literals of each clause that does not hold yet.
    fn remains(&self) -> impl Iterator<Item = impl Iterator<Item = i32>> {
        let value = |literal: i32| self.propagator.value(literal);
        let clauses = self.cubes.clauses.iter();
        let open = clauses.filter(move |clause| clause.iter().all(|&one| value(one) != Some(true)));
        open.map(move |clause| clause.iter().copied().filter(move |&one| value(one).is_none()))
    }

    fn factor_out(&mut self, from: usize, known: &mut Vec<Values>) {
        let mut occurs = vec![false; self.cubes.clauses.variables + 1];
        self.remains().flatten().for_each(|literal| occurs[variable(literal)] = true);
        let free = self.open_places(from).filter(|&place| !occurs[self.cubes.shown[place]]);
        for place in free.collect_vec() {
            let value = self.cubes.first_value(place);
            self.propagator.assume(literal(self.cubes.shown[place], value));
            self.free.push(place);
            known.iter_mut().for_each(|model| model.0[place] = value);
        }
        self.propagator.propagate().expect("no open clause has a free variable");
        *known = known.drain(..).unique().collect();
    }

    /// Adds models of the current cube to `known`, and says whether they are all there now.
    fn list(&self, from: usize, depth: u32, known: &mut Vec<Values>, go_on: GoOn) -> Result<bool> {
        let Cubes { solver, seed, tuning, .. } = *self.cubes;
        let open = self.open_places(from).collect_vec();
        let value = |&variable: &usize| self.propagator.value(variable as i32) == Some(true);
        let cube = Values(self.cubes.shown.iter().map(value).collect());
        if open.is_empty() && (!known.is_empty() || self.remains().next().is_none()) {
            *known = vec![cube];
            return Ok(true);
        }
        let is_one_enough = open.is_empty() || self.cubes.wants_one;
        let clauses = self.renumbered(&open, known);
        // With so few clauses, one model may well show that there are too many.
        let looks_first = known.is_empty() && !is_one_enough && clauses.len() < open.len();
        let query = Query {
            clauses: Arc::new(clauses),
            shown: (1..=open.len()).collect(),
            most_models: if is_one_enough || looks_first {
                1
            } else {
                tuning.most_models + 1 - known.len()
            },
            effort: match open.len() {
                0 => u64::MAX,
                _ => tuning.first_effort.saturating_mul(4_u64.saturating_pow(depth)),
            },
            seed,
            drat: None,
        };
        let reply = solver.ask(query, &mut |_| go_on())?;
        known.extend(reply.models.into_iter().map(|values| {
            let mut model = cube.clone();
            open.iter().zip(values.0).for_each(|(&place, value)| model.0[place] = value);
            model
        }));
        if looks_first && !known.is_empty() && !self.has_too_many(known) {
            return self.list(from, depth, known, go_on);
        }
        Ok(reply.is_complete || is_one_enough && !known.is_empty())
    }

    /// What is left of the clauses, with a blocking clause for each known model. The open variables
    /// of the puzzle are numbered first, and the others as they occur.
    fn renumbered(&self, open: &[usize], known: &[Values]) -> Clauses {
        let (mut numbers, mut used) = (vec![0; self.cubes.clauses.variables + 1], open.len());
        (1..).zip(open).for_each(|(number, &place)| numbers[self.cubes.shown[place]] = number);
        let mut clauses = Clauses::default();
        for clause in self.remains() {
            clauses.push(clause.map(|old| {
                if numbers[variable(old)] == 0 {
                    used += 1;
                    numbers[variable(old)] = used;
                }
                literal(numbers[variable(old)], old > 0)
            }));
        }
        for model in known {
            clauses.push((1..).zip(open).map(|(number, &place)| literal(number, !model.0[place])));
        }
        clauses.variables = used;
        clauses
    }
}
