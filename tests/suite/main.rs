//! Every test that is not beside its code. As one crate, they are built and linked once.

mod advise;
#[cfg(unix)]
mod answer;
#[cfg(unix)]
mod answers;
mod captures;
mod casino;
mod chart;
mod coach;
mod diff;
mod docs;
mod edge;
#[cfg(unix)]
mod entries;
#[cfg(unix)]
mod follower;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod judge_files;
#[cfg(unix)]
mod judge_process;
mod oracle;
mod outcomes;
#[path = "../plain/mod.rs"]
mod plain;
#[cfg(unix)]
mod planted;
#[cfg(unix)]
mod planted_rust;
mod play;
#[cfg(unix)]
mod reader;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod scripts;
#[cfg(unix)]
#[path = "../seeded/mod.rs"]
mod seeded;
#[cfg(unix)]
mod shoe_tests;
mod solve;
mod support;
mod table_file;
#[cfg(unix)]
mod transcripts;
mod wording;
