//! The dialogs for a number of generations: the one to go to, and the size of a step.

use super::form::{Contents, Form, Words};
use super::interface::Dialog;
use super::reply::Reply;
use crate::base::english::grouped;
use crate::base::error::{Result, bail, error};
use crate::session::{Request, Speed};
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

const USUAL_JUMPS: [&str; 6] = ["+100", "+1,000", "+10,000", "+1,000,000", "+2^30", "−100"];
const USUAL_STEPS: [&str; 6] = ["4", "16", "64", "1,024", "2^16", "2^24"];

pub struct NumberPicker {
    form: Form,
    question: Question,
}

#[derive(Clone, Copy)]
enum Question {
    /// The board cannot go back before `first`.
    Generation {
        first: u64,
        present: u64,
    },
    StepSize,
}

impl NumberPicker {
    pub fn for_generation(first: u64, present: u64) -> Self {
        let form = Form::new(Field::offering(grouped(present)));
        Self { form, question: Question::Generation { first, present } }
    }

    pub fn for_step_size(speed: Speed) -> Self {
        let offer =
            if let Speed::Steps(size) = speed { grouped(size) } else { USUAL_STEPS[1].to_owned() };
        Self { form: Form::new(Field::offering(offer)), question: Question::StepSize }
    }

    fn usual(&self) -> [&'static str; 6] {
        match self.question {
            Question::Generation { .. } => USUAL_JUMPS,
            Question::StepSize => USUAL_STEPS,
        }
    }

    fn answer(&self) -> Result<Reply> {
        let text = self.form.field.text();
        let Question::Generation { first, present } = self.question else {
            return Ok(Reply::Close(vec![Action::SetSpeed(Speed::steps(number(text)?)?)]));
        };
        let generation = match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
            (Some(more), _) => Some(present.saturating_add(number(more)?)),
            (_, Some(less)) => present.checked_sub(number(less)?),
            _ => Some(number(text)?),
        };
        match generation.filter(|&generation| generation >= first) {
            Some(generation) => Ok(Reply::Attempt(Request::GoTo(generation), Vec::new())),
            None => bail!(
                "The board goes back only to generation {}, its start or last edit.",
                grouped(first)
            ),
        }
    }

    fn confirm(&mut self) -> Reply {
        self.answer().unwrap_or_else(|error| self.form.refuse(error))
    }
}

/// A whole number, with or without commas, or a power such as `2^20`, `10**6` or `3e6`.
fn number(text: &str) -> Result<u64> {
    let whole = |digits: &str| {
        let mut groups = digits.trim().split([',', '_', ' ']);
        let first = groups.next()?.parse::<u64>().ok()?;
        // In `1,5` the comma would be a decimal one.
        groups.try_fold(first, |high, group| {
            high.checked_mul(1000)?.checked_add(group.parse().ok().filter(|_| group.len() == 3)?)
        })
    };
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);
    let value = match (text.split_once('^').or(text.split_once("**")), text.split_once(['e', 'E']))
    {
        (Some((base, exponent)), _) => whole(base).and_then(|base| power(base, exponent)),
        (_, Some((factor, exponent))) => {
            whole(factor).and_then(|factor| factor.checked_mul(power(10, exponent)?))
        }
        _ => whole(text),
    };
    value.filter(|&value| value <= 1 << 62).ok_or_else(|| {
        error!("{text:?} is not a whole number up to 2^62. Type one such as 5000 or 2^20.")
    })
}

impl Dialog for NumberPicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let verb = if let Question::StepSize = self.question { "Set" } else { "Jump" };
        let entries = self.usual().into_iter().map(|number| (number, ""));
        self.form.lay_out((window, scale), Contents::new((440, 346), verb), entries);
    }

    fn handle(&mut self, event: Event) -> Reply {
        self.form.handle_suggesting(event, &self.usual()).unwrap_or_else(|| self.confirm())
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let (title, advice) = match self.question {
            Question::Generation { .. } => (
                "Go to generation",
                "With + or − in front, it counts from the present one. Esc stops a long jump.",
            ),
            Question::StepSize => (
                "Step size",
                "Go then plays this many generations in each frame. On the plane, powers of two are fastest.",
            ),
        };
        self.form.draw(canvas, pointer, Words { title, place: "", hint: "5000 or 2^20", advice });
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
