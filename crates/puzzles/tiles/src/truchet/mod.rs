//! The problem `truchet`.

mod classes;
mod rules;

use alcuin_core::{BigUint, Describe, Evidence, Job, Question, Result, Walk, Work, ensure};
use alcuin_draw::{Colour, Picture};
use alcuin_symmetry::Motion;
use itertools::{Itertools, iproduct};

use self::classes::Symmetries;
pub use self::rules::{Design, Symmetry, Truchet};

const EQUIVALENCES: [(&str, &str); 5] = [
    ("rotation", "The whole picture's rotations"),
    ("dihedral", "Its rotations and reflections"),
    ("swap", "Swapping black and white"),
    ("torus", "Cyclic shifts of the rows and of the columns"),
    ("turn", "Giving every tile a quarter turn in its place"),
];
const BURNSIDE: &str =
    "The number of classes is the average number of designs that a symmetry keeps (Burnside).";
const PRODUCT: &str = "Tiles that no symmetry links are chosen independently.";

/// The problem `truchet`.
pub fn truchet() -> Describe<Truchet> {
    Describe::new("truchet", Truchet::new(1, 1))
        .about("Designs of square tiles that a diagonal cuts into black and white")
        .rules("Each tile lies in one of four ways. solve gives a design at random, from the seed.")
        .nouns("design", "designs")
        .param("rows", "The rectangle's height", |truchet| &mut truchet.rows)
        .within(1..=256)
        .required()
        .param("columns", "Its width", |truchet| &mut truchet.columns)
        .within(1..=256)
        .required()
        .param("symmetry", "What a design must have", |truchet| &mut truchet.symmetry)
        .strategy(
            "orbits",
            "Chooses a tile for each orbit of cells; counts classes by Burnside",
            answer,
        )
        .work(
            |_, question| {
                if question == Question::Enumerate { Work::TreeSearch } else { Work::Direct }
            },
        )
        .serves("solve and count, and enumerate up to 64 tiles", |truchet, question| {
            question != Question::Enumerate || truchet.rows * truchet.columns <= 64
        })
        .up_to(&EQUIVALENCES, |truchet, names| {
            ensure!(truchet.symmetry == Symmetry::None, "--up-to does not go with symmetry=");
            Ok(Symmetries::new(truchet, names).classifier())
        })
        .text(|_, design| {
            let sign = |tile: u8| ['◤', '◥', '◢', '◣'][usize::from(tile - b'0')];
            design.rows.iter().map(|row| row.bytes().map(sign).join("")).join("\n")
        })
        .picture(draw)
        .known("count rows=2 columns=2 --up-to rotation", "count=70 facts.labelled=256")
        .known("solve rows=8 columns=8 symmetry=dihedral", "status=solved")
        .known("count rows=4 columns=4 symmetry=dihedral", "count=16")
        .known("solve rows=3 columns=3 symmetry=rotation", "status=impossible")
}

/// Tiles in their cells.
type Patch = Vec<([usize; 2], usize)>;

/// For each orbit of cells, the ways to tile it symmetrically.
fn choices(&Truchet { rows, columns, symmetry }: &Truchet) -> Vec<Vec<Patch>> {
    let is_required = |motion: &Motion| match symmetry {
        Symmetry::None => motion.side(0) == 0 && motion.is_rotation(),
        Symmetry::Mirror => motion.side(0) == 0,
        Symmetry::HalfTurn => motion.is_rotation() && !motion.transposes(),
        Symmetry::Rotation => motion.is_rotation(),
        Symmetry::Dihedral => true,
    };
    let motions = Motion::all(rows, columns).filter(is_required).collect_vec();
    let cells = iproduct!(0..rows, 0..columns).map(<[usize; 2]>::from);
    let patches =
        cells.filter(|&cell| motions.iter().all(|motion| motion.cell(cell) >= cell)).map(|cell| {
            let patch = |corner| {
                motions
                    .iter()
                    .map(|motion| (motion.cell(cell), motion.corner(corner)))
                    .sorted_unstable()
                    .dedup()
                    .collect_vec()
            };
            (0..4).map(patch).filter(|patch| patch.iter().map(|tile| tile.0).all_unique()).collect()
        });
    patches.collect()
}

