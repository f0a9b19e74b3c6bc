//! How fast the board plays.

use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Error, Result, bail};
use crate::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// One generation in this time.
    Every(Duration),
    /// This many generations a frame.
    Steps(u64),
    /// As many generations a frame as the engine gives.
    Max,
}

impl Speed {
    pub const NAMED: [(&str, Self); 5] = [
        ("Slow", Self::millis(1000)),
        ("Medium", Self::millis(500)),
        ("Fast", Self::millis(100)),
        ("Light", Self::millis(10)),
        ("Max", Self::Max),
    ];

    const fn millis(milliseconds: u64) -> Self {
        Self::Every(Duration::from_millis(milliseconds))
    }

    pub fn steps(size: u64) -> Result<Self> {
        if !(1..=1 << 60).contains(&size) {
            bail!("a step has from 1 to 2^60 generations, not {size}");
        }
        Ok(Self::Steps(size))
    }

    pub fn from_millis(milliseconds: f64) -> Result<Self> {
        const A_DAY: f64 = 86_400_000.0;
        if !(0.0..=A_DAY).contains(&milliseconds) {
            bail!("a generation takes from 0 to {A_DAY} milliseconds, not {milliseconds}");
        }
        Ok(if milliseconds == 0.0 {
            Self::Max
        } else {
            Self::Every(Duration::from_secs_f64(milliseconds / 1000.0))
        })
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NAMED[1].1
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(Ok(size)) = text.trim().strip_suffix(['x', '×']).map(str::parse) {
            return Self::steps(size);
        }
        match Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, speed)) => Ok(speed),
            None => {
                let names = Self::NAMED.map(|(name, _)| name.to_lowercase());
                bail!(
                    "there is no speed {text:?}, only {} and milliseconds{}",
                    names.join(", "),
                    english::suggestion(text, &names)
                )
            }
        }
    }
}

const FRAME: Duration = Duration::from_millis(16);

/// Times the steps, from a Go to the next Stop.
pub struct Pace {
    last: Instant,
    /// It adapts at [`Speed::Max`], and is otherwise 1.
    generations_per_frame: f64,
}

impl Pace {
    pub fn new() -> Self {
        Self { last: Instant::now(), generations_per_frame: 1.0 }
    }

    /// How long until the next step, unless it is due.
    pub fn wait(&self, speed: Speed) -> Option<Duration> {
        interval(speed).checked_sub(self.last.elapsed()).filter(|wait| !wait.is_zero())
    }

    /// Takes the step that is due, of at most `limit` generations. Returns how many it was.
    pub fn advance(
        &mut self,
        board: &mut Board,
        speed: Speed,
        limit: u64,
        control: &Control,
    ) -> Result<u64> {
        let started = Instant::now();
        // Small delays are made up for, so that the speed is right on average; long ones are not.
        self.last =
            (self.last + interval(speed)).max(started.checked_sub(FRAME).unwrap_or(started));
        if speed != Speed::Max {
            self.generations_per_frame = 1.0;
        }
        if let Speed::Steps(size) = speed {
            return board.advance(size.min(limit), control).map(|()| size.min(limit));
        }
        // The plane's engines are fastest at powers of two. An odd step keeps blinkers blinking.
        let (generations, growth, longest) = match board.grid() {
            Some(_) => (self.generations_per_frame as u64 | 1, 2.0, 2f64.powi(21)),
            None => (1 << (self.generations_per_frame as u64).ilog2(), 1.06, 2f64.powi(44)),
        };
        board.advance(generations.min(limit), control)?;
        let room = FRAME.div_duration_f64(started.elapsed().max(Duration::from_micros(1)));
        self.generations_per_frame =
            (self.generations_per_frame * room.clamp(0.5, growth)).clamp(1.0, longest);
        Ok(generations.min(limit))
    }
}

fn interval(speed: Speed) -> Duration {
    match speed {
        Speed::Every(interval) => interval,
        Speed::Steps(_) | Speed::Max => FRAME,
    }
}
