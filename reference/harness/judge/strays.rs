//! Ends the processes of an entry that have left its process group. Only Linux can find them.

use std::fs;

use rustix::process::{Pid, Signal, WaitOptions, getpid, getsid, kill_process, waitpid};

pub struct Strays {
    /// The judge's children from before the entry, such as the `tee` in `> >(tee log)`.
    inherited: Vec<Pid>,
}

impl Strays {
    /// From now on each becomes a child of the judge, once its own parent is gone.
    pub fn adopt() -> rustix::io::Result<Self> {
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Self { inherited: children() })
    }

    pub fn end(&self) {
        // The entry has a session of its own, so nothing that it starts can be in the judge's.
        let is_stray =
            |&child: &Pid| !self.inherited.contains(&child) && getsid(Some(child)) != getsid(None);
        let is_ended = |&child: &Pid| {
            kill_process(child, Signal::KILL).is_ok()
                && waitpid(Some(child), WaitOptions::empty()).is_ok()
        };
        while children().into_iter().filter(is_stray).filter(is_ended).count() > 0 {}
    }
}

fn children() -> Vec<Pid> {
    let judge = format!("\nPPid:\t{}\n", std::process::id());
    let child = |folder: fs::DirEntry| {
        let pid = Pid::from_raw(folder.file_name().to_str()?.parse().ok()?)?;
        let status = fs::read(folder.path().join("status")).ok()?;
        String::from_utf8_lossy(&status).contains(&judge).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
