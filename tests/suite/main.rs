//! Every test that is not beside its code. As one crate, they are built and linked once.

mod advise;
#[cfg(unix)]
mod answer;
mod captures;
mod casino;
mod chart;
mod coach;
mod diff;
mod docs;
mod edge;
mod entries;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod judge_files;
#[cfg(unix)]
mod judge_process;
mod oracle;
#[path = "../plain/mod.rs"]
mod plain;
#[cfg(unix)]
mod planted;
mod planted_rust;
mod play;
#[path = "../rig/mod.rs"]
mod rig;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod scripts;
mod solve;
mod support;
mod table_file;
#[path = "../rig/text.rs"]
mod text;
mod transcripts;
mod wording;
