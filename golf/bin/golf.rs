#![allow(warnings, clippy::all)]
include!("../main.rs");
