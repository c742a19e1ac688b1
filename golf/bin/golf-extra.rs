#![allow(warnings, clippy::all)]
include!("../extra.rs");
