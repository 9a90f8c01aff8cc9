//! `ich lsp`, driven over standard input and output as an editor drives it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::ich_with;

/// Only so that a broken server fails the test rather than hanging it.
const PATIENCE: Duration = Duration::from_secs(300);

struct Editor {
    server: Child,
    inbox: Receiver<Value>,
    /// The notifications that have come so far.
    heard: Vec<Value>,
    folder: tempfile::TempDir,
    /// How its URIs start.
    scheme: &'static str,
    legend: Value,
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

/// Where `mark` first starts in the text, in UTF-16 units, and `past` of them further.
fn place(text: &str, mark: &str, past: usize) -> Value {
    let before = &text[..text.find(mark).unwrap_or_else(|| panic!("no {mark}"))];
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
    json!({"line": before.matches('\n').count(), "character": column + past})
}

impl Editor {
    fn start(arguments: &[&str]) -> Self {
        Self::with(arguments, json!({}))
    }

    fn with(arguments: &[&str], capabilities: Value) -> Self {
        let mut command = crate::support::program();
        let command =
            command.arg("lsp").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (mut output, (post, inbox)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length =
                    header.strip_prefix("Content-Length: ").unwrap().trim().parse::<usize>();
                let mut body = vec![0; 2 + length.unwrap()];
                output.read_exact(&mut body).unwrap();
                let _ = post.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let folder = tempfile::tempdir().unwrap();
        let mut editor = Self {
            server,
            inbox,
            heard: Vec::new(),
            folder,
            scheme: "file://",
            legend: Value::Null,
        };
        assert_eq!(editor.call("shutdown", json!(null))["error"]["code"], -32002);
        let hello = editor.call("initialize", json!({"capabilities": capabilities}));
        editor.legend = hello["result"]["capabilities"]["semanticTokensProvider"]["legend"].clone();
        editor.notify("initialized", json!({}));
        editor
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.inbox.recv_timeout(PATIENCE).unwrap();
            assert_ne!(message["method"], "window/showMessage", "{message}");
            if wanted(&message) {
                return message;
            }
            self.heard.push(message);
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(
            &json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
                .to_string(),
        );
        self.until(|message| message["id"] == method)
    }

    fn uri(&self, name: &str) -> String {
        format!("{}{}/{name}", self.scheme, self.folder.path().canonicalize().unwrap().display())
    }

    fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "ich", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, version: u32, change: Value) {
        let document = json!({"uri": self.uri(name), "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
    }

    fn ask(&mut self, method: &str, name: &str, position: Value) -> Value {
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": position});
        let reply = self.call(&format!("textDocument/{method}"), params);
        reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    /// What is published of a document once its check has ended.
    fn checked(&mut self, name: &str) -> Value {
        let (uri, start) = {
            let uri = self.uri(name).replace(self.scheme, "file://");
            (uri.clone(), format!("checked {uri}"))
        };
        self.until(|it| {
            it["params"]["message"].as_str().is_some_and(|said| said.starts_with(&start))
        });
        self.heard.iter().rfind(|it| it["params"]["uri"] == uri).unwrap()["params"].clone()
    }

    /// Saves a file behind the editor's back, or removes it, and reports that as a watcher would.
    fn on_disk(&mut self, name: &str, text: Option<&str>) {
        let path = self.folder.path().join(name);
        text.map_or_else(|| std::fs::remove_file(&path), |it| std::fs::write(&path, it)).unwrap();
        let change = json!({"uri": self.uri(name), "type": if text.is_some() { 2 } else { 3 }});
        self.notify("workspace/didChangeWatchedFiles", json!({"changes": [change]}));
    }

    /// The first message of a document's next check, or nothing.
    fn complaint(&mut self, name: &str) -> String {
        self.checked(name)["diagnostics"][0]["message"].as_str().unwrap_or_default().into()
    }

    /// The labels offered where the text has a `|`.
    fn completions(&mut self, text: &str) -> Vec<String> {
        self.open("c.ich", &text.replace('|', ""));
        let items = self.ask("completion", "c.ich", place(text, "|", 0));
        let label = |item: &Value| item["label"].as_str().unwrap().to_string();
        items.as_array().into_iter().flatten().map(label).collect()
    }
}

const NET: &str = "\
/// Rooks on each side of the king.
gadget side-rooks(n) where n >= 2 {
    place white rook at (-1, n), (1, n)
    /// Between them.
    let gap = (0, n)
}
position net {
    white to move
    place black king at (0, 0)
    place side-rooks(5) as pair
    place white rook at (7, 5 + 4) as spare
}
claim net has value ω·0 + 1 { white rook spare -> pair.gap + (0, 4) check assume \"𝜔\" mate }
";

#[test]
fn diagnostics_follow_the_typing() {
    let mut editor = Editor::start(&["--stdio"]);
    editor.open("a.ich", NET);
    assert_eq!(editor.checked("a.ich")["diagnostics"], json!([]));

    let range = json!({"start": place(NET, "mate }", 0), "end": place(NET, "mate }", 4)});
    editor.change("a.ich", 2, json!({"range": range, "text": "matt"}));
    let published = editor.checked("a.ich");
    assert_eq!((&published["version"], &published["diagnostics"][0]["range"]), (&json!(2), &range));

    let wrong = NET.replace("(0, 4) check", "(0, 3) check");
    editor.change("a.ich", 3, json!({"text": wrong}));
    let fault = &editor.checked("a.ich")["diagnostics"][0];
    assert_eq!(
        (&fault["severity"], &fault["range"]["start"]),
        (&json!(1), &place(NET, "white rook spare", 0))
    );
    assert!(fault["message"].as_str().unwrap().starts_with("failed: "), "{fault}");

    editor.change("a.ich", 4, json!({"text": wrong + "expect failed"}));
    assert_eq!(editor.checked("a.ich")["diagnostics"][0]["severity"], 3);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("a.ich")}}));
    assert_eq!(editor.until(|_| true)["params"]["diagnostics"], json!([]));
}

#[test]
fn an_unsaved_import_counts() {
    let mut editor = Editor::start(&[]);
    let (gadget, rest) = NET.split_at(NET.find("position").unwrap());
    std::fs::write(editor.folder.path().join("my ω.ich"), gadget).unwrap();
    let text = format!("use \"my ω.ich\"::side-rooks\n{rest}");
    editor.open("a.ich", &text);
    assert_eq!(editor.checked("a.ich")["diagnostics"], json!([]));
    let target = editor.ask("definition", "a.ich", place(&text, "gap", 1));
    assert_eq!(target["uri"], editor.uri("my%20%CF%89.ich"));
    editor.open("my%20%CF%89.ich", &gadget.replace("(1, n)", "(2, n)"));
    assert_eq!(editor.checked("a.ich")["diagnostics"][0]["severity"], 1);
}

#[test]
fn a_uri_with_one_slash_finds_its_imports() {
    let mut editor = Editor::start(&[]);
    editor.scheme = "file:";
    let (gadget, rest) = NET.split_at(NET.find("position").unwrap());
    std::fs::write(editor.folder.path().join("rooks.ich"), gadget).unwrap();
    let text = format!("use rooks::side-rooks\n{rest}");
    editor.open("a.ich", &text);
    assert_eq!(editor.complaint("a.ich"), "");
    let target = editor.ask("definition", "a.ich", place(&text, "gap", 1));
    assert_eq!(target["range"]["start"], place(gadget, "gap", 0));
}

#[test]
fn imports_are_watched_and_their_dependents_checked_again() {
    let files = json!({"dynamicRegistration": true, "relativePatternSupport": true});
    let mut editor = Editor::with(&[], json!({"workspace": {"didChangeWatchedFiles": files}}));
    let watched = |editor: &mut Editor| {
        let request = editor.until(|it| it["method"] == "client/registerCapability");
        editor.send(&json!({"jsonrpc": "2.0", "id": request["id"], "result": null}).to_string());
        let registration = &request["params"]["registrations"][0];
        assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
        registration["registerOptions"]["watchers"][0]["globPattern"].clone()
    };
    assert_eq!(watched(&mut editor), "**/*.ich");

    std::fs::create_dir(editor.folder.path().join("parts")).unwrap();
    let (gadget, rest) = NET.split_at(NET.find("position").unwrap());
    let (import, wrong) = ("parts/rooks.ich", gadget.replace("(1, n)", "(2, n)"));
    editor.open("a.ich", &format!("use \"{import}\"::side-rooks\n{rest}"));
    assert_eq!(watched(&mut editor), json!({"baseUri": editor.uri("parts"), "pattern": "*.ich"}));
    assert!(editor.complaint("a.ich").contains("there is no file"));
    editor.on_disk(import, Some(gadget));
    assert_eq!(editor.complaint("a.ich"), "");
    editor.on_disk(import, Some(&wrong));
    assert!(editor.complaint("a.ich").starts_with("failed"));

    // The editor's text counts for as long as the file is open.
    editor.open(import, gadget);
    assert_eq!(editor.complaint("a.ich"), "");
    editor.change(import, 2, json!({"text": wrong}));
    assert!(editor.complaint("a.ich").starts_with("failed"));
    editor.on_disk(import, None);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(import)}}));
    assert!(editor.complaint("a.ich").contains("there is no file"));
}

