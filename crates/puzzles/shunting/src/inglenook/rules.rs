//! What it is to sort an Inglenook yard.

use alcuin_core::{Error, Objective, Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const MOST_SIDINGS: usize = 6;
const LONGEST_SIDING: usize = 16;

/// Sidings that fan out from one headshunt, with numbered wagons to be sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inglenook {
    pub(crate) sidings: String,
    pub(crate) headshunt: usize,
    pub(crate) wagons: usize,
    pub(crate) start: Option<String>,
}

/// A solution of an [`Inglenook`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sorting {
    /// In order.
    pub moves: Vec<Cut>,
}

/// Some wagons that go between the headshunt and a siding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cut {
    /// The siding, from 1.
    pub siding: usize,
    /// How many are drawn out of it; if negative, how many are left in it.
    pub wagons: i32,
}

impl Sorting {
    /// The sorting by these moves, each a siding and a number of wagons as in a [`Cut`].
    pub fn new(moves: impl IntoIterator<Item = (usize, i32)>) -> Self {
        Self { moves: moves.into_iter().map(|(siding, wagons)| Cut { siding, wagons }).collect() }
    }
}

/// The headshunt from the engine out, and then each siding from its open end.
pub(crate) type Tracks = Vec<Vec<u8>>;

impl Inglenook {
    /// The yard with sidings and a headshunt that hold so many wagons.
    pub fn new(sidings: impl IntoIterator<Item = usize>, headshunt: usize, wagons: usize) -> Self {
        Self { sidings: sidings.into_iter().join("-"), headshunt, wagons, start: None }
    }

    /// Where the wagons start, such as `73126/548/`, or `7,3:1,2,6/5,4,8/` with two in the headshunt.
    #[must_use]
    pub fn start(self, start: impl Into<String>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// The headshunt's, and then the sidings'.
    pub(crate) fn capacities(&self) -> Result<Vec<usize>> {
        let length =
            |word: &str| word.trim().parse().ok().filter(|n| (1..=LONGEST_SIDING).contains(n));
        let sidings: Option<Vec<_>> = self.sidings.split(['-', ',']).map(length).collect();
        let sidings = sidings.filter(|sidings| sidings.len() <= MOST_SIDINGS).ok_or_else(|| {
            Error::new(format!("sidings must be like 5-3-3: up to {MOST_SIDINGS} lengths from 1 to {LONGEST_SIDING}"))
        })?;
        ensure!(
            self.wagons <= sidings.iter().sum(),
            "the sidings cannot hold {} wagons",
            self.wagons
        );
        Ok([vec![self.headshunt], sidings].concat())
    }

    pub(crate) fn sorted(&self) -> Result<Tracks> {
        let mut wagons = 1..=self.wagons as u8;
        let sidings =
            self.capacities()?.into_iter().skip(1).map(|room| wagons.by_ref().take(room).collect());
        Ok([Vec::new()].into_iter().chain(sidings).collect())
    }

    pub(crate) fn unsorted(&self) -> Result<Tracks> {
        let start = self
            .start
            .as_deref()
            .ok_or_else(|| Error::new("there is nothing to sort without start="))?;
        self.parse(start).map_err(|error| error.at("start"))
    }

    fn parse(&self, start: &str) -> Result<Tracks> {
        let (headshunt, sidings) = start.split_once(':').unwrap_or(("", start));
        let has_commas = start.contains(',') || self.wagons > 9;
        let track = |part: &str| {
            let words = match has_commas {
                true => part.split(',').map(str::trim).collect_vec(),
                false => part.split("").map(str::trim).collect_vec(),
            };
            let wagon =
                |word: &str| word.parse().map_err(|_| Error::new(format!("{word:?} is no wagon")));
            words
                .into_iter()
                .filter(|word| !word.is_empty())
                .map(wagon)
                .collect::<Result<Vec<u8>>>()
        };
        let (capacities, mut parts) = (self.capacities()?, sidings.split('/').collect_vec());
        // The headshunt's part may be followed by a slash, like any other.
        if start.contains(":/") && parts.len() == capacities.len() {
            parts.remove(0);
        }
        let mut tracks: Tracks = [headshunt].into_iter().chain(parts).map(track).try_collect()?;
        ensure!(
            tracks.len() <= capacities.len(),
            "there are only {} sidings",
            capacities.len() - 1
        );
        tracks.resize(capacities.len(), Vec::new());
        let is_complete =
            tracks.iter().flatten().copied().sorted_unstable().eq(1..=self.wagons as u8);
        ensure!(
            is_complete,
            "it must have each of the wagons 1 to {} once; wagons= sets their number",
            self.wagons
        );
        match tracks.iter().zip(&capacities).position(|(track, &room)| track.len() > room) {
            Some(0) => Err(Error::new(format!("the headshunt holds only {}", capacities[0]))),
            Some(siding) => {
                Err(Error::new(format!("siding {siding} holds only {}", capacities[siding])))
            }
            None => Ok(tracks),
        }
    }

    /// The yard at the start and after each move.
    pub(crate) fn replay(&self, sorting: &Sorting) -> Result<Vec<Tracks>> {
        let (capacities, mut scenes) = (self.capacities()?, vec![self.unsorted()?]);
        for (number, &Cut { siding, wagons }) in (1..).zip(&sorting.moves) {
            let mut tracks = scenes[number - 1].clone();
            ensure!((1..tracks.len()).contains(&siding) && wagons != 0, "move {number} is no move");
            for _ in 0..wagons.unsigned_abs() {
                let (from, to) = if wagons > 0 { (siding, 0) } else { (0, siding) };
                ensure!(!tracks[from].is_empty(), "move {number} takes more wagons than are there");
                ensure!(tracks[to].len() < capacities[to], "move {number} overfills a track");
                let [headshunt, siding] =
                    tracks.get_disjoint_mut([0, siding]).expect("they differ");
                match wagons {
                    1.. => headshunt.push(siding.remove(0)),
                    _ => siding.insert(0, headshunt.remove(headshunt.len() - 1)),
                }
            }
            scenes.push(tracks);
        }
        Ok(scenes)
    }
}

impl Problem for Inglenook {
    type Solution = Sorting;

    fn validate(&self) -> Result<()> {
        self.capacities()?;
        self.start.as_ref().map_or(Ok(()), |_| self.unsorted().map(drop))
    }

    fn check(&self, sorting: &Sorting) -> Result<()> {
        ensure!(self.replay(sorting)?.last() == Some(&self.sorted()?), "the wagons end unsorted");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, sorting: &Sorting) -> Option<i64> {
        Some(sorting.moves.len() as i64)
    }
}
