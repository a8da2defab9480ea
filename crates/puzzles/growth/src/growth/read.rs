//! The TOML format of a periodic graph.

use alcuin_core::{BuiltIn, BuiltInOrFile, Error, Result, Source};
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::rules::{Graph, Growth, MOST_DIMENSIONS, Net, Shift};

const MOST_EDGES: usize = 5000;
const LONGEST_SHIFT: u32 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "title")]
    _title: Option<String>,
    start: Option<Spanned<String>>,
    edges: Spanned<Vec<Spanned<Edge>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an edge such as [\"a\", \"b\", [1, 0]]")]
struct Edge(String, String, Vec<i32>);

impl Growth {
    /// Reads a periodic graph in TOML, to grow to this radius.
    pub fn read(source: &Source, radius: usize) -> Result<Self> {
        Ok(Self { graph: BuiltInOrFile::of_file(source)?, radius })
    }
}

impl Graph {
    pub(crate) fn lattice(dimension: usize) -> Self {
        let steps = (0..dimension).cartesian_product([1, -1]);
        let steps = steps
            .map(|(axis, sign)| (0, std::array::from_fn(|k| if k == axis { sign } else { 0 })));
        Self { neighbours: vec![steps.collect()], start: 0 }
    }
}

impl BuiltIn for Graph {
    type Name = Net;

    fn text(net: Net) -> &'static str {
        match net {
            Net::Square => include_str!("../../nets/square.toml"),
            Net::Cubic => include_str!("../../nets/cubic.toml"),
            Net::Knight => include_str!("../../nets/knight.toml"),
            Net::Diamond => include_str!("../../nets/diamond.toml"),
        }
    }

    fn read(source: &Source) -> Result<Self> {
        let File { start, edges, .. } = source.toml()?;
        let error = |offset: usize, cause: String| source.error_at(offset, cause);
        if !(1..=MOST_EDGES).contains(&edges.as_ref().len()) {
            return Err(error(edges.span().start, format!("give 1 to {MOST_EDGES} edges")));
        }
        let all = edges.as_ref().iter().map(Spanned::as_ref);
        let names =
            all.flat_map(|Edge(from, to, _)| [from.as_str(), to.as_str()]).unique().collect_vec();
        let number = |name: &str| names.iter().position(|&known| known == name);
        let (mut neighbours, dimension) =
            (vec![Vec::new(); names.len()], edges.as_ref()[0].as_ref().2.len());
        for edge in edges.as_ref() {
            let Edge(from, to, steps) = edge.as_ref();
            if steps.len() != dimension
                || dimension > MOST_DIMENSIONS
                || steps.iter().any(|step| step.unsigned_abs() > LONGEST_SHIFT)
            {
                let cause = format!(
                    "all shifts need one length, of up to {MOST_DIMENSIONS} numbers up to {LONGEST_SHIFT}"
                );
                return Err(error(edge.span().start, cause));
            }
            let ([from, to], shift): (_, Shift) = (
                [from, to].map(|name| number(name).unwrap_or(0)),
                std::array::from_fn(|k| steps.get(k).copied().unwrap_or(0)),
            );
            neighbours[from].push((to as u32, shift));
            neighbours[to].push((from as u32, shift.map(|step| -step)));
        }
        let start = start.map_or(Ok(0), |name| {
            number(name.as_ref()).ok_or_else(|| {
                error(
                    name.span().start,
                    Error::unknown("vertex", name.as_ref(), names.iter().copied()).to_string(),
                )
            })
        })?;
        Ok(Self { neighbours, start: start as u32 })
    }
}
