//! Noticing that a bounded board repeats.

/// Brent's method: keep one earlier state, and replace it each time its age has reached twice what the
/// last one's did.
pub struct CycleFinder<State> {
    state: State,
    age: u64,
    lifetime: u64,
}

impl<State: Clone> CycleFinder<State> {
    pub fn new(state: &State) -> Self {
        Self { state: state.clone(), age: 0, lifetime: 1 }
    }

    /// Takes the state `elapsed` generations after the last. If it is one that has been seen, returns
    /// how long ago, which is a multiple of the period.
    pub fn observe(
        &mut self,
        state: &State,
        elapsed: u64,
        is_same: impl Fn(&State, &State) -> bool,
    ) -> Option<u64> {
        self.age += elapsed;
        if is_same(state, &self.state) {
            return Some(self.age);
        }
        if self.age >= self.lifetime {
            *self = Self { lifetime: 2 * self.age, ..Self::new(state) };
        }
        None
    }
}
