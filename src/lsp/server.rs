//! The loop that hears the editor and the workers.

use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::checks::{Checks, Event};
use super::requests::{answer, capabilities};
use super::uri::name_of;
use super::wire;
use super::workspace::{Open, Workspace};

/// How long typing must pause before a check starts.
const PAUSE: Duration = Duration::from_millis(150);
const STACK: usize = 64 << 20;

#[derive(PartialEq)]
enum Stage {
    New,
    Running,
    ShutDown,
}

struct Server<'a> {
    stage: Stage,
    workspace: Workspace,
    checks: Checks<'a>,
    /// When to start the checks that are wanted.
    due: Option<Instant>,
    hovers: Vec<JoinHandle<()>>,
}

/// Serves standard input and output, and gives whether the editor shut it down properly.
/// `worker` is a program that does one [`Job`](super::Job).
pub fn serve(worker: &dyn Fn() -> Command) -> bool {
    let (events, inbox) = mpsc::channel();
    let library = tempfile::Builder::new().prefix("ich-library-").tempdir().ok();
    let mut server = Server {
        stage: Stage::New,
        workspace: Workspace::new(library.as_ref().map(|folder| folder.path())),
        checks: Checks::new(worker, events.clone()),
        due: None,
        hovers: Vec::new(),
    };
    thread::spawn(move || {
        while let Some(body) = wire::receive(&mut std::io::stdin().lock()) {
            let _ = events.send(Event::Message(body));
        }
        let _ = events.send(Event::End);
    });
    loop {
        if server.due.take_if(|due| *due <= Instant::now()).is_some() {
            server.checks.schedule(&server.workspace);
        }
        let wait =
            server.due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        match inbox.recv_timeout(wait) {
            Ok(Event::Message(body)) => match serde_json::from_slice::<Value>(&body) {
                Ok(message) if message["method"] == "exit" => break,
                Ok(message) => server.message(&message),
                Err(error) => {
                    wire::respond(&Value::Null, Err((wire::PARSE_ERROR, error.to_string())))
                }
            },
            Ok(Event::Found(number, findings)) => {
                server.checks.hear(number, findings, &server.workspace);
                server.due.get_or_insert_with(Instant::now);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Event::End) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    server.stage == Stage::ShutDown
}

impl Server<'_> {
    fn message(&mut self, message: &Value) {
        let (Some(method), params) = (message["method"].as_str(), &message["params"]) else {
            return;
        };
        let Some(id) = message.get("id") else {
            if self.stage == Stage::Running {
                self.notification(method, params);
            }
            return;
        };
        let reply = match (&self.stage, method) {
            (Stage::New, "initialize") => {
                self.stage = Stage::Running;
                Ok(capabilities())
            }
            (Stage::New, _) => Err((wire::NOT_INITIALIZED, "`initialize` comes first".into())),
            (Stage::ShutDown, _) | (_, "initialize") => {
                Err((wire::INVALID_REQUEST, format!("it is too late for `{method}`")))
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.workspace.open.keys().for_each(|uri| self.checks.forget(uri));
                self.hovers.drain(..).for_each(|hover| drop(hover.join()));
                Ok(Value::Null)
            }
            // Its picture may take a while.
            (_, "textDocument/hover") => {
                let (workspace, message) = (self.workspace.clone(), message.clone());
                let work = move || wire::respond(&message["id"], answer(&workspace, &message));
                self.hovers.retain(|hover| !hover.is_finished());
                match thread::Builder::new().stack_size(STACK).spawn(work) {
                    Ok(hover) => return self.hovers.push(hover),
                    Err(error) => Err((wire::INTERNAL_ERROR, error.to_string())),
                }
            }
            _ => answer(&self.workspace, message),
        };
        wire::respond(id, reply);
    }

    /// One that is unknown or malformed is passed over, as the protocol asks.
    fn notification(&mut self, method: &str, params: &Value) -> Option<()> {
        let document = &params["textDocument"];
        let (uri, version) = (document["uri"].as_str(), document["version"].clone());
        let mut changed = Vec::from_iter(uri);
        match method {
            "textDocument/didOpen" => {
                let mut open = Open { name: name_of(uri?), text: String::new(), version };
                open.change(document)?;
                self.workspace.open.insert(uri?.into(), open);
                self.checks.ask(uri?);
            }
            "textDocument/didChange" => {
                let open = self.workspace.open.get_mut(uri?)?;
                open.version = version;
                for change in params["contentChanges"].as_array()? {
                    open.change(change);
                }
                self.checks.ask(uri?);
            }
            "textDocument/didClose" => {
                self.workspace.open.remove(uri?);
                self.checks.forget(uri?);
                let params = json!({"uri": uri, "diagnostics": []});
                wire::notify("textDocument/publishDiagnostics", params);
            }
            "workspace/didChangeWatchedFiles" => {
                changed.extend(
                    params["changes"].as_array()?.iter().filter_map(|it| it["uri"].as_str()),
                );
                changed.retain(|uri| !self.workspace.open.contains_key(*uri));
            }
            _ => return None,
        }
        changed.into_iter().for_each(|uri| self.checks.outdate(&name_of(uri)));
        self.due = Some(Instant::now() + PAUSE);
        Some(())
    }
}
