//! Holds back the signals that would end the judge before it has ended the entry.

use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

/// Prints the numbers of SIGHUP, SIGINT, SIGQUIT and SIGTERM, less any that are ignored, as under
/// `nohup`. Asking the system takes `unsafe`, but a shell cannot trap a signal that it finds ignored.
const LIST_UNIGNORED: &str = r#"for s in 1 2 3 15; do trap "echo $s" $s; kill -$s $$; done"#;

/// The judge was told to stop, by the signal with this number.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(i32);

impl Interrupted {
    pub fn is_ctrl_c(&self) -> bool {
        self.0 == signal_hook::consts::SIGINT
    }

    /// Does what the signal would have done, had it not been held back.
    fn end_the_judge(&self) -> std::io::Result<()> {
        // A container's first process cannot kill itself, so it exits as a shell would report that.
        if std::process::id() == 1 {
            std::process::exit(128 + self.0);
        }
        signal_hook::low_level::emulate_default_handler(self.0)
    }
}

/// While it lives, signals are held back. When it goes, so does all that an entry left running.
pub struct Guard {
    signals: Signals,
    #[cfg(target_os = "linux")]
    _strays: super::strays::Strays,
}

impl Guard {
    /// Does `work`, and only then lets a signal that came meanwhile end this program. Work that
    /// still has a result after Ctrl-C gets to give it.
    pub fn around<T>(work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let signals = Signals::catch()?;
        let done = work(&Self {
            signals: signals.clone(),
            #[cfg(target_os = "linux")]
            _strays: super::strays::Strays::adopt()?,
        });
        if let Err(interrupted) = signals.check()
            && !(interrupted.is_ctrl_c() && done.is_ok())
        {
            interrupted.end_the_judge()?;
        }
        done
    }

    /// Fails if a signal has come.
    pub fn check(&self) -> Result<(), Interrupted> {
        self.signals.check()
    }

    /// Runs a tool such as a compiler. One that Ctrl-C has ended is not taken to have failed.
    pub fn run(&self, tool: &mut Command) -> Result<Output> {
        let name = tool.get_program().to_string_lossy().into_owned();
        let output = tool.stdin(Stdio::null()).output();
        self.check()?;
        output.with_context(|| format!("cannot start {name}"))
    }
}

#[derive(Clone)]
struct Signals(Arc<AtomicUsize>);

impl Signals {
    fn catch() -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        let listed = shell.args(["-c", LIST_UNIGNORED]).stdin(Stdio::null()).output();
        let listed = listed.context("cannot start /bin/sh")?.stdout;
        let caught = Arc::default();
        for signal in String::from_utf8_lossy(&listed).lines().flat_map(str::parse) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    fn check(&self) -> Result<(), Interrupted> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted(signal as i32)),
        }
    }
}
