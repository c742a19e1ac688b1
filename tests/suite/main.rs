//! Every test that is not beside its code. As one crate, they are built and linked once.

mod advise;
mod chart;
mod diff;
mod docs;
mod edge;
mod entries;
#[cfg(unix)]
mod judge;
mod oracle;
#[path = "../plain/mod.rs"]
mod plain;
mod play;
#[path = "../rig/mod.rs"]
mod rig;
#[cfg(unix)]
mod scripts;
mod solve;
mod support;
mod transcripts;
