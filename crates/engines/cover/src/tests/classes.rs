//! Classes and invariant covers, against the listed group and the published figures.

use std::collections::{BTreeMap, BTreeSet};

use alcuin_core::{Fact, Problem, Run, Source};
use itertools::Itertools;

use super::matrices::{covers, latin_squares, read, triples};
use crate::cycles::Permutations;
use crate::{Cover, ExactCover, exact_cover};

const ROTATION: &str = "(p0 p1 p2)(q0 q1 q2)(x0 x1 x2)";

/// Two or three orbits of options under [`ROTATION`], and perhaps under more by chance.
fn rotated(seed: u64) -> ExactCover {
    let mut random = fastrand::Rng::with_seed(seed);
    let [p, q] = [(); 2].map(|()| random.choice(["", "", "0:1|", "2|", "1:2|"]).unwrap());
    let mut text = format!("{p}p0 {p}p1 {p}p2 {q}q0 {q}q1 {q}q2 | x0 x1 x2\n");
    for orbit in 0..random.usize(2..=3) {
        let (length, mut items) = (random.usize(0..3), (0..9).collect_vec());
        random.shuffle(&mut items);
        let items = [3 * (orbit % 2)]
            .into_iter()
            .chain(items.into_iter().take(length))
            .unique()
            .collect_vec();
        let colours = items
            .iter()
            .map(|&item| if item < 6 { "" } else { ["", ":a", ":b"][random.usize(..3)] })
            .collect_vec();
        let cost =
            if seed.is_multiple_of(3) { format!("|{}", random.u8(..2)) } else { String::new() };
        for turn in 0..3 {
            let word = |(item, colour): (&usize, &&str)| {
                format!("{}{}{colour}", ["p", "q", "x"][item / 3], (item + turn) % 3)
            };
            text += &format!("{} {cost}\n", items.iter().zip(&colours).map(word).join(" "));
        }
    }
    read(&text)
}

/// Every permutation of the options under which the items, without their names, have the same options.
fn automorphisms(matrix: &ExactCover) -> Vec<Vec<usize>> {
    let (incidence, options) = (&matrix.incidence, matrix.options());
    let shape = |order: &[usize]| {
        let holders = |mark| {
            (0..order.len())
                .filter(|&place| incidence.marks(order[place] as u32).contains(&mark))
                .collect_vec()
        };
        let colours = |item| {
            (incidence.items as u32..incidence.words() as u32)
                .filter(move |&mark| incidence.item_of(mark) == item)
        };
        let items = (0..incidence.items as u32).map(|item| {
            (
                incidence.multiplicities.get(item as usize),
                holders(item),
                colours(item).map(holders).filter(|it| !it.is_empty()).sorted().collect_vec(),
            )
        });
        (
            items.sorted().collect_vec(),
            order.iter().map(|&option| incidence.cost(option as u32)).collect_vec(),
        )
    };
    (1..=options).fold(vec![Vec::new()], |starts, length| {
        let own = shape(&(0..length).collect_vec());
        let longer = starts
            .iter()
            .cartesian_product(0..options)
            .filter(|(start, next)| !start.contains(next));
        longer
            .map(|(start, next)| [&start[..], &[next]].concat())
            .filter(|start| shape(start) == own)
            .collect()
    })
}

fn permutations(text: &str) -> Option<std::sync::Arc<Permutations>> {
    Some(Permutations::read(&Source::new("group", text)).unwrap().into())
}

