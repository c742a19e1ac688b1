#![allow(warnings, clippy::all)]
include!("../literal.rs");
