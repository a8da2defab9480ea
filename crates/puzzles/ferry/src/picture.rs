//! A passage as numbered crossings, and as a strip of scenes.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use crate::party::{Island, Party, Place};
use crate::rules::{Crossing, Passage};

/// A larger company is drawn as its head counts.
const MOST_NAMED: usize = 10;
const LINE: f64 = 0.62;
const LETTER: f64 = 0.45;
const WATER: Colour = Colour::rgb(0xc6, 0xe3, 0xf5);
const LAND: Colour = Colour::rgb(0xe3, 0xee, 0xd3);
const WOOD: Colour = Colour::rgb(0xe9, 0xc9, 0x94);

fn landing(place: Place) -> &'static str {
    ["near bank", "far bank", "island"][place as usize]
}

pub(crate) fn text(party: &Party, Passage { crossings }: &Passage) -> String {
    let width = crossings.len().to_string().len();
    let is_timed = party.is_timed();
    let line = |(number, Crossing { aboard, to }): (usize, &Crossing)| {
        let times =
            aboard.iter().filter_map(|name| party.find(name)).map(|one| party.kinds[one.0].time);
        let time = if is_timed { times.max().map(|time| format!(" (time {time})")) } else { None };
        format!(
            "{number:width$}. to the {:9}  {}{}",
            landing(*to),
            aboard.join(", "),
            time.unwrap_or_default()
        )
    };
    (1..).zip(crossings).map(line).join("\n")
}

/// Each scene shows a crossing under way.
pub(crate) fn draw(party: &Party, passage: &Passage) -> Picture {
    let mut places =
        party.kinds.iter().map(|kind| vec![Some(Place::Near); kind.count as usize]).collect_vec();
    let scenes = (1..).zip(&passage.crossings).scan(Place::Near, |from, (number, crossing)| {
        let mut shift = |to| {
            let aboard = crossing.aboard.iter().filter_map(|name| party.find(name));
            aboard.for_each(|(kind, number)| places[kind][number as usize] = to);
            places.clone()
        };
        let picture =
            scene(party, &shift(None), [std::mem::replace(from, crossing.to), crossing.to]);
        shift(Some(crossing.to));
        Some((format!("{number}. to the {}", landing(crossing.to)), picture))
    });
    Picture::strip(scenes)
}

/// `None` is the boat.
fn scene(party: &Party, places: &[Vec<Option<Place>>], trip: [Place; 2]) -> Picture {
    let company = |place| {
        let numbers = |kind: usize| places[kind].iter().positions(move |&at| at == place);
        let kinds = 0..places.len();
        if kinds.clone().flat_map(numbers).count() <= MOST_NAMED {
            return kinds
                .flat_map(|kind| numbers(kind).map(move |n| party.name(kind, n as u32)))
                .collect_vec();
        }
        let present = kinds.map(|kind| (numbers(kind).count(), &party.kinds[kind].name));
        present.filter(|one| one.0 > 0).map(|(count, name)| format!("{name} ×{count}")).collect()
    };
    let longest =
        (0..places.len()).map(|kind| party.name(kind, party.kinds[kind].count - 1).chars().count());
    let width = (longest.max().unwrap_or(0) + 3).max(7) as f64 * LETTER * 0.62;
    let lines = places.iter().map(Vec::len).sum::<usize>().min(MOST_NAMED).max(places.len());
    let height = (lines + 2) as f64 * LINE;
    let has_island = party.island != Island::None;
    let column = |place| [0.0, if has_island { 4.0 } else { 2.0 }, 2.0][place as usize] * width;

    let mut picture = Picture::new();
    picture.rectangle([0.0, 0.0], [column(Place::Far) + width, height], WATER);
    let write = |picture: &mut Picture, left: f64, names: &[String]| {
        for (line, name) in (1..).zip(names) {
            picture.label(
                [left + width / 2.0, f64::from(line) * LINE],
                name,
                LETTER,
                Align::Centre,
            );
        }
    };
    for place in [Place::Near, Place::Far].into_iter().chain(has_island.then_some(Place::Island)) {
        picture.rectangle([column(place), 0.0], [width, height], LAND);
        write(&mut picture, column(place), &company(Some(place)));
    }
    let [from, to] = trip.map(column);
    let (heading, aboard) = ((to - from).signum(), company(None));
    let (left, keel) = (from + heading * width, (aboard.len() as f64 + 0.7) * LINE);
    let hull = [[0.03, 0.3 * LINE], [0.97, 0.3 * LINE], [0.88, keel], [0.12, keel]];
    picture.polygon(hull.map(|[x, y]| [left + x * width, y]), WOOD);
    write(&mut picture, left, &aboard);
    let arrow = if heading > 0.0 { "→" } else { "←" };
    picture.label([left + width / 2.0, keel + 0.6 * LINE], arrow, 0.9, Align::Centre);
    picture
}