#[test]
fn a_new_file_that_stands_in_for_a_library_module_is_noticed() {
    let mut editor = Editor::start(&[]);
    editor.open("a.ich", "use towers::pen");
    assert_eq!(editor.complaint("a.ich"), "");
    editor.on_disk("towers.ich", Some("let other = 1"));
    assert!(editor.complaint("a.ich").contains("nothing called `pen`"));
    assert!(editor.heard.iter().all(|it| it["method"] != "client/registerCapability"));
}

#[test]
fn a_client_that_asks_for_plain_text_gets_it() {
    let formats = json!(["plaintext", "markdown"]);
    let completion = json!({"completionItem": {"documentationFormat": formats}});
    let text = json!({"hover": {"contentFormat": formats}, "completion": completion});
    let mut editor = Editor::with(&[], json!({"textDocument": text}));
    editor.open("a.ich", NET);
    let plain = |text: &str| json!({"kind": "plaintext", "value": text});
    let hover = editor.ask("hover", "a.ich", place(NET, "gap +", 0));
    assert_eq!(hover["contents"], plain("let gap = (0, n)\n\nBetween them."));
    let hover = editor.ask("hover", "a.ich", place(NET, "pair.gap", 0));
    let picture = hover["contents"]["value"].as_str().unwrap();
    assert!(picture.contains("R  .  R") && !picture.contains('`'), "{picture}");
    let items = editor.ask("completion", "a.ich", place(NET, "gap +", 1));
    assert_eq!(items[0]["documentation"], plain("Between them."));
}

