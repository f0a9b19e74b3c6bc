//! The thread that plays the board and carries out the window's requests, in order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::Session;
use super::pace::Pace;
use super::request::{History, Message, Request};
use crate::control::Control;

pub struct Player {
    /// The thread starts at the first request. `None` only wakes it.
    requests: OnceLock<Sender<Option<Request>>>,
    pending: AtomicUsize,
    playing: AtomicBool,
    /// For playing alone, so that stopping it cuts no request short.
    control: Control,
    request_control: Control,
    messages: Mutex<Vec<Message>>,
}

impl Player {
    pub fn new(memory: Option<u64>) -> Self {
        Self {
            requests: OnceLock::new(),
            pending: AtomicUsize::new(0),
            playing: AtomicBool::new(false),
            control: Control::with_memory(memory),
            request_control: Control::with_memory(memory),
            messages: Mutex::default(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.load(SeqCst)
    }

    #[inline]
    pub fn stop(&self) {
        if self.is_playing() {
            self.playing.store(false, SeqCst);
            self.control.interrupt();
        }
    }
}

impl Session {
    /// The Go button. Returns at once.
    pub fn play(self: &Arc<Self>) {
        self.player.playing.store(true, SeqCst);
        self.send(None);
    }

    /// Returns at once.
    pub fn stop_playing(&self) {
        self.player.stop();
    }

    /// Returns once the board is at rest.
    pub fn pause(&self) {
        self.player.stop();
        self.read(|_| ());
    }

    /// The Stop button: ends the play or a script's `run`, and interrupts its long `step`.
    pub fn stop(&self) {
        self.player.stop();
        if !self.running.swap(false, SeqCst) && self.advancing.load(SeqCst) {
            self.control.interrupt();
        }
    }

    /// Ctrl-C: interrupts the script, and any request of the window's that it may be waiting for.
    pub fn interrupt(&self) {
        self.control.interrupt();
        self.player.request_control.interrupt();
    }

    /// Queues a request from the window. Returns at once.
    pub fn request(self: &Arc<Self>, request: Request) {
        if request.stops_play() {
            self.player.stop();
            self.running.store(false, SeqCst);
        }
        self.player.pending.fetch_add(1, SeqCst);
        self.send(Some(request));
    }

    /// Waits a moment for the window's requests, so that a line typed after a click sees it.
    pub fn catch_up(&self) {
        for _ in (0..200).take_while(|_| self.player.pending.load(SeqCst) > 0) {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// What has come of the requests and the play since the last call.
    pub fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut self.player.messages.lock())
    }

    fn send(self: &Arc<Self>, request: Option<Request>) {
        let requests = self.player.requests.get_or_init(|| {
            let (sender, receiver) = mpsc::channel();
            let session = Arc::downgrade(self);
            std::thread::spawn(move || serve(&session, &receiver));
            sender
        });
        requests.send(request).ok();
    }

    /// Plays one step if it is due. Returns how long to wait for the next.
    fn play_on(&self, pace: &mut Pace) -> Duration {
        /// How soon a change of speed is noticed.
        const LONGEST_WAIT: Duration = Duration::from_millis(20);
        if let Some(wait) = pace.wait(self.speed()) {
            return wait.min(LONGEST_WAIT);
        }
        let player = &self.player;
        player.control.resume();
        let result = self.revise(|live| match player.is_playing() {
            true => pace.advance(live.leave_start(), self.speed(), u64::MAX, &player.control),
            false => Ok(0),
        });
        if let Some(error) = result.err().filter(|error| !error.is_interrupted()) {
            player.stop();
            player.messages.lock().push(Message::Failed(error.to_string()));
        }
        Duration::ZERO
    }
}

fn serve(session: &Weak<Session>, requests: &Receiver<Option<Request>>) {
    let (mut history, mut pace, mut wait) = (History::default(), None, Duration::MAX);
    loop {
        let request = match requests.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return,
            request => request.ok().flatten(),
        };
        let Some(session) = session.upgrade() else { return };
        let player = &session.player;
        if let Some(request) = request {
            player.request_control.resume();
            let messages = session.carry_out(request, &mut history, &player.request_control);
            player.messages.lock().extend(messages);
            player.pending.fetch_sub(1, SeqCst);
        }
        wait = match player.is_playing() {
            true => session.play_on(pace.get_or_insert_with(Pace::new)),
            false => {
                pace = None;
                Duration::MAX
            }
        };
    }
}
