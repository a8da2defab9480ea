//! The user's symmetries: cycles of variables, or of assignments.

use std::collections::HashMap;

use alcuin_core::{Error, Result, ensure, quote};
use itertools::Itertools;

use crate::constraint::Var;
use crate::model::{Kept, Model};

/// On the values of all the variables that are moved.
const MOST_POINTS: u64 = 10_000;

pub(crate) struct Permutation {
    /// Its file and line.
    pub(crate) place: String,
    pub(crate) images: HashMap<(Var, i64), (Var, i64)>,
}

impl Permutation {
    pub(crate) fn image(&self, assignment: (Var, i64)) -> (Var, i64) {
        self.images.get(&assignment).copied().unwrap_or(assignment)
    }
}

impl Model {
    pub(crate) fn permutations(&self) -> Result<&[Permutation]> {
        let permutations: &Result<Vec<_>> = self.kept(Kept::Group, || {
            let Some((file, lines)) = self.symmetries.as_deref() else { return Ok(Vec::new()) };
            let mut names = HashMap::new();
            for output in self.shown() {
                let indices = output
                    .dimensions
                    .iter()
                    .map(|&[first, last]| first..=last)
                    .multi_cartesian_product();
                let name = |index: Vec<i64>| {
                    if index.is_empty() {
                        output.name.clone()
                    } else {
                        format!("{}[{}]", output.name, index.iter().format(","))
                    }
                };
                names.extend(indices.map(name).zip(output.vars.iter().copied()));
            }
            let permutation = |(line, cycles): &(usize, Vec<_>)| {
                let place = format!("{file}, line {line}");
                self.images(&names, cycles)
                    .map_err(|error| error.at(&place))
                    .map(|images| Permutation { place, images })
            };
            lines.iter().map(permutation).collect()
        });
        permutations.as_deref().map_err(Error::clone)
    }

    fn images(
        &self,
        names: &HashMap<String, Var>,
        cycles: &[Vec<String>],
    ) -> Result<HashMap<(Var, i64), (Var, i64)>> {
        let (domains, mut images) = (&self.statement.domains, HashMap::new());
        let parse = |word: &String| {
            let (name, value) = word
                .trim_end_matches(',')
                .split_once('=')
                .map_or((word.trim_end_matches(','), None), |(name, value)| (name, Some(value)));
            let var = names
                .get(name)
                .ok_or_else(|| Error::new(format!("{} is no output variable", quote(name))))?;
            let number =
                |value: &str| value.parse().ok().or(value.parse::<bool>().ok().map(i64::from));
            let value = value.map(|value| {
                number(value).ok_or_else(|| Error::new(format!("{} is no value", quote(value))))
            });
            Ok((*var, value.transpose()?))
        };
        for cycle in cycles {
            let cycle: Vec<(Var, Option<i64>)> = cycle.iter().map(parse).collect::<Result<_>>()?;
            ensure!(
                cycle.iter().map(|it| it.1.is_some()).all_equal(),
                "a cycle is of variables or of assignments, not of both"
            );
            let moved = cycle.iter().filter(|it| it.1.is_none()).map(|it| &domains[it.0.0]);
            let size = moved
                .clone()
                .fold(images.len() as u64, |size, domain| size.saturating_add(domain.size()));
            ensure!(size <= MOST_POINTS, "it moves more than {MOST_POINTS} assignments");
            let values =
                moved.flat_map(|domain| domain.values()).sorted_unstable().dedup().collect_vec();
            for (&(from, value), &(to, its)) in cycle.iter().circular_tuple_windows() {
                for (value, its) in values.iter().map(|&value| (value, value)).chain(value.zip(its))
                {
                    // Two names may be of one variable.
                    let earlier = images.insert((from, value), (to, its));
                    ensure!(
                        earlier.is_none_or(|earlier| earlier == (to, its)),
                        "a variable or an assignment is moved twice"
                    );
                }
            }
        }
        Ok(images)
    }
}