#[test]
fn the_editor_reads_odd_line_ends_as_the_command_line_does() {
    let mut editor = Editor::start(&[]);
    for end in ["\r", "\r\n", "\u{2028}", "\u{85}", "\x0C"] {
        let text =
            format!("position p {{\nwhite to move // note{end}place void at (0, 0), (0, 0)\n}}");
        editor.open("a.ich", &text);
        let seen = editor.checked("a.ich")["diagnostics"][0].clone();
        let report = ich_with(&["check", "-", "--format=json"], &text).json();
        let (said, start) = (&report["diagnostics"][0], &seen["range"]["start"]);
        assert!(seen["message"].as_str().unwrap().starts_with(said["message"].as_str().unwrap()));
        assert_eq!(start["line"].as_u64().unwrap() + 1, said["line"], "{end:?}");
        assert_eq!(start["character"].as_u64().unwrap() + 1, said["column"], "{end:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_copy_of_the_library() {
    let mut editor = Editor::start(&[]);
    editor.open("a.ich", "use towers::pen");
    let target = editor.ask("definition", "a.ich", json!({"line": 0, "character": 13}));
    let copy = std::path::Path::new(&target["uri"].as_str().unwrap()["file://".len()..]);
    assert!(copy.exists());
    // Waiting would close the input, which ends the server too.
    let _input = editor.server.stdin.take();
    Command::new("sh").args(["-c", &format!("kill -INT {}", editor.server.id())]).status().unwrap();
    editor.server.wait().unwrap();
    assert!(!copy.parent().unwrap().exists());
}

#[test]
fn hover_and_definition_count_columns_after_omega() {
    let mut editor = Editor::start(&[]);
    let text = format!("{NET}use towers::pen\ngadget unfinished {{ place").replace('\n', "\r\n");
    editor.open("a.ich", &text);
    let hover = editor.ask("hover", "a.ich", place(&text, "pair.gap", 0));
    assert_eq!(
        hover["range"],
        json!({"start": place(&text, "pair.gap", 0), "end": place(&text, ".gap", 0)})
    );
    insta::assert_snapshot!(hover["contents"]["value"].as_str().unwrap());
    let hover = editor.ask("hover", "a.ich", place(&text, "gap +", 0));
    assert_eq!(hover["contents"]["value"], "```ich\nlet gap = (0, n)\n```\n\nBetween them.");
    assert_eq!(editor.ask("hover", "a.ich", place(&text, "black", 2)), json!(null));
    for (used, declared) in [
        ("gap +", "gap ="),
        ("spare ->", "spare\r"),
        ("rooks(5)", "side-rooks(n"),
        ("n), (1", "n) where"),
    ] {
        let target = editor.ask("definition", "a.ich", place(&text, used, 0));
        assert_eq!(target["range"]["start"], place(&text, declared, 0), "{used}");
    }

    let hover = editor.ask("hover", "a.ich", place(&text, "pen", 0));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("```text"), "{hover}");
    let target = editor.ask("definition", "a.ich", place(&text, "pen", 0));
    let library =
        std::fs::read_to_string(&target["uri"].as_str().unwrap()["file://".len()..]).unwrap();
    assert_eq!(target["range"]["start"], place(&library, "gadget pen", 7));
}

#[test]
fn the_region_of_a_recursive_gadget_has_definitions() {
    let mut editor = Editor::start(&[]);
    let text = "gadget g(n) within low..=high { region (n + 1, low..high) } { place g(2n) }";
    editor.open("a.ich", text);
    for (used, declared) in [("n + 1", "n) within"), ("high)", "high {")] {
        let target = editor.ask("definition", "a.ich", place(text, used, 0));
        assert_eq!(target["range"]["start"], place(text, declared, 0), "{used}");
    }
}

#[test]
fn conditions_squares_and_stated_lemmas_are_known_to_the_editor() {
    let text = "/// Not far.
condition near(a: square, b: square) = distance(a, b) <= 2
gadget pair(a: square, b: square) where near(a, b) { place void at a, b }
lemma stuck(part: gadget) has no value { white to move  place part }
lemma stuck for pair";
    let mut editor = Editor::start(&[]);
    editor.open("a.ich", text);
    for (used, declared) in
        [("near(a, b)", "near(a:"), ("b) <= 2", "b: square"), ("stuck for", "stuck(")]
    {
        let found = editor.ask("definition", "a.ich", place(text, used, 0));
        assert_eq!(found["range"]["start"], place(text, declared, 0), "{used}");
    }
    for (name, said) in
        [("near(a, b)", "distance(a, b) <= 2"), ("near(a, b)", "Not far."), ("pair(", "b.x = 1")]
    {
        let hover = editor.ask("hover", "a.ich", place(text, name, 0)).to_string();
        assert!(hover.contains(said), "{hover}");
    }
    let outline = editor.ask("documentSymbol", "a.ich", json!(null));
    let names: Vec<_> = outline.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["near", "pair", "stuck", "lemma stuck for pair"]);
}

