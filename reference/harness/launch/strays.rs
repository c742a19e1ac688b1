//! Ends the processes of an entry that have left its process group. Only Linux can find them.

use std::fs;
use std::path::Path;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

pub struct Strays {
    /// The judge's children from before the entry, such as the `tee` in `> >(tee log)`.
    inherited: Vec<Pid>,
}

impl Strays {
    /// From now on each becomes a child of the judge, once its own parent is gone.
    pub fn adopt() -> rustix::io::Result<Self> {
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Self { inherited: children_in_other_sessions() })
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        let is_stray = |child: &Pid| !self.inherited.contains(child);
        let is_ended = |&child: &Pid| {
            kill_process(child, Signal::KILL).is_ok()
                && waitpid(Some(child), WaitOptions::empty()).is_ok()
        };
        let strays = || children_in_other_sessions().into_iter().filter(is_stray);
        while strays().filter(is_ended).count() > 0 {}
    }
}

/// A process, as its `stat` file in /proc describes it. In a container, a parent or a session's
/// leader may be outside, and then has no id. rustix's `getsid` panics on that.
#[derive(Debug, PartialEq)]
struct Stat {
    pid: Pid,
    parent: Option<Pid>,
    session: Option<Pid>,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?))
    }

    /// The line starts `pid (name) state parent group session`, and the name may hold anything.
    fn parse(line: &str) -> Option<Self> {
        // A process that is being reaped has a session of -1.
        let id = |field: &str| Pid::from_raw(field.parse().ok().filter(|&id: &i32| id > 0)?);
        let mut fields = line.rsplit_once(") ")?.1.split(' ');
        let (parent, session) = (id(fields.nth(1)?), id(fields.nth(1)?));
        Some(Self { pid: id(line.split_once(' ')?.0)?, parent, session })
    }
}

/// The entry has a session of its own, so nothing that it starts can be in the judge's.
fn children_in_other_sessions() -> Vec<Pid> {
    // A /proc from outside the judge's container numbers the processes in another way.
    let judge = Stat::read(Path::new("/proc/self")).filter(|judge| judge.pid == getpid());
    let Some(judge) = judge else { return Vec::new() };
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    folders
        .filter_map(|folder| Stat::read(&folder.path()))
        .filter(|process| process.parent == Some(judge.pid) && process.session != judge.session)
        .map(|child| child.pid)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stat_line_is_read_whatever_the_name_and_in_a_container() {
        for (line, [pid, parent, session]) in [
            ("40 (python3) S 30 20 10 34816 40", [40, 30, 10]),
            ("40 (a) S 1 2 3 (b)) S 30 20 10 0 -1", [40, 30, 10]),
            ("2 (reference) R 1 0 0 0 -1", [2, 1, 0]),
            ("1 (reference) R 0 0 0 0 -1", [1, 0, 0]),
            ("40 (python3) X 0 -1 -1 0 -1", [40, 0, 0]),
        ] {
            let [parent, session] = [parent, session].map(Pid::from_raw);
            let pid = Pid::from_raw(pid).unwrap();
            assert_eq!(Stat::parse(line), Some(Stat { pid, parent, session }), "{line}");
        }
    }
}
