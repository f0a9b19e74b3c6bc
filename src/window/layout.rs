//! Where the controls are, what they say and what they do.

use super::App;
use super::event::{Area, Point};
use super::picker::{Picker, Purpose};
use crate::format::BUILTINS;
use crate::session::{Request, Speed};
use crate::topology::Topology;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    GoOrStop,
    Ask(Request),
    SetSpeed(Speed),
    Pick(Purpose),
    Fit,
    Follow,
    Zoom(i32),
    ShowKeys,
    /// In the picker: an entry of the folder, by its index.
    Choose(usize),
    Confirm,
    Cancel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Button,
    /// The button that one most likely wants.
    Primary,
    /// A line in a list.
    Entry,
}

pub struct Widget {
    pub area: Area,
    pub label: String,
    pub action: Action,
    pub look: Look,
    /// It stands for the present choice.
    pub is_on: bool,
}

/// A list that may be longer than its room.
#[derive(Default)]
pub struct List {
    pub area: Area,
    pub first: usize,
    pub shown: usize,
    pub len: usize,
}

#[derive(Default)]
pub struct Layout {
    pub toolbar: Area,
    pub sidebar: Area,
    pub view: Area,
    pub status: Area,
    pub headings: Vec<(Area, &'static str)>,
    pub examples: List,
    pub widgets: Vec<Widget>,
    pub dialog: Option<Dialog>,
}

/// The picker's parts. While it is up, only its widgets answer.
pub struct Dialog {
    pub area: Area,
    pub title: Area,
    pub folder: Area,
    pub entries: List,
    pub name: Area,
    pub remark: Area,
    pub widgets: Vec<Widget>,
}

// In pixels, at a scale of 1.
const GAP: i32 = 6;
const MARGIN: i32 = 12;
const BUTTON_HEIGHT: i32 = 30;
const ENTRY_HEIGHT: i32 = 24;
const SIDEBAR_WIDTH: i32 = 256;

impl Widget {
    fn new(label: &str, action: Action) -> Self {
        Self {
            area: Area::default(),
            label: label.to_owned(),
            action,
            look: Look::Button,
            is_on: false,
        }
    }

    fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}

impl Layout {
    pub fn widget_at(&self, point: Point) -> Option<&Widget> {
        let widgets = self.dialog.as_ref().map_or(&self.widgets, |dialog| &dialog.widgets);
        widgets.iter().find(|widget| widget.area.contains(point))
    }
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

impl App {
    pub(super) fn layout(&self) -> Layout {
        let mut rest = self.canvas.area();
        let mut layout = Layout { status: rest.take_bottom(self.px(30)), ..Layout::default() };
        self.lay_out_toolbar(&mut layout, &mut rest);
        layout.sidebar = rest.take_left(self.px(SIDEBAR_WIDTH));
        layout.view = rest;
        self.lay_out_sidebar(&mut layout);
        layout.dialog = self.picker.as_ref().map(|picker| self.lay_out_picker(picker));
        layout
    }

    /// Flows onto further lines in a narrow window.
    fn lay_out_toolbar(&self, layout: &mut Layout, rest: &mut Area) {
        let ask = |label, request| Widget::new(label, Action::Ask(request));
        let go = Widget::new(if self.is_moving { "Stop" } else { "Go" }, Action::GoOrStop)
            .on_if(self.is_moving);
        let groups = [
            vec![
                (Widget { look: Look::Primary, ..go }, 76),
                (ask("Step", Request::Step), 58),
                (ask("Reset", Request::Reset), 58),
            ],
            vec![(ask("Clear", Request::Clear), 58), (ask("Random", Request::Randomize), 76)],
            vec![(ask("Undo", Request::Undo), 58), (ask("Redo", Request::Redo), 58)],
            vec![
                (Widget::new("Open", Action::Pick(Purpose::Open)), 58),
                (Widget::new("Save", Action::Pick(Purpose::Save)), 58),
            ],
            vec![
                (Widget::new("Fit", Action::Fit), 44),
                (Widget::new("Follow", Action::Follow).on_if(self.is_following), 66),
                (Widget::new("−", Action::Zoom(-1)), 32),
                (Widget::new("+", Action::Zoom(1)), 32),
            ],
            vec![(Widget::new("Keys (?)", Action::ShowKeys), 72)],
        ];
        let (mut x, mut y) = (self.px(MARGIN), self.px(10));
        for group in groups {
            let width: i32 = group.iter().map(|(_, width)| self.px(width + GAP)).sum();
            if x + width > rest.width && x > self.px(MARGIN) {
                (x, y) = (self.px(MARGIN), y + self.px(BUTTON_HEIGHT + GAP));
            }
            for (widget, width) in group {
                layout.widgets.push(Widget {
                    area: Area::new(x, y, self.px(width), self.px(BUTTON_HEIGHT)),
                    ..widget
                });
                x += self.px(width + GAP);
            }
            x += self.px(18);
        }
        layout.toolbar = rest.take_top(y + self.px(BUTTON_HEIGHT + 10));
    }

