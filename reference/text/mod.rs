//! The notations that the command reads and writes, one to a file.

pub mod cards;
pub mod cases;
pub mod chart;
pub mod dialogue;
pub mod game;
pub mod game_flags;
pub mod io;
pub mod legend;
pub mod lines;
pub mod markdown;
pub mod notes;
pub mod numbers;
pub mod screen;
pub mod screen_chart;
pub mod shell;
pub mod shoe;
pub mod svg;
pub mod table_file;
pub mod visible;
pub mod wording;
pub mod wrap;
