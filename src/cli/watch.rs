//! Doing a job again whenever one of its files changes.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use super::console::count;
use super::files::Disk;
use super::{Console, Outcome};
use crate::source::{Diagnostic, Severity};

/// Asking is cheap for a few files, and unlike a subscription it survives an editor's renames.
const PAUSE: Duration = Duration::from_millis(100);

/// Runs until the process is interrupted.
pub fn repeat(console: &Console, disk: impl Fn() -> Disk, job: impl Fn(&Disk) -> Outcome) -> ! {
    loop {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\x1b[2J\x1b[H");
        }
        let disk = disk();
        if let Err(failure) = job(&disk) {
            console.fail(failure);
        }
        let message = format!("watching {}; Ctrl-C stops", count(disk.files_seen(), "file"));
        console.remark(Diagnostic::new(Severity::Note, message));
        while !disk.has_changed() {
            std::thread::sleep(PAUSE);
        }
        // A save can take several writes.
        std::thread::sleep(PAUSE);
    }
}