    fn lay_out_sidebar(&self, layout: &mut Layout) {
        let mut rest = layout.sidebar.inset(self.px(MARGIN));
        let topology = self.snapshot.board.topology();
        let speeds = Speed::NAMED.map(|(name, speed)| {
            Widget::new(name, Action::SetSpeed(speed)).on_if(speed == self.speed)
        });
        let topologies = Topology::ALL.map(|kind| {
            Widget::new(&title(kind.name()), Action::Ask(Request::SetTopology(kind)))
                .on_if(kind == topology)
        });

        for (heading, widgets) in
            [("Speed", Vec::from(speeds)), ("Topology", Vec::from(topologies))]
        {
            layout.headings.push((rest.take_top(self.px(ENTRY_HEIGHT)), heading));
            // Three on the first line, and the others on the second.
            let mut widgets = widgets.into_iter();
            for count in [3, widgets.len() as i32 - 3] {
                let mut line = rest.take_top(self.px(BUTTON_HEIGHT));
                let width = (line.width - (count - 1) * self.px(4)) / count;
                for widget in widgets.by_ref().take(count as usize) {
                    layout.widgets.push(Widget { area: line.take_left(width), ..widget });
                    line.take_left(self.px(4));
                }
                rest.take_top(self.px(4));
            }
            rest.take_top(self.px(10));
        }

        layout.headings.push((rest.take_top(self.px(ENTRY_HEIGHT)), "Examples"));
        let examples = BUILTINS.iter().map(|builtin| {
            Widget::new(&title(builtin.name()), Action::Ask(Request::LoadBuiltin(builtin.name())))
        });
        layout.examples =
            self.lay_out_list(rest, self.first_example, examples, &mut layout.widgets);
    }

    fn lay_out_list(
        &self,
        area: Area,
        first: usize,
        entries: impl ExactSizeIterator<Item = Widget>,
        widgets: &mut Vec<Widget>,
    ) -> List {
        let (len, shown) = (entries.len(), (area.height / self.px(ENTRY_HEIGHT)) as usize);
        let (first, mut rest) = (first.min(len.saturating_sub(shown)), area);
        // The scroll bar has the rest.
        rest.take_right(self.px(14));
        let visible = entries.skip(first).take(shown);
        widgets.extend(visible.map(|entry| Widget {
            area: rest.take_top(self.px(ENTRY_HEIGHT)),
            look: Look::Entry,
            ..entry
        }));
        List { area, first, shown, len }
    }

    fn lay_out_picker(&self, picker: &Picker) -> Dialog {
        let area = self.canvas.area().centred(self.px(560), self.px(520));
        let mut rest = area.inset(self.px(20));
        let (title, folder) = (rest.take_top(self.px(30)), rest.take_top(self.px(30)));
        let mut buttons = rest.take_bottom(self.px(BUTTON_HEIGHT));
        let (remark, name) =
            (rest.take_bottom(self.px(34)), rest.take_bottom(self.px(BUTTON_HEIGHT)));
        rest.take_bottom(self.px(MARGIN));

        let confirm = Widget { look: Look::Primary, ..Widget::new(picker.verb(), Action::Confirm) };
        let mut widgets = vec![Widget { area: buttons.take_right(self.px(104)), ..confirm }];
        buttons.take_right(self.px(GAP));
        widgets.push(Widget {
            area: buttons.take_right(self.px(90)),
            ..Widget::new("Cancel", Action::Cancel)
        });
        let entries = picker.entries.iter().enumerate();
        let entries = entries.map(|(index, entry)| {
            Widget::new(&entry.label, Action::Choose(index)).on_if(entry.label == picker.name)
        });
        let entries = self.lay_out_list(rest, picker.first_entry, entries, &mut widgets);
        Dialog { area, title, folder, entries, name, remark, widgets }
    }
}

impl List {
    /// The first entry after some notches of the wheel.
    pub fn scrolled(&self, notches: i32) -> usize {
        self.first
            .saturating_add_signed(-3 * notches as isize)
            .min(self.len.saturating_sub(self.shown))
    }

    /// The first entry when the scroll bar is dragged to `y`.
    pub fn dragged_to(&self, y: i32) -> usize {
        let middle =
            (y - self.area.y).max(0) as usize * self.len / self.area.height.max(1) as usize;
        middle.saturating_sub(self.shown / 2).min(self.len.saturating_sub(self.shown))
    }
}
