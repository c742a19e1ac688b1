//! The reference's own code for what a game prints. It is no part of the library, so it is
//! compiled here too, and must be `crate::text` as it is there.
#![expect(dead_code, reason = "the rest is for the reference's commands")]

#[path = "../../reference/text/dialogue.rs"]
pub mod dialogue;
#[path = "../../reference/text/replay.rs"]
pub mod replay;
#[path = "../../reference/text/visible.rs"]
pub mod visible;
#[path = "../../reference/text/wording/mod.rs"]
pub mod wording;
