//! Tells from Linux's /proc whether a process is waiting.

use std::fs;

/// How often the process, its threads and its children have been switched out, if all are asleep.
/// The same number twice means that none has run in between. A timed sleep does not count.
pub fn switches_if_asleep(pid: &str) -> Option<u64> {
    let mut switches = 0;
    for thread in fs::read_dir(format!("/proc/{pid}/task")).ok()? {
        let folder = thread.ok()?.path();
        let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let status = read("status");
        let is_asleep = ["State:\tS", "State:\tZ"].iter().any(|state| status.contains(state));
        if !is_asleep || read("wchan").contains("nanosleep") {
            return None;
        }
        let counts = status.lines().filter_map(|line| line.split_once("ctxt_switches:\t"));
        switches += counts.flat_map(|(_, count)| count.parse::<u64>()).sum::<u64>();
        switches +=
            read("children").split_whitespace().map(switches_if_asleep).sum::<Option<u64>>()?;
    }
    Some(switches)
}