#[test]
fn classes_are_the_orbits_of_the_listed_group() {
    let mut total = 0;
    for seed in 0..150 {
        let mut matrix = rotated(seed);
        matrix.symmetries = permutations(ROTATION);
        let all = covers(&matrix, &Run::new().strategy("cells")).0;
        let turn = matrix.symmetries.as_ref().unwrap().on_options(&matrix).unwrap().remove(0);
        let turns = (0..3).map(|times| {
            (0..matrix.options()).map(|it| (0..times).fold(it, |it, _| turn[it] as usize)).collect()
        });
        for (name, group) in
            [("isomorphism", automorphisms(&matrix)), ("symmetries", turns.collect())]
        {
            let orbit = |cover: &Cover| -> BTreeSet<_> {
                group
                    .iter()
                    .map(|images| cover.options.iter().map(|&it| images[it]).sorted().collect_vec())
                    .collect()
            };
            let expected: BTreeSet<_> = all.iter().map(orbit).collect();
            total += expected.len();
            for strategy in ["orbits", "memo"] {
                let found =
                    covers(&matrix, &Run::new().up_to(name).strategy(strategy).threads(1)).0;
                assert!(
                    found.iter().map(orbit).sorted().eq(expected.iter().cloned()),
                    "{name} by {strategy}\n{matrix}"
                );
            }
            let answer = exact_cover().count(&matrix, &Run::new().up_to(name).threads(1)).unwrap();
            assert_eq!(
                (answer.count(), answer.labelled()),
                (Some(&expected.len().into()), Some(all.len().into()))
            );
            assert_eq!(answer.fact("group"), Some(&group.len().into()), "{matrix}");
            if !all.is_empty() {
                let stabilisers: BTreeMap<_, _> = expected
                    .iter()
                    .counts_by(|orbit| group.len() / orbit.len())
                    .into_iter()
                    .collect();
                assert_eq!(answer.fact("automorphisms"), Some(&Fact::map(stabilisers)), "{matrix}");
            }
        }
    }
    assert!(total > 200, "{total}");
}

#[test]
fn invariant_covers_are_those_that_the_checker_accepts() {
    let mut total = 0;
    for seed in 0..150 {
        let mut matrix = rotated(seed);
        matrix.invariant_under = permutations(ROTATION);
        let subsets = (0..matrix.options())
            .powerset()
            .map(Cover::new)
            .filter(|cover| matrix.check(cover).is_ok());
        let expected = subsets
            .min_set_by_key(|it| matrix.value(it))
            .into_iter()
            .map(|it| it.options)
            .sorted()
            .collect_vec();
        total += expected.len();
        for strategy in
            &["bitset", "memo", "orbits", "sat"][..if matrix.has_costs() { 3 } else { 4 }]
        {
            let found = covers(&matrix, &Run::new().strategy(*strategy).threads(1)).0;
            assert_eq!(
                found.into_iter().map(|it| it.options).sorted().collect_vec(),
                expected,
                "{strategy}\n{matrix}"
            );
        }
    }
    assert!(total > 30, "{total}");
}

/// OEIS A003090 and A002860; A030129 and A030128; and the simple twofold triple systems on 7 and 9 points.
#[test]
fn designs_have_their_published_numbers() {
    for (matrix, classes, labelled) in [
        (latin_squares(5), 2_u32, Some(161_280_u64)),
        (latin_squares(6), 12, Some(812_851_200)),
        (triples(9, 1), 1, Some(840)),
        (triples(13, 1), 2, Some(1_197_504_000)),
        (triples(7, 2), 1, Some(120)),
        (triples(9, 2), 13, None),
    ] {
        let answer = exact_cover().count(&matrix, &Run::new().up_to("isomorphism")).unwrap();
        assert_eq!(answer.count(), Some(&classes.into()));
        assert!(labelled.is_none_or(|labelled| answer.labelled() == Some(labelled.into())));
        assert_eq!(
            exact_cover().count(&matrix, &Run::new()).unwrap().count(),
            answer.labelled().as_ref()
        );
    }
}

#[test]
fn a_permutation_that_is_no_automorphism_is_refused_with_its_line() {
    let mut matrix = read("a b 2|c\na\nb c\nc\n");
    for (text, message) in [
        ("# swap\n(a b)", "group, line 2: it is no automorphism: option 0, \"a\", has no image"),
        ("(a c)", "group, line 1: it is no automorphism: \"a\" and \"c\" are not wanted alike"),
        ("(a z)", "group, line 1: \"z\" is no item"),
        ("(a b)(a b)", "group, line 1: the item \"a\" is named twice"),
    ] {
        matrix.symmetries = permutations(text);
        assert_eq!(matrix.validate().unwrap_err().to_string(), message);
    }
}
