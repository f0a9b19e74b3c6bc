//! The dialog for the rule: any notation can be typed, and the well-known rules are listed.

use std::ops::ControlFlow::{Break, Continue};

use super::form::{Contents, Form, Input, Words};
use super::interface::Dialog;
use super::reply::Reply;
use crate::base::english::folded;
use crate::rule::{NAMED_RULES, Rule};
use crate::session::{Request, RuleAndGrid};
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::job::Job;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

pub struct RulePicker {
    form: Form,
    /// The named rules that match what has been typed, by their indices.
    matches: Vec<usize>,
    /// A rule file may take a while to read.
    job: Option<Job<RuleAndGrid>>,
    present: Rule,
    memory: u64,
}

impl RulePicker {
    /// `memory` is the budget in bytes.
    pub fn new(present: &Rule, memory: u64) -> Self {
        let form = Form::new(Field::offering(present.to_string()));
        Self { form, matches: matching(""), job: None, present: present.clone(), memory }
    }

    fn confirm(&mut self) {
        let text = self.form.field.text().to_owned();
        // What was typed may be only the start of a name.
        let only_match = match self.matches[..] {
            [index] => Some(NAMED_RULES[index].rule),
            _ => None,
        };
        let at_hand = [self.present.clone()];
        self.job = Some(Job::start(self.memory, move |control| {
            RuleAndGrid::find(&text, &at_hand, control).or_else(|error| {
                only_match.map_or(Err(error), |rule| RuleAndGrid::find(rule, &[], control))
            })
        }));
    }
}

/// Each rule is listed under the first of its names that matches.
fn matching(typed: &str) -> Vec<usize> {
    let mut matches = Vec::<usize>::new();
    for (index, named) in NAMED_RULES.iter().enumerate() {
        let is_new = matches.iter().all(|&other| NAMED_RULES[other].rule != named.rule);
        if is_new
            && [named.name, named.rule].iter().any(|name| folded(name).contains(&folded(typed)))
        {
            matches.push(index);
        }
    }
    matches
}

impl Dialog for RulePicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let contents = Contents::new((600, 560), "Set");
        let rules =
            self.matches.iter().map(|&index| (NAMED_RULES[index].name, NAMED_RULES[index].rule));
        self.form.lay_out((window, scale), contents, rules);
    }

    fn handle(&mut self, event: Event) -> Reply {
        match self.form.handle(event) {
            Continue(Input::Entry(index)) if self.form.highlighted == Some(index) => self.confirm(),
            Continue(Input::Entry(index) | Input::Highlighted(index)) => {
                self.form.highlight(Some(index));
                self.form.field = Field::holding(NAMED_RULES[self.matches[index]].rule.to_owned());
            }
            Continue(Input::Typed | Input::Option(..)) => {
                self.matches = matching(self.form.field.text());
                self.form.highlight(None);
            }
            Continue(Input::Confirm) => self.confirm(),
            Continue(Input::Cancel) => return Reply::Close(Vec::new()),
            Break(reply) => return reply,
        }
        Reply::Stay
    }

    fn update(&mut self) -> Option<Reply> {
        Some(match Job::finished(&mut self.job)? {
            Ok(rule) => Reply::Attempt(Request::SetRule(rule), Vec::new()),
            Err(error) => self.form.refuse(error),
        })
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let advice = match self.form.highlighted {
            Some(index) => NAMED_RULES[self.matches[index]].about,
            None => {
                "B36/S23 means born with 3 or 6 neighbours, and surviving with 2 or 3. A grid may follow, as in :T0,20."
            }
        };
        let hint = "Type a rule, its name, or the path of a rule file";
        self.form.draw(canvas, pointer, Words { title: "Rule", place: "", hint, advice });
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
