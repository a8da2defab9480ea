//! The strategy `cover`: each corner, and the target, is a primary item. Each cube is a secondary
//! one; so is each side of the block and each inner wall, with a colour.

use alcuin_core::{Job, Result};
use alcuin_cover::ExactCover;
use itertools::iproduct;

use super::rules::{Block, ColourCubes};
use super::set::{Faces, inner, outer, placements, targets};

pub(super) fn search(problem: &ColourCubes, job: &mut Job<ColourCubes>) -> Result<()> {
    let (targets, matrix) = (targets(problem), matrix(problem)?);
    let placements = placements(&targets);
    matrix.search(job, |options| {
        let cubes = options[1..].iter().map(|option| placements[option - targets.len()].1);
        Block::new(targets[options[0]], cubes)
    })
}

/// The options are the targets, and then the placements.
pub(super) fn matrix(problem: &ColourCubes) -> Result<ExactCover> {
    let wall =
        |corner: usize, axis: usize| format!("wall{}{}", corner & !(1 << axis), corner | 1 << axis);
    let side = |faces: Faces, face: usize| format!("side{face}:{}", char::from(faces.0[face]));
    let walls = iproduct!(0..8, 0..3).filter(|(corner, axis)| corner >> axis & 1 == 0);
    let mut matrix = ExactCover::new(
        ["target".to_owned()].into_iter().chain((0..8).map(|corner| format!("corner{corner}"))),
        (0..30)
            .map(|cube| format!("cube{cube}"))
            .chain((0..6).map(|face| format!("side{face}")))
            .chain(walls.map(|(corner, axis)| wall(corner, axis))),
    )?;
    let targets = targets(problem);
    for &target in &targets {
        let mut option = vec!["target".to_owned()];
        option.extend((0..6).map(|face| side(target, face)));
        option.extend((!problem.with_target).then(|| format!("cube{}", target.cube())));
        matrix.add_option(option)?;
    }
    for (corner, faces) in placements(&targets) {
        let mut option = vec![format!("corner{corner}"), format!("cube{}", faces.cube())];
        for axis in 0..3 {
            let colour = char::from(faces.0[inner(corner, axis)]);
            option.push(side(faces, outer(corner, axis)));
            option.extend(problem.touching.then(|| format!("{}:{colour}", wall(corner, axis))));
        }
        matrix.add_option(option)?;
    }
    Ok(matrix)
}
