//! What is on each page of the sidebar.

use super::choices::Choices;
use super::column::Column;
use crate::base::english::capitalized;
use crate::format::BUILTINS;
use crate::render::Tone;
use crate::session::{Request, Source, Speed};
use crate::topology::Topology;
use crate::window::action::{Action, Page, ToolKind};
use crate::window::commands::{self, Command};
use crate::window::settings::{Coloring, Setting};
use crate::window::view::legend;
use crate::window::widget::Button;

pub fn fill(column: &mut Column, choices: &Choices) {
    match choices.page {
        Page::Play => play(column, choices),
        Page::Edit => edit(column, choices),
        Page::View => view(column, choices),
        Page::Study => study(column, choices),
    }
}

pub fn about(page: Page) -> &'static str {
    match page {
        Page::Play => "Speed, topology and examples",
        Page::Edit => "Selecting, copying, the rule and the size",
        Page::View => "Colours, rulers and the theme",
        Page::Study => "The fate, the objects and the population",
    }
}

fn play(column: &mut Column, choices: &Choices) {
    column.heading("Speed");
    let mut speeds = Vec::from_iter((1..).zip(Speed::NAMED).map(|(key, (name, speed))| {
        let about = match speed {
            Speed::Every(time) => format!("{} ms a generation", time.as_millis()),
            _ => "As fast as it goes".to_owned(),
        };
        Button::new(name, Action::SetSpeed(speed)).tip(&about, key).on_if(speed == choices.speed)
    }));
    let step_size = commands::STEP_SIZE.button();
    speeds.insert(
        speeds.len() - 1,
        match choices.speed {
            Speed::Steps(size @ 100_000..) if size.is_power_of_two() => {
                step_size.labelled(&format!("2^{}×", size.ilog2())).on_if(true)
            }
            Speed::Steps(size) => step_size.labelled(&format!("{size}×")).on_if(true),
            _ => step_size,
        },
    );
    column.two_rows(speeds);
    column.heading("Topology");
    column.two_rows(Topology::ALL.map(|topology| {
        Button::new(&capitalized(topology.name()), Action::Command(Request::SetTopology(topology)))
            .tip(about_edges(topology), commands::NEXT_TOPOLOGY)
            .on_if(Some(topology) == choices.topology)
    }));
    column.heading("Examples");
    column.list(BUILTINS.iter().map(|builtin| {
        let load = Request::Load(Source::Named(builtin.name()));
        Button::entry(&builtin.title(), Action::Command(load))
    }));
}

fn about_edges(topology: Topology) -> &'static str {
    match topology {
        Topology::Flat => "Cells beyond an edge are dead",
        Topology::Torus => "Each edge is joined to the opposite one",
        Topology::Reflect => "Each edge is a mirror",
        Topology::Plane => "There are no edges",
        Topology::Klein => "A torus with one pair of edges reversed",
        Topology::Cross => "A torus with both pairs of edges reversed",
        Topology::Sphere => "Top is joined to left, and bottom to right",
    }
}

fn edit(column: &mut Column, choices: &Choices) {
    let on_selection = |command: Command| command.button().dimmed_if(!choices.has_selection);
    let on_cells = |command: Command| {
        command.button().dimmed_if(!choices.has_selection && !choices.is_floating)
    };
    column.space();
    column.row([
        commands::DRAW.button().on_if(choices.tool == ToolKind::Brush),
        commands::SELECT.button().on_if(choices.tool == ToolKind::Selector),
        commands::HAND.button().on_if(choices.tool == ToolKind::Hand),
        commands::SELECT_ALL.button(),
    ]);
    column.row([on_selection(commands::CUT), commands::COPY.button(), commands::PASTE.button()]);
    column.row([commands::TURN, commands::MIRROR, commands::FLIP].map(on_cells));
    column.row([commands::ERASE, commands::RANDOMIZE].map(on_selection));
    column.heading("Board");
    column.row([commands::RULE, commands::SIZE, commands::INSERT].map(|command| command.button()));
    column.row([
        commands::HISTORY.button().on_if(choices.rule.has_marks()),
        commands::COMMENTS.button(),
    ]);

    let (rule, scheme) = (&choices.rule, choices.settings.theme().scheme(&choices.rule));
    if rule.states() > 2 {
        column.heading("State to draw");
        column.list((1..rule.states()).map(|state| {
            let state = state as u8;
            let label = format!("{state}  {}", rule.state_name(state).unwrap_or_default());
            Button::entry(label.trim_end(), Action::SetInk(state))
                .swatch(scheme.color(Tone::full(state)))
                .tip("Draw in this state", commands::INK_KEYS)
                .on_if(state == choices.ink)
        }));
    }
}

fn view(column: &mut Column, choices: &Choices) {
    let settings = choices.settings;
    column.heading("Colour by");
    column.row(Coloring::ALL.map(|coloring| {
        let about = match coloring {
            Coloring::Plain => "Each cell has the colour of its state",
            Coloring::Next => "Shows what is about to be born, to die or to change",
            Coloring::Age => "Shows how long each cell has been alive",
            Coloring::Trails => "Dead cells fade away slowly",
        };
        Button::new(&capitalized(coloring.name()), Action::Set(Setting::Coloring(coloring)))
            .tip(about, commands::NEXT_COLORING)
            .on_if(coloring == settings.coloring)
    }));
    column.legend(legend(settings.coloring, settings.theme(), &choices.rule));
    column.heading("Show");
    column.row([
        commands::RULERS.button().on_if(settings.has_rulers),
        commands::EXPLAIN.button().on_if(settings.is_explaining),
        commands::GRAPH.button().on_if(settings.has_graph),
    ]);
    column.heading("Theme");
    let themes =
        [("Dark", "Light on dark", false), ("Light", "Dark on light, for projectors", true)];
    column.row(themes.map(|(label, about, is_light)| {
        Button::new(label, Action::Set(Setting::Light(is_light)))
            .tip(about, commands::NEXT_THEME)
            .on_if(is_light == settings.is_light)
    }));
    column.heading("Size of the controls");
    column.row([
        commands::SMALLER.button(),
        commands::AUTO_SCALE.button().on_if(settings.scale.is_none()),
        commands::LARGER.button(),
    ]);
}

fn study(column: &mut Column, choices: &Choices) {
    const INVITATION: &str = "Analyze tells what becomes of the pattern, and names the objects that it \
        leaves. Point at a cell to see why it lives or dies. Select a glider or a conduit to see its figures.";
    column.space();
    let analyze = commands::ANALYZE.button();
    column.row([
        if choices.is_analyzing { analyze.labelled("Cancel").on_if(true) } else { analyze },
        commands::REPORT.button(),
        commands::GRAPH.button().on_if(choices.settings.has_graph),
    ]);
    column.row([commands::GO_TO.button()]);
    if choices.settles_later {
        column.row([commands::SETTLED.button()]);
    }
    column.space();
    match [&*choices.selected, &choices.fate].join("\n\n").trim() {
        "" => column.paragraph(INVITATION, true),
        text => column.paragraph(text, false),
    }
}
