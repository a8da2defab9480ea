//! The strategy `bitset`: take the tightest row or column, and either place a point in it or close
//! that cell. This is the rule of minimum remaining values (Haralick and Elliott, 1980).
//!
//! A count searches only the least grid of each class. It decides the cells orbit by orbit, until each
//! symmetry is known to make the grid greater, and drops the branch if one makes it less.

use std::cmp::Ordering;

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Expansion, Job, Question, Result, Walk};
use alcuin_symmetry::Motion;
use serde::{Deserialize, Serialize};

use super::board::{Board, State, TightestLine, Word};
use super::geometry::{Cell, orbits, symmetries};
use super::rules::{Grid, NoThreeInLine};

pub(super) const LARGEST: usize = 32;

/// What `solve` assumes of its grid. The classes are Flammenkamp's (1992).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Symmetry {
    /// Each of the others in turn.
    Auto,
    /// On an odd grid, one pair on the main diagonal is excepted, since 4 does not divide 2n.
    QuarterTurn,
    HalfTurn,
    None,
}

struct Searcher<'a, W, const N: usize> {
    board: &'a Board<W, N>,
    size: usize,
    orbits: &'a [Vec<Cell>],
    report: &'a (dyn Fn(&mut Walk<Grid>, Vec<Cell>) + Sync),
    /// The numbers of the points placed.
    points: Vec<u16>,
}

pub(super) fn search(problem: &NoThreeInLine, job: &mut Job<NoThreeInLine>) -> Result<()> {
    match problem.size {
        ..=16 => answer(&Board::<u16, 32>::new(problem.size), problem.size, job),
        _ => answer(&Board::<u32, 64>::new(problem.size), problem.size, job),
    }
}

fn answer<W: Word, const N: usize>(
    board: &Board<W, N>,
    size: usize,
    job: &mut Job<NoThreeInLine>,
) -> Result<()> {
    let (vectors, orbits, group) = (Vectors::of(job), &orbits(size), symmetries(size));
    let expansion = Expansion::of(job);
    let report = &|walk: &mut Walk<Grid>, cells: Vec<Cell>| {
        let members = |walk: &mut Walk<Grid>| {
            for image in group.class(&cells) {
                walk.found(|| Grid::new(image.into_iter().copied()));
            }
        };
        expansion.report(walk, || Grid::new(cells.iter().copied()), members);
    };
    let searcher = || Searcher { board, size, orbits, report, points: Vec::new() };
    let whole = |walk: &mut Walk<Grid>| {
        searcher().break_symmetry(
            vectors,
            walk,
            board.start(),
            0,
            0,
            Motion::all(size, size).skip(1).collect(),
        )
    };
    if job.question() != Question::Solve {
        return job.search(whole);
    }
    let asked = job.options().get("symmetry")?;
    for (symmetry, name) in
        [(Symmetry::QuarterTurn, "quarter-turn"), (Symmetry::HalfTurn, "half-turn")]
    {
        if [symmetry, Symmetry::Auto].contains(&asked)
            && let Some(grid) = job.first(|walk| {
                searcher().descend_symmetric(vectors, walk, board.start(), symmetry)
            })?
        {
            job.fact("assumed_symmetry", name);
            return job.witness(grid);
        }
    }
    if [Symmetry::None, Symmetry::Auto].contains(&asked) {
        match job.first(whole)? {
            Some(grid) => job.witness(grid)?,
            None => job.impossible(Evidence::Search),
        }
    }
    Ok(())
}

