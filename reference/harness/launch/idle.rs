//! Tells from Linux's /proc whether an entry is waiting for input.
//!
//! A thread's `syscall` file names the system call that it is blocked in, with the arguments. So
//! this is no guess from a silence, and does not depend on how busy the machine is.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use nix::libc::{self, c_long};
use rustix::process::Pid;

/// Node waits for input with a timeout of some seconds, to collect its garbage then.
const LONGEST_PAUSE_MS: i32 = 1000;

pub struct Watch {
    pid: Pid,
    main_thread: File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Thread {
    Running,
    Reading {
        descriptor: u64,
    },
    /// Waiting on a set of files, with no time limit.
    Polling,
    /// Blocked in any other way, as by a timed sleep.
    Asleep,
}

impl Thread {
    fn of(file: &File) -> Option<Self> {
        let mut bytes = [0; 200];
        let length = file.read_at(&mut bytes, 0).ok()?;
        let mut fields = str::from_utf8(&bytes[..length]).ok()?.split(' ');
        let Ok(call) = fields.next()?.parse::<c_long>() else { return Some(Self::Running) };
        let mut arguments = fields.map(|it| u64::from_str_radix(it.get(2..)?, 16).ok());
        let mut argument = |index| arguments.nth(index).flatten();
        let is_long = |milliseconds: u64| !(0..=LONGEST_PAUSE_MS).contains(&(milliseconds as i32));
        let has_no_limit = match call {
            libc::SYS_read | libc::SYS_readv => {
                return Some(Self::Reading { descriptor: argument(0)? });
            }
            libc::SYS_ppoll => argument(2)? == 0,
            libc::SYS_pselect6 => argument(4)? == 0,
            libc::SYS_epoll_pwait => is_long(argument(3)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => is_long(argument(2)?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => argument(4)? == 0,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => is_long(argument(3)?),
            _ => false,
        };
        Some(if has_no_limit { Self::Polling } else { Self::Asleep })
    }
}

impl Watch {
    /// `None` where the system does not let one process watch another.
    pub fn new(pid: Pid) -> Option<Self> {
        let main_thread = File::open(format!("/proc/{pid}/syscall")).ok()?;
        Thread::of(&main_thread).map(|_| Self { pid, main_thread })
    }

    pub fn is_waiting(&self) -> bool {
        match Thread::of(&self.main_thread) {
            Some(Thread::Reading { descriptor: 0 }) => true,
            Some(Thread::Running) | None => false,
            // It is looked at again, as another thread may have woken it meanwhile.
            state => {
                waits(&self.pid.to_string()) == Some(true) && Thread::of(&self.main_thread) == state
            }
        }
    }
}

/// Whether the process or one of its children waits for the terminal. `None` if any is running.
fn waits(pid: &str) -> Option<bool> {
    let (mut reads, mut polls, mut has_children) = (false, false, false);
    for thread in fs::read_dir(format!("/proc/{pid}/task")).ok()? {
        let folder = thread.ok()?.path();
        match Thread::of(&File::open(folder.join("syscall")).ok()?)? {
            Thread::Running => return None,
            Thread::Reading { descriptor } => {
                let file = fs::read_link(folder.join(format!("fd/{descriptor}"))).ok()?;
                reads |= file.starts_with("/dev/pts") || file.starts_with("/dev/tty");
            }
            // Interpreters keep other threads that always poll.
            Thread::Polling => polls |= folder.ends_with(pid),
            Thread::Asleep => {}
        }
        for child in
            fs::read_to_string(folder.join("children")).iter().flat_map(|it| it.split_whitespace())
        {
            (reads, has_children) = (waits(child)? || reads, true);
        }
    }
    // A process that polls beside a child is most likely waiting for that child.
    Some(reads || polls && !has_children)
}