fn design<'a>(truchet: &Truchet, patches: impl IntoIterator<Item = &'a Patch>) -> Design {
    let mut rows = vec![vec!['0'; truchet.columns]; truchet.rows];
    patches
        .into_iter()
        .flatten()
        .for_each(|&([row, column], corner)| rows[row][column] = char::from(b'0' + corner as u8));
    Design::new(rows.into_iter().map(String::from_iter))
}

fn answer(truchet: &Truchet, job: &mut Job<Truchet>) -> Result<()> {
    let (choices, mut random) = (choices(truchet), fastrand::Rng::with_seed(job.seed()));
    if choices.iter().any(Vec::is_empty) {
        job.impossible(Evidence::Search);
        return Ok(());
    } else if job.question() == Question::Enumerate {
        return job.search(|walk| list(truchet, walk, &choices, &mut Vec::new()));
    }
    job.witness(design(truchet, choices.iter().filter_map(|patches| random.choice(patches))))?;
    if job.question() == Question::Count {
        let sizes = choices.iter().map(Vec::len).counts().into_iter();
        let mut count: BigUint =
            sizes.map(|(size, orbits)| BigUint::from(size).pow(orbits as u32)).product();
        if !job.up_to().is_empty() {
            let classes = Symmetries::new(truchet, job.up_to()).classes(job)?;
            job.labelled(std::mem::replace(&mut count, classes));
        }
        let theorem = job.theorem(if job.up_to().is_empty() { PRODUCT } else { BURNSIDE });
        job.count(count, theorem);
    }
    Ok(())
}

fn list<'a>(
    truchet: &Truchet,
    walk: &mut Walk<Design>,
    choices: &'a [Vec<Patch>],
    chosen: &mut Vec<&'a Patch>,
) {
    let Some(patches) = choices.get(chosen.len()) else {
        return walk.found(|| design(truchet, chosen.iter().copied()));
    };
    for patch in patches {
        chosen.push(patch);
        walk.child(|walk| list(truchet, walk, choices, chosen));
        chosen.pop();
    }
}

fn draw(truchet: &Truchet, design: &Design) -> Picture {
    let (mut picture, square) = (Picture::new(), [[0, 0], [1, 0], [1, 1], [0, 1]]);
    for ([row, column], corner) in design.tiles() {
        let corners = [3, 0, 1].map(|step| square[(corner + step) % 4]);
        picture.polygon(corners.map(|[x, y]| [(column + x) as f64, (row + y) as f64]), Colour::INK);
    }
    picture.outline(
        square.map(|[x, y]| [(x * truchet.columns) as f64, (y * truchet.rows) as f64]),
        0.04,
        Colour::INK,
    );
    picture
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use alcuin_core::{Problem, Run};

    use super::*;

    #[test]
    fn burnside_agrees_with_the_listing_for_every_sum() {
        let sums =
            EQUIVALENCES.iter().map(|one| one.0).powerset().skip(1).map(|names| names.join("+"));
        for (sum, (rows, columns)) in
            sums.cartesian_product([(1, 1), (1, 4), (2, 2), (3, 2), (3, 3)])
        {
            if rows * columns < 9 || sum == "dihedral+torus+turn" {
                let (problem, run) = (Truchet::new(rows, columns), Run::new().up_to(&sum));
                let listed =
                    truchet().enumerate(&problem, &run, |_| ControlFlow::Continue(())).unwrap();
                assert_eq!(
                    truchet().count(&problem, &run).unwrap().count(),
                    listed.count(),
                    "{sum} {problem:?}"
                );
            }
        }
    }

    #[test]
    fn symmetric_designs_are_those_that_the_checker_accepts() {
        let symmetries =
            [Symmetry::Mirror, Symmetry::HalfTurn, Symmetry::Rotation, Symmetry::Dihedral];
        for (symmetry, (rows, columns)) in
            iproduct!(symmetries, [(1, 1), (1, 2), (2, 2), (2, 3), (3, 2), (2, 4)])
        {
            let problem = Truchet::new(rows, columns).symmetry(symmetry);
            let all = (0..rows * columns).map(|_| '0'..='3').multi_cartesian_product();
            let valid = all.filter(|tiles| {
                problem.check(&Design::new(tiles.chunks(columns).map(String::from_iter))).is_ok()
            });
            assert_eq!(
                truchet().count(&problem, &Run::new()).unwrap().count(),
                Some(&valid.count().into())
            );
        }
    }
}