impl<W: Word, const N: usize> Searcher<'_, W, N> {
    fn cells(&self) -> Vec<Cell> {
        self.points.iter().map(|&number| Board::<W, N>::cell(number.into())).collect()
    }

    /// Decides the cells from this place of this orbit on, while some symmetries keep all so far.
    fn break_symmetry(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<Grid>,
        mut state: State<W, N>,
        orbit: usize,
        place: usize,
        mut tied: Vec<Motion>,
    ) {
        let tightest = self.board.tightest(&state);
        if tightest.is_hopeless() {
            return;
        }
        if tied.is_empty() || orbit == self.orbits.len() {
            return self.descend(vectors, walk, state, tightest);
        }
        let cells = &self.orbits[orbit];
        if let Some(at) = (place..cells.len()).find(|&at| state.open.has(cells[at])) {
            let number = Board::<W, N>::number(cells[at]);
            walk.child(|walk| {
                let next = self.board.place(&state, &self.points, number);
                self.points.push(number as u16);
                self.break_symmetry(vectors, walk, next, orbit, at + 1, tied.clone());
                self.points.pop();
            });
            self.board.close(&mut state, number);
            // The other choices are siblings of that one, which keeps the tree even enough to share.
            return self.break_symmetry(vectors, walk, state, orbit, at + 1, tied);
        }
        // Of two sets, the lesser has the first cell in which they differ.
        let image =
            |motion: Motion| cells.iter().map(move |&cell| state.placed.has(motion.cell(cell)));
        let against =
            |motion: &Motion| image(*motion).cmp(cells.iter().map(|&cell| state.placed.has(cell)));
        if tied.iter().all(|motion| against(motion) != Ordering::Greater) {
            tied.retain(|motion| against(motion) == Ordering::Equal);
            self.break_symmetry(vectors, walk, state, orbit + 1, 0, tied);
        }
    }

    #[inline(always)]
    fn descend(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<Grid>,
        mut state: State<W, N>,
        mut tightest: TightestLine,
    ) {
        vectors.run(
            #[inline(always)]
            move |vectors| {
                if tightest == TightestLine::COMPLETE {
                    return (self.report)(walk, self.cells());
                }
                while !tightest.is_hopeless() {
                    let number = self.board.choice(&state, tightest);
                    let next = self.board.place(&state, &self.points, number);
                    let ahead = self.board.tightest(&next);
                    if !ahead.is_hopeless()
                        && let Some(branch) = walk.enter()
                    {
                        self.points.push(number as u16);
                        self.descend(vectors, walk, next, ahead);
                        self.points.pop();
                        walk.leave(branch);
                    }
                    if tightest.is_forced() {
                        return;
                    }
                    self.board.close(&mut state, number);
                    tightest = self.board.tightest(&state);
                }
            },
        );
    }

    /// Like `descend`, with each cell taking its images along.
    #[inline(always)]
    fn descend_symmetric(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<Grid>,
        mut state: State<W, N>,
        symmetry: Symmetry,
    ) {
        vectors.run(
            #[inline(always)]
            move |vectors| loop {
                let (tightest, before, last) =
                    (self.board.tightest(&state), self.points.len(), self.size - 1);
                if tightest == TightestLine::COMPLETE {
                    return walk.found(|| Grid::new(self.cells()));
                } else if tightest.is_hopeless() {
                    return;
                }
                let [x, y] = Board::<W, N>::cell(self.board.choice(&state, tightest));
                let images = [[x, y], [last - x, last - y], [last - y, x], [y, last - x]];
                let is_excepted = last % 2 == 0 && (x == y || x + y == last);
                let is_pair = symmetry == Symmetry::HalfTurn || is_excepted;
                let (mut next, mut fits) =
                    (state, symmetry == Symmetry::HalfTurn || !is_excepted || x == y);
                for &cell in &images[..if is_pair { 2 } else { 4 }] {
                    let number = Board::<W, N>::number(cell);
                    self.board.close(&mut state, number);
                    fits &= next.open.has(cell);
                    if fits {
                        next = self.board.place(&next, &self.points, number);
                        self.points.push(number as u16);
                    }
                }
                if fits && let Some(branch) = walk.enter() {
                    self.descend_symmetric(vectors, walk, next, symmetry);
                    walk.leave(branch);
                }
                self.points.truncate(before);
            },
        );
    }
}
