//! The strategy `sat`: a variable for each target, and for each cube in each position at each corner.

use alcuin_core::Result;
use alcuin_sat::{Cnf, Model, Variables};
use itertools::iproduct;

use super::rules::{Block, ColourCubes};
use super::set::{Faces, inner, outer, placements, targets};

type Choices = (Variables<Faces>, Variables<(usize, Faces)>);

pub(super) fn encode(problem: &ColourCubes, cnf: &mut Cnf) -> Result<Choices> {
    let targets = targets(problem);
    let target = cnf.variables("target", targets.iter().copied());
    let lies = cnf.variables("lies", placements(&targets));
    cnf.exactly_one(target.all());
    for corner in 0..8 {
        cnf.exactly_one(lies.select(|&(at, _)| at == corner));
        for (&goal, is_target) in target.iter() {
            let fitting = lies.select(|&(at, faces)| at == corner && faces.fits(corner, goal));
            cnf.clause(fitting.chain([!is_target]));
        }
    }
    for cube in 0..30 {
        let as_target = target.select(|goal| !problem.with_target && goal.cube() == cube);
        cnf.at_most_one(lies.select(|(_, faces)| faces.cube() == cube).chain(as_target));
    }
    if !problem.touching {
        return Ok((target, lies));
    }
    for ((&(corner, faces), placed), axis) in iproduct!(lies.iter(), 0..3) {
        let matching = lies.select(|&(at, other)| {
            at == corner ^ 1 << axis && other.0[outer(corner, axis)] == faces.0[inner(corner, axis)]
        });
        cnf.clause(matching.chain([!placed]));
    }
    Ok((target, lies))
}

pub(super) fn decode(_: &ColourCubes, (target, lies): &Choices, model: &Model) -> Block {
    let target = model.chosen(target).next().expect("exactly one target is chosen");
    Block::new(*target, model.chosen(lies).map(|&(_, faces)| faces))
}
