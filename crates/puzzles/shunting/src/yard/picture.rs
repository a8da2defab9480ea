//! A working as numbered runs, and as a strip of scenes on a plan: the file's, or one that is laid out
//! from the links.

use alcuin_draw::{Align, Colour, Picture};
use itertools::{Itertools, iproduct};

use super::plan::{Plan, Port, Shunting};
use super::rules::{Scene, Working};
use crate::scenery::{buffer_stop, rails, vehicle};

/// Each run of one train in one direction, in words, with the yard after it.
fn runs(shunting: &Shunting, working: &Working) -> Vec<(String, Scene)> {
    let (plan, scenes) = (shunting.plan(), shunting.replay(working).unwrap_or_default());
    let steps = working.steps.iter().zip(&scenes[1..]).collect_vec();
    let runs = steps
        .chunk_by(|one, next| one.0.train == next.0.train && one.1.reversals == next.1.reversals);
    let mut told = vec![("start".to_owned(), scenes[0].clone())];
    for run in runs {
        let (last, scene) = run[run.len() - 1];
        let engine = &plan.vehicles[0].0;
        let (pulled, rest) =
            last.train.split_at(last.train.iter().position(|one| one == engine).unwrap_or(0));
        let loads = [("pushes", rest[1..].join(" ")), ("pulls", pulled.iter().rev().join(" "))];
        let loads = loads
            .iter()
            .filter(|load| !load.1.is_empty())
            .map(|(verb, load)| format!("{verb} {load}"))
            .join(" and ");
        let reverses =
            if scene.reversals > told[told.len() - 1].1.reversals { " reverses and" } else { "" };
        let tracks = run.iter().map(|(step, _)| &step.track).dedup().join(", ");
        let meets = last.meets.as_ref().map(|name| format!(", up to {name}")).unwrap_or_default();
        let deed = if loads.is_empty() { "runs" } else { &loads };
        told.push((
            format!("{}. {engine}{reverses} {deed} along {tracks}{meets}", told.len()),
            scene.clone(),
        ));
    }
    told
}

pub(super) fn text(shunting: &Shunting, working: &Working) -> String {
    let (plan, runs) = (shunting.plan(), runs(shunting, working));
    let width = runs.iter().map(|run| run.0.chars().count()).max().unwrap_or(0);
    let line = |(caption, scene): &(String, Scene)| {
        let occupant = |cell| {
            scene.cells.iter().position(|&at| at == cell).map_or(".", |one| &plan.vehicles[one].0)
        };
        let tracks = (0..plan.cells.len()).chunk_by(|&cell| &plan.cells[cell].0);
        let tracks =
            tracks.into_iter().map(|(track, cells)| (track, cells.map(occupant).collect_vec()));
        let mut taken = tracks.filter(|(_, cells)| cells.iter().any(|&cell| cell != "."));
        format!(
            "{caption:width$}  {}",
            taken.by_ref().map(|(track, cells)| format!("{track}[{}]", cells.join(" "))).join(" ")
        )
    };
    runs.iter().map(line).join("\n")
}

pub(super) fn draw(shunting: &Shunting, working: &Working) -> Picture {
    let plan = shunting.plan();
    let places = plan.drawing.clone().unwrap_or_else(|| lay_out(plan));
    let mut ground = Picture::new();
    let curves = plan.joints.iter().map(|&joint| curve(plan, &places, joint)).collect_vec();
    curves.iter().for_each(|curve| rails(&mut ground, curve));
    let mut taken = [curves.concat(), places.clone()].concat();
    for (cell, end) in iproduct!(0..places.len(), 0..2) {
        if plan.joints.iter().all(|joint| !joint.contains(&(cell, end))) {
            taken.push(buffer_stop(&mut ground, places[cell], heading(plan, &places, (cell, end))));
        }
    }
    places.iter().for_each(|&place| ground.disc(place, 0.17, Colour::INK));
    for (track, cells) in &(0..places.len()).chunk_by(|&cell| &plan.cells[cell].0) {
        let cells = cells.collect_vec();
        let [x, y] = places[cells[cells.len() / 2]];
        let beside = (0..12).map(|hour| (f64::from(hour) * std::f64::consts::FRAC_PI_6).sin_cos());
        let beside = beside.map(|(sin, cos)| [x + 0.85 * cos, y - 0.85 * sin]);
        let crowding =
            |at: &[f64; 2]| taken.iter().map(|place| distance(*at, *place).powi(-4)).sum::<f64>();
        let clearest = beside.min_by(|a, b| crowding(a).total_cmp(&crowding(b)));
        ground.label(clearest.unwrap_or([x, y]), track, 0.55, Align::Centre);
    }
    Picture::strip(runs(shunting, working).into_iter().map(|(caption, scene)| {
        let mut picture = ground.clone();
        for (joint, curve) in plan.joints.iter().zip(&curves) {
            let spans = |contact: &[usize; 2]| {
                contact.iter().all(|&one| joint.iter().any(|port| port.0 == scene.cells[one]))
            };
            if scene.contacts.iter().any(spans) {
                curve.windows(2).for_each(|part| picture.line(part[0], part[1], 0.3, Colour::INK));
            }
        }
        for (one, (name, _)) in plan.vehicles.iter().enumerate() {
            vehicle(&mut picture, places[scene.cells[one]], name, one == 0);
        }
        (caption.split(" along ").next().unwrap_or_default().to_owned(), picture)
    }))
}

