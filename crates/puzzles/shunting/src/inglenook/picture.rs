//! A sorting as numbered moves, and as a strip of scenes.

use alcuin_draw::Picture;
use itertools::Itertools;

use super::rules::{Cut, Inglenook, Sorting};
use crate::scenery::{rails, vehicle};

/// As `start=` takes it.
pub(super) fn spelling(tracks: &[Vec<u8>]) -> String {
    let gap = if tracks.concat().len() > 9 { "," } else { "" };
    let mut parts = tracks.iter().map(|track| track.iter().join(gap));
    format!("{}:{}", parts.next().unwrap_or_default(), parts.join("/"))
}

fn captions(sorting: &Sorting) -> impl Iterator<Item = String> {
    let moves = (1..).zip(&sorting.moves).map(|(number, &Cut { siding, wagons })| match wagons {
        1.. => format!("{number:2}. draw {wagons} from siding {siding}"),
        _ => format!("{number:2}. leave {} in siding {siding}", -wagons),
    });
    ["    start".to_owned()].into_iter().chain(moves)
}

pub(super) fn text(yard: &Inglenook, sorting: &Sorting) -> String {
    let scenes = captions(sorting).zip(yard.replay(sorting).unwrap_or_default());
    scenes.map(|(caption, tracks)| format!("{caption:27}{}", spelling(&tracks))).join("\n")
}

pub(super) fn draw(yard: &Inglenook, sorting: &Sorting) -> Picture {
    let capacities = yard.capacities().unwrap_or_default();
    let scene = |tracks: Vec<Vec<u8>>| {
        let (mut picture, points) = (Picture::new(), capacities[0] as f64 + 0.6);
        for (siding, &room) in capacities.iter().enumerate().skip(1) {
            let (mouth, y) = (points + 1.0, 1.1 * (siding - 1) as f64);
            rails(
                &mut picture,
                &[[-0.6, 0.0], [points, 0.0], [mouth, y], [mouth + room as f64 + 0.2, y]],
            );
        }
        vehicle(&mut picture, [0.0, 0.0], "E", true);
        for (track, wagons) in tracks.iter().enumerate() {
            let [left, y] = match track {
                0 => [1.0, 0.0],
                _ => [
                    points + 1.6 + (capacities[track] - wagons.len()) as f64,
                    1.1 * (track - 1) as f64,
                ],
            };
            for (place, wagon) in wagons.iter().enumerate() {
                vehicle(&mut picture, [left + place as f64, y], &wagon.to_string(), false);
            }
        }
        picture
    };
    let scenes = yard.replay(sorting).unwrap_or_default().into_iter().map(scene);
    Picture::strip(captions(sorting).map(|caption| caption.trim().to_owned()).zip(scenes))
}
