//! The strategy `glue`: join stars edge to edge, always at the tile that is nearest to closing.
//!
//! The first star is the earliest in the list that the tiling has. A tiling is built once from each flag
//! that could be its first, and is kept only from the one from which it reads least. That is tested on
//! partial symbols too, as far as both readings go. This is orderly generation (Read, 1978) of Delaney–Dress
//! symbols (Dress, 1987).

use std::cmp::Ordering;

use alcuin_bits::ones;
use alcuin_core::{Job, Result, Walk};
use itertools::Itertools;

use super::rules::{Symbol, Tessellation};
use super::stars::{Star, stars};

pub(super) const MOST_ORBITS: usize = 20;
const OPEN: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
struct Flag {
    /// As in a [`Symbol`]. The first is `OPEN` until the flag's edge is joined.
    next: [u8; 3],
    sides: u8,
    figure: u8,
    /// Flags can be joined only if these are equal.
    socket: u8,
    /// While it is open: the open flag at the other end of its tile's chain, and the chain's corners.
    /// A chain that meets a mirror comes back to where it started.
    far: u8,
    corners: u8,
}

#[derive(Clone, Copy, Default)]
struct FlagSet([u64; 4]);

impl FlagSet {
    fn toggle(&mut self, flag: u8) {
        self.0[usize::from(flag / 64)] ^= 1 << (flag % 64);
    }
}

/// What is the same throughout a search.
struct StarTable {
    stars: Vec<Star>,
    /// Each star's flags, as they are before it is joined to any.
    blanks: Vec<Vec<Flag>>,
    /// By socket: each star, with each of its flags that has that socket and is like no earlier one.
    plugs: Vec<Vec<(usize, u8)>>,
    orbits: usize,
}

struct PartialSymbol<'a> {
    table: &'a StarTable,
    first_star: usize,
    flags: [Flag; 256],
    count: u8,
    stars: usize,
    open: FlagSet,
    /// The other flags that could have been the first.
    rivals: Vec<u8>,
}

pub(super) fn search(problem: &Tessellation, job: &mut Job<Tessellation>) -> Result<()> {
    let stars = stars(problem.regular);
    let shape = |star: &Star, at: usize| {
        let across = usize::from(star.flags[at].next[1]);
        (star.flags[at].sides, star.flags[across].sides, across == at)
    };
    let shapes = stars
        .iter()
        .flat_map(|star| (0..star.flags.len()).map(move |at| shape(star, at)))
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let (mut blanks, mut plugs) = (vec![Vec::new(); stars.len()], vec![Vec::new(); shapes.len()]);
    for (index, star) in stars.iter().enumerate() {
        for (at, flag) in star.flags.iter().enumerate() {
            let ([edge, tile], socket) =
                (flag.next, shapes.partition_point(|&other| other < shape(star, at)));
            blanks[index].push(Flag {
                next: [OPEN, edge, tile],
                sides: flag.sides,
                figure: star.figure,
                socket: socket as u8,
                far: edge,
                corners: 1,
            });
            plugs[socket].extend((usize::from(flag.like) == at).then_some((index, flag.like)));
        }
    }
    let table = &StarTable { stars, blanks, plugs, orbits: problem.uniformity };
    job.search(|walk| {
        for first_star in 0..table.stars.len() {
            walk.child(|walk| {
                let (flags, open) = ([Flag::default(); 256], FlagSet::default());
                let mut partial = PartialSymbol {
                    table,
                    first_star,
                    flags,
                    count: 0,
                    stars: 0,
                    open,
                    rivals: Vec::new(),
                };
                partial.add(first_star);
                partial.extend(walk);
            });
        }
    })
}

