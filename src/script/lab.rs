//! What a script function is given: the laboratory, and the board that it is to act on.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rhai::{Engine, Map, NativeCallContext};

use super::run::program::Program;
use crate::base::console::{Console, signals};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Error, Result, bail};
use crate::board::{Board, Notices};
use crate::rule::Rule;
use crate::session::{BoardWithPast, Session, Viewer};
use crate::watch;

pub struct Lab {
    pub session: Arc<Session>,
    pub console: Console,
    pub setup: Setup,
    pub program: RefCell<Program>,
    /// Set when a script changes the live board; the prompt clears it.
    pub has_changed_board: Cell<bool>,
    /// Set by a failure after which the work goes on, such as a failed check. The exit status shows it.
    pub has_failed: Cell<bool>,
    /// Set by `exit(status)`.
    pub exit_status: Cell<Option<u8>>,
    /// `print` cannot fail, so it leaves its error here and interrupts the script.
    pub print_error: Cell<Option<Error>>,
    /// In a worker, what has failed waits here for the thread that gave it the job.
    pub failures: RefCell<Vec<String>>,
    has_noted_assumed_rule: Cell<bool>,
}

/// What a laboratory hands on to those of its workers.
#[derive(Clone)]
pub struct Setup {
    pub args: Vec<String>,
    /// The size of the stack of the thread that runs the scripts.
    pub stack_bytes: usize,
    /// 0 on the script's own thread, 1 in its workers, 2 in theirs.
    pub depth: usize,
    /// This and the next two need the list of all functions. Their callers are on that list, and so cannot import it.
    pub help_page: fn(Option<&str>, &Console) -> Result<String>,
    pub new_engine: fn(&Rc<Lab>) -> Engine,
    pub only_reads: fn(&str) -> bool,
}

impl Lab {
    pub fn live_rule(&self) -> Rule {
        self.session.read(|board| board.present().rule())
    }

    pub fn rules_at_hand(&self) -> Vec<Rule> {
        self.session.read(BoardWithPast::rules_at_hand)
    }

    pub fn new(session: Arc<Session>, console: Console, setup: Setup) -> Self {
        Self {
            session,
            console,
            setup,
            program: RefCell::default(),
            has_changed_board: Cell::new(false),
            has_failed: Cell::new(false),
            exit_status: Cell::new(None),
            print_error: Cell::new(None),
            failures: RefCell::default(),
            has_noted_assumed_rule: Cell::new(false),
        }
    }

    pub fn control(&self) -> &Control {
        &self.session.control
    }

    /// Whether it runs a test or the items of a `par_map`, with a console that only records.
    pub fn is_worker(&self) -> bool {
        self.setup.depth > 0
    }

    /// Tells of a failure after which the script goes on.
    pub fn fail(&self, message: String) {
        self.has_failed.set(true);
        match self.is_worker() {
            true => self.failures.borrow_mut().push(message),
            false => self.console.error(&message),
        }
    }

    /// Writes a result, of any length, until it is interrupted. See [`Console::write`].
    pub fn write(&self, text: &str) -> Result<()> {
        if self.is_worker() {
            self.control().afford(text.len() as u128, "all that has been printed")?;
        }
        for piece in english::pieces(text) {
            self.control().check()?;
            self.console.write(piece)?;
        }
        Ok(())
    }

    /// Prints a line of a user's text. On a terminal its control characters are spelled out.
    pub fn print(&self, text: &str) -> Result<()> {
        for piece in english::pieces(&format!("{text}\n")) {
            if self.console.out.is_terminal {
                self.write(&english::printable(piece))?;
            } else {
                self.write(piece)?;
            }
        }
        Ok(())
    }

    /// Whoever has set a rule may expect it of a function that does not look at the live board. They are told once.
    pub fn note_if_rule_is_assumed(&self, function: &str, options: &Map) {
        let live = self.live_rule();
        if live != Rule::LIFE
            && !options.contains_key("rule")
            && !self.has_noted_assumed_rule.replace(true)
        {
            self.console.notice(&format!(
                "{function} runs {}, not the live board's {live}, unless it is given `rule: rule()`",
                Rule::LIFE
            ));
        }
    }

