//! Something with a label that can be clicked.

use crate::render::palette::Color;
use crate::window::area::Area;
use crate::window::paint::Canvas;
use crate::window::paint::theme::{
    ACCENT, BACKDROP, BUTTON, CHOSEN, COOL, PANEL, TEXT, WARM, WHITE,
};

// These are in pixels, at a scale of 1.
pub const BUTTON_HEIGHT: i32 = 30;
pub const BUTTON_GAP: i32 = 6;
pub const MARGIN: i32 = 12;

/// `A` is what its owner is told when it is clicked.
pub struct Button<A> {
    area: Area,
    label: String,
    action: A,
    style: Style,
    /// It stands for the present choice.
    is_on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    Primary,
    Entry,
}

/// What the mouse is doing to a button.
#[derive(Clone, Copy)]
pub enum Touch {
    Untouched,
    Hovered,
    Pressed,
}

impl<A> Button<A> {
    pub fn new(label: &str, action: A) -> Self {
        let label = label.to_owned();
        Self { area: Area::default(), label, action, style: Style::Plain, is_on: false }
    }

    /// The button that one most likely wants.
    pub fn primary(label: &str, action: A) -> Self {
        Self { style: Style::Primary, ..Self::new(label, action) }
    }

    /// A line in a list. A label that ends in a slash is coloured as a folder.
    pub fn entry(label: &str, action: A) -> Self {
        Self { style: Style::Entry, ..Self::new(label, action) }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn at(self, area: Area) -> Self {
        Self { area, ..self }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn action(&self) -> &A {
        &self.action
    }

    pub fn draw(&self, canvas: &mut Canvas, touch: Touch) {
        let (background, ink) = self.colors();
        let background = match touch {
            Touch::Untouched => background,
            Touch::Hovered if self.style == Style::Primary => background.mixed(WHITE, 0.35),
            Touch::Hovered => background.mixed(WHITE, 0.12),
            Touch::Pressed => background.mixed(BACKDROP, 0.45),
        };
        canvas.rounded(self.area, canvas.px(5), background);
        let pen = canvas.pen(ink);
        match self.style {
            Style::Plain => canvas.centred_text(self.area, &self.label, pen),
            Style::Primary => {
                // Thin dark text on a bright button is faint unless it is drawn twice.
                canvas.centred_text(self.area, &self.label, pen);
                canvas.centred_text(self.area, &self.label, pen);
            }
            Style::Entry => {
                let mut indented = self.area;
                indented.take_left(canvas.px(8));
                canvas.text(indented, &self.label, pen);
            }
        }
    }

    /// The colours of the background and of the label.
    fn colors(&self) -> (Color, Color) {
        match self.style {
            Style::Primary if self.is_on => (WARM, BACKDROP),
            Style::Primary => (ACCENT, BACKDROP),
            _ if self.is_on => (CHOSEN, WHITE),
            Style::Plain => (BUTTON, TEXT),
            Style::Entry if self.label.ends_with('/') => (PANEL, COOL),
            Style::Entry => (PANEL, TEXT),
        }
    }
}
