//! What the playground needs of the browser.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::engine::{Listener, Store};
use crate::source::{Diagnostic, Sources};

pub trait Host: Sync {
    /// Since any fixed time.
    fn milliseconds(&self) -> f64;

    /// A check has done so many of its lemmas and claims.
    fn progress(&self, done: usize, total: usize);

    /// A proof that was kept under a key. The kernel checks it again, so it may be anything.
    fn kept(&self, key: &str) -> Option<String>;

    fn keep(&self, key: &str, proof: &str);
}

/// A host during one job.
pub struct Hosted<'a> {
    pub host: &'a dyn Host,
    done: AtomicUsize,
    total: AtomicUsize,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Hosted<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        let (done, total, warnings) = Default::default();
        Self { host, done, total, warnings }
    }

    /// Those of the job so far that have no place. The editor shows the others.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().map(|it| it.clone()).unwrap_or_default()
    }
}

impl Listener for Hosted<'_> {
    fn warn(&self, _: &Sources, diagnostics: &[Diagnostic]) {
        let placeless = diagnostics.iter().filter(|it| it.labels.is_empty());
        if let Ok(mut warnings) = self.warnings.lock() {
            warnings.extend(placeless.map(|it| it.message.clone()));
        }
    }

    fn expect(&self, steps: usize) {
        self.total.store(steps, Ordering::Relaxed);
    }

    fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        self.host.progress(done, self.total.load(Ordering::Relaxed));
    }
}

impl Store for Hosted<'_> {
    fn get(&self, key: &str) -> Option<String> {
        self.host.kept(key)
    }

    fn put(&self, key: &str, text: &str) {
        self.host.keep(key, text);
    }
}
