//! The strategy `cover`: cells and squares are primary items, and inner edges secondary, with
//! colours. It searches one tiling of each class, and makes the others from that.

use alcuin_core::{Expansion, Job, Result, Walk};
use alcuin_cover::ExactCover;

use super::placement::{
    ANCHOR, Edge, Placement, cells, edges, placements, squares, symmetries, tiling, word,
};
use super::rules::{MacMahonSquares, Tiling};

pub(super) fn search(board: &MacMahonSquares, job: &mut Job<MacMahonSquares>) -> Result<()> {
    let (group, mut placements) = (symmetries(board), placements(board));
    placements.retain(|placement| placement.square() != ANCHOR || group.leads(placement));
    let expansion = Expansion::of(job);
    matrix(board, &placements)?.search_with(job, |walk, options| {
        let chosen = options.iter().map(|&option| &placements[option]);
        let members = |walk: &mut Walk<Tiling>| {
            if group.class_size(chosen.clone()).is_some() {
                for image in group.class(chosen.clone()) {
                    walk.found(|| tiling(board, image));
                }
            }
        };
        expansion.report(walk, || tiling(board, chosen.clone()), members);
    })
}

pub(super) fn matrix(board: &MacMahonSquares, placements: &[Placement]) -> Result<ExactCover> {
    let cell = |[row, column]: [usize; 2]| format!("{row},{column}");
    let edge = |(at, side): Edge| format!("{}{}", cell(at), ["n", "e", "s", "w"][side]);
    let primary = cells(board).map(cell).chain(squares().map(word));
    let mut matrix = ExactCover::new(primary, edges(board).map(edge))?;
    for one in placements {
        let joints =
            one.joints(board).map(|(at, colour)| format!("{}:{}", edge(at), char::from(colour)));
        matrix.add_option([cell(one.cell), word(one.square())].into_iter().chain(joints))?;
    }
    Ok(matrix)
}