#[test]
fn a_fairy_piece_is_known_to_the_editor() {
    let mut editor = Editor::start(&[]);
    let text = "/// A short step.\npiece wazir { letter \"W\" leaps (0, 1) }\ngadget g { place white wazir at (0, 0) }";
    editor.open("a.ich", text);
    let used = place(text, "wazir at", 0);
    let hover = editor.ask("hover", "a.ich", used.clone());
    let words = "```ich\npiece wazir { letter \"W\"; leaps (1, 0) }\n```\n\nA short step.";
    assert_eq!(hover["contents"]["value"], words);
    assert_eq!(editor.ask("definition", "a.ich", used)["range"]["start"], place(text, "wazir", 0));
    assert!(editor.completions("use fairy::|").contains(&"royal-queen".into()));
}

#[test]
fn completion_works_in_unfinished_text() {
    let mut editor = Editor::start(&[]);
    assert_eq!(editor.completions(&NET.replace("pair.gap", "pair.|")), ["gap", "n"]);
    assert_eq!(
        editor.completions(&format!("{NET}claim net has value ω {{\n black king pair.g|")),
        ["gap", "n"]
    );
    let offered = editor.completions(&format!(
        "{NET}claim net has value ω {{\n black chooses far\n black rook |\n}}"
    ));
    assert!(["far", "spare", "takes"].iter().all(|word| offered.contains(&word.to_string())));
    assert!(!offered.contains(&"gap".into()));
    assert!(editor.completions("use |").contains(&"towers".into()));
    let offered = editor.completions("use towers::{lock, |");
    assert!(offered.contains(&"tower".into()) && !offered.contains(&"place".into()));
    assert_eq!(editor.completions("// pair.|"), [""; 0]);

    let text = format!("{NET}gadget g {{ place side-r }}");
    editor.open("a.ich", &text);
    let items = editor.ask("completion", "a.ich", place(&text, "side-r }", 6));
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == "side-rooks").unwrap();
    assert_eq!(item["textEdit"]["range"]["start"], place(&text, "side-r }", 0));
}

