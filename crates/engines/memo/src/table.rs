//! Remembered subproblems. Keys are compared whole, so forgetting costs time and nothing else.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

/// A map that threads share, and that keeps within a budget of memory.
///
/// It is in *parts*, each with a lock of its own. The caller chooses a key's part, such as by the
/// subproblem's depth. A part that is full, when the budget does not let it grow, forgets all it has.
#[derive(Debug)]
pub struct Table<K, V> {
    parts: Vec<Mutex<Part<K, V>>>,
    spare_bytes: AtomicUsize,
}

#[derive(Debug)]
struct Part<K, V> {
    entries: HashMap<K, V, FixedState>,
    /// What it has been granted for memory that its entries point to, and how much of that they use.
    heap_granted: usize,
    heap_used: usize,
}

impl<K: Hash + Eq, V: Clone> Table<K, V> {
    /// An empty table of so many parts, that will hold about `bytes` at most.
    pub fn new(parts: usize, bytes: u64) -> Self {
        let part =
            |_| Mutex::new(Part { entries: HashMap::default(), heap_granted: 0, heap_used: 0 });
        let spare_bytes = usize::try_from(bytes).unwrap_or(usize::MAX).into();
        Self { parts: (0..parts).map(part).collect(), spare_bytes }
    }

    /// The value of a key, if it is still remembered.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, part: usize, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.part(part).entries.get(key).cloned()
    }

    /// Remembers a value. `heap_bytes` is the memory that it and its key point to.
    #[inline]
    pub fn insert(&self, part: usize, key: K, value: V, heap_bytes: usize) {
        let part = &mut *self.part(part);
        let is_full = part.entries.len() == part.entries.capacity();
        if is_full || part.heap_used + heap_bytes > part.heap_granted {
            self.make_room(part, heap_bytes);
        }
        part.heap_used += heap_bytes;
        part.entries.insert(key, value);
    }

    /// Forgets all, and leaves the freeing to another thread. That takes seconds for a large table, which a
    /// run that has met its limit does not have.
    pub fn abandon(&self)
    where
        K: Send + 'static,
        V: Send + 'static,
    {
        let take = |part| std::mem::take(&mut self.part(part).entries);
        let entries: Vec<_> = (0..self.parts.len()).map(take).collect();
        // Without a thread, they are freed here.
        let _ = std::thread::Builder::new().spawn(move || drop(entries));
    }

    #[cold]
    fn make_room(&self, part: &mut Part<K, V>, heap_bytes: usize) {
        let mut has_room = true;
        if part.entries.len() == part.entries.capacity() {
            // A map doubles, and holds its old entries too while it does. Those are not given back,
            // since the allocator may well keep them.
            has_room &=
                self.grant(2 * (part.entries.len() * 8 / 7 + 2) * (size_of::<(K, V)>() + 1));
        }
        if has_room && part.heap_used + heap_bytes > part.heap_granted {
            let more = heap_bytes.max(part.heap_granted / 4);
            has_room = self.grant(more);
            part.heap_granted += if has_room { more } else { 0 };
        }
        if !has_room {
            part.entries.clear();
            part.heap_used = 0;
        }
    }

    fn grant(&self, bytes: usize) -> bool {
        let take = |spare: usize| spare.checked_sub(bytes);
        self.spare_bytes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok()
    }

    #[inline]
    fn part(&self, part: usize) -> MutexGuard<'_, Part<K, V>> {
        self.parts[part].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_forgets_only_when_its_budget_is_spent() {
        for (bytes, heap_bytes, kept) in
            [(1 << 20, 8, 5000..5001), (20_000, 0, 2..1200), (1 << 20, 1000, 2..1000)]
        {
            let table = Table::new(2, bytes);
            (0..5000_usize).for_each(|key| table.insert(key % 2, key, 3 * key, heap_bytes));
            let found = (0..5000).filter_map(|key| Some((key, table.get(key % 2, &key)?)));
            assert!(
                kept.contains(&found.inspect(|(key, value)| assert_eq!(*value, 3 * key)).count())
            );
        }
    }
}