/// The direction of a cell's end: along its track or, if that has no other cell, between its links.
fn heading(plan: &Plan, places: &[[f64; 2]], (cell, end): Port) -> [f64; 2] {
    let joints = plan.joints.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
    let joints = joints.filter(|[own, _]| own.0 == cell);
    let nearest = joints.min_set_by_key(|[_, other]| plan.cells[other.0].0 != plan.cells[cell].0);
    let axis = nearest.into_iter().fold([0.0; 2], |axis, [own, other]| {
        let sign = if own.1 == end { 1.0 } else { -1.0 };
        [0, 1].map(|k| axis[k] + sign * (places[other.0][k] - places[cell][k]))
    });
    axis.map(|part| part / distance(axis, [0.0; 2]))
}

/// A joint's rails leave each cell along its axis, so that one can see which way the points face.
fn curve(plan: &Plan, places: &[[f64; 2]], joint: [Port; 2]) -> Vec<[f64; 2]> {
    let reach = 0.4 * distance(places[joint[0].0], places[joint[1].0]);
    let handle = |port: Port| {
        let heading = heading(plan, places, port);
        [0, 1].map(|k| places[port.0][k] + reach * heading[k])
    };
    let ([a, d], [b, c]) = (joint.map(|port| places[port.0]), joint.map(handle));
    let at = |t: f64, s: f64| {
        [0, 1].map(|k| s * s * (s * a[k] + 3.0 * t * b[k]) + t * t * (3.0 * s * c[k] + t * d[k]))
    };
    (0..=6).map(|step| f64::from(step) / 6.0).map(|t| at(t, 1.0 - t)).collect()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).max(1e-6)
}

/// A point for each cell, by stress majorisation (Gansner, Koren and North, 2004): cells lie
/// about as far apart as they are by rail.
fn lay_out(plan: &Plan) -> Vec<[f64; 2]> {
    const SPACING: f64 = 1.3;
    let n = plan.cells.len();
    if n < 2 {
        return vec![[0.0; 2]; n];
    }
    let mut apart = vec![vec![n as f64; n]; n];
    for &[(a, _), (b, _)] in &plan.joints {
        (apart[a][b], apart[b][a]) = (1.0, 1.0);
    }
    for (via, a, b) in iproduct!(0..n, 0..n, 0..n) {
        apart[a][b] = apart[a][b].min(apart[a][via] + apart[via][b]);
    }
    let others = |a: usize| (0..n).filter(move |&b| b != a);
    let attempt = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut places = (0..n).map(|_| [random.f64(), random.f64()]).collect_vec();
        for (_, a) in iproduct!(0..300, 0..n) {
            let weight: f64 = others(a).map(|b| apart[a][b].powi(-2)).sum();
            let wish = |b: usize, k: usize| {
                places[b][k]
                    + SPACING * apart[a][b] * (places[a][k] - places[b][k])
                        / distance(places[a], places[b])
            };
            places[a] = [0, 1].map(|k| {
                others(a).map(|b| wish(b, k) * apart[a][b].powi(-2)).sum::<f64>() / weight
            });
        }
        let strain = |(a, b): (usize, usize)| {
            (distance(places[a], places[b]) / apart[a][b] - SPACING).powi(2)
        };
        ((0..n).tuple_combinations().map(strain).sum::<f64>(), places)
    };
    let (_, places) = (0..8).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    // The two cells that are farthest apart come to lie level.
    let spans = places.iter().copied().tuple_combinations();
    let (a, b) = spans
        .max_by(|x: &([f64; 2], [f64; 2]), y| distance(x.0, x.1).total_cmp(&distance(y.0, y.1)))
        .unwrap_or_default();
    let (sin, cos) = (b[1] - a[1]).atan2(b[0] - a[0]).sin_cos();
    places.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}
