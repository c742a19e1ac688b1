//! Reads the facts out of an entry's own dialogue, by roles that `learn/` has found.
//!
//! A text is cut into `tokens`, and its values are grouped into the fields of a `page`. `roles` says
//! what each field stands for, `rounds` cuts the facts into rounds, and `replay` holds each seat to
//! the rules. `legend` and `meaning` read the words that are left. `reader` puts all that together.

pub mod legend;
pub mod meaning;
pub mod page;
pub mod reader;
pub mod replay;
pub mod roles;
pub mod rounds;
pub mod tokens;