impl PartialSymbol<'_> {
    fn at(&self, flag: u8) -> &Flag {
        &self.flags[usize::from(flag)]
    }

    fn add(&mut self, star: usize) {
        let base = self.count;
        for (blank, flag) in self.table.blanks[star].iter().zip(&self.table.stars[star].flags) {
            let next = [OPEN, base + blank.next[1], base + blank.next[2]];
            self.flags[usize::from(self.count)] = Flag { next, far: next[1], ..*blank };
            self.open.toggle(self.count);
            if star == self.first_star && flag.like == 0 && self.count > 0 {
                self.rivals.push(self.count);
            }
            self.count += 1;
        }
        self.stars += 1;
    }

    fn extend(&mut self, walk: &mut Walk<Symbol>) {
        let (mut open, mut length, mut tightest) = ([0; 256], 0, u16::MAX);
        for (word, &bits) in self.open.0.iter().enumerate() {
            for flag in ones(bits).map(|bit| (64 * word + bit) as u8) {
                (open[length % 256], length) = (flag, length + 1);
                tightest = tightest.min(
                    u16::from(self.at(flag).sides - self.at(flag).corners) << 8 | u16::from(flag),
                );
            }
        }
        if length == 0 {
            return if self.stars == self.table.orbits && self.is_least() && self.is_minimal() {
                walk.found(|| self.symbol())
            };
        }
        let (flag, is_full) = (tightest as u8, tightest < 256);
        let Flag { socket, far, .. } = *self.at(flag);
        if is_full {
            return if self.at(far).socket == socket {
                self.join(walk, flag, far)
            };
        } else if self.stars < self.table.orbits && !self.is_least() {
            return;
        }
        for &other in &open[..length] {
            if self.at(other).socket == socket {
                self.join(walk, flag, other);
            }
        }
        if self.stars >= self.table.orbits {
            return;
        }
        let (plugs, before) = (
            &self.table.plugs[usize::from(socket)],
            (self.count, self.stars, self.open, self.rivals.len()),
        );
        for &(star, plug) in plugs.iter().rev() {
            if star < self.first_star {
                break;
            }
            walk.child(|walk| {
                self.add(star);
                self.join(walk, flag, before.0 + plug);
                (self.count, self.stars, self.open) = (before.0, before.1, before.2);
                self.rivals.truncate(before.3);
            });
        }
    }

    /// Joins the two edges, on both of their sides, and searches on if the tiles can still close.
    #[inline(always)]
    fn join(&mut self, walk: &mut Walk<Symbol>, one: u8, other: u8) {
        let (open, across) = (self.open, [one, other].map(|flag| self.at(flag).next[2]));
        let Some(first) = self.link(one, other) else { return };
        if self.at(across[0]).next[0] != OPEN {
            self.extend(walk);
        } else if let Some(second) = self.link(across[0], across[1]) {
            self.extend(walk);
            self.unlink(across, second);
        }
        self.unlink([one, other], first);
        self.open = open;
    }

    /// Links two chains, and returns their far ends as they were.
    #[inline(always)]
    fn link(&mut self, one: u8, other: u8) -> Option<[(u8, u8, u8); 2]> {
        let (a, b) = (*self.at(one), *self.at(other));
        let (ends, corners) = match (a.far == one, b.far == other) {
            _ if a.far == other => (None, a.corners),
            _ if one == other => (Some([a.far; 2]), 2 * a.corners),
            (true, true) => (None, a.corners + b.corners),
            (true, false) => (Some([b.far; 2]), a.corners + 2 * b.corners),
            (false, true) => (Some([a.far; 2]), 2 * a.corners + b.corners),
            (false, false) => (Some([a.far, b.far]), a.corners + b.corners),
        };
        (corners <= a.sides && (ends.is_some() || a.sides % corners == 0)).then_some(())?;
        for (end, far) in ends.into_iter().flat_map(|[x, y]| [(x, y), (y, x)]) {
            let end = &mut self.flags[usize::from(end)];
            (end.far, end.corners) = (far, corners);
        }
        (self.flags[usize::from(one)].next[0], self.flags[usize::from(other)].next[0]) =
            (other, one);
        self.open.toggle(one);
        if other != one {
            self.open.toggle(other);
        }
        Some([(a.far, one, a.corners), (b.far, other, b.corners)])
    }

    #[inline(always)]
    fn unlink(&mut self, flags: [u8; 2], ends: [(u8, u8, u8); 2]) {
        for (flag, (end, far, corners)) in flags.into_iter().zip(ends) {
            self.flags[usize::from(flag)].next[0] = OPEN;
            let end = &mut self.flags[usize::from(end)];
            (end.far, end.corners) = (far, corners);
        }
    }

    fn is_least(&self) -> bool {
        self.rivals.iter().all(|&rival| self.against(rival) != Ordering::Greater)
    }

    /// Compares the breadth-first readings from flag 0 and from another, until either meets an open edge.
    fn against(&self, rival: u8) -> Ordering {
        let (mut numbers, mut queue, mut length) = ([[OPEN; 256]; 2], [[0, rival]; 256], 1);
        (numbers[0][0], numbers[1][usize::from(rival)]) = (0, 0);
        for done in 0..usize::from(self.count) {
            for step in [1, 2, 0] {
                let next = queue[done].map(|flag| self.at(flag).next[step]);
                if next.contains(&OPEN) {
                    return Ordering::Equal;
                }
                let [own, other] = [0, 1].map(|k| {
                    (
                        numbers[k][usize::from(next[k])],
                        self.at(next[k]).figure,
                        self.at(next[k]).socket,
                    )
                });
                if own != other {
                    return own.cmp(&other);
                } else if own.0 == OPEN {
                    (numbers[0][usize::from(next[0])], numbers[1][usize::from(next[1])]) =
                        (length, length);
                    (queue[usize::from(length)], length) = (next, length + 1);
                }
            }
        }
        Ordering::Equal
    }

    /// Whether no flag can be taken for flag 0. Taking one for another takes their neighbours along.
    fn is_minimal(&self) -> bool {
        let (mut waiting, fresh) =
            (Vec::new(), std::array::from_fn::<_, 256, _>(|flag| flag as u8));
        let look = |flag: u8| (self.at(flag).figure, self.at(flag).sides);
        (1..self.count).filter(|&other| look(other) == look(0)).all(|other| {
            let mut parents = fresh;
            waiting.clear();
            waiting.push([0, other]);
            while let Some(pair) = waiting.pop() {
                let [a, b] = pair.map(|mut flag| {
                    while parents[usize::from(flag)] != flag {
                        flag = parents[usize::from(flag)];
                    }
                    flag
                });
                if look(a) != look(b) {
                    return true;
                } else if a != b {
                    parents[usize::from(a.max(b))] = a.min(b);
                    waiting.extend((0..3).map(|step| pair.map(|flag| self.at(flag).next[step])));
                }
            }
            false
        })
    }

    fn symbol(&self) -> Symbol {
        let flags = &self.flags[..usize::from(self.count)];
        Symbol::new(
            flags.iter().map(|flag| flag.next.map(usize::from)).collect(),
            flags.iter().map(|flag| flag.sides).collect(),
        )
    }
}
