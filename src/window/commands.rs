//! Every command, once: its button, its key, its tooltip and its line in the list of keys.

use super::action::{Action, DialogKind, ToolKind};
use super::event::Key::{self, Char, Ctrl};
use super::settings::Setting;
use super::widget::Button;
use crate::session::{Request, Speed, Turn};

pub struct Command {
    pub label: &'static str,
    pub key: Key,
    /// Short enough for a column of the list of keys.
    pub about: &'static str,
    pub action: Action,
}

impl Command {
    pub fn button(&self) -> Button<Action> {
        Button::new(self.label, self.action.clone()).tip(self.about, self.key)
    }
}

macro_rules! commands {
    ($($name:ident: $label:literal, $key:expr, $about:literal, $action:expr;)+) => {
        $(pub const $name: Command = Command { label: $label, key: $key, about: $about, action: $action };)+
        pub const ALL: &[Command] = &[$($name),+];
    };
}

commands! {
    GO: "Go", Char(' '), "Go or stop", Action::GoOrStop;
    STEP: "Step", Char('n'), "One generation on", Action::Command(Request::Step);
    BACK: "Back", Char('b'), "One generation back", Action::Command(Request::StepBack);
    RESET: "Reset", Char('r'), "Back to the start", Action::Command(Request::Reset);
    GO_TO: "Go to generation…", Ctrl('g'), "Go to any generation", Action::Show(DialogKind::Generation);
    STEP_SIZE: "Step size…", Char('6'), "Many generations a frame", Action::Show(DialogKind::StepSize);
    CLEAR: "Clear", Ctrl('n'), "Start with an empty board", Action::Command(Request::Clear);
    RANDOM: "Random", Ctrl('r'), "Start with random cells", Action::Command(Request::Randomize);
    UNDO: "Undo", Ctrl('z'), "Take back the last change", Action::Command(Request::Undo);
    REDO: "Redo", Ctrl('y'), "Make it again", Action::Command(Request::Redo);
    OPEN: "Open", Ctrl('o'), "Open a file or a named object", Action::Show(DialogKind::Open);
    SAVE: "Save", Ctrl('s'), "Save the board", Action::Show(DialogKind::Save);
    FIT: "Fit", Char('f'), "Show the whole board", Action::Fit;
    FOLLOW: "Follow", Char('l'), "Keep the pattern in view", Action::ToggleFollow;
    ZOOM_OUT: "−", Char('-'), "Zoom out", Action::Zoom(-1);
    ZOOM_IN: "+", Char('+'), "Zoom in", Action::Zoom(1);

    DRAW: "Draw", Char('d'), "Click or drag to paint cells", Action::TakeTool(ToolKind::Brush);
    SELECT: "Select", Char('s'), "Drag to select, and to move", Action::TakeTool(ToolKind::Selector);
    HAND: "Pan", Char('p'), "Drag to move the view", Action::TakeTool(ToolKind::Hand);
    SELECT_ALL: "All", Ctrl('a'), "Select everything", Action::SelectAll;
    CUT: "Cut", Ctrl('x'), "Cut the selection", Action::Cut;
    COPY: "Copy", Ctrl('c'), "Copy the selection as RLE", Action::Copy;
    PASTE: "Paste", Ctrl('v'), "Paste a pattern in any format", Action::Paste;
    TURN: "Turn", Char('t'), "Turn clockwise", Action::Turn(Turn::Clockwise);
    MIRROR: "Mirror", Char('x'), "Swap left and right", Action::Turn(Turn::LeftToRight);
    FLIP: "Flip", Char('y'), "Swap top and bottom", Action::Turn(Turn::TopToBottom);
    ERASE: "Erase", Key::Delete, "Clear the selection", Action::Erase;
    RANDOMIZE: "Randomize", Char('m'), "Fill the selection at random", Action::RandomizeSelection;
    RULE: "Rule…", Ctrl('l'), "Choose the rule", Action::Show(DialogKind::Rule);
    SIZE: "Size…", Ctrl('b'), "Choose the board's size", Action::Show(DialogKind::Size);
    HISTORY: "History", Char('h'), "Trails and marks on or off", Action::Command(Request::ToggleHistory);
    COMMENTS: "Comments…", Char('k'), "Read or edit the comments", Action::Show(DialogKind::Comments);
    INSERT: "Insert…", Char('i'), "Add a file or a named object", Action::Show(DialogKind::Insert);

    RULERS: "Rulers", Char('u'), "Number rows and columns", Action::Set(Setting::ToggleRulers);
    EXPLAIN: "Explain", Char('e'), "Explain the cell pointed at", Action::Set(Setting::ToggleExplaining);
    GRAPH: "Graph", Char('g'), "Graph the population", Action::Set(Setting::ToggleGraph);
    SMALLER: "Smaller", Ctrl('-'), "Smaller controls", Action::Rescale(-1);
    LARGER: "Larger", Ctrl('+'), "Larger controls", Action::Rescale(1);
    AUTO_SCALE: "Auto", Ctrl('0'), "Controls that suit the screen", Action::ResetScale;

    ANALYZE: "Analyze", Char('a'), "Find the fate and the objects", Action::Analyze;
    SETTLED: "Go to where it settles", Char('j'), "Jump to where it settles", Action::GoToSettled;
    REPORT: "Report…", Ctrl('p'), "Save a report of the fate", Action::Show(DialogKind::Report);
    KEYS: "Keys (?)", Char('?'), "List the keys", Action::Show(DialogKind::Keys);
}

