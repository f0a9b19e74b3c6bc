//! Sets that can be merged.

/// Disjoint sets of the numbers below some bound.
#[derive(Clone)]
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// Sorts numbered items into their sets, keeping their order.
    pub fn sets<T>(&self, items: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let (places, count) = self.places();
        let mut sets = Vec::from_iter((0..count).map(|_| Vec::new()));
        for (member, item) in items {
            sets[places[member]].push(item);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }

    /// For each member the number of its set, in the order of their first members; and how many sets there are.
    pub fn places(&self) -> (Vec<usize>, usize) {
        // A member's parent is less than it, so the parent has its place first.
        let (mut places, mut count) = (vec![0; self.0.len()], 0);
        for (member, &parent) in self.0.iter().enumerate() {
            places[member] =
                std::hint::select_unpredictable(parent == member, count, places[parent]);
            count += usize::from(parent == member);
        }
        (places, count)
    }
}