#[test]
fn symbols_tokens_and_formatting() {
    let mut editor = Editor::start(&[]);
    editor.open("a.ich", NET);
    let outline = editor.ask("documentSymbol", "a.ich", json!(null));
    let names = |list: &Value| {
        list.as_array().unwrap().iter().map(|it| it["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&outline), ["side-rooks", "net", "claim net has value ω·0 + 1"]);
    assert_eq!(names(&outline[1]["children"]), ["pair", "spare"]);

    let data = editor.ask("semanticTokens/full", "a.ich", json!(null))["data"].clone();
    let (mut line, mut column, mut tokens) = (0, 0, Vec::new());
    for token in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
        (line, column) =
            (line + token[0], if token[0] == 0 { column + token[1] } else { token[1] });
        let units: Vec<_> = NET.lines().nth(line).unwrap().encode_utf16().collect();
        let word = String::from_utf16(&units[column..column + token[2]]).unwrap();
        tokens.push(format!("{word} {}", editor.legend["tokenTypes"][token[3]].as_str().unwrap()));
    }
    for token in [
        "side-rooks struct",
        "n parameter",
        "ω number",
        "pair property",
        "rook type",
        "\"𝜔\" string",
        "mate keyword",
    ] {
        assert!(tokens.contains(&token.into()), "{token} in {tokens:?}");
    }

    editor.change("a.ich", 2, json!({"text": "let  a=1\r\nlet ω=2"}));
    let edits = editor.ask("formatting", "a.ich", json!(null));
    assert_eq!(edits[0]["newText"], "let a = 1\r\nlet ω = 2\r\n");
    assert_eq!(edits[0]["range"]["end"], json!({"line": 1, "character": 7}));
}

#[test]
fn requests_are_answered_and_edits_heard_while_a_check_runs() {
    // With so much effort to spend, this check would outlast the test by far.
    let mut editor = Editor::start(&["--effort=1000000", "--fuel=1000000000000000"]);
    let text = include_str!("../../examples/omega4.ich");
    editor.open("a.ich", text);
    editor.until(|message| message["method"] == "textDocument/publishDiagnostics");
    let hover = editor.ask("hover", "a.ich", place(text, "tower(n)", 0));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("For n = 0"), "{hover}");
    assert_eq!(editor.heard, [] as [Value; 0]);
    editor.change("a.ich", 2, json!({"text": "position {"}));
    assert_eq!(editor.checked("a.ich")["version"], 2);
}

#[test]
fn bad_messages_get_errors_and_the_end_is_orderly() {
    let mut editor = Editor::start(&[]);
    editor.send("{ not json");
    assert_eq!(editor.until(|_| true)["error"]["code"], -32700);
    for (invalid, id) in [
        (r#"{"jsonrpc": "2.0", "id": 7}"#, json!(7)),
        (r#"{"jsonrpc": "2.0", "id": "ω", "method": 1}"#, json!("ω")),
        ("[]", json!(null)),
        ("3", json!(null)),
    ] {
        editor.send(invalid);
        let reply = editor.until(|_| true);
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(-32600)));
    }
    editor.notify("textDocument/didChange", json!(7));
    assert_eq!(editor.call("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.call("textDocument/hover", json!({}))["error"]["code"], -32602);
    editor.open("a.ich", "let a = b.c let b = a.c let d = a.x");
    for character in 0..40 {
        for method in ["hover", "completion", "definition"] {
            editor.ask(method, "a.ich", json!({"line": character / 38, "character": character}));
        }
    }
    assert_eq!(editor.call("shutdown", json!(null)).get("result"), Some(&json!(null)));
    editor.notify("exit", json!(null));
    assert!(editor.server.wait().unwrap().success());
}
