//! What every layer shares, and what knows nothing of Life.

pub mod budget;
pub mod console;
pub mod control;
pub mod disk;
pub mod english;
pub mod error;
pub mod geometry;
pub mod json;
pub mod numbers;
pub mod random;
pub mod source_text;
pub mod statistics;
