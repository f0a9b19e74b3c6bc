//! The engine for regular patterns: Gosper's HashLife.
//!
//! Nothing travels faster than a cell a generation, so a square of side 4s determines its middle,
//! of side 2s, for s generations. That *future* is found from smaller ones: cover the square with
//! nine half-size squares and take their futures; these make four half-size squares, and their
//! futures are the quarters of the answer. Each distinct square is stored once with its future, so
//! whatever recurs, in space or in time, is computed once.
//!
//! The recursion ends at four of the smallest squares, the *base squares*, whose future is computed. `base_case.rs`
//! has their two kinds. For a jump shorter than s, the nine give their present middles in place of their futures.
//! All cores work on one jump and share one store; `jump.rs` says how they divide the work.

mod base_case;
mod garbage;
mod index;
mod jump;
mod memory;
mod squares;
mod store;
mod transfer;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use self::base_case::{BaseCase, ByteSquare};
use self::index::Id;
use self::jump::{Jump, Plan, middle, padded};
use self::memory::Halt;
use self::squares::{EMPTY, Squares};
use self::store::Store;
use self::transfer::{Export, Import};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::interface::Engine;
use crate::engine::layers::{MOST_LAYERS, layer_count};
use crate::engine::leaf::Leaf;
use crate::engine::parallel::Cores;
use crate::engine::quadtree::Frame;
use crate::engine::{Kernel, Layers, Quadtree};
use crate::rule::{Law, Rule};

/// A jump that is over sooner than this is not worth waking other threads for.
const TIME_ALONE: Duration = Duration::from_micros(200);

/// In a pattern of at most this level, each future needs the one before. Other threads would only be in the way.
const HIGHEST_LEVEL_ALONE: u32 = 8;

/// HashLife relies on nothing travelling faster than a cell a generation, and on all cells being alike.
pub fn can_run(rule: &Rule) -> bool {
    !matches!(rule.law(), Law::Counting(_))
}

pub fn start(rule: &Rule, cores: Cores) -> Box<dyn Engine> {
    debug_assert!(can_run(rule));
    match rule.law() {
        Law::LifeLike { .. } => Box::new(HashLife::<Leaf, 1>::new(rule, cores)),
        _ => Box::new(HashLife::<ByteSquare, MOST_LAYERS>::new(rule, cores)),
    }
}

struct HashLife<B, const LAYERS: usize> {
    store: Store<B>,
    root: Id,
    frame: Frame,
    layers_in_use: usize,
    cores: Cores,
    /// Whether the last jump ran out of room. The next `load` then collects the garbage.
    is_full: bool,
}

impl<B: BaseCase, const LAYERS: usize> Engine for HashLife<B, LAYERS> {
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<()> {
        let root = std::mem::take(&mut self.root);
        if std::mem::take(&mut self.is_full)
            && garbage::collect(&mut self.store, root, control).is_err()
        {
            self.store = Store::new();
        }
        let mut result = self.import(cells, control);
        if result == Err(Halt::Full) {
            self.store = Store::new();
            result = self.import(cells, control);
        }
        result.map_err(|halt| halt.into_error(control))
    }

    /// It makes one jump, by a power of two. If the time runs out first, it has advanced by nothing.
    fn advance(
        &mut self,
        generations: u64,
        time: Duration,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        // What is remembered starts from even generations.
        let power = if kernel.parity == 1 { 0 } else { generations.ilog2() };
        let result = self.jump(power, kernel, Instant::now().checked_add(time), control);
        self.is_full = result == Err(Halt::Full);
        match result {
            Ok(()) => Ok(1 << power),
            Err(Halt::OutOfTime) => Ok(0),
            Err(halt) => Err(halt.into_error(control)),
        }
    }

    fn layers(&self, _: &Control) -> Result<Layers> {
        let &Self { ref store, root, frame, layers_in_use, .. } = self;
        let squares = store.squares();
        let mut export =
            Export::<B, LAYERS> { squares, known: FxHashMap::default(), layers_in_use };
        let roots = export.square(root, frame.level);
        Ok(roots.into_iter().map(|root| Quadtree { root, frame }).collect())
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }
}

