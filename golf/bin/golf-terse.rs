#![allow(warnings, clippy::all)]
include!("../terse.rs");
