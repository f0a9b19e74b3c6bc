//! The speeds, topologies and examples down the left.

use super::choices::Choices;
use crate::format::BUILTINS;
use crate::session::{Request, Speed};
use crate::topology::Topology;
use crate::window::action::Action;
use crate::window::area::{Area, Scale};
use crate::window::paint::Canvas;
use crate::window::paint::theme::FAINT;
use crate::window::widget::{BUTTON_HEIGHT, Button, ENTRY_HEIGHT, List, MARGIN};

/// In pixels, at a scale of 1.
const WIDTH: i32 = 256;

#[derive(Default)]
pub struct Sidebar {
    area: Area,
    headings: Vec<(Area, &'static str)>,
}

impl Sidebar {
    /// Takes its room from the left of `rest`, and returns its buttons.
    pub fn lay_out(
        &mut self,
        rest: &mut Area,
        scale: Scale,
        choices: Choices,
        example_list: &mut List,
    ) -> Vec<Button<Action>> {
        let speeds = Speed::NAMED.map(|(name, speed)| {
            Button::new(name, Action::SetSpeed(speed)).on_if(speed == choices.speed)
        });
        let topologies = Topology::ALL.map(|topology| {
            Button::new(&title(topology.name()), Action::Command(Request::SetTopology(topology)))
                .on_if(Some(topology) == choices.topology)
        });
        let examples = BUILTINS.iter().map(|builtin| {
            let name = builtin.name();
            Button::entry(&title(name), Action::Command(Request::LoadBuiltin(name)))
        });

        self.area = rest.take_left(scale.px(WIDTH));
        self.headings.clear();
        let mut inside = self.area.inset(scale.px(MARGIN));
        let mut buttons = Vec::new();
        for (heading, group) in [("Speed", Vec::from(speeds)), ("Topology", Vec::from(topologies))]
        {
            self.headings.push((inside.take_top(scale.px(ENTRY_HEIGHT)), heading));
            buttons.extend(in_two_lines(group, &mut inside, scale));
            inside.take_top(scale.px(10));
        }
        self.headings.push((inside.take_top(scale.px(ENTRY_HEIGHT)), "Examples"));
        buttons.extend(example_list.lay_out(inside, scale, examples));
        buttons
    }

    pub fn draw_background(&self, canvas: &mut Canvas) {
        let mut area = self.area;
        let line = area.take_right(1);
        canvas.panel(area, line);
        for &(area, heading) in &self.headings {
            canvas.text(area, heading, canvas.pen(FAINT));
        }
    }
}

/// Puts three buttons on a line taken from the top of `rest`, and the others on a second.
fn in_two_lines(
    mut first: Vec<Button<Action>>,
    rest: &mut Area,
    scale: Scale,
) -> Vec<Button<Action>> {
    let second = first.split_off(3);
    let gap = scale.px(4);
    let mut placed = Vec::new();
    for buttons in [first, second] {
        let mut line = rest.take_top(scale.px(BUTTON_HEIGHT));
        let count = buttons.len() as i32;
        let width = (line.width - (count - 1) * gap) / count;
        for button in buttons {
            placed.push(button.at(line.take_left(width)));
            line.take_left(gap);
        }
        rest.take_top(gap);
    }
    placed
}

/// `flying_machine` as `Flying machine`.
fn title(name: &str) -> String {
    match name {
        "empty" => "Clear space".to_owned(),
        "r_pentomino" | "pi_heptomino" => title(&name.replace('_', "-")),
        "lwss" => "Lightweight spaceship".to_owned(),
        "mwss" => "Middleweight spaceship".to_owned(),
        "hwss" => "Heavyweight spaceship".to_owned(),
        _ => format!("{}{}", name[..1].to_uppercase(), name[1..].replace('_', " ")),
    }
}
