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
    pub fn sets<T>(&mut self, items: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let mut sets = Vec::from_iter(self.0.iter().map(|_| Vec::new()));
        for (member, item) in items {
            sets[self.root(member)].push(item);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
