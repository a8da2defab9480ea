//! The cactus plot: for each contender, how many runs it solves within each time.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use super::summary::Summary;

const WIDTH: f64 = 16.0;
const HEIGHT: f64 = 10.0;
const TEXT: f64 = 0.45;
/// No process takes less.
const LEAST_SECONDS: f64 = 1e-3;
/// The colours repeat after so many, and the marks then change.
const COLOURS: usize = 7;

pub(super) fn plot(summary: &Summary) -> Picture {
    let height = |seconds: f64| seconds.max(LEAST_SECONDS).log10();
    let solved =
        summary.totals.iter().flat_map(|score| &score.times).filter(|time| time.is_finite());
    let (least, most) =
        solved.map(|&time| height(time)).minmax().into_option().unwrap_or((0.0, 1.0));
    let (lowest, highest) = (least.floor(), most.floor() + 1.0);
    let runs = summary.totals.iter().map(|score| score.runs).max().unwrap_or(1);
    let at = |run: usize, power: f64| {
        [WIDTH * run as f64 / runs as f64, HEIGHT * (highest - power) / (highest - lowest)]
    };

    let mut picture = Picture::new();
    for power in lowest as i32..=highest as i32 {
        let [_, y] = at(0, power.into());
        picture.line([0.0, y], [WIDTH, y], 0.03, Colour::FAINT);
        picture.label([-0.3, y], 10_f64.powi(power).to_string(), TEXT, Align::End);
    }
    let strides = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    for run in
        (0..=runs).step_by(strides.into_iter().find(|stride| runs <= 10 * stride).unwrap_or(1))
    {
        let [x, _] = at(run, lowest);
        picture.line([x, HEIGHT], [x, HEIGHT + 0.15], 0.03, Colour::INK);
        picture.label([x, HEIGHT + 0.6], run.to_string(), TEXT, Align::Centre);
    }
    picture.line([0.0, 0.0], [0.0, HEIGHT], 0.03, Colour::INK);
    picture.line([0.0, HEIGHT], [WIDTH, HEIGHT], 0.03, Colour::INK);
    picture.label([0.0, -0.7], "processor seconds", TEXT, Align::Start);
    picture.label([WIDTH / 2.0, HEIGHT + 1.4], "runs solved within that time", TEXT, Align::Centre);

    for (index, score) in summary.totals.iter().enumerate() {
        let solved = (1..).zip(&score.times).filter(|(_, time)| time.is_finite());
        let points = solved.map(|(run, &time)| at(run, height(time))).collect_vec();
        let key = [WIDTH + 1.0, 0.3 + 0.8 * index as f64];
        points
            .iter()
            .tuple_windows()
            .for_each(|(&from, &to)| picture.line(from, to, 0.06, Colour::nth(index)));
        points.iter().chain([&key]).for_each(|&point| mark(&mut picture, point, index));
        picture.label([key[0] + 0.4, key[1]], &score.contender, TEXT, Align::Start);
    }
    picture
}

fn mark(picture: &mut Picture, [x, y]: [f64; 2], index: usize) {
    const RADIUS: f64 = 0.13;
    match index / COLOURS % 2 {
        0 => picture.disc([x, y], RADIUS, Colour::nth(index)),
        _ => picture.rectangle([x - RADIUS, y - RADIUS], [2.0 * RADIUS; 2], Colour::nth(index)),
    }
}
