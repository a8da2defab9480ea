//! The problem `colour-cubes`.

mod cover;
mod picture;
mod rules;
mod sat;
mod selection;
mod set;

use alcuin_core::{Describe, Question, Work};
use alcuin_sat::Sat;

pub use self::rules::{Block, ColourCubes};

/// The problem `colour-cubes`.
pub fn colour_cubes() -> Describe<ColourCubes> {
    Describe::new("colour-cubes", ColourCubes::new())
        .about("Eight of MacMahon's 30 cubes make a double-size copy of another")
        .rules(
            "Six colours, a to f, paint a cube in 30 ways. Choose eight different cubes, and stack \
             them into a block whose sides have the colours of the target. A cube is written as it \
             lies: bottom, top, east, north, west, south.",
        )
        .nouns("block", "blocks")
        .param("target", "The cube to copy, or any for each of the 30 in one position", |cubes| {
            &mut cubes.target
        })
        .param("touching", "Faces that touch must match", |cubes| &mut cubes.touching)
        .param("with-target", "The target's own cube may be used", |cubes| &mut cubes.with_target)
        .strategy("cover", "Exact cover, with colours for the faces", cover::search)
        .export("dlx", |cubes, _| Ok(cover::matrix(cubes)?.to_string()))
        .sat("sat", "A variable for each position at each corner", sat::encode, sat::decode)
        .strategy("rule", "Ball's rule names the cubes, by turning corners", selection::by_rule)
        .work(|_, _| Work::Direct)
        .serves("solve", |_, question| question == Question::Solve)
        .up_to(&[("selection", "The same eight cubes")], |cubes, _| {
            Ok(selection::classifier(cubes))
        })
        .text(picture::text)
        .picture(picture::draw)
        .known("solve", "status=solved")
        .known("count --up-to selection", "count=1 facts.labelled=2")
        .known("count target=dbafec with-target=true", "count=2")
        .known("count target=any --strategy cover", "count=60")
}

#[cfg(test)]
mod tests {
    use alcuin_core::{Problem, Run};
    use itertools::Itertools;

    use super::set::{Faces, placements, targets};
    use super::*;

    #[test]
    fn searches_count_the_blocks_that_the_checker_accepts() {
        let loose = ColourCubes::new().touching(false).with_target(true);
        let target = targets(&loose)[0];
        let corners = placements(&[target]).into_iter().chunk_by(|&(corner, _)| corner);
        let corners = corners.into_iter().map(|(_, fits)| fits.map(|fit| fit.1).collect_vec());
        // A block is dropped as soon as it has a cube twice, which leaves far fewer to check.
        let blocks = corners.fold(vec![Vec::new()], |blocks: Vec<Vec<Faces>>, fits| {
            let longer = blocks.iter().cartesian_product(&fits);
            longer
                .filter(|(block, fit)| block.iter().all(|other| other.cube() != fit.cube()))
                .map(|(block, &fit)| [&block[..], &[fit]].concat())
                .collect()
        });
        let blocks = blocks.into_iter().map(|cubes| Block::new(target, cubes));
        let blocks = blocks.filter(|block| loose.check(block).is_ok()).collect_vec();
        for (touching, with_target) in [(true, true), (true, false), (false, true)] {
            let problem = ColourCubes::new().touching(touching).with_target(with_target);
            let valid = blocks.iter().filter(|block| problem.check(block).is_ok()).collect_vec();
            let sets = valid.iter().map(|block| {
                block.cubes.iter().map(|cube| Faces::of(cube).cube()).sorted().collect_vec()
            });
            let classes = sets.unique().count();
            for strategy in if touching { &["cover", "sat"][..] } else { &["cover"] } {
                let run = Run::new().strategy(*strategy).up_to("selection");
                let answer = colour_cubes().count(&problem, &run).unwrap();
                assert_eq!(answer.count(), Some(&classes.into()));
                assert_eq!(answer.fact("labelled"), Some(&valid.len().into()));
            }
        }
    }

    #[test]
    fn the_rule_serves_every_target() {
        for target in Faces::all().step_by(17) {
            let answer = colour_cubes()
                .solve(&ColourCubes::new().target(target), &Run::new().strategy("rule"));
            assert_eq!(answer.unwrap().solutions().len(), 1);
        }
    }
}