// These keys go through a row of buttons in turn.
pub const NEXT_TOPOLOGY: Key = Char('o');
pub const NEXT_COLORING: Key = Char('c');
pub const NEXT_THEME: Key = Ctrl('t');
pub const NEXT_PAGE: Key = Key::Tab;
pub const INK_KEYS: &str = "[ and ]";

/// The lines of the list of keys that are not a single command's.
pub fn other_keys() -> [(String, &'static str); 10] {
    [
        ("1 to 5".to_owned(), "Speed, from Slow to Max"),
        (NEXT_TOPOLOGY.to_string(), "The next topology"),
        (NEXT_COLORING.to_string(), "The next colouring"),
        (NEXT_THEME.to_string(), "Dark or light theme"),
        (NEXT_PAGE.to_string(), "The next page of controls"),
        (INK_KEYS.to_owned(), "The state to paint"),
        ("Arrows".to_owned(), "Pan, as does a right-drag"),
        ("Shift-arrows".to_owned(), "Move the selection"),
        (Key::Escape.to_string(), "Stop, drop, deselect or hide"),
        (Ctrl('w').to_string(), "Close the window"),
    ]
}

pub fn action_for(key: Key) -> Option<Action> {
    Some(match key.as_shortcut() {
        Char(digit @ '1'..='5') => Action::SetSpeed(Speed::NAMED[digit as usize - '1' as usize].1),
        NEXT_TOPOLOGY => Action::NextTopology,
        NEXT_COLORING => Action::Set(Setting::NextColoring),
        NEXT_THEME => Action::Set(Setting::NextTheme),
        NEXT_PAGE => Action::NextPage,
        Char('[') => Action::ShiftInk(-1),
        Char(']') => Action::ShiftInk(1),
        Key::Arrow(down, right) => Action::Pan(down, right),
        Key::ShiftArrow(down, right) => Action::Nudge(down, right),
        Key::Escape => Action::Escape,
        Ctrl('w') => Action::Close,
        key => ALL.iter().find(|command| command.key == key)?.action.clone(),
    })
}

/// Whether holding its key down does it again and again. What toggles does not.
pub fn repeats(action: &Action) -> bool {
    matches!(
        action,
        Action::Command(Request::Step | Request::StepBack | Request::Undo | Request::Redo)
            | Action::Zoom(_)
            | Action::Pan(..)
            | Action::Nudge(..)
            | Action::ShiftInk(_)
    )
}
