//! One solution of each class under the user's symmetries.

use alcuin_core::{BigUint, Result, ensure};
use alcuin_symmetry::{CanonicalImages, StabiliserChain};
use itertools::Itertools;

use crate::assignment::Assignment;
use crate::model::Model;

/// The size of a checked solution's class, if it stands for that.
pub(crate) fn classifier(
    model: &Model,
) -> Result<impl Fn(&Assignment) -> Option<BigUint> + Send + Sync + use<>> {
    ensure!(model.symmetries.is_some(), "--up-to symmetries needs symmetries=FILE");
    let (permutations, go_on) = (model.permutations()?, &|| Ok(()));
    let points = permutations
        .iter()
        .flat_map(|it| it.images.keys())
        .copied()
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let generators = permutations.iter().map(|it| {
        points
            .iter()
            .map(|&point| points.partition_point(|&other| other < it.image(point)) as u32)
            .collect_vec()
    });
    let generators = generators.collect_vec();
    ensure!(
        generators.iter().all(|images| images.iter().all_unique()),
        "a symmetry takes two assignments to one"
    );
    let group = StabiliserChain::new(points.len(), &generators, go_on)?;
    let (order, images, model) = (group.order(), CanonicalImages::new(group), model.clone());
    Ok(move |solution: &Assignment| {
        let own = solution
            .pairs(&model)
            .ok()?
            .into_iter()
            .filter_map(|pair| points.binary_search(&pair).ok());
        let own = own.map(|point| point as u32).sorted_unstable().dedup().collect_vec();
        let image = images.of(&own, &[], &|| Ok(())).ok()?;
        (image.set == own).then(|| &order / image.stabiliser)
    })
}
