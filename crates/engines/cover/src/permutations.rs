//! What a user's permutations of items do to the options.

use std::collections::HashMap;

use alcuin_core::{Error, Result, ensure, quote};
use itertools::Itertools;

use crate::cycles::Permutations;
use crate::matrix::ExactCover;

impl Permutations {
    /// For each permutation, the image of every option. One that is no automorphism is refused.
    pub(crate) fn on_options(&self, matrix: &ExactCover) -> Result<Vec<Vec<u32>>> {
        let incidence = &matrix.incidence;
        let key = |option: u32, marks: Vec<u32>| {
            (incidence.cost(option), marks.into_iter().sorted_unstable().collect_vec())
        };
        let alike = (0..incidence.options() as u32)
            .into_group_map_by(|&option| key(option, incidence.marks(option).to_vec()));
        let on_options = |cycles: &[Vec<String>]| {
            let (items, mut images) = (on_items(matrix, cycles)?, vec![0; incidence.options()]);
            let image = |&mark: &u32| match matrix.word(mark).split_once(':') {
                None => Some(items[mark as usize]),
                Some((_, colour)) => matrix.mark_of(&format!(
                    "{}:{colour}",
                    matrix.word(items[incidence.item_of(mark) as usize])
                )),
            };
            for options in alike.values().sorted_unstable() {
                let marks: Option<_> = incidence.marks(options[0]).iter().map(image).collect();
                let theirs = marks.and_then(|marks| alike.get(&key(options[0], marks)));
                let theirs =
                    theirs.filter(|theirs| theirs.len() == options.len()).ok_or_else(|| {
                        let words = quote(
                            &matrix.option(options[0] as usize).into_iter().flatten().join(" "),
                        );
                        Error::new(format!(
                            "it is no automorphism: option {}, {words}, has no image",
                            options[0]
                        ))
                    })?;
                options
                    .iter()
                    .zip(theirs)
                    .for_each(|(&option, &image)| images[option as usize] = image);
            }
            Ok(images)
        };
        let blamed = |(number, cycles): &(usize, Vec<_>)| {
            on_options(cycles)
                .map_err(|it: Error| it.at(format_args!("{}, line {number}", self.file)))
        };
        self.lines.iter().map(blamed).collect()
    }

    /// For each permutation, the images of the items that it moves, by name.
    pub(crate) fn by_name<'a>(
        &'a self,
        matrix: &'a ExactCover,
    ) -> impl Iterator<Item = HashMap<&'a str, &'a str>> {
        self.lines
            .iter()
            .map(|(_, cycles)| cycles.iter().flat_map(|cycle| steps(matrix, cycle)).collect())
    }
}

/// Each item of a cycle with the next. Commas part items too, unless they are in a name.
fn steps<'a>(matrix: &ExactCover, cycle: &'a [String]) -> Vec<(&'a str, &'a str)> {
    let parts =
        |word: &'a String| word.split(move |it| it == ',' && matrix.mark_of(word).is_none());
    let names = cycle.iter().flat_map(parts).filter(|name| !name.is_empty()).collect_vec();
    names.iter().copied().zip(names.iter().copied().cycle().skip(1)).collect()
}

fn on_items(matrix: &ExactCover, cycles: &[Vec<String>]) -> Result<Vec<u32>> {
    let mut images = vec![None; matrix.incidence.items];
    let number = |name: &str| {
        let item = matrix.mark_of(name).filter(|&mark| (mark as usize) < matrix.incidence.items);
        item.ok_or_else(|| Error::new(format!("{} is no item", quote(name))))
    };
    for (name, next) in cycles.iter().flat_map(|cycle| steps(matrix, cycle)) {
        let (item, image) = (number(name)? as usize, number(next)?);
        ensure!(images[item].replace(image).is_none(), "the item {} is named twice", quote(name));
        let [own, its] = [item, image as usize].map(|one| matrix.incidence.multiplicities.get(one));
        ensure!(
            own == its,
            "it is no automorphism: {} and {} are not wanted alike",
            quote(name),
            quote(next)
        );
    }
    Ok((0..).zip(images).map(|(item, image)| image.unwrap_or(item)).collect())
}
