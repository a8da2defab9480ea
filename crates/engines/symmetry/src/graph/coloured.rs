//! Coloured graphs, their labellings and their forms.

use alcuin_core::{BigUint, Result};

/// It is called once for each pass over the edges, and its error ends the work.
pub type GoOn<'a> = &'a dyn Fn() -> Result<()>;

/// A simple undirected graph whose vertices have colours.
///
/// Its first vertices are those that its group is taken to *act* on: automorphisms that differ only on the
/// others count as one. Once the first are fixed, the others must be a forest.
/// Most methods also take some *marked* vertices, which then have colours of their own.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(super) colours: Vec<u64>,
    pub(super) acting: usize,
    /// Each vertex's neighbours, end to end, and where each vertex's start.
    pub(super) neighbours: Vec<u32>,
    pub(super) starts: Vec<u32>,
    /// Whether no edge joins two of the acting vertices.
    pub(super) is_layered: bool,
}

/// The automorphisms of a [`Graph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Automorphisms {
    /// Each gives the image of every vertex.
    pub generators: Vec<Vec<u32>>,
    /// The number of ways in which they permute the acting vertices.
    pub order: BigUint,
}

/// An order of a graph's vertices, with the acting ones first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Labelling {
    /// The vertex at each place.
    pub vertices: Vec<u32>,
    /// Labellings that give one [form](Graph::form) have one hash.
    pub hash: u64,
    /// All the labellings of isomorphic graphs have the same.
    pub invariant: u64,
    /// How many vertices were picked out on the way to it. With none, the graph has no automorphism.
    pub depth: usize,
}

impl Labelling {
    fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.vertices.len()];
        (0..).zip(&self.vertices).for_each(|(place, &vertex)| places[vertex as usize] = place);
        places
    }

    /// The isomorphism that takes each vertex to the one at its place in another labelling.
    pub fn map_to(&self, other: &Self) -> Vec<u32> {
        let mut images = vec![0; self.vertices.len()];
        self.vertices
            .iter()
            .zip(&other.vertices)
            .for_each(|(&from, &to)| images[from as usize] = to);
        images
    }
}

impl Graph {
    /// A vertex for each colour given, and these edges, each once.
    pub fn new(colours: Vec<u64>, edges: &[[u32; 2]], acting: usize) -> Self {
        let mut starts = vec![0_u32; colours.len() + 1];
        edges.as_flattened().iter().for_each(|&end| starts[end as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut neighbours = vec![0; 2 * edges.len()];
        for &[one, other] in edges {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize] as usize] = to;
            }
        }
        let is_layered = edges.iter().all(|ends| ends[0].max(ends[1]) as usize >= acting);
        Self { colours, acting, neighbours, starts, is_layered }
    }

    /// The same graph, with new colours for the vertices from one on. Those are above 2⁶³.
    #[must_use]
    pub fn recoloured(mut self, first: usize, colours: impl IntoIterator<Item = u32>) -> Self {
        self.colours[first..].iter_mut().zip(colours).for_each(|(old, new)| *old = !u64::from(new));
        self
    }

    /// The graph whose vertices are a labelling's places, and each vertex's place.
    pub fn relabelled(&self, labelling: &Labelling) -> (Self, Vec<u32>) {
        let places = labelling.places();
        let later = |(place, &vertex): (u32, &u32)| {
            let others =
                self.neighbours(vertex as usize).iter().map(|&other| places[other as usize]);
            others.filter(move |&other| other > place).map(move |other| [place, other])
        };
        let mut edges: Vec<_> = (0..).zip(&labelling.vertices).flat_map(later).collect();
        edges.sort_unstable();
        let colours =
            labelling.vertices.iter().map(|&vertex| self.colours[vertex as usize]).collect();
        (Self::new(colours, &edges, self.acting), places)
    }

    /// Its vertices and twice its edges: what one pass visits.
    pub fn size(&self) -> usize {
        self.colours.len() + self.neighbours.len()
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, vertex: usize) -> &[u32] {
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    /// The whole graph, written out in a labelling's order.
    pub fn form(&self, marked: &[u32], labelling: &Labelling) -> Vec<u32> {
        let places = labelling.places();
        let mut form =
            Vec::with_capacity(self.neighbours.len() / 2 + places.len() + marked.len() + 16);
        form.extend([self.acting, places.len(), marked.len()].map(|length| length as u32));
        form.extend(marked.iter().map(|&vertex| places[vertex as usize]));
        form[3..].sort_unstable();
        let colour = |vertex: &u32| self.colours[*vertex as usize];
        for alike in labelling.vertices.chunk_by(|one, next| colour(one) == colour(next)) {
            form.extend([
                alike.len() as u32,
                colour(&alike[0]) as u32,
                (colour(&alike[0]) >> 32) as u32,
            ]);
        }
        for (place, &vertex) in (0..).zip(&labelling.vertices) {
            let start = form.len();
            let neighbours =
                self.neighbours(vertex as usize).iter().map(|&other| places[other as usize]);
            form.extend(neighbours.filter(|&other| other > place));
            form[start..].sort_unstable();
            form.push(0);
        }
        form
    }

    /// Whether a permutation of the vertices keeps the colours and the edges.
    pub fn is_automorphism(&self, images: &[u32]) -> bool {
        let mut seen_from = vec![u32::MAX; images.len()];
        (0..).zip(images).all(|(vertex, &image)| {
            let [own, its] = [vertex, image].map(|one| self.neighbours(one as usize));
            its.iter().for_each(|&other| seen_from[other as usize] = vertex);
            self.colours[vertex as usize] == self.colours[image as usize]
                && own.len() == its.len()
                && own.iter().all(|&other| seen_from[images[other as usize] as usize] == vertex)
        })
    }
}
