//! A time limit that does not run while the judge is stopped, as by Ctrl-Z.

use std::time::{Duration, Instant};

/// Every wait looks at its timer far more often than this, so a longer gap was spent stopped.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub struct Timer {
    left: Duration,
    last_look: Instant,
}

impl Timer {
    pub fn new(limit: Duration) -> Self {
        Self { left: limit, last_look: Instant::now() }
    }

    pub fn is_up(&mut self) -> bool {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_look, now);
        if gap <= LONGEST_GAP {
            self.left = self.left.saturating_sub(gap);
        }
        self.left.is_zero()
    }
}
