//! The notations that the command reads and writes, one to a file.

pub mod cases;
pub mod chart;
pub mod dialogue;
pub mod lines;
pub mod numbers;
pub mod protocol;
pub mod svg;
pub mod visible;
