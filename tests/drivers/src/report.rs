//! Builds error messages, and gathers what drivers say through their debug callbacks.

use std::cell::RefCell;
use std::fmt::Display;

use crate::{Result, Stage};

thread_local! {
    // Debug callbacks run on the thread that made the faulty call, so this is the job's own list.
    static COMPLAINTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records an error from a debug callback against the job on this thread.
pub fn complain(message: &str) {
    COMPLAINTS.with_borrow_mut(|complaints| complaints.push(message.to_owned()));
}

/// Fails if this thread has drawn complaints since the last call, whatever `outcome` is.
pub fn with_complaints<T>(outcome: Result<T>) -> Result<T> {
    let mut complaints = COMPLAINTS.take();
    if complaints.is_empty() {
        return outcome;
    }
    complaints.extend(outcome.err());
    Err(complaints.join("\n"))
}

/// Says which step a foreign error came from.
pub trait During<T> {
    fn during(self, step: &str) -> Result<T>;
}

impl<T, E: Display> During<T> for std::result::Result<T, E> {
    fn during(self, step: &str) -> Result<T> {
        self.map_err(|error| format!("{step} failed: {error}"))
    }
}

pub fn install_hint(problem: impl Display, packages: &str) -> String {
    format!("{problem}; on Debian, install {packages}")
}

/// Appends the sources to a log, with the line numbers that the log refers to.
pub fn with_sources(mut log: String, stages: &[(Stage, &str)]) -> String {
    for (stage, source) in stages {
        log += &format!("\n--- {stage:?} ---\n");
        for (number, line) in (1..).zip(source.lines()) {
            log += &format!("{number:4} | {line}\n");
        }
    }
    log
}
