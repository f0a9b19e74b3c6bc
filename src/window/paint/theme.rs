//! The colours of everything but the cells.

use crate::render::palette::{self, Color};

pub const BACKDROP: Color = Color(0x0d1117);
pub const PANEL: Color = Color(0x1c232d);
pub const LINE: Color = Color(0x2e3846);
pub const BUTTON: Color = Color(0x2b3543);
pub const TEXT: Color = Color(0xe3e9f0);
pub const FAINT: Color = Color(0x94a1b2);
pub const ACCENT: Color = palette::ALIVE;
pub const CHOSEN: Color = Color(0x28605a);
pub const WARM: Color = Color(0xf0c078);
pub const COOL: Color = Color(0x7db4f0);
pub const VIOLET: Color = Color(0xc49bf0);
pub const DANGER: Color = Color(0xf59088);
pub const WHITE: Color = Color(0xffffff);
