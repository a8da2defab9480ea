//! The orbits of flags at one vertex: a vertex figure, folded by each of its groups of symmetries.

use itertools::{Itertools, iproduct};

use crate::vertex_figures;

pub(super) struct Star {
    /// Which vertex figure it is of.
    pub(super) figure: u8,
    pub(super) flags: Vec<StarFlag>,
}

#[derive(Clone, Copy)]
pub(super) struct StarFlag {
    /// The flag with the other edge, and the one with the other tile.
    pub(super) next: [u8; 2],
    pub(super) sides: u8,
    /// The first flag from which the star looks the same.
    pub(super) like: u8,
}

impl Star {
    /// A walk from one flag that tells the whole star.
    fn view(&self, start: usize) -> Vec<u8> {
        let walk = [0, 1].into_iter().cycle().take(24).scan(start, |at, step| {
            *at = self.flags[*at].next[step].into();
            Some([self.flags[*at].sides, u8::from(*at == start)])
        });
        walk.flatten().collect()
    }
}

/// Stars of figures with few polygons are rare in tilings, and come first.
pub(super) fn stars(regular: bool) -> Vec<Star> {
    let figures = (0..)
        .zip(vertex_figures::all())
        .filter(|(_, polygons)| !regular || polygons.iter().all_equal());
    let stars = figures.flat_map(|(figure, polygons)| {
        // Flags 2i and 2i + 1 lie in polygon i. A group is a turn, and perhaps a mirror.
        let count = 2 * polygons.len();
        let periods = (2..=count).rev().step_by(2).filter(move |period| count % period == 0);
        iproduct!(periods, (1..count).step_by(2).map(Some).chain([None])).filter_map(
            move |(period, mirror)| {
                let fold = |flag: usize| {
                    mirror
                        .map_or(usize::MAX, |mirror| (mirror + count - flag) % period)
                        .min(flag % period)
                };
                (0..count)
                    .all(|flag| polygons[flag / 2] == polygons[fold(flag) / 2])
                    .then_some(())?;
                let kept = (0..count).filter(|&flag| fold(flag) == flag).collect_vec();
                let number =
                    |flag: usize| kept.partition_point(|&other| other < fold(flag % count)) as u8;
                let across = |flag: usize| if flag % 2 == 1 { flag + 1 } else { flag + count - 1 };
                let flag = |&flag: &usize| StarFlag {
                    next: [flag ^ 1, across(flag)].map(number),
                    sides: polygons[flag / 2],
                    like: 0,
                };
                let mut star = Star { figure, flags: kept.iter().map(flag).collect() };
                let views = (0..kept.len()).map(|flag| star.view(flag)).collect_vec();
                for (flag, view) in star.flags.iter_mut().zip(&views) {
                    flag.like = views.iter().position(|other| other == view).unwrap_or(0) as u8;
                }
                Some((views.into_iter().min(), star))
            },
        )
    });
    stars.unique_by(|star| star.0.clone()).map(|star| star.1).collect()
}
