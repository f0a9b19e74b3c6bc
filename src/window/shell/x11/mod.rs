//! What lifelab asks of the X server itself, on a connection beside minifb's.

mod connection;
mod keys;
mod pixel_format;
mod platform;

pub use platform::Platform;