    /// A signal that would end the program interrupts the work, as Ctrl-C does, and waits for it to return.
    pub fn stopping_at_signals<T>(&self, work: impl FnOnce() -> T) -> T {
        /// How long a signal waits for the last save. Slurm allows a job 30 seconds.
        const TIME_TO_SAVE: Duration = Duration::from_secs(20);
        let (session, working) = (Arc::clone(&self.session), Arc::new(Mutex::new(())));
        let awaited = Arc::clone(&working);
        let _task = signals::LastTask::new(move || {
            session.control.interrupt();
            drop(awaited.try_lock_for(TIME_TO_SAVE));
        });
        let _working = working.lock();
        work()
    }

    /// Shows the notices that `work` leaves.
    pub fn noting<T>(&self, work: impl FnOnce(&mut Notices) -> T) -> T {
        let mut notices = Notices::new();
        let result = work(&mut notices);
        for notice in &notices {
            self.console.notice(notice);
        }
        result
    }
}

/// What a function does with a board, which decides the forms in which it is registered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Free,
    Calls,
    Reads,
    ReadsAndCalls,
    Changes,
}

impl Role {
    pub fn has_board(self) -> bool {
        matches!(self, Self::Reads | Self::ReadsAndCalls | Self::Changes)
    }

    pub fn has_context(self) -> bool {
        matches!(self, Self::Calls | Self::ReadsAndCalls)
    }
}

/// What the first parameter of a function is made from.
pub struct Given<'a> {
    pub lab: &'a Lab,
    /// The value on which it is called as a method.
    pub board: Option<&'a mut BoardWithPast>,
    /// Only a function whose role has a context gets it.
    pub context: Option<&'a NativeCallContext<'a>>,
}

/// As [`Free`], for a function that calls those of the script, or asks where it was called from.
pub struct Calls<'a>(&'a Lab, &'a NativeCallContext<'a>);

/// The first parameter of a function that has no board of its own.
pub struct Free<'a>(&'a Lab);

/// The first parameter of a function that looks at a board: a value, or else the live one.
pub struct Reads<'a>(&'a Lab, Option<&'a BoardWithPast>);

/// As [`Reads`], for a function that calls one of the script's.
pub struct ReadsAndCalls<'a>(Reads<'a>, &'a NativeCallContext<'a>);

/// The first parameter of a function that changes a board: a value, or else the live one.
pub struct Changes<'a>(&'a Lab, Option<&'a mut BoardWithPast>);

impl<'a> Free<'a> {
    pub const ROLE: Role = Role::Free;

    pub fn new(given: Given<'a>) -> Self {
        Self(given.lab)
    }
}

impl<'a> Calls<'a> {
    pub const ROLE: Role = Role::Calls;

    pub fn new(given: Given<'a>) -> Self {
        Self(given.lab, given.context.expect("this role is registered with a context"))
    }

    pub fn context(&self) -> &'a NativeCallContext<'a> {
        self.1
    }
}

impl<'a> Reads<'a> {
    pub const ROLE: Role = Role::Reads;

    pub fn new(given: Given<'a>) -> Self {
        Self(given.lab, given.board.map(|value| &*value))
    }

    /// Only for quick work, because the live board is locked meanwhile.
    #[inline]
    pub fn look<T>(&self, look: impl FnOnce(&Board) -> T) -> T {
        match self.1 {
            Some(value) => look(value.present()),
            None => self.session.read(|live| look(live.present())),
        }
    }

    /// A copy, for work that should not hold up the window.
    pub fn board(&self) -> Board {
        self.look(Board::clone)
    }

    /// As `board`, with its past.
    pub fn with_past(&self) -> BoardWithPast {
        self.1.cloned().unwrap_or_else(|| self.session.read(BoardWithPast::clone))
    }

    pub fn is_live(&self) -> bool {
        self.1.is_none()
    }
}

