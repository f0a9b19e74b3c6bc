//! How the user likes the window.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::area::Scale;
use super::paint::Theme;
use super::paint::theme::{DARK, LIGHT};
use super::settings_file::{read_entries, write_entries};
use crate::base::error::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub is_light: bool,
    pub coloring: Coloring,
    pub has_rulers: bool,
    pub has_graph: bool,
    pub is_explaining: bool,
    /// `None` follows the screen.
    pub scale: Option<Scale>,
}

/// A change to the settings.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Light(bool),
    NextTheme,
    Coloring(Coloring),
    NextColoring,
    ToggleRulers,
    ToggleGraph,
    ToggleExplaining,
    Scale(Option<Scale>),
}

/// What the colour of a cell tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coloring {
    Plain,
    /// Whether it is about to be born or to die.
    Next,
    Age,
    /// How long ago it died.
    Trails,
}

impl Coloring {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Next, Self::Age, Self::Trails];

    pub fn name(self) -> &'static str {
        ["plain", "next", "age", "trails"][self as usize]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            is_light: false,
            coloring: Coloring::Plain,
            has_rulers: false,
            has_graph: false,
            is_explaining: true,
            scale: None,
        }
    }
}

impl Settings {
    pub fn theme(self) -> &'static Theme {
        if self.is_light { &LIGHT } else { &DARK }
    }

    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Light(is_light) => self.is_light = is_light,
            Setting::NextTheme => self.is_light ^= true,
            Setting::Coloring(coloring) => self.coloring = coloring,
            Setting::NextColoring => {
                self.coloring = Coloring::ALL[(self.coloring as usize + 1) % Coloring::ALL.len()];
            }
            Setting::ToggleRulers => self.has_rulers ^= true,
            Setting::ToggleGraph => self.has_graph ^= true,
            Setting::ToggleExplaining => self.is_explaining ^= true,
            Setting::Scale(scale) => self.scale = scale,
        }
    }

    /// Where the user's settings are kept, if there is such a place.
    pub fn usual_path() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("lifelab").join("window.json"))
    }

    /// What the file leaves out, or all if there is no file, is as by default.
    pub fn load(path: &Path) -> Result<Self> {
        let mut settings = Self::default();
        for (key, value) in read_entries(path)? {
            if settings.read(&key, &value).is_none() {
                return Err(error!("{key:?} cannot be {value}").in_file(path));
            }
        }
        Ok(settings)
    }

    pub fn save(self, path: &Path) -> Result<()> {
        let own: [(&str, Value); 6] = [
            ("theme", if self.is_light { "light" } else { "dark" }.into()),
            ("colouring", self.coloring.name().into()),
            ("rulers", self.has_rulers.into()),
            ("graph", self.has_graph.into()),
            ("explain", self.is_explaining.into()),
            ("scale", self.scale.map(Scale::factor).into()),
        ];
        write_entries(path, own)
    }

    /// `None` if the key cannot have that value.
    fn read(&mut self, key: &str, value: &Value) -> Option<()> {
        let is = |name: &str| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name));
        match key {
            "theme" => self.is_light = (is("light") || is("dark")).then(|| is("light"))?,
            "colouring" => {
                self.coloring = Coloring::ALL.into_iter().find(|each| is(each.name()))?
            }
            "rulers" => self.has_rulers = value.as_bool()?,
            "graph" => self.has_graph = value.as_bool()?,
            "explain" => self.is_explaining = value.as_bool()?,
            "scale" if !value.is_null() => self.scale = Some(Scale::new(value.as_f64()? as f32)?),
            _ => {}
        }
        Some(())
    }
}
