//! Spaces in which distinct pieces fill numbered places, and each move permutes the places.

mod blocks;
mod database;
mod orders;
mod table;

use std::fmt::{self, Debug, Formatter};
use std::hash::Hash;

use alcuin_bits::Vectors;
use alcuin_core::{Error, Job, Problem, Result, Walk};
use indexmap::IndexSet;

use self::database::Entries;
pub use self::table::Arrangement;
use self::table::{MoveTable, assert_is_order};
use crate::method::{self, Method};
use crate::patterns::PatternDatabase;
use crate::search::{Outcome, Search};
use crate::space::StateSpace;

/// A state space of up to 16 distinct pieces, numbered from 0.
///
/// A state is a *layout* of type `L`, such as the number of wagons on each track, and the pieces in
/// some order that the layout gives a meaning. The layout alone decides which moves there are, and
/// how each reorders the pieces. Every move costs 1, and must have a move that undoes it.
///
/// Its own [`answer`](Self::answer) searches 120 states at a time, in the bits of one word.
pub struct Shuffles<L, M> {
    layouts: IndexSet<L>,
    /// By layout, the name of each of the table's moves.
    names: Vec<Box<[M]>>,
    table: MoveTable,
    label: fn(&L, &[u8]) -> String,
}

impl<L: Hash + Eq + Debug + Sync, M: Clone + Send + Sync> Shuffles<L, M> {
    /// The space between a start and a goal, each a layout with its pieces.
    ///
    /// `moves` gets a layout with some pieces, and returns each move with the layout and the pieces
    /// that it leads to. It is called once for each layout, and may not look at the pieces.
    ///
    /// It panics unless each list of pieces is an order of the same numbers from 0, at most 16.
    pub fn new(
        start: (L, Vec<u8>),
        goal: (L, Vec<u8>),
        moves: impl Fn(&L, &[u8]) -> Vec<(M, L, Vec<u8>)>,
    ) -> Self {
        Self::try_new(start, goal, moves, &|| Ok(())).expect("nothing stops it")
    }

    /// Like [`new`](Self::new), for a space that may have very many layouts. `go_on` is called for
    /// each, and its error is passed on: give it [`Job::go_on`], so that the run's limits hold.
    pub fn try_new(
        start: (L, Vec<u8>),
        goal: (L, Vec<u8>),
        moves: impl Fn(&L, &[u8]) -> Vec<(M, L, Vec<u8>)>,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Self> {
        assert_is_order(&start.1, start.1.len());
        assert_is_order(&goal.1, start.1.len());
        let (mut table, places) =
            (MoveTable::new(&start.1), Vec::from_iter(0..start.1.len() as u8));
        let (mut layouts, mut names) = (IndexSet::new(), Vec::new());
        layouts.insert(start.0);
        while let Some(layout) = layouts.get_index(names.len()) {
            go_on()?;
            let (mut its_names, mut shuffles) = (Vec::new(), Vec::new());
            for (name, layout, sources) in moves(layout, &places) {
                its_names.push(name);
                shuffles.push(table.shuffle(layouts.insert_full(layout).0, sources));
            }
            names.push(its_names.into());
            table.moves.push(shuffles.into());
        }
        table.goal = layouts.get_index_of(&goal.0).map(|layout| Arrangement::new(layout, &goal.1));
        Ok(Self { layouts, names, table, label: |layout, pieces| format!("{layout:?} {pieces:?}") })
    }

    /// How an exported graph names a state.
    #[must_use]
    pub fn labelled(self, label: fn(&L, &[u8]) -> String) -> Self {
        Self { label, ..self }
    }

    /// As [`Method::answer`], and with a search of its own for [`Method::Compact`].
    pub fn answer<P: Problem>(
        &self,
        method: Method,
        job: &mut Job<P>,
        solution: impl Fn(&[M]) -> P::Solution + Sync,
    ) -> Result<()> {
        let report = |walk: &mut Walk<_>, route: &[M]| walk.found(|| solution(route));
        let search = |search: &mut Search| search_table(&self.table, method, search);
        method.declare(job)?;
        method::answer(self, job, &search, &report, &|_, _| Ok(()))
    }

    /// The distances to any state of the space, by its own search.
    ///
    /// `digits` adds to a list a number for each place of a layout. A state's entry is the sum, over its
    /// places, of that number times the weight of the piece there. It must be below `entries`, and below
    /// 2³². An entry that several states have gets the least of their distances.
    pub fn pattern_database<P: Problem>(
        &self,
        job: &mut Job<P>,
        goal: (&L, &[u8]),
        (entries, weights): (u64, &[u32]),
        digits: impl Fn(&L, &mut Vec<u32>),
    ) -> Result<PatternDatabase> {
        assert_is_order(goal.1, self.table.pieces);
        let layout = self.layouts.get_index_of(goal.0);
        let layout = layout.ok_or_else(|| Error::fault("a pattern's goal is not in its space"))?;
        let mut all = Vec::new();
        self.layouts.iter().for_each(|layout| digits(layout, &mut all));
        let (entries, vectors) =
            (Entries { count: entries, digits: &all, weights }, Vectors::of(job));
        let goal = Arrangement::new(layout, goal.1);
        database::build(&self.table, goal, &entries, (job, vectors, job.threads()))
    }
}

fn search_table(table: &MoveTable, method: Method, search: &mut Search) -> Outcome<Arrangement> {
    match method {
        Method::Compact => blocks::search(table, search),
        _ => method.search(table, search),
    }
}

impl<L: Sync, M: Clone + Send + Sync> StateSpace for Shuffles<L, M> {
    type State = Arrangement;
    type Move = M;

    fn start(&self) -> Arrangement {
        self.table.start
    }

    fn is_goal(&self, state: &Arrangement) -> bool {
        self.table.is_goal(state)
    }

    fn moves(&self, state: &Arrangement, mut each: impl FnMut(M, Arrangement)) {
        let names = &self.names[state.layout as usize];
        self.table.moves(state, |index, next| each(names[index].clone(), next));
    }

    fn label(&self, state: &Arrangement) -> String {
        let pieces = Vec::from_iter((0..self.table.pieces).map(|place| state.piece(place)));
        (self.label)(&self.layouts[state.layout as usize], &pieces)
    }
}

impl<L, M> Debug for Shuffles<L, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Shuffles({} pieces, {} layouts)", self.table.pieces, self.layouts.len())
    }
}