impl<'a> ReadsAndCalls<'a> {
    pub const ROLE: Role = Role::ReadsAndCalls;

    pub fn new(given: Given<'a>) -> Self {
        let context = given.context.expect("this role is registered with a context");
        Self(Reads::new(given), context)
    }

    pub fn context(&self) -> &'a NativeCallContext<'a> {
        self.1
    }
}

impl<'a> std::ops::Deref for ReadsAndCalls<'a> {
    type Target = Reads<'a>;

    fn deref(&self) -> &Reads<'a> {
        &self.0
    }
}

impl<'a> Changes<'a> {
    pub const ROLE: Role = Role::Changes;

    pub fn new(given: Given<'a>) -> Self {
        Self(given.lab, given.board)
    }

    pub fn live(lab: &'a Lab) -> Self {
        Self(lab, None)
    }

    /// The board's own, and then the live board's.
    pub fn rules_at_hand(&self) -> Vec<Rule> {
        let own = self.1.iter().flat_map(|value| value.rules_at_hand());
        own.chain(self.0.rules_at_hand()).collect()
    }

    pub fn rule(&self) -> Rule {
        self.1.as_ref().map_or_else(|| self.live_rule(), |value| value.present().rule())
    }

    #[inline]
    pub fn change(
        self,
        change: impl FnOnce(&mut BoardWithPast, &Control, &mut Notices) -> Result<()>,
    ) -> Result<()> {
        let Self(lab, value) = self;
        lab.noting(|notices| match value {
            Some(value) => change(value, lab.control(), notices),
            None => {
                let result = lab.session.change(|live| {
                    let generation = live.present().generation();
                    let result = change(live, lab.control(), notices);
                    lab.has_changed_board.update(|had| {
                        had || result.is_ok() || live.present().generation() != generation
                    });
                    result
                });
                if !notices.is_empty() && lab.session.viewer.is_open() {
                    lab.session.pass_on(notices);
                }
                result
            }
        })
    }

    #[inline]
    pub fn step(self, generations: u64) -> Result<()> {
        let (lab, is_live) = (self.0, self.1.is_none());
        self.change(|board, _, _| {
            // Only a step that is taken leaves the start.
            board.present().check_generations(generations)?;
            if generations == 0 {
                Ok(())
            } else if is_live {
                lab.session.step_live(board, generations)
            } else {
                lab.session.step(board.leave_start(), generations)
            }
        })
    }

    /// As `step`, for as many generations as `plan` says, but the live board plays in an open window.
    pub fn run(self, plan: impl FnOnce(&BoardWithPast, &Control) -> Result<u64>) -> Result<()> {
        if let Some(value) = &self.1 {
            let generations = plan(value, self.control())?;
            return self.step(generations);
        }
        self.has_changed_board.set(true);
        if !self.session.run(|board| plan(board, self.control()))? {
            let generation = self.session.read(|live| live.present().generation());
            self.console
                .notice(&format!("the run was stopped in the window, at generation {generation}"));
        }
        Ok(())
    }

    /// Plays in the terminal. A value gets a session of its own for that.
    pub fn watch(self, generations: Option<u64>) -> Result<()> {
        let Self(lab, value) = self;
        if lab.is_worker() {
            bail!("`watch` needs the terminal, which a test or a `par_map` does not have");
        }
        let Some(value) = value else {
            lab.has_changed_board.set(true);
            return watch::play(&lab.session, generations, &lab.console, lab.control());
        };
        let session = Session::new(Some(lab.control().memory()), Viewer::new().0);
        session.set_speed(lab.session.speed());
        session.change(|live| *live = value.clone());
        let result = watch::play(&session, generations, &lab.console, lab.control());
        *value = session.read(BoardWithPast::clone);
        result
    }
}

macro_rules! deref_to_lab {
    ($($receiver:ident),+) => {$(
        impl Deref for $receiver<'_> {
            type Target = Lab;

            fn deref(&self) -> &Lab {
                self.0
            }
        }
    )+};
}

deref_to_lab!(Free, Calls, Reads, Changes);