impl<B: BaseCase, const LAYERS: usize> HashLife<B, LAYERS> {
    fn new(rule: &Rule, cores: Cores) -> Self {
        let (store, layers_in_use) = (Store::new(), layer_count(rule.states()));
        Self { store, root: EMPTY, frame: Frame::default(), layers_in_use, cores, is_full: false }
    }

    fn import(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        let frame = cells.live.frame;
        let aligned = cells.map(|tree| tree.reframed(frame, control));
        let aligned = aligned
            .map_err(|error| if error.is_interrupted() { Halt::Interrupted } else { Halt::Full })?;
        let trees: [Quadtree; LAYERS] = std::array::from_fn(|layer| aligned.layer(layer));
        let (mut known, layers_in_use) = (FxHashMap::default(), self.layers_in_use);
        self.root = self.store.with_room(control, |store| {
            let mut import = Import {
                writer: store.writer(false, control),
                known: &mut known,
                layers_in_use,
                control,
            };
            import.square(trees.each_ref().map(|tree| tree.root.view()), frame.level)
        })?;
        self.frame = frame;
        Ok(())
    }

    /// Advances by 2^`power` generations, or not at all.
    fn jump(
        &mut self,
        power: u32,
        kernel: Kernel,
        deadline: Option<Instant>,
        control: &Control,
    ) -> Result<(), Halt> {
        let (root, frame) = self.store.with_room(control, |store| {
            let (mut writer, mut root, mut frame) =
                (store.writer(false, control), self.root, self.frame);
            // With two margins the pattern cannot outgrow the middle, even at the speed of light.
            while frame.level < (self.frame.level + 2).max(power + 3) {
                (root, frame) = (padded(&mut writer, root, frame.level)?, frame.padded());
            }
            Ok((root, frame))
        })?;

        let mut future = |threads, deadline| {
            self.store.with_room(control, |store| {
                let plan = Plan { power, kernel, deadline, control, outcome: OnceLock::new() };
                future_on(threads, store, root, frame.level, &plan)
            })
        };
        let is_small = self.frame.level <= HIGHEST_LEVEL_ALONE;
        let threads = if is_small { 1 } else { self.cores.threads(control) };
        let soon = Instant::now() + TIME_ALONE;
        let root = match threads > 1 && deadline.is_none_or(|deadline| deadline > soon) {
            true => match future(1, Some(soon)) {
                Err(Halt::OutOfTime) => future(threads, deadline),
                result => result,
            },
            false => future(1, deadline),
        }?;

        (self.root, self.frame) = self.store.with_room(control, |store| {
            let (mut writer, mut root, mut frame) =
                (store.writer(false, control), root, frame.middle());
            while frame.level > Leaf::LEVEL + 1 && has_margin(writer.squares, root) {
                let quarters = writer.squares.branch(root).quarters();
                (root, frame) = (middle(&mut writer, quarters, frame.level)?, frame.middle());
            }
            Ok((root, frame))
        })?;
        Ok(())
    }
}

fn future_on<B: BaseCase>(
    threads: usize,
    store: &Store<B>,
    root: Id,
    level: u32,
    plan: &Plan,
) -> Result<Id, Halt> {
    let is_shared = threads > 1;
    let work = || {
        let mut jump = Jump::new(store.writer(is_shared, plan.control), plan, is_shared);
        let result = jump.future(root, level);
        *plan.outcome.get_or_init(|| result)
    };
    if !is_shared {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| _ = work()));
        work()
    })
}

/// Whether all live cells are in the middle.
fn has_margin<B: BaseCase>(squares: Squares<B>, id: Id) -> bool {
    squares.branch(id).quarters().iter().enumerate().all(|(index, &quarter)| {
        let sixteenths = squares.branch(quarter).quarters();
        (0..4).all(|corner| corner == 3 - index || sixteenths[corner] == EMPTY)
    })
}
